/*
 * Cheap evidence that `show port` or `show lif` has nothing new to say about a card. A sign is a hash of what
 * changes when that command's output does: the card's netdevs in sysfs, and some of its statistics. NO_SIGN
 * means that only the command can tell.
 */
#pragma once

#include "command_list.h"
#include "inventory.h"

/* `command` is SHOW_PORTS or SHOW_LIFS. */
uint64_t nic_sign_read(const struct inventory *inventory, const struct card *card, enum command command);

/* Keeps the states that the command last gave fresh until then. */
void nic_sign_confirm(struct inventory *inventory, const struct card *card, enum command command,
                      int64_t expires_ms);
