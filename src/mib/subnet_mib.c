#include "fabric-snmpd/mib/subnet_mib.h"

#include <string.h>

static const char prefix[] = "sw-";

struct context_name context_name_of(uint64_t guid)
{
    struct context_name name = {0};
    memcpy(name.text, prefix, sizeof prefix);
    for (size_t i = CONTEXT_SIZE - 1; i-- >= sizeof prefix; guid >>= 4)
        name.text[i] = "0123456789abcdef"[guid & 15];
    return name;
}

bool context_name_parse(const char *text, size_t length, uint64_t *guid)
{
    char copy[CONTEXT_SIZE] = "";
    return length == CONTEXT_SIZE - 1 &&
           text_to_guid((char *)memcpy(copy, text, length) + strlen(prefix), guid) &&
           !strcmp(context_name_of(*guid).text, copy);
}

bool context_name_read_guid(const char *text, uint64_t *guid)
{
    const char *end =
        text_to_guid(text + (strncasecmp(text, prefix, strlen(prefix)) ? 0 : strlen(prefix)), guid);
    return end && !*end;
}

const struct root_words root_words[ROOT_KIND_END] = {
    [ROOT_SLOW_RECEIVER] = {"slow receiver", "a slow receiver"},
    [ROOT_INCAST] = {"incast", "an incast"},
    [ROOT_FULL_TRUNK] = {"full trunk", "a full trunk"},
};

struct root_text root_describe(enum root_kind kind, unsigned wait, unsigned use, unsigned held)
{
    struct root_text words;
    if (kind == ROOT_SLOW_RECEIVER)
        TEXT_FORMAT(words.text, "waits %u%%, carries %u%%", (wait + 50) / 100, (use + 50) / 100);
    else
        TEXT_FORMAT(words.text, "carries %u%%", (use + 50) / 100);
    TEXT_APPEND(words.text, "; holds up %u link%s", held, held == 1 ? "" : "s");
    return words;
}
