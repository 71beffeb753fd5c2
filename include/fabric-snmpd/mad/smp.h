/* InfiniBand's subnet management attributes. Each decoder takes a good reply to the request beside it. */
#pragma once

#include "fabric-snmpd/link/link.h"
#include "fabric-snmpd/mad/request.h"

enum { SMP_NODE_DESCRIPTION = 0x10, SMP_NODE_INFO = 0x11, SMP_PORT_INFO = 0x15, SMP_SM_INFO = 0x20 };

/* Where keys and GUIDs lie, from the start of an attribute. */
enum { PORT_INFO_AT_M_KEY = 0 };
enum { NODE_INFO_AT_SYSTEM_GUID = 4, NODE_INFO_AT_GUID = 12, NODE_INFO_AT_PORT_GUID = 20 };

/* Its M_Key is never decoded. */
struct request smp_ask_port_info(const struct route *route, uint8_t port);

/* What a switch has only on its port 0. */
struct port_address {
    uint64_t subnet_prefix;
    uint32_t capabilities, capabilities2;
    uint16_t lid, sm_lid; /* 0 until a subnet manager has set them */
    bool has_high_lid;    /* Omni-Path's, above 0xBFFF; `lid` is then 0 */
};

struct port_address smp_decode_address(struct reply *reply);
struct link_setup smp_decode_setup(struct reply *reply, const struct port_address *address);

/* Whether its M_Key's level is one at which a Get without the key is dropped, and sends a trap. */
bool smp_decode_is_protected(struct reply *reply);

/* The state is LINK_UNKNOWN if the reply's is none of InfiniBand's. */
struct link_status smp_decode_status(struct reply *reply, const struct port_address *address);

struct request smp_ask_node_info(const struct route *route);
struct request smp_ask_node_info_by_lid(uint16_t lid);

struct node_info {
    uint64_t guid, port_guid;
    uint32_t vendor_id, device_id;
    enum node_kind kind;
    uint8_t port_count;
    uint8_t port; /* by which the request came in */
};

/* False, with the reply marked as malformed, for a node that cannot be. */
bool smp_decode_node_info(struct reply *reply, struct node_info *node);
bool smp_check_node(struct reply *reply, const struct node_info *node);

enum { NODE_DESCRIPTION_BYTES = 64, NODE_DESCRIPTION_SIZE = NODE_DESCRIPTION_BYTES + 1 };

struct request smp_ask_description(const struct route *route);

/* The text is made printable, and trimmed. */
void smp_decode_description(const struct reply *reply, char text[NODE_DESCRIPTION_SIZE]);
void smp_take_description(const uint8_t *bytes, char text[NODE_DESCRIPTION_SIZE]);

/* SMInfo: by the route, unless that is NULL. Its SM_Key is never decoded. */
enum { MANAGER_IS_MASTER = 3 };
struct request smp_ask_manager(uint16_t lid, const struct route *route);

/* The port GUID of the subnet manager; 0 unless it is the master. */
uint64_t smp_decode_master(const struct reply *reply);
