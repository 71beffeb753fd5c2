#include "fabric-snmpd/subnet/planner.h"

#include <string.h>

enum { TRIES = 3 };

/* Each queue is sure of one part in this many. */
enum { SMP_SHARES = 16, SILENCE_SHARES = 12 };

/* A turn seldom finds anything, so a quiet subnet gets no more than these. */
enum { MOST_SMPS_IN_TURN = MOST_SMPS_IN_A_SWEEP / 2 };

/* No true fabric takes as many. It only ends a discovery whose answers keep changing. */
enum { MOST_SMPS_IN_A_DISCOVERY = 16 * MAX_SWITCH_PORTS };

/* A host sets its description after its link is up, and a cable can be moved between two sweeps. */
enum { SWEEPS_BETWEEN_PROBES = 10 };

/* A switch that tells all its states in each sweep also counts every link-down, so little can change there
 * unseen. Its hosts are asked only for their descriptions, but for one round in this many. */
enum { ROUNDS_BETWEEN_FULL_PROBES = 24 };

/* After this many, a switch is asked nothing more in that sweep. */
enum { MOST_SILENCES = 3 };

enum step { STEP_DONE, STEP_WAIT, STEP_ASK };

static bool is_ours(const struct planner *planner, const struct fabric_switch *sw)
{
    return sw->subnet == planner->subnet->number;
}

/* Which queue holds what. */

static enum queue queue_for(enum need need, bool is_trunk)
{
    static const enum queue trunks[] = {[NEED_TURN] = QUEUE_TRUNKS_IN_TURN,
                                        [NEED_DOUBT] = QUEUE_DOUBTED_TRUNKS,
                                        [NEED_CHANGE] = QUEUE_CHANGED_TRUNKS};
    return need ? trunks[need] + !is_trunk : QUEUE_COUNT;
}

static bool may_ask_neighbour(const struct planner *planner, const struct switch_port *port)
{
    return switch_port_is_up(port) && port->probe_sweep <= planner->topology->sweep &&
           port->sw->now.route.hops < MOST_HOPS;
}

/* The queue of the port's most pressing question, or QUEUE_COUNT. */
static enum queue queue_of_port(const struct planner *planner, const struct switch_port *port,
                                enum question_kind *kind)
{
    *kind = ASK_STATE;
    if (port->now.turn == TURN_DEFERRED)
        return QUEUE_COUNT;
    for (enum question_kind other = ASK_NEIGHBOUR; other < PORT_QUESTIONS; other++)
        if (port->needs[other] > port->needs[*kind] && may_ask_neighbour(planner, port))
            *kind = other;
    enum need need = port->needs[*kind];
    if (*kind == ASK_STATE || !port->probe_silences || need == NEED_CHANGE)
        return queue_for(need, switch_port_is_trunk(port));
    /* Its state does not wait for a neighbour that is silent. */
    *kind = port->needs[ASK_STATE] ? ASK_STATE : *kind;
    return *kind == ASK_STATE ? queue_for(port->needs[ASK_STATE], switch_port_is_trunk(port))
                              : QUEUE_SILENT_NEIGHBOURS;
}

/* The same for the switch's own. One that has not answered, or is another subnet's, only says who it is. */
static enum queue queue_of_switch(const struct planner *planner, struct fabric_switch *sw,
                                  enum question_kind *kind)
{
    *kind = ASK_IDENTITY;
    if (!sw->now.has_answered || !is_ours(planner, sw))
        return sw->presence == DEAD ? QUEUE_DEAD_SWITCHES : QUEUE_SILENT_SWITCHES;
    *kind = *switch_need(sw, ASK_NAME) > *switch_need(sw, ASK_ADDRESS) ? ASK_NAME : ASK_ADDRESS;
    return sw->now.turn == TURN_DEFERRED ? QUEUE_COUNT : queue_for(*switch_need(sw, *kind), true);
}

/* Port 0 says which speeds the other ports' fields can hold. */
static bool may_ask_ports(const struct planner *planner, const struct fabric_switch *sw)
{
    return sw->now.has_answered && is_ours(planner, sw) && sw->has_address;
}

