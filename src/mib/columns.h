/* Shorthand for the column lists. */
#pragma once

#include "fabric-snmpd/mib/port_counters.h"
#include "fabric-snmpd/mib/tables.h"
#include "fabric-snmpd/util/settings.h"
#include "fabric-snmpd/util/text.h"

#define LABELS(...) ((const struct label[]){__VA_ARGS__, {0}})

/* Expands a line of port_counters.h. */
#define PORT_COUNTER_COLUMN(name, kind, number, descriptor, type)                                            \
    [number] = {descriptor, COLUMN_##type, FRESH_COUNTERS, .counter = (name)},

enum { GUID_TEXT_SIZE = 19, REASON_SIZE = 255 };
