/* What ethtool says of the modelled node's netdevs: their statistics, their speeds and their optics. */
#include "files.h"
#include "node.h"
#include "sysfs_tree.h"

#include "fabric-snmpd/device/ethtool_netlink.h"

#include <errno.h>
#include <linux/ethtool.h>
#include <linux/sockios.h>
#include <net/if.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* IPoIB has only the first. */
static const struct {
    char name[ETH_GSTRING_LEN];
    enum count count;
} statistics[] = {
    {"rx_pcs_symbol_err_phy", COUNT_POST_FEC}, {"rx_crc_errors_phy", COUNT_CRC},
    {"link_down_events_phy", COUNT_DOWNS},     {"rx_bytes_phy", COUNT_PACKETS},
    {"tx_bytes_phy", COUNT_PACKETS},           {"rx_packets_phy", COUNT_PACKETS},
    {"tx_packets_phy", COUNT_PACKETS},
};

static const char modes[][ETH_GSTRING_LEN] = {"100000baseSR4/Full", "200000baseSR4/Full"};

static uint32_t statistic_count(unsigned card)
{
    return card_is_ethernet(card) ? COUNT_OF(statistics) : 1;
}

static void give_names(unsigned card, struct ethtool_gstrings *names)
{
    bool are_modes = names->string_set == ETH_SS_LINK_MODES;
    names->len = are_modes ? COUNT_OF(modes) : statistic_count(card);
    for (size_t i = 0; i < names->len; i++)
        memcpy(names->data + i * ETH_GSTRING_LEN, are_modes ? modes[i] : statistics[i].name, ETH_GSTRING_LEN);
}

/* The first call only learns the size of the masks. */
static void give_settings(unsigned card, struct ethtool_link_settings *settings)
{
    if (!settings->link_mode_masks_nwords) {
        settings->link_mode_masks_nwords = -1;
        return;
    }
    settings->autoneg = AUTONEG_ENABLE;
    settings->speed = card_is_active(card) ? card_rate_mbps(card) : (uint32_t)SPEED_UNKNOWN;
    for (size_t mask = 0; mask < 3; mask++)
        settings->link_mode_masks[mask] = (1U << COUNT_OF(modes)) - 1;
}

/* Returns 0 or an errno. */
static int answer(unsigned card, void *command)
{
    struct ethtool_stats *values = command;
    if (!card_at(card)->is_present)
        return ENODEV;
    if (card_at(card)->reads_fail)
        return EIO;
    switch (values->cmd) {
    case ETHTOOL_GSTRINGS:
        give_names(card, command);
        return 0;
    case ETHTOOL_GLINKSETTINGS:
        give_settings(card, command);
        return 0;
    case ETHTOOL_GSTATS:
        values->n_stats = statistic_count(card);
        for (size_t i = 0; i < values->n_stats; i++)
            values->data[i] = node->counts[card][statistics[i].count];
        return 0;
    default:
        return EOPNOTSUPP;
    }
}

int __wrap_socket(UNUSED int domain, UNUSED int type, UNUSED int protocol)
{
    return FILES_NO_FD;
}

int __wrap_ioctl(UNUSED int fd, unsigned long call, ...)
{
    va_list arguments;
    va_start(arguments, call);
    const struct ifreq *request = va_arg(arguments, struct ifreq *);
    va_end(arguments);
    errno = call == SIOCETHTOOL
                ? answer((unsigned)(request->ifr_name[strlen("net")] - '0'), request->ifr_data)
                : ENOTTY;
    return errno ? -1 : 0;
}

int __wrap_ethtool_netlink_read_fec(UNUSED uint32_t netdev_index, UNUSED struct fec_blocks *blocks)
{
    return -EOPNOTSUPP;
}

static void put_words(uint8_t *bytes, const int words[4])
{
    for (size_t i = 0; i < 4; i++) {
        bytes[2 * i] = (uint8_t)((unsigned)words[i] >> 8);
        bytes[2 * i + 1] = (uint8_t)words[i];
    }
}

/* A QSFP28, as SFF-8636 lays it out. Light is in tenths of a microwatt. */
static void fill_page(unsigned index, unsigned page, uint8_t bytes[256])
{
    enum { DEGREE = 256, QSFP28 = 0x11 };
    const struct card *card = card_at(index);
    bytes[0] = QSFP28;
    put_words(bytes + 22, (int[]){card->optic_degrees * DEGREE, 0, 33000, 0});
    put_words(bytes + 34, (int[]){7000, card->optic_is_dim ? 400 : 7000, 7000, 7000});
    put_words(bytes + 42, (int[]){3500, 3500, 3500, 3500});
    put_words(bytes + 50, (int[]){11000, 11000, 11000, 11000});
    if (page == 0) {
        bytes[128] = QSFP28;
        bytes[130] = 0x0c;
        bytes[220] = 0x0c;
        snprintf((char *)bytes + 148, 16, "ACME");
        snprintf((char *)bytes + 168, 16, "SR4");
        snprintf((char *)bytes + 196, 16, "S%u-%u", index, card->optic_serial);
    } else if (page == 3) {
        /* The high and the low alarm, and then the warnings. */
        put_words(bytes + 128, (int[]){80 * DEGREE, -10 * DEGREE, OPTIC_WARNING_DEGREES * DEGREE, 0});
        put_words(bytes + 144, (int[]){36000, 30000, 35000, 31000});
        put_words(bytes + 176, (int[]){31000, 1000, 25000, 1600});
        put_words(bytes + 184, (int[]){6000, 1000, 5500, 1500});
        put_words(bytes + 192, (int[]){40000, 1200, 28000, 2000});
    }
}

int __wrap_ethtool_netlink_read_module(uint32_t netdev_index, unsigned page, unsigned offset, unsigned size,
                                       uint8_t *bytes)
{
    unsigned index = netdev_index - FIRST_NETDEV_INDEX;
    const struct card *card = card_at(index);
    uint8_t memory[256] = {0};
    if (!card->is_present || card->has_no_optic || card->reads_fail || card->optic_reads == OPTIC_FAILS)
        return -EIO;
    node->now_ms += card->optic_reads == OPTIC_IS_SLOW ? 1200 : 0;
    fill_page(index, page, memory);
    memcpy(bytes, memory + offset, size);
    return 0;
}
