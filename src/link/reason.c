#include "fabric-snmpd/link/reason.h"

#include "fabric-snmpd/link/history.h"
#include "fabric-snmpd/link/roce_settings.h"
#include "fabric-snmpd/util/clock.h"

#include <inttypes.h>
#include <string.h>

enum advice {
    ADVISE_NOTHING,
    ADVISE_FORGET,
    ADVISE_FORGET_UNLESS_EXPECTED, /* `forget` does not overrule --expect-rate */
    ADVISE_CLEARING,
    ADVISE_WAITING, /* for as many ms as its fourth number says */
};

/*
 * In a statement, {0} to {3} stand for the finding's numbers, and {a} and {b} for its texts. A letter after a
 * digit says how to write it: k in thousands, c as a counter's name, x as a GUID, e as
 * an errno, d as a duration, s as packed settings. {0:is|are} is the first word if the number is 1, and else
 * the second. Released Zabbix templates match "link-downs in the last", "the device has vanished", "no fresh
 * data", "is full" and "no fabric port is active".
 */
// clang-format off
static const struct wording {
    const char *statement;
    enum advice advice;
    bool omits_far_end; /* a fault of the card's is none of the cable's */
} wordings[FINDING_KIND_COUNT] = {
    [FINDING_VANISHED] = {"the device has vanished", ADVISE_FORGET_UNLESS_EXPECTED, .omits_far_end = true},
    [FINDING_DOWN_WHEN_LAST_READ] = {"link was down, and cannot be read now", .advice = ADVISE_FORGET_UNLESS_EXPECTED},
    [FINDING_LINK_DOWN] = {"link is down", .advice = ADVISE_FORGET_UNLESS_EXPECTED},
    [FINDING_DOWN_BUT_EXPECTED] = {.statement = "link is down, expected {0k} Gb/s"},
    [FINDING_NEVER_CAME_UP] = {"link has never come up, though it holds a cable and most ports like it are active",
                               .advice = ADVISE_FORGET},
    [FINDING_DISABLED] = {"link is down: the port is disabled", .advice = ADVISE_FORGET_UNLESS_EXPECTED},
    [FINDING_DISABLED_OR_UNCABLED] = {"link is down: the port is disabled, or has no cable",
                                      .advice = ADVISE_FORGET_UNLESS_EXPECTED},
    [FINDING_NEVER_REACHED] = {.statement = "in Initialize for over {0} s: no subnet manager has reached it"},
    [FINDING_NEVER_ACTIVATED] = {.statement = "in Armed for over {0} s: no subnet manager has activated it"},
    [FINDING_UP_BUT_WAITING] = {.statement = "link is up, but waiting for a subnet manager"},
    [FINDING_DEAD_BOND_MEMBER] = {"the bond's member {a} has no carrier", .advice = ADVISE_FORGET},
    [FINDING_SLOWER_THAN_BEST] = {"running at {0k} Gb/s, was {1k}", .advice = ADVISE_FORGET},
    [FINDING_SLOWER_THAN_EXPECTED] = {.statement = "running at {0k} Gb/s, expected {1k}"},
    [FINDING_SLOWER_THAN_PEERS] = {"running at {0k} Gb/s, while most ports like it run at {1k}",
                                   .advice = ADVISE_FORGET},
    [FINDING_LOST_LANES] = {"running at {0}x{a}, not 4x", .advice = ADVISE_FORGET},
    [FINDING_NARROWER_THAN_ALLOWED] = {"running at {0}x, though both ends allow {1}x", .advice = ADVISE_FORGET},
    [FINDING_ONE_LANE] = {"running at {0}x, with {1}x enabled", .advice = ADVISE_FORGET_UNLESS_EXPECTED},
    [FINDING_POOR_QUALITY] = {.statement = "link quality is {0} of 5"},
    [FINDING_COUNTER_FILLED] = {"{0c} filled up while the link was up", .advice = ADVISE_CLEARING},
    [FINDING_TOO_MANY_EVENTS] = {.statement = "{0} {a} in the last {b}"},
    [FINDING_HAD_TOO_MANY_EVENTS] = {"at least {0} {a} in the last {2d}", .advice = ADVISE_WAITING},
    [FINDING_COUNTER_HAD_FILLED] = {"{0c} had filled up while the link was up", .advice = ADVISE_WAITING},
    [FINDING_FATAL_PCIE_ERRORS] = {"its card has had {0} fatal PCIe {0:error|errors}", ADVISE_WAITING,
                                   .omits_far_end = true},
    [FINDING_NOT_READ_AGAIN] = {"{a} when last read", .advice = ADVISE_FORGET},
    [FINDING_MODULE_ALARM] = {.statement = "its module's {a}"},
    [FINDING_SLOW_PCIE] = {"the PCIe link of {a} runs at {0k} GT/s x{1}, though both ends allow {2k} GT/s x{3}",
                           ADVISE_FORGET, .omits_far_end = true},
    [FINDING_OVERHEATING] = {"its card is at {0} C, and its limit is {1} C", .omits_far_end = true},
    [FINDING_SETTINGS_CHANGED] = {"it has {1s}, while most ports like it have {2s}", ADVISE_FORGET,
                                  .omits_far_end = true},
    [FINDING_STALE_STATE] = {.statement = "no fresh data: its state cannot be read"},
    [FINDING_STALE_COUNTERS] = {.statement = "no fresh data: its counters cannot be read"},
    [FINDING_COUNTER_FULL] = {"{0c} is full", .advice = ADVISE_CLEARING},
    [FINDING_NODE_BOOTING] = {.statement = "the node has just booted, and its links may still be coming up"},
    [FINDING_WATCHER_BOOTING] = {.statement = "the watching node has just booted, and the switches may still be "
                                              "coming up"},
    [FINDING_MAY_BE_MERGING] = {.statement = "its driver may be merging it into a bond"},
    [FINDING_SUBNET_NOT_CONFIGURED] = {.statement = "no subnet manager has configured the subnet"},
    [FINDING_SPARE] = {.statement = "not active, which forget has accepted"},
    [FINDING_NO_LINK_SINCE_BOOT] = {.statement = "no link since boot"},
    [FINDING_TURNED_OFF] = {.statement = "turned off, and never seen active"},
    [FINDING_NOT_CABLED] = {.statement = "not cabled"},
    [FINDING_WAITING] = {.statement = "waiting for a subnet manager"},
    [FINDING_HOST_NOT_ACTIVE_YET] = {.statement = "{a}{b}not active yet"},
    [FINDING_HOST_OFF] = {.statement = "{a}{b}off or unplugged"},
    [FINDING_IN_GUEST] = {.statement = "bound to vfio"},
    [FINDING_IN_CONTAINER] = {.statement = "in a container"},
    [FINDING_NETDEV_LEAVING] = {.statement = "a container is taking its netdev"},
    [FINDING_NETDEV_RETURNED_OFF] = {.statement = "its netdev is off since a container gave it back"},
    [FINDING_ACTIVE] = {.statement = "active at {0k} Gb/s"},
    [FINDING_SLOWER_THAN_ALLOWED] = {.statement = "both ends allow {0k} Gb/s"},
    [FINDING_TWO_LANES] = {.statement = "at 2x, which is the full width of HDR100 and NDR200"},
    [FINDING_NETDEV_ELSEWHERE] = {.statement = "its netdev is not in this namespace"},
    [FINDING_COUNTED_ELSEWHERE] = {.statement = "its wire is counted at {a}"},
    [FINDING_WIRE_NOT_READABLE] = {.statement = "it may not read its wire's counters"},
    [FINDING_FULL_COUNTER] = {"{0c} is full", .advice = ADVISE_CLEARING},
    [FINDING_DISCARDS] = {.statement = "{0} {0:packet|packets} discarded while the link was up{b}"},
    [FINDING_NONFATAL_PCIE_ERRORS] = {"its card has had {0} non-fatal PCIe {0:error|errors}", .omits_far_end = true},
    [FINDING_MODULE_WARNING] = {.statement = "its module's {a}"},
    [FINDING_SPEED_LIMITED] = {"{a} enables only {0k} Gb/s a lane, though both ends support {1k}",
                               .advice = ADVISE_FORGET},
    [FINDING_NEVER_LINKED] = {"it has never had a link, though most ports like it are active", .advice = ADVISE_FORGET},
    [FINDING_UNLIKE_SETTINGS] = {"it has {1s}, while most ports like it have {2s}", ADVISE_FORGET,
                                 .omits_far_end = true},

    [FINDING_RAIL_DOWN] = {"link is down while its host sends on another", .advice = ADVISE_FORGET},
    [FINDING_DOWN_FOR_A_REASON] = {"link is down ({a})", .advice = ADVISE_FORGET},
    [FINDING_KEPT_IN_INITIALIZE] = {"the fabric manager keeps it in Initialize, since {a}", .advice = ADVISE_FORGET},
    [FINDING_UNWIRED] = {.statement = "unwired by design"},
    [FINDING_RAIL_WAITING] = {"no subnet manager has activated it, while its host sends on another link",
                              .advice = ADVISE_FORGET},
    [FINDING_SLOWER_THAN_PARALLEL] = {"running at {0k} Gb/s, while another cable between these switches runs at {1k}",
                                      .advice = ADVISE_FORGET},
    [FINDING_SLOWER_THAN_HOSTS] = {"running at {0k} Gb/s a lane, while most such hosts on this switch run at {1k}",
                                   .advice = ADVISE_FORGET},
    [FINDING_SWITCH_RESTARTING] = {.statement = "one of its switches has just restarted"},
    [FINDING_SWITCH_AWAY] = {.statement = "its far switch is away, which forget has accepted"},
    [FINDING_HOST_PARTLY_UP] = {"not active, while another link of its host is", .advice = ADVISE_FORGET},
    [FINDING_NARROWER_THAN_HOSTS] = {"running at {0}x, while most such hosts on this switch run at {1}x",
                                     .advice = ADVISE_FORGET},
    [FINDING_PLANNED_CABLE_ABSENT] = {.statement = "the plan has a cable here{a}, and no link is up"},
    [FINDING_MISCABLED] = {.statement = "miscabled: {a}", .omits_far_end = true},
    [FINDING_WRONG_RAIL] = {"its host's device is {a}, while most on this switch are {b}: it may be on the wrong rail",
                            .advice = ADVISE_FORGET},
    [FINDING_SAME_LEVEL] = {"it joins two switches of level {0}, while other cables join two levels",
                            .advice = ADVISE_FORGET},
    [FINDING_JOINED_RAILS] = {"this new cable has joined two subnets, which may be two rails", .advice = ADVISE_FORGET},

    [FINDING_EXPECTED_RATE_UNMATCHED] = {.statement = "expected port: --expect-rate {a} matches no port"},
    [FINDING_TOO_FEW_PORTS] = {.statement = "expected port: --expect-ports {a} matches {0}, not {1}"},
    [FINDING_DRIVERLESS_CARDS] = {.statement = "the card at {a}{b} has no RDMA device; load its driver, or give its "
                                               "address to --exclude"},
    [FINDING_NO_ACTIVE_PORT] = {.statement = "no fabric port is active; if that is meant, run fabric-snmpd forget"},
    [FINDING_PORTS_MAY_COME_UP] = {.statement = "the node has just booted, and its ports may still be coming up"},
    [FINDING_COLLECTOR_STARTING] = {.statement = "ports collector: starting"},
    [FINDING_CARD_WITHOUT_RDMA] = {"the card has no RDMA device, though others of its model have one",
                                   .advice = ADVISE_FORGET},
    [FINDING_MEMORY_SET_ASIDE] = {"some or all of this memory could not be used, and it is kept as {a}.aside{0}",
                                  .advice = ADVISE_FORGET},

    [FINDING_SWITCH_DEAD] = {"the switch does not answer", .advice = ADVISE_FORGET},
    [FINDING_SWITCH_OVERHEATING] = {.statement = "the switch is at {0} C, and its limit is {1} C"},
    [FINDING_FAILED_FAN] = {"its fan {0} has failed", .advice = ADVISE_FORGET},
    [FINDING_FEWER_UPLINKS] = {"it has {0} {0:uplink|uplinks}, while most leaves on its spines have {1}", .advice = ADVISE_FORGET},
    [FINDING_FEWER_SPINES] = {"its uplinks reach {0} {0:spine|spines}, while those of most leaves like it reach {1}",
                              .advice = ADVISE_FORGET},
    [FINDING_SWITCH_REPLACED] = {.statement = "the switch {0x} has replaced it"},
    [FINDING_SWITCH_FORGOTTEN] = {.statement = "forget has accepted that it is away"},
    [FINDING_SWITCH_OUT_OF_REACH] = {.statement = "out of the watching node's reach"},
    [FINDING_SWITCH_ANSWERS] = {.statement = "the switch answers"},

    [FINDING_CANNOT_WATCH] = {.statement = "cannot watch through {a}: {b}"},
    [FINDING_NO_SUBNET_MANAGER] = {.statement = "no subnet manager has configured it"},
    [FINDING_PAST_LIMIT] = {.statement = "more than {0} switches or {1} ports: the rest are not served"},
    [FINDING_DUPLICATE_GUID] = {.statement = "two switches have the GUID {0x}; the one at {a} port {1} is not served"},
    [FINDING_SWITCHES_OUT_OF_REACH] = {.statement = "{0} of {1} {1:switch|switches} {0:is|are} out of reach"},
    [FINDING_NO_COUNTERS] = {.statement = "{0} of {1} {1:switch|switches} {0:gives|give} no counters; the subnet "
                                          "manager may not route to {0:it|them}"},
    [FINDING_HIGH_LIDS] = {.statement = "{0} of its switches and hosts {0:gives|give} no counters: a LID above "
                                        "0xBFFF is not supported"},
    [FINDING_CANNOT_SEND] = {.statement = "this node cannot send through {a}: {0e}"},
    [FINDING_NO_MASTER] = {.statement = "no master subnet manager answers; the last one was {a}"},
    [FINDING_UNREAD_LINKS] = {.statement = "the state or the counters of {0} of its links cannot be read"},
    [FINDING_NEW_MASTER] = {.statement = "its master subnet manager is now {a}"},
    [FINDING_UNUSED_PLAN_LINES] = {.statement = "{a}"},
    [FINDING_NOT_SWEPT] = {.statement = "not swept yet"},
    [FINDING_WATCHED] = {.statement = "watched through {a}"},
};
// clang-format on

