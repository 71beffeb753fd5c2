/* What a switch's ports are called: by IF-MIB, by people, and by the labels on its front panel. */
#pragma once

#include "fabric-snmpd/util/base.h"

/* How port numbers map to cages. A split-ready profile renumbers every port, split or not. */
enum panel {
    PANEL_UNKNOWN,
    PANEL_QUANTUM,
    PANEL_QUANTUM_SPLIT,
    PANEL_QUANTUM_2,
    PANEL_QUANTUM_2_SPLIT,
    PANEL_COUNT
};

/* By its NodeInfo. The description tells a director's chip, whose ports are on no one panel. */
enum panel panel_of(uint32_t device_id, unsigned port_count, const char *description);

struct port_name {
    char text[sizeof "port 255 (cage 255/2/2)"];
};

/* "IB1/50", its ifName. */
struct port_name panel_interface_name(unsigned port);

/* "port 50 (cage 25/2)", or "port 50" where the label is not known. */
struct port_name panel_port_name(enum panel panel, unsigned port);

/* The same for a set with a bit for each port: "ports 3-6,9" if it has several. */
struct port_names {
    char text[64];
} panel_list_ports(enum panel panel, const uint64_t ports[4]);

/* The one port that a number or a label names, spelled as panel_names_port takes it; else 0. */
unsigned panel_read_port(enum panel panel, const char *text);

/*
 * Whether text that a person has typed names the port: "50", "port 50", "IB1/50", "25/2", "cage 25/2", "cage
 * 25" for all in that cage, or all that panel_port_name gives. Numbers may be globs or lists.
 */
bool panel_names_port(enum panel panel, unsigned port, const char *text);
