/* A link in the saved state. */
#include "fabric-snmpd/link/link.h"

static const struct state_field fields[] = {
    STATE_FIELD("state", struct link, status.state),
    STATE_FIELD("rate", struct link, status.rate_mbps),
    STATE_FIELD("LID", struct link, status.lid),
    STATE_FIELD("SM LID", struct link, status.sm_lid),
    STATE_FIELD("physical state", struct link, status.physical_state),
    STATE_FIELD("lanes", struct link, status.lanes),
    STATE_FIELD("admin speed", struct link, setup.admin_speed_mbps),
    STATE_FIELD("supported speed", struct link, setup.supported_lane_mbps),
    STATE_FIELD("MTU", struct link, setup.mtu),
    STATE_FIELD("enabled widths", struct link, setup.widths),
    STATE_FIELD("setup and widths are current", struct link, setup_is_current),
    STATE_FIELD("best rate", struct link, memory.best_rate_mbps),
    STATE_FIELD("cable", struct link, memory.cable),
    STATE_FIELD("condition", struct link, memory.condition),
    STATE_FIELD("is spare", struct link, memory.is_spare),
    STATE_FIELD("rate is accepted", struct link, memory.rate_is_accepted),
    STATE_FIELD("accepted quality", struct link, memory.accepted_quality),
    STATE_FIELD("accepted dead members", struct link, memory.accepted_dead_members),
    STATE_FIELD("accepted alarms", struct link, memory.accepted_alarms),
    STATE_FIELD("accepted PCIe", struct link, memory.accepted_pcie_mbps),
    STATE_FIELD("accepted notices", struct link, memory.accepted_notices),
    STATE_FIELD("is on trial", struct link, is_on_trial),
    STATE_FIELD("absence", struct link, absence_ms),
    STATE_FIELD("tally's start", struct link, tally.start),
    STATE_FIELD("tally", struct link, tally.errors),
    STATE_FIELD("is lent", struct link, is_lent),
    STATE_FIELD("had link", struct link, had_link),
    STATE_FIELD("most lanes", struct link, most_lanes),
    STATE_FIELD("was active", struct link, memory.was_active),
    STATE_FIELD("matched settings", struct link, memory.matched_settings),
    STATE_FIELD("quality", struct link, quality),
    STATE_FIELD("status expires", struct link, status_expires_ms),
    STATE_FIELD("changed", struct link, changed_ms),
    STATE_FIELD("oper changed", struct link, oper_changed_ms),
    STATE_FIELD("waiting since", struct link, waiting_since_ms),
    STATE_FIELD("missing since", struct link, missing_since_ms),
    STATE_FIELD("discontinuity", struct link, discontinuity_ms),
    {0},
};

void link_save(const struct link *link, struct state_writer *writer)
{
    state_begin(writer, "link");
    state_put_fields(writer, fields, link);
    open_findings_save(&link->open, writer);
    totals_save(&link->totals, writer);
    history_save(&link->history, writer);
}

void link_restore(struct link *link, struct state_record *record)
{
    if (state_is(record, "link")) {
        state_get_fields(record, fields, link);
        return;
    }
    if (open_findings_restore(&link->open, record))
        return;
    /* Version 0.2.0 saved the counters that had filled apart. */
    for (enum watch watch = 0; watch < WATCH_COUNT && state_is(record, "filled"); watch++)
        if (state_get(record, watch_traits[watch].name, &(uint64_t){0}))
            open_findings_renew(&link->open, (struct excess){.cause = CAUSE_COUNTER_FILLED}, link->changed_ms)
                ->watches |= (uint16_t)(1U << watch);
    totals_restore(&link->totals, record);
    history_restore(&link->history, record);
}
