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
};

struct port_memory {
    struct memory_file file;
    struct remembered_port *ports;
    size_t count;
    bool has_changed; /* since it was read or written */
};

void port_memory_open(struct port_memory *memory, const char *state_dir);

/* NULL if there is none. */
const struct remembered_port *port_memory_find(const struct port_memory *memory, const char *key);

/* Enough of a description to serve a port that is not there. */
struct port_description port_memory_describe(const struct remembered_port *remembered);

/* Brings what it has of the port up to date. */
void port_memory_note(struct port_memory *memory, const struct port *port);

void port_memory_erase(struct port_memory *memory, const char *key);

/* Writes it if it has changed. Returns whether it tried. */
bool port_memory_save(struct port_memory *memory);
