/* What a source of a port's counters must offer. sweep.c has the list of them. */
#pragma once

#include "port.h"

#include "fabric-snmpd/device/tick.h"
#include "fabric-snmpd/mad/transport.h"

#include <string.h>

/* One port's part in one sweep. */
struct visit {
    struct port *port;
    struct tick tick;
    struct snapshot *nic;
    const struct settings *settings;
    bool is_described_anew;
    bool wants_details; /* the card and the details are read only now and then, and when the link has changed
                         */
    bool is_over;

    struct transport *transport; /* opened by the first source that needs it, and closed by the sweep */
    bool has_all;           /* a source has given all that the port has, so the next need only keep marks */
    int64_t downs_known_ms; /* as link_take_samples has it */
    struct sample_list samples;
};

/* Each operation but the first may be NULL. It gets the source's own memory of that port, which starts as
 * zeros. */
struct source {
    bool (*applies)(const struct visit *visit);
    size_t state_size;

    /* Submits MADs. Those of all ports are then in flight together. */
    void (*ask)(struct visit *visit, void *state);

    /* Adds the samples that its MADs have not. It is called once they have ended. */
    void (*read)(struct visit *visit, void *state);

    /* Submits what clears nearly full counters. It is called once their totals have been saved. */
    void (*clear)(struct visit *visit, void *state);
};

/* The visit's transport. NULL, with `error` saying why, if it does not open. */
static inline struct transport *visit_transport(struct visit *visit, char *error, size_t size)
{
    const struct port_description *description = &visit->port->description;
    if (!visit->transport)
        visit->transport =
            transport_open(&visit->port->access.umad, description->device, description->number, error, size);
    return visit->transport;
}

/* Starts an empty list for samples that are read about now. */
static inline void visit_begin_samples(const struct visit *visit, struct sample_list *samples)
{
    samples->expires_ms = tick_sampling(visit->tick).expires_ms;
    samples->interval_ms = visit->tick.interval_ms;
    samples->transit_ms = PORTS_TRANSIT_MS;
    samples->rate_mbps = visit->port->link.memory.best_rate_mbps;
    samples->count = 0;
}

/* Until nicctl has been heard from, it is not known whether that will give the port's counters. */
static inline bool visit_may_be_amd(const struct visit *visit)
{
    return !strcmp(visit->port->description.driver, "ionic") && visit->nic->report.state == REPORT_STARTING;
}

/* A whole number of sweeps. */
static inline int64_t visit_details_interval_ms(const struct visit *visit)
{
    enum { LONGEST_MS = 30000 };
    return roundup(MIN(visit->settings->modules_interval_ms ?: LONGEST_MS, LONGEST_MS),
                   visit->tick.interval_ms);
}

static inline struct sampling visit_details_sampling(const struct visit *visit)
{
    return tick_sampling((struct tick){.interval_ms = visit_details_interval_ms(visit)});
}

/* Starts an empty sample of details that are read about now. */
static inline void visit_begin_details(const struct visit *visit, struct detail_sample *sample,
                                       enum counter_source source)
{
    *sample = (struct detail_sample){source, visit_details_sampling(visit), visit_details_interval_ms(visit),
                                     .transit_ms = PORTS_TRANSIT_MS};
}

static inline void visit_back_off_details(const struct visit *visit, struct backoff *backoff,
                                          bool has_answered)
{
    tick_back_off_from((struct tick){visit->tick.scheduled_ms, visit_details_interval_ms(visit)}, backoff,
                       has_answered);
}
