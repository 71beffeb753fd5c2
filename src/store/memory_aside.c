#include "fabric-snmpd/store/memory_aside.h"

#include "fabric-snmpd/util/log.h"
#include "fabric-snmpd/util/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct aside_path memory_aside_path(const char *path, unsigned number, bool is_accepted)
{
    struct aside_path aside;
    TEXT_FORMAT(aside.text, "%s.aside%u%s", path, number, is_accepted ? ".accepted" : "");
    return aside;
}

static bool exists(const char *path, unsigned number, bool is_accepted)
{
    return access(memory_aside_path(path, number, is_accepted).text, F_OK) == 0;
}

unsigned memory_aside_next(const char *path)
{
    unsigned number = 1;
    while (exists(path, number, false) || exists(path, number, true))
        number++;
    return number;
}

unsigned memory_aside_find_new(const char *path)
{
    unsigned number = memory_aside_next(path) - 1;
    while (number && !exists(path, number, false))
        number--;
    return number;
}

void memory_aside_accept(const char *path)
{
    for (unsigned number = memory_aside_find_new(path); number; number--) {
        struct aside_path copy = memory_aside_path(path, number, false);
        if (exists(path, number, false) && !exists(path, number, true) &&
            rename(copy.text, memory_aside_path(path, number, true).text) != 0)
            log_line("cannot rename %s: %s; its notice stays", copy.text, strerror(errno));
    }
}
