#include "fabric-snmpd/mib/worst.h"

#define MOST_MORE " (and 4294967295 more)"

struct worst worst_start(const char *reason)
{
    struct worst worst = {.health = HEALTH_OK, .cause = CAUSE_NONE};
    TEXT_COPY(worst.reason, reason);
    return worst;
}

void worst_add(struct worst *worst, enum health health, enum cause cause, const char *subject,
               const char *reason)
{
    if (health <= HEALTH_UNUSED || health < worst->health)
        return;
    if (health == worst->health) {
        worst->equals++;
        return;
    }
    *worst = (struct worst){.health = health, .cause = cause};
    TEXT_FORMAT(worst->reason, "%s%s%s", subject, *subject ? ": " : "", reason);
}

void worst_add_marked(struct worst *worst, enum health health, enum cause cause, const char *subject,
                      const char *reason, struct reason_marks marks)
{
    bool is_worst = health > MAX(worst->health, HEALTH_UNUSED);
    size_t start = *subject ? strlen(subject) + strlen(": ") : 0;
    worst_add(worst, health, cause, subject, reason);
    if (!is_worst || start + strlen(reason) >= sizeof worst->reason - sizeof MOST_MORE)
        return;
    worst->marks =
        (struct reason_marks){(uint8_t)(start + marks.far_end),    (uint8_t)(start + marks.remarks),
                              (uint8_t)(start + marks.advice),     (uint8_t)(start + marks.name),
                              (uint8_t)(start + marks.advice_end), marks.effect};
}

void worst_finish(struct worst *worst)
{
    if (!worst->equals)
        return;
    worst->reason[sizeof worst->reason - sizeof MOST_MORE] = '\0';
    TEXT_APPEND(worst->reason, " (and %zu more)", worst->equals);
}
