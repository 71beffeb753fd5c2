/* The temperatures that a card's driver shows. Each read may be a command to the firmware. */
#pragma once

#include "fabric-snmpd/util/sysfs.h"

/* Thousandths of a degree. */
struct hwmon_sensor {
    char input[SYSFS_PATH_SIZE], critical[SYSFS_PATH_SIZE]; /* the files, below the function's folder */
    int32_t limit; /* 0 if there is none. A module's is its own warning limit. */
    bool is_limit_due;
};

/* Finds the sensor of a PCI function's chip, or that of its module. False if there is none. */
bool hwmon_find(const char *pci_address, bool of_module, struct hwmon_sensor *sensor);

/* Reads the limit too, until that has answered. False, with a temperature of 0, after a failure. Firmware
 * gives 0 for a sensor that it lacks. */
bool hwmon_read(const char *pci_address, struct hwmon_sensor *sensor, int32_t *temperature);
