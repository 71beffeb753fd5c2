/* The rules about the card and the module behind a port. */
#pragma once

#include "port_list.h"

/* Whether a link, or a module that answers, shows that a cable is plugged in. False if that is not known. */
bool card_holds_cable(const struct port *port);

/* Adds what they find. Returns the causes that they cannot tell of now. */
cause_set card_judge(const struct port *port, const struct port_list *list, const struct settings *settings,
                     int64_t now_ms, struct verdict *findings);
