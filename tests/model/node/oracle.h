/*
 * What the verdicts must be. It follows docs/health.md from what the hardware does, and shares no code or
 * threshold with the daemon. At any moment an alarm is required, allowed or false.
 */
#pragma once

#include "score.h"

void oracle_create(void);

/* Lets a second pass. */
void oracle_step(void);

/* Scores the verdicts of a sweep: each port's, and what the collector says of the node beyond its ports. */
void oracle_check(const struct served ports[CARDS], const struct served *rest);

/* The hardware calls these. Events are told before they are added to their counter. */
void oracle_note_events(unsigned card, enum count count, uint64_t events);
void oracle_note_training(unsigned card, enum count count, uint64_t events);
void oracle_note_link_change(unsigned card);
void oracle_note_clear(unsigned card);
void oracle_note_new_device(unsigned card);
void oracle_note_power_off(void);

/* The node has lost its memory. */
void oracle_note_new_image(void);

/* Another far end or cable, which ends the findings about the link; or `forget` or another card, which also
 * end those about the card. */
enum renewal { RENEWAL_NONE, RENEWAL_OF_LINK, RENEWAL_OF_CARD };
void oracle_note_renewal(unsigned card, enum renewal renewal);

/* Whether the daemon is still given time to notice that. */
bool oracle_awaits_renewal(unsigned card);

/* Whether the daemon has had the time to learn that the port works, and at which rate. */
bool oracle_knows_port(unsigned card);

/* Whether the link is active, and the daemon has had the time to see that no fault of a state is left. */
bool oracle_has_caught_up(unsigned card);

/* Whether a finding about events is open, so that an operator might try a repair. */
bool oracle_wants_repair(unsigned card);
