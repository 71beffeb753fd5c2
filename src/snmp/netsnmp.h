/* net-snmp's headers, in the order that they need, and its functions, which are loaded on demand. */
#pragma once

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/library.h"

#include <net-snmp/net-snmp-config.h>

#include <net-snmp/net-snmp-includes.h>

#include <net-snmp/agent/net-snmp-agent-includes.h>

#include <net-snmp/agent/agent_callbacks.h>

/*
 * libnetsnmpagent exports this but installs no header for it. Its documented calls report success
 * when snmpd refuses a registration, and later unregister the OID from under its real holder.
 */
int agentx_register(netsnmp_session *session, oid *name, size_t length, int priority, int range_arc,
                    oid range_end, int timeout, u_char flags, const char *context);

/* libnetsnmpagent exports this, but installs no header for it. */
void agentx_unregister_callbacks(netsnmp_session *session);

/* The first call of any function below does this, if nothing has. */
void netsnmp_load(void);

/* Each function that we call needs a line here. One without it would link every command to net-snmp. */
#define NETSNMP_CALL(name, ...) LIBRARY_FUNCTION(netsnmp_load, name)(__VA_ARGS__)
#define agent_check_and_process(...) NETSNMP_CALL(agent_check_and_process, __VA_ARGS__)
#define agentx_register(...) NETSNMP_CALL(agentx_register, __VA_ARGS__)
#define agentx_unregister_callbacks(...) NETSNMP_CALL(agentx_unregister_callbacks, __VA_ARGS__)
#define get_top_context_cache(...) NETSNMP_CALL(get_top_context_cache, __VA_ARGS__)
#define init_agent(...) NETSNMP_CALL(init_agent, __VA_ARGS__)
#define init_snmp(...) NETSNMP_CALL(init_snmp, __VA_ARGS__)
#define netsnmp_create_handler_registration(...)                                                             \
    NETSNMP_CALL(netsnmp_create_handler_registration, __VA_ARGS__)
#define netsnmp_ds_get_string(...) NETSNMP_CALL(netsnmp_ds_get_string, __VA_ARGS__)
#define netsnmp_ds_set_boolean(...) NETSNMP_CALL(netsnmp_ds_set_boolean, __VA_ARGS__)
#define netsnmp_ds_set_int(...) NETSNMP_CALL(netsnmp_ds_set_int, __VA_ARGS__)
#define netsnmp_ds_set_string(...) NETSNMP_CALL(netsnmp_ds_set_string, __VA_ARGS__)
#define netsnmp_enable_subagent(...) NETSNMP_CALL(netsnmp_enable_subagent, __VA_ARGS__)
#define netsnmp_get_agent_uptime(...) NETSNMP_CALL(netsnmp_get_agent_uptime, __VA_ARGS__)
#define netsnmp_parse_args(...) NETSNMP_CALL(netsnmp_parse_args, __VA_ARGS__)
#define netsnmp_register_handler(...) NETSNMP_CALL(netsnmp_register_handler, __VA_ARGS__)
#define netsnmp_register_loghandler(...) NETSNMP_CALL(netsnmp_register_loghandler, __VA_ARGS__)
#define netsnmp_request_set_error(...) NETSNMP_CALL(netsnmp_request_set_error, __VA_ARGS__)
#define netsnmp_set_mib_directory(...) NETSNMP_CALL(netsnmp_set_mib_directory, __VA_ARGS__)
#define netsnmp_tdomain_transport_full(...) NETSNMP_CALL(netsnmp_tdomain_transport_full, __VA_ARGS__)
#define netsnmp_transport_free(...) NETSNMP_CALL(netsnmp_transport_free, __VA_ARGS__)
#define send_v2trap(...) NETSNMP_CALL(send_v2trap, __VA_ARGS__)
#define set_persistent_directory(...) NETSNMP_CALL(set_persistent_directory, __VA_ARGS__)
#define snmp_add_null_var(...) NETSNMP_CALL(snmp_add_null_var, __VA_ARGS__)
#define snmp_alarm_register_hr(...) NETSNMP_CALL(snmp_alarm_register_hr, __VA_ARGS__)
#define snmp_alarm_unregister(...) NETSNMP_CALL(snmp_alarm_unregister, __VA_ARGS__)
#define snmp_api_errstring(...) NETSNMP_CALL(snmp_api_errstring, __VA_ARGS__)
#define snmp_errstring(...) NETSNMP_CALL(snmp_errstring, __VA_ARGS__)
#define snmp_free_pdu(...) NETSNMP_CALL(snmp_free_pdu, __VA_ARGS__)
#define snmp_free_varbind(...) NETSNMP_CALL(snmp_free_varbind, __VA_ARGS__)
#define snmp_open(...) NETSNMP_CALL(snmp_open, __VA_ARGS__)
#define snmp_pdu_create(...) NETSNMP_CALL(snmp_pdu_create, __VA_ARGS__)
#define snmp_register_callback(...) NETSNMP_CALL(snmp_register_callback, __VA_ARGS__)
#define snmp_sess_pointer(...) NETSNMP_CALL(snmp_sess_pointer, __VA_ARGS__)
#define snmp_sess_transport(...) NETSNMP_CALL(snmp_sess_transport, __VA_ARGS__)
#define snmp_set_var_objid(...) NETSNMP_CALL(snmp_set_var_objid, __VA_ARGS__)
#define snmp_set_var_typed_integer(...) NETSNMP_CALL(snmp_set_var_typed_integer, __VA_ARGS__)
#define snmp_set_var_typed_value(...) NETSNMP_CALL(snmp_set_var_typed_value, __VA_ARGS__)
#define snmp_synch_response(...) NETSNMP_CALL(snmp_synch_response, __VA_ARGS__)
#define snmp_varlist_add_variable(...) NETSNMP_CALL(snmp_varlist_add_variable, __VA_ARGS__)
#define which_module(...) NETSNMP_CALL(which_module, __VA_ARGS__)
