#include "port.h"

#include <string.h>

#define TRAITS(name, kind, number, descriptor, type) [name] = {descriptor, COUNTER_##kind},
const struct counter_traits port_counter_traits[PORT_COUNTER_COUNT] = {WIRE_COUNTERS(TRAITS)
                                                                           ROCE_COUNTERS(TRAITS)};

/* On Omni-Path the integrity counter counts ordinary retries. */
const struct watch_traits port_watches[WATCH_COUNT] = {
    [WATCH_LINK_DOWNS] = {PORT_LINK_DOWNED, 10 * MINUTE_MS, FAB_PORT_RECENT_LINK_DOWNS, false},
    [WATCH_SYMBOL_ERRORS] = {PORT_SYMBOL_ERRORS, HOUR_MS, FAB_PORT_RECENT_SYMBOL_ERRORS, false},
    [WATCH_OVERRUNS] = {PORT_OVERRUNS, HOUR_MS, FAB_PORT_RECENT_OVERRUNS, true},
    [WATCH_INTEGRITY_ERRORS] = {PORT_INTEGRITY_ERRORS, HOUR_MS, FAB_PORT_RECENT_INTEGRITY_ERRORS, true},
    [WATCH_UNCORRECTABLE] = {PORT_UNCORRECTABLE_ERRORS, HOUR_MS, FAB_PORT_RECENT_UNCORRECTABLE, false},
    [WATCH_FEC_UNCORRECTABLE] = {PORT_FEC_UNCORRECTABLE, HOUR_MS, FAB_PORT_RECENT_FEC_UNCORRECTABLE, false},
};

void port_rebase(struct port *port, int64_t now_ms)
{
    for (size_t i = 0; i < PORT_COUNTER_COUNT; i++)
        counter_rebase(&port->counters[i]);
    port->discontinuity_ms = now_ms;
}

static void start_new_history(struct port *port, int64_t now_ms)
{
    port_rebase(port, now_ms);
    memset(port->windows, 0, sizeof port->windows);
    memset(port->held_errors, 0, sizeof port->held_errors);
    port->seen_link_downs = (struct window){0};
    port->best_rate_mbps = 0;
    port->info = (struct port_info){0};
    port->info_is_read = port->info_was_refused = false;
    port->session.pma = (struct pma_memory){0};
}

void port_set_site(struct port *port, const struct site *site, int64_t now_ms)
{
    char node_guid[sizeof site->node_guid];
    memcpy(node_guid, *site->node_guid ? site->node_guid : port->site.node_guid, sizeof node_guid);
    if (site->is_bond != port->site.is_bond)
        port->wire = (struct sampling){0};
    if (site->technology != port->site.technology || site->is_bond != port->site.is_bond ||
        (*port->site.node_guid && strcmp(node_guid, port->site.node_guid) != 0))
        start_new_history(port, now_ms);
    if (site->netdev_index != port->site.netdev_index) {
        port->session.statistics_count = 0;
        port->link.carrier_downs = 0;
    }
    port->site = *site;
    memcpy(port->site.node_guid, node_guid, sizeof node_guid);
    port->missing_since_ms = 0;
}

void port_set_missing(struct port *port, int64_t now_ms)
{
    if (port->missing_since_ms)
        return;
    port->missing_since_ms = port->link_changed_ms = port->status_changed_ms = now_ms;
    port->link = (struct link){0};
    port->link_expires_ms = port->wire.expires_ms = port->roce.expires_ms = port->waiting_since_ms = 0;
    port->info_is_read = false;
    port->session = (struct port_session){.logged_health = port->session.logged_health};
}

static void note_unsteady(struct port *port, int64_t now_ms)
{
    /* The nic collector doubts a clear out of our sight, so errors from this change may come that late. */
    if (port->site.is_amd && port->wire.sampled_ms)
        port->unsettled_samples = LOW_READINGS_FOR_A_CLEAR + 1;
    port->link_changed_ms = now_ms;
}

static void note_link_change(struct port *port, int64_t now_ms)
{
    struct port_session *session = &port->session;
    note_unsteady(port, now_ms);
    /* What failed on the old link may work on the new one. */
    memset(session->pma.backoffs, 0, sizeof session->pma.backoffs);
    memset(session->file_backoffs, 0, sizeof session->file_backoffs);
    backoff_reset(&session->ethtool_backoff);
    session->knows_pkey = false;
}

