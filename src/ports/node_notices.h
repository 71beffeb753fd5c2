/* The notices that are about no port: a card that has no RoCE, and a memory file that was set aside. `forget`
 * knows the first by its PCI address, and the second by the file's name. */
#pragma once

#include "port_list.h"

#include "fabric-snmpd/device/pci.h"

enum { MEMORY_FILES = 2 };

struct node_notices {
    const struct settings *settings;
    const struct pci_cards *cards;
    struct port_list *list;
    unsigned copies[MEMORY_FILES]; /* the number of each file's last copy that is not accepted, or 0 */
};

/* Looks for copies in the state directory, and so may wait for the disk. */
void node_notices_review(struct node_notices *notices);

/* Adds the first of each kind to the node's verdict too. */
void node_notices_add_rows(const struct node_notices *notices, struct snapshot *snapshot, struct sampling now,
                           struct verdict *verdict);

/* Accepts those that match. Review them afterwards. */
void node_notices_accept(const struct node_notices *notices, const struct port_rules *globs);
