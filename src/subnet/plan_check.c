#include "fabric-snmpd/subnet/plan_check.h"

#include "fabric-snmpd/util/hash.h"

#include <ctype.h>
#include <string.h>

/* If so many cables of a kind differ and none agrees, the plan has other names for things. */
enum { FEWEST_TO_DOUBT_THE_PLAN = 4 };

void plan_check_free(struct plan_check *check)
{
    plan_free(&check->file.plan);
    plan_places_free(&check->places);
}

struct review {
    struct plan_check *check;
    struct topology *topology;
    const struct guid_file *map;
    int64_t now_ms;
    struct agreement {
        size_t agreeing, differing;
    } of_hosts, of_trunks;
};

static const struct planned_port *planned_of(const struct switch_port *port)
{
    const struct planned_port *planned = port->sw->planned ? &port->sw->planned[port->number - 1] : NULL;
    return planned && planned->cable ? planned : NULL;
}

static bool is_planned_trunk(const struct switch_port *port)
{
    const struct planned_port *planned = planned_of(port);
    return planned && planned->far_guid && planned->far_guid == port->far.guid &&
           planned->far_port == port->far.port;
}

static struct switch_port *place_of_host(const struct plan_check *check, const struct topology *topology,
                                         const struct switch_port *port, const char *name)
{
    return plan_places_find_host(&check->places, &check->file.plan, topology, &port->far, name);
}

static bool is_miscabled_host(struct review *review, const struct switch_port *port)
{
    const struct planned_port *planned = planned_of(port);
    struct node_name name = far_end_node_name(review->map, port->far.guid, NODE_HOST, port->far.description);
    enum host_match match =
        !planned ? HOST_UNNAMED
        : planned->leads_to_switch && planned->far_guid
            ? HOST_DIFFERS
            : plan_places_match_host(&review->check->file.plan, planned, &port->far, name.text);
    review->of_hosts.agreeing += match >= HOST_MAY_BE;
    review->of_hosts.differing += match == HOST_DIFFERS;
    if (match != HOST_UNNAMED)
        return match == HOST_DIFFERS;
    /* A card that the plan knows no more of than its host's name may be a further one of that host. */
    const struct switch_port *place = place_of_host(review->check, review->topology, port, name.text);
    return place && place != port &&
           (!switch_port_is_up(place) || plan_places_match_host(&review->check->file.plan, planned_of(place),
                                                                &port->far, name.text) == HOST_IS);
}

/* Where the plan's far switch is not known, a switch that is there and that the plan does not name at that
 * port may be it under another name. */
static bool is_miscabled_trunk(struct review *review, const struct switch_port *port)
{
    const struct planned_port *planned = planned_of(port);
    if (!planned || (!planned->far_guid && (planned->leads_to_switch || !planned->cable->is_discovered) &&
                     port->far_port && !planned_of(port->far_port)))
        return false;
    review->of_trunks.agreeing += is_planned_trunk(port);
    review->of_trunks.differing += !is_planned_trunk(port);
    return !is_planned_trunk(port);
}

static bool is_down(const struct switch_port *port, int64_t now_ms)
{
    return port->link.status.state == LINK_DOWN && now_ms < port->link.status_expires_ms;
}

/* A host that is off is not miscabled. */
static void compare_port(struct review *review, struct switch_port *port)
{
    const struct planned_port *planned = planned_of(port);
    if (switch_port_is_up(port) && port->far.kind && !switch_port_is_internal(port)) {
        bool is_odd = port->far.kind == NODE_SWITCH ? is_miscabled_trunk(review, port)
                                                    : is_miscabled_host(review, port);
        /* What the plan asks for is meant. */
        port->now.oddity = is_odd ? ODDITY_MISCABLED : planned ? ODDITY_NONE : port->now.oddity;
    } else if (planned && planned->leads_to_switch && !planned->far_guid && !port->far.kind &&
               is_down(port, review->now_ms)) {
        port->now.oddity = ODDITY_FAR_SWITCH_ABSENT;
    }
}

