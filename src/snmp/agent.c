#include "fabric-snmpd/snmp/agent.h"

#include "contexts.h"
#include "netsnmp.h"
#include "notify.h"
#include "registry.h"
#include "session.h"

#include "fabric-snmpd/store/publisher.h"
#include "fabric-snmpd/util/heartbeat.h"

#include <stdlib.h>
#include <string.h>

enum { TICK_MS = 1000, LONGEST_TICK_MS = 1500, STARTING_TICK_MS = 50, STARTING_MS = 30000 };

struct agent_state {
    int64_t epoch_ms;
    struct notify_limit told;
    uint64_t last_event;
};

struct agent {
    struct served served;
    struct registry registry;
    struct contexts contexts;
    struct publisher publisher;
    struct agent_state state, saved;
    struct fault connection;
};

static void save(struct state_writer *writer, const void *context)
{
    const struct agent_state *state = context;
    state_begin(writer, "agent");
    state_put(writer, "epoch", (uint64_t)state->epoch_ms);
    state_put(writer, "last event", state->last_event);
    notify_limit_save(&state->told, writer);
}

static void restore(struct state_record *record, void *context)
{
    struct agent_state *state = context;
    uint64_t epoch_ms;
    if (state_is(record, "agent") && state_get(record, "epoch", &epoch_ms))
        state->epoch_ms = (int64_t)epoch_ms;
    if (state_is(record, "agent"))
        state_get(record, "last event", &state->last_event);
    notify_limit_restore(&state->told, record);
}

static void follow_connection(struct agent *agent)
{
    if (!session_connection()) {
        fault_raise(
            &agent->connection,
            "no AgentX connection to %s; is snmpd running, with \"master agentx\"? Retrying each second",
            session_address());
        return;
    }
    fault_clear(&agent->connection, "connected to snmpd at %s", session_address());
    /* Each connection measures the epoch a little differently. A timestamp that moved would be an event. */
    if (llabs(session_epoch_ms() - agent->state.epoch_ms) > SECOND_MS / 2)
        agent->state.epoch_ms = session_epoch_ms();
    agent->served.epoch_ms = agent->state.epoch_ms;
}

/* After a restart the old snapshot may be stale for a moment, which is no change of any port. */
static bool has_settled(struct view *view)
{
    const struct report *report = &view_snapshot(view, COLLECTOR_PORTS)->report;
    return report->published_ms >= view->snapshots.started_ms || view->now_ms < report->expires_ms ||
           view->now_ms > view->snapshots.started_ms + SWEEP_DEADLINE_MS;
}

/* The report is for `doctor`. It and the state are written only when they change, or have been removed. */
static void publish(struct agent *agent, int64_t now_ms)
{
    struct report *report = &agent->publisher.snapshot.report, before = *report;
    const char *error = session_connection() ? registry_error(&agent->registry) ?: agent->contexts.fault.text
                                             : agent->connection.text;
    publisher_report(&agent->publisher, true, error, now_ms);
    if (report->state == before.state && !strcmp(report->error, before.error) &&
        !memcmp(&agent->state, &agent->saved, sizeof agent->state) &&
        !fault_active(&agent->publisher.fault) &&
        run_dir_has_snapshot(agent->publisher.run_dir, agent->publisher.snapshot.schema->name))
        return;
    report->expires_ms = NEVER_MS;
    agent->saved = agent->state;
    publisher_publish(&agent->publisher, save, &agent->saved);
}

/* Returns the time until the next look. Until a context is registered, a manager takes its switch for empty
 * or silent. */
static int64_t tend_switches(struct agent *agent)
{
    struct view *view = &agent->served.view;
    bool is_starting = view_snapshot(view, COLLECTOR_SUBNET)->report.state == REPORT_STARTING &&
                       view->now_ms < view->snapshots.started_ms + STARTING_MS;
    view_switches(view);
    if (!session_connection() || !agent->registry.claims[0].held)
        return TICK_MS;
    contexts_update(&agent->contexts, &agent->served, AGENT_DEADLINE_MS);
    notify_events(&agent->state.last_event, view);
    return is_starting ? STARTING_TICK_MS : TICK_MS;
}

void agent_prepare(void)
{
    netsnmp_load();
}

void agent_run(const struct settings *settings)
{
    static struct agent agent;
    struct view *view = &agent.served.view;
    tree_init(&agent.served.tree, settings);
    tree_init_switch(&agent.served.switch_tree, settings);
    view_init(view, settings->run_dir, clock_now_ms());
    registry_init(&agent.registry, &agent.served.tree, !settings->no_if_mib, AGENT_DEADLINE_MS);
    publisher_init(&agent.publisher, tables_schema(WRITER_AGENT), settings->run_dir);
    publisher_restore(&agent.publisher, restore, &agent.state);
    session_init(settings->agentx_socket);
    handler_install(&agent.served);
    session_start();

    for (size_t turn = 0;; turn = (turn + 1) % COLLECTOR_COUNT) {
        heartbeat_promise(AGENT_DEADLINE_MS);
        view_begin(view, clock_now_ms());
        follow_connection(&agent);
        registry_update(&agent.registry, view);
        if (session_connection() && agent.registry.claims[0].held && has_settled(view))
            notify_changes(&agent.state.told, view);
        /* Two looks in each of the ports' intervals are enough for their notifications. */
        int64_t tick_ms = settings->watched.count
                              ? tend_switches(&agent)
                              : MIN(MAX(settings->ports_interval_ms / 2, TICK_MS), LONGEST_TICK_MS);
        publish(&agent, view->now_ms);
        /* Looking at each snapshot in turn lets go of replaced files even when nobody asks for them. */
        if (!collector_traits[turn].needs_subnet || settings->watched.count)
            view_snapshot(view, turn);
        heartbeat->has_worked = true;
        heartbeat_promise(AGENT_DEADLINE_MS + MAX(tick_ms - TICK_MS, 0));
        session_serve(clock_next_tick(view->snapshots.started_ms, tick_ms, clock_now_ms()));
    }
}
