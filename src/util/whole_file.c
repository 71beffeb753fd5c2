#include "fabric-snmpd/util/whole_file.h"

#include "fabric-snmpd/util/array.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct whole_file failure(int error)
{
    return (struct whole_file){.error = error, .problem = strerror(error)};
}

static struct whole_file read_all(const char *path, size_t size)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return failure(errno);
    char *text = array_resize(NULL, size + 1, 1);
    ssize_t count = read(fd, text, size);
    struct whole_file file = count < 0 ? failure(errno) : (struct whole_file){text, .size = (size_t)count};
    close(fd);
    if (count < 0)
        free(text);
    else
        text[count] = '\0';
    return file;
}

struct whole_file whole_file_read(const char *path, struct stat *last, off_t most_bytes,
                                  const char *too_large)
{
    struct stat now, before = *last;
    *last = (struct stat){0};
    if (stat(path, &now))
        return failure(errno);
    if (!S_ISREG(now.st_mode) || now.st_size > most_bytes)
        return (struct whole_file){.problem = S_ISREG(now.st_mode) ? too_large : "it is not a plain file"};
    bool is_same = now.st_ino == before.st_ino && now.st_size == before.st_size &&
                   now.st_ctim.tv_sec == before.st_ctim.tv_sec &&
                   now.st_ctim.tv_nsec == before.st_ctim.tv_nsec;
    struct whole_file file = is_same ? (struct whole_file){0} : read_all(path, (size_t)now.st_size);
    if (!file.problem)
        *last = now;
    return file;
}