static void expect_end(const struct review *review, struct switch_port *port, const struct switch_port *far)
{
    switch_port_uncable(port);
    switch_port_set_far(
        review->topology, port,
        &(struct far_end){far->sw->guid, far->sw->port_guid, NODE_SWITCH, .port = far->number},
        review->now_ms);
    link_recall(&port->link, &(struct link_memory){.was_active = true}, &(struct lasting_findings){0});
    port->is_only_planned = true;
}

/* If one end of a planned cable is up, the cable is there and miscabled, and that is the one fault. A port
 * that a cable has left for its planned place is not down. */
static void expect_cable(const struct review *review, struct switch_port *port, bool is_believed)
{
    const struct planned_port *planned = is_believed ? planned_of(port) : NULL;
    port->is_only_planned &= !switch_port_is_up(port);
    if (port->is_only_planned && !(planned && is_planned_trunk(port) && switch_port_peer(port)))
        switch_port_uncable(port);
    if (!is_believed || !is_down(port, review->now_ms))
        return;
    if (port->far_port && !switch_port_peer(port) && switch_port_is_up(port->far_port) &&
        !port->far_port->doubts &&
        (is_planned_trunk(port->far_port) || port->far_port->now.oddity == ODDITY_MISCABLED))
        switch_port_uncable(port);
    if (!planned || !planned->far_guid || port->far.kind == NODE_SWITCH)
        return;
    const struct fabric_switch *sw = topology_find(review->topology, planned->far_guid);
    struct switch_port *far = &sw->ports[planned->far_port - 1];
    if (far != port && is_down(far, review->now_ms) && far->far.kind != NODE_SWITCH) {
        expect_end(review, port, far);
        expect_end(review, far, port);
    }
}

static uint64_t hash_switches(const struct topology *topology, uint64_t hash)
{
    for (size_t i = 0; i < topology->count; i++) {
        const struct fabric_switch *sw = topology->switches[i];
        const uint64_t facts[] = {sw->guid,        sw->port_count,       sw->device_id,
                                  sw->replaced_by, sw->presence == DEAD, sw->planned != NULL};
        hash = hash_text(hash_text(hash_bytes(hash, facts, sizeof facts), sw->name), sw->description);
    }
    return hash | 1;
}

static void place(struct plan_check *check, const struct topology *topology)
{
    if (check->placed_for == hash_switches(topology, check->file.version))
        return;
    plan_places_find(&check->places, &check->file.plan, topology);
    check->placed_for = hash_switches(topology, check->file.version);
    const struct plan_complaints *complaints = &check->places.complaints;
    check->notice[0] = '\0';
    if (complaints->count)
        TEXT_FORMAT(check->notice, "%zu line%s of the plan %s passed over: %s", complaints->count,
                    complaints->count == 1 ? "" : "s", complaints->count == 1 ? "is" : "are",
                    complaints->text);
}

static bool is_doubted(struct agreement counts)
{
    return !counts.agreeing && counts.differing >= FEWEST_TO_DOUBT_THE_PLAN;
}

/* Whether any of the plan's cables has an end that is known, and that does not go against it. */
static bool may_fit(const struct review *review)
{
    const struct plan_check *check = review->check;
    size_t agreeing = review->of_hosts.agreeing + review->of_trunks.agreeing,
           differing = review->of_hosts.differing + review->of_trunks.differing;
    return agreeing ||
           (differing < FEWEST_TO_DOUBT_THE_PLAN &&
            check->places.complaints.count - check->file.plan.complaints.count < check->file.plan.count);
}

static bool has_been_read(const struct topology *topology)
{
    for (size_t i = 0; i < topology->count; i++)
        if (topology->switches[i]->answered_ms)
            return true;
    return false;
}

