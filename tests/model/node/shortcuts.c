/*
 * The ports collector writes two files in each sweep, which would take half of the model's time. So its
 * snapshot goes to its readers through memory, and its state is written only when a successor is near.
 */
#include "files.h"
#include "node.h"

#include "fabric-snmpd/mib/tables.h"
#include "fabric-snmpd/store/state.h"

#include <errno.h>
#include <string.h>
#include <sys/uio.h>

static uint64_t snapshot_words[1 << 14];
static size_t snapshot_size;

int __real_state_write(const char *path, state_saver *save, const void *context);
int __real_snapshot_write(struct snapshot *snapshot);
int __real_snapshot_refresh(struct snapshot *snapshot);
ssize_t __real_writev(int fd, const struct iovec *parts, int count);

int __wrap_state_write(const char *path, state_saver *save, const void *context)
{
    bool is_of_ports = !strcmp(strrchr(path, '/'), "/ports.state");
    return is_of_ports && !node->daemon_stops_soon ? 0 : __real_state_write(path, save, context);
}

ssize_t __wrap_writev(int fd, const struct iovec *parts, int count)
{
    if (fd != FILES_NO_FD)
        return __real_writev(fd, parts, count);
    snapshot_size = 0;
    for (const struct iovec *part = parts; part < parts + count; snapshot_size += part++->iov_len) {
        if (snapshot_size + part->iov_len > sizeof snapshot_words)
            log_fatal("the model has no room for the snapshot");
        if (part->iov_len)
            memcpy((char *)snapshot_words + snapshot_size, part->iov_base, part->iov_len);
    }
    return (ssize_t)snapshot_size;
}

int __wrap_snapshot_write(struct snapshot *snapshot)
{
    if (snapshot->schema != tables_schema(COLLECTOR_PORTS))
        return __real_snapshot_write(snapshot);
    snapshot_append(snapshot, &(struct new_file){.fd = FILES_NO_FD});
    return 0;
}

int __wrap_snapshot_refresh(struct snapshot *snapshot)
{
    if (snapshot->schema != tables_schema(COLLECTOR_PORTS))
        return __real_snapshot_refresh(snapshot);
    if (!snapshot_size)
        return -ENOENT;
    snapshot->file.bytes = snapshot_words;
    return snapshot_parse(snapshot, snapshot_words, snapshot_size) ? 0 : -EBADMSG;
}
