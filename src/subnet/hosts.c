#include "fabric-snmpd/subnet/hosts.h"

#include "fabric-snmpd/subnet/link_downs.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/hash.h"

#include <stdlib.h>
#include <string.h>

/* A host that has just returned brings its links up one by one. */
#define RETURNING_MS (15 * MINUTE_MS)

/* More than a subnet manager's and a watcher's own packets come to. */
enum { BUSY_BYTES = 1000000 };

struct member {
    uint64_t name_hash;
    struct switch_port *port;
};

/* The links of one host. */
struct group {
    struct member *first, *end;
};

// NOLINTNEXTLINE(bugprone-macro-parentheses): its first argument is declared.
#define FOR_EACH_MEMBER(each, group) for (struct member *each = (group).first; each < (group).end; each++)

static int compare_members(const void *left, const void *right)
{
    return compare_numbers(((const struct member *)left)->name_hash,
                           ((const struct member *)right)->name_hash);
}

static bool is_read(const struct switch_port *port, int64_t now_ms)
{
    return now_ms < port->link.status_expires_ms;
}

static bool is_active(const struct switch_port *port, int64_t now_ms)
{
    return port->link.status.state == LINK_ACTIVE && is_read(port, now_ms);
}

static bool claim_one_device(const struct switch_port *one, const struct switch_port *other)
{
    return one != other && !strcmp(one->far.description, other->far.description);
}

static bool is_live(const struct switch_port *port)
{
    return switch_port_is_up(port) && port->sw->presence != DEAD;
}

static bool is_shared_name(struct group group)
{
    FOR_EACH_MEMBER (one, group)
        for (const struct member *other = one + 1; other < group.end; other++)
            if (one->port->far.guid != other->port->far.guid && is_live(one->port) && is_live(other->port) &&
                claim_one_device(one->port, other->port))
                return true;
    return false;
}

/* Whether the host's port is now at another switch's port, perhaps with another card. */
static bool has_moved(const struct switch_port *port, struct group group, int64_t now_ms)
{
    if (port->link.status.state != LINK_DOWN)
        return false;
    FOR_EACH_MEMBER (other, group)
        if (is_active(other->port, now_ms) && other->port->far.port == port->far.port &&
            (other->port->far.guid == port->far.guid ||
             (claim_one_device(port, other->port) &&
              other->port->link.oper_changed_ms > port->link.oper_changed_ms &&
              !link_downs_are_recent(other->port, now_ms))))
            return true;
    return false;
}

static struct group drop_moved(struct group group, int64_t now_ms)
{
    for (struct member *member = group.end; member-- > group.first;) {
        if (has_moved(member->port, group, now_ms)) {
            switch_port_uncable(member->port);
            *member = *--group.end;
        }
    }
    return group;
}

/* Of two cards with one description, only one may be up at a time. They are still not two rails. */
static bool is_sibling(const struct switch_port *port, const struct switch_port *other)
{
    return other != port && (other->far.guid == port->far.guid || !claim_one_device(port, other));
}

/* A reload of the driver, or a reset of the firmware, drops them together. */
static void excuse_common_downs(struct group group, int64_t now_ms)
{
    size_t dropped = 0, others = 0;
    FOR_EACH_MEMBER (member, group) {
        bool has_dropped = link_downs_are_recent(member->port, now_ms);
        dropped += has_dropped;
        others += !has_dropped && switch_port_is_up(member->port) && is_read(member->port, now_ms);
    }
    FOR_EACH_MEMBER (member, group)
        if (dropped >= 2 && dropped > others && link_downs_are_recent(member->port, now_ms))
            link_downs_excuse_newest(member->port);
}

/* What the other links of a host say. */
struct siblings {
    bool has_active, has_unread;
    int64_t active_since_ms; /* the earliest of those that are; 0 if that was before it was first read */
    int64_t returned_ms;     /* the same of their last returns from an absence */
    int64_t changed_ms;      /* the latest of all */
    uint64_t words;          /* that they have sent */
};

static struct siblings look_at_siblings(const struct switch_port *port, struct group group, int64_t now_ms)
{
    struct siblings siblings = {.active_since_ms = NEVER_MS, .returned_ms = NEVER_MS};
    FOR_EACH_MEMBER (member, group) {
        const struct switch_port *other = member->port;
        if (!is_sibling(port, other))
            continue;
        siblings.changed_ms = MAX(siblings.changed_ms, other->link.oper_changed_ms);
        siblings.has_unread |= !is_read(other, now_ms) && other->link.status.state != LINK_DOWN;
        siblings.words += totals_value(&other->link.totals, PORT_RCV_DATA);
        if (!is_active(other, now_ms))
            continue;
        siblings.has_active = true;
        siblings.active_since_ms = MIN(siblings.active_since_ms, other->link.oper_changed_ms);
        siblings.returned_ms = MIN(siblings.returned_ms, other->returned_ms);
    }
    return siblings;
}

