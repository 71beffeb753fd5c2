#include "fabric-snmpd/device/ethtool_netlink.h"

#include "netlink.h"

#include "fabric-snmpd/util/tap.h"

#include <errno.h>
#include <linux/ethtool_netlink.h>
#include <linux/genetlink.h>
#include <string.h>

static struct nlmsghdr *begin(struct netlink_message *message, uint16_t family, uint8_t command)
{
    return netlink_begin(message, family, &(struct genlmsghdr){command, 1, 0}, GENL_HDRLEN);
}

static int exchange(struct netlink_message *message)
{
    return netlink_exchange(NETLINK_GENERIC, message);
}

static const struct nlattr *find(const struct netlink_message *message, uint16_t type, size_t least_bytes)
{
    return netlink_find(message, GENL_HDRLEN, type, least_bytes);
}

/* Starts a request about a netdev. Each command has that header as its attribute 1. */
static int begin_about(struct netlink_message *message, uint8_t command, uint32_t netdev_index,
                       uint32_t flags)
{
    static uint16_t family;
    if (!family) {
        mnl_attr_put_strz(begin(message, GENL_ID_CTRL, CTRL_CMD_GETFAMILY), CTRL_ATTR_FAMILY_NAME,
                          ETHTOOL_GENL_NAME);
        int error = exchange(message);
        const struct nlattr *id = error ? NULL : find(message, CTRL_ATTR_FAMILY_ID, sizeof family);
        if (!id)
            return error && error != -ENOENT ? error : -EOPNOTSUPP;
        family = mnl_attr_get_u16(id);
    }
    struct nlmsghdr *header = begin(message, family, command);
    struct nlattr *nest = mnl_attr_nest_start(header, ETHTOOL_A_FEC_HEADER);
    mnl_attr_put_u32(header, ETHTOOL_A_HEADER_DEV_INDEX, netdev_index);
    mnl_attr_put_u32(header, ETHTOOL_A_HEADER_FLAGS, flags);
    mnl_attr_nest_end(header, nest);
    return 0;
}

/* A statistic is an array: the total, then the lanes. An empty one is not counted. */
static bool read_total(const struct nlattr *nest, uint16_t type, uint64_t *total)
{
    const struct nlattr *array = netlink_find_in(nest, type, sizeof *total);
    return array && memcpy(total, mnl_attr_get_payload(array), sizeof *total);
}

int ethtool_netlink_read_fec(uint32_t netdev_index, struct fec_blocks *blocks)
{
    struct netlink_message message;
    int error = begin_about(&message, ETHTOOL_MSG_FEC_GET, netdev_index,
                            ETHTOOL_FLAG_STATS | ETHTOOL_FLAG_COMPACT_BITSETS)
                    ?: exchange(&message);
    const struct nlattr *nest = error ? NULL : find(&message, ETHTOOL_A_FEC_STATS, 0);
    bool has_both = nest && read_total(nest, ETHTOOL_A_FEC_STAT_CORRECTED, &blocks->corrected) &&
                    read_total(nest, ETHTOOL_A_FEC_STAT_UNCORR, &blocks->uncorrectable);
    error = has_both ? 0 : error ?: -EOPNOTSUPP;
    TAP(TAP_FEC, "", {netdev_index}, -error, blocks, error ? 0 : sizeof *blocks);
    return error;
}

int ethtool_netlink_read_module(uint32_t netdev_index, unsigned page, unsigned offset, unsigned size,
                                uint8_t *bytes)
{
    enum { FIRST_ADDRESS = 0x50, SECOND_ADDRESS = 0x51 };
    bool is_second = page == SFP_MONITORS_PAGE;
    struct netlink_message message;
    struct nlmsghdr *header = (void *)message.bytes;
    int error = begin_about(&message, ETHTOOL_MSG_MODULE_EEPROM_GET, netdev_index, 0);
    if (error)
        return error;
    mnl_attr_put_u32(header, ETHTOOL_A_MODULE_EEPROM_OFFSET, offset);
    mnl_attr_put_u32(header, ETHTOOL_A_MODULE_EEPROM_LENGTH, size);
    mnl_attr_put_u8(header, ETHTOOL_A_MODULE_EEPROM_PAGE, is_second ? 0 : (uint8_t)page);
    mnl_attr_put_u8(header, ETHTOOL_A_MODULE_EEPROM_I2C_ADDRESS, is_second ? SECOND_ADDRESS : FIRST_ADDRESS);
    error = exchange(&message);
    const struct nlattr *data = error ? NULL : find(&message, ETHTOOL_A_MODULE_EEPROM_DATA, size);
    if (data)
        memcpy(bytes, mnl_attr_get_payload(data), size);
    error = data ? 0 : error ?: -ENODATA;
    TAP(TAP_MODULE, "", {netdev_index, page, offset}, -error, bytes, error ? 0 : size);
    return error;
}

int ethtool_netlink_read_private_flag(uint32_t netdev_index, const char *name, bool *is_on)
{
    struct netlink_message message;
    int error = begin_about(&message, ETHTOOL_MSG_PRIVFLAGS_GET, netdev_index, 0) ?: exchange(&message);
    const struct nlattr *flags = error ? NULL : find(&message, ETHTOOL_A_PRIVFLAGS_FLAGS, 0),
                        *bits = netlink_find_in(flags, ETHTOOL_A_BITSET_BITS, 0), *bit;
    if (!bits)
        return error ?: -ENOENT;
    mnl_attr_for_each_nested (bit, bits) {
        const struct nlattr *its_name = netlink_find_in(bit, ETHTOOL_A_BITSET_BIT_NAME, strlen(name) + 1);
        if (its_name && !strcmp(mnl_attr_get_str(its_name), name)) {
            *is_on = netlink_find_in(bit, ETHTOOL_A_BITSET_BIT_VALUE, 0);
            return 0;
        }
    }
    return -ENOENT;
}
