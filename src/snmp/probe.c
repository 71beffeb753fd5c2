#include "fabric-snmpd/snmp/probe.h"

#include "varbind.h"

#include "fabric-snmpd/util/text.h"

#include <stdlib.h>
#include <string.h>

static netsnmp_session wanted, *opened;

/* snmp.conf is read, since it can hold credentials. Nothing is written, and no MIB is parsed. */
static void quieten_library(void)
{
    netsnmp_ds_set_boolean(NETSNMP_DS_LIBRARY_ID, NETSNMP_DS_LIB_DISABLE_PERSISTENT_SAVE, 1);
    netsnmp_ds_set_boolean(NETSNMP_DS_LIBRARY_ID, NETSNMP_DS_LIB_DISABLE_PERSISTENT_LOAD, 1);
    set_persistent_directory("/dev/null");
    setenv("MIBS", "", 1);
    unsetenv("MIBFILES");
    netsnmp_register_loghandler(NETSNMP_LOGHANDLER_NONE, LOG_DEBUG);
}

static bool has_flag(const struct probe_flags *flags, const char *flag)
{
    for (size_t i = 0; i < flags->count; i += 2)
        if (!strcmp(flags->words[i], flag))
            return true;
    return false;
}

const char *probe_init(const struct probe_flags *flags)
{
    quieten_library();
    if (!flags->count) {
        init_snmp("snmpapp");
        return NULL;
    }
    /* The last of a repeated flag counts, so these are defaults. */
    char *argv[PROBE_MAX_WORDS + 8] = {"doctor", "-t2", "-r1"};
    int argc = 3;
    if (has_flag(flags, "-c"))
        argv[argc++] = "-v2c";
    for (size_t i = 0; i < flags->count; i++)
        argv[argc++] = flags->words[i];
    argv[argc++] = "--";
    argv[argc++] = flags->agent ?: "127.0.0.1";
    if (netsnmp_parse_args(argc, argv, &wanted, "", NULL, NETSNMP_PARSE_ARGS_NOLOGGING) < 0)
        return "net-snmp refuses these SNMP flags (a pass phrase needs 8 characters); see snmpcmd(1)";
    /* Finding an SNMPv3 engine is left to the first request, which can say what went wrong. */
    wanted.flags |= SNMP_FLAGS_DONT_PROBE;
    opened = snmp_open(&wanted);
    /* The address is not quoted: it may be the second half of a pass phrase. */
    if (!opened)
        return "the word that is no flag is not an SNMP agent's address, such as 127.0.0.1:161";
    opened->flags &= ~(u_long)SNMP_FLAGS_DONT_PROBE;
    return NULL;
}

const char *probe_agent(void)
{
    return wanted.peername;
}

bool probe_is_v1(void)
{
    return wanted.version == SNMP_VERSION_1;
}

static enum probe_answer judge_response(const netsnmp_pdu *response, char *error, size_t size)
{
    if (response->errstat == SNMP_ERR_NOSUCHNAME)
        return PROBE_NO_OBJECT;
    if (response->errstat || !response->variables) {
        text_format(error, size, "%s", snmp_errstring((int)response->errstat));
        return PROBE_ERROR;
    }
    if (response->variables->type == SNMP_NOSUCHOBJECT)
        return PROBE_NO_OBJECT;
    return response->variables->type == SNMP_NOSUCHINSTANCE ? PROBE_NO_INSTANCE : PROBE_VALUE;
}

enum probe_answer probe_get(const struct object_id *name, char *error, size_t size)
{
    oid arcs[OID_MAX_LENGTH];
    varbind_widen_name(name, arcs);
    netsnmp_pdu *request = allocated(snmp_pdu_create(SNMP_MSG_GET)), *response = NULL;
    snmp_add_null_var(request, arcs, name->length);
    int status = snmp_synch_response(opened, request, &response);

    enum probe_answer answer = PROBE_ERROR;
    if (status == STAT_SUCCESS)
        answer = judge_response(response, error, size);
    else if (status == STAT_TIMEOUT || opened->s_snmp_errno == SNMPERR_TIMEOUT)
        answer = PROBE_SILENCE;
    else
        text_format(error, size, "%s", snmp_api_errstring(opened->s_snmp_errno));
    snmp_free_pdu(response);
    return answer;
}

bool probe_has_module(const char *module)
{
    return which_module(module) >= 0;
}
