#include "options.h"

#include "flag_values.h"

#include "fabric-snmpd/query/tree.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/log.h"
#include "fabric-snmpd/util/text.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: fabric-snmpd [FLAG]...                  run the daemon, in the foreground\n"
    "       fabric-snmpd status [--json] [FLAG]...  show the ports and their health\n"
    "       fabric-snmpd doctor [FLAG]... [SNMP_FLAG... [AGENT]]\n"
    "                                               find out why a walk shows nothing\n"
    "\n"
    "Serves InfiniBand, Omni-Path, RoCE and AMD AI NIC counters through the node's snmpd.\n"
    "\n"
    "  --agentx-socket ADDRESS    where snmpd listens for AgentX (net-snmp's default)\n"
    "  --run-dir DIR              snapshots and totals (/run/fabric-snmpd)\n"
    "  --nicctl PATH              AMD's tool; without it there are no AMD tables (/usr/sbin/nicctl)\n"
    "  --ports-interval SECONDS   time between readings of the ports (3)\n"
    "  --nic-interval SECONDS     ... of AMD ports and LIFs (15)\n"
    "  --qp-interval SECONDS      ... of AMD queue pairs (60)\n"
    "  --qp-rows N|all            the most queue pairs that get a row (128)\n"
    "  --exclude GLOB             leave out the ports with such a name; repeatable\n"
    "  --include-vfs              serve the host's SR-IOV virtual functions too\n"
    "  --expect-rate GLOB=GBPS    these ports must be up at this rate; repeatable\n"
    "  --opa-stat-root OID        also serve OPA-STAT-MIB here, at Intel's opaStatMib\n"
    "  --no-if-mib                add no rows to ifTable and ifXTable\n"
    "  --clear-full-counters      clear an InfiniBand counter that is nearly full\n"
    "  --json                     with status: print every table as JSON\n"
    "  --help, --version\n"
    "\n"
    "doctor starts from the running service's flags. Given snmpwalk's -v -c -u -l -a -A -x -X -n -e -t -r,\n"
    "it also checks what those credentials may read from this node's snmpd, at AGENT (127.0.0.1).\n"
    "\n"
    "status exits with 0 for ok, 1 degraded, 2 down or missing, 3 unknown; doctor with 1 if a check fails.\n";

static const struct settings defaults = {
    .run_dir = "/run/fabric-snmpd",
    .nicctl = "/usr/sbin/nicctl",
    .ports_interval_ms = 3 * SECOND_MS,
    .nic_interval_ms = 15 * SECOND_MS,
    .qp_interval_ms = 60 * SECOND_MS,
    .qp_rows = 128,
};

enum flag {
    AGENTX_SOCKET = 256,
    RUN_DIR,
    NICCTL,
    PORTS_INTERVAL,
    NIC_INTERVAL,
    QP_INTERVAL,
    QP_ROWS,
    EXCLUDE,
    INCLUDE_VFS,
    EXPECT_RATE,
    OPA_STAT_ROOT,
    NO_IF_MIB,
    CLEAR_FULL_COUNTERS,
    JSON,
    HELP,
    VERSION,
};

static const struct option flags[] = {
    {"agentx-socket", required_argument, NULL, AGENTX_SOCKET},
    {"run-dir", required_argument, NULL, RUN_DIR},
    {"nicctl", required_argument, NULL, NICCTL},
    {"ports-interval", required_argument, NULL, PORTS_INTERVAL},
    {"nic-interval", required_argument, NULL, NIC_INTERVAL},
    {"qp-interval", required_argument, NULL, QP_INTERVAL},
    {"qp-rows", required_argument, NULL, QP_ROWS},
    {"exclude", required_argument, NULL, EXCLUDE},
    {"include-vfs", no_argument, NULL, INCLUDE_VFS},
    {"expect-rate", required_argument, NULL, EXPECT_RATE},
    {"opa-stat-root", required_argument, NULL, OPA_STAT_ROOT},
    {"no-if-mib", no_argument, NULL, NO_IF_MIB},
    {"clear-full-counters", no_argument, NULL, CLEAR_FULL_COUNTERS},
    {"json", no_argument, NULL, JSON},
    {"help", no_argument, NULL, HELP},
    {"version", no_argument, NULL, VERSION},
    {0},
};

/* To a Nagios check, 2 means that the node is down. */
#define REFUSE(options, ...) (log_line(__VA_ARGS__), exit((options)->program == PROGRAM_STATUS ? 3 : 2))

static const char *take_opa_root(struct settings *settings, const char *value)
{
    static struct oid_tree tree;
    const char *problem = flag_oid(value, &settings->opa_stat_root);
    if (!problem && !tree_init(&tree, settings))
        return "it overlaps another tree that is served, or is too long";
    return problem;
}

