/* Whether the daemon runs, with which flags, and what its collectors say of themselves. */
#include "doctor_checks.h"
#include "flags_file.h"

#include "fabric-snmpd/store/run_dir.h"
#include "fabric-snmpd/util/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

static void report_absence(const struct doctor *doctor)
{
    const struct service *service = doctor->service;
    if (service->refused_flags) {
        doctor_say(GRADE_FAILURE, "daemon", "the service has refused a flag");
        doctor_advise("The log names the flag. Correct it in %s, and start again:",
                      service->environment_file);
    } else if (service->has_failed || service->argc) {
        doctor_say(GRADE_FAILURE, "daemon", "the service %s %s",
                   service->argc ? "runs, but does not hold" : "has failed, and nothing holds",
                   doctor->settings->run_dir);
        doctor_advise("The log says why. Mend that, and start again:");
    } else {
        doctor_say(GRADE_FAILURE, "daemon", "not running (no daemon holds %s)", doctor->settings->run_dir);
        doctor_advise("Start it, or give doctor the flags of a daemon that you started by hand:");
        doctor_quote("systemctl enable --now fabric-snmpd");
        return;
    }
    doctor_quote("journalctl -u fabric-snmpd -n 20");
    doctor_quote("systemctl restart fabric-snmpd");
}

static void check_flags(const struct service *service, int64_t started_ms)
{
    char flags[4 * MESSAGE_SIZE] = "";
    for (int i = 1; i < service->argc; i++)
        text_format(flags + strlen(flags), sizeof flags - strlen(flags), " %s", service->argv[i]);
    doctor_say(GRADE_OK, "flags", "the service runs with%s", *flags ? flags : " none");

    struct stat file;
    struct timespec now;
    if (stat(service->environment_file, &file) || clock_gettime(CLOCK_REALTIME, &now))
        return;
    int64_t age_ms =
        (now.tv_sec - file.st_mtim.tv_sec) * SECOND_MS + (now.tv_nsec - file.st_mtim.tv_nsec) / 1000000;
    if (age_ms < 0 || age_ms >= clock_now_ms() - started_ms)
        return;
    doctor_say(GRADE_WARNING, "flags", "%s has changed since the service started", service->environment_file);
    doctor_quote("systemctl restart fabric-snmpd");
}

static void check_flags_file(const char *path)
{
    static const char *const problems[] = {
        [FLAGS_NOT_TEXT] = "the file is not plain text, and may be UTF-16",
        [FLAGS_AFTER_MARK] = "it starts with a byte order mark",
        [FLAGS_EXPORTED] = "systemd is no shell, and does not know \"export\"",
        [FLAGS_UNDER_OTHER_NAME] = "the service reads only " FLAGS_VARIABLE,
        [FLAGS_WITHOUT_NAME] = "its flags are not in " FLAGS_VARIABLE,
        [FLAGS_OVERRIDDEN] = "a later line sets " FLAGS_VARIABLE " again",
    };
    static char text[1 << 16];
    FILE *file = fopen(path, "re");
    if (!file)
        return;
    size_t size = fread(text, 1, sizeof text - 1, file);
    fclose(file);
    struct flags_file_fault fault = flags_file_check(text, size);
    if (!fault.mistake)
        return;
    doctor_say(GRADE_WARNING, "flags", "line %zu of %s sets nothing: %s", fault.line, path,
               problems[fault.mistake]);
    doctor_advise("Give all flags in one line like this, as UTF-8 with no byte order mark, and restart:");
    doctor_quote(FLAGS_VARIABLE "=\"--subnet mlx5_0 --limit boot-wait=5m\"");
    doctor_quote("systemctl restart fabric-snmpd");
}

void check_daemon(struct doctor *doctor)
{
    const char *run_dir = doctor->settings->run_dir;
    int64_t started_ms;
    int error = run_dir_check_daemon(run_dir, &started_ms);
    doctor->is_running = !error;
    if (error == -ESRCH) {
        report_absence(doctor);
    } else if (error) {
        doctor_say(GRADE_FAILURE, "daemon", "cannot read %s: %s", run_dir, strerror(-error));
        doctor_advise("Run doctor as root, with the daemon's --run-dir.");
    } else {
        view_init(&doctor->view, run_dir, started_ms);
        doctor_say(GRADE_OK, "daemon", "running, with %s", run_dir);
        if (doctor->service->argc)
            check_flags(doctor->service, started_ms);
    }
    check_flags_file(doctor->service->environment_file);
}

static uint64_t collector_state(struct view *view, size_t collector)
{
    return rows_number(view_rows(view, &fab_collector_table), collector, FAB_COLLECTOR_STATE, view->now_ms,
                       REPORT_FAILING);
}

/* A snapshot from before the daemon started tells of its predecessor. */
static bool has_reported(struct view *view, size_t collector)
{
    const struct report *report = &view_snapshot(view, collector)->report;
    return collector_state(view, collector) != REPORT_STARTING &&
           (report->state == REPORT_NO_HARDWARE || report->published_ms >= view->snapshots.started_ms);
}

static void check_collector(struct doctor *doctor, size_t collector)
{
    struct view *view = &doctor->view;
    do
        view_begin(view, clock_now_ms());
    while (!has_reported(view, collector) && doctor_waits(view->snapshots.started_ms));

    char check[32], error[MESSAGE_SIZE];
    TEXT_FORMAT(check, "%s collector", view_snapshot(view, collector)->schema->name);
    uint64_t state = collector_state(view, collector);
    if (state == REPORT_OK || state == REPORT_NO_HARDWARE) {
        doctor_say(GRADE_OK, check, state == REPORT_OK ? "working" : "no such hardware");
    } else if (state == REPORT_STARTING) {
        doctor_say(GRADE_WARNING, check, "has not finished its first reading");
    } else {
        rows_text(view_rows(view, &fab_collector_table), collector, FAB_COLLECTOR_LAST_ERROR, view->now_ms,
                  error, sizeof error);
        doctor_say(GRADE_FAILURE, check, "%s", error);
        if (collector_traits[collector].runs_nicctl)
            doctor_advise("Try that command as root. If it works there, the unit's sandbox is in its way.");
        doctor_advise("The log has the history:");
        doctor_quote("journalctl -u fabric-snmpd -n 20");
    }
}

void check_collectors(struct doctor *doctor)
{
    for (size_t i = 0; doctor->is_running && i < COLLECTOR_COUNT; i++)
        if (!collector_traits[i].needs_subnet || view_snapshot(&doctor->view, i)->file.bytes)
            check_collector(doctor, i);
}
