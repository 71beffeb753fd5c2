/* Which changes in a subnet the manager is told of. Losing a spine must not flood it. */
#pragma once

#include "fabric-snmpd/subnet/verdicts.h"

/* The last few, which the agent sends as notifications. All zeros is none. */
struct events {
    struct event {
        uint32_t number;
        uint8_t health;
        int64_t time_ms;
        char subject[NODE_TEXT_SIZE + 16], context[CONTEXT_SIZE], reason[MESSAGE_SIZE];
    } ring[MOST_EVENTS]; /* event N is at N % MOST_EVENTS */
    uint32_t last;
};

/*
 * Adds an event for each subnet, switch and link between switches whose health is not as last notified, in
 * that order, as far as the subnet's allowance goes. The rest wait, so the last state of each is always sent.
 * Every port must have been judged.
 */
void events_review(struct events *events, const struct judge *judge);

void events_add_rows(const struct events *events, struct snapshot *snapshot);

void events_save(const struct events *events, struct state_writer *writer);
void events_restore(struct events *events, struct state_record *record);
