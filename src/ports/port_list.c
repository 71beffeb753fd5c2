#include "port_list.h"

#include "nicctl_source.h"

#include "fabric-snmpd/device/netdev.h"
#include "fabric-snmpd/device/pci.h"
#include "fabric-snmpd/util/array.h"

#include <stdlib.h>
#include <string.h>

static void drop(struct port_list *list, struct port *port)
{
    port_free(port);
    struct port *last = &list->ports[--list->count];
    if (port != last)
        *port = *last;
}

static bool is_undescribed(const struct port_description *description)
{
    return !description->technology && !description->is_excluded;
}

static struct port_description *find_description(const struct descriptions *descriptions,
                                                 const struct port *port)
{
    struct port_description *match = NULL;
    for (struct port_description *description = descriptions->items;
         description < descriptions->items + descriptions->count; description++) {
        if (is_undescribed(description) && !*description->key &&
            !strcmp(description->device, port->description.device))
            return description;
        if (!strcmp(description->key, port->identity.key))
            match = description;
    }
    return match;
}

/* Whether a port that is not found under its key is the same wire as one that is. An AMD port may have been
 * given another key by nicctl. A function in switchdev mode has one wire, whichever port it once had. */
static bool is_succeeded_by(const struct port_description *absent, const struct port_description *found)
{
    if (absent->nicctl_index && !*absent->device)
        return found->nicctl_index == absent->nicctl_index;
    return found->is_uplink && !strcmp(found->pci_address, absent->pci_address);
}

/* Returns false if the port lives on as part of another. */
static bool explain_absence(struct port *port, const struct descriptions *descriptions, int64_t now_ms)
{
    const struct port_description *description = &port->description;
    for (size_t i = 0; i < descriptions->count; i++)
        if (is_succeeded_by(description, &descriptions->items[i]))
            return false;
    bool is_ethernet = description->technology == TECHNOLOGY_ETHERNET;
    enum pci_use use = pci_use(description->pci_address);
    enum merger merger = is_ethernet && use == PCI_UNUSED
                             ? netdev_find_merger(description->pci_address, descriptions)
                             : MERGER_NONE;
    enum absence absence = merger == MERGER_POSSIBLE ? ABSENCE_MAY_BE_MERGING : ABSENCE_GONE;
    /* Without its netdev, a device's second port looks like a vport. */
    if (use == PCI_IN_CONTAINER || (use == PCI_HERE && is_ethernet && description->number > 1))
        absence = ABSENCE_IN_CONTAINER;
    port_set_missing(port, use == PCI_IN_GUEST ? ABSENCE_IN_GUEST : absence, now_ms);
    return merger != MERGER_DONE;
}

/* Returns false if the port lives on as part of another. */
static bool follow(struct port *port, const struct descriptions *descriptions, struct snapshot *nic,
                   int64_t now_ms)
{
    const struct port_description *description = find_description(descriptions, port);
    if (description && is_undescribed(description))
        return true;
    /* It has been renamed, and is about to be dropped. */
    if (description && description->is_excluded) {
        TEXT_COPY(port->description.name, description->name);
        return true;
    }
    bool may_be_listed =
        port->description.is_amd && !nicctl_source_is_conclusive(nic, &port->description, now_ms);
    /* An AMD port that has lost its RDMA device can run no job, though nicctl still lists it. */
    if (description && (*description->device || !*port->description.device)) {
        uint32_t nicctl_index = port->description.nicctl_index;
        port_set_description(port, description, now_ms);
        if (may_be_listed && !description->is_amd) {
            port->description.is_amd = true;
            port->description.nicctl_index = nicctl_index;
        }
    } else if (*port->description.device || !may_be_listed) {
        return explain_absence(port, descriptions, now_ms);
    }
    return true;
}

static bool is_unwanted(const struct port *port, const struct settings *settings, int64_t now_ms)
{
    bool is_remembered = port_is_lasting(port) && link_should_be_up(&port->link);
    return description_find_rule(&port->description, &settings->excluded) ||
           (port->description.is_host_vf && !settings->include_vfs) ||
           (port->link.missing_since_ms && now_ms - port->link.missing_since_ms > DAY_MS && !is_remembered);
}

static bool make_room(struct port_list *list)
{
    struct port *oldest = NULL;
    if (list->count < MAX_PORTS)
        return true;
    for (struct port *port = list->ports; port < list->ports + list->count; port++)
        if (port->link.missing_since_ms &&
            (!oldest || port->link.missing_since_ms < oldest->link.missing_since_ms))
            oldest = port;
    if (oldest)
        drop(list, oldest);
    return oldest != NULL;
}

/* Returns the room for one more port, which the caller starts. */
static struct port *next_port(struct port_list *list)
{
    list->ports = array_grow(list->ports, list->count, &list->capacity, sizeof *list->ports);
    return &list->ports[list->count];
}

