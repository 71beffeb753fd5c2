#include "fabric-snmpd/subnet/presence.h"

enum presence presence_after(enum presence presence, enum sighting sighting)
{
    // clang-format off
    static const enum presence next[PRESENCE_COUNT][SIGHTING_COUNT] = {
        /*                            answered  silent alone              silent behind  not tried */
        [PRESENT]                  = {PRESENT,  MISSED_AND_SUSPECT,       MISSED,        MISSED},
        [MISSED]                   = {PRESENT,  OUT_OF_REACH_AND_SUSPECT, OUT_OF_REACH,  OUT_OF_REACH},
        [MISSED_AND_SUSPECT]       = {PRESENT,  DEAD,                     OUT_OF_REACH,  OUT_OF_REACH_AND_SUSPECT},
        [OUT_OF_REACH]             = {PRESENT,  OUT_OF_REACH_AND_SUSPECT, OUT_OF_REACH,  OUT_OF_REACH},
        [OUT_OF_REACH_AND_SUSPECT] = {PRESENT,  DEAD,                     OUT_OF_REACH,  OUT_OF_REACH_AND_SUSPECT},
        [DEAD]                     = {PRESENT,  DEAD,                     DEAD,          DEAD},
    };
    // clang-format on
    return next[presence][sighting];
}

enum reach presence_reach(enum presence presence)
{
    if (presence == DEAD)
        return REACH_DEAD;
    return presence >= OUT_OF_REACH ? REACH_OUT : REACH_ANSWERING;
}
