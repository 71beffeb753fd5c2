#include "fabric-snmpd/mad/transport.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/heartbeat.h"
#include "fabric-snmpd/util/log.h"
#include "fabric-snmpd/util/tap.h"

#include <errno.h>
#include <infiniband/mad.h>
#include <infiniband/umad.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_REPEATS = 3 };

/* With many in flight, this pause lets one wake-up take several replies. */
enum { GATHER_NS = 50000 };

/* The same for a node's own ports, which each have one in flight. */
enum { GATHER_PORTS_NS = 1000000 };

/* Room for the header whatever umad_size() says: it grows when the first device is opened. */
struct packet {
    _Alignas(uint64_t) uint8_t bytes[sizeof(struct ib_user_mad) + OPA_MAD_BYTES];
};

struct transport *transport_open(struct umad_device *last, const char *device, uint8_t port, char *error,
                                 size_t size)
{
    int fd = umad_device_open(last, device, port, error, size);
    if (fd < 0)
        return NULL;
    struct transport *transport = array_new(1, sizeof *transport);
    transport->pma.fd = fd;
    transport->smp.fd = -1;
    transport->port = port;
    memcpy(transport->device, device, strnlen(device, sizeof transport->device - 1));
    for (size_t i = 0; i < CLASS_COUNT; i++)
        transport->agents[i] = -1;
    return transport;
}

bool transport_open_smi(struct transport *transport, char *error, size_t size)
{
    char smi[DEVICE_NAME_SIZE], cause[MESSAGE_SIZE];
    if (transport->smp.fd >= 0)
        return true;
    if (!umad_device_find_smi(transport->device, transport->port, smi)) {
        text_copy(error, size, "it may send no SMP");
        return false;
    }
    /* Asking where it was found makes a capture record that, which its replay needs. */
    transport->smp.fd =
        strcmp(smi, transport->device) != 0
            ? umad_device_open(&(struct umad_device){0}, smi, transport->port, cause, sizeof cause)
            : transport->pma.fd;
    if (transport->smp.fd < 0) {
        text_format(error, size, "%s: %s", smi, cause);
        return false;
    }
    TEXT_COPY(transport->smi, smi);
    return true;
}

bool transport_is_multi_plane(const struct transport *transport)
{
    return transport->smp.fd >= 0 && transport->smp.fd != transport->pma.fd;
}

static struct send_window *window_of(struct transport *transport, enum request_class kind)
{
    return class_traits[kind].is_smp ? &transport->smp : &transport->pma;
}

void transport_close(struct transport *transport)
{
    if (!transport)
        return;
    /* The kernel would free the agents on closing, but ibsim does not. */
    for (size_t i = 0; i < CLASS_COUNT; i++)
        if (transport->agents[i] >= 0)
            umad_unregister(window_of(transport, i)->fd, transport->agents[i]);
    if (transport_is_multi_plane(transport))
        umad_close_port(transport->smp.fd);
    umad_close_port(transport->pma.fd);
    free(transport);
}

static void enqueue(struct transport *transport, struct exchange *exchange)
{
    struct send_window *window = window_of(transport, exchange->request.kind);
    exchange->next = NULL;
    *(window->first_waiting ? &window->last_waiting->next : &window->first_waiting) = exchange;
    window->last_waiting = exchange;
}

void transport_submit(struct transport *transport, struct exchange *exchange)
{
    exchange->sent = exchange->silences = exchange->repeats = 0;
    enqueue(transport, exchange);
}

bool transport_is_idle(const struct transport *transport)
{
    return !transport || !(transport->flying || transport->pma.first_waiting || transport->smp.first_waiting);
}

/* Returns 0 or an errno. */
static int transmit(struct transport *transport, struct exchange *exchange)
{
    static uint32_t last_transaction;
    const struct request *request = &exchange->request;
    const struct class_traits *traits = &class_traits[request->kind];
    char unused[MESSAGE_SIZE];
    /* Not the kernel's EPROTONOSUPPORT, which callers take as final: an SMI device may be added at any time.
     */
    if (traits->is_smp && !transport_open_smi(transport, unused, sizeof unused))
        return ENODEV;
    int fd = window_of(transport, request->kind)->fd;
    int *agent = &transport->agents[request->kind];
    if (*agent < 0 && (*agent = umad_register(fd, traits->number, traits->version, 0, NULL)) < 0)
        return errno ?: EIO;

    last_transaction = last_transaction % INT32_MAX + 1;
    exchange->transaction = last_transaction;
    struct packet packet;
    memset(&packet, 0, sizeof(struct ib_user_mad));
    size_t size = request_encode(request, exchange->transaction, umad_get_mad(&packet));
    const struct destination *to = &request->to;
    if (traits->is_smp)
        umad_set_addr(&packet, traits->number == IB_SMI_CLASS ? to->lid : PERMISSIVE_LID, 0, 0, 0);
    else
        umad_set_addr(&packet, to->lid, (int)(to->queue_pair ?: 1), to->service_level,
                      (int)(to->queue_key ?: IB_DEFAULT_QP1_QKEY));
    umad_set_pkey(&packet, to->pkey_index);
    return umad_send(fd, *agent, &packet, (int)size, MAD_TIMEOUT_MS, 0) < 0 ? errno ?: EIO : 0;
}

