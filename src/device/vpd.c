#include "fabric-snmpd/device/vpd.h"

#include <string.h>

/* PCI Local Bus Specification 3.0, appendix I. */
enum { TAG_NAME = 0x82, TAG_READ_ONLY = 0x90, TAG_WRITABLE = 0x91, HEADER_BYTES = 3 };

static void walk_fields(const uint8_t *bytes, struct vpd_item section, vpd_visitor *visit, void *context)
{
    size_t at = section.offset, end = section.offset + section.size;
    while (end - at >= HEADER_BYTES && end - at - HEADER_BYTES >= bytes[at + 2]) {
        struct vpd_item field = section;
        memcpy(field.keyword, bytes + at, 2);
        field.offset = at + HEADER_BYTES;
        field.size = bytes[at + 2];
        visit(&field, context);
        at = field.offset + field.size;
    }
    if (at < end)
        visit(&(struct vpd_item){VPD_LEFTOVER, "", at, end - at, section.is_in_cut_section}, context);
}

size_t vpd_walk(const uint8_t *bytes, size_t size, vpd_visitor *visit, void *context)
{
    size_t at = 0;
    while (size - at >= HEADER_BYTES &&
           (bytes[at] == TAG_NAME || bytes[at] == TAG_READ_ONLY || bytes[at] == TAG_WRITABLE)) {
        size_t claimed = bytes[at + 1] | (size_t)bytes[at + 2] << 8, left = size - at - HEADER_BYTES;
        struct vpd_item section = {VPD_MODEL, "", at + HEADER_BYTES, MIN(claimed, left), claimed > left};
        if (bytes[at] == TAG_NAME) {
            visit(&section, context);
        } else {
            section.kind = bytes[at] == TAG_READ_ONLY ? VPD_READ_ONLY_FIELD : VPD_WRITABLE_FIELD;
            walk_fields(bytes, section, visit, context);
        }
        at = section.offset + section.size;
    }
    return at;
}

struct decoding {
    const uint8_t *bytes;
    struct vpd vpd;
};

static void decode_item(const struct vpd_item *item, void *context)
{
    struct decoding *decoding = context;
    struct vpd *vpd = &decoding->vpd;
    const uint8_t *text = decoding->bytes + item->offset;
    if (item->is_in_cut_section)
        return;
    if (item->kind == VPD_MODEL)
        text_copy_field(vpd->model, sizeof vpd->model, text, item->size);
    if (item->kind == VPD_READ_ONLY_FIELD && !strcmp(item->keyword, "PN"))
        text_copy_field(vpd->part, sizeof vpd->part, text, item->size);
    if (item->kind == VPD_READ_ONLY_FIELD && !strcmp(item->keyword, "SN"))
        text_copy_field(vpd->serial, sizeof vpd->serial, text, item->size);
}

struct vpd vpd_decode(const uint8_t *bytes, size_t size)
{
    struct decoding decoding = {.bytes = bytes};
    vpd_walk(bytes, size, decode_item, &decoding);
    return decoding.vpd;
}

bool vpd_has_bridge_sign(const uint8_t *bytes, size_t size)
{
    return memmem(bytes, size, VPD_BRIDGE_SIGN, sizeof VPD_BRIDGE_SIGN - 1);
}
