#include "setup_query.h"

#include "fabric-snmpd/util/hash.h"

#include <errno.h>

enum { MOST_SILENT_LINK_UPS = 2 };

/* Notes a try that got no answer. Returns whether that was the last for this link-up. */
static bool take_silence(struct smp_attempts *attempts, unsigned tries)
{
    if (++attempts->silences < tries)
        return false;
    attempts->silences = 0;
    attempts->is_refused = ++attempts->silent_link_ups == MOST_SILENT_LINK_UPS;
    return true;
}

static bool has_given_up(const struct port *port)
{
    return port->port_info.is_refused ||
           (port->link.setup_is_current && !port->neighbour.is_due && !port->neighbour.node.kind);
}

bool setup_query_awaits_keys(const struct visit *visit)
{
    return visit->keys->count && has_given_up(visit->port);
}

/* What failed may work with other keys. The file also changes with every node that joins the subnet, and that
 * must not cost a trap. */
void setup_query_review_keys(struct setup_query *query, const struct visit *visit)
{
    struct port *port = visit->port;
    if (!visit->keys->count)
        return;
    uint64_t keys[1 + MOST_GUESSES] = {keys_for(visit->keys, port->description.guid)};
    size_t count = 1 + keys_guess(visit->keys, port->description.guid, port->description.number, 0, keys + 1);
    uint64_t hash = hash_bytes(1, keys, count * sizeof *keys);
    if (hash != query->keys_hash && has_given_up(port)) {
        port->port_info = port->neighbour.attempts = (struct smp_attempts){0};
        link_doubt_setup(&port->link);
    }
    query->keys_hash = hash;
}

bool setup_query_begin(struct setup_query *query, struct visit *visit, bool far_end_is_current)
{
    struct port *port = visit->port;
    char error[MESSAGE_SIZE];
    query->visit = visit;
    if (port->access.link_has_changed)
        backoff_reset(&query->backoff);
    if (!backoff_due(&query->backoff, visit->tick.scheduled_ms))
        return false;
    /* The PMA's source says why the device does not open. */
    if (visit_transport(visit, error, sizeof error))
        return true;
    tick_back_off(visit->tick, &query->backoff);
    if (port->link.status.state > LINK_DOWN && !far_end_is_current)
        port->neighbour.node = (struct far_end){0};
    return false;
}

void setup_query_submit(struct setup_query *query, struct request request, exchange_callback *callback,
                        void *context)
{
    query->exchange = (struct exchange){request, .tries = 1, .callback = callback, .context = context};
    transport_submit(query->visit->transport, &query->exchange);
}

static void give_up_setup(struct port *port)
{
    link_take_setup(&port->link, (struct link_setup){.widths = port->link.setup.widths});
    if (port->port_info.is_refused || port->link.status.state >= LINK_ARMED)
        setup_query_drop_far_end(port);
}

bool setup_query_take_own(struct setup_query *query, const struct reply *reply, const char *attribute,
                          const char *consequence)
{
    struct port *port = query->visit->port;
    /* The kernel handles a local SMP inside write(), and so gives EINVAL where an M_Key refuses it. */
    bool is_refused = reply->kind == REPLY_REFUSED || reply->error == EINVAL;
    bool has_no_agent = reply->error == EPROTONOSUPPORT;
    const char *fate = NULL;
    if (reply->kind == REPLY_GOOD) {
        port->port_info = (struct smp_attempts){0};
        backoff_reset(&query->backoff);
    } else if (reply->kind == REPLY_SILENCE) {
        if (take_silence(&port->port_info, TRIES_FOR_A_LINK_UP)) {
            fate = port->port_info.silent_link_ups == 1 ? "ignored" : NULL;
            give_up_setup(port);
        }
    } else if (is_refused || has_no_agent) {
        port->port_info.is_refused = true;
        fate = is_refused ? "refused" : NULL;
        give_up_setup(port);
    } else {
        tick_back_off(query->visit->tick, &query->backoff);
        /* It has no SMI device now, and the link may be a new one. */
        if (reply->error == ENODEV && port->link.status.state > LINK_DOWN)
            setup_query_drop_far_end(port);
    }
    if (fate)
        log_line("%s: %s was %s, perhaps by an M_Key; %s", port->description.name, attribute, fate,
                 consequence);
    return reply->kind == REPLY_GOOD;
}

void setup_query_fail_far_end(struct port *port, bool is_refused, unsigned tries)
{
    struct neighbour *neighbour = &port->neighbour;
    neighbour->attempts.is_refused = is_refused;
    if (!is_refused && !take_silence(&neighbour->attempts, tries))
        return;
    if (neighbour->attempts.silent_link_ups <= 1)
        log_line("%s: asking for its far end failed, perhaps by an M_Key; that stays unknown",
                 port->description.name);
    setup_query_drop_far_end(port);
    neighbour->link_changed_ms = port->link.changed_ms;
}

void setup_query_drop_far_end(struct port *port)
{
    port->neighbour.node = (struct far_end){0};
    port->neighbour.setup = (struct link_setup){0};
    port->neighbour.is_due = false;
}
