/* Every table as one JSON object on standard output. docs/status.md gives the format. */
#pragma once

#include "fabric-snmpd/query/view.h"

void status_json_print(struct view *view);

/* The same two keys that lead the whole object, for when there is no daemon. */
void status_json_print_unknown(const char *reason);

struct row_filter {
    bool (*keeps)(struct row_ref row, const void *context); /* NULL keeps all */
    const void *context;
};

/* Prints an object that has only these tables. */
void status_json_print_tables(struct view *view, const struct table *const *tables, size_t count,
                              struct row_filter filter);

void status_json_print_text(const char *text);

/* One object, with the rows of one port. */
void status_json_print_port(struct view *view, uint32_t index);
