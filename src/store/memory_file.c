#include "fabric-snmpd/store/memory_file.h"

#include "json_list.h"
#include "memory_machine.h"

#include "fabric-snmpd/store/memory_aside.h"
#include "fabric-snmpd/store/new_file.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/heartbeat.h"
#include "fabric-snmpd/util/text.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The caller frees it. NULL with an errno, which is EFBIG past the limit. */
static char *read_text(const char *path, size_t *length)
{
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return NULL;
    struct stat facts;
    size_t size = fstat(fd, &facts) ? 0 : (size_t)facts.st_size;
    char *text = size <= MEMORY_MOST_BYTES ? array_resize(NULL, size + 1, 1) : NULL;
    if (text) {
        ssize_t count = read(fd, text, size);
        *length = (size_t)MAX(count, 0);
        text[*length] = '\0';
    }
    close(fd);
    errno = text ? 0 : EFBIG;
    return text;
}

static void set_aside(struct memory_file *file, const char *why)
{
    struct aside_path aside = memory_aside_path(file->path.text, memory_aside_next(file->path.text), false);
    file->is_in_the_way = rename(file->path.text, aside.text) != 0;
    if (file->is_in_the_way)
        fault_raise(&file->fault, "%s %s, and cannot be set aside: %s; nothing is remembered across a reboot",
                    file->path.text, why, strerror(errno));
    else
        log_line("%s %s; it is set aside as %s, and the memory starts afresh", file->path.text, why,
                 aside.text);
}

static bool has_text(const char *path, struct iovec text)
{
    size_t length = 0;
    char *found = read_text(path, &length);
    bool is_same = found && length == text.iov_len && !memcmp(found, text.iov_base, length);
    free(found);
    return is_same;
}

/* A restart may find the same file again, before it has been replaced. */
static void keep_copy(const struct memory_file *file, struct iovec text)
{
    const char *path = file->path.text;
    unsigned number = memory_aside_next(path);
    if (has_text(memory_aside_path(path, number - 1, false).text, text) ||
        has_text(memory_aside_path(path, number - 1, true).text, text))
        return;
    struct aside_path aside = memory_aside_path(path, number, false);
    struct new_file copy = new_file_open(aside.text, 0600);
    new_file_write(&copy, &text, 1);
    int error = new_file_commit(&copy);
    if (error)
        log_line("%s has a damaged entry, and the rest is used; cannot keep a copy: %s", path,
                 strerror(-error));
    else
        log_line("%s has a damaged entry, and the rest is used; a copy is kept as %s", path, aside.text);
}

/* It is compared as text with the kernel's, and a GUID that differs means another card. */
static void lower_node_guid(json_object *item)
{
    json_object *guid = json_object_object_get(item, "node_guid");
    if (!json_object_is_type(guid, json_type_string))
        return;
    char *text = allocated(strdup(json_object_get_string(guid)));
    for (char *letter = text; *letter; letter++)
        *letter = (char)tolower((uint8_t)*letter);
    json_object_set_string(guid, text);
    free(text);
}

/* As json_list_next, but an item that is no JSON is NULL, and costs no other. */
static bool next_item(struct json_list *list, json_object **item)
{
    if (!json_list_next(list, item))
        return false;
    list->is_damaged = !*list->next;
    lower_node_guid(*item);
    return true;
}

static struct kinship compare(const struct machine *machine, json_object *document, struct json_list list)
{
    const char *id = json_object_get_string(json_object_object_get(document, "machine"));
    struct kinship kinship = {.has_same_id = id && !strcasecmp(id, machine->id)};
    json_object *cards = json_object_object_get(document, "cards");
    for (size_t i = 0; json_object_is_type(cards, json_type_array) && i < json_object_array_length(cards);
         i++)
        machine_compare_card(machine, json_object_array_get_idx(cards, i), &kinship);
    /* A card may have been away when the file was written, and a file of an earlier release lists none. */
    bool is_sure = kinship.has_card_here || (kinship.has_same_id && machine->has_uuid);
    for (json_object *item; !is_sure && next_item(&list, &item); json_object_put(item))
        machine_compare_card(machine, json_object_object_get(item, "node_guid"), &kinship);
    return kinship;
}

bool memory_file_awaits_a_card(const char *state_dir, const struct memory_format *format)
{
    char *text = read_text(run_dir_path(state_dir, format->name, "json").text, &(size_t){0});
    if (!text)
        return false;
    struct json_list list;
    struct machine machine = machine_read();
    json_object *document = json_list_open(&list, text, format->list);
    bool awaits = document && machine_awaits_a_card(&machine, compare(&machine, document, list));
    json_object_put(document);
    json_object_put(machine.cards);
    free(text);
    return awaits;
}

