#include "fabric-snmpd/link/changes.h"

#include "fabric-snmpd/link/history.h"

#include <inttypes.h>
#include <string.h>

/* Another rate, width or fan is a change. Counts and degrees move all the time. */
#define CAUSES_WITH_DETAIL (CAUSE_BIT(CAUSE_SLOW) | CAUSE_BIT(CAUSE_NARROW) | CAUSE_BIT(CAUSE_FAILED_FAN))

/* What cannot be read matters only while nothing worse is known. */
static bool is_told(const struct finding *finding, const struct verdict *verdict)
{
    return !finding_is_notice(finding) && finding->cause != CAUSE_NONE &&
           finding->severity >= MIN(verdict->health, HEALTH_DEGRADED);
}

static void list_causes(char *text, size_t size, cause_set causes)
{
    for (const struct label *label = cause_labels; label->name; label++)
        if (causes & CAUSE_BIT(label->number))
            text_append(text, size, "%s%s", *text ? "," : "", label->name);
}

/* An event has a time of its own, so it needs no window, and it gives no advice. */
static void append_statement(struct event *event, const struct finding *finding,
                             const struct subject *subject)
{
    if (finding->kind == FINDING_TOO_MANY_EVENTS) {
        const struct watch_traits *watch = &watch_traits[finding->numbers[1]];
        TEXT_APPEND(event->text, "%" PRIu64 " %s%s", finding->numbers[0],
                    finding->numbers[0] == 1 ? watch->one : watch->many,
                    finding->is_at_far_end ? " at the host's end" : "");
    } else {
        struct reason reason = reason_of_finding(finding, subject);
        reason.text[reason.marks.far_end] = '\0';
        /* Several findings may start with the same clause, such as "running at 56 Gb/s, ". */
        const char *comma = strstr(reason.text, ", ");
        size_t clause = comma ? (size_t)(comma + 2 - reason.text) : 0;
        bool is_said = memmem(event->text, strlen(event->text), reason.text, clause);
        TEXT_APPEND(event->text, "%s", reason.text + (is_said ? clause : 0));
    }
}

static void add(const struct change_review *review, struct event *event, cause_set causes)
{
    list_causes(event->causes, sizeof event->causes, causes);
    review->describe(event, review->context);
    event_log_add(review->log, event);
}

static void log_health(const struct change_review *review, cause_set causes, cause_set before)
{
    const struct verdict *verdict = review->verdict;
    struct event event = {.kind = "health"};
    TEXT_COPY(event.health, health_name(verdict->health ?: HEALTH_OK));
    if (!verdict->health) {
        list_causes(event.text, sizeof event.text, before);
        TEXT_APPEND(event.text, " has ended");
    }
    for (size_t i = 0; i < verdict->count && verdict->health; i++) {
        if (i && !is_told(&verdict->findings[i], verdict))
            continue;
        TEXT_APPEND(event.text, "%s", i ? ", " : "");
        append_statement(&event, &verdict->findings[i], review->subject);
    }
    if (review->names_far_end && verdict->health) {
        struct reason worst = reason_of_finding(verdict->findings, review->subject);
        TEXT_APPEND(event.text, "%.*s", worst.marks.remarks - worst.marks.far_end,
                    worst.text + worst.marks.far_end);
    }
    add(review, &event, causes);
}

static void log_notices(const struct change_review *review, cause_set now, cause_set before)
{
    for (unsigned cause = FIRST_NOTICE; cause < 8 * sizeof now; cause++) {
        if (!((now ^ before) & CAUSE_BIT(cause)) || !cause_name(cause))
            continue;
        const struct finding *finding = verdict_find(review->verdict, cause);
        struct event event = {.kind = "notice", .text = "notice: "};
        if (finding) {
            if (finding->kind == FINDING_CARD_WITHOUT_RDMA)
                TEXT_APPEND(event.text, "%s: ", finding->texts[0]);
            append_statement(&event, finding, review->subject);
        } else {
            TEXT_COPY(event.kind, "noticeEnded");
            TEXT_FORMAT(event.text, "notice ended: %s", cause_name(cause));
        }
        add(review, &event, CAUSE_BIT(cause));
    }
}

struct logged changes_log(const struct change_review *review, struct logged last)
{
    const struct verdict *verdict = review->verdict;
    if (verdict_find(verdict, CAUSE_STARTING))
        return last;
    cause_set before = logged_causes(last), causes = 0, notices = before & review->unread & ALL_NOTICES;
    struct logged now = {last.key, .health = (uint8_t)verdict->health, .is_down = last.is_down};
    for (const struct finding *finding = verdict->findings; finding < verdict->findings + verdict->count;
         finding++) {
        notices |= finding_is_notice(finding) ? CAUSE_BIT(finding->cause) : 0;
        causes |= is_told(finding, verdict) ? CAUSE_BIT(finding->cause) : 0;
        now.detail += CAUSE_BIT(finding->cause) & CAUSES_WITH_DETAIL ? (uint32_t)finding->numbers[0] : 0;
    }
    bool is_well = verdict->health <= HEALTH_UNUSED;
    if (is_well && !review->logs_unused) {
        now.health = 0;
        causes = 0;
    }
    if ((now.health != last.health || now.detail != last.detail || causes != (before & ~ALL_NOTICES)) &&
        (last.health || !is_well))
        log_health(review, causes, before & ~ALL_NOTICES);
    if (notices != (before & ALL_NOTICES))
        log_notices(review, notices, before);
    now.causes[0] = (uint64_t)(causes | notices);
    now.causes[1] = (uint64_t)((causes | notices) >> 64);
    return now;
}

struct event_node changes_far_node(const struct far_end *far, const char *name)
{
    struct event_node node = {.guid = far->guid,
                              .port_guid = far->kind == NODE_SWITCH ? 0 : far->port_guid,
                              .device_id = far->device_id,
                              .port = far->port,
                              .port_count = far->port_count};
    TEXT_COPY(node.type, far->kind == NODE_SWITCH ? "switch" : "host");
    TEXT_COPY(node.name, name);
    TEXT_COPY(node.description, strcmp(name, far->description) ? far->description : "");
    return node;
}
