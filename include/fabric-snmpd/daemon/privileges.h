/* The privileges of the processes that do not run nicctl. */
#pragma once

#include <stdbool.h>

/*
 * Drops every capability for good; but CAP_NET_ADMIN, if it is held and asked for. The user stays root, which
 * owns the umad devices and the AgentX socket.
 */
void privileges_drop(bool keeps_net_admin);
