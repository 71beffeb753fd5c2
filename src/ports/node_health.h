/* The verdict on what no port shows: hardware that is expected, has no driver, or has never had a link. */
#pragma once

#include "port_list.h"

#include "fabric-snmpd/device/pci.h"

/* The verdict has no finding if there is nothing to say. */
void node_judge(const struct port_list *list, const struct pci_cards *cards, const struct settings *settings,
                int64_t now_ms, struct verdict *verdict);

enum card_lack { CARD_LACKS_NOTHING, CARD_LACKS_ROCE, CARD_LACKS_DRIVER };

/* Why the card at that position has no RDMA device, if it should have one. Only its first function answers.
 */
enum card_lack node_find_lack(const struct pci_cards *cards, size_t position, const struct port_list *list,
                              const struct settings *settings);
