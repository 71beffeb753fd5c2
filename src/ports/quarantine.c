#include "quarantine.h"

#include "fabric-snmpd/lifeline.h"
#include "fabric-snmpd/subprocess.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static struct probe {
    pid_t pid;
    int64_t deadline_ms;
    struct backoff backoff;
} probes[LIFELINE_MAX_HUNG];

/* The slot that holds this name, or LIFELINE_MAX_HUNG. */
static size_t find_slot(const char *device)
{
    size_t slot = 0;
    while (slot < LIFELINE_MAX_HUNG && strncmp(lifeline->hung[slot], device, DEVICE_NAME_SIZE) != 0)
        slot++;
    return slot;
}

bool quarantine_holds(const char *device)
{
    return lifeline->hung_count && *device && find_slot(device) < LIFELINE_MAX_HUNG;
}

void quarantine_start(void)
{
    size_t slot = find_slot("");
    if (*lifeline->working_on && !quarantine_holds(lifeline->working_on) && slot < LIFELINE_MAX_HUNG) {
        memcpy(lifeline->hung[slot], lifeline->working_on, DEVICE_NAME_SIZE);
        lifeline->hung_count++;
        log_line("%s: a read of this device did not return; leaving it alone until it answers again",
                 lifeline->working_on);
    }
    lifeline_working_on("");
}

static void start_probe(struct probe *attempt, const char *device, quarantine_probe *probe,
                        const struct settings *settings)
{
    attempt->deadline_ms = clock_now_ms() + SWEEP_DEADLINE_MS;
    attempt->pid = subprocess_fork();
    if (attempt->pid != 0)
        return;
    lifeline_detach();
    log_mute();
    probe(device, settings);
    _exit(0);
}

bool quarantine_review(struct tick tick, quarantine_probe *probe, const struct settings *settings)
{
    bool has_released = false;
    for (size_t slot = 0; slot < LIFELINE_MAX_HUNG && lifeline->hung_count; slot++) {
        char *device = lifeline->hung[slot];
        struct probe *attempt = &probes[slot];
        int status;
        if (!*device)
            continue;
        if (attempt->pid <= 0) {
            if (backoff_due(&attempt->backoff, tick.scheduled_ms))
                start_probe(attempt, device, probe, settings);
        } else if (waitpid(attempt->pid, &status, WNOHANG) != attempt->pid) {
            /* If it cannot be killed it stays, and no second one is started. */
            if (clock_now_ms() >= attempt->deadline_ms)
                kill(attempt->pid, SIGKILL);
        } else if (status != 0) {
            attempt->pid = 0;
            tick_back_off(tick, &attempt->backoff);
        } else {
            log_line("%s: the device answers again", device);
            *attempt = (struct probe){0};
            *device = '\0';
            lifeline->hung_count--;
            has_released = true;
        }
    }
    return has_released;
}

bool quarantine_describe(char *text, size_t size)
{
    for (size_t slot = 0; slot < LIFELINE_MAX_HUNG && lifeline->hung_count; slot++) {
        if (*lifeline->hung[slot]) {
            text_format(text, size, "%s: reads of this device hang", lifeline->hung[slot]);
            return true;
        }
    }
    return false;
}
