#include "fabric-snmpd/subnet/cabling.h"

#include "fabric-snmpd/subnet/levels.h"
#include "fabric-snmpd/util/array.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_LEAVES = 3, FEWEST_HOSTS = 5, FEWEST_TRUNKS = 5 };

/* Uplinks. A leaf's peers are those that it reaches through spines alone. */

static struct leaf_cabling count_cabling(const struct fabric_switch *leaf, uint32_t *marks, uint32_t mark)
{
    struct leaf_cabling cabling = {0};
    FOR_EACH_PORT (port, leaf) {
        const struct fabric_switch *spine = levels_neighbour(port);
        if (!spine || spine->level != 2)
            continue;
        cabling.uplinks++;
        cabling.spines += marks[spine->now.position] != mark;
        marks[spine->now.position] = mark;
    }
    return cabling;
}

/* The most that over half of them have at least. */
static uint8_t usual_of(const unsigned counts[UINT8_MAX + 1], unsigned leaves)
{
    unsigned value = UINT8_MAX + 1;
    for (unsigned at_least = 0; 2 * at_least <= leaves && value;)
        at_least += counts[--value];
    return leaves >= FEWEST_LEAVES ? (uint8_t)value : 0;
}

static void compare_pod(struct fabric_switch *first, struct fabric_switch **pod, bool *is_listed)
{
    unsigned uplinks[UINT8_MAX + 1] = {0}, spines[UINT8_MAX + 1] = {0}, leaves = 0;
    size_t count = 0;
    is_listed[(pod[count++] = first)->now.position] = true;
    for (size_t i = 0; i < count; i++) {
        FOR_EACH_PORT (port, pod[i]) {
            struct fabric_switch *next = levels_neighbour(port);
            if (next && next->level + pod[i]->level == 3 && !is_listed[next->now.position])
                is_listed[(pod[count++] = next)->now.position] = true;
        }
        if (pod[i]->level != 1)
            continue;
        leaves++;
        uplinks[pod[i]->cabling.uplinks]++;
        spines[pod[i]->cabling.spines]++;
    }
    const struct leaf_cabling usual = {usual_of(uplinks, leaves), usual_of(spines, leaves)};
    for (size_t i = 0; i < count; i++)
        if (pod[i]->level == 1)
            pod[i]->usual_cabling = usual;
}

static void review_uplinks(const struct topology *topology)
{
    uint32_t *marks = array_new(topology->count, sizeof *marks);
    bool *is_listed = array_new(topology->count, sizeof *is_listed);
    struct fabric_switch **pod = array_new(topology->count, sizeof(struct fabric_switch *));
    for (size_t i = 0; i < topology->count; i++) {
        struct fabric_switch *sw = topology->switches[i];
        sw->cabling = sw->level == 1 ? count_cabling(sw, marks, (uint32_t)i + 1) : (struct leaf_cabling){0};
        sw->usual_cabling = (struct leaf_cabling){0};
        /* What was accepted lasts until the leaf has more. */
        if (sw->cabling.uplinks > sw->accepted_cabling.uplinks ||
            sw->cabling.spines > sw->accepted_cabling.spines)
            sw->accepted_cabling = (struct leaf_cabling){0};
    }
    for (size_t i = 0; i < topology->count; i++)
        if (topology->switches[i]->level == 1 && !is_listed[i])
            compare_pod(topology->switches[i], pod, is_listed);
    free(marks);
    free(is_listed);
    free(pod);
}

struct finding cabling_judge_switch(const struct fabric_switch *sw)
{
    const struct leaf_cabling *own = &sw->cabling, *usual = &sw->usual_cabling;
    if (sw->is_forgotten || !memcmp(own, &sw->accepted_cabling, sizeof *own))
        return (struct finding){0};
    if (own->uplinks < usual->uplinks)
        return FINDING(FEWER_UPLINKS, .numbers = {own->uplinks, usual->uplinks});
    return own->spines < usual->spines ? FINDING(FEWER_SPINES, .numbers = {own->spines, usual->spines})
                                       : (struct finding){0};
}

/* Rails. Where a leaf serves one rail, its hosts all have it on the same device. */

