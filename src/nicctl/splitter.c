#include "splitter.h"

#include "fields.h"

#include "fabric-snmpd/util/text.h"

#include "fabric-snmpd/util/array.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define MAX_SPLIT_OUTPUT (2048 * MIB_BYTES)
#define MAX_DOCUMENT (32 * MIB_BYTES)

/* json-c needs about 800 bytes for an object however small, so bytes alone do not bound its memory. */
enum { MAX_CONTAINERS = 150000, MAX_VALUES = 1000000 };

static void refuse(struct splitter *splitter, const char *reason)
{
    splitter->is_refused = true;
    TEXT_COPY(splitter->error, reason);
}

static struct splitter_text *current_text(struct splitter *splitter)
{
    return splitter->list_depth ? &splitter->element : &splitter->outer;
}

static inline void append(struct splitter_text *text, const char *bytes, size_t size)
{
    if (text->size + size > text->capacity) {
        text->capacity = 2 * (text->size + size);
        text->bytes = array_resize(text->bytes, text->capacity, 1);
    }
    memcpy(text->bytes + text->size, bytes, size);
    text->size += size;
}

/* Parses the text and empties it. NULL, with the error set, if it is not one JSON value. */
static json_object *parse(struct splitter *splitter, struct splitter_text *text)
{
    if (!splitter->tokener)
        splitter->tokener = allocated(json_tokener_new_ex(SPLITTER_MAX_DEPTH + 1));
    json_tokener_reset(splitter->tokener);
    json_object *value = json_tokener_parse_ex(splitter->tokener, text->bytes, (int)text->size);
    enum json_tokener_error error = json_tokener_get_error(splitter->tokener);
    if (!value || (size_t)splitter->tokener->char_offset != text->size) {
        /* When memory runs out, json-c gives NULL and "success". */
        TEXT_FORMAT(splitter->error, "not valid JSON: %s",
                    error == json_tokener_success ? "stray text, or out of memory"
                                                  : json_tokener_error_desc(error));
        json_object_put(value);
        value = NULL;
    }
    text->size = 0;
    return value;
}

/* What looked like the document was not: look on. */
static void seek_again(struct splitter *splitter)
{
    splitter->depth = splitter->list_depth = splitter->outer.size = splitter->element.size = 0;
    splitter->in_string = splitter->is_escaped = splitter->in_number = false;
}

static void end_document(struct splitter *splitter)
{
    json_object *document = parse(splitter, &splitter->outer);
    if (document && fields_has(document, "nic")) {
        splitter->document = document;
        return;
    }
    if (document && !*splitter->error)
        TEXT_COPY(splitter->error, "JSON without a \"nic\" list");
    json_object_put(document);
    seek_again(splitter);
}

/* The result is only lent. */
static json_object *parse_element(struct splitter *splitter)
{
    struct splitter_text *text = &splitter->element;
    size_t size = text->size;
    if (json_template_fill(&splitter->template, text->bytes, size))
        return splitter->template.tree;
    json_object *element = parse(splitter, text);
    if (element)
        json_template_set(&splitter->template, element, text->bytes, size);
    return element;
}

static void end_element(struct splitter *splitter, uint64_t offset)
{
    struct splitter_text *text = &splitter->element;
    if (offset - splitter->element_offset > SPLITTER_MAX_ELEMENT) {
        refuse(splitter, "a QP of more than 64 KiB");
    } else if (text->size && text->bytes[0] == '{') {
        json_object *element = parse_element(splitter);
        const char *reason =
            element ? splitter->take(splitter->context, element, splitter->batches - 1) : NULL;
        splitter->is_refused = !element;
        if (reason)
            refuse(splitter, reason);
    }
    text->size = 0;
    splitter->element_offset = offset + 1;
}

static bool is_at_qp_list(const struct splitter *splitter)
{
    static const char key[] = "\"queue_pair\":";
    const struct splitter_text *text = &splitter->outer;
    size_t length = sizeof key - 1;
    return splitter->take && !splitter->list_depth && text->size > length &&
           !strncasecmp(text->bytes + text->size - length, key, length);
}

static void open_container(struct splitter *splitter, char c, uint64_t offset)
{
    bool starts_list = c == '[' && is_at_qp_list(splitter);
    append(current_text(splitter), &c, 1);
    if (++splitter->depth > SPLITTER_MAX_DEPTH)
        refuse(splitter, "JSON nested more than 32 deep");
    if (!splitter->list_depth && ++splitter->containers > MAX_CONTAINERS)
        refuse(splitter, "JSON with more than 150,000 objects and lists");
    if (starts_list) {
        char batch[16];
        TEXT_FORMAT(batch, "%u", splitter->batches++);
        append(&splitter->outer, batch, strlen(batch));
        splitter->list_depth = splitter->depth;
        splitter->element_offset = offset + 1;
    }
}

static void close_container(struct splitter *splitter, char c, uint64_t offset)
{
    if (splitter->depth == splitter->list_depth) {
        end_element(splitter, offset);
        splitter->list_depth = 0;
    }
    append(current_text(splitter), &c, 1);
    if (--splitter->depth == 0 && !splitter->is_refused)
        end_document(splitter);
}

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

