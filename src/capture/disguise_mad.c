#include "disguise_mad.h"

#include "fabric-snmpd/mad/request.h"
#include "fabric-snmpd/util/text.h"

#include <fnmatch.h>
#include <string.h>

enum { REDIRECT = 2, DESCRIPTION_BYTES = 64, HALF_PAGE = 128, AT_MODULE_BYTES = REGISTER_OFFSET + 16 };
enum { ANY = 0, CLASS_INFO = 1, DESCRIPTION = 0x10, NODE_INFO = 0x11, PORT_INFO = 0x15, GENERAL_INFO = 0x17 };
enum { CABLE_INFO = 0x32, REGISTER = 0x51, PORT_STATE_INFO = 0x87, PMLP = 0x5002, MCIA = 0x9014 };

struct span {
    uint16_t offset, size;
};

/* Offsets are from the start of the MAD. Every class but the PMA's has its own key at 24. */
// clang-format off
static const struct layout {
    enum request_class kind;
    uint16_t attribute, modifier;
    struct span keys[3];
    struct span addresses; /* IP addresses, which nothing reads */
    uint16_t guids[3];
} layouts[] = {
    {CLASS_PMA,          CLASS_INFO,  .keys = {{94, 2}, {100, 4}, {126, 10}}, {104, 16}, {80}},
    {CLASS_PMA,          .attribute = ANY},
    {CLASS_OPA_PMA,      .attribute = ANY},
    {CLASS_SMP_BY_ROUTE, DESCRIPTION, .keys = {{24, 8}}},
    {CLASS_SMP_BY_ROUTE, NODE_INFO,   .keys = {{24, 8}}, .guids = {68, 76, 84}},
    {CLASS_SMP_BY_ROUTE, PORT_INFO,   .keys = {{24, 8}, {64, 8}}},
    {CLASS_OPA_SMP,      PORT_INFO,   .keys = {{24, 8}, {202, 4}, {288, 8}}, {352, 20}, {384}},
    {CLASS_OPA_SMP,      PORT_STATE_INFO, .keys = {{24, 8}}},
    {CLASS_OPA_SMP,      CABLE_INFO,  .keys = {{24, 8}}},
    {CLASS_NVIDIA,       GENERAL_INFO, .keys = {{24, 8}}},
    {CLASS_NVIDIA,       REGISTER, PMLP, .keys = {{24, 8}}},
    {CLASS_NVIDIA,       REGISTER, MCIA, .keys = {{24, 8}}},
};
// clang-format on

static const struct layout *layout_of(const uint8_t *request)
{
    for (const struct layout *layout = layouts; layout < layouts + COUNT_OF(layouts); layout++)
        if (class_traits[layout->kind].version == request[0] &&
            class_traits[layout->kind].number == request[1] &&
            (!layout->attribute || layout->attribute == big_endian(request + 16, 2)) &&
            (!layout->modifier || layout->modifier == big_endian(request + 20, 4)))
            return layout;
    return NULL;
}

static void wipe(struct record *record, struct span span)
{
    size_t start = IB_MAD_BYTES + (size_t)span.offset;
    if (start < record->size)
        memset(record->bytes + start, 0, MIN(span.size, record->size - start));
}

/* A factory's name stays, and so does the device after a host's name. */
static void replace_description(struct aliases *aliases, uint8_t *field)
{
    char name[DESCRIPTION_BYTES + 1], alias[DESCRIPTION_BYTES + 1] = "";
    text_copy_field(name, sizeof name, field, DESCRIPTION_BYTES);
    char *device = strrchr(name, ' ');
    bool has_device = device && !fnmatch(" @(mlx[45]_|hfi1_|HCA-)+([0-9])", device, FNM_EXTMATCH);
    if (has_device)
        *device++ = '\0';
    if (!*name || !fnmatch("* Mellanox Technologies", name, 0))
        TEXT_COPY(alias, name);
    else
        TEXT_FORMAT(alias, "%s%s%s", aliases_word(aliases, "name", name), has_device ? " " : "",
                    has_device ? device : "");
    memcpy(field, alias, DESCRIPTION_BYTES);
}

struct module_bytes disguise_mad_find_module(const struct record *record)
{
    const uint8_t *request = record->bytes, *asked = request + REGISTER_OFFSET;
    const struct layout *layout = layout_of(request);
    struct module_bytes found = {0};
    size_t start = IB_MAD_BYTES;
    if (layout && layout->attribute == CABLE_INFO) {
        unsigned modifier = (unsigned)big_endian(request + 20, 4), address = modifier >> 19 & 0xfff;
        unsigned page = MAX(address / HALF_PAGE, 1) - 1;
        found = (struct module_bytes){page, address - page * HALF_PAGE, .size = (modifier >> 13 & 0x3f) + 1};
        start += OPA_SMP_DATA_OFFSET;
    } else if (layout && layout->modifier == MCIA) {
        found = (struct module_bytes){asked[5], asked[7], .size = asked[11]};
        start += AT_MODULE_BYTES;
    }
    start = MIN(start, record->size);
    found.bytes = record->bytes + start;
    found.size = MIN(found.size, record->size - start);
    return found;
}

void disguise_mad(struct record *record, struct aliases *aliases)
{
    const struct layout *layout = layout_of(record->bytes);
    uint8_t *reply = record->bytes + IB_MAD_BYTES;
    size_t size = record->size - IB_MAD_BYTES;
    /* A redirection's data is a ClassPortInfo, whatever was asked for. */
    if (layout && layout->kind == CLASS_PMA && size >= MAD_HEADER_BYTES &&
        big_endian(reply + 4, 2) == REDIRECT)
        layout = &layouts[0];
    wipe(record, (struct span){8, 8}); /* the transaction's ID */
    if (!layout) {
        wipe(record, (struct span){MAD_HEADER_BYTES, OPA_MAD_BYTES});
        return;
    }
    for (size_t i = 0; i < COUNT_OF(layout->keys); i++)
        wipe(record, layout->keys[i]);
    if (!aliases)
        return;
    wipe(record, layout->addresses);
    for (size_t i = 0; i < COUNT_OF(layout->guids); i++)
        if (layout->guids[i] && layout->guids[i] + (size_t)GUID_BYTES <= size)
            aliases_replace_address(aliases, reply + layout->guids[i], GUID_BYTES);
    if (layout->attribute == DESCRIPTION && size >= MAD_DATA_OFFSET + DESCRIPTION_BYTES)
        replace_description(aliases, reply + MAD_DATA_OFFSET);
    else if (layout->attribute == DESCRIPTION)
        wipe(record, (struct span){MAD_DATA_OFFSET, DESCRIPTION_BYTES});
    /* Firmware may give more of a module than it was asked for. */
    struct module_bytes module = disguise_mad_find_module(record);
    if (module.size)
        wipe(record, (struct span){(uint16_t)(module.bytes + module.size - reply), OPA_MAD_BYTES});
}
