/* Reading the counters of a subnet's switches by LID, several switches at a time. */
#pragma once

#include "protocol.h"

/* A switch has this many PMA MADs in flight at most. */
enum { SLOT_LANES = 2, PMA_TRIES = 2, CHECK_TRIES = 3 };

/* One switch that is being read. Its samples are held back until it has shown that the LID is still its own.
 */
struct slot {
    struct sweep *sweep;
    struct fabric_switch *sw;
    struct sample_list *lists; /* one for each port; they start empty */
    void *state;               /* the reader's */
    unsigned silences;         /* in a row */

    /* Private. */
    struct poll *poll;
    size_t capacity;
    struct exchange check;
};

/* A technology's part in it. */
struct switch_reader {
    size_t state_size;

    /* Submits the first requests. The last reply's callback calls slot_finish. */
    void (*start)(struct slot *slot);

    /* Takes what else it has read, once the samples have been taken; or NULL. */
    void (*believe)(struct slot *slot);
};

/* Reads each switch that has a LID and has not been tried in this sweep. */
void switch_poll_run(struct sweep *sweep);

/* Of its PMA. */
struct destination slot_address(const struct slot *slot);

/* Counts its silences. */
void slot_note_reply(struct slot *slot, const struct reply *reply);

/* Starts a port's next sample. */
struct sample *slot_add_sample(struct slot *slot, unsigned port, enum counter_source source);

/* The switch has failed unless a port has a sample. */
void slot_finish(struct slot *slot);
