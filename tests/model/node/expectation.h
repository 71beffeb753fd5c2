/* What the two halves of the oracle share: one for faults that are states, and one for those that are events.
 */
#pragma once

#include "oracle.h"

/* The first minutes after a boot. */
#define BOOT_EXCUSE_MS (3 * MINUTE_MS)

/* The stated times, by how often a thing is read: in each sweep, each 30 s, and each 5 minutes. */
#define SWEPT_WITHIN_MS (3 * SECOND_MS)
#define DETAIL_WITHIN_MS (33 * SECOND_MS)
#define TWO_DETAILS_WITHIN_MS (63 * SECOND_MS)
#define TWO_OPTIC_READS_WITHIN_MS (11 * MINUTE_MS)

/* A counter that starts at zero is believed after three readings. */
#define SETTLING_MS (15 * SECOND_MS)

/* What the daemon is able to read of a card. A stated time runs only while it is. */
struct sight {
    bool of_state, of_counters, of_optic;
    bool is_hindered; /* reads fail, or have lately, whether or not the daemon runs */
};

struct expectation {
    cause_set allowed;
    bool is_required; /* some alarm is */
};

/* Requires the verdict. A link that is not active need not list the cause, since a worse one stands for it.
 */
static inline void expect_alarm(struct expectation *expectation, unsigned card, const struct served *served,
                                const char *what, enum health health, cause_set causes)
{
    expectation->is_required = true;
    if (served->health < health ||
        (served->health == HEALTH_DEGRADED && !(served->causes & causes) && card_is_active(card)))
        score_add(MISTAKE_MISS, card, what, served);
}

void states_create(void);
void states_step(unsigned card, struct sight sight);
void states_check(unsigned card, const struct served *served, struct expectation *expectation);
void states_note_power_off(unsigned card);
void states_note_new_image(unsigned card);

void events_create(void);
void events_step(unsigned card, struct sight sight);
void events_check(unsigned card, const struct served *served, struct expectation *expectation);
void events_note_power_off(unsigned card);
void events_note_new_image(unsigned card);
