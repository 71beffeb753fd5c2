#include "fabric-snmpd/subnet/levels.h"

#include "fabric-snmpd/util/array.h"

#include <stdlib.h>

/* A spine may have a subnet manager or two. With more hosts, only its cabling can show that it is one. */
enum { HOSTS_OF_A_LEAF = 3, LEAVES_OF_A_SPINE = 3 };

static unsigned count_hosts(const struct fabric_switch *sw, unsigned most)
{
    unsigned hosts = 0;
    for (unsigned i = 0; i < sw->port_count && hosts < most && !sw->is_forgotten; i++)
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

/* Spines with servers. At first they have level 1 for their hosts, so they seem to be leaves with cables to
 * other leaves. */

/* Of a subnet's switches of level 1. A cable between two of them counts at both ends. */
struct census {
    unsigned leaves, cables, cables_to_leaves;
};

/* Returns whether any cable joins two leaves. */
static bool take_census(const struct topology *topology, struct census subnets[MAX_SUBNETS + 1])
{
    bool is_any_joined = false;
    for (size_t i = 0; i < topology->count; i++) {
        const struct fabric_switch *sw = topology->switches[i];
        struct census *census = &subnets[sw->subnet];
        if (sw->level != 1)
            continue;
        census->leaves++;
        FOR_EACH_PORT (port, sw) {
            const struct fabric_switch *next = levels_neighbour(port);
            census->cables += next != NULL;
            census->cables_to_leaves += next && next->level == 1;
        }
        is_any_joined |= census->cables_to_leaves != 0;
    }
    return is_any_joined;
}

static bool has_a_leaf(const struct fabric_switch *sw)
{
    FOR_EACH_PORT (port, sw)
        if (levels_neighbour(port) && levels_neighbour(port)->level == 1)
            return true;
    return false;
}

/* The switches that one is cabled to. */
struct neighbours {
    unsigned cables;
    unsigned larger_leaves; /* with more hosts than it has */
    unsigned spines;
};

static struct neighbours count_neighbours(const struct fabric_switch *sw, const uint8_t *hosts)
{
    struct neighbours found = {0};
    FOR_EACH_PORT (port, sw) {
        const struct fabric_switch *next = levels_neighbour(port);
        if (!next)
            continue;
        found.cables++;
        const struct switch_port *first = sw->ports;
        while (levels_neighbour(first) != next)
            first++;
        if (first == port && next->level == 1)
            found.larger_leaves += hosts[next->now.position] > hosts[sw->now.position];
        else if (first == port)
            found.spines += has_a_leaf(next);
    }
    return found;
}

/* Marks those that are cabled as spines are. A small leaf under such spines looks like one too, so all that
 * do are set aside, and each must then show it by the leaves that are left. */
static void mark_spines(const struct topology *topology, const uint8_t *hosts)
{
    struct census subnets[MAX_SUBNETS + 1] = {{0}};
    for (size_t i = 0; i < topology->count; i++) {
        struct fabric_switch *sw = topology->switches[i];
        struct neighbours found = hosts[i] ? count_neighbours(sw, hosts) : (struct neighbours){0};
        sw->now.is_spine_with_servers = found.cables > hosts[i] && found.larger_leaves > 1;
    }
    for (size_t i = 0; i < topology->count; i++)
        topology->switches[i]->level = hosts[i] && !topology->switches[i]->now.is_spine_with_servers;
    take_census(topology, subnets);
    for (size_t i = 0; i < topology->count; i++) {
        struct fabric_switch *sw = topology->switches[i];
        if (!sw->now.is_spine_with_servers)
            continue;
        struct neighbours found = count_neighbours(sw, hosts);
        unsigned fewest = MIN(subnets[sw->subnet].leaves, LEAVES_OF_A_SPINE);
        sw->now.is_spine_with_servers =
            found.larger_leaves >= MAX(fewest, 2) && found.larger_leaves > found.spines;
    }
    for (size_t i = 0; i < topology->count; i++)
        topology->switches[i]->level = hosts[i] && !topology->switches[i]->now.is_spine_with_servers;
}

/* They stay leaves unless the result is a tree, and the right way up. */
static void confirm_spines(const struct topology *topology)
{
    struct census subnets[MAX_SUBNETS + 1] = {{0}};
    unsigned spines[MAX_SUBNETS + 1] = {0};
    take_census(topology, subnets);
    for (size_t i = 0; i < topology->count; i++)
        spines[topology->switches[i]->subnet] += topology->switches[i]->now.is_spine_with_servers;
    for (size_t i = 0; i < topology->count; i++) {
        struct fabric_switch *sw = topology->switches[i];
        const struct census *census = &subnets[sw->subnet];
        bool is_tree = census->cables_to_leaves <= MAX(2, census->cables / 10);
        if (sw->now.is_spine_with_servers && (!is_tree || spines[sw->subnet] > census->leaves)) {
            sw->now.is_spine_with_servers = false;
            sw->level = 1;
        }
    }
}

/* Takes level 1 from them. */
static void find_spines_with_servers(const struct topology *topology)
{
    if (!take_census(topology, (struct census[MAX_SUBNETS + 1]){{0}}))
        return;
    uint8_t *hosts = array_new(topology->count, sizeof *hosts);
    for (size_t i = 0; i < topology->count; i++)
        hosts[i] = topology->switches[i]->level ? (uint8_t)count_hosts(topology->switches[i], UINT8_MAX) : 0;
    mark_spines(topology, hosts);
    confirm_spines(topology);
    free(hosts);
}

/* Levels. */

/* Returns how many it has put in the queue. */
static size_t find_leaves(const struct topology *topology, struct fabric_switch **queue)
{
    uint8_t *hosts = array_new(topology->count, sizeof *hosts), most_hosts[MAX_SUBNETS + 1] = {0};
    size_t count = 0;
    for (size_t i = 0; i < topology->count; i++) {
        const struct fabric_switch *sw = topology->switches[i];
        topology->switches[i]->now.position = (uint16_t)i;
        topology->switches[i]->now.is_spine_with_servers = false;
        hosts[i] = (uint8_t)count_hosts(sw, HOSTS_OF_A_LEAF);
        most_hosts[sw->subnet] = MAX(most_hosts[sw->subnet], hosts[i]);
    }
    for (size_t i = 0; i < topology->count; i++)
        topology->switches[i]->level = hosts[i] && hosts[i] == most_hosts[topology->switches[i]->subnet];
    find_spines_with_servers(topology);
    for (size_t i = 0; i < topology->count; i++) {
        struct fabric_switch *sw = topology->switches[i];
        sw->level = sw->level || (hosts[i] && !sw->now.is_spine_with_servers && is_cabled_as_a_leaf(sw));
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
