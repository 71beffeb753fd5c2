/* Describing a port from sysfs. */
#pragma once

#include "fabric-snmpd/device/netdev.h"

/* Reads what all ports of an RDMA device have in common. It does not ask the firmware. */
void description_read_device(struct port_description *description, const char *device);

enum description_result { PORT_DESCRIBED, PORT_IS_NO_WIRE, PORT_HAS_OTHER_LINK_LAYER };

/* Completes a copy of that for one port. */
enum description_result description_read_port(struct port_description *description, uint8_t number,
                                              struct function_netdevs *netdevs,
                                              const struct settings *settings);

/* False if the device's or the netdev's name has since passed to other hardware. */
bool description_is_current(const struct port_description *description);
