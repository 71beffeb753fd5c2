#include "fabric-snmpd/device/hwmon.h"

#include "fabric-snmpd/device/pci.h"

#include <stdlib.h>
#include <strings.h>

enum { MOST_SENSORS = 16, COLDEST = -60000, HOTTEST = 200000 };

static bool read_temperature(const char *pci_address, const char *file, int32_t *temperature)
{
    char text[32], *end;
    sysfs_read(pci_folder(pci_address).text, file, text, sizeof text);
    long number = strtol(text, &end, 10);
    bool is_read = *text && !*end && number > COLDEST && number < HOTTEST;
    *temperature = is_read ? (int32_t)number : 0;
    return is_read;
}

bool hwmon_find(const char *pci_address, bool of_module, struct hwmon_sensor *sensor)
{
    struct pci_folder function = pci_folder(pci_address);
    struct listing folders;
    bool is_found = false;
    sysfs_list(function.text, "hwmon", &folders);
    for (unsigned number = 1; number <= MOST_SENSORS && folders.count && !is_found; number++) {
        char file[SYSFS_PATH_SIZE], label[32];
        const char *folder = folders.entries[0]->d_name;
        TEXT_FORMAT(sensor->input, "hwmon/%s/temp%u_input", folder, number);
        if (!sysfs_exists(function.text, sensor->input))
            break;
        TEXT_FORMAT(file, "hwmon/%s/temp%u_label", folder, number);
        sysfs_read(function.text, file, label, sizeof label);
        is_found = !strncasecmp(label, "module", sizeof "module" - 1) == of_module;
        TEXT_FORMAT(sensor->critical, "hwmon/%s/temp%u_crit", folder, number);
    }
    sensor->limit = 0;
    sensor->is_limit_due = is_found && sysfs_exists(function.text, sensor->critical);
    sysfs_list_free(&folders);
    return is_found;
}

bool hwmon_read(const char *pci_address, struct hwmon_sensor *sensor, int32_t *temperature)
{
    if (!read_temperature(pci_address, sensor->input, temperature))
        return false;
    if (*temperature && sensor->is_limit_due)
        sensor->is_limit_due = !read_temperature(pci_address, sensor->critical, &sensor->limit);
    return true;
}
