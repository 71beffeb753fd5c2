#include "codec.h"

#include "payload.h"

#include <infiniband/mad.h>
#include <string.h>

enum { HEADER_BYTES = 24, DATA_OFFSET = 64, OPA_VERSION = 0x80, OPA_REQUEST_BYTES = 40 };
enum { STATUS_BUSY = 1, STATUS_REDIRECT = 2, STATUS_DIRECTION = 0x8000, METHOD_RESPONSE = 0x81 };

static const struct {
    const char *name;
    uint16_t attribute;
    uint16_t reply_bytes; /* the least that holds every field that is read */
} requests[PMA_REQUEST_COUNT] = {
    [PMA_PORT_INFO] = {"PortInfo", IB_ATTR_PORT_INFO, DATA_OFFSET + 64},
    [PMA_CLASS_INFO] = {"ClassPortInfo", CLASS_PORT_INFO, DATA_OFFSET + 40},
    [PMA_COUNTERS] = {"PortCounters", IB_GSI_PORT_COUNTERS, DATA_OFFSET + 44},
    [PMA_EXTENDED] = {"PortCountersExtended", IB_GSI_PORT_COUNTERS_EXT, DATA_OFFSET + 72},
    [PMA_OPA_STATUS] = {"PortStatus", 0x40, OPA_STATUS_BYTES},
    [PMA_CLEAR] = {"clearing PortCounters", IB_GSI_PORT_COUNTERS, HEADER_BYTES},
};

const char *codec_name(enum pma_request request)
{
    return requests[request].name;
}

static uint8_t class_of(enum pma_request request)
{
    return request == PMA_PORT_INFO ? IB_SMI_DIRECT_CLASS : IB_PERFORMANCE_CLASS;
}

size_t codec_encode(const struct pma_query *query, enum pma_request request, uint8_t *mad)
{
    uint8_t *data = mad + DATA_OFFSET;
    uint32_t version = request == PMA_OPA_STATUS ? OPA_VERSION : 1;
    memset(mad, 0, IB_MAD_BYTES);
    mad_set_field(mad, 0, IB_MAD_BASEVER_F, version);
    mad_set_field(mad, 0, IB_MAD_MGMTCLASS_F, class_of(request));
    mad_set_field(mad, 0, IB_MAD_CLASSVER_F, version);
    mad_set_field(mad, 0, IB_MAD_METHOD_F, request == PMA_CLEAR ? IB_MAD_METHOD_SET : IB_MAD_METHOD_GET);
    mad_set_field64(mad, 0, IB_MAD_TRID_F, query->exchanges[request].transaction);
    mad_set_field(mad, 0, IB_MAD_ATTRID_F, requests[request].attribute);

    switch (request) {
    case PMA_PORT_INFO: /* by a directed route of no hops, which needs no LID */
        mad_set_field(mad, 0, IB_MAD_ATTRMOD_F, query->target.port);
        mad_set_field(mad, 0, IB_DRSMP_DRSLID_F, PERMISSIVE_LID);
        mad_set_field(mad, 0, IB_DRSMP_DRDLID_F, PERMISSIVE_LID);
        break;
    case PMA_OPA_STATUS: /* one port, no virtual lanes */
        mad_set_field(mad, 0, IB_MAD_ATTRMOD_F, 1U << 24);
        mad[HEADER_BYTES] = query->target.port;
        return OPA_REQUEST_BYTES;
    case PMA_CLASS_INFO:
        break;
    default:
        mad_set_field(data, 0, IB_PC_PORT_SELECT_F, query->target.port);
        if (request == PMA_CLEAR) {
            mad_set_field(data, 0, IB_PC_COUNTER_SELECT_F, query->clear_select & 0xffff);
            mad_set_field(data, 0, IB_PC_COUNTER_SELECT2_F, query->clear_select >> 16);
        }
    }
    return IB_MAD_BYTES;
}

uint32_t codec_transaction(const uint8_t *mad, size_t size)
{
    return size < HEADER_BYTES ? 0 : (uint32_t)big_endian(mad + 12, 4);
}

/* The payload of a redirection is a ClassPortInfo. One that names only a GID is not followed. */
static enum reply redirect(struct pma_exchange *exchange, uint8_t *data)
{
    uint32_t lid = mad_get_field(data, 0, IB_CPI_REDIRECT_LID_F);
    if (!lid)
        return REPLY_REFUSED;
    exchange->lid = (uint16_t)lid;
    exchange->queue_pair = mad_get_field(data, 0, IB_CPI_REDIRECT_QP_F);
    exchange->queue_key = mad_get_field(data, 0, IB_CPI_REDIRECT_QKEY_F);
    exchange->service_level = (uint8_t)mad_get_field(data, 0, IB_CPI_REDIRECT_SL_F);
    return REPLY_AGAIN;
}

/* mlx5's driver leaves the port number in its replies at 0. */
static bool is_for_port(const struct pma_query *query, uint8_t port)
{
    return port == 0 || port == query->target.port;
}

static bool decode_payload(struct pma_query *query, enum pma_request request, uint8_t *mad, size_t size)
{
    uint8_t *data = mad + DATA_OFFSET;
    struct pma_capabilities *capabilities = &query->memory->capabilities;
    switch (request) {
    case PMA_PORT_INFO:
        query->port_info = payload_port_info(data);
        return true;
    case PMA_CLASS_INFO:
        *capabilities = payload_class_info(data);
        return true;
    case PMA_COUNTERS:
    case PMA_EXTENDED:
        if (!is_for_port(query, data[1]) ||
            (request == PMA_EXTENDED && capabilities->wide_errors && size < DATA_OFFSET + WIDE_ERRORS_BYTES))
            return false;
        payload_counters(data, request == PMA_EXTENDED, capabilities, &query->sample);
        return true;
    case PMA_OPA_STATUS:
        if (!is_for_port(query, mad[HEADER_BYTES]))
            return false;
        payload_opa_status(mad, &query->sample);
        return true;
    default:
        return true;
    }
}

enum reply codec_decode(struct pma_query *query, enum pma_request request, const uint8_t *mad, size_t size,
                        unsigned *status)
{
    /* libibmad's getters take no const, and read whole words. */
    uint8_t copy[IB_MAD_BYTES] = {0};
    memcpy(copy, mad, MIN(size, sizeof copy));
    *status = (unsigned)big_endian(copy + 4, 2) & ~(unsigned)STATUS_DIRECTION;
    if (size < HEADER_BYTES || copy[1] != class_of(request) || copy[3] != METHOD_RESPONSE)
        return REPLY_MALFORMED;
    if (*status == STATUS_BUSY)
        return REPLY_AGAIN;
    if (*status == STATUS_REDIRECT && request != PMA_PORT_INFO && !query->target.is_omni_path &&
        size >= requests[PMA_CLASS_INFO].reply_bytes)
        return redirect(&query->exchanges[request], copy + DATA_OFFSET);
    if (*status)
        return REPLY_REFUSED;
    if (mad_get_field(copy, 0, IB_MAD_ATTRID_F) != requests[request].attribute ||
        size < requests[request].reply_bytes)
        return REPLY_MALFORMED;
    return decode_payload(query, request, copy, size) ? REPLY_GOOD : REPLY_MALFORMED;
}
