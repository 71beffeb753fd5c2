#include "aliases.h"

#include "fabric-snmpd/mad/request.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/text.h"

#include <ctype.h>
#include <string.h>

enum { MAKER_BYTES = 3, IPV4_BYTES = 4 };

void aliases_free(struct aliases *aliases)
{
    json_object_put(aliases->numbers);
    json_object_put(aliases->words);
}

uint32_t aliases_number(struct aliases *aliases, const char *kind, const char *identity)
{
    json_object *known, *number;
    aliases->numbers = aliases->numbers ?: allocated(json_object_new_object());
    if (!json_object_object_get_ex(aliases->numbers, kind, &known))
        json_object_object_add(aliases->numbers, kind, known = allocated(json_object_new_object()));
    if (!json_object_object_get_ex(known, identity, &number))
        json_object_object_add(known, identity,
                               number = allocated(json_object_new_int(json_object_object_length(known) + 1)));
    return (uint32_t)json_object_get_int(number);
}

static void replace_bytes(struct aliases *aliases, const char *kind, uint8_t *bytes, size_t size)
{
    char hex[2 * UUID_BYTES + 1] = "";
    for (size_t i = 0; i < size; i++)
        TEXT_APPEND(hex, "%02x", bytes[i]);
    if (!hex[strspn(hex, "0")])
        return;
    for (uint32_t number = aliases_number(aliases, kind, hex); size--; number >>= 8)
        bytes[size] = (uint8_t)number;
}

void aliases_replace_subnet_prefix(struct aliases *aliases, uint8_t bytes[GUID_BYTES])
{
    uint64_t prefix = big_endian(bytes, GUID_BYTES);
    if (!prefix || prefix == UINT64_C(0xfe80) << 48)
        return;
    replace_bytes(aliases, "prefix", bytes, GUID_BYTES);
    bytes[0] = 0xfd;
}

void aliases_replace_address(struct aliases *aliases, uint8_t *bytes, size_t size)
{
    static const uint8_t before_ipv4[GID_BYTES - IPV4_BYTES] = {[10] = 0xff, 0xff};
    if (size == GID_BYTES && !memcmp(bytes, before_ipv4, sizeof before_ipv4)) {
        replace_bytes(aliases, "IPv4", bytes + sizeof before_ipv4, IPV4_BYTES);
        return;
    }
    /* iWARP's GID is a MAC address and zeros. Any other ends in a GUID. */
    if (size == GID_BYTES && !memcmp(bytes + MAC_BYTES, (uint8_t[GID_BYTES]){0}, GID_BYTES - MAC_BYTES)) {
        size = MAC_BYTES;
    } else if (size == GID_BYTES) {
        aliases_replace_subnet_prefix(aliases, bytes);
        bytes += GUID_BYTES;
        size = GUID_BYTES;
    }
    /* A GUID that is made from a MAC address has one of these two between that one's halves. */
    if (size == GUID_BYTES && memcmp(bytes + MAKER_BYTES, "\xff\xfe", 2) != 0 &&
        memcmp(bytes + MAKER_BYTES, "\3", 2) != 0)
        replace_bytes(aliases, "middle", bytes + MAKER_BYTES, 2);
    replace_bytes(aliases, "end", bytes + size - MAKER_BYTES, MAKER_BYTES);
}

void aliases_replace_uuid(struct aliases *aliases, uint8_t bytes[UUID_BYTES])
{
    replace_bytes(aliases, "UUID", bytes, UUID_BYTES);
}

const char *aliases_word(struct aliases *aliases, const char *kind, const char *given)
{
    char text[ALIAS_SIZE], word[UINT8_MAX + 1];
    TEXT_COPY(word, given);
    for (char *letter = word; *letter; letter++)
        *letter = (char)tolower((uint8_t)*letter);
    json_object *alias;
    aliases->words = aliases->words ?: allocated(json_object_new_object());
    if (!json_object_object_get_ex(aliases->words, word, &alias)) {
        TEXT_FORMAT(text, "%s%u", kind, aliases_number(aliases, kind, word));
        json_object_object_add(aliases->words, word, alias = allocated(json_object_new_string(text)));
    }
    return json_object_get_string(alias);
}

void aliases_replace_serial(struct aliases *aliases, uint8_t *field, size_t width)
{
    char serial[UINT8_MAX + 1];
    text_copy_field(serial, sizeof serial, field, width);
    memset(field, ' ', width);
    const char *alias = *serial ? aliases_word(aliases, "SN", serial) : "";
    memcpy(field, alias, strnlen(alias, width));
}
