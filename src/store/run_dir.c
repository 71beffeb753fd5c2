#include "fabric-snmpd/store/run_dir.h"

#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/sysfs.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct run_path run_dir_path(const char *run_dir, const char *name, const char *suffix)
{
    struct run_path path;
    if (snprintf(path.text, sizeof path.text, "%s/%s.%s", run_dir, name, suffix) >= (int)sizeof path.text)
        path.text[0] = '\0';
    return path;
}

static int make_directories(const char *path)
{
    char partial[PATH_MAX] = "";
    for (size_t i = 0; path[i] && i + 1 < sizeof partial; i++) {
        partial[i] = path[i];
        if ((path[i + 1] == '/' || !path[i + 1]) && access(partial, F_OK) && mkdir(partial, 0755) &&
            errno != EEXIST)
            return -errno;
    }
    return 0;
}

/*
 * Returns a descriptor that holds a write lock, which children do not inherit. The locked range runs from the
 * present time to the end, so it tells its age without a byte written to what may be a full disk.
 */
static int lock_file(const char *path)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
    if (fd < 0)
        return -errno;
    if (fcntl(fd, F_SETLK, &(struct flock){.l_type = F_WRLCK, .l_start = clock_now_ms()}) == 0)
        return fd;
    close(fd);
    return -EBUSY;
}

/*
 * Whoever can read a file can lock it, and so keep the daemon from starting. The lock that excludes a second
 * daemon is therefore private. The one that `status` looks at is on a new file, locked before it is readable.
 */
int run_dir_lock(const char *run_dir)
{
    int error = make_directories(run_dir);
    int private_fd = error ?: lock_file(run_dir_path(run_dir, "daemon", "lock").text);
    if (private_fd < 0)
        return private_fd;
    struct run_path alive = run_dir_path(run_dir, "daemon", "alive");
    unlink(alive.text);
    int public_fd = lock_file(alive.text);
    if (public_fd < 0) {
        close(private_fd);
        return public_fd;
    }
    fchmod(public_fd, 0644);
    return 0;
}

int run_dir_check_daemon(const char *run_dir, int64_t *started_ms)
{
    int fd = open(run_dir_path(run_dir, "daemon", "alive").text, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return errno == ENOENT ? -ESRCH : -errno;
    struct flock lock = {.l_type = F_RDLCK};
    bool is_held = fcntl(fd, F_GETLK, &lock) == 0 && lock.l_type == F_WRLCK;
    *started_ms = lock.l_start;
    close(fd);
    return is_held ? 0 : -ESRCH;
}

static int write_parts(int fd, const struct iovec *parts, size_t count)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += parts[i].iov_len;
    ssize_t written = writev(fd, parts, (int)count);
    if (written < 0)
        return -errno;
    return (size_t)written == size ? 0 : -ENOSPC;
}

int run_dir_replace(const char *path, mode_t mode, const struct iovec *parts, size_t count)
{
    char draft[PATH_MAX + sizeof ".new"];
    snprintf(draft, sizeof draft, "%s.new", path);
    int fd = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, mode);
    if (fd < 0)
        return -errno;
    int error = write_parts(fd, parts, count);
    close(fd);
    if (!error && rename(draft, path))
        error = -errno;
    if (error)
        unlink(draft);
    return error;
}

uint64_t run_dir_layout_seed(void)
{
    static uint64_t seed;
    if (!seed) {
        char boot_id[64];
        sysfs_read("/proc/sys/kernel/random", "boot_id", boot_id, sizeof boot_id);
        seed = hash_text(1, boot_id);
    }
    return seed;
}
