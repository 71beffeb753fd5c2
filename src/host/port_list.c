#include "port_list.h"

#include "nicctl_source.h"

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

static void follow(struct port *port, const struct port_description *description, struct snapshot *nic,
                   int64_t now_ms)
{
    if (description && is_undescribed(description))
        return;
    /* It has been renamed, and is about to be dropped. */
    if (description && description->is_excluded) {
        TEXT_COPY(port->description.name, description->name);
        return;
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
        port_set_missing(port, now_ms);
    }
}

static bool is_unwanted(const struct port *port, const struct settings *settings, int64_t now_ms)
{
    return port_rules_find(&settings->excluded, port->description.name) ||
           (port->description.is_host_vf && !settings->include_vfs) ||
           (port->link.missing_since_ms && now_ms - port->link.missing_since_ms > DAY_MS);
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
            list->ports[i].link.discontinuity_ms = now_ms;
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

void port_list_update(struct port_list *list, const struct descriptions *found, struct snapshot *nic,
                      const struct settings *settings, int64_t now_ms)
{
    struct descriptions descriptions = {0};
    for (size_t i = 0; i < found->count; i++)
        *descriptions_add(&descriptions) = found->items[i];
    nicctl_source_describe(nic, &descriptions, now_ms);

    for (size_t i = list->count; i-- > 0;) {
        struct port *port = &list->ports[i];
        struct port_description *description = find_description(&descriptions, port);
        follow(port, description, nic, now_ms);
        if (is_unwanted(port, settings, now_ms))
            drop(list, port);
    }

    size_t refused = 0;
    for (const struct port_description *description = descriptions.items;
         description < descriptions.items + descriptions.count; description++) {
        size_t i = 0;
        while (i < list->count && strcmp(list->ports[i].identity.key, description->key) != 0)
            i++;
        if (i < list->count || !description->technology ||
            port_rules_find(&settings->excluded, description->name))
            continue;
        if (make_room(list)) {
            port_init(next_port(list), description, now_ms);
            list->count++;
        } else {
            refused++;
        }
    }
    free(descriptions.items);
    if (refused)
        fault_raise(&list->overflow, "more than %d ports: %zu are not served; use --exclude", MAX_PORTS,
                    refused);
    else
        fault_clear(&list->overflow, "every port is served again");
    assign_indexes(list, now_ms);
    choose_for_if_mib(list, settings);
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
