#include "fabric-snmpd/link/remembered.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/hash.h"

#include <string.h>

/* These names are a stored format. */
static const struct state_field memory_fields[] = {
    STATE_FIELD("best_rate_mbps", struct link_memory, best_rate_mbps),
    STATE_FIELD("cable", struct link_memory, cable),
    STATE_FIELD("matched_settings", struct link_memory, matched_settings),
    STATE_FIELD("spare", struct link_memory, is_spare),
    STATE_FIELD("rate_accepted", struct link_memory, rate_is_accepted),
    STATE_FIELD("accepted_quality", struct link_memory, accepted_quality),
    STATE_FIELD("accepted_dead_members", struct link_memory, accepted_dead_members),
    STATE_FIELD("accepted_alarms", struct link_memory, accepted_alarms),
    STATE_FIELD("accepted_pcie_mbps", struct link_memory, accepted_pcie_mbps),
    STATE_FIELD("accepted_notices", struct link_memory, accepted_notices),
    {0},
};
static const struct state_field far_fields[] = {
    STATE_FIELD("far_guid", struct far_end, guid),
    STATE_FIELD("far_port_guid", struct far_end, port_guid),
    STATE_FIELD("far_port", struct far_end, port),
    STATE_FIELD("far_description", struct far_end, description),
    STATE_FIELD("far_port_count", struct far_end, port_count),
    STATE_FIELD("far_device_id", struct far_end, device_id),
    {0},
};
static const char *const kinds[] = {[NODE_HOST] = "host", [NODE_SWITCH] = "switch", [NODE_ROUTER] = "router"};

struct stored_finding {
    char cause[32];
    uint32_t since_unix_s, count, left_s;
    bool has_ended, has_returned;
};

static const struct state_field finding_fields[] = {
    STATE_FIELD("cause", struct stored_finding, cause),
    STATE_FIELD("since", struct stored_finding, since_unix_s),
    STATE_FIELD("count", struct stored_finding, count),
    STATE_FIELD("seconds_left", struct stored_finding, left_s),
    STATE_FIELD("ended", struct stored_finding, has_ended),
    STATE_FIELD("returned", struct stored_finding, has_returned),
    {0},
};

void remembered_take(struct remembered_link *remembered, const struct link *link, const struct far_end *far)
{
    remembered->memory = link->memory;
    remembered->far = *far;
    link_list_lasting(link, &remembered->findings);
}

static json_object *write_finding(const struct open_finding *finding, int64_t boot_unix_ms)
{
    json_object *json = allocated(json_object_new_object());
    bool has_ended = finding->phase == PHASE_ENDED;
    struct stored_finding stored = {
        .since_unix_s = has_ended ? 0 : (uint32_t)(MAX(boot_unix_ms + finding->since_ms, 0) / SECOND_MS),
        .count = finding->count,
        .left_s = (uint32_t)(MAX(finding->kept_ms, finding->left_ms) / SECOND_MS),
        .has_ended = has_ended,
        .has_returned = finding->has_returned};
    TEXT_COPY(stored.cause, cause_name(finding->cause));
    memory_put_fields(json, finding_fields, &stored);
    if (!finding->watches)
        return json;
    json_object *watches = allocated(json_object_new_array());
    json_object_object_add(json, "events", watches);
    for (enum watch watch = 0; watch < WATCH_COUNT; watch++)
        if (finding->watches >> watch & 1)
            json_object_array_add(watches, allocated(json_object_new_string(watch_traits[watch].name)));
    return json;
}

void remembered_put(json_object *json, const struct remembered_link *remembered, int64_t boot_unix_ms)
{
    struct far_end far = remembered->far;
    far.port_guid = far.port_guid == far.guid ? 0 : far.port_guid;
    memory_put_fields(json, memory_fields, &remembered->memory);
    if (far.kind) {
        memory_put_name(json, "far_kind", kinds[far.kind]);
        memory_put_fields(json, far_fields, &far);
    }
    if (!remembered->findings.count)
        return;
    json_object *findings = allocated(json_object_new_array());
    json_object_object_add(json, "findings", findings);
    for (size_t i = 0; i < remembered->findings.count; i++)
        json_object_array_add(findings, write_finding(&remembered->findings.items[i], boot_unix_ms));
}

