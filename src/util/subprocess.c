#include "fabric-snmpd/util/subprocess.h"

#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/heartbeat.h"
#include "fabric-snmpd/util/kept_files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUTPUT, ERRORS, EXITS, WATCHED };
enum { KILL_WAIT_MS = 1000, MAX_ERROR_BYTES = 1 << 26 };

struct run {
    struct pollfd watched[WATCHED];
    subprocess_sink *sink;
    void *context;
    size_t error_bytes;
    struct subprocess_result result;
};

static void begin_child(pid_t parent)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(1);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

pid_t subprocess_fork(void)
{
    pid_t parent = getpid();
    pid_t pid = fork();
    if (pid != 0)
        return pid;
    begin_child(parent);
    /* A read that hangs would lock the parent out of a file that they shared. */
    kept_files_close();
    return 0;
}

/* glibc 2.28 has no closefrom. */
static void for_each_descriptor(int (*act)(int fd))
{
    struct listing open_files;
    uint64_t fd;
    sysfs_list("/proc/self", "fd", &open_files);
    for (size_t i = 0; i < open_files.count; i++)
        if (text_to_u64(open_files.entries[i]->d_name, &fd) && fd > STDERR_FILENO)
            act((int)fd);
    sysfs_list_free(&open_files);
}

void subprocess_close_inherited(void)
{
    for_each_descriptor(close);
}

static int close_on_exec(int fd)
{
    return fcntl(fd, F_SETFD, FD_CLOEXEC);
}

void subprocess_describe(int status, char *text, size_t size)
{
    if (WIFSIGNALED(status))
        text_format(text, size, "was killed by signal %d (%s)", WTERMSIG(status),
                    strsignal(WTERMSIG(status)));
    else
        text_format(text, size, "exited with status %d", WEXITSTATUS(status));
}

/* It runs in its parent's memory, so it must not allocate. */
static _Noreturn void become(const char *const argv[], pid_t parent, int output, int errors)
{
    /* nicctl runs lspci, so it needs a PATH. */
    static char *const environment[] = {"PATH=/usr/sbin:/usr/bin:/sbin:/bin", "LC_ALL=C", NULL};
    setpgid(0, 0);
    /* If execve hangs, so does the parent. The supervisor then has to kill both. */
    heartbeat->helper = getpid();
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    begin_child(parent);
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    execve(argv[0], (char *const *)argv, environment);
    char message[PATH_MAX + MESSAGE_SIZE];
    TEXT_FORMAT(message, "cannot run %s: %s", argv[0], strerror(errno));
    _exit(write(STDERR_FILENO, message, strlen(message)) < 0 ? 126 : 127);
}

/*
 * fork() would copy our map of memory, and make us fault each page in again: over half of what a run costs
 * us. posix_spawn() cannot make the child die with its parent.
 */
static __attribute__((noinline)) pid_t spawn(const char *const argv[], int output, int errors)
{
    /* Only an inherited descriptor can lack the flag, since we open all ours with it. */
    static bool has_marked;
    if (!has_marked)
        for_each_descriptor(close_on_exec);
    has_marked = true;
    pid_t parent = getpid();
    pid_t pid = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork)
    if (pid == 0)
        become(argv, parent, output, errors); // NOLINT(clang-analyzer-unix.Vfork)
    return pid;
}

static void note_errors(struct run *run, const char *bytes, size_t size)
{
    size_t kept = MIN(run->error_bytes, sizeof run->result.diagnostic - 1);
    memcpy(run->result.diagnostic + kept, bytes, MIN(size, sizeof run->result.diagnostic - 1 - kept));
    run->error_bytes += size;
    /* An endless flood then blocks its writer, and costs the node no CPU until the deadline. */
    if (run->error_bytes > MAX_ERROR_BYTES)
        run->watched[ERRORS].fd = -1;
}

