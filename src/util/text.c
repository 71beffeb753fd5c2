#include "fabric-snmpd/util/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char blanks[] = " \t\r\n";

void text_vformat(char *buffer, size_t size, const char *format, va_list arguments)
{
    if (vsnprintf(buffer, size, format, arguments) < 0)
        buffer[0] = '\0';
    for (char *c = buffer; *c; c++)
        if (*c < ' ' || *c > '~')
            *c = '?';
}

void text_format(char *buffer, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(buffer, size, format, arguments);
    va_end(arguments);
}

void text_copy(char *buffer, size_t size, const char *text)
{
    size_t length = strnlen(text, size - 1);
    for (size_t i = 0; i < length; i++)
        buffer[i] = (char)(text[i] < ' ' || text[i] > '~' ? '?' : text[i]);
    buffer[length] = '\0';
}

void text_append(char *buffer, size_t size, const char *format, ...)
{
    size_t used = strlen(buffer);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(buffer + used, size - used, format, arguments);
    va_end(arguments);
}

void text_trim(char *text)
{
    const char *start = text + strspn(text, blanks);
    size_t length = strlen(start);
    while (length && strchr(blanks, start[length - 1]))
        length--;
    memmove(text, start, length);
    text[length] = '\0';
}

void text_copy_field(char *buffer, size_t size, const uint8_t *field, size_t width)
{
    char raw[UINT8_MAX + 1];
    size_t length = 0;
    for (; length < MIN(width, sizeof raw - 1) && field[length] && field[length] != UINT8_MAX; length++)
        raw[length] = (char)field[length];
    raw[length] = '\0';
    text_trim(raw);
    text_copy(buffer, size, raw);
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_is_one_of(const char *text, size_t length, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (length == strlen(words[i]) && !strncasecmp(text, words[i], length))
            return true;
    return false;
}

static const char *skip_blanks(const char *text)
{
    while (*text == ' ' || (*text >= '\t' && *text <= '\r'))
        text++;
    return text;
}

bool text_to_u64(const char *text, uint64_t *value)
{
    text = skip_blanks(text);
    if (*text < '0' || *text > '9')
        return false;
    char *end;
    errno = 0;
    uint64_t number = strtoull(text, &end, text[1] == 'x' || text[1] == 'X' ? 16 : 10);
    if (*end == '.' && end[1] == '0')
        end += 2; /* "12.0" is whole; "12.000" may be twelve thousand. */
    if (errno || *skip_blanks(end))
        return false;
    *value = number;
    return true;
}

const char *text_to_decimal(const char *text, double *value)
{
    text = skip_blanks(text);
    if (!isdigit((uint8_t)*text))
        return NULL;
    char *end;
    *value = strtod(text, &end);
    return isfinite(*value) ? skip_blanks(end) : NULL;
}

const char *text_to_duration(const char *text, double *ms)
{
    static const struct {
        const char *names;
        double ms;
    } units[] = {{" ms ", 1},
                 {" s sec secs second seconds ", 1e3},
                 {" m min mins minute minutes ", 60e3},
                 {" h hr hrs hour hours ", 3600e3},
                 {" d day days ", 86400e3},
                 {" w week weeks ", 7 * 86400e3}};
    if (!(text = text_to_decimal(text, ms)))
        return NULL;
    int length = 0;
    while (isalpha((uint8_t)text[length]))
        length++;
    char word[16];
    TEXT_FORMAT(word, " %.*s ", length, text);
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (strcasestr(units[i].names, word)) {
            *ms *= units[i].ms;
            return skip_blanks(text + length);
        }
    }
    return NULL;
}

bool text_to_rate(const char *text, double bare_scale, double *per_second)
{
    static const char prefixes[] = "kmgt";
    static const double scales[] = {1e3, 1e6, 1e9, 1e12};
    static const char *const units[] = {"", "b", "be", "bps", "b/s", "b/sec", "bit", "bit/s", "pps"};
    double number;
    const char *rest = text_to_decimal(text, &number);
    if (!rest)
        return false;
    char unit[16];
    TEXT_COPY(unit, rest);
    text_trim(unit);
    if (!*unit) {
        *per_second = number * bare_scale;
        return bare_scale > 0 || number == 0;
    }
    const char *prefix = strchr(prefixes, tolower((uint8_t)*unit));
    *per_second = number * (prefix ? scales[prefix - prefixes] : 1);
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strcasecmp(prefix ? unit + 1 : unit, units[i]) == 0)
            return *per_second < 1e18;
    return false;
}

bool text_to_mac(const char *text, uint8_t mac[6])
{
    for (size_t i = 0; i < 6; i++, text += 2) {
        text += strspn(text, ":-. ");
        if (!isxdigit((uint8_t)text[0]) || !isxdigit((uint8_t)text[1]))
            return false;
        mac[i] = (uint8_t)strtoul((char[]){text[0], text[1], '\0'}, NULL, 16);
    }
    return !*skip_blanks(text);
}

const char *text_to_guid(const char *text, uint64_t *guid)
{
    enum { ALL_DIGITS = 16 };
    bool has_prefix = !strncasecmp(text, "0x", 2);
    size_t digits = 0;
    *guid = 0;
    for (text += has_prefix ? 2 : 0; isxdigit((uint8_t)text[*text == ':']); digits++) {
        int digit = tolower((uint8_t)text[*text == ':']);
        *guid = *guid << 4 | (uint64_t)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
        text += *text == ':' ? 2 : 1;
    }
    return (has_prefix ? digits && digits <= ALL_DIGITS : digits == ALL_DIGITS) ? text : NULL;
}

bool text_to_pci_address(const char *text, char address[PCI_ADDRESS_SIZE])
{
    /* Domain, bus, device and function. lspci leaves out a domain of 0. */
    static const char separators[] = {':', ':', '.', '\0'};
    static const unsigned long limits[] = {UINT32_MAX, 0xff, 0x1f, 7};
    unsigned long parts[4] = {0};
    for (size_t i = strchr(text, ':') == strrchr(text, ':'); i < COUNT_OF(parts); i++) {
        char *end;
        parts[i] = strtoul(text, &end, 16);
        if (!isxdigit((uint8_t)*text) || *end != separators[i] || parts[i] > limits[i])
            return false;
        text = end + 1;
    }
    text_format(address, PCI_ADDRESS_SIZE, "%04lx:%02lx:%02lx.%lx", parts[0], parts[1], parts[2], parts[3]);
    return true;
}
