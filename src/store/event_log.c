#include "fabric-snmpd/store/event_log.h"

#include "fabric-snmpd/store/nameless.h"
#include "fabric-snmpd/store/new_file.h"
#include "fabric-snmpd/store/run_dir.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/heartbeat.h"
#include "fabric-snmpd/util/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* A whole cluster that is turned off must not swell the collector. */
enum { MOST_WAITING_BYTES = 64 << 10 };

static struct run_path path_of(const char *state_dir, bool is_older)
{
    return run_dir_path(state_dir, "events", is_older ? "jsonl.1" : "jsonl");
}

void event_log_open(struct event_log *log, const char *name, const char *run_dir, const char *state_dir)
{
    *log = (struct event_log){0};
    if (nameless_holds(path_of(state_dir, false).text))
        return;
    *log = (struct event_log){name, run_dir, .state_dir = state_dir};
    logged_load(&log->logged, name, run_dir, state_dir);
}

void event_log_close(struct event_log *log)
{
    free(log->waiting);
    logged_free(&log->logged);
    *log = (struct event_log){0};
}

static bool is_full(const char *path, size_t more)
{
    struct stat facts;
    return !stat(path, &facts) && (size_t)facts.st_size + more > EVENT_FILE_BYTES;
}

/* If both collectors did this at once, the second would put the new file in place of the full one. The lock
 * is private, so that no reader can hold it, and nobody waits for it. Returns 0 or an errno. */
static int make_room(const struct event_log *log, const char *path, size_t size)
{
    if (!is_full(path, size))
        return 0;
    int error = 0, lock = open(run_dir_path(log->run_dir, "events", "lock").text,
                               O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600);
    if ((lock < 0 || !flock(lock, LOCK_EX | LOCK_NB)) && is_full(path, size) &&
        rename(path, path_of(log->state_dir, true).text))
        error = errno;
    if (lock >= 0)
        close(lock);
    return error;
}

/* Adds lines that follow a line's end, with one write. Returns 0 or an errno, and moves `lines` on to the
 * first byte that was not written. */
static int append(const struct event_log *log, const char **lines, size_t size)
{
    struct run_path path = path_of(log->state_dir, false);
    heartbeat_promise(MINUTE_MS);
    int error = -new_file_make_folder(log->state_dir) ?: make_room(log, path.text, size);
    if (error)
        return error;
    int fd = open(path.text, O_RDWR | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0644);
    if (fd < 0)
        return errno;
    off_t end = lseek(fd, 0, SEEK_END);
    char last = '\n';
    if (!end)
        fchmod(fd, 0644); /* `forget` may run a collector with any umask. */
    ssize_t torn = end > 0 && pread(fd, &last, 1, end - 1) == 1 && last != '\n';
    ssize_t written = end < 0 ? -1 : write(fd, *lines - torn, size + (size_t)torn);
    error = written < 0 ? errno : (size_t)written < size + (size_t)torn ? ENOSPC : 0;
    *lines += MAX(written - torn, 0);
    close(fd);
    return error;
}

static struct event describe_gap(const struct event_gap *gap)
{
    struct event event = {gap->last, "gap", .subject = "history"};
    char first[32];
    strftime(first, sizeof first, "%F %T", localtime_r(&(time_t){gap->first}, &(struct tm){0}));
    TEXT_FORMAT(event.text, "gap: %u event%s since %s %s only in the log: %s", gap->count,
                gap->count == 1 ? "" : "s", first, gap->count == 1 ? "is" : "are", gap->error);
    return event;
}

static int close_gap(struct event_log *log)
{
    struct event event = describe_gap(&log->logged.gap);
    char *json = event_format(&event), line[4 * MESSAGE_SIZE];
    int length = snprintf(line, sizeof line, "\n%s\n", json);
    free(json);
    int error = append(log, &(const char *){line + 1}, (size_t)length - 1);
    if (!error) {
        log->logged.gap = (struct event_gap){0};
        log->logged.has_changed = true;
    }
    return error;
}

static void widen_gap(struct event_log *log, const char *unwritten, int error)
{
    struct event_gap *gap = &log->logged.gap;
    gap->first = gap->count ? gap->first : log->first_time;
    gap->last = log->last_time;
    for (; unwritten < log->waiting + log->waiting_size; unwritten++)
        gap->count += *unwritten == '\n';
    TEXT_COPY(gap->error, strerror(error));
    log->logged.has_changed = true;
}

