/* A line of events.jsonl. What is read is printable, and is read the same when it has been written again. */
#include "fuzz.h"

#include "fabric-snmpd/store/event.h"

/* A blank before a line leaves it to json-c. */
static void require_same_from_json_c(const char *line, size_t length)
{
    static struct event_node nodes[2][MOST_EVENT_NODES];
    struct event events[2];
    if (!event_parse_plain(line, length, &events[0], nodes[0]))
        return;
    char *indented = malloc(length + 1);
    indented[0] = ' ';
    memcpy(indented + 1, line, length);
    enum event_line result = event_parse(indented, length + 1, 0, &events[1], nodes[1]);
    require(result == (events[0].time && *events[0].text ? EVENT_LINE_GOOD : EVENT_LINE_DAMAGED));
    char *plain = event_format(&events[0]), *general = event_format(&events[1]);
    require(!strcmp(plain, general));
    free(indented);
    free(plain);
    free(general);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct event_node nodes[MOST_EVENT_NODES];
    struct event event;
    require_same_from_json_c((const char *)data, size);
    size_t length = event_length((const char *)data, size);
    require(length <= size && (length || !size));
    if (event_parse((const char *)data, length, 1000, &event, nodes) != EVENT_LINE_GOOD)
        return 0;
    char *line = event_format(&event);
    require_printable(line, SIZE_MAX);
    require(event_length(line, strlen(line)) == strlen(line));
    require(event_parse(line, strlen(line), 1000, &event, nodes) == EVENT_LINE_GOOD);
    require_printable(event.subject, sizeof event.subject - 1);
    require_printable(event.text, sizeof event.text - 1);
    char *again = event_format(&event);
    require(!strcmp(line, again));
    free(line);
    free(again);
    return 0;
}
