#include "fabric-snmpd/subnet/memory.h"

#include "fabric-snmpd/link/remembered.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/hash.h"

/* What this file has of each beyond its own members. An alarm that was told of is owed an all-clear. */
struct subnet_extras {
    uint8_t told;
    bool lacks_master;
};

struct switch_extras {
    uint8_t told;
    bool is_dead;
};

struct port_extras {
    uint8_t number, told;
    bool was_active, is_down, is_rail_down, may_stay_down, joins_subnets;
};

/* These names are a stored format. */
static const struct state_field subnet_fields[] = {
    STATE_FIELD("number", struct subnet, number),
    STATE_FIELD("port", struct subnet, port_name),
    STATE_FIELD("omni_path", struct subnet, is_omni_path),
    STATE_FIELD("master", struct subnet, master.told_guid),
    {0},
};
static const struct state_field subnet_extra_fields[] = {
    STATE_FIELD("told", struct subnet_extras, told),
    STATE_FIELD("no_master", struct subnet_extras, lacks_master),
    {0},
};
static const struct state_field switch_fields[] = {
    STATE_FIELD("guid", struct fabric_switch, guid),
    STATE_FIELD("port_guid", struct fabric_switch, port_guid),
    STATE_FIELD("name", struct fabric_switch, name),
    STATE_FIELD("description", struct fabric_switch, description),
    STATE_FIELD("vendor_id", struct fabric_switch, vendor_id),
    STATE_FIELD("device_id", struct fabric_switch, device_id),
    STATE_FIELD("subnet", struct fabric_switch, subnet),
    STATE_FIELD("port_count", struct fabric_switch, port_count),
    STATE_FIELD("up_since", struct fabric_switch, epoch_unix_s),
    STATE_FIELD("forgotten", struct fabric_switch, is_forgotten),
    STATE_FIELD("hot_degrees", struct fabric_switch, faults.degrees),
    STATE_FIELD("hot_limit", struct fabric_switch, faults.limit),
    STATE_FIELD("failed_fans", struct fabric_switch, faults.failed_fans),
    STATE_FIELD("accepted_fans", struct fabric_switch, faults.accepted_fans),
    STATE_FIELD("accepted_uplinks", struct fabric_switch, accepted_cabling.uplinks),
    STATE_FIELD("accepted_spines", struct fabric_switch, accepted_cabling.spines),
    {0},
};
static const struct state_field switch_extra_fields[] = {
    STATE_FIELD("dead", struct switch_extras, is_dead),
    STATE_FIELD("told", struct switch_extras, told),
    {0},
};
static const struct state_field port_fields[] = {
    STATE_FIELD("number", struct port_extras, number),
    STATE_FIELD("was_active", struct port_extras, was_active),
    STATE_FIELD("down", struct port_extras, is_down),
    STATE_FIELD("told", struct port_extras, told),
    STATE_FIELD("rail_down", struct port_extras, is_rail_down),
    STATE_FIELD("may_stay_down", struct port_extras, may_stay_down),
    STATE_FIELD("joins_subnets", struct port_extras, joins_subnets),
    {0},
};

static uint8_t if_alarm(uint8_t health)
{
    return health > HEALTH_UNUSED && health <= HEALTH_MISSING ? health : 0;
}

static struct subnet_extras subnet_extras_of(const struct subnet *subnet)
{
    return (struct subnet_extras){if_alarm(subnet->notified_health),
                                  subnet->master.guid && subnet->master.silences >= MOST_UNREAD_SWEEPS};
}

static struct switch_extras switch_extras_of(const struct fabric_switch *sw)
{
    return (struct switch_extras){if_alarm(sw->notified_health), sw->presence == DEAD};
}

struct remembered_port {
    struct port_extras extras;
    struct remembered_link link, host;
};

/* False if there is nothing to remember of it. */
static bool take_port(struct remembered_port *remembered, const struct switch_port *port)
{
    static const struct far_end nowhere;
    const struct link_memory *memory = &port->link.memory;
    const struct host_end *host = port->host;
    bool is_cabled = port->far.kind && port->doubts < SWEEPS_FOR_PROOF && !port->is_only_planned;
    remembered->extras = (struct port_extras){port->number,
                                              if_alarm(port->notified_health),
                                              is_cabled && memory->was_active,
                                              is_cabled && memory->condition != CONDITION_UP,
                                              host && host->is_rail_down,
                                              host && host->may_stay_down,
                                              port->joins_subnets};
    remembered_take(&remembered->link, &port->link, is_cabled ? &port->far : &nowhere);
    remembered->host.findings.count = remembered->host.memory.accepted_notices = 0;
    if (host && (host->link.open.count || host->link.memory.accepted_notices))
        remembered_take(&remembered->host, &host->link, &nowhere);
    return is_cabled || remembered->extras.told || remembered->link.findings.count;
}

