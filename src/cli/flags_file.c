#include "flags_file.h"

#include "fabric-snmpd/util/text.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define BLANKS " \t"
#define LINE_ENDS "\r\n"

/* A value goes on past the end of a line within quotes, or after a backslash. Quotes open only at its start.
 */
static const char *end_of_value(const char *at)
{
    for (at += strspn(at, BLANKS); *at == '"' || *at == '\''; at += strspn(at, BLANKS)) {
        char quote = *at++;
        while (*at && *at != quote)
            at += 1 + (quote == '"' && *at == '\\' && at[1]);
        at += *at != '\0';
    }
    while (*at && !strchr(LINE_ENDS, *at))
        at += 1 + (*at == '\\' && at[1]);
    return at;
}

static bool is_the_variable(const char *name)
{
    const char *rest = text_starts_with(name, FLAGS_VARIABLE) ? name + strlen(FLAGS_VARIABLE) : "";
    return rest[strspn(rest, BLANKS)] == '=';
}

static enum flags_mistake mistake_in_name(const char *name)
{
    if (text_starts_with(name, BYTE_ORDER_MARK))
        return FLAGS_AFTER_MARK;
    return text_starts_with(name, "export ") || text_starts_with(name, "export\t") ? FLAGS_EXPORTED
                                                                                   : FLAGS_UNDER_OTHER_NAME;
}

static struct flags_file_fault fault_at(enum flags_mistake mistake, const char *text, const char *place)
{
    struct flags_file_fault fault = {mistake, 1};
    while (text < place)
        fault.line += *text++ == '\n';
    return fault;
}

struct flags_file_fault flags_file_check(const char *text, size_t size)
{
    if (strlen(text) < size)
        return (struct flags_file_fault){FLAGS_NOT_TEXT, 1};
    const char *setter = NULL; /* the line that has given flags so far */
    for (const char *line = text, *end; *(line += strspn(line, BLANKS LINE_ENDS)); line = end) {
        const char *words = line + (text_starts_with(line, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
        const char *equals = line + strcspn(line, "=" LINE_ENDS);
        end = line + strcspn(line, LINE_ENDS);
        if (text_starts_with(words + strspn(words, "\"'"), "--"))
            return fault_at(FLAGS_WITHOUT_NAME, text, line);
        if (*words == '#' || *words == ';' || *equals != '=')
            continue;
        end = end_of_value(equals + 1);
        bool has_flags = memmem(equals, (size_t)(end - equals), "--", 2);
        if (!is_the_variable(line) && has_flags)
            return fault_at(mistake_in_name(line), text, line);
        if (is_the_variable(line) && setter)
            return fault_at(FLAGS_OVERRIDDEN, text, setter);
        setter = has_flags ? line : setter;
    }
    return (struct flags_file_fault){FLAGS_ARE_SOUND, 0};
}
