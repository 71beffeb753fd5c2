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

/* Its requests for SMPs lack their keys, which sweep_sign adds. */
struct protocol {
    enum technology technology;
    unsigned smps_for_a_switch; /* of up to 128 ports, in each sweep */

    /* The request only borrows the question's route. A question whose `sw` is NULL is about the local port.
     */
    struct request (*encode)(const struct question *question);

    /* Takes a good reply, and marks it if it is malformed. */
    void (*decode)(const struct question *question, struct reply *reply, union answer *answer);

    struct request (*ask_node)(uint16_t lid);
    bool (*decode_node)(struct reply *reply, struct node_info *node);

    /* It asks by the route, unless that is NULL. The second gives the master's port GUID, or 0. */
    struct request (*ask_manager)(uint16_t lid, const struct route *route);
    uint64_t (*decode_master)(const struct reply *reply);

    const struct switch_reader *switches;
    const struct host_reader *hosts;

    /* Reads what is not read in each sweep, such as cables, of the switches that have just given counters. */
    void (*read_extras)(struct sweep *sweep);
};

extern const struct protocol infiniband_protocol, omni_path_protocol;

/* An Omni-Path SMP needs the management P_Key too. */
static inline struct request sweep_sign_with(const struct sweep *sweep, struct request request,
                                             uint64_t m_key)
{
    request.m_key = m_key;
    if (sweep->protocol->technology == TECHNOLOGY_OMNI_PATH)
        request.to.pkey_index = sweep->pma.pkey_index;
    return request;
}

/* For an SMP to the port with that GUID. */
static inline struct request sweep_sign(const struct sweep *sweep, struct request request, uint64_t port_guid)
{
    return sweep_sign_with(sweep, request, keys_for(sweep->keys, port_guid));
}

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
