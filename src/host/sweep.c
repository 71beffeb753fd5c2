#include "sweep.h"

#include "amd.h"
#include "ethtool.h"
#include "link.h"
#include "quarantine.h"
#include "sysfs_counters.h"

#include "fabric-snmpd/util/heartbeat.h"

#include <stdlib.h>
#include <string.h>

/* Whether the port may be read. If so, a hang from here on is put down to its device. */
static bool begin_reading(const struct port *port)
{
    if (port->missing_since_ms || quarantine_holds(port->site.device))
        return false;
    heartbeat_working_on(port->site.device);
    return true;
}

bool sweep_links(struct sweep *sweep)
{
    bool has_changed = false;
    for (size_t i = 0; i < sweep->list->count; i++) {
        struct port *port = &sweep->list->ports[i];
        if (!begin_reading(port))
            continue;
        if (*port->site.device && !site_is_current(&port->site)) {
            has_changed = true;
            continue;
        }
        struct link link = *port->site.device ? link_read(port, sweep->tick) : (struct link){0};
        struct sampling when = tick_sampling(sweep->tick);
        if (port->site.is_amd)
            amd_merge_link(sweep->nic, port, when.sampled_ms, &link, &when.expires_ms);
        if (link.state != LINK_UNKNOWN)
            has_changed |= port_take_link(port, &link, when.sampled_ms, when.expires_ms);
    }
    heartbeat_working_on("");
    return has_changed;
}

static void take_wire(struct port *port, const struct sample *sample, struct tick tick)
{
    struct port_session *session = &port->session;
    struct sampling when = tick_sampling(tick);
    /* A fabric manager may clear them all day. */
    if (port_take_wire(port, sample, when) && when.sampled_ms >= session->next_clear_note_ms) {
        log_line("%s: counters were cleared; their totals go on", port->site.name);
        session->next_clear_note_ms = when.sampled_ms + DAY_MS;
    }
    char full[MESSAGE_SIZE / 2];
    port_list_full(port, full, sizeof full);
    if (*full)
        fault_raise(&session->full_fault, "%s: full, and absent until cleared: %s", port->site.name, full);
    else
        fault_clear(&session->full_fault, "%s: no counter is full any more", port->site.name);
}

static void read_ethernet(struct sweep *sweep, struct port *port, bool is_site_new)
{
    struct sample sample = {0};
    bool may_be_amd = !strcmp(port->site.driver, "ionic") && sweep->nic->report.state == REPORT_STARTING;
    if (port->site.is_amd)
        amd_take_counters(sweep->nic, port, clock_now_ms());
    else if (port->site.is_software && *port->site.netdev)
        sysfs_counters_read_wire(port, sweep->tick, &sample);
    else if (!may_be_amd)
        ethtool_read_counters(port, sweep->tick, &sample);
    take_wire(port, &sample, sweep->tick);
    if (!*port->site.device)
        return;

    if (is_site_new)
        sysfs_counters_find_roce(port);
    sysfs_counters_read_roce(port, sweep->tick, &sample);
    port_take_roce(port, &sample, tick_sampling(sweep->tick));
    if (is_site_new && site_is_connectx(&port->site))
        port->info.admin_speed_mbps = ethtool_admin_speed_mbps(port->site.netdev);
}

static struct pma_query query_for(struct port *port, struct tick tick)
{
    return (struct pma_query){
        .target = {.device = port->site.device,
                   .port = port->site.number,
                   .is_omni_path = port->site.technology == TECHNOLOGY_OMNI_PATH},
        .memory = &port->session.pma,
        .tick_ms = tick.scheduled_ms,
        .interval_ms = tick.interval_ms,
    };
}

/* A query with no memory is one that has no results to take. */
static struct pma_query *idle_queries(size_t count)
{
    struct pma_query *queries = array_resize(NULL, count, sizeof *queries);
    for (size_t i = 0; i < count; i++)
        queries[i] = (struct pma_query){.done = true};
    return queries;
}

void sweep_start(struct sweep *sweep, bool are_sites_new)
{
    struct port_list *list = sweep->list;
    sweep->queries = idle_queries(list->count);
    for (size_t i = 0; i < list->count; i++) {
        struct port *port = &list->ports[i];
        struct pma_query *query = &sweep->queries[i];
        if (!begin_reading(port))
            continue;
        if (port->site.technology == TECHNOLOGY_ETHERNET) {
            read_ethernet(sweep, port, are_sites_new);
            continue;
        }
        *query = query_for(port, sweep->tick);
        query->wants_counters = link_find_pma(port, &query->target);
        query->wants_port_info =
            !query->target.is_omni_path && !port->info_is_read && !port->info_was_refused;
        pma_start(query);
    }
    heartbeat_working_on("");
}

