/* A port's health: a pure function of its history, of what is expected of it, and of the time. */
#pragma once

#include "port.h"

struct verdict {
    enum health health;
    char reason[MESSAGE_SIZE];
};

/* `expected_mbps` is the rate from --expect-rate, or 0. */
struct verdict health_judge(const struct port *port, uint32_t expected_mbps, int64_t now_ms);
