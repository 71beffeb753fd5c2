#include "unit.h"

#include "cli/flags_file.h"

#include <string.h>

static void expect(const char *text, enum flags_mistake mistake, size_t line)
{
    struct flags_file_fault fault = flags_file_check(text, strlen(text));
    assert_int_equal(fault.mistake, mistake);
    assert_int_equal(fault.line, line);
}

TEST(flags_that_systemd_passes_over_are_found_with_their_line)
{
    expect("# a\r\n\r\nexport " FLAGS_VARIABLE "=\"--subnet x\"\r\n", FLAGS_EXPORTED, 3);
    expect("\xef\xbb\xbf" FLAGS_VARIABLE "=--no-if-mib", FLAGS_AFTER_MARK, 1);
    expect(FLAGS_VARIABLE "=\nOPTIONS='--no-if-mib'", FLAGS_UNDER_OTHER_NAME, 2);
    expect(FLAGS_VARIABLE "=--subnet x\n" FLAGS_VARIABLE "+=' --no-if-mib'", FLAGS_UNDER_OTHER_NAME, 2);
    expect(FLAGS_VARIABLE "=--subnet x\n  --limit a=1", FLAGS_WITHOUT_NAME, 2);
    expect("#\n  " FLAGS_VARIABLE "=\"--subnet x\"\n" FLAGS_VARIABLE "=\"\"\n", FLAGS_OVERRIDDEN, 2);
    assert_int_equal(flags_file_check("\xff\xfe#\0", 4).mistake, FLAGS_NOT_TEXT);
}

TEST(what_systemd_takes_is_no_mistake)
{
    expect("", FLAGS_ARE_SOUND, 0);
    expect("\xef\xbb\xbf# A=--b\n; A=--b\nMIBS=ALL\n " FLAGS_VARIABLE " = --no-if-mib", FLAGS_ARE_SOUND, 0);
    expect(FLAGS_VARIABLE "=\"\"\n" FLAGS_VARIABLE "=\"--subnet x\n  --limit a=1\"\n", FLAGS_ARE_SOUND, 0);
    expect(FLAGS_VARIABLE "=--subnet x \\\n  --limit a=1\n", FLAGS_ARE_SOUND, 0);
}
