/* The system's calls that the linker's --wrap sends to the model: the clocks, the umad device, and its
 * P_Keys. */
#include "fabric.h"

#include "fabric-snmpd/device/pma_address.h"
#include "fabric-snmpd/mad/umad_device.h"

#include <endian.h>
#include <errno.h>
#include <infiniband/mad.h>
#include <infiniband/umad.h>
#include <poll.h>
#include <string.h>
#include <time.h>

enum { LATENCY_US = 200, MOST_IN_FLIGHT = 64, FD = 1000 };

/* As in the kernel, a request that gets no reply comes back at its timeout. */
static struct delivery {
    int64_t due_us;
    bool is_smp;
    size_t size;
    _Alignas(uint64_t) uint8_t packet[sizeof(struct ib_user_mad) + OPA_MAD_BYTES];
} deliveries[MOST_IN_FLIGHT];
static size_t delivery_count;
static uint16_t pkey_index;

int __wrap_clock_gettime(clockid_t clock, struct timespec *now)
{
    enum { BOOT_UNIX_S = 1800000000 };
    *now = (struct timespec){model.now_us / 1000000 +
                                 (clock == CLOCK_REALTIME ? BOOT_UNIX_S + model.boot_us / 1000000 : 0),
                             model.now_us % 1000000 * 1000};
    return 0;
}

int __wrap_nanosleep(const struct timespec *time, UNUSED struct timespec *left)
{
    model.now_us += time->tv_sec * 1000000 + time->tv_nsec / 1000;
    return 0;
}

int __wrap_umad_device_open(UNUSED struct umad_device *last, UNUSED const char *device, UNUSED uint8_t port,
                            UNUSED char *error, UNUSED size_t size)
{
    delivery_count = 0;
    return FD;
}

bool __wrap_pma_address_read(UNUSED const struct port_description *description, struct destination *to)
{
    *to = (struct destination){.pkey_index = model.is_omni_path ? MODEL_FULL_KEY_INDEX : 0};
    return true;
}

bool __wrap_pma_address_is_full_member(UNUSED const struct port_description *description)
{
    return true;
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

/* libibumad's header has no room for it until a real device has been opened. */
int __wrap_umad_set_pkey(UNUSED void *packet, int index)
{
    pkey_index = (uint16_t)index;
    return 0;
}

int __wrap_umad_close_port(UNUSED int fd)
{
    return 0;
}

int __wrap_umad_send(UNUSED int fd, int agent, void *packet, int size, int timeout_ms, UNUSED int retries)
{
    bool is_smp = agent == IB_SMI_CLASS || agent == IB_SMI_DIRECT_CLASS;
    errno = delivery_count == MOST_IN_FLIGHT ? ENOBUFS : is_smp ? 0 : model.send_error;
    if (errno)
        return -1;
    struct delivery *delivery = &deliveries[delivery_count++];
    struct ib_user_mad *header = memcpy(delivery->packet, packet, umad_size() + (size_t)size);
    uint8_t *mad = umad_get_mad(header);
    memset(mad + size, 0, (model.is_omni_path ? OPA_MAD_BYTES : IB_MAD_SIZE) - (size_t)size);
    size_t reply_size = model_answer(mad, be16toh(header->addr.lid), pkey_index);
    bool has_reply = reply_size;
    delivery->size = reply_size ?: (size_t)size;
    header->status = has_reply ? 0 : ETIMEDOUT;
    delivery->due_us = model.now_us + (has_reply ? LATENCY_US : (timeout_ms - 1) * 1000);
    delivery->is_smp = is_smp;
    size_t smps = 0;
    for (size_t i = 0; i < delivery_count && is_smp; i++)
        smps += deliveries[i].is_smp;
    model.smps += is_smp;
    model.most_smps_in_flight = MAX(model.most_smps_in_flight, smps);
    return 0;
}

static struct delivery *find_earliest(void)
{
    struct delivery *earliest = NULL;
    for (struct delivery *each = deliveries; each < deliveries + delivery_count; each++)
        earliest = !earliest || each->due_us < earliest->due_us ? each : earliest;
    return earliest;
}

int __wrap_umad_recv(UNUSED int fd, void *packet, int *size, UNUSED int timeout_ms)
{
    struct delivery *delivery = find_earliest();
    if (!delivery || delivery->due_us > model.now_us) {
        errno = EAGAIN;
        return -1;
    }
    memcpy(packet, delivery->packet, umad_size() + delivery->size);
    *size = (int)delivery->size;
    const struct delivery *last = &deliveries[--delivery_count];
    memmove(delivery, last, offsetof(struct delivery, packet) + umad_size() + last->size);
    return 0;
}

int __wrap_poll(struct pollfd *watched, UNUSED nfds_t count, int timeout_ms)
{
    const struct delivery *delivery = find_earliest();
    int64_t until_us = model.now_us + timeout_ms * INT64_C(1000);
    bool is_ready = delivery && delivery->due_us <= until_us;
    model.now_us = is_ready ? MAX(model.now_us, delivery->due_us) : until_us;
    watched->revents = is_ready ? POLLIN : 0;
    return is_ready;
}
