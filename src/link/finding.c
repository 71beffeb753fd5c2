#include "fabric-snmpd/link/finding.h"

#include <stdlib.h>

#define TRAITS(kind, severity, cause) [FINDING_##kind] = {HEALTH_##severity, CAUSE_##cause},
static const struct {
    enum health severity;
    enum cause cause;
} traits[FINDING_KIND_COUNT] = {FINDING_KINDS(TRAITS)};

enum finding_kind finding_kind_of(enum cause cause)
{
    for (enum finding_kind kind = 0; kind < FINDING_KIND_COUNT; kind++)
        if (traits[kind].cause == cause)
            return kind;
    return NO_FINDING;
}

struct finding finding_complete(struct finding finding)
{
    finding.severity = traits[finding.kind].severity;
    finding.cause = finding.cause ?: traits[finding.kind].cause;
    return finding;
}

const struct finding *verdict_find(const struct verdict *verdict, enum cause cause)
{
    for (size_t i = 0; i < verdict->count; i++)
        if (verdict->findings[i].cause == cause)
            return &verdict->findings[i];
    return NULL;
}

void verdict_add(struct verdict *verdict, struct finding finding)
{
    if (!finding.kind || (finding.cause != CAUSE_NONE && verdict_find(verdict, finding.cause)))
        return;
    if (verdict->count == MOST_FINDINGS)
        abort(); /* There is room for every cause that one subject can have. */
    size_t position = verdict->count++;
    for (; position && verdict->findings[position - 1].severity < finding.severity; position--)
        verdict->findings[position] = verdict->findings[position - 1];
    verdict->findings[position] = finding;
    verdict->health = verdict->findings[0].severity;
}

void verdict_list_causes(const struct verdict *verdict, char *text, size_t size)
{
    *text = '\0';
    for (size_t i = 0; i < verdict->count; i++)
        if (verdict->findings[i].cause != CAUSE_NONE && !finding_is_notice(&verdict->findings[i]))
            text_append(text, size, "%s%s", *text ? "," : "", cause_name(verdict->findings[i].cause));
}