static bool has_counted(struct group group, const struct switch_port *port)
{
    FOR_EACH_MEMBER (member, group)
        if (member->port != port && member->port->link.status.state == LINK_ACTIVE &&
            !member->port->link.totals.traffic.read_ms)
            return false;
    return true;
}

static void review_link(const struct topology *topology, struct switch_port *port, struct group group,
                        int64_t now_ms)
{
    struct host_end *host = port->host;
    struct siblings siblings = look_at_siblings(port, group, now_ms);
    host->has_sibling = group.end - group.first > 1;
    host->siblings_changed_ms = siblings.has_active ? siblings.changed_ms : NEVER_MS;
    host->has_active_sibling = siblings.has_active || (siblings.has_unread && host->has_active_sibling);
    host->is_rail_down &= !is_active(port, now_ms);
    if (!siblings.has_active || !is_read(port, now_ms) || is_active(port, now_ms) || host->may_stay_down ||
        (switch_is_restarting(port->sw, now_ms) && port->link.oper_changed_ms) ||
        topology->subnets[port->sw->subnet - 1].lacks_manager || !has_counted(group, port)) {
        host->left_out_ms = 0;
        host->is_left_out = false;
        return;
    }
    if (!host->left_out_ms || MAX(siblings.active_since_ms, port->link.oper_changed_ms) > host->left_out_ms) {
        host->left_out_ms = now_ms;
        host->sibling_words = siblings.words;
    }
    /* A link that was already down when it was first read may be that of a host that is booting. */
    bool has_just_returned =
        !port->link.oper_changed_ms ||
        (siblings.returned_ms && host->left_out_ms - siblings.returned_ms < RETURNING_MS);
    host->is_left_out = now_ms - host->left_out_ms >= (has_just_returned ? RETURNING_MS : SETTLING_MS);
    host->is_rail_down |=
        host->is_left_out &&
        siblings.words >
            host->sibling_words + BUSY_BYTES / data_counter_of(port->link.technology, WAY_IN).octets;
    /* Over days, the replies to management packets would add up to as much. */
    if (now_ms - host->left_out_ms >= 2 * RETURNING_MS) {
        host->left_out_ms = now_ms - RETURNING_MS;
        host->sibling_words = siblings.words;
    }
}

static bool is_many_hosts(struct group group)
{
    return group.end - group.first > MOST_LINKS_OF_A_HOST || is_shared_name(group);
}

static void review_group(const struct topology *topology, struct group group, int64_t now_ms)
{
    if (is_many_hosts(group)) {
        FOR_EACH_MEMBER (member, group)
            review_link(topology, member->port, (struct group){member, member + 1}, now_ms);
        return;
    }
    group = drop_moved(group, now_ms);
    excuse_common_downs(group, now_ms);
    FOR_EACH_MEMBER (member, group)
        review_link(topology, member->port, group, now_ms);
}

/* A card that has no name is a host of its own. */
static uint64_t hash_name(const struct far_end *far)
{
    return far_end_is_factory_name(NODE_HOST, far->description)
               ? hash_bytes(1, &far->port_guid, sizeof far->port_guid)
               : hash_bytes(0, far->description, strcspn(far->description, " "));
}

/* In the order of their names. The caller frees the first. */
static struct group list_members(const struct topology *topology)
{
    struct member *members = NULL;
    size_t count = 0, capacity = 0;
    for (size_t i = 0; i < topology->count; i++) {
        FOR_EACH_PORT (port, topology->switches[i]) {
            if (!port->host || port->sw->is_forgotten)
                continue;
            members = array_grow(members, count, &capacity, sizeof *members);
            members[count++] = (struct member){hash_name(&port->far), port};
        }
    }
    if (count)
        qsort(members, count, sizeof *members, compare_members);
    return (struct group){members, count ? members + count : members};
}

/* Moves on to the members with the next name. It starts empty, at the first of all. */
static bool next_group(struct group *group, struct group all)
{
    group->first = group->end;
    while (group->end != all.end && group->end->name_hash == group->first->name_hash)
        group->end++;
    return group->first != all.end;
}

void hosts_review(struct topology *topology, int64_t now_ms)
{
    struct group all = list_members(topology);
    for (struct group group = {all.first, all.first}; next_group(&group, all);)
        review_group(topology, group, now_ms);
    free(all.first);
}

void hosts_visit(const struct topology *topology, host_visitor *visit, void *context)
{
    struct group all = list_members(topology);
    for (struct group group = {all.first, all.first}; next_group(&group, all);) {
        struct switch_port *ports[MOST_LINKS_OF_A_HOST];
        size_t count = 0;
        bool is_many = is_many_hosts(group);
        FOR_EACH_MEMBER (member, group) {
            if (is_many)
                visit(&member->port, 1, context);
            else
                ports[count++] = member->port;
        }
        if (count)
            visit(ports, count, context);
    }
    free(all.first);
}
