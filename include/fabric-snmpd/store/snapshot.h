/* A snapshot: the tables of one writer and its report on itself, as one file in the run directory. */
#pragma once

#include "fabric-snmpd/store/rows.h"
#include "fabric-snmpd/store/run_dir.h"
#include "fabric-snmpd/util/log.h"

#include <sys/stat.h>

enum { SNAPSHOT_MAX_TABLES = 6 };

struct schema {
    const char *name;                                /* the file is NAME.snapshot */
    const struct table *tables[SNAPSHOT_MAX_TABLES]; /* those not used are NULL */
};

enum report_state { REPORT_OK = 1, REPORT_NO_HARDWARE, REPORT_FAILING, REPORT_STARTING };

struct report {
    int64_t state; /* an enum report_state */
    int64_t published_ms;
    int64_t expires_ms; /* after this, the writer is presumed dead or stuck */
    int64_t succeeded_ms;
    int64_t interval_ms;
    int64_t configured_interval_ms;
    int64_t duration_ms;
    int64_t is_partial;         /* it still awaits the first result of another collector */
    char error[MESSAGE_SIZE];   /* the latest, even if it has ended */
    char missing[MESSAGE_SIZE]; /* hardware that the operator expects and that is not there */
};

struct snapshot {
    const struct schema *schema;
    struct run_path path;
    uint64_t layout;
    struct report report;
    struct rows tables[SNAPSHOT_MAX_TABLES];
    void *mapping;
    struct stat mapped;   /* the file that is mapped */
    struct stat examined; /* the file last looked at, valid or not */
    bool is_refused;      /* that file was not valid */
};

/* Starts with empty tables and the state REPORT_STARTING, for building or for loading. */
void snapshot_init(struct snapshot *snapshot, const struct schema *schema, const char *run_dir);

/* NULL if the schema does not have this table. */
struct rows *snapshot_rows(struct snapshot *snapshot, const struct table *table);

/* Seals the rows and replaces the file. Returns 0 or a negative errno. */
int snapshot_write(struct snapshot *snapshot);

/* Frees the rows of a snapshot that was built. */
void snapshot_clear(struct snapshot *snapshot);

/* Points the snapshot into a file's bytes. False, with nothing changed, if they are not of this layout. */
bool snapshot_parse(struct snapshot *snapshot, void *bytes, size_t size);

/*
 * Maps the file if it has changed, which invalidates positions in the old rows. Returns 0, -EBADMSG for a
 * damaged or foreign file, or another negative errno. After an error the older data stays, and goes stale.
 */
int snapshot_refresh(struct snapshot *snapshot);

void snapshot_unmap(struct snapshot *snapshot);
