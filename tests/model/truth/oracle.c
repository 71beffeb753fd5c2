/*
 * Runs the watcher on a cluster whose faults are known, and counts those that it misses and its false alarms.
 *     subnet_truth SEED DAYS [LIMIT=VALUE]...
 * An odd seed gives the switches 64-bit error counters. With a limit, it stops at the first wrong verdict.
 */
#include "script.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SHOWN = 8 };

/* What is known of the verdicts on a link. */
static struct record {
    unsigned in_view_for; /* with its present fault, without a break */
    unsigned may_last;    /* the sweeps in view for which an alarm may outlast its fault */
    unsigned may_return;  /* the same in which a fault about events is one that has returned */
    unsigned age;         /* of its fault when last checked, or 0; the watcher may be off when one begins */
    unsigned may_owe; /* the sweeps for which an all-clear may be held back, since the alarm has flapped */
    bool has_returned, was_reported, was_missed, is_false;
} records[TRUE_LINKS];

static unsigned misses, false_alarms, clean_checks;

static void note(unsigned *counter, const char *what, const struct model_port *port, const char *fault)
{
    if (port && watching_port(port->peer) && watching_port(port->peer)->health == watching_health(port))
        port = port->peer;
    if (misses + false_alarms < MOST_SHOWN && port && watching_port(port))
        printf("sweep %u, %s/%u: %s %s: %s\n", truth.sweep, port->node->description, port->number, what,
               fault, watching_explain(port)->reason.text);
    else if (misses + false_alarms < MOST_SHOWN)
        printf("sweep %u: %s %s\n", truth.sweep, what, fault);
    ++*counter;
}

static void check_fault(const struct true_link *link, struct record *record, enum health health)
{
    const struct fault_traits *traits = &fault_traits[link->fault];
    if (!record->age || link->fault_age <= record->age)
        *record = (struct record){
            .may_last = record->may_last, record->may_return, .has_returned = record->may_return > 0};
    record->age = link->fault_age;
    record->may_owe = 5 * A_MINUTE;
    record->in_view_for = link->is_in_view ? record->in_view_for + 1 : 0;
    bool is_due = record->in_view_for > traits->deadline;
    record->was_reported |= is_due;
    bool is_missed = (is_due && health < HEALTH_DEGRADED) || (record->was_reported && health == HEALTH_OK);
    if (is_missed && !record->was_missed)
        note(&misses, is_due ? "missed" : "cleared", link->port, traits->name);
    record->was_missed |= is_missed;
    /* Events last an hour, or a day if they have returned or are link-downs between switches. Each reboot of
     * the watcher may add a few minutes. */
    bool lasts_a_day = link->fault == FLAPPING_TRUNK || record->has_returned;
    unsigned lasts = !traits->is_about_events ? 3
                     : lasts_a_day            ? A_DAY + 2 * AN_HOUR
                                              : AN_HOUR + 30 * A_MINUTE;
    record->may_last = MAX(record->may_last, lasts);
    record->may_return =
        traits->is_about_events ? record->may_last + A_DAY + 8 * AN_HOUR : record->may_return;
}

/* A link is down while its switch is, and nobody must be told of that. */
static void check_no_fault(const struct true_link *link, struct record *record, enum health health)
{
    const struct true_switch *near = script_switch_at(link->port), *far = script_switch_at(link->port->peer);
    const struct switch_port *ends[] = {watching_port(link->port), watching_port(link->port->peer)};
    bool has_lost_a_switch = far && MIN(near->on_for, far->on_for) <= 4, was_told = false;
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        was_told |= ends[i] && ends[i]->notified_health >= HEALTH_DEGRADED;
    record->may_return -= record->may_return && link->is_in_view;
    record->age = 0;
    if (record->may_last) {
        record->may_last -= link->is_in_view;
        return;
    }
    clean_checks++;
    was_told &= !record->may_owe;
    record->may_owe -= record->may_owe > 0;
    bool is_false = was_told || (health >= HEALTH_DEGRADED && !has_lost_a_switch);
    if (is_false && !record->is_false)
        note(&false_alarms, "false alarm", link->port, was_told ? "sent" : "shown");
    record->is_false = is_false;
}

