/* The AgentX session with snmpd, which reconnects by itself. There is one for each process. */
#pragma once

#include "fabric-snmpd/store/table.h"

/* Sets net-snmp up as a subagent that reads and writes no file. Handlers are registered after this. */
void session_init(const char *address);

/* Makes the first attempt to connect. */
void session_start(void);

/* Serves requests, and tries to reconnect, until `until_ms` or until a new connection is made. */
void session_serve(int64_t until_ms);

/* The number of the present connection, which is new each time; 0 while there is none. */
unsigned session_connection(void);

const char *session_address(void);

/* When snmpd's sysUpTime was 0, in milliseconds since boot. */
int64_t session_epoch_ms(void);

/* Asks snmpd for a subtree or an instance. False if it refused, or the connection ended. */
bool session_register(const struct object_id *name, bool is_instance, const char *context);

/*
 * Gives up every registration by ending the connection; a new one follows within a second. This is the only
 * safe way: an AgentX Unregister makes snmpd read freed memory if a request for that subtree is in flight.
 */
void session_hang_up(void);
