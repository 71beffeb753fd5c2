#include "sums.h"

#include <string.h>

enum { MOST_PARTS = 6 };

#define ERRORS_IN                                                                                            \
    PORT_RCV_ERRORS, PORT_RCV_REMOTE_ERRORS, PORT_FCS_ERRORS, PORT_RCV_UNDERSIZED, PORT_RCV_OVERSIZED
#define ERRORS_OUT PORT_XMIT_ERRORS, PORT_XMIT_CONSTRAINT_ERRORS

/* The parts that are received, then those that are sent. PORT_NO_COUNTER ends a list. */
// clang-format off
static const uint8_t parts_of[MEASURE_COUNT][WAY_COUNT][MOST_PARTS] = {
    [MEASURE_UNICAST]     = {{PORT_RCV_UNICAST}, {PORT_XMIT_UNICAST}},
    [MEASURE_MULTICAST]   = {{PORT_RCV_MULTICAST}, {PORT_XMIT_MULTICAST}},
    [MEASURE_BROADCAST]   = {{PORT_RCV_BROADCAST}, {PORT_XMIT_BROADCAST}},
    [MEASURE_NON_UNICAST] = {{PORT_RCV_MULTICAST, PORT_RCV_BROADCAST}, {PORT_XMIT_MULTICAST, PORT_XMIT_BROADCAST}},
    [MEASURE_DISCARDS]    = {{PORT_RCV_DISCARDS, PORT_RCV_CONSTRAINT_ERRORS, PORT_RCV_RELAY_ERRORS, PORT_VL15_DROPPED},
                             {PORT_XMIT_DISCARDS}},
    [MEASURE_ERRORS]      = {{ERRORS_IN}, {ERRORS_OUT}},
};
// clang-format on

static bool add_up(const struct totals *totals, const uint8_t *parts, unsigned factor,
                   uint64_t sum[PACED_SAMPLES])
{
    bool is_served = false, has_fellows = parts[1];
    memset(sum, 0, PACED_SAMPLES * sizeof *sum);
    for (; *parts; parts++) {
        if (totals->set->position_of[*parts] == NO_POSITION)
            continue;
        if (totals_spoils_sum(totals, *parts))
            return false;
        is_served |= totals_serves(totals, *parts);
        uint64_t samples[PACED_SAMPLES], left_out = has_fellows ? totals_joined_with(totals, *parts) : 0;
        totals_samples(totals, *parts, samples);
        for (size_t i = 0; i < PACED_SAMPLES; i++)
            sum[i] += (samples[i] - left_out) * factor;
    }
    return is_served;
}

bool sums_measure(const struct totals *totals, enum technology technology, enum measure measure, enum way way,
                  uint64_t samples[PACED_SAMPLES])
{
    if (measure != MEASURE_OCTETS)
        return add_up(totals, parts_of[measure][way], 1, samples);
    struct data_counter data = data_counter_of(technology, way);
    return add_up(totals, (uint8_t[]){data.counter, PORT_NO_COUNTER}, data.octets, samples);
}

/* Errors left after FEC show in a second counter too: in Ethernet's uncorrectable words, and in InfiniBand's
 * symbol errors. The greater of the two stands for both. */
static uint64_t counted_twice(const struct totals *totals, enum technology technology)
{
    enum port_counter twin = technology == TECHNOLOGY_ETHERNET ? PORT_FEC_UNCORRECTABLE : PORT_SYMBOL_ERRORS;
    return MIN(totals_value(totals, twin) - totals_joined_with(totals, twin),
               totals_value(totals, PORT_POST_FEC_ERRORS) - totals_joined_with(totals, PORT_POST_FEC_ERRORS));
}

static const uint8_t all_errors[] = {ERRORS_IN,
                                     ERRORS_OUT,
                                     PORT_SYMBOL_ERRORS,
                                     PORT_UNCORRECTABLE_ERRORS,
                                     PORT_FEC_UNCORRECTABLE,
                                     PORT_POST_FEC_ERRORS,
                                     PORT_NO_COUNTER};

uint64_t sums_counted_errors(const struct totals *totals, enum technology technology)
{
    uint64_t sum = 0;
    for (const uint8_t *part = all_errors; *part; part++)
        sum += totals_value(totals, *part) - totals_joined_with(totals, *part);
    return sum - counted_twice(totals, technology);
}

bool sums_all_errors(const struct totals *totals, enum technology technology, uint64_t samples[PACED_SAMPLES])
{
    if (!add_up(totals, all_errors, 1, samples))
        return false;
    uint64_t twice = counted_twice(totals, technology);
    for (size_t i = 0; i < PACED_SAMPLES; i++)
        samples[i] -= twice;
    return true;
}
