/* The values of flags, as people type them. */
#pragma once

#include "fabric-snmpd/util/settings.h"

/* Stores the value in a field of the type named below. Returns NULL, or what is wrong with the text. */
typedef const char *flag_reader(const char *text, void *field);

/* bool: for a flag that takes no value. */
flag_reader flag_switch;

/* int64_t, in milliseconds: "3", "2.5", "3s", "1m". */
flag_reader flag_interval;

/* The same, or 0. */
flag_reader flag_interval_or_off;

/* int64_t, in seconds since 1970: "02:45", "2h", "2027-01-31 02:45". */
flag_reader flag_past_time;

/* size_t */
flag_reader flag_row_count;

/* const char *. A path is made absolute, and its file need not exist. */
flag_reader flag_address, flag_path, flag_program, flag_set_up;

/* struct port_rules: these append a rule. */
flag_reader flag_glob, flag_expected_rate, flag_expected_count;

/* struct thresholds */
flag_reader flag_threshold;

/* struct object_id */
flag_reader flag_opa_root;
