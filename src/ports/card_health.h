/* The rules about the card and the module behind a port. */
#pragma once

#include "port_list.h"

/* Adds what they find. Returns the causes that they cannot tell of now. */
cause_set card_judge(const struct port *port, const struct port_list *list, const struct settings *settings,
                     int64_t now_ms, struct verdict *findings);
