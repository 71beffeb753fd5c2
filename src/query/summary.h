/* The collector table and the node's health. A reader works these out, since a dead collector cannot. */
#pragma once

#include "fabric-snmpd/query/snapshots.h"

/* Replaces the rows of `summary` with those that hold at `now_ms`. */
void summary_build(struct snapshot *summary, struct snapshots *snapshots, int64_t now_ms);

/* Fills fabNoticeTable of a summary that has just been built. Few requests need it. */
void summary_add_notices(struct snapshot *summary, struct snapshots *snapshots, int64_t now_ms);
