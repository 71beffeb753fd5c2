/* The intended cabling, as a file says it: `ibnetdiscover`'s output, or CSV. Nothing here knows the fabric.
 */
#pragma once

#include "fabric-snmpd/util/log.h"

/* Its texts are printable, and are given as where they start in the plan's `texts`. */
struct plan_end {
    uint64_t guid; /* of the node or of its port; 0 if the file has none */
    uint32_t name, port;
};

struct plan_cable {
    struct plan_end ends[2];
    uint32_t line;
    bool is_discovered;   /* its names are descriptions, and its ports are true numbers */
    bool leads_to_switch; /* as far as the file says */
};

/* Lines that are passed over. Only the first few are named. */
struct plan_complaints {
    size_t count;
    char text[MESSAGE_SIZE];
};

void plan_complain(struct plan_complaints *complaints, uint32_t line, const char *format, ...) PRINTF_LIKE(3);

/* All zeros is empty. */
struct plan {
    struct plan_cable *cables;
    size_t count, capacity;
    char *texts;
    size_t used, room;
    struct plan_complaints complaints;
};

/* Keeps at most 127 bytes of the text, without the blanks around it. Returns where. */
uint32_t plan_keep_text(struct plan *plan, const char *text, size_t length);

void plan_add_cable(struct plan *plan, struct plan_cable cable);
void plan_free(struct plan *plan);

static inline const char *plan_text(const struct plan *plan, uint32_t start)
{
    return plan->texts + start;
}
