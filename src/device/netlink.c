#include "netlink.h"

#include <errno.h>
#include <string.h>

struct nlmsghdr *netlink_begin(struct netlink_message *message, uint16_t type, const void *family_header,
                               size_t size)
{
    struct nlmsghdr *header = mnl_nlmsg_put_header(memset(message, 0, sizeof *message));
    header->nlmsg_type = type;
    header->nlmsg_flags = NLM_F_REQUEST;
    memcpy(mnl_nlmsg_put_extra_header(header, size), family_header, size);
    return header;
}

int netlink_exchange(int bus, struct netlink_message *message)
{
    const struct nlmsghdr *header = (const void *)message->bytes;
    struct mnl_socket *socket = mnl_socket_open2(bus, SOCK_CLOEXEC);
    if (!socket)
        return -errno;
    ssize_t size = -1;
    if (mnl_socket_sendto(socket, header, header->nlmsg_len) >= 0)
        size = mnl_socket_recvfrom(socket, message->bytes, sizeof message->bytes);
    int error = size < 0 || mnl_cb_run(message->bytes, (size_t)size, 0, 0, NULL, NULL) < 0 ? -errno : 0;
    mnl_socket_close(socket);
    return error ?: mnl_nlmsg_ok(header, (int)size) && header->nlmsg_type != NLMSG_ERROR ? 0 : -EBADMSG;
}

static const struct nlattr *find_among(const void *attributes, size_t size, uint16_t type, size_t least_bytes)
{
    const struct nlattr *attr;
    mnl_attr_for_each_payload (attributes, size) {
        if (mnl_attr_get_type(attr) == type && mnl_attr_get_payload_len(attr) >= least_bytes)
            return attr;
    }
    return NULL;
}

const struct nlattr *netlink_find(const struct netlink_message *message, size_t header_size, uint16_t type,
                                  size_t least_bytes)
{
    const struct nlmsghdr *header = (const void *)message->bytes;
    size_t size = mnl_nlmsg_get_payload_len(header);
    return size < header_size ? NULL
                              : find_among(mnl_nlmsg_get_payload_offset(header, header_size),
                                           size - header_size, type, least_bytes);
}

const struct nlattr *netlink_find_in(const struct nlattr *nest, uint16_t type, size_t least_bytes)
{
    return nest ? find_among(mnl_attr_get_payload(nest), mnl_attr_get_payload_len(nest), type, least_bytes)
                : NULL;
}