static const char *describe_last_reading(enum cause cause)
{
    static const struct label states[] = {
        {CAUSE_DEAD_BOND_MEMBER, "a member of the bond had no carrier"},
        {CAUSE_SLOW, "it was slow"},
        {CAUSE_SLOWER_THAN_PEERS, "it was slower than its peers"},
        {CAUSE_NARROW, "it was narrow"},
        {CAUSE_POOR_QUALITY, "its link quality was poor"},
        {CAUSE_MODULE_ALARM, "its module was in alarm"},
        {CAUSE_SLOW_PCIE, "its PCIe link was slow"},
        {CAUSE_MISCABLED, "it was miscabled"},
        {CAUSE_OVERHEATING, "its card was too hot"},
        {CAUSE_SETTINGS_CHANGED, "its MTU, PFC or trust differed from its peers'"},
        {0}};
    return label_name(states, cause) ?: "it was degraded";
}

/* It is rounded up. */
static void append_duration(struct reason *reason, uint64_t ms)
{
    bool is_in_hours = ms > 2 * HOUR_MS;
    uint64_t count = howmany(ms, is_in_hours ? HOUR_MS : MINUTE_MS);
    TEXT_APPEND(reason->text, "%" PRIu64 " %s%s", count, is_in_hours ? "hour" : "minute",
                count == 1 ? "" : "s");
}

