/* The memory of the switches and their cabled ports, which outlasts a reboot of the watching node. */
#pragma once

#include "fabric-snmpd/store/memory_file.h"
#include "fabric-snmpd/subnet/topology.h"

struct topology_memory {
    struct memory_file file;
    uint64_t kept; /* a hash of the facts that the file has */
};

/* As memory_file_awaits_a_card. */
bool topology_memory_awaits_a_card(const char *state_dir);

/* Fills the topology from the file, unless it has switches already: a saved state is at least as new. */
void topology_memory_open(struct topology_memory *memory, struct topology *topology, const char *state_dir,
                          struct moment moment);

/* Writes the file if a fact has changed. */
void topology_memory_save(struct topology_memory *memory, const struct topology *topology);
