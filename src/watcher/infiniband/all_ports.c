#include "all_ports.h"

/* A clear and new errors could add up to the same sum, so each switch is read port by port in turn. */
enum { SWEEPS_FOR_A_TURN = 16 };

bool all_ports_is_worth_asking(const struct fabric_switch *sw, uint32_t sweep)
{
    const struct pma_capabilities *offers = &sw->capabilities;
    return offers->all_ports && offers->extended && !offers->wide_errors && sw->last_poll == POLL_READ &&
           (sweep + sw->address.lid) % SWEEPS_FOR_A_TURN;
}

/* A sum that is full hides any rise. */
static bool is_sum_of_last_readings(const struct fabric_switch *sw, const struct reading *reading)
{
    uint64_t sum = 0, last;
    FOR_EACH_PORT (port, sw) {
        if (!totals_last_reading(&port->link.totals, SOURCE_NARROW_MAD, reading->counter, &last))
            return false;
        sum += last;
    }
    return sum == reading->value && sum < reading_maximum(reading->bits);
}

void all_ports_take(struct all_ports *all, const struct fabric_switch *sw, struct reply *reply)
{
    sample_start(&all->sum, SOURCE_NARROW_MAD, 0);
    all->has_same_errors = pma_decode_counters(reply, ALL_PORTS, &sw->capabilities, &all->sum);
    all->has_same_wait = true;
    for (const struct reading *reading = all->sum.readings;
         reading < all->sum.readings + all->sum.count && all->has_same_errors; reading++)
        *(reading->counter == PORT_XMIT_WAIT ? &all->has_same_wait : &all->has_same_errors) =
            is_sum_of_last_readings(sw, reading);
}

bool all_ports_repeat(const struct all_ports *all, const struct switch_port *port, struct sample_list *list)
{
    const struct totals *totals = &port->link.totals;
    bool may_have_waited =
        !all->has_same_wait && switch_port_is_up(port) && !totals_is_full(totals, PORT_XMIT_WAIT);
    if (!all->has_same_errors || may_have_waited || !list->count)
        return false;
    struct sample *sample = sample_list_add(list, SOURCE_NARROW_MAD, list->samples[0].read_ms);
    for (const struct reading *each = all->sum.readings; each < all->sum.readings + all->sum.count; each++) {
        uint64_t last;
        if (!totals_last_reading(totals, SOURCE_NARROW_MAD, each->counter, &last)) {
            list->count--;
            return false;
        }
        sample_add(sample, each->counter, last, each->bits);
    }
    return true;
}
