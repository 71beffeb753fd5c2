#include "fabric-snmpd/store/memory_file.h"

#include "fabric-snmpd/store/new_file.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/sysfs.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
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

/* NULL if the document was taken. */
static const char *take(json_object *document, memory_reader *read, void *context)
{
    json_object *version = json_object_object_get(document, "version");
    json_object *machine = json_object_object_get(document, "machine");
    if (!json_object_is_type(version, json_type_int) || json_object_get_int64(version) < 1)
        return "is damaged";
    if (json_object_get_int64(version) > MEMORY_VERSION)
        return "is from a later version";
    if (!json_object_is_type(machine, json_type_string))
        return "is damaged";
    if (strcasecmp(json_object_get_string(machine), this_machine().id) != 0)
        return "is another machine's";
    return read(document, context) ? NULL : "is damaged";
}

void memory_file_open(struct memory_file *file, const char *state_dir, const char *name, memory_reader *read,
                      void *context)
{
    *file = (struct memory_file){.state_dir = state_dir, .path = run_dir_path(state_dir, name, "json")};
    int fd = open(file->path.text, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) {
        /* Where the folder itself is out of reach, the first write says so. */
        file->is_in_the_way = access(file->path.text, F_OK) == 0;
        if (file->is_in_the_way)
            fault_raise(&file->fault, "cannot read %s; nothing is remembered across a reboot",
                        file->path.text);
        return;
    }
    struct stat facts;
    bool is_too_large = fstat(fd, &facts) == 0 && facts.st_size > MEMORY_MOST_BYTES;
    json_object *document = is_too_large ? NULL : json_object_from_fd(fd);
    close(fd);
    const char *problem = is_too_large ? "is over 64 MiB" : take(document, read, context);
    json_object_put(document);
    if (problem)
        set_aside(file, problem);
}

bool memory_file_is_due(const struct memory_file *file)
{
    return !file->is_in_the_way && backoff_due(&file->backoff, clock_now_ms());
}

/* It is private, as the product's UUID is. */
static int write_text(const struct memory_file *file, const char *text)
{
    int error = new_file_make_folder(file->state_dir);
    if (error)
        return error;
    struct new_file draft = new_file_open(file->path.text, 0600);
    new_file_write(&draft, (struct iovec[]){{(void *)text, strlen(text)}, {"\n", 1}}, 2);
    return new_file_commit_durably(&draft);
}

bool memory_file_write(struct memory_file *file, json_object *members)
{
    json_object *document = allocated(json_object_new_object());
    json_object_object_add(document, "version", json_object_new_int(MEMORY_VERSION));
    json_object_object_add(document, "machine", json_object_new_string(this_machine().id));
    json_object_object_foreach(members, key, member)
        json_object_object_add(document, key, json_object_get(member));
    json_object_put(members);
    int error = write_text(
        file, json_object_to_json_string_ext(document, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED |
                                                           JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(document);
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
