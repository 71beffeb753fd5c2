#include "fabric-snmpd/link/counter_set.h"

#include <string.h>

enum family { IB = 1, OPA = 2, ETH = 4, ROCE = 8, AER = 16, BITS = 32, LANE = 64, PAUSE = 128, VL = 256 };

#define TRAITS(name, kind, families, number, descriptor, type)                                               \
    [name] = {descriptor, COUNTER_##kind, families},
const struct counter_traits port_counter_traits[COUNTER_IDS] = {PORT_COUNTERS(TRAITS)};

static void append_counters(struct counter_set *set, bool is_traffic)
{
    for (size_t id = 0; id < COUNTER_IDS; id++) {
        if (set->traits[id].families & set->family &&
            (set->traits[id].kind != COUNTER_EVENTS) == is_traffic) {
            set->position_of[id] = set->count;
            set->id_at[set->count++] = (uint8_t)id;
        }
    }
}

const struct counter_set *counter_set_prepare(struct counter_set *set)
{
    if (set->count)
        return set;
    memset(set->position_of, NO_POSITION, sizeof set->position_of);
    append_counters(set, true);
    set->traffic_count = set->count;
    append_counters(set, false);
    return set;
}

const struct counter_set *counter_set_of_wire(enum technology technology)
{
    static struct counter_set sets[] = {
        [TECHNOLOGY_INFINIBAND] = {"InfiniBand counters", port_counter_traits, .family = IB},
        [TECHNOLOGY_OMNI_PATH] = {"Omni-Path counters", port_counter_traits, .family = OPA},
        [TECHNOLOGY_ETHERNET] = {"Ethernet counters", port_counter_traits, .family = ETH},
    };
    return counter_set_prepare(&sets[technology]);
}

const struct counter_set *counter_set_of_roce(void)
{
    static struct counter_set set = {"RoCE counters", port_counter_traits, .family = ROCE};
    return counter_set_prepare(&set);
}

const struct counter_set *counter_set_of_detail(enum detail_kind kind)
{
    static struct counter_set sets[DETAIL_KINDS] = {
        [DETAIL_AER] = {"PCIe errors", port_counter_traits, .family = AER},
        [DETAIL_BITS] = {"bit errors", port_counter_traits, .family = BITS},
        [DETAIL_LANE] = {"errors of a lane", port_counter_traits, .family = LANE},
        [DETAIL_PAUSE] = {"pauses", port_counter_traits, .family = PAUSE},
        [DETAIL_VL] = {"counters of a VL", port_counter_traits, .family = VL},
    };
    return counter_set_prepare(&sets[kind]);
}

struct data_counter data_counter_of(enum technology technology, enum way way)
{
    if (technology == TECHNOLOGY_ETHERNET)
        return (struct data_counter){way == WAY_IN ? PORT_RCV_OCTETS : PORT_XMIT_OCTETS, 1};
    /* InfiniBand counts words and Omni-Path flits, whatever the link's width. */
    return (struct data_counter){way == WAY_IN ? PORT_RCV_DATA : PORT_XMIT_DATA,
                                 technology == TECHNOLOGY_OMNI_PATH ? 8 : 4};
}
