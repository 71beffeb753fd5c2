/*
 * Runs the daemon's real collectors on the model's clock. Each life of the daemon is a child process, so that
 * it knows only what its predecessor wrote to the state and to the memory.
 */
#pragma once

#include "fabric-snmpd/util/settings.h"

/* Plays episodes and scores each sweep until that time. False if a life crashed. */
bool lives_run(const struct settings *settings, int64_t end_ms);
