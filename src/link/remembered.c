#include "fabric-snmpd/link/remembered.h"

/* These names are a stored format. */
static const struct state_field memory_fields[] = {
    STATE_FIELD("best_rate_mbps", struct link_memory, best_rate_mbps),
    STATE_FIELD("spare", struct link_memory, is_spare),
    STATE_FIELD("rate_accepted", struct link_memory, rate_is_accepted),
    STATE_FIELD("accepted_quality", struct link_memory, accepted_quality),
    STATE_FIELD("accepted_dead_members", struct link_memory, accepted_dead_members),
    STATE_FIELD("accepted_alarms", struct link_memory, accepted_alarms),
    STATE_FIELD("accepted_pcie_mbps", struct link_memory, accepted_pcie_mbps),
    {0},
};
static const struct state_field far_fields[] = {
    STATE_FIELD("far_guid", struct far_end, guid),
    STATE_FIELD("far_port_guid", struct far_end, port_guid),
    STATE_FIELD("far_port", struct far_end, port),
    STATE_FIELD("far_description", struct far_end, description),
    {0},
};
static const char *const kinds[] = {[NODE_HOST] = "host", [NODE_SWITCH] = "switch", [NODE_ROUTER] = "router"};

void remembered_put(json_object *json, const struct link_memory *memory, const struct far_end *far)
{
    struct far_end stored = *far;
    stored.port_guid = far->port_guid == far->guid ? 0 : far->port_guid;
    memory_put_fields(json, memory_fields, memory);
    if (!far->kind)
        return;
    memory_put_name(json, "far_kind", kinds[far->kind]);
    memory_put_fields(json, far_fields, &stored);
}

bool remembered_get(json_object *json, struct link_memory *memory, struct far_end *far)
{
    unsigned kind = NODE_NONE;
    if (!memory_get_fields(json, memory_fields, memory) || !memory_get_fields(json, far_fields, far) ||
        (far->guid && !memory_get_name(json, "far_kind", kinds, COUNT_OF(kinds), &kind)))
        return false;
    far->kind = (uint8_t)kind;
    far->port_guid = far->port_guid ?: far->guid;
    return true;
}

uint64_t remembered_hash(uint64_t hash, const struct link_memory *memory, const struct far_end *far)
{
    return memory_hash_fields(memory_hash_fields(hash + far->kind, memory_fields, memory), far_fields, far);
}
