/* Each Ethernet driver's names for its bit errors and pauses. */
#pragma once

#include "fabric-snmpd/link/details.h"

struct detail_line {
    enum port_counter counter; /* PORT_NO_COUNTER ends a map */
    const char *name;          /* a # stands for the digit of a lane or a priority */
    uint8_t number;            /* of the detail; that digit is added to it */
};

struct detail_map {
    const char *driver;
    const struct detail_line *lines;
    uint8_t netlink_bits; /* the width of its counts of FEC blocks, if only netlink has them */
};

/* NULL for a driver that has none. */
const struct detail_map *detail_map_for(const char *driver);

/* Adds the statistic to the sample, if the map has it. */
void detail_map_take(const struct detail_map *map, const char *name, uint64_t value,
                     struct detail_sample *sample);
