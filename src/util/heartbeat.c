#include "fabric-snmpd/util/heartbeat.h"

#include "fabric-snmpd/util/clock.h"

#include <string.h>

static struct heartbeat unshared;
struct heartbeat *heartbeat = &unshared;

void heartbeat_promise(int64_t within_ms)
{
    heartbeat->deadline_ms = clock_now_ms() + within_ms;
}

void heartbeat_rest(int64_t wake_ms, int64_t allowance_ms)
{
    heartbeat->has_worked = true;
    heartbeat->deadline_ms = wake_ms + allowance_ms;
    clock_sleep_until(wake_ms);
}

void heartbeat_working_on(const char *device)
{
    size_t length = strnlen(device, sizeof heartbeat->working_on - 1);
    memcpy(heartbeat->working_on, device, length);
    heartbeat->working_on[length] = '\0';
}

void heartbeat_detach(void)
{
    heartbeat = &unshared;
}
