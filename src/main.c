#include "cli/doctor.h"
#include "cli/options.h"
#include "cli/status.h"
#include "fabric-snmpd/daemon/supervisor.h"

static int run_doctor(struct options *options, int argc, char **argv)
{
    static struct service service;
    service_query(&service);
    if (!options_inherit(options, argc, argv, service.argc, service.argv))
        service = (struct service){.argv = service.argv};
    return doctor_run(&options->settings, &service, &options->snmp);
}

int main(int argc, char **argv)
{
    static struct options options;
    options_parse(&options, argc, argv);
    if (options.program == PROGRAM_STATUS)
        return status_run(&options.settings, options.json);
    if (options.program == PROGRAM_DOCTOR)
        return run_doctor(&options, argc, argv);
    return supervisor_run(&options.settings);
}
