/* The rates that a manager works out from a link's rows, with the time passed in. */
#include "unit.h"

#include "fabric-snmpd/link/link_rows.h"
#include "fabric-snmpd/mib/tables.h"
#include "fabric-snmpd/util/clock.h"

#define OCTETS_PER_MS UINT64_C(49000000) /* 392 Gb/s */

struct scene {
    enum technology technology;
    int64_t interval_ms, transit_ms;
    int64_t cleared_ms; /* when the hardware's counter is cleared; 0 for never */
    unsigned lost_one_in;
    double lowest, highest; /* results: a minute's rate, as a share of the true one */
};

static void publish(struct snapshot *snapshot, const struct link *link, int64_t now_ms)
{
    static const struct port_label label = {1, 1, "", "", "", "", "", .mac = NULL};
    snapshot_clear(snapshot);
    link_rows_add_if_mib(&(struct link_rows){snapshot, link, &label, &(struct verdict){0}, .now_ms = now_ms});
    rows_seal(snapshot_rows(snapshot, &if_x_table));
}

static void take_sample(struct link *link, const struct scene *scene, int64_t read_ms)
{
    static struct sample_list list;
    struct data_counter data = data_counter_of(link->technology, WAY_IN);
    int64_t counting_ms =
        scene->cleared_ms && read_ms > scene->cleared_ms ? read_ms - scene->cleared_ms : read_ms;
    list = (struct sample_list){clock_expiry(read_ms, scene->interval_ms, 10 * SECOND_MS), scene->interval_ms,
                                scene->transit_ms, .rate_mbps = 400000};
    sample_add(sample_list_add(&list, SOURCE_WIDE_MAD, read_ms), data.counter,
               (uint64_t)counting_ms * OCTETS_PER_MS / data.octets, 64);
    link_take_samples(link, &list, NEVER_MS);
}

/* Samples are a little uneven, and each takes its own time to arrive. The manager polls about once a minute.
 */
static void watch_for_an_hour(struct scene *scene, uint64_t seed)
{
    struct link link;
    struct snapshot snapshot;
    link_init(&link, scene->technology, 1);
    snapshot_init(&snapshot, tables_schema(COLLECTOR_PORTS), "");
    int64_t tick_ms = DAY_MS, read_ms = tick_ms, arrives_ms = tick_ms, polled_ms = 0,
            poll_ms = tick_ms + MINUTE_MS;
    uint64_t before = 0, polled = 0;
    scene->lowest = scene->highest = 1;
    for (int64_t now_ms = tick_ms; now_ms < DAY_MS + HOUR_MS; now_ms += 50) {
        if (now_ms >= arrives_ms) {
            if (!scene->lost_one_in || now_ms == DAY_MS || tick_ms / scene->interval_ms % scene->lost_one_in)
                take_sample(&link, scene, read_ms);
            publish(&snapshot, &link, now_ms);
            tick_ms += scene->interval_ms;
            read_ms = tick_ms + (int64_t)random_below(&seed, 100);
            arrives_ms = read_ms + (int64_t)random_below(&seed, (uint64_t)scene->transit_ms - 100);
        }
        uint64_t octets = rows_number(snapshot_rows(&snapshot, &if_x_table), 0, IF_HC_IN_OCTETS, now_ms, 0);
        assert_true(octets && octets >= before && octets <= (uint64_t)now_ms * OCTETS_PER_MS);
        before = octets;
        if (now_ms < poll_ms)
            continue;
        double share = (double)(octets - polled) / (double)(now_ms - polled_ms) / OCTETS_PER_MS;
        scene->lowest = polled ? MIN(scene->lowest, share) : 1;
        scene->highest = polled ? MAX(scene->highest, share) : 1;
        polled = octets;
        polled_ms = now_ms;
        poll_ms += MINUTE_MS - 2000 + (int64_t)random_below(&seed, 4000);
    }
    snapshot_free(&snapshot);
    link_free(&link);
}

TEST(a_steady_rate_is_drawn_within_a_thousandth_on_infiniband_and_on_amd)
{
    struct scene scenes[] = {
        {TECHNOLOGY_INFINIBAND, 3 * SECOND_MS, .transit_ms = PORTS_TRANSIT_MS},
        {TECHNOLOGY_ETHERNET, 15 * SECOND_MS,
         .transit_ms = NIC_TRANSIT_MS + 3 * SECOND_MS + PORTS_TRANSIT_MS},
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        watch_for_an_hour(&scenes[i], i);
        assert_true(scenes[i].lowest > 0.999 && scenes[i].highest < 1.001);
    }
}

TEST(a_clear_on_a_busy_port_costs_at_most_an_interval_and_makes_no_spike)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        struct scene scene = {TECHNOLOGY_ETHERNET, 15 * SECOND_MS, 9 * SECOND_MS,
                              .cleared_ms = DAY_MS + 10 * MINUTE_MS + 1700 * (int64_t)seed};
        watch_for_an_hour(&scene, seed);
        assert_true(scene.lowest > 0.73 && scene.lowest < 0.999 && scene.highest < 1.001);
    }
}

TEST(a_lost_sample_delays_traffic_and_loses_none)
{
    struct scene scene = {TECHNOLOGY_INFINIBAND, 3 * SECOND_MS, PORTS_TRANSIT_MS, .lost_one_in = 7};
    watch_for_an_hour(&scene, 1);
    assert_true(scene.lowest > 0.94 && scene.highest < 1.06);
}
