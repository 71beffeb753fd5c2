/* Keeps a context registered with snmpd for each switch. */
#pragma once

#include "handler.h"

#include "fabric-snmpd/util/clock.h"

/* All zeros is none. */
struct contexts {
    struct context {
        uint64_t guid;
        uint8_t held;   /* how many of its subtrees snmpd has granted */
        bool is_wanted; /* else its switch has been forgotten */
    } * items;          /* in the order of their GUIDs */
    size_t count;
    unsigned connection;
    uint64_t keys_hash; /* of the switches that it last saw */
    bool is_complete;
    struct backoff backoff;
    struct fault fault;
};

/* Registers what is new, and tries again what was refused. snmpd gets `answer_ms` for each answer. */
void contexts_update(struct contexts *contexts, struct served *served, int64_t answer_ms);
