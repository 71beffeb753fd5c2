#include "fabric-snmpd/util/tap.h"

void (*tap_listener)(const struct tapped *tapped);
