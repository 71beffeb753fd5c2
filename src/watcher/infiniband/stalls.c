/* What explains a stall: how long a switch's tick of transmit wait is, and why a port discards. Few sweeps
 * have any of these to ask, so one is in flight at a time. */
#include "infiniband.h"

#include "fabric-snmpd/subnet/discards.h"

enum { MOST_QUERIES = 512, MOST_SILENCES = 3 };

struct asking {
    struct sweep *sweep;
    unsigned queries, silences;
    struct reply reply;
};

static bool may_ask(const struct asking *asking)
{
    return asking->queries < MOST_QUERIES && asking->silences < MOST_SILENCES;
}

static bool ask(struct asking *asking, struct request request)
{
    heartbeat_promise(SWEEP_DEADLINE_MS);
    bool is_good = transport_ask(asking->sweep->transport, request, 1, &asking->reply);
    asking->queries++;
    asking->silences += asking->reply.kind == REPLY_SILENCE || asking->reply.kind == REPLY_NOT_SENT;
    return is_good;
}

/* As NVIDIA's ibdiagnet manual has them: 7 on Quantum and later, and 31 on SwitchX and Switch-IB. */
static void ask_tick(struct asking *asking, struct fabric_switch *sw, struct destination to)
{
    if (ask(asking, pma_ask_tick(to))) {
        uint8_t tick = pma_decode_tick(&asking->reply);
        sw->tick = tick == 7 ? TICK_8_BYTES : tick == 31 ? TICK_32_BYTES_A_LANE : TICK_UNKNOWN;
    } else if (asking->reply.kind == REPLY_REFUSED || ++sw->tick_silences == 2 * MOST_SILENCES) {
        sw->tick = TICK_UNKNOWN;
    }
}

static void ask_discards(struct asking *asking, struct fabric_switch *sw, struct destination to)
{
    FOR_EACH_PORT (port, sw) {
        if (!port->has_discarded || !may_ask(asking))
            continue;
        port->has_discarded = false;
        if (!ask(asking, pma_ask_discards(to, port->number)))
            return;
        struct pma_discards found = pma_decode_discards(&asking->reply);
        discards_take(port, (uint16_t[]){[DISCARD_TOO_LARGE] = found.over_mtu,
                                         [DISCARD_TOO_OLD] = found.switch_lifetime,
                                         [DISCARD_STALLED] = found.head_of_queue_lifetime});
    }
}

/* Each sweep starts at another switch, so that none is always left out. */
void infiniband_explain_stalls(struct sweep *sweep)
{
    const struct topology *topology = sweep->topology;
    struct asking asking = {.sweep = sweep};
    for (size_t i = 0; i < topology->count && may_ask(&asking); i++) {
        struct fabric_switch *sw = topology->switches[(i + (size_t)topology->sweep * 97) % topology->count];
        struct destination to = sweep->pma;
        to.lid = sw->address.lid;
        if (sw->subnet != sweep->subnet->number || sw->now.poll != POLL_READ)
            continue;
        if (sw->tick == TICK_NOT_ASKED && sw->capabilities.wide_errors && sw->capabilities.xmit_wait)
            ask_tick(&asking, sw, to);
        if (sw->now.has_discarded)
            ask_discards(&asking, sw, to);
    }
}
