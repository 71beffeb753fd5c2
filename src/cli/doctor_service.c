#include "doctor_service.h"

#include "fabric-snmpd/daemon/privileges.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/subprocess.h"
#include "fabric-snmpd/util/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* NAME=VALUE lines, after a first newline. */
struct properties {
    char text[2 * PATH_MAX];
    size_t size;
};

static bool collect(void *context, const char *bytes, size_t size)
{
    struct properties *properties = context;
    if (size >= sizeof properties->text - properties->size)
        return false;
    memcpy(properties->text + properties->size, bytes, size);
    properties->size += size;
    return true;
}

/* The first word of a property, or "". */
static void read_property(const struct properties *properties, const char *name, char *word, size_t size)
{
    char key[64];
    snprintf(key, sizeof key, "\n%s=", name);
    const char *found = strstr(properties->text, key), *value = found ? found + strlen(key) : "";
    text_format(word, size, "%.*s", (int)strcspn(value, " \n"), value);
}

static bool has_property(const struct properties *properties, const char *name, const char *value)
{
    char word[32];
    read_property(properties, name, word, sizeof word);
    return !strcmp(word, value);
}

static void read_command_line(struct service *service, uint64_t pid)
{
    char path[64];
    TEXT_FORMAT(path, "/proc/%" PRIu64 "/cmdline", pid);
    FILE *file = fopen(path, "re");
    if (!file)
        return;
    for (;;) {
        char *word = NULL;
        size_t size = 0;
        service->argv = array_resize(service->argv, (size_t)service->argc + 1, sizeof(char *));
        service->argv[service->argc] = NULL;
        if (getdelim(&word, &size, '\0', file) < 0) {
            free(word);
            break;
        }
        service->argv[service->argc++] = word;
    }
    fclose(file);
}

void service_query(struct service *service)
{
    /* Unlike sd-bus, systemctl reaches systemd on a node that has no D-Bus daemon. */
    static const char *const argv[] = {
        "/bin/systemctl", "show", "fabric-snmpd.service",
        "--property=LoadState,ActiveState,MainPID,ExecMainStatus,EnvironmentFiles", NULL};
    struct properties properties = {.text = "\n", .size = 1};
    subprocess_run(argv, 5 * SECOND_MS, collect, &properties);

    *service = (struct service){.is_installed = has_property(&properties, "LoadState", "loaded"),
                                .has_failed = has_property(&properties, "ActiveState", "failed")};
    service->refused_flags = service->has_failed && has_property(&properties, "ExecMainStatus", "2");
    read_property(&properties, "EnvironmentFiles", service->environment_file,
                  sizeof service->environment_file);
    char word[32];
    uint64_t pid;
    read_property(&properties, "MainPID", word, sizeof word);
    /* Until it is active, the process may still be systemd's, with systemd's command line. */
    if (has_property(&properties, "ActiveState", "active") && text_to_u64(word, &pid) && pid) {
        service->pid = (pid_t)pid;
        read_command_line(service, pid);
    }
}

int service_try_file(const struct service *service, const char *path, bool is_sandboxed)
{
    char root[64];
    TEXT_FORMAT(root, "/proc/%d/root", service->pid);
    fflush(stdout);
    pid_t child = fork();
    if (!child) {
        if (is_sandboxed && (chroot(root) || chdir("/")))
            _exit(0);
        privileges_drop(false);
        _exit(open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) < 0 ? errno : 0);
    }
    int status;
    return child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : 0;
}
