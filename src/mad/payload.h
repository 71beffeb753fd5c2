/* The fields of each attribute that is read. The caller has checked that the bytes are all there. */
#pragma once

#include "fabric-snmpd/mad/pma.h"

enum { WIDE_ERRORS_BYTES = 176, OPA_STATUS_BYTES = 234 };

static inline uint64_t big_endian(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    while (size--)
        value = value << 8 | *bytes++;
    return value;
}

struct pma_capabilities payload_class_info(uint8_t *data);
struct port_info payload_port_info(uint8_t *data);

/* Adds PortCounters or PortCountersExtended to the sample. The wider reading wins, whichever comes first. */
void payload_counters(uint8_t *data, bool is_extended, const struct pma_capabilities *capabilities,
                      struct sample *sample);

/* Takes the whole MAD: Omni-Path has no gap between header and data. */
void payload_opa_status(const uint8_t *mad, struct sample *sample);
