/* Decodes an LLDP frame (IEEE 802.1AB). Anyone on the wire may have written it. No I/O. */
#pragma once

#include "fabric-snmpd/mib/subnet_mib.h"

#include <net/ethernet.h>

/* The address that no bridge forwards, so that the sender is at the other end of the cable. */
#define LLDP_NEAREST_BRIDGE 0x01, 0x80, 0xc2, 0x00, 0x00, 0x0e
enum { LLDP_ETHERTYPE = 0x88cc };

/* The texts are printable ASCII, and never empty. */
struct lldp_sender {
    uint64_t chassis, port_id; /* hashes of its two IDs, never 0 */
    uint8_t port_id_type;      /* such as a name, or a MAC address */
    uint8_t kind;              /* an enum node_kind; NODE_NONE if it does not say */
    char name[NODE_TEXT_SIZE]; /* its system's, or else its chassis ID */
    char port[NODE_TEXT_SIZE]; /* "Ethernet1/12" */
};

struct lldp_frame {
    struct lldp_sender sender;
    bool has_own_name;   /* false if it gives none, or the one that it came with from the factory */
    uint16_t lifetime_s; /* 0 says that it will send no more */
    uint8_t source[ETH_ALEN];
    uint8_t chassis_mac[ETH_ALEN]; /* zeros if its chassis ID is anything else */
};

/* The bytes start with the Ethernet header. False if they are damaged, or sent to another address. */
bool lldp_frame_decode(const uint8_t *bytes, size_t size, struct lldp_frame *frame);
