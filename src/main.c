/* The list of commands. */
#include "cli/completion.h"
#include "cli/doctor.h"
#include "cli/events.h"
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

static int run_events(struct options *options)
{
    follow_service(options);
    return events_run(&options->settings, options->words, options->word_count);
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
     run_daemon, .mistake_status = 2, .heeds = "*",
     .details = "It serves InfiniBand, Omni-Path, RoCE and AMD AI NIC counters through the node's snmpd, and "
                "needs no flag.",
     .examples = {"--expect-rate 'mlx5_*=400' --limit boot-wait=5m", "--subnet mlx5_0"}},
    {"status", "[FLAG]... [NAME]...",
     "show the health of this node's ports, or all about one port",
     run_status, .mistake_status = 3, .takes_words = true, .names = NAMES_OF_ALL,
     .details = "It exits with 0 for ok, 1 for degraded, 2 for down or missing, and 3 for unknown.",
     .examples = {"status", "status mlx5_0", "status leaf3/23"}},
    {"links", "[FLAG]... [NAME]...",
     "show the unwell links of the watched subnets, worst first",
     run_links, .mistake_status = 3, .takes_words = true, .names = NAMES_OF_SWITCHES | NAMES_OF_HOSTS,
     .details = "The name of a switch or a host narrows it. Two or more hosts are a job, and add the paths between them. It exits as status does.",
     .examples = {"links", "links --congested 'gpu[08-41]'", "links --hosts leaf3",
                  "links --dot | dot -Tsvg > fabric.svg"}},
    {"switches", "[FLAG]... [NAME]...",
     "list the switches of the watched subnets",
     run_switches, .mistake_status = 3, .takes_words = true, .names = NAMES_OF_SWITCHES,
     .details = "It can also print what gives them to a monitoring system.",
     .examples = {"switches", "switches 'leaf[1-8]'", "switches --set-up v3"}},
    {"events", "[FLAG]... [NAME]...",
     "show what has happened to ports, links, hosts and switches",
     run_events, .mistake_status = 2, .takes_words = true, .names = NAMES_OF_ALL, .heeds = "state-dir",
     .details = "It reads the history, and needs neither root nor a running daemon.",
     .examples = {"events --since 02:45 gpu17", "events --since 2h", "events --json leaf3/23"}},
    {"doctor", "[FLAG]... [SNMP_FLAG... [AGENT]]",
     "find out why a walk shows nothing",
     run_doctor, .mistake_status = 2, .takes_snmp_flags = true, .heeds = "*",
     .details = "Run it as root. It starts from the flags of the running service. Given any of snmpwalk's "
                "-v -c -u -l -a -A -x -X -n -e -t -r, it also asks snmpd what those credentials can read.",
     .examples = {"doctor", "doctor -v2c -c public"}},
    {"forget", "[FLAG]... [NAME]...",
     "accept ports or switches as they are now: down, slow or gone",
     run_forget, .mistake_status = 2, .takes_words = true, .names = NAMES_OF_PORTS | NAMES_OF_SWITCHES,
     .heeds = "state-dir",
     .details = "With no name it accepts all of this node's ports, and leaves the switches alone. Run it as root.",
     .examples = {"forget mlx5_2", "forget leaf3/23"}},
    {"capture", "[FLAG]... FILE",
     "write what the hardware says to a .tar.gz, for a bug report",
     run_capture, .mistake_status = 2, .takes_words = true,
     .heeds = "nicctl, exclude, include-vfs, expect-rate, expect-ports, limit, no-far-end, nvidia-registers, "
              "state-dir",
     .details = "It reads one round, and adds the daemon's verdicts, memory and recent events. It needs no "
                "daemon, and changes nothing. Run it as root.",
     .examples = {"capture node17.tar.gz"}},
    {0},
};
// clang-format on

int main(int argc, char **argv)
{
    static struct options options;
    options_parse(&options, commands, argc, argv);
    if (options.settings.lists_names)
        return completion_print_names(&options.settings, options.command->names,
                                      options.word_count ? options.words[0] : "");
    return options.command->run(&options);
}
