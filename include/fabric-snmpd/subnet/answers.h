/* What the topology learns from a switch's counters and from the answers to questions, and what that makes
 * worth asking. */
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

/* Takes a list of samples for each port, from a switch that has just shown that its LID is its own. */
void answers_take_counters(struct fabric_switch *sw, const struct sample_list *lists);

/* Takes a port's part of a PortStateInfo, which only tells whether its PortInfo is worth asking for. */
void answers_take_glance(struct switch_port *port, struct opa_state seen);

/* Takes a port's module, and judges it. NULL if the cage holds none that is known. */
void answers_take_module(struct switch_port *port, struct module *module);

/* Takes the error counters of the host at a port, and its link quality or 0. */
void answers_take_host_counters(struct switch_port *port, const struct sample_list *list, uint8_t quality);

/* Takes its transmit wait, which is READING_UNKNOWN unless it has 64 bits. */
void answers_take_host_wait(struct switch_port *port, uint64_t wait, int64_t read_ms);

/* Takes a switch port's counts of the reasons for its discards. */
void answers_take_discards(struct switch_port *port, const uint16_t counts[DISCARD_REASONS]);

/* Notes that a host gave no counters, or that another node has its LID. */
void answers_miss_host(const struct topology *topology, struct switch_port *port, bool is_another_node);

/* Has each host asked for its LID again. */
void answers_doubt_host_lids(const struct topology *topology, const struct subnet *subnet);

/* The switch that a node's answer describes, which it adds to the subnet if need be. NULL past the limits. */
struct fabric_switch *answers_meet(struct topology *topology, struct subnet *subnet,
                                   const struct node_info *node, struct moment moment);
