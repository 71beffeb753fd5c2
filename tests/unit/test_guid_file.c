/* The name map and the file of M_Keys, as people save them. */
#include "unit.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/guid_file.h"

#include <string.h>

#define GUID UINT64_C(0x0002c9030000ab00)

static struct guid_file parse(enum guid_file_kind kind, const char *text)
{
    struct guid_file file = {.kind = kind};
    guid_file_parse(&file, allocated(strdup(text)), strlen(text));
    return file;
}

TEST(every_spelling_of_a_name_is_the_same_entry)
{
    static const char *const texts[] = {
        "0x0002c9030000ab00 \"leaf 1\"\n",
        "\xef\xbb\xbf"
        "0x0002c9030000ab00 \"leaf 1\"\r\n\r\n",
        "# comment\r0X2C9030000AB00\t'leaf 1' # rack 4\r",
        "  0002c9030000ab00 leaf 1  # no quotes",
        "0002:c903:0000:ab00,\"leaf 1\",\n\x1a",
        "\"0x0002c9030000ab00\";\"leaf 1\"",
        "0x0002c9030000ab00\xc2\xa0\xe2\x80\x9c"
        "leaf 1\xe2\x80\x9d",
        "0x0002c9030000ab00\"leaf 1\"\n0x0002c9030000ab00 \"a later line\"",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct guid_file file = parse(GUID_FILE_NAMES, texts[i]);
        assert_string_equal(file.bad_lines, "");
        assert_int_equal(file.count, 1);
        assert_string_equal(guid_file_find(&file, GUID)->name, "leaf 1");
        guid_file_free(&file);
    }
}

TEST(a_bad_line_is_named_and_costs_only_itself)
{
    struct guid_file file = parse(
        GUID_FILE_NAMES,
        "leaf1\r\n0x1 \"open\r\n0x2 \"good\"\r\n0x3\r\n12 \"decimal?\"\r\n0x11112222333344445 \"long\"");
    assert_string_equal(file.bad_lines, "1, 2, 4, 5, 6");
    assert_int_equal(file.count, 1);
    assert_string_equal(guid_file_find(&file, 2)->name, "good");
    guid_file_free(&file);
}

TEST(keys_are_read_in_hex_and_a_doubtful_one_is_refused)
{
    struct guid_file file =
        parse(GUID_FILE_KEYS, "0x1 0x00000000000000FF\r\n\r\n0x2,0 # none\n0x3 255\n0x4 0xff 0xfe\n");
    assert_string_equal(file.bad_lines, "4, 5");
    assert_int_equal(guid_file_find(&file, 1)->key, 255);
    assert_int_equal(guid_file_find(&file, 2)->key, 0);
    assert_null(guid_file_find(&file, 3));
    guid_file_free(&file);
}
