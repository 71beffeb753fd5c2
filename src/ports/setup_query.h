/*
 * Sends the SMPs that ask how a port is set up and what it is cabled to, and decides when to give up. Under
 * an M_Key each failure sends the subnet manager a trap, so the tries are few.
 */
#pragma once

#include "source.h"

enum { TRIES_FOR_A_LINK_UP = 3 };

/* Part of a source's state. */
struct setup_query {
    struct visit *visit;
    struct backoff backoff;
    struct exchange exchange;
    uint64_t keys_hash; /* of the keys that it last had for the port and its neighbour; never saved */
};

/* Whether a question has been given up that another M_Key might get answered. */
bool setup_query_awaits_keys(const struct visit *visit);

/* Makes such questions due again if the port's key or its neighbour's has changed. */
void setup_query_review_keys(struct setup_query *query, const struct visit *visit);

/*
 * Opens the visit's transport. False if nothing can be sent in this sweep. The far end of a link that is up
 * is then dropped, since the link may be a new one, unless `far_end_is_current`.
 */
bool setup_query_begin(struct setup_query *query, struct visit *visit, bool far_end_is_current);

/* Sends it once. The callback finds `context` in the exchange. */
void setup_query_submit(struct setup_query *query, struct request request, exchange_callback *callback,
                        void *context);

/* Whether the port's own setup is yet to be read on the present link. */
static inline bool setup_query_is_due(const struct port *port)
{
    return !port->link.setup_is_current && !port->port_info.is_refused;
}

/* Takes the fate of a request to the port itself, and returns whether the reply is good. If it gives up, the
 * log names the attribute and the consequence. */
bool setup_query_take_own(struct setup_query *query, const struct reply *reply, const char *attribute,
                          const char *consequence);

static inline bool setup_query_may_ask_far_end(const struct port *port)
{
    return !port->neighbour.attempts.is_refused && !port->port_info.is_refused;
}

/* Notes that a request for the far end has failed. A link-up gets `tries` of them; a refusal ends them all.
 */
void setup_query_fail_far_end(struct port *port, bool is_refused, unsigned tries);

/* For a link whose far end cannot be learnt. The old one may be wrong by now. */
void setup_query_drop_far_end(struct port *port);
