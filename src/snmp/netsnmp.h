/* net-snmp's headers, in the order that they need. */
#pragma once

#include "fabric-snmpd/util/array.h"

#include <net-snmp/net-snmp-config.h>

#include <net-snmp/net-snmp-includes.h>

#include <net-snmp/agent/net-snmp-agent-includes.h>

#include <net-snmp/agent/agent_callbacks.h>
