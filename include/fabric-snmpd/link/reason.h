/* The words for a verdict. They are made only here, and nothing parses them. */
#pragma once

#include "fabric-snmpd/link/finding.h"
#include "fabric-snmpd/link/totals.h"
#include "fabric-snmpd/mib/fabric_mib.h"
#include "fabric-snmpd/store/rows.h"

/* What the words need to know of the thing that was judged. Any member may be NULL where no finding needs it.
 */
struct subject {
    const char *name;            /* by which `forget` knows it */
    const char *far_end;         /* NULL if that is not known */
    bool has_expected_rate;      /* a flag asks for more, so `forget` would not help */
    const struct totals *totals; /* whose full counters a well link names */

    /* Writes how to clear a full counter. */
    void (*advise_clearing)(const void *owner, enum port_counter counter, char *text, size_t size);
    const void *owner;
};

/* "link is down, to leaf1 port 3; if that is meant, ..." is a statement, its far end, and remarks. */
struct reason {
    char text[MESSAGE_SIZE];
    struct reason_marks marks;
};

/* Says what the worst finding is. Of the others it names only flapping, and the remarks on a well link. */
struct reason reason_of(const struct verdict *verdict, const struct subject *subject);

struct reason reason_of_finding(const struct finding *finding, const struct subject *subject);

/* Stores the text, and where its parts are if it has several. view_reason() reads them back. */
void reason_set_cells(const struct reason *reason, struct draft row, size_t text_column, size_t parts_column);