static void enqueue(struct planner *planner, struct fabric_switch *sw, enum queue number)
{
    if (number == QUEUE_COUNT || !sw->now.route.state || sw->now.queues >> number & 1)
        return;
    struct planner_queue *queue = &planner->queues[number];
    sw->now.queues |= 1U << number;
    sw->now.next[number] = NULL;
    *(queue->last ? &queue->last->now.next[number] : &queue->first) = sw;
    queue->last = sw;
}

/* `before` is the switch in front of it, or NULL. */
static void dequeue(struct planner *planner, struct fabric_switch *sw, struct fabric_switch *before,
                    enum queue number)
{
    struct planner_queue *queue = &planner->queues[number];
    *(before ? &before->now.next[number] : &queue->first) = sw->now.next[number];
    queue->last = queue->last == sw ? before : queue->last;
    sw->now.queues &= ~(1U << number);
}

static void enqueue_port(struct planner *planner, struct switch_port *port)
{
    enum question_kind kind;
    if (may_ask_ports(planner, port->sw))
        enqueue(planner, port->sw, queue_of_port(planner, port, &kind));
}

/* A bit for each queue that the switch has work in. */
static unsigned find_work(const struct planner *planner, struct fabric_switch *sw)
{
    enum question_kind kind;
    unsigned queues = 1U << queue_of_switch(planner, sw, &kind);
    if (may_ask_ports(planner, sw))
        FOR_EACH_PORT (port, sw)
            queues |= 1U << queue_of_port(planner, port, &kind);
    return queues;
}

static void enqueue_work(struct planner *planner, struct fabric_switch *sw)
{
    unsigned queues = find_work(planner, sw);
    for (enum queue queue = 0; queue < QUEUE_COUNT; queue++)
        if (queues >> queue & 1)
            enqueue(planner, sw, queue);
}

static void enqueue_new_routes(struct planner *planner, size_t first)
{
    for (size_t i = first; i < planner->routes.count; i++)
        enqueue_work(planner, planner->routes.switches[i]);
}

void planner_want(struct planner *planner, struct switch_port *port, enum question_kind kind, enum need need)
{
    switch_port_want(port, kind, need);
    enqueue_port(planner, port);
}

void planner_reroute(struct planner *planner, struct fabric_switch *sw)
{
    enqueue_new_routes(planner, routes_replace(&planner->routes, sw));
}

/* The start of a sweep. */

/* Either end of a link between switches shows a change of it. */
static bool has_turns(const struct switch_port *port)
{
    const struct switch_port *peer = switch_port_peer(port);
    return !peer || peer->sw->presence != PRESENT || peer->link.status.state != port->link.status.state ||
           port->sw->guid <= peer->sw->guid;
}

/* Counters can hide a change, so every link is also read in turn. */
static void begin_turn(struct planner *planner)
{
    struct subnet *subnet = planner->subnet;
    bool probes = planner->topology->sweep - subnet->probed_sweep >= SWEEPS_BETWEEN_PROBES;
    subnet->probed_sweep = probes ? planner->topology->sweep : subnet->probed_sweep;
    subnet->probe_rounds = (subnet->probe_rounds + probes) % ROUNDS_BETWEEN_FULL_PROBES;
    subnet->is_turn_under_way = true;
    for (size_t i = 0; i < planner->topology->count; i++) {
        struct fabric_switch *sw = planner->topology->switches[i];
        if (!is_ours(planner, sw))
            continue;
        for (size_t kind = 0; kind < SWITCH_QUESTIONS && probes; kind++)
            sw->needs[kind] = MAX(sw->needs[kind], NEED_TURN);
        bool is_spared = sw->now.has_states && (!probes || subnet->probe_rounds);
        FOR_EACH_PORT (port, sw) {
            if (is_spared && probes && port->host && switch_port_is_up(port))
                switch_port_want(port, ASK_NEIGHBOUR_NAME, NEED_TURN);
            if (is_spared || !has_turns(port))
                continue;
            switch_port_want(port, ASK_STATE, NEED_TURN);
            if (probes && switch_port_is_up(port))
                switch_port_want(port, ASK_NEIGHBOUR, NEED_TURN);
        }
    }
}

