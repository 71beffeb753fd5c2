#include "archive.h"

#include "fabric-snmpd/store/new_file.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/subprocess.h"
#include "fabric-snmpd/util/text.h"

#include <errno.h>
#include <ftw.h>
#include <linux/limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int write_member(const char *folder, const char *name, const void *bytes, size_t size)
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s", folder, name) >= (int)sizeof path)
        return -ENAMETOOLONG;
    struct new_file file = new_file_open(path, 0644);
    new_file_write(&file, &(struct iovec){(void *)bytes, size}, 1);
    return new_file_commit(&file);
}

static int write_members(const char *folder, json_object *manifest, const struct records *records)
{
    const char *text = json_object_to_json_string_ext(
        manifest, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE);
    int error = write_member(folder, "capture.json", text, strlen(text));
    for (size_t i = 0; i < records->count && !error; i++) {
        const struct record *record = &records->items[i];
        if (record->kind == TAP_OUTPUT && !record->error)
            error =
                write_member(folder, manifest_output_name(records, record).text, record->bytes, record->size);
    }
    return error;
}

static bool take_output(void *context, const char *bytes, size_t size)
{
    struct new_file *file = context;
    new_file_write(file, &(struct iovec){(void *)bytes, size}, 1);
    return !file->error;
}

static bool pack(const char *path, const char *folder, json_object *manifest, const struct records *records,
                 char *error, size_t size)
{
    int failure = write_members(folder, manifest, records);
    if (failure) {
        text_format(error, size, "cannot write to %s: %s", folder, strerror(-failure));
        return false;
    }
    const char *const argv[] = {"/bin/tar",
                                "--create",
                                "--gzip",
                                "--file=-",
                                "--owner=0",
                                "--group=0",
                                "--numeric-owner",
                                "--mode=go+rX",
                                "--sort=name",
                                "--transform=s,^\\.,capture,",
                                "--directory",
                                folder,
                                ".",
                                NULL};
    struct new_file file = new_file_open(path, 0600);
    struct subprocess_result result = subprocess_run(argv, MINUTE_MS, take_output, &file);
    bool has_tar_failed = !file.error && (result.end != SUBPROCESS_EXITED || result.status);
    file.error = has_tar_failed ? -1 : file.error;
    failure = new_file_commit(&file);
    text_format(error, size, "cannot write %s: %s%s", path, has_tar_failed ? "tar failed: " : "",
                has_tar_failed ? result.diagnostic : strerror(-failure));
    return !failure;
}

static int remove_entry(const char *path, UNUSED const struct stat *facts, UNUSED int kind,
                        UNUSED struct FTW *place)
{
    return remove(path);
}

bool archive_write(const char *path, json_object *manifest, const struct records *records, char *error,
                   size_t size)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/fabric-capture-XXXXXX", getenv("TMPDIR") ?: P_tmpdir);
    if (!mkdtemp(folder)) {
        text_format(error, size, "cannot make %s: %s", folder, strerror(errno));
        return false;
    }
    bool is_written = pack(path, folder, manifest, records, error, size);
    nftw(folder, remove_entry, 2, FTW_DEPTH | FTW_PHYS);
    return is_written;
}
