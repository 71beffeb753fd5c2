/* What the modelled node shows in sysfs. */
#pragma once

#include "fabric-snmpd/util/base.h"

/* A card's netdev is named "net" and the card's number. Its index is that number and this. */
enum { FIRST_NETDEV_INDEX = 10 };

/* Builds the tree of files anew if the hardware has changed. */
void sysfs_tree_refresh(void);
