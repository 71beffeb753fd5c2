/* Writing a state. state_read.c reads it. */
#include "state_format.h"

#include "fabric-snmpd/store/new_file.h"
#include "fabric-snmpd/store/state.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/log.h"

#include <stdlib.h>
#include <string.h>

enum { NAME_BITS = 10, NAME_SLOTS = 1 << NAME_BITS, MOST_BYTES = 512, MOST_NUMBER_BYTES = 10 };

struct state_writer {
    struct new_file file;
    uint64_t checksum;
    const char *names[NAME_SLOTS]; /* hashed by address */
    uint16_t places[NAME_SLOTS], name_count;
    size_t used;
    uint8_t bytes[STATE_BLOCK_BYTES + 2 * (MOST_BYTES + 2 * MOST_NUMBER_BYTES)];
};

static inline void put_number(struct state_writer *writer, uint64_t number)
{
    uint8_t *byte = writer->bytes + writer->used;
    for (; number > INT8_MAX; number >>= 7)
        *byte++ = (uint8_t)(number | 0x80);
    *byte++ = (uint8_t)number;
    writer->used = (size_t)(byte - writer->bytes);
}

static void put_bytes(struct state_writer *writer, const void *bytes, size_t size)
{
    size = MIN(size, MOST_BYTES);
    put_number(writer, size);
    memcpy(writer->bytes + writer->used, bytes, size);
    writer->used += size;
}

static void write_block(struct state_writer *writer)
{
    writer->checksum = hash_bytes(writer->checksum, writer->bytes, STATE_BLOCK_BYTES);
    new_file_write(&writer->file, &(struct iovec){writer->bytes, STATE_BLOCK_BYTES}, 1);
    writer->used -= STATE_BLOCK_BYTES;
    memcpy(writer->bytes, writer->bytes + STATE_BLOCK_BYTES, writer->used);
}

static void define_name(struct state_writer *writer, size_t slot, const char *name)
{
    if (writer->name_count == NAME_SLOTS - 1)
        log_fatal("too many names in one state");
    writer->names[slot] = name;
    writer->places[slot] = writer->name_count++;
    put_number(writer, TAG_NAME);
    put_bytes(writer, name, strlen(name) + 1);
}

static inline void begin_item(struct state_writer *writer, enum state_tag tag, const char *name)
{
    if (writer->used >= STATE_BLOCK_BYTES)
        write_block(writer);
    size_t slot = (uint64_t)(uintptr_t)name * UINT64_C(0x9e3779b97f4a7c15) >> (64 - NAME_BITS);
    while (writer->names[slot] != name && writer->names[slot])
        slot = (slot + 1) % NAME_SLOTS;
    if (!writer->names[slot])
        define_name(writer, slot, name);
    put_number(writer, (uint64_t)writer->places[slot] << TAG_BITS | tag);
}

void state_begin(struct state_writer *writer, const char *kind)
{
    begin_item(writer, TAG_RECORD, kind);
}

void state_put(struct state_writer *writer, const char *name, uint64_t number)
{
    begin_item(writer, TAG_NUMBER, name);
    put_number(writer, number);
}

void state_put_fields(struct state_writer *writer, const struct state_field *fields, const void *object)
{
    for (const struct state_field *field = fields; field->name; field++) {
        const char *member = (const char *)object + field->offset;
        if (field->type == STATE_NUMBER || field->type == STATE_FLAG) {
            uint64_t number = state_member_number(member, field->size);
            if (number)
                state_put(writer, field->name, number);
        } else if (field->type == STATE_BYTES || *member) {
            begin_item(writer, TAG_BYTES, field->name);
            put_bytes(writer, member, field->type == STATE_TEXT ? strnlen(member, field->size) : field->size);
        }
    }
}

int state_write(const char *path, state_saver *save, const void *context)
{
    struct state_writer *writer = array_resize(NULL, 1, sizeof *writer);
    memset(writer, 0, offsetof(struct state_writer, bytes));
    writer->file = new_file_open(path, 0600);
    writer->checksum = state_seed();
    save(writer, context);
    if (writer->used >= STATE_BLOCK_BYTES)
        write_block(writer);
    uint64_t checksum = hash_bytes(writer->checksum, writer->bytes, writer->used);
    const struct iovec end[] = {{writer->bytes, writer->used}, {&checksum, sizeof checksum}};
    new_file_write(&writer->file, end, COUNT_OF(end));
    int error = new_file_commit(&writer->file);
    free(writer);
    return error;
}
