/* The planner's questions as Omni-Path's SMPs, and a host's counters. */
#include "../host_poll.h"
#include "omni_path.h"

#include "fabric-snmpd/mad/opa.h"

static struct request encode(const struct question *question)
{
    const struct destination to = {.route = &question->route};
    if (question->kind == ASK_STATE || question->kind == ASK_ADDRESS || question->kind == ASK_HOST_END)
        return opa_ask_port_info(to, question_port_asked(question));
    return question->kind == ASK_NAME || question->kind == ASK_NEIGHBOUR_NAME ? opa_ask_description(to)
                                                                              : opa_ask_node_info(to);
}

static void decode(const struct question *question, struct reply *reply, union answer *answer)
{
    if (question->kind == ASK_STATE || question->kind == ASK_HOST_END) {
        const struct port_address address =
            question->sw && question->kind == ASK_STATE ? question->sw->address : opa_decode_address(reply);
        answer->state = (struct port_answer){opa_decode_status(reply, &address), opa_decode_setup(reply),
                                             opa_decode_reasons(reply), address.has_high_lid};
    } else if (question->kind == ASK_ADDRESS) {
        answer->address = opa_decode_address(reply);
    } else if (question->kind == ASK_NAME || question->kind == ASK_NEIGHBOUR_NAME) {
        smp_take_description(opa_data(reply), answer->name);
    } else {
        opa_decode_node_info(reply, &answer->node);
    }
}

static struct request ask_node(uint16_t lid)
{
    return opa_ask_node_info((struct destination){.lid = lid});
}

static struct request ask_manager(uint16_t lid, const struct route *route)
{
    return opa_ask_manager((struct destination){route ? 0 : lid, .route = route});
}

static struct request ask_host(struct destination to, const struct switch_port *port)
{
    return opa_ask_port_status(to, port->far.port);
}

static enum host_step take_host(struct switch_port *port, struct reply *reply, struct sample *sample,
                                uint8_t *quality)
{
    return reply->kind == REPLY_GOOD && opa_decode_port_status(reply, port->far.port, sample, quality)
               ? HOST_READ
               : HOST_FAILED;
}

/* An hfi1 card has no firmware to answer for it, so each query interrupts its host's jobs. */
static const struct host_reader hosts = {.quiet_sweeps = 4, ask_host, take_host};

const struct protocol omni_path_protocol = {
    .technology = TECHNOLOGY_OMNI_PATH,
    .smps_for_a_switch = 2,
    .encode = encode,
    .decode = decode,
    .ask_node = ask_node,
    .decode_node = opa_decode_node_info,
    .ask_manager = ask_manager,
    .decode_master = opa_decode_master,
    .switches = &omni_path_switches,
    .hosts = &hosts,
    .read_extras = omni_path_read_cables,
};
