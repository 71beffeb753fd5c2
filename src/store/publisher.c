#include "fabric-snmpd/store/publisher.h"

#include "fabric-snmpd/store/run_dir.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/text.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The parts follow. */
struct state_header {
    uint64_t checksum; /* of the parts, seeded with the layout */
    uint64_t sizes[STATE_MAX_PARTS];
};

static struct run_path state_path(const struct publisher *publisher)
{
    return run_dir_path(publisher->run_dir, publisher->snapshot.schema->name, "state");
}

static uint64_t state_checksum(const struct publisher *publisher, const struct iovec *parts, size_t count)
{
    uint64_t checksum = publisher->state_layout;
    for (size_t i = 0; i < count; i++)
        checksum = hash_bytes(checksum, parts[i].iov_base, parts[i].iov_len);
    return checksum;
}

void publisher_init(struct publisher *publisher, const struct schema *schema, const char *run_dir,
                    uint64_t state_layout)
{
    *publisher = (struct publisher){
        .run_dir = run_dir,
        .state_layout = hash_bytes(run_dir_layout_seed(), &state_layout, sizeof state_layout),
        .current_fd = -1,
        .previous_fd = -1,
    };
    snapshot_init(&publisher->snapshot, schema, run_dir);
}

static bool read_state(const struct publisher *publisher, FILE *file, struct iovec *parts, size_t count)
{
    struct state_header header;
    struct stat status;
    if (fstat(fileno(file), &status) || fread(&header, sizeof header, 1, file) != 1)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (header.sizes[i] > (uint64_t)status.st_size)
            return false;
        parts[i] = (struct iovec){array_resize(NULL, header.sizes[i], 1), header.sizes[i]};
        if (fread(parts[i].iov_base, 1, parts[i].iov_len, file) != parts[i].iov_len)
            return false;
    }
    return header.checksum == state_checksum(publisher, parts, count);
}

bool publisher_restore(const struct publisher *publisher, struct iovec *parts, size_t count)
{
    memset(parts, 0, count * sizeof *parts);
    struct run_path path = state_path(publisher);
    FILE *file = fopen(path.text, "re");
    if (!file)
        return false;
    bool is_valid = read_state(publisher, file, parts, count);
    fclose(file);
    if (is_valid)
        return true;
    log_line("%s is damaged, or from another version or boot; starting afresh from the hardware's values",
             path.text);
    for (size_t i = 0; i < count; i++)
        free(parts[i].iov_base);
    memset(parts, 0, count * sizeof *parts);
    return false;
}

void publisher_report(struct publisher *publisher, bool has_hardware, const char *error, int64_t now_ms)
{
    struct report *report = &publisher->snapshot.report;
    if (error && *error) {
        report->state = REPORT_FAILING;
        TEXT_COPY(report->error, error);
    } else {
        report->state = has_hardware ? REPORT_OK : REPORT_NO_HARDWARE;
        report->succeeded_ms = now_ms;
    }
}

static int write_state(const struct publisher *publisher, const struct iovec *parts, size_t count)
{
    struct state_header header = {.checksum = state_checksum(publisher, parts, count)};
    struct iovec all[1 + STATE_MAX_PARTS] = {{&header, sizeof header}};
    for (size_t i = 0; i < count; i++) {
        header.sizes[i] = parts[i].iov_len;
        all[1 + i] = parts[i];
    }
    return run_dir_replace(state_path(publisher).text, 0600, all, 1 + count);
}

void publisher_publish(struct publisher *publisher, const struct iovec *parts, size_t count)
{
    /*
     * Whoever lets go of a replaced file last pays for freeing its pages. Holding each snapshot for one more
     * round keeps that cost out of the agent.
     */
    if (publisher->previous_fd >= 0)
        close(publisher->previous_fd);
    publisher->previous_fd = -1;

    publisher->snapshot.report.published_ms = clock_now_ms();
    int error = count ? write_state(publisher, parts, count) : 0;
    if (!error)
        error = snapshot_write(&publisher->snapshot);
    snapshot_clear(&publisher->snapshot);

    const char *name = publisher->snapshot.schema->name;
    if (error) {
        fault_raise(&publisher->fault, "%s: cannot write to %s: %s; its data will go stale", name,
                    publisher->run_dir, strerror(-error));
        TEXT_COPY(publisher->snapshot.report.error, publisher->fault.text);
        return;
    }
    fault_clear(&publisher->fault, "%s: writing to %s again", name, publisher->run_dir);
    publisher->previous_fd = publisher->current_fd;
    publisher->current_fd = open(publisher->snapshot.path.text, O_RDONLY | O_CLOEXEC);
}
