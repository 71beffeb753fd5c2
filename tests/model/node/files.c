#include "files.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/kept_files.h"
#include "fabric-snmpd/util/log.h"
#include "fabric-snmpd/util/sysfs.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_FILES = 2048, MOST_OPEN = 32 + MOST_KEPT_FILES, FIRST_FD = FILES_NO_FD + 1 };

static struct file files[MOST_FILES];
static size_t file_count;

static struct descriptor {
    const struct file *file; /* NULL while it is free */
    char path[SYSFS_PATH_SIZE];
} descriptors[MOST_OPEN];

int __real_open(const char *path, int flags, ...);
ssize_t __real_read(int fd, void *bytes, size_t size);
ssize_t __real_pread(int fd, void *bytes, size_t size, off_t offset);
int __real_close(int fd);
ssize_t __real_readlink(const char *path, char *target, size_t size);
int __real_access(const char *path, int mode);

typedef int entry_filter(const struct dirent *);
typedef int entry_order(const struct dirent **, const struct dirent **);
int __real_scandir(const char *path, struct dirent ***entries, entry_filter *filter, entry_order *order);

struct file *files_reset(void)
{
    files[0] = (struct file){.inode = 1};
    file_count = 1;
    return files;
}

static struct file *find_child(const struct file *folder, const char *name, size_t length)
{
    struct file *child = folder->first_child;
    while (child && (child->name_length != length || memcmp(child->name, name, length) != 0))
        child = child->next;
    return child;
}

static struct file *add_path(struct file *folder, const char *path)
{
    for (size_t length; *(path += *path == '/'); path += length) {
        length = (size_t)(strchrnul(path, '/') - path);
        struct file *child = find_child(folder, path, length);
        if (!child) {
            if (file_count == MOST_FILES || length >= sizeof child->name)
                log_fatal("the model has no room for %s", path);
            child = &files[file_count++];
            *child = (struct file){.name_length = length, .inode = 1, .next = folder->first_child};
            memcpy(child->name, path, length);
            folder->first_child = child;
        }
        folder = child;
    }
    return folder;
}

#define FORMAT_ARGUMENTS(array, format)                                                                      \
    do {                                                                                                     \
        va_list arguments;                                                                                   \
        va_start(arguments, format);                                                                         \
        vsnprintf(array, sizeof(array), format, arguments);                                                  \
        va_end(arguments);                                                                                   \
    } while (0)

struct file *files_add(struct file *folder, const char *format, ...)
{
    char path[SYSFS_PATH_SIZE];
    FORMAT_ARGUMENTS(path, format);
    return add_path(folder, path);
}

struct file *files_put(struct file *folder, const char *path, const char *format, ...)
{
    struct file *file = add_path(folder, path);
    FORMAT_ARGUMENTS(file->text, format);
    return file;
}

struct file *files_link(struct file *folder, const char *path, const char *format, ...)
{
    struct file *file = add_path(folder, path);
    FORMAT_ARGUMENTS(file->text, format);
    file->is_link = true;
    return file;
}

/* NULL, with errno set, if there is no such file. */
static const struct file *find(const struct file *file, const char *path, bool follows_last_link)
{
    enum { MOST_LINKS = 4 };
    const char *rests[MOST_LINKS];
    for (size_t depth = 0; file;) {
        path += *path == '/';
        if (!*path && !depth)
            return file;
        if (!*path) {
            path = rests[--depth];
            continue;
        }
        size_t length = (size_t)(strchrnul(path, '/') - path);
        file = length == 1 && *path == '.' ? file : find_child(file, path, length);
        path += length;
        if (file && file->is_link && (*path || depth || follows_last_link) && depth < MOST_LINKS) {
            rests[depth++] = path;
            path = file->text;
            file = files;
        }
    }
    errno = ENOENT;
    return NULL;
}

static bool is_modelled(const char *path)
{
    return !strncmp(path, "/sys/", 5) || !strncmp(path, "/proc/", 6) || !strncmp(path, "/etc/", 5);
}

