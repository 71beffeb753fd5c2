#include "nic_signs.h"

#include "member.h"

#include "fabric-snmpd/util/hash.h"
#include "fabric-snmpd/util/sysfs.h"

#include <string.h>

/* A module that is this near its limit could pass it within a minute. */
enum { HEAT_MARGIN_DEGREES = 5 };

static bool is_on(const struct member *member, const struct card *card)
{
    return !member->gone_since_ms && !strcmp(member->card_key, card->identity.key);
}

static uint64_t add_number(uint64_t sign, uint64_t number)
{
    return hash_bytes(sign, &number, sizeof number);
}

enum carrier { NO_NETDEV, NO_CARRIER, HAS_CARRIER };

/* The count shows a loss of carrier that is over. The index shows a reload, which starts that count again. */
static enum carrier add_netdev(uint64_t *sign, const char *netdev)
{
    uint64_t index, downs, carrier;
    if (sysfs_read_netdev(netdev, "ifindex", &index) ||
        sysfs_read_netdev(netdev, "carrier_down_count", &downs))
        return NO_NETDEV;
    /* It cannot be read while the netdev is turned off. */
    if (sysfs_read_netdev(netdev, "carrier", &carrier))
        carrier = UINT64_MAX;
    *sign = add_number(add_number(add_number(*sign, index), downs), carrier);
    return carrier == 1 ? HAS_CARRIER : NO_CARRIER;
}

static bool add_functions_netdev(uint64_t *sign, const char *address)
{
    char folder[SYSFS_PATH_SIZE];
    struct listing netdevs;
    TEXT_FORMAT(folder, SYSFS_PCI "/%s", address);
    sysfs_list(folder, "net", &netdevs);
    bool has_carrier = netdevs.count == 1 && add_netdev(sign, netdevs.entries[0]->d_name) == HAS_CARRIER;
    sysfs_list_free(&netdevs);
    return has_carrier;
}

/* Line errors are judged only once `show port` has told whether a link-down explains them. */
static uint64_t add_line_errors(uint64_t sign, const struct totals *totals)
{
    for (unsigned column = AMD_FIRST_COUNTER; column < amd_port_table.column_count; column++) {
        const char *key = amd_port_table.columns[column].key;
        uint64_t total = totals_value(totals, column);
        if (total && (strstr(key, "_bad") || strstr(key, "uncorrectable")))
            sign = add_number(sign, total);
    }
    return sign;
}

static bool is_warm(union amd_module module)
{
    int limit = module.warning_limit ?: module.alarm_limit;
    return limit && module.temperature >= limit - HEAT_MARGIN_DEGREES;
}

/* A netdev says nothing of a port that is down, nor of a second port on its function. */
static uint64_t sign_of_ports(const struct inventory *inventory, const struct card *card)
{
    uint64_t sign = NO_SIGN;
    size_t count = 0;
    bool any_lacks_function = false;
    for (const struct nic_port *port = inventory->ports; port < inventory->ports + inventory->port_count;
         port++) {
        if (!is_on(&port->member, card))
            continue;
        count++;
        any_lacks_function |= !*port->function;
        if (port->member.listed_by != (LISTED_BY_STATE | LISTED_BY_STATISTICS) ||
            port->member.oper_state != AMD_UP || is_warm(port->module) ||
            !add_functions_netdev(&sign, inventory_function_of(port, card)))
            return NO_SIGN;
        sign =
            add_number(add_number(hash_text(sign, port->member.id), port->speed_mbps), port->downs_reading);
        sign = add_line_errors(sign, &port->member.totals);
    }
    return count > 1 && any_lacks_function ? NO_SIGN : sign;
}

/* A LIF in a guest or a container has no netdev here. It is taken to be as it was only while it is idle. */
static uint64_t sign_of_lifs(const struct inventory *inventory, const struct card *card)
{
    char function[SYSFS_PATH_SIZE];
    uint64_t vfs;
    TEXT_FORMAT(function, SYSFS_PCI "/%s", card->ethernet_address);
    uint64_t sign = add_number(0, sysfs_read_u64(function, "sriov_numvfs", &vfs) ? 0 : vfs);
    for (size_t i = 0; i < inventory->port_count; i++)
        if (is_on(&inventory->ports[i].member, card))
            sign = add_number(sign, inventory->ports[i].member.oper_state);
    bool has_netdev = false;
    for (size_t i = 0; i < inventory->lif_count; i++) {
        const struct member *lif = &inventory->lifs[i].member;
        if (!is_on(lif, card))
            continue;
        if (lif->listed_by != (LISTED_BY_STATE | LISTED_BY_STATISTICS))
            return NO_SIGN;
        sign = add_number(hash_text(sign, lif->id), lif->oper_state);
        if (add_netdev(&sign, lif->name) != NO_NETDEV) {
            has_netdev = true;
            continue;
        }
        for (unsigned column = AMD_FIRST_COUNTER; column < amd_lif_table.column_count; column++)
            sign = add_number(sign, totals_value(&lif->totals, column));
    }
    return has_netdev ? sign : NO_SIGN;
}

uint64_t nic_sign_read(const struct inventory *inventory, const struct card *card, enum command command)
{
    return (command == SHOW_PORTS ? sign_of_ports : sign_of_lifs)(inventory, card);
}

void nic_sign_confirm(struct inventory *inventory, const struct card *card, enum command command,
                      int64_t expires_ms)
{
    bool are_ports = command == SHOW_PORTS;
    for (size_t i = 0; i < (are_ports ? inventory->port_count : inventory->lif_count); i++) {
        struct member *member = are_ports ? &inventory->ports[i].member : &inventory->lifs[i].member;
        if (is_on(member, card))
            member->state_expires_ms = expires_ms;
    }
}
