/* `status PORT`: all that is known of one port, fit to paste into a ticket. */
#pragma once

#include "report.h"

/* The view must be that of the port's node or switch. `owner` names that. */
void port_story_print(struct view *view, struct row_ref port, const char *owner);