void plan_check_review(struct plan_check *check, struct topology *topology, const struct guid_file *map,
                       int64_t now_ms)
{
    struct review review = {check, topology, map, .now_ms = now_ms};
    if (check->file.plan.count)
        place(check, topology);
    for (size_t i = 0; i < topology->count && check->file.plan.count; i++)
        FOR_EACH_PORT (port, topology->switches[i])
            compare_port(&review, port);
    bool fits = check->file.plan.count && may_fit(&review), has_hosts = fits && !is_doubted(review.of_hosts),
         has_trunks = fits && !is_doubted(review.of_trunks);
    bool is_in_error = check->file.plan.count && !(has_hosts && has_trunks) && has_been_read(topology);
    check->unmatched = !is_in_error ? NULL
                       : has_trunks ? "host"
                       : has_hosts  ? "cable between switches"
                                    : "cable";
    /* With no plan, only a predecessor's can have left cables to drop. */
    for (size_t i = 0; i < topology->count && (check->file.path || !check->has_reviewed); i++) {
        FOR_EACH_PORT (port, topology->switches[i]) {
            if (port->now.oddity >= ODDITY_MISCABLED && !(port->host ? has_hosts : has_trunks))
                port->now.oddity = ODDITY_NONE;
            if (has_trunks || port->is_only_planned)
                expect_cable(&review, port, has_trunks);
        }
    }
    check->has_reviewed = true;
}

bool plan_check_has_trunks_of(const struct plan_check *check, const struct fabric_switch *sw)
{
    for (unsigned i = 0; sw->planned && i < sw->port_count && !check->unmatched; i++)
        if (sw->planned[i].far_guid)
            return true;
    return false;
}

/* Words. */

static void append_port(char *text, size_t size, const struct fabric_switch *sw, unsigned port)
{
    text_append(text, size, "%s %s", sw->name, panel_port_name(switch_panel(sw), port).text);
}

static void append_planned(char *text, size_t size, const struct plan_check *check,
                           const struct topology *topology, const struct planned_port *planned)
{
    const struct fabric_switch *sw = planned->far_guid ? topology_find(topology, planned->far_guid) : NULL;
    const char *name = plan_text(&check->file.plan, planned->far->name),
               *port = plan_text(&check->file.plan, planned->far->port);
    if (sw) {
        append_port(text, size, sw, planned->far_port);
        return;
    }
    bool is_number = isdigit((unsigned char)*port),
         says_port = *port && (planned->leads_to_switch || strcmp(port, "1") != 0);
    text_append(text, size, "%s%s%s",
                planned->cable->is_discovered
                    ? far_end_node_name(&(struct guid_file){0}, planned->far->guid,
                                        planned->leads_to_switch ? NODE_SWITCH : NODE_HOST, name)
                          .text
                    : name,
                !says_port  ? ""
                : is_number ? " port "
                            : " ",
                says_port ? port : "");
}

void plan_check_describe(const struct plan_check *check, const struct topology *topology,
                         const struct guid_file *map, const struct switch_port *port, char *text, size_t size)
{
    const struct planned_port *planned = planned_of(port),
                              *theirs = port->far_port ? planned_of(port->far_port) : NULL;
    struct node_name name = far_end_node_name(map, port->far.guid, port->far.kind, port->far.description);
    text_copy(text, size, port->now.oddity == ODDITY_FAR_SWITCH_ABSENT ? " to " : "");
    if (port->now.oddity == ODDITY_MISCABLED) {
        const struct switch_port *place = port->host ? place_of_host(check, topology, port, name.text) : NULL;
        if (port->far_port)
            append_port(text, size, port->far_port->sw, port->far.port);
        else
            text_append(text, size, "%s", name.text);
        text_append(text, size, place || theirs ? " belongs at " : " is not in the plan");
        if (place)
            append_port(text, size, place->sw, place->number);
        else if (theirs)
            append_planned(text, size, check, topology, theirs);
        text_append(text, size, "%s", planned ? "; the plan has " : "");
    }
    if (planned)
        append_planned(text, size, check, topology, planned);
    text_append(text, size, "%s", planned && port->now.oddity == ODDITY_MISCABLED ? " here" : "");
}
