#include "topology_memory.h"

#include "fabric-snmpd/link/far_end.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/hash.h"
#include "fabric-snmpd/util/heartbeat.h"

#include <stdlib.h>
#include <string.h>

struct remembered_port {
    uint64_t far_guid, far_port_guid;
    uint32_t best_rate_mbps, accepted_alarms;
    uint8_t number, far_port, far_kind;
    bool is_down, is_spare, rate_is_accepted, was_active;
    char description[NODE_DESCRIPTION_SIZE];
};

/* These names are a stored format. */
static const struct state_field subnet_fields[] = {
    STATE_FIELD("number", struct subnet, number),
    STATE_FIELD("port", struct subnet, port_name),
    {0},
};
static const struct state_field switch_fields[] = {
    STATE_FIELD("guid", struct ib_switch, guid),
    STATE_FIELD("port_guid", struct ib_switch, port_guid),
    STATE_FIELD("name", struct ib_switch, name),
    STATE_FIELD("description", struct ib_switch, description),
    STATE_FIELD("vendor_id", struct ib_switch, vendor_id),
    STATE_FIELD("device_id", struct ib_switch, device_id),
    STATE_FIELD("subnet", struct ib_switch, subnet),
    STATE_FIELD("port_count", struct ib_switch, port_count),
    STATE_FIELD("up_since", struct ib_switch, epoch_unix_s),
    STATE_FIELD("dead", struct ib_switch, is_dead),
    {0},
};
static const struct state_field port_fields[] = {
    STATE_FIELD("number", struct remembered_port, number),
    STATE_FIELD("far_guid", struct remembered_port, far_guid),
    STATE_FIELD("far_port_guid", struct remembered_port, far_port_guid),
    STATE_FIELD("far_port", struct remembered_port, far_port),
    STATE_FIELD("far_description", struct remembered_port, description),
    STATE_FIELD("best_rate_mbps", struct remembered_port, best_rate_mbps),
    STATE_FIELD("was_active", struct remembered_port, was_active),
    STATE_FIELD("down", struct remembered_port, is_down),
    STATE_FIELD("spare", struct remembered_port, is_spare),
    STATE_FIELD("rate_accepted", struct remembered_port, rate_is_accepted),
    STATE_FIELD("accepted_alarms", struct remembered_port, accepted_alarms),
    {0},
};

/* False for a port that is not remembered. It sets every byte, so the result can be hashed. */
static bool remember_port(const struct ib_switch *sw, const struct switch_port *port,
                          struct remembered_port *remembered)
{
    const struct link_memory *link = &port->link.memory;
    if (!port->far.kind || port->doubts >= SWEEPS_FOR_PROOF)
        return false;
    memset(remembered, 0, sizeof *remembered);
    remembered->far_guid = port->far.guid;
    remembered->far_port_guid = port->far.port_guid == port->far.guid ? 0 : port->far.port_guid;
    remembered->best_rate_mbps = link->best_rate_mbps;
    remembered->number = (uint8_t)switch_port_number(sw, port);
    remembered->far_port = port->far.port;
    remembered->far_kind = port->far.kind;
    remembered->is_down = link->condition != CONDITION_UP;
    remembered->is_spare = link->is_spare;
    remembered->rate_is_accepted = link->rate_is_accepted;
    remembered->accepted_alarms = link->accepted_alarms;
    remembered->was_active = link->was_active;
    if (port->far.description)
        TEXT_COPY(remembered->description, port->far.description);
    return true;
}

static uint64_t hash_fields(uint64_t hash, const struct state_field *fields, const void *object)
{
    for (const struct state_field *field = fields; field->name; field++) {
        const char *member = (const char *)object + field->offset;
        hash = hash_bytes(hash, member, field->type == STATE_TEXT ? strlen(member) : field->size);
    }
    return hash;
}

static uint64_t hash_facts(const struct topology *topology)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < MAX_SUBNETS; i++)
        hash = hash_fields(hash, subnet_fields, &topology->subnets[i]);
    for (size_t i = 0; i < topology->count; i++) {
        const struct ib_switch *sw = topology->switches[i];
        struct remembered_port remembered;
        hash = hash_fields(hash, switch_fields, sw);
        for (size_t number = 0; number < sw->port_count; number++)
            if (remember_port(sw, &sw->ports[number], &remembered))
                hash = hash_bytes(hash, &remembered, sizeof remembered);
    }
    return hash;
}

static size_t length_of(json_object *list)
{
    return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
}

static bool read_port(json_object *json, struct ib_switch *sw)
{
    struct remembered_port remembered = {0};
    unsigned kind;
    if (!memory_get_fields(json, port_fields, &remembered) ||
        !memory_get_name(json, "far_kind", node_kind_names, COUNT_OF(node_kind_names), &kind) ||
        !remembered.number || remembered.number > sw->port_count || sw->ports[remembered.number - 1].far.kind)
        return false;
    struct switch_port *port = &sw->ports[remembered.number - 1];
    port->far = (struct far_end){remembered.far_guid, remembered.far_port_guid ?: remembered.far_guid,
                                 *remembered.description ? allocated(strdup(remembered.description)) : NULL,
                                 (uint8_t)kind, remembered.far_port};
    port->link.memory = (struct link_memory){remembered.best_rate_mbps,
                                             remembered.is_down ? CONDITION_DOWN : CONDITION_UP,
                                             remembered.was_active,
                                             remembered.is_spare,
                                             .rate_is_accepted = remembered.rate_is_accepted,
                                             .accepted_alarms = remembered.accepted_alarms};
    return true;
}

