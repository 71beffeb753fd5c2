#include "notify.h"

#include "varbind.h"

#include "fabric-snmpd/query/tree.h"

/* Hundreds at once would deadlock AgentX. */
enum { MOST_IN_ONE_CALL = 32 };

struct notification {
    oid number;
    size_t columns[7]; /* 0 ends them */
};

static const struct notification port_change = {1,
                                                {FAB_PORT_NAME, FAB_PORT_HEALTH, FAB_PORT_HEALTH_REASON,
                                                 FAB_PORT_FAR_END, FAB_PORT_FAR_PORT,
                                                 FAB_PORT_FAR_PORT_NAME}};
static const struct notification subnet_change = {2,
                                                  {EVENT_SUBJECT, EVENT_CONTEXT, EVENT_HEALTH, EVENT_REASON}};

static void send_notification(const struct notification *kind, struct rows *rows, size_t position,
                              int64_t now_ms)
{
    static const oid trap_oid_object[] = {1, 3, 6, 1, 6, 3, 1, 1, 4, 1, 0};
    const oid health_change[] = {FAB_MIB, 0, kind->number};
    const size_t *columns = kind->columns;

    netsnmp_variable_list *varbinds = NULL;
    snmp_varlist_add_variable(&varbinds, trap_oid_object, COUNT_OF(trap_oid_object), ASN_OBJECT_ID,
                              health_change, sizeof health_change);
    for (size_t i = 0; columns[i]; i++) {
        struct value value;
        struct object_id name;
        if (!rows_read(rows, position, columns[i], now_ms, &value))
            continue;
        tree_name_cell(&name, &rows->table->entry, columns[i], rows_at(rows, position)->index, 1);
        netsnmp_variable_list *varbind =
            allocated(snmp_varlist_add_variable(&varbinds, NULL, 0, ASN_NULL, NULL, 0));
        varbind_set_name(varbind, &name);
        varbind_set_value(varbind, &value, 0);
    }
    send_v2trap(varbinds);
    snmp_free_varbind(varbinds);
}

void notify_changes(struct notify_limit *limit, struct view *view)
{
    struct rows *ports = view_rows(view, &fab_port_table);
    if (!view_snapshot(view, COLLECTOR_PORTS)->file.bytes)
        return;
    notify_limit_prune(limit, ports);
    for (size_t i = 0, sent = 0; i < ports->summary.count && sent < MOST_IN_ONE_CALL; i++) {
        enum health health = (enum health)rows_number(ports, i, FAB_PORT_HEALTH, view->now_ms, 0);
        if (health && notify_limit_allows(limit, rows_at(ports, i)->index[0], health, view->now_ms)) {
            send_notification(&port_change, ports, i, view->now_ms);
            sent++;
        }
    }
}

void notify_events(uint64_t *last_sent, struct view *view)
{
    struct rows *events = view_rows(view, &event_table);
    size_t count = events->summary.count;
    /* The collector has lost its state, and counts afresh. */
    if (count && rows_at(events, count - 1)->index[0] < *last_sent)
        *last_sent = 0;
    for (size_t i = 0; i < count; i++) {
        if (rows_at(events, i)->index[0] > *last_sent) {
            *last_sent = rows_at(events, i)->index[0];
            send_notification(&subnet_change, events, i, view->now_ms);
        }
    }
}