static void assign_indexes(struct port_list *list, int64_t now_ms)
{
    uint32_t before[MAX_PORTS];
    for (size_t i = 0; i < list->count; i++) {
        struct identity *identity = &list->ports[i].identity;
        before[i] = identity->index;
        identity->is_given = list->ports[i].description.nicctl_index;
        identity->index = list->ports[i].description.nicctl_index ?: identity->index;
    }
    identity_assign(list->ports, list->count, sizeof *list->ports);
    for (size_t i = 0; i < list->count; i++)
        if (list->ports[i].identity.index != before[i])
            link_note_discontinuity(&list->ports[i].link, now_ms);
}

static int compare_for_if_mib(const void *left, const void *right)
{
    struct port_label a = port_label(left), b = port_label(right);
    return compare_numbers(a.is_virtual, b.is_virtual) ?: strverscmp(a.name, b.name);
}

static void choose_for_if_mib(struct port_list *list, const struct settings *settings)
{
    if (list->count > MAX_IF_MIB_PORTS && !settings->no_if_mib) {
        qsort(list->ports, list->count, sizeof *list->ports, compare_for_if_mib);
        fault_raise(
            &list->if_mib_overflow,
            "only %d of the %zu ports get IF-MIB rows, physical ones first, since each row slows snmpd",
            MAX_IF_MIB_PORTS, list->count);
    } else {
        fault_clear(&list->if_mib_overflow, "every port has its IF-MIB rows again");
    }
    for (size_t i = 0; i < list->count; i++)
        list->ports[i].has_if_mib_rows = i < MAX_IF_MIB_PORTS && !settings->no_if_mib;
}

static bool has_port(const struct port_list *list, const char *key)
{
    for (size_t i = 0; i < list->count; i++)
        if (!strcmp(list->ports[i].identity.key, key))
            return true;
    return false;
}

/* A far end that has been learnt since the boot is newer than the remembered one. */
static void recall(struct port *port, const struct remembered_port *remembered)
{
    link_recall(&port->link, &remembered->link.memory, &remembered->link.findings);
    if (!port->lldp.far.chassis && remembered->lldp.chassis)
        port->lldp = (struct lldp_neighbour){remembered->lldp, .is_named = !remembered->lldp_is_dropped};
}

static void start_port(struct port_list *list, const struct port_description *description, int64_t now_ms)
{
    struct port *port = next_port(list);
    const struct remembered_port *remembered = port_memory_find(&list->memory, description->key);
    port_init(port, description, now_ms);
    if (remembered) {
        recall(port, remembered);
        port->neighbour.node = remembered->link.far;
    }
    list->count++;
}

void port_list_retry_memory(struct port_list *list, const struct settings *settings, int64_t now_ms)
{
    port_memory_open(&list->memory, settings->state_dir, settings_is_booting(settings, now_ms));
    for (size_t i = 0; i < list->count && !list->memory.is_awaiting; i++) {
        struct port *port = &list->ports[i];
        const struct remembered_port *remembered = port_memory_find(&list->memory, port->identity.key);
        const char *guid = port->description.node_guid;
        if (remembered && (!*guid || !strcmp(guid, remembered->node_guid)))
            recall(port, remembered);
    }
}

/* A port that the state has is at least as new as the memory. */
static void recall_ports(struct port_list *list, const struct settings *settings, int64_t now_ms)
{
    for (size_t i = 0; i < list->memory.count && list->count < MAX_PORTS; i++) {
        const struct remembered_port *remembered = &list->memory.ports[i];
        if (remembered->link.memory.is_spare || has_port(list, remembered->key) ||
            port_rules_find(&settings->excluded, remembered->name, remembered->pci_address))
            continue;
        struct port_description description = port_memory_describe(remembered);
        start_port(list, &description, now_ms);
    }
}

/* The kernel numbers the devices that are left, so a lost card's name mostly passes to the next. The lost
 * port is then named by its key. */
static void rename_missing_ports(struct port_list *list)
{
    for (struct port *port = list->ports; port < list->ports + list->count; port++)
        for (const struct port *other = list->ports;
             port->link.missing_since_ms && other < list->ports + list->count; other++)
            if (!other->link.missing_since_ms && !strcmp(other->description.name, port->description.name))
                TEXT_COPY(port->description.name, port->identity.key);
}

static bool is_same_port(const struct port_description *a, const struct port_description *b)
{
    return a->number == b->number && *a->node_guid && !strcmp(a->node_guid, b->node_guid);
}

