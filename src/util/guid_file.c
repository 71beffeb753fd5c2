#include "fabric-snmpd/util/guid_file.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/text.h"
#include "fabric-snmpd/util/whole_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAME_BYTES = 64, MOST_NAMED_LINES = 10 };

/* A spreadsheet or a word processor may have had the file. */
static const char separators[] = " \t,;";
static const char *const quotes[] = {"\"", "'", "\xe2\x80\x9c", "\xe2\x80\x9d"};
static const char no_break_space[] = "\xc2\xa0", byte_order_mark[] = "\xef\xbb\xbf";

static size_t quote_length(const char *text)
{
    for (size_t i = 0; i < COUNT_OF(quotes); i++)
        if (text_starts_with(text, quotes[i]))
            return strlen(quotes[i]);
    return 0;
}

static char *skip_separators(char *text)
{
    for (text += strspn(text, separators); text_starts_with(text, no_break_space);
         text += strspn(text, separators))
        text += strlen(no_break_space);
    return text;
}

/* It may be in quotes. Returns the text after it, or NULL. */
static char *read_number(char *text, uint64_t *number)
{
    const char *end = text_to_guid(text + quote_length(text), number);
    if (!end)
        return NULL;
    text += end - text;
    char *rest = skip_separators(
        text + (*text && strchr(separators, text[quote_length(text)]) ? quote_length(text) : 0));
    bool has_end = !*rest || *rest == '#' || rest > text || quote_length(text);
    return has_end ? rest : NULL;
}

/* A name in quotes ends at its closing quote; any other at a comment or the end of the line. */
static const char *read_name(char *text)
{
    size_t opening = quote_length(text);
    char *name = text + opening, *end = name;
    if (opening)
        while (*end && !(quote_length(end) && (*end == '\'') == (*text == '\'')))
            end++;
    else
        end += strcspn(name, "#");
    if (opening && !*end)
        return NULL;
    while (!opening && end > name && strchr(separators, end[-1]))
        end--;
    *end = '\0';
    text_trim(name);
    char printable[MOST_NAME_BYTES + 1];
    TEXT_COPY(printable, name);
    return *name ? memcpy(name, printable, strlen(printable) + 1) : NULL;
}

/* Only opensm writes these: "0xGUID:PORT 0xGUID:PORT". */
static bool read_cable(const char *line, struct guid_entry *entry)
{
    char *rest;
    entry->guid = strtoull(line, &rest, 16);
    unsigned long port = *rest == ':' ? strtoul(rest + 1, &rest, 10) : 0;
    entry->port = (uint8_t)port;
    entry->key = strtoull(rest, &rest, 16);
    return port && port <= UINT8_MAX && *rest == ':';
}

static bool read_entry(enum guid_file_kind kind, char *line, struct guid_entry *entry)
{
    if (kind == GUID_FILE_CABLES)
        return read_cable(line, entry);
    char *rest = read_number(line, &entry->guid);
    if (rest && kind == GUID_FILE_NAMES)
        return (entry->name = read_name(rest)) != NULL;
    /* opensm writes a key of 0 like any other, but people do not. */
    if (rest && *rest == '0' && (!rest[1] || strchr(separators, rest[1])))
        rest = skip_separators(rest + 1);
    else if (rest)
        rest = read_number(rest, &entry->key);
    return rest && (!*rest || *rest == '#');
}

static int compare_places(const void *left, const void *right)
{
    const struct guid_entry *a = left, *b = right;
    return compare_numbers(a->guid, b->guid) ?: compare_numbers(a->port, b->port);
}

static int compare_entries(const void *left, const void *right)
{
    const struct guid_entry *a = left, *b = right;
    return compare_places(a, b) ?: compare_numbers(a->line, b->line);
}

static void keep_first_of_each(struct guid_file *file)
{
    size_t kept = 0;
    if (file->count)
        qsort(file->entries, file->count, sizeof *file->entries, compare_entries);
    for (size_t i = 0; i < file->count; i++)
        if (!kept || compare_places(&file->entries[kept - 1], &file->entries[i]))
            file->entries[kept++] = file->entries[i];
    file->count = kept;
}

void guid_file_free(struct guid_file *file)
{
    free(file->entries);
    free(file->text);
    file->entries = NULL;
    file->text = NULL;
    file->count = 0;
}

void guid_file_parse(struct guid_file *file, char *text, size_t size)
{
    size_t capacity = 0, bad_count = 0;
    guid_file_free(file);
    file->text = text;
    file->bad_lines[0] = text[size] = '\0';
    char *line = text;
    for (uint32_t number = 1; line < text + size; number++) {
        size_t length = 0;
        while (line + length < text + size && line[length] != '\r' && line[length] != '\n')
            length++;
        char *next = line + length + (line[length] == '\r' && line[length + 1] == '\n' ? 2 : 1);
        line[length] = '\0';
        bool is_text = strlen(line) == length;
        line =
            skip_separators(line + (text_starts_with(line, byte_order_mark) ? strlen(byte_order_mark) : 0));
        struct guid_entry entry = {.line = number};
        bool is_blank = is_text && (!*line || *line == '#' || !strcmp(line, "\x1a"));
        if (!is_blank && is_text && read_entry(file->kind, line, &entry)) {
            file->entries = array_grow(file->entries, file->count, &capacity, sizeof entry);
            file->entries[file->count++] = entry;
        } else if (!is_blank && bad_count++ < MOST_NAMED_LINES) {
            TEXT_APPEND(file->bad_lines, "%s%u", bad_count > 1 ? ", " : "", number);
        }
        line = next;
    }
    if (bad_count > MOST_NAMED_LINES)
        TEXT_APPEND(file->bad_lines, " and %zu more", bad_count - MOST_NAMED_LINES);
    if (!file->count && memchr(text, '\xff', MIN(size, 2)))
        TEXT_APPEND(file->bad_lines, " (the file is UTF-16; save it as UTF-8)");
    if (file->kind == GUID_FILE_KEYS)
        explicit_bzero(text, size);
    keep_first_of_each(file);
}

bool guid_file_refresh(struct guid_file *file)
{
    if (!file->path)
        return false;
    struct whole_file whole =
        whole_file_read(file->path, &file->read, GUID_FILE_MOST_BYTES, "it is over 16 MiB");
    /* Nobody has asked for opensm's neighbors by name. */
    if (whole.problem && !file->is_quiet && !(whole.error == ENOENT && file->kind == GUID_FILE_CABLES))
        fault_raise(&file->fault, "cannot read %s: %s", file->path, whole.problem);
    if (!whole.text)
        return false;
    char logged[sizeof file->bad_lines];
    TEXT_COPY(logged, file->bad_lines);
    guid_file_parse(file, whole.text, whole.size);
    fault_clear(&file->fault, "%s is readable again", file->path);
    if (!file->is_quiet && *file->bad_lines && strcmp(logged, file->bad_lines) != 0)
        log_line("%s: passing over line %s: not a GUID and a %s", file->path, file->bad_lines,
                 (const char *[]){
                     [GUID_FILE_NAMES] = "name", [GUID_FILE_KEYS] = "key", [GUID_FILE_CABLES] = "neighbour"}
                     [file->kind]);
    return true;
}

const struct guid_entry *guid_file_find_port(const struct guid_file *file, uint64_t guid, uint8_t port)
{
    const struct guid_entry wanted = {guid, .port = port};
    return file->count ? bsearch(&wanted, file->entries, file->count, sizeof wanted, compare_places) : NULL;
}
