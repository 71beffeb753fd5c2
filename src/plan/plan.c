#include "fabric-snmpd/plan/plan.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/text.h"

#include <stdlib.h>

enum { LONGEST_TEXT = 127 };

uint32_t plan_keep_text(struct plan *plan, const char *text, size_t length)
{
    for (; length && (*text == ' ' || *text == '\t'); length--)
        text++;
    while (length && (text[length - 1] == ' ' || text[length - 1] == '\t'))
        length--;
    length = MIN(length, LONGEST_TEXT);
    if (plan->used + length >= plan->room)
        plan->texts = array_resize(plan->texts, plan->room = 2 * plan->room + LONGEST_TEXT + 1, 1);
    size_t start = plan->used;
    text_copy(plan->texts + start, length + 1, text);
    plan->used += length + 1;
    return (uint32_t)start;
}

void plan_add_cable(struct plan *plan, struct plan_cable cable)
{
    plan->cables = array_grow(plan->cables, plan->count, &plan->capacity, sizeof cable);
    plan->cables[plan->count++] = cable;
}

void plan_complain(struct plan_complaints *complaints, uint32_t line, const char *format, ...)
{
    enum { MOST_NAMED = 3 };
    char text[MESSAGE_SIZE / MOST_NAMED - 8];
    if (complaints->count++ >= MOST_NAMED)
        return;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    TEXT_APPEND(complaints->text, "%sline %u %s", *complaints->text ? "; " : "", line, text);
}

void plan_free(struct plan *plan)
{
    free(plan->cables);
    free(plan->texts);
    *plan = (struct plan){0};
}
