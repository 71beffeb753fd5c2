#include "port_rows.h"

#include "fabric-snmpd/mad/opa.h"

/* An alarm from before the link last changed may be another cable's. */
static void take_alarms(struct port *port, struct rows *modules, int64_t now_ms)
{
    size_t position;
    uint64_t changed_ms, excesses, alarms;
    struct value words;
    port->link.alarms = 0;
    if (!rows_find(modules, &port->identity.index, 1, &position) ||
        !rows_read(modules, position, MODULE_ALARM, now_ms, &words) ||
        !rows_stored(modules, position, MODULE_LINK, &changed_ms) ||
        (int64_t)changed_ms != port->link.changed_ms ||
        !rows_stored(modules, position, MODULE_EXCESSES, &excesses) ||
        !rows_stored(modules, position, MODULE_ALARMS, &alarms))
        return;
    link_take_alarms(&port->link, (unsigned)excesses, (unsigned)alarms);
    TEXT_COPY(port->module_alarm, words.text);
}

void port_rows_prepare(struct port *port, const struct guid_file *map, struct snapshot *modules,
                       const struct settings *settings, int64_t now_ms)
{
    if (settings->no_far_end && port->link.technology == TECHNOLOGY_INFINIBAND)
        port->neighbour.node = (struct neighbour_node){0};
    neighbour_name(&port->neighbour.node, port->link.technology, map, &port->far_names);
    take_alarms(port, snapshot_rows(modules, &module_table), now_ms);
}

void port_rows_add(const struct port *port, struct link_rows rows)
{
    struct port_label label = port_label(port);
    char reasons[2][MESSAGE_SIZE / 4];
    opa_describe_down_reason(port->neighbour.down_reason, reasons[0], sizeof reasons[0]);
    opa_describe_down_reason(port->neighbour.far_down_reason, reasons[1], sizeof reasons[1]);
    label.down_reason = reasons[0];
    label.far_down_reason = reasons[1];
    rows.link = &port->link;
    rows.label = &label;
    link_rows_add(&rows);
    if (port->has_if_mib_rows)
        link_rows_add_if_mib(&rows);
    if (port->roce.set && *port->description.device) {
        struct draft row = rows_add(snapshot_rows(rows.snapshot, &fab_roce_table), &label.index);
        draft_set_text(row, FAB_ROCE_NAME, label.name);
        totals_fill_row(&port->roce, row, 1);
    }
    if (port->description.is_software)
        return;
    struct draft adapter = adapter_add_row(&port->adapter, &port->description, label.index, rows.snapshot);
    if (!port->link.missing_since_ms)
        details_add_rows(&port->details, &port->link, adapter, rows.snapshot, label.name, rows.now_ms);
}