static bool has_host_end(const struct remembered_port *port)
{
    return port->host.findings.count || port->host.memory.accepted_notices;
}

static uint64_t hash_switch(const struct fabric_switch *sw)
{
    struct switch_extras extras = switch_extras_of(sw);
    uint64_t hash = memory_hash_fields(hash_bytes(0, &extras, sizeof extras), switch_fields, sw);
    FOR_EACH_PORT (port, sw) {
        struct remembered_port remembered;
        if (!take_port(&remembered, port))
            continue;
        hash =
            remembered_hash(hash_bytes(hash, &remembered.extras, sizeof remembered.extras), &remembered.link);
        hash = has_host_end(&remembered) ? remembered_hash(hash, &remembered.host) : hash;
    }
    return hash;
}

/* The parts are added up, so that the file's can be taken one at a time and in any order. */
static uint64_t hash_facts(const struct topology *topology)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < MAX_SUBNETS; i++) {
        struct subnet_extras extras = subnet_extras_of(&topology->subnets[i]);
        hash = memory_hash_fields(hash_bytes(hash, &extras, sizeof extras), subnet_fields,
                                  &topology->subnets[i]);
    }
    for (size_t i = 0; i < topology->count; i++)
        hash += hash_switch(topology->switches[i]);
    return hash;
}

/*
 * On a congested fabric some notice of discards begins or ends in every sweep. So they are not among the
 * facts, and while there is one, the file is written once in each period of the findings' kept times. 0 if
 * there is none.
 */
static uint32_t period_of_discards(const struct topology *topology)
{
    uint32_t period = 0;
    for (size_t i = 0; i < topology->count; i++)
        FOR_EACH_PORT (port, topology->switches[i])
            if (port->link.open.count && open_findings_find(&port->link.open, CAUSE_DISCARDS))
                period = MAX(period, port->link.open.kept_period + 1);
    return period;
}

struct recall {
    struct topology topology;
    struct moment moment;
    bool only_hashes; /* so each switch is dropped as soon as it is read */
    uint64_t dropped_hash;
};

static bool read_port(json_object *json, struct fabric_switch *sw, const struct recall *recall)
{
    struct port_extras extras = {0};
    struct remembered_link link;
    if (!memory_get_fields(json, port_fields, &extras) || !remembered_get(json, &link, recall->moment) ||
        !extras.number || extras.number > sw->port_count || sw->ports[extras.number - 1].far.kind)
        return false;
    struct switch_port *port = &sw->ports[extras.number - 1];
    link.memory.was_active = extras.was_active;
    link.memory.condition = extras.is_down ? CONDITION_DOWN : CONDITION_UP;
    link_recall(&port->link, &link.memory, &link.findings);
    switch_port_set_far(&recall->topology, port, &link.far, recall->moment.now_ms);
    port->notified_health = if_alarm(extras.told);
    port->joins_subnets = extras.joins_subnets;
    if (!port->host)
        return true;
    port->host->is_rail_down = port->host->has_active_sibling = extras.is_rail_down;
    port->host->may_stay_down = extras.may_stay_down;
    if (remembered_get(json_object_object_get(json, "host_end"), &link, recall->moment))
        link_recall(&port->host->link, &link.memory, &link.findings);
    return true;
}

static bool read_switch(json_object *json, void *context)
{
    struct recall *recall = context;
    struct topology *topology = &recall->topology;
    struct fabric_switch found = {0};
    struct switch_extras extras = {0};
    json_object *ports = json_object_object_get(json, "ports");
    if (!memory_get_fields(json, switch_fields, &found) ||
        !memory_get_fields(json, switch_extra_fields, &extras) || !found.guid || !found.port_count ||
        found.port_count == UINT8_MAX || !found.subnet || found.subnet > MAX_SUBNETS ||
        !topology->subnets[found.subnet - 1].number || topology_find(topology, found.guid) ||
        !json_object_is_type(ports, json_type_array))
        return false;
    struct fabric_switch *sw =
        topology_add(topology, found.guid, found.port_count, found.subnet, recall->moment);
    if (!sw)
        return false;
    memory_get_fields(json, switch_fields, sw);
    sw->presence = extras.is_dead || sw->is_forgotten ? DEAD : PRESENT;
    sw->was_cut_off = sw->presence == DEAD;
    sw->notified_health = if_alarm(extras.told);
    sw->epoch_ms = MIN(sw->epoch_unix_s * SECOND_MS - recall->moment.boot_unix_ms, recall->moment.now_ms);
    bool is_whole = true;
    for (size_t i = 0; i < json_object_array_length(ports); i++)
        is_whole &= read_port(json_object_array_get_idx(ports, i), sw, recall);
    if (recall->only_hashes) {
        recall->dropped_hash += hash_switch(sw);
        topology_remove(topology, sw);
    }
    return is_whole;
}

