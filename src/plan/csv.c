/* A plan as a spreadsheet saves it, or a person types it. The header may have a title above it. */
#include "formats.h"

#include <ctype.h>
#include <string.h>

enum { SWITCH, PORT, FAR_END, FAR_PORT, COLUMNS };
enum { MOST_LINES_ABOVE_HEADER = 100, FIELD_SIZE = 128 };

/* In lower case, with only their letters. */
static const char *const headings[COLUMNS] = {"switch", "port", "farend", "farport"};

struct reader {
    const char *at;
    char separator;
    uint32_t line; /* of `at` */
};

/* A quote that no later one closes at a field's end is a slip, and must not take the lines after it. */
static const char *find_closing_quote(const struct reader *reader)
{
    enum { LONGEST_QUOTED = 4096 };
    const char *at = reader->at + 1;
    for (; *at && at < reader->at + LONGEST_QUOTED && (*at != '"' || at[1] == '"'); at += *at == '"' ? 2 : 1)
        continue;
    const char *next = *at == '"' ? at + 1 + strspn(at + 1, " ") : NULL;
    return next && (!*next || *next == '\n' || *next == reader->separator) ? at : NULL;
}

/* Returns whether the row has another field. */
static bool read_field(struct reader *reader, char field[FIELD_SIZE])
{
    size_t length = 0;
    while (*reader->at == ' ' || (*reader->at == '\t' && reader->separator != '\t'))
        reader->at++;
    const char *closing = *reader->at == '"' ? find_closing_quote(reader) : NULL;
    const char *end = closing ?: reader->at + strcspn(reader->at, (char[]){reader->separator, '\n', '\0'});
    for (const char *at = reader->at + (closing != NULL); at < end; at += closing && *at == '"' ? 2 : 1) {
        reader->line += *at == '\n';
        if (length < FIELD_SIZE - 1 && (length || (unsigned char)*at > ' '))
            field[length++] = (char)(*at == '\n' || *at == '\t' ? ' ' : *at);
    }
    while (length && field[length - 1] == ' ')
        length--;
    field[length] = '\0';
    end = closing ? closing + 1 + strspn(closing + 1, " ") : end;
    reader->line += *end == '\n';
    reader->at = end + (*end != '\0');
    return *end == reader->separator;
}

static bool is_heading(const char *field, const char *heading)
{
    for (; *field; field++)
        if (isalnum((unsigned char)*field) && tolower((unsigned char)*field) != *heading++)
            return false;
    return !*heading;
}

/* Sets the place of each column, from 1. */
static bool read_header(struct reader *reader, size_t places[COLUMNS])
{
    size_t found = 0;
    char field[FIELD_SIZE];
    memset(places, 0, COLUMNS * sizeof *places);
    for (size_t place = 1, has_more = true; has_more; place++) {
        has_more = read_field(reader, field);
        for (size_t column = 0; column < COLUMNS; column++) {
            if (!places[column] && is_heading(field, headings[column])) {
                places[column] = place;
                found++;
            }
        }
    }
    return found == COLUMNS;
}

static bool find_header(struct reader *reader, size_t places[COLUMNS])
{
    const char *line = reader->at;
    for (uint32_t number = 1; *line && number <= MOST_LINES_ABOVE_HEADER; number++) {
        for (const char *separator = ",;\t|"; *separator; separator++) {
            *reader = (struct reader){line, *separator, number};
            if (read_header(reader, places))
                return true;
        }
        line = strchrnul(line, '\n');
        line += *line == '\n';
    }
    return false;
}

/* A spreadsheet keeps a label such as 1/2 from becoming a date with ' or with ="1/2". */
static uint32_t keep_field(struct plan *plan, const char *field)
{
    size_t length = strlen(field);
    if (length > 2 && field[0] == '=' && field[1] == '"' && field[length - 1] == '"')
        return plan_keep_text(plan, field + 2, length - 3);
    return plan_keep_text(plan, field + (*field == '\''), length - (*field == '\''));
}

/* People fill the rows of spare ports with these. */
static bool stands_for_nothing(const char *name)
{
    static const char *const words[] = {"-",   "--",   "?",     "n/a",   "na",     "nc",
                                        "tbd", "none", "empty", "spare", "unused", "free"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (!strcasecmp(name, words[i]))
            return true;
    return false;
}

static void read_row(struct plan *plan, struct reader *reader, const size_t places[COLUMNS])
{
    char fields[COLUMNS][FIELD_SIZE] = {""}, field[FIELD_SIZE];
    uint32_t line = reader->line;
    bool is_comment = false;
    for (size_t place = 1, has_more = true; has_more; place++) {
        has_more = read_field(reader, field);
        is_comment |= place == 1 && *field == '#';
        for (size_t column = 0; column < COLUMNS; column++)
            if (places[column] == place)
                memcpy(fields[column], field, sizeof field);
    }
    /* A port that is listed with no far end is spare. */
    bool has_far_end = fields[FAR_END][strspn(fields[FAR_END], "-:")];
    if (is_comment ||
        (!has_far_end && !fields[FAR_PORT][strspn(fields[FAR_PORT], "-:")] &&
         (*fields[PORT] || !*fields[SWITCH])) ||
        is_heading(fields[FAR_END], headings[FAR_END]))
        return;
    if (!*fields[SWITCH] || !has_far_end || (!*fields[PORT] && !*fields[FAR_PORT])) {
        plan_complain(&plan->complaints, line, "has no %s",
                      !*fields[SWITCH] ? "switch"
                      : !*fields[PORT] ? "port"
                                       : "far end");
        return;
    }
    struct plan_cable cable = {.line = line};
    for (size_t side = 0; side < 2; side++) {
        cable.ends[side].name = keep_field(plan, fields[side ? FAR_END : SWITCH]);
        cable.ends[side].port = keep_field(plan, fields[side ? FAR_PORT : PORT]);
    }
    if (!stands_for_nothing(plan_text(plan, cable.ends[1].name)))
        plan_add_cable(plan, cable);
}

bool plan_read_csv(struct plan *plan, char *text)
{
    struct reader reader = {.at = text};
    size_t places[COLUMNS];
    if (!find_header(&reader, places))
        return false;
    while (*reader.at)
        read_row(plan, &reader, places);
    return true;
}
