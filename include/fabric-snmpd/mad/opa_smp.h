/*
 * Omni-Path's subnet management attributes. Each decoder takes a good reply to the request beside it. A
 * request goes to the LID of its destination, or by its route if that has no LID. Each needs the index of a
 * P_Key.
 */
#pragma once

#include "fabric-snmpd/link/far_end.h"
#include "fabric-snmpd/mad/smp.h"

enum { OPA_PORT_INFO = 0x15, OPA_CABLE_INFO = 0x32, OPA_PORT_STATE_INFO = 0x87 };

/* Where a PortInfo has keys and addresses, from the start of the attribute. It has two P_Keys, and an IPv6
 * address followed by an IPv4 one. */
enum {
    OPA_PORT_INFO_AT_P_KEYS = 26,
    OPA_PORT_INFO_AT_M_KEY = 112,
    OPA_PORT_INFO_AT_IP_ADDRESSES = 176,
    OPA_PORT_INFO_AT_FAR_GUID = 208,
};

/* The start of a reply's attribute. */
const uint8_t *opa_data(const struct reply *reply);

struct request opa_ask_node_info(struct destination to);

/* False, with the reply marked as malformed, for a node that cannot be. */
bool opa_decode_node_info(struct reply *reply, struct node_info *node);

struct request opa_ask_description(struct destination to);

/* SMInfo. It has no data, since the manager would take that for a rival's. Its SM_Key is never decoded. */
struct request opa_ask_manager(struct destination to);

/* The port GUID of the fabric manager; 0 unless it is the master. */
uint64_t opa_decode_master(const struct reply *reply);

/* PortStateInfo. To a host, port 0 is the one by which the request came in. */
enum { OPA_STATES_IN_A_REPLY = 128 };
struct request opa_ask_states(struct destination to, unsigned first, unsigned count);

struct opa_state {
    uint8_t state, physical_state;
    uint8_t lanes; /* that still carry data in the narrower direction; 0 without a link */
    uint8_t sending_lanes;
    uint8_t offline_reason;
};

struct opa_state opa_decode_state(const struct reply *reply, size_t position);

/* Its M_Key is never decoded. */
struct request opa_ask_port_info(struct destination to, uint8_t port);

/* Only of a host, or of a switch's port 0. */
struct port_address opa_decode_address(const struct reply *reply);

/* The rate is that of the lanes that still carry data. */
struct link_status opa_decode_status(const struct reply *reply, const struct port_address *address);
struct link_setup opa_decode_setup(const struct reply *reply);

/* A port knows its neighbour from the link's training. */
struct opa_neighbour {
    struct far_end far; /* its GUID is 0 without a link */
    uint8_t down_reason, far_down_reason;
};

struct opa_neighbour opa_decode_neighbour(const struct reply *reply);

/* Why a link is not active. 0 is no reason. */
struct opa_reasons {
    uint8_t down, far_down; /* for which it last went down, as each end has it */
    uint8_t offline, initialize;
    bool has_cage;
};
enum { OPA_OFFLINE_UNWIRED = 1, OPA_OFFLINE_NO_MODULE = 2, OPA_OFFLINE_TRANSIENT = 15 };

struct opa_reasons opa_decode_reasons(const struct reply *reply);

/* Writes "" for 0, which is none. */
void opa_describe_down_reason(uint8_t reason, char *text, size_t size);

/* Why it is down, and why the fabric manager keeps it in Initialize. NULL if no reason tells anything. */
const char *opa_explain_down(const struct opa_reasons *reasons);
const char *opa_explain_initialize(const struct opa_reasons *reasons);

/* The bytes of a port's module must lie within one half of a page. */
enum { MOST_CABLE_INFO_BYTES = 64 };
struct request opa_ask_cable_info(struct destination to, uint8_t port, unsigned page, unsigned offset,
                                  unsigned size);

/* What such a request asks for, once it is encoded. */
struct module_part opa_find_module_part(const uint8_t *request);
