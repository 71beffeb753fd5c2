#include "fabric-snmpd/subnet/plan_places.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/hash.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static uint64_t hash_name(const char *name, size_t length)
{
    char folded[NODE_TEXT_SIZE];
    length = MIN(length, sizeof folded);
    for (size_t i = 0; i < length; i++)
        folded[i] = (char)tolower((unsigned char)name[i]);
    return hash_bytes(0, folded, length);
}

/* "spine1" and "Spine12" are of one family. No name has this hash. */
static uint64_t hash_family(const char *name)
{
    char letters[NODE_TEXT_SIZE];
    size_t length = 0;
    for (; *name && length < sizeof letters; name++)
        if (!isdigit((unsigned char)*name))
            letters[length++] = *name;
    return ~hash_name(letters, length);
}

/* Without its device or its domain. */
static size_t host_length(const char *name)
{
    return strcspn(name, isdigit((unsigned char)*name) ? " /:" : " /:.");
}

/* Both kinds of key start with the number that they are sorted by. */
static int compare_keys(const void *left, const void *right)
{
    return compare_numbers(*(const uint64_t *)left, *(const uint64_t *)right);
}

static size_t first_with_key(const void *items, size_t count, size_t size, uint64_t key)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (compare_keys((const char *)items + middle * size, &key) < 0)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

/* Switches. */

struct placing {
    struct plan_places *places;
    const struct plan *plan;
    const struct topology *topology;
    struct switch_key {
        uint64_t key;
        struct fabric_switch *sw;
    } * keys;
    size_t key_count;
};

static void list_switches(struct placing *placing)
{
    const struct topology *topology = placing->topology;
    struct planned_port *ports = placing->places->ports = array_new(topology->port_count, sizeof *ports);
    placing->keys = array_new(4 * topology->count, sizeof *placing->keys);
    for (size_t i = 0; i < topology->count; i++) {
        struct fabric_switch *sw = topology->switches[i];
        struct node_name own =
            far_end_node_name(&(struct guid_file){0}, sw->guid, NODE_SWITCH, sw->description);
        const char *names[] = {sw->name, own.text, sw->description};
        sw->planned = ports;
        ports += sw->port_count;
        for (size_t name = 0; name < COUNT_OF(names) && !sw->replaced_by; name++)
            placing->keys[placing->key_count++] =
                (struct switch_key){hash_name(names[name], strlen(names[name])), sw};
        placing->keys[placing->key_count++] = (struct switch_key){hash_family(sw->name), sw};
    }
    qsort(placing->keys, placing->key_count, sizeof *placing->keys, compare_keys);
}

/* A name that two switches share names neither, unless one is dead and so may have been replaced. */
static struct fabric_switch *find_by_name(const struct placing *placing, const char *name)
{
    uint64_t key = hash_name(name, strlen(name));
    struct fabric_switch *found = NULL;
    for (size_t i = first_with_key(placing->keys, placing->key_count, sizeof *placing->keys, key);
         i < placing->key_count && placing->keys[i].key == key; i++) {
        struct fabric_switch *sw = placing->keys[i].sw;
        if (found && found != sw && found->presence != DEAD && sw->presence != DEAD)
            return NULL;
        found = !found || found->presence == DEAD ? sw : found;
    }
    return found;
}

static struct fabric_switch *find_switch(const struct placing *placing, const struct plan_end *end)
{
    const char *name = plan_text(placing->plan, end->name);
    uint64_t guid = end->guid;
    if (!guid && !context_name_read_guid(name, &guid))
        guid = 0;
    struct fabric_switch *sw = guid ? topology_find(placing->topology, guid) : NULL;
    if (sw)
        return sw->replaced_by ? topology_find(placing->topology, sw->replaced_by) : sw;
    if (far_end_is_factory_name(NODE_SWITCH, name))
        return NULL;
    return find_by_name(placing, name)
               ?: strchr(name, ';')
                  ? find_by_name(placing,
                                 far_end_node_name(&(struct guid_file){0}, 0, NODE_SWITCH, name).text)
                  : NULL;
}

static struct planned_port *planned_at(const struct placing *placing, const struct fabric_switch *sw,
                                       unsigned port)
{
    return &placing->places->ports[sw->planned - placing->places->ports + port - 1];
}

