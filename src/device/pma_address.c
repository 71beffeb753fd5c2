#include "fabric-snmpd/device/pma_address.h"

#include <errno.h>
#include <stdio.h>

enum { FULL_PKEY = 0xffff, LIMITED_PKEY = 0x7fff, MOST_PKEYS = 512 };

/* hfi1 silently drops the limited key when it has the full one. Returns whether the key that it found is the
 * limited. */
static bool find_pkey(const char *folder, uint16_t *found)
{
    int limited = -1;
    for (int index = 0; index < MOST_PKEYS; index++) {
        char file[32];
        uint64_t pkey;
        snprintf(file, sizeof file, "pkeys/%d", index);
        int error = sysfs_read_u64(folder, file, &pkey);
        if (error == -ENOENT)
            break;
        if (!error && pkey == FULL_PKEY) {
            *found = (uint16_t)index;
            return false;
        }
        if (!error && pkey == LIMITED_PKEY && limited < 0)
            limited = index;
    }
    *found = (uint16_t)MAX(limited, 0);
    return limited >= 0;
}

bool pma_address_read(const struct port_description *description, struct destination *to)
{
    struct port_folders folders = description_folders(description);
    *to = (struct destination){0};
    bool is_limited = find_pkey(folders.port, &to->pkey_index);
    uint64_t level;
    if (description->technology == TECHNOLOGY_OMNI_PATH && sysfs_read_u64(folders.port, "sm_sl", &level) == 0)
        to->service_level = (uint8_t)level;
    return !is_limited || description->technology == TECHNOLOGY_OMNI_PATH;
}
