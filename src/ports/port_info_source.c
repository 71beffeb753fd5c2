#include "port_info_source.h"

#include "link_status.h"
#include "neighbour_query.h"

#include "fabric-snmpd/device/pma_address.h"
#include "fabric-snmpd/mad/opa.h"
#include "fabric-snmpd/mad/smp.h"

#include <errno.h>

struct asking {
    struct visit *visit;
    struct backoff backoff;
    struct exchange exchange;
    struct neighbour_query neighbour;
};

/* An Omni-Path link can drop a lane at any time, so its setup is current only once it has been given up. */
static bool needs_setup(const struct port *port)
{
    bool has_setup = port_is_omni_path(port) ? port->link.status.state == LINK_ACTIVE
                                             : port->link.technology == TECHNOLOGY_INFINIBAND;
    return has_setup && !port->link.setup_is_current && !port->port_info.is_refused;
}

static bool applies(const struct visit *visit)
{
    return needs_setup(visit->port) || neighbour_is_wanted(visit);
}

static void give_up(struct port *port, const char *cause)
{
    if (cause)
        log_line("%s: %s %s, perhaps by an M_Key; %s", port->description.name,
                 port_is_omni_path(port) ? "PortStateInfo" : "PortInfo", cause,
                 port_is_omni_path(port) ? "a dropped lane will not show"
                                         : "its admin speed and far end stay unknown");
    port->link.setup = (struct link_setup){.widths = port->link.setup.widths};
    port->link.setup_is_current = true;
    if (port->port_info.is_refused || port->link.status.state >= LINK_ARMED)
        neighbour_give_up(&port->neighbour);
}

static void take_setup(struct port *port, struct reply *reply)
{
    struct link *link = &port->link;
    if (!port_is_omni_path(port)) {
        struct port_address address = smp_decode_address(reply);
        link->setup = smp_decode_setup(reply, &address);
        link->setup_is_current = true;
        /* Only once the subnet manager has been here does the port's own M_Key tell of its neighbour's. */
        if (link->status.state >= LINK_ARMED) {
            port->neighbour.is_due = true;
            port->neighbour.attempts.silences = 0;
            if (smp_decode_is_protected(reply) || port->neighbour.attempts.is_refused)
                neighbour_give_up(&port->neighbour);
        }
        return;
    }
    struct link_status status = link->status;
    port->working_lanes = opa_decode_lanes(reply);
    link_status_narrow(&status, port->working_lanes);
    link_take_status(link, &status, 0, (struct sampling){clock_now_ms(), link->status_expires_ms});
}

static void take_reply(struct exchange *exchange, struct reply *reply)
{
    struct asking *asking = exchange->context;
    struct port *port = asking->visit->port;
    /* The kernel handles a local SMP inside write(), and so gives EINVAL where an M_Key refuses it. */
    bool is_refused = reply->kind == REPLY_REFUSED || reply->error == EINVAL;
    bool has_no_agent = reply->error == EPROTONOSUPPORT;
    if (reply->kind == REPLY_GOOD) {
        take_setup(port, reply);
        port->port_info = (struct smp_attempts){0};
        backoff_reset(&asking->backoff);
        neighbour_ask(&asking->neighbour, asking->visit);
    } else if (reply->kind == REPLY_SILENCE) {
        if (smp_attempts_take_silence(&port->port_info))
            give_up(port, port->port_info.silent_link_ups == 1 ? "was ignored" : NULL);
    } else if (is_refused || has_no_agent) {
        port->port_info.is_refused = true;
        give_up(port, is_refused ? "was refused" : NULL);
    } else {
        tick_back_off(asking->visit->tick, &asking->backoff);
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
        /* The link may be a new one. */
        struct neighbour *neighbour = &visit->port->neighbour;
        bool is_checked =
            port_is_omni_path(visit->port) && neighbour->link_changed_ms == visit->port->link.changed_ms;
        if (visit->port->link.status.state > LINK_DOWN && !is_checked)
            neighbour->node = (struct neighbour_node){0};
        return;
    }
    if (!needs_setup(visit->port)) {
        neighbour_ask(&asking->neighbour, visit);
        return;
    }
    asking->visit = visit;
    struct request request = smp_ask_port_info(NULL, visit->port->description.number);
    if (port_is_omni_path(visit->port)) {
        pma_address_read(&visit->port->description, &request.to);
        request = opa_ask_port_state(request.to);
    }
    asking->exchange = (struct exchange){request, .tries = 1, .callback = take_reply, .context = asking};
    transport_submit(visit->transport, &asking->exchange);
}

const struct source port_info_source = {applies, sizeof(struct asking), .ask = ask};
