#include "lives.h"

#include "episodes.h"
#include "oracle.h"
#include "sysfs_tree.h"

#include "fabric-snmpd/ports/collector.h"
#include "fabric-snmpd/query/view.h"

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* fabHealth costs more to read than all the ports, so it is checked after a change, and else this seldom. */
enum { SWEEPS_PER_SUMMARY = 20 };

static struct life {
    const struct settings *settings;
    int64_t end_ms, sweep_ms;
    struct view view;
} life;

static int64_t *stepped_ms;

int __wrap_clock_gettime(clockid_t clock, struct timespec *now)
{
    enum { START_UNIX_S = 1800000000 };
    int64_t time_ms = clock == CLOCK_REALTIME ? START_UNIX_S * SECOND_MS + node->now_ms : node_uptime_ms();
    *now = (struct timespec){time_ms / SECOND_MS, time_ms % SECOND_MS * 1000000};
    return 0;
}

time_t __wrap_time(UNUSED time_t *copy)
{
    struct timespec now;
    __wrap_clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec;
}

static void step_second(void)
{
    *stepped_ms += SECOND_MS;
    node->now_ms = MAX(node->now_ms, *stepped_ms);
    episodes_step();
    node_step();
    oracle_step();
}

/* The hardware changes only here, between the collectors' turns. So does the life end. */
static void pass_time_until(int64_t time_ms)
{
    while (*stepped_ms + SECOND_MS <= time_ms) {
        step_second();
        if (!daemon_should_run() || node->now_ms >= life.end_ms)
            _exit(0);
    }
    node->now_ms = MAX(node->now_ms, time_ms);
    sysfs_tree_refresh();
}

static cause_set parse_causes(char *labels)
{
    cause_set causes = 0;
    for (const char *name; (name = strsep(&labels, ","));)
        for (const struct label *label = cause_labels; label->name; label++)
            if (*name == *label->name && !strcmp(name, label->name))
                causes |= CAUSE_BIT(label->number);
    return causes;
}

/* Returns the worst verdict. */
static enum health read_ports(struct served ports[CARDS])
{
    enum health worst = HEALTH_OK;
    struct row_ref row = {view_rows(&life.view, &fab_port_table), .now_ms = life.view.now_ms};
    for (; row.position < row.rows->summary.count; row.position++) {
        char name[PORT_NAME_SIZE], labels[MESSAGE_SIZE];
        TEXT_AT(name, row, FAB_PORT_NAME);
        unsigned card = (unsigned)(name[strlen("mlx5_")] - '0');
        if (card >= CARDS || ports[card].health)
            log_fatal("the node has no such port: %s", name);
        ports[card].health = (enum health)number_at(row, FAB_PORT_HEALTH);
        if (ports[card].health <= HEALTH_UNUSED)
            continue;
        worst = MAX(worst, ports[card].health);
        TEXT_AT(ports[card].reason, row, FAB_PORT_HEALTH_REASON);
        TEXT_AT(labels, row, FAB_PORT_CAUSES);
        ports[card].causes = parse_causes(labels);
    }
    return worst;
}

static void check_summary(enum health expected)
{
    struct row_ref row = {view_rows(&life.view, &fab_node_scalars), .now_ms = life.view.now_ms};
    struct served served = {.health = (enum health)number_at(row, NODE_HEALTH)};
    TEXT_AT(served.reason, row, NODE_HEALTH_REASON);
    if (served.health != expected)
        score_add(served.health < expected ? MISTAKE_MISS : MISTAKE_FALSE_ALARM, CARDS, "fabHealth", &served);
}

/* Reads the snapshot as the agent does. */
static void check_verdicts(void)
{
    static enum health last_worst;
    struct served ports[CARDS] = {{0}};
    view_begin(&life.view, clock_now_ms());
    const struct report *report = &view_snapshot(&life.view, COLLECTOR_PORTS)->report;
    struct served rest = {.health = (enum health)report->health, .causes = CAUSE_BIT(report->cause)};
    TEXT_COPY(rest.reason, report->reason);
    enum health worst = read_ports(ports);
    worst = MAX(worst, rest.health);
    oracle_check(ports, &rest);
    if (++score->sweeps % SWEEPS_PER_SUMMARY == 0 || worst != last_worst)
        check_summary(worst);
    last_worst = worst;
}

/* The modules collector runs its own loop. The ports collector sweeps while that sleeps. */
int __wrap_clock_nanosleep(UNUSED clockid_t clock, UNUSED int flags, const struct timespec *until,
                           UNUSED struct timespec *left)
{
    int64_t until_ms = node->booted_ms + until->tv_sec * SECOND_MS + until->tv_nsec / 1000000;
    while (life.sweep_ms <= until_ms) {
        pass_time_until(life.sweep_ms);
        ports_collector_run_once(life.settings);
        check_verdicts();
        life.sweep_ms = clock_next_tick(life.sweep_ms, life.settings->ports_interval_ms, node->now_ms);
    }
    pass_time_until(until_ms);
    return 0;
}

static _Noreturn void live(void)
{
    if (!is_tracing())
        log_mute();
    life.sweep_ms = node->now_ms;
    sysfs_tree_refresh();
    view_init(&life.view, life.settings->run_dir, clock_now_ms());
    nic_collector_run(life.settings); /* It says that there is no nicctl, and returns. */
    modules_collector_run(life.settings);
    _exit(1);
}

bool lives_run(const struct settings *settings, int64_t end_ms)
{
    life.settings = settings;
    life.end_ms = end_ms;
    stepped_ms = shared_new(sizeof *stepped_ms);
    while (node->now_ms < end_ms) {
        if (!daemon_should_run()) {
            step_second();
            continue;
        }
        int status;
        pid_t pid = fork();
        if (!pid)
            live();
        if (pid < 0 || waitpid(pid, &status, 0) != pid || status)
            return false;
    }
    return true;
}
