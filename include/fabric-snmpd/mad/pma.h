/*
 * Asking the local ports' performance management agents (PMAs) through umad. All ports are asked at once,
 * so a silent one delays no other. A umad device is open only from pma_start until its query is done.
 */
#pragma once

#include "fabric-snmpd/link/sample.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/log.h"

enum pma_request {
    PMA_PORT_INFO, /* an SMP, not a PMA request, but it shares the device */
    PMA_CLASS_INFO,
    PMA_COUNTERS,
    PMA_EXTENDED,
    PMA_OPA_STATUS,
    PMA_CLEAR,
    PMA_REQUEST_COUNT,
};

#define PMA_BIT(request) (1U << (request))

enum { PERMISSIVE_LID = 0xffff };

struct pma_target {
    const char *device;
    uint8_t port;
    uint16_t lid;
    uint8_t service_level;
    uint16_t pkey_index;
    bool is_omni_path;
};

struct pma_capabilities {
    bool known;
    bool extended;    /* 64-bit data and packet counters */
    bool cast;        /* and unicast and multicast counters */
    bool wide_errors; /* and 64-bit error counters */
    bool xmit_wait;
};

/* What PortInfo says beyond sysfs. 0 is unknown. */
struct port_info {
    uint32_t admin_speed_mbps;
    uint16_t mtu;
    uint8_t enabled_lanes;
};

/* What is remembered about a port's PMA from one sweep to the next. All zeros knows nothing. */
struct pma_memory {
    struct pma_capabilities capabilities;
    struct backoff backoffs[PMA_REQUEST_COUNT];
    unsigned failing; /* a PMA_BIT for each request whose last attempt failed */
};

/* One MAD that awaits its answer. */
struct pma_exchange {
    uint32_t transaction;
    int64_t deadline_ms; /* 0 if none is in flight */
    uint16_t lid, pkey_index;
    uint32_t queue_pair, queue_key;
    uint8_t service_level, attempts;
};

struct pma_query {
    /* Set by the caller, with the rest zero. */
    struct pma_target target;
    struct pma_memory *memory;
    int64_t tick_ms, interval_ms; /* of this sweep, for the backoff */
    bool wants_counters, wants_port_info;
    uint32_t clear_select; /* from pma_clear_select: the only way to a Set MAD */

    /* Results. */
    bool done;
    unsigned answered, refused; /* of PMA_BIT; refused is by silence or by an error status */
    struct sample sample;
    struct port_info port_info;
    char error[MESSAGE_SIZE / 2]; /* of the last failure, PortInfo's aside */

    /* Private. */
    int fd, pma_agent, smp_agent;
    struct pma_exchange exchanges[PMA_REQUEST_COUNT];
};

/* Opens the device and sends the requests that are due. With none, or on an error, the query is done. */
void pma_start(struct pma_query *query);

/* Takes replies until every query is done, or until `until_ms`. Returns whether all are done. */
bool pma_wait(struct pma_query *queries, size_t count, int64_t until_ms);

/* The bit that selects a counter for clearing in PortCounters; 0 if it is not one of those. */
uint32_t pma_clear_select(enum port_counter counter);

/* Whether this process can open the port's umad device. If not, `error` says why. Sends nothing. */
bool pma_can_open(const char *device, uint8_t port, char *error, size_t size);
