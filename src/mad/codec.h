/* The wire formats of InfiniBand and Omni-Path MADs. Pure functions, which trust nothing in a reply. */
#pragma once

#include "fabric-snmpd/mad/pma.h"

enum { IB_MAD_BYTES = 256, OPA_MAD_BYTES = 2048 };

const char *codec_name(enum pma_request request);

/* Fills IB_MAD_BYTES of `mad`, and returns how many of them to send. */
size_t codec_encode(const struct pma_query *query, enum pma_request request, uint8_t *mad);

/* The half of the transaction ID that the kernel leaves alone; 0 if the MAD is too short to have one. */
uint32_t codec_transaction(const uint8_t *mad, size_t size);

enum reply {
    REPLY_GOOD,    /* the query has its results */
    REPLY_AGAIN,   /* busy or redirected: send it again, to the address now in the exchange */
    REPLY_REFUSED, /* with an error status */
    REPLY_MALFORMED,
};

/* Decodes the reply to one of the query's requests. `status` gets the MAD's status, for a message. */
enum reply codec_decode(struct pma_query *query, enum pma_request request, const uint8_t *mad, size_t size,
                        unsigned *status);
