/* What gives a manager every switch: lines for snmpd.conf, a script for LibreNMS, or Prometheus's targets. */
#pragma once

#include "report.h"

#include "fabric-snmpd/query/graph.h"

/* Returns the exit status. */
int set_up_print(const struct graph *graph, const struct settings *settings);
