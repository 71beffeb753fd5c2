#include "registry.h"

#include "session.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/heartbeat.h"

#include <net/if.h>

/* snmpd logs each refusal, so the attempts thin out. */
enum { FIRST_RETRY_MS = 250, LONGEST_RETRY_MS = 15000 };

/* How often the kernel is asked whether it has given a held index to a netdev, which takes a deliberate act.
 */
enum { KERNEL_CHECK_MS = 15000 };

/* The cells of a port that has gone just have no value. Shedding them interrupts every table for a second. */
enum { MOST_UNUSED_CLAIMS = 64 };

void registry_init(struct registry *registry, const struct oid_tree *tree, bool with_if_mib,
                   int64_t answer_ms)
{
    *registry =
        (struct registry){.with_if_mib = with_if_mib, .answer_ms = answer_ms, .count = tree->root_count};
    registry->claims = array_resize(NULL, tree->root_count, sizeof *registry->claims);
    for (size_t i = 0; i < tree->root_count; i++)
        registry->claims[i] = (struct claim){.root = &tree->roots[i]};
}

/* The claim's nth OID. False if it has no more. */
static bool claim_oid(const struct claim *claim, size_t nth, struct object_id *name)
{
    static const struct table *const tables[] = {&if_table, &if_x_table};
    if (claim->root) {
        *name = *claim->root;
        return nth == 0;
    }
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (size_t column = 0; column < tables[i]->column_count; column++) {
            if (tables[i]->columns[column].name && nth-- == 0) {
                tree_name_cell(name, &tables[i]->entry, column, &claim->if_index, 1);
                return true;
            }
        }
    }
    return false;
}

/* snmpd would grant the cells of its own row, and lose that row when the subagent ends. */
static bool yield_to_kernel(struct claim *claim, int64_t now_ms)
{
    char netdev[IF_NAMESIZE];
    if (claim->root || (claim->held && now_ms < claim->next_check_ms))
        return false;
    claim->next_check_ms = now_ms + KERNEL_CHECK_MS;
    if (!if_indextoname(claim->if_index, netdev))
        return false;
    if (claim->held)
        session_hang_up();
    fault_raise(&claim->fault, "ifIndex %u belongs to the host's own %s; that port gets no IF-MIB row",
                claim->if_index, netdev);
    return true;
}

static void acquire(struct claim *claim, int64_t answer_ms, int64_t now_ms)
{
    if (yield_to_kernel(claim, now_ms) || claim->is_unused || !backoff_due(&claim->backoff, now_ms))
        return;
    struct object_id name;
    char text[MESSAGE_SIZE];
    for (; claim_oid(claim, claim->held, &name); claim->held++) {
        heartbeat_promise(answer_ms);
        if (session_register(&name, !claim->root, NULL))
            continue;
        oid_format(name.arcs, name.length, text, sizeof text);
        if (session_connection())
            fault_raise(&claim->fault,
                        "snmpd refused to register %s: another fabric-snmpd, subagent or snmpd.conf line "
                        "holds it; remove that one, and this is retried",
                        text);
        backoff_fail(&claim->backoff, now_ms, FIRST_RETRY_MS, LONGEST_RETRY_MS);
        return;
    }
    if (fault_active(&claim->fault) && claim_oid(claim, 0, &name)) {
        oid_format(name.arcs, name.length, text, sizeof text);
        fault_clear(&claim->fault, "registered %s", text);
    }
}

static void follow_ports(struct registry *registry, struct view *view)
{
    /* Requests are served while snmpd is being asked, and may replace the rows; so copy the indexes. */
    struct rows *rows = view_rows(view, &if_table);
    uint32_t wanted[MAX_IF_MIB_PORTS];
    size_t count = MIN(rows->summary.count, MAX_IF_MIB_PORTS);
    for (size_t i = 0; i < count; i++)
        wanted[i] = (uint32_t)rows_number(rows, i, IF_INDEX, view->now_ms, 0);
    if (rows->damaged || !view_snapshot(view, COLLECTOR_PORTS)->file.bytes)
        return;

    size_t unused = 0;
    for (size_t i = registry->count; i-- > 0 && !registry->claims[i].root;) {
        struct claim *claim = &registry->claims[i];
        size_t match = 0;
        while (match < count && wanted[match] != claim->if_index)
            match++;
        claim->is_unused = match == count;
        if (!claim->is_unused)
            wanted[match] = wanted[--count];
        else if (claim->held)
            unused++;
        else
            *claim = registry->claims[--registry->count];
    }
    if (unused > MOST_UNUSED_CLAIMS)
        session_hang_up();
    for (size_t i = 0; i < count; i++) {
        registry->claims =
            array_grow(registry->claims, registry->count, &registry->capacity, sizeof *registry->claims);
        registry->claims[registry->count++] = (struct claim){.if_index = wanted[i]};
    }
}

void registry_update(struct registry *registry, struct view *view)
{
    if (registry->connection != session_connection()) {
        registry->connection = session_connection();
        for (size_t i = 0; i < registry->count; i++) {
            registry->claims[i].held = 0;
            backoff_reset(&registry->claims[i].backoff);
        }
    }
    if (registry->with_if_mib)
        follow_ports(registry, view);
    for (size_t i = 0; i < registry->count && registry->connection; i++) {
        /* Whoever holds our first tree is another fabric-snmpd. Splitting the rest with it helps nobody. */
        if (registry->connection != session_connection() || (i > 0 && !registry->claims[0].held))
            return;
        acquire(&registry->claims[i], registry->answer_ms, view->now_ms);
    }
}

const char *registry_error(const struct registry *registry)
{
    for (size_t i = 0; i < registry->count; i++)
        if (fault_active(&registry->claims[i].fault))
            return registry->claims[i].fault.text;
    return NULL;
}
