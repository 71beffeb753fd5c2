#include "fabric-snmpd/daemon/supervisor.h"

#include "child.h"

#include "fabric-snmpd/mib/tables.h"
#include "fabric-snmpd/snmp/agent.h"
#include "fabric-snmpd/store/run_dir.h"
#include "fabric-snmpd/util/library.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

static void load_libsystemd(void)
{
    library_load("libsystemd.so.0");
}

#define sd_notify(...) LIBRARY_FUNCTION(load_libsystemd, sd_notify)(__VA_ARGS__)
#define sd_watchdog_enabled(...) LIBRARY_FUNCTION(load_libsystemd, sd_watchdog_enabled)(__VA_ARGS__)

/* The longest sleep: nicctl's arrival, and a deadline that a child has brought forward, are noticed by then.
 */
enum { LONGEST_SLEEP_MS = 2000, GRACE_MS = 500 };

/* The collectors come first, and the agent is the last. */
enum { CHILD_COUNT = COLLECTOR_COUNT + 1 };

static const struct role agent_role = {"agent", agent_run, AGENT_DEADLINE_MS, NULL};

struct supervisor {
    const struct settings *settings;
    struct child children[CHILD_COUNT];
    sigset_t signals;
    struct run_lock lock;
    bool has_lock, has_had_lock;
    struct fault lock_fault;
};

/* An earlier daemon may have had --subnet. Its state stays, so the totals go on if the flag returns. */
static void remove_switches(const char *run_dir)
{
    unlink(run_dir_path(run_dir, tables_schema(COLLECTOR_SUBNET)->name, "snapshot").text);
    unlink(run_dir_path(run_dir, tables_schema(WRITER_SWITCH)->name, "snapshot").text);
    run_dir_note_failure(run_dir, tables_schema(COLLECTOR_SUBNET)->name, 0);
}

/*
 * Takes the run directory, and makes it again if it is removed. A full or read-only one may mend; until then
 * no collector starts, and the agent says that there is no data. False if the daemon must end.
 */
static bool keep_lock(struct supervisor *supervisor)
{
    const char *run_dir = supervisor->settings->run_dir;
    int error = run_dir_lock(&supervisor->lock);
    bool may_mend = error == -EROFS || error == -ENOSPC || error == -EDQUOT ||
                    (supervisor->has_had_lock && error != -EBUSY);
    supervisor->has_lock = !error;
    if (!error && !supervisor->has_had_lock && !supervisor->settings->watched.count)
        remove_switches(run_dir);
    supervisor->has_had_lock |= !error;
    if (!error)
        fault_clear(&supervisor->lock_fault, "%s is usable again", run_dir);
    else if (may_mend)
        fault_raise(&supervisor->lock_fault, "cannot write to %s: %s; waiting", run_dir, strerror(-error));
    else if (error == -EBUSY)
        log_line("another fabric-snmpd is already running with %s", run_dir);
    else
        log_line("cannot use %s: %s; run as root, or give --run-dir", run_dir, strerror(-error));
    return !error || may_mend;
}

/* Returns the signal that came, or -1. */
static int await_signal(const struct supervisor *supervisor, int64_t until_ms)
{
    int wait_ms = clock_timeout_ms(until_ms);
    struct timespec wait = {.tv_sec = wait_ms / SECOND_MS, .tv_nsec = wait_ms % SECOND_MS * 1000000};
    return sigtimedwait(&supervisor->signals, NULL, &wait);
}

/* Waits until `until_ms` for every descendant to end. Returns whether they have. */
static bool await_end(struct supervisor *supervisor, int64_t until_ms)
{
    for (;;) {
        pid_t pid = waitpid(-1, NULL, WNOHANG);
        for (size_t i = 0; i < CHILD_COUNT; i++)
            if (pid == supervisor->children[i].pid)
                supervisor->children[i].pid = 0;
        if (pid < 0 || (pid == 0 && clock_now_ms() >= until_ms))
            return pid < 0;
        if (pid == 0)
            await_signal(supervisor, until_ms);
    }
}

/* No child has anything to save, and closing its socket withdraws all that the agent registered. */
static void stop(struct supervisor *supervisor)
{
    static const int signals[] = {SIGTERM, SIGKILL};
    sd_notify(0, "STOPPING=1");
    for (size_t round = 0; round < COUNT_OF(signals); round++) {
        for (size_t i = 0; i < CHILD_COUNT; i++)
            child_signal(&supervisor->children[i], signals[round]);
        if (await_end(supervisor, clock_now_ms() + GRACE_MS))
            return;
    }
}

/* Returns when to look again. */
static int64_t tend_children(struct supervisor *supervisor)
{
    int64_t now_ms = clock_now_ms(), next_ms = now_ms + LONGEST_SLEEP_MS;
    int status;
    for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;)
        for (size_t i = 0; i < CHILD_COUNT; i++)
            child_reap(&supervisor->children[i], pid, status, now_ms);
    for (size_t i = 0; i < CHILD_COUNT; i++) {
        const struct collector_traits *collector = supervisor->children[i].role->collector;
        if (collector && collector->needs_subnet && !supervisor->settings->watched.count)
            continue;
        if (supervisor->has_lock || !collector || supervisor->children[i].pid) {
            int64_t child_ms = child_tend(&supervisor->children[i], supervisor->settings, now_ms);
            next_ms = MIN(next_ms, child_ms);
        }
    }
    return next_ms;
}

static void prepare(struct supervisor *supervisor)
{
    static const int handled[] = {SIGTERM, SIGINT, SIGHUP, SIGCHLD};
    sigemptyset(&supervisor->signals);
    for (size_t i = 0; i < COUNT_OF(handled); i++)
        sigaddset(&supervisor->signals, handled[i]);
    sigprocmask(SIG_BLOCK, &supervisor->signals, NULL);
    signal(SIGCHLD, SIG_DFL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    umask(022); /* `status` needs no privilege */
    /* What a dead collector was running becomes ours, so we learn when it ends. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    for (size_t i = 0; i < CHILD_COUNT; i++)
        child_init(&supervisor->children[i], i < COLLECTOR_COUNT ? &collector_roles[i] : &agent_role);
}

int supervisor_run(const struct settings *settings)
{
    static struct supervisor supervisor;
    supervisor.settings = settings;
    supervisor.lock = run_dir_lock_init(settings->run_dir);
    agent_prepare();
    prepare(&supervisor);
    if (strcmp(settings->nicctl, DEFAULT_NICCTL) != 0 && !settings_has_nicctl(settings))
        log_line("--nicctl %s is not there; there are no AMD tables until it is", settings->nicctl);
    uint64_t watchdog_us;
    bool has_watchdog = sd_watchdog_enabled(0, &watchdog_us) > 0;
    int status = 1;
    for (bool is_first = true; keep_lock(&supervisor); is_first = false) {
        int64_t next_ms = tend_children(&supervisor);
        if (is_first)
            sd_notify(0, "READY=1");
        if (has_watchdog) {
            sd_notify(0, "WATCHDOG=1");
            next_ms = MIN(next_ms, clock_now_ms() + (int64_t)(watchdog_us / 2000));
        }
        int signal = await_signal(&supervisor, next_ms);
        if (signal == SIGHUP)
            log_line("SIGHUP changes nothing; restart the daemon to change its flags");
        if (signal == SIGTERM || signal == SIGINT) {
            status = 0;
            break;
        }
    }
    stop(&supervisor);
    return status;
}