static unsigned find_port(const struct placing *placing, const struct plan_cable *cable, size_t side,
                          const struct fabric_switch *sw)
{
    const char *text = plan_text(placing->plan, cable->ends[side].port);
    unsigned port = panel_read_port(switch_panel(sw), text);
    if (port && port <= sw->port_count)
        return port;
    bool is_unmapped = !port && strchr(text, '/') && switch_panel(sw) == PANEL_UNKNOWN;
    plan_complain(&placing->places->complaints, cable->line,
                  is_unmapped ? "has a label, '%.12s', and %.24s's are not known"
                              : "has '%.12s', which is no port of %.24s",
                  text, sw->name);
    return 0;
}

static void add_host(struct plan_places *places, uint64_t key, const struct fabric_switch *sw, unsigned port)
{
    places->hosts =
        array_grow(places->hosts, places->host_count, &places->host_capacity, sizeof *places->hosts);
    places->hosts[places->host_count++] = (struct planned_host){key, sw->guid, (uint8_t)port};
}

/* A cable may be listed from both its ends. */
static bool is_free(const struct placing *placing, const struct planned_port *there,
                    const struct planned_port *wanted)
{
    const struct plan *plan = placing->plan;
    if (!there->cable)
        return true;
    if (there->far_guid != wanted->far_guid || there->far_port != wanted->far_port ||
        (!wanted->far_guid &&
         strcasecmp(plan_text(plan, there->far->name), plan_text(plan, wanted->far->name)) != 0))
        plan_complain(&placing->places->complaints, wanted->cable->line,
                      "takes a port that line %u has taken", there->cable->line);
    return false;
}

static void place_cable(const struct placing *placing, const struct plan_cable *cable)
{
    struct fabric_switch *switches[2] = {NULL};
    struct planned_port wanted[2];
    unsigned ports[2] = {0};
    for (size_t side = 0; side < 2; side++) {
        if (!side || cable->leads_to_switch || !cable->is_discovered)
            switches[side] = find_switch(placing, &cable->ends[side]);
        if (switches[side] && !(ports[side] = find_port(placing, cable, side, switches[side])))
            return;
    }
    if (!switches[0] && !switches[1])
        plan_complain(&placing->places->complaints, cable->line, "has '%.40s', which is no watched switch",
                      plan_text(placing->plan, cable->ends[0].name));
    for (size_t side = 0; side < 2; side++) {
        const struct fabric_switch *far = switches[!side];
        wanted[side] =
            (struct planned_port){cable, &cable->ends[!side], far ? far->guid : 0, (uint8_t)ports[!side],
                                  far || cable->leads_to_switch || (side && cable->is_discovered)};
        if (switches[side] &&
            !is_free(placing, planned_at(placing, switches[side], ports[side]), &wanted[side]))
            return;
    }
    for (size_t side = 0; side < 2; side++)
        if (switches[side])
            *planned_at(placing, switches[side], ports[side]) = wanted[side];
}

/* Hosts. */

/* CSV does not say what kind of node a far end is. It is a switch if its port is a number and a watched
 * switch is of its family, or if it has a port that no host has. */
static bool looks_like_a_switch(const struct placing *placing, const struct planned_port *planned)
{
    enum { MOST_PORTS_OF_A_HOST = 16 };
    const char *port = plan_text(placing->plan, planned->far->port);
    if (planned->cable->is_discovered ||
        !(panel_read_port(PANEL_QUANTUM_2, port) || panel_read_port(PANEL_QUANTUM_2_SPLIT, port)))
        return false;
    uint64_t family = hash_family(plan_text(placing->plan, planned->far->name));
    size_t first = first_with_key(placing->keys, placing->key_count, sizeof *placing->keys, family);
    return (first < placing->key_count && placing->keys[first].key == family) || strchr(port, '/') ||
           panel_read_port(PANEL_UNKNOWN, port) > MOST_PORTS_OF_A_HOST;
}

static void list_hosts(const struct placing *placing, const struct fabric_switch *sw)
{
    for (unsigned port = 1; port <= sw->port_count; port++) {
        struct planned_port *planned = planned_at(placing, sw, port);
        if (!planned->cable || (planned->leads_to_switch |= looks_like_a_switch(placing, planned)))
            continue;
        const char *name = plan_text(placing->plan, planned->far->name);
        uint64_t guid = planned->far->guid;
        if (guid || context_name_read_guid(name, &guid))
            add_host(placing->places, guid, sw, port);
        if (!far_end_is_factory_name(NODE_HOST, name))
            add_host(placing->places, hash_name(name, host_length(name)), sw, port);
    }
}

