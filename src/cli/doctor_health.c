/* Whether the node is well, and whether its verdict will outlast a reboot. */
#include "doctor_checks.h"

#include <libgen.h>
#include <linux/magic.h>
#include <string.h>
#include <sys/vfs.h>

static bool is_in_memory(const char *state_dir)
{
    char path[PATH_MAX];
    struct statfs facts;
    TEXT_COPY(path, state_dir);
    for (char *folder = path; statfs(folder, &facts); folder = dirname(folder))
        if (strlen(folder) == 1)
            return false;
    return facts.f_type == TMPFS_MAGIC || facts.f_type == RAMFS_MAGIC;
}

static void check_memory(struct doctor *doctor)
{
    const struct settings *settings = doctor->settings;
    const char *fault = view_snapshot(&doctor->view, COLLECTOR_PORTS)->report.memory_fault;
    bool has_flags = settings->expected_rates.count && settings->expected_counts.count;
    if (!*fault && !is_in_memory(settings->state_dir)) {
        doctor_say(GRADE_OK, "memory", "in %s; a node that is reimaged loses it", settings->state_dir);
    } else if (has_flags) {
        doctor_say(GRADE_OK, "memory",
                   "none lasts, but --expect-rate and --expect-ports say what should be here");
    } else {
        doctor_say(GRADE_WARNING, "memory", "%s%s", *fault ? fault : settings->state_dir,
                   *fault ? "" : " is on no disk, so a reboot empties it");
        doctor_advise("One dead link or lost card among several then goes unnoticed. Say what should be "
                      "here, such as:");
        doctor_quote("--expect-rate 'mlx5_*=400' --expect-ports 'mlx5_*=8'");
    }
}

void check_health(struct doctor *doctor)
{
    if (!doctor->is_running)
        return;
    struct view *view = &doctor->view;
    struct rows *node = view_rows(view, &fab_node_scalars);
    char reason[MESSAGE_SIZE];
    enum health health = (enum health)rows_number(node, 0, NODE_HEALTH, view->now_ms, HEALTH_UNKNOWN);
    rows_text(node, 0, NODE_HEALTH_REASON, view->now_ms, reason, sizeof reason);
    doctor_say(health == HEALTH_OK ? GRADE_OK : GRADE_WARNING, "health", "%s: %s", health_name(health),
               reason);
    if (health != HEALTH_OK) {
        doctor_advise("This shows each port:");
        doctor_quote("fabric-snmpd status");
    }
    check_memory(doctor);
}
