#include "port.h"

#include "fabric-snmpd/device/pci.h"

#include <stdlib.h>
#include <string.h>

static void start_link(struct port *port, enum technology technology, int64_t now_ms)
{
    link_init(&port->link, technology, now_ms);
    if (technology == TECHNOLOGY_ETHERNET)
        totals_init(&port->roce, counter_set_of_roce());
}

static void forget_sources(struct port *port)
{
    for (size_t i = 0; i < MOST_SOURCES; i++) {
        free(port->access.source_states[i]);
        port->access.source_states[i] = NULL;
    }
    bond_free(port->bond);
    port->bond = NULL;
}

void port_init(struct port *port, const struct port_description *description, int64_t now_ms)
{
    *port = (struct port){.description = *description};
    TEXT_COPY(port->identity.key, description->key);
    start_link(port, description->technology, now_ms);
}

void port_free(struct port *port)
{
    link_free(&port->link);
    totals_free(&port->roce);
    details_free(&port->details);
    forget_sources(port);
}

static void replace_hardware(struct port *port, enum technology technology, bool is_same_model,
                             int64_t now_ms)
{
    if (technology != port->link.technology) {
        port_free(port);
        start_link(port, technology, now_ms);
        port->neighbour = (struct neighbour){0};
    }
    link_replace_hardware(&port->link, is_same_model, now_ms);
    port->reads_vport = false;
    if (port->roce.set)
        totals_forget_marks(&port->roce);
    details_forget_marks(&port->details);
    port->port_info = port->neighbour.attempts = (struct smp_attempts){0};
    port->access.next_details_ms = 0;
    port->access.umad.inode = 0;
    pci_forget_vpd(port->description.pci_address);
    forget_sources(port);
}

void port_set_description(struct port *port, const struct port_description *description, int64_t now_ms)
{
    const struct port_description old = port->description;
    port->description = *description;
    if (!*description->node_guid)
        TEXT_COPY(port->description.node_guid, old.node_guid);
    bool has_no_source = !description->is_amd && !old.is_amd && description_lacks_source(description);
    if (description->is_bond != old.is_bond || has_no_source)
        link_expire_counters(&port->link);
    bool is_same_model = description->is_bond == old.is_bond &&
                         !strcmp(description->board_id, old.board_id) &&
                         (!old.pci_model || description->pci_model == old.pci_model);
    if (description->technology != old.technology || description->is_bond != old.is_bond ||
        (*old.node_guid && strcmp(port->description.node_guid, old.node_guid) != 0))
        replace_hardware(port, description->technology, is_same_model, now_ms);
    if (description->inode != old.inode || description->netdev_index != old.netdev_index) {
        link_note_new_device(&port->link);
        totals_note_new_device(&port->roce);
    }
    if (description->inode != old.inode || description->is_amd != old.is_amd)
        port->access.next_details_ms = 0;
    port->has_carrier_downs &= description->netdev_index == old.netdev_index;
    link_set_present(&port->link);
}

void port_set_missing(struct port *port, enum absence absence, int64_t now_ms)
{
    port->absence = absence;
    if (!link_set_missing(&port->link, absence == ABSENCE_IN_CONTAINER || absence == ABSENCE_IN_GUEST,
                          now_ms))
        return;
    port->roce.events.expires_ms = port->roce.traffic.expires_ms = 0;
    totals_note_new_device(&port->roce);
    port->has_carrier_downs = false;
    port->adapter.expires_ms = 0;
    forget_sources(port);
    port->access = (struct port_access){0};
}

void port_take_neighbour(struct port *port, struct neighbour neighbour)
{
    const struct far_end *old = &port->neighbour.node, *new = &neighbour.node;
    if (old->kind && new->kind && (old->guid != new->guid || old->port != new->port))
        link_end_cable_findings(&port->link);
    char known[NODE_TEXT_SIZE];
    TEXT_COPY(known, old->guid == new->guid ? old->description : "");
    far_end_take_description(known, new->kind, new->description);
    port->neighbour = neighbour;
    TEXT_COPY(port->neighbour.node.description, known);
}

void port_rebase(struct port *port, int64_t now_ms)
{
    link_rebase(&port->link, now_ms);
    details_forget_marks(&port->details);
}

struct card_faults port_card_faults(const struct port *port)
{
    const struct pcie_link *pcie = pcie_worst(&port->adapter.pcie);
    return (struct card_faults){.has_members = port->bond && port->bond->count,
                                .dead_members = (uint8_t)bond_dead_members(port->bond, &(const char *){0}),
                                .pcie_mbps = pcie ? pcie_mbps(pcie->now) : 0,
                                .pcie_is_below_best = pcie && pcie_is_below_best(pcie)};
}

static enum lldp_hearing find_hearing(const struct port *port)
{
    if (!port->access.lldp.was_up || !port->access.lldp.netdev_index)
        return LLDP_UNHEEDED;
    if (port->access.lldp.has_failed)
        return LLDP_CANNOT_LISTEN;
    if (port->lldp.is_crowded)
        return LLDP_CROWDED;
    return lldp_neighbour_is_confirmed(&port->lldp) ? LLDP_HEARD : LLDP_SILENT;
}

