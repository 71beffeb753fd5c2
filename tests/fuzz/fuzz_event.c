/* A line of events.jsonl. What is read is printable, and is read the same when it has been written again. */
#include "fuzz.h"

#include "fabric-snmpd/store/event.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct event_node nodes[MOST_EVENT_NODES];
    struct event event;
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
