/* The RDMA devices, access to their umad devices, and nicctl. */
#include "doctor_checks.h"

#include "fabric-snmpd/device/discovery.h"
#include "fabric-snmpd/mad/transport.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Ports that share a fault: how many, and the first with its cause. */
struct tally {
    size_t count;
    char first[MESSAGE_SIZE];
};

struct survey {
    size_t ports, left_out, umad_ports;
    struct tally closed;
    bool has_amd;
};

static void tally_add(struct tally *tally, const char *port, const char *cause)
{
    if (tally->count++ == 0)
        TEXT_FORMAT(tally->first, "%s: %s", port, cause);
}

static void survey_port(struct survey *survey, const struct port_description *port)
{
    survey->ports += port->technology || port->is_excluded;
    survey->left_out += port->is_excluded;
    survey->has_amd |= description_driver(port)->has_nicctl;
    if (!port->technology || port->technology == TECHNOLOGY_ETHERNET)
        return;
    char error[MESSAGE_SIZE / 2];
    struct transport *transport = transport_open(NULL, port->device, port->number, error, sizeof error);
    survey->umad_ports++;
    if (!transport)
        tally_add(&survey->closed, port->name, error);
    transport_close(transport);
}

static void check_omissions(const struct discovery *discovery, const struct port_rules *excluded)
{
    char omitted[3 * MESSAGE_SIZE];
    discovery_describe_omitted(discovery, true, omitted, sizeof omitted);
    if (*omitted)
        doctor_say(GRADE_OK, "not served", "%s", omitted);
    for (const struct port_rule *rule = excluded->items; rule < excluded->items + excluded->count; rule++) {
        if (discovery_has_match(discovery, rule))
            continue;
        doctor_say(GRADE_WARNING, "flags", "--exclude %s matches no device that is here", rule->glob);
        doctor_advise("It takes a port such as mlx5_0/1, a device or a PCI address, and no netdev's name.");
    }
}

static void advise_loading_a_driver(void)
{
    char modules[MESSAGE_SIZE] = "";
    for (const struct driver *const *driver = drivers; *driver; driver++)
        if ((*driver)->rdma_module)
            TEXT_APPEND(modules, "%s%s", *modules ? ", " : "", (*driver)->rdma_module);
    doctor_advise("If lspci shows an adapter, load its RDMA driver: %s.", modules);
}

static void check_devices(struct doctor *doctor, struct survey *survey)
{
    struct discovery discovery = {0};
    discovery_refresh(&discovery, doctor->settings);
    for (size_t i = 0; i < discovery.omitted_count; i++)
        survey->left_out += discovery.omitted[i].why == OMITTED_VF;
    survey->ports = survey->left_out;
    for (size_t i = 0; i < discovery.descriptions.count; i++)
        survey_port(survey, &discovery.descriptions.items[i]);

    /* An AMD port needs no RDMA device. */
    bool serves_ports = doctor->is_running && view_rows(&doctor->view, &fab_port_table)->summary.count;
    if (fault_active(&discovery.fault)) {
        doctor_say(GRADE_FAILURE, "devices", "%s", discovery.fault.text);
        doctor_advise("Run doctor as root, on the host and not in a container.");
    } else if (survey->ports > survey->left_out || serves_ports) {
        doctor_say(GRADE_OK, "devices", "RDMA ports: %zu; left out by flags or as VFs: %zu", survey->ports,
                   survey->left_out);
    } else if (survey->ports) {
        doctor_say(GRADE_WARNING, "devices", "every RDMA port is left out, so the port tables are empty");
        doctor_advise("Narrow --exclude, or give --include-vfs.");
    } else {
        doctor_say(GRADE_WARNING, "devices", "no port in " SYSFS_RDMA ", so the port tables are empty");
        advise_loading_a_driver();
    }
    check_omissions(&discovery, &doctor->settings->excluded);
    discovery_free(&discovery);
}

