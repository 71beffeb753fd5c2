#include "fabric-snmpd/store/logged.h"

#include "fabric-snmpd/store/memory_file.h"
#include "fabric-snmpd/store/new_file.h"
#include "fabric-snmpd/util/array.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { VERSION = 1, LONGEST_LINE = 1024 };

/* These names are a stored format. The first line has the version and the gap, and each other a subject. */
static const struct state_field gap_fields[] = {
    STATE_FIELD("lost", struct event_gap, count),
    STATE_FIELD("first", struct event_gap, first),
    STATE_FIELD("last", struct event_gap, last),
    STATE_FIELD("error", struct event_gap, error),
    {0},
};
static const struct state_field item_fields[] = {
    STATE_FIELD("key", struct logged, key),
    STATE_FIELD("health", struct logged, health),
    STATE_FIELD("causes", struct logged, causes[0]),
    STATE_FIELD("more_causes", struct logged, causes[1]),
    STATE_FIELD("detail", struct logged, detail),
    STATE_FIELD("down", struct logged, is_down),
    {0},
};

static size_t position_of(const struct logged_set *set, uint64_t key)
{
    size_t low = 0;
    for (size_t high = set->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (set->items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct logged logged_get(const struct logged_set *set, uint64_t key)
{
    size_t at = position_of(set, key);
    return at < set->count && set->items[at].key == key ? set->items[at] : (struct logged){.key = key};
}

static bool are_same(struct logged a, struct logged b)
{
    return a.health == b.health && a.causes[0] == b.causes[0] && a.causes[1] == b.causes[1] &&
           a.detail == b.detail && a.is_down == b.is_down;
}

bool logged_put(struct logged_set *set, struct logged item)
{
    bool is_kept = !are_same(item, (struct logged){0});
    if (are_same(item, logged_get(set, item.key)))
        return is_kept;
    size_t at = position_of(set, item.key);
    if (!is_kept) {
        memmove(set->items + at, set->items + at + 1, (--set->count - at) * sizeof item);
    } else if (at == set->count || set->items[at].key != item.key) {
        set->items = array_grow(set->items, set->count, &set->capacity, sizeof item);
        memmove(set->items + at + 1, set->items + at, (set->count++ - at) * sizeof item);
    }
    if (is_kept)
        set->items[at] = item;
    set->has_changed = true;
    return is_kept;
}

void logged_free(struct logged_set *set)
{
    free(set->items);
    *set = (struct logged_set){0};
}

static bool load_from(struct logged_set *set, const char *name, const char *folder)
{
    int fd = open(run_dir_path(folder, name, "logged").text, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0)
        return false;
    FILE *file = allocated(fdopen(fd, "r"));
    char line[LONGEST_LINE];
    json_object *json = fgets(line, sizeof line, file) ? json_tokener_parse(strchrnul(line, '{')) : NULL;
    bool is_usable = json_object_get_int(json_object_object_get(json, "version")) == VERSION;
    if (is_usable)
        memory_get_fields(json, gap_fields, &set->gap);
    json_object_put(json);
    while (is_usable && fgets(line, sizeof line, file)) {
        struct logged item = {0};
        json = json_tokener_parse(line);
        if (memory_get_fields(json, item_fields, &item))
            logged_put(set, item);
        json_object_put(json);
    }
    fclose(file);
    return is_usable;
}

void logged_load(struct logged_set *set, const char *name, const char *run_dir, const char *state_dir)
{
    /* A predecessor may not have been able to write the other. */
    set->is_behind_on_disk = load_from(set, name, run_dir);
    if (!set->is_behind_on_disk)
        load_from(set, name, state_dir);
    set->has_changed = false;
}

static void write_line(struct new_file *file, json_object *json, const struct state_field *fields,
                       const void *object)
{
    memory_put_fields(json, fields, object);
    const char *text = json_object_to_json_string_ext(json, JSON_C_TO_STRING_PLAIN);
    new_file_write(file, (struct iovec[]){{(void *)text, strlen(text)}, {"\n", 1}}, 2);
    json_object_put(json);
}

static bool save_to(const struct logged_set *set, const char *path)
{
    struct new_file file = new_file_open(path, 0644);
    json_object *head = allocated(json_object_new_object());
    json_object_object_add(head, "version", json_object_new_int(VERSION));
    write_line(&file, head, gap_fields, &set->gap);
    for (size_t i = 0; i < set->count && !file.error; i++)
        write_line(&file, allocated(json_object_new_object()), item_fields, &set->items[i]);
    return !new_file_commit(&file);
}

void logged_save(struct logged_set *set, const char *name, const char *run_dir, const char *state_dir)
{
    /* The run directory's is read first, so it must not stay if it is old. */
    if (set->has_changed && !save_to(set, run_dir_path(run_dir, name, "logged").text))
        unlink(run_dir_path(run_dir, name, "logged").text);
    if (set->has_changed || set->is_behind_on_disk)
        set->is_behind_on_disk =
            new_file_make_folder(state_dir) || !save_to(set, run_dir_path(state_dir, name, "logged").text);
    set->has_changed = false;
}