void plan_places_free(struct plan_places *places)
{
    free(places->ports);
    free(places->hosts);
    memset(places, 0, sizeof *places);
}

void plan_places_find(struct plan_places *places, const struct plan *plan, const struct topology *topology)
{
    struct placing placing = {places, plan, .topology = topology};
    plan_places_free(places);
    places->complaints = plan->complaints;
    list_switches(&placing);
    for (size_t i = 0; i < plan->count; i++)
        place_cable(&placing, &plan->cables[i]);
    for (size_t i = 0; i < topology->count; i++)
        list_hosts(&placing, topology->switches[i]);
    if (places->host_count)
        qsort(places->hosts, places->host_count, sizeof *places->hosts, compare_keys);
    free(placing.keys);
}

/* The text after the host's name, such as "mlx5_0"; "" if there is none. */
static const char *device_in(const char *name)
{
    name += strcspn(name, " /:");
    return name + strspn(name, " /:");
}

/* "mlx5_1" and "HCA-2" may be one device, so only names of one style are compared. */
static enum host_match match_name(const char *planned_name, const char *planned_port, const char *name)
{
    size_t length = host_length(planned_name);
    if (length != host_length(name) || strncasecmp(planned_name, name, length) != 0)
        return HOST_DIFFERS;
    const char *wanted = *device_in(planned_name) ? device_in(planned_name) : planned_port,
               *device = device_in(name);
    size_t style = strcspn(wanted, "-_"), whole = strcspn(wanted, "/: ");
    if (!wanted[style] || strncasecmp(wanted, device, style + 1) != 0)
        return HOST_MAY_BE;
    return strlen(device) == whole && !strncasecmp(wanted, device, whole) ? HOST_IS : HOST_DIFFERS;
}

enum host_match plan_places_match_host(const struct plan *plan, const struct planned_port *planned,
                                       const struct far_end *far, const char *name)
{
    const char *planned_name = plan_text(plan, planned->far->name),
               *port = plan_text(plan, planned->far->port);
    const char *slash = planned->cable->is_discovered ? NULL : strrchr(port, '/');
    uint64_t guid = planned->far->guid;
    unsigned number =
        planned->cable->is_discovered || slash ? panel_read_port(PANEL_UNKNOWN, slash ? slash + 1 : port) : 0;
    if (number && number != far->port)
        return HOST_DIFFERS;
    if (!guid && !context_name_read_guid(planned_name, &guid))
        guid = 0;
    if (guid && (guid == far->guid || guid == far->port_guid))
        return HOST_IS;
    /* A card that has been replaced has another GUID, and no name until its host has booted. */
    bool has_name = !text_starts_with(name, "0x");
    if (!has_name || far_end_is_factory_name(NODE_HOST, planned_name) || (guid && !planned->far->guid))
        return HOST_UNNAMED;
    return MAX(match_name(planned_name, port, name), match_name(planned_name, port, far->description));
}

struct switch_port *plan_places_find_host(const struct plan_places *places, const struct plan *plan,
                                          const struct topology *topology, const struct far_end *far,
                                          const char *name)
{
    enum { MOST_LINKS_OF_A_HOST = 128 };
    const uint64_t keys[] = {far->guid, far->port_guid, hash_name(name, host_length(name))};
    for (const uint64_t *key = keys; key < keys + COUNT_OF(keys); key++) {
        struct switch_port *found = NULL;
        size_t first = first_with_key(places->hosts, places->host_count, sizeof *places->hosts, *key),
               count = 0;
        for (size_t i = first;
             i < MIN(places->host_count, first + MOST_LINKS_OF_A_HOST) && places->hosts[i].key == *key; i++) {
            const struct fabric_switch *sw = topology_find(topology, places->hosts[i].switch_guid);
            unsigned port = places->hosts[i].port;
            enum host_match match = plan_places_match_host(plan, &sw->planned[port - 1], far, name);
            if (match == HOST_IS)
                return &sw->ports[port - 1];
            count += match == HOST_MAY_BE;
            found = match == HOST_MAY_BE ? &sw->ports[port - 1] : found;
        }
        if (count == 1)
            return found;
    }
    return NULL;
}
