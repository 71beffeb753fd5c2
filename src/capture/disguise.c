#include "disguise.h"

#include "disguise_mad.h"
#include "disguise_text.h"

#include "fabric-snmpd/device/vpd.h"
#include "fabric-snmpd/modules/eeprom.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/text.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE_BYTES = 2 * HALF_PAGE, SERIAL_BYTES = MODULE_TEXT_SIZE - 1 };

static void set_text(struct record *record, const char *text)
{
    free(record->bytes);
    record->bytes = allocated(strdup(text));
    record->size = strlen(text);
}

/* Only the default partition's key matters, and everybody knows that one. */
static void replace_pkey(struct record *record)
{
    uint64_t key;
    if (!text_to_u64((char *)record->bytes, &key) || (key & 0x7fff && (key & 0x7fff) != 0x7fff))
        set_text(record, "0x0000\n");
}

struct vpd_disguise {
    struct aliases *aliases;
    uint8_t *bytes;
};

static bool names_the_product(const struct vpd_item *item)
{
    return item->kind == VPD_MODEL || !strcmp(item->keyword, "PN") || !strcmp(item->keyword, "EC");
}

/* A product's name may hold the card's MAC address or its serial. The field keeps its width. */
static void replace_in_product(const struct vpd_item *item, void *context)
{
    const struct vpd_disguise *disguise = context;
    char *field = (char *)disguise->bytes + item->offset;
    size_t size = item->size;
    if (!names_the_product(item))
        return;
    disguise_text_all_addresses(disguise->aliases, field, size);
    char *text = disguise_text_words(disguise->aliases, field, &size);
    memcpy(memset(field, ' ', item->size), text, MIN(size, item->size));
    free(text);
}

/* A maker's own fields repeat the serial, so all but those that name the product are blanked. */
static void replace_vpd_item(const struct vpd_item *item, void *context)
{
    const struct vpd_disguise *disguise = context;
    uint8_t *text = disguise->bytes + item->offset;
    if (names_the_product(item))
        return;
    if (item->kind == VPD_LEFTOVER) {
        memset(text, 0, item->size);
    } else if (!strcmp(item->keyword, "SN")) {
        aliases_replace_serial(disguise->aliases, text, item->size);
    } else {
        size_t sign_size = vpd_has_bridge_sign(text, item->size) ? sizeof VPD_BRIDGE_SIGN - 1 : 0;
        memcpy(memset(text, ' ', item->size), VPD_BRIDGE_SIGN, sign_size);
    }
}

/* What follows the last tag that is understood is cut off. */
static void replace_vpd(struct aliases *aliases, struct record *record)
{
    record->size = vpd_walk(record->bytes, record->size, replace_vpd_item,
                            &(struct vpd_disguise){aliases, record->bytes});
    vpd_walk(record->bytes, record->size, replace_in_product, &(struct vpd_disguise){aliases, record->bytes});
}

static void replace_in_file(struct aliases *aliases, struct record *record)
{
    const char *name = basename(record->name);
    char word[UINT8_MAX + 1];
    if (!strcmp(name, "vpd")) {
        replace_vpd(aliases, record);
    } else if (!strcmp(name, "serial") || !strcmp(name, "phys_switch_id")) {
        text_trim((char *)record->bytes);
        TEXT_COPY(word, (char *)record->bytes);
        set_text(record, *word ? aliases_word(aliases, "SN", word) : "");
    } else {
        disguise_text_addresses(aliases, (char *)record->bytes, record->size);
    }
}

/* Its size is 0 unless the record has part of the first page of that record's module. */
static struct module_bytes first_page_in(const struct record *record, const struct record *of)
{
    struct module_bytes part = {0};
    if (record->kind != of->kind || record->numbers[0] != of->numbers[0] ||
        strcmp(record->name, of->name) != 0)
        return part;
    if (record->kind == TAP_MAD)
        part = disguise_mad_find_module(record);
    if (record->kind == TAP_MODULE)
        part = (struct module_bytes){record->numbers[1], record->numbers[2], record->bytes, record->size};
    part.size = part.page || part.offset + part.size > PAGE_BYTES ? 0 : part.size;
    return part;
}

/* A serial may span two reads, so the page is put together first. */
static void replace_module_serial(struct aliases *aliases, struct record *first, struct record *end,
                                  bool *is_done)
{
    uint8_t page[PAGE_BYTES] = {0};
    for (const struct record *record = first; record < end; record++) {
        struct module_bytes part = first_page_in(record, first);
        if (part.size)
            memcpy(page + part.offset, part.bytes, part.size);
    }
    unsigned at = eeprom_serial_offset(page[0] ?: page[HALF_PAGE]);
    if (at)
        aliases_replace_serial(aliases, page + at, SERIAL_BYTES);
    else
        memset(page + 1, 0, sizeof page - 1);
    for (const struct record *record = first; record < end; record++) {
        struct module_bytes part = first_page_in(record, first);
        if (part.size)
            memcpy(part.bytes, page + part.offset, part.size);
        is_done[record - first] |= part.size != 0;
    }
}

static void replace_identities(struct records *records, struct aliases *aliases)
{
    struct record *end = records->items + records->count;
    bool *is_done = array_new(records->count, sizeof *is_done);
    for (size_t i = 0; i < records->count; i++) {
        struct record *record = &records->items[i];
        if (record->kind == TAP_FILE)
            replace_in_file(aliases, record);
        else if (record->kind == TAP_OUTPUT)
            disguise_text_learn(aliases, (char *)record->bytes, record->size);
        else if (!is_done[i] && first_page_in(record, record).size)
            replace_module_serial(aliases, record, end, is_done + i);
    }
    free(is_done);
    for (struct record *record = records->items; record < end; record++) {
        disguise_text_addresses(aliases, record->name, strlen(record->name));
        if (record->kind == TAP_EXIT)
            disguise_text_all_addresses(aliases, (char *)record->bytes, record->size);
        if (record->kind == TAP_LINK || record->kind == TAP_OUTPUT)
            disguise_text_addresses(aliases, (char *)record->bytes, record->size);
        if (record->kind == TAP_OUTPUT || record->kind == TAP_EXIT) {
            char *text = disguise_text_words(aliases, (char *)record->bytes, &record->size);
            free(record->bytes);
            record->bytes = (uint8_t *)text;
        }
    }
}

void disguise_records(struct records *records, struct aliases *aliases, const char *host_name)
{
    char short_name[UINT8_MAX + 1];
    TEXT_FORMAT(short_name, "%.*s", (int)strcspn(host_name, "."), host_name);
    if (aliases) {
        aliases_word(aliases, "name", short_name);
        aliases_word(aliases, "name", host_name);
    }
    for (size_t i = 0; i < records->count; i++) {
        struct record *record = &records->items[i];
        if (record->kind == TAP_MAD)
            disguise_mad(record, aliases);
        if (record->kind == TAP_FILE && !record->error && !fnmatch("*/pkeys/*", record->name, 0))
            replace_pkey(record);
    }
    if (aliases && records->count)
        replace_identities(records, aliases);
}
