#include "nic_rows.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/sysfs.h"

#include <stdlib.h>
#include <string.h>

static void add_card(struct snapshot *snapshot, const struct card *card)
{
    struct draft row = rows_add(snapshot_rows(snapshot, &amd_card_table), &card->identity.index);
    char name[2 * AMD_TEXT_SIZE];
    TEXT_FORMAT(name, "%s at %s", *card->product ? card->product : "AMD NIC", card->identity.key);
    draft_set_text(row, AMD_CARD_NAME, name);
    draft_set_text(row, AMD_CARD_ID, card->id);
    draft_set_known_text(row, AMD_CARD_PRODUCT, card->product);
    draft_set_known_text(row, AMD_CARD_SERIAL, card->serial);
    draft_set_known_text(row, AMD_CARD_FIRMWARE, card->firmware);
    draft_set_text(row, AMD_CARD_PCI_ADDRESS, card->identity.key);
    draft_set(row, AMD_CARD_STATE, card->missing_since_ms ? CARD_MISSING : CARD_PRESENT);
    draft_set_expiry(row, FRESH_STATE,
                     card->missing_since_ms ? snapshot->report.expires_ms : card->expires_ms);
}

/* The columns in which the port table and the LIF table serve what they have in common. */
struct member_columns {
    size_t card, mac, admin_state, oper_state, sample_age, discontinuity;
};

static void set_member(struct draft row, const struct member_columns *columns, const struct member *member,
                       const struct card *card)
{
    draft_set(row, columns->card, card->identity.index);
    if (member->has_mac)
        draft_set_bytes(row, columns->mac, member->mac, sizeof member->mac);
    draft_set(row, columns->admin_state, member->admin_state);
    draft_set(row, columns->oper_state, member->oper_state);
    draft_set_known(row, columns->sample_age, (uint64_t)totals_sampling(&member->totals).read_ms);
    draft_set(row, columns->discontinuity, (uint64_t)member->discontinuity_ms);
    totals_fill_row(&member->totals, row, 1);
    draft_set_expiry(row, FRESH_STATE, member->state_expires_ms);
    for (enum freshness freshness = FRESH_STATE; freshness <= FRESH_TRAFFIC && card->missing_since_ms;
         freshness++)
        draft_set_expiry(row, freshness, 0);
}

/* A port that has a function of its own is the first of that function's RDMA device. */
static unsigned device_port_of(const struct nic_port *port)
{
    return *port->function ? 1 : port->number;
}

/* The node's RDMA devices, with the PCI address of each, or "". */
struct rdma_devices {
    struct listing names;
    char (*addresses)[PCI_ADDRESS_SIZE];
};

static struct rdma_devices list_devices(void)
{
    struct rdma_devices devices;
    sysfs_list(SYSFS_RDMA, ".", &devices.names);
    devices.addresses = array_new(devices.names.count, sizeof *devices.addresses);
    for (size_t i = 0; i < devices.names.count; i++)
        if (!sysfs_rdma_pci_address(devices.names.entries[i]->d_name, devices.addresses[i]))
            *devices.addresses[i] = '\0';
    return devices;
}

static void name_port(const struct nic_port *port, const struct card *card,
                      const struct rdma_devices *devices, char name[PORT_NAME_SIZE])
{
    const char *function = inventory_function_of(port, card), *owner = function;
    for (size_t i = 0; i < devices->names.count; i++) {
        char port_folder[SYSFS_PATH_SIZE];
        const char *device = devices->names.entries[i]->d_name;
        if (strcmp(devices->addresses[i], function) != 0)
            continue;
        TEXT_FORMAT(port_folder, "%s/ports/%u", device, device_port_of(port));
        if (sysfs_exists(SYSFS_RDMA, port_folder))
            owner = device;
    }
    text_format(name, PORT_NAME_SIZE, "%s/%u", owner, device_port_of(port));
}

