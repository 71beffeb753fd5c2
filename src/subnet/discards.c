#include "fabric-snmpd/subnet/discards.h"

#include "fabric-snmpd/util/array.h"

/* At a first reading, a reason is known only if no other has ever counted. A full counter may have risen. */
void discards_take(struct switch_port *port, const uint16_t counts[DISCARD_REASONS])
{
    struct fabric_switch *sw = port->sw;
    sw->discards = sw->discards ?: array_new(sw->port_count, sizeof *sw->discards);
    struct discards *discards = &sw->discards[port->number - 1];
    unsigned risen = 0, full = 0;
    for (enum discard_reason reason = 0; reason < DISCARD_REASONS; reason++) {
        risen |= (unsigned)(counts[reason] && counts[reason] != discards->counts[reason]) << reason;
        full |= (unsigned)(counts[reason] == UINT16_MAX) << reason;
        discards->counts[reason] = counts[reason];
    }
    unsigned reasons = risen ?: full;
    bool is_sure = (discards->has_counts && risen) || __builtin_popcount(reasons) == 1;
    discards->reasons = is_sure ? (uint8_t)reasons : 0;
    discards->has_counts = true;
}
