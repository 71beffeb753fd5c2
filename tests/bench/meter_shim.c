/*
 * Preloaded before the fake node's shim. It adds up the CPU time of ethtool's ioctl, which that shim answers
 * inside the caller by parsing a text file. The sum is in the file $METER, as 64 bits of nanoseconds.
 */
#include <dlfcn.h>
#include <fcntl.h>
#include <linux/sockios.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static uint64_t *sum_ns;
static __typeof__(&ioctl) next_ioctl;

__attribute__((constructor)) static void start(void)
{
    int fd = open(getenv("METER") ?: "", O_RDWR);
    sum_ns = mmap(NULL, sizeof *sum_ns, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (sum_ns == MAP_FAILED)
        abort();
    close(fd);
    next_ioctl = (__typeof__(&ioctl))dlsym(RTLD_NEXT, "ioctl");
}

static uint64_t cpu_ns(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (uint64_t)used.tv_sec * 1000000000 + (uint64_t)used.tv_nsec;
}

int ioctl(int fd, unsigned long request, ...)
{
    va_list arguments;
    va_start(arguments, request);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    if (request != SIOCETHTOOL)
        return next_ioctl(fd, request, argument);
    uint64_t before_ns = cpu_ns();
    int result = next_ioctl(fd, request, argument);
    __atomic_add_fetch(sum_ns, cpu_ns() - before_ns, __ATOMIC_RELAXED);
    return result;
}