void planner_want_host_end(const struct planner *planner, struct switch_port *port)
{
    const struct host_end *host = port->host;
    if (planner->asks_hosts && host && !host->lid && host->due_sweep <= planner->topology->sweep &&
        port->link.status.state == LINK_ACTIVE && !switch_port_is_internal(port))
        switch_port_want(port, ASK_HOST_END, NEED_DOUBT);
}

static void prepare_switch(const struct planner *planner, struct fabric_switch *sw)
{
    /* The subnet manager may have given it another LID, or its first. */
    if (sw->now.poll == POLL_FAILED || !sw->address.lid)
        *switch_need(sw, ASK_ADDRESS) = MAX(*switch_need(sw, ASK_ADDRESS), NEED_DOUBT);
    sw->now.queues = sw->now.turn = sw->now.silences = 0;
    FOR_EACH_PORT (port, sw) {
        bool has_gone_down = port->now.has_gone_down && !is_ours(planner, sw);
        memset(&port->now, 0, sizeof port->now);
        port->now.has_gone_down = has_gone_down;
        port->needs[ASK_HOST_END] *= planner->asks_hosts && port->host;
        planner_want_host_end(planner, port);
        if (port->link.waiting_since_ms && sw->address.lid)
            switch_port_want(port, ASK_STATE, NEED_DOUBT);
    }
}

/* A dead switch that gives counters again, with no known way to it, may be any of the silent neighbours. */
static void look_for_returned_switches(struct topology *topology)
{
    bool has_one = false;
    for (size_t i = 0; i < topology->count; i++) {
        const struct fabric_switch *sw = topology->switches[i];
        has_one |= sw->presence == DEAD && sw->now.poll == POLL_READ && !sw->now.route.state;
    }
    for (size_t i = 0; i < topology->count && has_one; i++)
        FOR_EACH_PORT (port, topology->switches[i])
            port->probe_sweep = 0;
}

void planner_begin(struct planner *planner, struct topology *topology, struct fabric_switch *first,
                   uint8_t local_port, int64_t smps, int64_t silence_ms)
{
    struct subnet *subnet = &topology->subnets[first->subnet - 1];
    planner->topology = topology;
    planner->subnet = subnet;
    planner->budget = (struct spending){subnet->stage ? smps : MOST_SMPS_IN_A_DISCOVERY, silence_ms};
    planner->spent = (struct spending){0};
    planner->has_stopped = false;
    memset(planner->queues, 0, sizeof planner->queues);
    for (size_t i = 0; i < topology->count; i++)
        prepare_switch(planner, topology->switches[i]);
    if (subnet->stage && !subnet->is_turn_under_way)
        begin_turn(planner);
    routes_begin(&planner->routes, topology, first, local_port);
    look_for_returned_switches(topology);

    uint16_t work[MAX_SWITCHES];
    for (size_t i = 0; i < topology->count; i++)
        work[i] =
            topology->switches[i]->now.route.state ? (uint16_t)find_work(planner, topology->switches[i]) : 0;
    for (enum queue queue = 0; queue < QUEUE_COUNT; queue++) {
        size_t start = topology_position(topology, subnet->cursors[queue].guid);
        for (size_t i = start; i < start + topology->count; i++)
            if (work[i % topology->count] >> queue & 1)
                enqueue(planner, topology->switches[i % topology->count], queue);
    }
}

/* Choosing a question. */

static enum step ask(struct planner *planner, enum question_kind kind, struct fabric_switch *sw,
                     struct switch_port *port, struct question *question)
{
    *question = (struct question){kind, sw, .tries = TRIES, .route = routes_path(&planner->routes, sw),
                                  .route_number = sw->now.route.number};
    if (kind == ASK_IDENTITY) {
        sw->now.route.state = ROUTE_BEING_PROVEN;
        return STEP_ASK;
    }
    uint8_t *need = port ? &port->needs[kind] : switch_need(sw, kind);
    question->need = *need;
    *need = NEED_NONE;
    *(port ? &port->now.turn : &sw->now.turn) = TURN_ASKED;
    question->port = port ? port->number : 0;
    /* Many neighbours may be silent, so one that misses its first try has the others later. */
    if (port && kind != ASK_STATE) {
        question->route.ports[question->route.hops++] = port->number;
        question->key_attempt = port->key_attempt;
        question->tries = port->probe_silences ? TRIES - 1 : 1;
    }
    return STEP_ASK;
}

