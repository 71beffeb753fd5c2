/* The verdict on what no port shows: hardware that is expected, has no driver, or has never had a link. */
#pragma once

#include "port_list.h"

#include "fabric-snmpd/device/pci.h"

/* Its health is 0 if there is nothing to say. */
struct verdict node_judge(const struct port_list *list, const struct pci_cards *cards,
                          const struct settings *settings, int64_t now_ms);
