#include "port_rows.h"

#include "port_far_end.h"

#include "fabric-snmpd/mad/opa_smp.h"

/* An alarm from before the link last changed may be another cable's. */
static void take_module(struct port *port, struct rows *modules, int64_t now_ms)
{
    struct module_news *news = &port->adapter.module;
    size_t position;
    uint64_t cable, changed_ms, excesses, alarms;
    link_drop_alarms(&port->link);
    news->is_present = false;
    if (!rows_find(modules, &port->identity.index, 1, &position))
        return;
    bool is_fresh = now_ms < rows_expiry(modules, position, FRESH_COUNTERS);
    news->is_present = is_fresh;
    if (rows_stored(modules, position, MODULE_IDENTITY, &cable))
        link_take_cable(&port->link, (uint32_t)cable);
    if (now_ms >= rows_expiry(modules, position, FRESH_DERIVED) ||
        !rows_stored(modules, position, MODULE_LINK, &changed_ms) ||
        (int64_t)changed_ms != port->link.changed_ms ||
        !rows_stored(modules, position, MODULE_EXCESSES, &excesses) ||
        !rows_stored(modules, position, MODULE_ALARMS, &alarms))
        return;
    link_take_alarms(&port->link, (unsigned)excesses, (unsigned)alarms);
    news->excesses = (uint16_t)excesses;
    *port->module_alarm = *news->warning = '\0';
    if (alarms)
        rows_text(modules, position, MODULE_ALARM, now_ms, port->module_alarm, sizeof port->module_alarm);
    if (is_fresh)
        rows_stored_text(modules, position, MODULE_WARNING, news->warning, sizeof news->warning);
}

void port_rows_prepare(struct port *port, const struct guid_file *map, struct snapshot *modules,
                       const struct settings *settings, int64_t now_ms)
{
    port_far_end_review(port, map, settings);
    take_module(port, snapshot_rows(modules, &module_table), now_ms);
    details_pass_fec_errors(&port->details, &port->link, now_ms);
}

static void set_mode(struct draft row, size_t speed_column, size_t width_column, struct pcie_mode mode)
{
    draft_set_known(row, speed_column, mode.mts);
    draft_set_known(row, width_column, mode.lanes);
}

/* Starts the row. PCIe errors are not set. */
static struct draft add_adapter_row(const struct adapter *adapter, const struct port_description *description,
                                    uint32_t index, struct snapshot *snapshot)
{
    struct draft row = rows_add(snapshot_rows(snapshot, &adapter_table), &index);
    draft_set_expiry(row, FRESH_STATE, adapter->expires_ms);
    draft_set_text(row, ADAPTER_NAME, description->name);
    draft_set_known_text(row, ADAPTER_MODEL, adapter->product.model);
    draft_set_known_text(row, ADAPTER_PART, adapter->product.part);
    draft_set_known_text(row, ADAPTER_SERIAL, adapter->product.serial);
    draft_set_known_text(row, ADAPTER_FIRMWARE, description->firmware);
    if (!description_driver(description)->lacks_board_id)
        draft_set_known_text(row, ADAPTER_BOARD, description->board_id);
    if (adapter->has_numa_node)
        draft_set(row, ADAPTER_NUMA_NODE, adapter->numa_node);
    if (adapter->has_temperature)
        draft_set_signed(row, ADAPTER_TEMPERATURE, adapter->temperature);
    if (adapter->temperature_limit)
        draft_set_signed(row, ADAPTER_TEMPERATURE_LIMIT, adapter->temperature_limit);
    const struct pcie_link *link = pcie_worst(&adapter->pcie);
    if (link && !link->is_unread) {
        draft_set_text(row, ADAPTER_PCIE_ADDRESS, link->address);
        set_mode(row, ADAPTER_PCIE_SPEED, ADAPTER_PCIE_WIDTH, link->now);
        set_mode(row, ADAPTER_PCIE_BEST_SPEED, ADAPTER_PCIE_BEST_WIDTH, link->best);
        set_mode(row, ADAPTER_PCIE_CARD_SPEED, ADAPTER_PCIE_CARD_WIDTH, link->own);
    }
    return row;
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
    if (port_has_roce_counters(port)) {
        struct draft row = rows_add(snapshot_rows(rows.snapshot, &fab_roce_table), &label.index);
        draft_set_text(row, FAB_ROCE_NAME, label.name);
        totals_fill_row(&port->roce, row, 1);
    }
    if (port->description.is_software)
        return;
    struct draft adapter = add_adapter_row(&port->adapter, &port->description, label.index, rows.snapshot);
    if (!port->link.missing_since_ms)
        details_add_rows(&port->details, &port->link, adapter, rows.snapshot, label.name, rows.now_ms);
}
