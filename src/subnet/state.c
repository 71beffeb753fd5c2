#include "fabric-snmpd/subnet/state.h"

#include "fabric-snmpd/util/array.h"

#include <string.h>

static const struct state_field subnet_fields[] = {
    STATE_FIELD("number", struct subnet, number),
    STATE_FIELD("port", struct subnet, port_name),
    STATE_FIELD("is Omni-Path", struct subnet, is_omni_path),
    STATE_FIELD("probe rounds", struct subnet, probe_rounds),
    STATE_FIELD("is discovered", struct subnet, stage),
    STATE_FIELD("misses", struct subnet, misses),
    STATE_FIELD("told", struct subnet, notified_health),
    STATE_FIELD("has been swept", struct subnet, has_been_swept),
    STATE_FIELD("lacks manager", struct subnet, lacks_manager),
    STATE_FIELD("is past limit", struct subnet, is_past_limit),
    STATE_FIELD("problem", struct subnet, problem),
    STATE_FIELD("send error", struct subnet, send_error),
    STATE_FIELD("send failures", struct subnet, send_failures),
    STATE_FIELD("turn is under way", struct subnet, is_turn_under_way),
    STATE_FIELD("probed", struct subnet, probed_sweep),
    STATE_FIELD("doubted sweeps", struct subnet, doubted_sweeps),
    STATE_FIELD("master", struct subnet, master.guid),
    STATE_FIELD("told master", struct subnet, master.told_guid),
    STATE_FIELD("master's silences", struct subnet, master.silences),
    STATE_FIELD("master is due", struct subnet, master.due_sweep),
    STATE_FIELD("alarm", struct subnet, unrest.value),
    STATE_FIELD("alarm changed", struct subnet, unrest.changed_s),
    STATE_FIELD("alarm's changes", struct subnet, unrest.changes),
    STATE_FIELD("rested", struct subnet, notifications.whole_ms),
    {0},
};

static const struct state_field switch_fields[] = {
    STATE_FIELD("guid", struct fabric_switch, guid),
    STATE_FIELD("port guid", struct fabric_switch, port_guid),
    STATE_FIELD("vendor", struct fabric_switch, vendor_id),
    STATE_FIELD("device", struct fabric_switch, device_id),
    STATE_FIELD("index", struct fabric_switch, index),
    STATE_FIELD("description", struct fabric_switch, description),
    STATE_FIELD("name", struct fabric_switch, name),
    STATE_FIELD("subnet", struct fabric_switch, subnet),
    STATE_FIELD("ports", struct fabric_switch, port_count),
    STATE_FIELD("subnet prefix", struct fabric_switch, address.subnet_prefix),
    STATE_FIELD("capabilities", struct fabric_switch, address.capabilities),
    STATE_FIELD("capabilities 2", struct fabric_switch, address.capabilities2),
    STATE_FIELD("LID", struct fabric_switch, address.lid),
    STATE_FIELD("has a high LID", struct fabric_switch, address.has_high_lid),
    STATE_FIELD("SM LID", struct fabric_switch, address.sm_lid),
    STATE_FIELD("epoch", struct fabric_switch, epoch_ms),
    STATE_FIELD("epoch by the wall clock", struct fabric_switch, epoch_unix_s),
    STATE_FIELD("answered", struct fabric_switch, answered_ms),
    STATE_FIELD("restarted", struct fabric_switch, restarted_ms),
    STATE_FIELD("replaced by", struct fabric_switch, replaced_by),
    STATE_FIELD("is forgotten", struct fabric_switch, is_forgotten),
    STATE_FIELD("degrees", struct fabric_switch, faults.degrees),
    STATE_FIELD("limit", struct fabric_switch, faults.limit),
    STATE_FIELD("failed fans", struct fabric_switch, faults.failed_fans),
    STATE_FIELD("accepted fans", struct fabric_switch, faults.accepted_fans),
    STATE_FIELD("presence", struct fabric_switch, presence),
    STATE_FIELD("last poll", struct fabric_switch, last_poll),
    STATE_FIELD("unread", struct fabric_switch, unread),
    STATE_FIELD("told", struct fabric_switch, notified_health),
    STATE_FIELD("alarm", struct fabric_switch, unrest.value),
    STATE_FIELD("alarm changed", struct fabric_switch, unrest.changed_s),
    STATE_FIELD("alarm's changes", struct fabric_switch, unrest.changes),
    STATE_FIELD("was cut off", struct fabric_switch, was_cut_off),
    STATE_FIELD("has address", struct fabric_switch, has_address),
    STATE_FIELD("need for its address", struct fabric_switch, needs[ASK_ADDRESS - PORT_QUESTIONS]),
    STATE_FIELD("need for its name", struct fabric_switch, needs[ASK_NAME - PORT_QUESTIONS]),
    STATE_FIELD("tick", struct fabric_switch, tick),
    STATE_FIELD("accepted uplinks", struct fabric_switch, accepted_cabling.uplinks),
    STATE_FIELD("accepted spines", struct fabric_switch, accepted_cabling.spines),
    STATE_FIELD("lacks registers", struct fabric_switch, lacks),
    STATE_FIELD("register silences", struct fabric_switch, register_silences),
    {0},
};

