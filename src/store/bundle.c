/* The file has the snapshots, each padded to whole words; then their entries; then this trailer. */
#include "fabric-snmpd/store/bundle.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/hash.h"

#include <stdlib.h>

struct trailer {
    uint64_t count;
    uint64_t checksum; /* of the entries, seeded with the layout */
};

struct bundle_writer bundle_begin(struct snapshot *snapshot)
{
    return (struct bundle_writer){snapshot, .file = new_file_open(snapshot->file.path.text, 0644)};
}

void bundle_add(struct bundle_writer *writer, uint64_t key)
{
    struct snapshot *snapshot = writer->snapshot;
    size_t size = snapshot_append(snapshot, &writer->file), padding = -size % sizeof(uint64_t);
    if (padding)
        new_file_write(&writer->file, &(struct iovec){&(uint64_t){0}, padding}, 1);
    writer->entries = array_grow(writer->entries, writer->count, &writer->capacity, sizeof *writer->entries);
    writer->entries[writer->count++] = (struct bundle_entry){key, writer->size, size};
    writer->size += size + padding;
    for (size_t i = 0; i < snapshot->schema->table_count; i++)
        rows_reuse(&snapshot->tables[i]);
}

int bundle_commit(struct bundle_writer *writer)
{
    size_t size = writer->count * sizeof *writer->entries;
    struct trailer trailer = {writer->count, hash_bytes(writer->snapshot->layout, writer->entries, size)};
    new_file_write(&writer->file, (struct iovec[]){{writer->entries, size}, {&trailer, sizeof trailer}}, 2);
    free(writer->entries);
    snapshot_clear(writer->snapshot);
    return new_file_commit(&writer->file);
}

void bundle_init(struct bundle *bundle, const struct schema *schema, const char *run_dir)
{
    *bundle = (struct bundle){0};
    snapshot_init(&bundle->member, schema, run_dir);
}

void bundle_free(struct bundle *bundle)
{
    snapshot_free(&bundle->member);
}

static bool adopt(void *owner, void *bytes, size_t size)
{
    struct bundle *bundle = owner;
    if (!bytes) {
        bundle->entries = bundle->current = NULL;
        bundle->count = bundle->keys_hash = 0;
        return true;
    }
    if (size < sizeof(struct trailer) || size % sizeof(uint64_t))
        return false;
    size_t room = size - sizeof(struct trailer);
    const struct trailer *trailer = (const void *)((char *)bytes + room);
    if (trailer->count > room / sizeof(struct bundle_entry))
        return false;
    const struct bundle_entry *entries = (const struct bundle_entry *)trailer - trailer->count;
    if (trailer->checksum != hash_bytes(bundle->member.layout, entries, trailer->count * sizeof *entries))
        return false;
    uint64_t keys_hash = 1;
    for (size_t i = 0; i < trailer->count; i++) {
        if (entries[i].offset % sizeof(uint64_t) || entries[i].offset > room ||
            entries[i].size > room - entries[i].offset)
            return false;
        keys_hash = hash_bytes(keys_hash, &entries[i].key, sizeof entries[i].key);
    }
    bundle->entries = entries;
    bundle->count = trailer->count;
    bundle->keys_hash = keys_hash;
    bundle->current = NULL;
    return true;
}

int bundle_refresh(struct bundle *bundle)
{
    return mapped_file_refresh(&bundle->member.file, adopt, bundle);
}

static int compare_keys(const void *key, const void *entry)
{
    return compare_numbers(*(const uint64_t *)key, ((const struct bundle_entry *)entry)->key);
}

struct snapshot *bundle_find(struct bundle *bundle, uint64_t key)
{
    if (bundle->current && bundle->current->key == key)
        return &bundle->member;
    const struct bundle_entry *entry =
        bundle->count ? bsearch(&key, bundle->entries, bundle->count, sizeof *entry, compare_keys) : NULL;
    if (!entry ||
        !snapshot_parse(&bundle->member, (char *)bundle->member.file.bytes + entry->offset, entry->size))
        return NULL;
    bundle->current = entry;
    return &bundle->member;
}
