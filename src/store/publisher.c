#include "fabric-snmpd/store/publisher.h"

#include "fabric-snmpd/store/run_dir.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static struct run_path state_path(const struct publisher *publisher)
{
    return run_dir_path(publisher->run_dir, publisher->snapshot.schema->name, "state");
}

void publisher_init(struct publisher *publisher, const struct schema *schema, const char *run_dir)
{
    *publisher = (struct publisher){.run_dir = run_dir, .current_fd = -1, .previous_fd = -1};
    snapshot_init(&publisher->snapshot, schema, run_dir);
}

void publisher_restore(const struct publisher *publisher, state_restorer *restore, void *context)
{
    struct run_path path = state_path(publisher);
    int error = state_read(path.text, restore, context);
    if (error && error != -ENOENT)
        log_line("%s %s%s; starting afresh from the hardware's values", path.text,
                 error == -EBADMSG ? "is damaged, or from version 0.1.0 or another boot" : "cannot be read: ",
                 error == -EBADMSG ? "" : strerror(-error));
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

void publisher_publish(struct publisher *publisher, state_saver *save, const void *context)
{
    publisher_publish_with(publisher, save, context, NULL, NULL);
}

void publisher_publish_with(struct publisher *publisher, state_saver *save, const void *context,
                            int (*write_more)(void *more), void *more)
{
    /*
     * Whoever lets go of a replaced file last pays for freeing its pages. Holding each snapshot for one more
     * round keeps that cost out of the agent.
     */
    if (publisher->previous_fd >= 0)
        close(publisher->previous_fd);
    publisher->previous_fd = -1;

    publisher->snapshot.report.published_ms = clock_now_ms();
    int error = save ? state_write(state_path(publisher).text, save, context) : 0;
    if (!error && write_more)
        error = write_more(more);
    if (!error)
        error = snapshot_write(&publisher->snapshot);
    snapshot_clear(&publisher->snapshot);

    const char *name = publisher->snapshot.schema->name;
    if (error || fault_active(&publisher->fault) || publisher->current_fd < 0)
        run_dir_note_failure(publisher->run_dir, name, error);
    if (error) {
        fault_raise(&publisher->fault, "%s: cannot write to %s: %s; its data will go stale", name,
                    publisher->run_dir, strerror(-error));
        TEXT_COPY(publisher->snapshot.report.error, publisher->fault.text);
        return;
    }
    fault_clear(&publisher->fault, "%s: writing to %s again", name, publisher->run_dir);
    publisher->previous_fd = publisher->current_fd;
    publisher->current_fd = open(publisher->snapshot.file.path.text, O_RDONLY | O_CLOEXEC);
}
