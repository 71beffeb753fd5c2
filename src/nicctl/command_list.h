/* The commands of nicctl that are run, and how long they may take. */
#pragma once

#include "fabric-snmpd/util/clock.h"

#define NICCTL_DEADLINE_MS (10 * SECOND_MS)
#define QP_DEADLINE_MS (120 * SECOND_MS)
#define NICCTL_LONGEST_BACKOFF_MS (5 * MINUTE_MS)

enum command {
    SHOW_CARDS,
    SHOW_PORT_STATISTICS,
    SHOW_LIF_STATISTICS,
    SHOW_PORT_RATES,
    SHOW_DEVICES, /* only while a card has several ports */
    SHOW_PORTS,   /* this and the rest are about one card */
    SHOW_LIFS,
    SHOW_QPS,
};
