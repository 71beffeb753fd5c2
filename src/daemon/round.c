#include "fabric-snmpd/daemon/round.h"

#include "child.h"

#include <signal.h>
#include <sys/wait.h>

enum { LOOK_MS = 20 };

#define ROLE(constant, name)                                                                                 \
    {                                                                                                        \
#name, name##_collector_run, SWEEP_DEADLINE_MS, &collector_traits[constant]                          \
    }

/* Each needs the snapshots of those before it. */
static const struct role roles[] = {ROLE(COLLECTOR_NIC, nic), ROLE(COLLECTOR_QP, qp),
                                    ROLE(COLLECTOR_PORTS, ports), ROLE(COLLECTOR_MODULES, modules)};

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

bool round_run(const struct settings *settings, char *problems, size_t size)
{
    sigset_t signals, before;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, &before);
    bool goes_on = true;
    *problems = '\0';
    for (const struct role *role = roles; role < roles + COUNT_OF(roles) && goes_on; role++) {
        struct child child;
        child_init(&child, role);
        goes_on = await_round(&child, settings, &signals);
        child_signal(&child, SIGKILL);
        if (child.heartbeat->has_worked && child.pid)
            waitpid(child.pid, NULL, 0);
        else if (!child.is_idle)
            text_append(problems, size, "%sthe %s collector did not finish%s%s", *problems ? "; " : "",
                        role->name, *child.heartbeat->working_on ? " with " : "",
                        child.heartbeat->working_on);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return goes_on;
}
