#include "fabric-snmpd/lifeline.h"

#include "fabric-snmpd/clock.h"

#include <string.h>

static struct lifeline unshared;
struct lifeline *lifeline = &unshared;

void lifeline_promise(int64_t within_ms)
{
    lifeline->deadline_ms = clock_now_ms() + within_ms;
}

void lifeline_rest(int64_t wake_ms, int64_t allowance_ms)
{
    lifeline->has_worked = true;
    lifeline->deadline_ms = wake_ms + allowance_ms;
    clock_sleep_until(wake_ms);
}

void lifeline_working_on(const char *device)
{
    size_t length = strnlen(device, sizeof lifeline->working_on - 1);
    memcpy(lifeline->working_on, device, length);
    lifeline->working_on[length] = '\0';
}

void lifeline_detach(void)
{
    lifeline = &unshared;
}