static size_t length_of(json_object *list)
{
    return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
}

static bool read_finding(json_object *json, struct open_finding *finding, struct moment moment)
{
    struct stored_finding stored = {0};
    const struct label *cause = cause_labels;
    if (!memory_get_fields(json, finding_fields, &stored))
        return false;
    while (cause->name && strcmp(cause->name, stored.cause) != 0)
        cause++;
    uint32_t left_ms = (uint32_t)MIN(stored.left_s * SECOND_MS, 2 * DAY_MS);
    /* The wall clock may have been set back since. */
    *finding =
        (struct open_finding){MIN(stored.since_unix_s * SECOND_MS - moment.boot_unix_ms, moment.now_ms),
                              stored.count,
                              left_ms,
                              left_ms,
                              .cause = (uint8_t)cause->number,
                              .phase = !left_ms           ? PHASE_STATE
                                       : stored.has_ended ? PHASE_ENDED
                                                          : PHASE_EVENTS,
                              .has_returned = stored.has_returned};
    json_object *watches = json_object_object_get(json, "events");
    for (size_t i = 0; i < length_of(watches); i++)
        for (enum watch watch = 0; watch < WATCH_COUNT; watch++)
            if (!strcmp(json_object_get_string(json_object_array_get_idx(watches, i)) ?: "",
                        watch_traits[watch].name))
                finding->watches |= (uint16_t)(1U << watch);
    if (finding->phase == PHASE_EVENTS && !finding->watches)
        return finding->cause == CAUSE_FATAL_PCIE_ERRORS || finding->cause == CAUSE_NONFATAL_PCIE_ERRORS ||
               finding->cause == CAUSE_DISCARDS;
    return finding->cause >= CAUSE_DEAD_BOND_MEMBER && finding->cause < CAUSE_NO_ACTIVE_PORT;
}

bool remembered_get(json_object *json, struct remembered_link *remembered, struct moment moment)
{
    struct far_end *far = &remembered->far;
    struct lasting_findings *findings = &remembered->findings;
    unsigned kind = NODE_NONE;
    remembered->memory = (struct link_memory){0};
    *far = (struct far_end){0};
    findings->count = 0;
    bool is_whole = memory_get_fields(json, memory_fields, &remembered->memory);
    if (!memory_get_fields(json, far_fields, far) ||
        (far->guid && !memory_get_name(json, "far_kind", kinds, COUNT_OF(kinds), &kind))) {
        *far = (struct far_end){0};
        kind = NODE_NONE;
        is_whole = false;
    }
    far->kind = (uint8_t)kind;
    far->port_guid = far->port_guid ?: far->guid;
    json_object *list = json_object_object_get(json, "findings");
    for (size_t i = 0; i < length_of(list) && findings->count < COUNT_OF(findings->items); i++)
        findings->count +=
            read_finding(json_object_array_get_idx(list, i), &findings->items[findings->count], moment);
    return is_whole;
}

uint64_t remembered_hash(uint64_t hash, const struct remembered_link *remembered)
{
    hash = memory_hash_fields(hash + remembered->far.kind, memory_fields, &remembered->memory);
    for (size_t i = 0; i < remembered->findings.count; i++) {
        const struct open_finding *finding = &remembered->findings.items[i];
        const uint32_t facts[] = {finding->cause, finding->phase, finding->kept_ms, finding->watches};
        hash = finding->cause == CAUSE_DISCARDS ? hash : hash_bytes(hash, facts, sizeof facts);
    }
    return memory_hash_fields(hash, far_fields, &remembered->far);
}
