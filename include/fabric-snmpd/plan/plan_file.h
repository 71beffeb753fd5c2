/* The file that --plan names, in any of its formats and encodings. */
#pragma once

#include "fabric-snmpd/plan/plan.h"

#include <sys/stat.h>

/* With its path set and all else zero, it has not been read. */
struct plan_file {
    const char *path; /* NULL for none */
    struct stat read;
    struct plan plan;
    uint32_t version;   /* it rises with each plan that is taken */
    struct fault fault; /* why it cannot be used. The older plan then stays. */
};

/* Reads the file if it has changed, and logs any trouble. */
void plan_file_refresh(struct plan_file *file);

/* Fills an empty plan. The text is on the heap with a zero after it, and is freed. Returns why it is no plan
 * at all, or NULL. */
const char *plan_parse(struct plan *plan, char *text, size_t size);
