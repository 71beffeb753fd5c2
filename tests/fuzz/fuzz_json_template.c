/* Whatever fits a template must come out as json-c parses it. The input is texts, separated by NUL bytes. */
#include "fuzz.h"

#include "nicctl/json_template.h"

/* NULL unless the text is one object, with no white space, as the splitter passes them on. */
static json_object *parse(const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (strchr(" \t\r\n\v\f", text[i]))
            return NULL;
    json_tokener *tokener = allocated(json_tokener_new());
    json_object *tree = size && *text == '{' ? json_tokener_parse_ex(tokener, text, (int)size) : NULL;
    if ((size_t)tokener->char_offset != size) {
        json_object_put(tree);
        tree = NULL;
    }
    json_tokener_free(tokener);
    return tree;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct json_template template = {0};
    for (size_t at = 0, length; at < size; at += length + 1) {
        const char *text = (const char *)data + at;
        length = strnlen(text, size - at);
        json_object *tree = parse(text, length);
        if (json_template_fill(&template, text, length)) {
            require(tree &&
                    !strcmp(json_object_to_json_string(tree), json_object_to_json_string(template.tree)));
            json_object_put(tree);
        } else if (tree) {
            json_template_set(&template, tree, text, length);
        }
    }
    json_template_free(&template);
    return 0;
}
