#include "fabric-snmpd/mad/umad_device.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <infiniband/umad.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

static uint64_t inode_of(const char *name)
{
    char path[SYSFS_PATH_SIZE];
    struct stat entry;
    TEXT_FORMAT(path, IB_UMAD_ABI_DIR "/%s", name);
    return lstat(path, &entry) ? 0 : entry.st_ino;
}

/* The inode is looked at last, so that the device cannot have changed hands in between. */
static int open_again(const struct umad_device *last)
{
    char path[SYSFS_PATH_SIZE];
    TEXT_FORMAT(path, "/dev/infiniband/%s", last->name);
    int fd = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0 || (inode_of(last->name) == last->inode && !ioctl(fd, IB_USER_MAD_ENABLE_PKEY, NULL)))
        return fd;
    close(fd);
    return -1;
}

static struct umad_device find(const char *device, uint8_t port)
{
    struct umad_device found = {"", 0};
    struct listing names;
    sysfs_list(IB_UMAD_ABI_DIR, ".", &names);
    for (size_t i = 0; i < names.count && !found.inode; i++) {
        char folder[SYSFS_PATH_SIZE], its_device[DEVICE_NAME_SIZE];
        uint64_t its_port;
        TEXT_COPY(found.name, names.entries[i]->d_name);
        TEXT_FORMAT(folder, IB_UMAD_ABI_DIR "/%s", found.name);
        uint64_t inode = text_starts_with(found.name, "umad") ? inode_of(found.name) : 0;
        if (inode && !sysfs_read(folder, "ibdev", its_device, sizeof its_device) &&
            !strcmp(its_device, device) && !sysfs_read_u64(folder, "port", &its_port) && its_port == port)
            found.inode = inode;
    }
    sysfs_list_free(&names);
    return found;
}

/* libibumad learns the size of the kernel's header only by opening a device itself. Any device will do. */
static bool library_knows_header(void)
{
    char device[DEVICE_NAME_SIZE];
    uint64_t port;
    if (umad_size() != sizeof(struct ib_user_mad) &&
        !sysfs_read(IB_UMAD_ABI_DIR "/umad0", "ibdev", device, sizeof device) &&
        !sysfs_read_u64(IB_UMAD_ABI_DIR "/umad0", "port", &port)) {
        int fd = umad_open_port(device, (int)port);
        if (fd >= 0)
            umad_close_port(fd);
    }
    return umad_size() == sizeof(struct ib_user_mad);
}

int umad_device_open(struct umad_device *last, const char *device, uint8_t port, char *error, size_t size)
{
    int fd = last && last->inode ? open_again(last) : -1;
    if (fd >= 0)
        return fd;
    /* libibumad would say so on stderr at every attempt. */
    uint64_t abi_version;
    if (sysfs_read_u64(IB_UMAD_ABI_DIR, IB_UMAD_ABI_FILE, &abi_version) ||
        abi_version < IB_UMAD_ABI_VERSION) {
        text_format(error, size, "no umad devices (modprobe ib_umad)");
        return -1;
    }
    fd = umad_open_port(device, port);
    int cause = fd == -EIO ? errno : 0;
    struct umad_device found = last || fd < 0 ? find(device, port) : (struct umad_device){"", 0};
    /* libibumad 44 searches only the first 64 devices. */
    if (fd == -EINVAL && found.inode && library_knows_header()) {
        fd = open_again(&found);
        cause = errno;
    }
    if (fd < 0)
        text_format(error, size, "cannot open its umad device: %s", cause ? strerror(cause) : "it has none");
    else if (last)
        *last = found;
    return MAX(fd, -1);
}

/* CapabilityMask's IsSMDisabled says that the port has no queue pair 0. */
static bool is_smi_disabled(const char *device, uint8_t port)
{
    enum { SM_DISABLED = 0x400 };
    char folder[SYSFS_PATH_SIZE];
    uint64_t capabilities;
    TEXT_FORMAT(folder, SYSFS_RDMA "/%s/ports/%u", device, port);
    return !sysfs_read_u64(folder, "cap_mask", &capabilities) && capabilities & SM_DISABLED;
}

/* In network order, or 0. */
static uint64_t read_port_guid(const char *device, uint8_t port)
{
    char folder[SYSFS_PATH_SIZE], text[INET6_ADDRSTRLEN];
    uint64_t gid[2];
    TEXT_FORMAT(folder, SYSFS_RDMA "/%s/ports/%u", device, port);
    sysfs_read(folder, "gids/0", text, sizeof text);
    return inet_pton(AF_INET6, text, gid) == 1 ? gid[1] : 0;
}

/*
 * The SMI device has any name, and a port for each plane, all with the GUID of the port that they make up.
 * libibumad pairs the two by that GUID too, but not in the versions of Debian 12 and RHEL 8. The PCI function
 * is compared first, so that no other card's firmware is asked.
 *
 * A multi-plane function has one port, so the same number means the first plane. A directed route must start
 * with the number of the port that sends it, and so needs no change. sysfs cannot tell a better plane: it
 * gives each the state of the whole port.
 */
bool umad_device_find_smi(const char *device, uint8_t port, char smi[DEVICE_NAME_SIZE])
{
    text_copy(smi, DEVICE_NAME_SIZE, device);
    if (!is_smi_disabled(device, port))
        return true;
    char function[PCI_ADDRESS_SIZE], its_function[PCI_ADDRESS_SIZE];
    uint64_t guid = read_port_guid(device, port);
    if (!guid || !sysfs_rdma_pci_address(device, function))
        return false;
    struct listing names;
    bool is_found = false;
    sysfs_list(SYSFS_RDMA, ".", &names);
    for (size_t i = 0; i < names.count && !is_found; i++) {
        text_copy(smi, DEVICE_NAME_SIZE, names.entries[i]->d_name);
        is_found = strcmp(smi, device) != 0 && sysfs_rdma_pci_address(smi, its_function) &&
                   !strcmp(its_function, function) && read_port_guid(smi, port) == guid &&
                   !is_smi_disabled(smi, port);
    }
    sysfs_list_free(&names);
    return is_found;
}