static enum step prove(struct planner *planner, struct fabric_switch *sw, struct question *question)
{
    enum route_state state = sw->now.route.state;
    if (state == ROUTE_PROVEN || state == ROUTE_BEING_PROVEN)
        return state == ROUTE_PROVEN ? STEP_DONE : STEP_WAIT;
    return ask(planner, ASK_IDENTITY, sw, NULL, question);
}

/*
 * A failed route costs timeouts, and a PortInfo names no GUID. So a switch is asked nothing until the doubts
 * along its route are settled and it has said who it is. STEP_DONE means that they are, and it has.
 */
static enum step approach(struct planner *planner, struct fabric_switch *target, struct question *question)
{
    struct fabric_switch *way[MOST_HOPS];
    size_t hops = 0;
    if (target->now.route.state == ROUTE_PROVEN)
        return STEP_DONE;
    for (struct fabric_switch *sw = target; sw->now.route.parent; sw = sw->now.route.parent)
        way[hops++] = sw;
    while (hops--) {
        struct switch_port *cable = routes_last_cable(way[hops]);
        struct fabric_switch *parent = cable->sw;
        bool is_silent = !way[hops]->now.has_answered;
        bool is_doubted = cable->needs[ASK_STATE] >= (is_silent ? NEED_DOUBT : NEED_CHANGE) &&
                          cable->now.turn == TURN_READY && parent->now.silences < MOST_SILENCES;
        bool needs_proof = is_silent || is_doubted || parent->now.route.state != ROUTE_FOUND;
        enum step step = needs_proof ? prove(planner, parent, question) : STEP_DONE;
        if (step || cable->now.turn == TURN_ASKED)
            return step ?: STEP_WAIT;
        if (is_doubted)
            return ask(planner, ASK_STATE, parent, cable, question);
    }
    return prove(planner, target, question);
}

static enum step serve_port(struct planner *planner, struct switch_port *port, enum question_kind kind,
                            enum queue queue, struct question *question)
{
    enum step step = approach(planner, port->sw, question);
    if (step)
        return step;
    planner->subnet->cursors[queue] = (struct cursor){port->sw->guid, port->number};
    return ask(planner, kind, port->sw, port, question);
}

/* Looks at the ports from where the queue stopped. STEP_DONE if none of them has work in it. */
static enum step serve_switch(struct planner *planner, struct fabric_switch *sw, enum queue queue,
                              struct question *question)
{
    enum question_kind kind;
    struct cursor *cursor = &planner->subnet->cursors[queue];
    if (!sw->now.route.state || sw->now.silences >= MOST_SILENCES)
        return STEP_DONE;
    if (queue_of_switch(planner, sw, &kind) == queue && sw->now.turn == TURN_READY) {
        enum step step = approach(planner, sw, question);
        /* One that has had a whole sweep's time must not hold the rest up. */
        if (step != STEP_WAIT)
            *cursor = (struct cursor){.guid = sw->guid + (kind == ASK_IDENTITY)};
        return step || kind == ASK_IDENTITY ? step : ask(planner, kind, sw, NULL, question);
    }
    if (!may_ask_ports(planner, sw))
        return STEP_DONE;
    for (size_t number = cursor->guid == sw->guid ? MAX(cursor->port, 1) : 1; number <= sw->port_count;
         number++) {
        struct switch_port *port = &sw->ports[number - 1];
        if (port->now.turn == TURN_READY && queue_of_port(planner, port, &kind) == queue)
            return serve_port(planner, port, kind, queue, question);
    }
    return STEP_DONE;
}

static bool serve_queue(struct planner *planner, enum queue queue, struct question *question)
{
    struct cursor *cursor = &planner->subnet->cursors[queue];
    struct fabric_switch *before = NULL;
    for (struct fabric_switch *sw; (sw = before ? before->now.next[queue] : planner->queues[queue].first);) {
        enum step step = serve_switch(planner, sw, queue, question);
        if (step == STEP_ASK)
            return true;
        if (step == STEP_WAIT) {
            before = sw;
            continue;
        }
        dequeue(planner, sw, before, queue);
        /* Its ports before the cursor wait behind the other switches. */
        if (cursor->guid == sw->guid && cursor->port) {
            *cursor = (struct cursor){.guid = sw->guid + 1};
            enqueue(planner, sw, queue);
        }
    }
    return false;
}

