#include "fabric-snmpd/device/lldp_socket.h"

#include <arpa/inet.h>
#include <errno.h>
#include <linux/filter.h>
#include <netpacket/packet.h>
#include <sys/socket.h>

/* More than the socket's buffer holds, so that only a flood leaves any. */
enum { MOST_FRAMES_AT_ONCE = 1024, LARGEST_FRAME = 9216 };

static struct {
    bool is_wanted, is_bound;
    int fd, error;
} lldp;

/* With this locked in, the socket can never be turned to other traffic. */
static int lock_to_lldp(void)
{
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_H | BPF_ABS, offsetof(struct ether_header, ether_type)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, LLDP_ETHERTYPE, 0, 1), BPF_STMT(BPF_RET | BPF_K, LARGEST_FRAME),
        BPF_STMT(BPF_RET | BPF_K, 0)};
    const struct sock_fprog filter = {COUNT_OF(steps), steps};
    return setsockopt(lldp.fd, SOL_SOCKET, SO_ATTACH_FILTER, &filter, sizeof filter)
               ?: setsockopt(lldp.fd, SOL_SOCKET, SO_LOCK_FILTER, &(int){1}, sizeof(int));
}

void lldp_socket_open(void)
{
    lldp.is_wanted = true;
    lldp.fd = socket(AF_PACKET, SOCK_RAW | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    /* A frame is then put down to the wire's netdev, and not to a VLAN or a bond above it. */
    if (lldp.fd < 0 || setsockopt(lldp.fd, SOL_PACKET, PACKET_ORIGDEV, &(int){1}, sizeof(int)) ||
        lock_to_lldp())
        lldp.error = -errno;
}

bool lldp_socket_is_wanted(void)
{
    return lldp.is_wanted;
}

int lldp_socket_listen(uint32_t netdev_index)
{
    const struct sockaddr_ll every_netdev = {.sll_family = AF_PACKET, .sll_protocol = htons(LLDP_ETHERTYPE)};
    const struct packet_mreq group = {
        (int)netdev_index, PACKET_MR_MULTICAST, ETH_ALEN, {LLDP_NEAREST_BRIDGE}};
    if (lldp.error)
        return lldp.error;
    if (!lldp.is_bound && bind(lldp.fd, (const struct sockaddr *)&every_netdev, sizeof every_netdev))
        return -errno;
    lldp.is_bound = true;
    return setsockopt(lldp.fd, SOL_PACKET, PACKET_ADD_MEMBERSHIP, &group, sizeof group) ? -errno : 0;
}

void lldp_socket_read(lldp_taker *take, void *context)
{
    for (unsigned count = 0; lldp.is_bound && count < MOST_FRAMES_AT_ONCE; count++) {
        uint8_t bytes[LARGEST_FRAME];
        struct sockaddr_ll from = {0};
        struct lldp_frame frame;
        ssize_t size =
            recvfrom(lldp.fd, bytes, sizeof bytes, 0, (struct sockaddr *)&from, &(socklen_t){sizeof from});
        if (size < 0)
            return;
        if (lldp_frame_decode(bytes, (size_t)size, &frame))
            take((uint32_t)from.sll_ifindex, &frame, context);
    }
}
