#include "fabric-snmpd/mad/request.h"

#include "fabric-snmpd/util/text.h"

#include <infiniband/mad.h>
#include <string.h>

enum { OPA_VERSION = 0x80, OPA_SHORTEST_BYTES = 40, CLASS_INFO_BYTES = MAD_DATA_OFFSET + 40 };
enum { METHOD_RESPONSE = 0x81 };

/* The kernel overwrites the first half of the transaction ID. */
enum { AT_OWN_TRANSACTION = MAD_AT_TRANSACTION + 4 };

const struct class_traits class_traits[CLASS_COUNT] = {
    [CLASS_SMP_BY_ROUTE] = {IB_SMI_DIRECT_CLASS, 1, true},
    [CLASS_SMP_BY_LID] = {IB_SMI_CLASS, 1, true},
    [CLASS_PMA] = {IB_PERFORMANCE_CLASS, 1, false},
    [CLASS_OPA_PMA] = {IB_PERFORMANCE_CLASS, OPA_VERSION, false},
    [CLASS_OPA_SMP] = {IB_SMI_DIRECT_CLASS, OPA_VERSION, true},
    [CLASS_OPA_SMP_BY_LID] = {IB_SMI_CLASS, OPA_VERSION, true},
    [CLASS_NVIDIA] = {0x0a, 1, false},
};

static void put_big_endian(uint8_t *bytes, size_t size, uint64_t value)
{
    for (; size--; value >>= 8)
        bytes[size] = (uint8_t)value;
}

/* Its MADs have no gap between header and data, and may end early, as the fabric manager's Gets do. Its LIDs
 * have 32 bits. */
static size_t encode_omni_path(const struct request *request, uint8_t *mad)
{
    const struct route *route = request->to.route;
    if (request->kind == CLASS_OPA_PMA) {
        memcpy(mad + MAD_HEADER_BYTES, request->data, sizeof request->data);
        return request->has_port_mask ? MAD_DATA_OFFSET : OPA_SHORTEST_BYTES;
    }
    if (request->kind == CLASS_OPA_SMP_BY_LID)
        return OPA_SHORTEST_BYTES;
    put_big_endian(mad + MAD_AT_ROUTE_LIDS, 8, UINT64_MAX);
    if (!route || !route->hops)
        return IB_MAD_BYTES;
    mad[MAD_AT_HOPS] = route->hops;
    memcpy(mad + OPA_MAD_AT_FIRST_HOP, route->ports, route->hops);
    return OPA_SMP_DATA_OFFSET;
}

size_t request_encode(const struct request *request, uint32_t transaction, uint8_t *mad)
{
    const struct class_traits *traits = &class_traits[request->kind];
    const struct route *route = request->to.route;
    memset(mad, 0, IB_MAD_BYTES);
    mad[MAD_AT_BASE_VERSION] = mad[MAD_AT_CLASS_VERSION] = traits->version;
    mad[MAD_AT_CLASS] = traits->number;
    mad[MAD_AT_METHOD] = request->is_set ? IB_MAD_METHOD_SET : IB_MAD_METHOD_GET;
    put_big_endian(mad + AT_OWN_TRANSACTION, 4, transaction);
    put_big_endian(mad + MAD_AT_ATTRIBUTE, 2, request->attribute);
    put_big_endian(mad + MAD_AT_MODIFIER, 4, request->modifier);
    if (traits->is_smp)
        put_big_endian(mad + MAD_AT_KEY, 8, request->m_key);
    if (traits->version == OPA_VERSION)
        return encode_omni_path(request, mad);
    memcpy(mad + (request->kind == CLASS_NVIDIA ? REGISTER_OFFSET : MAD_DATA_OFFSET), request->data,
           sizeof request->data);
    if (request->kind == CLASS_SMP_BY_ROUTE)
        put_big_endian(mad + MAD_AT_ROUTE_LIDS, 4, (uint32_t)PERMISSIVE_LID << 16 | PERMISSIVE_LID);
    if (request->kind == CLASS_SMP_BY_ROUTE && route) {
        mad[MAD_AT_HOPS] = route->hops;
        memcpy(mad + MAD_AT_FIRST_HOP, route->ports, route->hops);
    }
    return IB_MAD_BYTES;
}

uint32_t reply_transaction(const uint8_t *mad, size_t size)
{
    return size < MAD_HEADER_BYTES ? 0 : (uint32_t)big_endian(mad + AT_OWN_TRANSACTION, 4);
}

/* The data of a redirection is a ClassPortInfo. One that names only a GID is not followed. */
static enum reply_kind redirect(struct destination *to, uint8_t *data)
{
    uint32_t lid = mad_get_field(data, 0, IB_CPI_REDIRECT_LID_F);
    if (!lid)
        return REPLY_REFUSED;
    to->lid = (uint16_t)lid;
    to->queue_pair = mad_get_field(data, 0, IB_CPI_REDIRECT_QP_F);
    to->queue_key = mad_get_field(data, 0, IB_CPI_REDIRECT_QKEY_F);
    to->service_level = (uint8_t)mad_get_field(data, 0, IB_CPI_REDIRECT_SL_F);
    return REPLY_AGAIN;
}

static enum reply_kind judge(struct reply *reply, struct request *request, size_t size)
{
    uint8_t *mad = reply->mad;
    if (size < MAD_HEADER_BYTES || mad[MAD_AT_CLASS] != class_traits[request->kind].number ||
        mad[MAD_AT_METHOD] != METHOD_RESPONSE)
        return REPLY_MALFORMED;
    if (reply->status == MAD_STATUS_BUSY)
        return REPLY_AGAIN;
    if (reply->status == MAD_STATUS_REDIRECT && request->kind == CLASS_PMA && size >= CLASS_INFO_BYTES)
        return redirect(&request->to, mad + MAD_DATA_OFFSET);
    if (reply->status)
        return REPLY_REFUSED;
    bool is_whole =
        big_endian(mad + MAD_AT_ATTRIBUTE, 2) == request->attribute && size >= request->reply_bytes;
    return is_whole ? REPLY_GOOD : REPLY_MALFORMED;
}

void reply_decode(struct reply *reply, struct request *request, const uint8_t *mad, size_t size)
{
    size_t kept = MIN(size, sizeof reply->mad);
    memset(mempcpy(reply->mad, mad, kept), 0, sizeof reply->mad - kept);
    reply->status = (unsigned)big_endian(reply->mad + MAD_AT_STATUS, 2) & ~(unsigned)MAD_STATUS_DIRECTION;
    reply->error = 0;
    reply->whole = mad;
    reply->kind = judge(reply, request, size);
}

void reply_describe(const struct reply *reply, const struct request *request, char *text, size_t size)
{
    static const char *const causes[] = {[REPLY_AGAIN] = "still busy or redirected",
                                         [REPLY_MALFORMED] = "a short or malformed reply",
                                         [REPLY_SILENCE] = "no answer",
                                         [REPLY_NOT_SENT] = NULL};
    if (reply->kind == REPLY_REFUSED)
        text_format(text, size, "%s: refused (status 0x%04x)", request->name, reply->status);
    else
        text_format(text, size, "%s: %s", request->name, causes[reply->kind] ?: strerror(reply->error));
}