/* NULL if the document is one to use. */
static const char *check_document(struct memory_file *file, json_object *document, struct json_list list)
{
    json_object *version = json_object_object_get(document, "version");
    if (!json_object_is_type(version, json_type_int) || json_object_get_int64(version) < 1)
        return "is damaged";
    if (json_object_get_int64(version) > MEMORY_VERSION)
        return "is from a later version";
    struct machine machine = machine_read();
    struct kinship kinship = compare(&machine, document, list);
    bool is_ours = machine_owns(&machine, kinship);
    bool lacks_cards = !kinship.has_card_here && json_object_array_length(machine.cards);
    file->is_outdated = is_ours && (!kinship.has_same_id || lacks_cards);
    json_object_put(machine.cards);
    if (is_ours)
        return NULL;
    return json_object_is_type(json_object_object_get(document, "machine"), json_type_string)
               ? "is another machine's"
               : "is damaged";
}

/* NULL if the text was taken, or all that is sound of it. */
static const char *take(struct memory_file *file, struct iovec text, void *context)
{
    const struct memory_format *format = file->format;
    struct json_list list;
    json_object *document = json_list_open(&list, text.iov_base, format->list);
    const char *problem = check_document(file, document, list);
    bool is_usable = !problem && (!format->read_members || format->read_members(document, context));
    bool is_whole = true;
    json_object_put(document);
    for (json_object *item; is_usable && next_item(&list, &item); json_object_put(item))
        is_whole &= format->read_item(item, context);
    if (!is_usable || list.is_damaged)
        return problem ?: "is damaged";
    if (!is_whole)
        keep_copy(file, text);
    file->is_outdated |= !is_whole;
    return NULL;
}

bool memory_file_open(struct memory_file *file, const char *state_dir, const struct memory_format *format,
                      void *context)
{
    *file = (struct memory_file){format, state_dir, .path = run_dir_path(state_dir, format->name, "json")};
    size_t length = 0;
    char *text = read_text(file->path.text, &length);
    if (!text && errno != EFBIG) {
        /* Where the folder itself is out of reach, the first write says so. */
        file->is_in_the_way = access(file->path.text, F_OK) == 0;
        if (file->is_in_the_way)
            fault_raise(&file->fault, "cannot read %s; nothing is remembered across a reboot",
                        file->path.text);
        return false;
    }
    const char *problem = text ? take(file, (struct iovec){text, length}, context) : "is over 64 MiB";
    free(text);
    if (problem)
        set_aside(file, problem);
    return !problem;
}

bool memory_file_is_due(const struct memory_file *file)
{
    return !file->is_in_the_way && backoff_due(&file->backoff, clock_now_ms());
}

/* Writes a value on a line of its own, after `before`, and frees it. */
static void write_value(struct new_file *draft, const char *before, json_object *value)
{
    const char *text = json_object_to_json_string_ext(allocated(value), JSON_C_TO_STRING_NOSLASHESCAPE);
    new_file_write(draft, (struct iovec[]){{(void *)before, strlen(before)}, {(void *)text, strlen(text)}},
                   2);
    json_object_put(value);
}

/* It is private, as the product's UUID is. */
static int write_document(const struct memory_file *file, json_object *members, size_t count,
                          const void *context)
{
    char before[MESSAGE_SIZE];
    struct machine machine = machine_read();
    struct new_file draft = new_file_open(file->path.text, 0600);
    write_value(&draft, "{\n  \"version\": ", json_object_new_int(MEMORY_VERSION));
    write_value(&draft, ",\n  \"machine\": ", json_object_new_string(machine.id));
    write_value(&draft, ",\n  \"cards\": ", machine.cards);
    struct json_object_iter member;
    if (members) {
        json_object_object_foreachC (members, member) {
            snprintf(before, sizeof before, ",\n  \"%s\": ", member.key);
            write_value(&draft, before, json_object_get(member.val));
        }
    }
    snprintf(before, sizeof before, ",\n  \"%s\": [", file->format->list);
    new_file_write(&draft, &(struct iovec){before, strlen(before)}, 1);
    for (size_t i = 0; i < count; i++)
        write_value(&draft, i ? ",\n    " : "\n    ", file->format->write_item(i, context));
    new_file_write(&draft, &(struct iovec){"\n  ]\n}\n", strlen("\n  ]\n}\n")}, 1);
    return new_file_commit_durably(&draft);
}

bool memory_file_write(struct memory_file *file, json_object *members, size_t count, const void *context)
{
    /* A job may keep the disk busy for far longer than a sweep may take. */
    heartbeat_promise(MINUTE_MS);
    int error = new_file_make_folder(file->state_dir) ?: write_document(file, members, count, context);
    json_object_put(members);
    if (error) {
        fault_raise(&file->fault, "cannot write to %s: %s; nothing is remembered across a reboot",
                    file->state_dir, strerror(-error));
        backoff_fail(&file->backoff, clock_now_ms(), SECOND_MS, MINUTE_MS);
    } else {
        fault_clear(&file->fault, "writing to %s again", file->state_dir);
        backoff_reset(&file->backoff);
        file->is_outdated = false;
    }
    return !error;
}
