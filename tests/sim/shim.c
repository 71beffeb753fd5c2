/*
 * Preloaded into programs that run on a fake node, whose folder is $FAKE_NODE. It stands in for the kernel:
 * a umad device and netlink are sockets, and the answers of ethtool's ioctl come from files.
 * libibumad and libmnl are the real ones.
 */
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/ethtool.h>
#include <linux/netlink.h>
#include <linux/sockios.h>
#include <net/if.h>
#include <rdma/ib_user_mad.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

static const char *node(void)
{
    return getenv("FAKE_NODE") ?: "";
}

static FILE *open_in_node(const char *folder, const char *name, const char *suffix)
{
    char path[512];
    snprintf(path, sizeof path, "%s/%s/%s%s", node(), folder, name, suffix);
    return fopen(path, "re");
}

static int connect_to(const char *name, int flags)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s/dev/%s", node(), name);
    int fd = REAL(socket)(AF_UNIX, SOCK_SEQPACKET | flags, 0);
    if (connect(fd, (struct sockaddr *)&address, sizeof address) == 0)
        return fd;
    int error = errno;
    close(fd);
    errno = error;
    return -1;
}

static bool was_netlink[FD_SETSIZE]; /* by descriptor; it spares other sockets a system call */

static bool was_packet[FD_SETSIZE];

/* Only a program with a network of its own may open a packet socket. Another is given one that hears nothing.
 */
static int open_packet_socket(int type, int protocol)
{
    if (!getenv("FAKE_SILENT_WIRES"))
        return REAL(socket)(AF_PACKET, type, protocol);
    int fd = REAL(socket)(AF_UNIX, SOCK_DGRAM | (type & (SOCK_NONBLOCK | SOCK_CLOEXEC)), 0);
    if (fd >= 0)
        was_packet[fd % FD_SETSIZE] = true;
    return fd;
}

int socket(int domain, int type, int protocol)
{
    if (domain == AF_PACKET)
        return open_packet_socket(type, protocol);
    if (domain != AF_NETLINK || (protocol != NETLINK_GENERIC && protocol != NETLINK_ROUTE))
        return REAL(socket)(domain, type, protocol);
    int fd = connect_to("netlink", type & SOCK_CLOEXEC);
    if (fd >= 0)
        was_netlink[fd % FD_SETSIZE] = true;
    return fd;
}

/* The number may have passed to another socket since. */
static bool is_netlink(int fd)
{
    struct sockaddr_un peer = {0};
    return fd >= 0 && was_netlink[fd % FD_SETSIZE] &&
           !getpeername(fd, (struct sockaddr *)&peer, &(socklen_t){sizeof peer - 1}) &&
           !strcmp(basename(peer.sun_path), "netlink");
}

static void give_netlink_address(void *address, socklen_t *size, uint32_t id)
{
    *(struct sockaddr_nl *)address = (struct sockaddr_nl){.nl_family = AF_NETLINK, .nl_pid = id};
    *size = sizeof(struct sockaddr_nl);
}

int bind(int fd, __CONST_SOCKADDR_ARG address, socklen_t size)
{
    bool is_silent = address.__sockaddr__->sa_family == AF_PACKET && was_packet[fd % FD_SETSIZE];
    return is_silent || is_netlink(fd) ? 0 : REAL(bind)(fd, address, size);
}

int setsockopt(int fd, int level, int name, const void *value, socklen_t size)
{
    bool is_filter = level == SOL_SOCKET && (name == SO_ATTACH_FILTER || name == SO_LOCK_FILTER);
    bool is_silent = (level == SOL_PACKET || is_filter) && was_packet[fd % FD_SETSIZE];
    return is_silent || is_netlink(fd) ? 0 : REAL(setsockopt)(fd, level, name, value, size);
}

int getsockname(int fd, __SOCKADDR_ARG address, socklen_t *restrict size)
{
    if (!is_netlink(fd))
        return REAL(getsockname)(fd, address, size);
    give_netlink_address(address.__sockaddr__, size, (uint32_t)getpid());
    return 0;
}

ssize_t sendto(int fd, const void *bytes, size_t size, int flags, __CONST_SOCKADDR_ARG to, socklen_t to_size)
{
    return is_netlink(fd) ? send(fd, bytes, size, flags) : REAL(sendto)(fd, bytes, size, flags, to, to_size);
}

/* The sender's true address is not asked for. It is a path, too long for a netlink address's room, and
 * qemu-user copies all of it, over whatever follows on the caller's stack. */
ssize_t recvmsg(int fd, struct msghdr *message, int flags)
{
    void *sender = message->msg_name;
    if (!sender || !is_netlink(fd))
        return REAL(recvmsg)(fd, message, flags);
    message->msg_name = NULL;
    message->msg_namelen = 0;
    ssize_t size = REAL(recvmsg)(fd, message, flags);
    message->msg_name = sender;
    give_netlink_address(sender, &message->msg_namelen, 0);
    return size;
}

/* With $FAKE_OPENS set, the paths that hold that text are listed in the node's file "opens". */
static void note_open(const char *path)
{
    static const char *wanted;
    wanted = wanted ?: getenv("FAKE_OPENS") ?: "";
    if (!*wanted || !strstr(path, wanted))
        return;
    char list[512];
    snprintf(list, sizeof list, "%s/opens", node());
    FILE *file = fopen(list, "ae");
    if (file) {
        fprintf(file, "%s\n", path);
        fclose(file);
    }
}

