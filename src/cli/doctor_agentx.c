/* Whether snmpd answers on the AgentX socket, and whether it has granted the daemon's registrations. */
#include "doctor_checks.h"

#include "fabric-snmpd/daemon/privileges.h"
#include "fabric-snmpd/snmp/probe.h"
#include "fabric-snmpd/util/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void advise_master(const struct settings *settings)
{
    doctor_advise(
        "snmpd must be running, with this in /etc/snmp/snmpd.conf (Debian's has it, RHEL's does not):");
    doctor_quote("master agentx");
    if (settings->agentx_socket)
        doctor_quote("agentXSocket %s", settings->agentx_socket);
    else
        doctor_advise("If that file has an agentXSocket line, give the daemon the same in --agentx-socket.");
    doctor_advise("Then:");
    doctor_quote("systemctl enable snmpd && systemctl restart snmpd");
}

/* The agent has no capability, so a socket that root can reach only with one is closed to it. */
static int probe_as_agent(const char *address)
{
    fflush(stdout);
    pid_t pid = fork();
    if (pid == 0) {
        privileges_drop(false);
        _exit(-probe_agentx(address));
    }
    int status;
    if (pid < 0 || waitpid(pid, &status, 0) < 0)
        return -errno;
    return WIFEXITED(status) ? -WEXITSTATUS(status) : -EINTR;
}

void check_agentx(struct doctor *doctor)
{
    const char *address = probe_agentx_address(doctor->settings->agentx_socket);
    int error = probe_as_agent(address);
    bool lacks_rights = error == -EACCES && geteuid() != 0;
    doctor->has_master = !error || lacks_rights;
    if (!error) {
        doctor_say(GRADE_OK, "agentx", "snmpd answers at %s", address);
    } else if (lacks_rights) {
        doctor_say(GRADE_SKIPPED, "agentx", "%s: %s; run doctor as root", address, strerror(-error));
    } else if (error == -EACCES) {
        doctor_say(GRADE_FAILURE, "agentx", "%s: %s for the agent, which is root with no capability", address,
                   strerror(-error));
        doctor_advise(
            "An agentXPerms line in snmpd.conf does that if it names an owner. Let root in, as with:");
        doctor_quote("agentXPerms 0660 0770 root GROUP");
    } else if (error == -ETIMEDOUT) {
        doctor_say(GRADE_FAILURE, "agentx", "snmpd does not answer at %s; it is stopped or stuck", address);
        doctor_quote("systemctl restart snmpd");
    } else {
        doctor_say(GRADE_FAILURE, "agentx", "no AgentX master at %s: %s", address, strerror(-error));
        advise_master(doctor->settings);
    }
}

/* The present daemon's report on its session. Its state is REPORT_STARTING if there is none. */
static struct report read_report(const struct view *view)
{
    struct snapshot snapshot;
    snapshot_init(&snapshot, tables_schema(WRITER_AGENT), view->snapshots.run_dir);
    bool is_current =
        snapshot_refresh(&snapshot) == 0 && snapshot.report.published_ms >= view->snapshots.started_ms;
    struct report report = is_current ? snapshot.report : (struct report){.state = REPORT_STARTING};
    snapshot_free(&snapshot);
    return report;
}

void check_registration(struct doctor *doctor)
{
    if (!doctor->is_running || !doctor->has_master) {
        doctor_say(GRADE_SKIPPED, "registration", "it needs the daemon and the AgentX socket");
        return;
    }
    struct report report;
    int64_t since_ms = clock_now_ms();
    do
        report = read_report(&doctor->view);
    while (report.state != REPORT_OK && doctor_waits(since_ms));

    doctor->is_registered = report.state == REPORT_OK;
    if (doctor->is_registered) {
        doctor_say(GRADE_OK, "registration", "snmpd has granted every tree");
    } else if (report.state == REPORT_STARTING) {
        doctor_say(GRADE_FAILURE, "registration", "no report from the agent in %s",
                   doctor->view.snapshots.run_dir);
        doctor_advise("The daemon may be of another version than this program, or the folder may be full:");
        doctor_quote("journalctl -u fabric-snmpd -n 20");
        doctor_quote("systemctl restart fabric-snmpd");
    } else {
        doctor_say(GRADE_FAILURE, "registration", "%s", report.error);
        if (text_starts_with(report.error, "no AgentX connection"))
            doctor_advise(
                "The daemon needs the same --agentx-socket, and the service sees no /tmp or /home.");
    }
}