static const struct state_field port_fields[] = {
    STATE_FIELD("probe at", struct switch_port, probe_sweep),
    STATE_FIELD("silences", struct switch_port, probe_silences),
    STATE_FIELD("doubts", struct switch_port, doubts),
    STATE_FIELD("told", struct switch_port, notified_health),
    STATE_FIELD("alarm", struct switch_port, unrest.value),
    STATE_FIELD("alarm changed", struct switch_port, unrest.changed_s),
    STATE_FIELD("alarm's changes", struct switch_port, unrest.changes),
    STATE_FIELD("alert", struct switch_port, alert_health),
    STATE_FIELD("is only planned", struct switch_port, is_only_planned),
    STATE_FIELD("joins subnets", struct switch_port, joins_subnets),
    STATE_FIELD("down reason", struct switch_port, reasons.down),
    STATE_FIELD("far down reason", struct switch_port, reasons.far_down),
    STATE_FIELD("offline reason", struct switch_port, reasons.offline),
    STATE_FIELD("reason in Initialize", struct switch_port, reasons.initialize),
    STATE_FIELD("has a cage", struct switch_port, reasons.has_cage),
    STATE_FIELD("is receiving", struct switch_port, is_receiving),
    STATE_FIELD("need for its state", struct switch_port, needs[ASK_STATE]),
    STATE_FIELD("need for its neighbour", struct switch_port, needs[ASK_NEIGHBOUR]),
    STATE_FIELD("need for its neighbour's name", struct switch_port, needs[ASK_NEIGHBOUR_NAME]),
    STATE_FIELD("need for its host's end", struct switch_port, needs[ASK_HOST_END]),
    STATE_FIELD("unread", struct switch_port, unread),
    STATE_FIELD("first unjudged down", struct switch_port, downs.first_ms),
    STATE_FIELD("last down", struct switch_port, downs.last_ms),
    STATE_FIELD("unjudged downs", struct switch_port, downs.count),
    STATE_FIELD("newest downs", struct switch_port, downs.newest),
    STATE_FIELD("returned", struct switch_port, returned_ms),
    STATE_FIELD("absences", struct switch_port, downs.absences),
    {0},
};

static const struct state_field host_fields[] = {
    STATE_FIELD("LID", struct host_end, lid),
    STATE_FIELD("has a high LID", struct host_end, has_high_lid),
    STATE_FIELD("device", struct host_end, device_id),
    STATE_FIELD("errors", struct host_end, errors_hash),
    STATE_FIELD("due", struct host_end, due_sweep),
    STATE_FIELD("silences", struct host_end, silences),
    STATE_FIELD("left out", struct host_end, left_out_ms),
    STATE_FIELD("siblings' words", struct host_end, sibling_words),
    STATE_FIELD("has a sibling", struct host_end, has_sibling),
    STATE_FIELD("has an active sibling", struct host_end, has_active_sibling),
    STATE_FIELD("is left out", struct host_end, is_left_out),
    STATE_FIELD("is rail down", struct host_end, is_rail_down),
    STATE_FIELD("may stay down", struct host_end, may_stay_down),
    {0},
};

/* Enough that the first reading after a restart confirms an alarm. */
static const struct state_field module_fields[] = {
    STATE_FIELD("module serial", struct module, serial),
    STATE_FIELD("module excesses", struct module, excesses),
    STATE_FIELD("module read", struct module, when.read_ms),
    STATE_FIELD("module expires", struct module, when.expires_ms),
    {0},
};

void topology_save(const struct topology *topology, struct state_writer *writer)
{
    /* The first names of a state take one byte each, so the commonest come first. No reader takes these. */
    if (topology->count)
        totals_save(&topology->switches[0]->ports->link.totals, writer);
    state_begin(writer, "topology");
    state_put(writer, "sweep", topology->sweep);
    state_put(writer, "has flaps", 1);
    for (size_t i = 0; i < MAX_SUBNETS; i++) {
        state_begin(writer, "subnet");
        state_put_fields(writer, subnet_fields, &topology->subnets[i]);
    }
    for (size_t i = 0; i < topology->count; i++) {
        const struct fabric_switch *sw = topology->switches[i];
        state_begin(writer, "switch");
        state_put_fields(writer, switch_fields, sw);
        FOR_EACH_PORT (port, sw) {
            state_begin(writer, "port");
            state_put_fields(writer, port_fields, port);
            far_end_save(&port->far, writer);
            if (port->module && module_kinds(port->module->excesses))
                state_put_fields(writer, module_fields, port->module);
            link_save(&port->link, writer);
            if (!port->host)
                continue;
            state_begin(writer, "host");
            state_put_fields(writer, host_fields, port->host);
            link_save(&port->host->link, writer);
        }
    }
}

