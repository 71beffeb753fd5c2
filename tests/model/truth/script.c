#include "script.h"

#include <string.h>

struct truth truth;

#define FAULT_TRAITS(constant, ...) [constant] = {__VA_ARGS__},
const struct fault_traits fault_traits[FAULT_KINDS] = {FAULTS(FAULT_TRAITS)};

const char *const harmless_names[HARMLESS_KINDS] = {"a host reboots",
                                                    "a host is off for hours",
                                                    "a driver is reloaded 3 times",
                                                    "a firmware wave",
                                                    "a switch reboots",
                                                    "all counters are cleared",
                                                    "a failover, with new LIDs",
                                                    "2% of MADs are lost",
                                                    "a few errors",
                                                    "the jobs end",
                                                    "the watcher restarts",
                                                    "the watcher reboots"};

/* From when a host is turned on. Its rails come up a minute apart, slowly at first, and drop twice. */
enum {
    FULL_SPEED_AT = 3,
    DRIVER_AT = 5,
    BOOTED_AT = (CLUSTER_RAILS - 1) * A_MINUTE + DRIVER_AT + 2 * A_MINUTE
};

static struct true_host {
    unsigned off_in, off_left, on_for, reloads_left, reboots_left;
} hosts[CLUSTER_HOSTS];

static uint64_t seed;
static unsigned hung_left, lossy_left, idle_left, watcher_off_left, few_errors_at;
static bool is_failing_over;

static unsigned below(unsigned bound)
{
    seed = seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (unsigned)((seed >> 24) % bound);
}

static unsigned between(unsigned least, unsigned most)
{
    return least + below(most - least + 1);
}

const struct true_switch *script_switch_at(const struct model_port *port)
{
    for (size_t i = 0; i < TRUE_SWITCHES; i++)
        if (truth.switches[i].node == port->node)
            return &truth.switches[i];
    return NULL;
}

void script_start(uint64_t first_seed)
{
    seed = first_seed;
    cluster_build(first_seed % 2);
    truth = (struct truth){.master_back_for = A_DAY, .watcher_up_for = 2};
    struct true_link *link = truth.links;
    for (int rail = 0; rail < CLUSTER_RAILS; rail++) {
        for (int host = 0; host < CLUSTER_HOSTS; host++)
            *link++ = (struct true_link){cluster.rails[host][rail], host, .rail = rail};
        for (int uplink = 0; uplink < CLUSTER_UPLINKS; uplink++)
            *link++ = (struct true_link){cluster.uplinks[rail][uplink], -1, .rail = rail};
    }
    for (size_t i = 0; i < TRUE_SWITCHES; i++)
        truth.switches[i] = (struct true_switch){
            i < CLUSTER_RAILS ? cluster.leaves[i] : cluster.spines[i - CLUSTER_RAILS], .on_for = A_DAY};
    for (size_t i = 0; i < CLUSTER_HOSTS; i++)
        hosts[i] = (struct true_host){.on_for = A_DAY};
}

static bool is_running(const struct true_host *host)
{
    return !host->off_in && !host->off_left && host->on_for >= BOOTED_AT && !host->reloads_left;
}

static bool are_switches_steady(void)
{
    for (size_t i = 0; i < TRUE_SWITCHES; i++)
        if (truth.switches[i].off_left || truth.switches[i].on_for < 5 * A_MINUTE)
            return false;
    return true;
}

static void reboot_host(struct true_host *host, unsigned off_for, unsigned more_reboots)
{
    if (is_running(host))
        *host = (struct true_host){between(1, 3), off_for, host->on_for, .reboots_left = more_reboots};
}

