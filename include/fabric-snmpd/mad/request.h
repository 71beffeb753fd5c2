/* A management datagram (MAD) of any kind: its header, and what a reply to it means. Pure, and trusting
 * nothing. */
#pragma once

#include "fabric-snmpd/util/base.h"

enum { IB_MAD_BYTES = 256, OPA_MAD_BYTES = 2048, MAD_HEADER_BYTES = 24, MAD_DATA_OFFSET = 64 };
enum { OPA_SMP_DATA_OFFSET = 176, OPA_BY_LID_DATA_OFFSET = 32, REGISTER_OFFSET = 36 };

/* Where the fields of the header lie: InfiniBand's specification, sections 13.4.2 and 14.2.1. Every class but
 * the PMA's has a key after the header. */
enum {
    MAD_AT_BASE_VERSION = 0,
    MAD_AT_CLASS = 1,
    MAD_AT_CLASS_VERSION = 2,
    MAD_AT_METHOD = 3,
    MAD_AT_STATUS = 4,
    MAD_AT_HOPS = 7,
    MAD_AT_TRANSACTION = 8,
    MAD_AT_ATTRIBUTE = 16,
    MAD_AT_MODIFIER = 20,
    MAD_AT_KEY = 24,
    MAD_AT_ROUTE_LIDS = 32,
    OPA_MAD_AT_FIRST_HOP = 41,
    MAD_AT_FIRST_HOP = 129,
};
enum { MAD_STATUS_BUSY = 1, MAD_STATUS_REDIRECT = 2, MAD_STATUS_DIRECTION = 0x8000 };

enum { PERMISSIVE_LID = 0xffff, FIRST_MULTICAST_LID = 0xc000, MOST_HOPS = 63 };

enum request_class {
    CLASS_SMP_BY_ROUTE, /* to a subnet management agent, which needs no LID for this */
    CLASS_SMP_BY_LID,
    CLASS_PMA, /* to a performance management agent */
    CLASS_OPA_PMA,
    CLASS_OPA_SMP, /* by directed route */
    CLASS_OPA_SMP_BY_LID,
    CLASS_NVIDIA, /* to the firmware of NVIDIA's cards and switches */
    CLASS_COUNT,
};

struct class_traits {
    uint8_t number, version;
    bool is_smp;
};

extern const struct class_traits class_traits[CLASS_COUNT];

/* The port by which a directed route leaves each node, this one first. With no hops it ends at the local
 * port. */
struct route {
    uint8_t hops;
    uint8_t ports[MOST_HOPS];
};

struct destination {
    uint16_t lid, pkey_index;
    uint8_t service_level;
    uint32_t queue_pair, queue_key; /* 0 for those of the class */
    const struct route *route;      /* only lent; NULL for no hops */
};

struct request {
    const char *name; /* of the attribute, for a message */
    enum request_class kind;
    bool is_set;
    bool has_port_mask; /* Omni-Path's, which fills `data` */
    uint16_t attribute;
    uint16_t reply_bytes; /* the fewest that hold every field that will be read */
    uint32_t modifier;
    uint64_t m_key;
    uint8_t data[32]; /* the start of the attribute; the rest is zeros */
    struct destination to;
};

/* Fills IB_MAD_BYTES of `mad`, and returns how many of them to send. */
size_t request_encode(const struct request *request, uint32_t transaction, uint8_t *mad);

/* The part of a module's memory that a request asks for, and where it lies in the reply. */
struct module_part {
    unsigned page, offset, size;
    unsigned reply_offset;
};

enum reply_kind {
    REPLY_GOOD,
    REPLY_AGAIN,   /* busy or redirected */
    REPLY_REFUSED, /* with an error status */
    REPLY_MALFORMED,
    REPLY_SILENCE,
    REPLY_NOT_SENT, /* or the device failed meanwhile */
};

struct reply {
    enum reply_kind kind;
    unsigned status;           /* the MAD's, after a refusal */
    int error;                 /* an errno, after REPLY_NOT_SENT */
    uint8_t mad[IB_MAD_BYTES]; /* padded with zeros; libibmad's getters take no const, and read whole words */

    /* All of it, for Omni-Path's longer ones. It is only lent, until the exchange's callback returns. */
    const uint8_t *whole;
};

/* The half of the transaction ID that the kernel leaves alone; 0 if the MAD is too short to have one. */
uint32_t reply_transaction(const uint8_t *mad, size_t size);

/* Judges the bytes that came back for a request. A redirection changes the request's destination. */
void reply_decode(struct reply *reply, struct request *request, const uint8_t *mad, size_t size);

/* Says why a reply is not good: "PortCounters: no answer". */
void reply_describe(const struct reply *reply, const struct request *request, char *text, size_t size);

/* 0 for a LID that no MAD can be sent to. */
static inline uint16_t unicast_lid(uint64_t lid)
{
    return lid < FIRST_MULTICAST_LID ? (uint16_t)lid : 0;
}

static inline uint64_t big_endian(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    while (size--)
        value = value << 8 | *bytes++;
    return value;
}
