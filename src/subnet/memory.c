#include "fabric-snmpd/subnet/memory.h"

#include "fabric-snmpd/link/remembered.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/hash.h"

/* What this file has of a port beyond its link. */
struct port_extras {
    uint8_t number;
    bool was_active, is_down;
};

struct switch_extras {
    bool is_dead;
};

/* These names are a stored format. */
static const struct state_field subnet_fields[] = {
    STATE_FIELD("number", struct subnet, number),
    STATE_FIELD("port", struct subnet, port_name),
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
    {0},
};
static const struct state_field switch_extra_fields[] = {STATE_FIELD("dead", struct switch_extras, is_dead),
                                                         {0}};
static const struct state_field port_fields[] = {
    STATE_FIELD("number", struct port_extras, number),
    STATE_FIELD("was_active", struct port_extras, was_active),
    STATE_FIELD("down", struct port_extras, is_down),
    {0},
};

static bool is_remembered(const struct switch_port *port)
{
    return port->far.kind && port->doubts < SWEEPS_FOR_PROOF;
}

static struct port_extras extras_of(const struct switch_port *port)
{
    const struct link_memory *memory = &port->link.memory;
    return (struct port_extras){port->number, memory->was_active, memory->condition != CONDITION_UP};
}

static uint64_t hash_switch(const struct fabric_switch *sw)
{
    uint64_t hash = memory_hash_fields(sw->presence == DEAD, switch_fields, sw);
    FOR_EACH_PORT (port, sw) {
        struct port_extras extras = extras_of(port);
        struct remembered_link link;
        if (!is_remembered(port))
            continue;
        remembered_take(&link, &port->link, &port->far);
        hash = remembered_hash(hash_bytes(hash, &extras, sizeof extras), &link);
    }
    return hash;
}

/* The parts are added up, so that the file's can be taken one at a time and in any order. */
static uint64_t hash_facts(const struct topology *topology)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < MAX_SUBNETS; i++)
        hash = memory_hash_fields(hash, subnet_fields, &topology->subnets[i]);
    for (size_t i = 0; i < topology->count; i++)
        hash += hash_switch(topology->switches[i]);
    return hash;
}

struct recall {
    struct topology topology;
    struct moment moment;
    bool only_hashes; /* so each switch is dropped as soon as it is read */
    uint64_t dropped_hash;
};

static bool read_port(json_object *json, struct fabric_switch *sw, struct moment moment)
{
    struct port_extras extras = {0};
    struct remembered_link link;
    if (!memory_get_fields(json, port_fields, &extras) || !remembered_get(json, &link, moment) ||
        !link.far.kind || !extras.number || extras.number > sw->port_count ||
        sw->ports[extras.number - 1].far.kind)
        return false;
    link.memory.was_active = extras.was_active;
    link.memory.condition = extras.is_down ? CONDITION_DOWN : CONDITION_UP;
    sw->ports[extras.number - 1].far = link.far;
    link_recall(&sw->ports[extras.number - 1].link, &link.memory, &link.findings);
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
    sw->presence = extras.is_dead ? DEAD : PRESENT;
    sw->epoch_ms = MIN(sw->epoch_unix_s * SECOND_MS - recall->moment.boot_unix_ms, recall->moment.now_ms);
    for (size_t i = 0; i < json_object_array_length(ports); i++)
        if (!read_port(json_object_array_get_idx(ports, i), sw, recall->moment))
            return false;
    if (recall->only_hashes) {
        recall->dropped_hash += hash_switch(sw);
        topology_remove(topology, sw);
    }
    return true;
}

static bool read_subnets(json_object *document, void *context)
{
    struct recall *recall = context;
    json_object *subnets = json_object_object_get(document, "subnets");
    if (!json_object_is_type(subnets, json_type_array))
        return false;
    for (size_t i = 0; i < json_object_array_length(subnets); i++) {
        struct subnet subnet = {0};
        if (!memory_get_fields(json_object_array_get_idx(subnets, i), subnet_fields, &subnet) ||
            !subnet.number || subnet.number > MAX_SUBNETS)
            return false;
        recall->topology.subnets[subnet.number - 1] = subnet;
    }
    return true;
}

static json_object *write_switch(size_t position, const void *context)
{
    const struct fabric_switch *sw = ((const struct topology *)context)->switches[position];
    json_object *json = allocated(json_object_new_object()), *ports = allocated(json_object_new_array());
    memory_put_fields(json, switch_fields, sw);
    memory_put_fields(json, switch_extra_fields, &(struct switch_extras){sw->presence == DEAD});
    json_object_object_add(json, "ports", ports);
    FOR_EACH_PORT (port, sw) {
        if (!is_remembered(port))
            continue;
        struct port_extras extras = extras_of(port);
        json_object *item = allocated(json_object_new_object());
        memory_put_fields(item, port_fields, &extras);
        struct remembered_link link;
        remembered_take(&link, &port->link, &port->far);
        remembered_put(item, &link, clock_boot_unix_ms());
        json_object_array_add(ports, item);
    }
    return json;
}

static const struct memory_format format = {"subnet", "switches", read_subnets, read_switch, write_switch};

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
    uint64_t facts = hash_facts(topology);
    if (facts == memory->kept || !memory_file_is_due(&memory->file))
        return;
    json_object *members = allocated(json_object_new_object()), *subnets = allocated(json_object_new_array());
    json_object_object_add(members, "subnets", subnets);
    for (size_t i = 0; i < MAX_SUBNETS; i++) {
        if (!topology->subnets[i].number)
            continue;
        json_object *json = allocated(json_object_new_object());
        memory_put_fields(json, subnet_fields, &topology->subnets[i]);
        json_object_array_add(subnets, json);
    }
    if (memory_file_write(&memory->file, members, topology->count, topology))
        memory->kept = facts;
}
