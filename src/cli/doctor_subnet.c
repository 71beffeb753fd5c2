/* Whether this node can watch a subnet. It sends no MAD: under an M_Key each would cost the subnet manager a
 * trap. */
#include "doctor_checks.h"
#include "report.h"

#include "fabric-snmpd/device/discovery.h"
#include "fabric-snmpd/subnet/watcher.h"
#include "fabric-snmpd/util/guid_file.h"

#include <inttypes.h>
#include <unistd.h>

/* A limited member's PMA queries are dropped by the switches. */
static bool is_full_member(const struct port_description *port)
{
    enum { FULL_DEFAULT_PKEY = 0xffff, PLACES_TRIED = 16 };
    bool is_known = false;
    for (unsigned i = 0; i < PLACES_TRIED; i++) {
        char name[16], text[16];
        uint64_t pkey = 0;
        TEXT_FORMAT(name, "pkeys/%u", i);
        sysfs_read(description_folders(port).port, name, text, sizeof text);
        is_known |= text_to_u64(text, &pkey);
        if (pkey == FULL_DEFAULT_PKEY)
            return true;
    }
    return !is_known;
}

static void check_ports(const struct settings *settings)
{
    struct discovery discovery = {0};
    discovery_refresh(&discovery, settings);
    const struct descriptions *ports = &discovery.descriptions;
    const struct port_description *able = NULL, *unable = NULL;
    for (const struct port_description *port = ports->items; port < ports->items + ports->count; port++) {
        if (settings->watched.count ? !description_find_rule(port, &settings->watched)
                                    : port->technology == TECHNOLOGY_ETHERNET)
            continue;
        if (watcher_refusal(port))
            unable = unable ?: port;
        else
            able = able && is_full_member(able) ? able : port;
    }
    enum finding trouble = settings->watched.count ? FINDING_FAILURE : FINDING_OK;
    if (able && !is_full_member(able)) {
        finding_print(MIN(trouble, FINDING_WARNING), "subnet",
                      "%s is a limited member of the default partition, so switches may give it no counters",
                      able->name);
    } else if (able && !settings->watched.count) {
        finding_print(FINDING_OK, "subnet",
                      "none is watched; on one node, --subnet %s would serve its switches", able->name);
    } else if (able) {
        finding_print(FINDING_OK, "subnet", "%s can watch its subnet", able->name);
    } else if (unable) {
        finding_print(trouble, "subnet", "%s cannot watch its subnet: %s", unable->name,
                      watcher_refusal(unable));
    } else if (settings->watched.count) {
        finding_print(trouble, "subnet", "no --subnet matches a port");
    }
    if (settings->watched.count && !(able && is_full_member(able)))
        finding_advise(
            "Give --subnet an active InfiniBand port, on a management node such as the subnet manager's.");
    discovery_free(&discovery);
}

static void check_file(enum guid_file_kind kind, const char *path)
{
    struct guid_file file = {kind, .path = path};
    const char *check = kind == GUID_FILE_KEYS ? "M_Keys" : "name map";
    if (!path)
        return;
    if (!guid_file_refresh(&file))
        finding_print(geteuid() ? FINDING_SKIPPED : FINDING_FAILURE, check, "%s", file.fault.text);
    else if (*file.bad_lines)
        finding_print(FINDING_WARNING, check, "%s: passing over line %s", path, file.bad_lines);
    else
        finding_print(FINDING_OK, check, "GUIDs in %s: %zu", path, file.count);
    guid_file_free(&file);
}

static void check_rows(struct view *view)
{
    struct place row = {view_rows(view, &subnet_table), 0, view->now_ms};
    for (; row.position < row.rows->summary.count; row.position++) {
        char reason[REASON_SIZE];
        TEXT_AT(reason, row, SUBNET_REASON);
        finding_print(number_at(row, SUBNET_HEALTH) == HEALTH_OK ? FINDING_OK : FINDING_WARNING, "subnet",
                      "subnet %u, of %" PRIu64 " switches: %s", *rows_at(row.rows, row.position)->index,
                      number_at(row, SUBNET_SWITCHES), reason);
    }
}

void check_subnet(struct doctor *doctor)
{
    check_ports(doctor->settings);
    check_file(GUID_FILE_NAMES, doctor->settings->node_name_map);
    check_file(GUID_FILE_KEYS, doctor->settings->m_key_file);
    if (doctor->is_running)
        check_rows(&doctor->view);
}
