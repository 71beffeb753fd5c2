#include "fabric-snmpd/store/nameless.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static struct {
    const char *name;
    int fd;
} * snapshots;
static size_t snapshot_count, snapshot_capacity;

int nameless_create(const char *label)
{
    int first = memfd_create(label, MFD_CLOEXEC);
    if (first < 0)
        return -errno;
    /* If standard error was closed, the file must not take its place and get the log. */
    int fd = fcntl(first, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    fd = fd < 0 ? -errno : fd;
    close(first);
    return fd;
}

int nameless_add_snapshot(const char *name)
{
    int fd = nameless_create(name);
    if (fd < 0)
        return fd;
    snapshots = array_grow(snapshots, snapshot_count, &snapshot_capacity, sizeof *snapshots);
    snapshots[snapshot_count].name = name;
    snapshots[snapshot_count++].fd = fd;
    return 0;
}

int nameless_find_snapshot(const char *name)
{
    for (size_t i = 0; i < snapshot_count; i++)
        if (!strcmp(snapshots[i].name, name))
            return snapshots[i].fd;
    return -1;
}

bool nameless_holds(const char *path)
{
    return snapshot_count && text_starts_with(path, NAMELESS_FOLDER "/");
}

int nameless_open(const char *path)
{
    int fd = open(path, O_WRONLY | O_TRUNC | O_CLOEXEC);
    return fd >= 0 ? fd : errno == ENOENT ? nameless_create("discarded") : -errno;
}
