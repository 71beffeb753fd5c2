/* What is known of the card behind a port. */
#pragma once

#include "fabric-snmpd/device/pcie.h"
#include "fabric-snmpd/device/vpd.h"
#include "fabric-snmpd/util/log.h"

enum { READINGS_TO_OVERHEAT = 2 };

/* What the modules collector last said of the port's cage. */
struct module_news {
    bool is_present;            /* one has just answered, or shown its temperature */
    uint16_t excesses;          /* the kinds of value past an alarm limit, though perhaps only once */
    char warning[MESSAGE_SIZE]; /* the words for those past a warning limit, or "" */
};

/* All zeros is one that has not been read. */
struct adapter {
    struct vpd product;
    uint32_t numa_node;
    bool has_numa_node, has_temperature;
    int32_t temperature, temperature_limit; /* in thousandths of a degree; a limit of 0 is none */
    uint8_t hot_readings;                   /* in a row, up to READINGS_TO_OVERHEAT */
    struct pcie_path pcie;
    int64_t expires_ms; /* of the temperature, and of how the links run */
    struct module_news module;
};