static void add_port(struct snapshot *snapshot, const struct nic_port *port, const struct card *card,
                     const char *name)
{
    static const struct member_columns columns = {AMD_PORT_CARD,        AMD_PORT_MAC,
                                                  AMD_PORT_ADMIN_STATE, AMD_PORT_OPER_STATE,
                                                  AMD_PORT_SAMPLE_AGE,  AMD_PORT_DISCONTINUITY};
    struct draft row = rows_add(snapshot_rows(snapshot, &amd_port_table), &port->member.identity.index);
    set_member(row, &columns, &port->member, card);
    draft_set_text(row, AMD_PORT_NAME, name);
    draft_set_known_text(row, AMD_PORT_LABEL, port->member.name);
    draft_set_text(row, AMD_PORT_PCI_ADDRESS, inventory_function_of(port, card));
    draft_set(row, AMD_PORT_DEVICE_PORT, device_port_of(port));
    draft_set(row, AMD_PORT_NUMBER, port->number);
    draft_set_known(row, AMD_PORT_SPEED, port->speed_mbps);
    draft_set_known(row, AMD_PORT_MTU, port->mtu);
    draft_set(row, AMD_PORT_MODULE, port->module.cell);
    if (port->has_link_downs && totals_serves(&port->link_downs, AMD_PORT_LINK_DOWNS))
        draft_set(row, AMD_PORT_LINK_DOWNS, totals_value(&port->link_downs, AMD_PORT_LINK_DOWNS));
    draft_set(row, AMD_PORT_STATE_AGE,
              (uint64_t)MAX(port->member.state_read_ms, port->link_downs.events.read_ms));
    for (size_t rate = 0; rate < RATE_COUNT; rate++)
        if (port->has_rate[rate])
            draft_set(row, AMD_PORT_TX_KBPS + rate, port->rates[rate]);
    draft_set_expiry(row, FRESH_DERIVED, card->missing_since_ms ? 0 : port->rates_expire_ms);
}

static void add_lif(struct snapshot *snapshot, const struct lif *lif, const struct card *card)
{
    static const struct member_columns columns = {AMD_LIF_CARD,        AMD_LIF_MAC,
                                                  AMD_LIF_ADMIN_STATE, AMD_LIF_OPER_STATE,
                                                  AMD_LIF_SAMPLE_AGE,  AMD_LIF_DISCONTINUITY};
    const struct member *member = &lif->member;
    struct draft row = rows_add(snapshot_rows(snapshot, &amd_lif_table), &member->identity.index);
    set_member(row, &columns, member, card);
    /* A VF that does not exist yet has a placeholder for a name, which is then no netdev's. */
    uint64_t if_index;
    if (sysfs_read_netdev(member->name, "ifindex", &if_index) == 0)
        draft_set_known(row, AMD_LIF_IF_INDEX, if_index);
    draft_set_text(row, AMD_LIF_NAME, *member->name ? member->name : member->id);
    draft_set_text(row, AMD_LIF_ID, member->id);
}

void nic_rows_add(struct snapshot *snapshot, const struct inventory *inventory,
                  const struct settings *settings)
{
    for (size_t i = 0; i < inventory->card_count; i++)
        add_card(snapshot, &inventory->cards[i]);
    struct rdma_devices devices = list_devices();
    for (size_t i = 0; i < inventory->port_count; i++) {
        const struct nic_port *port = &inventory->ports[i];
        const struct card *card = inventory_card_by_key(inventory, port->member.card_key);
        char name[PORT_NAME_SIZE];
        /* Without that address the port has no index, and would stand beside its own RDMA device. */
        if (port->member.gone_since_ms || !*card->ethernet_address)
            continue;
        name_port(port, card, &devices, name);
        if (!port_rules_find(&settings->excluded, name, inventory_function_of(port, card)))
            add_port(snapshot, port, card, name);
    }
    sysfs_list_free(&devices.names);
    free(devices.addresses);
    for (size_t i = 0; i < inventory->lif_count; i++) {
        const struct lif *lif = &inventory->lifs[i];
        if (!lif->member.gone_since_ms)
            add_lif(snapshot, lif, inventory_card_by_key(inventory, lif->member.card_key));
    }
}
