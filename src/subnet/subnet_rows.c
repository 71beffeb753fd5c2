#include "subnet_rows.h"

void subnet_rows_add_switch(struct snapshot *snapshot, const struct ib_switch *sw,
                            const struct switch_summary *summary, int64_t expires_ms)
{
    struct draft row = rows_add(snapshot_rows(snapshot, &switch_table), &sw->index);
    draft_set_expiry(row, FRESH_DERIVED, sw->is_dead ? NEVER_MS : expires_ms);
    draft_set_expiry(row, FRESH_STATE, switch_reach(sw) == REACH_ANSWERING ? expires_ms : 0);
    draft_set_text(row, SWITCH_NAME, sw->name);
    draft_set_text(row, SWITCH_CONTEXT, context_name_of(sw->guid).text);
    draft_set_text(row, SWITCH_DESCRIPTION, sw->description);
    draft_set(row, SWITCH_SUBNET, sw->subnet);
    draft_set_known(row, SWITCH_LID, sw->address.lid);
    draft_set(row, SWITCH_REACH, switch_reach(sw));
    draft_set(row, SWITCH_HEALTH, summary->worst.health);
    draft_set_text(row, SWITCH_REASON, summary->worst.reason);
    draft_set(row, SWITCH_PORTS, sw->port_count);
    draft_set(row, SWITCH_ACTIVE_PORTS, summary->active_ports);
}

static void add_bad_link(struct rows *rows, const struct judge *judge, const struct ib_switch *sw,
                         const struct switch_port *port, int64_t expires_ms)
{
    struct far_names far;
    bool has_far = names_of_far_end(judge->topology, judge->map, &port->far, &far);
    struct draft row = rows_add(rows, &(uint32_t){(uint32_t)rows->summary.count + 1});
    draft_set_expiry(row, FRESH_DERIVED, expires_ms);
    draft_set_text(row, BAD_LINK_SWITCH, sw->name);
    draft_set(row, BAD_LINK_PORT, switch_port_number(sw, port));
    draft_set_known_text(row, BAD_LINK_FAR_END, has_far ? far.node : "");
    draft_set_known(row, BAD_LINK_FAR_PORT, port->far.port);
    draft_set(row, BAD_LINK_HEALTH, port->health);
    struct verdict verdict;
    switch_port_judge(judge, sw, port, &verdict);
    draft_set_text(row, BAD_LINK_REASON, switch_port_reason(sw, port, &verdict, has_far ? &far : NULL).text);
}

/* Adds rows while there is room, and counts all for each subnet. */
static void add_bad_links(struct rows *rows, const struct judge *judge, enum health health,
                          uint32_t counts[MAX_SUBNETS], int64_t expires_ms)
{
    for (size_t i = 0; i < judge->topology->count; i++) {
        const struct ib_switch *sw = judge->topology->switches[i];
        for (const struct switch_port *port = sw->ports; port < sw->ports + sw->port_count && !sw->is_dead;
             port++) {
            if (port->health != health || !switch_port_leads(judge->topology, sw, port))
                continue;
            counts[sw->subnet - 1]++;
            if (rows->summary.count < MOST_BAD_LINKS)
                add_bad_link(rows, judge, sw, port, expires_ms);
        }
    }
}

void subnet_rows_add(struct snapshot *snapshot, const struct judge *judge, int64_t expires_ms)
{
    const struct topology *topology = judge->topology;
    uint32_t bad_links[MAX_SUBNETS] = {0};
    for (enum health health = HEALTH_DOWN; health >= HEALTH_DEGRADED; health--)
        add_bad_links(snapshot_rows(snapshot, &bad_link_table), judge, health, bad_links, expires_ms);
    for (const struct subnet *subnet = topology->subnets; subnet < topology->subnets + MAX_SUBNETS;
         subnet++) {
        if (!subnet->number)
            continue;
        struct subnet_census census = subnet_count(topology, subnet);
        struct finding finding = subnet_judge(judge, subnet, &census);
        struct draft row = rows_add(snapshot_rows(snapshot, &subnet_table), &(uint32_t){subnet->number});
        draft_set_expiry(row, FRESH_DERIVED, expires_ms);
        draft_set_text(row, SUBNET_PORT, subnet->port_name);
        draft_set(row, SUBNET_HEALTH, finding.severity);
        draft_set_text(row, SUBNET_REASON, finding_reason(finding, NULL).text);
        draft_set(row, SUBNET_SWITCHES, census.switches);
        draft_set(row, SUBNET_DEAD, census.dead);
        draft_set(row, SUBNET_OUT_OF_REACH, census.out_of_reach);
        draft_set(row, SUBNET_PORTS, census.ports);
        draft_set(row, SUBNET_BAD_LINKS, bad_links[subnet->number - 1]);
        draft_set(row, SUBNET_SMPS, subnet->smps);
    }
}
