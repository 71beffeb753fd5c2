#include "disguise_text.h"

#include "fabric-snmpd/link/far_end.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/text.h"

#include <arpa/inet.h>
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

/* Bare digits may be a counter. They are an address in a name such as enx0490812c4f90, under such a key, or
 * if one of them is a letter and they do not follow "0x". */
static bool is_a_bare_address(const char *start, const char *digits, size_t length)
{
    bool follows_x = digits - start >= 2 && digits[-1] == 'x', has_letter = false;
    for (size_t i = 0; i < length; i++)
        has_letter |= !isdigit((uint8_t)digits[i]);
    return (follows_x ? isalpha((uint8_t)digits[-2]) : has_letter) ||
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

static void replace_addresses(struct aliases *aliases, char *text, size_t size, bool has_counters)
{
    for (char *at = text; at < text + size; at++) {
        if (!isxdigit((uint8_t)*at) || (at > text && isxdigit((uint8_t)at[-1])))
            continue;
        const struct shape *shape = shapes;
        while (shape < shapes + COUNT_OF(shapes) &&
               (!has_shape(at, text + size, shape->pattern) ||
                (shape->is_bare && has_counters && !is_a_bare_address(text, at, strlen(shape->pattern)))))
            shape++;
        if (shape < shapes + COUNT_OF(shapes)) {
            replace(aliases, at, shape);
            at += strlen(shape->pattern) - 1;
        }
    }
}

void disguise_text_addresses(struct aliases *aliases, char *text, size_t size)
{
    replace_addresses(aliases, text, size, true);
}

void disguise_text_all_addresses(struct aliases *aliases, char *text, size_t size)
{
    replace_addresses(aliases, text, size, false);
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

/* A JSON key does not count. */
static bool ends_a_word(const char *after, const char *end)
{
    return after == end || !(is_of_a_word(*after) || (end - after >= 2 && !memcmp(after, "\":", 2)));
}

/* JSON's "\n" ends a word too. */
static bool starts_a_word(const char *start, const char *at)
{
    return at == start || !is_of_a_word(at[-1]) || (at - start >= 2 && at[-2] == '\\');
}

/* Returns the length of the longest word that starts here and has an alias, or 0. */
static size_t find_word(const struct aliases *aliases, const char *text, const char *end, const char **alias)
{
    size_t longest = 0;
    struct json_object_iter known;
    json_object_object_foreachC (aliases->words, known) {
        const char *word = known.key;
        size_t length = *word == tolower((uint8_t)*text) ? strlen(word) : 0;
        const char *after = text + length;
        /* A module's serial may be "0", which is not what that means anywhere else. */
        if (length < SHORTEST_SERIAL && text_starts_with(json_object_get_string(known.val), "SN"))
            continue;
        if (length <= longest || length > (size_t)(end - text) || strncasecmp(text, word, length) != 0 ||
            !ends_a_word(after, end))
            continue;
        longest = length;
        *alias = json_object_get_string(known.val);
    }
    return longest;
}

static bool is_ipv4(const char *text)
{
    return !fnmatch("+([0-9]).+([0-9]).+([0-9]).+([0-9])", text, FNM_EXTMATCH);
}

/* One with all its digits is a GID, and has been replaced as that. So has a GUID with seven colons. */
static bool is_short_ipv6(const char *text)
{
    const char *end = text + strlen(text);
    return inet_pton(AF_INET6, text, &(struct in6_addr){0}) == 1 &&
           !has_shape(text, end, "####:####:####:####:####:####:####:####") &&
           !has_shape(text, end, "##:##:##:##:##:##:##:##") && strcmp(text, "::") != 0;
}

/* Its last label starts with a letter, and it is not plainly a file's name. */
static bool is_domain(const char *text)
{
    const char *dot = strrchr(text, '.');
    return dot && dot > text && isalpha((uint8_t)dot[1]) && dot[2] &&
           fnmatch("+([!.]).@(log|json|json.aside+([0-9])|jsonl|snapshot|txt|conf|sock|so|go|cc|cpp|py)",
                   text, FNM_EXTMATCH | FNM_CASEFOLD);
}

/* The longer come first. */
static const struct host_shape {
    const char *kind, *letters;
    char separator;
    bool (*matches)(const char *text);
} host_shapes[] = {
    {"ip", "0123456789abcdef:.", ':', is_short_ipv6},
    {"domain", "0123456789abcdefghijklmnopqrstuvwxyz_-.@", '.', is_domain},
    {"ip", "0123456789.", '.', is_ipv4},
};

/* A version may have four numbers. */
static bool is_a_version(const char *start, const char *at)
{
    static const char lead[] = "version ";
    return has_key(start, at, "*@(version|firmware)*") ||
           ((size_t)(at - start) >= strlen(lead) && !strncasecmp(at - strlen(lead), lead, strlen(lead)));
}

/* Returns the length of the IP address or the domain that starts here, or 0. */
static size_t find_host(struct aliases *aliases, const char *start, const char *at, const char *end,
                        char alias[ALIAS_SIZE])
{
    if (!isalnum((uint8_t)*at) && *at != ':')
        return 0;
    for (const struct host_shape *shape = host_shapes; shape < host_shapes + COUNT_OF(host_shapes); shape++) {
        char host[UINT8_MAX + 1];
        size_t length = 0;
        for (; length < UINT8_MAX && at + length < end && at[length] &&
               strchr(shape->letters, tolower((uint8_t)at[length]));
             length++)
            host[length] = (char)tolower((uint8_t)at[length]);
        /* A sentence's own punctuation may follow. */
        while (length > 1 &&
               (host[length - 1] == '.' || (host[length - 1] == ':' && host[length - 2] != ':')))
            length--;
        host[length] = '\0';
        if (strchr(host, shape->separator) && ends_a_word(at + length, end) && shape->matches(host) &&
            !is_a_version(start, at)) {
            text_format(alias, ALIAS_SIZE, "%s%u", shape->kind, aliases_number(aliases, shape->kind, host));
            return length;
        }
    }
    return 0;
}

char *disguise_text_words(struct aliases *aliases, const char *text, size_t *size)
{
    char *copy, host[ALIAS_SIZE];
    const char *end = text + *size, *alias = "";
    FILE *output = allocated(open_memstream(&copy, size));
    for (const char *at = text; at < end;) {
        bool may_start =
            *at != ' ' && starts_a_word(text, at) && (at == text || at[-1] != '\\' || !strchr("nrt", *at));
        size_t length = may_start && aliases->words ? find_word(aliases, at, end, &alias) : 0;
        size_t host_length = may_start ? find_host(aliases, text, at, end, host) : 0;
        if (length || host_length)
            fputs(host_length > length ? host : alias, output);
        else
            putc_unlocked(*at, output);
        at += MAX(MAX(length, host_length), 1);
    }
    return allocated(fclose(output) ? NULL : copy);
}

/* The whole text must be the factory's, since anyone can end a name as that does. */
static bool is_from_the_factory(const char *description)
{
    return !fnmatch(
        "?(MT[0-9][0-9][0-9][0-9]?([0-9]) )@(ConnectX|ConnectIB|BlueField|Quantum|SwitchX|SwitchIB|"
        "Infiniscale)?(-)?([0-9]|III|IV)+( )Mellanox Technologies",
        description, FNM_EXTMATCH);
}

void disguise_text_description(struct aliases *aliases, const char *description, char *alias, size_t size)
{
    char name[NODE_TEXT_SIZE];
    TEXT_COPY(name, description);
    if (!*name || is_from_the_factory(name)) {
        text_copy(alias, size, name);
        return;
    }
    char *device = strrchr(name, ' ');
    bool has_device = device && !fnmatch(" @(mlx[45]_|hfi1_|HCA-)+([0-9])", device, FNM_EXTMATCH);
    if (has_device)
        *device++ = '\0';
    /* The daemon takes such a description for no name at all, and a replay should too. */
    bool is_nameless = far_end_is_factory_name(NODE_SWITCH, name);
    /* A managed switch gets the alias of the name that the daemon gives it. */
    if (!is_nameless && !fnmatch("MF[0-9];?*:*", name, 0))
        TEXT_COPY(name, far_end_node_name(&(struct guid_file){0}, 0, NODE_SWITCH, name).text);
    text_format(alias, size, "%s%s%s%s", aliases_word(aliases, "name", name),
                is_nameless ? " Technologies" : "", has_device ? " " : "", has_device ? device : "");
}
