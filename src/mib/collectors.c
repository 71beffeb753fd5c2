#include "fabric-snmpd/mib/collectors.h"

#define TRAITS(constant, name, ...) [constant] = {#name, __VA_ARGS__},

const struct collector_traits collector_traits[COLLECTOR_COUNT] = {COLLECTORS(TRAITS)};