/* Reads once from a pipe. False if it had nothing. */
static bool drain(struct run *run, int stream)
{
    static char bytes[1 << 16];
    struct pollfd *watched = &run->watched[stream];
    ssize_t size = watched->fd < 0 ? -1 : read(watched->fd, bytes, sizeof bytes);
    if (size == 0)
        watched->fd = -1;
    if (size <= 0)
        return false;
    if (stream == ERRORS)
        note_errors(run, bytes, (size_t)size);
    else if (!run->sink(run->context, bytes, (size_t)size))
        run->result.end = SUBPROCESS_REFUSED;
    return true;
}

/* Leaves the child a zombie, so that the ID of its process group cannot be reused before it is killed. */
static bool has_exited(const struct run *run, pid_t pid)
{
    struct signalfd_siginfo signal;
    while (read(run->watched[EXITS].fd, &signal, sizeof signal) > 0)
        continue;
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid == pid;
}

static void follow(struct run *run, pid_t pid, int64_t deadline_ms)
{
    /* The run ends with the child, not with its pipes, which a grandchild may hold for ever. */
    bool exited = false;
    run->result.end = SUBPROCESS_TIMED_OUT;
    while (run->result.end == SUBPROCESS_TIMED_OUT && clock_now_ms() < deadline_ms) {
        if (!exited) {
            poll(run->watched, WATCHED, clock_timeout_ms(deadline_ms));
            exited = run->watched[EXITS].revents && has_exited(run, pid);
        }
        if (exited || run->watched[ERRORS].revents)
            drain(run, ERRORS);
        if (!drain(run, OUTPUT) && exited)
            run->result.end = SUBPROCESS_EXITED;
    }
}

static void finish(struct run *run, pid_t pid)
{
    kill(-pid, SIGKILL);
    int64_t deadline_ms = clock_now_ms() + KILL_WAIT_MS;
    while (!has_exited(run, pid) && clock_now_ms() < deadline_ms)
        poll(&run->watched[EXITS], 1, clock_timeout_ms(deadline_ms));
    if (waitpid(pid, &run->result.status, WNOHANG) == pid)
        heartbeat->helper = 0;
    text_trim(run->result.diagnostic);
}

struct subprocess_result subprocess_run(const char *const argv[], int64_t timeout_ms, subprocess_sink *sink,
                                        void *context)
{
    struct run run = {.sink = sink, .context = context, .result.end = SUBPROCESS_NOT_STARTED};
    /* A predecessor's helper is the supervisor's to reap, and to clear from the heartbeat. */
    pid_t survivor = heartbeat->helper;
    if (survivor && waitpid(survivor, NULL, WNOHANG) != survivor) {
        TEXT_FORMAT(run.result.diagnostic, "an earlier run (process %d) cannot be killed", survivor);
        return run.result;
    }
    heartbeat->helper = 0;

    sigset_t exits;
    sigemptyset(&exits);
    sigaddset(&exits, SIGCHLD);
    sigprocmask(SIG_BLOCK, &exits, NULL);
    int exit_fd = signalfd(-1, &exits, SFD_NONBLOCK | SFD_CLOEXEC);
    int output[2] = {-1, -1}, errors[2] = {-1, -1};
    bool ready = exit_fd >= 0 && pipe2(output, O_CLOEXEC) == 0 && pipe2(errors, O_CLOEXEC) == 0;
    pid_t pid = ready ? spawn(argv, output[1], errors[1]) : -1;
    if (pid < 0)
        TEXT_FORMAT(run.result.diagnostic, "cannot start a process: %s", strerror(errno));
    close(output[1]);
    close(errors[1]);
    if (pid > 0) {
        setpgid(pid, pid);
        heartbeat->helper = pid;
        fcntl(output[0], F_SETFL, O_NONBLOCK);
        fcntl(errors[0], F_SETFL, O_NONBLOCK);
        run.watched[OUTPUT] = (struct pollfd){.fd = output[0], .events = POLLIN};
        run.watched[ERRORS] = (struct pollfd){.fd = errors[0], .events = POLLIN};
        run.watched[EXITS] = (struct pollfd){.fd = exit_fd, .events = POLLIN};
        follow(&run, pid, clock_now_ms() + timeout_ms);
        finish(&run, pid);
    }
    close(output[0]);
    close(errors[0]);
    close(exit_fd);
    return run.result;
}
