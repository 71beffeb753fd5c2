#include "fabric-snmpd/mad/pma.h"

#include <infiniband/mad.h>

/* What the PMA must offer for a counter's 64-bit field to be valid. */
enum needs { EXTENDED, CAST, WIDE_ERRORS };

enum { AT_PORT_SELECT = 1, AT_COUNTER_SELECT = 2, AT_COUNTER_SELECT2 = 18, AT_TICK = 2, AT_MTU_DISCARDS = 6 };
enum { CLASS_INFO_BYTES = 40, NARROW_BYTES = 44, EXTENDED_BYTES = 72, WIDE_ERRORS_BYTES = 176 };

/*
 * In the order of PortCounters' select bits. A place in PortCounters is in bits, and one in
 * PortCountersExtended in bytes. libibmad has names for them, but takes a field apart byte by byte.
 */
// clang-format off
static const struct pma_field {
    enum port_counter counter;
    uint16_t narrow_at;
    uint8_t bits, wide_at;
    enum needs needs;
} fields[] = {
    {PORT_SYMBOL_ERRORS,           32, 16,  72, WIDE_ERRORS},
    {PORT_LINK_RECOVERIES,         48,  8,  80, WIDE_ERRORS},
    {PORT_LINK_DOWNED,             56,  8,  88, WIDE_ERRORS},
    {PORT_RCV_ERRORS,              64, 16,  96, WIDE_ERRORS},
    {PORT_RCV_REMOTE_ERRORS,       80, 16, 104, WIDE_ERRORS},
    {PORT_RCV_RELAY_ERRORS,        96, 16, 112, WIDE_ERRORS},
    {PORT_XMIT_DISCARDS,          112, 16, 120, WIDE_ERRORS},
    {PORT_XMIT_CONSTRAINT_ERRORS, 128,  8, 128, WIDE_ERRORS},
    {PORT_RCV_CONSTRAINT_ERRORS,  136,  8, 136, WIDE_ERRORS},
    {PORT_INTEGRITY_ERRORS,       152,  4, 144, WIDE_ERRORS},
    {PORT_OVERRUNS,               156,  4, 152, WIDE_ERRORS},
    {PORT_VL15_DROPPED,           176, 16, 160, WIDE_ERRORS},
    {PORT_XMIT_DATA,              192, 32,   8, EXTENDED},
    {PORT_RCV_DATA,               224, 32,  16, EXTENDED},
    {PORT_XMIT_PACKETS,           256, 32,  24, EXTENDED},
    {PORT_RCV_PACKETS,            288, 32,  32, EXTENDED},
    {PORT_XMIT_WAIT,              320, 32, 168, WIDE_ERRORS},
    {PORT_XMIT_UNICAST,             0,  0,  40, CAST},
    {PORT_RCV_UNICAST,              0,  0,  48, CAST},
    {PORT_XMIT_MULTICAST,           0,  0,  56, CAST},
    {PORT_RCV_MULTICAST,            0,  0,  64, CAST},
};
// clang-format on

uint32_t pma_clear_select(enum port_counter counter)
{
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (fields[i].counter == counter && fields[i].bits)
            return 1U << i;
    return 0;
}

struct request pma_ask_clear(struct destination to, uint8_t port, uint32_t select)
{
    return (struct request){"clearing PortCounters",
                            CLASS_PMA,
                            .is_set = true,
                            .attribute = IB_GSI_PORT_COUNTERS,
                            .data = {[AT_PORT_SELECT] = port,
                                     [AT_COUNTER_SELECT] = (uint8_t)(select >> 8),
                                     (uint8_t)select,
                                     [AT_COUNTER_SELECT2] = (uint8_t)(select >> 16)},
                            .to = to};
}

struct request pma_ask_class_info(struct destination to)
{
    return (struct request){"ClassPortInfo", CLASS_PMA, .attribute = PMA_CLASS_PORT_INFO,
                            .reply_bytes = MAD_DATA_OFFSET + CLASS_INFO_BYTES, .to = to};
}

