#include "records.h"

#include "fabric-snmpd/store/nameless.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/log.h"
#include "fabric-snmpd/util/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

struct header {
    struct tapped tapped; /* without its pointers */
    size_t name_size;
};

/* It holds keys. */
static int journal_fd = -1;

/* The machine's own ID and a path that is not there teach nothing. */
static bool is_wanted(const struct tapped *tapped)
{
    return tapped->kind > TAP_FOLDER || (text_starts_with(tapped->name, "/sys/") && tapped->error != ENOENT &&
                                         strcmp(basename(tapped->name), "product_uuid") != 0);
}

static void append(const struct tapped *tapped)
{
    static size_t output_bytes;
    int saved = errno;
    if (!is_wanted(tapped))
        return;
    struct header header = {*tapped, strlen(tapped->name)};
    output_bytes += tapped->kind == TAP_OUTPUT ? tapped->size : 0;
    if (tapped->kind == TAP_OUTPUT && output_bytes > MOST_OUTPUT_BYTES)
        header.tapped = (struct tapped){TAP_OUTPUT, .error = EFBIG};
    const struct iovec parts[] = {{&header, sizeof header},
                                  {(void *)tapped->name, header.name_size},
                                  {(void *)tapped->bytes, header.tapped.size}};
    if (writev(journal_fd, parts, COUNT_OF(parts)) !=
        (ssize_t)(sizeof header + parts[1].iov_len + parts[2].iov_len))
        log_fatal("cannot keep what was read: there is too little memory, or a limit on the size of files");
    errno = saved;
}

int records_listen(void)
{
    journal_fd = nameless_create("journal");
    if (journal_fd < 0)
        return journal_fd;
    if (fcntl(journal_fd, F_SETFL, O_APPEND))
        return -errno;
    tap_listener = append;
    return 0;
}

static bool read_more(FILE *file, struct record *record, size_t size)
{
    record->bytes = array_resize(record->bytes, record->size + size + 1, 1);
    size_t got = fread(record->bytes + record->size, 1, size, file);
    record->size += got;
    record->bytes[record->size] = '\0';
    return got == size;
}

static bool read_record(FILE *file, const struct header *header, struct records *records,
                        size_t *output_bytes)
{
    const struct tapped *tapped = &header->tapped;
    char *name = array_new(header->name_size + 1, 1);
    bool is_whole = fread(name, 1, header->name_size, file) == header->name_size;
    struct record *record = records->count ? &records->items[records->count - 1] : NULL;
    if (record && tapped->kind == TAP_OUTPUT && record->kind == TAP_OUTPUT && !strcmp(record->name, name)) {
        free(name);
    } else {
        records->items = array_grow(records->items, records->count, &records->capacity, sizeof *record);
        record = &records->items[records->count++];
        *record = (struct record){tapped->kind, .name = name};
        memcpy(record->numbers, tapped->numbers, sizeof record->numbers);
    }
    *output_bytes += tapped->kind == TAP_OUTPUT ? tapped->size : 0;
    record->error = tapped->kind == TAP_OUTPUT && *output_bytes > MOST_OUTPUT_BYTES ? EFBIG : tapped->error;
    is_whole &= read_more(file, record, tapped->size);
    if (record->kind == TAP_OUTPUT && record->error)
        record->bytes[record->size = 0] = '\0';
    return is_whole;
}

int records_collect(struct records *records)
{
    tap_listener = NULL;
    FILE *file = fdopen(journal_fd, "r");
    if (!file)
        return -errno;
    rewind(file);
    size_t output_bytes = 0;
    bool is_whole = true;
    for (struct header header; is_whole && fread(&header, sizeof header, 1, file) == 1;)
        is_whole = read_record(file, &header, records, &output_bytes);
    fclose(file);
    return is_whole ? 0 : -ENOSPC;
}

void records_free(struct records *records)
{
    for (size_t i = 0; i < records->count; i++) {
        free(records->items[i].name);
        free(records->items[i].bytes);
    }
    free(records->items);
}
