#include "if_counters.h"

#include "port.h"

enum { MOST_TERMS = 12 };

/* A line is the terms that are received, then those that are sent. */
// clang-format off
static const struct if_term sums_of[IF_MEASURE_COUNT][2][MOST_TERMS] = {
    [IF_UNICAST]     = {{{PORT_RCV_UNICAST, 1}},
                        {{PORT_XMIT_UNICAST, 1}}},
    [IF_MULTICAST]   = {{{PORT_RCV_MULTICAST, 1}},
                        {{PORT_XMIT_MULTICAST, 1}}},
    [IF_BROADCAST]   = {{{PORT_RCV_BROADCAST, 1}},
                        {{PORT_XMIT_BROADCAST, 1}}},
    [IF_NON_UNICAST] = {{{PORT_RCV_MULTICAST, 1}, {PORT_RCV_BROADCAST, 1}},
                        {{PORT_XMIT_MULTICAST, 1}, {PORT_XMIT_BROADCAST, 1}}},
    [IF_DISCARDS]    = {{{PORT_RCV_DISCARDS, 1}, {PORT_RCV_CONSTRAINT_ERRORS, 1}, {PORT_RCV_RELAY_ERRORS, 1},
                         {PORT_VL15_DROPPED, 1}},
                        {{PORT_XMIT_DISCARDS, 1}}},
    [IF_ERRORS]      = {{{PORT_RCV_ERRORS, 1}, {PORT_RCV_REMOTE_ERRORS, 1}, {PORT_FCS_ERRORS, 1},
                         {PORT_RCV_UNDERSIZED, 1}, {PORT_RCV_OVERSIZED, 1}},
                        {{PORT_XMIT_ERRORS, 1}, {PORT_XMIT_CONSTRAINT_ERRORS, 1}}},
};

/* For hardware with no unicast counter. */
static const struct if_term unicast_by_difference[2][MOST_TERMS] = {
    {{PORT_RCV_PACKETS, 1}, {PORT_RCV_MULTICAST, -1}, {PORT_RCV_BROADCAST, -1}},
    {{PORT_XMIT_PACKETS, 1}, {PORT_XMIT_MULTICAST, -1}, {PORT_XMIT_BROADCAST, -1}},
};

static const struct if_term all_errors[MOST_TERMS] = {
    {PORT_RCV_ERRORS, 1}, {PORT_RCV_REMOTE_ERRORS, 1}, {PORT_FCS_ERRORS, 1}, {PORT_RCV_UNDERSIZED, 1},
    {PORT_RCV_OVERSIZED, 1}, {PORT_XMIT_ERRORS, 1}, {PORT_XMIT_CONSTRAINT_ERRORS, 1}, {PORT_SYMBOL_ERRORS, 1},
    {PORT_UNCORRECTABLE_ERRORS, 1}, {PORT_FEC_UNCORRECTABLE, 1},
};
// clang-format on

struct if_term if_counters_octets(enum technology technology, enum way way)
{
    if (technology == TECHNOLOGY_ETHERNET)
        return (struct if_term){way == WAY_IN ? PORT_RCV_OCTETS : PORT_XMIT_OCTETS, 1};
    /* InfiniBand counts words and Omni-Path flits, whatever the link's width. */
    return (struct if_term){way == WAY_IN ? PORT_RCV_DATA : PORT_XMIT_DATA,
                            technology == TECHNOLOGY_OMNI_PATH ? 8 : 4};
}

static void update_sum(struct if_counter *sum, const struct if_term *terms, const struct port *port)
{
    uint64_t added = 0, taken = 0;
    uint32_t parts = 0;
    sum->is_served = false;
    for (size_t i = 0; i < MOST_TERMS && terms[i].counter; i++) {
        const struct counter *counter = &port->counters[terms[i].counter];
        parts |= (uint32_t)counter->started << i;
        if (terms[i].factor > 0)
            added += counter->total * (uint64_t)terms[i].factor;
        else
            taken += counter->total;
        sum->is_served |= terms[i].factor > 0 && port_serves(port, terms[i].counter);
    }
    if (!sum->is_served)
        return;
    uint32_t shape = (uint32_t)port->site.technology << 24 | (uint32_t)terms[0].counter << 16 | parts;
    if (!sum->shape)
        sum->value = added > taken ? added - taken : 0;
    if (shape != sum->shape)
        sum->offset = sum->value - (added - taken);
    sum->shape = shape;
    /* A difference can dip, when its parts are read a moment apart. */
    uint64_t value = added - taken + sum->offset;
    if ((int64_t)(value - sum->value) > 0)
        sum->value = value;
}

void if_counters_update(struct if_counter *sums, const struct port *port)
{
    for (size_t measure = 0; measure < IF_MEASURE_COUNT; measure++) {
        for (enum way way = WAY_IN; way <= WAY_OUT; way++) {
            const struct if_term octets[MOST_TERMS] = {if_counters_octets(port->site.technology, way)};
            const struct if_term *terms = measure == IF_OCTETS ? octets : sums_of[measure][way];
            if (measure == IF_UNICAST && !port->in_last_sample[terms[0].counter])
                terms = unicast_by_difference[way];
            update_sum(&sums[2 * measure + way], terms, port);
        }
    }
}

void if_counters_update_errors(struct if_counter *sum, const struct port *port)
{
    update_sum(sum, all_errors, port);
}
