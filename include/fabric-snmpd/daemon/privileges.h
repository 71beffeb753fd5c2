/* The privileges of the processes that do not run nicctl. */
#pragma once

/* Drops every capability, for good. The user stays root, which owns the umad devices and the AgentX socket.
 */
void privileges_drop(void);
