#include "fabric-snmpd/store/requests.h"

#include "fabric-snmpd/store/new_file.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/clock.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct link_path {
    char text[PATH_MAX + NAME_MAX + 2];
};

static struct link_path link_path(const struct run_path *folder, const char *name)
{
    struct link_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder->text, name);
    return path;
}

int requests_send(const char *run_dir, const char *name, const struct port_rules *globs)
{
    struct run_path folder = run_dir_path(run_dir, name, "forget");
    int error = new_file_make_folder(folder.text);
    for (size_t i = 0; i < globs->count && !error; i++) {
        char unique[64];
        TEXT_FORMAT(unique, "%" PRId64 "-%d-%zu", clock_now_ms(), getpid(), i);
        error = symlink(globs->items[i].glob, link_path(&folder, unique).text) ? -errno : 0;
    }
    return error;
}

bool requests_read(struct requests *requests, const char *run_dir, const char *name)
{
    requests->folder = run_dir_path(run_dir, name, "forget");
    sysfs_list(requests->folder.text, ".", &requests->links);
    requests->globs = (struct port_rules){array_new(requests->links.count, sizeof(struct port_rule)),
                                          requests->links.count};
    for (size_t i = 0; i < requests->links.count; i++) {
        char glob[PATH_MAX];
        ssize_t length = readlink(link_path(&requests->folder, requests->links.entries[i]->d_name).text, glob,
                                  sizeof glob);
        requests->globs.items[i].glob = allocated(strndup(glob, (size_t)MAX(length, 0)));
    }
    return requests->links.count;
}

void requests_end(struct requests *requests, bool are_done)
{
    for (size_t i = 0; i < requests->links.count; i++) {
        free((char *)requests->globs.items[i].glob);
        if (are_done)
            unlink(link_path(&requests->folder, requests->links.entries[i]->d_name).text);
    }
    free(requests->globs.items);
    sysfs_list_free(&requests->links);
}
