/* The value of --since. Only a text with a year, or a day or a number of its own, can name a time to come. */
#include "fuzz.h"

#include "fabric-snmpd/util/past_time.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const time_t now = 1800000000;
    char *text = allocated(strndup((const char *)data, size));
    time_t time;
    if (past_time_read(text, now, &time) && !strpbrk(text, "@-/.") && !strcasestr(text, "day") &&
        strlen(text) < 8)
        require(time <= now);
    free(text);
    return 0;
}
