#include "fabric-snmpd/util/name_list.h"

#include "fabric-snmpd/util/array.h"

#include <ctype.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum { MOST_DIGITS = 18 };

/* Reading. */

struct range {
    uint64_t low, high;
    int width;
};

static const char *read_number(const char *text, uint64_t *number, int *width)
{
    text += strspn(text, " ");
    *width = (int)MIN(strspn(text, DIGITS), MOST_DIGITS + 1);
    if (!*width || *width > MOST_DIGITS)
        return NULL;
    *number = strtoull(text, NULL, 10);
    return text + *width + strspn(text + *width, " ");
}

/* Takes the bracket or the comma before a range. Returns the one after it, or NULL if it is no range. */
static const char *read_range(const char *before, struct range *range)
{
    *range = (struct range){0};
    const char *text = read_number(before + 1, &range->low, &range->width);
    range->high = range->low;
    if (text && *text == '-')
        text = read_number(text + 1, &range->high, &(int){0});
    return text && (*text == ',' || *text == ']') && range->low <= range->high ? text : NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): its first argument is declared.
#define FOR_EACH_RANGE(at, range, opening)                                                                   \
    for (const char *at = (opening); *at != ']' && (at = read_range(at, &(range)));)
// NOLINTEND(bugprone-macro-parentheses)

struct brackets {
    const char *end; /* after them; NULL if they are not closed */
    uint64_t count;  /* of their numbers, or one more than a list may have; 0 for a class */
    bool is_class, is_bad;
};

static struct brackets read_brackets(const char *opening)
{
    const char *closing = strchr(opening + 1, ']');
    struct brackets found = {.end = closing ? closing + 1 : NULL};
    if (!closing)
        return found;
    size_t length = (size_t)(closing - opening - 1);
    const char *dash = memchr(opening, '-', length + 1), *at = opening;
    bool is_one_range = dash && strspn(opening + 1, DIGITS " -") == length &&
                        !memchr(dash + 1, '-', (size_t)(closing - dash));
    bool holds_numbers = is_one_range || memchr(opening, ',', length + 1);
    for (struct range range; at && *at != ']' && (at = read_range(at, &range));)
        found.count = MIN(found.count + range.high - range.low + 1, NAME_LIST_MOST_NAMES + 1U);
    found.count = at ? found.count : 0;
    found.is_bad = !length || (holds_numbers && !at);
    found.is_class = !holds_numbers && (!at || length > 1);
    return found;
}

size_t name_item_length(const char *list, const char *separators)
{
    const char *at = list;
    for (bool is_inside = false; *at && (is_inside || !strchr(separators, *at)); at++)
        is_inside = *at == '[' || (is_inside && *at != ']');
    return (size_t)(at - list);
}

const char *name_list_check(const char *list)
{
    uint64_t all = 0;
    for (size_t length; *(list += strspn(list, "," NAME_BLANKS)); list += length) {
        uint64_t names = 1;
        length = name_item_length(list, "," NAME_BLANKS);
        for (const char *at = list; at < list + length;) {
            if (*at++ != '[')
                continue;
            struct brackets brackets = read_brackets(at - 1);
            if (!brackets.end)
                return "a bracket is not closed";
            if (brackets.is_bad)
                return "give rising ranges of numbers in brackets, as in gpu[08-41,50]";
            names = MIN(names * MAX(brackets.count, 1), NAME_LIST_MOST_NAMES + 1U);
            at = brackets.end;
        }
        all += names;
    }
    return all > NAME_LIST_MOST_NAMES ? "a list may stand for at most 1048576 names" : NULL;
}

bool name_item_is_finite(const char *item)
{
    for (const char *at = item; (at = strpbrk(at, "*?[\\"));) {
        struct brackets brackets = *at == '[' ? read_brackets(at) : (struct brackets){0};
        if (!brackets.count || brackets.is_class)
            return false;
        at = brackets.end;
    }
    return true;
}

/* Matching. Bit N of a set of places says that the item so far matches the name's first N letters. */

typedef unsigned __int128 place_set;

static place_set after_number(const char *opening, const char *name, size_t place)
{
    place_set places = 0;
    uint64_t number = 0;
    struct range range;
    for (int width = 1; width <= MOST_DIGITS && isdigit((unsigned char)name[place + width - 1]); width++) {
        number = 10 * number + (uint64_t)(name[place + width - 1] - '0');
        FOR_EACH_RANGE (at, range, opening)
            if (number >= range.low && number <= range.high &&
                (width == range.width || (width > range.width && name[place] != '0')))
                places |= (place_set)1 << (place + width);
    }
    return places;
}

static bool is_in_class(const char *opening, const char *end, char letter)
{
    char class[NAME_LIST_LONGEST_NAME + 1];
    snprintf(class, sizeof class, "%.*s", (int)(end - opening), opening);
    return !fnmatch(class, (char[]){letter, '\0'}, FNM_CASEFOLD);
}

