/* The memory of a node's ports: each that was ever active, or that `forget` has accepted as a spare. */
#pragma once

#include "port.h"

#include "fabric-snmpd/link/remembered.h"

struct remembered_port {
    char key[IDENTITY_KEY_SIZE];
    char name[PORT_NAME_SIZE], device[DEVICE_NAME_SIZE];
    char pci_address[PCI_ADDRESS_SIZE], node_guid[24], board_id[32], driver[32];
    uint32_t nicctl_index;
    uint8_t number, technology;
    bool is_bond;
    struct remembered_link link;
    struct lldp_sender lldp; /* all zeros if none has been heard */
    bool lldp_is_dropped;    /* so it serves only to tell a recabling */
};

enum { MOST_ACCEPTED_CARDS = 64 };

struct port_memory {
    struct memory_file file;
    struct remembered_port *ports;
    size_t count;
    bool has_changed; /* since it was read or written */
    bool is_awaiting; /* a card that shows whose the file is; until then it is neither read nor written */

    /* The addresses of those with no RDMA device that `forget` has accepted. */
    char accepted_cards[MOST_ACCEPTED_CARDS][PCI_ADDRESS_SIZE];
    size_t accepted_card_count;
};

/* Takes a memory that is all zeros or awaiting. With `may_wait` it may be left awaiting. */
void port_memory_open(struct port_memory *memory, const char *state_dir, bool may_wait);

bool port_memory_has_accepted_card(const struct port_memory *memory, const char *address);
void port_memory_accept_card(struct port_memory *memory, const char *address);

/* NULL if there is none. */
const struct remembered_port *port_memory_find(const struct port_memory *memory, const char *key);

/* Enough of a description to serve a port that is not there. */
struct port_description port_memory_describe(const struct remembered_port *remembered);

/* Brings what it has of the port up to date. */
void port_memory_note(struct port_memory *memory, const struct port *port);

void port_memory_erase(struct port_memory *memory, const char *key);

/* Writes it if it has changed. Returns whether it tried. */
bool port_memory_save(struct port_memory *memory);
