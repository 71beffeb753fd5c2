#include "fabric-snmpd/mad/keys.h"

#include "fabric-snmpd/util/array.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int compare_keys(const void *left, const void *right)
{
    return compare_numbers(((const struct distinct_key *)left)->key,
                           ((const struct distinct_key *)right)->key);
}

static int compare_counts(const void *left, const void *right)
{
    return compare_numbers(((const struct distinct_key *)right)->unclaimed,
                           ((const struct distinct_key *)left)->unclaimed)
               ?: compare_keys(left, right);
}

void keys_init(struct keys *keys, const char *path)
{
    *keys = (struct keys){.file = {GUID_FILE_KEYS, .path = path}, .cables.kind = GUID_FILE_CABLES};
    if (!path)
        return;
    int folder_length = (int)(basename(path) - path);
    if (snprintf(keys->cables_path, sizeof keys->cables_path, "%.*sneighbors", folder_length, path) <
        PATH_MAX)
        keys->cables.path = keys->cables_path;
}

bool keys_refresh(struct keys *keys)
{
    bool has_new_cables = guid_file_refresh(&keys->cables);
    if (!guid_file_refresh(&keys->file))
        return has_new_cables;
    size_t count = keys->file.count;
    free(keys->is_claimed);
    keys->is_claimed = array_new(count, sizeof *keys->is_claimed);
    keys->distinct = array_resize(keys->distinct, count, sizeof *keys->distinct);
    for (size_t i = 0; i < count; i++)
        keys->distinct[i] = (struct distinct_key){keys->file.entries[i].key, 1};
    qsort(keys->distinct, count, sizeof *keys->distinct, compare_keys);
    keys->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (keys->count && keys->distinct[keys->count - 1].key == keys->distinct[i].key)
            keys->distinct[keys->count - 1].unclaimed++;
        else
            keys->distinct[keys->count++] = keys->distinct[i];
    }
    qsort(keys->distinct, keys->count, sizeof *keys->distinct, compare_counts);
    return true;
}

uint64_t keys_for(const struct keys *keys, uint64_t port_guid)
{
    const struct guid_entry *entry = guid_file_find(&keys->file, port_guid);
    return entry ? entry->key : keys->count ? keys->distinct[0].key : 0;
}

static size_t add_guess(uint64_t *guesses, size_t count, uint64_t key)
{
    for (size_t i = 0; i < count; i++)
        if (guesses[i] == key)
            return count;
    guesses[count] = key;
    return count + 1;
}

size_t keys_guess(const struct keys *keys, uint64_t port_guid, uint8_t port, uint64_t last_guid,
                  uint64_t guesses[MOST_GUESSES])
{
    const struct guid_entry *cable = guid_file_find_port(&keys->cables, port_guid, port);
    size_t count = 0;
    if (cable && guid_file_find(&keys->file, cable->key))
        count = add_guess(guesses, count, keys_for(keys, cable->key));
    if (guid_file_find(&keys->file, last_guid))
        count = add_guess(guesses, count, keys_for(keys, last_guid));
    for (size_t i = 0; i < keys->count && count < MOST_GUESSES && !cable; i++)
        if (keys->distinct[i].unclaimed)
            count = add_guess(guesses, count, keys->distinct[i].key);
    /* A switch that has been found is met again at each of its cables. */
    for (size_t i = 0; i < keys->count && count < MOST_GUESSES && !cable; i++)
        count = add_guess(guesses, count, keys->distinct[i].key);
    return count ?: add_guess(guesses, 0, keys_for(keys, 0));
}

void keys_claim(struct keys *keys, uint64_t port_guid)
{
    const struct guid_entry *entry = guid_file_find(&keys->file, port_guid);
    if (!entry || keys->is_claimed[entry - keys->file.entries])
        return;
    keys->is_claimed[entry - keys->file.entries] = true;
    for (size_t i = 0; i < keys->count; i++)
        keys->distinct[i].unclaimed -= keys->distinct[i].key == entry->key;
}
