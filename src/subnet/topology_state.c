#include "topology_state.h"

#include "fabric-snmpd/util/array.h"

#include <string.h>

static const struct state_field subnet_fields[] = {
    STATE_FIELD("number", struct subnet, number),
    STATE_FIELD("port", struct subnet, port_name),
    STATE_FIELD("is discovered", struct subnet, is_discovered),
    STATE_FIELD("misses", struct subnet, misses),
    STATE_FIELD("told", struct subnet, told_health),
    STATE_FIELD("has been swept", struct subnet, has_been_swept),
    STATE_FIELD("lacks manager", struct subnet, lacks_manager),
    STATE_FIELD("is past limit", struct subnet, is_past_limit),
    STATE_FIELD("problem", struct subnet, problem),
    STATE_FIELD("next", struct subnet, next_guid),
    STATE_FIELD("rested", struct subnet, rested_ms),
    {0},
};

static const struct state_field switch_fields[] = {
    STATE_FIELD("guid", struct ib_switch, guid),
    STATE_FIELD("port guid", struct ib_switch, port_guid),
    STATE_FIELD("vendor", struct ib_switch, vendor_id),
    STATE_FIELD("device", struct ib_switch, device_id),
    STATE_FIELD("index", struct ib_switch, index),
    STATE_FIELD("description", struct ib_switch, description),
    STATE_FIELD("name", struct ib_switch, name),
    STATE_FIELD("subnet", struct ib_switch, subnet),
    STATE_FIELD("ports", struct ib_switch, port_count),
    STATE_FIELD("subnet prefix", struct ib_switch, address.subnet_prefix),
    STATE_FIELD("capabilities", struct ib_switch, address.capabilities),
    STATE_FIELD("capabilities 2", struct ib_switch, address.capabilities2),
    STATE_FIELD("LID", struct ib_switch, address.lid),
    STATE_FIELD("SM LID", struct ib_switch, address.sm_lid),
    STATE_FIELD("epoch", struct ib_switch, epoch_ms),
    STATE_FIELD("epoch by the wall clock", struct ib_switch, epoch_unix_s),
    STATE_FIELD("answered", struct ib_switch, answered_ms),
    STATE_FIELD("misses", struct ib_switch, misses),
    STATE_FIELD("lone misses", struct ib_switch, lone_misses),
    STATE_FIELD("unread", struct ib_switch, unread),
    STATE_FIELD("told", struct ib_switch, told_health),
    STATE_FIELD("is dead", struct ib_switch, is_dead),
    STATE_FIELD("was cut off", struct ib_switch, was_cut_off),
    STATE_FIELD("has address", struct ib_switch, has_address),
    STATE_FIELD("needs address", struct ib_switch, needs_address),
    STATE_FIELD("lacks registers", struct ib_switch, lacks),
    STATE_FIELD("register silences", struct ib_switch, register_silences),
    STATE_FIELD("probed", struct ib_switch, probed_sweep),
    {0},
};

static const struct state_field port_fields[] = {
    STATE_FIELD("far guid", struct switch_port, far.guid),
    STATE_FIELD("far port guid", struct switch_port, far.port_guid),
    STATE_FIELD("far kind", struct switch_port, far.kind),
    STATE_FIELD("far port", struct switch_port, far.port),
    STATE_FIELD("probe at", struct switch_port, probe_sweep),
    STATE_FIELD("silences", struct switch_port, probe_silences),
    STATE_FIELD("doubts", struct switch_port, doubts),
    STATE_FIELD("told", struct switch_port, told_health),
    STATE_FIELD("is receiving", struct switch_port, is_receiving),
    STATE_FIELD("needs state", struct switch_port, needs_state),
    STATE_FIELD("needs probe", struct switch_port, needs_probe),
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

struct saved_text {
    char text[NODE_DESCRIPTION_SIZE];
};

static const struct state_field description_fields[] = {
    STATE_FIELD("far description", struct saved_text, text), {0}};

void topology_save(const struct topology *topology, struct state_writer *writer)
{
    state_begin(writer, "topology");
    state_put(writer, "sweep", topology->sweep);
    for (size_t i = 0; i < MAX_SUBNETS; i++) {
        state_begin(writer, "subnet");
        state_put_fields(writer, subnet_fields, &topology->subnets[i]);
    }
    for (size_t i = 0; i < topology->count; i++) {
        const struct ib_switch *sw = topology->switches[i];
        state_begin(writer, "switch");
        state_put_fields(writer, switch_fields, sw);
        for (const struct switch_port *port = sw->ports; port < sw->ports + sw->port_count; port++) {
            state_begin(writer, "port");
            state_put_fields(writer, port_fields, port);
            if (port->far.description)
                state_put_fields(writer, description_fields, port->far.description);
            if (port->module && module_kinds(port->module->excesses))
                state_put_fields(writer, module_fields, port->module);
            link_save(&port->link, writer);
        }
    }
}

static void restore_switch(struct topology_restoring *restoring, struct state_record *record)
{
    struct ib_switch saved = {0};
    struct topology *topology = restoring->topology;
    state_get_fields(record, switch_fields, &saved);
    bool is_usable = saved.subnet && saved.subnet <= MAX_SUBNETS &&
                     topology->subnets[saved.subnet - 1].number && !topology_find(topology, saved.guid);
    restoring->sw = is_usable ? topology_add(topology, saved.guid, saved.port_count, saved.subnet, 0) : NULL;
    restoring->port = NULL;
    if (restoring->sw) {
        saved.ports = restoring->sw->ports;
        *restoring->sw = saved;
    }
}

static void restore_port(struct topology_restoring *restoring, struct state_record *record)
{
    struct ib_switch *sw = restoring->sw;
    struct switch_port *port = restoring->port = restoring->port ? restoring->port + 1 : sw->ports;
    if (port == sw->ports + sw->port_count) {
        *restoring = (struct topology_restoring){.topology = restoring->topology};
        return;
    }
    struct saved_text description = {""};
    port->needs_state = false;
    state_get_fields(record, port_fields, port);
    state_get_fields(record, description_fields, &description);
    port->far.kind = port->far.kind <= NODE_ROUTER ? port->far.kind : NODE_NONE;
    port->far.description = *description.text ? allocated(strdup(description.text)) : NULL;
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
    } else if (restoring->port) {
        link_restore(&restoring->port->link, record);
    } else if (state_is(record, "subnet")) {
        struct subnet subnet = {0};
        state_get_fields(record, subnet_fields, &subnet);
        if (subnet.number && subnet.number <= MAX_SUBNETS)
            restoring->topology->subnets[subnet.number - 1] = subnet;
    } else if (state_is(record, "topology") && state_get(record, "sweep", &sweep)) {
        restoring->topology->sweep = (uint32_t)sweep;
    }
}
