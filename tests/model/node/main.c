/*
 * Plays seeded faults and harmless events on a modelled node, under the daemon's real collectors, and counts
 * the faults that are missed and the alarms that are false.
 */
#include "episodes.h"
#include "folders.h"
#include "lives.h"
#include "oracle.h"

#include "cli/options.h"

#include "fabric-snmpd/util/text.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_DAYS = 3650 };

static int refuse(void)
{
    fprintf(
        stderr,
        "usage: node_truth SEED DAYS [KIND] [FLAG]...\n"
        "DAYS may be a fraction. With a KIND of episode, only that is played. The flags are the daemon's.\n"
        "NODE_TRUTH_TRACE=1 prints each step of each episode, and the daemon's log.\n");
    return 2;
}

/* The word before the flags is passed over, as a program's name is. */
static const struct settings *read_settings(int argc, char **argv)
{
    static const struct command commands[] = {{.name = "", .mistake_status = 2}, {0}};
    static struct options options;
    options_parse(&options, commands, argc, argv);
    options.settings.run_dir = folders.run_dir;
    options.settings.state_dir = folders.state_dir;
    options.settings.nicctl = "/sys/no-nicctl";
    return &options.settings;
}

static void print_score(uint64_t seed)
{
    episodes_print_counts();
    printf("seed %" PRIu64 ", %.2f days, %" PRIu32 " boots, %" PRIu64 " sweeps\n", seed,
           (double)node->now_ms / DAY_MS, node->hardware.boots, score->sweeps);
    printf("%" PRIu64 " verdicts had to be ok, and %" PRIu64 " an alarm; repairs had to end %" PRIu64
           " findings\n",
           score->well_verdicts, score->unwell_verdicts, score->repairs);
    printf("missed: %" PRIu64 ", false: %" PRIu64 "\n", score->mistakes[MISTAKE_MISS],
           score->mistakes[MISTAKE_FALSE_ALARM]);
}

int main(int argc, char **argv)
{
    uint64_t seed;
    double days;
    const char *rest = argc < 3 ? NULL : text_to_decimal(argv[2], &days);
    if (!rest || *rest || days <= 0 || days > MOST_DAYS || !text_to_u64(argv[1], &seed))
        return refuse();
    int last_word = argc > 3 && *argv[3] != '-' ? 3 : 2;
    const struct settings *settings = read_settings(argc - last_word, argv + last_word);
    score = shared_new(sizeof *score);
    node_create(seed);
    oracle_create();
    if (!episodes_create(last_word == 3 ? argv[3] : NULL))
        return refuse();

    folders_create();
    bool is_whole = lives_run(settings, (int64_t)(days * DAY_MS));
    folders_remove();
    print_score(seed);
    if (!is_whole)
        printf("the daemon crashed\n");
    return !is_whole || score->mistakes[MISTAKE_MISS] || score->mistakes[MISTAKE_FALSE_ALARM];
}