static void tap_exchange(const struct transport *transport, const struct request *request, int error,
                         const uint8_t *reply, size_t size)
{
    if (!tap_listener)
        return;
    uint8_t both[IB_MAD_BYTES + OPA_MAD_BYTES];
    request_encode(request, 0, both);
    if (size)
        memcpy(both + IB_MAD_BYTES, reply, size);
    bool is_smp = class_traits[request->kind].is_smp;
    const char *device = is_smp && *transport->smi ? transport->smi : transport->device;
    TAP(TAP_MAD, device, {transport->port, is_smp ? 0 : request->to.lid, is_smp ? 0 : request->to.queue_pair ?: 1}, error, both, IB_MAD_BYTES + size);
}

static void fail(struct exchange *exchange, enum reply_kind kind, int error)
{
    exchange->callback(exchange, &(struct reply){.kind = kind, .error = error});
}

/* Returns whether it sent or ended any. */
static bool fill_window(struct transport *transport, struct send_window *window, size_t most_in_flight)
{
    bool has_worked = false;
    for (; window->first_waiting && window->in_flight < most_in_flight; has_worked = true) {
        struct exchange *exchange = window->first_waiting;
        window->first_waiting = exchange->next;
        heartbeat_working_on(transport->device);
        int error = transmit(transport, exchange);
        if (error) {
            tap_exchange(transport, &exchange->request, error, NULL, 0);
            fail(exchange, REPLY_NOT_SENT, error);
            continue;
        }
        exchange->deadline_ms = clock_now_ms() + MAD_TIMEOUT_MS;
        exchange->next = transport->flying;
        transport->flying = exchange;
        window->in_flight++;
        window->sent++;
        exchange->sent++;
    }
    return has_worked;
}

/* Takes the exchange at this place off the list of those in flight. */
static struct exchange *land(struct transport *transport, struct exchange **place)
{
    struct exchange *exchange = *place;
    *place = exchange->next;
    window_of(transport, exchange->request.kind)->in_flight--;
    return exchange;
}

static void take_silence(struct transport *transport, struct exchange *exchange)
{
    tap_exchange(transport, &exchange->request, ETIMEDOUT, NULL, 0);
    if (++exchange->silences < exchange->tries)
        enqueue(transport, exchange);
    else
        fail(exchange, REPLY_SILENCE, 0);
}

/* For a device that has been removed. A card's other device may still answer. */
static void fail_all_on(struct transport *transport, int fd, int error)
{
    for (struct exchange **place = &transport->flying; *place;) {
        if (window_of(transport, (*place)->request.kind)->fd == fd)
            fail(land(transport, place), REPLY_NOT_SENT, error);
        else
            place = &(*place)->next;
    }
}

/* Returns whether there may be more. */
static bool receive(struct transport *transport, int fd)
{
    struct packet packet;
    int size = OPA_MAD_BYTES;
    heartbeat_working_on(transport->device);
    int error = umad_recv(fd, &packet, &size, 0) < 0 ? errno : size ? 0 : EIO;
    if (error == EAGAIN || error == EINTR)
        return false;
    if (error) {
        fail_all_on(transport, fd, error);
        return false;
    }

    const uint8_t *mad = umad_get_mad(&packet);
    uint32_t transaction = reply_transaction(mad, (size_t)size);
    struct exchange **place = &transport->flying;
    while (*place && (*place)->transaction != transaction)
        place = &(*place)->next;
    if (!*place)
        return false;
    struct exchange *exchange = land(transport, place);
    /* The kernel reports a timeout by returning the request. */
    if (umad_status(&packet)) {
        take_silence(transport, exchange);
        return transport->flying;
    }
    tap_exchange(transport, &exchange->request, 0, mad, (size_t)size);
    struct reply reply;
    reply_decode(&reply, &exchange->request, mad, (size_t)size);
    if (reply.kind == REPLY_AGAIN && exchange->repeats++ < MOST_REPEATS)
        enqueue(transport, exchange);
    else
        exchange->callback(exchange, &reply);
    return transport->flying;
}

