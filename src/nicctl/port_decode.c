/* `show port`, and `show port statistics` with and without --rate. */
#include "member.h"

#include <strings.h>

static struct member *port_at(const struct inventory *inventory, size_t position)
{
    return position < inventory->port_count ? &inventory->ports[position].member : NULL;
}

static const struct member_kind port_kind = {"port", UINT8_MAX, MAX_PORTS, "more than 256 ports", port_at};

static bool decode_link_downs(struct nic_port *port, json_object *record, struct nic_reading when)
{
    uint64_t count;
    if (!text_to_u64(fields_text(record, amd_port_table.columns[AMD_PORT_LINK_DOWNS].key), &count))
        return false;
    struct sample_list samples;
    struct changes changes;
    port->downs_reading = count;
    sample_add(member_begin_sample(&samples, 0, when), AMD_PORT_LINK_DOWNS, count, 64);
    totals_take(&port->link_downs, &samples, &changes);
    return true;
}

/* The port with this ID; else the one with this number, which takes the ID; else a new one. */
static struct nic_port *adopt_port(struct inventory *inventory, const struct card *card, const char *id,
                                   unsigned number, int64_t now_ms)
{
    struct nic_port *port = inventory_port_by_id(inventory, card, id);
    if (port)
        return port;
    port = inventory_port_by_number(inventory, card, number) ?: inventory_add_port(inventory, card, now_ms);
    if (!port)
        return NULL;
    if (*port->member.id)
        inventory_rebase_port(port, now_ms);
    TEXT_COPY(port->member.id, id);
    port->number = (uint8_t)number;
    return port;
}

/* The ports of a split cable share a physical port, so each later one takes the next free number. */
static uint8_t number_of(const struct inventory *inventory, const struct card *card, json_object *record,
                         size_t position)
{
    uint64_t number;
    if (!text_to_u64(fields_text(record, "physical_port"), &number) || number < 1 || number > UINT8_MAX)
        number = position + 1;
    for (size_t tried = 0; tried < UINT8_MAX; tried++) {
        const struct nic_port *holder = inventory_port_by_number(inventory, card, (unsigned)number);
        if (!holder || !(holder->member.listed_by & LISTED_BY_STATE))
            break;
        number = number % UINT8_MAX + 1;
    }
    return (uint8_t)number;
}

/* A number that is too great for degrees is in some other unit. */
static int8_t decode_degrees(json_object *record, const char *key)
{
    double degrees;
    if (!text_to_decimal(fields_text(record, key), &degrees) || degrees > INT8_MAX)
        return 0;
    return (int8_t)degrees;
}

static union amd_module decode_module(json_object *record)
{
    return (union amd_module){.temperature = decode_degrees(record, "transceiver_temperature"),
                              .warning_limit = decode_degrees(record, "transceiver_warning_temperature"),
                              .alarm_limit = decode_degrees(record, "transceiver_alarm_temperature"),
                              .is_present =
                                  !strcasecmp(fields_text(record, "transceiver_state"), "SPROM-READ")};
}

static struct member *decode_state(struct inventory *inventory, struct card *card, json_object *record,
                                   const char *id, size_t position, struct nic_reading when)
{
    uint8_t number = number_of(inventory, card, record, position);
    struct nic_port *port = adopt_port(inventory, card, id, number, when.now_ms);
    if (!port)
        return NULL;
    /* A number that was only guessed, or whose port has gone, changes hands. */
    struct nic_port *holder = inventory_port_by_number(inventory, card, number);
    if (holder)
        holder->number = port->number;
    port->number = number;

    enum amd_state before = port->member.oper_state;
    member_decode_state(&port->member, record, "operational_status", when);
    if (port->member.oper_state != before)
        card->jobs.lifs.due_ms = MIN(card->jobs.lifs.due_ms, when.now_ms);
    /* The speed under "spec" is only what was asked for. */
    double speed;
    bool has_speed =
        text_to_rate(fields_text(fields_member(record, "status") ?: record, "port_speed"), 0, &speed);
    port->speed_mbps = has_speed ? (uint64_t)(speed / 1e6 + 0.5) : 0;
    if (!text_to_u64(fields_text(record, "mtu"), &port->mtu))
        port->mtu = 0;
    port->module = decode_module(record);
    port->has_link_downs = decode_link_downs(port, record, when) || port->downs_are_in_statistics;
    port->downs_are_in_statistics &= !*fields_text(record, amd_port_table.columns[AMD_PORT_LINK_DOWNS].key);
    return &port->member;
}

static struct member *decode_statistics(struct inventory *inventory, struct card *card, json_object *record,
                                        const char *id, size_t position, struct nic_reading when)
{
    /* Until `show port` gives the port's number, its place in the list stands in, if that is free. */
    const struct nic_port *holder = inventory_port_by_number(inventory, card, (unsigned)position + 1);
    if (!inventory_port_by_id(inventory, card, id) && holder && *holder->member.id)
        return NULL;
    struct nic_port *port = adopt_port(inventory, card, id, (unsigned)position + 1, when.now_ms);
    if (!port)
        return NULL;
    member_decode_counters(&port->member, &amd_port_table, record,
                           (uint32_t)MIN(port->speed_mbps, UINT32_MAX), when);
    /* One source only, or a bogus zero from both would soon pass for a clear. */
    if (port->member.state_expires_ms && (!port->has_link_downs || port->downs_are_in_statistics))
        port->has_link_downs = port->downs_are_in_statistics = decode_link_downs(port, record, when);
    return &port->member;
}

const char *nic_decode_ports(struct inventory *inventory, struct card *card, json_object *record,
                             struct nic_reading when)
{
    static const struct member_list list = {&port_kind, LISTED_BY_STATE, decode_state};
    return member_decode_list(&list, inventory, card, record, when, &(bool){0});
}

const char *nic_decode_port_statistics(struct inventory *inventory, struct card *card, json_object *record,
                                       struct nic_reading when)
{
    static const struct member_list list = {&port_kind, LISTED_BY_STATISTICS, decode_statistics};
    return member_decode_list(&list, inventory, card, record, when, &(bool){0});
}

const char *nic_decode_port_rates(struct inventory *inventory, struct card *card, json_object *record,
                                  struct nic_reading when)
{
    json_object *ports = fields_member(record, "port");
    for (size_t i = 0; i < MIN(fields_count(ports), UINT8_MAX); i++) {
        char id[AMD_ID_SIZE];
        json_object *item = fields_item(ports, i);
        struct nic_port *port = fields_id(item, id) ? inventory_port_by_id(inventory, card, id) : NULL;
        for (size_t rate = 0; port && rate < RATE_COUNT; rate++) {
            size_t column = AMD_PORT_TX_KBPS + rate;
            double per_second;
            port->has_rate[rate] =
                text_to_rate(fields_text(item, amd_port_table.columns[column].key), 1, &per_second);
            if (port->has_rate[rate])
                port->rates[rate] =
                    (uint64_t)MIN(per_second / (column <= AMD_PORT_RX_KBPS ? 1e3 : 1) + 0.5, 1e18);
            port->rates_expire_ms = when.expires_ms;
        }
    }
    return NULL;
}
