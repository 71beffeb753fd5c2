#include "fabric-snmpd/device/ethtool.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/tap.h"
#include "fabric-snmpd/util/text.h"

#include <errno.h>
#include <linux/ethtool.h>
#include <linux/sockios.h>
#include <net/if.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

/*
 * The kernel writes as many statistics as the driver has at that moment, whatever room it is told of. So the
 * buffer has room for far more than any driver's; pages that are never written cost nothing.
 */
enum { MOST_ENTRIES = 1 << 17, NOT_FOUND = MOST_ENTRIES };

/* Each reading of statistics costs several firmware commands. One serves a port's counters and its details.
 */
enum { SAME_READING_MS = 20 };

static void *reply_buffer(void)
{
    static void *buffer;
    if (!buffer)
        buffer = allocated(calloc(MOST_ENTRIES + 1, ETH_GSTRING_LEN));
    return buffer;
}

static void tap_answer(const char *netdev, const void *command, int error)
{
    const struct ethtool_gstrings *names = command;
    const struct ethtool_stats *statistics = command;
    const struct ethtool_link_settings *settings = command;
    size_t size =
        names->cmd == ETHTOOL_GSTRINGS ? sizeof *names + (size_t)names->len * ETH_GSTRING_LEN
        : names->cmd == ETHTOOL_GSTATS
            ? sizeof *statistics + statistics->n_stats * sizeof(uint64_t)
            : sizeof *settings + 3 * sizeof(uint32_t) * (size_t)MAX(settings->link_mode_masks_nwords, 0);
    TAP(TAP_ETHTOOL, netdev, {names->cmd, names->cmd == ETHTOOL_GSTRINGS ? names->string_set : 0}, -error,
        command, error ? 0 : size);
}

/* The netdev whose statistics the reply buffer holds, or "", and when they were read. */
static char buffered_netdev[IFNAMSIZ];
static int64_t buffered_ms;

static int ask(const char *netdev, void *command)
{
    /* Making a socket costs more than a small answer. It belongs to no device, so it is kept. */
    static int fd = -1;
    struct ifreq request = {.ifr_data = command};
    memcpy(request.ifr_name, netdev, strnlen(netdev, IFNAMSIZ - 1));
    *buffered_netdev = '\0';
    if (fd < 0 && (fd = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0)) < 0)
        return -errno;
    int error = ioctl(fd, SIOCETHTOOL, &request) ? -errno : 0;
    tap_answer(netdev, command, error);
    return error;
}

/* Leaves a struct ethtool_stats in the reply buffer. */
static int ask_statistics(const char *netdev)
{
    *(struct ethtool_stats *)reply_buffer() = (struct ethtool_stats){ETHTOOL_GSTATS, 0};
    int error = ask(netdev, reply_buffer());
    if (!error)
        TEXT_COPY(buffered_netdev, netdev);
    buffered_ms = clock_now_ms();
    return error;
}

/* Leaves a struct ethtool_gstrings in the reply buffer. */
static int ask_names(const char *netdev, uint32_t set)
{
    *(struct ethtool_gstrings *)reply_buffer() = (struct ethtool_gstrings){ETHTOOL_GSTRINGS, set, 0};
    return ask(netdev, reply_buffer());
}

static const char *name_at(size_t position)
{
    return (const char *)((struct ethtool_gstrings *)reply_buffer())->data + position * ETH_GSTRING_LEN;
}

static uint32_t find_name(const char *name, uint32_t count)
{
    for (uint32_t position = 0; position < count; position++)
        if (!strncmp(name_at(position), name, ETH_GSTRING_LEN))
            return position;
    return NOT_FOUND;
}

/* A driver may have thousands of names, so they are read again only when their number changes. */
static int find_positions(const char *netdev, const struct statistic *map,
                          struct statistic_positions *positions)
{
    int error = ask_names(netdev, ETH_SS_STATS);
    if (error)
        return error;
    uint32_t count = ((struct ethtool_gstrings *)reply_buffer())->len;
    positions->statistic_count = count;
    for (size_t line = 0; map[line].counter; line++) {
        positions->of_line[line] = find_name(map[line].name, count);
        if (positions->of_line[line] == NOT_FOUND && map[line].other_name)
            positions->of_line[line] = find_name(map[line].other_name, count);
    }
    return 0;
}

/* A counter's lines stand together. Part of a sum is not the sum. */
static void add_readings(const struct statistic *map, const struct statistic_positions *positions,
                         const struct ethtool_stats *statistics, struct sample *sample)
{
    for (size_t first = 0, line = 0; map[first].counter; first = line) {
        uint64_t sum = 0;
        bool is_whole = true;
        for (; map[line].counter == map[first].counter; line++) {
            is_whole &= positions->of_line[line] != NOT_FOUND;
            if (is_whole)
                sum += MIN(statistics->data[positions->of_line[line]], READING_UNKNOWN - sum);
        }
        if (is_whole)
            sample_add(sample, map[first].counter, sum, map[first].wraps ? 32 : 64)->wraps = map[first].wraps;
    }
}

