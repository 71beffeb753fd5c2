/*
 * Sending MADs through one local port's umad device: a window of requests in flight, a queue behind it,
 * retries and redirections. An open device blocks a restart of its driver, so a collector closes it between
 * sweeps.
 *
 * A multi-plane card takes SMPs only on a second RDMA device, its SMI device. The transport opens that too,
 * when it first needs it.
 */
#pragma once

#include "fabric-snmpd/mad/request.h"
#include "fabric-snmpd/mad/umad_device.h"
#include "fabric-snmpd/util/sysfs.h"

struct exchange;

/* It may submit further exchanges, and this one again. */
typedef void exchange_callback(struct exchange *exchange, struct reply *reply);

/* One request and its fate. The caller owns it, and keeps it in place until its callback. */
struct exchange {
    struct request request;
    uint8_t tries; /* how often it is sent while there is no answer */
    exchange_callback *callback;
    void *context;
    uint8_t sent; /* how often it has been, since it was submitted */

    /* Private. */
    struct exchange *next;
    uint32_t transaction;
    int64_t deadline_ms;
    uint8_t silences, repeats;
};

/* SMPs have no flow control, and the subnet manager needs them. */
enum { MOST_SMPS_IN_FLIGHT = 2, MOST_PMA_MADS_IN_FLIGHT = 32 };

enum { MAD_TIMEOUT_MS = 400 };

struct transport {
    char device[DEVICE_NAME_SIZE];
    char smi[DEVICE_NAME_SIZE]; /* the device that sends the SMPs; "" until that is open */
    uint8_t port;
    int agents[CLASS_COUNT];
    struct send_window {
        int fd; /* mostly the same in both; -1 for SMPs until their device is open */
        struct exchange *first_waiting, *last_waiting;
        size_t in_flight;
        uint64_t sent;
    } pma, smp;
    struct exchange *flying;
};

/* NULL, with `error` saying why, if the device does not open. Opening sends nothing. */
struct transport *transport_open(struct umad_device *last, const char *device, uint8_t port, char *error,
                                 size_t size);

/*
 * Opens the device that sends the port's SMPs, unless it is open. False, with `error` saying why, if there is
 * none or it does not open. The first SMP does this by itself, and ends with ENODEV if it fails.
 */
bool transport_open_smi(struct transport *transport, char *error, size_t size);

/* Whether SMPs go through an SMI device, and so into one plane. False until that device is open. */
bool transport_is_multi_plane(const struct transport *transport);

/* Takes NULL too. Exchanges that have not ended get no callback. */
void transport_close(struct transport *transport);

/* Only queues it. */
void transport_submit(struct transport *transport, struct exchange *exchange);

/* NULL is idle too. */
bool transport_is_idle(const struct transport *transport);

/*
 * Sends, and takes replies, on all of these at once, so that a silent one delays no other. It ends when every
 * one is idle, and then returns true, or at `until_ms`.
 */
bool transport_run(struct transport *const *transports, size_t count, int64_t until_ms);

/* Sends one request, and waits for its fate. The reply has only its first IB_MAD_BYTES. Returns whether it is
 * good. */
bool transport_ask(struct transport *transport, struct request request, unsigned tries, struct reply *reply);