/* Takes one character of the document that is outside a string. */
static void take_character(struct splitter *splitter, char c, uint64_t offset)
{
    if (splitter->in_number && !isalnum((uint8_t)c) && c != '.' && c != '+' && c != '-') {
        append(current_text(splitter), "\"", 1);
        splitter->in_number = false;
    }
    if (is_blank(c))
        return;
    if (splitter->outer.size == 1 && c != '"' && c != '}') {
        seek_again(splitter);
        if (c != '{')
            return;
    }
    if (c == '{' || c == '[') {
        open_container(splitter, c, offset);
    } else if (c == '}' || c == ']') {
        close_container(splitter, c, offset);
    } else if (c == ',' && splitter->depth == splitter->list_depth) {
        end_element(splitter, offset);
    } else {
        if (c == ',' && !splitter->list_depth && ++splitter->values > MAX_VALUES)
            refuse(splitter, "JSON with more than 1,000,000 values");
        if (!splitter->in_number && (isdigit((uint8_t)c) || c == '-')) {
            append(current_text(splitter), "\"", 1);
            splitter->in_number = true;
        }
        splitter->in_string = c == '"';
        append(current_text(splitter), &c, 1);
    }
}

/* Whether none of 8 bytes is a backslash, or a quote or anything lower. */
static inline bool is_plain_word(const char *bytes)
{
    const uint64_t ones = UINT64_MAX / 0xff;
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    uint64_t unslashed = word ^ ones * '\\';
    return !((((word - ones * ('"' + 1)) & ~word) | ((unslashed - ones) & ~unslashed)) & ones * 0x80);
}

/* Each of these returns the first byte that it has not taken. */

static const char *skip_blanks(const char *next, const char *end)
{
    /* Half of nicctl's output is indentation. */
    while (next < end && is_blank(*next))
        next += end - next >= 8 && !memcmp(next, "        ", 8) ? 8 : 1;
    return next;
}

static const char *take_string(struct splitter *splitter, const char *start, const char *end)
{
    const char *next = start + splitter->is_escaped;
    while (end - next >= 8 && is_plain_word(next))
        next += 8;
    while (next < end && *next != '"' && *next != '\\' && *next != '\n')
        next++;
    splitter->is_escaped = next < end && *next == '\\';
    splitter->in_string = next == end || splitter->is_escaped;
    /* No JSON string spans lines, so this was a brace in a warning. Later, it is a damaged document. */
    if (next < end && *next == '\n' && splitter->depth == 1) {
        seek_again(splitter);
        return next;
    }
    splitter->in_string |= next < end && *next == '\n';
    next += next < end;
    append(current_text(splitter), start, (size_t)(next - start));
    return next;
}

static const char *take_chatter(struct splitter *splitter, const char *start, const char *end)
{
    const char *brace = memchr(start, '{', (size_t)(end - start));
    size_t size = (size_t)((brace ?: end) - start);
    size = MIN(size, sizeof splitter->chatter - 1 - splitter->chatter_size);
    memcpy(splitter->chatter + splitter->chatter_size, start, size);
    splitter->chatter_size += size;
    if (brace)
        open_container(splitter, '{', 0);
    return brace ? brace + 1 : end;
}

static void check_sizes(struct splitter *splitter)
{
    if (splitter->list_depth && splitter->offset - splitter->element_offset > SPLITTER_MAX_ELEMENT)
        refuse(splitter, "a QP of more than 64 KiB");
    /* Output that has shown no list of QPs has the smaller limit, so that endless noise ends soon. */
    else if (splitter->outer.size > MAX_DOCUMENT || (!splitter->batches && splitter->offset > MAX_DOCUMENT))
        refuse(splitter, "more than 32 MiB of output");
    else if (splitter->offset > MAX_SPLIT_OUTPUT)
        refuse(splitter, "more than 2 GiB of output");
}

bool splitter_feed(struct splitter *splitter, const char *bytes, size_t size)
{
    const char *next = bytes, *end = bytes + size;
    while (next < end && !splitter->document && !splitter->is_refused) {
        if (!splitter->depth) {
            next = take_chatter(splitter, next, end);
        } else if (splitter->in_string) {
            next = take_string(splitter, next, end);
        } else {
            take_character(splitter, *next, splitter->offset + (uint64_t)(next - bytes));
            next++;
            if (!splitter->in_string && !splitter->in_number)
                next = skip_blanks(next, end);
        }
    }
    splitter->offset += size;
    if (!splitter->is_refused)
        check_sizes(splitter);
    return !splitter->is_refused;
}

void splitter_end(struct splitter *splitter)
{
    if (splitter->is_refused) {
        json_object_put(splitter->document);
        splitter->document = NULL;
    } else if (splitter->depth) {
        TEXT_COPY(splitter->error, "JSON that is cut off");
    } else if (!*splitter->error) {
        TEXT_COPY(splitter->error, "no JSON");
    }
    text_trim(splitter->chatter);
}

void splitter_free(struct splitter *splitter)
{
    json_object_put(splitter->document);
    if (splitter->tokener)
        json_tokener_free(splitter->tokener);
    json_template_free(&splitter->template);
    free(splitter->outer.bytes);
    free(splitter->element.bytes);
}
