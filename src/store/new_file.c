#include "fabric-snmpd/store/new_file.h"

#include "fabric-snmpd/store/nameless.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

struct temporary_path {
    char text[PATH_MAX + sizeof ".new"];
};

static struct temporary_path temporary_path(const char *path)
{
    struct temporary_path temporary;
    snprintf(temporary.text, sizeof temporary.text, "%s.new", path);
    return temporary;
}

struct new_file new_file_open(const char *path, mode_t mode)
{
    enum { FLAGS = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC };
    if (nameless_holds(path)) {
        int fd = nameless_open(path);
        return (struct new_file){path, MAX(fd, -1), MIN(fd, 0)};
    }
    struct temporary_path temporary = temporary_path(path);
    int fd = open(temporary.text, FLAGS, mode);
    if (fd < 0 && errno == EEXIST && remove(temporary.text) == 0)
        fd = open(temporary.text, FLAGS, mode);
    return (struct new_file){path, fd, fd < 0 ? -errno : 0};
}

void new_file_write(struct new_file *file, const struct iovec *parts, size_t count)
{
    if (file->error)
        return;
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += parts[i].iov_len;
    ssize_t written = writev(file->fd, parts, (int)count);
    if (written < 0 || (size_t)written != size)
        file->error = written < 0 ? -errno : -ENOSPC;
}

int new_file_commit(struct new_file *file)
{
    if (file->fd < 0)
        return file->error;
    struct temporary_path temporary = temporary_path(file->path);
    close(file->fd);
    if (nameless_holds(file->path))
        return file->error;
    if (!file->error && rename(temporary.text, file->path))
        file->error = -errno;
    if (file->error)
        unlink(temporary.text);
    return file->error;
}

int new_file_commit_durably(struct new_file *file)
{
    if (!file->error && fsync(file->fd))
        file->error = -errno;
    if (new_file_commit(file) || nameless_holds(file->path))
        return file->error;
    struct temporary_path temporary = temporary_path(file->path);
    int fd = open(dirname(temporary.text), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    int error = fd < 0 || fsync(fd) ? -errno : 0;
    if (fd >= 0)
        close(fd);
    return error;
}

int new_file_make_folder(const char *path)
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
