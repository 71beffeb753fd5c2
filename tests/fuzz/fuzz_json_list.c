/* The reader of the memory files, against json-c's reading of the whole text. */
#include "fuzz.h"

#include "store/json_list.h"

static json_object *parse_whole(const char *text)
{
    json_tokener *tokener = json_tokener_new();
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
    json_object *json = json_tokener_parse_ex(tokener, text, (int)strlen(text) + 1);
    json_tokener_free(tokener);
    return json;
}

/* Returns the items, or NULL if the text is damaged. */
static json_object *read_items(const char *text)
{
    struct json_list list;
    json_object *items = json_object_new_array();
    json_object_put(json_list_open(&list, text, "ports"));
    for (json_object *item; json_list_next(&list, &item);)
        json_object_array_add(items, item);
    if (!list.is_damaged)
        return items;
    json_object_put(items);
    return NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = memcpy(array_new(size + 1, 1), data, size);
    json_object *whole = parse_whole(text), *expected = NULL;
    json_object_put(read_items(text));
    /* json-c takes some text that is no JSON, so the two are compared on what it writes. */
    if (json_object_object_get_ex(whole, "ports", &expected) &&
        json_object_is_type(expected, json_type_array)) {
        json_object *items = read_items(json_object_to_json_string_ext(whole, JSON_C_TO_STRING_PRETTY));
        require(items && !strcmp(json_object_to_json_string(items), json_object_to_json_string(expected)));
        json_object_put(items);
    }
    json_object_put(whole);
    free(text);
    return 0;
}
