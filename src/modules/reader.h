/* Reading the module in a cage, by whichever route its port has. */
#pragma once

#include "cage.h"

enum module_route reader_route(const struct cage *cage, const struct settings *settings);

/* Does the work, and has the cage take the result. A failure that was not to be expected is logged. */
void reader_read(struct cage *cage, enum cage_work work, int64_t interval_ms);
