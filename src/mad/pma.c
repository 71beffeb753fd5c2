#include "fabric-snmpd/mad/pma.h"

#include "codec.h"

#include "fabric-snmpd/util/heartbeat.h"

#include <errno.h>
#include <infiniband/mad.h>
#include <infiniband/umad.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

enum { MAD_DEADLINE_MS = 500, MOST_ATTEMPTS = 4, OPA_CLASS_VERSION = 0x80 };

/* Room for the header whatever umad_size() says: it grows when the first device is opened. */
struct packet {
    _Alignas(uint64_t) uint8_t bytes[sizeof(struct ib_user_mad) + OPA_MAD_BYTES];
};

static int open_device(const char *device, uint8_t port, char *error, size_t size)
{
    /* libibumad would say so on stderr at every attempt. */
    uint64_t abi_version;
    if (sysfs_read_u64(IB_UMAD_ABI_DIR, IB_UMAD_ABI_FILE, &abi_version) ||
        abi_version < IB_UMAD_ABI_VERSION) {
        text_format(error, size, "no umad devices (modprobe ib_umad)");
        return -1;
    }
    int fd = umad_open_port(device, port);
    if (fd < 0)
        text_format(error, size, "cannot open its umad device: %s",
                    fd == -EIO ? strerror(errno) : "it has none");
    return fd;
}

bool pma_can_open(const char *device, uint8_t port, char *error, size_t size)
{
    int fd = open_device(device, port, error, size);
    if (fd >= 0)
        umad_close_port(fd);
    return fd >= 0;
}

static void note_failure(struct pma_query *query, enum pma_request request)
{
    query->exchanges[request].deadline_ms = 0;
    query->memory->failing |= PMA_BIT(request);
    backoff_fail(&query->memory->backoffs[request], query->tick_ms, query->interval_ms, MINUTE_MS);
}

static void fail(struct pma_query *query, enum pma_request request, const char *cause)
{
    note_failure(query, request);
    if (request != PMA_PORT_INFO)
        TEXT_FORMAT(query->error, "%s: %s", codec_name(request), cause);
}

static void refuse(struct pma_query *query, enum pma_request request, const char *cause)
{
    query->refused |= PMA_BIT(request);
    fail(query, request, cause);
}

static int agent_for(struct pma_query *query, enum pma_request request)
{
    if (request == PMA_PORT_INFO && query->smp_agent < 0)
        query->smp_agent = umad_register(query->fd, IB_SMI_DIRECT_CLASS, 1, 0, NULL);
    if (request != PMA_PORT_INFO && query->pma_agent < 0)
        query->pma_agent = umad_register(query->fd, IB_PERFORMANCE_CLASS,
                                         query->target.is_omni_path ? OPA_CLASS_VERSION : 1, 0, NULL);
    return request == PMA_PORT_INFO ? query->smp_agent : query->pma_agent;
}

static void transmit(struct pma_query *query, enum pma_request request)
{
    static uint32_t last_transaction;
    struct pma_exchange *exchange = &query->exchanges[request];
    last_transaction = last_transaction % INT32_MAX + 1;
    exchange->transaction = last_transaction;
    exchange->attempts++;

    struct packet packet = {0};
    size_t size = codec_encode(query, request, umad_get_mad(&packet));
    umad_set_addr(&packet, exchange->lid, (int)exchange->queue_pair, exchange->service_level,
                  (int)exchange->queue_key);
    umad_set_pkey(&packet, exchange->pkey_index);
    int agent = agent_for(query, request);
    if (agent < 0 || umad_send(query->fd, agent, &packet, (int)size, MAD_DEADLINE_MS, 0) < 0)
        fail(query, request, strerror(errno));
}

static void send_requests(struct pma_query *query, unsigned requests)
{
    const struct pma_target *target = &query->target;
    for (enum pma_request request = 0; request < PMA_REQUEST_COUNT; request++) {
        if (!(requests & PMA_BIT(request)))
            continue;
        struct pma_exchange smp = {.lid = PERMISSIVE_LID};
        struct pma_exchange pma = {.lid = target->lid,
                                   .pkey_index = target->pkey_index,
                                   .queue_pair = 1,
                                   .queue_key = IB_DEFAULT_QP1_QKEY,
                                   .service_level = target->service_level};
        query->exchanges[request] = request == PMA_PORT_INFO ? smp : pma;
        query->exchanges[request].deadline_ms = clock_now_ms() + MAD_DEADLINE_MS;
        transmit(query, request);
    }
}

static unsigned if_due(const struct pma_query *query, enum pma_request request)
{
    return backoff_due(&query->memory->backoffs[request], query->tick_ms) ? PMA_BIT(request) : 0;
}

static bool extended_has_all(const struct pma_memory *memory)
{
    return memory->capabilities.wide_errors && !(memory->failing & PMA_BIT(PMA_EXTENDED));
}

/* The next step towards the counters. */
static unsigned counter_requests(const struct pma_query *query)
{
    const struct pma_capabilities *capabilities = &query->memory->capabilities;
    if (query->target.is_omni_path)
        return if_due(query, PMA_OPA_STATUS);
    if (!capabilities->known)
        return if_due(query, PMA_CLASS_INFO);
    unsigned extended = capabilities->extended ? if_due(query, PMA_EXTENDED) : 0;
    return extended | (extended_has_all(query->memory) ? 0 : if_due(query, PMA_COUNTERS));
}

