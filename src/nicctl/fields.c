#include "fields.h"

#include "fabric-snmpd/mib/amd_counters.h"
#include "fabric-snmpd/util/text.h"

#include "fabric-snmpd/util/array.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(MAX(AMD_PORT_COUNTER_COUNT, AMD_QP_VALUE_COUNT) <= 64 * VALUE_WORDS, "raise VALUE_WORDS");

static inline char folded(char c)
{
    if (c >= 'A' && c <= 'Z')
        return (char)(c - 'A' + 'a');
    return (char)(c == ' ' || c == '-' ? '_' : c);
}

/* If `path` starts with the whole of `key`, returns the rest of it; else NULL. */
static const char *skip_key(const char *path, const char *key)
{
    size_t length = strlen(key);
    if (strncmp(path, key, length) == 0)
        return path + length;
    while (*key && folded(*key) == *path)
        key++, path++;
    return *key ? NULL : path;
}

static bool is_key(const char *wanted, const char *key)
{
    const char *rest = skip_key(wanted, key);
    return rest && !*rest;
}

static bool look_up(json_object *object, const char *key, json_object **value)
{
    *value = NULL;
    if (!json_object_is_type(object, json_type_object))
        return false;
    if (json_object_object_get_ex(object, key, value))
        return true;
    for (struct lh_entry *entry = json_object_get_object(object)->tail; entry; entry = entry->prev) {
        if (is_key(key, lh_entry_k(entry))) {
            *value = lh_entry_v(entry);
            return true;
        }
    }
    return false;
}

bool fields_has(json_object *object, const char *key)
{
    json_object *value;
    return look_up(object, key, &value);
}

json_object *fields_member(json_object *object, const char *key)
{
    json_object *value;
    look_up(object, key, &value);
    return value;
}

static const char *text_of(json_object *value)
{
    if (!json_object_is_type(value, json_type_string))
        return "";
    const char *text = json_object_get_string(value);
    return strlen(text) == (size_t)json_object_get_string_len(value) ? text : "";
}

const char *fields_text(json_object *record, const char *key)
{
    static const char *const wrappers[] = {"status", "spec", "statistics"};
    json_object *value = fields_member(record, key);
    for (size_t i = 0; i < COUNT_OF(wrappers) && !value; i++)
        value = fields_member(fields_member(record, wrappers[i]), key);
    return text_of(value);
}

void fields_keep_text(char *kept, size_t size, json_object *record, const char *key)
{
    char *text = allocated(strdup(fields_text(record, key)));
    text_trim(text);
    if (*text)
        text_format(kept, size, "%s", text);
    free(text);
}

bool fields_id(json_object *record, char id[AMD_ID_SIZE])
{
    const char *text = text_of(fields_member(fields_member(record, "spec"), "id"));
    if (!*text)
        text = text_of(fields_member(record, "id") ?: fields_member(record, "queue_pair_id"));
    size_t length = 0;
    text += strspn(text, " ");
    while (isalnum((uint8_t)text[length]) || (length && text[length] && strchr("._:-", text[length])))
        length++;
    bool is_valid = length && length < AMD_ID_SIZE && !text[length + strspn(text + length, " ")];
    text_format(id, AMD_ID_SIZE, "%.*s", is_valid ? (int)length : 0, text);
    return is_valid;
}

enum amd_state fields_state(json_object *record, const char *key)
{
    char text[16] = "";
    fields_keep_text(text, sizeof text, record, key);
    if (!strcasecmp(text, "up"))
        return AMD_UP;
    return strcasecmp(text, "down") ? AMD_UNKNOWN : AMD_DOWN;
}

size_t fields_count(json_object *list)
{
    return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
}

json_object *fields_item(json_object *list, size_t position)
{
    return position < fields_count(list) ? json_object_array_get_idx(list, position) : NULL;
}

json_object *fields_find(json_object *list, const char *id)
{
    char other[AMD_ID_SIZE];
    for (size_t i = fields_count(list); i-- > 0;)
        if (fields_id(fields_item(list, i), other) && !strcasecmp(other, id))
            return fields_item(list, i);
    return NULL;
}

/* Spellings that differ between firmwares, or between AMD's schema and its tool. Either stands for the other.
 */
static const char *other_spelling(const char *key)
{
    static const char *const pairs[][2] = {
        {"requester_rx_statistcs", "requester_rx_statistics"},
        {"num_send_msgs_invalid_remote_key_error", "num_send_msgs_with_invalid_remote_key_error"},
        {"rx_dma_errors", "rx_dma_error"},
        {"tx_dma_errors", "tx_dma_error"},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(pairs); i++)
        if (is_key(pairs[i / 2][i % 2], key))
            return pairs[i / 2][1 - i % 2];
    return NULL;
}

struct decoder {
    const struct column *columns;
    size_t count;
    size_t expected; /* keys mostly come in the order of the columns, so a search starts here */
    uint64_t *values, *present;
};

/* A path is the first `length` characters of some column's key. */
struct path {
    const char *key;
    size_t length;
};

/* Finds a column whose key is the path, then this key, then `follower`: a dot, or the end. */
static bool find_column(struct decoder *decoder, struct path *path, const char *key, char follower)
{
    for (size_t tried = 0; key && tried < decoder->count; tried++) {
        size_t i = (decoder->expected + tried) % decoder->count;
        const char *candidate = decoder->columns[i].key;
        if (strncmp(candidate, path->key, path->length) != 0)
            continue;
        const char *rest = skip_key(candidate + path->length, key);
        if (rest && *rest == follower) {
            *path = (struct path){candidate, (size_t)(rest - candidate) + 1};
            decoder->expected = i;
            return true;
        }
    }
    return false;
}

static void decode_object(struct decoder *decoder, struct path path, json_object *object);

static void decode_member(struct decoder *decoder, struct path path, const char *key, json_object *value)
{
    bool is_group = json_object_is_type(value, json_type_object);
    char follower = is_group ? '.' : '\0';
    if (!find_column(decoder, &path, key, follower) &&
        !find_column(decoder, &path, other_spelling(key), follower))
        return;
    if (is_group) {
        decode_object(decoder, path, value);
        return;
    }
    size_t i = decoder->expected++;
    if (text_to_u64(text_of(value), &decoder->values[i]))
        bit_set(decoder->present, i);
    else
        bit_clear(decoder->present, i);
}

static void decode_object(struct decoder *decoder, struct path path, json_object *object)
{
    for (struct lh_entry *entry = json_object_get_object(object)->head; entry; entry = entry->next)
        decode_member(decoder, path, lh_entry_k(entry), lh_entry_v(entry));
}

void fields_values(json_object *record, const struct table *table, uint64_t *values,
                   uint64_t present[VALUE_WORDS])
{
    struct decoder decoder = {table->columns + AMD_FIRST_COUNTER, table->column_count - AMD_FIRST_COUNTER, 0,
                              values, present};
    struct path root = {"", 0};
    memset(present, 0, VALUE_WORDS * sizeof *present);
    /* Firmware 1.110 has no wrapper, or a list of names and values in it. */
    json_object *statistics = fields_member(record, "statistics") ?: record;
    if (json_object_is_type(statistics, json_type_object))
        decode_object(&decoder, root, statistics);
    for (size_t i = 0; i < fields_count(statistics); i++) {
        json_object *pair = fields_item(statistics, i);
        decode_member(&decoder, root, text_of(fields_member(pair, "name")), fields_member(pair, "value"));
    }
}
