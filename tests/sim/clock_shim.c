/*
 * Preloaded to put the daemon, net-snmp's programs and `sleep` on the clock that clock.py keeps. Other
 * programs are left alone.
 *
 * $FAKE_CLOCK names a file that holds the time. A wait with a time limit becomes one without, and an entry in
 * that file. When the time has come, clock.py ends the wait with a signal.
 *
 * $FAKE_LATER adds seconds to the boot clock, with or without that file.
 */
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define REAL(name)                                                                                           \
    ({                                                                                                       \
        static __typeof__(&(name)) real;                                                                     \
        real = real ?: (__typeof__(&(name)))dlsym(RTLD_NEXT, #name);                                         \
    })

#define SECOND_NS INT64_C(1000000000)
#define MILLISECOND_NS INT64_C(1000000)
#define MICROSECOND_NS INT64_C(1000)

/* Nothing else here uses this signal, and a stray one kills no process. */
enum { WAKE_SIGNAL = SIGURG, MOST_TIMERS = 128 };

struct timer {
    _Atomic int64_t thread; /* 0 while the entry is free */
    _Atomic int64_t due_ns; /* 0 while it is not set */
    _Atomic int64_t signal;
};

/* clock.py has the same layout. This is NULL in a program that keeps the machine's time. */
static struct {
    _Atomic int64_t now_ns;
    _Atomic int64_t wall_offset_ns;
    struct timer timers[MOST_TIMERS];
} * shared;

static time_t boot_offset_s;

static void interrupt(int number)
{
    (void)number;
}

__attribute__((constructor)) static void join_clock(void)
{
    const char *name = program_invocation_short_name, *path = getenv("FAKE_CLOCK");
    boot_offset_s = strtol(getenv("FAKE_LATER") ?: "0", NULL, 10);
    if (!path || !(!strcmp(name, "fabric-snmpd") || !strncmp(name, "snmp", 4) || !strcmp(name, "sleep")))
        return;
    /* Not open(), which other preloaded libraries replace before they are ready. */
    int fd = openat(AT_FDCWD, path, O_RDWR);
    void *bytes = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (bytes == MAP_FAILED)
        abort();
    syscall(SYS_close, fd);
    shared = bytes;
    sigaction(WAKE_SIGNAL, &(struct sigaction){.sa_handler = interrupt, .sa_flags = SA_RESTART}, NULL);
}

static int64_t to_ns(const struct timespec *time)
{
    return time->tv_sec * SECOND_NS + time->tv_nsec;
}

static int64_t offset_ns(clockid_t clock)
{
    bool is_wall = clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE;
    return is_wall ? shared->wall_offset_ns : clock == CLOCK_BOOTTIME ? boot_offset_s * SECOND_NS : 0;
}

int clock_gettime(clockid_t clock, struct timespec *now)
{
    if (shared && clock >= 0 && clock != CLOCK_PROCESS_CPUTIME_ID && clock != CLOCK_THREAD_CPUTIME_ID) {
        int64_t now_ns = shared->now_ns + offset_ns(clock);
        *now = (struct timespec){now_ns / SECOND_NS, now_ns % SECOND_NS};
        return 0;
    }
    int result = REAL(clock_gettime)(clock, now);
    if (clock == CLOCK_BOOTTIME)
        now->tv_sec += boot_offset_s;
    return result;
}

/* glibc 2.28 declares another type for the zone. */
int fake_gettimeofday(struct timeval *now, void *zone) __asm__("gettimeofday");
int fake_gettimeofday(struct timeval *now, void *zone)
{
    (void)zone;
    struct timespec precise;
    clock_gettime(CLOCK_REALTIME, &precise);
    TIMESPEC_TO_TIMEVAL(now, &precise);
    return 0;
}

time_t time(time_t *result)
{
    struct timespec precise;
    clock_gettime(CLOCK_REALTIME, &precise);
    if (result)
        *result = precise.tv_sec;
    return precise.tv_sec;
}

static struct timer *start_timer(int64_t wait_ns, int signal)
{
    int64_t thread = syscall(SYS_gettid);
    for (struct timer *timer = shared->timers; timer < shared->timers + MOST_TIMERS; timer++) {
        if (atomic_compare_exchange_strong(&timer->thread, &(int64_t){0}, thread)) {
            timer->signal = signal;
            timer->due_ns = shared->now_ns + wait_ns;
            return timer;
        }
    }
    abort();
}

/* Returns whether its time had come. */
static bool end_timer(struct timer *timer)
{
    bool is_due = shared->now_ns >= timer->due_ns;
    timer->due_ns = 0;
    timer->thread = 0;
    return is_due;
}

/* Takes the result of the call that waited, and returns whether that has timed out. */
static bool end_wait(struct timer *timer, int result)
{
    return end_timer(timer) && result < 0 && errno == EINTR;
}

/* Only the timer ends it. A handler of another signal runs, but the sleep goes on. */
static void sleep_for(int64_t wait_ns)
{
    struct timer *timer = start_timer(wait_ns, WAKE_SIGNAL);
    while (shared->now_ns < timer->due_ns)
        pause();
    end_timer(timer);
}

int nanosleep(const struct timespec *wait, struct timespec *left)
{
    if (!shared)
        return REAL(nanosleep)(wait, left);
    sleep_for(to_ns(wait));
    return 0;
}

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *until, struct timespec *left)
{
    if (shared) {
        sleep_for(to_ns(until) - (flags & TIMER_ABSTIME ? shared->now_ns + offset_ns(clock) : 0));
        return 0;
    }
    struct timespec real_until = *until;
    if (clock == CLOCK_BOOTTIME && flags & TIMER_ABSTIME)
        real_until.tv_sec -= boot_offset_s;
    return REAL(clock_nanosleep)(clock, flags, &real_until, left);
}

