#include "child.h"

#include "fabric-snmpd/daemon/privileges.h"
#include "fabric-snmpd/device/lldp_socket.h"
#include "fabric-snmpd/store/run_dir.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/subprocess.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

enum { FIRST_RESTART_MS = 50, LONGEST_RESTART_MS = 10000, STEADY_MS = 2000, UNKILLABLE_MS = 2000 };
enum { NICCTL_NICENESS = 10 };

#define COLLECTOR_ROLE(constant, name, ...)                                                                  \
    [constant] = {#name, name##_collector_run, SWEEP_DEADLINE_MS, &collector_traits[constant]},

const struct role collector_roles[COLLECTOR_COUNT] = {COLLECTORS(COLLECTOR_ROLE)};

void child_init(struct child *child, const struct role *role)
{
    void *shared =
        mmap(NULL, sizeof(struct heartbeat), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    *child = (struct child){.role = role, .heartbeat = allocated(shared == MAP_FAILED ? NULL : shared)};
}

static _Noreturn void become(const struct child *child, const struct settings *settings)
{
    char name[16];
    TEXT_FORMAT(name, "fabric-%s", child->role->name);
    prctl(PR_SET_NAME, name);
    if (!child->runs_once)
        subprocess_close_inherited();
    /* A terminal signals the whole group, but the supervisor decides. */
    signal(SIGINT, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    heartbeat = child->heartbeat;
    const struct collector_traits *collector = child->role->collector;
    if (collector && collector->hears_lldp && !settings->no_far_end && !child->runs_once)
        lldp_socket_open();
    if (collector && collector->runs_nicctl)
        setpriority(PRIO_PROCESS, 0, MAX(NICCTL_NICENESS, getpriority(PRIO_PROCESS, 0)));
    else
        privileges_drop(collector && collector->needs_net_admin);
    child->role->run(settings);
    _exit(0);
}

static void start(struct child *child, const struct settings *settings, int64_t now_ms)
{
    child->heartbeat->deadline_ms = now_ms + child->role->deadline_ms;
    child->heartbeat->has_worked = false;
    child->started_ms = now_ms;
    child->killed_ms = 0;
    child->is_idle = false;
    pid_t pid = subprocess_fork();
    if (pid == 0)
        become(child, settings);
    child->pid = MAX(pid, 0);
    if (pid < 0) {
        fault_raise(&child->fault, "cannot start the %s process: %s", child->role->name, strerror(errno));
        backoff_fail(&child->backoff, now_ms, FIRST_RESTART_MS, LONGEST_RESTART_MS);
    }
}

void child_signal(const struct child *child, int signal)
{
    pid_t helper = child->heartbeat->helper;
    if (child->pid)
        kill(child->pid, signal);
    if (helper > 1)
        kill(-helper, SIGKILL);
}

/* Its snapshot says that there is no hardware, so one that has been removed must be written again. */
static bool stays_idle(const struct child *child, const struct settings *settings)
{
    return child->is_idle && !(child->role->collector->runs_nicctl && settings_has_nicctl(settings)) &&
           run_dir_has_snapshot(settings->run_dir, child->role->name);
}

int64_t child_tend(struct child *child, const struct settings *settings, int64_t now_ms)
{
    const char *name = child->role->name;
    if (!child->pid && stays_idle(child, settings))
        return NEVER_MS;
    if (!child->pid && backoff_due(&child->backoff, now_ms))
        start(child, settings, now_ms);
    if (!child->pid)
        return child->backoff.retry_ms;

    if (child->killed_ms) {
        if (now_ms < child->killed_ms + UNKILLABLE_MS)
            return child->killed_ms + UNKILLABLE_MS;
        fault_raise(&child->stuck,
                    "the %s process (%d) is stuck in the kernel; no other starts until it ends", name,
                    child->pid);
        return NEVER_MS;
    }
    int64_t deadline_ms = child->heartbeat->deadline_ms;
    if (now_ms >= deadline_ms) {
        fault_raise(&child->fault, "the %s process has stalled%s; replacing it", name,
                    child->role->collector ? "" : ", or snmpd has");
        child_signal(child, SIGKILL);
        child->killed_ms = now_ms;
        return now_ms + UNKILLABLE_MS;
    }
    /* One that crashes after each round has not recovered. */
    if (child->heartbeat->has_worked && now_ms >= child->started_ms + STEADY_MS) {
        fault_clear(&child->fault, "the %s process is working again", name);
        backoff_reset(&child->backoff);
    }
    return deadline_ms;
}

void child_reap(struct child *child, pid_t pid, int status, int64_t now_ms)
{
    if (pid == child->heartbeat->helper)
        child->heartbeat->helper = 0;
    if (pid != child->pid)
        return;
    child->pid = 0;
    child_signal(child, SIGKILL);
    fault_clear(&child->stuck, "the stuck %s process has ended", child->role->name);
    if (child->killed_ms)
        return;
    /* It did not hang, so no device is to blame. */
    child->heartbeat->working_on[0] = '\0';
    child->is_idle = child->role->collector && status == 0;
    if (child->is_idle)
        return;
    char ending[64];
    subprocess_describe(status, ending, sizeof ending);
    fault_raise(&child->fault, "the %s process %s; starting another", child->role->name, ending);
    backoff_fail(&child->backoff, now_ms, FIRST_RESTART_MS, LONGEST_RESTART_MS);
}