/* A file that fails is a socket, which cannot be opened. Its errno is in its time of change. */
static int error_of(const char *path)
{
    struct stat facts;
    return !stat(path, &facts) && facts.st_mtime < 256 ? (int)facts.st_mtime : ENXIO;
}

static bool is_in_sysfs[FD_SETSIZE]; /* by descriptor */

int open(const char *path, int flags, ...)
{
    static const char devices[] = "/dev/infiniband/";
    static int (*real)(const char *, int, ...);
    va_list arguments;
    va_start(arguments, flags);
    mode_t mode = flags & (O_CREAT | O_TMPFILE) ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    if (!strncmp(path, devices, sizeof devices - 1))
        return connect_to(path + sizeof devices - 1, SOCK_NONBLOCK);
    real = real ?: REAL(open);
    note_open(path);
    int fd = real(path, flags, mode);
    if (fd < 0 && errno == ENXIO)
        errno = error_of(path);
    if (fd >= 0)
        is_in_sysfs[fd % FD_SETSIZE] = !strncmp(path, "/sys/", strlen("/sys/"));
    return fd;
}

/* sysfs cuts an open file off when that is removed. A plain file would go on giving its last text. */
ssize_t pread(int fd, void *bytes, size_t size, off_t offset)
{
    static ssize_t (*real)(int, void *, size_t, off_t);
    struct stat facts;
    if (fd >= 0 && is_in_sysfs[fd % FD_SETSIZE] && !fstat(fd, &facts) && !facts.st_nlink) {
        errno = ENODEV;
        return -1;
    }
    real = real ?: REAL(pread);
    return real(fd, bytes, size, offset);
}

/* Reads a line of a name and a number. */
static int read_pair(FILE *file, char name[ETH_GSTRING_LEN], uint64_t *value)
{
    char line[128];
    if (!fgets(line, sizeof line, file))
        return 0;
    size_t length = strcspn(line, " ");
    memset(name, 0, ETH_GSTRING_LEN);
    memcpy(name, line, length < ETH_GSTRING_LEN ? length : ETH_GSTRING_LEN);
    *value = strtoull(line + length, NULL, 10);
    return 1;
}

/* The file lists every link mode, with the sum of the flags that hold for it. */
static void link_settings(FILE *file, struct ethtool_link_settings *settings)
{
    enum { WORDS = 3, ADVERTISED = 1, FORCED = 2, PARTNER_ADVERTISES = 4 };
    if (settings->link_mode_masks_nwords != WORDS) {
        settings->link_mode_masks_nwords = -WORDS;
        return;
    }
    char name[ETH_GSTRING_LEN];
    uint64_t use;
    memset(settings->link_mode_masks, 0, sizeof(uint32_t[3][WORDS]));
    settings->autoneg = AUTONEG_ENABLE;
    for (unsigned mode = 0; read_pair(file, name, &use); mode++) {
        settings->link_mode_masks[mode / 32] |= 1U << mode % 32;
        settings->link_mode_masks[WORDS + mode / 32] |= use & ADVERTISED ? 1U << mode % 32 : 0;
        settings->link_mode_masks[2 * WORDS + mode / 32] |= use & PARTNER_ADVERTISES ? 1U << mode % 32 : 0;
        if (use & FORCED) {
            settings->autoneg = AUTONEG_DISABLE;
            settings->speed = (uint32_t)strtoul(name, NULL, 10);
        }
    }
}

static int ethtool(const struct ifreq *request)
{
    struct ethtool_gstrings *names = (void *)request->ifr_data;
    struct ethtool_stats *statistics = (void *)request->ifr_data;
    uint32_t command = names->cmd, count = 0;
    int is_modes = command == ETHTOOL_GLINKSETTINGS ||
                   (command == ETHTOOL_GSTRINGS && names->string_set == ETH_SS_LINK_MODES);
    FILE *file = open_in_node("ethtool", request->ifr_name, is_modes ? ".modes" : "");
    if (!file) {
        errno = EOPNOTSUPP;
        return -1;
    }
    char name[ETH_GSTRING_LEN];
    uint64_t value;
    if (command == ETHTOOL_GLINKSETTINGS)
        link_settings(file, (void *)request->ifr_data);
    for (; command == ETHTOOL_GSTRINGS && read_pair(file, name, &value); names->len = ++count)
        memcpy(names->data + (size_t)count * ETH_GSTRING_LEN, name, ETH_GSTRING_LEN);
    for (; command == ETHTOOL_GSTATS && read_pair(file, name, &value); statistics->n_stats = ++count)
        statistics->data[count] = value;
    fclose(file);
    return 0;
}

int ioctl(int fd, unsigned long request, ...)
{
    va_list arguments;
    va_start(arguments, request);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    if (request == SIOCETHTOOL)
        return ethtool(argument);
    if (_IOC_TYPE(request) != IB_IOCTL_MAGIC)
        return REAL(ioctl)(fd, request, argument);
    /* Both forms of registration start with the agent's ID. */
    if (request == IB_USER_MAD_REGISTER_AGENT || request == IB_USER_MAD_REGISTER_AGENT2)
        *(uint32_t *)argument = 0;
    return 0;
}
