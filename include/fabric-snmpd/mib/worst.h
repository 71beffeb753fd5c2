/* The worst of many things' health, which is a node's or a switch's own. */
#pragma once

#include "fabric-snmpd/mib/fabric_mib.h"

struct worst {
    enum health health;
    enum cause cause;
    size_t equals; /* how many other things are as bad */
    char reason[MESSAGE_SIZE];
    struct reason_marks marks; /* of that */
};

/* `reason` stands if nothing is unwell. */
struct worst worst_start(const char *reason);

/* Of things that are as bad, the first is named. An unused one counts as ok. `subject` may be "". */
void worst_add(struct worst *worst, enum health health, enum cause cause, const char *subject,
               const char *reason);

/* The same for a reason whose parts are known. */
void worst_add_marked(struct worst *worst, enum health health, enum cause cause, const char *subject,
                      const char *reason, struct reason_marks marks);

/* Ends the reason with the count of the others. */
void worst_finish(struct worst *worst);
