/* Preloaded above ibsim's library: no reply is received until 1 ms after its request was sent. */
#include <dlfcn.h>
#include <errno.h>
#include <infiniband/umad.h>
#include <stdint.h>
#include <string.h>
#include <time.h>

enum { DELAY_NS = 1000000, SECOND_NS = 1000000000, AT_TRANSACTION = 14 };

/* By the low bits of the transaction ID, which both sides leave alone. */
static struct timespec due[UINT16_MAX + 1];

static struct timespec *due_for(void *umad)
{
    uint16_t transaction;
    memcpy(&transaction, (char *)umad_get_mad(umad) + AT_TRANSACTION, sizeof transaction);
    return &due[transaction];
}

int umad_send(int portid, int agentid, void *umad, int length, int timeout_ms, int retries)
{
    static __typeof__(&umad_send) real;
    real = real ?: (__typeof__(&umad_send))dlsym(RTLD_NEXT, "umad_send");
    struct timespec *when = due_for(umad);
    clock_gettime(CLOCK_MONOTONIC, when);
    when->tv_sec += (when->tv_nsec + DELAY_NS) / SECOND_NS;
    when->tv_nsec = (when->tv_nsec + DELAY_NS) % SECOND_NS;
    return real(portid, agentid, umad, length, timeout_ms, retries);
}

int umad_recv(int portid, void *umad, int *length, int timeout_ms)
{
    static __typeof__(&umad_recv) real;
    real = real ?: (__typeof__(&umad_recv))dlsym(RTLD_NEXT, "umad_recv");
    int result = real(portid, umad, length, timeout_ms);
    while (result >= 0 && clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, due_for(umad), NULL) == EINTR)
        continue;
    return result;
}
