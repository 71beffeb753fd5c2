/*
 * A module's memory, as SFF-8636, CMIS and SFF-8472 lay it out. Reading a latched flag clears it
 * for the firmware too, so only the ranges that this names are ever read. Pure, and trusting nothing.
 */
#pragma once

#include "fabric-snmpd/modules/module.h"

enum { HALF_PAGE = 128 };

/* In the order in which they are read. The monitors, which change, are read again and again. */
enum eeprom_part {
    PART_HEADER,
    PART_IDENTITY,
    PART_MEDIUM,
    PART_MONITORS,
    PART_OFFERS,
    PART_LANES,
    PART_LIMITS,
    PART_COUNT
};

/* All zeros has nothing. */
struct eeprom {
    uint8_t bytes[PART_COUNT][HALF_PAGE];
    uint8_t parts;             /* a bit for each that has been read */
    bool reaches_sfp_monitors; /* it is read by a route that can name SFP_MONITORS_PAGE */
};

struct eeprom_range {
    uint8_t page, offset, size; /* within one half of a page */
};

/* Where a part is, as far as the earlier ones tell. False if this module has none, or it is of no use. */
bool eeprom_locate(const struct eeprom *eeprom, enum eeprom_part part, struct eeprom_range *range);

/* Whether a byte names a QSFP, an OSFP or their kin. These have it at 128 as well as at 0. */
bool eeprom_is_paged_form(uint8_t identifier);

/* Where on page 0 a module with this identifier has its 16 bytes of serial; 0 if that is not known. */
unsigned eeprom_serial_offset(uint8_t identifier);

/* The most lanes that a module of its form can have. */
unsigned eeprom_cage_lanes(const struct eeprom *eeprom);

/* False if it is blank, or of a form that is not known. */
bool eeprom_decode(const struct eeprom *eeprom, bool link_is_up, struct module *module);

/* The same for NVIDIA's PDDR register, but for light, whose unit there depends on the firmware. */
bool eeprom_decode_register(const uint8_t *pddr, bool link_is_up, struct module *module);
