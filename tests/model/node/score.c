#include "score.h"

#include "fabric-snmpd/util/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_PRINTED = 10 };

struct score *score;

static void print_line(const char *text)
{
    int64_t seconds = node->now_ms / SECOND_MS;
    printf("day %" PRId64 " %02d:%02d:%02d (up %" PRId64 " s): %s\n", node->now_ms / DAY_MS,
           (int)(seconds / 3600 % 24), (int)(seconds / 60 % 60), (int)(seconds % 60),
           node->is_on ? node_uptime_ms() / SECOND_MS : 0, text);
    fflush(stdout);
}

void score_add(enum mistake mistake, unsigned card, const char *what, const struct served *served)
{
    int64_t *last_ms = &score->last_mistake_ms[mistake][card];
    bool is_new = !*last_ms || node->now_ms - *last_ms > 5 * MINUTE_MS;
    *last_ms = node->now_ms;
    if (!is_new || (++score->mistakes[mistake] > MOST_PRINTED && !is_tracing()))
        return;
    char subject[16] = "the node", line[2 * MESSAGE_SIZE];
    if (card < CARDS)
        TEXT_FORMAT(subject, "mlx5_%u", card);
    TEXT_FORMAT(line, "%s %s: %s is %s: %s", mistake == MISTAKE_MISS ? "MISSED" : "FALSE", what, subject,
                served->health ? health_name(served->health) : "not served", served->reason);
    print_line(line);
}

bool is_tracing(void)
{
    return getenv("NODE_TRUTH_TRACE");
}

void trace(const char *format, ...)
{
    if (!is_tracing())
        return;
    char line[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(line, sizeof line, format, arguments);
    va_end(arguments);
    print_line(line);
}
