/*
 * Preloaded into the clients of a fabric manager, whose answers may be of any length. When a MAD does not fit
 * the reader's buffer, the kernel keeps it, puts its length in the header, and fails with ENOSPC.
 */
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <rdma/ib_user_mad.h>
#include <stdbool.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static bool is_umad(int fd)
{
    struct sockaddr_un peer = {0};
    return !getpeername(fd, (struct sockaddr *)&peer, &(socklen_t){sizeof peer - 1}) &&
           strstr(peer.sun_path, "/dev/umad");
}

/* Only an answer of the manager's can be long. Other reads cost nothing more, which keeps a benchmark fair.
 */
static int waiting_fd = -1;

ssize_t write(int fd, const void *message, size_t size)
{
    enum { AT_CLASS = sizeof(struct ib_user_mad_hdr) + 1, SA = 0x03, PA = 0x20 };
    static ssize_t (*real)(int, const void *, size_t);
    real = real ?: (__typeof__(real))dlsym(RTLD_NEXT, "write");
    unsigned class = size > AT_CLASS ? ((const unsigned char *)message)[AT_CLASS] : 0;
    if ((class == SA || class == PA) && is_umad(fd))
        waiting_fd = fd;
    else if (fd == waiting_fd)
        waiting_fd = -1;
    return real(fd, message, size);
}

ssize_t read(int fd, void *buffer, size_t size)
{
    static ssize_t (*real)(int, void *, size_t);
    real = real ?: (__typeof__(real))dlsym(RTLD_NEXT, "read");
    ssize_t length = fd == waiting_fd ? recv(fd, buffer, size, MSG_PEEK | MSG_TRUNC) : 0;
    if (length <= (ssize_t)size)
        return real(fd, buffer, size);
    ((struct ib_user_mad_hdr *)buffer)->length = (__u32)length;
    errno = ENOSPC;
    return -1;
}
