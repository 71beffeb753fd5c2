#include "fabric-snmpd/plan/plan_file.h"

#include "formats.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/text.h"
#include "fabric-snmpd/util/whole_file.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

/* A spreadsheet's "Unicode text", and PowerShell's output. UCS-2 is built into glibc, while UTF-16 is a
 * module that may not be installed. What that lacks, such as an emoji, is left out. */
static char *from_utf16(char *text, size_t *size)
{
    size_t left = *size, room = 2 * *size;
    char *converted = array_new(room + 1, 1), *in = text, *out = converted;
    iconv_t converter = iconv_open("UTF-8", *text == '\xff' ? "UCS-2LE" : "UCS-2BE");
    if ((intptr_t)converter != -1) {
        for (; iconv(converter, &in, &left, &out, &room) == (size_t)-1 && left >= 2; left -= 2)
            in += 2;
        iconv_close(converter);
    }
    free(text);
    *size = (size_t)(out - converted);
    return converted;
}

/* Ends each line in LF, and makes blanks of byte order marks, no-break spaces and the like. */
static void tidy(char *text, size_t size)
{
    static const char *const blanks[] = {"\xef\xbb\xbf", "\xc2\xa0", "\xe2\x80\x8b", "\x1a"};
    char *out = text;
    for (const char *in = text; in < text + size;) {
        size_t blank = 0;
        for (size_t i = 0;
             (*in < ' ' || *in > '~') && *in != '\n' && *in != '\t' && i < COUNT_OF(blanks) && !blank; i++)
            blank = text_starts_with(in, blanks[i]) ? strlen(blanks[i]) : 0;
        char letter = (char)(blank || !*in ? ' ' : *in == '\r' ? '\n' : *in);
        in += blank ?: *in == '\r' && in[1] == '\n' ? 2 : 1;
        *out++ = letter;
    }
    *out = '\0';
}

const char *plan_parse(struct plan *plan, char *text, size_t size)
{
    if (text_starts_with(text, "\xff\xfe") || text_starts_with(text, "\xfe\xff"))
        text = from_utf16(text, &size);
    bool is_workbook = text_starts_with(text, "PK\x03\x04") || text_starts_with(text, "\xd0\xcf\x11\xe0");
    tidy(text, size);
    bool is_known = !is_workbook && (plan_read_discovery(plan, text) || plan_read_csv(plan, text));
    free(text);
    if (is_workbook)
        return "it is a workbook; save it as CSV";
    if (!is_known)
        return "it is neither ibnetdiscover's output, nor CSV with the columns Switch, Port, Far end and Far "
               "port";
    return plan->count ? NULL : "it has no cable";
}

void plan_file_refresh(struct plan_file *file)
{
    if (!file->path)
        return;
    struct plan plan = {0};
    struct whole_file whole = whole_file_read(file->path, &file->read, 64 << 20, "it is over 64 MiB");
    const char *problem = whole.text ? plan_parse(&plan, whole.text, whole.size) : whole.problem;
    if (problem) {
        fault_raise(&file->fault, "cannot use the plan %s: %s%s%s", file->path, problem,
                    plan.complaints.count ? "; " : "", plan.complaints.text);
        plan_free(&plan);
    } else if (plan.count) {
        fault_clear(&file->fault, "the plan %s can be used again", file->path);
        plan_free(&file->plan);
        file->plan = plan;
        file->version++;
    }
}