struct port_label port_label(const struct port *port)
{
    const struct port_description *description = &port->description;
    const struct served_far_end *far = &port->far;
    return (struct port_label){
        .index = port->identity.index,
        .number = description->number,
        .name = description->name,
        .device = description->device,
        .driver = description->driver,
        .firmware = description->firmware,
        .pci_address = description->pci_address,
        .netdev = description->netdev,
        .netdev_index = description->netdev_index,
        .mtu = description->mtu,
        .guid = description->guid,
        .subnet_prefix = description->subnet_prefix,
        .mac = description->has_mac ? description->mac : NULL,
        .is_virtual = description->is_vf || description->is_software || *description->counted_at ||
                      description_hides_link(description),
        .is_connectx = description_driver(description)->is_in_mellanox_mib,
        .far = far->is_known ? &far->node : NULL,
        .far_name = far->names.node,
        .far_port_name = port->lldp.is_named ? far->names.port : NULL,
        .alias = far->is_known ? far->names.both : NULL,
        .lldp = find_hearing(port),
        .has_own_cable = port_has_own_wire(port) && !port->link.missing_since_ms,
    };
}

static const struct state_field fields[] = {
    STATE_FIELD("key", struct port, identity.key),
    STATE_FIELD("index", struct port, identity.index),
    STATE_FIELD("name", struct port, description.name),
    STATE_FIELD("device", struct port, description.device),
    STATE_FIELD("number", struct port, description.number),
    STATE_FIELD("technology", struct port, description.technology),
    STATE_FIELD("driver", struct port, description.driver),
    STATE_FIELD("firmware", struct port, description.firmware),
    STATE_FIELD("pci address", struct port, description.pci_address),
    STATE_FIELD("node guid", struct port, description.node_guid),
    STATE_FIELD("board", struct port, description.board_id),
    STATE_FIELD("PCI model", struct port, description.pci_model),
    STATE_FIELD("guid", struct port, description.guid),
    STATE_FIELD("subnet prefix", struct port, description.subnet_prefix),
    STATE_FIELD("netdev", struct port, description.netdev),
    STATE_FIELD("netdev index", struct port, description.netdev_index),
    STATE_FIELD("mtu", struct port, description.mtu),
    STATE_FIELD("mac", struct port, description.mac),
    STATE_FIELD("has mac", struct port, description.has_mac),
    STATE_FIELD("is host vf", struct port, description.is_host_vf),
    STATE_FIELD("is vf", struct port, description.is_vf),
    STATE_FIELD("is software", struct port, description.is_software),
    STATE_FIELD("is bond", struct port, description.is_bond),
    STATE_FIELD("is uplink", struct port, description.is_uplink),
    STATE_FIELD("is amd", struct port, description.is_amd),
    STATE_FIELD("nicctl index", struct port, description.nicctl_index),
    STATE_FIELD("inode", struct port, description.inode),
    STATE_FIELD("silences", struct port, port_info.silences),
    STATE_FIELD("silent link-ups", struct port, port_info.silent_link_ups),
    STATE_FIELD("PortInfo is refused", struct port, port_info.is_refused),
    STATE_FIELD("far speed", struct port, neighbour.setup.admin_speed_mbps),
    STATE_FIELD("far supported speed", struct port, neighbour.setup.supported_lane_mbps),
    STATE_FIELD("far widths", struct port, neighbour.setup.widths),
    STATE_FIELD("far silences", struct port, neighbour.attempts.silences),
    STATE_FIELD("far silent link-ups", struct port, neighbour.attempts.silent_link_ups),
    STATE_FIELD("far end is refused", struct port, neighbour.attempts.is_refused),
    STATE_FIELD("far end is due", struct port, neighbour.is_due),
    STATE_FIELD("down reason", struct port, neighbour.down_reason),
    STATE_FIELD("far down reason", struct port, neighbour.far_down_reason),
    STATE_FIELD("far end is of", struct port, neighbour.link_changed_ms),
    STATE_FIELD("MTU differs since", struct port, settings.differs_since_ms[SETTING_MTU]),
    STATE_FIELD("PFC differs since", struct port, settings.differs_since_ms[SETTING_PFC]),
    STATE_FIELD("trust differs since", struct port, settings.differs_since_ms[SETTING_TRUST]),
    STATE_FIELD("reads vport", struct port, reads_vport),
    STATE_FIELD("netdev was lent", struct port, netdev_was_lent),
    STATE_FIELD("working lanes", struct port, working_lanes),
    STATE_FIELD("has carrier downs", struct port, has_carrier_downs),
    STATE_FIELD("carrier downs", struct port, carrier_downs),
    STATE_FIELD("device down", struct port, device_down_ms),
    STATE_FIELD("nic discontinuity", struct port, nic_discontinuity_ms),
    STATE_FIELD("nic sample", struct port, nic_sample_ms),
    {0},
};

void port_save(const struct port *port, struct state_writer *writer)
{
    state_begin(writer, "port");
    state_put_fields(writer, fields, port);
    far_end_save(&port->neighbour.node, writer);
    lldp_neighbour_save(&port->lldp, writer);
    link_save(&port->link, writer);
    if (port->roce.set)
        totals_save(&port->roce, writer);
    bond_save(port->bond, writer);
    details_save(&port->details, writer);
}

bool port_restore_first(struct port *port, struct state_record *record)
{
    *port = (struct port){0};
    state_get_fields(record, fields, port);
    TEXT_COPY(port->description.key, port->identity.key);
    enum technology technology = port->description.technology;
    if (technology < TECHNOLOGY_INFINIBAND || technology > TECHNOLOGY_ETHERNET)
        return false;
    far_end_restore(&port->neighbour.node, record);
    lldp_neighbour_restore(&port->lldp, record);
    start_link(port, technology, 0);
    return true;
}

void port_restore_further(struct port *port, struct state_record *record)
{
    if (details_restore(&port->details, record) || bond_restore(&port->bond, record))
        return;
    link_restore(&port->link, record);
    if (port->roce.set)
        totals_restore(&port->roce, record);
}
