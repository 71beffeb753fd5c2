/* Reads from sysfs what one RDMA device, and one port of it, is. */
#pragma once

#include "fabric-snmpd/device/netdev.h"
#include "fabric-snmpd/util/settings.h"

/* Reads what all ports of an RDMA device have in common. It does not ask the firmware. */
void describe_device(struct port_description *description, const char *device);

enum description_result { PORT_DESCRIBED, PORT_IS_NO_WIRE, PORT_HAS_OTHER_LINK_LAYER };

/* Completes a copy of the device's description for one port. */
enum description_result describe_port(struct port_description *description, uint8_t number,
                                      struct function_netdevs *netdevs, const struct settings *settings);

/* False if the device's or the netdev's name has passed to other hardware since the port was described. */
bool describe_is_current(const struct port_description *description);
