#include "fabric-snmpd/mad/opa_smp.h"

/* A modifier has a count of ports, and the first one's number. */
enum { ONE_PORT = 1 << 24 };

static unsigned data_offset(enum request_class kind)
{
    return kind == CLASS_OPA_SMP ? OPA_SMP_DATA_OFFSET : OPA_BY_LID_DATA_OFFSET;
}

static struct request ask(const char *name, struct destination to, uint16_t attribute, uint32_t modifier,
                          unsigned bytes)
{
    enum request_class kind = to.lid ? CLASS_OPA_SMP_BY_LID : CLASS_OPA_SMP;
    return (struct request){name,
                            kind,
                            .attribute = attribute,
                            .reply_bytes = (uint16_t)(data_offset(kind) + bytes),
                            .modifier = modifier,
                            .to = to};
}

const uint8_t *opa_data(const struct reply *reply)
{
    bool is_directed = reply->mad[MAD_AT_CLASS] == class_traits[CLASS_OPA_SMP].number;
    return (reply->whole ?: reply->mad) + data_offset(is_directed ? CLASS_OPA_SMP : CLASS_OPA_SMP_BY_LID);
}

struct request opa_ask_node_info(struct destination to)
{
    enum { NODE_INFO_BYTES = 44 };
    return ask("NodeInfo", to, SMP_NODE_INFO, 0, NODE_INFO_BYTES);
}

bool opa_decode_node_info(struct reply *reply, struct node_info *node)
{
    enum {
        AT_KIND = 2,
        AT_PORT_COUNT = 3,
        AT_GUID = 16,
        AT_PORT_GUID = 24,
        AT_DEVICE = 34,
        AT_PORT = 40,
        AT_VENDOR = 41
    };
    const uint8_t *data = opa_data(reply);
    *node = (struct node_info){
        .guid = big_endian(data + AT_GUID, 8),
        .port_guid = big_endian(data + AT_PORT_GUID, 8),
        .vendor_id = (uint32_t)big_endian(data + AT_VENDOR, 3),
        .device_id = (uint32_t)big_endian(data + AT_DEVICE, 2),
        .kind = data[AT_KIND] <= NODE_SWITCH ? data[AT_KIND] : NODE_NONE,
        .port_count = data[AT_PORT_COUNT],
        .port = data[AT_PORT],
    };
    return smp_check_node(reply, node);
}

struct request opa_ask_description(struct destination to)
{
    return ask("NodeDescription", to, SMP_NODE_DESCRIPTION, 0, NODE_DESCRIPTION_BYTES);
}

enum { AT_MANAGER_STATE = 25 };

struct request opa_ask_manager(struct destination to)
{
    return ask("SMInfo", to, SMP_SM_INFO, 0, AT_MANAGER_STATE + 1);
}

uint64_t opa_decode_master(const struct reply *reply)
{
    const uint8_t *data = opa_data(reply);
    return (data[AT_MANAGER_STATE] & 15) == MANAGER_IS_MASTER ? big_endian(data, 8) : 0;
}

/* A port's state has two words in both attributes that hold it. */

enum { PORT_STATE_BYTES = 8, STATE_AT_OFFLINE_REASON = 1, STATE_AT_STATES = 3, STATE_AT_LANES = 4 };

/* The four bits stand for 1 to 4 lanes, or for the four speeds. Returns which is the highest, or 0. */
static uint8_t highest_of(uint64_t mask)
{
    return mask & 15 ? (uint8_t)(32 - __builtin_clz(mask & 15)) : 0;
}

static struct opa_state decode_state(const uint8_t *states, const uint8_t *lanes)
{
    uint8_t state = states[STATE_AT_STATES] & 15;
    uint8_t sending = highest_of(big_endian(lanes, 2)), receiving = highest_of(big_endian(lanes + 2, 2));
    return (struct opa_state){state <= LINK_ACTIVE ? state : LINK_UNKNOWN, states[STATE_AT_STATES] >> 4,
                              MIN(sending, receiving), sending,
                              state == LINK_DOWN ? states[STATE_AT_OFFLINE_REASON] & 15 : 0};
}

