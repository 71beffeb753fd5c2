/*
 * A port's further counters: PCIe errors, bit errors, pauses and virtual lanes. A detail is one row of
 * totals, and exists once a source has given any of them. Only PCIe errors and errors left after FEC bear on
 * a verdict.
 */
#pragma once

#include "fabric-snmpd/link/link.h"

enum { MOST_DETAIL_READINGS = 96, MOST_DETAIL_NUMBER = 15 };

/* What one source gave at one moment, for any number of details. */
struct detail_sample {
    enum counter_source source;
    struct sampling when;
    int64_t interval_ms, transit_ms; /* as in a list of samples */
    bool has_totals;
    bool has_links_fec_errors; /* since the counters of the wire lack them */
    bool excuses_fatal_errors;
    size_t count;
    struct detail_reading {
        uint64_t value;
        uint8_t counter, bits;
        uint8_t number; /* of the lane, the priority or the VL; else 0 */
    } readings[MOST_DETAIL_READINGS];
};

/* A second reading of the same thing is passed over. */
void detail_sample_add(struct detail_sample *sample, enum port_counter counter, unsigned number,
                       uint64_t value, unsigned bits);

/* All zeros is none. */
struct details {
    struct detail *first;
};

void details_free(struct details *details);

/* It tells the link of new PCIe errors. */
void details_take(struct details *details, const struct detail_sample *sample, struct link *link);

/* Gives the link the errors left after FEC that only its details count. Call it before each verdict. */
void details_pass_fec_errors(struct details *details, struct link *link, int64_t now_ms);

/* As totals_forget_marks. */
void details_forget_marks(struct details *details);

/* Adds a row for each that is fresh. PCIe errors go into the adapter's row instead. */
void details_add_rows(const struct details *details, const struct link *link, struct draft adapter,
                      struct snapshot *snapshot, const char *name, int64_t now_ms);

void details_save(const struct details *details, struct state_writer *writer);

/* Takes the first record that details_save wrote, and every record after it. False for an earlier one. */
bool details_restore(struct details *details, struct state_record *record);
