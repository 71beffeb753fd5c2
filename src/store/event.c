#include "fabric-snmpd/store/event.h"

#include "fabric-snmpd/store/memory_file.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/text.h"

#include <stdlib.h>
#include <string.h>

/* How each line that we write begins. No text can hold it, since quotes are escaped there. */
#define OPENING "{\"version\":1,\"time\":"

/* These names are a stored format. */
static const struct state_field event_fields[] = {
    STATE_FIELD("time", struct event, time),
    STATE_FIELD("kind", struct event, kind),
    STATE_FIELD("subject", struct event, subject),
    STATE_FIELD("health", struct event, health),
    STATE_FIELD("causes", struct event, causes),
    STATE_FIELD("text", struct event, text),
    {0},
};
static const struct state_field node_fields[] = {
    STATE_FIELD("type", struct event_node, type),
    STATE_FIELD("name", struct event_node, name),
    STATE_FIELD("port", struct event_node, port),
    STATE_FIELD("description", struct event_node, description),
    STATE_FIELD("guid", struct event_node, guid),
    STATE_FIELD("portGuid", struct event_node, port_guid),
    STATE_FIELD("lid", struct event_node, lid),
    STATE_FIELD("deviceId", struct event_node, device_id),
    STATE_FIELD("portCount", struct event_node, port_count),
    STATE_FIELD("netdev", struct event_node, netdev),
    STATE_FIELD("pciAddress", struct event_node, pci_address),
    {0},
};

char *event_format(const struct event *event)
{
    json_object *json = allocated(json_object_new_object()), *nodes = allocated(json_object_new_array());
    json_object_object_add(json, "version", json_object_new_int(EVENT_VERSION));
    memory_put_fields(json, event_fields, event);
    json_object_object_add(json, "nodes", nodes);
    for (size_t i = 0; i < MIN(event->node_count, MOST_EVENT_NODES); i++) {
        json_object *node = allocated(json_object_new_object());
        memory_put_fields(node, node_fields, &event->nodes[i]);
        json_object_array_add(nodes, node);
    }
    char *line = allocated(strdup(json_object_to_json_string_ext(json, JSON_C_TO_STRING_NOSLASHESCAPE)));
    json_object_put(json);
    return line;
}

/* Reading a line of our own form. */

/* What is left of the line. Each function that takes something from it returns whether that was there. */
struct rest {
    const char *at, *end;
};

static bool take(struct rest *rest, const char *text)
{
    const char *at = rest->at;
    for (; *text; text++, at++)
        if (at == rest->end || *at != *text)
            return false;
    rest->at = at;
    return true;
}

static bool take_text(struct rest *rest, char *text, size_t size)
{
    if (!take(rest, "\""))
        return false;
    const char *at = rest->at, *end = at + MIN((size_t)(rest->end - at), size - 1);
    while (at < end && *at >= ' ' && *at <= '~' && *at != '"' && *at != '\\')
        *text++ = *at++;
    rest->at = at;
    return take(rest, "\"");
}

static bool take_guid(struct rest *rest, uint64_t *guid)
{
    if (!take(rest, "\"0x") || rest->end - rest->at < 16)
        return false;
    for (const char *end = rest->at + 16; rest->at < end; rest->at++) {
        char digit = *rest->at;
        if ((digit < '0' || digit > '9') && (digit < 'a' || digit > 'f'))
            return false;
        *guid = *guid << 4 | (uint64_t)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
    }
    return take(rest, "\"");
}

static bool take_number(struct rest *rest, void *member, size_t size)
{
    uint64_t number = 0;
    if (take(rest, "0"))
        return false;
    for (; rest->at < rest->end && *rest->at >= '0' && *rest->at <= '9' && number <= UINT32_MAX; rest->at++)
        number = 10 * number + (uint64_t)(*rest->at - '0');
    state_member_set_number(member, size, number);
    return number && !(number >> 8 * size);
}

