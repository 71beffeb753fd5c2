/* A PCI function's vital product data. Pure, and trusting nothing. */
#pragma once

#include "fabric-snmpd/mib/diagnostics_mib.h"

enum { MOST_VPD_BYTES = 4096 };

/* A text is "" where the data lacks it. */
struct vpd {
    char model[MODEL_SIZE], part[ADAPTER_TEXT_SIZE], serial[ADAPTER_TEXT_SIZE];
};

struct vpd vpd_decode(const uint8_t *bytes, size_t size);

/* A card whose data has this text anywhere is a bridge to NVSwitches. */
#define VPD_BRIDGE_SIGN "SW_MNG"
bool vpd_has_bridge_sign(const uint8_t *bytes, size_t size);

enum vpd_item_kind {
    VPD_MODEL,
    VPD_READ_ONLY_FIELD,
    VPD_WRITABLE_FIELD,
    VPD_LEFTOVER, /* what follows the last whole field of a section */
};

struct vpd_item {
    enum vpd_item_kind kind;
    char keyword[3];        /* of a field, such as "SN"; otherwise "" */
    size_t offset, size;    /* of its text in the data */
    bool is_in_cut_section; /* its section claims more bytes than the data has */
};

/* It may change the item's text. */
typedef void vpd_visitor(const struct vpd_item *item, void *context);

/* Visits each item in order. Returns the offset of the first tag that is not understood, or the size. */
size_t vpd_walk(const uint8_t *bytes, size_t size, vpd_visitor *visit, void *context);
