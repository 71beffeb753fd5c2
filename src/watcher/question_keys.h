/* Which M_Key goes with each of the planner's questions. */
#pragma once

#include "protocol.h"

/* `has_more_keys` says whether a neighbour that stays silent may take another. */
uint64_t question_key(const struct sweep *sweep, const struct question *question, bool *has_more_keys);