static void start_harmless(enum harmless_kind kind)
{
    struct true_host *host = &hosts[below(CLUSTER_HOSTS)];
    if (kind == HOST_REBOOT || kind == HOST_OFF_FOR_HOURS) {
        reboot_host(host, kind == HOST_REBOOT ? between(3, 10 * A_MINUTE) : between(AN_HOUR, 4 * AN_HOUR), 0);
    } else if (kind == DRIVER_RELOADS && is_running(host)) {
        host->reloads_left = 12;
    } else if (kind == FIRMWARE_WAVE) {
        for (size_t i = 0; i < CLUSTER_HOSTS; i++)
            reboot_host(&hosts[i], between(3, 5 * A_MINUTE), 2);
    } else if (kind == SWITCH_REBOOT && are_switches_steady()) {
        truth.switches[below(TRUE_SWITCHES)].off_left = between(2 * A_MINUTE, 20 * A_MINUTE);
    } else if (kind == COUNTERS_CLEARED) {
        FOR_EACH_CABLED_PORT (port)
            memset(port->counters, 0, sizeof port->counters);
    } else if (kind == FAILOVER && are_switches_steady() && truth.master_back_for > 2) {
        hung_left = between(1, 2);
        is_failing_over = true;
    } else if (kind == FEW_ERRORS && truth.sweep - few_errors_at > 2 * AN_HOUR) {
        few_errors_at = truth.sweep;
        FOR_EACH_CABLED_PORT (port)
            port->counters[MODEL_SYMBOL_ERRORS] += below(25);
    } else if (kind == LOST_MADS || kind == JOB_ENDS) {
        *(kind == LOST_MADS ? &lossy_left : &idle_left) = between(A_MINUTE, 30 * A_MINUTE);
    } else if (kind == WATCHER_RESTART && !watcher_off_left) {
        watching_restart();
    } else if (kind == WATCHER_REBOOT && !watcher_off_left) {
        watcher_off_left = between(2 * A_MINUTE, 10 * A_MINUTE);
    } else {
        return;
    }
    truth.harmless[kind]++;
}

/* A leaf keeps a way to each spine, and a host most of its rails. */
static bool may_fail(const struct true_link *link)
{
    for (const struct true_link *other = truth.links; other < truth.links + TRUE_LINKS; other++)
        if (other->fault && other->host == link->host && (link->host >= 0 || other->rail == link->rail))
            return false;
    return true;
}

static void start_fault(void)
{
    enum fault_kind kind = between(NO_FAULT + 1, FAULT_KINDS - 1);
    struct true_link *link = &truth.links[below(TRUE_LINKS)];
    while (kind != STORM && (link->host < 0) != (kind <= TRUNK_ERRORS))
        link = &truth.links[below(TRUE_LINKS)];
    if (!may_fail(link) || !link->is_in_view || (kind == STORM && model.has_wide_errors))
        return;
    link->fault = kind;
    link->fault_age = 0;
    link->fault_left = between(20 * A_MINUTE, 4 * AN_HOUR);
    truth.faults[kind]++;
}

static void start_events(void)
{
    static const unsigned every[HARMLESS_KINDS] = {
        [HOST_REBOOT] = AN_HOUR,  [HOST_OFF_FOR_HOURS] = 8 * AN_HOUR, [DRIVER_RELOADS] = 4 * AN_HOUR,
        [FIRMWARE_WAVE] = A_DAY,  [SWITCH_REBOOT] = 5 * AN_HOUR,      [COUNTERS_CLEARED] = 6 * AN_HOUR,
        [FAILOVER] = 6 * AN_HOUR, [LOST_MADS] = 4 * AN_HOUR,          [FEW_ERRORS] = 3 * AN_HOUR,
        [JOB_ENDS] = 6 * AN_HOUR, [WATCHER_RESTART] = 3 * AN_HOUR,    [WATCHER_REBOOT] = 6 * AN_HOUR};
    bool are_hosts_steady = true;
    for (enum harmless_kind kind = 0; kind < HARMLESS_KINDS && !hung_left; kind++)
        if (!below(every[kind]))
            start_harmless(kind);
    for (size_t i = 0; i < CLUSTER_HOSTS; i++)
        are_hosts_steady &= is_running(&hosts[i]) || hosts[i].off_left > 10 * A_MINUTE;
    if (!hung_left && !below(AN_HOUR))
        start_fault();
    if (!hung_left && are_hosts_steady && are_switches_steady() && !below(8 * AN_HOUR)) {
        hung_left = between(2 * A_MINUTE, 8 * A_MINUTE);
        truth.dead_masters++;
    }
}

