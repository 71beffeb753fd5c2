#include "fabric-snmpd/store/run_dir.h"

#include "fabric-snmpd/store/nameless.h"
#include "fabric-snmpd/store/new_file.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/hash.h"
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
    int fd = nameless_holds(path.text) && !strcmp(suffix, "snapshot") ? nameless_find_snapshot(name) : -1;
    if (fd >= 0)
        TEXT_FORMAT(path.text, NAMELESS_FOLDER "/%d", fd);
    return path;
}

/* Whether the descriptor is still that of the file at this path. If not, it is closed. */
static bool still_holds(int *fd, const char *path)
{
    struct stat held, named;
    if (*fd >= 0 && !fstat(*fd, &held) && !stat(path, &named) && held.st_dev == named.st_dev &&
        held.st_ino == named.st_ino)
        return true;
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
    return false;
}

/*
 * Takes a write lock, which children do not inherit. The locked range runs from the daemon's start to the
 * end, so it tells that time without a byte written to what may be a full disk.
 */
static int lock_file(int *fd, const char *path, int64_t started_ms)
{
    *fd = open(path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
    if (*fd < 0)
        return -errno;
    if (fcntl(*fd, F_SETLK, &(struct flock){.l_type = F_WRLCK, .l_start = started_ms}) == 0)
        return 0;
    close(*fd);
    *fd = -1;
    return -EBUSY;
}

struct run_lock run_dir_lock_init(const char *run_dir)
{
    return (struct run_lock){
        .run_dir = run_dir, .started_ms = clock_now_ms(), .private_fd = -1, .public_fd = -1};
}

/*
 * Whoever can read a file can lock it, and so keep the daemon from starting. The lock that excludes a second
 * daemon is therefore private. The one that `status` looks at is on a new file, locked before it is readable.
 */
int run_dir_lock(struct run_lock *lock)
{
    struct run_path path = run_dir_path(lock->run_dir, "daemon", "lock");
    int error = 0;
    if (!still_holds(&lock->private_fd, path.text))
        error =
            new_file_make_folder(lock->run_dir) ?: lock_file(&lock->private_fd, path.text, lock->started_ms);
    path = run_dir_path(lock->run_dir, "daemon", "alive");
    if (error || still_holds(&lock->public_fd, path.text))
        return error;
    unlink(path.text);
    error = lock_file(&lock->public_fd, path.text, lock->started_ms);
    if (!error)
        fchmod(lock->public_fd, 0644);
    return error;
}

bool run_dir_has_snapshot(const char *run_dir, const char *name)
{
    return access(run_dir_path(run_dir, name, "snapshot").text, F_OK) == 0;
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

/* A link's target needs no free block, so this can be said on a file system that is full. */
void run_dir_note_failure(const char *run_dir, const char *name, int error)
{
    char number[16];
    struct run_path path = run_dir_path(run_dir, name, "failure");
    TEXT_FORMAT(number, "%d", -error);
    if (error == run_dir_failure(run_dir, name))
        return;
    unlink(path.text);
    if (error && symlink(number, path.text))
        return; /* A reader then sees only that the data has gone stale. */
}

int run_dir_failure(const char *run_dir, const char *name)
{
    char text[16] = "";
    uint64_t number;
    bool is_noted = readlink(run_dir_path(run_dir, name, "failure").text, text, sizeof text - 1) > 0;
    return is_noted && text_to_u64(text, &number) && number <= INT16_MAX ? -(int)number : 0;
}

uint64_t run_dir_boot_seed(void)
{
    static uint64_t seed;
    if (!seed) {
        char boot_id[64];
        sysfs_read("/proc/sys/kernel/random", "boot_id", boot_id, sizeof boot_id);
        seed = hash_text(1, boot_id);
    }
    return seed;
}
