/* The list of commands. */
#include "cli/doctor.h"
#include "cli/forget.h"
#include "cli/links.h"
#include "cli/options.h"
#include "cli/status.h"
#include "cli/switches.h"

#include "fabric-snmpd/capture/capture.h"
#include "fabric-snmpd/daemon/supervisor.h"

static int run_daemon(struct options *options)
{
    return supervisor_run(&options->settings);
}

static int run_status(struct options *options)
{
    return status_run(&options->settings, options->words, options->word_count);
}

static int run_links(struct options *options)
{
    return links_run(&options->settings, options->words, options->word_count);
}

static int run_switches(struct options *options)
{
    return switches_run(&options->settings, options->words, options->word_count);
}

/* Starts the command's flags from those of the running service. */
static const struct service *follow_service(struct options *options)
{
    static struct service service;
    service_query(&service);
    if (!options_inherit(options, service.argc, service.argv))
        service = (struct service){.argv = service.argv};
    return &service;
}

static int run_doctor(struct options *options)
{
    const struct service *service = follow_service(options);
    return doctor_run(&options->settings, service, &options->snmp);
}

static int run_forget(struct options *options)
{
    follow_service(options);
    return forget_run(&options->settings, options->words, options->word_count);
}

static int run_capture(struct options *options)
{
    follow_service(options);
    return capture_run(&options->settings, options->words, options->word_count);
}

/* To a Nagios check, 2 means that the node is down, so a mistake there is 3. */
// clang-format off
static const struct command commands[] = {
    {"", "[FLAG]...",
     "run the daemon, in the foreground",
     run_daemon, .mistake_status = 2},
    {"status", "[FLAG]... [PORT]...",
     "show the ports' health, or all about one; exits with 0 for ok, 1 degraded, 2 down or missing, 3 unknown",
     run_status, .mistake_status = 3, .takes_words = true},
    {"links", "[FLAG]... [NAME|GUID]...",
     "show the unwell links of the watched subnets, worst first; exits as status does",
     run_links, .mistake_status = 3, .takes_words = true},
    {"switches", "[FLAG]... [NAME]...",
     "list the switches of the watched subnets, or print what gives them to a manager",
     run_switches, .mistake_status = 3, .takes_words = true},
    {"doctor", "[FLAG]... [SNMP_FLAG... [AGENT]]",
     "find out why a walk shows nothing, with snmpwalk's -v -c -u -l -a -A -x -X -n -e -t -r if given",
     run_doctor, .mistake_status = 2, .takes_snmp_flags = true},
    {"forget", "[FLAG]... [GLOB]...",
     "accept the matching ports or switches, or all of the node's ports, as they are now",
     run_forget, .mistake_status = 2, .takes_words = true},
    {"capture", "[FLAG]... FILE",
     "write all that one round reads of the hardware to a .tar.gz, for a bug report",
     run_capture, .mistake_status = 2, .takes_words = true},
    {0},
};
// clang-format on

int main(int argc, char **argv)
{
    static struct options options;
    options_parse(&options, commands, argc, argv);
    return options.command->run(&options);
}
