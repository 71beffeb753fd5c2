/* The agent process: serves requests, and once a second looks after registrations and notifications. */
#include "handler.h"
#include "notify.h"
#include "registry.h"
#include "session.h"

#include "fabric-snmpd/store/publisher.h"
#include "fabric-snmpd/util/heartbeat.h"
#include "fabric-snmpd/util/roles.h"

#include <stdlib.h>
#include <string.h>

enum { TICK_MS = 1000, STATE_VERSION = 1 };

struct agent_state {
    int64_t epoch_ms;
    struct notifier notifier;
};

struct agent {
    struct served served;
    struct registry registry;
    struct publisher publisher;
    struct agent_state state, saved;
    struct fault connection;
};

static void restore(struct agent *agent, const char *run_dir)
{
    publisher_init(&agent->publisher, &agent_schema, run_dir, sizeof agent->state << 8 | STATE_VERSION);
    struct iovec part;
    if (publisher_restore(&agent->publisher, &part, 1))
        memcpy(&agent->state, part.iov_base, MIN(part.iov_len, sizeof agent->state));
    free(part.iov_base);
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
    const struct report *report = &view_snapshot(view, VIEW_PORTS)->report;
    return report->published_ms >= view->started_ms || view->now_ms < report->expires_ms ||
           view->now_ms > view->started_ms + SWEEP_DEADLINE_MS;
}

/* The report is for `doctor`. It and the state are written only when they change. */
static void publish(struct agent *agent, int64_t now_ms)
{
    struct report *report = &agent->publisher.snapshot.report, before = *report;
    const char *error = session_connection() ? registry_error(&agent->registry) : agent->connection.text;
    publisher_report(&agent->publisher, true, error, now_ms);
    if (report->state == before.state && !strcmp(report->error, before.error) &&
        !memcmp(&agent->state, &agent->saved, sizeof agent->state) && !fault_active(&agent->publisher.fault))
        return;
    report->expires_ms = NEVER_MS;
    agent->saved = agent->state;
    publisher_publish(&agent->publisher, &(struct iovec){&agent->saved, sizeof agent->saved}, 1);
}

void agent_run(const struct settings *settings)
{
    static struct agent agent;
    struct view *view = &agent.served.view;
    tree_init(&agent.served.tree, settings);
    view_init(view, settings->run_dir, clock_now_ms());
    registry_init(&agent.registry, &agent.served.tree, !settings->no_if_mib);
    restore(&agent, settings->run_dir);
    session_init(settings->agentx_socket);
    handler_install(&agent.served);
    session_start();

    for (;;) {
        heartbeat_promise(AGENT_DEADLINE_MS);
        view_begin(view, clock_now_ms());
        follow_connection(&agent);
        registry_update(&agent.registry, view);
        if (session_connection() && agent.registry.claims[0].held && has_settled(view))
            notify_changes(&agent.state.notifier, view);
        publish(&agent, view->now_ms);
        /* Looking at every snapshot lets go of replaced files even when nobody asks for them. */
        for (size_t i = 0; i < VIEW_COLLECTORS; i++)
            view_snapshot(view, i);
        heartbeat->has_worked = true;
        session_serve(clock_next_tick(view->started_ms, TICK_MS, clock_now_ms()));
    }
}
