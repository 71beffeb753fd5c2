/* A time in the past, as people type it. */
#pragma once

#include "fabric-snmpd/util/base.h"

#include <time.h>

/*
 * Reads "02:45", "2h", "1h30m ago", "yesterday 22:00", "2027-01-31 02:45", "Jan 31 2:45pm" or "@1800000000".
 * It is in the local zone unless it names one. Without a date or a year it is the last such time up to `now`.
 * False for anything else.
 */
bool past_time_read(const char *text, time_t now, time_t *time);