static void append_number(struct reason *reason, uint64_t number, char style)
{
    if (style == 'd')
        append_duration(reason, number);
    else if (style == 'k' && number % 1000)
        TEXT_APPEND(reason->text, "%g", (double)number / 1e3);
    else if (style == 'c')
        TEXT_APPEND(reason->text, "%s", port_counter_traits[number].name);
    else if (style == 'x')
        TEXT_APPEND(reason->text, "0x%016" PRIx64, number);
    else if (style == 's')
        roce_settings_describe(roce_settings_unpack(number), reason->text, sizeof reason->text);
    else if (style == 'e')
        TEXT_APPEND(reason->text, "%s", strerror((int)number));
    else
        TEXT_APPEND(reason->text, "%" PRIu64, style == 'k' ? number / 1000 : number);
}

static void append_text(struct reason *reason, const char *text, size_t length)
{
    size_t used = strlen(reason->text);
    text_copy(reason->text + used, MIN(sizeof reason->text - used, length + 1), text);
}

/* `words` starts with "one|many}". */
static void append_word_for(struct reason *reason, uint64_t count, const char *words)
{
    const char *word = count == 1 ? words : strchr(words, '|') + 1;
    append_text(reason, word, strcspn(word, "|}"));
}

static void fill_in(struct reason *reason, const char *statement, const struct finding *finding)
{
    for (const char *brace; (brace = strchr(statement, '{')); statement = strchr(brace, '}') + 1) {
        append_text(reason, statement, (size_t)(brace - statement));
        if (brace[1] >= 'a')
            append_text(reason, finding->texts[brace[1] - 'a'] ?: "", MESSAGE_SIZE);
        else if (brace[2] == ':')
            append_word_for(reason, finding->numbers[brace[1] - '0'], brace + 3);
        else
            append_number(reason, finding->numbers[brace[1] - '0'], brace[2]);
    }
    append_text(reason, statement, MESSAGE_SIZE);
}

