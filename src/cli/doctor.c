#include "doctor.h"

#include "doctor_checks.h"

#include "fabric-snmpd/util/text.h"

#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

/* A program that is not installed has no data folder, and names the packages' instead. */
static void find_data_dir(char data_dir[PATH_MAX])
{
    char program[PATH_MAX] = "", path[PATH_MAX];
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0)
        program[0] = '\0';
    TEXT_FORMAT(path, "%s/" FABRIC_DATA_FROM_SBIN, dirname(program));
    if (!realpath(path, data_dir))
        text_format(data_dir, PATH_MAX, "/usr/share");
}

int doctor_run(const struct settings *settings, const struct service *service, const struct probe_flags *snmp)
{
    const char *problem = probe_init(snmp);
    if (problem) {
        log_line("%s", problem);
        return 2;
    }
    /* All that doctor has to say is in its findings. */
    log_mute();
    static struct doctor doctor;
    doctor = (struct doctor){.settings = settings, .service = service, .has_credentials = snmp->count > 0};
    find_data_dir(doctor.data_dir);

    check_daemon(&doctor);
    check_collectors(&doctor);
    check_hardware(&doctor);
    check_lldp(&doctor);
    check_health(&doctor);
    check_subnet(&doctor);
    check_agentx(&doctor);
    check_registration(&doctor);
    check_view(&doctor);
    check_names(&doctor);
    if (doctor.is_running)
        view_free(&doctor.view);
    return doctor_sum_up() ? 1 : 0;
}
