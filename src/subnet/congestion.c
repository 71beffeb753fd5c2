#include "fabric-snmpd/subnet/congestion.h"

#include "fabric-snmpd/util/array.h"

#include <stdlib.h>

/* A host's wait may be read eight times too high, and a port that holds another up is full meanwhile. */
enum { MOST_WAIT_FOR_A_USE = 16 };

#define NOWHERE UINT32_MAX

/* Where a switch's port sends. A shortest path goes up, then down. It may go across anywhere, since not every
 * fabric is a tree. One between the servers of two spines goes through a leaf: its way down counts as across,
 * and after that it may go up to servers. */
enum heading { HEADS_NOWHERE, HEADS_UP, HEADS_UP_TO_SERVERS, HEADS_ACROSS, HEADS_DOWN, HEADS_TO_HOST };

/* A switch's port as a sender. These are packed, since each one that waits looks at a whole switch's. */
struct sender {
    uint16_t wait, use; /* NO_SHARE if they are not known */
    uint16_t next;      /* the position of its far switch */
    uint8_t heading;
    bool is_root;
    uint32_t held_by; /* the sender after it that waits most, if it is a victim; else NOWHERE */
    uint32_t root;    /* the position of the one that it waits for, once that is known; else NOWHERE */
};

struct search {
    const struct topology *topology;
    struct sender *senders;
    struct root *roots;
    size_t count, capacity;
    uint32_t (*shared_roots)[2]; /* for each switch: its incast and its full trunk, from 1 */
};

static bool is_measured(const struct switch_port *port)
{
    return port->sw->now.poll == POLL_READ && port->link.status.state == LINK_ACTIVE &&
           port->link.wait_share != NO_SHARE;
}

static uint16_t wait_of_host(const struct switch_port *port)
{
    const struct host_end *host = port->host;
    bool is_fresh = host && is_measured(port) && host->wait_ms >= port->link.totals.events.read_ms;
    return is_fresh && host->wait_share != NO_SHARE ? host->wait_share : 0;
}

static bool does_any_wait(const struct topology *topology)
{
    for (size_t i = 0; i < topology->count; i++)
        if (switch_tells_wait(topology->switches[i]))
            FOR_EACH_PORT (port, topology->switches[i])
                if (is_measured(port) && MAX(port->link.wait_share, wait_of_host(port)) >= LEAST_WAIT)
                    return true;
    return false;
}

static enum heading heading_between(const struct fabric_switch *sw, const struct fabric_switch *far)
{
    if (far->level > sw->level)
        return far->now.is_spine_with_servers ? HEADS_UP_TO_SERVERS : HEADS_UP;
    return far->level == sw->level || sw->now.is_spine_with_servers ? HEADS_ACROSS : HEADS_DOWN;
}

static struct sender sender_of(const struct switch_port *port)
{
    const struct link *link = &port->link;
    const struct fabric_switch *sw = port->sw, *far = port->far_port ? port->far_port->sw : NULL;
    struct sender sender = {NO_SHARE, NO_SHARE, UINT16_MAX, .held_by = NOWHERE, .root = NOWHERE};
    if (link->status.state != LINK_ACTIVE || !port->far.kind || switch_port_is_internal(port))
        return sender;
    sender.heading = far ? heading_between(sw, far) : HEADS_TO_HOST;
    sender.next = far ? far->now.position : UINT16_MAX;
    if (is_measured(port)) {
        sender.wait = link->wait_share;
        sender.use = use_share_of(link->throughput_kbps[WAY_OUT], link_sending_mbps(link));
    }
    return sender;
}

static struct sender *list_senders(const struct topology *topology)
{
    struct sender *senders = array_resize(NULL, topology->port_count, sizeof *senders), *next = senders;
    for (size_t i = 0, first = 0; i < topology->count; first += topology->switches[i++]->port_count)
        topology->switches[i]->now.first_port = (uint32_t)first;
    for (size_t i = 0; i < topology->count; i++)
        FOR_EACH_PORT (port, topology->switches[i])
            *next++ = sender_of(port);
    return senders;
}

/* Traffic that waits to enter a switch. */
struct feeder {
    const struct fabric_switch *sw; /* that it enters */
    uint16_t wait;
    uint16_t from;     /* the position of the switch that it comes from, if any */
    uint8_t host_port; /* where it enters, if it comes from a host */
    enum heading heading;
};

static bool may_follow(const struct feeder *feeder, const struct sender *sender, unsigned port)
{
    if (sender->heading == HEADS_TO_HOST)
        return port != feeder->host_port;
    if (!sender->heading || sender->next == feeder->from)
        return false;
    if (sender->heading == HEADS_UP)
        return feeder->heading == HEADS_UP || feeder->heading == HEADS_UP_TO_SERVERS;
    return sender->heading != HEADS_UP_TO_SERVERS || feeder->heading != HEADS_DOWN;
}

static uint32_t add_root(struct search *search, const struct fabric_switch *sw, enum root_kind kind)
{
    search->roots = array_grow(search->roots, search->count, &search->capacity, sizeof *search->roots);
    search->roots[search->count] = (struct root){sw->guid, .kind = (uint8_t)kind};
    return (uint32_t)search->count++;
}

