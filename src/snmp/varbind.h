/* Names and values, between our types and net-snmp's. */
#pragma once

#include "netsnmp.h"

#include "fabric-snmpd/store/rows.h"

void varbind_widen_name(const struct object_id *name, oid arcs[OID_MAX_LENGTH]);
void varbind_get_name(const netsnmp_variable_list *varbind, struct object_id *name);
void varbind_set_name(netsnmp_variable_list *varbind, const struct object_id *name);

/* `epoch_ms` is when sysUpTime was 0. A timestamp from before then is 0, as RFC 2579 has it. */
void varbind_set_value(netsnmp_variable_list *varbind, const struct value *value, int64_t epoch_ms);
