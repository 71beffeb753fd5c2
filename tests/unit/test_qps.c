#include "unit.h"

#include "nicctl/qp_rows.h"
#include "nicctl/splitter.h"

#include <stdio.h>
#include <string.h>

enum { BYTES, PACKETS };

static struct qp_inventory inventory;

static void take_in_pieces(const char *text, size_t piece)
{
    struct qp_listing listing = {.room = MAX_QPS};
    struct splitter splitter = {.take = qp_listing_take, .context = &listing};
    for (size_t at = 0, size = strlen(text); at < size; at += piece)
        assert_true(splitter_feed(&splitter, text + at, MIN(piece, size - at)));
    splitter_end(&splitter);
    json_object *card = fields_find(fields_member(splitter.document, "nic"), "c");
    assert_non_null(card);
    assert_null(qp_inventory_take(&inventory, qp_inventory_card(&inventory, "slot"), &listing, card, 1));
    splitter_free(&splitter);
}

static void take_qp(const char *bytes, const char *packets)
{
    char text[512];
    snprintf(
        text, sizeof text,
        "{\"nic\": [{\"id\": \"c\", \"lif\": [{\"id\": \"l\", \"queue_pair\": [{\"id\": 1, \"send_queue\": "
        "{\"requester_tx_statistics\": {\"num_byte\": \"%s\", \"num_packet\": \"%s\"}}}]}]}]}",
        bytes, packets);
    take_in_pieces(text, sizeof text);
}

static void expect_totals(uint64_t bytes, uint64_t packets)
{
    assert_int_equal(inventory.lifs[0].totals[BYTES], bytes);
    assert_int_equal(inventory.lifs[0].totals[PACKETS], packets);
}

static void start(void)
{
    qp_inventory_free(&inventory);
    memset(&inventory, 0, sizeof inventory);
}

TEST(the_result_does_not_depend_on_where_the_output_is_cut)
{
    static const char text[] =
        "\xef\xbb\xbfwarning {\"x\n{\"nic\": [{\"lif\": [{\"queue_pair\": [{\"id\": 8}], \"note\": "
        "\"\\\\\\\"]}\","
        "\"queue_pair\" : [ {\"id\": 4, \"send_queue\": {\"requester_tx_statistics\": {\"num_byte\": 12345,"
        "\"num_packet\": 18446744073709551616}}} , {\"id\": 5} ],        \"id\": \"l\"}], \"id\": \"c\"}]} "
        "bye";
    for (size_t piece = 1; piece < sizeof text; piece++) {
        start();
        take_in_pieces(text, piece);
        expect_totals(12345, 0);
        assert_int_equal(inventory.lifs[0].qp_count, 2);
        assert_false(bit_test(inventory.lifs[0].seen, PACKETS));
    }
}

TEST(a_template_gives_what_json_c_would_or_nothing)
{
    static const char *const texts[] = {
        "{\"a\":\"1\",\"b\":{\"c\":\"22\"}}",
        "{\"a\":\"18446744073709551615000000000\",\"b\":{\"c\":\"3\"}}",
        "{\"a\":\"N A\",\"b\":{\"c\":\"4\"}}",
        "{\"a\":\"\\u0031\",\"b\":{\"c\":\"\"}}",
        "{\"a\":\"1\",\"b\":{\"d\":\"22\"}}",
        "{\"a\":\"1\",\"b\":{\"c\":\"22\"},\"e\":null}",
        "{\"a\":null,\"b\":\"1\",\"a\":\"1\"}",
        "{\"a\":null,\"b\":\"5\",\"a\":\"6\"}",
    };
    for (size_t first = 0; first < COUNT_OF(texts); first++) {
        for (size_t second = 0; second < COUNT_OF(texts); second++) {
            struct json_template template = {0};
            json_template_set(&template, json_tokener_parse(texts[first]), texts[first],
                              strlen(texts[first]));
            json_object *expected = json_tokener_parse(texts[second]);
            if (json_template_fill(&template, texts[second], strlen(texts[second])))
                assert_true(json_object_equal(template.tree, expected));
            else
                assert_false(first < 3 && second < 2);
            json_object_put(expected);
            json_template_free(&template);
        }
    }
}

