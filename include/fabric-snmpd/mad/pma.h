/* InfiniBand's performance management attributes. Each decoder takes a good reply to the request beside it.
 */
#pragma once

#include "fabric-snmpd/link/sample.h"
#include "fabric-snmpd/mad/request.h"
#include "fabric-snmpd/mib/port_counters.h"

struct pma_capabilities {
    bool known;
    bool extended;    /* 64-bit data and packet counters */
    bool cast;        /* and unicast and multicast counters */
    bool wide_errors; /* and 64-bit error counters */
    bool xmit_wait;
};

struct request pma_ask_class_info(struct destination to);
struct pma_capabilities pma_decode_class_info(struct reply *reply);

/* PortCountersExtended for SOURCE_WIDE_MAD, and PortCounters for SOURCE_NARROW_MAD. */
struct request pma_ask_counters(struct destination to, uint8_t port, enum counter_source source,
                                const struct pma_capabilities *capabilities);

/* Adds to a sample of that source. False, with the reply marked as malformed, if it is about another port. */
bool pma_decode_counters(struct reply *reply, uint8_t port, const struct pma_capabilities *capabilities,
                         struct sample *sample);

/* The bit that selects a counter for clearing in PortCounters; 0 if it is not one of those. */
uint32_t pma_clear_select(enum port_counter counter);

/* The only Set that this program has. */
struct request pma_ask_clear(struct destination to, uint8_t port, uint32_t select);
