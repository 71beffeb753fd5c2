/* What the topology learns from the answers to questions, and what that makes worth asking. */
#pragma once

#include "fabric-snmpd/subnet/planner.h"

/* Of the question's kind. */
union answer {
    struct node_info node; /* ASK_IDENTITY and ASK_NEIGHBOUR */
    struct port_address address;
    char name[NODE_TEXT_SIZE];
    struct port_answer {
        struct link_status status;
        struct link_setup setup;
        struct opa_reasons reasons;
        bool has_high_lid;
    } state; /* ASK_STATE and ASK_HOST_END */
};

/* Returns false if the answer is of no use, as when another switch gave it. */
bool answers_take(struct planner *planner, const struct question *question, const union answer *answer,
                  struct moment moment, int64_t expires_ms);

/* Takes a port's part of a PortStateInfo, which only tells whether its PortInfo is worth asking for. */
void answers_take_glance(struct switch_port *port, struct opa_state seen);

/* The switch that a node's answer describes, which it adds to the subnet if need be. NULL past the limits. */
struct fabric_switch *answers_meet(struct topology *topology, struct subnet *subnet,
                                   const struct node_info *node, struct moment moment);