/* Ends what is overdue at `now_ms`, sends what it may, and returns the earliest deadline. */
static int64_t advance(struct transport *transport, int64_t now_ms)
{
    for (struct exchange **place = &transport->flying; *place;) {
        if ((*place)->deadline_ms <= now_ms)
            take_silence(transport, land(transport, place));
        else
            place = &(*place)->next;
    }
    while (fill_window(transport, &transport->smp, MOST_SMPS_IN_FLIGHT) ||
           fill_window(transport, &transport->pma, MOST_PMA_MADS_IN_FLIGHT))
        continue;
    int64_t earliest_ms = NEVER_MS;
    for (const struct exchange *exchange = transport->flying; exchange; exchange = exchange->next)
        earliest_ms = MIN(earliest_ms, exchange->deadline_ms);
    return earliest_ms;
}

enum { MOST_DEVICES = 2 };

/* Lists the descriptors on which replies are due, and returns how many those are. */
static size_t list_awaited(const struct transport *transport, struct pollfd watched[MOST_DEVICES])
{
    size_t count = 0;
    if (transport->pma.in_flight)
        watched[count++] = (struct pollfd){.fd = transport->pma.fd, .events = POLLIN};
    if (transport->smp.in_flight && (!count || transport_is_multi_plane(transport)))
        watched[count++] = (struct pollfd){.fd = transport->smp.fd, .events = POLLIN};
    return count;
}

/* Returns true, with no pause, if every device has its reply already. */
static bool gather_ports(struct pollfd *watched, size_t count)
{
    if (poll(watched, count, 0) == (int)count)
        return true;
    nanosleep(&(struct timespec){.tv_nsec = GATHER_PORTS_NS}, NULL);
    return false;
}

bool transport_run(struct transport *const *transports, size_t count, int64_t until_ms)
{
    struct pollfd *watched = array_new(MOST_DEVICES * count, sizeof *watched);
    struct transport **busy = array_new(MOST_DEVICES * count, sizeof(struct transport *));
    size_t busy_count;
    /* Deadlines are judged as of the last poll that found nothing, so a slow sweep loses no queued reply. */
    for (int64_t quiet_ms = 0;;) {
        int64_t wake_ms = until_ms;
        busy_count = 0;
        for (size_t i = 0; i < count; i++) {
            int64_t deadline_ms = transports[i] ? advance(transports[i], quiet_ms) : NEVER_MS;
            wake_ms = MIN(wake_ms, deadline_ms);
            size_t awaited = transports[i] ? list_awaited(transports[i], watched + busy_count) : 0;
            while (awaited--)
                busy[busy_count++] = transports[i];
        }
        heartbeat_working_on("");
        if (!busy_count || quiet_ms >= until_ms)
            break;
        if (busy[0]->pma.in_flight > MOST_PMA_MADS_IN_FLIGHT / 2)
            nanosleep(&(struct timespec){.tv_nsec = GATHER_NS}, NULL);
        bool has_all = busy[0] != busy[busy_count - 1] && gather_ports(watched, busy_count);
        bool is_quiet = !has_all && poll(watched, busy_count, clock_timeout_ms(wake_ms)) <= 0;
        /* Stray replies without end must not put the deadlines off for ever. */
        int64_t now_ms = clock_now_ms();
        quiet_ms = is_quiet ? now_ms : MAX(quiet_ms, now_ms - 4 * (int64_t)MAD_TIMEOUT_MS);
        for (size_t i = 0; i < busy_count; i++)
            while (watched[i].revents && receive(busy[i], watched[i].fd))
                continue;
    }
    free(watched);
    free(busy);
    return busy_count == 0;
}

static void keep_reply(struct exchange *exchange, struct reply *reply)
{
    struct reply *kept = exchange->context;
    *kept = *reply;
    kept->whole = NULL;
}

bool transport_ask(struct transport *transport, struct request request, unsigned tries, struct reply *reply)
{
    struct exchange exchange = {request, (uint8_t)tries, keep_reply, .context = reply};
    reply->kind = REPLY_NOT_SENT;
    transport_submit(transport, &exchange);
    transport_run(&transport, 1, NEVER_MS);
    return reply->kind == REPLY_GOOD;
}