static void step_host(struct true_host *host, unsigned number)
{
    host->reloads_left -= host->reloads_left > 0;
    if (host->off_in) {
        host->off_in--;
    } else if (host->off_left && !--host->off_left) {
        host->on_for = 0;
        for (unsigned rail = 0; rail < CLUSTER_RAILS; rail++)
            model_turn_on(cluster.rails[number][rail]->peer->node);
    } else if (!host->off_left && ++host->on_for == BOOTED_AT && host->reboots_left) {
        reboot_host(host, between(3, 5 * A_MINUTE), host->reboots_left - 1);
    }
}

static void step_switch(struct true_switch *sw)
{
    if (sw->off_left && !--sw->off_left)
        model_turn_on(sw->node);
    sw->off_for = sw->off_left ? sw->off_for + 1 : 0;
    sw->on_for = sw->off_left ? 0 : sw->on_for + 1;
}

/* A switch's links come up over two minutes. */
static bool has_brought_up(const struct model_port *port)
{
    const struct true_switch *sw = script_switch_at(port);
    return !sw || sw->on_for > port->number % 4U;
}

/* What a link does in one step. */
struct behaviour {
    bool is_up, bounces, is_slow;
};

static struct behaviour behaviour_of_ends(const struct true_link *link)
{
    struct behaviour does = {.is_up = has_brought_up(link->port) && has_brought_up(link->port->peer)};
    if (link->host < 0)
        return does;
    const struct true_host *host = &hosts[link->host];
    int age = (int)MIN(host->on_for, A_DAY) - link->rail * A_MINUTE;
    does.is_up &= host->off_in || (!host->off_left && age >= 0);
    does.bounces =
        age == FULL_SPEED_AT || age == DRIVER_AT || host->off_in == 1 || host->reloads_left % 5 == 1;
    does.is_slow = age < FULL_SPEED_AT;
    cluster_name_card((unsigned)link->host, (unsigned)link->rail, age >= DRIVER_AT);
    return does;
}

static void step_fault(struct true_link *link, struct behaviour *does)
{
    struct model_port *port = link->port;
    enum fault_kind fault = link->fault;
    unsigned age = link->fault_age++;
    bool flaps = fault == FLAPPING_TRUNK || fault == FLAPPING_RAIL;
    /* Every other flap is long enough to be seen. */
    does->is_up &= fault != PULLED_TRUNK && fault != RAIL_DOWN && !(flaps && age % 10 == 5);
    does->is_slow |= fault == SLOW_TRUNK;
    does->bounces |= fault == CHATTERING || (fault == RAIL_WAITING && !age) || (flaps && age % 5 == 0);
    if (port->state == MODEL_ACTIVE &&
        (fault == TRUNK_ERRORS || fault == RAIL_ERRORS || fault == HOST_ERRORS))
        (fault == RAIL_ERRORS ? port : port->peer)->counters[MODEL_SYMBOL_ERRORS] += between(150, 200);
    if (fault == STORM && port->state == MODEL_ACTIVE)
        port->counters[MODEL_SYMBOL_ERRORS] += 20000;
    if (hung_left)
        return;
    /* Whoever mends it clears its error counters. A link-down in the very same sweep could not be seen. */
    bool has_errors = fault_traits[fault].is_about_events && !flaps && fault != CHATTERING;
    if (--link->fault_left == (has_errors ? 0 : 3))
        for (enum model_counter counter = 0; counter <= MODEL_LINK_DOWNS; counter++)
            port->counters[counter] = port->peer->counters[counter] = 0;
    link->fault = link->fault_left ? fault : NO_FAULT;
}

