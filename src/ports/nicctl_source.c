#include "nicctl_source.h"

#include <string.h>

static int64_t stored_number(struct rows *ports, size_t position, size_t column)
{
    uint64_t number = 0;
    rows_stored(ports, position, column, &number);
    return (int64_t)number;
}

static void read_key(struct rows *ports, size_t position, int64_t now_ms,
                     struct port_description *description)
{
    rows_text(ports, position, AMD_PORT_PCI_ADDRESS, now_ms, description->pci_address,
              sizeof description->pci_address);
    description->number = (uint8_t)stored_number(ports, position, AMD_PORT_DEVICE_PORT);
    TEXT_FORMAT(description->key, "%s/%u", description->pci_address, description->number);
}

static bool find_row(struct rows *ports, const struct identity *identity, int64_t now_ms, size_t *position)
{
    struct port_description description;
    if (!rows_find(ports, &identity->index, 1, position))
        return false;
    read_key(ports, *position, now_ms, &description);
    return !strcmp(description.key, identity->key);
}

void nicctl_source_describe(struct snapshot *nic, struct descriptions *descriptions, int64_t now_ms)
{
    struct rows *ports = snapshot_rows(nic, &amd_port_table), *cards = snapshot_rows(nic, &amd_card_table);
    for (size_t position = 0; position < ports->summary.count; position++) {
        struct port_description listed = {.technology = TECHNOLOGY_ETHERNET};
        uint32_t card_index = (uint32_t)rows_number(ports, position, AMD_PORT_CARD, now_ms, 0);
        size_t card;
        read_key(ports, position, now_ms, &listed);
        if (!listed.number || !rows_find(cards, &card_index, 1, &card) ||
            rows_number(cards, card, AMD_CARD_STATE, now_ms, CARD_UNKNOWN) == CARD_MISSING)
            continue;
        struct port_description *description = NULL;
        for (size_t i = 0; i < descriptions->count && !description; i++)
            if (!strcmp(descriptions->items[i].key, listed.key))
                description = &descriptions->items[i];
        if (!description) {
            description = descriptions_add(descriptions);
            *description = listed;
            TEXT_COPY(description->driver, driver_of_nicctl()->name);
            TEXT_COPY(description->name, description->key);
        }
        description->is_amd = true;
        description->nicctl_index = rows_at(ports, position)->index[0];
        if (!description->firmware[0])
            rows_text(cards, card, AMD_CARD_FIRMWARE, now_ms, description->firmware,
                      sizeof description->firmware);
        description->mtu =
            description->mtu ?: (uint32_t)rows_number(ports, position, AMD_PORT_MTU, now_ms, 0);
        struct value mac;
        if (!description->has_mac && rows_read(ports, position, AMD_PORT_MAC, now_ms, &mac)) {
            memcpy(description->mac, mac.text, sizeof description->mac);
            description->has_mac = true;
        }
    }
}

bool nicctl_source_is_conclusive(struct snapshot *nic, const struct port_description *description,
                                 int64_t now_ms)
{
    struct rows *ports = snapshot_rows(nic, &amd_port_table);
    if (ports->damaged || snapshot_rows(nic, &amd_card_table)->damaged || now_ms >= nic->report.expires_ms)
        return false;
    /* A row that nicctl_source_describe passed over belongs to a card that is missing. */
    for (size_t position = 0; position < ports->summary.count; position++) {
        struct port_description listed;
        read_key(ports, position, now_ms, &listed);
        if (!strcmp(listed.key, description->key))
            return true;
    }
    return nic->report.state == REPORT_OK || nic->report.state == REPORT_NO_HARDWARE;
}

void nicctl_source_merge_status(struct snapshot *nic, struct port *port, struct link_status *status,
                                struct sampling *when)
{
    int64_t now_ms = when->read_ms;
    struct rows *ports = snapshot_rows(nic, &amd_port_table);
    size_t position;
    if (!find_row(ports, &port->identity, now_ms, &position))
        return;
    uint64_t state = rows_number(ports, position, AMD_PORT_OPER_STATE, now_ms, AMD_UNKNOWN);
    if (status->state == LINK_DOWN)
        port->device_down_ms = now_ms;
    /* nicctl is slower: its "down" may be one that the device has already shown, and seen the end of. */
    bool is_old_news =
        state == AMD_DOWN && status->state == LINK_ACTIVE && port->device_down_ms &&
        now_ms < clock_expiry(port->device_down_ms, nic->report.interval_ms, SWEEP_DEADLINE_MS);
    if (state == AMD_UNKNOWN || is_old_news)
        return;
    if (status->state == LINK_UNKNOWN)
        when->expires_ms = MIN(when->expires_ms, rows_expiry(ports, position, FRESH_STATE));
    if (state == AMD_DOWN) {
        bool is_disabled =
            rows_number(ports, position, AMD_PORT_ADMIN_STATE, now_ms, AMD_UNKNOWN) == AMD_DOWN;
        status->state = LINK_DOWN;
        status->physical_state = is_disabled ? PHYSICAL_DISABLED : PHYSICAL_POLLING;
    } else if (status->state == LINK_UNKNOWN) {
        status->state = LINK_ACTIVE;
        status->physical_state = PHYSICAL_LINK_UP;
    }
    uint32_t rate_mbps = (uint32_t)rows_number(ports, position, AMD_PORT_SPEED, now_ms, status->rate_mbps);
    status->rate_mbps = status->state == LINK_ACTIVE ? rate_mbps : 0;
}

