/* What `ibnetdiscover` prints, with or without -p. Only the switches' own lines are needed. */
#include "formats.h"

#include "fabric-snmpd/util/text.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"
#define DIGITS "0123456789"

static const char *after(const char *text, const char *word)
{
    text = text ? text + strspn(text, BLANKS) : NULL;
    return text && !strncasecmp(text, word, strlen(word)) ? text + strlen(word) : NULL;
}

/* Each of these returns the text after what it has read. It takes and returns NULL for a line that is bad. */

static const char *read_port(struct plan *plan, const char *text, struct plan_end *end)
{
    text = after(text, "");
    size_t length = text ? strspn(text, DIGITS) : 0;
    end->port = length ? plan_keep_text(plan, text, length) : 0;
    return length ? text + length : NULL;
}

static const char *read_guid(const char *text, struct plan_end *end)
{
    char *rest = NULL;
    end->guid = text ? strtoull(text, &rest, 16) : 0;
    return end->guid ? rest : NULL;
}

/* "S-0002c90300000100" */
static const char *read_id(const char *text, struct plan_end *end, bool *is_switch)
{
    text = text ? strchr(text, '"') : NULL;
    if (!text || !text[1] || text[2] != '-')
        return NULL;
    *is_switch = after(text + 1, "S");
    return after(read_guid(text + 3, end), "\"");
}

/* It is the comment's text in quotes, and may have quotes of its own. */
static void read_description(struct plan *plan, const char *text, struct plan_end *end)
{
    const char *first = strchr(strchrnul(text, '#'), '"'), *last = strrchr(text, '"');
    end->name =
        plan_keep_text(plan, first ? first + 1 : "", first && last > first ? (size_t)(last - first - 1) : 0);
}

/* [5] "S-0002c90300000100"[2] # "spine1" lid 4 4xEDR */
static bool read_record_port(struct plan *plan, const char *text, struct plan_cable cable)
{
    struct plan_end *far = &cable.ends[1];
    text =
        read_id(after(read_port(plan, after(text, "["), &cable.ends[0]), "]"), far, &cable.leads_to_switch);
    text = after(read_port(plan, after(text, "["), far), "]");
    if (!text)
        return false;
    read_description(plan, text, far);
    plan_add_cable(plan, cable);
    return true;
}

static const char *skip_word(const char *text)
{
    text = after(text, "");
    return text ? text + strcspn(text, BLANKS) : NULL;
}

/* SW 4 1 0x0002c90300000100 4x EDR - CA 5 1 0x0002c90300000301 ( 'leaf1' - 'gpu1 mlx5_0' ) */
static bool read_listed_port(struct plan *plan, const char *text, uint32_t line)
{
    struct plan_cable cable = {.line = line, .is_discovered = true};
    struct plan_end *near = &cable.ends[0], *far = &cable.ends[1];
    text = skip_word(skip_word(read_guid(read_port(plan, skip_word(text), near), near)));
    if (after(text, "'"))
        return true;
    text = after(text, "-");
    cable.leads_to_switch = after(text, "SW");
    text = after(after(read_guid(read_port(plan, skip_word(skip_word(text)), far), far), "("), "'");
    const char *middle = text ? strstr(text, "' - '") : NULL, *last = middle ? strrchr(middle, '\'') : NULL;
    if (!middle || last < middle + 5)
        return false;
    near->name = plan_keep_text(plan, text, (size_t)(middle - text));
    far->name = plan_keep_text(plan, middle + 5, (size_t)(last - middle - 5));
    plan_add_cable(plan, cable);
    return true;
}

/* The text after a line's first word, if a number follows that. */
static const char *after_kind(const char *line, const char *kind)
{
    const char *rest = after(line, kind);
    size_t blanks = rest ? strspn(rest, BLANKS) : 0;
    return blanks && strspn(rest + blanks, DIGITS) ? rest : NULL;
}

static bool has_a_switch(const char *text)
{
    for (const char *line = text; *line; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        if ((after_kind(line, "Switch") &&
             (memmem(line, length, "\"S-", 3) || memmem(line, length, "\"s-", 3))) ||
            (after_kind(line, "SW") && memmem(line, length, " 0x", 3)))
            return true;
        line += length;
    }
    return false;
}

bool plan_read_discovery(struct plan *plan, char *text)
{
    struct plan_cable record = {.is_discovered = true};
    if (!has_a_switch(text))
        return false;
    for (const char *line; (line = strsep(&text, "\n"));) {
        bool is_good = true;
        record.line++;
        if (after_kind(line, "Switch")) {
            const char *rest = read_id(line, &record.ends[0], &is_good);
            is_good = rest;
            record.ends[0].guid *= is_good;
            read_description(plan, rest ?: "", &record.ends[0]);
        } else if (after_kind(line, "SW")) {
            is_good = read_listed_port(plan, after(line, "SW"), record.line);
        } else if (after_kind(line, "Ca") || after_kind(line, "Hca") || after_kind(line, "Rt") ||
                   after(line, "vendid")) {
            record.ends[0].guid = 0;
        } else if (after(line, "[") && record.ends[0].guid) {
            is_good = read_record_port(plan, line, record);
        }
        if (!is_good)
            plan_complain(&plan->complaints, record.line, "is not as ibnetdiscover prints it");
    }
    return true;
}
