#include "amd.h"

#include "fabric-snmpd/util/roles.h"

#include <string.h>

// clang-format off
static const struct {
    enum port_counter counter;
    const char *key;
} sources[] = {
    {PORT_RCV_OCTETS,        "octets_rx_ok"},
    {PORT_XMIT_OCTETS,       "octets_tx_ok"},
    {PORT_RCV_UNICAST,       "frames_rx_unicast"},
    {PORT_XMIT_UNICAST,      "frames_tx_unicast"},
    {PORT_RCV_MULTICAST,     "frames_rx_multicast"},
    {PORT_XMIT_MULTICAST,    "frames_tx_multicast"},
    {PORT_RCV_BROADCAST,     "frames_rx_broadcast"},
    {PORT_XMIT_BROADCAST,    "frames_tx_broadcast"},
    {PORT_RCV_DISCARDS,      "frames_rx_dropped"},
    {PORT_RCV_ERRORS,        "frames_rx_bad_all"},
    {PORT_XMIT_ERRORS,       "frames_tx_bad"},
    {PORT_FEC_UNCORRECTABLE, "rsfec_uncorrectable_word"},
    {PORT_LINK_DOWNED,       "number_of_link_down_events"},
};
// clang-format on

static size_t column_of(const char *key)
{
    size_t number = 0;
    while (number < amd_port_table.column_count && strcmp(amd_port_table.columns[number].key ?: "", key) != 0)
        number++;
    return number;
}

static void read_key(struct rows *ports, size_t position, int64_t now_ms, struct site *site)
{
    rows_text(ports, position, AMD_PORT_PCI_ADDRESS, now_ms, site->pci_address, sizeof site->pci_address);
    site->number = (uint8_t)rows_number(ports, position, AMD_PORT_NUMBER, now_ms, 0);
    TEXT_FORMAT(site->key, "%s/%u", site->pci_address, site->number);
}

static bool find_row(struct rows *ports, const struct identity *identity, int64_t now_ms, size_t *position)
{
    /* The indexes agree, but for a moment after a collision. */
    struct site site;
    if (!rows_find(ports, &identity->index, 1, position))
        return false;
    read_key(ports, *position, now_ms, &site);
    return !strcmp(site.key, identity->key);
}

void amd_merge_sites(struct snapshot *nic, struct sites *sites, int64_t now_ms)
{
    struct rows *ports = snapshot_rows(nic, &amd_port_table), *cards = snapshot_rows(nic, &amd_card_table);
    for (size_t position = 0; position < ports->summary.count; position++) {
        struct site listed = {.technology = TECHNOLOGY_ETHERNET, .driver = "ionic"};
        uint32_t card_index = (uint32_t)rows_number(ports, position, AMD_PORT_CARD, now_ms, 0);
        size_t card;
        read_key(ports, position, now_ms, &listed);
        if (!listed.number || !rows_find(cards, &card_index, 1, &card) ||
            rows_number(cards, card, AMD_CARD_STATE, now_ms, CARD_UNKNOWN) == CARD_MISSING)
            continue;
        struct site *site = NULL;
        for (size_t i = 0; i < sites->count && !site; i++)
            if (!strcmp(sites->items[i].key, listed.key))
                site = &sites->items[i];
        if (!site) {
            site = sites_add(sites);
            *site = listed;
            TEXT_COPY(site->name, site->key);
        }
        site->is_amd = true;
        if (!site->firmware[0])
            rows_text(cards, card, AMD_CARD_FIRMWARE, now_ms, site->firmware, sizeof site->firmware);
        site->mtu = site->mtu ?: (uint32_t)rows_number(ports, position, AMD_PORT_MTU, now_ms, 0);
        struct value mac;
        if (!site->has_mac && rows_read(ports, position, AMD_PORT_MAC, now_ms, &mac)) {
            memcpy(site->mac, mac.text, sizeof site->mac);
            site->has_mac = true;
        }
    }
}

