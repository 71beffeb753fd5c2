/* One reading of a port's counters, from whichever sources gave them. */
#pragma once

#include "fabric-snmpd/link/counter.h"
#include "fabric-snmpd/mib/port_counters.h"

/* All zeros is a sample in which nothing was read. */
struct sample {
    struct reading readings[PORT_COUNTER_COUNT];
    uint8_t link_quality; /* Omni-Path's 1 to 5; 0 if unknown */
};

static inline bool sample_has(const struct sample *sample, enum port_counter counter)
{
    return sample->readings[counter].source != SOURCE_NONE;
}
