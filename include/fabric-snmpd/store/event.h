/* An event, and its line in events.jsonl. That is a stored format, which docs/events.md describes. */
#pragma once

#include "fabric-snmpd/util/log.h"

/* It rises only if a key changes its meaning. Keys and kinds may be added freely. */
enum { EVENT_VERSION = 1 };

/* A switch, and both ends of each of its links. */
enum { MOST_EVENT_NODES = 512 };

/* Something that an event can be looked up by. What is not known is "" or 0. */
struct event_node {
    char type[8]; /* "switch", "host", "port" for one of this node's, or "node" for this node */
    char name[72], description[72];
    char netdev[72], pci_address[20];
    uint64_t guid, port_guid;
    uint16_t lid, device_id;
    uint8_t port; /* 0 for a whole switch */
    uint8_t port_count;
};

struct event {
    uint32_t time; /* in seconds since 1970 */
    char kind[24];
    char health[12];  /* the new one, if that is what has changed */
    char causes[160]; /* such as "linkDown,flapping" */
    char subject[192];
    char text[MESSAGE_SIZE];
    const struct event_node *nodes; /* only lent */
    size_t node_count;
};

/* One line of JSON, without its end. The caller frees it. */
char *event_format(const struct event *event);

/* Where the next event begins, if the end of a line has been lost; else `size`. */
size_t event_length(const char *text, size_t size);

enum event_line { EVENT_LINE_GOOD, EVENT_LINE_PASSED_OVER, EVENT_LINE_DAMAGED, EVENT_LINE_LATER_VERSION };

/*
 * Reads a line, which need not end in a zero. One that is blank, or from before `since`, is passed over. All
 * texts become printable ASCII, and the event points to `nodes`.
 */
enum event_line event_parse(const char *line, size_t length, int64_t since, struct event *event,
                            struct event_node nodes[MOST_EVENT_NODES]);

/*
 * The quick way that event_parse tries first: it reads a line in the very form that event_format gives, if no
 * text has an escape. Nearly every line is such a one, and json-c takes several times as long over it. False
 * for any other line, which may still be good JSON.
 */
bool event_parse_plain(const char *line, size_t length, struct event *event,
                       struct event_node nodes[MOST_EVENT_NODES]);
