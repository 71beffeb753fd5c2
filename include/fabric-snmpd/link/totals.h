/*
 * The totals of one set of counters: each with its sources' marks, whether it may be served, and for traffic
 * the earlier samples that pacing needs. Counters are named by their IDs; one that the set lacks is never
 * served.
 */
#pragma once

#include "fabric-snmpd/link/counter.h"
#include "fabric-snmpd/link/counter_set.h"
#include "fabric-snmpd/store/state.h"

struct sampling {
    int64_t read_ms; /* 0 if it never was */
    int64_t expires_ms;
};

struct totals {
    const struct counter_set *set;
    uint64_t *values;      /* totals_format.h describes them */
    struct mark *marks;    /* but those that are zero or equal to the total */
    uint64_t *joined_with; /* what each counter that was first read after its fellows had then; mostly NULL */
    struct sampling events, traffic;
    int64_t due_ms[PACED_SAMPLES];
    uint16_t mark_count;
    uint8_t source;         /* the best of the last samples */
    uint8_t traffic_source; /* the last to give traffic */
    uint8_t stand_in;       /* a source that counts elsewhere, if it has marks from the present outage */
    bool has_full;          /* any counter is */
    uint16_t usual_flags;   /* only while it is being restored */
};

void totals_init(struct totals *totals, const struct counter_set *set);
void totals_free(struct totals *totals);

/* The bytes that it holds on the heap. */
size_t totals_size(const struct totals *totals);

/* What a list of samples showed, for each ID. */
struct changes {
    uint8_t outcomes[COUNTER_IDS]; /* of enum outcome */
    uint64_t events[COUNTER_IDS];  /* set only where the outcome is a clear or a rise */
    bool has_events, has_traffic;  /* whether any counter of that kind was read */
    bool was_cleared;
    int64_t traffic_ms; /* the time in which the traffic rose; 0 if that is not known */
};

static inline uint64_t changes_events(const struct changes *changes, unsigned counter)
{
    return changes->outcomes[counter] >= OUTCOME_CLEAR ? changes->events[counter] : 0;
}

/* A list with no known reading changes nothing. */
void totals_take(struct totals *totals, const struct sample_list *list, struct changes *changes);

/* Gives a traffic counter that the last samples lacked a value that follows from other totals. */
void totals_derive(struct totals *totals, unsigned counter, uint64_t value);

/* Whether the reading is below its source's mark, but not zero. It is then worth a second read. */
bool totals_has_fallen(const struct totals *totals, enum counter_source source,
                       const struct reading *reading);
bool totals_any_has_fallen(const struct totals *totals, const struct sample *sample);

/*
 * Checks the list's last sample, which has just been decoded from a MAD. A bad one is dropped. So is the
 * first that has fallen, and `is_confirming` then says to read it again; the second counts.
 */
void totals_check_sample(const struct totals *totals, struct sample_list *list, bool is_good,
                         bool *is_confirming);

/* What the source last gave for the counter. False if it has given nothing, or that is still in doubt. */
bool totals_last_reading(const struct totals *totals, enum counter_source source, unsigned counter,
                         uint64_t *value);

bool totals_has_mark(const struct totals *totals, enum counter_source source, unsigned counter);

/* Notes that this program has just set the hardware's counter to zero. */
void totals_note_clear(struct totals *totals, enum counter_source source, unsigned counter, int64_t now_ms);

/* Notes that the device was made anew, and so may count from zero. */
void totals_note_new_device(struct totals *totals);

/* Notes that other hardware is behind the counters: the totals go on, from each source's next reading. */
void totals_forget_marks(struct totals *totals);

/* Whether the counter was in the last samples and is not full. Staleness is the reader's to judge. */
bool totals_serves(const struct totals *totals, unsigned counter);

bool totals_is_full(const struct totals *totals, unsigned counter);
bool totals_has_full(const struct totals *totals);

/* Whether it is full at 16 bits or more, or has become unreadable. A sum without it would graph as "no
 * errors". */
bool totals_spoils_sum(const struct totals *totals, unsigned counter);

uint64_t totals_value(const struct totals *totals, unsigned counter);

/* The counter's samples, oldest first. Those of events are all the same. */
void totals_samples(const struct totals *totals, unsigned counter, uint64_t samples[PACED_SAMPLES]);

/* What a sum must leave out of the counter, so as not to jump when it joined. */
uint64_t totals_joined_with(const struct totals *totals, unsigned counter);

/* When any counter was last read, and when the last goes stale. */
struct sampling totals_sampling(const struct totals *totals);

/* The names of the full counters, separated by commas. */
void totals_list_full(const struct totals *totals, char *text, size_t size);

/* Sets the row's times of counters and traffic. */
void totals_set_times(const struct totals *totals, struct draft row);

/* Sets those times, and each cell whose column names a counter. Data is divided by `words_per_unit`. */
void totals_fill_row(const struct totals *totals, struct draft row, unsigned words_per_unit);

/* Writes a record for the set, and for each counter and mark. */
void totals_save(const struct totals *totals, struct state_writer *writer);

/* Takes such a record. Those of other sets, and of counters that the set lacks, are passed over. */
void totals_restore(struct totals *totals, struct state_record *record);
