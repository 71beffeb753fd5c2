#include "fabric-snmpd/store/mapped_file.h"

#include "fabric-snmpd/util/array.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Mapping a file, faulting it in and unmapping it costs more than copying this much. */
enum { MOST_COPIED_BYTES = 64 * 1024 };

/* NULL, with errno set, on failure. */
static void *load(int fd, size_t size)
{
    if (size > MOST_COPIED_BYTES) {
        void *bytes = mmap(NULL, size, PROT_READ, MAP_SHARED, fd, 0);
        return bytes == MAP_FAILED ? NULL : bytes;
    }
    void *bytes = allocated(malloc(size));
    ssize_t length = pread(fd, bytes, size, 0);
    if (length == (ssize_t)size)
        return bytes;
    int error = length < 0 ? errno : EBADMSG;
    free(bytes);
    errno = error;
    return NULL;
}

static void unload(void *bytes, size_t size)
{
    if (bytes && size > MOST_COPIED_BYTES)
        munmap(bytes, size);
    else
        free(bytes);
}

void mapped_file_free(struct mapped_file *file)
{
    unload(file->bytes, (size_t)file->mapped.st_size);
    file->bytes = NULL;
    file->mapped = (struct stat){0};
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_unchanged(const struct stat *a, const struct stat *b)
{
    return is_same_file(a, b) && a->st_size == b->st_size && a->st_mtim.tv_sec == b->st_mtim.tv_sec &&
           a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}

static int map(struct mapped_file *file, int fd, file_adopter *adopt, void *owner)
{
    struct stat facts;
    if (fstat(fd, &facts))
        return -errno;
    /* Touching a mapping past the end of its file is fatal. */
    if (is_same_file(&facts, &file->mapped) && facts.st_size < file->mapped.st_size) {
        mapped_file_free(file);
        adopt(owner, NULL, 0);
    }
    size_t size = (size_t)facts.st_size;
    void *bytes = size ? load(fd, size) : NULL;
    if (size && !bytes)
        return -errno;
    file->examined = facts;
    file->is_refused = !bytes || !adopt(owner, bytes, size);
    if (file->is_refused) {
        unload(bytes, size);
        return -EBADMSG;
    }
    mapped_file_free(file);
    file->bytes = bytes;
    file->mapped = facts;
    return 0;
}

int mapped_file_refresh(struct mapped_file *file, file_adopter *adopt, void *owner)
{
    struct stat facts;
    if (stat(file->path.text, &facts))
        return -errno;
    if (is_unchanged(&facts, &file->examined))
        return file->is_refused ? -EBADMSG : 0;
    int fd = open(file->path.text, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return -errno;
    int error = map(file, fd, adopt, owner);
    close(fd);
    return error;
}