static bool matches(const char *item, const char *end, const char *name)
{
    size_t length = strlen(name);
    place_set places = length && length <= NAME_LIST_LONGEST_NAME;
    while (item < end && places) {
        struct brackets brackets = *item == '[' ? read_brackets(item) : (struct brackets){0};
        bool is_escaped = *item == '\\' && item + 1 < end;
        place_set next = *item == '*' ? ~(places - 1) | places : 0;
        for (size_t place = 0; place < length && places >> place && *item != '*'; place++) {
            if (!(places >> place & 1))
                continue;
            if (brackets.count)
                next |= after_number(item, name, place);
            if (brackets.end ? brackets.is_class && is_in_class(item, brackets.end, name[place])
                             : *item == '?' || tolower((unsigned char)item[is_escaped]) ==
                                                   tolower((unsigned char)name[place]))
                next |= (place_set)2 << place;
        }
        places = next;
        item = brackets.end ?: item + 1 + is_escaped;
    }
    return places && places >> length & 1;
}

bool name_item_matches(const char *item, const char *name)
{
    return matches(item, item + strlen(item), name);
}

bool name_list_matches(const char *list, const char *name)
{
    for (size_t length; *(list += strspn(list, "," NAME_BLANKS)); list += length) {
        length = name_item_length(list, "," NAME_BLANKS);
        if (matches(list, list + length, name))
            return true;
    }
    return false;
}

/* Expanding. A name that is too long is cut, at one letter more than any that can match. */

struct expansion {
    void (*take)(const char *name, void *context);
    void *context;
    char name[NAME_LIST_LONGEST_NAME + 2];
};

// NOLINTNEXTLINE(misc-no-recursion): each level adds to the name, whose length is bounded.
static void expand(struct expansion *expansion, const char *item, size_t used)
{
    size_t plain = MIN(strcspn(item, "["), sizeof expansion->name - 1 - used);
    *(char *)mempcpy(expansion->name + used, item, plain) = '\0';
    used += plain;
    if (item[plain] != '[' || used > NAME_LIST_LONGEST_NAME) {
        expansion->take(expansion->name, expansion->context);
        return;
    }
    const char *rest = strchr(item + plain, ']') + 1;
    struct range range;
    FOR_EACH_RANGE (at, range, item + plain) {
        for (uint64_t number = range.low; number <= range.high; number++) {
            int digits = snprintf(expansion->name + used, sizeof expansion->name - used, "%0*" PRIu64,
                                  range.width, number);
            expand(expansion, rest, MIN(used + (size_t)digits, sizeof expansion->name - 1));
        }
    }
}

void name_item_expand(const char *item, void (*take)(const char *name, void *context), void *context)
{
    expand(&(struct expansion){take, context, ""}, item, 0);
}

/* Folding. */

void name_set_add(struct name_set *set, const char *name, size_t length)
{
    set->names = array_grow(set->names, set->count, &set->capacity, sizeof *set->names);
    set->names[set->count++] = allocated(strndup(name, length));
}

void name_set_free(struct name_set *set)
{
    for (size_t i = 0; i < set->count; i++)
        free(set->names[i]);
    free(set->names);
    *set = (struct name_set){0};
}

/* A name, and the number that it ends with. */
struct numbered {
    const char *name;
    int stem, digits; /* the lengths of both parts */
    uint64_t number;
};

static struct numbered numbered_of(const char *name)
{
    int length = (int)strlen(name), stem = length;
    while (stem && length - stem < MOST_DIGITS && isdigit((unsigned char)name[stem - 1]))
        stem--;
    return (struct numbered){name, stem, length - stem, strtoull(name + stem, NULL, 10)};
}

static int compare_stems(const struct numbered *a, const struct numbered *b)
{
    return memcmp(a->name, b->name, (size_t)MIN(a->stem, b->stem))
               ?: compare_numbers((uint64_t)a->stem, (uint64_t)b->stem)
                  ?: compare_numbers(a->digits > 0, b->digits > 0);
}

static int compare_numbered(const void *left, const void *right)
{
    const struct numbered *a = left, *b = right;
    return compare_stems(a, b) ?: a->digits - b->digits ?: compare_numbers(a->number, b->number);
}

static bool continues(const struct numbered *first, const struct numbered *last, const struct numbered *next)
{
    return next->number == last->number + 1 &&
           (next->digits == first->digits || (next->digits > first->digits && next->name[next->stem] != '0'));
}

/* They have one stem, and no two are the same. */
static void write_ranges(FILE *out, const struct numbered *first, const struct numbered *end)
{
    fprintf(out, "%.*s", first->stem, first->name);
    for (const struct numbered *low = first, *high; low < end; low = high + 1) {
        for (high = low; high + 1 < end && continues(low, high, high + 1);)
            high++;
        fprintf(out, "%s%s%s%s",
                end - first == 1 ? ""
                : low == first   ? "["
                                 : ",",
                low->name + low->stem, high > low ? "-" : "", high > low ? high->name + high->stem : "");
    }
    fputs(end - first == 1 ? "" : "]", out);
}

char *name_set_fold(struct name_set *set)
{
    struct numbered *names = array_new(set->count, sizeof *names);
    size_t count = 0, size;
    for (size_t i = 0; i < set->count; i++)
        names[i] = numbered_of(set->names[i]);
    qsort(names, set->count, sizeof *names, compare_numbered);
    for (size_t i = 0; i < set->count; i++)
        if (!count || compare_numbered(&names[count - 1], &names[i]))
            names[count++] = names[i];
    char *text = NULL;
    FILE *out = allocated(open_memstream(&text, &size));
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && !compare_stems(&names[first], &names[end]))
            end++;
        fputs(first ? "," : "", out);
        write_ranges(out, names + first, names + end);
    }
    fclose(out);
    free(names);
    return allocated(text);
}