static bool read_subnets(json_object *document, void *context)
{
    struct recall *recall = context;
    json_object *subnets = json_object_object_get(document, "subnets");
    if (!json_object_is_type(subnets, json_type_array))
        return false;
    for (size_t i = 0; i < json_object_array_length(subnets); i++) {
        struct subnet subnet = {0};
        struct subnet_extras extras = {0};
        json_object *json = json_object_array_get_idx(subnets, i);
        if (!memory_get_fields(json, subnet_fields, &subnet) ||
            !memory_get_fields(json, subnet_extra_fields, &extras) || !subnet.number ||
            subnet.number > MAX_SUBNETS)
            continue;
        subnet.notified_health = if_alarm(extras.told);
        subnet.doubted_sweeps =
            extras.told == HEALTH_DEGRADED && !extras.lacks_master ? MOST_UNREAD_SWEEPS + 2 : 0;
        subnet.master.guid = subnet.master.told_guid;
        subnet.master.silences = extras.lacks_master ? MOST_UNREAD_SWEEPS : 0;
        recall->topology.subnets[subnet.number - 1] = subnet;
    }
    return true;
}

static json_object *write_switch(size_t position, const void *context)
{
    const struct fabric_switch *sw = ((const struct topology *)context)->switches[position];
    json_object *json = allocated(json_object_new_object()), *ports = allocated(json_object_new_array());
    memory_put_fields(json, switch_fields, sw);
    struct switch_extras extras = switch_extras_of(sw);
    memory_put_fields(json, switch_extra_fields, &extras);
    json_object_object_add(json, "ports", ports);
    int64_t boot_unix_ms = clock_boot_unix_ms();
    FOR_EACH_PORT (port, sw) {
        struct remembered_port remembered;
        if (!take_port(&remembered, port))
            continue;
        json_object *item = allocated(json_object_new_object());
        json_object_array_add(ports, item);
        memory_put_fields(item, port_fields, &remembered.extras);
        remembered_put(item, &remembered.link, boot_unix_ms);
        if (!has_host_end(&remembered))
            continue;
        json_object *host = allocated(json_object_new_object());
        json_object_object_add(item, "host_end", host);
        remembered_put(host, &remembered.host, boot_unix_ms);
    }
    return json;
}

static const struct memory_format format = {"subnet", "switches", read_subnets, read_switch, write_switch};

bool topology_memory_awaits_a_card(const char *state_dir)
{
    return memory_file_awaits_a_card(state_dir, &format);
}

void topology_memory_open(struct topology_memory *memory, struct topology *topology, const char *state_dir,
                          struct moment moment)
{
    struct recall recall = {.moment = moment, .only_hashes = topology->count};
    if (!memory_file_open(&memory->file, state_dir, &format, &recall)) {
        topology_free(&recall.topology);
        recall.dropped_hash = 0;
    }
    memory->kept = hash_facts(&recall.topology) + recall.dropped_hash;
    topology_free(recall.only_hashes ? &recall.topology : topology);
    if (!recall.only_hashes)
        *topology = recall.topology;
}

void topology_memory_save(struct topology_memory *memory, const struct topology *topology)
{
    uint64_t facts = hash_facts(topology) + period_of_discards(topology);
    if ((facts == memory->kept && !memory->file.is_outdated) || !memory_file_is_due(&memory->file))
        return;
    json_object *members = allocated(json_object_new_object()), *subnets = allocated(json_object_new_array());
    json_object_object_add(members, "subnets", subnets);
    for (size_t i = 0; i < MAX_SUBNETS; i++) {
        if (!topology->subnets[i].number)
            continue;
        json_object *json = allocated(json_object_new_object());
        struct subnet_extras extras = subnet_extras_of(&topology->subnets[i]);
        memory_put_fields(json, subnet_fields, &topology->subnets[i]);
        memory_put_fields(json, subnet_extra_fields, &extras);
        json_object_array_add(subnets, json);
    }
    if (memory_file_write(&memory->file, members, topology->count, topology))
        memory->kept = facts;
}
