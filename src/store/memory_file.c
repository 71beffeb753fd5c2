#include "fabric-snmpd/store/memory_file.h"

#include "json_list.h"

#include "fabric-snmpd/store/new_file.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/heartbeat.h"
#include "fabric-snmpd/util/sysfs.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct machine {
    char id[64];
};

/* An image may carry one machine-id to every node, so the firmware's comes first, unless it is a board
 * maker's placeholder. */
static struct machine this_machine(void)
{
    struct machine machine;
    sysfs_read("/sys/class/dmi/id", "product_uuid", machine.id, sizeof machine.id);
    if (!machine.id[strspn(machine.id, "0fF-")] ||
        !strcmp(machine.id, "03000200-0400-0500-0006-000700080009"))
        sysfs_read("/etc", "machine-id", machine.id, sizeof machine.id);
    return machine;
}

static void set_aside(struct memory_file *file, const char *why)
{
    char path[sizeof file->path.text + 32];
    unsigned number = 0;
    do
        snprintf(path, sizeof path, "%s.aside%u", file->path.text, ++number);
    while (access(path, F_OK) == 0);
    file->is_in_the_way = rename(file->path.text, path) != 0;
    if (file->is_in_the_way)
        fault_raise(&file->fault, "%s %s, and cannot be set aside: %s; nothing is remembered across a reboot",
                    file->path.text, why, strerror(errno));
    else
        log_line("%s %s; it is set aside as %s, and the memory starts afresh", file->path.text, why, path);
}

/* NULL if the document is one to use. */
static const char *check_document(json_object *document)
{
    json_object *version = json_object_object_get(document, "version");
    json_object *machine = json_object_object_get(document, "machine");
    if (!json_object_is_type(version, json_type_int) || json_object_get_int64(version) < 1)
        return "is damaged";
    if (json_object_get_int64(version) > MEMORY_VERSION)
        return "is from a later version";
    if (!json_object_is_type(machine, json_type_string))
        return "is damaged";
    return strcasecmp(json_object_get_string(machine), this_machine().id) != 0 ? "is another machine's"
                                                                               : NULL;
}

/* NULL if the text was taken. */
static const char *take(const char *text, const struct memory_format *format, void *context)
{
    struct json_list list;
    json_object *document = json_list_open(&list, text, format->list);
    const char *problem = check_document(document);
    bool is_whole = !problem && (!format->read_members || format->read_members(document, context));
    json_object_put(document);
    for (json_object *item; is_whole && json_list_next(&list, &item); json_object_put(item))
        is_whole = format->read_item(item, context);
    return problem ?: is_whole && !list.is_damaged ? NULL : "is damaged";
}

bool memory_file_open(struct memory_file *file, const char *state_dir, const struct memory_format *format,
                      void *context)
{
    *file = (struct memory_file){format, state_dir, .path = run_dir_path(state_dir, format->name, "json")};
    int fd = open(file->path.text, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) {
        /* Where the folder itself is out of reach, the first write says so. */
        file->is_in_the_way = access(file->path.text, F_OK) == 0;
        if (file->is_in_the_way)
            fault_raise(&file->fault, "cannot read %s; nothing is remembered across a reboot",
                        file->path.text);
        return false;
    }
    struct stat facts;
    size_t size = fstat(fd, &facts) ? 0 : (size_t)facts.st_size;
    const char *problem = "is over 64 MiB";
    if (size <= MEMORY_MOST_BYTES) {
        char *text = array_resize(NULL, size + 1, 1);
        ssize_t length = read(fd, text, size);
        text[MAX(length, 0)] = '\0';
        problem = take(text, format, context);
        free(text);
    }
    close(fd);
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
    struct new_file draft = new_file_open(file->path.text, 0600);
    write_value(&draft, "{\n  \"version\": ", json_object_new_int(MEMORY_VERSION));
    write_value(&draft, ",\n  \"machine\": ", json_object_new_string(this_machine().id));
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
    }
    return !error;
}