/* doctor runs outside the service's sandbox, so only the daemon's own rows show that MADs get through. */
static struct tally ports_without_mads(struct view *view)
{
    struct tally tally = {0};
    struct rows *ports = view_rows(view, &fab_port_table);
    for (size_t i = 0; i < ports->summary.count; i++) {
        if (rows_number(ports, i, FAB_PORT_TECHNOLOGY, view->now_ms, 0) == TECHNOLOGY_ETHERNET ||
            rows_number(ports, i, FAB_PORT_STATE, view->now_ms, 0) != LINK_ACTIVE ||
            rows_number(ports, i, FAB_PORT_COUNTER_SOURCE, view->now_ms, 0) == FROM_MAD)
            continue;
        char name[PORT_NAME_SIZE];
        rows_text(ports, i, FAB_PORT_NAME, view->now_ms, name, sizeof name);
        tally_add(&tally, name, "active, but the daemon gets no MAD through");
    }
    return tally;
}

static void check_umad(struct doctor *doctor, const struct survey *survey)
{
    struct tally silent = doctor->is_running ? ports_without_mads(&doctor->view) : (struct tally){0};
    if (!survey->umad_ports) {
        doctor_say(GRADE_OK, "umad", "no port needs it");
    } else if (survey->closed.count && geteuid() == 0) {
        doctor_say(GRADE_WARNING, "umad", "%s (%zu of %zu ports)", survey->closed.first, survey->closed.count,
                   survey->umad_ports);
        doctor_advise("Counters then come from sysfs, which has fewer and narrower ones. Load the module:");
        doctor_quote("modprobe ib_umad && echo ib_umad >/etc/modules-load.d/ib_umad.conf");
    } else if (silent.count) {
        doctor_say(GRADE_WARNING, "umad", "%s (%zu of %zu ports)", silent.first, silent.count,
                   survey->umad_ports);
        doctor_advise("Counters then come from sysfs, which has fewer and narrower ones. The log says why:");
        doctor_quote("journalctl -u fabric-snmpd -n 20");
    } else if (survey->closed.count) {
        doctor_say(GRADE_SKIPPED, "umad", "%s; run doctor as root", survey->closed.first);
    } else {
        doctor_say(GRADE_OK, "umad", "opens for every port that needs it (%zu)", survey->umad_ports);
    }
}

/* Whether it works is for the nic collector to say, which runs it inside the sandbox. */
static void check_nicctl(const char *path, bool has_amd)
{
    struct stat file;
    int error = stat(path, &file) ? errno : 0;
    if (error == EACCES) {
        doctor_say(GRADE_SKIPPED, "nicctl", "%s: %s; run doctor as root", path, strerror(error));
    } else if (error && has_amd) {
        doctor_say(GRADE_WARNING, "nicctl", "this node has an AMD NIC, but %s: %s", path, strerror(error));
        doctor_advise(
            "The AMD tables stay empty until you install AMD's nicctl, or give its path in --nicctl.");
    } else if (error && strcmp(path, DEFAULT_NICCTL) != 0) {
        doctor_say(GRADE_WARNING, "nicctl", "--nicctl %s: %s", path, strerror(error));
        doctor_advise("Correct the path, or drop the flag if this node has no AMD NIC.");
    } else if (error) {
        doctor_say(GRADE_OK, "nicctl", "not at %s; only AMD NICs need it", path);
    } else if (!S_ISREG(file.st_mode) || !(file.st_mode & 0111)) {
        doctor_say(GRADE_FAILURE, "nicctl", "%s is not an executable file", path);
        doctor_advise("Make it one with chmod +x, or give the right path in --nicctl.");
    } else {
        doctor_say(GRADE_OK, "nicctl", "%s", path);
    }
}

void check_hardware(struct doctor *doctor)
{
    struct survey survey = {0};
    check_devices(doctor, &survey);
    check_umad(doctor, &survey);
    check_nicctl(doctor->settings->nicctl, survey.has_amd);
}
