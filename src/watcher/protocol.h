/* What a technology sends to read its switches, and how it decodes the replies. */
#pragma once

#include "fabric-snmpd/device/port_description.h"
#include "fabric-snmpd/mad/keys.h"
#include "fabric-snmpd/mad/transport.h"
#include "fabric-snmpd/subnet/answers.h"
#include "fabric-snmpd/util/heartbeat.h"

/* One sweep of one subnet through one local port. */
struct sweep {
    const struct protocol *protocol;
    const struct port_description *port;
    const struct settings *settings;
    struct topology *topology;
    struct subnet *subnet; /* NULL until the first switch has said which it is */
    struct keys *keys;
    struct transport *transport;
    struct destination pma; /* all but the LID */
    bool asks_hosts;        /* for their own ends of their links */
    int64_t most_smps;      /* that the transport may have sent by its end */
};

/* A question whose `sw` is NULL is about the local port. */
struct protocol {
    /* Sets `pma` and `asks_hosts`. */
    void (*prepare)(struct sweep *sweep);

    /* The request only borrows the question's route. */
    struct request (*encode)(const struct sweep *sweep, const struct question *question, bool *has_more_keys);

    /* Takes a good reply. False if it is malformed. */
    bool (*decode)(struct sweep *sweep, const struct question *question, struct reply *reply,
                   union answer *answer);

    /* Reads the counters of each switch that has a LID and has not been tried in this sweep. */
    void (*read_counters)(struct sweep *sweep);

    /* Reads the error counters of the hosts whose switches have given theirs. */
    void (*read_hosts)(struct sweep *sweep);

    /* Returns the port GUID of the master subnet manager at that LID, or 0 if none answers there. It asks by
     * the route, unless that is NULL. */
    uint64_t (*ask_master)(struct sweep *sweep, uint16_t lid, const struct route *route);

    /* Reads the cables, temperatures and fans that are due, if the settings ask for them. */
    void (*read_chassis)(struct sweep *sweep);

    /* Asks for the ticks that are not known, and why ports have discarded in this sweep. */
    void (*explain_stalls)(struct sweep *sweep);
};

extern const struct protocol infiniband_protocol;

/* When something that was read at that time goes stale. */
static inline int64_t sweep_expiry(const struct sweep *sweep, int64_t read_ms)
{
    return clock_expiry(read_ms, sweep->settings->subnet_interval_ms, SWEEP_DEADLINE_MS);
}

/* Sends and receives until nothing is left. */
static inline void sweep_run(struct sweep *sweep)
{
    do
        heartbeat_promise(SWEEP_DEADLINE_MS);
    while (!transport_run(&sweep->transport, 1, clock_now_ms() + SECOND_MS));
}