bool port_take_link(struct port *port, const struct link *link, int64_t now_ms, int64_t expires_ms)
{
    const struct link old = port->link;
    bool is_active = link->state == LINK_ACTIVE, is_first = !port->link_changed_ms;
    uint64_t downs = old.state > LINK_DOWN && link->state == LINK_DOWN;
    /* A driver also drops the carrier to resize its queues, so the hardware's own count is better. */
    if (old.carrier_downs && link->carrier_downs > old.carrier_downs &&
        !port->in_last_sample[PORT_LINK_DOWNED])
        downs = link->carrier_downs - old.carrier_downs;
    bool has_changed = downs || link->state != old.state || link->lid != old.lid ||
                       (is_active && link->rate_mbps != old.rate_mbps);
    if (has_changed)
        note_link_change(port, now_ms);
    if (!is_first && (is_active != (old.state == LINK_ACTIVE) || old.state == LINK_UNKNOWN))
        port->status_changed_ms = now_ms;
    /* Until Armed, the subnet manager has not set the MTU. */
    if (link->state >= LINK_ARMED && old.state < LINK_ARMED)
        port->info_is_read = false;
    if (now_ms - port->link_expires_ms < port_watches[WATCH_LINK_DOWNS].window_ms)
        window_add(&port->seen_link_downs, port_watches[WATCH_LINK_DOWNS].window_ms, now_ms, downs);

    bool is_waiting = link->state == LINK_INITIALIZE || link->state == LINK_ARMED;
    port->waiting_since_ms = is_waiting ? port->waiting_since_ms ?: now_ms : 0;
    port->had_link |= link->state > LINK_DOWN || link->has_been_up;
    port->was_active |= is_active || link->has_been_up;
    if (is_active)
        port->best_rate_mbps = MAX(port->best_rate_mbps, link->rate_mbps);
    port->link = *link;
    port->link_expires_ms = expires_ms;
    return has_changed;
}

/* SOURCE_NONE if none of these counters was read. */
static uint8_t first_source(const struct sample *sample, enum port_counter first, enum port_counter end)
{
    while (first < end && !sample_has(sample, first))
        first++;
    return first < end ? sample->readings[first].source : SOURCE_NONE;
}

static uint64_t take_reading(struct port *port, const struct sample *sample, enum port_counter counter)
{
    port->in_last_sample[counter] = sample_has(sample, counter);
    if (!sample_has(sample, counter))
        return 0;
    return counter_update(&port->counters[counter], sample->readings[counter],
                          port_counter_traits[counter].kind);
}

/* Whether the counter's next events can be pinned to the time since the last sample. */
static bool is_tracking(const struct port *port, enum port_counter counter)
{
    return port_serves(port, counter) && !port->counters[counter].low_count;
}

static void count_recent(struct port *port, const uint64_t *events, int64_t now_ms)
{
    if (events[PORT_LINK_DOWNED] && port->link_changed_ms <= port->wire.sampled_ms) {
        /* The link went down and came back between two looks at its state. */
        port->info_is_read = false;
        note_unsteady(port, now_ms);
    }
    for (enum watch watch = 0; watch < WATCH_COUNT; watch++) {
        const struct watch_traits *traits = &port_watches[watch];
        uint64_t judged = events[traits->counter];
        /* nicctl gives the link-downs after the errors that they explain, so those wait for one sample. */
        if (port->site.is_amd && watch != WATCH_LINK_DOWNS) {
            judged = port->held_errors[watch];
            port->held_errors[watch] =
                now_ms - port->accepted_ms[watch] < traits->window_ms ? events[traits->counter] : 0;
        }
        /* The events are those since the last accepted reading, which may be several samples ago. */
        int64_t since_ms = port->accepted_ms[watch];
        bool was_steady =
            port->link.state > LINK_DOWN && port->link_changed_ms <= since_ms && !port->unsettled_samples;
        if ((watch == WATCH_LINK_DOWNS || was_steady) && now_ms - since_ms < traits->window_ms)
            window_add(&port->windows[watch], traits->window_ms, now_ms, judged);
        if (port->in_last_sample[traits->counter] && !port->counters[traits->counter].low_count)
            port->accepted_ms[watch] = now_ms;
    }
    if (port->unsettled_samples)
        port->unsettled_samples--;
}