static int open_file(const struct file *file, const char *path)
{
    for (int i = 0; i < MOST_OPEN && file; i++) {
        if (!descriptors[i].file) {
            descriptors[i].file = file;
            TEXT_COPY(descriptors[i].path, path);
            return FIRST_FD + i;
        }
    }
    errno = file ? EMFILE : ENOENT;
    return -1;
}

int __wrap_open(const char *path, int flags, ...)
{
    if (is_modelled(path))
        return open_file(find(files, path, true), path);
    va_list arguments;
    va_start(arguments, flags);
    mode_t mode = flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    return __real_open(path, flags, mode);
}

ssize_t __wrap_read(int fd, void *bytes, size_t size)
{
    if (fd < FIRST_FD)
        return __real_read(fd, bytes, size);
    const struct file *file = descriptors[fd - FIRST_FD].file;
    if (file->read_fails) {
        errno = EIO;
        return -1;
    }
    char text[sizeof file->text + 24], *end = stpcpy(text, file->text);
    if (file->number)
        end += snprintf(end, 24, "%" PRIu64, MIN(*file->number, file->limit));
    *end++ = '\n';
    size = MIN(size, (size_t)(end - text));
    memcpy(bytes, text, size);
    return (ssize_t)size;
}

/* As in sysfs, an open file shows the present value, until it is cut off. */
ssize_t __wrap_pread(int fd, void *bytes, size_t size, off_t offset)
{
    if (fd < FIRST_FD)
        return __real_pread(fd, bytes, size, offset);
    struct descriptor *descriptor = &descriptors[fd - FIRST_FD];
    const struct file *file = find(files, descriptor->path, true);
    if (!file) {
        errno = ENODEV;
        return -1;
    }
    descriptor->file = file;
    return __wrap_read(fd, bytes, size);
}

int __wrap_close(int fd)
{
    if (fd < FILES_NO_FD)
        return __real_close(fd);
    if (fd >= FIRST_FD)
        descriptors[fd - FIRST_FD].file = NULL;
    return 0;
}

ssize_t __wrap_readlink(const char *path, char *target, size_t size)
{
    if (!is_modelled(path))
        return __real_readlink(path, target, size);
    const struct file *file = find(files, path, false);
    if (!file || !file->is_link) {
        errno = file ? EINVAL : ENOENT;
        return -1;
    }
    size = MIN(size, strlen(file->text));
    memcpy(target, file->text, size);
    return (ssize_t)size;
}

int __wrap_access(const char *path, int mode)
{
    return !is_modelled(path) ? __real_access(path, mode) : find(files, path, true) ? 0 : -1;
}

int __wrap_lstat(const char *path, struct stat *facts)
{
    if (!is_modelled(path))
        return fstatat(AT_FDCWD, path, facts, AT_SYMLINK_NOFOLLOW);
    const struct file *file = find(files, path, false);
    *facts = (struct stat){.st_ino = file ? file->inode : 0};
    return file ? 0 : -1;
}

/* That is lstat before glibc 2.33. */
int __wrap___lxstat(UNUSED int version, const char *path, struct stat *facts)
{
    return __wrap_lstat(path, facts);
}

int __wrap_scandir(const char *path, struct dirent ***entries, entry_filter *filter, entry_order *order)
{
    if (!is_modelled(path))
        return __real_scandir(path, entries, filter, order);
    const struct file *folder = find(files, path, true);
    if (!folder)
        return -1;
    size_t count = 0;
    for (const struct file *child = folder->first_child; child; child = child->next)
        count++;
    struct dirent **list = *entries = array_new(count + 1, sizeof(struct dirent *));
    count = 0;
    for (const struct file *child = folder->first_child; child; child = child->next) {
        struct dirent *entry = allocated(malloc(sizeof *entry));
        entry->d_ino = child->inode;
        memcpy(entry->d_name, child->name, sizeof child->name);
        size_t at = count++;
        for (; at && order((const struct dirent **)&list[at - 1], (const struct dirent **)&entry) > 0; at--)
            list[at] = list[at - 1];
        list[at] = entry;
    }
    return (int)count;
}
