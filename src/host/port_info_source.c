#include "port_info_source.h"

#include "link_status.h"

#include "fabric-snmpd/host/pma_address.h"
#include "fabric-snmpd/mad/opa.h"
#include "fabric-snmpd/mad/smp.h"

#include <errno.h>

enum { TRIES_FOR_A_LINK_UP = 3, MOST_SILENT_LINK_UPS = 2 };

struct asking {
    struct port *port;
    struct tick tick;
    struct backoff backoff;
    struct exchange exchange;
};

static bool is_omni_path(const struct port *port)
{
    return port->link.technology == TECHNOLOGY_OMNI_PATH;
}

/* An Omni-Path link can drop a lane at any time, so its setup is current only once it has been given up. */
static bool applies(const struct visit *visit)
{
    const struct port *port = visit->port;
    bool has_setup = is_omni_path(port) ? port->link.status.state == LINK_ACTIVE
                                        : port->link.technology == TECHNOLOGY_INFINIBAND;
    return has_setup && !port->link.setup_is_current && !port->port_info.is_refused;
}

static void give_up(struct port *port, const char *cause)
{
    if (cause)
        log_line("%s: %s %s, perhaps by an M_Key; %s", port->description.name,
                 is_omni_path(port) ? "PortStateInfo" : "PortInfo", cause,
                 is_omni_path(port) ? "a dropped lane will not show" : "its admin speed stays unknown");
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

static void take_setup(struct port *port, struct reply *reply)
{
    struct link *link = &port->link;
    if (!is_omni_path(port)) {
        struct port_address address = smp_decode_address(reply);
        link->setup = smp_decode_setup(reply, &address);
        link->setup_is_current = true;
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
    struct port *port = asking->port;
    /* The kernel handles a local SMP inside write(), and so gives EINVAL where an M_Key refuses it. */
    bool is_refused = reply->kind == REPLY_REFUSED || reply->error == EINVAL;
    bool has_no_agent = reply->error == EPROTONOSUPPORT;
    if (reply->kind == REPLY_GOOD) {
        take_setup(port, reply);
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
    struct request request = smp_ask_port_info(NULL, visit->port->description.number);
    if (is_omni_path(visit->port)) {
        pma_address_read(&visit->port->description, &request.to);
        request = opa_ask_port_state(request.to);
    }
    asking->exchange = (struct exchange){request, .tries = 1, .callback = take_reply, .context = asking};
    transport_submit(visit->transport, &asking->exchange);
}

const struct source port_info_source = {applies, sizeof(struct asking), .ask = ask};
