#include "fabric-snmpd/util/kept_files.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/hash.h"
#include "fabric-snmpd/util/tap.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SLOTS = 2 * MOST_KEPT_FILES };

struct kept_file {
    int fd; /* -1 while it is closed */
    char path[];
};

static struct kept_file *slots[SLOTS];
static size_t file_count;

/* Finds or adds the file. NULL if there is no room. */
static struct kept_file *find(const char *folder, const char *file)
{
    char path[2 * SYSFS_PATH_SIZE];
    if (strlen(folder) + strlen(file) + sizeof "/" > sizeof path)
        return NULL;
    size_t length = (size_t)(stpcpy(stpcpy(stpcpy(path, folder), "/"), file) - path);
    size_t slot = hash_bytes(0, path, length) % SLOTS;
    while (slots[slot] && strcmp(slots[slot]->path, path) != 0)
        slot = (slot + 1) % SLOTS;
    if (!slots[slot] && file_count < MOST_KEPT_FILES) {
        slots[slot] = allocated(malloc(sizeof(struct kept_file) + length + 1));
        slots[slot]->fd = -1;
        memcpy(slots[slot]->path, path, length + 1);
        file_count++;
    }
    return slots[slot];
}

static void close_file(struct kept_file *kept)
{
    if (!kept || kept->fd < 0)
        return;
    close(kept->fd);
    kept->fd = -1;
}

/* -ENODEV if the file is not open, or has been cut off. */
static ssize_t read_again(const struct kept_file *kept, char *bytes, size_t size)
{
    if (kept->fd < 0)
        return -ENODEV;
    ssize_t length = pread(kept->fd, bytes, size, 0);
    return length < 0 ? -errno : length;
}

static ssize_t read_anew(struct kept_file *kept, char *bytes, size_t size)
{
    close_file(kept);
    kept->fd = open(kept->path, O_RDONLY | O_CLOEXEC);
    ssize_t length = kept->fd < 0 ? -1 : read(kept->fd, bytes, size);
    return length < 0 ? -errno : length;
}

int kept_files_read(const char *folder, const char *file, char *text, size_t size)
{
    struct kept_file *kept = tap_listener ? NULL : find(folder, file);
    if (!kept)
        return sysfs_read(folder, file, text, size);
    /* No other failure is tried again at once, since it may have taken the firmware seconds. */
    ssize_t length = read_again(kept, text, size - 1);
    if (length == -ENODEV)
        length = read_anew(kept, text, size - 1);
    if (length < 0)
        close_file(kept);
    return sysfs_end_text(text, length);
}

int kept_files_read_u64(const char *folder, const char *file, uint64_t *value)
{
    char text[64];
    return kept_files_read(folder, file, text, sizeof text) ?: text_to_u64(text, value) ? 0 : -EBADMSG;
}

void kept_files_close(void)
{
    for (size_t slot = 0; file_count && slot < SLOTS; slot++) {
        close_file(slots[slot]);
        free(slots[slot]);
        slots[slot] = NULL;
    }
    file_count = 0;
}
