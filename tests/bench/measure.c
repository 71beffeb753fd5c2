/*
 * measure RUNS COMMAND...: prints a line for each run of the command, with its exit status, its CPU seconds
 * and its peak RSS in KiB. Both include its children. The first run's output goes to stderr, to be checked.
 *
 * Python cannot do this: a child's peak RSS starts from that of the process that forked it.
 */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(int count, char **arguments)
{
    posix_spawn_file_actions_t shown, silent;
    posix_spawn_file_actions_init(&shown);
    posix_spawn_file_actions_adddup2(&shown, STDERR_FILENO, STDOUT_FILENO);
    posix_spawn_file_actions_init(&silent);
    posix_spawn_file_actions_addopen(&silent, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&silent, STDOUT_FILENO, STDERR_FILENO);
    long runs = count > 2 ? strtol(arguments[1], NULL, 10) : 0;
    for (long run = 0; run < runs; run++) {
        pid_t pid;
        int status;
        struct rusage usage;
        if (posix_spawnp(&pid, arguments[2], run ? &silent : &shown, NULL, arguments + 2, environ) ||
            wait4(pid, &status, 0, &usage) < 0 || !WIFEXITED(status))
            return 1;
        printf("%d %f %ld\n", WEXITSTATUS(status), seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
               usage.ru_maxrss);
    }
    return runs <= 0;
}
