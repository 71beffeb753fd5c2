#include "port_list.h"

#include "amd.h"

#include <stdlib.h>
#include <string.h>

static void drop(struct port_list *list, struct port *port)
{
    struct port *last = &list->ports[--list->count];
    if (port != last)
        *port = *last;
}

static bool is_undescribed(const struct site *site)
{
    return !site->technology && !site->is_excluded;
}

static struct site *find_site(const struct sites *sites, const struct port *port)
{
    struct site *match = NULL;
    for (struct site *site = sites->items; site < sites->items + sites->count; site++) {
        if (is_undescribed(site) && !*site->key && !strcmp(site->device, port->site.device))
            return site;
        if (!strcmp(site->key, port->identity.key))
            match = site;
    }
    return match;
}

static void follow(struct port *port, const struct site *site, struct snapshot *nic, int64_t now_ms)
{
    if (site && is_undescribed(site))
        return;
    bool may_be_listed = port->site.is_amd && !amd_is_conclusive(nic, &port->site, now_ms);
    /* An AMD port that has lost its RDMA device can run no job, though nicctl still lists it. */
    if (site && (*site->device || !*port->site.device)) {
        port_set_site(port, site, now_ms);
        port->site.is_amd |= may_be_listed;
    } else if (*port->site.device || !may_be_listed) {
        port_set_missing(port, now_ms);
    }
}

static bool is_unwanted(const struct port *port, const struct settings *settings, int64_t now_ms)
{
    return port_rules_find(&settings->excluded, port->site.name) ||
           (port->site.is_host_vf && !settings->include_vfs) ||
           (port->missing_since_ms && now_ms - port->missing_since_ms > DAY_MS);
}

static bool make_room(struct port_list *list)
{
    struct port *oldest = NULL;
    if (list->count < MAX_PORTS)
        return true;
    for (struct port *port = list->ports; port < list->ports + list->count; port++)
        if (port->missing_since_ms && (!oldest || port->missing_since_ms < oldest->missing_since_ms))
            oldest = port;
    if (oldest)
        drop(list, oldest);
    return oldest != NULL;
}

static void admit(struct port_list *list, const struct site *site, int64_t now_ms)
{
    list->ports = array_resize(list->ports, list->count + 1, sizeof *list->ports);
    struct port *port = memset(&list->ports[list->count++], 0, sizeof *port);
    TEXT_COPY(port->identity.key, site->key);
    port_set_site(port, site, now_ms);
}

static void assign_indexes(struct port_list *list, int64_t now_ms)
{
    uint32_t before[MAX_PORTS];
    for (size_t i = 0; i < list->count; i++)
        before[i] = list->ports[i].identity.index;
    identity_assign(list->ports, list->count, sizeof *list->ports);
    for (size_t i = 0; i < list->count; i++)
        if (list->ports[i].identity.index != before[i])
            list->ports[i].discontinuity_ms = now_ms;
}

void port_list_update(struct port_list *list, const struct sites *found, struct snapshot *nic,
                      const struct settings *settings, int64_t now_ms)
{
    struct sites sites = {0};
    for (size_t i = 0; i < found->count; i++)
        *sites_add(&sites) = found->items[i];
    amd_merge_sites(nic, &sites, now_ms);

    for (size_t i = list->count; i-- > 0;) {
        struct port *port = &list->ports[i];
        struct site *site = find_site(&sites, port);
        follow(port, site, nic, now_ms);
        if (is_unwanted(port, settings, now_ms))
            drop(list, port);
    }

    size_t refused = 0;
    for (const struct site *site = sites.items; site < sites.items + sites.count; site++) {
        size_t i = 0;
        while (i < list->count && strcmp(list->ports[i].identity.key, site->key) != 0)
            i++;
        if (i < list->count || !site->technology || port_rules_find(&settings->excluded, site->name))
            continue;
        if (make_room(list))
            admit(list, site, now_ms);
        else
            refused++;
    }
    free(sites.items);
    if (refused)
        fault_raise(&list->overflow, "more than %d ports: %zu are not served; use --exclude", MAX_PORTS,
                    refused);
    else
        fault_clear(&list->overflow, "every port is served again");
    assign_indexes(list, now_ms);
}
