/* Prints the CPU seconds that a sweep spends on levels, cabling, the plan and congestion, on the model: with
 * a plan of every cable, and with every third port waiting. An argument makes the fabric as large as the
 * limits. */
#include "model/watching.h"

#include "fabric-snmpd/subnet/cabling.h"
#include "fabric-snmpd/subnet/levels.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

static double cpu_seconds(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static void give_plan(void)
{
    char *text = NULL;
    FILE *plan = open_memstream(&text, &(size_t){0});
    fputs("Switch,Port,Far end,Far port\n", plan);
    FOR_EACH_CABLED_PORT (port)
        if (port->node->is_switch)
            fprintf(plan, "%s,%u,%s,%u\n", port->node->description, port->number,
                    port->peer->node->description, port->peer->number);
    fclose(plan);
    watching_plan(text);
    free(text);
}

static void sweep(void)
{
    enum { TICKS = 46875, WORDS = 93750 }; /* millions in 30 s at 100 Gb/s */
    size_t count = 0;
    FOR_EACH_CABLED_PORT (port) {
        port->counters[MODEL_WORDS_OUT] += UINT64_C(400000) * WORDS;
        port->counters[MODEL_WAIT] += ++count % 3 ? 1 : UINT64_C(500000) * TICKS;
        port->counters[MODEL_PACKETS_IN]++;
    }
    watching_sweep();
}

/* The benchmark counts its instructions by this name. */
__attribute__((noinline)) static void analyse(const struct judge *judge, struct snapshot *snapshot)
{
    levels_assign(&watching.topology);
    cabling_review(&watching.topology);
    plan_check_review(&watching.plan, &watching.topology, judge->map, clock_now_ms());
    roots_review(&watching.roots, judge, &watching.events);
    roots_add_rows(&watching.roots, judge, snapshot);
}

int main(int count, UNUSED char **arguments)
{
    enum { RUNS = 10 };
    model_build(count > 1 ? (struct model_tree){24, 32, 32, 32, 512, 64}
                          : (struct model_tree){10, 20, 20, 20, 100, 40});
    model.has_wide_errors = true;
    model.tick = 7;
    watching_reset();
    give_plan();
    for (int i = 0; i < 7; i++)
        sweep();
    const struct guid_file map = {0};
    const struct judge judge = {&watching.topology, &map, &watching.settings, moment_now(), &watching.plan};
    struct snapshot snapshot;
    snapshot_init(&snapshot, tables_schema(COLLECTOR_SUBNET), "/nonexistent");
    double seconds = 0;
    for (int i = 0; i < RUNS; i++) {
        /* As in a sweep, the topology has just been through the cache. */
        verdicts_judge_all(&judge);
        seconds -= cpu_seconds();
        analyse(&judge, &snapshot);
        seconds += cpu_seconds();
        snapshot_clear(&snapshot);
    }
    printf("%f %zu %zu\n", seconds / RUNS, watching.topology.port_count, watching.roots.count);
    snapshot_free(&snapshot);
    return watching.plan.unmatched != NULL;
}
