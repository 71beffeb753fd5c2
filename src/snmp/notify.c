#include "notify.h"

#include "varbind.h"

#include "fabric-snmpd/query/tree.h"

/* A port may send a burst, then one in each period. Hundreds at once would deadlock AgentX. */
enum { PORT_BURST = 5, PORT_PERIOD_MS = 30000, MOST_IN_ONE_CALL = 32 };

static void send_notification(struct rows *ports, size_t position, int64_t now_ms)
{
    static const oid trap_oid_object[] = {1, 3, 6, 1, 6, 3, 1, 1, 4, 1, 0};
    static const oid health_change[] = {FAB_MIB, 0, 1};
    static const size_t columns[] = {FAB_PORT_NAME, FAB_PORT_HEALTH, FAB_PORT_HEALTH_REASON};

    netsnmp_variable_list *varbinds = NULL;
    snmp_varlist_add_variable(&varbinds, trap_oid_object, COUNT_OF(trap_oid_object), ASN_OBJECT_ID,
                              health_change, sizeof health_change);
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        struct value value;
        struct object_id name;
        if (!rows_read(ports, position, columns[i], now_ms, &value))
            continue;
        tree_name_cell(&name, &fab_port_table.entry, columns[i], rows_at(ports, position)->index, 1);
        netsnmp_variable_list *varbind =
            allocated(snmp_varlist_add_variable(&varbinds, NULL, 0, ASN_NULL, NULL, 0));
        varbind_set_name(varbind, &name);
        varbind_set_value(varbind, &value, 0);
    }
    send_v2trap(varbinds);
    snmp_free_varbind(varbinds);
}

static struct told *find_told(struct notifier *notifier, uint32_t index, uint32_t health)
{
    for (size_t i = 0; i < notifier->count; i++)
        if (notifier->ports[i].index == index)
            return &notifier->ports[i];
    if (notifier->count == MAX_PORTS)
        return NULL;
    /* A new port is news only if something is wrong with it. */
    notifier->ports[notifier->count] = (struct told){index, health <= HEALTH_UNUSED ? health : HEALTH_OK, 0};
    return &notifier->ports[notifier->count++];
}

void notify_changes(struct notifier *notifier, struct view *view)
{
    struct rows *ports = view_rows(view, &fab_port_table);
    int64_t now_ms = view->now_ms;
    if (!view_snapshot(view, VIEW_PORTS)->mapping)
        return;
    for (size_t i = notifier->count, position; i-- > 0;)
        if (!rows_find(ports, &notifier->ports[i].index, 1, &position))
            notifier->ports[i] = notifier->ports[--notifier->count];

    for (size_t i = 0, sent = 0; i < ports->summary.count && sent < MOST_IN_ONE_CALL; i++) {
        uint32_t health = (uint32_t)rows_number(ports, i, FAB_PORT_HEALTH, now_ms, 0);
        struct told *told = health ? find_told(notifier, rows_at(ports, i)->index[0], health) : NULL;
        if (!told || told->health == health ||
            told->rested_ms > now_ms + (int64_t)(PORT_BURST - 1) * PORT_PERIOD_MS)
            continue;
        send_notification(ports, i, now_ms);
        told->health = health;
        told->rested_ms = MAX(told->rested_ms, now_ms) + PORT_PERIOD_MS;
        sent++;
    }
}
