#include "fabric-snmpd/device/pma_address.h"

#include <errno.h>
#include <stdio.h>

enum { FULL_PKEY = 0xffff, LIMITED_PKEY = 0x7fff, MOST_PKEYS = 512 };

enum membership { MEMBERSHIP_UNKNOWN, MEMBERSHIP_NONE, MEMBERSHIP_LIMITED, MEMBERSHIP_FULL };

/* Searches the port's table for the default partition's key, and gives its index, or 0. The full key is
 * preferred: an Omni-Path port that has it drops a MAD with the limited one, and says nothing. */
static enum membership find_pkey(const char *folder, uint16_t *found)
{
    enum membership best = MEMBERSHIP_UNKNOWN;
    *found = 0;
    for (unsigned index = 0; index < MOST_PKEYS && best != MEMBERSHIP_FULL; index++) {
        char file[32];
        uint64_t pkey;
        snprintf(file, sizeof file, "pkeys/%u", index);
        int error = sysfs_read_u64(folder, file, &pkey);
        if (error == -ENOENT)
            break;
        if (error)
            continue;
        enum membership membership = pkey == FULL_PKEY      ? MEMBERSHIP_FULL
                                     : pkey == LIMITED_PKEY ? MEMBERSHIP_LIMITED
                                                            : MEMBERSHIP_NONE;
        if (membership > best && membership >= MEMBERSHIP_LIMITED)
            *found = (uint16_t)index;
        best = MAX(best, membership);
    }
    return best;
}

bool pma_address_read(const struct port_description *description, struct destination *to)
{
    struct port_folders folders = description_folders(description);
    *to = (struct destination){0};
    enum membership membership = find_pkey(folders.port, &to->pkey_index);
    if (description->technology != TECHNOLOGY_OMNI_PATH)
        return membership != MEMBERSHIP_LIMITED;
    uint64_t level;
    if (sysfs_read_u64(folders.port, "sm_sl", &level) == 0)
        to->service_level = (uint8_t)level;
    return true;
}

bool pma_address_is_full_member(const struct port_description *description)
{
    enum membership membership = find_pkey(description_folders(description).port, &(uint16_t){0});
    return membership == MEMBERSHIP_FULL ||
           (membership == MEMBERSHIP_UNKNOWN && description->technology != TECHNOLOGY_OMNI_PATH);
}
