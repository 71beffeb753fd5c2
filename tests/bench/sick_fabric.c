/*
 * sick_fabric RUN_DIR STATE_DIR: runs the real subnet collector on a model as large as the limits, in which a
 * third of the ports wait, one in a hundred has errors, and some cables and a leaf fail. Then it prints a
 * line, and passes for the daemon until its input ends.
 */
#include "model/fabric.h"

#include "fabric-snmpd/device/discovery.h"
#include "fabric-snmpd/store/run_dir.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/watcher/collector.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { HEALTHY_SWEEPS = 4, SWEEPS = 9, INTERVAL_MS = 30 * SECOND_MS };

static void carry_traffic(bool has_errors)
{
    enum { TICKS = 46875, WORDS = 93750 }; /* millions in 30 s at 100 Gb/s */
    size_t count = 0;
    FOR_EACH_CABLED_PORT (port) {
        if (++count % 100 == 0 && has_errors)
            port->counters[MODEL_SYMBOL_ERRORS] += 1000;
        if (port->state != MODEL_ACTIVE)
            continue;
        port->counters[MODEL_WORDS_OUT] += UINT64_C(400000) * WORDS;
        port->counters[MODEL_WORDS_IN] += UINT64_C(400000) * WORDS;
        port->counters[MODEL_WAIT] += count % 3 ? 1 : UINT64_C(500000) * TICKS;
        port->counters[MODEL_PACKETS_IN]++;
    }
}

static void break_things(void)
{
    size_t count = 0;
    FOR_EACH_CABLED_PORT (port)
        if (++count % 499 == 0 && port->node->is_switch && port->peer->node->is_switch)
            model_unplug(port);
    model_turn_off(model_find("leaf700"));
    model_route();
}

/* The collector calls it before each sweep. */
bool __wrap_discovery_refresh(struct discovery *discovery, UNUSED const struct settings *settings)
{
    static struct port_description port = {.key = "model",
                                           .name = "model/1",
                                           .device = "model",
                                           .number = 1,
                                           .technology = TECHNOLOGY_INFINIBAND};
    static int sweeps;
    if (sweeps == SWEEPS) {
        puts("ready");
        fflush(stdout);
        while (getchar() != EOF)
            ;
        exit(0);
    }
    if (sweeps == HEALTHY_SWEEPS)
        break_things();
    carry_traffic(sweeps++ >= HEALTHY_SWEEPS);
    port.guid = model.local->guid + 1;
    discovery->descriptions = (struct descriptions){&port, 1, 1};
    return true;
}

void __wrap_clock_sleep_until(int64_t time_ms)
{
    model.now_us = MAX(model.now_us, time_ms * 1000);
}

int __real_clock_gettime(clockid_t clock, struct timespec *now);

/* The commands judge by the machine's clocks whether the rows are fresh. */
static void start_from_real_clocks(void)
{
    struct timespec uptime, modelled;
    __real_clock_gettime(CLOCK_BOOTTIME, &uptime);
    model.now_us = uptime.tv_sec * INT64_C(1000000);
    clock_gettime(CLOCK_REALTIME, &modelled);
    model.boot_us += (time(NULL) - modelled.tv_sec - (int64_t)SWEEPS * INTERVAL_MS / SECOND_MS) * 1000000;
}

int main(int count, char **arguments)
{
    if (count != 3)
        return 2;
    static struct port_rule all = {.glob = "*"};
    const struct settings settings = {.run_dir = arguments[1],
                                      .state_dir = arguments[2],
                                      .subnet_interval_ms = INTERVAL_MS,
                                      .watched = {&all, 1}};
    model_build((struct model_tree){24, 32, 32, 32, 512, 64});
    model.has_wide_errors = true;
    model.tick = 7;
    start_from_real_clocks();
    log_mute();
    struct run_lock lock = run_dir_lock_init(settings.run_dir);
    if (!run_dir_lock(&lock))
        subnet_collector_run(&settings);
    return 1;
}
