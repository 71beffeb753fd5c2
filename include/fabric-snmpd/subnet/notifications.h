/* Which changes in a subnet the manager is told of, and in which order. Losing a spine must not flood it. */
#pragma once

#include "fabric-snmpd/subnet/verdicts.h"

/* The last few, which the agent sends. All zeros is none. */
struct notifications {
    struct notification {
        uint32_t number;
        uint8_t health;
        int64_t time_ms;
        char subject[END_NAME_SIZE], context[CONTEXT_SIZE], reason[MESSAGE_SIZE];
    } ring[MOST_EVENTS]; /* number N is at N % MOST_EVENTS */
    uint32_t last;
};

/*
 * Adds one for each subnet, switch and link whose health is not as last notified, as far as the subnet's
 * allowance goes. The worst and the longest waiting go first. The rest wait, so the last state of each is
 * always sent. Every port must have been judged.
 */
void notifications_review(struct notifications *notifications, const struct judge *judge);

void notifications_add_rows(const struct notifications *notifications, struct snapshot *snapshot);

void notifications_save(const struct notifications *notifications, struct state_writer *writer);
void notifications_restore(struct notifications *notifications, struct state_record *record);
