#include "port_rows.h"

#include <string.h>

struct draft port_rows_begin(const struct port_rows *rows, const struct table *table)
{
    const struct port *port = rows->port;
    const uint32_t opa_index[] = {1, port->identity.index, 1, port->site.number};
    struct draft row = rows_add(snapshot_rows(rows->snapshot, table),
                                table == &opa_port_stat_table ? opa_index : &port->identity.index);
    const struct sampling *sampling = table == &fab_roce_table ? &port->roce : &port->wire;
    draft_set_expiry(row, FRESH_STATE, port->missing_since_ms ? rows->expires_ms : port->link_expires_ms);
    draft_set_expiry(row, FRESH_COUNTERS, sampling->expires_ms);
    draft_set_expiry(row, FRESH_DERIVED, rows->expires_ms);
    for (size_t column = 0; column < table->column_count; column++) {
        enum port_counter counter = table->columns[column].counter;
        if (!counter || !port_serves(port, counter))
            continue;
        /* OPA-STAT-MIB counts flits of 8 octets, InfiniBand words of 4. */
        bool is_in_words = port->site.technology == TECHNOLOGY_INFINIBAND &&
                           (counter == PORT_XMIT_DATA || counter == PORT_RCV_DATA);
        draft_set(row, column, port->counters[counter].total / (is_in_words ? 2 : 1));
    }
    return row;
}

static void set_guid(struct draft row, size_t column, uint64_t guid)
{
    char text[24];
    TEXT_FORMAT(text, "%04x:%04x:%04x:%04x", (uint16_t)(guid >> 48), (uint16_t)(guid >> 32),
                (uint16_t)(guid >> 16), (uint16_t)guid);
    if (guid)
        draft_set_text(row, column, text);
}

static uint64_t counter_source(const struct port *port)
{
    static const uint8_t served_as[] = {
        [SOURCE_NONE] = FROM_NOWHERE, [SOURCE_MAD] = FROM_MAD,         [SOURCE_MAD_EXTENDED] = FROM_MAD,
        [SOURCE_SYSFS] = FROM_SYSFS,  [SOURCE_ETHTOOL] = FROM_ETHTOOL, [SOURCE_NICCTL] = FROM_NICCTL,
    };
    return served_as[port->wire_source];
}

static void set_recent(struct draft row, const struct port_rows *rows)
{
    const struct port *port = rows->port;
    for (enum watch watch = 0; watch < WATCH_COUNT; watch++) {
        enum port_counter counter = port_watches[watch].counter;
        /* Link-downs are also seen in the state, so they need no counter. */
        bool is_known = watch == WATCH_LINK_DOWNS ? !port_is_full(port, counter) : port_serves(port, counter);
        if (is_known && port_is_watched(port, watch))
            draft_set(row, port_watches[watch].column, port_recent(port, watch, rows->now_ms));
    }
}