bool port_take_wire(struct port *port, const struct sample *sample, struct sampling when)
{
    uint8_t source = first_source(sample, PORT_NO_COUNTER + 1, WIRE_COUNTERS_END);
    if (source == SOURCE_NONE)
        return false;
    uint64_t events[WIRE_COUNTERS_END] = {0};
    bool was_tracking[WIRE_COUNTERS_END] = {false}, same_source[WIRE_COUNTERS_END] = {false};
    bool was_cleared = false;
    for (enum port_counter i = PORT_NO_COUNTER + 1; i < WIRE_COUNTERS_END; i++) {
        uint64_t last = port->counters[i].last;
        was_tracking[i] = is_tracking(port, i);
        same_source[i] = port->counters[i].source == sample->readings[i].source;
        events[i] = take_reading(port, sample, i);
        was_cleared |= same_source[i] && port->counters[i].last < last;
    }
    count_recent(port, events, when.sampled_ms);
    if_counters_update(port->if_counters, port);
    if_counters_update_errors(&port->errors, port);

    int64_t elapsed_ms = when.sampled_ms - port->wire.sampled_ms;
    for (size_t way = 0; way < COUNT_OF(port->throughput_kbps); way++) {
        struct if_term octets = if_counters_octets(port->site.technology, way);
        bool is_known = was_tracking[octets.counter] && is_tracking(port, octets.counter) &&
                        same_source[octets.counter] && elapsed_ms > 0 &&
                        when.sampled_ms < port->wire.expires_ms;
        double kbps = (double)events[octets.counter] * octets.factor * 8 / (double)MAX(elapsed_ms, 1);
        port->throughput_kbps[way] = is_known ? (uint64_t)MIN(kbps, UINT32_MAX) + 1 : 0;
    }

    /* The hardware remembers a link that ended before the daemon started. */
    if (!port->wire.sampled_ms && port->site.technology != TECHNOLOGY_ETHERNET &&
        port->counters[PORT_LINK_DOWNED].total && port->counters[PORT_RCV_PACKETS].total)
        port->had_link = port->was_active = true;
    port->link_quality = sample->link_quality;
    port->wire_source = source;
    port->wire = when;
    return was_cleared;
}

void port_take_roce(struct port *port, const struct sample *sample, struct sampling when)
{
    if (first_source(sample, WIRE_COUNTERS_END, PORT_COUNTER_COUNT) == SOURCE_NONE)
        return;
    for (enum port_counter i = WIRE_COUNTERS_END; i < PORT_COUNTER_COUNT; i++)
        take_reading(port, sample, i);
    port->roce = when;
}

bool port_serves(const struct port *port, enum port_counter counter)
{
    return port->in_last_sample[counter] && !port->counters[counter].full;
}

bool port_is_full(const struct port *port, enum port_counter counter)
{
    return port->in_last_sample[counter] && port->counters[counter].full;
}

void port_list_full(const struct port *port, char *text, size_t size)
{
    text[0] = '\0';
    for (enum port_counter i = PORT_NO_COUNTER + 1; i < WIRE_COUNTERS_END; i++) {
        if (!port_is_full(port, i))
            continue;
        size_t used = strlen(text);
        if (used + strlen(port_counter_traits[i].name) + sizeof ", , ..." > size) {
            text_format(text + used, size - used, ", ...");
            return;
        }
        text_format(text + used, size - used, "%s%s", used ? ", " : "", port_counter_traits[i].name);
    }
}

bool port_is_watched(const struct port *port, enum watch watch)
{
    return !port_watches[watch].is_infiniband_only || port->site.technology == TECHNOLOGY_INFINIBAND;
}

uint64_t port_recent(const struct port *port, enum watch watch, int64_t now_ms)
{
    int64_t length_ms = port_watches[watch].window_ms;
    uint64_t counted = window_count(&port->windows[watch], length_ms, now_ms);
    /* The counter and the state see the same link-downs at different moments, so they are not added. */
    uint64_t seen = watch == WATCH_LINK_DOWNS ? window_count(&port->seen_link_downs, length_ms, now_ms) : 0;
    return port_is_watched(port, watch) ? MAX(counted, seen) : 0;
}
