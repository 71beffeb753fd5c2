#include "old_alarms.h"

#include "fabric-snmpd/mib/collectors.h"
#include "fabric-snmpd/store/run_dir.h"

#include <string.h>

/* There is a byte for each kind of alarm. */
static bool has_alarms(const struct state_record *record)
{
    for (const struct state_value *value = record->values; value < record->values + record->count; value++)
        for (size_t i = 0; value->bytes && !strcmp(value->name, "alarms") && i < value->number; i++)
            if (value->bytes[i])
                return true;
    return false;
}

/* Later versions give each active link a tally. */
static void take(struct state_record *record, void *context)
{
    const struct port_list *list = context;
    uint64_t index, link_ms;
    if (!state_is(record, "cage") || !has_alarms(record) || !state_get(record, "index", &index) ||
        !state_get(record, "link", &link_ms))
        return;
    for (struct port *port = list->ports; port < list->ports + list->count; port++) {
        struct link *link = &port->link;
        const struct lasting_findings alarm = {
            1, {{.since_ms = clock_now_ms(), .cause = CAUSE_MODULE_ALARM, .phase = PHASE_STATE}}};
        if (port->identity.index == index && link->changed_ms == (int64_t)link_ms &&
            link->status.state == LINK_ACTIVE && !link->tally.start && !link->memory.accepted_alarms)
            link_recall(link, &link->memory, &alarm);
    }
}

void old_alarms_take(struct port_list *list, const char *run_dir)
{
    state_read(run_dir_path(run_dir, collector_traits[COLLECTOR_MODULES].name, "state").text, take, list);
}
