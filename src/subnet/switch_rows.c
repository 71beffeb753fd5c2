#include "switch_rows.h"

#include "registers.h"

#include "fabric-snmpd/link/link_rows.h"

#include <string.h>

struct building {
    struct snapshot *snapshot;
    const struct judge *judge;
    struct ib_switch *sw;
    int64_t expires_ms, boot_unix_ms;
    struct switch_summary summary;
};

static struct draft add_scalars(struct snapshot *snapshot, const struct table *table)
{
    return rows_add(snapshot_rows(snapshot, table), &(uint32_t){0});
}

static void add_system(struct snapshot *snapshot, const struct ib_switch *sw)
{
    enum { SERVES_DATA_LINK = 2 };
    static const uint32_t object_id[] = {FAB_SWITCH_OBJECT_ID};
    char description[MESSAGE_SIZE];
    /* LibreNMS tells an operating system from this text, so none of it comes from the fabric. */
    TEXT_FORMAT(description,
                "InfiniBand switch, %u ports, vendor 0x%06x, device 0x%04x, read by fabric-snmpd",
                sw->port_count, sw->vendor_id, sw->device_id);
    struct draft row = add_scalars(snapshot, &system_scalars);
    draft_set_text(row, SYSTEM_DESCR, description);
    draft_set_bytes(row, SYSTEM_OBJECT_ID, object_id, sizeof object_id);
    draft_set(row, SYSTEM_UP_TIME, 0);
    draft_set_text(row, SYSTEM_CONTACT, "");
    draft_set_text(row, SYSTEM_NAME, sw->name);
    draft_set_text(row, SYSTEM_LOCATION, "");
    draft_set(row, SYSTEM_SERVICES, SERVES_DATA_LINK);
    draft_set(add_scalars(snapshot, &interfaces_scalars), IF_NUMBER, sw->port_count);

    row = add_scalars(snapshot, &lldp_scalars);
    draft_set(row, LLDP_CHASSIS_KIND, LLDP_CHASSIS_IS_LOCAL);
    link_rows_set_guid(row, LLDP_CHASSIS, sw->guid);
    draft_set_text(row, LLDP_SYSTEM, sw->name);
}

/* It has no management address: every switch would have the node's, and LibreNMS matches devices by it. */
static void add_neighbour(struct snapshot *snapshot, const struct port_label *label,
                          const struct far_names *far)
{
    static const char *const kinds[] = {[NODE_HOST] = "InfiniBand host",
                                        [NODE_SWITCH] = "InfiniBand switch",
                                        [NODE_ROUTER] = "InfiniBand router"};
    struct draft row = rows_add(snapshot_rows(snapshot, &lldp_port_table), &label->index);
    draft_set(row, LLDP_PORT_KIND, LLDP_PORT_IS_NAMED);
    draft_set_text(row, LLDP_PORT, label->name);
    if (!far)
        return;
    row = rows_add(snapshot_rows(snapshot, &lldp_remote_table), (uint32_t[]){0, label->index, 1});
    draft_set(row, LLDP_FAR_CHASSIS_KIND, LLDP_CHASSIS_IS_LOCAL);
    link_rows_set_guid(row, LLDP_FAR_CHASSIS, label->far.guid);
    draft_set(row, LLDP_FAR_PORT_KIND, LLDP_PORT_IS_NAMED);
    draft_set_text(row, LLDP_FAR_PORT, far->port);
    draft_set_text(row, LLDP_FAR_SYSTEM, far->system);
    draft_set_text(row, LLDP_FAR_DESCRIPTION, kinds[label->far.kind]);
}

