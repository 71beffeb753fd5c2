/* Where totals keep their marks. Most of a healthy link's are zero, and those take no room in the list. */
#pragma once

#include "fabric-snmpd/link/totals.h"

/* One that is not set, if there is none. */
struct mark marks_get(const struct totals *totals, enum counter_source source, size_t position);

void marks_put(struct totals *totals, const struct mark *mark);

/* Forgets the source's marks at the positions below `end`. */
void marks_forget(struct totals *totals, enum counter_source source, size_t end);
