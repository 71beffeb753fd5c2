/* The PCIe links between a card and the root. */
#pragma once

#include "fabric-snmpd/util/text.h"

enum { MOST_PCIE_LINKS = 6 };

/* 0 is unknown. */
struct pcie_mode {
    uint32_t mts, lanes;
};

struct pcie_link {
    char address[PCI_ADDRESS_SIZE]; /* of its lower end */
    struct pcie_mode now;
    struct pcie_mode best; /* that both ends can do */
    struct pcie_mode own;  /* that the lower end can */
    bool is_unread;        /* the last read failed, so `now` is older */
};

struct pcie_path {
    size_t count;
    struct pcie_link links[MOST_PCIE_LINKS]; /* the nearest first */
    bool is_in_guest;                        /* so the links may be made up */
    bool is_incomplete;                      /* a read of what an end can do has failed */
};

/* Finds the links and what their ends can do. */
void pcie_find(struct pcie_path *path, const char *address);

/* Reads how they run now. */
void pcie_read(struct pcie_path *path);

/* Whether pcie_find and the last pcie_read have given all that there is to know. */
bool pcie_is_read(const struct pcie_path *path);

/* Whether a link, which may be another card's, is one of the path's. */
bool pcie_crosses(const struct pcie_path *path, const struct pcie_link *link);

/* What is left after the line code. */
uint32_t pcie_mbps(struct pcie_mode mode);

bool pcie_is_below_best(const struct pcie_link *link);

/* The slowest link that runs below its best, or else the slowest. NULL if none could be read. */
const struct pcie_link *pcie_worst(const struct pcie_path *path);
