#include "settings_health.h"

/* A script sets the ports up one by one, and the readings of several may fall between its steps. */
#define SHORTEST_DIFFERENCE_MS MINUTE_MS
/* For so long after a boot or a reload of their driver, ports may share a default only because their set-up
 * is still to come. */
#define LONGEST_SET_UP_MS HOUR_MS

static bool is_compared(const struct port *port)
{
    return port->link.technology == TECHNOLOGY_ETHERNET && port_has_own_wire(port);
}

void settings_health_take(struct port *port, struct rows *qos, const struct settings *settings,
                          bool is_described_anew, int64_t now_ms)
{
    struct port_settings *own = &port->settings;
    if (!is_compared(port))
        return;
    /* Without a netdev, an AMD port has the MTU of its wire instead. */
    uint32_t mtu = *port->description.netdev ? port->description.mtu : 0;
    own->values = (struct roce_settings){{[SETTING_MTU] = mtu}};
    own->awaited = mtu ? 0 : 1U << SETTING_MTU;
    if (is_described_anew)
        own->read_ms[SETTING_MTU] = now_ms;
    if (!settings->modules_interval_ms)
        return;
    size_t position;
    uint64_t link_ms = 0, read_ms = 0, pfc = 0, trust = 0;
    bool is_of_this_link = rows_find(qos, &port->identity.index, 1, &position) &&
                           rows_stored(qos, position, QOS_LINK, &link_ms) &&
                           (int64_t)link_ms == port->link.changed_ms;
    if (is_of_this_link && !rows_stored(qos, position, QOS_SAMPLE_AGE, &read_ms))
        return;
    if (is_of_this_link && now_ms < rows_expiry(qos, position, FRESH_STATE)) {
        rows_stored(qos, position, QOS_GIVEN_PFC, &pfc);
        rows_stored(qos, position, QOS_TRUST, &trust);
    }
    bool has_trust = description_driver(&port->description)->maps_dscp_only_if_trusted;
    own->values.of[SETTING_PFC] = (uint32_t)pfc;
    own->values.of[SETTING_TRUST] = (uint32_t)trust;
    own->read_ms[SETTING_PFC] = own->read_ms[SETTING_TRUST] = (int64_t)read_ms;
    own->awaited |= (pfc ? 0 : 1U << SETTING_PFC) | (trust || !has_trust ? 0 : 1U << SETTING_TRUST);
}

struct poll {
    uint32_t value;         /* that of more than half of enough ports; else 0 */
    int64_t oldest_read_ms; /* among those that have it */
    int64_t reset_ms;       /* when one of those last came up, or last had a value that is no default */
    bool may_change;        /* a port that is down or unread may yet make such a majority, or break a tie */
};

static struct poll take_poll(const struct peer_list *peers, enum roce_setting setting)
{
    uint32_t leader = 0, lead = 0, voters = 0, votes = 0;
    struct poll poll = {.oldest_read_ms = NEVER_MS};
    size_t awaited = peers->absent;
    /* If any value has a majority, it is the one that leads when each other vote cancels one of its own. */
    for (size_t i = 0; i < peers->count; i++) {
        uint32_t value = peers->ports[i]->settings.values.of[setting];
        awaited += peers->ports[i]->settings.awaited >> setting & 1;
        if (!value)
            continue;
        voters++;
        leader = lead ? leader : value;
        lead = value == leader ? lead + 1 : lead - 1;
    }
    for (size_t i = 0; i < peers->count; i++) {
        const struct port_settings *peer = &peers->ports[i]->settings;
        if (peer->values.of[setting] == leader) {
            votes++;
            poll.oldest_read_ms = MIN(poll.oldest_read_ms, peer->read_ms[setting]);
            poll.reset_ms =
                MAX(poll.reset_ms, MAX(peers->ports[i]->link.oper_changed_ms, peer->set_up_ms[setting]));
        }
    }
    poll.value = voters >= peers->fewest && 2 * votes > voters ? leader : 0;
    poll.may_change = voters + awaited >= peers->fewest && (awaited || votes < voters);
    return poll;
}