/* A few statements vary with their numbers or their subject. */
static void append_statement(struct reason *reason, struct finding finding, const struct subject *subject)
{
    const char *statement = wordings[finding.kind].statement;
    uint64_t number = finding.numbers[0];
    char more[32];
    if (finding.kind == FINDING_ACTIVE && !number) {
        statement = "active";
    } else if (finding.kind == FINDING_LOST_LANES && number == 1 && !finding.numbers[1]) {
        finding.texts[0] = ", 2x or 3x"; /* sysfs shows two or three lanes of an HFI as one. */
    } else if (finding.kind == FINDING_SPEED_LIMITED) {
        finding.texts[0] = finding.numbers[2] ? "its far end" : "the port";
    } else if (finding.kind == FINDING_NOT_READ_AGAIN) {
        finding.texts[0] = describe_last_reading(finding.cause);
    } else if (finding.kind == FINDING_TOO_MANY_EVENTS || finding.kind == FINDING_HAD_TOO_MANY_EVENTS) {
        const struct watch_traits *watch = &watch_traits[finding.numbers[1]];
        finding.texts[0] = number == 1 ? watch->one : watch->many;
        finding.texts[1] = history_window_name(watch);
    } else if ((finding.kind == FINDING_HOST_OFF || finding.kind == FINDING_HOST_NOT_ACTIVE_YET) &&
               subject->far_end) {
        finding.texts[0] = subject->far_end;
        finding.texts[1] = " is ";
    } else if (finding.kind == FINDING_DRIVERLESS_CARDS && number > 1) {
        TEXT_FORMAT(more, " (and %" PRIu64 " more)", number - 1);
        finding.texts[1] = more;
    }
    fill_in(reason, statement, &finding);
    if (finding.is_at_far_end)
        TEXT_APPEND(reason->text, " at the host's end");
}

