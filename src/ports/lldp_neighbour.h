/* The far end of an Ethernet port, from the LLDP frames that the port has heard. No I/O. */
#pragma once

#include "fabric-snmpd/device/lldp_frame.h"
#include "fabric-snmpd/store/state.h"

/* All zeros has heard nothing. A link's ID is not 0, and changes each time that it goes or comes. */
struct lldp_neighbour {
    struct lldp_sender far; /* the last that was alone on a link */
    bool is_named;          /* so `far` is served */
    int64_t far_link_id;    /* the link on which that was heard; 0 for one of an earlier boot */
    bool is_presumed; /* its links since then have followed each other too closely for a cable to move */
    int64_t last_up_ms;
    int64_t next_rename_ms;
    uint32_t recablings; /* how often it has been found to be another than on the link before */

    int64_t link_id;
    uint64_t speaker; /* who sent the last frame on that link */
    int64_t speaker_since_ms, speaker_expires_ms;
    bool is_crowded; /* several have been heard at once, and no one alone since */
    int64_t crowded_until_ms;
    int64_t doubted_since_ms; /* since when it has been up with its neighbour unconfirmed; else 0 */
};

/* Call it in each sweep, before the frames. A name that a new link does not confirm is dropped in time.
 * `is_up` is false too while a container has the netdev, since no frame can confirm anything then. */
void lldp_neighbour_follow_link(struct lldp_neighbour *neighbour, int64_t link_id, bool is_up,
                                int64_t now_ms);

/* Returns whether the frame shows that the port has been recabled. */
bool lldp_neighbour_take(struct lldp_neighbour *neighbour, const struct lldp_frame *frame, int64_t now_ms);

/* Whether its far end has been heard on the present link. */
static inline bool lldp_neighbour_is_confirmed(const struct lldp_neighbour *neighbour)
{
    return neighbour->is_named && neighbour->far_link_id == neighbour->link_id;
}

/* Whether a reason may name it. */
static inline bool lldp_neighbour_is_sure(const struct lldp_neighbour *neighbour)
{
    return lldp_neighbour_is_confirmed(neighbour) || (neighbour->is_named && neighbour->is_presumed);
}

/* Adds to the record that is being written. */
void lldp_neighbour_save(const struct lldp_neighbour *neighbour, struct state_writer *writer);
void lldp_neighbour_restore(struct lldp_neighbour *neighbour, struct state_record *record);