static void add_fab_port(const struct port_rows *rows)
{
    const struct port *port = rows->port;
    const struct site *site = &port->site;
    const struct link *link = &port->link;
    struct draft row = port_rows_begin(rows, &fab_port_table);
    draft_set_text(row, FAB_PORT_NAME, site->name);
    draft_set(row, FAB_PORT_HEALTH, rows->verdict.health);
    draft_set_text(row, FAB_PORT_HEALTH_REASON, rows->verdict.reason);
    draft_set(row, FAB_PORT_TECHNOLOGY, site->technology);
    draft_set_known_text(row, FAB_PORT_DRIVER, site->driver);
    draft_set_known_text(row, FAB_PORT_FIRMWARE, site->firmware);
    draft_set_known_text(row, FAB_PORT_PCI_ADDRESS, site->pci_address);
    set_guid(row, FAB_PORT_GUID, site->guid);
    draft_set_known(row, FAB_PORT_LID, link->lid);
    draft_set_known(row, FAB_PORT_SM_LID, link->sm_lid);
    draft_set_known_text(row, FAB_PORT_NETDEV, site->netdev);
    draft_set_known(row, FAB_PORT_NETDEV_IF_INDEX, port->missing_since_ms ? 0 : site->netdev_index);
    draft_set(row, FAB_PORT_STATE, link->state);
    bool is_named = label_name(fab_port_table.columns[FAB_PORT_PHYSICAL_STATE].labels, link->physical_state);
    draft_set(row, FAB_PORT_PHYSICAL_STATE, is_named ? link->physical_state : PHYSICAL_UNKNOWN);
    if (link->rate_mbps || link->state == LINK_DOWN)
        draft_set(row, FAB_PORT_ACTIVE_RATE, link->rate_mbps);
    draft_set_known(row, FAB_PORT_EXPECTED_RATE, rows->expected_mbps ?: port->best_rate_mbps);
    draft_set_known(row, FAB_PORT_WIDTH, link->lanes);
    draft_set(row, FAB_PORT_COUNTER_SOURCE, counter_source(port));
    draft_set_known(row, FAB_PORT_SAMPLE_AGE, (uint64_t)port->wire.sampled_ms);
    draft_set(row, FAB_PORT_DISCONTINUITY, (uint64_t)port->discontinuity_ms);
    char full[MESSAGE_SIZE];
    port_list_full(port, full, sizeof full);
    draft_set_text(row, FAB_PORT_FULL_COUNTERS, full);
    for (enum way way = WAY_IN; way <= WAY_OUT; way++)
        if (port->throughput_kbps[way])
            draft_set(row, FAB_PORT_IN_THROUGHPUT + way, port->throughput_kbps[way] - 1);
    if (port->errors.is_served)
        draft_set(row, FAB_PORT_ERRORS, port->errors.value);
    set_recent(row, rows);
}

static void add_mellanox(const struct port_rows *rows)
{
    const struct port *port = rows->port;
    const struct link *link = &port->link;
    bool is_infiniband = port->site.technology == TECHNOLOGY_INFINIBAND;
    bool has_physical_state = is_infiniband && link->physical_state && link->physical_state <= PHYSICAL_TEST;
    struct draft row = port_rows_begin(rows, &mellanox_table);
    draft_set(row, MELLANOX_INDEX, port->identity.index);
    draft_set(row, MELLANOX_PHYSICAL_STATE,
              has_physical_state ? link->physical_state : MELLANOX_NOT_AVAILABLE);
    draft_set(row, MELLANOX_LOGICAL_STATE,
              is_infiniband && link->state ? link->state : MELLANOX_NOT_AVAILABLE);
    draft_set_known(row, MELLANOX_ADMIN_SPEED, port->info.admin_speed_mbps);
    draft_set_text(row, MELLANOX_SUBNET_NAME, "");
    draft_set(row, MELLANOX_LOCAL_IDENTIFIER, 0);
    if (is_infiniband) {
        set_guid(row, MELLANOX_GUID, port->site.guid);
        set_guid(row, MELLANOX_SUBNET_PREFIX, port->site.subnet_prefix);
    } else {
        draft_set_text(row, MELLANOX_GUID, "");
        draft_set_text(row, MELLANOX_SUBNET_PREFIX, "");
    }
}

void port_rows_add(const struct port_rows *rows)
{
    const struct site *site = &rows->port->site;
    bool is_ethernet = site->technology == TECHNOLOGY_ETHERNET;
    add_fab_port(rows);
    if (!is_ethernet)
        draft_set(port_rows_begin(rows, &opa_port_stat_table), OPA_LINK_QUALITY, rows->port->link_quality);
    if (site->technology == TECHNOLOGY_INFINIBAND || (is_ethernet && site_is_connectx(site)))
        add_mellanox(rows);
    if (is_ethernet && *site->device)
        draft_set_text(port_rows_begin(rows, &fab_roce_table), FAB_ROCE_NAME, site->name);
}
