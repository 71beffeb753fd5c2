/*
 * A port, and all that is remembered of it. The functions here do no I/O: they fold what was read, and when,
 * into its totals and its history. A port is plain data, saved whole in the collector's state.
 */
#pragma once

#include "if_counters.h"
#include "port_description.h"
#include "window.h"

#include "fabric-snmpd/mad/pma.h"

struct counter_traits {
    const char *name;
    enum counter_kind kind;
};

extern const struct counter_traits port_counter_traits[PORT_COUNTER_COUNT];

/* The counters whose recent events the health rules look at. */
enum watch {
    WATCH_LINK_DOWNS,
    WATCH_SYMBOL_ERRORS,
    WATCH_OVERRUNS,
    WATCH_INTEGRITY_ERRORS,
    WATCH_UNCORRECTABLE,
    WATCH_FEC_UNCORRECTABLE,
    WATCH_COUNT,
};

struct watch_traits {
    enum port_counter counter;
    int64_t window_ms;
    size_t column; /* its gauge in fabPortTable */
    bool is_infiniband_only;
};

extern const struct watch_traits port_watches[WATCH_COUNT];

/* 0 is unknown. */
struct link {
    enum link_state state;
    uint8_t physical_state;
    uint8_t lanes;
    uint32_t rate_mbps;
    uint32_t lid, sm_lid;
    uint64_t carrier_downs; /* Ethernet: the netdev's count, plus 1 */
    bool has_been_up;       /* Ethernet: the netdev has had a carrier */
};

/* A group of counters that is read together. */
struct sampling {
    int64_t sampled_ms; /* 0 if it never was */
    int64_t expires_ms;
};

enum { ETHTOOL_MAX_STATISTICS = 40 };

/* How the port is being read. A new process starts this afresh, and so logs each fault again. */
struct port_session {
    struct pma_memory pma;
    bool knows_pkey;
    uint16_t pkey_index;
    uint8_t service_level;
    struct backoff state_backoff, ethtool_backoff, file_backoffs[PORT_COUNTER_COUNT];
    uint8_t roce_files[PORT_COUNTER_COUNT]; /* which of the counter's names this driver uses, plus 1 */
    uint32_t statistics_count, statistics_positions[ETHTOOL_MAX_STATISTICS];
    struct fault state_fault, pma_fault, counters_fault, roce_fault, full_fault, clear_fault;
    enum health logged_health;
    int64_t next_clear_note_ms;
};

struct port {
    struct identity identity;
    struct site site;
    int64_t missing_since_ms; /* 0 while the device is there */
    int64_t discontinuity_ms;

    struct link link;
    int64_t link_expires_ms;
    int64_t link_changed_ms;   /* when any change of the link was last noticed */
    int64_t status_changed_ms; /* when it last became, or ceased to be, active */
    int64_t device_down_ms;    /* when an AMD port's RDMA device last said that it was down */
    int64_t waiting_since_ms;  /* in Initialize or Armed; else 0 */
    bool had_link, was_active;
    uint32_t best_rate_mbps;
    struct port_info info;
    bool info_is_read, info_was_refused;

    struct counter counters[PORT_COUNTER_COUNT];
    bool in_last_sample[PORT_COUNTER_COUNT];
    struct sampling wire, roce;
    uint8_t wire_source;          /* that of the first counter in the last sample */
    int64_t nic_discontinuity_ms; /* of the nic collector's totals, for an AMD port */
    uint8_t link_quality;
    struct if_counter if_counters[IF_COUNTER_COUNT], errors;
    uint64_t throughput_kbps[2]; /* in and out, plus 1; 0 if unknown */
    struct window windows[WATCH_COUNT];
    int64_t accepted_ms[WATCH_COUNT];  /* when each watched counter last had a reading that was not doubted */
    uint64_t held_errors[WATCH_COUNT]; /* an AMD port's, from the sample before */
    uint8_t unsettled_samples;         /* of nicctl's, still to come after a change of the link */
    struct window seen_link_downs;

    struct port_session session;
};

/* Takes the latest description of a port that is there. Other hardware in its place starts a new history. */
void port_set_site(struct port *port, const struct site *site, int64_t now_ms);

void port_set_missing(struct port *port, int64_t now_ms);

/* Makes the next readings a baseline, and notes the discontinuity. */
void port_rebase(struct port *port, int64_t now_ms);

/* Takes a link whose state is known. Returns whether it has changed. */
bool port_take_link(struct port *port, const struct link *link, int64_t now_ms, int64_t expires_ms);

/* Takes the wire's counters. Returns whether someone else has cleared any. An empty sample changes nothing.
 */
bool port_take_wire(struct port *port, const struct sample *sample, struct sampling when);

void port_take_roce(struct port *port, const struct sample *sample, struct sampling when);

/* Whether the counter was in the last sample and is not full. Staleness is the reader's to judge. */
bool port_serves(const struct port *port, enum port_counter counter);

bool port_is_full(const struct port *port, enum port_counter counter);

/* The names of the full counters, separated by commas. */
void port_list_full(const struct port *port, char *text, size_t size);

bool port_is_watched(const struct port *port, enum watch watch);
uint64_t port_recent(const struct port *port, enum watch watch, int64_t now_ms);