static void write_waiting(struct event_log *log)
{
    int error = log->logged.gap.count ? close_gap(log) : 0;
    if (log->waiting) {
        const char *unwritten = log->waiting + 1;
        error = error ?: append(log, &unwritten, log->waiting_size - 1);
        if (error)
            widen_gap(log, unwritten, error);
        free(log->waiting);
        log->waiting = NULL;
    }
    if (error)
        fault_raise(&log->fault, "%s: cannot add to %s: %s; events go only to this log", log->name,
                    path_of(log->state_dir, false).text, strerror(error));
    else
        fault_clear(&log->fault, "%s: adding events to the history again", log->name);
}

void event_log_add(struct event_log *log, const struct event *event)
{
    log_line("%s%s%s: %s", event->subject, *event->health ? " is " : "", event->health, event->text);
    if (!log->state_dir)
        return;
    if (!log->waiting) {
        log->waiting = allocated(strdup("\n"));
        log->waiting_size = 1;
        log->first_time = log->last_time = event->time;
    }
    char *line = event_format(event);
    size_t length = strlen(line);
    log->waiting = array_resize(log->waiting, log->waiting_size + length + 1, 1);
    *(char *)mempcpy(log->waiting + log->waiting_size, line, length) = '\n';
    free(line);
    log->waiting_size += length + 1;
    log->first_time = MIN(log->first_time, event->time);
    log->last_time = MAX(log->last_time, event->time);
    if (log->waiting_size > MOST_WAITING_BYTES)
        write_waiting(log);
}

void event_log_flush(struct event_log *log)
{
    if (!log->state_dir)
        return;
    write_waiting(log);
    if (log->logged.has_changed)
        heartbeat_promise(MINUTE_MS);
    logged_save(&log->logged, log->name, log->run_dir, log->state_dir);
}

/* -1 if it is not there, or is no file. */
static int open_to_read(const char *path, struct stat *facts, struct event_reading *reading)
{
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd >= 0 && !fstat(fd, facts) && S_ISREG(facts->st_mode)) {
        reading->has_file = true;
        return fd;
    }
    if (fd >= 0) {
        close(fd);
        reading->error = S_ISDIR(facts->st_mode) ? EISDIR : EINVAL;
    } else if (errno != ENOENT && errno != ENOTDIR) {
        reading->error = errno;
    }
    return -1;
}

struct reader {
    int64_t since;
    event_taker *take;
    void *context;
    struct event_reading *reading;
    struct event_node *nodes;
};

static void read_line(const char *line, size_t size, const struct reader *reader)
{
    for (size_t length; size; line += length, size -= length) {
        struct event event;
        length = event_length(line, size);
        enum event_line result = event_parse(line, length, reader->since, &event, reader->nodes);
        reader->reading->damaged += result == EVENT_LINE_DAMAGED;
        reader->reading->later_version += result == EVENT_LINE_LATER_VERSION;
        if (result == EVENT_LINE_GOOD)
            reader->take(&event, reader->context);
    }
}

struct event_reading event_log_read(const char *state_dir, int64_t since, event_taker *take, void *context)
{
    struct event_reading reading = {0};
    struct stat facts[2] = {0};
    int fds[2];
    /* If it fills up between these two, both are the same file. */
    fds[1] = open_to_read(path_of(state_dir, false).text, &facts[1], &reading);
    fds[0] = open_to_read(path_of(state_dir, true).text, &facts[0], &reading);
    struct reader reader = {since, take, context, &reading,
                            array_new(MOST_EVENT_NODES, sizeof *reader.nodes)};
    char *line = NULL;
    size_t capacity = 0;
    for (size_t i = 0; i < COUNT_OF(fds); i++) {
        if (fds[i] < 0)
            continue;
        FILE *file = allocated(fdopen(fds[i], "r"));
        bool is_repeat = i && facts[0].st_ino == facts[1].st_ino;
        for (ssize_t length; !is_repeat && (length = getline(&line, &capacity, file)) > 0;)
            read_line(line, (size_t)length, &reader);
        reading.error = ferror(file) ? EIO : reading.error;
        fclose(file);
    }
    free(line);
    free(reader.nodes);
    return reading;
}

void event_log_read_gap(const char *name, const char *run_dir, int64_t since, event_taker *take,
                        void *context)
{
    struct logged_set logged = {0};
    logged_load(&logged, name, run_dir, run_dir);
    struct event event = describe_gap(&logged.gap);
    if (logged.gap.count && event.time >= since)
        take(&event, context);
    logged_free(&logged);
}
