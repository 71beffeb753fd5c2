/*
 * The modelled node: its cards, their links and counters, and its time. Each card has one port. All of it
 * lies in shared memory, since it outlasts each process of the daemon.
 */
#pragma once

#include "fabric-snmpd/mib/fabric_mib.h"
#include "fabric-snmpd/util/clock.h"

/* The storage card is of the rails' model, on a slower switch. The 2x card is an HDR100. */
enum { RAILS = 4, STORAGE_CARD = RAILS, TWO_LANE_CARD, FIRST_ETHERNET_CARD, CARDS = FIRST_ETHERNET_CARD + 2 };

/* The first cards share a PCIe switch. */
enum { CARDS_BEHIND_SWITCH = 2 };

enum { FULL_PCIE_LANES = 16, ADAPTER_LIMIT_DEGREES = 105, OPTIC_WARNING_DEGREES = 70 };
enum { USUAL_ADAPTER_DEGREES = 60, USUAL_OPTIC_DEGREES = 45 };

struct card_rating {
    const char *board;
    uint32_t lane_mbps, lanes;
    bool has_narrow_counters; /* its PMA has no 64-bit error counters */
};

extern const struct card_rating card_ratings[CARDS];

enum count {
    COUNT_DOWNS,
    COUNT_SYMBOL,
    COUNT_RECEIVE,
    COUNT_RECOVERIES,
    COUNT_INTEGRITY,
    COUNT_OVERRUNS,
    COUNT_CRC,
    COUNT_POST_FEC,
    COUNT_FATAL_PCIE,
    COUNT_NONFATAL_PCIE,
    COUNT_PACKETS,
    COUNT_KINDS,
};

enum optic_reads { OPTIC_ANSWERS, OPTIC_FAILS, OPTIC_IS_SLOW };

struct card {
    /* What an episode may set. A link's speed and width change only while it is down. */
    uint64_t guid;
    uint32_t lane_mbps, lanes, pcie_lanes;
    uint32_t far_port, sm_lid, optic_serial;
    int degrees, optic_degrees;
    bool is_new; /* in this boot */
    bool has_failed_probe, is_off_the_bus;
    bool is_unplugged, has_no_optic, optic_is_dim;
    bool reads_fail;      /* those of its state, its counters and its sensors */
    bool sensor_glitches; /* it reads far too hot, for no more than one reading */
    enum optic_reads optic_reads;
    unsigned mad_loss_percent;

    /* What follows from that. */
    bool is_present; /* it has an RDMA device */
    bool has_lost_an_smp;
    enum link_state state;
    uint32_t registrations;
};

/* All that sysfs shows, but for the counters. */
struct hardware {
    struct card cards[CARDS];
    uint32_t boots, mainboard, switch_pcie_lanes;
    bool has_uuid;
};

struct node {
    int64_t now_ms, booted_ms; /* since the run began */
    bool is_on, subnet_manager_is_dead;
    bool memory_is_foreign;   /* it is another machine's, and the daemon has not yet been able to tell */
    bool mainboard_is_new;    /* in this boot */
    int64_t daemon_starts_ms; /* it runs from then on, while the node is on */
    bool daemon_stops_soon;   /* and the node stays on */
    struct hardware hardware;
    struct card_plan {
        int64_t appears_ms, trains_ms, activates_ms;
        uint32_t boot_bounces;
    } plans[CARDS];
    uint64_t counts[CARDS][COUNT_KINDS];
    uint64_t random;
};

extern struct node *node;

/* Zeroed memory that child processes share. It is never freed. */
void *shared_new(size_t size);

/* Makes a healthy node, which is off. */
void node_create(uint64_t seed);

/* Both bounds are included. */
int64_t random_between(int64_t least, int64_t most);

static inline bool random_one_in(int64_t count)
{
    return random_between(1, count) == 1;
}

static inline struct card *card_at(unsigned card)
{
    return &node->hardware.cards[card];
}

static inline bool card_is_ethernet(unsigned card)
{
    return card >= FIRST_ETHERNET_CARD;
}

static inline bool card_is_active(unsigned card)
{
    return card_at(card)->state == LINK_ACTIVE;
}

static inline uint32_t card_rate_mbps(unsigned card)
{
    return card_at(card)->lane_mbps * card_at(card)->lanes;
}

static inline uint16_t card_lid(unsigned card)
{
    return card_is_active(card) && !card_is_ethernet(card) ? (uint16_t)(10 + card) : 0;
}

static inline int64_t node_uptime_ms(void)
{
    return node->now_ms - node->booted_ms;
}

static inline bool daemon_should_run(void)
{
    return node->is_on && node->now_ms >= node->daemon_starts_ms;
}

/* Where the counter sticks in PortCounters and in sysfs. */
uint64_t count_narrow_limit(enum count count);

void node_power_off(void);

/* The links come up a minute apart, and some bounce. All are up within 3 minutes, unless there is a fault. */
void node_boot(void);

/* Moves the cards and their links on, once a second. */
void node_step(void);

/* Takes the link down for at least that long. */
void card_drop_link(unsigned card, int64_t for_ms);

/* Counts events on a link that is up, and tells the oracle. */
void card_count(unsigned card, enum count count, uint64_t events);

void card_clear_counters(unsigned card);
