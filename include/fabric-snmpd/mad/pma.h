/* InfiniBand's performance management attributes. Each decoder takes a good reply to the request beside it.
 */
#pragma once

#include "fabric-snmpd/link/sample.h"
#include "fabric-snmpd/mad/request.h"

enum { PMA_CLASS_PORT_INFO = 0x01 };

/* Where a ClassPortInfo has keys and addresses, from the start of the attribute. The trap's keys are its
 * P_Key and its Q_Key, with its queue pair between them. */
enum {
    CLASS_INFO_AT_REDIRECT_GUID = 16,
    CLASS_INFO_AT_REDIRECT_P_KEY = 30,
    CLASS_INFO_AT_REDIRECT_Q_KEY = 36,
    CLASS_INFO_AT_TRAP_GID = 40,
    CLASS_INFO_AT_TRAP_KEYS = 62,
};
#include "fabric-snmpd/mib/port_counters.h"

struct pma_capabilities {
    bool known;
    bool extended;    /* 64-bit data and packet counters */
    bool cast;        /* and unicast and multicast counters */
    bool wide_errors; /* and 64-bit error counters */
    bool xmit_wait;
    bool all_ports; /* it gives the sum of all its ports */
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

/* PortSamplesControl, of which only the Tick is read. */
struct request pma_ask_tick(struct destination to);
uint8_t pma_decode_tick(const struct reply *reply);

/* PortXmitDiscardDetails, but for the discards of a port that was down. */
struct pma_discards {
    uint16_t over_mtu, switch_lifetime, head_of_queue_lifetime;
};

struct request pma_ask_discards(struct destination to, uint8_t port);
struct pma_discards pma_decode_discards(const struct reply *reply);