static int read_statistics(const char *netdev, const struct statistic *map,
                           struct statistic_positions *positions, struct sample *sample)
{
    struct ethtool_stats *statistics = reply_buffer();
    for (int attempt = 0;; attempt++) {
        int error = attempt || !positions->statistic_count ? find_positions(netdev, map, positions) : 0;
        error = error ?: ask_statistics(netdev);
        if (!error && statistics->n_stats == positions->statistic_count)
            break;
        if (error || attempt)
            return error ?: -EAGAIN;
    }
    add_readings(map, positions, statistics, sample);
    return 0;
}

int ethtool_read_sample(const char *netdev, const struct statistic *map,
                        struct statistic_positions *positions, const struct totals *totals,
                        struct sample *sample)
{
    int error = read_statistics(netdev, map, positions, sample);
    if (!error && totals_any_has_fallen(totals, sample)) {
        sample->count = 0;
        error = read_statistics(netdev, map, positions, sample);
    }
    sample->read_ms = clock_now_ms();
    return error;
}

/* A driver may list a priority only while it has flow control, so names move even when their number stays. */
int ethtool_visit_statistics(const char *netdev, statistic_visitor *take, void *context)
{
    struct ethtool_stats *statistics = reply_buffer();
    bool has_them = !strcmp(buffered_netdev, netdev) && clock_now_ms() - buffered_ms <= SAME_READING_MS;
    int error = has_them ? 0 : ask_statistics(netdev);
    if (error)
        return error;
    uint32_t count = statistics->n_stats;
    uint64_t *values =
        memcpy(array_resize(NULL, count, sizeof *values), statistics->data, count * sizeof *values);
    error = ask_names(netdev, ETH_SS_STATS)
                ?: ((struct ethtool_gstrings *)reply_buffer())->len == count ? 0
                                                                             : -EAGAIN;
    for (uint32_t position = 0; position < count && !error; position++) {
        char name[ETH_GSTRING_LEN + 1] = "";
        take(memcpy(name, name_at(position), ETH_GSTRING_LEN), values[position], context);
    }
    free(values);
    return error;
}

/*
 * The reply buffer must hold the names of the link modes. They start with the speed ("400000baseCR4/Full"),
 * so new modes need no table here.
 */
static uint32_t fastest_mode_mbps(const uint32_t *mask, size_t words)
{
    size_t modes = MIN(((struct ethtool_gstrings *)reply_buffer())->len, 32 * words);
    uint32_t fastest_mbps = 0;
    for (size_t mode = 0; mode < modes; mode++)
        if (mask[mode / 32] >> mode % 32 & 1 && memchr(name_at(mode), '/', ETH_GSTRING_LEN))
            fastest_mbps = MAX(fastest_mbps, (uint32_t)strtoul(name_at(mode), NULL, 10));
    return fastest_mbps;
}

struct ethtool_speeds ethtool_read_speeds(const char *netdev)
{
    /* The first call only learns the size of the three masks: supported, advertised and the partner's. */
    const struct ethtool_speeds unknown = {0};
    struct ethtool_link_settings *settings = reply_buffer();
    *settings = (struct ethtool_link_settings){.cmd = ETHTOOL_GLINKSETTINGS};
    if (ask(netdev, settings) || settings->link_mode_masks_nwords >= 0)
        return unknown;
    size_t words = (size_t)-settings->link_mode_masks_nwords;
    *settings =
        (struct ethtool_link_settings){.cmd = ETHTOOL_GLINKSETTINGS, .link_mode_masks_nwords = (int8_t)words};
    if (ask(netdev, settings))
        return unknown;
    /* mlx5 passes on its firmware's mask of the partner even for a link that did not negotiate. */
    if (settings->autoneg != AUTONEG_ENABLE)
        return settings->speed == (uint32_t)SPEED_UNKNOWN
                   ? unknown
                   : (struct ethtool_speeds){.admin_mbps = settings->speed};
    uint32_t masks[2 * -INT8_MIN];
    memcpy(masks, settings->link_mode_masks + words, 2 * words * sizeof *masks);
    if (ask_names(netdev, ETH_SS_LINK_MODES))
        return unknown;
    return (struct ethtool_speeds){.admin_mbps = fastest_mode_mbps(masks, words),
                                   .partner_mbps = fastest_mode_mbps(masks + words, words)};
}
