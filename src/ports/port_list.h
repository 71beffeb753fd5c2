/* The ports that the node has, those that it should have, and any other that it had in the last day. */
#pragma once

#include "port_memory.h"

struct port_list {
    struct port *ports;
    size_t count, capacity;
    struct port_memory memory; /* all zeros keeps it only in this process */
    struct fault overflow, if_mib_overflow;
    bool is_restoring; /* the records that are being read belong to the last port */
};

/* For a memory that is awaiting a card: opens it if it need wait no longer, and gives the ports that came
 * meanwhile what it has of them. */
void port_list_retry_memory(struct port_list *list, const struct settings *settings, int64_t now_ms);

/* Matches the ports to the descriptions that were found and to those that nicctl lists, and gives them
 * indexes. */
void port_list_update(struct port_list *list, const struct descriptions *found, struct snapshot *nic,
                      const struct settings *settings, int64_t now_ms);

/* Accepts the matching ports as they are now. One that is gone leaves the list, and the memory. */
void port_list_forget(struct port_list *list, const struct port_rules *globs, int64_t now_ms);

/* Their context is the list. */
state_saver port_list_save;
state_restorer port_list_restore;