static void check_switch(const struct true_switch *sw, bool *is_wrong)
{
    const struct fabric_switch *watched = watching_switch(sw->node);
    bool is_dead = watched && watched->presence == DEAD;
    bool is_in_view = sw != truth.switches && truth.switches[0].on_for > 3 * A_MINUTE &&
                      truth.watcher_up_for > 5 * A_MINUTE;
    bool is_missed = is_in_view && sw->off_for >= 3 && !is_dead;
    bool is_false = is_dead && sw->on_for > 3 * A_MINUTE && truth.watcher_up_for > 3;
    if ((is_missed || is_false) && !*is_wrong)
        note(is_missed ? &misses : &false_alarms, is_missed ? "missed dead" : "falsely dead", NULL,
             sw->node->description);
    *is_wrong = is_missed || is_false;
}

static void check_subnet(void)
{
    static unsigned may_last;
    static bool is_wrong;
    struct finding finding = watching_judge_subnet();
    bool has_fault = truth.master_hung_for >= 3 || truth.switches[0].off_for >= 2;
    bool is_alarm = finding.severity >= HEALTH_DEGRADED;
    bool is_missed = has_fault && !is_alarm && truth.watcher_up_for > 5 * A_MINUTE;
    may_last = has_fault ? 2 : may_last - (may_last && truth.watcher_up_for > 2);
    bool is_false = is_alarm && truth.switches[0].on_for > 3 * A_MINUTE && !may_last;
    if ((is_missed || is_false) && !is_wrong)
        note(is_missed ? &misses : &false_alarms,
             is_missed ? "missed in the subnet:" : "false in the subnet:", NULL,
             verdicts_explain(finding, NULL).text);
    is_wrong = is_missed || is_false;
}

static void check_all(void)
{
    static bool is_switch_wrong[TRUE_SWITCHES];
    for (size_t i = 0; i < TRUE_LINKS; i++)
        (truth.links[i].fault ? check_fault : check_no_fault)(&truth.links[i], &records[i],
                                                              watching_health(truth.links[i].port));
    for (size_t i = 0; i < TRUE_SWITCHES; i++)
        check_switch(&truth.switches[i], &is_switch_wrong[i]);
    check_subnet();
}

static bool set_limit(const char *word)
{
    for (enum threshold threshold = 0; threshold < THRESHOLD_COUNT; threshold++) {
        const char *name = threshold_traits[threshold].name, *value = word + strcspn(word, "=");
        if (*value && (size_t)(value - word) == strlen(name) && text_starts_with(word, name)) {
            watching.settings.thresholds.of[threshold] = (struct threshold_setting){
                true, !strcmp(value, "=off"), (uint32_t)strtoul(value + 1, NULL, 10)};
            return true;
        }
    }
    return false;
}

static void print_counts(unsigned sweeps)
{
    unsigned faults = truth.dead_masters + truth.harmless[SWITCH_REBOOT], events = 0;
    for (enum fault_kind kind = NO_FAULT + 1; kind < FAULT_KINDS; kind++) {
        printf("%5u %s\n", truth.faults[kind], fault_traits[kind].name);
        faults += truth.faults[kind];
    }
    printf("%5u a subnet manager that hangs\n", truth.dead_masters);
    for (enum harmless_kind kind = 0; kind < HARMLESS_KINDS; kind++) {
        printf("%5u %s\n", truth.harmless[kind], harmless_names[kind]);
        events += kind == SWITCH_REBOOT ? 0 : truth.harmless[kind];
    }
    printf(
        "%u faults and %u harmless events; any alarm would have been false for %.0f%% of the links' time\n",
        faults, events, 100.0 * clean_checks / TRUE_LINKS / sweeps);
    printf("missed %u, false %u\n", misses, false_alarms);
}

int main(int count, char **words)
{
    unsigned sweeps = count >= 3 ? (unsigned)(strtod(words[2], NULL) * A_DAY) : 0;
    if (sweeps)
        script_start(strtoull(words[1], NULL, 10));
    for (int i = 3; i < count && sweeps; i++)
        sweeps = set_limit(words[i]) ? sweeps : 0;
    if (!sweeps) {
        fputs("usage: subnet_truth SEED DAYS [LIMIT=VALUE]...\n", stderr);
        return 2;
    }
    watching_sweep();
    while (truth.sweep < sweeps && !(count > 3 && misses + false_alarms)) {
        if (script_step()) {
            watching_sweep();
            check_all();
        }
    }
    print_counts(truth.sweep);
    return misses || false_alarms;
}
