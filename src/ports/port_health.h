/* The verdict on a port: what the node knows of it and of its peers, put to the rules for any link. */
#pragma once

#include "port_list.h"

/* The rate from --expect-rate, or 0. */
uint32_t port_expected_mbps(const struct port *port, const struct settings *settings);

/* The port must be one of the list's. The verdict borrows texts from it. */
void port_judge(struct port *port, const struct port_list *list, const struct settings *settings,
                int64_t now_ms, struct verdict *verdict);

struct subject port_subject(const struct port *port, const struct settings *settings);

/* Notes in each link's memory what has lasted. */
void ports_review(struct port_list *list, const struct settings *settings, int64_t now_ms);
