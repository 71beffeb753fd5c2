/* `show card device`, which gives each LIF's PCI function. */
#include "nic_decode.h"

#include <stdlib.h>
#include <string.h>

struct function {
    char address[PCI_ADDRESS_SIZE]; /* first, so that strcmp sorts these */
    const struct member *lif;       /* NULL if it is not known yet */
};

static const struct member *find_lif(const struct inventory *inventory, const struct card *card,
                                     const char *id)
{
    for (size_t i = 0; i < inventory->lif_count; i++) {
        const struct member *lif = &inventory->lifs[i].member;
        if (!strcasecmp(lif->id, id) && !strcmp(lif->card_key, card->identity.key))
            return lif;
    }
    return NULL;
}

static int compare_functions(const void *a, const void *b)
{
    return strcmp(a, b);
}

/* A port has the MAC address of its function's LIF. Failing that, the physical functions come first, in the
 * ports' order. */
static const char *function_of(const struct nic_port *port, const struct function *functions, size_t count)
{
    for (size_t i = 0; i < count && port->member.has_mac; i++)
        if (functions[i].lif && functions[i].lif->has_mac &&
            !memcmp(functions[i].lif->mac, port->member.mac, sizeof port->member.mac))
            return functions[i].address;
    return port->number <= count ? functions[port->number - 1].address : "";
}

static bool is_taken(const struct inventory *inventory, const struct nic_port *port, const char *address)
{
    for (const struct nic_port *other = inventory->ports; other < port; other++)
        if (!other->member.gone_since_ms && !strcmp(other->function, address))
            return true;
    return false;
}

const char *nic_decode_devices(struct inventory *inventory, struct card *card, json_object *record,
                               UNUSED struct nic_reading when)
{
    json_object *lifs = fields_member(record, "lif");
    struct function functions[MAX_PORTS];
    size_t count = 0;
    for (size_t i = 0; i < fields_count(lifs) && count < COUNT_OF(functions); i++) {
        char id[AMD_ID_SIZE];
        json_object *lif = fields_item(lifs, i);
        functions[count].lif = fields_id(lif, id) ? find_lif(inventory, card, id) : NULL;
        char address[AMD_TEXT_SIZE] = "";
        fields_keep_text(address, sizeof address, lif, "ethernet_controller_bdf");
        count += text_to_pci_address(address, functions[count].address);
    }
    qsort(functions, count, sizeof *functions, compare_functions);
    for (struct nic_port *port = inventory->ports;
         count > 1 && port < inventory->ports + inventory->port_count; port++) {
        if (strcmp(port->member.card_key, card->identity.key) != 0)
            continue;
        const char *address = function_of(port, functions, count);
        TEXT_COPY(port->function, is_taken(inventory, port, address) ? "" : address);
    }
    return NULL;
}
