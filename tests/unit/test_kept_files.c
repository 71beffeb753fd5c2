/* Files that are kept open between readings, and files that are followed while their writer replaces them. */
#include "unit.h"

#include "fabric-snmpd/store/mapped_file.h"
#include "fabric-snmpd/util/kept_files.h"
#include "fabric-snmpd/util/subprocess.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[32];

static void begin(void)
{
    TEXT_COPY(folder, "/tmp/kept-XXXXXX");
    assert_non_null(mkdtemp(folder));
    assert_int_equal(chdir(folder), 0);
}

static void end(void)
{
    struct listing files;
    kept_files_close();
    sysfs_list(folder, ".", &files);
    for (size_t i = 0; i < files.count; i++)
        unlink(files.entries[i]->d_name);
    sysfs_list_free(&files);
    assert_int_equal(rmdir(folder), 0);
}

static void put(const char *name, size_t width, unsigned number)
{
    FILE *file = fopen(name, "we");
    fprintf(file, "%*u\n", (int)width - 1, number);
    fclose(file);
}

static int64_t number_in(const char *name)
{
    uint64_t number;
    int error = kept_files_read_u64(folder, name, &number);
    return error ?: (int64_t)number;
}

static size_t count_descriptors(void)
{
    struct listing descriptors;
    sysfs_list("/proc/self", "fd", &descriptors);
    size_t count = descriptors.count;
    sysfs_list_free(&descriptors);
    return count;
}

/* Only sysfs cuts a removed file off, so tests/kernel has that. */
TEST(a_kept_file_gives_its_present_value_through_one_descriptor)
{
    begin();
    size_t before = count_descriptors();
    assert_int_equal(number_in("a"), -ENOENT);
    put("a", 8, 1);
    assert_int_equal(number_in("a"), 1);
    put("a", 8, 2);
    assert_int_equal(number_in("a"), 2);
    assert_int_equal(count_descriptors(), before + 1);
    kept_files_close();
    assert_int_equal(count_descriptors(), before);
    end();
}

TEST(a_kept_file_follows_a_new_name_until_it_is_closed)
{
    begin();
    put("a", 8, 1);
    assert_int_equal(number_in("a"), 1);
    rename("a", "b");
    put("a", 8, 2);
    assert_int_equal(number_in("a"), 1);
    kept_files_close();
    assert_int_equal(number_in("a"), 2);
    end();
}

TEST(files_past_the_limit_are_read_but_not_kept_and_a_child_keeps_none)
{
    begin();
    size_t before = count_descriptors();
    for (unsigned i = 0; i < 6 * MOST_KEPT_FILES; i++) {
        char name[16];
        TEXT_FORMAT(name, "%u", i % (3 * MOST_KEPT_FILES));
        put(name, 8, i);
        assert_int_equal(number_in(name), i);
    }
    assert_int_equal(count_descriptors(), before + MOST_KEPT_FILES);
    int status;
    pid_t child = subprocess_fork();
    if (!child)
        _exit(count_descriptors() != before);
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    end();
    assert_int_equal(count_descriptors(), before);
}

static bool adopt_odd(UNUSED void *owner, void *bytes, size_t size)
{
    return !bytes || ((const char *)bytes)[size - 2] % 2;
}

/* Small ones are copied, and large ones mapped. */
TEST(a_followed_file_may_change_its_size_and_a_refused_one_leaves_the_last)
{
    static const size_t sizes[] = {8, 1 << 16, (1 << 16) + 1, 1 << 20, 8};
    static struct mapped_file file = {.path = {"followed"}};
    begin();
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        put("new", sizes[i], 2 * (unsigned)i + 1);
        rename("new", "followed");
        assert_int_equal(mapped_file_refresh(&file, adopt_odd, NULL), 0);
        put("new", sizes[COUNT_OF(sizes) - 1 - i] + 2, 2);
        rename("new", "followed");
        assert_int_equal(mapped_file_refresh(&file, adopt_odd, NULL), -EBADMSG);
        assert_int_equal(((const char *)file.bytes)[sizes[i] - 2], '1' + 2 * i);
    }
    mapped_file_free(&file);
    end();
}
