/* What discovery has to tell the operator. */
#include "fabric-snmpd/device/discovery.h"

#include <string.h>

static void append_count(char *text, size_t size, size_t count, const char *one, const char *remark)
{
    if (count)
        text_append(text, size, "%s%zu %s%s%s", *text ? ", " : "", count, one, count == 1 ? "" : "s", remark);
}

void discovery_describe_omitted(const struct discovery *discovery, bool with_virtual, char *text, size_t size)
{
    static const char *const reasons[] = {
        [OMITTED_BRIDGE] = "manages an NVSwitch",
        [OMITTED_LINK_LAYER] = "neither InfiniBand nor Ethernet",
        [OMITTED_NO_WIRE] = "has no port with a wire",
        [OMITTED_UNREADABLE] = "its ports cannot be read",
        [OMITTED_DUPLICATE] = "repeats another device's port",
    };
    size_t vfs = 0, subfunctions = 0;
    *text = '\0';
    for (const struct omitted_device *device = discovery->omitted;
         device < discovery->omitted + discovery->omitted_count; device++) {
        vfs += device->why == OMITTED_VF;
        subfunctions += device->why == OMITTED_SUBFUNCTION;
        bool shares_reason =
            device + 1 < discovery->omitted + discovery->omitted_count && device[1].why == device->why;
        if (reasons[device->why])
            text_append(text, size, "%s%s", *text ? ", " : "", device->name);
        if (reasons[device->why] && !shares_reason)
            text_append(text, size, " (%s)", reasons[device->why]);
    }
    append_count(text, size, with_virtual ? vfs : 0, "VF", " (see --include-vfs)");
    append_count(text, size, with_virtual ? subfunctions : 0, "subfunction", "");
}

static bool matches_a_function(const struct port_rule *rule)
{
    struct listing functions;
    bool is_found = false;
    sysfs_list(SYSFS_PCI, ".", &functions);
    for (size_t i = 0; i < functions.count && !is_found; i++) {
        /* An AMD port that has no RDMA device is named for its function. */
        char name[PORT_NAME_SIZE];
        TEXT_FORMAT(name, "%s/1", functions.entries[i]->d_name);
        is_found = port_rule_matches(rule, name, functions.entries[i]->d_name);
    }
    sysfs_list_free(&functions);
    return is_found;
}

bool discovery_has_match(const struct discovery *discovery, const struct port_rule *rule)
{
    for (size_t i = 0; i < discovery->descriptions.count; i++)
        if (port_rule_matches(rule, discovery->descriptions.items[i].name,
                              discovery->descriptions.items[i].pci_address))
            return true;
    for (size_t i = 0; i < discovery->omitted_count; i++)
        if (port_rule_matches(rule, discovery->omitted[i].name, ""))
            return true;
    return strchr(rule->glob, ':') && matches_a_function(rule);
}
