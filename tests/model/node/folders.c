#include "folders.h"

#include "fabric-snmpd/store/requests.h"
#include "fabric-snmpd/util/log.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct folders folders;

void folders_create(void)
{
    TEXT_COPY(folders.top, "/dev/shm/node_truth.XXXXXX");
    if (!mkdtemp(folders.top))
        log_fatal("cannot make a folder in /dev/shm");
    TEXT_FORMAT(folders.run_dir, "%s/run", folders.top);
    TEXT_FORMAT(folders.state_dir, "%s/state", folders.top);
}

static int remove_entry(const char *path, UNUSED const struct stat *facts, UNUSED int kind,
                        UNUSED struct FTW *place)
{
    return remove(path);
}

static void remove_tree(const char *path)
{
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void folders_remove(void)
{
    remove_tree(folders.top);
}

void folders_wipe_run_dir(void)
{
    remove_tree(folders.run_dir);
    mkdir(folders.run_dir, 0755);
}

void folders_wipe_memory(void)
{
    remove_tree(folders.state_dir);
}

void folders_put_null_in_memory(void)
{
    static const char start[] = "\"ports\": [";
    static char text[1 << 16];
    struct run_path path = run_dir_path(folders.state_dir, "ports", "json");
    sysfs_read(folders.state_dir, "ports.json", text, sizeof text);
    const char *list = strstr(text, start);
    FILE *file = list ? fopen(path.text, "w") : NULL;
    if (!file)
        log_fatal("cannot put a null in %s", path.text);
    fprintf(file, "%.*s%snull,%s\n", (int)(list - text), text, start, list + strlen(start));
    fclose(file);
}

void folders_send_forget(unsigned card)
{
    char glob[16];
    TEXT_FORMAT(glob, "mlx5_%u", card);
    if (requests_send(folders.run_dir, "ports", &(struct port_rules){&(struct port_rule){.glob = glob}, 1}))
        log_fatal("cannot send a request to %s", folders.run_dir);
}
