/* `fabric-snmpd doctor`: why a walk shows nothing. It changes nothing, sends no MAD and runs no nicctl. */
#pragma once

#include "doctor_service.h"
#include "fabric-snmpd/snmp/probe.h"

#include "fabric-snmpd/util/settings.h"

/* Returns the exit status: 0, 1 if a check failed, or 2 if net-snmp refuses the flags. */
int doctor_run(const struct settings *settings, const struct service *service,
               const struct probe_flags *snmp);