static bool is_in_view(const struct true_link *link)
{
    const struct true_switch *near = script_switch_at(link->port), *far = script_switch_at(link->port->peer);
    bool needs_traffic = link->fault == RAIL_DOWN || link->fault == RAIL_WAITING;
    return near->on_for > 5 * A_MINUTE && (!far || far->on_for > 5 * A_MINUTE) &&
           (link->host < 0 || is_running(&hosts[link->host])) && truth.switches[0].on_for > 5 * A_MINUTE &&
           truth.watcher_up_for > 3 * A_MINUTE && truth.master_back_for > 3 && !(idle_left && needs_traffic);
}

static void step_link(struct true_link *link)
{
    struct model_port *port = link->port;
    struct behaviour does = behaviour_of_ends(link);
    if (link->fault)
        step_fault(link, &does);
    unsigned lanes = link->fault == NARROW_RAIL ? 1 : 4;
    enum model_speed speed = does.is_slow ? MODEL_FDR : MODEL_EDR;
    if (!does.is_up || does.bounces || lanes != port->lanes || speed != port->speed)
        model_unplug(port);
    /* Training leaves errors at both ends. */
    if (does.is_up && port->state == MODEL_DOWN && !link->fault) {
        port->counters[MODEL_SYMBOL_ERRORS] += below(200);
        port->peer->counters[MODEL_SYMBOL_ERRORS] += below(200);
    }
    port->lanes = port->peer->lanes = (uint8_t)lanes;
    port->speed = port->peer->speed = speed;
    if (does.is_up)
        model_plug(port);
    link->is_in_view = is_in_view(link);
}

static void step_master(void)
{
    model.master_is_hung = hung_left > 0;
    truth.master_hung_for = hung_left ? truth.master_hung_for + 1 : 0;
    truth.master_back_for = hung_left ? 0 : truth.master_back_for + 1;
    if (hung_left) {
        hung_left--;
        return;
    }
    /* The standby takes over from a master whose switch is off, too. */
    if (is_failing_over || model.master->ports[1].state == MODEL_DOWN)
        model.master = cluster.managers[model.master == cluster.managers[0]];
    model.lid_shift += is_failing_over;
    is_failing_over = false;
    model_route();
    for (struct true_link *link = truth.links; link < truth.links + TRUE_LINKS; link++)
        if (link->fault == RAIL_WAITING && link->port->state == MODEL_ACTIVE)
            link->port->state = link->port->peer->state = MODEL_INIT;
}

static void step_own_host(struct model_node *host, bool is_on)
{
    (is_on && has_brought_up(host->ports[1].peer) ? model_plug : model_unplug)(&host->ports[1]);
}

bool script_step(void)
{
    truth.sweep++;
    start_events();
    for (unsigned i = 0; i < CLUSTER_HOSTS; i++)
        step_host(&hosts[i], i);
    for (size_t i = 0; i < TRUE_SWITCHES; i++)
        step_switch(&truth.switches[i]);
    if (watcher_off_left && !--watcher_off_left)
        watching_reboot();
    truth.watcher_up_for = watcher_off_left ? 0 : truth.watcher_up_for + 1;
    for (size_t i = 0; i < TRUE_LINKS; i++)
        step_link(&truth.links[i]);
    step_own_host(model.local, truth.watcher_up_for > 2);
    step_own_host(cluster.managers[0], true);
    step_own_host(cluster.managers[1], true);
    step_master();
    model.loss_per_1000 = lossy_left ? 20 : 0;
    cluster_carry_traffic(!idle_left);
    lossy_left -= lossy_left > 0;
    idle_left -= idle_left > 0;
    return !watcher_off_left;
}
