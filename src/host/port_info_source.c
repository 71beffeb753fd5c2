#include "port_info_source.h"

#include "fabric-snmpd/mad/smp.h"

#include <errno.h>

enum { TRIES_FOR_A_LINK_UP = 3, MOST_SILENT_LINK_UPS = 2 };

struct asking {
    struct port *port;
    struct tick tick;
    struct backoff backoff;
    struct exchange exchange;
};

static bool applies(const struct visit *visit)
{
    const struct port *port = visit->port;
    return port->link.technology == TECHNOLOGY_INFINIBAND && !port->link.setup_is_current &&
           !port->port_info.is_refused;
}

static void give_up(struct port *port, const char *cause)
{
    if (cause)
        log_line("%s: PortInfo %s, perhaps by an M_Key; its admin speed stays unknown",
                 port->description.name, cause);
    port->link.setup = (struct link_setup){.enabled_lanes = port->link.setup.enabled_lanes};
    port->link.setup_is_current = true;
}

static void take_silence(struct port *port)
{
    struct smp_attempts *attempts = &port->port_info;
    if (++attempts->silences < TRIES_FOR_A_LINK_UP)
        return;
    attempts->silences = 0;
    attempts->is_refused = ++attempts->silent_link_ups == MOST_SILENT_LINK_UPS;
    give_up(port, attempts->silent_link_ups == 1 ? "was ignored" : NULL);
}

static void take_reply(struct exchange *exchange, struct reply *reply)
{
    struct asking *asking = exchange->context;
    struct port *port = asking->port;
    /* The kernel handles a local SMP inside write(), and so gives EINVAL where an M_Key refuses it. */
    bool is_refused = reply->kind == REPLY_REFUSED || reply->error == EINVAL;
    bool has_no_agent = reply->error == EPROTONOSUPPORT;
    if (reply->kind == REPLY_GOOD) {
        port->link.setup = smp_decode_setup(reply);
        port->link.setup_is_current = true;
        port->port_info = (struct smp_attempts){0};
        backoff_reset(&asking->backoff);
    } else if (reply->kind == REPLY_SILENCE) {
        take_silence(port);
    } else if (is_refused || has_no_agent) {
        port->port_info.is_refused = true;
        give_up(port, is_refused ? "was refused" : NULL);
    } else {
        tick_back_off(asking->tick, &asking->backoff);
    }
}

static void ask(struct visit *visit, void *state)
{
    struct asking *asking = state;
    char error[MESSAGE_SIZE];
    if (visit->port->access.link_has_changed)
        backoff_reset(&asking->backoff);
    if (!backoff_due(&asking->backoff, visit->tick.scheduled_ms))
        return;
    /* The PMA's source says why the device does not open. */
    if (!visit_transport(visit, error, sizeof error)) {
        tick_back_off(visit->tick, &asking->backoff);
        return;
    }
    asking->port = visit->port;
    asking->tick = visit->tick;
    asking->exchange = (struct exchange){smp_ask_port_info(NULL, visit->port->description.number), .tries = 1,
                                         .callback = take_reply, .context = asking};
    transport_submit(visit->transport, &asking->exchange);
}

const struct source port_info_source = {applies, sizeof(struct asking), .ask = ask};
