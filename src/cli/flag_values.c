#include "flag_values.h"

#include "fabric-snmpd/query/tree.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/name_list.h"
#include "fabric-snmpd/util/past_time.h"
#include "fabric-snmpd/util/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The result is never freed: settings last as long as the process. */
static char *trimmed(const char *text, size_t length)
{
    char *copy = allocated(strndup(text, length));
    text_trim(copy);
    return copy;
}

const char *flag_switch(UNUSED const char *text, void *field)
{
    *(bool *)field = true;
    return NULL;
}

/* A bare number is seconds. */
static bool read_duration(const char *text, double *ms)
{
    const char *rest = text_to_duration(text, ms);
    if (!rest && (rest = text_to_decimal(text, ms)))
        *ms *= 1e3;
    return rest && !rest[strspn(rest, NAME_BLANKS)];
}

const char *flag_interval(const char *text, void *field)
{
    double ms;
    if (!read_duration(text, &ms) || ms < SECOND_MS || ms > DAY_MS)
        return "give seconds, from 1 to 86400";
    *(int64_t *)field = (int64_t)(ms + 0.5);
    return NULL;
}

const char *flag_interval_or_off(const char *text, void *field)
{
    char word[32];
    double ms;
    TEXT_COPY(word, text);
    text_trim(word);
    if (!strcasecmp(word, "off") || (read_duration(word, &ms) && ms == 0)) {
        *(int64_t *)field = 0;
        return NULL;
    }
    return flag_interval(text, field) ? "give seconds, from 1 to 86400, or 0" : NULL;
}

const char *flag_row_count(const char *text, void *field)
{
    char word[32];
    uint64_t number = MAX_QPS;
    TEXT_COPY(word, text);
    text_trim(word);
    if (strcasecmp(word, "all") != 0 && !text_to_u64(text, &number))
        return "give a whole number, or all";
    *(size_t *)field = MIN(number, MAX_QPS);
    return NULL;
}

const char *flag_address(const char *text, void *field)
{
    *(const char **)field = text;
    return *text ? NULL : "give a path, or tcp:HOST:PORT";
}

const char *flag_path(const char *text, void *field)
{
    const char **path = field;
    char folder[PATH_MAX], *absolute;
    if (!*text || strlen(text) > PATH_MAX / 2)
        return "give a path of 1 to 2,048 characters";
    *path = text;
    if (*text == '/')
        return NULL;
    if (!getcwd(folder, sizeof folder) || asprintf(&absolute, "%s/%s", folder, text) < 0)
        return "the current directory is unknown; give an absolute path";
    *path = absolute;
    return NULL;
}

const char *flag_program(const char *text, void *field)
{
    return strchr(text, '/') ? flag_path(text, field) : "give a path, such as /usr/sbin/nicctl";
}

const char *flag_set_up(const char *text, void *field)
{
    static const char *const kinds[] = {"v3", "v2c", "librenms", "prometheus"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (!strcasecmp(text, kinds[i]) || !strcasecmp(text, kinds[i] + (*kinds[i] == 'v'))) {
            *(const char **)field = kinds[i];
            return NULL;
        }
    }
    return "give v3, v2c, librenms or prometheus";
}

static const char *add_rule(struct port_rules *rules, const char *glob, size_t length, uint32_t value)
{
    rules->items = array_resize(rules->items, rules->count + 1, sizeof *rules->items);
    struct port_rule *rule = &rules->items[rules->count++];
    *rule = (struct port_rule){trimmed(glob, length), value};
    if (!rule->glob[strspn(rule->glob, ",")])
        return "give a pattern for port names, such as 'mlx5_*'";
    return name_list_check(rule->glob);
}

const char *flag_glob(const char *text, void *rules)
{
    return add_rule(rules, text, strlen(text), 0);
}

const char *flag_expected_rate(const char *text, void *rules)
{
    const char *equals = strrchr(text, '=');
    double rate;
    /* The upper limit catches Mb/s given for Gb/s. */
    if (!equals || !text_to_rate(equals + 1, 1e9, &rate) || rate < 1e8 || rate >= 1e13)
        return "give GLOB=GBPS, with a rate from 0.1 to under 10000 Gb/s, such as 'mlx5_*=400'";
    return add_rule(rules, text, (size_t)(equals - text), (uint32_t)(rate / 1e6 + 0.5));
}

