#include "port_memory.h"

#include "fabric-snmpd/device/pci.h"
#include "fabric-snmpd/util/array.h"

#include <stdlib.h>
#include <string.h>

/* Excluded ports stay in the memory, so it may have more than are served. */
enum { MOST_REMEMBERED = 4 * MAX_PORTS };

/* These names are a stored format. */
static const struct state_field fields[] = {
    STATE_FIELD("key", struct remembered_port, key),
    STATE_FIELD("name", struct remembered_port, name),
    STATE_FIELD("device", struct remembered_port, device),
    STATE_FIELD("number", struct remembered_port, number),
    STATE_FIELD("pci_address", struct remembered_port, pci_address),
    STATE_FIELD("node_guid", struct remembered_port, node_guid),
    STATE_FIELD("board_id", struct remembered_port, board_id),
    STATE_FIELD("driver", struct remembered_port, driver),
    STATE_FIELD("amd_index", struct remembered_port, nicctl_index),
    STATE_FIELD("bond", struct remembered_port, is_bond),
    STATE_FIELD("lldp_dropped", struct remembered_port, lldp_is_dropped),
    {0},
};
static const struct state_field lldp_fields[] = {
    STATE_FIELD("lldp_chassis_hash", struct lldp_sender, chassis),
    STATE_FIELD("lldp_port_hash", struct lldp_sender, port_id),
    STATE_FIELD("lldp_port_type", struct lldp_sender, port_id_type),
    STATE_FIELD("lldp_kind", struct lldp_sender, kind),
    STATE_FIELD("lldp_name", struct lldp_sender, name),
    STATE_FIELD("lldp_port", struct lldp_sender, port),
    {0},
};
static const char *const technologies[] = {[TECHNOLOGY_INFINIBAND] = "infiniband",
                                           [TECHNOLOGY_OMNI_PATH] = "omni-path",
                                           [TECHNOLOGY_ETHERNET] = "ethernet"};
static const char *const conditions[] = {
    [CONDITION_UP] = "up", [CONDITION_DOWN] = "down", [CONDITION_MISSING] = "missing"};

const struct remembered_port *port_memory_find(const struct port_memory *memory, const char *key)
{
    for (size_t i = 0; i < memory->count; i++)
        if (!strcmp(memory->ports[i].key, key))
            return &memory->ports[i];
    return NULL;
}

static void append(struct port_memory *memory, const struct remembered_port *port)
{
    memory->ports = array_resize(memory->ports, memory->count + 1, sizeof *memory->ports);
    memory->ports[memory->count++] = *port;
}

/* Part of a far end is none. */
static bool read_lldp(json_object *json, struct lldp_sender *sender)
{
    bool is_whole = memory_get_fields(json, lldp_fields, sender) && sender->kind <= NODE_ROUTER;
    if (!is_whole || !sender->chassis || !*sender->name || !*sender->port)
        *sender = (struct lldp_sender){0};
    return is_whole;
}

/* A damaged value costs only itself, unless the port cannot be known, or may be a spare, without it. */
static bool read_port(json_object *json, void *context)
{
    struct port_memory *memory = context;
    struct remembered_port port = {0};
    unsigned technology, condition;
    bool is_whole = memory_get_fields(json, fields, &port);
    is_whole &= remembered_get(json, &port.link, moment_now());
    is_whole &= read_lldp(json, &port.lldp);
    if (!memory_get_name(json, "condition", conditions, COUNT_OF(conditions), &condition)) {
        condition = CONDITION_UP;
        is_whole = false;
    }
    bool may_be_spare =
        !is_whole && !port.link.memory.is_spare && json_object_object_get_ex(json, "spare", NULL);
    if (!*port.key || !*port.name || !port.number || port.nicctl_index > INT32_MAX || may_be_spare ||
        !memory_get_name(json, "technology", technologies, COUNT_OF(technologies), &technology) ||
        memory->count == MOST_REMEMBERED || port_memory_find(memory, port.key))
        return false;
    port.technology = (uint8_t)technology;
    port.link.memory.condition = (uint8_t)condition;
    port.link.memory.was_active = !port.link.memory.is_spare;
    append(memory, &port);
    return is_whole;
}

bool port_memory_has_accepted_card(const struct port_memory *memory, const char *address)
{
    for (size_t i = 0; i < memory->accepted_card_count; i++)
        if (pci_is_same_card(memory->accepted_cards[i], address))
            return true;
    return false;
}

void port_memory_accept_card(struct port_memory *memory, const char *address)
{
    if (memory->accepted_card_count == MOST_ACCEPTED_CARDS || port_memory_has_accepted_card(memory, address))
        return;
    text_copy(memory->accepted_cards[memory->accepted_card_count++], PCI_ADDRESS_SIZE, address);
    memory->has_changed = true;
}

/* What was accepted of a card lasts until it has a port. */
static void end_acceptance(struct port_memory *memory, const char *address)
{
    for (size_t i = memory->accepted_card_count; i-- > 0;) {
        if (pci_is_same_card(memory->accepted_cards[i], address)) {
            memmove(memory->accepted_cards[i], memory->accepted_cards[--memory->accepted_card_count],
                    PCI_ADDRESS_SIZE);
            memory->has_changed = true;
        }
    }
}

