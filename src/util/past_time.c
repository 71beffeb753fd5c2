#include "fabric-snmpd/util/past_time.h"

#include "fabric-snmpd/util/text.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_TEXT = 80, DAY_S = 24 * 3600 };

static const char *after_blanks(const char *text)
{
    return text + strspn(text, " ,");
}

/* The text after the word, or NULL if it does not start with it. */
static const char *after_word(const char *text, const char *word)
{
    size_t length = strlen(word);
    return !strncasecmp(text, word, length) && !isalpha((unsigned char)text[length])
               ? after_blanks(text + length)
               : NULL;
}

static bool read_age(const char *text, time_t now, time_t *time)
{
    double age = 0;
    text += *text == '-';
    do {
        double ms;
        if (!(text = text_to_duration(text, &ms)))
            return false;
        age += ms / 1e3;
    } while (isdigit((unsigned char)*text));
    *time = age < (double)now ? now - (time_t)age : 0;
    return !*(after_word(text, "ago") ?: text);
}

/* Returns the text after the first format that fits, or NULL. */
static const char *read_first(const char *text, const char *const *formats, struct tm *parts)
{
    for (; *formats; formats++) {
        struct tm tried = *parts;
        const char *rest = strptime(text, *formats, &tried);
        /* The hour of "Jan 31 02:45" is no year. */
        if (rest && *rest != ':' && !isdigit((unsigned char)*rest) && tried.tm_year >= 70) {
            *parts = tried;
            return rest;
        }
    }
    return NULL;
}

/* What the text has left open, and so may be taken one further back. */
enum open_part { OPEN_NOTHING, OPEN_DAY, OPEN_YEAR };

static const char *read_date(const char *text, time_t now, struct tm *parts, enum open_part *open)
{
    static const char *const whole[] = {"%Y-%m-%d",  "%Y/%m/%d", "%d.%m.%Y", "%b %d %Y",
                                        "%b %d, %Y", "%d %b %Y", NULL};
    static const char *const yearless[] = {"%b %d", "%d %b", NULL};
    const char *rest;
    *open = OPEN_NOTHING;
    if ((rest = after_word(text, "yesterday"))) {
        time_t noon_before = now + (12 - parts->tm_hour) * 3600L - DAY_S;
        localtime_r(&noon_before, parts);
        return rest;
    }
    if ((rest = after_word(text, "today") ?: read_first(text, whole, parts)))
        return after_blanks(rest + (toupper((unsigned char)*rest) == 'T'));
    rest = read_first(text, yearless, parts);
    *open = rest ? OPEN_YEAR : OPEN_DAY;
    return after_blanks(rest ?: text);
}

static const char *read_time_of_day(const char *text, struct tm *parts)
{
    static const char *const formats[] = {"%I:%M:%S %p", "%I:%M %p", "%I %p", "%H:%M:%S", "%H:%M", NULL};
    const char *rest = read_first(text, formats, parts);
    return rest ? after_blanks(*rest == '.' ? rest + 1 + strspn(rest + 1, "0123456789") : rest) : NULL;
}

static bool read_calendar_time(const char *text, time_t now, time_t *time)
{
    struct tm parts, zone = {0};
    enum open_part open;
    localtime_r(&now, &parts);
    text = read_date(text, now, &parts, &open);
    parts.tm_hour = parts.tm_min = parts.tm_sec = 0;
    if ((*text || open == OPEN_DAY) && !(text = read_time_of_day(text, &parts)))
        return false;
    bool has_zone = *text;
    if (has_zone && (!(text = after_word(text, "UTC") ?: after_word(text, "Z") ?: strptime(text, "%z", &zone)) || *text))
        return false;
    /* Tomorrow has begun in some zones, and 29 February may be eight years back. */
    for (int back = open == OPEN_DAY ? -1 : 0; back <= 8; back++) {
        struct tm tried = parts;
        tried.tm_isdst = -1;
        tried.tm_mday -= open == OPEN_DAY ? back : 0;
        tried.tm_year -= open == OPEN_YEAR ? back : 0;
        *time = has_zone ? timegm(&tried) - zone.tm_gmtoff : mktime(&tried);
        bool is_a_date = open == OPEN_DAY || tried.tm_mon == parts.tm_mon;
        if (open == OPEN_NOTHING || (is_a_date && *time <= now))
            return is_a_date;
    }
    return false;
}

bool past_time_read(const char *text, time_t now, time_t *time)
{
    char trimmed[LONGEST_TEXT + 1];
    uint64_t seconds;
    if (strlen(text) > LONGEST_TEXT)
        return false;
    memcpy(trimmed, text, strlen(text) + 1);
    text_trim(trimmed);
    if (*trimmed == '@' && text_to_u64(trimmed + 1, &seconds) && seconds <= UINT32_MAX) {
        *time = (time_t)seconds;
        return true;
    }
    return read_age(trimmed, now, time) || read_calendar_time(trimmed, now, time);
}
