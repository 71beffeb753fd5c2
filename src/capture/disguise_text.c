#include "disguise_text.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_WORD = 64, SHORTEST_SERIAL = 4 };

/* A # is a hex digit, and a colon stands for a dash too. The longer come first. */
static const struct shape {
    const char *pattern;
    bool is_uuid, is_bare;
} shapes[] = {
    {.pattern = "####:####:####:####:####:####:####:####"},
    {"########:####:####:####:############", .is_uuid = true},
    {.pattern = "##:##:##:##:##:##:##:##"},
    {.pattern = "####:####:####:####"},
    {.pattern = "##:##:##:##:##:##"},
    {.pattern = "####.####.####"},
    {"################", .is_bare = true},
    {"############", .is_bare = true},
};

static bool is_of_a_word(char letter)
{
    return isalnum((uint8_t)letter) || letter == '_';
}

static bool has_shape(const char *text, const char *end, const char *pattern)
{
    for (; *pattern; pattern++, text++)
        if (text == end || (*pattern == '#' ? !isxdigit((uint8_t)*text)
                                            : *text != *pattern && (*pattern != ':' || *text != '-')))
            return false;
    return text == end || !isxdigit((uint8_t)*text);
}

/* Whether the JSON string whose content starts at `value` is the value of a key that matches. */
static bool has_key(const char *start, const char *value, const char *glob)
{
    if (value == start || *--value != '"')
        return false;
    size_t colons = 0;
    for (; value > start && (isspace((uint8_t)value[-1]) || value[-1] == ':'); value--)
        colons += value[-1] == ':';
    if (colons != 1 || value == start || *--value != '"')
        return false;
    const char *reach = value - MIN(value - start, LONGEST_WORD),
               *quote = memrchr(reach, '"', (size_t)(value - reach));
    char key[LONGEST_WORD + 1] = "";
    if (quote)
        memcpy(key, quote + 1, (size_t)(value - quote - 1));
    return !fnmatch(glob, key, FNM_EXTMATCH | FNM_CASEFOLD);
}

/* Bare digits may be a counter. They are an address in a name such as enx0490812c4f90, or under such a key.
 */
static bool is_a_bare_address(const char *start, const char *digits)
{
    bool follows_x = digits - start >= 2 && digits[-1] == 'x';
    return (follows_x && isalpha((uint8_t)digits[-2])) ||
           has_key(start, digits - (follows_x ? 2 : 0), "*@(mac|mac?addr*|guid*)");
}

static void replace(struct aliases *aliases, char *text, const struct shape *shape)
{
    uint8_t bytes[GID_BYTES] = {0};
    size_t digits = 0, length = strlen(shape->pattern);
    for (size_t i = 0; i < length; i++) {
        if (shape->pattern[i] == '#') {
            bytes[digits / 2] =
                (uint8_t)(bytes[digits / 2] << 4 | strtoul((char[]){text[i], '\0'}, NULL, 16));
            digits++;
        }
    }
    if (shape->is_uuid)
        aliases_replace_uuid(aliases, bytes);
    else
        aliases_replace_address(aliases, bytes, digits / 2);
    while (length--)
        if (shape->pattern[length] == '#' && digits--)
            text[length] = "0123456789abcdef"[bytes[digits / 2] >> (digits % 2 ? 0 : 4) & 0xf];
}

void disguise_text_addresses(struct aliases *aliases, char *text, size_t size)
{
    for (char *at = text; at < text + size; at++) {
        if (!isxdigit((uint8_t)*at) || (at > text && isxdigit((uint8_t)at[-1])))
            continue;
        const struct shape *shape = shapes;
        while (shape < shapes + COUNT_OF(shapes) && (!has_shape(at, text + size, shape->pattern) ||
                                                     (shape->is_bare && !is_a_bare_address(text, at))))
            shape++;
        if (shape < shapes + COUNT_OF(shapes)) {
            replace(aliases, at, shape);
            at += strlen(shape->pattern) - 1;
        }
    }
}

void disguise_text_learn(struct aliases *aliases, const char *text, size_t size)
{
    for (const char *at = text, *end = text + size; (at = memchr(at, '"', (size_t)(end - at)));) {
        char serial[UINT8_MAX + 1];
        const char *close =
            has_key(text, ++at, "@(*serial*|*_sn|sn)") ? memchr(at, '"', (size_t)(end - at)) : NULL;
        text_copy_field(serial, sizeof serial, (const uint8_t *)at, close ? (size_t)(close - at) : 0);
        /* Not "N/A" or "0", which other values have too. */
        if (strlen(serial) >= SHORTEST_SERIAL)
            aliases_word(aliases, "SN", serial);
    }
}

/* Returns the length of the longest word that starts here and has an alias, or 0. */
static size_t find_word(const struct aliases *aliases, const char *text, const char *end, const char **alias)
{
    size_t longest = 0;
    struct json_object_iter known;
    json_object_object_foreachC (aliases->words, known) {
        const char *word = known.key;
        size_t length = *word == *text ? strlen(word) : 0;
        const char *after = text + length;
        /* A module's serial may be "0", which is not what that means anywhere else. */
        if (length < SHORTEST_SERIAL && text_starts_with(json_object_get_string(known.val), "SN"))
            continue;
        if (length <= longest || length > (size_t)(end - text) || memcmp(text, word, length) != 0 ||
            (after < end && is_of_a_word(*after)) || (end - after >= 2 && !memcmp(after, "\":", 2)))
            continue;
        longest = length;
        *alias = json_object_get_string(known.val);
    }
    return longest;
}

char *disguise_text_words(const struct aliases *aliases, const char *text, size_t *size)
{
    char *copy;
    const char *end = text + *size, *alias = "";
    FILE *output = allocated(open_memstream(&copy, size));
    for (const char *at = text; at < end;) {
        bool may_start = aliases->words && *at != ' ' && (at == text || !is_of_a_word(at[-1]));
        size_t length = may_start ? find_word(aliases, at, end, &alias) : 0;
        if (length)
            fputs(alias, output);
        else
            putc_unlocked(*at, output);
        at += MAX(length, 1);
    }
    return allocated(fclose(output) ? NULL : copy);
}
