#include "json_template.h"

#include "fabric-snmpd/util/array.h"

#include <json_visit.h>
#include <stdlib.h>
#include <string.h>

struct survey {
    struct json_template *template;
    size_t keys, values;
};

static int note_member(json_object *member, int flags, UNUSED json_object *parent, const char *key,
                       UNUSED size_t *position, void *context)
{
    struct survey *survey = context;
    if (flags & JSON_C_VISIT_SECOND)
        return JSON_C_VISIT_RETURN_CONTINUE;
    survey->keys += key != NULL;
    if (json_object_is_type(member, json_type_string) && survey->values++ < TEMPLATE_MAX_VALUES)
        survey->template->slots[survey->values - 1].value = member;
    return JSON_C_VISIT_RETURN_CONTINUE;
}

/* Pairs the text's strings with the tree's. False unless every quote in the text is accounted for. */
static bool find_slots(struct json_template *template, const char *text, size_t size)
{
    /* With no escapes, comments or single quotes, each pair of quotes is one string. */
    if (memchr(text, '\\', size) || memchr(text, '\'', size) || memchr(text, '/', size))
        return false;
    size_t keys = 0;
    for (const char *open = text, *close, *end = text + size;
         (open = memchr(open, '"', (size_t)(end - open))); open = close + 1) {
        close = memchr(open + 1, '"', (size_t)(end - open - 1));
        if (!close || close + 1 == end || template->count == TEMPLATE_MAX_VALUES)
            return false;
        if (close[1] == ':')
            keys++;
        else
            template->slots[template->count++] =
                (struct template_slot){.start = (size_t)(open + 1 - text), .end = (size_t)(close - text)};
    }
    /* A repeated key would leave the tree with fewer, and in another order. */
    struct survey survey = {.template = template};
    json_c_visit(template->tree, 0, note_member, &survey);
    return survey.keys == keys && survey.values == template->count;
}

void json_template_set(struct json_template *template, json_object *tree, const char *text, size_t size)
{
    json_template_free(template);
    template->tree = tree;
    if (find_slots(template, text, size)) {
        template->text = memcpy(array_resize(NULL, size, 1), text, size);
        template->size = size;
    }
}

bool json_template_fill(struct json_template *template, const char *text, size_t size)
{
    if (!template->text)
        return false;
    const char *end = text + size;
    size_t done = 0;
    for (const struct template_slot *slot = template->slots; slot < template->slots + template->count;
         slot++) {
        size_t fixed = slot->start - done;
        if ((size_t)(end - text) < fixed || memcmp(text, template->text + done, fixed) != 0)
            return false;
        const char *value = text += fixed;
        while (text < end && *text >= '0' && *text <= '9')
            text++;
        /* Anything but digits is left to json-c, unless it is what the template has. */
        size_t own = slot->end - slot->start;
        if (text < end && *text != '"' && (size_t)(end - value) > own &&
            !memcmp(value, template->text + slot->start, own))
            text = value + own;
        if (text == value || !json_object_set_string_len(slot->value, value, (int)(text - value)))
            return false;
        done = slot->end;
    }
    return (size_t)(end - text) == template->size - done &&
           !memcmp(text, template->text + done, template->size - done);
}

void json_template_free(struct json_template *template)
{
    json_object_put(template->tree);
    free(template->text);
    template->tree = NULL;
    template->text = NULL;
    template->count = 0;
}
