#include "fabric-snmpd/subnet/rows.h"

#include "fabric-snmpd/link/link_rows.h"
#include "fabric-snmpd/link/notice_rows.h"
#include "fabric-snmpd/mib/worst.h"
#include "fabric-snmpd/subnet/alerts.h"
#include "fabric-snmpd/subnet/levels.h"

static struct draft add_scalars(struct snapshot *snapshot, const struct table *table)
{
    return rows_add(snapshot_rows(snapshot, table), &(uint32_t){0});
}

static const char *technology_name(const struct fabric_switch *sw)
{
    return switch_technology(sw) == TECHNOLOGY_OMNI_PATH ? "Omni-Path" : "InfiniBand";
}

static void add_system(struct snapshot *snapshot, const struct fabric_switch *sw)
{
    enum { SERVES_DATA_LINK = 2 };
    static const uint32_t object_id[] = {FAB_SWITCH_OBJECT_ID};
    char description[MESSAGE_SIZE];
    /* LibreNMS tells an operating system from this text, so none of it comes from the fabric. */
    TEXT_FORMAT(description, "%s switch, %u ports, vendor 0x%06x, device 0x%04x, read by fabric-snmpd",
                technology_name(sw), sw->port_count, sw->vendor_id, sw->device_id);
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
static void add_neighbour(struct snapshot *snapshot, enum technology technology,
                          const struct port_label *label, const struct far_names *far)
{
    static const char *const kinds[][NODE_ROUTER + 1] = {
        [TECHNOLOGY_INFINIBAND] = {[NODE_HOST] = "InfiniBand host",
                                   [NODE_SWITCH] = "InfiniBand switch",
                                   [NODE_ROUTER] = "InfiniBand router"},
        [TECHNOLOGY_OMNI_PATH] = {[NODE_HOST] = "Omni-Path host",
                                  [NODE_SWITCH] = "Omni-Path switch",
                                  [NODE_ROUTER] = "Omni-Path router"}};
    struct draft row = rows_add(snapshot_rows(snapshot, &lldp_port_table), &label->index);
    draft_set(row, LLDP_PORT_KIND, LLDP_PORT_IS_NAMED);
    draft_set_text(row, LLDP_PORT, label->name);
    if (!far)
        return;
    row = rows_add(snapshot_rows(snapshot, &lldp_remote_table), (uint32_t[]){0, label->index, 1});
    draft_set(row, LLDP_FAR_CHASSIS_KIND, LLDP_CHASSIS_IS_LOCAL);
    link_rows_set_guid(row, LLDP_FAR_CHASSIS, label->far->guid);
    draft_set(row, LLDP_FAR_PORT_KIND, LLDP_PORT_IS_NAMED);
    draft_set_text(row, LLDP_FAR_PORT, far->port);
    draft_set_text(row, LLDP_FAR_SYSTEM, far->system);
    draft_set_text(row, LLDP_FAR_DESCRIPTION, kinds[technology][label->far->kind]);
}

static void add_chassis(struct snapshot *snapshot, const struct fabric_switch *sw)
{
    const struct chassis *chassis = sw->chassis;
    if (!chassis)
        return;
    struct draft row = rows_add(snapshot_rows(snapshot, &adapter_table), &(uint32_t){1});
    draft_set_expiry(row, FRESH_STATE, chassis->when.expires_ms);
    draft_set_text(row, ADAPTER_NAME, sw->name);
    draft_set_known_text(row, ADAPTER_MODEL, chassis->product.model);
    draft_set_known_text(row, ADAPTER_PART, chassis->product.part);
    draft_set_known_text(row, ADAPTER_SERIAL, chassis->product.serial);
    draft_set_known_text(row, ADAPTER_FIRMWARE, chassis->general.firmware);
    draft_set_known_text(row, ADAPTER_BOARD, chassis->general.board_id);
    draft_set_known(row, ADAPTER_UPTIME, chassis->general.uptime_s);
    draft_set_known(row, ADAPTER_TEMPERATURE, (uint32_t)chassis->temperature);
    draft_set_known(row, ADAPTER_TEMPERATURE_LIMIT, (uint32_t)chassis->temperature_limit);
    for (uint32_t fan = 0; fan < MOST_FANS; fan++) {
        if (!(chassis->fans >> fan & 1))
            continue;
        row = rows_add(snapshot_rows(snapshot, &fan_table), &(uint32_t){fan + 1});
        draft_set_expiry(row, FRESH_STATE, chassis->when.expires_ms);
        draft_set(row, FAN_SPEED, chassis->rpm[fan]);
        if (chassis->has_fan_faults)
            draft_set(row, FAN_STATE,
                      chassis->slow_fans >> fan & 1   ? FAN_TOO_SLOW
                      : chassis->fast_fans >> fan & 1 ? FAN_TOO_FAST
                                                      : FAN_OK);
    }
}

static struct port_label label_of(const struct switch_port *port, const char *name,
                                  const struct far_names *far)
{
    bool is_internal = switch_port_is_internal(port);
    struct port_label label = {
        .index = port->number,
        .number = port->number,
        .name = name,
        .driver = "",
        .firmware = "",
        .pci_address = "",
        .netdev = "",
        .guid = port->sw->port_guid,
        .subnet_prefix = port->sw->address.subnet_prefix,
        .is_virtual = is_internal,
        .may_be_down = !switch_port_is_expected(port),
        .alias = is_internal ? "SHARP aggregation node" : NULL,
        .end = switch_port_end(port),
        .alert_health = port->alert_health,
        .far_lid = port->host ? port->host->lid : 0,
        .wait_per_second = port->has_wait ? &port->wait_per_second : NULL,
    };
    if (port->far.kind && !is_internal) {
        label.far = &port->far;
        label.far_name = far->node;
        label.alias = far->both;
    }
    return label;
}

static void add_notices(struct snapshot *snapshot, const struct switch_port *port, const char *name,
                        const struct port_verdict *result)
{
    const struct fabric_switch *sw = port->sw;
    struct notice_place place = {name, sw->name, sw->guid, port->number};
    if (sw->presence == DEAD)
        return;
    notice_rows_add(snapshot, &result->verdict, &result->subject, place, snapshot->report.expires_ms);
    notice_rows_add(snapshot, &result->host_end, &result->host_subject, place, snapshot->report.expires_ms);
}

/* The subnets' own notices have no switch. */
static void add_own_notice(struct snapshot *snapshot, struct finding finding, const struct fabric_switch *sw)
{
    struct verdict verdict;
    char name[NODE_TEXT_SIZE] = "";
    verdict_clear(&verdict);
    verdict_add(&verdict, finding);
    if (sw && verdict.count)
        names_for_a_shell(sw, name, sizeof name);
    notice_rows_add(snapshot, &verdict, &(struct subject){.name = name},
                    (struct notice_place){.switch_name = sw ? sw->name : NULL, sw ? sw->guid : 0},
                    snapshot->report.expires_ms);
}

static void add_port(struct snapshot *snapshot, struct snapshot *context, const struct judge *judge,
                     struct switch_port *port, struct worst *worst)
{
    struct port_name name = panel_interface_name(port->number),
                     panel_name = panel_port_name(switch_panel(port->sw), port->number);
    struct port_verdict result;
    verdicts_explain_port(judge, port, &result);
    struct port_label label = label_of(port, name.text, &result.far);
    label.panel_name = panel_name.text;
    char reasons[2][MESSAGE_SIZE / 4];
    opa_describe_down_reason(port->reasons.down, reasons[0], sizeof reasons[0]);
    opa_describe_down_reason(port->reasons.far_down, reasons[1], sizeof reasons[1]);
    label.down_reason = reasons[0];
    label.far_down_reason = reasons[1];
    struct link_rows rows = {context,
                             &port->link,
                             &label,
                             &result.verdict,
                             &result.reason,
                             .now_ms = judge->moment.now_ms,
                             judge->moment.boot_unix_ms,
                             snapshot->report.expires_ms,
                             port->host ? &port->host->link : NULL};
    add_notices(snapshot, port, name.text, &result);
    link_rows_add(&rows);
    link_rows_add_if_mib(&rows);
    if (port->module)
        module_add_rows(port->module, port->number, name.text, context);
    /* After a reboot of the watcher, the map keeps the cables that are remembered. */
    bool is_neighbour = label.far && port->link.status.state != LINK_DOWN && port->doubts < SWEEPS_FOR_PROOF;
    add_neighbour(context, port->link.technology, &label, is_neighbour ? &result.far : NULL);
    if (!alerts_is_left_to_far_switch(port))
        worst_add_marked(worst, result.verdict.health, verdict_cause(&result.verdict), panel_name.text,
                         result.reason.text, result.reason.marks);
}

/* The agent serves none of a dead switch's rows, but `links` needs to know whose switch it was. */
static struct worst fill_context(struct snapshot *snapshot, struct snapshot *context,
                                 const struct judge *judge, struct fabric_switch *sw)
{
    struct finding own = verdicts_judge_switch(judge, sw);
    struct worst worst = worst_start("no port has a problem");
    context->report =
        (struct report){.state = sw->presence == DEAD ? REPORT_FAILING : REPORT_OK, .epoch_ms = sw->epoch_ms};
    add_system(context, sw);
    add_chassis(context, sw);
    add_own_notice(snapshot, verdicts_notice_of_switch(judge, sw), sw);
    FOR_EACH_PORT (port, sw)
        add_port(snapshot, context, judge, port, &worst);
    if (own.severity >= HEALTH_DEGRADED ||
        (worst.health == HEALTH_UNKNOWN && switch_reach(sw) == REACH_OUT)) {
        worst = worst_start("");
        struct reason reason = verdicts_explain(own, sw);
        worst_add_marked(&worst, own.severity, own.cause, "", reason.text, reason.marks);
    }
    worst_finish(&worst);
    /* A switch with a link down still carries the traffic of its others. */
    if (sw->presence != DEAD)
        worst.health = MIN(worst.health, HEALTH_DEGRADED);

    struct draft row = add_scalars(context, &fab_node_scalars);
    draft_set_expiry(row, FRESH_DERIVED,
                     worst.health >= HEALTH_DOWN ? NEVER_MS : snapshot->report.expires_ms);
    draft_set(row, NODE_HEALTH, worst.health);
    draft_set(row, NODE_CAUSE, worst.cause);
    draft_set_text(row, NODE_HEALTH_REASON, worst.reason);
    draft_set(row, NODE_PORT_COUNT, sw->port_count);
    draft_set_text(row, NODE_VERSION, FABRIC_SNMPD_VERSION);
    return worst;
}

void subnet_rows_add_switch(struct snapshot *snapshot, struct snapshot *context, const struct judge *judge,
                            struct fabric_switch *sw)
{
    int64_t expires_ms = snapshot->report.expires_ms;
    struct worst worst = fill_context(snapshot, context, judge, sw);
    unsigned active_ports = 0;
    FOR_EACH_PORT (port, sw)
        active_ports += port->link.status.state == LINK_ACTIVE;
    struct draft row = rows_add(snapshot_rows(snapshot, &switch_table), &sw->index);
    draft_set_expiry(row, FRESH_DERIVED, sw->presence == DEAD ? NEVER_MS : expires_ms);
    draft_set_expiry(row, FRESH_STATE, switch_reach(sw) == REACH_ANSWERING ? expires_ms : 0);
    draft_set_text(row, SWITCH_NAME, sw->name);
    draft_set_text(row, SWITCH_CONTEXT, context_name_of(sw->guid).text);
    draft_set_text(row, SWITCH_DESCRIPTION, sw->description);
    draft_set(row, SWITCH_GUID, sw->guid);
    draft_set(row, SWITCH_SUBNET, sw->subnet);
    draft_set_known(row, SWITCH_LID, sw->address.lid);
    draft_set(row, SWITCH_REACH, switch_reach(sw));
    draft_set(row, SWITCH_HEALTH, worst.health);
    draft_set_text(row, SWITCH_REASON, worst.reason);
    draft_set_known(row, SWITCH_REASON_PARTS, reason_marks_pack(worst.marks));
    if (sw->presence == DEAD && sw->answered_ms)
        draft_set(row, SWITCH_SILENT_SINCE,
                  (uint64_t)(judge->moment.boot_unix_ms + sw->answered_ms) / SECOND_MS);
    draft_set(row, SWITCH_CAUSE, worst.cause);
    draft_set(row, SWITCH_PORTS, sw->port_count);
    draft_set(row, SWITCH_ACTIVE_PORTS, active_ports);
    struct uplinks uplinks = levels_count_uplinks(sw);
    draft_set_known(row, SWITCH_LEVEL, sw->level);
    draft_set(row, SWITCH_UPLINKS, uplinks.count);
    draft_set(row, SWITCH_ACTIVE_UPLINKS, uplinks.active);
    draft_set(row, SWITCH_TELLS_WAIT, switch_tells_wait(sw));
    draft_set(row, SWITCH_PANEL, switch_panel(sw));
}

static void add_bad_link(struct snapshot *snapshot, const struct judge *judge, struct switch_port *port)
{
    struct rows *rows = snapshot_rows(snapshot, &bad_link_table);
    struct port_verdict result;
    if (rows->summary.count == MOST_BAD_LINKS)
        return;
    verdicts_explain_port(judge, port, &result);
    struct draft row = rows_add(rows, &(uint32_t){(uint32_t)rows->summary.count + 1});
    draft_set_expiry(row, FRESH_DERIVED, snapshot->report.expires_ms);
    draft_set_text(row, BAD_LINK_SWITCH, port->sw->name);
    draft_set(row, BAD_LINK_PORT, port->number);
    draft_set_known_text(row, BAD_LINK_FAR_END, port->far.kind ? result.far.node : "");
    draft_set_known(row, BAD_LINK_FAR_PORT, port->far.port);
    draft_set(row, BAD_LINK_HEALTH, port->health);
    draft_set_text(row, BAD_LINK_REASON, result.reason.text);
}

/* Adds rows while there is room, and counts all for each subnet. */
static void add_bad_links(struct snapshot *snapshot, const struct judge *judge, enum health health,
                          uint32_t counts[MAX_SUBNETS])
{
    for (size_t i = 0; i < judge->topology->count; i++) {
        struct fabric_switch *sw = judge->topology->switches[i];
        if (sw->presence == DEAD || sw->now.worst_port < health)
            continue;
        FOR_EACH_PORT (port, sw) {
            if (port->health != health || switch_port_end(port) == END_OTHER ||
                alerts_is_left_to_far_switch(port))
                continue;
            counts[sw->subnet - 1]++;
            add_bad_link(snapshot, judge, port);
        }
    }
}

void subnet_rows_add(struct snapshot *snapshot, const struct judge *judge)
{
    const struct topology *topology = judge->topology;
    uint32_t bad_links[MAX_SUBNETS] = {0};
    if (*judge->plan->notice)
        add_own_notice(snapshot, FINDING(UNUSED_PLAN_LINES, .texts = {judge->plan->notice}), NULL);
    for (enum health health = HEALTH_DOWN; health >= HEALTH_DEGRADED; health--)
        add_bad_links(snapshot, judge, health, bad_links);
    for (const struct subnet *subnet = topology->subnets; subnet < topology->subnets + MAX_SUBNETS;
         subnet++) {
        struct subnet_census census =
            subnet->number ? verdicts_count(judge, subnet) : (struct subnet_census){0};
        if (!census.switches)
            continue;
        struct finding finding = verdicts_judge_subnet(judge, subnet, &census);
        struct draft row = rows_add(snapshot_rows(snapshot, &subnet_table), &(uint32_t){subnet->number});
        draft_set_expiry(row, FRESH_DERIVED, snapshot->report.expires_ms);
        draft_set_text(row, SUBNET_PORT, subnet->port_name);
        draft_set(row, SUBNET_HEALTH, finding.severity);
        draft_set_text(row, SUBNET_REASON, verdicts_explain(finding, NULL).text);
        draft_set(row, SUBNET_SWITCHES, census.switches);
        draft_set(row, SUBNET_DEAD, census.dead);
        draft_set(row, SUBNET_OUT_OF_REACH, census.out_of_reach);
        draft_set(row, SUBNET_PORTS, census.ports);
        draft_set(row, SUBNET_BAD_LINKS, bad_links[subnet->number - 1]);
        draft_set_known_text(row, SUBNET_MASTER,
                             subnet->master.silences < SWEEPS_FOR_PROOF ? census.master.text : "");
        draft_set(row, SUBNET_SMPS, subnet->smps);
    }
}
