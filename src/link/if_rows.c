/* A link's rows in ifTable and ifXTable. */
#include "sums.h"

#include "fabric-snmpd/link/link_rows.h"
#include "fabric-snmpd/mib/tables.h"

#include <endian.h>

/* Where each sum is served, in and out. 0 is nowhere. */
// clang-format off
static const struct {
    uint8_t basic[WAY_COUNT], narrow[WAY_COUNT], wide[WAY_COUNT];
} columns_of[MEASURE_COUNT] = {
    [MEASURE_OCTETS]      = {.basic = {IF_IN_OCTETS, IF_OUT_OCTETS}, .wide = {IF_HC_IN_OCTETS, IF_HC_OUT_OCTETS}},
    [MEASURE_UNICAST]     = {.basic = {IF_IN_UNICAST, IF_OUT_UNICAST},
                             .wide = {IF_HC_IN_UNICAST, IF_HC_OUT_UNICAST}},
    [MEASURE_MULTICAST]   = {.narrow = {IF_IN_MULTICAST, IF_OUT_MULTICAST},
                             .wide = {IF_HC_IN_MULTICAST, IF_HC_OUT_MULTICAST}},
    [MEASURE_BROADCAST]   = {.narrow = {IF_IN_BROADCAST, IF_OUT_BROADCAST},
                             .wide = {IF_HC_IN_BROADCAST, IF_HC_OUT_BROADCAST}},
    [MEASURE_NON_UNICAST] = {.basic = {IF_IN_NON_UNICAST, IF_OUT_NON_UNICAST}},
    [MEASURE_DISCARDS]    = {.basic = {IF_IN_DISCARDS, IF_OUT_DISCARDS}},
    [MEASURE_ERRORS]      = {.basic = {IF_IN_ERRORS, IF_OUT_ERRORS}},
};
// clang-format on

static void set_sums(struct draft basic, struct draft extended, const struct link *link)
{
    for (enum measure measure = 0; measure < MEASURE_COUNT; measure++) {
        for (enum way way = WAY_IN; way < WAY_COUNT; way++) {
            uint64_t samples[PACED_SAMPLES];
            if (!sums_measure(&link->totals, link->technology, measure, way, samples))
                continue;
            if (columns_of[measure].basic[way])
                draft_set_samples(basic, columns_of[measure].basic[way], samples);
            if (columns_of[measure].narrow[way])
                draft_set_samples(extended, columns_of[measure].narrow[way], samples);
            if (columns_of[measure].wide[way])
                draft_set_samples(extended, columns_of[measure].wide[way], samples);
        }
    }
}

void link_rows_add_if_mib(const struct link_rows *rows)
{
    const struct link *link = rows->link;
    const struct port_label *label = rows->label;
    bool is_ethernet = link->technology == TECHNOLOGY_ETHERNET;
    struct draft basic = link_rows_begin(rows, &if_table), extended = link_rows_begin(rows, &if_x_table);

    draft_set(basic, IF_INDEX, rows->label->index);
    draft_set_text(basic, IF_DESCR, label->name);
    draft_set(basic, IF_TYPE, is_ethernet ? IF_TYPE_ETHERNET : IF_TYPE_INFINIBAND);
    draft_set_known(basic, IF_MTU, is_ethernet ? label->mtu : link->setup.mtu);
    if (label->guid)
        draft_set_bytes(basic, IF_PHYS_ADDRESS, &(uint64_t){htobe64(label->guid)}, sizeof label->guid);
    else
        draft_set_bytes(basic, IF_PHYS_ADDRESS, label->mac ?: (const uint8_t *)"", label->mac ? 6 : 0);
    /* Stock alerts fire on a port that is down but meant to be up, which a spare port is not. */
    bool is_active = link->status.state == LINK_ACTIVE;
    bool is_expected = rows->expected_mbps || rows->verdict->findings[0].kind == FINDING_NEVER_CAME_UP;
    bool is_meant_to_be_up = label->may_be_down ? is_active : link_should_be_up(link) || is_expected;
    draft_set(basic, IF_ADMIN_STATUS, is_meant_to_be_up ? IF_UP : IF_DOWN);
    /* A missing port is down too, since LibreNMS erases the history of one that is notPresent. */
    bool is_excused = is_meant_to_be_up && rows->verdict->health == HEALTH_UNUSED;
    draft_set(basic, IF_OPER_STATUS, is_active ? IF_UP : is_excused ? IF_UNKNOWN : IF_DOWN);
    draft_set(basic, IF_LAST_CHANGE, (uint64_t)link->oper_changed_ms);
    if (link->status.rate_mbps || !is_active) {
        draft_set(basic, IF_SPEED, link->status.rate_mbps * UINT64_C(1000000));
        draft_set(extended, IF_HIGH_SPEED, link->status.rate_mbps);
    }

    draft_set_text(extended, IF_NAME, label->name);
    draft_set(extended, IF_LINK_TRAP_ENABLE, IF_FALSE);
    draft_set(extended, IF_PROMISCUOUS_MODE, IF_FALSE);
    draft_set(extended, IF_CONNECTOR_PRESENT, label->is_virtual ? IF_FALSE : IF_TRUE);
    draft_set_text(extended, IF_ALIAS, label->alias ?: "");
    draft_set(extended, IF_DISCONTINUITY, (uint64_t)link->discontinuity_ms);
    set_sums(basic, extended, link);
}
