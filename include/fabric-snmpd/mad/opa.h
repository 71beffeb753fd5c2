/* Omni-Path's attributes, which libibmad does not know. Each decoder takes a good reply to the request beside
 * it. */
#pragma once

#include "fabric-snmpd/link/sample.h"
#include "fabric-snmpd/mad/request.h"

struct request opa_ask_port_status(struct destination to, uint8_t port);

/* `quality` gets 1 to 5, or 0. False, with the reply marked as malformed, if it is about another port. */
bool opa_decode_port_status(struct reply *reply, uint8_t port, struct sample *sample, uint8_t *quality);

/* Of the local port. `to` has its P_Key. */
struct request opa_ask_port_state(struct destination to);

/* The lanes that still carry data in the narrower direction; 0 without a link. */
uint8_t opa_decode_lanes(const struct reply *reply);
