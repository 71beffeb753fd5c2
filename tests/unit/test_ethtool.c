/* How often the driver is asked for its statistics. This program stands in for the ioctl and the clock. */
#include "unit.h"

#include "fabric-snmpd/device/ethtool.h"

#include <linux/ethtool.h>
#include <net/if.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>

static uint64_t readings;
static time_t now_s = 1;

int clock_gettime(UNUSED clockid_t clock, struct timespec *now)
{
    *now = (struct timespec){.tv_sec = now_s};
    return 0;
}

/* Every netdev has one statistic, which counts the readings. */
int ioctl(UNUSED int fd, unsigned long request, ...)
{
    va_list arguments;
    va_start(arguments, request);
    void *command = va_arg(arguments, struct ifreq *)->ifr_data;
    va_end(arguments);
    struct ethtool_gstrings *names = command;
    struct ethtool_stats *statistics = command;
    if (names->cmd == ETHTOOL_GSTRINGS) {
        names->len = 1;
        memcpy(names->data, (char[ETH_GSTRING_LEN]){"readings"}, ETH_GSTRING_LEN);
    } else {
        statistics->n_stats = 1;
        statistics->data[0] = ++readings;
    }
    return 0;
}

static uint64_t read_counter(const char *netdev)
{
    static const struct statistic map[] = {{PORT_RCV_OCTETS, .name = "readings"}, {0}};
    static struct statistic_positions positions;
    static struct counter_set no_counters;
    memset(no_counters.position_of, NO_POSITION, sizeof no_counters.position_of);
    struct sample sample;
    sample_start(&sample, SOURCE_ETHTOOL, 0);
    assert_int_equal(
        ethtool_read_sample(netdev, map, &positions, &(struct totals){.set = &no_counters}, &sample), 0);
    return sample_find(&sample, PORT_RCV_OCTETS)->value;
}

static void keep(const char *name, uint64_t value, void *context)
{
    assert_string_equal(name, "readings");
    *(uint64_t *)context = value;
}

static uint64_t read_detail(const char *netdev)
{
    uint64_t value = 0;
    assert_int_equal(ethtool_visit_statistics(netdev, keep, &value), 0);
    return value;
}

TEST(details_share_only_a_reading_of_the_same_netdev_that_was_made_just_now)
{
    assert_int_equal(read_counter("eth0"), 1);
    assert_int_equal(read_detail("eth0"), 1);
    assert_int_equal(read_detail("eth0"), 2);
    assert_int_equal(read_counter("eth0"), 3);
    assert_int_equal(read_counter("eth0"), 4);
    assert_int_equal(read_detail("eth1"), 5);
    assert_int_equal(read_counter("eth0"), 6);
    now_s++;
    assert_int_equal(read_detail("eth0"), 7);
}
