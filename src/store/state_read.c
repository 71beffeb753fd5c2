/* Reading a state. Nothing in the file is trusted to be in bounds. */
#include "state_format.h"

#include "fabric-snmpd/store/state.h"
#include "fabric-snmpd/util/array.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

struct reader {
    uint8_t *released, *next, *end; /* the pages before the first have been let go of */
    const char **names;
    size_t name_count, name_capacity, value_capacity;
    struct state_record record;
};

/* A large state would otherwise all count as this process's memory. A page that is needed again comes back.
 */
static void release_pages(uint8_t **released, const uint8_t *next)
{
    enum { STEP_BYTES = 1 << 18 };
    for (; next - *released >= STEP_BYTES; *released += STEP_BYTES)
        madvise(*released, STEP_BYTES, MADV_DONTNEED);
}

static bool take_number(struct reader *reader, uint64_t *number)
{
    *number = 0;
    for (unsigned shift = 0; shift < 64 && reader->next < reader->end; shift += 7) {
        *number |= (uint64_t)(*reader->next & INT8_MAX) << shift;
        if (*reader->next++ <= INT8_MAX)
            return true;
    }
    return false;
}

/* False at the end, or where the bytes make no sense. */
static bool take_item(struct reader *reader, enum state_tag *tag, struct state_value *value)
{
    uint64_t head;
    *value = (struct state_value){0};
    if (!take_number(reader, &head))
        return false;
    *tag = (enum state_tag)(head & ((1 << TAG_BITS) - 1));
    if (*tag != TAG_RECORD && !take_number(reader, &value->number))
        return false;
    if (*tag == TAG_BYTES || *tag == TAG_NAME) {
        if (value->number > (size_t)(reader->end - reader->next))
            return false;
        value->bytes = reader->next;
        reader->next += value->number;
    }
    if (*tag == TAG_NAME)
        return value->number && !value->bytes[value->number - 1];
    value->name = head >> TAG_BITS < reader->name_count ? reader->names[head >> TAG_BITS] : NULL;
    return value->name != NULL;
}

static void read_records(struct reader *reader, state_restorer *restore, void *context)
{
    struct state_record *record = &reader->record;
    struct state_value value;
    for (enum state_tag tag; take_item(reader, &tag, &value);) {
        if (tag == TAG_NAME) {
            reader->names =
                array_grow(reader->names, reader->name_count, &reader->name_capacity, sizeof *reader->names);
            reader->names[reader->name_count++] = (const char *)value.bytes;
        } else if (tag == TAG_RECORD) {
            if (record->kind)
                restore(record, context);
            release_pages(&reader->released, reader->next);
            *record = (struct state_record){.kind = value.name, .values = record->values};
        } else {
            record->values = array_grow(record->values, record->count, &reader->value_capacity, sizeof value);
            record->values[record->count++] = value;
        }
    }
    if (record->kind)
        restore(record, context);
    free(record->values);
    free(reader->names);
}

static bool has_right_checksum(uint8_t *bytes, size_t size)
{
    uint64_t checksum = state_seed();
    for (uint8_t *released = bytes; size >= STATE_BLOCK_BYTES;
         size -= STATE_BLOCK_BYTES, bytes += STATE_BLOCK_BYTES) {
        checksum = hash_bytes(checksum, bytes, STATE_BLOCK_BYTES);
        release_pages(&released, bytes);
    }
    checksum = hash_bytes(checksum, bytes, size);
    return !memcmp(&checksum, bytes + size, sizeof checksum);
}

int state_read(const char *path, state_restorer *restore, void *context)
{
    struct stat file;
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return -errno;
    size_t size = fstat(fd, &file) ? 0 : (size_t)file.st_size;
    uint8_t *bytes = size < sizeof(uint64_t) ? MAP_FAILED : mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
    close(fd);
    if (bytes == MAP_FAILED)
        return -EBADMSG;
    bool is_valid = has_right_checksum(bytes, size - sizeof(uint64_t));
    if (is_valid)
        read_records(
            &(struct reader){.released = bytes, .next = bytes, .end = bytes + size - sizeof(uint64_t)},
            restore, context);
    munmap(bytes, size);
    return is_valid ? 0 : -EBADMSG;
}

bool state_is(const struct state_record *record, const char *kind)
{
    return !strcmp(record->kind, kind);
}

static const struct state_value *find(struct state_record *record, const char *name, bool has_bytes)
{
    for (size_t tried = 0; tried < record->count; tried++) {
        size_t i = (record->next + tried) % record->count;
        if (!strcmp(record->values[i].name, name) && has_bytes == (record->values[i].bytes != NULL)) {
            record->next = i + 1;
            return &record->values[i];
        }
    }
    return NULL;
}

bool state_get(struct state_record *record, const char *name, uint64_t *number)
{
    const struct state_value *value = find(record, name, false);
    if (value)
        *number = value->number;
    return value != NULL;
}

void state_get_fields(struct state_record *record, const struct state_field *fields, void *object)
{
    for (const struct state_field *field = fields; field->name; field++) {
        char *member = (char *)object + field->offset;
        const struct state_value *value =
            find(record, field->name, field->type == STATE_TEXT || field->type == STATE_BYTES);
        if (value && value->bytes) {
            memset(member, 0, field->size);
            memcpy(member, value->bytes, MIN(value->number, field->size - (field->type == STATE_TEXT)));
        } else if (value) {
            state_member_set_number(member, field->size,
                                    field->type == STATE_FLAG ? value->number != 0 : value->number);
        }
    }
}
