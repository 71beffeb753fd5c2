#include "disguise_mad.h"

#include "disguise_text.h"

#include "fabric-snmpd/mad/nvidia.h"
#include "fabric-snmpd/mad/opa_smp.h"
#include "fabric-snmpd/mad/pma.h"
#include "fabric-snmpd/mad/smp.h"
#include "fabric-snmpd/util/text.h"

#include <string.h>

enum { ANY = 0 };

struct span {
    uint16_t offset, size;
};

/* Offsets are from the start of the attribute. */
// clang-format off
static const struct layout {
    enum request_class kind;
    uint16_t attribute, modifier;
    struct span keys[3];
    struct span addresses; /* IP addresses and GIDs, which nothing reads */
    uint16_t guids[3], subnet_prefix;
} layouts[] = {
    {CLASS_PMA,          PMA_CLASS_PORT_INFO,
        .keys = {{CLASS_INFO_AT_REDIRECT_P_KEY, 2}, {CLASS_INFO_AT_REDIRECT_Q_KEY, 4},
                 {CLASS_INFO_AT_TRAP_KEYS, 10}},
        .addresses = {CLASS_INFO_AT_TRAP_GID, 16},
        .guids = {CLASS_INFO_AT_REDIRECT_GUID}, .subnet_prefix = CLASS_INFO_AT_REDIRECT_GUID - GUID_BYTES},
    {CLASS_PMA,          .attribute = ANY},
    {CLASS_OPA_PMA,      .attribute = ANY},
    {CLASS_SMP_BY_ROUTE, .attribute = SMP_NODE_DESCRIPTION},
    {CLASS_SMP_BY_ROUTE, SMP_NODE_INFO,
        .guids = {NODE_INFO_AT_SYSTEM_GUID, NODE_INFO_AT_GUID, NODE_INFO_AT_PORT_GUID}},
    {CLASS_SMP_BY_ROUTE, SMP_PORT_INFO, .keys = {{PORT_INFO_AT_M_KEY, 8}}, .subnet_prefix = PORT_INFO_AT_M_KEY + 8},
    {CLASS_OPA_SMP,      OPA_PORT_INFO,
        .keys = {{OPA_PORT_INFO_AT_P_KEYS, 4}, {OPA_PORT_INFO_AT_M_KEY, 8}},
        .addresses = {OPA_PORT_INFO_AT_IP_ADDRESSES, 20},
        .guids = {OPA_PORT_INFO_AT_FAR_GUID}, .subnet_prefix = OPA_PORT_INFO_AT_M_KEY + 8},
    {CLASS_OPA_SMP,      .attribute = OPA_PORT_STATE_INFO},
    {CLASS_OPA_SMP,      .attribute = OPA_CABLE_INFO},
    {CLASS_NVIDIA,       .attribute = NVIDIA_GENERAL_INFO},
    {CLASS_NVIDIA,       NVIDIA_ACCESS_REGISTER, .modifier = NVIDIA_PMLP},
    {CLASS_NVIDIA,       NVIDIA_ACCESS_REGISTER, .modifier = NVIDIA_MCIA},
};
// clang-format on

static const struct layout *layout_of(const uint8_t *request)
{
    for (const struct layout *layout = layouts; layout < layouts + COUNT_OF(layouts); layout++)
        if (class_traits[layout->kind].version == request[MAD_AT_BASE_VERSION] &&
            class_traits[layout->kind].number == request[MAD_AT_CLASS] &&
            (!layout->attribute || layout->attribute == big_endian(request + MAD_AT_ATTRIBUTE, 2)) &&
            (!layout->modifier || layout->modifier == big_endian(request + MAD_AT_MODIFIER, 4)))
            return layout;
    return NULL;
}

/* The offset is from the start of the reply. */
static void wipe(struct record *record, size_t offset, size_t size)
{
    size_t start = IB_MAD_BYTES + offset;
    if (start < record->size)
        memset(record->bytes + start, 0, MIN(size, record->size - start));
}

static void replace_description(struct aliases *aliases, uint8_t *field)
{
    char name[NODE_DESCRIPTION_SIZE], alias[NODE_DESCRIPTION_SIZE] = "";
    text_copy_field(name, sizeof name, field, NODE_DESCRIPTION_BYTES);
    disguise_text_description(aliases, name, alias, sizeof alias);
    memcpy(field, alias, NODE_DESCRIPTION_BYTES);
}

struct module_bytes disguise_mad_find_module(const struct record *record)
{
    const struct layout *layout = layout_of(record->bytes);
    struct module_part part = {0};
    if (layout && layout->attribute == OPA_CABLE_INFO)
        part = opa_find_module_part(record->bytes);
    else if (layout && layout->modifier == NVIDIA_MCIA)
        part = nvidia_find_module_part(record->bytes);
    size_t start = MIN(IB_MAD_BYTES + part.reply_offset, record->size);
    return (struct module_bytes){part.page, part.offset, record->bytes + start,
                                 MIN(part.size, record->size - start)};
}

void disguise_mad(struct record *record, struct aliases *aliases)
{
    const struct layout *layout = layout_of(record->bytes);
    uint8_t *reply = record->bytes + IB_MAD_BYTES;
    size_t size = record->size - IB_MAD_BYTES;
    /* A redirection's data is a ClassPortInfo, whatever was asked for. */
    if (layout && layout->kind == CLASS_PMA && size >= MAD_HEADER_BYTES &&
        big_endian(reply + MAD_AT_STATUS, 2) == MAD_STATUS_REDIRECT)
        layout = &layouts[0];
    wipe(record, MAD_AT_TRANSACTION, 8);
    if (!layout) {
        wipe(record, MAD_HEADER_BYTES, OPA_MAD_BYTES);
        return;
    }
    size_t data = layout->kind == CLASS_OPA_SMP ? OPA_SMP_DATA_OFFSET : MAD_DATA_OFFSET;
    if (layout->kind != CLASS_PMA && layout->kind != CLASS_OPA_PMA)
        wipe(record, MAD_AT_KEY, 8);
    for (size_t i = 0; i < COUNT_OF(layout->keys); i++)
        wipe(record, data + layout->keys[i].offset, layout->keys[i].size);
    if (!aliases)
        return;
    wipe(record, data + layout->addresses.offset, layout->addresses.size);
    for (size_t i = 0; i < COUNT_OF(layout->guids); i++)
        if (layout->guids[i] && data + layout->guids[i] + GUID_BYTES <= size)
            aliases_replace_address(aliases, reply + data + layout->guids[i], GUID_BYTES);
    if (layout->subnet_prefix && data + layout->subnet_prefix + GUID_BYTES <= size)
        aliases_replace_subnet_prefix(aliases, reply + data + layout->subnet_prefix);
    if (layout->attribute == SMP_NODE_DESCRIPTION && size >= data + NODE_DESCRIPTION_BYTES)
        replace_description(aliases, reply + data);
    else if (layout->attribute == SMP_NODE_DESCRIPTION)
        wipe(record, data, NODE_DESCRIPTION_BYTES);
    /* Firmware may give more of a module than it was asked for. */
    struct module_bytes module = disguise_mad_find_module(record);
    if (module.size)
        wipe(record, (size_t)(module.bytes + module.size - reply), OPA_MAD_BYTES);
}
