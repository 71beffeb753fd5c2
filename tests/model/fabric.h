/*
 * A subnet inside a test's own process, with its own clock. It stands behind libibumad's calls,
 * so the real transport and codecs run on it, and a timeout costs no real time. It is InfiniBand, or
 * Omni-Path if the environment has MODEL_OMNI_PATH.
 */
#pragma once

#include "fabric-snmpd/util/base.h"

enum model_state { MODEL_DOWN = 1, MODEL_INIT = 2, MODEL_ACTIVE = 4 };

/* As PortInfo's LinkSpeedExtActive has them. */
enum model_speed { MODEL_FDR = 1, MODEL_EDR = 2, MODEL_HDR = 4 };

enum model_counter {
    MODEL_SYMBOL_ERRORS,
    MODEL_RECOVERIES,
    MODEL_LINK_DOWNS,
    MODEL_DISCARDS,
    MODEL_WAIT,
    MODEL_PACKETS_IN,
    MODEL_WORDS_IN,
    MODEL_WORDS_OUT,
    MODEL_COUNTERS,
};

enum { MODEL_MODULE_BYTES = 5 * 128, MODEL_FULL_KEY_INDEX = 2 };

struct model_port {
    struct model_node *node;
    struct model_port *peer; /* NULL without a cable */
    uint8_t number, lanes;
    enum model_state state;
    enum model_speed speed;
    uint64_t counters[MODEL_COUNTERS];
    uint16_t mtu_discards, stall_discards;

    /* Omni-Path's; 0 is the ordinary. */
    uint8_t poor_quality, uncorrectable, down_reason, offline_reason;
    uint8_t init_reason;   /* for which model_route leaves it in Initialize */
    const uint8_t *module; /* lent; as CableInfo addresses it */
};

struct model_node {
    uint64_t guid;
    char description[65];
    bool is_switch;
    bool is_silent;      /* its agents hang, and it still passes traffic on */
    uint16_t lid;        /* 0 from when it is turned on until the subnet manager has been there */
    uint32_t lid_excess; /* which an Omni-Path node adds to the LID that it tells */
    bool refuses_masks, refuses_states;
    uint8_t port_count;
    struct model_port *ports;     /* port N is at N */
    struct model_port *route_via; /* its own port on the way to the local host, as last routed */
};

struct model {
    struct model_node **nodes;
    size_t count, capacity;
    struct model_node *local;  /* the host whose umad device is opened */
    struct model_node *master; /* where the subnet manager runs; it starts as the local host */
    bool master_is_hung;
    size_t lid_shift; /* another one makes model_route give each node another LID */
    size_t routed_shift;
    uint16_t master_lid; /* as the nodes were last told */
    bool is_omni_path, has_wide_errors;
    uint8_t tick; /* of each switch, as PortSamplesControl has it; 0 refuses that */
    unsigned loss_per_1000;
    int send_error; /* an errno for each PMA MAD, or 0 */
    uint64_t seed;
    int64_t now_us, boot_us; /* since the watching host booted, and the time before that */
    size_t smps, counter_queries, cable_queries, most_smps_in_flight; /* the test resets these */
};

extern struct model model;

#define BY_TECHNOLOGY(infiniband, omni_path) (model.is_omni_path ? (omni_path) : (infiniband))

/* Empties it. The clock starts an hour after boot. */
void model_reset(void);

struct model_node *model_add_switch(const char *description, unsigned port_count);
struct model_node *model_add_host(const char *description);

/* Cables the lowest free ports, at 4x EDR. Returns the first node's. The link waits for model_route. */
struct model_port *model_connect(struct model_node *one, struct model_node *other);

/* Pulls a cable, which both ends count, and puts it back. */
void model_unplug(struct model_port *port);
void model_plug(struct model_port *port);

/* Pulls it for good. */
void model_remove_cable(struct model_port *port);

/* A sweep of the subnet manager: it activates the links, gives out LIDs and routes around what is down. */
void model_route(void);

/* Turns a node off, which takes its links down, or on, which clears its counters and brings none up. */
void model_turn_off(struct model_node *node);
void model_turn_on(struct model_node *node);

/* Pods of leaves and spines, under cores. The first host is the local one. */
struct model_tree {
    unsigned pods, leaves, spines, hosts, cores, radix; /* leaves and spines in a pod, and hosts on a leaf */
};
void model_build(struct model_tree tree);

/* By its description. */
struct model_node *model_find(const char *description);

// NOLINTBEGIN(bugprone-macro-parentheses): its argument is declared.
#define FOR_EACH_CABLED_PORT(port)                                                                           \
    for (size_t position = 0; position < model.count; position++)                                            \
        for (struct model_port *port = model.nodes[position]->ports + 1;                                     \
             port <= model.nodes[position]->ports + model.nodes[position]->port_count; port++)               \
            if (port->peer)
// NOLINTEND(bugprone-macro-parentheses)

/* For the kernel's stand-in: replaces a request with its reply. Returns its size, or 0 if none comes. */
size_t model_answer(uint8_t *mad, uint16_t lid, uint16_t pkey_index);
