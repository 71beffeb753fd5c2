/*
 * Shorthand for the lists of columns. A list takes two macros:
 *   X(constant, number, descriptor, type, further fields of struct column) for each column that code names;
 *   MORE(initialisers) for the columns that a list of counters gives.
 */
#pragma once

#include "fabric-snmpd/store/table.h"
#include "fabric-snmpd/util/settings.h"
#include "fabric-snmpd/util/text.h"

#define LABELS(...) ((const struct label[]){__VA_ARGS__, {0}})

/* In place of a descriptor: a cell that one collector passes to another. */
#define NOT_SERVED NULL

/* Traffic is paced, and goes stale apart from other counters. */
#define FRESHNESS_OF_OCTETS FRESH_TRAFFIC
#define FRESHNESS_OF_WORDS FRESH_TRAFFIC
#define FRESHNESS_OF_PACKETS FRESH_TRAFFIC
#define FRESHNESS_OF_EVENTS FRESH_COUNTERS

enum { GUID_TEXT_SIZE = 19, REASON_SIZE = 255 };
