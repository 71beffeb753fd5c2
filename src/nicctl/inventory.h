/* The AMD cards, ports and LIFs that are known, with their totals. */
#pragma once

#include "fields.h"

#include "fabric-snmpd/link/totals.h"
#include "fabric-snmpd/mib/amd_counters.h"
#include "fabric-snmpd/store/identity.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/settings.h"
#include "fabric-snmpd/util/text.h"

enum { RATE_COUNT = AMD_PORT_RX_PPS - AMD_PORT_TX_KBPS + 1 };

enum { NO_SIGN = 0 };

/* A command that the collector repeats. */
struct job {
    int64_t due_ms;
    struct backoff backoff;
    char error[MESSAGE_SIZE];

    /* For skipping a command about one card. */
    uint64_t sign;       /* the last that nic_signs.h gave */
    unsigned same_runs;  /* that have succeeded in a row since it last changed */
    int64_t ran_ms;      /* the interval in which the last of those started */
    int64_t lifetime_ms; /* of what it gave */
};

struct card {
    struct identity identity; /* keyed by its PCI address, so by its slot */
    char id[AMD_ID_SIZE];
    char product[AMD_TEXT_SIZE], serial[AMD_TEXT_SIZE], firmware[AMD_TEXT_SIZE];
    char ethernet_address[PCI_ADDRESS_SIZE]; /* of the function with the netdev and RDMA device, or "" */
    int64_t expires_ms;
    int64_t missing_since_ms;

    /* A new process starts these afresh. */
    struct card_jobs {
        struct job ports, lifs;
        unsigned absent_from; /* a bit for each command about all cards whose last output lacked it */
        struct fault fault;
    } jobs;
};

/* What ports and LIFs have in common. */
struct member {
    struct identity identity;
    char card_key[AMD_ID_SIZE];
    char id[AMD_ID_SIZE];
    char name[AMD_TEXT_SIZE];
    uint8_t mac[6];
    bool has_mac;
    enum amd_state admin_state, oper_state;
    int64_t state_read_ms, state_expires_ms;
    int64_t discontinuity_ms;
    struct totals totals;  /* a counter's ID is its column's number */
    unsigned listed_by;    /* a bit for each of its two commands whose last output had it */
    int64_t gone_since_ms; /* it has no row then, but its totals are kept for a day, in case it comes back */
};

struct nic_port {
    struct member member;
    uint8_t number;
    char function[PCI_ADDRESS_SIZE]; /* on a card that has a PCI function for each port; else "" */
    uint64_t speed_mbps, mtu;
    union amd_module module;
    struct totals link_downs; /* apart, since another command gives them */
    uint64_t downs_reading;   /* their last, which falls at a clear */
    bool has_link_downs, downs_are_in_statistics, has_rate[RATE_COUNT];
    uint64_t rates[RATE_COUNT];
    int64_t rates_expire_ms;
};

struct lif {
    struct member member;
};

struct inventory {
    struct card *cards;
    struct nic_port *ports;
    struct lif *lifs;
    size_t card_count, port_count, lif_count, lif_capacity;
    size_t last_lif; /* where a search starts, since LIFs come in the same order each time */
};

/* The card that has this ID and is not missing, or NULL. */
struct card *inventory_card_by_id(const struct inventory *inventory, const char *id);
struct card *inventory_card_by_key(const struct inventory *inventory, const char *key);

struct nic_port *inventory_port_by_id(const struct inventory *inventory, const struct card *card,
                                      const char *id);
struct nic_port *inventory_port_by_number(const struct inventory *inventory, const struct card *card,
                                          unsigned number);

/* The PCI address of the function that has the port's netdev and RDMA device. */
static inline const char *inventory_function_of(const struct nic_port *port, const struct card *card)
{
    return *port->function ? port->function : card->ethernet_address;
}

/* These add an item, and make earlier pointers to that kind invalid. NULL past the limit. */
struct card *inventory_add_card(struct inventory *inventory, const char *key);
struct nic_port *inventory_add_port(struct inventory *inventory, const struct card *card, int64_t now_ms);
struct lif *inventory_add_lif(struct inventory *inventory, const struct card *card, int64_t now_ms);

/* Notes that other hardware is behind the port's index from now on. */
void inventory_rebase_port(struct nic_port *port, int64_t now_ms);

/* Finds the LIF, or adds it. NULL past the limit. */
struct lif *inventory_lif(struct inventory *inventory, const struct card *card, const char *id,
                          int64_t now_ms);

/* Forgets what has been gone for a day, and gives everything its index. */
void inventory_settle(struct inventory *inventory, int64_t now_ms);

/* The key of a LIF's index, which the QP collector derives too. */
void inventory_lif_key(char key[IDENTITY_KEY_SIZE], const char *card_key, const char *lif_id);

void inventory_free(struct inventory *inventory);
