/*
 * One end of a link, on a host or on a switch, and all that is known of it. Nothing here does I/O: the
 * functions fold what was read, and when, into its totals and its history.
 */
#pragma once

#include "fabric-snmpd/link/history.h"
#include "fabric-snmpd/link/open_findings.h"
#include "fabric-snmpd/link/wait_share.h"
#include "fabric-snmpd/util/clock.h"

/* 0 is unknown. */
struct link_status {
    enum link_state state;
    uint32_t rate_mbps;
    uint32_t lid, sm_lid;
    uint8_t physical_state;
    uint8_t lanes;
    bool is_changing_hands; /* a container has its netdev, so going down is no fault of the link's */
};

/* How the port is set up, which changes only while the link is down. 0 is unknown. */
struct link_setup {
    uint32_t admin_speed_mbps;    /* its fastest enabled speed at its widest enabled width */
    uint32_t supported_lane_mbps; /* its fastest speed, whether that is enabled or not */
    uint16_t mtu;
    uint16_t widths; /* those that are enabled: bit N is for N lanes */
};

/* The most lanes of a set of widths; 0 if it is empty. */
static inline unsigned link_widest(unsigned widths)
{
    return widths ? 31U - (unsigned)__builtin_clz(widths) : 0;
}

/* The fastest speed that is enabled; 0 if that is not known. */
static inline uint32_t link_enabled_lane_mbps(const struct link_setup *setup)
{
    return setup->widths > 1 ? setup->admin_speed_mbps / link_widest(setup->widths) : 0;
}

/* What has held for a minute or more, and so is believed after a reboot until the link is active. */
enum condition { CONDITION_UP, CONDITION_DOWN, CONDITION_MISSING };

/* What a link should be: the part of it that outlives a reboot. */
struct link_memory {
    uint32_t best_rate_mbps;
    uint32_t cable;    /* a hash of the last serial that its module gave; 0 for none */
    uint8_t condition; /* an enum condition */
    bool was_active;
    uint8_t matched_settings; /* those of a RoCE port that it has shared with most of its peers */

    /* What `forget` has accepted. Each lasts until the link does better. */
    bool is_spare;
    bool rate_is_accepted;
    uint8_t accepted_quality;
    uint8_t accepted_dead_members;
    uint32_t accepted_alarms;
    uint32_t accepted_pcie_mbps;
    uint32_t accepted_notices; /* a bit for each cause, from FIRST_NOTICE */
};

struct lasting_findings {
    size_t count;
    struct open_finding items[MOST_FINDINGS / 2];
};

/* The errors since the link came up, which tell whether a repair has worked. Those up to the first reading of
 * the counters after that are left out, since training causes them. */
struct tally {
    uint32_t
        start; /* twice the seconds since boot, plus 1 if the link came up just then; 0 before it starts */
    uint32_t errors; /* it stops at its greatest value */
};

static inline int64_t tally_start_ms(struct tally tally)
{
    return tally.start / 2 * SECOND_MS;
}

static inline bool tally_starts_at_link_up(struct tally tally)
{
    return tally.start & 1;
}

struct link {
    enum technology technology;
    struct link_status status;
    struct link_setup setup;
    struct link_memory memory;
    uint32_t throughput_kbps[WAY_COUNT];
    uint16_t wait_share; /* between the last two samples, or NO_SHARE */
    uint16_t tick_bytes; /* of its transmit wait; 0 if that is not known */
    bool has_throughput[WAY_COUNT];
    bool setup_is_current;
    bool had_link;
    bool had_unseen_link;   /* the hardware remembers one, but the port is turned off */
    uint8_t most_lanes;     /* with which it has been active since the boot */
    bool is_lent;           /* it is missing only because a container or a guest has its device */
    uint8_t sending_lanes;  /* Omni-Path's, which may be more than its status has; 0 if unknown */
    uint8_t quality;        /* Omni-Path's 1 to 5; 0 if unknown */
    uint16_t alarms;        /* its module's, with a bit for each kind */
    bool has_alarm_reading; /* its module has been read on the present link */
    bool is_on_trial;       /* it has had no fault since an absence, and so may have been repaired */
    uint32_t absence_ms;    /* how long it was away before it last became active; 0 if that is not known */
    struct tally tally;
    struct open_findings open;

    int64_t status_expires_ms;
    int64_t changed_ms;       /* when any change of the link was last noticed */
    int64_t oper_changed_ms;  /* when it last became, or ceased to be, active */
    int64_t waiting_since_ms; /* in Initialize or Armed; else 0 */
    int64_t missing_since_ms; /* 0 while the device is there */
    int64_t discontinuity_ms;

    struct totals totals;
    struct history history;
};

void link_init(struct link *link, enum technology technology, int64_t now_ms);
void link_free(struct link *link);

/* The bytes that it takes, those on the heap too. */
size_t link_size(const struct link *link);

/* Notes that its device has gone, or that a container or a guest has it. False if that was known. */
bool link_set_missing(struct link *link, bool is_lent, int64_t now_ms);
void link_set_present(struct link *link);

/* As totals_note_new_device, totals_forget_marks and totals_note_clear. */
void link_note_new_device(struct link *link);
void link_forget_marks(struct link *link);
void link_note_clear(struct link *link, enum counter_source source, unsigned counter, int64_t now_ms);

/* Notes that a monitoring system must not compare its totals with earlier ones. */
void link_note_discontinuity(struct link *link, int64_t now_ms);

