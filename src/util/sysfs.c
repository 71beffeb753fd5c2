#include "fabric-snmpd/util/sysfs.h"

#include "fabric-snmpd/util/tap.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct path {
    char text[PATH_MAX];
};

static struct path join(const char *folder, const char *file)
{
    struct path path;
    path.text[0] = '\0';
    if (strlen(folder) + strlen(file) + sizeof "/" <= sizeof path.text)
        stpcpy(stpcpy(stpcpy(path.text, folder), "/"), file);
    return path;
}

/* Takes what open() has just returned. */
static ssize_t read_and_close(int fd, void *bytes, size_t size)
{
    if (fd < 0)
        return -errno;
    ssize_t length = read(fd, bytes, size);
    length = length < 0 ? -errno : length;
    close(fd);
    return length;
}

int sysfs_end_text(char *text, ssize_t length)
{
    text[MAX(length, 0)] = '\0';
    text_trim(text);
    return (int)MIN(length, 0);
}

ssize_t sysfs_read_bytes(const char *folder, const char *file, void *bytes, size_t size)
{
    struct path path = join(folder, file);
    ssize_t length = read_and_close(open(path.text, O_RDONLY | O_CLOEXEC), bytes, size);
    TAP(TAP_FILE, path.text, .error = (int)-MIN(length, 0), bytes, (size_t)MAX(length, 0));
    return length;
}

int sysfs_read(const char *folder, const char *file, char *text, size_t size)
{
    return sysfs_end_text(text, sysfs_read_bytes(folder, file, text, size - 1));
}

int sysfs_read_u64(const char *folder, const char *file, uint64_t *value)
{
    char text[64];
    int error = sysfs_read(folder, file, text, sizeof text);
    if (error)
        return error;
    return text_to_u64(text, value) ? 0 : -EBADMSG;
}

int sysfs_read_target(const char *folder, const char *file, char target[PATH_MAX])
{
    ssize_t length = readlink(join(folder, file).text, target, PATH_MAX - 1);
    target[MAX(length, 0)] = '\0';
    if (length < 0)
        return -errno;
    TAP(TAP_LINK, join(folder, file).text, .bytes = target, (size_t)length);
    return 0;
}

int sysfs_read_link(const char *folder, const char *file, char *name, size_t size)
{
    char target[PATH_MAX];
    int error = sysfs_read_target(folder, file, target);
    text_copy(name, size, basename(target));
    return error;
}

bool sysfs_exists(const char *folder, const char *file)
{
    if (access(join(folder, file).text, F_OK))
        return false;
    TAP(TAP_ENTRY, join(folder, file).text, .error = 0);
    return true;
}

const char *sysfs_error(int error)
{
    return error == -EBADMSG ? "not a valid number" : strerror(-error);
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

int sysfs_list(const char *folder, const char *subfolder, struct listing *listing)
{
    *listing = (struct listing){0};
    int count = scandir(join(folder, subfolder).text, &listing->entries, is_visible, versionsort);
    if (count < 0)
        return errno == ENOENT ? 0 : -errno;
    listing->count = (size_t)count;
    TAP(TAP_FOLDER, join(folder, subfolder).text, .error = 0);
    for (size_t i = 0; i < listing->count; i++)
        TAP(TAP_ENTRY, join(join(folder, subfolder).text, listing->entries[i]->d_name).text, .error = 0);
    return 0;
}

void sysfs_list_free(struct listing *listing)
{
    for (size_t i = 0; i < listing->count; i++)
        free(listing->entries[i]);
    free(listing->entries);
    *listing = (struct listing){0};
}

static bool read_pci_address(const char *folder, const char *name, char address[PCI_ADDRESS_SIZE])
{
    char parent[DEVICE_NAME_SIZE];
    return sysfs_read_link(join(folder, name).text, "device", parent, sizeof parent) == 0 &&
           text_to_pci_address(parent, address);
}

bool sysfs_rdma_pci_address(const char *device, char address[PCI_ADDRESS_SIZE])
{
    return read_pci_address(SYSFS_RDMA, device, address);
}

bool sysfs_netdev_pci_address(const char *netdev, char address[PCI_ADDRESS_SIZE])
{
    return read_pci_address(SYSFS_NET, netdev, address);
}

int sysfs_read_netdev(const char *netdev, const char *file, uint64_t *value)
{
    if (netdev[0] == '\0' || netdev[0] == '.' || strchr(netdev, '/'))
        return -ENOENT;
    return sysfs_read_u64(join(SYSFS_NET, netdev).text, file, value);
}
