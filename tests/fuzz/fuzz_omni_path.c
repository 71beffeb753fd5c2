/* Omni-Path's MAD decoders. The first byte chooses the request, and the second how many ports; the rest is
 * the reply, whose header is mended so that the decoders are reached. */
#include "fuzz.h"

#include "fabric-snmpd/mad/opa.h"
#include "fabric-snmpd/mad/opa_smp.h"

#include <stdlib.h>
#include <string.h>

enum { STATUS, LANES, DATA, ERRORS, NODE_INFO, DESCRIPTION, MANAGER, STATES, PORT_INFO, CABLE, KINDS };

static void check_sample(const struct sample *sample, uint8_t quality)
{
    require(quality <= 5);
    for (size_t i = 0; i < sample->count; i++)
        require(sample->readings[i].value <= reading_maximum(sample->readings[i].bits));
}

static void check_counters(unsigned kind, struct reply *reply, unsigned count)
{
    struct sample sample;
    struct detail_sample details = {0};
    enum opa_group group = kind == DATA ? OPA_DATA_COUNTERS : OPA_ERROR_COUNTERS;
    uint8_t quality = 0;
    sample_start(&sample, SOURCE_WIDE_MAD, 1);
    if (kind == STATUS) {
        require(opa_decode_port_status(reply, 1, &sample, &quality) || !sample.count);
    } else if (kind == LANES) {
        opa_decode_lane_status(reply, &details);
        require(details.count == 0 || details.count == 72);
    } else if (opa_check_group(reply, group, 1, count)) {
        opa_decode_group(reply, group, count - 1, &sample, &quality);
        require(sample.count == (kind == DATA ? 15 : 12));
    }
    check_sample(&sample, quality);
}

static void check_port_info(const struct reply *reply)
{
    char text[48];
    struct port_address address = opa_decode_address(reply);
    struct link_status status = opa_decode_status(reply, &address);
    struct opa_reasons reasons = opa_decode_reasons(reply);
    require(address.lid < 0xc000 && address.sm_lid < 0xc000 && !(address.lid && address.has_high_lid));
    require(status.state <= LINK_ACTIVE && status.rate_mbps <= (status.state > LINK_DOWN ? 400000 : 0));
    require(opa_decode_setup(reply).admin_speed_mbps <= 400000);
    opa_describe_down_reason(opa_decode_neighbour(reply).down_reason, text, sizeof text);
    require_printable(text, sizeof text - 2);
    require_printable(opa_explain_down(&reasons) ?: "", 48);
    require(!opa_explain_initialize(&reasons) || status.state == LINK_INITIALIZE);
}

static void check_smp(unsigned kind, struct reply *reply, unsigned count)
{
    struct node_info node;
    char text[NODE_DESCRIPTION_SIZE];
    if (kind == NODE_INFO && opa_decode_node_info(reply, &node)) {
        require(node.guid && node.kind && node.port <= node.port_count && node.port_count < UINT8_MAX);
    } else if (kind == DESCRIPTION || kind == CABLE) {
        smp_take_description(opa_data(reply), text);
        require_printable(text, sizeof text - 1);
    } else if (kind == MANAGER) {
        opa_decode_master(reply);
    } else if (kind == STATES) {
        struct opa_state state = opa_decode_state(reply, count - 1);
        require(state.state <= LINK_ACTIVE && state.lanes <= 4);
    } else if (kind == PORT_INFO) {
        check_port_info(reply);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2 + MAD_HEADER_BYTES)
        return 0;
    unsigned kind = (data[0] & 15U) % KINDS, count = data[1] % opa_ports_in_a_reply(OPA_DATA_COUNTERS) + 1;
    const struct destination to = {.lid = data[0] >> 7};
    struct request requests[KINDS] = {opa_ask_port_status(to, 1),
                                      opa_ask_lane_status(to, 1),
                                      opa_ask_group(to, OPA_DATA_COUNTERS, 1, count),
                                      opa_ask_group(to, OPA_ERROR_COUNTERS, 1, count),
                                      opa_ask_node_info(to),
                                      opa_ask_description(to),
                                      opa_ask_manager(to),
                                      opa_ask_states(to, 1, count),
                                      opa_ask_port_info(to, 1),
                                      opa_ask_cable_info(to, 1, 0, 128, MOST_CABLE_INFO_BYTES)};
    uint8_t header[IB_MAD_BYTES], *mad = malloc(size -= 2);
    require(mad);
    request_encode(&requests[kind], 1, header);
    header[MAD_AT_METHOD] |= 0x80;
    memcpy(memcpy(mad, data + 2, size), header, MAD_HEADER_BYTES);
    struct reply reply;
    reply_decode(&reply, &requests[kind], mad, size);
    if (reply.kind == REPLY_GOOD)
        (kind <= ERRORS ? check_counters : check_smp)(kind, &reply, count);
    free(mad);
    return 0;
}
