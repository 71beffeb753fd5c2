#include "disguise_daemon.h"

#include "disguise_text.h"

#include "fabric-snmpd/link/far_end.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/text.h"

#include <endian.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* An alias may be longer than what it stands for. */
struct text {
    char text[4 * MESSAGE_SIZE];
};

static json_object *new_string(const char *text)
{
    return allocated(json_object_new_string(text));
}

static void append_words(struct text *result, struct aliases *aliases, const char *text, size_t size)
{
    char *copy = allocated(strndup(text, size));
    disguise_text_addresses(aliases, copy, size);
    char *words = disguise_text_words(aliases, copy, &size);
    TEXT_APPEND(result->text, "%s", words);
    free(words);
    free(copy);
}

/* A text that fills its cell may end in half an identity, which has no shape to be known by. */
static size_t length_of_whole_words(const char *text)
{
    const char *blank = strrchr(text, ' ');
    return strlen(text) >= MESSAGE_SIZE - 1 && blank ? (size_t)(blank - text) : strlen(text);
}

json_object *disguise_daemon_text(struct aliases *aliases, const char *text)
{
    struct text result = {""};
    if (aliases)
        append_words(&result, aliases, text, length_of_whole_words(text));
    return new_string(aliases ? result.text : text);
}

/* False unless the text is "0x" and hex digits. */
static bool append_guid(struct text *result, struct aliases *aliases, const char *lead, const char *text)
{
    uint64_t guid;
    if (!text_starts_with(text, "0x") || !text_to_u64(text, &guid))
        return false;
    guid = htobe64(guid);
    aliases_replace_address(aliases, (uint8_t *)&guid, GUID_BYTES);
    TEXT_APPEND(result->text, "%s%016" PRIx64, lead, be64toh(guid));
    return true;
}

/* How switches name their ports. An LLDP frame may hold any other text in that place, such as a host's name
 * or a MAC address. */
#define NUMBER "[0-9]?([0-9])?([0-9])?([0-9])"
#define LLDP_PORT                                                                                            \
    "?(?(?(Two|Four|Eight)HundredGig)@(E|[Ee]th?(ernet))|swp|etp|@(et|xe|ge)-)" NUMBER "*([/s]" NUMBER       \
    ")?(:" NUMBER ")"

/* Only a port of a known form is kept. Whatever comes before it is the node's name. */
static void append_far_end(struct text *result, struct aliases *aliases, const char *text, size_t size)
{
    static const char port_forms[] = " @(port " LLDP_PORT "|port " NUMBER
                                     "?( [(]cage +([0-9/])[)])|@(mlx[45]_|hfi1_|HCA-)+([0-9])?(/+([0-9])))";
    char name[MESSAGE_SIZE], port[MESSAGE_SIZE], guid[MESSAGE_SIZE];
    TEXT_FORMAT(name, "%.*s", (int)size, text);
    char *end = name;
    while (*end && fnmatch(port_forms, end, FNM_EXTMATCH))
        end++;
    TEXT_COPY(port, end);
    *end = '\0';
    bool is_context = text_starts_with(name, "sw-") && strlen(name) == strlen("sw-") + 2 * (size_t)GUID_BYTES;
    TEXT_FORMAT(guid, "%s%s", is_context ? "0x" : "", name + (is_context ? strlen("sw-") : 0));
    if (*name && !(strlen(guid) == strlen("0x") + 2 * (size_t)GUID_BYTES &&
                   append_guid(result, aliases, is_context ? "sw-" : "0x", guid)))
        TEXT_APPEND(result->text, "%s", aliases_word(aliases, "name", name));
    TEXT_APPEND(result->text, "%s", port);
}

json_object *disguise_daemon_far_end(struct aliases *aliases, const char *far_end)
{
    struct text result = {""};
    if (aliases)
        append_far_end(&result, aliases, far_end, strlen(far_end));
    return new_string(aliases ? result.text : far_end);
}

json_object *disguise_daemon_statement(struct aliases *aliases, const char *text)
{
    static const char recabled[] = "recabled: leads to ", was[] = ", was ";
    struct text result = {""};
    bool is_recabled = text_starts_with(text, recabled);
    const char *lead = is_recabled ? recabled : ", to ", *far = strstr(text, lead);
    if (!aliases || !far)
        return disguise_daemon_text(aliases, text);
    append_words(&result, aliases, text, (size_t)(far - text));
    TEXT_APPEND(result.text, "%s", lead);
    far += strlen(lead);
    const char *earlier = is_recabled ? strstr(far, was) : NULL;
    if (earlier) {
        append_far_end(&result, aliases, far, (size_t)(earlier - far));
        TEXT_APPEND(result.text, "%s", was);
        far = earlier + strlen(was);
    }
    append_far_end(&result, aliases, far, strlen(far));
    return new_string(result.text);
}

/* NULL for a text that is left out. */
static json_object *copy_text(struct aliases *aliases, const char *key, const char *text)
{
    static const char plain_keys[] =
        "@(key|name|device|pci_address|node_guid|cards|accepted_cards|board_id|driver|"
        "technology|condition|far_kind|cause|events|accepted_*)";
    struct text result = {""};
    if (!strcmp(key, "far_description")) {
        disguise_text_description(aliases, text, result.text, NODE_TEXT_SIZE);
    } else if (!strcmp(key, "lldp_name") || !strcmp(key, "lldp_port")) {
        bool is_kept = !strcmp(key, "lldp_port") && !fnmatch(LLDP_PORT, text, FNM_EXTMATCH);
        TEXT_COPY(result.text, is_kept ? text : aliases_word(aliases, "name", text));
    } else if (!fnmatch("far_*guid", key, 0)) {
        if (!append_guid(&result, aliases, "0x", text))
            return NULL;
    } else if (!fnmatch(plain_keys, key, FNM_EXTMATCH)) {
        TEXT_COPY(result.text, text);
        disguise_text_addresses(aliases, result.text, strlen(result.text));
    } else {
        return NULL;
    }
    return new_string(result.text);
}

/* An item of a list has the list's key. json-c has limited the depth. */
// NOLINTNEXTLINE(misc-no-recursion)
static json_object *copy_value(struct aliases *aliases, const char *key, json_object *value)
{
    json_object *copy, *member;
    if (!strcmp(key, "machine"))
        return NULL;
    if (json_object_is_type(value, json_type_object)) {
        struct json_object_iter each;
        copy = allocated(json_object_new_object());
        json_object_object_foreachC (value, each) {
            if ((member = copy_value(aliases, each.key, each.val)))
                json_object_object_add(copy, each.key, member);
        }
        return copy;
    }
    if (json_object_is_type(value, json_type_array)) {
        copy = allocated(json_object_new_array());
        for (size_t i = 0; i < json_object_array_length(value); i++)
            if ((member = copy_value(aliases, key, json_object_array_get_idx(value, i))))
                json_object_array_add(copy, member);
        return copy;
    }
    /* It is a hash of the module's serial, which could be found again by trying. */
    if (aliases && value && !strcmp(key, "cable"))
        return allocated(json_object_new_int64(aliases_number(aliases, key, json_object_get_string(value))));
    if (aliases && json_object_is_type(value, json_type_string))
        return copy_text(aliases, key, json_object_get_string(value));
    return json_object_get(value);
}

json_object *disguise_daemon_memory(struct aliases *aliases, json_object *memory)
{
    return copy_value(aliases, "", memory);
}