/* NULL unless its GUID is found at one place only, and that is a new one. */
static const struct port_description *find_new_place(const struct port *port,
                                                     const struct descriptions *descriptions)
{
    const struct port_description *place = NULL;
    for (const struct port_description *description = descriptions->items;
         description < descriptions->items + descriptions->count; description++) {
        if (!is_same_port(&port->description, description))
            continue;
        if (place || !*description->pci_address || !strcmp(description->key, port->identity.key))
            return NULL;
        place = description;
    }
    return place;
}

static void move(struct port *port, const struct port_description *place)
{
    TEXT_COPY(port->identity.key, place->key);
    TEXT_COPY(port->description.key, place->key);
    TEXT_COPY(port->description.pci_address, place->pci_address);
    port->description.nicctl_index = place->nicctl_index;
}

/*
 * A card moves to another PCI address when its slot or the firmware's numbering changes. Each port whose GUID
 * is now found elsewhere gets the key of that place. A port that had the key gets the one that was given up,
 * so a card that is gone stays missing although another has taken its address.
 */
static void follow_moves(struct port *ports, size_t count, const struct descriptions *descriptions,
                         struct port_memory *memory)
{
    for (struct port *port = ports; port < ports + count; port++) {
        const struct port_description *place =
            port_is_lasting(port) ? find_new_place(port, descriptions) : NULL;
        struct port *holder = NULL;
        for (struct port *other = ports; place && other < ports + count; other++)
            if (!strcmp(other->identity.key, place->key))
                holder = other;
        /* Cards with equal GUIDs cannot be told apart but by their places. */
        if (!place || (holder && is_same_port(&holder->description, place)))
            continue;
        log_line("%s has moved from %s to %s", place->name, port->description.pci_address,
                 place->pci_address);
        port_memory_erase(memory, port->identity.key);
        if (holder)
            move(holder, &port->description);
        move(port, place);
    }
}

static void follow_all(struct port_list *list, const struct descriptions *descriptions, struct snapshot *nic,
                       const struct settings *settings, int64_t now_ms)
{
    recall_ports(list, settings, now_ms);
    follow_moves(list->ports, list->count, descriptions, &list->memory);
    for (size_t i = list->count; i-- > 0;) {
        struct port *port = &list->ports[i];
        if (!follow(port, descriptions, nic, now_ms)) {
            port_memory_erase(&list->memory, port->identity.key);
            drop(list, port);
        } else if (is_unwanted(port, settings, now_ms)) {
            port_memory_note(&list->memory, port);
            drop(list, port);
        }
    }
}

void port_list_update(struct port_list *list, const struct descriptions *found, struct snapshot *nic,
                      const struct settings *settings, int64_t now_ms)
{
    struct descriptions descriptions = {0};
    for (size_t i = 0; i < found->count; i++)
        *descriptions_add(&descriptions) = found->items[i];
    nicctl_source_describe(nic, &descriptions, now_ms);
    follow_all(list, &descriptions, nic, settings, now_ms);

    size_t refused = 0;
    for (const struct port_description *description = descriptions.items;
         description < descriptions.items + descriptions.count; description++) {
        if (!description->technology || has_port(list, description->key) ||
            description_find_rule(description, &settings->excluded))
            continue;
        if (make_room(list))
            start_port(list, description, now_ms);
        else
            refused++;
    }
    rename_missing_ports(list);
    free(descriptions.items);
    if (refused)
        fault_raise(&list->overflow, "more than %d ports: %zu are not served; use --exclude", MAX_PORTS,
                    refused);
    else
        fault_clear(&list->overflow, "every port is served again");
    assign_indexes(list, now_ms);
    choose_for_if_mib(list, settings);
}

void port_list_forget(struct port_list *list, const struct port_rules *globs, int64_t now_ms)
{
    for (size_t i = list->memory.count; i-- > 0;)
        if (port_rules_find(globs, list->memory.ports[i].name, list->memory.ports[i].pci_address))
            port_memory_erase(&list->memory, list->memory.ports[i].key);
    for (size_t i = list->count; i-- > 0;) {
        struct port *port = &list->ports[i];
        if (!description_find_rule(&port->description, globs))
            continue;
        log_line("%s: forget has accepted it as it is", port->description.name);
        link_accept(&port->link, port_card_faults(port), now_ms);
        if (port->link.missing_since_ms) {
            port_memory_erase(&list->memory, port->identity.key);
            drop(list, port);
        }
    }
}

void port_list_save(struct state_writer *writer, const void *context)
{
    const struct port_list *list = context;
    for (size_t i = 0; i < list->count; i++)
        port_save(&list->ports[i], writer);
}

void port_list_restore(struct state_record *record, void *context)
{
    struct port_list *list = context;
    if (state_is(record, "port")) {
        list->is_restoring = list->count < MAX_PORTS && port_restore_first(next_port(list), record);
        list->count += list->is_restoring;
    } else if (list->is_restoring) {
        port_restore_further(&list->ports[list->count - 1], record);
    }
}
