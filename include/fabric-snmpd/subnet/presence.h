/* Whether a switch is there, as one state that each sweep moves on. */
#pragma once

#include "fabric-snmpd/mib/subnet_mib.h"

/* A suspect has been silent once while a neighbour answered. These numbers are saved. */
enum presence {
    PRESENT,
    MISSED, /* in the last sweep only */
    MISSED_AND_SUSPECT,
    OUT_OF_REACH,
    OUT_OF_REACH_AND_SUSPECT,
    DEAD,
    PRESENCE_COUNT,
};

/* What a sweep has shown of it. */
enum sighting {
    SIGHTING_ANSWERED,
    SIGHTING_SILENT_ALONE,  /* every route was tried, and a neighbour answers */
    SIGHTING_SILENT_BEHIND, /* so are all its neighbours */
    SIGHTING_NOT_TRIED,     /* for want of time, or since nothing may be blamed yet */
    SIGHTING_COUNT,
};

enum presence presence_after(enum presence presence, enum sighting sighting);

enum reach presence_reach(enum presence presence);