struct pma_capabilities pma_decode_class_info(struct reply *reply)
{
    uint8_t *data = reply->mad + MAD_DATA_OFFSET;
    uint32_t mask = mad_get_field(data, 0, IB_CPI_CAPMASK_F);
    uint32_t mask2 = mad_get_field(data, 0, IB_CPI_CAPMASK2_F);
    bool extended = mask & (1U << 9 | 1U << 10);
    return (struct pma_capabilities){
        .known = true,
        .extended = extended,
        .cast = mask & 1U << 9,
        .wide_errors = extended && mask2 & 1U << 1,
        .xmit_wait = mask & 1U << 12,
        .all_ports = mask & 1U << 8,
    };
}

struct request pma_ask_counters(struct destination to, uint8_t port, enum counter_source source,
                                const struct pma_capabilities *capabilities)
{
    struct request request = {"PortCounters",
                              CLASS_PMA,
                              .attribute = IB_GSI_PORT_COUNTERS,
                              .reply_bytes = MAD_DATA_OFFSET + NARROW_BYTES,
                              .data[AT_PORT_SELECT] = port,
                              .to = to};
    if (source == SOURCE_WIDE_MAD) {
        request.name = "PortCountersExtended";
        request.attribute = IB_GSI_PORT_COUNTERS_EXT;
        request.reply_bytes =
            MAD_DATA_OFFSET + (capabilities->wide_errors ? WIDE_ERRORS_BYTES : EXTENDED_BYTES);
    }
    return request;
}

static uint64_t narrow_value(const uint8_t *data, const struct pma_field *field)
{
    uint64_t bytes = big_endian(data + field->narrow_at / 8, howmany(field->bits, 8U));
    return bytes >> (-(unsigned)(field->narrow_at + field->bits) % 8) & reading_maximum(field->bits);
}

bool pma_decode_counters(struct reply *reply, uint8_t port, const struct pma_capabilities *capabilities,
                         struct sample *sample)
{
    const uint8_t *data = reply->mad + MAD_DATA_OFFSET;
    const bool offered[] = {
        [EXTENDED] = capabilities->extended,
        [CAST] = capabilities->cast,
        [WIDE_ERRORS] = capabilities->wide_errors,
    };
    /* mlx5's driver leaves the port number in its replies at 0. */
    if (data[AT_PORT_SELECT] && data[AT_PORT_SELECT] != port) {
        reply->kind = REPLY_MALFORMED;
        return false;
    }
    for (const struct pma_field *field = fields; field < fields + COUNT_OF(fields); field++) {
        if (field->counter == PORT_XMIT_WAIT && !capabilities->xmit_wait)
            continue;
        /* Narrow traffic counters fill in seconds, so they never stand in for wide ones that failed. */
        bool narrow_will_do = field->bits && !(field->needs == EXTENDED && capabilities->extended);
        if (sample->source == SOURCE_WIDE_MAD && offered[field->needs])
            sample_add(sample, field->counter, big_endian(data + field->wide_at, 8), 64);
        else if (sample->source == SOURCE_NARROW_MAD && narrow_will_do)
            sample_add(sample, field->counter, narrow_value(data, field), field->bits);
    }
    return true;
}

struct request pma_ask_tick(struct destination to)
{
    return (struct request){"PortSamplesControl",
                            CLASS_PMA,
                            .attribute = IB_GSI_PORT_SAMPLES_CONTROL,
                            .reply_bytes = MAD_DATA_OFFSET + AT_TICK + 1,
                            .data[AT_PORT_SELECT] = 1,
                            .to = to};
}

uint8_t pma_decode_tick(const struct reply *reply)
{
    return reply->mad[MAD_DATA_OFFSET + AT_TICK];
}

struct request pma_ask_discards(struct destination to, uint8_t port)
{
    return (struct request){"PortXmitDiscardDetails",
                            CLASS_PMA,
                            .attribute = IB_GSI_PORT_XMIT_DISCARD_DETAILS,
                            .reply_bytes = MAD_DATA_OFFSET + AT_MTU_DISCARDS + 6,
                            .data[AT_PORT_SELECT] = port,
                            .to = to};
}

struct pma_discards pma_decode_discards(const struct reply *reply)
{
    const uint8_t *counts = reply->mad + MAD_DATA_OFFSET + AT_MTU_DISCARDS;
    return (struct pma_discards){(uint16_t)big_endian(counts, 2), (uint16_t)big_endian(counts + 2, 2),
                                 (uint16_t)big_endian(counts + 4, 2)};
}
