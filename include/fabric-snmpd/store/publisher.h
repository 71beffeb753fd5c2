/*
 * A writer's two files: its snapshot, and its state, which is what it needs to carry on after a restart.
 * The state is written first, so no total is ever served that a successor would not know.
 */
#pragma once

#include "fabric-snmpd/store/snapshot.h"

#include <sys/uio.h>

enum { STATE_MAX_PARTS = 80 };

struct publisher {
    const char *run_dir;
    uint64_t state_layout;
    struct snapshot snapshot; /* the caller fills its rows and its report */
    struct fault fault;
    int current_fd, previous_fd;
};

/* `state_layout` is a hash of all that gives the state's bytes their meaning. */
void publisher_init(struct publisher *publisher, const struct schema *schema, const char *run_dir,
                    uint64_t state_layout);

/*
 * Loads the parts of a predecessor's state, each into memory that the caller owns. False, with every part
 * empty, if there is none, or it is damaged or of another layout.
 */
bool publisher_restore(const struct publisher *publisher, struct iovec *parts, size_t count);

/* Sets the report's state: failing if `error` is a text that is not empty. */
void publisher_report(struct publisher *publisher, bool has_hardware, const char *error, int64_t now_ms);

/* Writes the state, if it has parts, then the snapshot, and empties the rows. Logs a lasting failure once. */
void publisher_publish(struct publisher *publisher, const struct iovec *parts, size_t count);
