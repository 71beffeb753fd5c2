/* What a manager with the given credentials gets from snmpd, and whether the tools can name it. */
#include "doctor_checks.h"

#include "fabric-snmpd/snmp/probe.h"

#include "fabric-snmpd/util/text.h"

#include <fnmatch.h>
#include <stdio.h>

#define SNMPD_CONF "/etc/snmp/snmpd.conf"

enum { MOST_GRANTS = 5, OID_TEXT_SIZE = 11 * OID_MAX_LENGTH + 1 };

/* A subtree that takes one `view` line, and the worst answer for the tables in it. */
struct grant {
    const char *name;
    struct object_id root;
    enum probe_answer answer;
    size_t asked;
};

struct grants {
    struct grant items[MOST_GRANTS];
    size_t count;
    char error[MESSAGE_SIZE];
};

static void list_grants(struct grants *grants, const struct settings *settings)
{
    *grants = (struct grants){
        .items = {{.name = "fabric-snmpd's own tree", .root = OBJECT_ID(FABRIC_ROOT)},
                  {.name = "MELLANOX-IF-VPI-MIB", .root = OBJECT_ID(MELLANOX_TABLE)}},
        .count = 2,
    };
    if (settings->opa_stat_root.length)
        grants->items[grants->count++] =
            (struct grant){.name = "OPA-STAT-MIB", .root = settings->opa_stat_root};
    if (settings->no_if_mib)
        return;
    grants->items[grants->count++] =
        (struct grant){.name = "ifTable", .root = OBJECT_ID(1, 3, 6, 1, 2, 1, 2)};
    grants->items[grants->count++] =
        (struct grant){.name = "ifXTable", .root = OBJECT_ID(1, 3, 6, 1, 2, 1, 31)};
}

/* Asks snmpd for one value that the daemon has in each table. Returns the worst answer. */
static enum probe_answer ask_for_tables(struct doctor *doctor, struct grants *grants)
{
    static struct oid_tree tree;
    tree_init(&tree, doctor->settings);
    list_grants(grants, doctor->settings);
    view_begin(&doctor->view, clock_now_ms());
    enum probe_answer worst = PROBE_VALUE;
    for (const struct branch *branch = tree.branches; branch < tree.branches + tree.branch_count; branch++) {
        struct object_id name = branch->entry;
        struct value value;
        if (!tree_next(&tree, &doctor->view, &name, false, &value) || !oid_is_under(&name, &branch->entry))
            continue;
        for (struct grant *grant = grants->items; grant < grants->items + grants->count; grant++) {
            if (worst >= PROBE_SILENCE || !oid_is_under(&name, &grant->root))
                continue;
            enum probe_answer answer = probe_get(&name, grants->error, sizeof grants->error);
            grant->asked++;
            grant->answer = MAX(grant->answer, answer);
            worst = MAX(worst, answer);
        }
    }
    return worst;
}

/* A tree with no rows yet gets its line too, so that new hardware needs no second edit. */
static void quote_view_lines(const struct grants *grants, const char *view)
{
    for (const struct grant *grant = grants->items; grant < grants->items + grants->count; grant++) {
        char root[OID_TEXT_SIZE];
        oid_format(grant->root.arcs, grant->root.length, root, sizeof root);
        if (grant->answer == PROBE_NO_OBJECT || !grant->asked)
            doctor_quote("view %s included %s", view, root);
    }
}

/* Only Debian's stock file has the line, and configuration management often replaces that file. */
static bool lacks_include_dir(void)
{
    FILE *file = fopen(SNMPD_CONF, "re");
    if (!file)
        return false;
    char line[PATH_MAX];
    bool has_line = false;
    while (!has_line && fgets(line, sizeof line, file))
        has_line = !fnmatch("*([[:blank:]])includeDir+([[:blank:]])" SNMPD_CONF ".d*([/[:space:]])", line,
                            FNM_EXTMATCH | FNM_CASEFOLD);
    fclose(file);
    return !has_line;
}

static void advise_view(const struct doctor *doctor, const struct grants *grants)
{
    doctor_advise("On Debian, put this in /etc/snmp/snmpd.conf.d/fabric-snmpd.conf:");
    quote_view_lines(grants, "systemonly");
    if (lacks_include_dir()) {
        doctor_advise("This node's " SNMPD_CONF " does not read that folder, so add this to it:");
        doctor_quote("includeDir " SNMPD_CONF ".d");
    }
    doctor_advise("On RHEL, add this to /etc/snmp/snmpd.conf:");
    quote_view_lines(grants, "systemview");
    doctor_advise("Then:");
    doctor_quote("systemctl restart snmpd");
    doctor_advise(
        "These are the stock views; if your credentials use another, put its name. All who share the");
    doctor_advise(
        "view gain these trees, the community \"public\" too. For an SNMPv3 user with a view of its own,");
    doctor_advise("see %s/fabric-snmpd/examples/snmpd.conf.", doctor->data_dir);
}

