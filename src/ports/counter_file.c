#include "counter_file.h"

#include "fabric-snmpd/util/kept_files.h"

#include <errno.h>
#include <string.h>

static int read_value(const struct file_reader *reader, const struct counter_file *file,
                      struct reading *reading)
{
    /* A file that is read only for its mark is not worth keeping open. */
    int (*read_u64)(const char *, const char *, uint64_t *) =
        reader->fault ? kept_files_read_u64 : sysfs_read_u64;
    const char *folder = reader->folder;
    uint64_t value, more = 0;
    int error = read_u64(folder, file->file, &value);
    if (error == -ENOENT && file->other_file)
        error = read_u64(folder, file->other_file, &value);
    if (!error && file->plus)
        error = read_u64(folder, file->plus, &more);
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
    int error = read_value(reader, file, reading);
    if (!error && totals_has_fallen(reader->totals, SOURCE_SYSFS, reading))
        error = read_value(reader, file, reading);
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

/*
 * A link loses its LID just as linkDowned moves, so a file needs its mark before then. The mark is renewed
 * when the link is back, or the file's next reading could count the errors of link training as new.
 */
static void read_for_mark(struct file_reader *reader, struct wire_files *files,
                          const struct counter_file *file)
{
    bool counts_elsewhere =
        reader->sample->counts_elsewhere && port_counter_traits[file->counter].kind != COUNTER_EVENTS;
    if (counts_elsewhere || files->cannot_mark[file->counter] ||
        (totals_has_mark(reader->totals, SOURCE_SYSFS, file->counter) &&
         !reader->visit->port->access.link_has_changed))
        return;
    struct file_reader quiet = *reader;
    quiet.fault = NULL;
    files->cannot_mark[file->counter] = !counter_file_read(&quiet, file);
}

/* Returns whether it was read. */
static bool read_error_file(struct file_reader *reader, struct wire_files *files,
                            const struct counter_file *file)
{
    struct tick tick = reader->visit->tick;
    if (files->errors_fail_together && !backoff_due(&files->errors_backoff, tick.scheduled_ms)) {
        sample_add(reader->sample, file->counter, READING_UNKNOWN, 64);
        reader->has_failure = true;
        return false;
    }
    if (files->errors_fail_together)
        memset(files->history.backoffs, 0, sizeof files->history.backoffs);
    unsigned failed_reads = reader->failed_reads;
    if (counter_file_read(reader, file)) {
        files->errors_fail_together = false;
        files->errors_have_answered = true;
        backoff_reset(&files->errors_backoff);
        return true;
    }
    if (files->errors_fail_together && reader->failed_reads > failed_reads)
        tick_back_off_from(tick, &files->errors_backoff, files->errors_have_answered);
    return false;
}

/* Returns whether any was read. */
static bool read_files(struct file_reader *reader, struct wire_files *files, const struct wire_file_set *set)
{
    const struct visit *visit = reader->visit;
    bool has_any = false, has_errors = false;
    unsigned failed_errors = 0;
    if (visit->port->access.link_has_changed)
        files->errors_backoff.retry_ms = 0;
    for (const struct counter_file *file = set->files; file->counter; file++) {
        unsigned failed_reads = reader->failed_reads;
        if (sample_list_find(&visit->samples, file->counter)) {
            read_for_mark(reader, files, file);
        } else if (!visit->has_all && set->errors_share_a_command &&
                   port_counter_traits[file->counter].kind == COUNTER_EVENTS) {
            has_errors |= read_error_file(reader, files, file);
            failed_errors += reader->failed_reads - failed_reads;
        } else if (!visit->has_all) {
            has_any |= counter_file_read(reader, file);
        }
    }
    if (failed_errors > 1 && !has_errors) {
        files->errors_fail_together = true;
        tick_back_off_from(visit->tick, &files->errors_backoff, files->errors_have_answered);
    }
    return has_any || has_errors;
}

void counter_file_read_wire(struct visit *visit, struct wire_files *files, const struct wire_file_set *set)
{
    struct port *port = visit->port;
    bool has_any = visit->samples.count;
    struct file_reader reader = {visit,
                                 &port->link.totals,
                                 set->folder,
                                 &files->history,
                                 &port->access.counters_fault,
                                 .sample = sample_list_add(&visit->samples, SOURCE_SYSFS, clock_now_ms())};
    reader.sample->counts_elsewhere = set->counts_elsewhere;

    has_any |= read_files(&reader, files, set);
    if (!has_any && !reader.has_failure)
        fault_raise(reader.fault, "%s: sysfs has no counters for it", port->description.name);
    else if (!reader.has_failure)
        fault_clear(reader.fault, "%s: its counters are readable again", port->description.name);
}
