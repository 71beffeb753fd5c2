/* The cable or optic in a switch's port, from one reading to the next. */
#pragma once

#include "fabric-snmpd/subnet/topology.h"

/* Takes a port's module, and judges it. NULL if the cage holds none that is known. */
void port_module_take(struct switch_port *port, struct module *module);
