/* What happens to the node: faults, harmless events and repairs, several at a time and in a seeded order. */
#pragma once

#include "node.h"

/* The parts of a card that an episode keeps for itself while it lasts. */
enum part {
    PART_LINK = 1,
    PART_ERRORS = 2,
    PART_HEAT = 4,
    PART_PCIE = 8,
    PART_OPTIC = 16,
    PART_READS = 32,
    ALL_PARTS = 63,
};

/* Sets of cards, a bit for each. */
enum {
    ANY_CARD = (1 << CARDS) - 1,
    ANY_RAIL = (1 << RAILS) - 1,
    ANY_INFINIBAND = (1 << FIRST_ETHERNET_CARD) - 1,
    ANY_ETHERNET = ANY_CARD & ~ANY_INFINIBAND,
    ANY_NARROW_COUNTERS = 1 << 1 | 1 << 3 | 1 << STORAGE_CARD,
    BEHIND_SWITCH = (1 << CARDS_BEHIND_SWITCH) - 1,
};

struct episode {
    const struct episode_kind *kind;
    unsigned card, step;
    int64_t ends_ms; /* a fault is mended then */
    int64_t next_ms, period_ms;
    bool has_power; /* no other episode may reboot the node or stop the daemon */
};

struct episode_kind {
    const char *name;
    /* Plays the next step. Returns the time until the one after, or 0 after the last. */
    int64_t (*play)(struct episode *episode);
    unsigned weight;
    unsigned cards;                   /* it is about one of these */
    unsigned parts;                   /* that it keeps of that card */
    unsigned other_cards;             /* of which it keeps the same parts */
    enum count count;                 /* that it raises */
    bool needs_power;                 /* it begins with that */
    bool (*may_start)(unsigned card); /* or NULL */
};

/* Each list ends with a kind that has no name. */
extern const struct episode_kind fault_kinds[], harmless_kinds[], repair_kinds[];

/* With a name, only that kind is played. False if there is none of that name. */
bool episodes_create(const char *only);

/* Plays what is due in this second. */
void episodes_step(void);

void episodes_print_counts(void);

/* The first steps of an episode that reboots the node. The first of them turns it off. The last gives up the
 * power, and the step after that comes when the boot's excuse has ended. */
enum { REBOOT_STEPS = 3 };
int64_t episode_reboot(struct episode *episode);

/* Turns the node off and wipes its memory, as a reboot does to a node with no disk. */
int64_t episode_new_image(struct episode *episode);

static inline int64_t episode_time_left_ms(const struct episode *episode)
{
    return MAX(episode->ends_ms - node->now_ms, SECOND_MS);
}

static inline int64_t random_seconds_ms(int64_t least, int64_t most)
{
    return random_between(least, most) * SECOND_MS;
}