/* They come in the order of the list, and any may be left out. The object starts as zeros. */
static bool take_fields(struct rest *rest, const char *separator, const struct state_field *fields,
                        void *object)
{
    for (const struct state_field *field = fields; field->name; field++) {
        struct rest after = *rest;
        if (!take(&after, separator) || !take(&after, "\"") || !take(&after, field->name) ||
            !take(&after, "\":"))
            continue;
        void *member = (char *)object + field->offset;
        if (!(field->type == STATE_TEXT         ? take_text(&after, member, field->size)
              : field->size == sizeof(uint64_t) ? take_guid(&after, member)
                                                : take_number(&after, member, field->size)))
            return false;
        *rest = after;
        separator = ",";
    }
    return true;
}

bool event_parse_plain(const char *line, size_t length, struct event *event,
                       struct event_node nodes[MOST_EVENT_NODES])
{
    struct rest rest = {line, line + length};
    *event = (struct event){.nodes = nodes};
    if (!take(&rest, "{\"version\":1") || !take_fields(&rest, ",", event_fields, event) ||
        !take(&rest, ",\"nodes\":["))
        return false;
    while (event->node_count < MOST_EVENT_NODES && take(&rest, event->node_count ? ",{" : "{")) {
        struct event_node *node = memset(&nodes[event->node_count++], 0, sizeof *node);
        if (!take_fields(&rest, "", node_fields, node) || !take(&rest, "}"))
            return false;
    }
    return take(&rest, "]}") && rest.at == rest.end;
}

/* Reading any line. */

static enum event_line take_json(json_object *json, struct event *event, struct event_node *nodes)
{
    json_object *version = json_object_object_get(json, "version"),
                *list = json_object_object_get(json, "nodes");
    if (!json_object_is_type(version, json_type_int) || json_object_get_int64(version) < 1)
        return EVENT_LINE_DAMAGED;
    if (json_object_get_int64(version) > EVENT_VERSION)
        return EVENT_LINE_LATER_VERSION;
    *event = (struct event){.nodes = nodes};
    memory_get_fields(json, event_fields, event);
    if (json_object_is_type(list, json_type_array))
        event->node_count = MIN(json_object_array_length(list), MOST_EVENT_NODES);
    for (size_t i = 0; i < event->node_count; i++) {
        memset(&nodes[i], 0, sizeof nodes[i]);
        memory_get_fields(json_object_array_get_idx(list, i), node_fields, &nodes[i]);
    }
    return EVENT_LINE_GOOD;
}

static enum event_line parse_any_json(const char *line, size_t length, struct event *event,
                                      struct event_node *nodes)
{
    enum { LONGEST_LINE = 1 << 20 };
    json_tokener *tokener = allocated(json_tokener_new());
    json_object *json = json_tokener_parse_ex(tokener, line, (int)MIN(length, LONGEST_LINE));
    enum event_line result = take_json(json, event, nodes);
    json_object_put(json);
    json_tokener_free(tokener);
    return result;
}

/* Most of a full file is older than what is asked for, and need not be parsed. */
static bool is_plainly_before(const char *line, size_t length, int64_t since)
{
    static const char lead[] = OPENING;
    char digits[12] = "", *end;
    if (length < sizeof lead + sizeof digits || memcmp(line, lead, strlen(lead)) != 0)
        return false;
    memcpy(digits, line + strlen(lead), sizeof digits - 1);
    return strtoll(digits, &end, 10) < since && *end == ',';
}

size_t event_length(const char *text, size_t size)
{
    const char *next = size ? memmem(text + 1, size - 1, OPENING, strlen(OPENING)) : NULL;
    return next ? (size_t)(next - text) : size;
}

enum event_line event_parse(const char *line, size_t length, int64_t since, struct event *event,
                            struct event_node nodes[MOST_EVENT_NODES])
{
    /* A crash may leave zeros, and an editor a byte order mark. */
    for (; length && strchr("\xef\xbb\xbf", *line); line++)
        length--;
    while (length && line[length - 1] && strchr(" \t\r\n", line[length - 1]))
        length--;
    if (!length || is_plainly_before(line, length, since))
        return EVENT_LINE_PASSED_OVER;
    enum event_line result = event_parse_plain(line, length, event, nodes)
                                 ? EVENT_LINE_GOOD
                                 : parse_any_json(line, length, event, nodes);
    if (result != EVENT_LINE_GOOD)
        return result;
    if (!event->time || !*event->text)
        return EVENT_LINE_DAMAGED;
    return event->time < since ? EVENT_LINE_PASSED_OVER : EVENT_LINE_GOOD;
}