/* Each is a set of settings. */
struct comparison {
    unsigned same, differing;
    unsigned unsure;         /* neither, for now */
    unsigned not_yet_set_up; /* the same, but perhaps only until the ports are set up */
    struct roce_settings theirs;
};

static void compare(struct port_settings *own, enum roce_setting setting, struct poll poll, int64_t now_ms,
                    int64_t booted_ms, struct comparison *comparison)
{
    uint32_t value = own->values.of[setting];
    int64_t *since_ms = &own->differs_since_ms[setting];
    unsigned bit = 1U << setting;
    if (value && !roce_setting_is_default(setting, value))
        own->set_up_ms[setting] = now_ms;
    if (!value || !poll.value) {
        comparison->unsure |= (value ? poll.may_change : own->awaited & bit) ? bit : 0;
        *since_ms = comparison->unsure & bit ? *since_ms : 0;
    } else if (value == poll.value) {
        bool is_early = now_ms - poll.reset_ms < LONGEST_SET_UP_MS && roce_setting_is_default(setting, value);
        *(is_early ? &comparison->not_yet_set_up : &comparison->same) |= bit;
        *since_ms = 0;
    } else {
        /* It has differed twice running once it and its peers have all been read again. */
        *since_ms = *since_ms ?: now_ms;
        bool is_sure = MIN(own->read_ms[setting], poll.oldest_read_ms) > MAX(*since_ms, booted_ms) &&
                       now_ms - *since_ms >= SHORTEST_DIFFERENCE_MS;
        *(is_sure ? &comparison->differing : &comparison->unsure) |= bit;
        comparison->theirs.of[setting] = poll.value;
    }
}

static uint64_t pack_some(struct roce_settings settings, unsigned wanted)
{
    for (enum roce_setting setting = 0; setting < SETTING_COUNT; setting++)
        settings.of[setting] = wanted >> setting & 1 ? settings.of[setting] : 0;
    return roce_settings_pack(settings);
}

/* The first number of an open finding says which settings it is about. */
static cause_set add_findings(const struct port *port, const struct comparison *comparison,
                              struct verdict *findings)
{
    const struct open_finding *open = open_findings_find(&port->link.open, CAUSE_SETTINGS_CHANGED);
    unsigned changed = comparison->differing & port->link.memory.matched_settings,
             unlike = comparison->differing & ~changed, unread = open ? open->count & comparison->unsure : 0;
    if (changed)
        verdict_add(findings, FINDING(SETTINGS_CHANGED,
                                      .numbers = {changed | unread, pack_some(port->settings.values, changed),
                                                  pack_some(comparison->theirs, changed)}));
    if (unlike)
        verdict_add(findings,
                    FINDING(UNLIKE_SETTINGS, .numbers = {unlike, pack_some(port->settings.values, unlike),
                                                         pack_some(comparison->theirs, unlike)}));
    return (unread ? CAUSE_BIT(CAUSE_SETTINGS_CHANGED) : 0) |
           (comparison->unsure | comparison->not_yet_set_up ? CAUSE_BIT(CAUSE_UNLIKE_SETTINGS) : 0);
}

cause_set settings_health_judge(struct port *port, const struct peer_list *peers,
                                const struct settings *settings, int64_t now_ms, struct verdict *findings)
{
    struct comparison comparison = {0};
    if (!is_compared(port) ||
        !thresholds_get(&settings->thresholds, THRESHOLD_UNLIKE_SETTINGS, &(uint32_t){0}))
        return 0;
    for (enum roce_setting setting = 0; setting < SETTING_COUNT && peers->count; setting++)
        compare(&port->settings, setting, take_poll(peers, setting), now_ms, settings_booted_ms(settings),
                &comparison);
    if (!peers->count || settings_is_booting(settings, now_ms))
        comparison = (struct comparison){.unsure = ~0U};
    link_note_matched_settings(&port->link, comparison.same);
    cause_set unread = add_findings(port, &comparison, findings);
    port->settings.notice_is_unread = unread & CAUSE_BIT(CAUSE_UNLIKE_SETTINGS);
    return unread;
}
