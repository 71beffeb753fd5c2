/* A port's rows in each table that it belongs to. */
#pragma once

#include "health.h"

struct port_rows {
    struct snapshot *snapshot;
    const struct port *port;
    struct verdict verdict;
    uint32_t expected_mbps;
    int64_t now_ms;
    int64_t expires_ms; /* of whatever is judged now */
};

void port_rows_add(const struct port_rows *rows);
void port_rows_add_if_mib(const struct port_rows *rows);

/* Starts the port's row in a table that has its index, with the expiry of each source. */
struct draft port_rows_begin(const struct port_rows *rows, const struct table *table);
