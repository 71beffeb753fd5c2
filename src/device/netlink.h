/* One request to the kernel by netlink, and its one reply. */
#pragma once

#include "fabric-snmpd/util/base.h"

#include <libmnl/libmnl.h>

struct netlink_message {
    _Alignas(struct nlmsghdr) char bytes[8192];
};

/* Starts a request, with the header that its family puts before the attributes. */
struct nlmsghdr *netlink_begin(struct netlink_message *message, uint16_t type, const void *family_header,
                               size_t size);

/* Replaces the request with its reply. Returns 0 or a negative errno. */
int netlink_exchange(int bus, struct netlink_message *message);

/* The reply's first attribute of this type and with this many bytes, after a family's header; or NULL. */
const struct nlattr *netlink_find(const struct netlink_message *message, size_t header_size, uint16_t type,
                                  size_t least_bytes);

/* The same among those of a nest, which may be NULL. */
const struct nlattr *netlink_find_in(const struct nlattr *nest, uint16_t type, size_t least_bytes);