bool amd_is_conclusive(struct snapshot *nic, const struct site *site, int64_t now_ms)
{
    struct rows *ports = snapshot_rows(nic, &amd_port_table);
    if (ports->damaged || snapshot_rows(nic, &amd_card_table)->damaged || now_ms >= nic->report.expires_ms)
        return false;
    /* A row that amd_merge_sites passed over belongs to a card that is missing. */
    for (size_t position = 0; position < ports->summary.count; position++) {
        struct site listed;
        read_key(ports, position, now_ms, &listed);
        if (!strcmp(listed.key, site->key))
            return true;
    }
    return nic->report.state == REPORT_OK || nic->report.state == REPORT_NO_HARDWARE;
}

void amd_merge_link(struct snapshot *nic, struct port *port, int64_t now_ms, struct link *link,
                    int64_t *expires_ms)
{
    struct rows *ports = snapshot_rows(nic, &amd_port_table);
    size_t position;
    if (!find_row(ports, &port->identity, now_ms, &position))
        return;
    uint64_t state = rows_number(ports, position, AMD_PORT_OPER_STATE, now_ms, AMD_UNKNOWN);
    if (link->state == LINK_DOWN)
        port->device_down_ms = now_ms;
    /* nicctl is slower: its "down" may be one that the device has already shown, and seen the end of. */
    bool is_old_news =
        state == AMD_DOWN && link->state == LINK_ACTIVE && port->device_down_ms &&
        now_ms < clock_expiry(port->device_down_ms, nic->report.interval_ms, SWEEP_DEADLINE_MS);
    if (state == AMD_UNKNOWN || is_old_news)
        return;
    if (link->state == LINK_UNKNOWN)
        *expires_ms = MIN(*expires_ms, rows_at(ports, position)->expires_ms[FRESH_STATE - 1]);
    if (state == AMD_DOWN) {
        bool is_disabled =
            rows_number(ports, position, AMD_PORT_ADMIN_STATE, now_ms, AMD_UNKNOWN) == AMD_DOWN;
        link->state = LINK_DOWN;
        link->physical_state = is_disabled ? PHYSICAL_DISABLED : PHYSICAL_POLLING;
    } else if (link->state == LINK_UNKNOWN) {
        link->state = LINK_ACTIVE;
        link->physical_state = PHYSICAL_LINK_UP;
    }
    uint32_t rate_mbps = (uint32_t)rows_number(ports, position, AMD_PORT_SPEED, now_ms, link->rate_mbps);
    link->rate_mbps = link->state == LINK_ACTIVE ? rate_mbps : 0;
}

void amd_take_counters(struct snapshot *nic, struct port *port, int64_t now_ms)
{
    struct rows *ports = snapshot_rows(nic, &amd_port_table);
    size_t position;
    struct value age;
    if (!find_row(ports, &port->identity, now_ms, &position) ||
        !rows_read(ports, position, AMD_PORT_SAMPLE_AGE, now_ms, &age))
        return;
    const struct row *row = rows_at(ports, position);
    struct sampling when = {(int64_t)row->cells[AMD_PORT_SAMPLE_AGE], row->expires_ms[FRESH_COUNTERS - 1]};
    if (when.sampled_ms <= port->wire.sampled_ms || now_ms >= when.expires_ms)
        return;

    /* These are totals already: they fall only where that collector has started afresh. */
    int64_t discontinuity_ms = (int64_t)row->cells[AMD_PORT_DISCONTINUITY];
    if (port->nic_discontinuity_ms && port->nic_discontinuity_ms != discontinuity_ms)
        port_rebase(port, now_ms);
    port->nic_discontinuity_ms = discontinuity_ms;

    struct sample sample = {0};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        struct value value;
        if (rows_read(ports, position, column_of(sources[i].key), now_ms, &value))
            sample.readings[sources[i].counter] = (struct reading){value.number, SOURCE_NICCTL, 0};
    }
    port_take_wire(port, &sample, when);
}