/* The names of the trees that were asked for and gave this answer. False if there are none. */
static bool name_grants(const struct grants *grants, enum probe_answer answer, char names[MESSAGE_SIZE])
{
    char earlier[MESSAGE_SIZE];
    names[0] = '\0';
    for (const struct grant *grant = grants->items; grant < grants->items + grants->count; grant++) {
        TEXT_COPY(earlier, names);
        if (grant->asked && grant->answer == answer)
            text_format(names, MESSAGE_SIZE, "%s%s%s", earlier, *earlier ? ", " : "", grant->name);
    }
    return names[0] != '\0';
}

static void report_grants(const struct doctor *doctor, const struct grants *grants)
{
    char names[MESSAGE_SIZE];
    if (name_grants(grants, PROBE_VALUE, names))
        doctor_say(GRADE_OK, "view", "these credentials can read %s", names);
    if (name_grants(grants, PROBE_NO_INSTANCE, names)) {
        doctor_say(GRADE_FAILURE, "view", "snmpd lacks the daemon's rows in %s", names);
        doctor_advise("Check that doctor has the daemon's flags, and that %s is this node's snmpd.",
                      probe_agent());
    }
    if (name_grants(grants, PROBE_NO_OBJECT, names)) {
        doctor_say(GRADE_FAILURE, "view", "snmpd's view for these credentials hides %s", names);
        advise_view(doctor, grants);
    }
}

/* Returns whether snmpd answered at all. */
static bool judge_access(const struct doctor *doctor, enum probe_answer answer, const char *error)
{
    if (answer == PROBE_SILENCE) {
        doctor_say(GRADE_FAILURE, "snmp", "no answer from %s", probe_agent());
        doctor_advise(
            "snmpd is silent to a wrong community or privacy pass phrase, and to a source that its");
        doctor_advise(
            "rocommunity line leaves out. If its agentaddress is another, give that after the flags.");
    } else if (answer == PROBE_ERROR) {
        doctor_say(GRADE_FAILURE, "snmp", "asking %s: %s", probe_agent(), error);
        doctor_advise("Compare -u, -l, -a, -A, -x and -X with snmpd's createUser and rouser lines; see");
        doctor_advise("%s/fabric-snmpd/examples/snmpd.conf.", doctor->data_dir);
    }
    return answer < PROBE_SILENCE;
}

void check_view(struct doctor *doctor)
{
    static const struct object_id sys_up_time = OBJECT_ID(1, 3, 6, 1, 2, 1, 1, 3, 0);
    static struct grants grants;
    if (!doctor->has_credentials) {
        doctor_say(GRADE_SKIPPED, "view", "no SNMP credentials; the stock view hides every fabric tree");
        doctor_advise("To check it, give the flags of your walk, such as -v2c -c COMMUNITY.");
        return;
    }
    if (!judge_access(doctor, probe_get(&sys_up_time, grants.error, sizeof grants.error), grants.error))
        return;
    if (probe_is_v1()) {
        doctor_say(GRADE_FAILURE, "snmp", "SNMPv1 cannot carry Counter64, which most counters are");
        doctor_advise("Use -v2c or -v3.");
        return;
    }
    doctor_say(GRADE_OK, "snmp", "%s accepts these credentials", probe_agent());
    if (!doctor->is_registered) {
        doctor_say(GRADE_SKIPPED, "view", "a tree that is not registered looks hidden; mend that first");
        return;
    }
    /* For a second after snmpd restarts, the agent's report is of the old session. */
    enum probe_answer worst;
    int64_t since_ms = clock_now_ms();
    do
        worst = ask_for_tables(doctor, &grants);
    while (worst != PROBE_VALUE && doctor_waits(since_ms));
    if (worst < PROBE_SILENCE) {
        report_grants(doctor, &grants);
        return;
    }
    doctor_say(GRADE_FAILURE, "view", "asking for the daemon's values: %s",
               worst == PROBE_SILENCE ? "no answer" : grants.error);
    doctor_advise("The agent or snmpd has stalled. The logs say which:");
    doctor_quote("journalctl -u fabric-snmpd -u snmpd -n 20");
}

void check_names(const struct doctor *doctor)
{
    if (probe_has_module("SNMPv2-SMI")) {
        doctor_say(GRADE_OK, "names", "net-snmp has the IETF's base MIBs. To walk by name:");
    } else {
        doctor_say(GRADE_WARNING, "names", "net-snmp lacks the IETF's base MIBs, so only numeric OIDs work");
        doctor_advise("Debian has them in non-free, and Ubuntu in multiverse:");
        doctor_quote("apt install snmp-mibs-downloader");
        doctor_advise("Then, to walk by name:");
    }
    doctor_quote("snmpwalk -M +%s/snmp/mibs -m +FABRIC-SNMPD-MIB CREDENTIALS 127.0.0.1 fabPortTable",
                 doctor->data_dir);
}
