/* The saved state: what another version makes of it, and what damage does. */
#include "unit.h"

#include "nicctl/qp_state.h"

#include "fabric-snmpd/link/health.h"
#include "fabric-snmpd/util/clock.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char path[] = "/tmp/fabric-state-XXXXXX";

static void remove_file(void)
{
    unlink(path);
}

static void write_state(state_saver *save, const void *context)
{
    if (strstr(path, "XXXXXX")) {
        close(mkstemp(path));
        atexit(remove_file);
    }
    assert_int_equal(state_write(path, save, context), 0);
}

static void save_link(struct state_writer *writer, const void *link)
{
    link_save(link, writer);
    state_begin(writer, "a kind of a later version");
    state_put(writer, "total", 1);
}

static void restore_link(struct state_record *record, void *link)
{
    link_restore(link, record);
}

/* A version whose IDs all differ from this one's, and which lacks one counter and has a new one. */
enum { SHIFT = 5, NEW_COUNTER = 1, DROPPED = PORT_VL15_DROPPED };

static const struct counter_set *other_version(void)
{
    static struct counter_traits traits[COUNTER_IDS];
    static struct counter_set set;
    set = (struct counter_set){"InfiniBand counters", traits,
                               .family = counter_set_of_wire(TECHNOLOGY_INFINIBAND)->family};
    memcpy(traits + SHIFT, port_counter_traits, PORT_COUNTER_COUNT * sizeof *traits);
    traits[NEW_COUNTER] = (struct counter_traits){"newPkts", COUNTER_PACKETS, set.family};
    traits[DROPPED + SHIFT] = (struct counter_traits){0};
    return counter_set_prepare(&set);
}

static void start_other_version(struct link *link)
{
    link_init(link, TECHNOLOGY_INFINIBAND, 1);
    totals_free(&link->totals);
    totals_init(&link->totals, other_version());
}

/* Each counter reads `value` plus the length of its name. */
static void sweep(struct link *link, uint64_t value, uint32_t rate_mbps, int64_t now_ms)
{
    static struct sample_list list;
    const struct counter_set *set = link->totals.set;
    list = (struct sample_list){now_ms + MINUTE_MS, .interval_ms = SECOND_MS};
    struct sample *sample = sample_list_add(&list, SOURCE_WIDE_MAD, now_ms);
    for (size_t i = 0; i < set->count; i++) {
        const char *name = set->traits[set->id_at[i]].name;
        sample_add(sample, set->id_at[i], strcmp(name, "linkDowned") ? value + strlen(name) : 1, 64);
    }
    link_take_status(link, &(struct link_status){LINK_ACTIVE, .rate_mbps = rate_mbps}, 0,
                     (struct sampling){now_ms, list.expires_ms});
    link_take_samples(link, &list, NEVER_MS);
}

static struct verdict judge(struct link *link, int64_t now_ms)
{
    static const struct thresholds thresholds;
    struct verdict verdict;
    health_judge(link, &(struct expectation){.thresholds = &thresholds}, now_ms, &verdict);
    return verdict;
}

TEST(totals_and_verdicts_go_on_in_a_version_with_a_counter_more_and_one_fewer)
{
    struct link old, new, back;
    link_init(&old, TECHNOLOGY_INFINIBAND, 77);
    sweep(&old, 5000, 400000, 1000);
    sweep(&old, 200, 400000, 2000);
    sweep(&old, 200, 200000, 3000);
    write_state(save_link, &old);

    start_other_version(&new);
    assert_int_equal(state_read(path, restore_link, &new), 0);
    for (unsigned id = 1; id < PORT_COUNTER_COUNT; id++)
        assert_int_equal(totals_value(&new.totals, id + SHIFT),
                         id == DROPPED ? 0 : totals_value(&old.totals, id));
    assert_false(totals_serves(&new.totals, NEW_COUNTER));
    assert_int_equal(judge(&new, 3000).count, judge(&old, 3000).count);
    assert_int_equal(judge(&new, 3000).findings[0].kind, judge(&old, 3000).findings[0].kind);
    assert_memory_equal(judge(&new, 3000).findings[0].numbers, judge(&old, 3000).findings[0].numbers,
                        sizeof(uint64_t[4]));
    assert_int_equal(judge(&new, 3000).health, HEALTH_DEGRADED);
    assert_int_equal(new.discontinuity_ms, 77);
    sweep(&new, 203, 200000, 4000);
    assert_int_equal(totals_value(&new.totals, NEW_COUNTER), 203 + strlen("newPkts"));
    write_state(save_link, &new);

    link_init(&back, TECHNOLOGY_INFINIBAND, 1);
    assert_int_equal(state_read(path, restore_link, &back), 0);
    sweep(&back, 204, 400000, 5000);
    assert_int_equal(totals_value(&back.totals, PORT_RCV_DATA), 5204 + 2 * strlen("portRcvData"));
    assert_int_equal(totals_value(&back.totals, DROPPED), 204 + strlen("fabPortVl15Dropped"));
    assert_true(history_count(&back.history, WATCH_SYMBOL_ERRORS, 5000) > 200);
    assert_int_equal(judge(&back, 5000).health, HEALTH_DEGRADED);
    link_free(&old);
    link_free(&new);
    link_free(&back);
}

static void count_record(UNUSED struct state_record *record, void *count)
{
    ++*(size_t *)count;
}

static void save_many(struct state_writer *writer, UNUSED const void *context)
{
    for (uint64_t i = 0; i < 20000; i++) {
        state_begin(writer, "record");
        state_put(writer, "number", i << i % 50);
    }
}

TEST(a_state_with_a_flipped_bit_or_cut_short_gives_no_record)
{
    size_t count = 0;
    uint64_t seed = 1;
    write_state(save_many, NULL);
    assert_int_equal(state_read(path, count_record, &count), 0);
    assert_int_equal(count, 20000);
    for (int round = 0; round < 50; round++) {
        write_state(save_many, NULL);
        FILE *file = fopen(path, "r+e");
        fseek(file, 0, SEEK_END);
        long at = (long)random_below(&seed, (uint64_t)ftell(file));
        fseek(file, at, SEEK_SET);
        int byte = fgetc(file);
        fseek(file, at, SEEK_SET);
        fputc(byte ^ 1 << round % 8, file);
        fclose(file);
        if (round % 5 == 0)
            assert_int_equal(truncate(path, at), 0);
        assert_int_equal(state_read(path, count_record, &count), -EBADMSG);
    }
    assert_int_equal(count, 20000);
}

TEST(a_qp_comes_back_with_its_baselines)
{
    static struct qp_inventory saved, restored;
    struct qp_lif lif = {.serial = 3, .seen = {5}, .totals = {70, 0, 9}};
    struct qp qp = {3, 8, .has_row = true, .present = {5}, .zeroed = {4}, .values = {UINT64_MAX - 1, 44, 6}};
    saved = (struct qp_inventory){.cards = {{"slot", {&qp, 1, 1}, 1}}, .lifs = &lif, .lif_count = 1};
    write_state(qp_state_save, &saved);
    assert_int_equal(state_read(path, qp_state_restore, &(struct qp_restoring){.inventory = &restored}), 0);
    const struct qp *back = qp_inventory_card(&restored, "slot")->qps.items;
    assert_true(back->has_row && back->number == 8 && back->present[0] == 5 && back->zeroed[0] == 4);
    assert_memory_equal(back->values, qp.values, sizeof qp.values);
    assert_memory_equal(qp_inventory_lif(&restored, 3)->totals, lif.totals, sizeof lif.totals);
    qp_inventory_free(&restored);
}
