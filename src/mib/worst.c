#include "fabric-snmpd/mib/worst.h"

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

void worst_finish(struct worst *worst)
{
    if (!worst->equals)
        return;
    worst->reason[sizeof worst->reason - sizeof " (and 4294967295 more)"] = '\0';
    TEXT_APPEND(worst->reason, " (and %zu more)", worst->equals);
}
