/* The planner's questions as InfiniBand's SMPs. */
#include "infiniband.h"

static struct request encode(const struct question *question)
{
    if (question->kind == ASK_STATE || question->kind == ASK_ADDRESS || question->kind == ASK_HOST_END)
        return smp_ask_port_info(&question->route, question_port_asked(question));
    return question->kind == ASK_NAME || question->kind == ASK_NEIGHBOUR_NAME
               ? smp_ask_description(&question->route)
               : smp_ask_node_info(&question->route);
}

static void decode(const struct question *question, struct reply *reply, union answer *answer)
{
    if (question->kind == ASK_STATE || question->kind == ASK_HOST_END) {
        const struct port_address address =
            question->sw && question->kind == ASK_STATE ? question->sw->address : smp_decode_address(reply);
        answer->state = (struct port_answer){smp_decode_status(reply, &address),
                                             .setup = smp_decode_setup(reply, &address)};
    } else if (question->kind == ASK_ADDRESS) {
        answer->address = smp_decode_address(reply);
    } else if (question->kind == ASK_NAME || question->kind == ASK_NEIGHBOUR_NAME) {
        smp_decode_description(reply, answer->name);
    } else {
        smp_decode_node_info(reply, &answer->node);
    }
}

static void read_extras(struct sweep *sweep)
{
    infiniband_explain_stalls(sweep);
    infiniband_read_registers(sweep);
}

const struct protocol infiniband_protocol = {
    .technology = TECHNOLOGY_INFINIBAND,
    .smps_for_a_switch = 1,
    .encode = encode,
    .decode = decode,
    .ask_node = smp_ask_node_info_by_lid,
    .decode_node = smp_decode_node_info,
    .ask_manager = smp_ask_manager,
    .decode_master = smp_decode_master,
    .switches = &infiniband_switches,
    .hosts = &infiniband_hosts,
    .read_extras = read_extras,
};
