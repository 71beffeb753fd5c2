/* Whether this node can watch a subnet. It sends no MAD: under an M_Key each would cost the subnet manager a
 * trap. */
#include "doctor_checks.h"
#include "report.h"

#include "fabric-snmpd/device/discovery.h"
#include "fabric-snmpd/device/pma_address.h"
#include "fabric-snmpd/mad/transport.h"
#include "fabric-snmpd/plan/plan_file.h"
#include "fabric-snmpd/util/guid_file.h"
#include "fabric-snmpd/watcher/entrances.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

/* The check of the ports' own umad devices does not cover an SMI device, which is no port. */
static void check_able_port(const struct port_description *port)
{
    char error[MESSAGE_SIZE];
    struct transport *transport = transport_open(NULL, port->device, port->number, error, sizeof error);
    if (transport && !transport_open_smi(transport, error, sizeof error))
        doctor_say(geteuid() ? GRADE_SKIPPED : GRADE_FAILURE, "subnet", "%s cannot watch its subnet: %s",
                   port->name, error);
    else if (transport && transport_is_multi_plane(transport))
        doctor_say(GRADE_OK, "subnet", "%s can watch its subnet, with SMPs through %s", port->name,
                   transport->smi);
    else
        doctor_say(GRADE_OK, "subnet", "%s can watch its subnet", port->name);
    transport_close(transport);
}

static bool lacks_smi(const struct port_description *port)
{
    char smi[DEVICE_NAME_SIZE];
    return entrances_is_candidate(port) && !umad_device_find_smi(port->device, port->number, smi);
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
        if (entrances_refusal(port))
            unable = unable ?: port;
        else
            able = able && pma_address_is_full_member(able) ? able : port;
    }
    enum grade trouble = settings->watched.count ? GRADE_FAILURE : GRADE_OK;
    if (able && !pma_address_is_full_member(able)) {
        doctor_say(MIN(trouble, GRADE_WARNING), "subnet",
                   "%s is a limited member of the default partition, so switches may give it no counters",
                   able->name);
    } else if (able && !settings->watched.count) {
        doctor_say(GRADE_OK, "subnet", "none is watched; on one node, --subnet %s would serve its switches",
                   able->name);
    } else if (able) {
        check_able_port(able);
    } else if (unable) {
        doctor_say(trouble, "subnet", "%s cannot watch its subnet: %s", unable->name,
                   entrances_refusal(unable));
    } else if (settings->watched.count) {
        doctor_say(trouble, "subnet", "no --subnet matches a port");
    }
    if (settings->watched.count && !able && unable && lacks_smi(unable)) {
        doctor_advise("If it is a multi-plane card, add its SMI device, now and at each boot:");
        doctor_quote("rdma dev add smi-%s type SMI parent %s", unable->device, unable->device);
    } else if (settings->watched.count && !able && unable && entrances_lacks_management_key(unable)) {
        doctor_advise("The switch grants that key. Set FM Enabled on its port, and bounce the link; or watch "
                      "from the fabric manager's node.");
    } else if (settings->watched.count && !(able && pma_address_is_full_member(able))) {
        doctor_advise("Give --subnet an active InfiniBand or Omni-Path port, on a management node such as "
                      "the subnet manager's.");
    }
    discovery_free(&discovery);
}

/* Root's shell reads more than a collector can. Returns whether it has said so. */
static bool report_barrier(const struct service *service, const char *check, const char *path)
{
    if (geteuid())
        return false;
    int error = service_try_file(service, path, false);
    if (error) {
        doctor_say(GRADE_FAILURE, check, "the daemon cannot read %s: %s", path, strerror(error));
        doctor_advise("It runs as root, but without root's power over other users' files and folders.");
    } else if (service->pid && (error = service_try_file(service, path, true))) {
        doctor_say(GRADE_FAILURE, check, "the service cannot read %s: %s", path, strerror(error));
        doctor_advise("Its sandbox hides /root, /home, /tmp and /var/tmp.");
    }
    if (error)
        doctor_advise("Give it a file that root owns, in a folder such as /etc or /var/cache/opensm.");
    return error;
}

static void report_contents(const struct guid_file *file, const char *check)
{
    if (*file->bad_lines)
        doctor_say(GRADE_WARNING, check, "%s: passing over line %s", file->path, file->bad_lines);
    else
        doctor_say(GRADE_OK, check, "GUIDs in %s: %zu", file->path, file->count);
}

static void check_file(const struct service *service, enum guid_file_kind kind, const char *path)
{
    struct guid_file file = {kind, .path = path};
    const char *check = kind == GUID_FILE_KEYS ? "M_Keys" : "name map";
    if (!path)
        return;
    if (!guid_file_refresh(&file))
        doctor_say(geteuid() ? GRADE_SKIPPED : GRADE_FAILURE, check, "%s", file.fault.text);
    else if (!report_barrier(service, check, path))
        report_contents(&file, check);
    guid_file_free(&file);
}

static void check_plan(const struct service *service, const char *path)
{
    struct plan_file file = {.path = path};
    plan_file_refresh(&file);
    if (fault_active(&file.fault))
        doctor_say(geteuid() ? GRADE_SKIPPED : GRADE_FAILURE, "plan", "%s", file.fault.text);
    else if (path && !report_barrier(service, "plan", path))
        doctor_say(file.plan.complaints.count ? GRADE_WARNING : GRADE_OK, "plan", "cables in %s: %zu%s%s",
                   path, file.plan.count, file.plan.complaints.count ? "; " : "", file.plan.complaints.text);
    plan_free(&file.plan);
}

static void check_rows(struct view *view)
{
    const char *unwatched = view_snapshot(view, COLLECTOR_SUBNET)->report.unserved;
    if (*unwatched)
        doctor_say(GRADE_WARNING, "subnet", "nothing is watched through %s", unwatched);
    struct row_ref row = {view_rows(view, &subnet_table), 0, view->now_ms};
    for (; row.position < row.rows->summary.count; row.position++) {
        char reason[REASON_SIZE];
        TEXT_AT(reason, row, SUBNET_REASON);
        doctor_say(number_at(row, SUBNET_HEALTH) == HEALTH_OK ? GRADE_OK : GRADE_WARNING, "subnet",
                   "subnet %u, of %" PRIu64 " switches: %s", *rows_at(row.rows, row.position)->index,
                   number_at(row, SUBNET_SWITCHES), reason);
    }
}

void check_subnet(struct doctor *doctor)
{
    check_ports(doctor->settings);
    check_file(doctor->service, GUID_FILE_NAMES, doctor->settings->node_name_map);
    check_plan(doctor->service, doctor->settings->plan);
    check_file(doctor->service, GUID_FILE_KEYS, doctor->settings->m_key_file);
    if (doctor->is_running)
        check_rows(&doctor->view);
}
