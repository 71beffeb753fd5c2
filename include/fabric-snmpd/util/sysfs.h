/*
 * Reading sysfs, where any file may be missing, unreadable or hold words. A file is named by a folder and
 * a path below it. Functions that return int give 0 or a negative errno.
 */
#pragma once

#include "fabric-snmpd/util/text.h"

#include <dirent.h>

#define SYSFS_RDMA "/sys/class/infiniband"
#define SYSFS_NET "/sys/class/net"
#define SYSFS_PCI "/sys/bus/pci/devices"

enum { SYSFS_PATH_SIZE = 256, DEVICE_NAME_SIZE = 64 };

/* Returns how many bytes it has read, or a negative errno. */
ssize_t sysfs_read_bytes(const char *folder, const char *file, void *bytes, size_t size);

/* The file's text, trimmed. It is empty after a failure. */
int sysfs_read(const char *folder, const char *file, char *text, size_t size);

/* Makes such a text of the bytes that were read. `length` may be a negative errno, which it returns. */
int sysfs_end_text(char *text, ssize_t length);

/* -EBADMSG if the file holds anything but one number. */
int sysfs_read_u64(const char *folder, const char *file, uint64_t *value);

/* A link's whole target. It is empty after a failure. */
int sysfs_read_target(const char *folder, const char *file, char target[PATH_MAX]);

/* The last component of a link's target. It is empty after a failure. */
int sysfs_read_link(const char *folder, const char *file, char *name, size_t size);

bool sysfs_exists(const char *folder, const char *file);

/* strerror for the results above. */
const char *sysfs_error(int error);

/* A folder's entries in natural order (mlx5_2 before mlx5_10). A missing folder has none. */
struct listing {
    struct dirent **entries;
    size_t count;
};

int sysfs_list(const char *folder, const char *subfolder, struct listing *listing);
void sysfs_list_free(struct listing *listing);

/* The PCI address of an RDMA device. False if it has no PCI parent. */
bool sysfs_rdma_pci_address(const char *device, char address[PCI_ADDRESS_SIZE]);

/* The same for a netdev. */
bool sysfs_netdev_pci_address(const char *netdev, char address[PCI_ADDRESS_SIZE]);

/* A number in a netdev's folder. The name may come from anywhere: one that no netdev can have is -ENOENT. */
int sysfs_read_netdev(const char *netdev, const char *file, uint64_t *value);
