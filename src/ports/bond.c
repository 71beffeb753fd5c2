#include "bond.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/clock.h"

#include <stdlib.h>
#include <string.h>

static struct bond_member *add_member(struct bond *bond)
{
    struct bond_member *member = &bond->members[bond->count++];
    *member = (struct bond_member){0};
    totals_init(&member->totals, counter_set_of_wire(TECHNOLOGY_ETHERNET));
    return member;
}

static void drop_members(struct bond *bond)
{
    while (bond->count)
        totals_free(&bond->members[--bond->count].totals);
}

struct bond *bond_review(struct bond *bond, const struct port_description *description)
{
    struct bond_members found = netdev_bond_members(description->netdev, description->driver);
    uint32_t indexes[MOST_BOND_MEMBERS];
    bond = bond ?: array_new(1, sizeof *bond);
    bool has_changed = found.count != bond->count;
    for (size_t i = 0; i < found.count; i++) {
        indexes[i] = netdev_number(found.names[i], "ifindex");
        has_changed |= indexes[i] != bond->members[i].netdev_index;
    }
    if (has_changed)
        drop_members(bond);
    bond->sum_has_jumped |= has_changed;
    for (size_t i = 0; i < found.count; i++) {
        struct bond_member *member = has_changed ? add_member(bond) : &bond->members[i];
        TEXT_COPY(member->name, found.names[i]);
        member->netdev_index = indexes[i];
        /* The file cannot be read while the netdev is turned off. */
        member->has_carrier = netdev_number(member->name, "carrier");
    }
    return bond;
}

void bond_free(struct bond *bond)
{
    if (bond)
        drop_members(bond);
    free(bond);
}

unsigned bond_dead_members(const struct bond *bond, const char **first_name)
{
    unsigned dead = 0;
    for (size_t i = 0; bond && i < bond->count; i++)
        if (!bond->members[i].has_carrier && dead++ == 0)
            *first_name = bond->members[i].name;
    return dead;
}

static int read_member(struct bond *bond, struct bond_member *member, const struct statistic *map,
                       const struct sample_list *of_port)
{
    struct sample_list samples = {.expires_ms = of_port->expires_ms, .interval_ms = of_port->interval_ms};
    struct changes changes;
    int error = ethtool_read_sample(member->name, map, &member->positions, &member->totals,
                                    sample_list_add(&samples, SOURCE_ETHTOOL, 0));
    if (error)
        return error;
    totals_take(&member->totals, &samples, &changes);
    for (const struct statistic *line = map; line->counter; line++)
        bond->sum_has_jumped |= changes.outcomes[line->counter] == OUTCOME_BASELINE &&
                                totals_value(&member->totals, line->counter);
    return 0;
}

int bond_read(struct bond *bond, const struct statistic *map, struct sample_list *samples)
{
    for (size_t i = 0; i < bond->count; i++) {
        int error = read_member(bond, &bond->members[i], map, samples);
        if (error)
            return error;
    }
    struct sample *sample = &samples->samples[samples->count - 1];
    sample->read_ms = clock_now_ms();
    sample->has_totals = true;
    for (enum port_counter counter = 0; counter < PORT_COUNTER_COUNT && bond->count; counter++) {
        uint64_t sum = 0;
        size_t parts = 0;
        for (; parts < bond->count && totals_serves(&bond->members[parts].totals, counter); parts++)
            sum += totals_value(&bond->members[parts].totals, counter);
        if (parts == bond->count)
            sample_add(sample, counter, sum, 64);
    }
    return 0;
}

static const struct state_field member_fields[] = {
    STATE_FIELD("netdev index", struct bond_member, netdev_index),
    {0},
};

void bond_save(const struct bond *bond, struct state_writer *writer)
{
    for (size_t i = 0; bond && !bond->sum_has_jumped && i < bond->count; i++) {
        state_begin(writer, "bond member");
        state_put_fields(writer, member_fields, &bond->members[i]);
        totals_save(&bond->members[i].totals, writer);
    }
}

bool bond_restore(struct bond **bond, struct state_record *record)
{
    if (!state_is(record, "bond member")) {
        if (*bond)
            totals_restore(&(*bond)->members[(*bond)->count - 1].totals, record);
        return *bond;
    }
    *bond = *bond ?: array_new(1, sizeof **bond);
    if ((*bond)->count < MOST_BOND_MEMBERS)
        state_get_fields(record, member_fields, add_member(*bond));
    return true;
}
