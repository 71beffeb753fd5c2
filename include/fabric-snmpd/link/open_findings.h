/*
 * The findings about a link that have not ended. A finding ends by evidence, never by a reboot, a restart or
 * a failed read. So one about events has no time at which it ends, but an amount of clean running left.
 */
#pragma once

#include "fabric-snmpd/link/finding.h"
#include "fabric-snmpd/store/state.h"

/* These numbers are saved. */
enum phase {
    PHASE_SHOWN,  /* it is in the last verdict, and only its start is kept */
    PHASE_STATE,  /* it lasts until a reading says otherwise */
    PHASE_EVENTS, /* it lasts until no time is left */
    PHASE_ENDED,  /* it was about events, and lasts a day if it returns while time is left */
};

struct open_finding {
    int64_t since_ms;
    uint32_t count;    /* the most events that it has had; of a state, its first number */
    uint32_t left_ms;  /* of clean running */
    uint32_t kept_ms;  /* what the memory has of that: no less, and changed seldom */
    uint16_t watches;  /* a bit for the one that has too many events, or for each that has filled */
    uint8_t cause;     /* an enum cause */
    uint8_t phase;     /* an enum phase */
    bool ends_a_break; /* its events fell in a break in the readings, which was no clean running */
    bool has_returned;
};

/* All zeros is empty. There is at most one for each cause. */
struct open_findings {
    struct open_finding *items;
    uint32_t kept_period; /* when each `kept_ms` was last lowered */
    uint8_t count;
};

// NOLINTBEGIN(bugprone-macro-parentheses): its first argument is declared.
#define FOR_EACH_OPEN(item, open)                                                                            \
    for (struct open_finding *item = (open)->items; item && item < (open)->items + (open)->count; item++)
// NOLINTEND(bugprone-macro-parentheses)

void open_findings_free(struct open_findings *open);

/* NULL if there is none. */
struct open_finding *open_findings_find(const struct open_findings *open, enum cause cause);

/* Replaces any with that cause. One that is past the limit is passed over. */
void open_findings_put(struct open_findings *open, const struct open_finding *finding);

/* Drops each with one of these causes, so that it is as if it had never been. */
void open_findings_drop(struct open_findings *open, cause_set causes);

/* When a link's events were too many. */
struct excess {
    enum cause cause;
    int64_t passed_ms; /* the events from then on are too many by themselves */
    int64_t window_ms; /* in which they are counted */
};

/* Opens a finding about events, or makes it last longer. The result holds until the next change of the set.
 */
struct open_finding *open_findings_renew(struct open_findings *open, struct excess excess, int64_t now_ms);

/* Ends a finding about events before its time. */
void open_finding_end(struct open_finding *finding);

/* Notes that the link was watched for this long while it was active. `full` has a bit for each watch whose
 * counter is full, and so could show no event. */
void open_findings_pass_time(struct open_findings *open, int64_t elapsed_ms, unsigned full);

/* Gives each finding of a verdict the time when its cause began. Those that are not in it end, unless they
 * are about events, or about a state with one of the `unread` causes. */
void open_findings_follow(struct open_findings *open, struct verdict *verdict, cause_set unread,
                          int64_t now_ms);

/* Whether it must outlast a reboot. A notice about a state is found again by the first reading. */
static inline bool open_finding_is_lasting(const struct open_finding *finding)
{
    return finding->cause < FIRST_NOTICE ? finding->phase != PHASE_SHOWN : finding->phase == PHASE_EVENTS;
}

void open_findings_save(const struct open_findings *open, struct state_writer *writer);

/* False for a record that open_findings_save did not write. */
bool open_findings_restore(struct open_findings *open, struct state_record *record);