/* Whether the queue may ask once more, and still leave every other that has work its share. */
static bool can_afford(const struct planner *planner, enum queue queue)
{
    const struct spending share = {planner->budget.smps / SMP_SHARES,
                                   planner->budget.silence_ms / SILENCE_SHARES};
    const struct spending *own = &planner->queues[queue].spent;
    struct spending promised = planner->spent;
    int64_t in_turn =
        planner->queues[QUEUE_TRUNKS_IN_TURN].spent.smps + planner->queues[QUEUE_OTHERS_IN_TURN].spent.smps;
    if (queue >= QUEUE_TRUNKS_IN_TURN && in_turn >= MOST_SMPS_IN_TURN && own->smps >= share.smps)
        return false;
    for (enum queue other = 0; other < QUEUE_COUNT; other++) {
        if (other == queue || !planner->queues[other].first)
            continue;
        promised.smps += MAX(0, share.smps - planner->queues[other].spent.smps);
        promised.silence_ms += MAX(0, share.silence_ms - planner->queues[other].spent.silence_ms);
    }
    /* A share is its own even if its work came up after the others had spent the rest. */
    return (own->smps < share.smps ? planner->spent.smps : promised.smps) + TRIES <= planner->budget.smps &&
           (own->silence_ms < share.silence_ms || promised.silence_ms < planner->budget.silence_ms);
}

static void spend(struct planner *planner, enum queue queue, int64_t smps, int64_t silence_ms)
{
    struct spending *both[] = {&planner->spent, &planner->queues[queue].spent};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        both[i]->smps += smps;
        both[i]->silence_ms += silence_ms;
    }
}

bool planner_next(struct planner *planner, struct question *question)
{
    for (enum queue queue = 0; queue < QUEUE_COUNT && !planner->has_stopped; queue++) {
        if (planner->queues[queue].first && can_afford(planner, queue) &&
            serve_queue(planner, queue, question)) {
            question->queue = queue;
            spend(planner, queue, question->tries, 0);
            return true;
        }
    }
    return false;
}

/* The end of a question. */

/* The fault may lie anywhere along the route. Its last cable is to blame only once the parent is proven. */
static void fail_route(struct planner *planner, struct fabric_switch *sw)
{
    struct switch_route *route = &sw->now.route;
    struct switch_port *cable = routes_last_cable(sw);
    if (cable && cable->sw->now.route.state != ROUTE_PROVEN) {
        route->state = ROUTE_DOUBTED;
        for (struct fabric_switch *parent = cable->sw; parent; parent = parent->now.route.parent)
            if (parent->now.route.state == ROUTE_FOUND)
                parent->now.route.state = ROUTE_DOUBTED;
        return;
    }
    route->failures += cable ? 1 : MOST_FAILED_ROUTES;
    if (cable) {
        cable->now.is_blocked = true;
        planner_want(planner, cable, ASK_NEIGHBOUR, NEED_DOUBT);
        planner_want(planner, cable, ASK_STATE, NEED_CHANGE);
    }
    /* It may have lost all its links, and their other ends can tell that without a timeout. */
    if (route->failures == 1 && sw->presence != DEAD)
        FOR_EACH_PORT (port, sw)
            if (port->far_port && switch_port_is_up(port->far_port))
                planner_want(planner, port->far_port, ASK_STATE, NEED_CHANGE);
    planner_reroute(planner, sw);
}

static void end_identity(struct planner *planner, const struct question *question, enum question_end end)
{
    struct fabric_switch *sw = question->sw;
    bool is_same_route = sw->now.route.state && sw->now.route.number == question->route_number;
    if (is_same_route && end == QUESTION_ANSWERED)
        sw->now.route.state = ROUTE_PROVEN;
    else if (is_same_route && end == QUESTION_NOT_SENT)
        sw->now.route.state = ROUTE_FOUND;
    else if (is_same_route)
        fail_route(planner, sw);
    planner->routes.subnet = planner->subnet->number;
    enqueue_new_routes(planner, routes_extend(&planner->routes, sw));
    enqueue_work(planner, sw);
}