/* Version 0.2.0 saved a flag, and the sweeps in a row in which the switch was silent. */
static void take_old_presence(struct fabric_switch *sw, struct state_record *record)
{
    uint64_t misses;
    bool is_suspect = state_get(record, "lone misses", &(uint64_t){0});
    if (state_get(record, "is dead", &(uint64_t){0}))
        sw->presence = DEAD;
    else if (!state_get(record, "misses", &misses))
        return;
    else if (misses >= SWEEPS_FOR_PROOF)
        sw->presence = is_suspect ? OUT_OF_REACH_AND_SUSPECT : OUT_OF_REACH;
    else
        sw->presence = is_suspect ? MISSED_AND_SUSPECT : MISSED;
}

/* Version 0.2.0 judged every link-down of a link between switches, and kept no flaps apart. So those of a
 * record that has just been restored become flaps, or a flapping link would get an all-clear. */
static void take_old_flaps(struct link *link, struct state_record *record)
{
    static const struct {
        enum watch downs, flaps;
    } pairs[] = {{WATCH_LINK_DOWNS, WATCH_FLAPS}, {WATCH_DAILY_LINK_DOWNS, WATCH_DAILY_FLAPS}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (!state_is(record, watch_traits[pairs[i].downs].name))
            continue;
        uint64_t time_ms = 0;
        state_get(record, "time", &time_ms);
        uint64_t downs = history_count(&link->history, pairs[i].downs, (int64_t)time_ms);
        uint64_t flaps = history_count(&link->history, pairs[i].flaps, (int64_t)time_ms);
        link_add_events(link, pairs[i].flaps, downs - MIN(flaps, downs), (int64_t)time_ms);
    }
}

static void restore_switch(struct topology_restoring *restoring, struct state_record *record)
{
    struct fabric_switch saved = {0};
    struct topology *topology = restoring->topology;
    state_get_fields(record, switch_fields, &saved);
    bool is_usable = saved.subnet && saved.subnet <= MAX_SUBNETS &&
                     topology->subnets[saved.subnet - 1].number && !topology_find(topology, saved.guid);
    restoring->sw =
        is_usable ? topology_add(topology, saved.guid, saved.port_count, saved.subnet, (struct moment){0})
                  : NULL;
    restoring->port = NULL;
    restoring->link = NULL;
    if (!restoring->sw)
        return;
    saved.ports = restoring->sw->ports;
    *restoring->sw = saved;
    restoring->sw->presence = saved.presence < PRESENCE_COUNT ? saved.presence : MISSED;
    take_old_presence(restoring->sw, record);
    for (size_t i = 0; i < SWITCH_QUESTIONS; i++)
        restoring->sw->needs[i] = MIN(saved.needs[i], NEED_CHANGE);
}

static void restore_port(struct topology_restoring *restoring, struct state_record *record)
{
    struct fabric_switch *sw = restoring->sw;
    struct switch_port *port = restoring->port = restoring->port ? restoring->port + 1 : sw->ports;
    if (port == sw->ports + sw->port_count) {
        *restoring = (struct topology_restoring){.topology = restoring->topology,
                                                 .lacks_flaps = restoring->lacks_flaps};
        return;
    }
    port->needs[ASK_STATE] = NEED_NONE;
    state_get_fields(record, port_fields, port);
    for (size_t i = 0; i < PORT_QUESTIONS; i++)
        port->needs[i] = MIN(port->needs[i], NEED_CHANGE);
    struct far_end far = {0};
    far_end_restore(&far, record);
    switch_port_set_far(restoring->topology, port, &far, 0);
    restoring->link = &port->link;
    struct module module = {0};
    state_get_fields(record, module_fields, &module);
    if (module.when.read_ms)
        port->module = memcpy(array_new(1, sizeof module), &module, sizeof module);
}

void topology_restore(struct topology_restoring *restoring, struct state_record *record)
{
    uint64_t sweep;
    if (state_is(record, "switch")) {
        restore_switch(restoring, record);
    } else if (restoring->sw && state_is(record, "port")) {
        restore_port(restoring, record);
    } else if (restoring->port && restoring->port->host && state_is(record, "host")) {
        state_get_fields(record, host_fields, restoring->port->host);
        restoring->link = &restoring->port->host->link;
    } else if (restoring->link) {
        link_restore(restoring->link, record);
        if (restoring->lacks_flaps && restoring->port && switch_port_is_trunk(restoring->port))
            take_old_flaps(restoring->link, record);
    } else if (state_is(record, "subnet")) {
        struct subnet subnet = {0};
        state_get_fields(record, subnet_fields, &subnet);
        if (subnet.number && subnet.number <= MAX_SUBNETS)
            restoring->topology->subnets[subnet.number - 1] = subnet;
    } else if (state_is(record, "topology") && state_get(record, "sweep", &sweep)) {
        restoring->topology->sweep = (uint32_t)sweep;
        restoring->lacks_flaps = !state_get(record, "has flaps", &(uint64_t){0});
    }
}
