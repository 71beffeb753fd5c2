/*
 * The process's one socket for LLDP frames. Nothing is ever sent on it. It is bound to LLDP's type, so other
 * traffic never touches it, and the kernel gives lldpd its own copy of each frame.
 */
#pragma once

#include "fabric-snmpd/device/lldp_frame.h"

/* It takes CAP_NET_RAW, which nothing else here needs. The socket hears nothing until the first listen. */
void lldp_socket_open(void);

/* Whether that was called, even if it failed. */
bool lldp_socket_is_wanted(void);

/* Makes a netdev let LLDP in, for as long as the socket lasts. Returns 0 or a negative errno. */
int lldp_socket_listen(uint32_t netdev_index);

typedef void lldp_taker(uint32_t netdev_index, const struct lldp_frame *frame, void *context);

/* Gives the sound frames that have come since the last call, on any netdev. It never waits. */
void lldp_socket_read(lldp_taker *take, void *context);
