#include "topology.h"

#include "fabric-snmpd/util/array.h"

#include <stdlib.h>
#include <string.h>

/* The position of the first switch whose GUID is not lower. */
static size_t position_of(const struct topology *topology, uint64_t guid)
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

struct ib_switch *topology_find(const struct topology *topology, uint64_t guid)
{
    size_t position = position_of(topology, guid);
    return position < topology->count && topology->switches[position]->guid == guid
               ? topology->switches[position]
               : NULL;
}

static void free_ports(struct topology *topology, struct ib_switch *sw)
{
    for (size_t i = 0; i < sw->port_count; i++) {
        link_free(&sw->ports[i].link);
        free(sw->ports[i].far.description);
        free(sw->ports[i].module);
    }
    free(sw->ports);
    free(sw->chassis);
    sw->chassis = NULL;
    topology->port_count -= sw->port_count;
}

bool topology_resize(struct topology *topology, struct ib_switch *sw, uint8_t port_count, int64_t now_ms)
{
    if (topology->port_count - sw->port_count + port_count > MAX_SWITCH_PORTS)
        return false;
    free_ports(topology, sw);
    sw->ports = array_new(port_count, sizeof *sw->ports);
    sw->port_count = port_count;
    topology->port_count += port_count;
    for (size_t i = 0; i < port_count; i++) {
        link_init(&sw->ports[i].link, TECHNOLOGY_INFINIBAND, now_ms);
        sw->ports[i].needs_state = true;
    }
    sw->needs_address = sw->now.has_work = true;
    return true;
}

void switch_start_epoch(struct ib_switch *sw, int64_t now_ms)
{
    sw->epoch_ms = now_ms;
    sw->epoch_unix_s = clock_unix_s();
}

struct ib_switch *topology_add(struct topology *topology, uint64_t guid, uint8_t port_count, uint8_t subnet,
                               int64_t now_ms)
{
    if (topology->count == MAX_SWITCHES || topology->port_count + port_count > MAX_SWITCH_PORTS)
        return NULL;
    struct ib_switch *sw = array_new(1, sizeof *sw);
    *sw = (struct ib_switch){
        .guid = guid, .port_guid = guid, .subnet = subnet, .probed_sweep = topology->sweep};
    switch_start_epoch(sw, now_ms);
    topology_resize(topology, sw, port_count, now_ms);
    size_t position = position_of(topology, guid);
    topology->switches =
        array_grow(topology->switches, topology->count, &topology->capacity, sizeof(struct ib_switch *));
    memmove(topology->switches + position + 1, topology->switches + position,
            (topology->count++ - position) * sizeof(struct ib_switch *));
    topology->switches[position] = sw;
    return sw;
}

void topology_remove(struct topology *topology, struct ib_switch *sw)
{
    size_t position = position_of(topology, sw->guid);
    memmove(topology->switches + position, topology->switches + position + 1,
            (--topology->count - position) * sizeof(struct ib_switch *));
    free_ports(topology, sw);
    free(sw);
}

void topology_free(struct topology *topology)
{
    while (topology->count)
        topology_remove(topology, topology->switches[topology->count - 1]);
    free(topology->switches);
    *topology = (struct topology){0};
}

struct subnet *topology_add_subnet(struct topology *topology)
{
    for (size_t i = 0; i < MAX_SUBNETS; i++) {
        if (!topology->subnets[i].number) {
            topology->subnets[i] = (struct subnet){.number = (uint8_t)(i + 1)};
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
    *kept = *first;
    kept->number = number;
    *freed = (struct subnet){0};
    return kept;
}

struct subnet *topology_split(struct topology *topology, struct ib_switch *sw)
{
    struct subnet *part = topology_add_subnet(topology);
    if (!part)
        return NULL;
    uint8_t whole = sw->subnet;
    struct ib_switch **moved = array_new(topology->count, sizeof(struct ib_switch *));
    size_t count = 0;
    (moved[count++] = sw)->subnet = part->number;
    for (size_t i = 0; i < count; i++) {
        memset(&moved[i]->now, 0, sizeof moved[i]->now);
        for (size_t number = 0; number < moved[i]->port_count; number++) {
            struct ib_switch *next;
            if (topology_far_port(topology, &moved[i]->ports[number], &next) && next->subnet == whole &&
                !switch_answers(next))
                (moved[count++] = next)->subnet = part->number;
        }
    }
    free(moved);
    part->is_discovered = topology->subnets[whole - 1].is_discovered;
    return part;
}

struct switch_port *topology_far_port(const struct topology *topology, const struct switch_port *port,
                                      struct ib_switch **far_switch)
{
    *far_switch = port->far.kind == NODE_SWITCH ? topology_find(topology, port->far.guid) : NULL;
    return *far_switch && port->far.port && port->far.port <= (*far_switch)->port_count
               ? &(*far_switch)->ports[port->far.port - 1]
               : NULL;
}

void switch_port_uncable(struct switch_port *port)
{
    free(port->far.description);
    port->far = (struct far_end){0};
    port->link.memory = (struct link_memory){0};
    port->link.had_link = false;
    port->doubts = 0;
}
