#include "fabric-snmpd/device/quarantine.h"

#include "fabric-snmpd/mib/collectors.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/heartbeat.h"
#include "fabric-snmpd/util/log.h"
#include "fabric-snmpd/util/subprocess.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static struct trial {
    pid_t pid;
    int64_t deadline_ms;
    struct backoff backoff;
} trials[HEARTBEAT_MAX_HUNG];

/* The slot that holds this name, or HEARTBEAT_MAX_HUNG. */
static size_t find_slot(const char *device)
{
    size_t slot = 0;
    while (slot < HEARTBEAT_MAX_HUNG && strncmp(heartbeat->hung[slot], device, DEVICE_NAME_SIZE) != 0)
        slot++;
    return slot;
}

bool quarantine_holds(const char *device)
{
    return heartbeat->hung_count && *device && find_slot(device) < HEARTBEAT_MAX_HUNG;
}

void quarantine_start(void)
{
    size_t slot = find_slot("");
    if (*heartbeat->working_on && !quarantine_holds(heartbeat->working_on) && slot < HEARTBEAT_MAX_HUNG) {
        memcpy(heartbeat->hung[slot], heartbeat->working_on, DEVICE_NAME_SIZE);
        heartbeat->hung_count++;
        log_line("%s: a read of this device did not return; leaving it alone until it answers again",
                 heartbeat->working_on);
    }
    heartbeat_working_on("");
}

static void start_trial(struct trial *trial, const char *device, quarantine_reader *read_device,
                        const struct settings *settings)
{
    trial->deadline_ms = clock_now_ms() + SWEEP_DEADLINE_MS;
    trial->pid = subprocess_fork();
    if (trial->pid != 0)
        return;
    heartbeat_detach();
    log_mute();
    read_device(device, settings);
    _exit(0);
}

bool quarantine_review(int64_t tick_ms, quarantine_reader *read_device, const struct settings *settings)
{
    bool has_released = false;
    for (size_t slot = 0; slot < HEARTBEAT_MAX_HUNG && heartbeat->hung_count; slot++) {
        char *device = heartbeat->hung[slot];
        struct trial *trial = &trials[slot];
        int status;
        if (!*device)
            continue;
        if (trial->pid <= 0) {
            if (backoff_due(&trial->backoff, tick_ms))
                start_trial(trial, device, read_device, settings);
        } else if (waitpid(trial->pid, &status, WNOHANG) != trial->pid) {
            /* If it cannot be killed it stays, and no second one is started. */
            if (clock_now_ms() >= trial->deadline_ms)
                kill(trial->pid, SIGKILL);
        } else if (status != 0) {
            trial->pid = 0;
            backoff_fail(&trial->backoff, tick_ms, settings->ports_interval_ms, MINUTE_MS);
        } else {
            log_line("%s: the device answers again", device);
            *trial = (struct trial){0};
            *device = '\0';
            heartbeat->hung_count--;
            has_released = true;
        }
    }
    return has_released;
}

bool quarantine_describe(char *text, size_t size)
{
    for (size_t slot = 0; slot < HEARTBEAT_MAX_HUNG && heartbeat->hung_count; slot++) {
        if (*heartbeat->hung[slot]) {
            text_format(text, size, "%s: reads of this device hang", heartbeat->hung[slot]);
            return true;
        }
    }
    return false;
}
