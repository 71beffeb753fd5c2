/* InfiniBand's MAD decoders. The first byte chooses the request and what the PMA offers; the rest is the
 * reply. */
#include "fuzz.h"

#include "fabric-snmpd/mad/nvidia.h"
#include "fabric-snmpd/mad/pma.h"
#include "fabric-snmpd/mad/smp.h"

enum {
    PORT_INFO,
    CLASS_INFO,
    NARROW,
    WIDE,
    TICK,
    DISCARDS,
    MANAGER,
    NODE_INFO,
    DESCRIPTION,
    GENERAL_INFO,
    PRODUCT,
    KINDS
};

static void check_port_info(struct reply *reply)
{
    struct port_address address = smp_decode_address(reply);
    struct link_status status = smp_decode_status(reply, &address);
    require(address.lid < 0xc000 && smp_decode_setup(reply, &address).admin_speed_mbps <= 12 * 200000);
    require(status.state <= LINK_ACTIVE && status.rate_mbps <= (status.state > LINK_DOWN ? 12 * 200000 : 0));
}

static void check_node_info(struct reply *reply)
{
    struct node_info node;
    if (smp_decode_node_info(reply, &node))
        require(node.guid && node.kind && node.kind <= NODE_ROUTER && node.port <= node.port_count &&
                node.port_count < UINT8_MAX);
}

static void check_description(const struct reply *reply)
{
    char text[NODE_DESCRIPTION_SIZE];
    smp_decode_description(reply, text);
    require_printable(text, sizeof text - 1);
}

static void check_diagnostics(unsigned kind, const struct reply *reply)
{
    if (kind == TICK)
        pma_decode_tick(reply);
    else if (kind == DISCARDS)
        pma_decode_discards(reply);
    else if (kind == MANAGER)
        smp_decode_master(reply);
    else if (kind == GENERAL_INFO)
        require_printable(nvidia_decode_general_info(reply).board_id, 16);
    else
        require_printable(nvidia_decode_product(reply).model, 64);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size)
        return 0;
    unsigned kind = (data[0] & 15U) % KINDS;
    const struct pma_capabilities capabilities = {true,         data[0] & 16,  data[0] & 32,
                                                  data[0] & 64, data[0] & 128, false};
    const struct destination to = {0};
    struct request requests[KINDS] = {smp_ask_port_info(NULL, 1),
                                      pma_ask_class_info(to),
                                      pma_ask_counters(to, 1, SOURCE_NARROW_MAD, &capabilities),
                                      pma_ask_counters(to, 1, SOURCE_WIDE_MAD, &capabilities),
                                      pma_ask_tick(to),
                                      pma_ask_discards(to, 1),
                                      smp_ask_manager(1, NULL),
                                      smp_ask_node_info(NULL),
                                      smp_ask_description(NULL),
                                      nvidia_ask_general_info(to),
                                      nvidia_ask_product(to)};
    struct reply reply;
    reply_transaction(data + 1, size - 1);
    reply_decode(&reply, &requests[kind], data + 1, size - 1);
    if (reply.kind != REPLY_GOOD)
        return 0;
    require(reply.status == 0 && size > requests[kind].reply_bytes);

    struct sample sample;
    sample_start(&sample, kind == NARROW ? SOURCE_NARROW_MAD : SOURCE_WIDE_MAD, 1);
    if (kind > DESCRIPTION || (kind > WIDE && kind < NODE_INFO))
        check_diagnostics(kind, &reply);
    else if (kind == PORT_INFO)
        check_port_info(&reply);
    else if (kind == NODE_INFO)
        check_node_info(&reply);
    else if (kind == DESCRIPTION)
        check_description(&reply);
    else if (kind == CLASS_INFO)
        require(pma_decode_class_info(&reply).known);
    else
        require(pma_decode_counters(&reply, 1, &capabilities, &sample) || !sample.count);
    for (size_t i = 0; i < sample.count; i++)
        require(sample.readings[i].value <= reading_maximum(sample.readings[i].bits));
    return 0;
}
