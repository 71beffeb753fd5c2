/* The bounded tables that the default context has of the subnets. */
#pragma once

#include "switch_rows.h"

void subnet_rows_add_switch(struct snapshot *snapshot, const struct ib_switch *sw,
                            const struct switch_summary *summary, int64_t expires_ms);

/* The subnets and the worst links. Each port must have its health. */
void subnet_rows_add(struct snapshot *snapshot, const struct judge *judge, int64_t expires_ms);
