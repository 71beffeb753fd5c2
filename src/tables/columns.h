/* Shorthand for the column lists. */
#pragma once

#include "fabric-snmpd/port_counters.h"
#include "fabric-snmpd/settings.h"
#include "fabric-snmpd/tables.h"
#include "fabric-snmpd/text.h"

#define LABELS(...) ((const struct label[]){__VA_ARGS__, {0}})

/* Expands a line of port_counters.h. */
#define PORT_COUNTER_COLUMN(name, kind, number, descriptor, type)                                            \
    [number] = {descriptor, COLUMN_##type, FRESH_COUNTERS, .counter = (name)},

enum { GUID_TEXT_SIZE = 19, REASON_SIZE = 255 };