TEST(bogus_zeros_and_unreadable_values_do_not_count_a_qp_twice)
{
    start();
    take_qp("1000", "10");
    take_qp("0", "0");
    assert_int_equal(qp_value(&inventory.cards[0].qps.items[0], BYTES), 0);
    take_qp("0", "N/A");
    take_qp("1001", "11");
    expect_totals(1001, 11);
}

TEST(a_number_used_again_adds_the_whole_qp_but_a_wrapped_counter_only_itself)
{
    start();
    take_qp("1000", "4294967290");
    take_qp("1100", "3");
    expect_totals(1100, 4294967293);
    take_qp("50", "7");
    expect_totals(1150, 4294967300);
}

TEST(a_lif_that_is_left_out_once_does_not_count_again)
{
    start();
    take_qp("1000", "10");
    take_in_pieces("{\"nic\": [{\"id\": \"c\", \"lif\": \"\"}]}", 7);
    take_qp("1005", "11");
    expect_totals(1005, 11);
}

TEST(a_qp_that_is_left_out_of_a_listing_does_not_count_again)
{
    static const char none[] =
        "{\"nic\": [{\"id\": \"c\", \"lif\": [{\"id\": \"l\", \"queue_pair\": \"\"}]}]}";
    start();
    take_qp("1000000000000", "10");
    take_in_pieces(none, 7);
    assert_int_equal(inventory.lifs[0].qp_count, 0);
    take_qp("1000000000005", "18446744073709551615");
    expect_totals(1000000000005, 10);

    for (int i = 0; i < 4; i++)
        take_in_pieces(none, 7);
    assert_int_equal(qp_inventory_count(&inventory), 0);
}

enum { QPS = 1024, ROWS = 128 };

/* Lists every QP with these bytes, and returns how many of those that had a row keep it. */
static size_t list_round(const uint64_t *bytes)
{
    struct qp_listing listing = {0};
    bool had_row[QPS];
    struct qp_card *card = qp_inventory_card(&inventory, "slot");
    for (uint32_t i = 0; i < QPS; i++) {
        had_row[i] = card->qps.count && card->qps.items[i].has_row;
        *qp_list_add(&listing.qps) = (struct qp){.number = i, .present = {1 << BYTES}, .values = {bytes[i]}};
    }
    json_object *record = json_tokener_parse("{\"lif\": [{\"id\": \"l\", \"queue_pair\": [0]}]}");
    assert_null(qp_inventory_take(&inventory, card, &listing, record, 1));
    json_object_put(record);

    struct snapshot snapshot, nic;
    snapshot_init(&snapshot, tables_schema(COLLECTOR_QP), "");
    snapshot_init(&nic, tables_schema(COLLECTOR_NIC), "");
    qp_rows_add(&snapshot, &inventory, &nic, ROWS, true, 1);
    struct rows *rows = snapshot_rows(&snapshot, &amd_qp_table);
    rows_seal(rows);
    size_t kept = 0;
    assert_int_equal(rows->summary.count, ROWS);
    for (size_t i = 0; i < ROWS; i++)
        kept += had_row[rows_at(rows, i)->index[1]];
    snapshot_free(&snapshot);
    snapshot_free(&nic);
    return kept;
}

TEST(evenly_loaded_qps_keep_their_rows_until_another_has_clearly_more)
{
    uint64_t bytes[QPS] = {0}, seed = 1;
    start();
    for (int round = 0; round < 6; round++) {
        for (size_t i = 0; i < QPS; i++)
            bytes[i] += 900000 + random_below(&seed, 200000);
        size_t outsider = 0;
        while (round && inventory.cards[0].qps.items[outsider].has_row)
            outsider++;
        bytes[outsider] += round == 5 ? 2000000 : 0;
        assert_int_equal(list_round(bytes), round == 0 ? 0 : ROWS - (round == 5));
    }
}
