/* A port's rows in ifTable and ifXTable. */
#include "port_rows.h"

#include <endian.h>

/* Where each sum is served, in and out. 0 is nowhere. */
// clang-format off
static const struct {
    uint8_t basic[2], narrow[2], wide[2];
} columns_of[IF_MEASURE_COUNT] = {
    [IF_OCTETS]      = {.basic = {IF_IN_OCTETS, IF_OUT_OCTETS}, .wide = {IF_HC_IN_OCTETS, IF_HC_OUT_OCTETS}},
    [IF_UNICAST]     = {.basic = {IF_IN_UNICAST, IF_OUT_UNICAST}, .wide = {IF_HC_IN_UNICAST, IF_HC_OUT_UNICAST}},
    [IF_MULTICAST]   = {.narrow = {IF_IN_MULTICAST, IF_OUT_MULTICAST},
                        .wide = {IF_HC_IN_MULTICAST, IF_HC_OUT_MULTICAST}},
    [IF_BROADCAST]   = {.narrow = {IF_IN_BROADCAST, IF_OUT_BROADCAST},
                        .wide = {IF_HC_IN_BROADCAST, IF_HC_OUT_BROADCAST}},
    [IF_NON_UNICAST] = {.basic = {IF_IN_NON_UNICAST, IF_OUT_NON_UNICAST}},
    [IF_DISCARDS]    = {.basic = {IF_IN_DISCARDS, IF_OUT_DISCARDS}},
    [IF_ERRORS]      = {.basic = {IF_IN_ERRORS, IF_OUT_ERRORS}},
};
// clang-format on

static void set_sum(struct draft row, size_t column, const struct if_counter *sum)
{
    if (column && sum->is_served)
        draft_set(row, column, sum->value);
}

static uint64_t oper_status(const struct port *port)
{
    if (port->missing_since_ms)
        return IF_NOT_PRESENT;
    return port->link.state == LINK_ACTIVE ? IF_UP : IF_DOWN;
}

void port_rows_add_if_mib(const struct port_rows *rows)
{
    const struct port *port = rows->port;
    const struct site *site = &port->site;
    bool is_ethernet = site->technology == TECHNOLOGY_ETHERNET;
    struct draft basic = port_rows_begin(rows, &if_table), extended = port_rows_begin(rows, &if_x_table);

    draft_set(basic, IF_INDEX, port->identity.index);
    draft_set_text(basic, IF_DESCR, site->name);
    draft_set(basic, IF_TYPE, is_ethernet ? IF_TYPE_ETHERNET : IF_TYPE_INFINIBAND);
    draft_set_known(basic, IF_MTU, is_ethernet ? site->mtu : port->info.mtu);
    if (site->guid)
        draft_set_bytes(basic, IF_PHYS_ADDRESS, &(uint64_t){htobe64(site->guid)}, sizeof site->guid);
    else
        draft_set_bytes(basic, IF_PHYS_ADDRESS, site->mac, site->has_mac ? sizeof site->mac : 0);
    /* Stock alerts fire on a port that is down but meant to be up, which a spare port is not. */
    bool is_meant_to_be_up = port->was_active && port->link.physical_state != PHYSICAL_DISABLED;
    draft_set(basic, IF_ADMIN_STATUS, is_meant_to_be_up ? IF_UP : IF_DOWN);
    draft_set(basic, IF_OPER_STATUS, oper_status(port));
    draft_set(basic, IF_LAST_CHANGE, (uint64_t)port->status_changed_ms);
    if (port->link.rate_mbps || port->link.state != LINK_ACTIVE) {
        draft_set(basic, IF_SPEED, port->link.rate_mbps * UINT64_C(1000000));
        draft_set(extended, IF_HIGH_SPEED, port->link.rate_mbps);
    }

    draft_set_text(extended, IF_NAME, site->name);
    draft_set(extended, IF_LINK_TRAP_ENABLE, IF_FALSE);
    draft_set(extended, IF_PROMISCUOUS_MODE, IF_FALSE);
    draft_set(extended, IF_CONNECTOR_PRESENT, site->is_vf || site->is_software ? IF_FALSE : IF_TRUE);
    draft_set_text(extended, IF_ALIAS, "");
    draft_set(extended, IF_DISCONTINUITY, (uint64_t)port->discontinuity_ms);

    for (size_t i = 0; i < IF_COUNTER_COUNT; i++) {
        set_sum(basic, columns_of[i / 2].basic[i % 2], &port->if_counters[i]);
        set_sum(extended, columns_of[i / 2].narrow[i % 2], &port->if_counters[i]);
        set_sum(extended, columns_of[i / 2].wide[i % 2], &port->if_counters[i]);
    }
}
