/* Plans as spreadsheets save them and people type them. */
#include "unit.h"

#include "fabric-snmpd/plan/plan_file.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/panel.h"
#include "fabric-snmpd/util/text.h"

#include <string.h>

/* The cables, and then what is wrong. */
static const char *read_bytes(const char *text, size_t size)
{
    static char result[2 * MESSAGE_SIZE];
    struct plan plan = {0};
    const char *problem = plan_parse(&plan, memcpy(array_new(size + 1, 1), text, size), size);
    result[0] = '\0';
    for (size_t i = 0; i < 2 * plan.count; i++) {
        const struct plan_end *end = &plan.cables[i / 2].ends[i % 2];
        TEXT_APPEND(result, "%s:%s%s", plan_text(&plan, end->name), plan_text(&plan, end->port),
                    i % 2 ? " " : "-");
    }
    TEXT_APPEND(result, "%s%s", problem ?: "", plan.complaints.text);
    plan_free(&plan);
    return result;
}

static const char *read_text(const char *text)
{
    return read_bytes(text, strlen(text));
}

TEST(every_form_of_one_plan_gives_the_same_cables)
{
    static const char *const forms[] = {
        "Switch,Port,Far end,Far port\nleaf 1,5,gpu1,1\nleaf2,6,spine1,2\n",
        "\xef\xbb\xbfSWITCH;PORT;FAR END;FAR PORT\r\nleaf 1;5;gpu1;1\r\n;;;\r\nleaf2;6;spine1;2",
        "Hall 2, \"cables\"\n\nsep=\t\nRack\tfar_port\tFarEnd\tport\tswitch\r1\t1\tgpu1\t5\tleaf "
        "1\r\t2\tspine1\t6\tleaf2\r",
        "\"Switch\", \"Port\", \"Far end\", \"Far port\",Note\n\"leaf 1\" , '5 "
        ",gpu1,=\"1\",\"a,\n\"\"b\"\"\"\n"
        "# spare\nleaf2,7,,\nSwitch,Port,Far end,Far port\nleaf2,6,spine1\xc2\xa0,2,5\" cable\n",
        "| Switch | Port | Far end | Far port |\n|---|---|---|---|\n| leaf 1 | 5 | gpu1 | 1 |\n| leaf2 | 6 | "
        "spine1 | 2 |\n",
        "Switch\t36 \"S-0002c90300000100\"\t\t# \"leaf 1\" base port 0 lid 4 lmc 0\r\n"
        "[5]\t\"H-0002c90300000200\"[1](2c90300000201) \t\t# \"gpu1\" lid 5 4xEDR\r\n\r\n"
        "Ca\t1 \"H-0002c90300000200\"\t\t# \"gpu1\"\r\n[1](2c90300000201) \t\"S-0002c90300000100\"[5]\t\t# "
        "lid 5\r\n\r\n"
        "Switch\t36 \"S-0002c90300000300\"\t\t# \"leaf2\" base port 0\r\n"
        "[6][ext 2]\t\"S-0002c90300000400\"[2][ext 9]\t\t# \"spine1\" lid 6 4xEDR\r\n",
        "SW     4  5 0x0002c90300000100 4x EDR - CA     5  1 0x0002c90300000201 ( 'leaf 1' - 'gpu1' )\n"
        "SW     4  7 0x0002c90300000100 4x SDR                                    'leaf 1'\n"
        "SW     7  6 0x0002c90300000300 4x FDR10 - SW     6  2 0x0002c90300000400 ( 'leaf2' - 'spine1' )\n",
    };
    static const char cables[] = "leaf 1:5-gpu1:1 leaf2:6-spine1:2 ";
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_string_equal(read_text(forms[i]), cables);
    char wide[256] = "\xff\xfe";
    for (size_t i = 0; forms[0][i]; i++)
        wide[2 + 2 * i] = forms[0][i];
    assert_string_equal(read_bytes(wide, 2 + 2 * strlen(forms[0])), cables);
    char big_endian[256] = "\xfe\xff\xd8\x3d\xde\x00\x00\n"; /* an emoji for a title */
    for (size_t i = 0; forms[0][i]; i++)
        big_endian[9 + 2 * i] = forms[0][i];
    assert_string_equal(read_bytes(big_endian, 8 + 2 * strlen(forms[0])), cables);
}

TEST(a_bad_line_is_named_by_its_number_and_costs_only_itself)
{
    assert_string_equal(read_text("Switch,Port,Far end,Far port\n,1,a,1\n\"b,2,c,1\nd,3,,4\ne,4,f,1\n"),
                        "\"b:2-c:1 e:4-f:1 line 2 has no switch; line 4 has no far end");
    assert_string_equal(read_text("Switch 8 \"S-01\" # \"a\"\n[1] \"H-\n[2] \"H-02\"[1] # \"b\"\n"),
                        "a:2-b:1 line 2 is not as ibnetdiscover prints it");
}

TEST(a_name_in_another_script_is_kept_as_the_fabrics_names_are)
{
    assert_string_equal(read_text("Switch,Port,Far end,Far port\n\xc3\xa0,1,\xd0\x91,1\n"), "??:1-??:1 ");
}

TEST(a_file_that_is_no_plan_is_told_why)
{
    assert_non_null(strstr(read_text("Switch,Port,Host\na,1,b\n"), "Far end and Far port"));
    assert_non_null(strstr(read_text("PK\x03\x04"), "save it as CSV"));
    assert_string_equal(read_text("Switch,Port,Far end,Far port\n"), "it has no cable");
}

TEST(a_port_is_a_number_or_a_label_that_can_be_mapped)
{
    static const char *const fifty[] = {"50",     "050",  "50.0",      "P50",    "port 50",
                                        "IB1/50", "25/2", "cage 25/2", "1/25/2", "ib1/25/2"};
    static const char *const none[] = {"",      "25/3", "33/1", "cage 25", "25/2/1",
                                       "2-Jan", "50.5", "256",  "mlx5_0"};
    for (size_t i = 0; i < COUNT_OF(fifty); i++)
        assert_int_equal(panel_read_port(PANEL_QUANTUM_2, fifty[i]), 50);
    for (size_t i = 0; i < COUNT_OF(none); i++)
        assert_int_equal(panel_read_port(PANEL_QUANTUM_2, none[i]), 0);
    assert_int_equal(panel_read_port(PANEL_UNKNOWN, "25/2"), 0);
}
