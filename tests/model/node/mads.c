/* The umad devices of the modelled node, and what its cards and their switches answer. */
#include "node.h"

#include "fabric-snmpd/mad/request.h"
#include "fabric-snmpd/mad/umad_device.h"

#include <endian.h>
#include <errno.h>
#include <infiniband/mad.h>
#include <infiniband/umad.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_FD = 1000, MOST_QUEUED = 8 };

static struct queue {
    size_t count;
    _Alignas(uint64_t) uint8_t packets[MOST_QUEUED][sizeof(struct ib_user_mad) + IB_MAD_SIZE];
} queues[CARDS];

static void put(uint8_t *bytes, size_t size, uint64_t value)
{
    for (; size--; value >>= 8)
        bytes[size] = (uint8_t)value;
}

static uint64_t narrow(unsigned card, enum count count)
{
    return MIN(node->counts[card][count], count_narrow_limit(count));
}

static void answer_pma(unsigned card, unsigned attribute, uint8_t *data)
{
    static const uint8_t wide_at[COUNT_KINDS] = {
        [COUNT_SYMBOL] = 72,  [COUNT_RECOVERIES] = 80, [COUNT_DOWNS] = 88,
        [COUNT_RECEIVE] = 96, [COUNT_INTEGRITY] = 144, [COUNT_OVERRUNS] = 152};
    bool is_wide = !card_ratings[card].has_narrow_counters;
    if (attribute == IB_GSI_PORT_COUNTERS) {
        put(data + 4, 2, narrow(card, COUNT_SYMBOL));
        put(data + 6, 1, narrow(card, COUNT_RECOVERIES));
        put(data + 7, 1, narrow(card, COUNT_DOWNS));
        put(data + 8, 2, narrow(card, COUNT_RECEIVE));
        put(data + 19, 1, narrow(card, COUNT_INTEGRITY) << 4 | narrow(card, COUNT_OVERRUNS));
    } else if (attribute == IB_GSI_PORT_COUNTERS_EXT) {
        for (size_t at = 8; at <= 48; at += 8)
            put(data + at, 8, node->counts[card][COUNT_PACKETS]);
        for (enum count count = 0; count < COUNT_KINDS && is_wide; count++)
            if (wide_at[count])
                put(data + wide_at[count], 8, node->counts[card][count]);
    } else {
        put(data + 2, 2, 0x1200);
        put(data + 4, 4, is_wide ? 2 << 5 : 0);
    }
}

/* Every port enables 1x, 2x and 4x, even on the 2x card. The storage switch has no HDR. */
static void answer_port_info(unsigned index, bool is_far_end, uint8_t *data)
{
    enum { WIDTHS = 0x13, EDR = 2, HDR = 4 };
    const struct card *card = card_at(index);
    unsigned speeds = is_far_end && index == STORAGE_CARD ? 2 * EDR - 1 : 2 * HDR - 1;
    unsigned speed = card->lane_mbps == 50000 ? HDR : card->lane_mbps == 25000 ? EDR : 0;
    put(data + 8, 8, UINT64_C(0xfe80) << 48);
    put(data + 16, 2, is_far_end ? 100 + index : card_lid(index));
    put(data + 18, 2, card->sm_lid);
    put(data + 20, 4, 0x4848);
    data[28] = is_far_end ? (uint8_t)card->far_port : 1;
    data[29] = data[30] = WIDTHS;
    data[31] = card->lanes == 4 ? 2 : card->lanes == 2 ? 0x10 : 1;
    data[32] = (uint8_t)(0x70 | card->state);
    data[33] = card->state == LINK_DOWN ? 0x22 : 0x52;
    data[35] = 0x47;
    data[36] = 0x50;
    data[62] = (uint8_t)(speed << 4 | speeds);
    data[63] = (uint8_t)speeds;
}

