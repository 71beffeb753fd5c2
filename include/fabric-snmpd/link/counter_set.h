/* Which counters are kept together, and in which order. A link pays only for those of its own set. */
#pragma once

#include "fabric-snmpd/link/sample.h"
#include "fabric-snmpd/mib/fabric_mib.h"

/* Any kind but events is traffic. Its number is the fewest octets on the wire that one count stands for. */
enum counter_kind { COUNTER_EVENTS = 0, COUNTER_OCTETS = 1, COUNTER_WORDS = 4, COUNTER_PACKETS = 16 };

struct counter_traits {
    const char *name; /* NULL for an ID that is not used */
    enum counter_kind kind;
    unsigned families; /* a bit for each set that has it */
};

enum { NO_POSITION = UINT8_MAX };

struct counter_set {
    const char *name;                    /* in the saved state */
    const struct counter_traits *traits; /* COUNTER_IDS of them */
    unsigned family;

    /* counter_set_prepare fills these. Traffic takes the first positions. */
    uint8_t count, traffic_count;
    uint8_t id_at[COUNTER_IDS], position_of[COUNTER_IDS];
};

/* Returns the set. A second call does nothing. */
const struct counter_set *counter_set_prepare(struct counter_set *set);

extern const struct counter_traits port_counter_traits[COUNTER_IDS];

const struct counter_set *counter_set_of_wire(enum technology technology);
const struct counter_set *counter_set_of_roce(void);

/* Each has a table of its own. */
enum detail_kind { DETAIL_AER, DETAIL_BITS, DETAIL_LANE, DETAIL_PAUSE, DETAIL_VL, DETAIL_KINDS };

const struct counter_set *counter_set_of_detail(enum detail_kind kind);

enum way { WAY_IN, WAY_OUT, WAY_COUNT };

/* The counter that measures data, and the octets in one of its units. */
struct data_counter {
    enum port_counter counter;
    unsigned octets;
};

struct data_counter data_counter_of(enum technology technology, enum way way);
