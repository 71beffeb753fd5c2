/* The list of drivers. Their names for counters are those of Linux 6.12, unless a file says otherwise. */
#include "fabric-snmpd/drivers/drivers.h"

#include "fabric-snmpd/util/text.h"

/* The first that fits is taken: for a RoCE counter's name, and for the sign of a software device. */
// clang-format off
#define DRIVERS(X) \
    X(mlx5) \
    X(mlx4) \
    X(hfi1) \
    X(ionic) \
    X(bnxt) \
    X(ice) \
    X(i40e) \
    X(iavf) \
    X(irdma) \
    X(efa) \
    X(mana) \
    X(erdma) \
    X(rxe) \
    X(siw)
// clang-format on

#define DECLARE(name) extern const struct driver name##_driver;
#define ADDRESS(name) &name##_driver,

DRIVERS(DECLARE)

const struct driver *const drivers[] = {DRIVERS(ADDRESS) NULL};

static const struct driver unknown_driver = {.name = ""};

const struct driver *driver_find(const char *name, enum technology technology)
{
    for (const struct driver *const *driver = drivers; *driver; driver++)
        if (text_starts_with(name, (*driver)->name))
            return *driver;
    for (const struct driver *const *driver = drivers; *driver && technology; driver++)
        if ((*driver)->technology == technology)
            return *driver;
    return &unknown_driver;
}

const struct driver *driver_of_nicctl(void)
{
    for (const struct driver *const *driver = drivers; *driver; driver++)
        if ((*driver)->has_nicctl)
            return *driver;
    return &unknown_driver;
}