static bool read_switch(json_object *json, struct topology *topology)
{
    struct ib_switch found = {0};
    json_object *ports = json_object_object_get(json, "ports");
    if (!memory_get_fields(json, switch_fields, &found) || !found.guid || !found.port_count ||
        found.port_count == UINT8_MAX || !found.subnet || found.subnet > MAX_SUBNETS ||
        !topology->subnets[found.subnet - 1].number || topology_find(topology, found.guid) ||
        !json_object_is_type(ports, json_type_array))
        return false;
    int64_t now_ms = clock_now_ms();
    struct ib_switch *sw = topology_add(topology, found.guid, found.port_count, found.subnet, now_ms);
    if (!sw)
        return false;
    memory_get_fields(json, switch_fields, sw);
    sw->epoch_ms = now_ms - MAX(0, (int64_t)clock_unix_s() + 1 - sw->epoch_unix_s) * SECOND_MS;
    for (size_t i = 0; i < length_of(ports); i++)
        if (!read_port(json_object_array_get_idx(ports, i), sw))
            return false;
    return true;
}

static bool read_topology(json_object *document, void *context)
{
    struct topology *topology = context;
    json_object *subnets = json_object_object_get(document, "subnets"),
                *switches = json_object_object_get(document, "switches");
    bool is_whole =
        json_object_is_type(subnets, json_type_array) && json_object_is_type(switches, json_type_array);
    for (size_t i = 0; is_whole && i < length_of(subnets); i++) {
        struct subnet subnet = {0};
        is_whole = memory_get_fields(json_object_array_get_idx(subnets, i), subnet_fields, &subnet) &&
                   subnet.number && subnet.number <= MAX_SUBNETS;
        if (is_whole)
            topology->subnets[subnet.number - 1] = subnet;
    }
    for (size_t i = 0; is_whole && i < length_of(switches); i++)
        is_whole = read_switch(json_object_array_get_idx(switches, i), topology);
    if (!is_whole)
        topology_free(topology);
    return is_whole;
}

void topology_memory_open(struct topology_memory *memory, struct topology *topology, const char *state_dir)
{
    struct topology remembered = {0};
    memory_file_open(&memory->file, state_dir, "subnet", read_topology, &remembered);
    memory->kept = hash_facts(&remembered);
    if (topology->count) {
        topology_free(&remembered);
        return;
    }
    topology_free(topology);
    *topology = remembered;
}

/* The switch as one line of text. A tree of every port would take ten times the room. */
static json_object *switch_to_json(const struct ib_switch *sw)
{
    json_object *json = allocated(json_object_new_object()), *ports = allocated(json_object_new_array());
    memory_put_fields(json, switch_fields, sw);
    json_object_object_add(json, "ports", ports);
    for (size_t i = 0; i < sw->port_count; i++) {
        struct remembered_port remembered;
        if (!remember_port(sw, &sw->ports[i], &remembered))
            continue;
        json_object *port = allocated(json_object_new_object());
        memory_put_fields(port, port_fields, &remembered);
        memory_put_name(port, "far_kind", node_kind_names[remembered.far_kind]);
        json_object_array_add(ports, port);
    }
    json_object *line = allocated(json_object_new_object());
    char *text = allocated(strdup(json_object_to_json_string_ext(json, JSON_C_TO_STRING_NOSLASHESCAPE)));
    json_object_set_serializer(line, json_object_userdata_to_json_string, text, json_object_free_userdata);
    json_object_put(json);
    return line;
}

void topology_memory_save(struct topology_memory *memory, const struct topology *topology)
{
    uint64_t facts = hash_facts(topology);
    if (facts == memory->kept || !memory_file_is_due(&memory->file))
        return;
    /* A job may keep the disk busy for far longer than a sweep may take. */
    heartbeat_promise(MINUTE_MS);
    json_object *members = allocated(json_object_new_object());
    json_object *subnets = allocated(json_object_new_array()), *switches = allocated(json_object_new_array());
    json_object_object_add(members, "subnets", subnets);
    json_object_object_add(members, "switches", switches);
    for (size_t i = 0; i < MAX_SUBNETS; i++) {
        if (!topology->subnets[i].number)
            continue;
        json_object *json = allocated(json_object_new_object());
        memory_put_fields(json, subnet_fields, &topology->subnets[i]);
        json_object_array_add(subnets, json);
    }
    for (size_t i = 0; i < topology->count; i++)
        json_object_array_add(switches, switch_to_json(topology->switches[i]));
    if (memory_file_write(&memory->file, members))
        memory->kept = facts;
}