const char *flag_expected_count(const char *text, void *rules)
{
    const char *equals = strrchr(text, '=');
    uint64_t count;
    if (!equals || !text_to_u64(equals + 1, &count) || count < 1 || count > MAX_PORTS)
        return "give GLOB=N, with a number of ports from 1 to 256, such as 'mlx5_*=8'";
    return add_rule(rules, text, (size_t)(equals - text), (uint32_t)count);
}

/* THRESHOLD_COUNT if there is none. An underscore or a blank stands for a hyphen. */
static enum threshold find_threshold(const char *text, size_t length)
{
    char name[32];
    TEXT_FORMAT(name, "%.*s", (int)length, text);
    text_trim(name);
    for (char *letter = name; (letter = strpbrk(letter, "_ "));)
        *letter = '-';
    enum threshold threshold = 0;
    while (threshold < THRESHOLD_COUNT && strcasecmp(name, threshold_traits[threshold].name) != 0)
        threshold++;
    return threshold;
}

static const char *explain_thresholds(enum threshold named)
{
    static char problem[3 * MESSAGE_SIZE];
    if (named == THRESHOLD_COUNT)
        TEXT_COPY(problem, "give NAME=VALUE");
    else if (threshold_traits[named].is_in_seconds)
        TEXT_FORMAT(problem, "give off, or a time such as 90 or 5m, from %u to %u seconds",
                    threshold_traits[named].least, threshold_traits[named].greatest);
    else
        TEXT_FORMAT(problem, "give off, or a whole number from %u to %u", threshold_traits[named].least,
                    threshold_traits[named].greatest);
    for (enum threshold threshold = 0; threshold < THRESHOLD_COUNT; threshold++)
        TEXT_APPEND(problem, "%s%s", threshold ? ", " : "; the names are ", threshold_traits[threshold].name);
    return problem;
}

static bool read_threshold(const char *word, const struct threshold_traits *traits, uint64_t *value)
{
    double ms;
    if (traits->is_in_seconds && read_duration(word, &ms) && ms < UINT32_MAX)
        *value = howmany((uint64_t)(ms + 0.5), SECOND_MS);
    else if (!text_to_u64(word, value))
        return false;
    return *value >= traits->least && *value <= traits->greatest;
}

const char *flag_threshold(const char *text, void *field)
{
    struct thresholds *thresholds = field;
    size_t length = strcspn(text, "=");
    enum threshold threshold = find_threshold(text, length);
    if (threshold == THRESHOLD_COUNT || !text[length])
        return explain_thresholds(THRESHOLD_COUNT);
    char word[32];
    uint64_t value = 0;
    TEXT_COPY(word, text + length + 1);
    text_trim(word);
    bool is_off = !strcasecmp(word, "off");
    if (!is_off && !read_threshold(word, &threshold_traits[threshold], &value))
        return explain_thresholds(threshold);
    thresholds->of[threshold] = (struct threshold_setting){true, is_off, (uint32_t)value};
    return NULL;
}

static const char *read_oid(const char *text, struct object_id *name)
{
    static const char problem[] = "give a numeric OID under .1.3, as snmptranslate -On prints it";
    text += strspn(text, " \t.");
    *name = (struct object_id){0};
    if (!strncasecmp(text, "iso.", 4)) {
        name->arcs[name->length++] = 1;
        text += 4;
    }
    while (isdigit((uint8_t)*text)) {
        char *end;
        unsigned long long arc = strtoull(text, &end, 10);
        if (arc > UINT32_MAX || name->length == OID_MAX_LENGTH)
            return problem;
        name->arcs[name->length++] = (uint32_t)arc;
        text = end + (*end == '.');
    }
    return text[strspn(text, " \t\r\n")] || name->arcs[0] != 1 || name->arcs[1] != 3 ? problem : NULL;
}

const char *flag_opa_root(const char *text, void *field)
{
    static struct oid_tree tree;
    const char *problem = read_oid(text, field);
    if (!problem && !tree_init(&tree, &(struct settings){.opa_stat_root = *(struct object_id *)field}))
        return "it overlaps another tree that is served, or is too long";
    return problem;
}

const char *flag_past_time(const char *text, void *field)
{
    time_t now = time(NULL), past;
    if (!past_time_read(text, now, &past))
        return "give a time such as 02:45, 2h or '2027-01-31 02:45'";
    *(int64_t *)field = past;
    return past > now ? "that time is still to come" : NULL;
}
