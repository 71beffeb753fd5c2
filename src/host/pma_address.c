#include "pma_address.h"

#include <errno.h>
#include <stdio.h>

enum { FULL_PKEY = 0xffff, LIMITED_PKEY = 0x7fff, MOST_PKEYS = 512 };

/* Two limited members cannot talk, and hfi1 silently drops the limited key when it has the full one. */
static uint16_t find_pkey_index(const char *folder)
{
    int limited = -1;
    for (int index = 0; index < MOST_PKEYS; index++) {
        char file[32];
        uint64_t pkey;
        snprintf(file, sizeof file, "pkeys/%d", index);
        int error = sysfs_read_u64(folder, file, &pkey);
        if (error == -ENOENT)
            break;
        if (!error && pkey == FULL_PKEY)
            return (uint16_t)index;
        if (!error && pkey == LIMITED_PKEY && limited < 0)
            limited = index;
    }
    return (uint16_t)MAX(limited, 0);
}

struct destination pma_address_read(const struct port_description *description)
{
    struct port_folders folders = description_folders(description);
    struct destination to = {.pkey_index = find_pkey_index(folders.port)};
    uint64_t level;
    if (description->technology == TECHNOLOGY_OMNI_PATH && sysfs_read_u64(folders.port, "sm_sl", &level) == 0)
        to.service_level = (uint8_t)level;
    return to;
}
