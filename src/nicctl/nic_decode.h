/*
 * Folds each command's document into the inventory. These do no I/O. Each takes what it can, and returns NULL
 * or a complaint about the rest. Where a document shows that another command has news, they make that one
 * due.
 */
#pragma once

#include "inventory.h"

struct nic_reading {
    int64_t now_ms, expires_ms;
    int64_t interval_ms; /* until the command is run again */
};

/* `is_complete`: a known card that the list lacks is missing, not merely failing. */
const char *nic_decode_cards(struct inventory *inventory, json_object *cards, bool is_complete,
                             struct nic_reading when);

/* The rest take one card's record. */
typedef const char *nic_decoder(struct inventory *inventory, struct card *card, json_object *record,
                                struct nic_reading when);

nic_decoder nic_decode_ports, nic_decode_lifs, nic_decode_port_statistics, nic_decode_lif_statistics,
    nic_decode_port_rates, nic_decode_devices;
