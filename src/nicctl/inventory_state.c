#include "inventory_state.h"

static const struct state_field card_fields[] = {
    STATE_FIELD("key", struct card, identity.key),
    STATE_FIELD("index", struct card, identity.index),
    STATE_FIELD("id", struct card, id),
    STATE_FIELD("product", struct card, product),
    STATE_FIELD("serial", struct card, serial),
    STATE_FIELD("firmware", struct card, firmware),
    STATE_FIELD("ethernet address", struct card, ethernet_address),
    STATE_FIELD("expires", struct card, expires_ms),
    STATE_FIELD("missing since", struct card, missing_since_ms),
    {0},
};

static const struct state_field member_fields[] = {
    STATE_FIELD("key", struct member, identity.key),
    STATE_FIELD("index", struct member, identity.index),
    STATE_FIELD("card key", struct member, card_key),
    STATE_FIELD("id", struct member, id),
    STATE_FIELD("name", struct member, name),
    STATE_FIELD("mac", struct member, mac),
    STATE_FIELD("has mac", struct member, has_mac),
    STATE_FIELD("admin state", struct member, admin_state),
    STATE_FIELD("oper state", struct member, oper_state),
    STATE_FIELD("state read", struct member, state_read_ms),
    STATE_FIELD("state expires", struct member, state_expires_ms),
    STATE_FIELD("discontinuity", struct member, discontinuity_ms),
    STATE_FIELD("listed by", struct member, listed_by),
    STATE_FIELD("gone since", struct member, gone_since_ms),
    {0},
};

static const struct state_field port_fields[] = {
    STATE_FIELD("number", struct nic_port, number),
    STATE_FIELD("function", struct nic_port, function),
    STATE_FIELD("speed", struct nic_port, speed_mbps),
    STATE_FIELD("mtu", struct nic_port, mtu),
    STATE_FIELD("module", struct nic_port, module.cell),
    STATE_FIELD("has link downs", struct nic_port, has_link_downs),
    STATE_FIELD("downs are in statistics", struct nic_port, downs_are_in_statistics),
    {0},
};

void inventory_save(struct state_writer *writer, const void *context)
{
    const struct inventory *inventory = context;
    for (size_t i = 0; i < inventory->card_count; i++) {
        state_begin(writer, "card");
        state_put_fields(writer, card_fields, &inventory->cards[i]);
    }
    for (size_t i = 0; i < inventory->port_count; i++) {
        const struct nic_port *port = &inventory->ports[i];
        state_begin(writer, "port");
        state_put_fields(writer, member_fields, &port->member);
        state_put_fields(writer, port_fields, port);
        totals_save(&port->member.totals, writer);
        totals_save(&port->link_downs, writer);
    }
    for (size_t i = 0; i < inventory->lif_count; i++) {
        state_begin(writer, "LIF");
        state_put_fields(writer, member_fields, &inventory->lifs[i].member);
        totals_save(&inventory->lifs[i].member.totals, writer);
    }
}

void inventory_restore(struct state_record *record, void *context)
{
    static const struct card any_card; /* The record names the real one. */
    struct inventory_restoring *restoring = context;
    struct inventory *inventory = restoring->inventory;
    struct card *card = state_is(record, "card") ? inventory_add_card(inventory, "") : NULL;
    struct nic_port *port = state_is(record, "port") ? inventory_add_port(inventory, &any_card, 0) : NULL;
    struct lif *lif = state_is(record, "LIF") ? inventory_add_lif(inventory, &any_card, 0) : NULL;
    if (card) {
        state_get_fields(record, card_fields, card);
    } else if (port) {
        state_get_fields(record, member_fields, &port->member);
        state_get_fields(record, port_fields, port);
        *restoring = (struct inventory_restoring){inventory, &port->member.totals, &port->link_downs};
    } else if (lif) {
        state_get_fields(record, member_fields, &lif->member);
        *restoring = (struct inventory_restoring){inventory, &lif->member.totals, NULL};
    } else if (restoring->totals) {
        totals_restore(restoring->totals, record);
        if (restoring->link_downs)
            totals_restore(restoring->link_downs, record);
    }
}
