/* The members of a struct as those of a JSON object. A number has 1, 2, 4 or 8 bytes. */
#include "fabric-snmpd/store/memory_file.h"

#include "fabric-snmpd/util/hash.h"
#include "fabric-snmpd/util/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void memory_put_name(json_object *json, const char *key, const char *name)
{
    json_object_object_add(json, key, json_object_new_string(name));
}

static bool is_wide(const struct state_field *field)
{
    return field->type == STATE_NUMBER && field->size == sizeof(uint64_t);
}

static void put_wide(json_object *json, const char *key, uint64_t number)
{
    char text[sizeof "0x0123456789abcdef"];
    snprintf(text, sizeof text, "0x%016" PRIx64, number);
    if (number)
        memory_put_name(json, key, text);
}

void memory_put_fields(json_object *json, const struct state_field *fields, const void *object)
{
    for (const struct state_field *field = fields; field->name; field++) {
        const void *member = (const char *)object + field->offset;
        if (is_wide(field)) {
            put_wide(json, field->name, *(const uint64_t *)member);
            continue;
        }
        uint32_t number =
            (uint32_t)state_member_number(member, field->type == STATE_NUMBER ? field->size : 1);
        if (number && field->type == STATE_TEXT)
            memory_put_name(json, field->name, member);
        else if (number)
            json_object_object_add(json, field->name,
                                   field->type == STATE_FLAG ? json_object_new_boolean(true)
                                                             : json_object_new_int64(number));
    }
}

static bool get_field(json_object *value, const struct state_field *field, void *member)
{
    const char *text = json_object_is_type(value, json_type_string) ? json_object_get_string(value) : NULL;
    if (is_wide(field)) {
        uint64_t wide;
        if (!text || !text_to_u64(text, &wide))
            return false;
        *(uint64_t *)member = wide;
    } else if (field->type == STATE_TEXT) {
        if (!text || (size_t)json_object_get_string_len(value) >= field->size)
            return false;
        text_copy(member, field->size, text);
    } else if (field->type == STATE_FLAG) {
        if (!json_object_is_type(value, json_type_boolean))
            return false;
        *(bool *)member = json_object_get_boolean(value);
    } else {
        int64_t number = json_object_get_int64(value);
        if (!json_object_is_type(value, json_type_int) || number < 0 || number >> 8 * field->size)
            return false;
        state_member_set_number(member, field->size, (uint64_t)number);
    }
    return true;
}

bool memory_get_fields(json_object *json, const struct state_field *fields, void *object)
{
    bool is_whole = json_object_is_type(json, json_type_object);
    for (const struct state_field *field = fields; field->name; field++) {
        json_object *value;
        if (json_object_object_get_ex(json, field->name, &value))
            is_whole &= get_field(value, field, (char *)object + field->offset);
    }
    return is_whole;
}

uint64_t memory_hash_fields(uint64_t hash, const struct state_field *fields, const void *object)
{
    for (const struct state_field *field = fields; field->name; field++) {
        const char *member = (const char *)object + field->offset;
        hash = hash_bytes(hash, member, field->type == STATE_TEXT ? strlen(member) : field->size);
    }
    return hash;
}

bool memory_get_name(json_object *json, const char *key, const char *const *names, size_t count,
                     unsigned *number)
{
    const char *name = json_object_get_string(json_object_object_get(json, key)) ?: "";
    for (*number = 0; *number < count; ++*number)
        if (names[*number] && !strcmp(names[*number], name))
            return true;
    return false;
}
