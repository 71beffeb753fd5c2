#include "fabric-snmpd/device/lldp_frame.h"

#include "fabric-snmpd/util/hash.h"
#include "fabric-snmpd/util/text.h"

#include <arpa/inet.h>
#include <string.h>

enum { END, CHASSIS_ID, PORT_ID, LIFETIME, PORT_DESCRIPTION, SYSTEM_NAME, CAPABILITIES = 7, TYPES_READ };
/* The subtypes of the two IDs. In both, that of a network address is the next one. */
enum { CHASSIS_MAC = 4, PORT_MAC = 3 };

struct field {
    const uint8_t *bytes;
    size_t size;
};

/* Finds the first field of each type. The three that a frame must have come first, in their order. */
static bool split(const uint8_t *bytes, size_t size, struct field fields[TYPES_READ])
{
    for (unsigned count = 0; size >= 2; count++) {
        unsigned type = bytes[0] >> 1;
        size_t length = (size_t)(bytes[0] & 1) << 8 | bytes[1];
        if (type == END)
            break;
        if (length > size - 2 || (count < LIFETIME ? type != count + 1 : type <= LIFETIME))
            return false;
        if (type < TYPES_READ && !fields[type].bytes)
            fields[type] = (struct field){bytes + 2, length};
        bytes += 2 + length;
        size -= 2 + length;
    }
    return fields[CHASSIS_ID].size >= 2 && fields[PORT_ID].size >= 2 && fields[LIFETIME].size >= 2;
}

static bool is_printable(const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (bytes[i] < ' ' || bytes[i] > '~')
            return false;
    return true;
}

/* Writes an ID as people know it. Returns whether it is a name, and no address. */
static bool describe_id(struct field id, unsigned mac_subtype, char text[NODE_TEXT_SIZE])
{
    enum { IPV4 = 1, IPV6 = 2 };
    const uint8_t subtype = id.bytes[0], *value = id.bytes + 1;
    size_t size = id.size - 1;
    if (subtype == mac_subtype + 1 && ((*value == IPV4 && size == 5) || (*value == IPV6 && size == 17))) {
        inet_ntop(*value == IPV4 ? AF_INET : AF_INET6, value + 1, text, NODE_TEXT_SIZE);
        return false;
    }
    /* Some switches end a text with a zero, and some write a MAC address as text. */
    *text = '\0';
    if ((subtype != mac_subtype || size != ETH_ALEN) && is_printable(value, size - !value[size - 1]))
        text_copy_field(text, NODE_TEXT_SIZE, value, size);
    if (*text)
        return subtype != mac_subtype;
    for (size_t i = 0; i < MIN(size, NODE_TEXT_SIZE / 3); i++)
        text_append(text, NODE_TEXT_SIZE, "%s%02x", i ? ":" : "", value[i]);
    return false;
}

/*
 * Where the ID is an address, as lldpd's is, or an SNMP index, as that of Junos is, the description holds the
 * port's name. But an operator may have put any remark there, so it is taken only if it looks like a name.
 */
static void name_port(const struct field fields[TYPES_READ], char port[NODE_TEXT_SIZE])
{
    char description[NODE_TEXT_SIZE];
    text_copy_field(description, sizeof description, fields[PORT_DESCRIPTION].bytes,
                    fields[PORT_DESCRIPTION].size);
    bool is_name = describe_id(fields[PORT_ID], PORT_MAC, port);
    bool is_number = !port[strspn(port, "0123456789")];
    if (*description && !strchr(description, ' ') && (!is_name || (is_number && strchr(description, '/'))))
        memcpy(port, description, sizeof description);
}

static bool is_factory_name(const char *name)
{
    static const char *const names[] = {"", "localhost", "(none)", "switch", "sonic", "cumulus"};
    return text_is_one_of(name, strcspn(name, "."), names, COUNT_OF(names));
}

/* The second pair of bytes has what it is being used as. */
static enum node_kind find_kind(struct field capabilities)
{
    enum { BRIDGE = 0x04, ROUTER = 0x10, STATION = 0x80 };
    unsigned enabled = capabilities.size >= 4 ? capabilities.bytes[3] : 0;
    if (enabled & BRIDGE)
        return NODE_SWITCH;
    return enabled & ROUTER ? NODE_ROUTER : enabled & STATION ? NODE_HOST : NODE_NONE;
}

bool lldp_frame_decode(const uint8_t *bytes, size_t size, struct lldp_frame *frame)
{
    static const uint8_t address[] = {LLDP_NEAREST_BRIDGE};
    struct field fields[TYPES_READ] = {{0}};
    if (size < ETH_HLEN || memcmp(bytes, address, ETH_ALEN) != 0 ||
        (bytes[ETH_HLEN - 2] << 8 | bytes[ETH_HLEN - 1]) != LLDP_ETHERTYPE ||
        !split(bytes + ETH_HLEN, size - ETH_HLEN, fields))
        return false;
    const struct field chassis = fields[CHASSIS_ID], port = fields[PORT_ID];
    *frame = (struct lldp_frame){.sender = {.chassis = hash_bytes(0, chassis.bytes, chassis.size) ?: 1,
                                            .port_id = hash_bytes(0, port.bytes, port.size) ?: 1,
                                            .port_id_type = port.bytes[0],
                                            .kind = (uint8_t)find_kind(fields[CAPABILITIES])},
                                 .lifetime_s =
                                     (uint16_t)(fields[LIFETIME].bytes[0] << 8 | fields[LIFETIME].bytes[1])};
    memcpy(frame->source, bytes + ETH_ALEN, ETH_ALEN);
    if (chassis.bytes[0] == CHASSIS_MAC && chassis.size == 1 + ETH_ALEN)
        memcpy(frame->chassis_mac, chassis.bytes + 1, ETH_ALEN);
    struct lldp_sender *sender = &frame->sender;
    text_copy_field(sender->name, sizeof sender->name, fields[SYSTEM_NAME].bytes, fields[SYSTEM_NAME].size);
    frame->has_own_name = !is_factory_name(sender->name);
    if (!frame->has_own_name)
        describe_id(chassis, CHASSIS_MAC, sender->name);
    name_port(fields, sender->port);
    return true;
}
