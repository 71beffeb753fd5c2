#include "vl_source.h"

#include "fabric-snmpd/device/pma_address.h"
#include "fabric-snmpd/mad/opa.h"

struct asking {
    struct visit *visit;
    struct exchange exchange;
    struct backoff backoff;
    bool has_answered;
};

static bool applies(const struct visit *visit)
{
    return visit->wants_details && visit->transport && visit->port->link.technology == TECHNOLOGY_OMNI_PATH;
}

static void take_reply(struct exchange *exchange, struct reply *reply)
{
    struct asking *asking = exchange->context;
    struct visit *visit = asking->visit;
    struct detail_sample sample;
    visit_begin_details(visit, &sample, SOURCE_WIDE_MAD);
    if (reply->kind == REPLY_GOOD)
        opa_decode_lane_status(reply, &sample);
    if (!sample.count) {
        visit_back_off_details(visit, &asking->backoff, asking->has_answered);
        return;
    }
    asking->has_answered = true;
    backoff_reset(&asking->backoff);
    details_take(&visit->port->details, &sample, &visit->port->link);
}

static void ask(struct visit *visit, void *state)
{
    struct asking *asking = state;
    struct destination to;
    if (visit->port->access.link_has_changed)
        backoff_reset(&asking->backoff);
    if (!backoff_due(&asking->backoff, visit->tick.scheduled_ms))
        return;
    pma_address_read(&visit->port->description, &to);
    to.lid = port_pma_lid(visit->port);
    asking->visit = visit;
    asking->exchange = (struct exchange){opa_ask_lane_status(to, visit->port->description.number), .tries = 1,
                                         .callback = take_reply, .context = asking};
    transport_submit(visit->transport, &asking->exchange);
}

const struct source vl_source = {applies, sizeof(struct asking), .ask = ask};
