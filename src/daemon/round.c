#include "fabric-snmpd/daemon/round.h"

#include "child.h"

#include "fabric-snmpd/store/nameless.h"

#include <errno.h>
#include <sys/wait.h>

enum { LOOK_MS = 20 };

/* Each needs the snapshots of those before it. */
static const enum writer order[] = {COLLECTOR_NIC, COLLECTOR_QP, COLLECTOR_PORTS, COLLECTOR_MODULES};

/* Returns whether no signal has come. */
static bool await_round(struct child *child, const struct settings *settings, const sigset_t *signals)
{
    child_tend(child, settings, clock_now_ms());
    while (child->pid && !child->killed_ms && !child->heartbeat->has_worked) {
        int status;
        if (sigtimedwait(signals, NULL, &(struct timespec){.tv_nsec = LOOK_MS * 1000000L}) > 0)
            return false;
        if (waitpid(child->pid, &status, WNOHANG) == child->pid)
            child_reap(child, child->pid, status, clock_now_ms());
        else
            child_tend(child, settings, clock_now_ms());
    }
    return true;
}

int round_run(const struct settings *given, const sigset_t *signals, char *problems, size_t size)
{
    struct settings settings = *given;
    settings.run_dir = settings.state_dir = NAMELESS_FOLDER;
    *problems = '\0';
    int error = 0;
    for (size_t i = 0; i < COUNT_OF(order) && !error; i++)
        error = nameless_add_snapshot(collector_roles[order[i]].name);
    for (size_t i = 0; i < COUNT_OF(order) && !error; i++) {
        struct child child;
        child_init(&child, &collector_roles[order[i]]);
        child.runs_once = true;
        error = await_round(&child, &settings, signals) ? 0 : -EINTR;
        child_signal(&child, SIGKILL);
        if (child.heartbeat->has_worked && child.pid)
            waitpid(child.pid, NULL, 0);
        else if (!child.is_idle)
            text_append(problems, size, "%sthe %s collector did not finish%s%s", *problems ? "; " : "",
                        child.role->name, *child.heartbeat->working_on ? " with " : "",
                        child.heartbeat->working_on);
    }
    return error;
}
