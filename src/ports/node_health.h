/* The verdict on what no port shows: hardware that is expected, has no driver, or has never had a link. */
#pragma once

#include "port_list.h"

#include "fabric-snmpd/device/pci.h"

/* The verdict has no finding if there is nothing to say. */
void node_judge(const struct port_list *list, const struct pci_cards *cards, const struct settings *settings,
                int64_t now_ms, struct verdict *verdict);
