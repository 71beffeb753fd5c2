/* Compares a RoCE port's MTU, PFC priorities and trust with those of its peers. No I/O. */
#pragma once

#include "peers.h"

/* Call it for every port before any is judged. `is_described_anew` says that its MTU has just been read. */
void settings_health_take(struct port *port, struct rows *qos, const struct settings *settings,
                          bool is_described_anew, int64_t now_ms);

/* Adds what it finds, and returns the causes that it cannot tell of now. */
cause_set settings_health_judge(struct port *port, const struct peer_list *peers,
                                const struct settings *settings, int64_t now_ms, struct verdict *findings);