static bool read_accepted_cards(json_object *document, void *context)
{
    json_object *cards = json_object_object_get(document, "accepted_cards");
    for (size_t i = 0; json_object_is_type(cards, json_type_array) && i < json_object_array_length(cards);
         i++)
        if (json_object_is_type(json_object_array_get_idx(cards, i), json_type_string))
            port_memory_accept_card(context, json_object_get_string(json_object_array_get_idx(cards, i)));
    return true;
}

/* NULL if there is none. */
static json_object *write_accepted_cards(const struct port_memory *memory)
{
    if (!memory->accepted_card_count)
        return NULL;
    json_object *members = allocated(json_object_new_object()), *cards = allocated(json_object_new_array());
    json_object_object_add(members, "accepted_cards", cards);
    for (size_t i = 0; i < memory->accepted_card_count; i++)
        json_object_array_add(cards, allocated(json_object_new_string(memory->accepted_cards[i])));
    return members;
}

static json_object *write_port(size_t position, const void *context)
{
    const struct remembered_port *port = &((const struct port_memory *)context)->ports[position];
    json_object *json = allocated(json_object_new_object());
    memory_put_fields(json, fields, port);
    memory_put_name(json, "technology", technologies[port->technology]);
    memory_put_name(json, "condition", conditions[port->link.memory.condition]);
    memory_put_fields(json, lldp_fields, &port->lldp);
    remembered_put(json, &port->link, clock_boot_unix_ms());
    return json;
}

static const struct memory_format format = {"ports", "ports", read_accepted_cards, read_port, write_port};

void port_memory_open(struct port_memory *memory, const char *state_dir, bool may_wait)
{
    memory->is_awaiting = may_wait && memory_file_awaits_a_card(state_dir, &format);
    if (memory->is_awaiting)
        return;
    size_t accepted_before = memory->accepted_card_count;
    memory->count = 0;
    if (!memory_file_open(&memory->file, state_dir, &format, memory)) {
        memory->count = 0;
        memory->accepted_card_count = accepted_before;
    }
    memory->has_changed = memory->file.is_outdated || accepted_before;
}

struct port_description port_memory_describe(const struct remembered_port *remembered)
{
    struct port_description description = {.number = remembered->number,
                                           .technology = remembered->technology,
                                           .is_bond = remembered->is_bond,
                                           .is_amd = remembered->nicctl_index,
                                           .nicctl_index = remembered->nicctl_index};
    TEXT_COPY(description.key, remembered->key);
    TEXT_COPY(description.name, remembered->name);
    TEXT_COPY(description.device, remembered->device);
    TEXT_COPY(description.pci_address, remembered->pci_address);
    TEXT_COPY(description.node_guid, remembered->node_guid);
    TEXT_COPY(description.board_id, remembered->board_id);
    TEXT_COPY(description.driver, remembered->driver);
    return description;
}

static void fill(struct remembered_port *remembered, const struct port *port)
{
    const struct port_description *description = &port->description;
    TEXT_COPY(remembered->key, port->identity.key);
    TEXT_COPY(remembered->name, description->name);
    TEXT_COPY(remembered->device, description->device);
    TEXT_COPY(remembered->pci_address, description->pci_address);
    TEXT_COPY(remembered->node_guid, description->node_guid);
    TEXT_COPY(remembered->board_id, description->board_id);
    TEXT_COPY(remembered->driver, description->driver);
    remembered->nicctl_index = description->nicctl_index;
    remembered->number = description->number;
    remembered->technology = (uint8_t)description->technology;
    remembered->is_bond = description->is_bond;
    remembered_take(&remembered->link, &port->link, &port->neighbour.node);
    remembered->lldp = port->lldp.far;
    remembered->lldp_is_dropped = port->lldp.far.chassis && !port->lldp.is_named;
    remembered->link.memory.was_active = !port->link.memory.is_spare;
}

void port_memory_erase(struct port_memory *memory, const char *key)
{
    const struct remembered_port *found = port_memory_find(memory, key);
    if (!found)
        return;
    size_t position = (size_t)(found - memory->ports);
    memmove(&memory->ports[position], found + 1, (--memory->count - position) * sizeof *found);
    memory->has_changed = true;
}

static uint64_t hash_of(const struct remembered_port *port)
{
    uint64_t seed = (uint64_t)port->technology << 8 | port->link.memory.condition;
    if (port->lldp.chassis)
        seed = memory_hash_fields(seed, lldp_fields, &port->lldp);
    return remembered_hash(memory_hash_fields(seed, fields, port), &port->link);
}

void port_memory_note(struct port_memory *memory, const struct port *port)
{
    if (!port->link.missing_since_ms)
        end_acceptance(memory, port->description.pci_address);
    if (!port_is_lasting(port) || !(port->link.memory.was_active || port->link.memory.is_spare)) {
        port_memory_erase(memory, port->identity.key);
        return;
    }
    struct remembered_port now = {0};
    fill(&now, port);
    const struct remembered_port *found = port_memory_find(memory, now.key);
    if (found ? hash_of(found) == hash_of(&now) : memory->count == MOST_REMEMBERED)
        return;
    if (found)
        memory->ports[found - memory->ports] = now;
    else
        append(memory, &now);
    memory->has_changed = true;
}

bool port_memory_save(struct port_memory *memory)
{
    if (!memory->has_changed || memory->is_awaiting || !memory_file_is_due(&memory->file))
        return false;
    memory->has_changed =
        !memory_file_write(&memory->file, write_accepted_cards(memory), memory->count, memory);
    return true;
}
