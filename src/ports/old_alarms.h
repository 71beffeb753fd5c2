/*
 * Version 0.2.0 kept a module's alarm only in the modules collector's files. After an upgrade, that collector
 * publishes nothing until the ports have been judged once, so the port would be ok for a sweep.
 */
#pragma once

#include "port_list.h"

/* Opens a finding for each such alarm. It does nothing to ports that a later version has saved. */
void old_alarms_take(struct port_list *list, const char *run_dir);