/* Returns NULL, or what is wrong with the value. */
static const char *take_flag(struct options *options, enum flag flag, char *value)
{
    struct settings *settings = &options->settings;
    switch (flag) {
    case AGENTX_SOCKET:
        settings->agentx_socket = value;
        return *value ? NULL : "give a path, or tcp:HOST:PORT";
    case RUN_DIR:
        options->has_run_dir = true;
        return flag_path(value, &settings->run_dir);
    case NICCTL:
        return strchr(value, '/') ? flag_path(value, &settings->nicctl)
                                  : "give a path, such as /usr/sbin/nicctl";
    case PORTS_INTERVAL:
        return flag_interval(value, &settings->ports_interval_ms);
    case NIC_INTERVAL:
        return flag_interval(value, &settings->nic_interval_ms);
    case QP_INTERVAL:
        return flag_interval(value, &settings->qp_interval_ms);
    case QP_ROWS:
        return flag_row_count(value, &settings->qp_rows);
    case EXCLUDE:
        return flag_glob(value, &settings->excluded);
    case EXPECT_RATE:
        return flag_expected_rate(value, &settings->expected);
    case OPA_STAT_ROOT:
        return take_opa_root(settings, value);
    case INCLUDE_VFS:
        settings->include_vfs = true;
        return NULL;
    case NO_IF_MIB:
        settings->no_if_mib = true;
        return NULL;
    case CLEAR_FULL_COUNTERS:
        settings->clear_full_counters = true;
        return NULL;
    case JSON:
        options->json = true;
        return NULL;
    case HELP:
        fputs(usage, stdout);
        exit(0);
    case VERSION:
        puts("fabric-snmpd " FABRIC_SNMPD_VERSION);
        exit(0);
    }
    return NULL;
}

static void take_snmp_flag(struct options *options, int letter, char *value)
{
    static char names[PROBE_MAX_WORDS][sizeof "-c"];
    struct probe_flags *snmp = &options->snmp;
    if (snmp->count == PROBE_MAX_WORDS)
        REFUSE(options, "too many SNMP flags");
    TEXT_FORMAT(names[snmp->count], "-%c", letter);
    snmp->words[snmp->count] = names[snmp->count];
    snmp->words[snmp->count + 1] = value;
    snmp->count += 2;
}

/* Only the flag's name is quoted, since its value may be a secret. */
static _Noreturn void refuse_flag(const struct options *options, const char *word, const char *problem)
{
    int length = text_starts_with(word, "--") ? (int)strcspn(word, "=") : 2;
    REFUSE(options, "%.*s%s; see --help", length, word, problem);
}

/* Stops at the first word that is no flag. */
static void take_flags(struct options *options, int argc, char **argv)
{
    const char *letters = options->program == PROGRAM_DOCTOR ? "+:hVv:c:u:l:a:A:x:X:n:e:t:r:" : "+:hV";
    opterr = 0;
    for (;;) {
        const char *word = argv[optind];
        int position = 0, flag = getopt_long(argc, argv, letters, flags, &position);
        if (flag == -1)
            return;
        if (flag == ':')
            refuse_flag(options, word, " needs a value");
        if (flag == '?')
            refuse_flag(options, word,
                        optopt >= AGENTX_SOCKET ? ": takes no value" : ": unknown or ambiguous flag");
        if (flag == 'h' || flag == 'V')
            flag = flag == 'h' ? HELP : VERSION;
        if (flag < AGENTX_SOCKET) {
            take_snmp_flag(options, flag, optarg);
            continue;
        }
        const char *problem = take_flag(options, (enum flag)flag, optarg);
        if (problem)
            REFUSE(options, "--%s '%.200s': %s", flags[position].name, optarg, problem);
    }
}

/* A stray word is not quoted: it may be part of a pass phrase. */
static void take_agent(struct options *options, int argc, char **argv)
{
    options->snmp.agent = argv[optind++];
    take_flags(options, argc, argv);
    if (optind < argc || !options->snmp.count)
        REFUSE(options, "unexpected word; doctor takes flags and, with SNMP flags, one address; see --help");
}

static void parse_over(struct options *options, struct settings settings, int argc, char **argv)
{
    *options = (struct options){.settings = settings};
    if (argc > 1 && !strcmp(argv[1], "status"))
        options->program = PROGRAM_STATUS;
    if (argc > 1 && !strcmp(argv[1], "doctor"))
        options->program = PROGRAM_DOCTOR;
    optind = options->program == PROGRAM_DAEMON ? 1 : 2;
    take_flags(options, argc, argv);
    if (optind < argc && options->program == PROGRAM_DOCTOR)
        take_agent(options, argc, argv);
    if (optind < argc && !strcmp(argv[optind], "status"))
        options->program = PROGRAM_STATUS;
    if (optind < argc)
        REFUSE(options, "unexpected word '%.200s'; a command comes before the flags; see --help",
               argv[optind]);
    if (options->json && options->program != PROGRAM_STATUS)
        REFUSE(options, "--json goes with the status command");
}

void options_parse(struct options *options, int argc, char **argv)
{
    parse_over(options, defaults, argc, argv);
}

bool options_inherit(struct options *options, int argc, char **argv, int daemon_argc, char **daemon_argv)
{
    /* Static, since what settings have allocated is never freed. */
    static struct options daemon, first;
    first = *options;
    daemon.settings = defaults;
    if (daemon_argc)
        options_parse(&daemon, daemon_argc, daemon_argv);
    if (first.has_run_dir && strcmp(first.settings.run_dir, daemon.settings.run_dir) != 0)
        return false;
    parse_over(options, daemon.settings, argc, argv);
    return true;
}
