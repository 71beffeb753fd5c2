/* What gives a manager every switch: lines for snmpd.conf, or a script for LibreNMS. */
#pragma once

#include "link_list.h"

/* Returns the exit status. */
int set_up_print(const struct link_list *list, const struct settings *settings);
