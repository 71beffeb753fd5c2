#include "session.h"

#include "varbind.h"

#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/log.h"

#include <stdlib.h>
#include <sys/socket.h>

#define APPLICATION "fabric-snmpd"

/*
 * The end of the stream shows that snmpd has gone. A ping that met a pause of snmpd would block this process,
 * get it replaced, and so fail the walk that snmpd resumes with.
 */
enum { RECONNECT_S = 1, NO_PINGS = 0 };

static struct {
    netsnmp_session *master;
    unsigned connections;
    int64_t epoch_ms;
} session;

/* One setting gives both the time between pings and the time between attempts to connect. */
static void set_period(int seconds)
{
    netsnmp_ds_set_int(NETSNMP_DS_APPLICATION_ID, NETSNMP_DS_AGENT_AGENTX_PING_INTERVAL, seconds);
}

static int on_connection(UNUSED int major, int minor, void *master, UNUSED void *context)
{
    session.master = minor == SNMPD_CALLBACK_INDEX_START ? master : NULL;
    if (session.master) {
        session.connections++;
        session.epoch_ms = clock_now_ms() - (int64_t)netsnmp_get_agent_uptime() * 10;
    }
    /* The library reads the period for its pings just after a connection is announced. */
    set_period(session.master ? NO_PINGS : RECONNECT_S);
    return SNMPERR_SUCCESS;
}

void session_init(const char *address)
{
    static const int library_switches[] = {
        NETSNMP_DS_LIB_DONT_READ_CONFIGS,       NETSNMP_DS_LIB_DONT_PERSIST_STATE,
        NETSNMP_DS_LIB_DISABLE_PERSISTENT_LOAD, NETSNMP_DS_LIB_DISABLE_PERSISTENT_SAVE,
        NETSNMP_DS_LIB_ALARM_DONT_USE_SIG,
    };
    for (size_t i = 0; i < COUNT_OF(library_switches); i++)
        netsnmp_ds_set_boolean(NETSNMP_DS_LIBRARY_ID, library_switches[i], 1);
    setenv("MIBS", "", 1);
    unsetenv("MIBFILES");
    setenv("SNMPCONFPATH", "/dev/null", 1);
    netsnmp_set_mib_directory("");
    set_persistent_directory("/dev/null");
    /* The library repeats itself on every attempt, so the agent logs each fault in its own words. */
    netsnmp_register_loghandler(NETSNMP_LOGHANDLER_NONE, LOG_DEBUG);

    netsnmp_enable_subagent();
    if (address)
        netsnmp_ds_set_string(NETSNMP_DS_APPLICATION_ID, NETSNMP_DS_AGENT_X_SOCKET, address);
    if (init_agent(APPLICATION))
        log_fatal("net-snmp cannot start an AgentX subagent");
    set_period(RECONNECT_S);
    snmp_register_callback(SNMP_CALLBACK_APPLICATION, SNMPD_CALLBACK_INDEX_START, on_connection, NULL);
    snmp_register_callback(SNMP_CALLBACK_APPLICATION, SNMPD_CALLBACK_INDEX_STOP, on_connection, NULL);
}

void session_start(void)
{
    init_snmp(APPLICATION);
    set_period(RECONNECT_S);
}

static void on_alarm(UNUSED unsigned registration, void *is_over)
{
    *(bool *)is_over = true;
}

void session_serve(int64_t until_ms)
{
    int wait_ms = MAX(1, clock_timeout_ms(until_ms));
    struct timeval wait = {.tv_sec = wait_ms / SECOND_MS, .tv_usec = wait_ms % SECOND_MS * 1000};
    bool is_over = false;
    unsigned alarm = snmp_alarm_register_hr(wait, 0, on_alarm, &is_over);
    for (unsigned before = session.connections; !is_over && session.connections == before;)
        agent_check_and_process(1);
    if (!is_over)
        snmp_alarm_unregister(alarm);
    set_period(RECONNECT_S);
}

unsigned session_connection(void)
{
    return session.master ? session.connections : 0;
}

const char *session_address(void)
{
    return netsnmp_ds_get_string(NETSNMP_DS_APPLICATION_ID, NETSNMP_DS_AGENT_X_SOCKET)
               ?: NETSNMP_AGENTX_SOCKET;
}

int64_t session_epoch_ms(void)
{
    return session.epoch_ms;
}

bool session_register(const struct object_id *name, bool is_instance, const char *context)
{
    oid arcs[OID_MAX_LENGTH];
    varbind_widen_name(name, arcs);
    return session.master && agentx_register(session.master, arcs, name->length, DEFAULT_MIB_PRIORITY, 0, 0,
                                             0, is_instance ? FULLY_QUALIFIED_INSTANCE : 0, context);
}

void session_hang_up(void)
{
    /* The library then reads the end of the stream, as if snmpd had gone, and connects again. */
    if (session.master)
        shutdown(snmp_sess_transport(snmp_sess_pointer(session.master))->sock, SHUT_RDWR);
    session.master = NULL;
}
