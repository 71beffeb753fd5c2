#include "json_list.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/text.h"

#include <string.h>

static const char blanks[] = " \t\r\n";

static const char *skip_separators(const char *text)
{
    return text + strspn(text, " \t\r\n,");
}

/* The end of the value that starts here; NULL if the text ends first. */
static const char *skip_value(const char *text)
{
    size_t depth = 0;
    if (!*text || !strchr("{[\"", *text))
        return *text ? text + MAX(strcspn(text, ",]} \t\r\n"), 1) : NULL;
    do {
        text += strcspn(text, "{}[]\"");
        if (*text == '"')
            for (text++; *text && *text != '"'; text += *text == '\\' && text[1] ? 2 : 1)
                continue;
        else
            depth += *text == '{' || *text == '[' ? 1 : (size_t)-1;
        if (!*text++)
            return NULL;
    } while (depth);
    return text;
}

/* Moves on past the value. */
static json_object *parse_value(const char **text, bool *is_damaged)
{
    const char *start = *text, *end = skip_value(start);
    json_tokener *tokener = allocated(json_tokener_new());
    /* A number ends only at the byte after it. */
    json_object *value = end ? json_tokener_parse_ex(tokener, start, (int)(end - start) + 1) : NULL;
    *is_damaged |= !end || json_tokener_get_error(tokener) != json_tokener_success;
    json_tokener_free(tokener);
    *text = end ?: "";
    return value;
}

json_object *json_list_open(struct json_list *list, const char *text, const char *key)
{
    json_object *object = allocated(json_object_new_object());
    text += text_starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
    text += strspn(text, blanks);
    *list = (struct json_list){.is_damaged = *text != '{'};
    while (!list->is_damaged && *(text = skip_separators(text + (*text == '{'))) != '}') {
        json_object *name = parse_value(&text, &list->is_damaged);
        text += strspn(text, blanks);
        list->is_damaged |= *text != ':' || !json_object_is_type(name, json_type_string);
        if (!list->is_damaged) {
            text += 1 + strspn(text + 1, blanks);
            if (*text == '[' && !strcmp(json_object_get_string(name), key)) {
                list->next = text + 1;
                text = skip_value(text) ?: "";
            } else {
                json_object_object_add(object, json_object_get_string(name),
                                       parse_value(&text, &list->is_damaged));
            }
        }
        json_object_put(name);
    }
    if (!list->is_damaged)
        return object;
    json_object_put(object);
    return NULL;
}

bool json_list_next(struct json_list *list, json_object **item)
{
    list->is_damaged |= !list->next;
    if (list->is_damaged || *(list->next = skip_separators(list->next)) == ']')
        return false;
    *item = parse_value(&list->next, &list->is_damaged);
    return true;
}
