/* Omni-Path's attributes, which libibmad does not know. Each decoder takes a good reply to the request beside
 * it. */
#pragma once

#include "fabric-snmpd/link/details.h"
#include "fabric-snmpd/link/far_end.h"
#include "fabric-snmpd/mad/request.h"

enum { OPA_PORT_INFO = 0x15, OPA_CABLE_INFO = 0x32, OPA_PORT_STATE_INFO = 0x87 };

/* Where a PortInfo has keys and addresses, from the start of the attribute. It has two P_Keys, and an IPv6
 * address followed by an IPv4 one. */
enum {
    OPA_PORT_INFO_AT_P_KEYS = 26,
    OPA_PORT_INFO_AT_M_KEY = 112,
    OPA_PORT_INFO_AT_IP_ADDRESSES = 176,
    OPA_PORT_INFO_AT_FAR_GUID = 208,
};

struct request opa_ask_port_status(struct destination to, uint8_t port);

/* `quality` gets 1 to 5, or 0. False, with the reply marked as malformed, if it is about another port. */
bool opa_decode_port_status(struct reply *reply, uint8_t port, struct sample *sample, uint8_t *quality);

/* Of the local port. `to` has its P_Key. */
struct request opa_ask_port_state(struct destination to);

/* The lanes that still carry data in the narrower direction; 0 without a link. */
uint8_t opa_decode_lanes(const struct reply *reply);

/* PortStatus again, with the counters of each VL that an HFI has. */
struct request opa_ask_lane_status(struct destination to, uint8_t port);
void opa_decode_lane_status(const struct reply *reply, struct detail_sample *sample);

/* Of the local port, which knows its neighbour from the link's training. */
struct request opa_ask_port_info(struct destination to);

struct opa_neighbour {
    struct far_end far; /* its GUID is 0 without a link */
    uint8_t down_reason, far_down_reason;
};

struct opa_neighbour opa_decode_neighbour(const struct reply *reply);

/* Writes "" for 0, which is none. */
void opa_describe_down_reason(uint8_t reason, char *text, size_t size);

/* Of the local port's module. The bytes must lie within one half of a page, and come at OPA_SMP_DATA_OFFSET.
 */
enum { MOST_CABLE_INFO_BYTES = 64 };
struct request opa_ask_cable_info(struct destination to, unsigned page, unsigned offset, unsigned size);

/* What such a request asks for, once it is encoded. */
struct module_part opa_find_module_part(const uint8_t *request);