static void take_port_info(struct port *port, const struct pma_query *query)
{
    if (query->answered & PMA_BIT(PMA_PORT_INFO)) {
        port->info = query->port_info;
        port->info_is_read = true;
    } else if (query->refused & PMA_BIT(PMA_PORT_INFO)) {
        /* Under an M_Key, each attempt sends the subnet manager a trap. */
        log_line("%s: PortInfo was refused, perhaps by an M_Key; its admin speed stays unknown",
                 port->site.name);
        port->info = (struct port_info){.enabled_lanes = port->info.enabled_lanes};
        port->info_was_refused = true;
    }
}

static void take_query(struct port *port, struct pma_query *query, struct tick tick)
{
    struct port_session *session = &port->session;
    take_port_info(port, query);
    bool is_failing = session->pma.failing & ~(PMA_BIT(PMA_PORT_INFO) | PMA_BIT(PMA_CLEAR));
    if (query->wants_counters && *query->error) {
        fault_raise(&session->pma_fault, "%s: %s; reading sysfs instead", port->site.name, query->error);
        session->knows_pkey = false;
    }
    if (query->wants_counters && !is_failing) {
        fault_clear(&session->pma_fault, "%s: its PMA answers again", port->site.name);
        fault_clear(&session->counters_fault, "%s: its counters are readable again", port->site.name);
    } else {
        sysfs_counters_read_wire(port, tick, &query->sample);
    }
    take_wire(port, &query->sample, tick);
}

bool sweep_finish(struct sweep *sweep, int64_t until_ms)
{
    bool is_complete = pma_wait(sweep->queries, sweep->list->count, until_ms);
    for (size_t i = 0; i < sweep->list->count; i++) {
        struct pma_query *query = &sweep->queries[i];
        if (query->done && query->memory && begin_reading(&sweep->list->ports[i])) {
            take_query(&sweep->list->ports[i], query, sweep->tick);
            query->memory = NULL;
        }
    }
    heartbeat_working_on("");
    if (is_complete) {
        free(sweep->queries);
        sweep->queries = NULL;
    }
    return is_complete;
}

/* Only a value that this sweep has read by MAD and added to its total may be cleared. */
static uint32_t nearly_full(const struct port *port, struct tick tick)
{
    uint32_t select = 0;
    if (port->site.technology != TECHNOLOGY_INFINIBAND || port->wire.sampled_ms < tick.scheduled_ms)
        return 0;
    for (enum port_counter i = PORT_NO_COUNTER + 1; i < WIRE_COUNTERS_END; i++) {
        const struct counter *counter = &port->counters[i];
        if (port->in_last_sample[i] && counter->source == SOURCE_MAD && !counter->low_count &&
            counter->last > counter_maximum(counter->bits) / 4 * 3)
            select |= pma_clear_select(i);
    }
    return select;
}

static void take_clear(struct port *port, const struct pma_query *query)
{
    if (*query->error)
        fault_raise(&port->session.clear_fault, "%s: %s", port->site.name, query->error);
    if (!(query->answered & PMA_BIT(PMA_CLEAR)))
        return;
    fault_clear(&port->session.clear_fault, "%s: clearing works again", port->site.name);
    for (enum port_counter i = PORT_NO_COUNTER + 1; i < WIRE_COUNTERS_END; i++)
        if (query->clear_select & pma_clear_select(i))
            counter_cleared(&port->counters[i]);
}

bool sweep_clear_full(struct sweep *sweep)
{
    struct port_list *list = sweep->list;
    struct pma_query *queries = idle_queries(list->count);
    bool is_any = false;
    for (size_t i = 0; i < list->count; i++) {
        struct port *port = &list->ports[i];
        struct pma_query query = query_for(port, sweep->tick);
        query.clear_select = nearly_full(port, sweep->tick);
        if (query.clear_select && begin_reading(port) && link_find_pma(port, &query.target)) {
            queries[i] = query;
            pma_start(&queries[i]);
            is_any = true;
        }
    }
    pma_wait(queries, list->count, NEVER_MS);
    for (size_t i = 0; i < list->count; i++)
        take_clear(&list->ports[i], &queries[i]);
    free(queries);
    return is_any;
}