static bool applies(const struct visit *visit)
{
    return visit->port->description.is_amd;
}

/* The column of each line of the map; 0 for a name that only ethtool has. */
static const uint8_t *columns_of_lines(const struct statistic *map)
{
    static uint8_t columns[MOST_STATISTICS];
    static bool is_known;
    for (size_t line = 0; !is_known && map[line].counter; line++)
        for (size_t number = 0; number < amd_port_table.column_count; number++)
            if (!strcmp(amd_port_table.columns[number].key ?: "", map[line].name))
                columns[line] = (uint8_t)number;
    is_known = true;
    return columns;
}

/* The newest total, where rows_read would pace it. False if it is absent or stale. */
static bool read_total(struct rows *ports, size_t position, size_t column, int64_t now_ms, uint64_t *total)
{
    return now_ms < rows_expiry(ports, position, amd_port_table.columns[column].freshness) &&
           rows_stored(ports, position, column, total);
}

static void read_port(struct visit *visit, UNUSED void *state)
{
    struct port *port = visit->port;
    struct rows *ports = snapshot_rows(visit->nic, &amd_port_table);
    int64_t now_ms = clock_now_ms();
    size_t position;
    if (!find_row(ports, &port->identity, now_ms, &position))
        return;
    int64_t read_ms = stored_number(ports, position, AMD_PORT_SAMPLE_AGE);
    if (read_ms <= port->nic_sample_ms || now_ms >= rows_expiry(ports, position, FRESH_COUNTERS))
        return;
    port->nic_sample_ms = read_ms;

    /* These are totals already: they fall only where that collector has started afresh. */
    int64_t discontinuity_ms = stored_number(ports, position, AMD_PORT_DISCONTINUITY);
    if (port->nic_discontinuity_ms && port->nic_discontinuity_ms != discontinuity_ms)
        port_rebase(port, now_ms);
    port->nic_discontinuity_ms = discontinuity_ms;

    struct sample *sample = sample_list_add(&visit->samples, SOURCE_NICCTL, read_ms);
    sample->has_totals = true;
    const struct statistic *map = driver_of_nicctl()->wire_statistics;
    const uint8_t *columns = columns_of_lines(map);
    for (size_t line = 0; map[line].counter; line++) {
        uint64_t total;
        if (read_total(ports, position, columns[line], now_ms, &total))
            sample_add(sample, map[line].counter, total, 64);
    }
    /* Link-downs come from another command, which may run after these statistics are published. */
    if (now_ms < rows_expiry(ports, position, FRESH_STATE))
        visit->downs_known_ms = stored_number(ports, position, AMD_PORT_STATE_AGE);
    visit->samples.expires_ms = rows_expiry(ports, position, FRESH_COUNTERS);
    visit->samples.interval_ms = MAX(visit->nic->report.interval_ms, visit->tick.interval_ms);
    visit->samples.transit_ms += NIC_TRANSIT_MS + visit->tick.interval_ms;
}

void nicctl_source_describe_card(struct snapshot *nic, const struct port *port, struct vpd *product)
{
    struct rows *ports = snapshot_rows(nic, &amd_port_table), *cards = snapshot_rows(nic, &amd_card_table);
    int64_t now_ms = clock_now_ms();
    size_t position;
    if (!find_row(ports, &port->identity, now_ms, &position) ||
        !rows_find(cards, &(uint32_t){(uint32_t)stored_number(ports, position, AMD_PORT_CARD)}, 1, &position))
        return;
    rows_text(cards, position, AMD_CARD_PRODUCT, now_ms, product->model, sizeof product->model);
    rows_text(cards, position, AMD_CARD_SERIAL, now_ms, product->serial, sizeof product->serial);
}

void nicctl_source_visit_totals(struct visit *visit, statistic_visitor *take, void *context,
                                struct detail_sample *sample)
{
    struct rows *ports = snapshot_rows(visit->nic, &amd_port_table);
    int64_t now_ms = clock_now_ms();
    size_t position;
    if (!find_row(ports, &visit->port->identity, now_ms, &position))
        return;
    int64_t read_ms = stored_number(ports, position, AMD_PORT_SAMPLE_AGE);
    if (read_ms <= visit->port->access.nic_details_ms)
        return;
    visit->port->access.nic_details_ms = sample->when.read_ms = read_ms;
    sample->when.expires_ms = MAX(sample->when.expires_ms, rows_expiry(ports, position, FRESH_COUNTERS));
    sample->interval_ms = MAX(sample->interval_ms, visit->nic->report.interval_ms);
    sample->transit_ms += NIC_TRANSIT_MS + visit->nic->report.interval_ms;
    sample->source = SOURCE_NICCTL;
    sample->has_totals = true;
    for (size_t column = AMD_FIRST_COUNTER; column < amd_port_table.column_count; column++) {
        uint64_t total;
        if (read_total(ports, position, column, now_ms, &total))
            take(amd_port_table.columns[column].key, total, context);
    }
}

const struct source nicctl_source = {applies, .read = read_port};
