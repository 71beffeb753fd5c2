/* InfiniBand's subnet management attributes. Each decoder takes a good reply to the request beside it. */
#pragma once

#include "fabric-snmpd/link/link.h"
#include "fabric-snmpd/mad/request.h"

struct request smp_ask_port_info(const struct route *route, uint8_t port);
struct link_setup smp_decode_setup(struct reply *reply);