static const char *device_of(const struct switch_port *port)
{
    const char *blank = port->host ? strchr(port->far.description, ' ') : NULL;
    return blank && !strchr(blank + 1, ' ') ? blank + 1 : NULL;
}

/* "mlx5_1" and "HCA-2" may be the same device, as two hosts' drivers name it. */
static bool are_named_alike(const char *device, const char *other)
{
    return *device == *other && !strncmp(device, other, strcspn(device, "-_") + 1);
}

/* The device that four in five of the switch's hosts have, of those that name theirs like this one; or NULL.
 */
static const char *usual_device(const struct fabric_switch *sw, const char *like)
{
    const char *leading = NULL;
    unsigned lead = 0, all = 0, same = 0;
    FOR_EACH_PORT (port, sw) {
        const char *device = device_of(port);
        if (!device || !are_named_alike(like, device))
            continue;
        all++;
        leading = lead ? leading : device;
        lead = strcmp(leading, device) != 0 ? lead - 1 : lead + 1;
    }
    FOR_EACH_PORT (port, sw)
        same += lead < all && device_of(port) && !strcmp(leading, device_of(port));
    return all >= FEWEST_HOSTS && (lead == all || 5 * same >= 4 * all) ? leading : NULL;
}

/* Among hosts with several rails, one with a single card, such as a subnet manager's, has no rail. */
static void review_rails(const struct fabric_switch *sw)
{
    bool has_rails = false;
    FOR_EACH_PORT (port, sw)
        has_rails |= port->host && port->host->has_sibling;
    const char *like = NULL, *usual = NULL;
    FOR_EACH_PORT (port, sw) {
        const char *device = device_of(port);
        if (device && (!like || !are_named_alike(like, device)))
            usual = usual_device(sw, like = device);
        if (device && usual && strcmp(device, usual) != 0 && (port->host->has_sibling || !has_rails))
            port->now.oddity = ODDITY_WRONG_RAIL;
    }
}

/* Levels. A fabric that is no tree has many cables within one, and there they mean nothing. */

static void review_levels(const struct topology *topology)
{
    unsigned trunks[MAX_SUBNETS + 1] = {0}, level[MAX_SUBNETS + 1] = {0}, any = 0;
    for (size_t i = 0; i < topology->count; i++) {
        const struct fabric_switch *sw = topology->switches[i];
        FOR_EACH_PORT (port, sw) {
            const struct fabric_switch *far = levels_neighbour(port);
            bool is_counted =
                far && sw->level && (far == sw ? port->far.port > port->number : far->guid > sw->guid);
            port->now.oddity = is_counted && far->level == sw->level ? ODDITY_SAME_LEVEL : ODDITY_NONE;
            trunks[sw->subnet] += is_counted;
            any |= level[sw->subnet] += port->now.oddity == ODDITY_SAME_LEVEL;
        }
    }
    for (size_t i = 0; i < topology->count && any; i++) {
        unsigned subnet = topology->switches[i]->subnet;
        if (20 * level[subnet] > trunks[subnet] && (level[subnet] > 1 || trunks[subnet] < FEWEST_TRUNKS))
            FOR_EACH_PORT (port, topology->switches[i])
                port->now.oddity = ODDITY_NONE;
    }
}

void cabling_review(const struct topology *topology)
{
    review_levels(topology);
    review_uplinks(topology);
    for (size_t i = 0; i < topology->count; i++)
        if (topology->switches[i]->level == 1)
            review_rails(topology->switches[i]);
}

void cabling_judge_port(const struct switch_port *port, struct verdict *findings)
{
    if (port->link.status.state != LINK_ACTIVE)
        return;
    if (port->joins_subnets)
        verdict_add(findings, FINDING(JOINED_RAILS));
    else if (port->now.oddity == ODDITY_SAME_LEVEL)
        verdict_add(findings, FINDING(SAME_LEVEL, .numbers = {port->sw->level}));
    if (port->now.oddity == ODDITY_WRONG_RAIL)
        verdict_add(findings,
                    FINDING(WRONG_RAIL, .texts = {device_of(port), usual_device(port->sw, device_of(port))}));
}
