/*
 * Where totals keep their marks. Most of a healthy link's are zero or plain, which is equal to the total, and
 * those take no room in the list.
 */
#pragma once

#include "fabric-snmpd/link/totals.h"

/* One that is not set, if there is none. */
struct mark marks_get(const struct totals *totals, enum counter_source source, size_t position);

void marks_put(struct totals *totals, const struct mark *mark);

/* Sets the total of the mark's counter, and puts the mark. No total may be set in any other way. */
void marks_set_total(struct totals *totals, const struct mark *mark, uint64_t total);

/* Moves the plain mark at that position, if there is one, to the list. */
void marks_list_plain(struct totals *totals, size_t position);

/* Forgets the source's marks at the positions below `end`. */
void marks_forget(struct totals *totals, enum counter_source source, size_t end);
