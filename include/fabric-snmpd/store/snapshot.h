/* A snapshot: the tables of one writer and its report on itself, as one file in the run directory. */
#pragma once

#include "fabric-snmpd/store/mapped_file.h"
#include "fabric-snmpd/store/new_file.h"
#include "fabric-snmpd/store/rows.h"
#include "fabric-snmpd/util/log.h"

struct schema {
    const char *name; /* the file is NAME.snapshot */
    const struct table *const *tables;
    size_t table_count;
    bool shares_cells; /* as in struct rows */
};

enum report_state { REPORT_OK = 1, REPORT_NO_HARDWARE = 2, REPORT_FAILING = 3, REPORT_STARTING = 4 };

struct report {
    int64_t state; /* an enum report_state */
    int64_t published_ms;
    int64_t expires_ms; /* after this, the writer is presumed dead or stuck */
    int64_t succeeded_ms;
    int64_t interval_ms;
    int64_t configured_interval_ms;
    int64_t duration_ms;
    int64_t epoch_ms;         /* of a switch: when its sysUpTime was 0, which may be before this boot */
    char error[MESSAGE_SIZE]; /* the latest, even if it has ended */
    int64_t health;           /* an enum health for what no row shows, such as a card with no driver; or 0 */
    int64_t cause;            /* of that: an enum cause */
    char reason[MESSAGE_SIZE];
    char memory_fault[MESSAGE_SIZE]; /* why its memory cannot be kept, while that lasts */
    char unserved[MESSAGE_SIZE];     /* the devices that have no row, and why */
};

/*
 * The start of a snapshot file. For each table, in the schema's order, the data of its rows follows; and
 * then, for each, the starts of its rows.
 */
struct snapshot_header {
    uint64_t checksum; /* of the rest of the header, seeded with the layout */
    struct report report;
    struct rows_summary tables[];
};

struct snapshot {
    const struct schema *schema;
    struct mapped_file file;
    uint64_t layout;
    struct report report;
    struct rows *tables; /* one for each of the schema's */
    bool is_loaded;      /* its rows lie in bytes that it does not own */
};

/* Starts with empty tables and the state REPORT_STARTING, for building or for loading. */
void snapshot_init(struct snapshot *snapshot, const struct schema *schema, const char *run_dir);

/* The table must be one of the schema's. */
struct rows *snapshot_rows(struct snapshot *snapshot, const struct table *table);

size_t snapshot_header_size(const struct snapshot *snapshot);
uint64_t snapshot_header_checksum(const struct snapshot *snapshot, const struct snapshot_header *header);

/* Seals the rows and replaces the file. Returns 0 or a negative errno. */
int snapshot_write(struct snapshot *snapshot);

/* Seals the rows, and writes the snapshot as part of a larger file. Returns its size. */
size_t snapshot_append(struct snapshot *snapshot, struct new_file *file);

/* Empties the tables of a snapshot that was built. */
void snapshot_clear(struct snapshot *snapshot);

/* Points the snapshot into a file's bytes. False, with nothing changed, if they are not of this layout. */
bool snapshot_parse(struct snapshot *snapshot, void *bytes, size_t size);

/*
 * Maps the file if it has changed, which invalidates positions in the old rows. Returns 0, -EBADMSG for a
 * damaged or foreign file, or another negative errno. After an error the older data stays, and goes stale.
 */
int snapshot_refresh(struct snapshot *snapshot);

/* Lets go of the file, or of the rows that were built. The snapshot cannot be used after that. */
void snapshot_free(struct snapshot *snapshot);