int poll(struct pollfd *watched, nfds_t count, int timeout_ms)
{
    if (!shared || timeout_ms <= 0)
        return REAL(poll)(watched, count, timeout_ms);
    struct timer *timer = start_timer(timeout_ms * MILLISECOND_NS, WAKE_SIGNAL);
    int result = REAL(poll)(watched, count, -1);
    if (!end_wait(timer, result))
        return result;
    return REAL(poll)(watched, count, 0);
}

/* What _FORTIFY_SOURCE makes of some calls of poll(). */
int fortified_poll(struct pollfd *watched, nfds_t count, int timeout_ms, size_t size) __asm__("__poll_chk");
int fortified_poll(struct pollfd *watched, nfds_t count, int timeout_ms, size_t size)
{
    if (count > size / sizeof *watched)
        abort();
    return poll(watched, count, timeout_ms);
}

/* It waits a microsecond too long, since net-snmp calls it again and again until a deadline is in the past.
 */
int select(int count, fd_set *readers, fd_set *writers, fd_set *others, struct timeval *timeout)
{
    if (!shared || !timeout)
        return REAL(select)(count, readers, writers, others, timeout);
    struct timer *timer =
        start_timer(timeout->tv_sec * SECOND_NS + (timeout->tv_usec + 1) * MICROSECOND_NS, WAKE_SIGNAL);
    int result = REAL(select)(count, readers, writers, others, NULL);
    if (!end_wait(timer, result))
        return result;
    return REAL(select)(count, readers, writers, others, &(struct timeval){0});
}

int sigtimedwait(const sigset_t *signals, siginfo_t *facts, const struct timespec *timeout)
{
    if (!shared || !timeout || !to_ns(timeout))
        return REAL(sigtimedwait)(signals, facts, timeout);
    struct timer *timer = start_timer(to_ns(timeout), WAKE_SIGNAL);
    int result = REAL(sigtimedwait)(signals, facts, NULL);
    if (!end_wait(timer, result))
        return result;
    errno = EAGAIN;
    return -1;
}

/* It does not return what was left of the earlier alarm. */
unsigned alarm(unsigned seconds)
{
    static struct timer *timer;
    if (!shared)
        return REAL(alarm)(seconds);
    if (timer)
        end_timer(timer);
    timer = seconds ? start_timer(seconds * SECOND_NS, SIGALRM) : NULL;
    return 0;
}
