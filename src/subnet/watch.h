/* Finding out which subnet is behind each port that --subnet names, and sweeping each of them once. */
#pragma once

#include "topology.h"

#include "fabric-snmpd/device/discovery.h"
#include "fabric-snmpd/mad/keys.h"

struct watch_list {
    struct discovery discovery;
    struct entrance {
        char key[IDENTITY_KEY_SIZE];
        struct backoff backoff;
        bool has_answered;
        char problem[MESSAGE_SIZE / 2];
    } * entrances; /* the local ports that have been tried */
    size_t count;
    struct fault fault; /* a glob that leads to no subnet at all */
};

void watch_sweep(struct watch_list *list, struct topology *topology, struct keys *keys,
                 const struct settings *settings);