struct request opa_ask_states(struct destination to, unsigned first, unsigned count)
{
    return ask("PortStateInfo", to, OPA_PORT_STATE_INFO, count * ONE_PORT | first, count * PORT_STATE_BYTES);
}

struct opa_state opa_decode_state(const struct reply *reply, size_t position)
{
    const uint8_t *data = opa_data(reply) + position * PORT_STATE_BYTES;
    return decode_state(data, data + STATE_AT_LANES);
}

/* Each of the speeds and the widths has three words: supported, enabled and active. */
enum {
    AT_LID = 0,
    AT_STATE = 16,
    AT_PORT_TYPE = 20,
    AT_INIT_REASON = 24,
    AT_FAR_PORT = 44,
    AT_DOWN_REASON = 45,
    AT_FAR_DOWN_REASON = 46,
    AT_SPEEDS = 48,
    AT_WIDTHS = 54,
    AT_LANES = 64,
    AT_SM_LID = 108,
    AT_PREFIX = 120,
    AT_MTU = 128,
    AT_FAR_KIND = 236,
};
enum { SUPPORTED = 0, ENABLED = 2, ACTIVE = 4 };

struct request opa_ask_port_info(struct destination to, uint8_t port)
{
    return ask("PortInfo", to, OPA_PORT_INFO, ONE_PORT | port, AT_FAR_KIND + 1);
}

struct opa_neighbour opa_decode_neighbour(const struct reply *reply)
{
    const uint8_t *data = opa_data(reply);
    uint64_t guid = big_endian(data + OPA_PORT_INFO_AT_FAR_GUID, 8);
    return (struct opa_neighbour){
        {guid, guid, (data[AT_FAR_KIND] & 3) == 1 ? NODE_SWITCH : NODE_HOST, .port = data[AT_FAR_PORT]},
        data[AT_DOWN_REASON],
        data[AT_FAR_DOWN_REASON]};
}

struct port_address opa_decode_address(const struct reply *reply)
{
    const uint8_t *data = opa_data(reply);
    uint64_t lid = big_endian(data + AT_LID, 4);
    return (struct port_address){.subnet_prefix = big_endian(data + AT_PREFIX, 8),
                                 .lid = unicast_lid(lid),
                                 .sm_lid = unicast_lid(big_endian(data + AT_SM_LID, 4)),
                                 .has_high_lid = lid >= FIRST_MULTICAST_LID && lid != UINT32_MAX};
}

static uint32_t lane_mbps(uint64_t speeds)
{
    enum { SLOWEST_MBPS = 12500 };
    return highest_of(speeds) ? SLOWEST_MBPS << (highest_of(speeds) - 1) : 0;
}

static uint64_t both(const uint8_t *words)
{
    return big_endian(words + SUPPORTED, 2) & big_endian(words + ENABLED, 2);
}

struct link_status opa_decode_status(const struct reply *reply, const struct port_address *address)
{
    const uint8_t *data = opa_data(reply);
    struct opa_state state = decode_state(data + AT_STATE, data + AT_LANES);
    struct link_status status = {state.state, .lid = address->lid, address->sm_lid, state.physical_state};
    if (status.state > LINK_DOWN) {
        status.lanes = state.lanes ?: highest_of(big_endian(data + AT_WIDTHS + ACTIVE, 2));
        status.rate_mbps = status.lanes * lane_mbps(big_endian(data + AT_SPEEDS + ACTIVE, 2));
    }
    return status;
}

struct link_setup opa_decode_setup(const struct reply *reply)
{
    static const uint16_t mtus[16] = {0, 256, 512, 1024, 2048, 4096, 8192, 10240};
    const uint8_t *data = opa_data(reply);
    uint64_t widths = both(data + AT_WIDTHS) & 15;
    bool is_configured = decode_state(data + AT_STATE, data + AT_LANES).state >= LINK_ARMED;
    return (struct link_setup){
        .admin_speed_mbps = highest_of(widths) * lane_mbps(both(data + AT_SPEEDS)),
        .supported_lane_mbps = lane_mbps(big_endian(data + AT_SPEEDS + SUPPORTED, 2)),
        .mtu = is_configured ? mtus[data[AT_MTU] >> 4] : 0,
        .widths = (uint16_t)(widths << 1),
    };
}

