#include "fabric-snmpd/device/vpd.h"

#include <string.h>

/* PCI Local Bus Specification 3.0, appendix I. */
enum { TAG_NAME = 0x82, TAG_READ_ONLY = 0x90, TAG_WRITABLE = 0x91, HEADER_BYTES = 3 };

static void decode_fields(struct vpd *vpd, const uint8_t *field, const uint8_t *end)
{
    for (; end - field >= HEADER_BYTES && end - field - HEADER_BYTES >= field[2];
         field += HEADER_BYTES + field[2]) {
        if (!memcmp(field, "PN", 2))
            text_copy_field(vpd->part, sizeof vpd->part, field + HEADER_BYTES, field[2]);
        if (!memcmp(field, "SN", 2))
            text_copy_field(vpd->serial, sizeof vpd->serial, field + HEADER_BYTES, field[2]);
    }
}

struct vpd vpd_decode(const uint8_t *bytes, size_t size)
{
    struct vpd vpd = {0};
    while (size >= HEADER_BYTES &&
           (*bytes == TAG_NAME || *bytes == TAG_READ_ONLY || *bytes == TAG_WRITABLE)) {
        size_t length = bytes[1] | (size_t)bytes[2] << 8;
        const uint8_t *data = bytes + HEADER_BYTES;
        if (length > size - HEADER_BYTES)
            break;
        if (*bytes == TAG_NAME)
            text_copy_field(vpd.model, sizeof vpd.model, data, length);
        if (*bytes == TAG_READ_ONLY)
            decode_fields(&vpd, data, data + length);
        bytes = data + length;
        size -= HEADER_BYTES + length;
    }
    return vpd;
}