static void add_port(struct building *building, struct switch_port *port)
{
    const struct judge *judge = building->judge;
    const struct ib_switch *sw = building->sw;
    unsigned number = switch_port_number(sw, port);
    struct port_name name = far_end_port_name(number);
    struct far_names far;
    bool has_far = names_of_far_end(judge->topology, judge->map, &port->far, &far);
    /* SHARP's aggregation node is inside the switch. */
    bool is_internal = port->far.kind == NODE_HOST && strstr(port->far.description ?: "", "Aggregation Node");
    struct verdict verdict;
    switch_port_judge(judge, sw, port, &verdict);
    link_date_findings(&port->link, &verdict, judge->now_ms);
    struct reason reason = switch_port_reason(sw, port, &verdict, has_far ? &far : NULL);
    struct port_label label = {number,
                               (uint8_t)number,
                               name.text,
                               "",
                               "",
                               "",
                               "",
                               .guid = sw->port_guid,
                               .subnet_prefix = sw->address.subnet_prefix,
                               .is_virtual = is_internal,
                               .may_be_down = !switch_port_is_trunk(port),
                               .far.alias = is_internal ? "SHARP aggregation node" : NULL,
                               .wait_per_second = port->has_wait ? &port->wait_per_second : NULL};
    if (has_far && !is_internal)
        label.far = (struct far_label){far.node, far.both, port->far.guid, port->far.port, port->far.kind};
    struct link_rows rows = {
        building->snapshot,     &port->link,         &label, &verdict, &reason, 0, judge->now_ms,
        building->boot_unix_ms, building->expires_ms};
    link_rows_add(&rows);
    link_rows_add_if_mib(&rows);
    if (port->module)
        module_add_rows(port->module, number, name.text, building->snapshot);
    /* After a reboot of the watcher, the map keeps the cables that are remembered. */
    bool is_neighbour =
        label.far.name && port->link.status.state != LINK_DOWN && port->doubts < SWEEPS_FOR_PROOF;
    add_neighbour(building->snapshot, &label, is_neighbour ? &far : NULL);
    port->health = (uint8_t)verdict.health;
    building->summary.active_ports += port->link.status.state == LINK_ACTIVE;
    worst_add(&building->summary.worst, verdict.health, verdict_cause(&verdict), name.text, reason.text);
}

struct switch_summary switch_rows_add(struct snapshot *snapshot, const struct judge *judge,
                                      struct ib_switch *sw, int64_t expires_ms)
{
    struct building building = {snapshot,
                                judge,
                                sw,
                                expires_ms,
                                clock_boot_unix_ms(),
                                .summary.worst = worst_start("no port has a problem")};
    struct worst *verdict = &building.summary.worst;
    snapshot->report =
        (struct report){.state = sw->is_dead ? REPORT_FAILING : REPORT_OK, .epoch_ms = sw->epoch_ms};
    add_system(snapshot, sw);
    registers_add_rows(sw, snapshot);
    for (struct switch_port *port = sw->ports; port < sw->ports + sw->port_count; port++)
        add_port(&building, port);
    /* The agent serves none of its rows, but `links` needs to know whose switch it was. */
    if (sw->is_dead || (verdict->health == HEALTH_UNKNOWN && switch_reach(sw) == REACH_OUT)) {
        struct finding finding = sw->is_dead ? FINDING(SWITCH_DEAD) : FINDING(SWITCH_OUT_OF_REACH);
        *verdict = worst_start("");
        worst_add(verdict, finding.severity, finding.cause, "", finding_reason(finding, sw).text);
    }
    worst_finish(verdict);
    if (sw->is_dead)
        return (struct switch_summary){*verdict, 0};

    struct draft row = add_scalars(snapshot, &fab_node_scalars);
    draft_set_expiry(row, FRESH_DERIVED, verdict->health >= HEALTH_DOWN ? NEVER_MS : expires_ms);
    draft_set(row, NODE_HEALTH, verdict->health);
    draft_set(row, NODE_CAUSE, verdict->cause);
    draft_set_text(row, NODE_HEALTH_REASON, verdict->reason);
    draft_set(row, NODE_PORT_COUNT, sw->port_count);
    draft_set_text(row, NODE_VERSION, FABRIC_SNMPD_VERSION);
    return building.summary;
}