static void add_port(struct root *root, unsigned port, uint16_t use, uint16_t wait)
{
    root->ports[port / 64] |= UINT64_C(1) << port % 64;
    root->wait = MAX(root->wait, wait);
    if (!root->port || use > root->use) {
        root->port = (uint8_t)port;
        root->use = use;
    }
}

/* Nothing after the feeder waits, so the fullest ports after it hold it up. Returns the fullest one's root.
 */
static uint32_t blame_fullest(struct search *search, const struct feeder *feeder, uint16_t most_use)
{
    const struct fabric_switch *sw = feeder->sw;
    const struct sender *senders = search->senders + sw->now.first_port;
    uint32_t blamed = NOWHERE;
    for (unsigned port = 1; port <= sw->port_count; port++) {
        const struct sender *sender = &senders[port - 1];
        if (!may_follow(feeder, sender, port) || 10 * sender->use < 9 * most_use)
            continue;
        bool is_incast = sender->heading == HEADS_TO_HOST;
        uint32_t *number = &search->shared_roots[sw->now.position][is_incast];
        *number = *number ?: add_root(search, sw, is_incast ? ROOT_INCAST : ROOT_FULL_TRUNK) + 1;
        add_port(&search->roots[*number - 1], port, sender->use, feeder->wait);
        blamed = sender->use == most_use ? *number - 1 : blamed;
    }
    return blamed;
}

/* Sets what the feeder waits for, unless a port after it could not be measured. */
static void follow(struct search *search, const struct feeder *feeder, struct sender *result)
{
    const struct sender *senders = search->senders + feeder->sw->now.first_port, *worst = NULL;
    uint16_t most_use = 0;
    bool is_whole = true;
    for (unsigned port = 1; port <= feeder->sw->port_count; port++) {
        const struct sender *sender = &senders[port - 1];
        if (!may_follow(feeder, sender, port))
            continue;
        is_whole &= sender->wait != NO_SHARE;
        if (sender->wait == NO_SHARE)
            continue;
        worst = !worst || sender->wait > worst->wait ? sender : worst;
        most_use = MAX(most_use, sender->use);
    }
    if (worst && worst->wait >= MIN(LEAST_WAIT, feeder->wait / 4))
        result->held_by = (uint32_t)(worst - search->senders);
    else if (is_whole && MOST_WAIT_FOR_A_USE * most_use >= feeder->wait)
        result->root = blame_fullest(search, feeder, most_use);
}

static void look_at_sender(struct search *search, const struct fabric_switch *sw, unsigned port)
{
    struct sender *sender = &search->senders[sw->now.first_port + port - 1];
    if (sender->wait == NO_SHARE || sender->wait < LEAST_WAIT)
        return;
    if (sender->heading != HEADS_TO_HOST) {
        follow(search,
               &(struct feeder){search->topology->switches[sender->next], sender->wait, sw->now.position,
                                .heading = sender->heading},
               sender);
        return;
    }
    sender->is_root = true;
    sender->root = add_root(search, sw, ROOT_SLOW_RECEIVER);
    add_port(&search->roots[sender->root], port, sender->use, sender->wait);
}

/* A chain that goes round in a ring has no root. */
static void count_victim(struct search *search, const struct sender *sender)
{
    const struct sender *last = sender;
    for (int hops = 0; last->held_by != NOWHERE && hops < MOST_HOPS; hops++)
        last = &search->senders[last->held_by];
    if (last->root == NOWHERE)
        return;
    search->roots[last->root].held += !sender->is_root;
    search->roots[last->root].harm += sender->wait;
}

static void look_at_hosts(struct search *search, const struct fabric_switch *sw)
{
    FOR_EACH_PORT (port, sw) {
        struct sender host = {wait_of_host(port), .held_by = NOWHERE, .root = NOWHERE};
        if (host.wait < LEAST_WAIT || switch_port_is_internal(port))
            continue;
        follow(search, &(struct feeder){sw, host.wait, UINT16_MAX, port->number, HEADS_UP}, &host);
        count_victim(search, &host);
    }
}

int congestion_compare(const struct root *a, const struct root *b)
{
    return compare_numbers(a->guid, b->guid)
               ?: compare_numbers(a->kind, b->kind)
                  ?: a->kind == ROOT_SLOW_RECEIVER ? compare_numbers(a->port, b->port) : 0;
}

static int compare_roots(const void *left, const void *right)
{
    return congestion_compare(left, right);
}

struct root *congestion_find_roots(const struct topology *topology, size_t *count)
{
    *count = 0;
    if (!does_any_wait(topology))
        return NULL;
    struct search search = {topology, list_senders(topology),
                            .shared_roots = array_new(topology->count, sizeof *search.shared_roots)};
    search.roots = array_grow(NULL, 0, &search.capacity, sizeof *search.roots);
    for (size_t i = 0; i < topology->count; i++)
        for (unsigned port = 1; port <= topology->switches[i]->port_count; port++)
            look_at_sender(&search, topology->switches[i], port);
    for (size_t i = 0; i < topology->port_count; i++)
        count_victim(&search, &search.senders[i]);
    for (size_t i = 0; i < topology->count; i++)
        look_at_hosts(&search, topology->switches[i]);
    free(search.senders);
    free(search.shared_roots);
    qsort(search.roots, search.count, sizeof *search.roots, compare_roots);
    *count = search.count;
    return search.roots;
}
