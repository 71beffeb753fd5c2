#include "fabric-snmpd/subnet/levels.h"

#include "fabric-snmpd/util/array.h"

#include <stdlib.h>

/* A spine may have a subnet manager or two. */
enum { HOSTS_OF_A_LEAF = 3 };

static unsigned count_hosts(const struct fabric_switch *sw)
{
    unsigned hosts = 0;
    for (unsigned i = 0; i < sw->port_count && hosts < HOSTS_OF_A_LEAF && !sw->is_forgotten; i++)
        hosts += sw->ports[i].host && !switch_port_is_internal(&sw->ports[i]);
    return hosts;
}

static bool are_neighbours(const struct fabric_switch *sw, const struct fabric_switch *other)
{
    FOR_EACH_PORT (port, sw)
        if (levels_neighbour(port) == other)
            return true;
    return false;
}

/* One with few hosts is a leaf too if one leaf has all its neighbours, which a core's never has. */
static bool is_cabled_as_a_leaf(const struct fabric_switch *sw)
{
    const struct fabric_switch *spine = NULL;
    FOR_EACH_PORT (port, sw)
        spine = spine ?: levels_neighbour(port);
    if (!spine)
        return true;
    FOR_EACH_PORT (down, spine) {
        const struct fabric_switch *leaf = levels_neighbour(down);
        unsigned shared = 0;
        while (leaf && leaf->level == 1 && shared < sw->port_count &&
               (!levels_neighbour(&sw->ports[shared]) ||
                are_neighbours(leaf, levels_neighbour(&sw->ports[shared]))))
            shared++;
        if (shared == sw->port_count)
            return true;
    }
    return false;
}

/* Returns how many it has put in the queue. */
static size_t find_leaves(const struct topology *topology, struct fabric_switch **queue)
{
    uint8_t *hosts = array_new(topology->count, sizeof *hosts), most_hosts[MAX_SUBNETS + 1] = {0};
    size_t count = 0;
    for (size_t i = 0; i < topology->count; i++) {
        const struct fabric_switch *sw = topology->switches[i];
        topology->switches[i]->now.position = (uint16_t)i;
        hosts[i] = (uint8_t)count_hosts(sw);
        most_hosts[sw->subnet] = MAX(most_hosts[sw->subnet], hosts[i]);
    }
    for (size_t i = 0; i < topology->count; i++)
        topology->switches[i]->level = hosts[i] && hosts[i] == most_hosts[topology->switches[i]->subnet];
    for (size_t i = 0; i < topology->count; i++) {
        struct fabric_switch *sw = topology->switches[i];
        sw->level = sw->level || (hosts[i] && is_cabled_as_a_leaf(sw));
        if (sw->level)
            queue[count++] = sw;
    }
    free(hosts);
    return count;
}

void levels_assign(struct topology *topology)
{
    struct fabric_switch **queue = array_new(topology->count, sizeof(struct fabric_switch *));
    for (size_t i = 0, count = find_leaves(topology, queue); i < count; i++) {
        FOR_EACH_PORT (port, queue[i]) {
            struct fabric_switch *next = levels_neighbour(port);
            if (next && !next->level)
                (queue[count++] = next)->level = (uint8_t)MIN(queue[i]->level + 1, UINT8_MAX);
        }
    }
    free(queue);
}

struct uplinks levels_count_uplinks(const struct fabric_switch *sw)
{
    struct uplinks uplinks = {0};
    FOR_EACH_PORT (port, sw) {
        const struct fabric_switch *next = levels_neighbour(port);
        uplinks.count += next && next->level > sw->level;
        uplinks.active += next && next->level > sw->level && port->link.status.state == LINK_ACTIVE;
    }
    return uplinks;
}
