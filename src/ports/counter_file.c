#include "counter_file.h"

#include <errno.h>

static int read_value(const char *folder, const struct counter_file *file, struct reading *reading)
{
    uint64_t value, more = 0;
    int error = sysfs_read_u64(folder, file->file, &value);
    if (!error && file->plus)
        error = sysfs_read_u64(folder, file->plus, &more);
    if (error)
        return error;
    uint8_t bits = file->bits == BITS_32_OR_64 || file->wraps ? 32 : file->bits;
    /* A value past the width shows that this kernel has a wider one. */
    bool is_wide = !bits || value > reading_maximum(bits);
    *reading = (struct reading){value + MIN(more, READING_UNKNOWN - value), file->counter,
                                is_wide ? 64 : bits, file->wraps && !is_wide};
    return 0;
}

bool counter_file_read(struct file_reader *reader, const struct counter_file *file)
{
    struct backoff *backoff = &reader->history->backoffs[file->counter];
    struct reading *reading = sample_add(reader->sample, file->counter, READING_UNKNOWN, 64);
    if (reader->visit->port->access.link_has_changed)
        backoff_reset(backoff);
    if (!backoff_due(backoff, reader->visit->tick.scheduled_ms)) {
        reader->has_failure = true;
        return false;
    }
    int error = read_value(reader->folder, file, reading);
    if (!error && totals_has_fallen(reader->totals, SOURCE_SYSFS, reading))
        error = read_value(reader->folder, file, reading);
    reader->history->was_read[file->counter] |= !error;
    if (!error || !reader->fault || (error == -ENOENT && !reader->history->was_read[file->counter])) {
        reader->sample->count -= error != 0;
        backoff_reset(backoff);
        return !error;
    }
    reading->value = READING_UNKNOWN;
    tick_back_off(reader->visit->tick, backoff);
    reader->failed_reads++;
    reader->has_failure = true;
    fault_raise(reader->fault, "%s: cannot read %s: %s", reader->visit->port->description.name, file->file,
                sysfs_error(error));
    return false;
}
