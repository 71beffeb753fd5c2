/*
 * What a technology and each of its sources must offer the sweep, and what they are given. A technology is a
 * file of its own. Sources that two technologies share have their own files too.
 */
#pragma once

#include "port.h"

#include "fabric-snmpd/mad/keys.h"
#include "fabric-snmpd/mad/transport.h"
#include "fabric-snmpd/util/guid_file.h"

/* The moment of one sweep. */
struct tick {
    int64_t scheduled_ms; /* on the fixed grid of the interval */
    int64_t interval_ms;
};

/* One port's part in one sweep. */
struct visit {
    struct port *port;
    struct tick tick;
    struct snapshot *nic;
    const struct settings *settings;
    const struct keys *keys;
    bool is_described_anew;
    bool wants_details; /* the card and the details are read only now and then, and when the link has changed
                         */
    bool is_over;

    struct transport *transport; /* opened by the first source that needs it, and closed by the sweep */
    bool has_all;           /* a source has given all that the port has, so the next need only keep marks */
    int64_t downs_known_ms; /* as link_take_samples has it */
    struct sample_list samples;
};

/* Each operation may be NULL. It gets the source's own memory of that port, which starts as zeros. */
struct source {
    bool (*applies)(const struct visit *visit); /* NULL if it always does */
    size_t state_size;

    /* Submits MADs. Those of all ports are then in flight together. */
    void (*ask)(struct visit *visit, void *state);

    /* Adds the samples that its MADs have not. It is called once they have ended. */
    void (*read)(struct visit *visit, void *state);

    /* Submits what clears nearly full counters. It is called once their totals have been saved. */
    void (*clear)(struct visit *visit, void *state);
};

/* An InfiniBand port's PortInfo and its far end. */
extern const struct source infiniband_setup_source;

/* A port's card: what it is, its temperature, its PCIe links and their errors. */
extern const struct source adapter_source;

/* A port's bit errors and pauses, from its driver or from nicctl. */
extern const struct source detail_source;

struct link_reading {
    struct link_status status; /* its state is LINK_UNKNOWN if it cannot be read; the log then says why */
    uint64_t carrier_downs;    /* how often the port's netdev has lost its carrier since the last reading */
    struct sampling when;
};

struct port_technology {
    const struct source *sources[MOST_SOURCES]; /* the best first; the rest are NULL */
    struct link_reading (*read_link)(struct port *port, struct tick tick, struct snapshot *nic);

    /* Writes how an operator clears a counter that is full. */
    void (*advise_clearing)(const struct port *port, enum port_counter counter, char *text, size_t size);

    /* Whether a far end that is known was confirmed on the present link. NULL where MADs name none. */
    bool (*far_end_is_confirmed)(const struct port *port);
    bool asks_far_end; /* by a MAD over the link, which --no-far-end forbids */

    /* Drops what the netdev lists but the technology does not have. It may be NULL. */
    void (*trim_details)(const struct port *port, struct detail_sample *sample);
    bool has_fec_by_netlink;
};

extern const struct port_technology infiniband_technology, omni_path_technology, ethernet_technology;

const struct port_technology *technology_of(const struct port *port);

/* A stored file may hold a far end for a port whose technology's MADs name none. */
static inline bool port_has_far_end(const struct port *port)
{
    return port->neighbour.node.kind && technology_of(port)->far_end_is_confirmed;
}

/* For something that has just been read. */
struct sampling tick_sampling(struct tick tick);

/* Notes a failure. The tries then come at least once a minute. */
void tick_back_off(struct tick tick, struct backoff *backoff);

/* The same, but each try of a source that has never answered may log a kernel error, so those become daily.
 */
void tick_back_off_from(struct tick tick, struct backoff *backoff, bool has_answered);

/* The visit's transport. NULL, with `error` saying why, if it does not open. */
struct transport *visit_transport(struct visit *visit, char *error, size_t size);

/* Starts an empty list for samples that are read about now. */
void visit_begin_samples(const struct visit *visit, struct sample_list *samples);

/* Logs that the PMA has begun to fail, if `error` is not "", or that it has given all again. */
void visit_report_pma(struct visit *visit, struct fault *fault, const char *error);

/* Until nicctl has been heard from, it is not known whether that will give the port's counters. */
bool visit_may_be_amd(const struct visit *visit);

/* How often details are read: a whole number of sweeps. */
int64_t visit_details_interval_ms(const struct visit *visit);

/* As tick_sampling, tick_back_off_from and visit_begin_samples, at that interval. */
struct sampling visit_details_sampling(const struct visit *visit);
void visit_back_off_details(const struct visit *visit, struct backoff *backoff, bool has_answered);
void visit_begin_details(const struct visit *visit, struct detail_sample *sample, enum counter_source source);