/* Notes that an Ethernet netdev has had a carrier. Its next status makes it a link that should be up, unless
 * the port is turned off. */
void link_note_was_active(struct link *link);

/* Takes what the memory has of it. */
void link_recall(struct link *link, const struct link_memory *memory,
                 const struct lasting_findings *findings);

/* Its open findings that must outlast a reboot. */
void link_list_lasting(const struct link *link, struct lasting_findings *findings);

/* Makes its counters stale at once; the second, its state too. */
void link_expire_counters(struct link *link);
void link_expire(struct link *link);

/* Its state holds until then, though it has not been read again. A state that is not known stays so. */
void link_renew_status(struct link *link, int64_t expires_ms);

/* A switch's ports have the LIDs of its port 0. */
void link_take_lids(struct link *link, uint32_t lid, uint32_t sm_lid);

/* Takes the setup of the present link. The second has it read again. */
void link_take_setup(struct link *link, struct link_setup setup);
void link_doubt_setup(struct link *link);

/* The most that it is set up to run at; 0 if that is not known. */
uint32_t link_admin_speed_mbps(const struct link *link);

/* The bytes that one tick of its transmit wait stands for; 0 if that is not known. */
static inline void link_take_tick(struct link *link, unsigned bytes)
{
    link->tick_bytes = (uint16_t)bytes;
}

/* An Omni-Path link can lose a lane in one direction. Its status has the narrower one. */
static inline void link_take_sending_lanes(struct link *link, uint8_t lanes)
{
    link->sending_lanes = lanes;
}

static inline uint32_t link_sending_mbps(const struct link *link)
{
    const struct link_status *status = &link->status;
    return status->lanes && link->sending_lanes > status->lanes
               ? status->rate_mbps / status->lanes * link->sending_lanes
               : status->rate_mbps;
}

/* Omni-Path's 1 to 5; 0 if it is not known. */
void link_take_quality(struct link *link, uint8_t quality);

/* Notes that its counters have shown a link-down that its state has not. */
void link_note_bounce(struct link *link);

/* The line errors of its next samples are not counted. */
void link_excuse_errors(struct link *link);

/* Its link-downs before then are not counted. */
void link_excuse_downs(struct link *link, int64_t until_ms);

/* Adds events to a watch that has no counter. */
void link_add_events(struct link *link, enum watch watch, uint64_t events, int64_t now_ms);

/* Notes events of which one is too many, such as fatal PCIe errors. The first kind with that cause words
 * them. */
void link_note_events(struct link *link, enum cause cause, uint64_t events, int64_t now_ms);

/* Takes back a finding with this cause that began after that time, since it has been explained. */
void link_retract(struct link *link, enum cause cause, int64_t after_ms);

/* Ends the findings about its cable and its far end at once, since it has another of either. */
void link_end_cable_findings(struct link *link);

/* Takes a hash of its module's serial, which is not 0. Another one ends those findings. */
void link_take_cable(struct link *link, uint32_t cable);

/* Makes it a link that was never up, but for its totals. */
void link_uncable(struct link *link);

/* Notes that it is another cable, or leads elsewhere: it need not be as fast, and its events are forgotten.
 */
void link_recable(struct link *link);

/* Whether it has been active, and `forget` has not accepted that it is down. */
static inline bool link_should_be_up(const struct link *link)
{
    return link->memory.was_active && !link->memory.is_spare;
}

/* Notes a condition that has lasted. Leave it out while it is no fault to be down, as just after boot. */
void link_review_condition(struct link *link, int64_t now_ms);

/* Takes the kinds of value that its module has past a limit, and those that have been so twice running. */
void link_take_alarms(struct link *link, unsigned excesses, unsigned alarms);

/* For a module that has not been read on the present link. */
void link_drop_alarms(struct link *link);

static inline void link_note_matched_settings(struct link *link, unsigned settings)
{
    link->memory.matched_settings |= (uint8_t)settings;
}

/* What may be wrong with the card behind a link. All zeros is nothing known. */
struct card_faults {
    bool has_members; /* of a bond */
    uint8_t dead_members;
    uint32_t pcie_mbps; /* of its worst PCIe link */
    bool pcie_is_below_best;
};

/* Accepts the link and its card as they are now, with its notices, and ends its findings. */
void link_accept(struct link *link, struct card_faults card, int64_t now_ms);

/* What was accepted of its card lasts until that does better. */
void link_review_accepted(struct link *link, struct card_faults card);

/* Makes each source's next reading only a mark, and notes the discontinuity. */
void link_rebase(struct link *link, int64_t now_ms);

/* Notes that other hardware is behind the link. Its totals go on; its history starts afresh, and so does its
 * best rate unless the hardware is of the same model. */
void link_replace_hardware(struct link *link, bool is_same_model, int64_t now_ms);

/*
 * Takes a status whose state is known. `carrier_downs` is how often the driver has lost the carrier since the
 * last one. Returns whether the link has changed.
 */
bool link_take_status(struct link *link, const struct link_status *status, uint64_t carrier_downs,
                      struct sampling when);

/*
 * Takes the wire's counters. Where link-downs are read apart from them, `downs_known_ms` is when; else
 * NEVER_MS. Returns whether someone else has cleared any.
 */
bool link_take_samples(struct link *link, const struct sample_list *samples, int64_t downs_known_ms);

void link_save(const struct link *link, struct state_writer *writer);

/* Takes a record that link_save wrote, and passes over any other. The link must be of the same technology. */
void link_restore(struct link *link, struct state_record *record);
