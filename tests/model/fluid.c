#include "fluid.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NODES = 128, MOST_PORTS = 20, MOST_QUEUES = 8192, WARM_UP = 150, STEPS = 300, BURST_STEPS = 150 };

/* In what a link carries in one step. */
#define CREDITS 4.0

/* A port as a sender. */
static struct outlet {
    const struct model_port *port;
    double rate, held; /* the second is what its far end's input holds */
    double asked, given;
    double use, wait, stuck;
} outlets[MOST_NODES * MOST_PORTS];

/* What has come in by one link, or waits at its source, for one destination. */
static struct queue {
    struct outlet *in; /* NULL at a source */
    double amount, moved;
    size_t exit_count; /* 0 at the destination */
    struct {
        struct outlet *outlet;
        struct queue *next;
        double asked;
    } exits[8];
    const struct model_node *at;
} queues[MOST_QUEUES];

static struct {
    struct fluid_case run;
    size_t queue_count, used_count;
    struct outlet *used[MOST_NODES * MOST_PORTS];
    uint16_t queue_of[MOST_NODES][MOST_NODES * MOST_PORTS]; /* by destination and outlet, from 1 */
    uint8_t hops[MOST_NODES][MOST_NODES];                   /* to a destination, from 1 */
} fluid;

static size_t number_of(const struct model_node *node)
{
    return (node->guid >> 8 & 0xffff) - 1;
}

static struct outlet *outlet_of(const struct model_port *port)
{
    return &outlets[number_of(port->node) * MOST_PORTS + port->number];
}

