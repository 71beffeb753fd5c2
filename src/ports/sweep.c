#include "sweep.h"

#include "link_status.h"

#include "fabric-snmpd/device/describe.h"
#include "fabric-snmpd/device/quarantine.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/heartbeat.h"

#include <stdlib.h>

enum operation { OPERATION_ASK, OPERATION_READ, OPERATION_CLEAR };

static void call_sources(struct visit *visit, enum operation operation)
{
    const struct source *const *sources = technology_of(visit->port)->sources;
    for (size_t i = 0; i < MOST_SOURCES && sources[i]; i++) {
        const struct source *source = sources[i];
        void (*const operations[])(struct visit *, void *) = {source->ask, source->read, source->clear};
        if (!operations[operation] || (source->applies && !source->applies(visit)))
            continue;
        void **state = &visit->port->access.source_states[i];
        *state = *state ?: array_new(source->state_size, 1);
        operations[operation](visit, *state);
    }
}

/* Whether the port may be read. If so, a hang from here on is put down to its device. */
static bool begin_reading(const struct port *port)
{
    if (port->link.missing_since_ms || quarantine_holds(port->description.device))
        return false;
    heartbeat_working_on(port->description.device);
    return true;
}

static bool read_link(struct sweep *sweep, struct port *port, bool is_described_anew)
{
    if (!is_described_anew && sweep->tick.scheduled_ms < port->access.next_details_ms &&
        link_status_is_unchanged(port)) {
        const struct link_status same = port->link.status;
        return link_take_status(&port->link, &same, 0, tick_sampling(sweep->tick));
    }
    if (*port->description.device && !describe_is_current(&port->description))
        return true;
    struct link_reading reading = technology_of(port)->read_link(port, sweep->tick, sweep->nic);
    bool has_changed = reading.status.state != LINK_UNKNOWN &&
                       link_take_status(&port->link, &reading.status, reading.carrier_downs, reading.when);
    port->access.link_has_changed |= has_changed;
    return has_changed;
}

bool sweep_links(struct sweep *sweep, bool are_described_anew)
{
    bool has_changed = false;
    for (size_t i = 0; i < sweep->list->count; i++)
        if (begin_reading(&sweep->list->ports[i]))
            has_changed |= read_link(sweep, &sweep->list->ports[i], are_described_anew);
    heartbeat_working_on("");
    return has_changed;
}

static void close_transport(struct visit *visit)
{
    transport_close(visit->transport);
    visit->transport = NULL;
}

static void log_counters(struct port *port, bool was_cleared)
{
    struct port_access *access = &port->access;
    const char *name = port->description.name;
    /* A fabric manager may clear them all day. */
    if (was_cleared && clock_now_ms() >= access->next_clear_note_ms) {
        log_line("%s: counters were cleared; their totals go on", name);
        access->next_clear_note_ms = clock_now_ms() + DAY_MS;
    }
    char full[MESSAGE_SIZE / 2];
    totals_list_full(&port->link.totals, full, sizeof full);
    if (*full)
        fault_raise(&access->full_fault, "%s: full, and absent until cleared: %s", name, full);
    else
        fault_clear(&access->full_fault, "%s: no counter is full any more", name);
}

static void finish_visit(struct visit *visit)
{
    struct port *port = visit->port;
    close_transport(visit);
    call_sources(visit, OPERATION_READ);
    if (!visit->has_all)
        link_take_quality(&port->link, 0); /* Only a PMA gives it. */
    log_counters(port, link_take_samples(&port->link, &visit->samples, visit->downs_known_ms));
    port->access.link_has_changed = false;
    visit->is_over = true;
}

void sweep_start(struct sweep *sweep, bool are_described_anew)
{
    sweep->visits = array_resize(NULL, sweep->list->count, sizeof *sweep->visits);
    for (size_t i = 0; i < sweep->list->count; i++) {
        struct visit *visit = &sweep->visits[i];
        *visit =
            (struct visit){&sweep->list->ports[i],    sweep->tick, sweep->nic,
                           sweep->settings,           sweep->keys, .is_described_anew = are_described_anew,
                           .downs_known_ms = NEVER_MS};
        visit->is_over = !begin_reading(visit->port);
        if (visit->is_over)
            continue;
        struct port_access *access = &visit->port->access;
        visit->wants_details =
            access->link_has_changed || sweep->tick.scheduled_ms >= access->next_details_ms;
        if (visit->wants_details)
            access->next_details_ms = sweep->tick.scheduled_ms + visit_details_interval_ms(visit);
        visit_begin_samples(visit, &visit->samples);
        call_sources(visit, OPERATION_ASK);
        if (!visit->transport)
            finish_visit(visit);
    }
    heartbeat_working_on("");
}

static bool run_transports(struct sweep *sweep, int64_t until_ms)
{
    struct transport *transports[MAX_PORTS];
    for (size_t i = 0; i < sweep->list->count; i++)
        transports[i] = sweep->visits[i].transport;
    return transport_run(transports, sweep->list->count, until_ms);
}

bool sweep_wait(struct sweep *sweep, int64_t until_ms)
{
    bool is_complete = run_transports(sweep, until_ms);
    for (struct visit *visit = sweep->visits; visit < sweep->visits + sweep->list->count; visit++)
        if (!visit->is_over && transport_is_idle(visit->transport) && begin_reading(visit->port))
            finish_visit(visit);
    heartbeat_working_on("");
    return is_complete;
}

bool sweep_clear_full(struct sweep *sweep)
{
    bool is_any = false;
    for (struct visit *visit = sweep->visits; visit < sweep->visits + sweep->list->count; visit++) {
        if (begin_reading(visit->port))
            call_sources(visit, OPERATION_CLEAR);
        is_any |= visit->transport != NULL;
    }
    run_transports(sweep, NEVER_MS);
    return is_any;
}

void sweep_end(struct sweep *sweep)
{
    for (struct visit *visit = sweep->visits; visit < sweep->visits + sweep->list->count; visit++)
        if (visit->transport && begin_reading(visit->port))
            close_transport(visit);
    heartbeat_working_on("");
    free(sweep->visits);
    sweep->visits = NULL;
}
