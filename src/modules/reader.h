/* Reading the module in a cage, by whichever route its port has. */
#pragma once

#include "cage.h"

#include "fabric-snmpd/mad/keys.h"

/* `nic` is the nic collector's snapshot. */
enum module_route reader_route(const struct cage *cage, const struct settings *settings,
                               struct snapshot *nic);

/* Does the work, and has the cage take the result. A failure that was not to be expected is logged. */
void reader_read(struct cage *cage, enum cage_work work, struct snapshot *nic, struct keys *keys,
                 int64_t interval_ms);
