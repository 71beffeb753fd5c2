#include "fabric-snmpd/subnet/topology.h"

#include "fabric-snmpd/util/array.h"

#include <stdlib.h>
#include <string.h>

size_t topology_position(const struct topology *topology, uint64_t guid)
{
    size_t low = 0, high = topology->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (topology->switches[middle]->guid < guid)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct fabric_switch *topology_find(const struct topology *topology, uint64_t guid)
{
    size_t position = topology_position(topology, guid);
    return position < topology->count && topology->switches[position]->guid == guid
               ? topology->switches[position]
               : NULL;
}

struct place topology_find_lid(const struct topology *topology, const struct subnet *subnet, uint16_t lid)
{
    for (size_t i = 0; i < topology->count; i++) {
        struct fabric_switch *sw = topology->switches[i];
        if (sw->subnet != subnet->number || sw->presence == DEAD)
            continue;
        if (sw->address.lid == lid)
            return (struct place){sw, NULL};
        FOR_EACH_PORT (port, sw)
            if (port->host && port->host->lid == lid)
                return (struct place){sw, port};
    }
    return (struct place){0};
}

void topology_connect(const struct topology *topology, struct switch_port *port)
{
    const struct far_end *far = &port->far;
    struct fabric_switch *sw = far->kind == NODE_SWITCH ? topology_find(topology, far->guid) : NULL;
    port->far_port = sw && far->port && far->port <= sw->port_count ? &sw->ports[far->port - 1] : NULL;
}

void topology_connect_all(const struct topology *topology)
{
    for (size_t i = 0; i < topology->count; i++)
        FOR_EACH_PORT (port, topology->switches[i])
            topology_connect(topology, port);
}

static void free_host_end(struct switch_port *port)
{
    if (port->host)
        link_free(&port->host->link);
    free(port->host);
    port->host = NULL;
}

static void set_port_count(struct topology *topology, struct fabric_switch *sw, uint8_t count, int64_t now_ms)
{
    for (unsigned i = count; i < sw->port_count; i++) {
        struct switch_port *port = &sw->ports[i];
        link_free(&port->link);
        free_host_end(port);
        free(port->module);
    }
    for (size_t i = 0; i < sw->port_count && sw->cables; i++)
        free(sw->cables[i].eeprom);
    free(sw->cables);
    sw->cables = NULL;
    free(sw->discards);
    sw->discards = NULL;
    sw->planned = NULL;
    sw->ports = array_resize(sw->ports, count, sizeof *sw->ports);
    for (unsigned number = sw->port_count + 1U; number <= count; number++) {
        struct switch_port *port = &sw->ports[number - 1];
        *port = (struct switch_port){.sw = sw, .number = (uint8_t)number, .needs[ASK_STATE] = NEED_CHANGE};
        link_init(&port->link, subnet_technology(&topology->subnets[sw->subnet - 1]), now_ms);
    }
    topology->port_count = topology->port_count - sw->port_count + count;
    sw->port_count = count;
    *switch_need(sw, ASK_ADDRESS) = *switch_need(sw, ASK_NAME) = NEED_CHANGE;
}

static void free_switch(struct topology *topology, struct fabric_switch *sw)
{
    set_port_count(topology, sw, 0, 0);
    free(sw->ports);
    free(sw->chassis);
    free(sw);
}

bool topology_resize(struct topology *topology, struct fabric_switch *sw, uint8_t port_count, int64_t now_ms)
{
    if (topology->port_count - sw->port_count + port_count > MAX_SWITCH_PORTS)
        return false;
    FOR_EACH_PORT (port, sw) {
        switch_port_uncable(port);
        link_set_missing(&port->link, false, now_ms);
        link_set_present(&port->link);
        link_rebase(&port->link, now_ms);
        free(port->module);
        port->module = NULL;
        port->needs[ASK_STATE] = NEED_CHANGE;
    }
    set_port_count(topology, sw, port_count, now_ms);
    sw->restarted_ms = now_ms;
    topology_connect_all(topology);
    return true;
}

void switch_start_epoch(struct fabric_switch *sw, struct moment moment)
{
    sw->tick = sw->tick_silences = TICK_NOT_ASKED;
    sw->epoch_ms = moment.now_ms;
    sw->epoch_unix_s = (uint32_t)((moment.boot_unix_ms + moment.now_ms) / SECOND_MS);
}

struct fabric_switch *topology_add(struct topology *topology, uint64_t guid, uint8_t port_count,
                                   uint8_t subnet, struct moment moment)
{
    if (!port_count || topology->count == MAX_SWITCHES ||
        topology->port_count + port_count > MAX_SWITCH_PORTS)
        return NULL;
    struct fabric_switch *sw = array_new(1, sizeof *sw);
    *sw = (struct fabric_switch){.guid = guid, .port_guid = guid, .subnet = subnet};
    switch_start_epoch(sw, moment);
    set_port_count(topology, sw, port_count, moment.now_ms);
    size_t position = topology_position(topology, guid);
    topology->switches =
        array_grow(topology->switches, topology->count, &topology->capacity, sizeof(struct fabric_switch *));
    memmove(topology->switches + position + 1, topology->switches + position,
            (topology->count++ - position) * sizeof(struct fabric_switch *));
    topology->switches[position] = sw;
    return sw;
}

void topology_remove(struct topology *topology, struct fabric_switch *sw)
{
    size_t position = topology_position(topology, sw->guid);
    memmove(topology->switches + position, topology->switches + position + 1,
            (--topology->count - position) * sizeof(struct fabric_switch *));
    for (size_t i = 0; i < topology->count; i++)
        FOR_EACH_PORT (port, topology->switches[i])
            if (port->far.guid == sw->guid)
                port->far_port = NULL;
    free_switch(topology, sw);
}

void topology_free(struct topology *topology)
{
    for (size_t i = 0; i < topology->count; i++)
        free_switch(topology, topology->switches[i]);
    free(topology->switches);
    *topology = (struct topology){0};
}

void topology_begin_sweep(struct topology *topology)
{
    topology->sweep++;
    for (size_t i = 0; i < topology->count; i++)
        memset(&topology->switches[i]->now, 0, sizeof topology->switches[i]->now);
}

struct subnet *topology_add_subnet(struct topology *topology)
{
    for (size_t i = 0; i < MAX_SUBNETS; i++) {
        if (!topology->subnets[i].number) {
            topology->subnets[i] =
                (struct subnet){.number = (uint8_t)(i + 1), .probed_sweep = topology->sweep};
            return &topology->subnets[i];
        }
    }
    return NULL;
}

struct subnet *topology_merge(struct topology *topology, struct subnet *first, struct subnet *second)
{
    struct subnet *kept = MIN(first, second), *freed = MAX(first, second);
    uint8_t number = kept->number;
    for (size_t i = 0; i < topology->count; i++)
        if (topology->switches[i]->subnet == freed->number)
            topology->switches[i]->subnet = number;
    uint8_t notified_health = MAX(first->notified_health, second->notified_health);
    *kept = *first;
    kept->notified_health = notified_health;
    kept->number = number;
    *freed = (struct subnet){0};
    return kept;
}

struct subnet *topology_split(struct topology *topology, struct fabric_switch *sw)
{
    struct subnet *part = topology_add_subnet(topology);
    if (!part)
        return NULL;
    uint8_t whole = sw->subnet;
    struct fabric_switch **moved = array_new(topology->count, sizeof(struct fabric_switch *));
    size_t count = 0;
    (moved[count++] = sw)->subnet = part->number;
    for (size_t i = 0; i < count; i++) {
        memset(&moved[i]->now, 0, sizeof moved[i]->now);
        FOR_EACH_PORT (port, moved[i]) {
            struct fabric_switch *next = port->far_port ? port->far_port->sw : NULL;
            if (next && next->subnet == whole && !next->now.has_answered)
                (moved[count++] = next)->subnet = part->number;
        }
    }
    free(moved);
    part->is_omni_path = topology->subnets[whole - 1].is_omni_path;
    part->stage = topology->subnets[whole - 1].stage;
    part->master = topology->subnets[whole - 1].master;
    return part;
}

void switch_port_set_far(const struct topology *topology, struct switch_port *port, const struct far_end *far,
                         int64_t now_ms)
{
    port->far = *far;
    topology_connect(topology, port);
    if (far->kind != NODE_HOST || port->host)
        return;
    port->host = array_new(1, sizeof *port->host);
    link_init(&port->host->link, port->link.technology, now_ms);
    port->host->siblings_changed_ms = NEVER_MS;
}

void switch_port_want_neighbour(struct switch_port *port)
{
    switch_port_want(port, ASK_NEIGHBOUR, switch_port_is_trunk(port) ? NEED_CHANGE : NEED_DOUBT);
    port->probe_sweep = port->probe_silences = port->key_attempt = 0;
    if (!port->host)
        return;
    port->host->lid = port->host->silences = port->host->due_sweep = 0;
    link_excuse_errors(&port->host->link);
}

void switch_port_uncable(struct switch_port *port)
{
    free_host_end(port);
    port->downs = (struct unjudged_downs){0};
    port->far = (struct far_end){0};
    port->far_port = NULL;
    port->doubts = 0;
    port->is_only_planned = port->joins_subnets = false;
    link_uncable(&port->link);
}

bool switch_port_is_internal(const struct switch_port *port)
{
    return port->far.kind == NODE_HOST && strstr(port->far.description, "Aggregation Node");
}

/* The worse end reports. Of two that are as well, one that has raised an alarm also ends it; else the first
 * by name does. */
static bool reports_for(const struct switch_port *port, const struct switch_port *peer)
{
    return (compare_numbers(port->health, peer->health)
                ?: compare_numbers(port->alert_health > HEALTH_UNUSED, peer->alert_health > HEALTH_UNUSED)
                ?: compare_numbers(port->notified_health > HEALTH_UNUSED, peer->notified_health > HEALTH_UNUSED)
                ?: strverscmp(peer->sw->name, port->sw->name)
                ?: compare_numbers(peer->sw->guid, port->sw->guid)
                ?: compare_numbers(peer->number, port->number)) > 0;
}

enum link_end switch_port_end(const struct switch_port *port)
{
    const struct switch_port *peer = switch_port_peer(port);
    if (peer && peer->sw->presence != DEAD && port->sw->presence != DEAD)
        return reports_for(port, peer) ? END_REPORTING : END_OTHER;
    bool has_cable = (port->far.kind || port->link.status.state == LINK_ACTIVE) &&
                     !switch_port_is_internal(port) && !switch_port_leads_away(port);
    return has_cable || port->health >= HEALTH_DEGRADED ? END_ONLY : END_OF_NO_LINK;
}
