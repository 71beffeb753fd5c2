/*
 * Which M_Key to send. The file lists them by port GUID, and a neighbour tells its GUID only to the right
 * key. opensm's file "neighbors", beside it, says who that is. Failing that, the commonest keys that no node
 * has claimed yet are tried. Each wrong one sends the subnet manager a trap.
 */
#pragma once

#include "fabric-snmpd/util/guid_file.h"

#include <limits.h>

enum { MOST_GUESSES = 8 };

struct keys {
    struct guid_file file, cables;
    char cables_path[PATH_MAX];
    struct distinct_key {
        uint64_t key;
        size_t unclaimed;
    } * distinct; /* the commonest first */
    size_t count;
    bool *is_claimed; /* for each entry of the file */
};

/* With a path of NULL, every key is 0. */
void keys_init(struct keys *keys, const char *path);

/* Returns whether either file has changed. */
bool keys_refresh(struct keys *keys);

/* That port's key; else the commonest; else 0. */
uint64_t keys_for(const struct keys *keys, uint64_t port_guid);

/* Lists the keys to try on the neighbour at a port of the node with that port GUID. `last_guid` is that of
 * the port that was last there, or 0. Returns how many: at least one. */
size_t keys_guess(const struct keys *keys, uint64_t port_guid, uint8_t port, uint64_t last_guid,
                  uint64_t guesses[MOST_GUESSES]);

/* Notes that the port has been found. */
void keys_claim(struct keys *keys, uint64_t port_guid);
