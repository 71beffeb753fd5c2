/*
 * A writer's two files: its snapshot, and its state. The state is written first, so no total is ever served
 * that a successor would not know.
 */
#pragma once

#include "fabric-snmpd/store/snapshot.h"
#include "fabric-snmpd/store/state.h"

struct publisher {
    const char *run_dir;
    struct snapshot snapshot; /* the caller fills its rows and its report */
    struct fault fault;
    int current_fd, previous_fd;
};

void publisher_init(struct publisher *publisher, const struct schema *schema, const char *run_dir);

/* Gives `restore` the records of a predecessor's state. One that cannot be used is logged. */
void publisher_restore(const struct publisher *publisher, state_restorer *restore, void *context);

/* Sets the report's state: failing if `error` is a text that is not empty. */
void publisher_report(struct publisher *publisher, bool has_hardware, const char *error, int64_t now_ms);

/*
 * Writes the state, unless `save` is NULL, then the snapshot, and empties the rows. A lasting failure is
 * logged once, and readers are told of it.
 */
void publisher_publish(struct publisher *publisher, state_saver *save, const void *context);

/* The same, with a further file that `write_more` writes after the state. That returns 0 or a negative errno.
 */
void publisher_publish_with(struct publisher *publisher, state_saver *save, const void *context,
                            int (*write_more)(void *more), void *more);
