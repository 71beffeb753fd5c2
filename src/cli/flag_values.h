/* The values of flags, as people type them. Each function returns NULL, or what is wrong with the text. */
#pragma once

#include "fabric-snmpd/util/settings.h"

/* "3", "2.5", "3s", "1m". */
const char *flag_interval(const char *text, int64_t *interval_ms);

const char *flag_row_count(const char *text, size_t *count);

/* Makes the path absolute. The file need not exist. */
const char *flag_path(const char *text, const char **path);

/* These append a rule. */
const char *flag_glob(const char *text, struct port_rules *rules);
const char *flag_expected_rate(const char *text, struct port_rules *rules);

const char *flag_oid(const char *text, struct object_id *name);