static uint8_t length_of(const struct reason *reason)
{
    return (uint8_t)strlen(reason->text);
}

static void advise_forget(struct reason *reason, enum forget_effect effect, const char *words,
                          const char *name)
{
    reason->marks.effect = effect;
    reason->marks.advice = length_of(reason);
    TEXT_APPEND(reason->text, "%s fabric-snmpd forget ", words);
    reason->marks.name = length_of(reason);
    append_text(reason, name, MESSAGE_SIZE);
    reason->marks.advice_end = length_of(reason);
}

static void append_advice(struct reason *reason, const struct finding *finding, const struct subject *subject)
{
    enum advice advice = wordings[finding->kind].advice;
    if (advice == ADVISE_FORGET || (advice == ADVISE_FORGET_UNLESS_EXPECTED && !subject->has_expected_rate))
        advise_forget(reason, FORGET_ACCEPTS, "; if that is meant, run", subject->name);
    if (advice == ADVISE_WAITING) {
        fill_in(reason, "; that ends after {3d} of clean running", finding);
        advise_forget(reason, FORGET_ENDS_SOONER, ", or with", subject->name);
    }
    if (advice != ADVISE_CLEARING)
        return;
    char command[MESSAGE_SIZE];
    subject->advise_clearing(subject->owner, (enum port_counter)finding->numbers[0], command, sizeof command);
    TEXT_APPEND(reason->text, "; %s", command);
}

/* A flapping link says so in each of its phases. */
static void append_others(struct reason *reason, const struct verdict *verdict, const struct subject *subject)
{
    for (size_t i = 1; i < verdict->count && !finding_is_notice(&verdict->findings[i]); i++) {
        if (verdict->health == HEALTH_OK || verdict->findings[i].cause == CAUSE_FLAPPING) {
            append_text(reason, "; ", 2);
            append_statement(reason, verdict->findings[i], subject);
        }
    }
    char full[MESSAGE_SIZE / 2] = "";
    if (verdict->health == HEALTH_OK && subject->totals)
        totals_list_full(subject->totals, full, sizeof full);
    if (*full)
        TEXT_APPEND(reason->text, "; full: %s", full);
}

struct reason reason_of_finding(const struct finding *finding, const struct subject *subject)
{
    struct reason reason = {.text = ""};
    bool is_about_the_link = finding->severity >= HEALTH_DEGRADED || finding_is_notice(finding);
    append_statement(&reason, *finding, subject);
    reason.marks.far_end = length_of(&reason);
    if (is_about_the_link && subject->far_end && !wordings[finding->kind].omits_far_end)
        TEXT_APPEND(reason.text, ", to %s", subject->far_end);
    reason.marks.remarks = length_of(&reason);
    append_advice(&reason, finding, subject);
    return reason;
}

struct reason reason_of(const struct verdict *verdict, const struct subject *subject)
{
    if (!verdict->health)
        return (struct reason){.text = ""};
    struct reason reason = reason_of_finding(verdict->findings, subject);
    append_others(&reason, verdict, subject);
    return reason;
}

void reason_set_cells(const struct reason *reason, struct draft row, size_t text_column, size_t parts_column)
{
    draft_set_text(row, text_column, reason->text);
    if (reason->text[reason->marks.far_end])
        draft_set(row, parts_column, reason_marks_pack(reason->marks));
}
