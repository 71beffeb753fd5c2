/* Host lists, panel labels, the names in descriptions, and what a command's words name. */
#include "unit.h"

#include "fabric-snmpd/link/far_end.h"
#include "fabric-snmpd/query/directory.h"

#include <stdlib.h>
#include <string.h>

static void collect(const char *name, void *set)
{
    name_set_add(set, name, strlen(name));
}

TEST(a_list_matches_its_numbers_and_a_class_its_letters)
{
    static const struct {
        const char *list, *matching, *others;
    } cases[] = {
        {"gpu[10-41]", "gpu10 gpu41 GPU29", "gpu1 gpu4 gpu0 gpu42 gpu010 gpu100"},
        {"mlx5_[10-11]", "mlx5_10 mlx5_11", "mlx5_0 mlx5_1"},
        {"mlx5_[0-11]", "mlx5_0 mlx5_9 mlx5_11", "mlx5_12 mlx5_00"},
        {"n[08-11,50]", "n08 n09 n10 n50", "n8 n008 n5"},
        {"n[ 1 , 3-4 ]", "n1 n3 n4", "n2"},
        {"n[037]", "n0 n3 n7 n037", "n37 n1"},
        {"n[0-35-7]", "n3 n5", "n4 n35"},
        {"n[!0-3]x", "n4x nax", "n0x n44x"},
        {"r[1-2]n[10-11]-ib", "r1n10-ib r2n11-ib", "r3n10-ib r1n1-ib"},
        {"a,b c*[10-11]", "a b c10 cxx11", "ab c1"},
        {"a\\*?", "a*b", "abb a*"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(name_list_check(cases[i].list));
        for (int should_match = 0; should_match < 2; should_match++) {
            char *names = strdup(should_match ? cases[i].matching : cases[i].others), *rest = names;
            for (const char *name; (name = strsep(&rest, " "));)
                if (name_list_matches(cases[i].list, name) != should_match)
                    fail_msg("%s and %s", cases[i].list, name);
            free(names);
        }
    }
}

TEST(a_list_that_is_wrong_or_too_long_is_refused)
{
    static const char *const lists[] = {"gpu[10-41",
                                        "gpu[41-10]",
                                        "gpu[1,,2]",
                                        "gpu[a,b]",
                                        "gpu[10-]",
                                        "gpu[]",
                                        "n[0-1048576]",
                                        "r[0-1023]n[0-1023],x",
                                        "n[0-99999999999999999999]"};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (!name_list_check(lists[i]))
            fail_msg("%s", lists[i]);
    assert_null(name_list_check("r[0-1023]n[0-1023]"));
}

static void draw_name(uint64_t *seed, char *name, size_t size)
{
    text_format(name, size, "%s%0*u", (const char *[]){"n", "r1n", "gpu-"}[random_below(seed, 3)],
                (int)random_below(seed, 4), (unsigned)random_below(seed, 120));
}

static bool holds(const struct name_set *set, const char *name)
{
    for (size_t i = 0; i < set->count; i++)
        if (!strcmp(set->names[i], name))
            return true;
    return false;
}

TEST(a_folded_set_matches_and_expands_to_its_names_and_no_others)
{
    for (uint64_t run = 1; run <= 100; run++) {
        struct name_set set = {0}, expanded = {0};
        uint64_t seed = run;
        char name[32];
        for (uint64_t i = 0; i < 4 * run; i++) {
            draw_name(&seed, name, sizeof name);
            collect(name, &set);
        }
        char *list = name_set_fold(&set);
        for (char *item = list; *item; item += *item == ',') {
            char *one = strndup(item, name_item_length(item, ","));
            assert_true(name_item_is_finite(one));
            name_item_expand(one, collect, &expanded);
            item += strlen(one);
            free(one);
        }
        for (int i = 0; i < 300; i++) {
            draw_name(&seed, name, sizeof name);
            assert_int_equal(name_list_matches(list, name), holds(&set, name));
            assert_int_equal(holds(&expanded, name), holds(&set, name));
        }
        free(list);
        name_set_free(&set);
        name_set_free(&expanded);
    }
}

TEST(each_model_has_its_panels_labels)
{
    static const struct {
        uint32_t device_id;
        unsigned ports, port;
        const char *name, *description;
    } cases[] = {
        {0xd2f0, 41, 7, "port 7 (cage 7)", ""},
        {0xd2f0, 41, 41, "port 41", ""},
        {0xd2f0, 81, 7, "port 7 (cage 4/1)", ""},
        {0xd2f0, 81, 80, "port 80 (cage 40/2)", ""},
        {0xd2f2, 65, 7, "port 7 (cage 4/1)", ""},
        {0xd2f2, 65, 50, "port 50 (cage 25/2)", "MF0;leaf1:MQM9700/U1"},
        {0xd2f2, 65, 65, "port 65", ""},
        {0xd2f2, 129, 5, "port 5 (cage 2/1/1)", ""},
        {0xd2f2, 129, 6, "port 6 (cage 2/1/2)", ""},
        {0xd2f2, 129, 7, "port 7 (cage 2/2/1)", ""},
        {0xd2f2, 129, 128, "port 128 (cage 32/2/2)", ""},
        {0xd2f4, 145, 7, "port 7", ""},
        {0xd2f0, 41, 7, "port 7", "MF0;core1:MCS8500/L01/U1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        enum panel panel = panel_of(cases[i].device_id, cases[i].ports, cases[i].description);
        assert_string_equal(panel_port_name(panel, cases[i].port).text, cases[i].name);
        for (unsigned port = 1; port <= cases[i].ports; port++)
            assert_int_equal(panel_names_port(panel, port, cases[i].name), port == cases[i].port);
    }
}

TEST(a_node_is_named_as_people_know_it)
{
    static const struct {
        enum node_kind kind;
        const char *description, *name;
    } cases[] = {
        {NODE_SWITCH, "MF0;leaf1:MQM8700/U1", "leaf1"},
        {NODE_SWITCH, "MF0;leaf1:Q3400_RA/U2", "leaf1/U2"},
        {NODE_SWITCH, "MF0;core1:MCS8500/L01/U1", "core1/L01"},
        {NODE_SWITCH, "MF0;sw-0000000000000009:MQM8700/U1", "sw-0000000000000001"},
        {NODE_SWITCH, "Quantum Mellanox Technologies", "sw-0000000000000001"},
        {NODE_SWITCH, "QLogic 12300 GUID=0x1 L101", "QLogic 12300 GUID=0x1 L101"},
        {NODE_HOST, "node1 HCA-1", "node1 HCA-1"},
        {NODE_HOST, "MT4123 ConnectX6   Mellanox Technologies", "0x0000000000000001"},
        {NODE_HOST, "localhost.localdomain HCA-1", "0x0000000000000001"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(
            far_end_node_name(&(struct guid_file){0}, 1, cases[i].kind, cases[i].description).text,
            cases[i].name);
    char known[NODE_TEXT_SIZE] = "leaf1";
    far_end_take_description(known, NODE_SWITCH, "Quantum Mellanox Technologies");
    assert_string_equal(known, "leaf1");
}

/* Returns what the word names, and then the names of it that name nothing. */
static const char *named_by(const char *word)
{
    static char text[MESSAGE_SIZE];
    struct directory_entry entries[] = {
        {"leaf1", "MF0;leaf1:MQM9700/U1", 0x2c90300000100, .lid = 5, .port = 65, true, PANEL_QUANTUM_2},
        {"core1/L01", "", 0x200, .port = 4, true},
        {"rack 4, top", "", 0x300, .port = 4, true},
        {"gpu1 mlx5_0", "", 0x400, 0x401, 17, .port = 1},
        {"gpu10 HCA-1", "", 0x500, .port = 1},
        {"gpu10 HCA-2", "", 0x600, .port = 2},
        {"ib1 ib0", "", 0x700, .port = 1},
    };
    char *copy = strdup(word);
    struct directory *directory = directory_open(entries, COUNT_OF(entries));
    struct naming naming = directory_mark(directory, &copy, 1);
    directory_close(directory);
    text[0] = '\0';
    for (const struct directory_entry *entry = entries; entry < entries + COUNT_OF(entries); entry++) {
        TEXT_APPEND(text, "%s%s", entry->is_named ? entry->name : "", entry->is_named ? ";" : "");
        for (unsigned port = 1; port <= entry->port && !entry->is_named; port++)
            if (directory_has_port(entry, port))
                TEXT_APPEND(text, "%s/%u;", entry->name, port);
    }
    char *missing = name_set_fold(&naming.missing);
    TEXT_APPEND(text, "%s", naming.problem ? "wrong" : naming.word ? "nothing" : missing);
    free(missing);
    free(copy);
    name_set_free(&naming.missing);
    return text;
}

TEST(words_name_switches_ports_and_hosts)
{
    static const char *const cases[][12] = {
        {"leaf1;", "leaf1", "LEAF1", "MF0;leaf1:MQM9700/U1", "l*", "5", "lid 5", "0x2c90300000100",
         "sw-0002C90300000100", "0002:c903:0000:0100"},
        {"leaf1/50;", "leaf1/50", "leaf1 port 50", "leaf1 IB1/50", "leaf1/IB1/50", "leaf1/25/2",
         "leaf1 cage 25/2", "leaf1 port 50 (cage 25/2)", "MF0;leaf1:MQM9700/U1/50", "5/50", "*/50",
         "leaf1:50"},
        {"leaf1/7;leaf1/8;", "leaf1/cage4", "leaf[1-1] cage 4", "leaf1/[7-8]", "leaf1/7,leaf1/8",
         "leaf1/7 leaf1/8", "leaf1 7 leaf1 8", "leaf1 port 7 (cage 4/1) leaf1 port 8",
         "leaf1 IB1/7  leaf1 p8"},
        {"gpu1 mlx5_0;gpu10 HCA-2;", "gpu1 mlx5_0 gpu10 HCA-2", "lid 17 gpu10 hca-2"},
        {"gpu1 mlx5_0;gpu2", "gpu1 gpu2"},
        {"gpu1 mlx5_0;ib1 ib0;", "gpu1 ib1", "gpu1 ib[1-1]"},
        {"leaf1/10;leaf1/11;", "leaf1/[10-11]", "l*/[10-11]"},
        {"core1/L01;", "core1", "core1/l01"},
        {"core1/L01/2;", "core1/L01/2"},
        {"rack 4, top;", "rack 4, top", "rack*"},
        {"gpu1 mlx5_0;", "gpu1", "gpu1 mlx5_0", "gpu1/mlx5_0", "gpu1 mlx5_0/1", "0x401", "17", "gpu*/mlx5_0"},
        {"gpu10 HCA-1;gpu10 HCA-2;", "gpu10", "gpu1?"},
        {"gpu1 mlx5_0;gpu10 HCA-1;gpu10 HCA-2;", "gpu1,gpu10", "gpu1 gpu10", "gpu1\r\ngpu10\r\n",
         "gpu[1,10]"},
        {"gpu10 HCA-1;gpu10 HCA-2;gpu[11-41]", "gpu[10-41]"},
        {"nothing", "gpu2", "leaf1/66", "leaf1/cage 33", "leaf1 cage 33", "leaf1 port 66", "leaf9 cage 5",
         "mlx5_*", ""},
        {"nothing", "core1/L01 5", "core1 17", "leaf1 66", "leaf1 33/1", "leaf1 IB1/66", "leaf1 [66-67]",
         "leaf1 p66", "leaf1 port66", "gpu1 mlx5_9", "gpu* HCA-3"},
        {"wrong", "gpu[10-", "gpu[9-1]", "core1/cage 1", "core1/cage1", "core1 Cage 5"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (size_t j = 1; j < COUNT_OF(cases[i]) && cases[i][j]; j++)
            if (strcmp(named_by(cases[i][j]), cases[i][0]) != 0)
                fail_msg("%s names %s", cases[i][j], named_by(cases[i][j]));
}
