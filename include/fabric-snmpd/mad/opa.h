/* Omni-Path's performance management attributes, which libibmad does not know. Each decoder takes a good
 * reply to the request beside it. */
#pragma once

#include "fabric-snmpd/link/details.h"
#include "fabric-snmpd/mad/request.h"

struct request opa_ask_port_status(struct destination to, uint8_t port);

/* `quality` gets 1 to 5, or 0. False, with the reply marked as malformed, if it is about another port. */
bool opa_decode_port_status(struct reply *reply, uint8_t port, struct sample *sample, uint8_t *quality);

/* PortStatus again, with the counters of each VL that an HFI has. */
struct request opa_ask_lane_status(struct destination to, uint8_t port);
void opa_decode_lane_status(const struct reply *reply, struct detail_sample *sample);

/* These two give between them what PortStatus gives, for a range of a switch's ports. */
enum opa_group { OPA_DATA_COUNTERS, OPA_ERROR_COUNTERS };

unsigned opa_ports_in_a_reply(enum opa_group group);
struct request opa_ask_group(struct destination to, enum opa_group group, unsigned first, unsigned count);

/* False, with the reply marked as malformed, if it is about other ports. */
bool opa_check_group(struct reply *reply, enum opa_group group, unsigned first, unsigned count);

/* Adds one port's readings to its sample. The data counters come with its quality. */
void opa_decode_group(const struct reply *reply, enum opa_group group, size_t position, struct sample *sample,
                      uint8_t *quality);

/* The bit that selects a counter for clearing. */
uint32_t opa_clear_select(enum port_counter counter);
