/* The planner's questions as InfiniBand's SMPs, each with its M_Key. */
#include "infiniband.h"

#include "fabric-snmpd/device/pma_address.h"

static void prepare(struct sweep *sweep)
{
    pma_address_read(sweep->port, &sweep->pma);
    /* A host that is a limited member drops a limited member's query, and counts that as an error. */
    sweep->asks_hosts = !sweep->settings->no_far_end && pma_address_is_full_member(sweep->port);
}

/* The port GUID of the switch that the local port was cabled to when last seen, or 0. */
static uint64_t last_first_switch(const struct sweep *sweep)
{
    for (size_t i = 0; i < sweep->topology->count && sweep->keys->count > 1; i++)
        FOR_EACH_PORT (port, sweep->topology->switches[i])
            if (port->far.port_guid == sweep->port->guid)
                return port->sw->port_guid;
    return 0;
}

static uint64_t key_for(const struct sweep *sweep, const struct question *question, bool *has_more_keys)
{
    const struct fabric_switch *sw = question->sw;
    uint64_t own_guid = sw ? sw->port_guid : sweep->port->guid;
    *has_more_keys = false;
    if (question->kind == ASK_STATE || question->kind >= PORT_QUESTIONS)
        return keys_for(sweep->keys, own_guid);
    uint64_t far_guid = sw ? sw->ports[question->port - 1].far.port_guid : last_first_switch(sweep);
    if (question->kind != ASK_NEIGHBOUR)
        return keys_for(sweep->keys, far_guid);
    uint64_t keys[MOST_GUESSES];
    size_t count = keys_guess(sweep->keys, own_guid, question->port, far_guid, keys);
    *has_more_keys = question->key_attempt + 1U < count;
    return keys[MIN(question->key_attempt, count - 1)];
}

static struct request encode(const struct sweep *sweep, const struct question *question, bool *has_more_keys)
{
    struct request request;
    if (question->kind == ASK_STATE || question->kind == ASK_ADDRESS)
        request = smp_ask_port_info(&question->route, question->port);
    else if (question->kind == ASK_HOST_END)
        request = smp_ask_port_info(&question->route, question->sw->ports[question->port - 1].far.port);
    else if (question->kind == ASK_NAME || question->kind == ASK_NEIGHBOUR_NAME)
        request = smp_ask_description(&question->route);
    else
        request = smp_ask_node_info(&question->route);
    request.m_key = key_for(sweep, question, has_more_keys);
    return request;
}

static bool decode(struct sweep *sweep, const struct question *question, struct reply *reply,
                   union answer *answer)
{
    if (question->kind == ASK_STATE || question->kind == ASK_HOST_END) {
        const struct port_address address =
            question->sw && question->kind == ASK_STATE ? question->sw->address : smp_decode_address(reply);
        answer->state.status = smp_decode_status(reply, &address);
        answer->state.setup = smp_decode_setup(reply, &address);
    } else if (question->kind == ASK_ADDRESS) {
        answer->address = smp_decode_address(reply);
    } else if (question->kind == ASK_NAME || question->kind == ASK_NEIGHBOUR_NAME) {
        smp_decode_description(reply, answer->name);
    } else if (smp_decode_node_info(reply, &answer->node)) {
        keys_claim(sweep->keys, answer->node.port_guid);
    }
    return reply->kind == REPLY_GOOD;
}

/* SMInfo. Its SM_Key is never decoded. */
static uint64_t ask_master(struct sweep *sweep, uint16_t lid, const struct route *route)
{
    enum { SM_INFO = 0x20, AT_STATE = 20, MASTER = 3, TRIES = 2 };
    struct reply reply;
    struct request request = {"SMInfo", route ? CLASS_SMP_BY_ROUTE : CLASS_SMP_BY_LID, .attribute = SM_INFO,
                              .reply_bytes = MAD_DATA_OFFSET + AT_STATE + 1,
                              .to = {route ? 0 : lid, .route = route}};
    struct place at =
        sweep->keys->count > 1 ? topology_find_lid(sweep->topology, sweep->subnet, lid) : (struct place){0};
    request.m_key = keys_for(sweep->keys, at.port ? at.port->far.port_guid : at.sw ? at.sw->port_guid : 0);
    heartbeat_promise(SWEEP_DEADLINE_MS);
    const uint8_t *data = reply.mad + MAD_DATA_OFFSET;
    return transport_ask(sweep->transport, request, TRIES, &reply) && (data[AT_STATE] & 15) == MASTER
               ? big_endian(data, 8)
               : 0;
}

const struct protocol infiniband_protocol = {prepare,
                                             encode,
                                             decode,
                                             infiniband_read_counters,
                                             infiniband_read_hosts,
                                             ask_master,
                                             infiniband_read_registers,
                                             infiniband_explain_stalls};
