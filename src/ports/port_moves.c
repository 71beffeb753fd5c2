#include "port_moves.h"

#include <string.h>

static bool is_same_port(const struct port_description *a, const struct port_description *b)
{
    return a->number == b->number && *a->node_guid && !strcmp(a->node_guid, b->node_guid);
}

/* NULL unless its GUID is found at one place only, and that is a new one. */
static const struct port_description *find_new_place(const struct port *port,
                                                     const struct descriptions *descriptions)
{
    const struct port_description *place = NULL;
    for (const struct port_description *description = descriptions->items;
         description < descriptions->items + descriptions->count; description++) {
        if (!is_same_port(&port->description, description))
            continue;
        if (place || !*description->pci_address || !strcmp(description->key, port->identity.key))
            return NULL;
        place = description;
    }
    return place;
}

static void move(struct port *port, const struct port_description *place)
{
    TEXT_COPY(port->identity.key, place->key);
    TEXT_COPY(port->description.key, place->key);
    TEXT_COPY(port->description.pci_address, place->pci_address);
    port->description.nicctl_index = place->nicctl_index;
}

void port_moves_follow(struct port *ports, size_t count, const struct descriptions *descriptions,
                       struct port_memory *memory)
{
    for (struct port *port = ports; port < ports + count; port++) {
        const struct port_description *place =
            port_is_lasting(port) ? find_new_place(port, descriptions) : NULL;
        struct port *holder = NULL;
        for (struct port *other = ports; place && other < ports + count; other++)
            if (!strcmp(other->identity.key, place->key))
                holder = other;
        /* Cards with equal GUIDs cannot be told apart but by their places. */
        if (!place || (holder && is_same_port(&holder->description, place)))
            continue;
        log_line("%s has moved from %s to %s", place->name, port->description.pci_address,
                 place->pci_address);
        port_memory_erase(memory, port->identity.key);
        if (holder)
            move(holder, &port->description);
        move(port, place);
    }
}