/* Its route may have broken since it was proven. */
static void note_silence(struct fabric_switch *sw)
{
    sw->now.silences++;
    if (sw->now.route.state == ROUTE_PROVEN)
        sw->now.route.state = ROUTE_DOUBTED;
}

static void end_switch_question(struct planner *planner, const struct question *question,
                                enum question_end end)
{
    struct fabric_switch *sw = question->sw;
    uint8_t *need = switch_need(sw, question->kind);
    sw->now.turn = end == QUESTION_ANSWERED ? TURN_READY : TURN_DEFERRED;
    if (end != QUESTION_ANSWERED)
        *need = (uint8_t)MAX(*need, question->need);
    if (end == QUESTION_SILENT)
        note_silence(sw);
    enqueue_work(planner, sw);
}

/* Under an M_Key each try sends the subnet manager a trap. */
static void leave_neighbour_alone(struct planner *planner, struct switch_port *port,
                                  const struct question *question, struct question_result result)
{
    bool tries_next_key = result.end == QUESTION_SILENT && result.has_more_keys;
    port->key_attempt = tries_next_key ? port->key_attempt + 1 : 0;
    switch_port_want(port, question->kind, tries_next_key ? question->need : MIN(question->need, NEED_DOUBT));
    if (tries_next_key)
        return;
    if (port->probe_silences)
        port->probe_sweep = planner->topology->sweep + (1U << (port->probe_silences - 1));
    port->probe_silences = MIN(port->probe_silences + 1, MOST_DOUBLINGS + 1);
    /* Its other neighbours may be silent too, so the other switches go first. */
    if (planner->queues[question->queue].first == port->sw) {
        dequeue(planner, port->sw, NULL, question->queue);
        enqueue(planner, port->sw, question->queue);
    }
}

static void end_port_question(struct planner *planner, const struct question *question,
                              struct question_result result)
{
    struct switch_port *port = &question->sw->ports[question->port - 1];
    port->now.turn = TURN_READY;
    if (result.end == QUESTION_ANSWERED) {
        if (question->kind != ASK_STATE)
            port->probe_silences = port->key_attempt = 0;
        enqueue_new_routes(planner, routes_follow(&planner->routes, port));
    } else if (question->kind != ASK_STATE && result.end != QUESTION_NOT_SENT) {
        leave_neighbour_alone(planner, port, question, result);
    } else {
        switch_port_want(port, question->kind, question->need);
        port->now.turn = TURN_DEFERRED;
        if (result.end == QUESTION_SILENT)
            note_silence(port->sw);
    }
    enqueue_port(planner, port);
}

void planner_end_question(struct planner *planner, const struct question *question,
                          struct question_result result)
{
    spend(planner, question->queue, (int64_t)result.smps - question->tries, result.silence_ms);
    planner->has_stopped |= result.end == QUESTION_NOT_SENT;
    if (question->kind == ASK_IDENTITY)
        end_identity(planner, question, result.end);
    else if (!question->port)
        end_switch_question(planner, question, result.end);
    else if (question->port <= question->sw->port_count)
        end_port_question(planner, question, result);
}

void planner_finish(struct planner *planner)
{
    struct subnet *subnet = planner->subnet;
    const struct planner_queue *queues = planner->queues;
    subnet->is_turn_under_way &= queues[QUEUE_TRUNKS_IN_TURN].first || queues[QUEUE_OTHERS_IN_TURN].first;
    bool is_whole = !planner->has_stopped && !queues[QUEUE_CHANGED_TRUNKS].first &&
                    !queues[QUEUE_CHANGED_OTHERS].first && !queues[QUEUE_DOUBTED_OTHERS].first;
    if (subnet->stage == UNDISCOVERED && is_whole)
        subnet->stage = subnet->lacks_manager ? DISCOVERED_WITHOUT_MANAGER : DISCOVERED;
    else if (subnet->stage == DISCOVERED_WITHOUT_MANAGER && !subnet->lacks_manager)
        subnet->stage = UNDISCOVERED;
}

bool planner_has_tried(const struct planner *planner, const struct fabric_switch *sw)
{
    return !planner->has_stopped && !sw->now.route.state;
}