struct opa_reasons opa_decode_reasons(const struct reply *reply)
{
    enum { QSFP = 4 };
    const uint8_t *data = opa_data(reply);
    struct opa_state state = decode_state(data + AT_STATE, data + AT_LANES);
    return (struct opa_reasons){data[AT_DOWN_REASON], data[AT_FAR_DOWN_REASON], state.offline_reason,
                                state.state == LINK_INITIALIZE ? data[AT_INIT_REASON] >> 4 : 0,
                                .has_cage = (data[AT_PORT_TYPE] & 15) == QSFP};
}

/* The numbers are those of Linux's opa_port_info.h. Those below 32 are kinds of bad packet. */
static const char *name_down_reason(unsigned reason)
{
    enum { FIRST_NAMED = 32 };
    return reason && reason < FIRST_NAMED
               ? "a receive error"
               : label_name(LABELS({32, "buffer overrun"}, {33, "unknown"}, {35, "reboot"},
                                   {36, "the neighbour gave no reason"},
                                   {39, "bounced by the fabric manager"}, {40, "speed policy"},
                                   {41, "width policy"}, {49, "disconnected"}, {50, "no cable"},
                                   {51, "not installed"}, {52, "chassis configuration"},
                                   {54, "not installed from end to end"}, {56, "power policy"},
                                   {57, "link speed policy"}, {58, "link width policy"},
                                   {60, "switch management"}, {61, "disabled"}, {63, "transient"}),
                            reason);
}

void opa_describe_down_reason(uint8_t reason, char *text, size_t size)
{
    *text = '\0';
    if (reason)
        text_format(text, size, "%s (%u)", name_down_reason(reason) ?: "another", reason);
}

/* A reason for being offline is the lower half of a reason for going down. */
const char *opa_explain_down(const struct opa_reasons *reasons)
{
    enum { UNKNOWN = 33, NEIGHBOUR_UNKNOWN = 36, OFFLINE_REASONS = 48, TRANSIENT = 63 };
    const unsigned all[] = {reasons->offline ? OFFLINE_REASONS + reasons->offline : 0, reasons->down,
                            reasons->far_down};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (all[i] != UNKNOWN && all[i] != NEIGHBOUR_UNKNOWN && all[i] != TRANSIENT &&
            name_down_reason(all[i]))
            return name_down_reason(all[i]);
    return NULL;
}

const char *opa_explain_initialize(const struct opa_reasons *reasons)
{
    return label_name(LABELS({2, "it has been flapping"}, {8, "its speed or width is outside policy"},
                             {9, "it is quarantined"}, {10, "it has too few capabilities"}),
                      reasons->initialize);
}

/* CableInfo's modifier holds an address, at which the upper halves of the pages follow the lower half of the
 * first, and the size less one. */
enum { HALF_PAGE = 128, ADDRESS_SHIFT = 19, ADDRESS_MASK = 0xfff, SIZE_SHIFT = 13 };

struct request opa_ask_cable_info(struct destination to, uint8_t port, unsigned page, unsigned offset,
                                  unsigned size)
{
    return ask("CableInfo", to, OPA_CABLE_INFO,
               (page * HALF_PAGE + offset) << ADDRESS_SHIFT | (size - 1) << SIZE_SHIFT | port, size);
}

struct module_part opa_find_module_part(const uint8_t *request)
{
    unsigned modifier = (unsigned)big_endian(request + MAD_AT_MODIFIER, 4);
    unsigned address = modifier >> ADDRESS_SHIFT & ADDRESS_MASK, page = MAX(address / HALF_PAGE, 1) - 1;
    return (struct module_part){.page = page,
                                .offset = address - page * HALF_PAGE,
                                .size = (modifier >> SIZE_SHIFT) % MOST_CABLE_INFO_BYTES + 1,
                                .reply_offset = OPA_SMP_DATA_OFFSET};
}