static void count_hops(const struct model_node *to)
{
    uint8_t *hops = memset(fluid.hops[number_of(to)], 0, MOST_NODES);
    const struct model_node *list[MOST_NODES] = {to};
    hops[number_of(to)] = 1;
    for (size_t i = 0, count = 1; i < count; i++) {
        for (unsigned number = 1; number <= list[i]->port_count; number++) {
            const struct model_port *far = list[i]->ports[number].peer;
            if (far && !hops[number_of(far->node)])
                hops[number_of(list[count++] = far->node)] = hops[number_of(list[i])] + 1;
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): a path has at most six hops.
static struct queue *add_queue(struct outlet *in, const struct model_node *at, const struct model_node *to)
{
    uint16_t *known = in ? &fluid.queue_of[number_of(to)][in - outlets] : &(uint16_t){0};
    if (*known)
        return &queues[*known - 1];
    if (fluid.queue_count == MOST_QUEUES)
        abort();
    struct queue *queue = &queues[fluid.queue_count++];
    *known = (uint16_t)fluid.queue_count;
    *queue = (struct queue){in, .at = at};
    const uint8_t *hops = fluid.hops[number_of(to)];
    const struct model_port *closer[MOST_PORTS];
    size_t count = 0;
    for (const struct model_port *port = at->ports + 1; port <= at->ports + at->port_count; port++)
        if (port->peer && hops[number_of(port->peer->node)] < hops[number_of(at)])
            closer[count++] = port;
    for (size_t i = 0; i < count; i++) {
        if (!fluid.run.is_adaptive &&
            i != (number_of(to) / (in && in->port->node->is_switch ? 3 : 1)) % count)
            continue;
        struct outlet *outlet = outlet_of(closer[i]);
        if (!outlet->port)
            *(fluid.used[fluid.used_count++] = outlet) =
                (struct outlet){closer[i], .rate = closer[i]->lanes / 4.0};
        queue->exits[queue->exit_count].outlet = outlet;
        queue->exits[queue->exit_count++].next = add_queue(outlet, closer[i]->peer->node, to);
    }
    return queue;
}

/* Adaptive routing prefers the outlets with short queues. */
static void ask_outlets(struct queue *queue)
{
    double weights[COUNT_OF(queue->exits)], sum = 0;
    for (size_t i = 0; i < queue->exit_count; i++) {
        const struct outlet *outlet = queue->exits[i].outlet;
        sum += weights[i] = outlet->rate * (CREDITS + 0.2 - outlet->held);
    }
    for (size_t i = 0; i < queue->exit_count; i++)
        queue->exits[i].outlet->asked += queue->exits[i].asked = queue->amount * weights[i] / sum;
}

static void serve(struct outlet *outlet, bool counts)
{
    double could = MIN(outlet->asked, outlet->rate), sent = MIN(could, MAX(CREDITS - outlet->held, 0));
    outlet->given = outlet->asked > 0 ? sent / outlet->asked : 0;
    if (counts) {
        outlet->use += sent / outlet->rate / STEPS;
        outlet->wait += (could - sent) / outlet->rate / STEPS;
        outlet->stuck += (outlet->asked - sent > 0.5 && sent > 0.999 * outlet->rate) / (double)STEPS;
    }
    outlet->asked = 0;
}

static void move(struct queue *queue, bool counts)
{
    double left = 0;
    if (!queue->exit_count) {
        double rate = queue->at == fluid.run.slow_host ? fluid.run.slow_rate : 2;
        left = MIN(queue->amount, rate);
        queue->in->stuck += (counts && queue->amount - left > 2) / (double)STEPS;
    }
    for (size_t i = 0; i < queue->exit_count; i++) {
        double sent = queue->exits[i].asked * queue->exits[i].outlet->given;
        queue->exits[i].next->moved += sent;
        left += sent;
    }
    queue->moved -= left;
}

static void step(bool counts)
{
    for (struct queue *queue = queues; queue < queues + fluid.queue_count; queue++)
        ask_outlets(queue);
    for (size_t i = 0; i < fluid.used_count; i++)
        serve(fluid.used[i], counts);
    for (struct queue *queue = queues; queue < queues + fluid.queue_count; queue++)
        move(queue, counts);
    for (struct queue *queue = queues; queue < queues + fluid.queue_count; queue++) {
        queue->amount += queue->moved;
        if (queue->in)
            queue->in->held += queue->moved;
        /* Tiny numbers are slow. */
        queue->amount = queue->amount < 1e-12 ? 0 : queue->amount;
        queue->moved = 0;
    }
}

void fluid_run(const struct fluid_case *run)
{
    struct queue *sources[COUNT_OF(run->flows)];
    memset(outlets, 0, sizeof outlets);
    memset(&fluid, 0, sizeof fluid);
    fluid.run = *run;
    for (size_t i = 0; i < run->flow_count; i++) {
        count_hops(run->flows[i].to);
        sources[i] = add_queue(NULL, run->flows[i].from, run->flows[i].to);
    }
    for (unsigned time = 0; time < WARM_UP + STEPS; time++) {
        for (size_t i = 0; i < run->flow_count; i++)
            if (time % BURST_STEPS < run->flows[i].duty * BURST_STEPS)
                sources[i]->amount = MIN(sources[i]->amount + run->flows[i].rate, 2);
        step(time >= WARM_UP);
    }
}

void fluid_count(void)
{
    const double bytes = 100e9 / 8 * 30;
    FOR_EACH_CABLED_PORT (port) {
        const struct outlet *outlet = outlet_of(port);
        unsigned tick_bytes = port->node->is_switch ? 8 : fluid.run.host_tick_bytes;
        port->counters[MODEL_WORDS_OUT] += 72 + (uint64_t)(outlet->use * outlet->rate * bytes / 4);
        port->counters[MODEL_WAIT] += (uint64_t)(outlet->wait * outlet->rate * bytes / tick_bytes);
        port->counters[MODEL_PACKETS_IN]++;
    }
}

bool fluid_is_root(const struct model_port *port)
{
    return port->node->is_switch && outlet_of(port)->stuck > 0.02;
}

double fluid_most_wait(void)
{
    double most = 0;
    for (size_t i = 0; i < fluid.used_count; i++)
        most = MAX(most, fluid.used[i]->wait);
    return most;
}