/* The earliest deadline of the query's exchanges, after failing those that have passed theirs. */
static int64_t settle(struct pma_query *query, int64_t now_ms)
{
    int64_t earliest_ms = NEVER_MS;
    for (enum pma_request request = 0; request < PMA_REQUEST_COUNT; request++) {
        int64_t deadline_ms = query->exchanges[request].deadline_ms;
        if (deadline_ms && deadline_ms <= now_ms)
            refuse(query, request, "no answer within 500 ms");
        else if (deadline_ms)
            earliest_ms = MIN(earliest_ms, deadline_ms);
    }
    if (earliest_ms == NEVER_MS && !query->done) {
        heartbeat_working_on(query->target.device);
        umad_close_port(query->fd);
        query->done = true;
    }
    return earliest_ms;
}

void pma_start(struct pma_query *query)
{
    unsigned requests = (query->wants_counters ? counter_requests(query) : 0) |
                        (query->wants_port_info ? if_due(query, PMA_PORT_INFO) : 0) |
                        (query->clear_select ? if_due(query, PMA_CLEAR) : 0);
    query->pma_agent = query->smp_agent = query->fd = -1;
    if (requests)
        query->fd = open_device(query->target.device, query->target.port, query->error, sizeof query->error);
    query->done = query->fd < 0;
    if (!query->done)
        send_requests(query, requests);
    for (enum pma_request request = 0; request < PMA_REQUEST_COUNT; request++)
        if (query->done && requests & PMA_BIT(request))
            note_failure(query, request);
}

static void take_reply(struct pma_query *query, enum pma_request request, const uint8_t *mad, size_t size)
{
    unsigned status;
    char cause[64];
    enum reply reply = codec_decode(query, request, mad, size, &status);
    if (reply == REPLY_GOOD) {
        query->exchanges[request].deadline_ms = 0;
        query->answered |= PMA_BIT(request);
        query->memory->failing &= ~PMA_BIT(request);
        if (extended_has_all(query->memory))
            query->memory->failing &= ~PMA_BIT(PMA_COUNTERS);
        backoff_reset(&query->memory->backoffs[request]);
        if (request == PMA_CLASS_INFO)
            send_requests(query, counter_requests(query));
    } else if (reply == REPLY_AGAIN && query->exchanges[request].attempts < MOST_ATTEMPTS) {
        transmit(query, request);
    } else if (reply == REPLY_REFUSED) {
        TEXT_FORMAT(cause, "refused (status 0x%04x)", status);
        refuse(query, request, cause);
    } else {
        fail(query, request,
             reply == REPLY_AGAIN ? "still busy or redirected" : "a short or malformed reply");
    }
}

static void receive(struct pma_query *query)
{
    struct packet packet;
    int size = OPA_MAD_BYTES;
    bool has_failed = umad_recv(query->fd, &packet, &size, 0) < 0;
    int error = errno;
    if (has_failed && (error == EAGAIN || error == EINTR))
        return;
    const uint8_t *mad = umad_get_mad(&packet);
    for (enum pma_request request = 0; request < PMA_REQUEST_COUNT; request++) {
        const struct pma_exchange *exchange = &query->exchanges[request];
        if (!exchange->deadline_ms)
            continue;
        if (has_failed || size == 0) { /* the device has been removed */
            fail(query, request, strerror(has_failed ? error : EIO));
        } else if (exchange->transaction == codec_transaction(mad, (size_t)size)) {
            /* The kernel reports a timeout by returning the request. */
            if (umad_status(&packet))
                refuse(query, request, "no answer");
            else
                take_reply(query, request, mad, (size_t)size);
            return;
        }
    }
}

bool pma_wait(struct pma_query *queries, size_t count, int64_t until_ms)
{
    struct pollfd *watched = array_resize(NULL, count, sizeof *watched);
    size_t waiting;
    /* Deadlines are judged as of the last poll that found nothing, so a slow sweep loses no queued reply. */
    for (int64_t quiet_ms = 0;;) {
        int64_t wake_ms = until_ms;
        waiting = 0;
        for (struct pma_query *query = queries; query < queries + count; query++) {
            int64_t deadline_ms = settle(query, quiet_ms);
            wake_ms = MIN(wake_ms, deadline_ms);
            if (!query->done)
                watched[waiting++] = (struct pollfd){.fd = query->fd, .events = POLLIN};
        }
        heartbeat_working_on("");
        if (!waiting || quiet_ms >= until_ms)
            break;
        bool is_quiet = poll(watched, waiting, clock_timeout_ms(wake_ms)) <= 0;
        /* Stray replies without end must not put the deadlines off for ever. */
        int64_t now_ms = clock_now_ms();
        quiet_ms = is_quiet ? now_ms : MAX(quiet_ms, now_ms - 4 * (int64_t)MAD_DEADLINE_MS);
        const struct pollfd *result = watched;
        for (struct pma_query *query = queries; query < queries + count; query++) {
            if (!query->done && result++->revents) {
                heartbeat_working_on(query->target.device);
                receive(query);
            }
        }
    }
    free(watched);
    return waiting == 0;
}