static void answer_smp(unsigned card, unsigned attribute, bool is_far_end, uint8_t *data)
{
    if (attribute == IB_ATTR_PORT_INFO) {
        answer_port_info(card, is_far_end, data);
    } else if (attribute == IB_ATTR_NODE_INFO) {
        put(data, 4, 0x01010240);
        for (size_t at = 4; at <= 20; at += 8)
            put(data + at, 8, UINT64_C(0x0002c90300fa0000) + card);
        data[36] = (uint8_t)card_at(card)->far_port;
    } else {
        text_format((char *)data, IB_SMP_DATA_SIZE, "leaf%u", card);
    }
}

/* Turns a request into its reply. False if there is none. */
static bool answer(unsigned index, uint8_t *mad, uint16_t lid)
{
    struct card *card = card_at(index);
    bool is_smp = mad[MAD_AT_CLASS] == IB_SMI_DIRECT_CLASS, is_far_end = is_smp && mad[MAD_AT_HOPS];
    unsigned attribute = (unsigned)big_endian(mad + MAD_AT_ATTRIBUTE, 2);
    bool is_lost = card->mad_loss_percent && random_between(1, 100) <= card->mad_loss_percent;
    if (is_lost || (is_far_end && card->state == LINK_DOWN) || (!is_smp && lid != card_lid(index))) {
        card->has_lost_an_smp |= is_smp;
        return false;
    }
    mad[MAD_AT_METHOD] = IB_MAD_METHOD_GET_RESPONSE;
    if (is_smp)
        answer_smp(index, attribute, is_far_end, mad + MAD_DATA_OFFSET);
    else
        answer_pma(index, attribute, mad + MAD_DATA_OFFSET);
    return true;
}

int __wrap_umad_device_open(UNUSED struct umad_device *last, const char *device, UNUSED uint8_t port,
                            char *error, size_t size)
{
    unsigned card = (unsigned)(device[strlen("mlx5_")] - '0');
    if (!card_at(card)->is_present) {
        text_copy(error, size, "it has no umad device");
        return -1;
    }
    queues[card].count = 0;
    return FIRST_FD + (int)card;
}

int __wrap_umad_register(UNUSED int fd, int number, UNUSED int version, UNUSED uint8_t rmpp,
                         UNUSED long *methods)
{
    return number;
}

int __wrap_umad_unregister(UNUSED int fd, UNUSED int agent)
{
    return 0;
}

int __wrap_umad_close_port(UNUSED int fd)
{
    return 0;
}

int __wrap_umad_send(int fd, UNUSED int agent, void *packet, int size, UNUSED int timeout_ms,
                     UNUSED int retries)
{
    struct queue *queue = &queues[fd - FIRST_FD];
    if (queue->count == MOST_QUEUED) {
        errno = ENOBUFS;
        return -1;
    }
    struct ib_user_mad *header = memcpy(queue->packets[queue->count], packet, umad_size() + (size_t)size);
    queue->count += answer((unsigned)(fd - FIRST_FD), umad_get_mad(header), be16toh(header->addr.lid));
    return 0;
}

int __wrap_umad_recv(int fd, void *packet, int *size, UNUSED int timeout_ms)
{
    struct queue *queue = &queues[fd - FIRST_FD];
    if (!queue->count) {
        errno = EAGAIN;
        return -1;
    }
    memcpy(packet, queue->packets[--queue->count], umad_size() + IB_MAD_SIZE);
    *size = IB_MAD_SIZE;
    return 0;
}

/* A reply comes at once, so only silence takes time. */
/* A reply is there at once or never, so a pause for more would bring none. */
int __wrap_nanosleep(UNUSED const struct timespec *wait, UNUSED struct timespec *left)
{
    return 0;
}

int __wrap_poll(struct pollfd *watched, nfds_t count, int timeout_ms)
{
    int ready = 0;
    for (struct pollfd *each = watched; each < watched + count; each++) {
        each->revents = queues[each->fd - FIRST_FD].count ? POLLIN : 0;
        ready += each->revents != 0;
    }
    node->now_ms += ready ? 0 : timeout_ms;
    return ready;
}
