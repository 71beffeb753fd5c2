#include "question_keys.h"

/* The port GUID of the switch that the local port was cabled to when last seen, or 0. */
static uint64_t last_first_switch(const struct sweep *sweep)
{
    for (size_t i = 0; i < sweep->topology->count && sweep->keys->count > 1; i++)
        FOR_EACH_PORT (port, sweep->topology->switches[i])
            if (port->far.port_guid == sweep->port->guid)
                return port->sw->port_guid;
    return 0;
}

uint64_t question_key(const struct sweep *sweep, const struct question *question, bool *has_more_keys)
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
