/* What a port of this node is cabled to. It is kept while the link is down, which is when it is wanted. */
#pragma once

#include "smp_attempts.h"

#include "fabric-snmpd/link/far_end.h"
#include "fabric-snmpd/mad/smp.h"
#include "fabric-snmpd/util/guid_file.h"

/* The part that outlives a reboot. */
struct neighbour_node {
    uint64_t guid;
    char description[NODE_DESCRIPTION_SIZE];
    uint8_t kind; /* an enum node_kind; NODE_NONE if nothing is known */
    uint8_t port;
};

struct neighbour {
    struct neighbour_node node;
    struct link_setup setup; /* of its port; all zeros where that was not read */
    struct smp_attempts attempts;
    bool is_due;                          /* it is yet to be asked for on the present link */
    uint8_t down_reason, far_down_reason; /* Omni-Path's */
    int64_t link_changed_ms;              /* of the Omni-Path link that was last looked at */
};

/* For a link whose far end cannot be learnt. The old one may be wrong by now. */
void neighbour_give_up(struct neighbour *neighbour);

/* Does nothing if it is not known. */
void neighbour_name(const struct neighbour_node *node, enum technology technology,
                    const struct guid_file *map, struct far_names *names);
