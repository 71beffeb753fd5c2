#include "fabric-snmpd/capture/capture.h"

#include "archive.h"
#include "daemon_view.h"
#include "disguise.h"
#include "disguise_text.h"

#include "fabric-snmpd/daemon/round.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/log.h"
#include "fabric-snmpd/util/sysfs.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

enum { CAPTURE_VERSION = 1 };

struct capture {
    struct settings settings;
    char problems[2 * MESSAGE_SIZE];
    struct records records;
    struct aliases aliases;
    struct utsname system;
};

/* Nothing is cleared, no switch is read, and no key is loaded. Each collector has one round. */
static void keep_to_reading(struct settings *settings)
{
    settings->clear_full_counters = false;
    settings->watched.count = 0;
    settings->node_name_map = settings->plan = settings->m_key_file = NULL;
    settings->ports_interval_ms = settings->nic_interval_ms = settings->qp_interval_ms = DAY_MS;
}

static void add_versions(json_object *versions, const struct utsname *system)
{
    static const char key[] = "PRETTY_NAME=";
    char release[2048], name[MESSAGE_SIZE];
    sysfs_read("/etc", "os-release", release, sizeof release);
    const char *line = strstr(release, key),
               *value = line ? line + strlen(key) + (line[strlen(key)] == '"') : "";
    TEXT_FORMAT(name, "%.*s", (int)strcspn(value, "\"\n"), value);
    manifest_add_text(versions, "fabric-snmpd", FABRIC_SNMPD_VERSION);
    manifest_add_text(versions, "distribution", name);
    manifest_add_text(versions, "kernel", system->release);
    manifest_add_text(versions, "architecture", system->machine);
}

static void add_word(json_object *list, struct capture *capture, char *word)
{
    if (!capture->settings.keeps_identities)
        disguise_text_addresses(&capture->aliases, word, strlen(word));
    json_object_array_add(list, allocated(json_object_new_string(word)));
}

/* The flags that decide the verdict and the rows, as they would be typed. */
static json_object *list_settings(struct capture *capture)
{
    const struct settings *settings = &capture->settings;
    json_object *list = allocated(json_object_new_array());
    char word[MESSAGE_SIZE];
    for (size_t i = 0; i < settings->expected_rates.count; i++) {
        const struct port_rule *rule = &settings->expected_rates.items[i];
        TEXT_FORMAT(word, "--expect-rate=%s=%g", rule->glob, rule->value / 1e3);
        add_word(list, capture, word);
    }
    for (size_t i = 0; i < settings->expected_counts.count; i++) {
        const struct port_rule *rule = &settings->expected_counts.items[i];
        TEXT_FORMAT(word, "--expect-ports=%s=%u", rule->glob, rule->value);
        add_word(list, capture, word);
    }
    /* A replay has the uptime of the machine that it runs on. */
    for (enum threshold threshold = 0; threshold < THRESHOLD_COUNT; threshold++) {
        uint32_t value;
        if (thresholds_get(&settings->thresholds, threshold, &value))
            TEXT_FORMAT(word, "--limit=%s=%u", threshold_traits[threshold].name, value);
        else
            TEXT_FORMAT(word, "--limit=%s=off", threshold_traits[threshold].name);
        if (threshold != THRESHOLD_BOOT_WAIT && settings->thresholds.of[threshold].is_given)
            add_word(list, capture, word);
    }
    TEXT_FORMAT(word, "--qp-rows=%zu", MIN(settings->qp_rows, (size_t)MAX_QPS));
    add_word(list, capture, word);
    return list;
}

static void add_flags(json_object *flags, struct capture *capture)
{
    const struct settings *settings = &capture->settings;
    json_object *globs = allocated(json_object_new_array());
    for (size_t i = 0; i < settings->excluded.count; i++) {
        char glob[MESSAGE_SIZE];
        TEXT_COPY(glob, settings->excluded.items[i].glob);
        add_word(globs, capture, glob);
    }
    manifest_add(flags, "exclude", globs);
    manifest_add(flags, "settings", list_settings(capture));
    manifest_add(flags, "include-vfs", json_object_new_boolean(settings->include_vfs));
    manifest_add(flags, "no-far-end", json_object_new_boolean(settings->no_far_end));
    manifest_add(flags, "no-if-mib", json_object_new_boolean(settings->no_if_mib));
    manifest_add(flags, "nvidia-registers", json_object_new_boolean(settings->nvidia_registers));
}

static json_object *describe(struct capture *capture)
{
    json_object *manifest = allocated(json_object_new_object());
    bool keeps_identities = capture->settings.keeps_identities;
    for (size_t i = 0; i < capture->records.count; i++) {
        if (capture->records.items[i].kind == TAP_OUTPUT && capture->records.items[i].error) {
            TEXT_APPEND(capture->problems, "%snicctl's output past %d MiB is left out",
                        *capture->problems ? "; " : "", MOST_OUTPUT_BYTES >> 20);
            break;
        }
    }
    uname(&capture->system);
    disguise_records(&capture->records, keeps_identities ? NULL : &capture->aliases,
                     capture->system.nodename);
    if (!keeps_identities)
        disguise_text_addresses(&capture->aliases, capture->problems, strlen(capture->problems));
    manifest_add(manifest, "version", json_object_new_int(CAPTURE_VERSION));
    manifest_add_text(manifest, "identities", keeps_identities ? "kept" : "replaced");
    manifest_add_text(manifest, "problems", capture->problems);
    add_versions(manifest_object(manifest, "versions"), &capture->system);
    add_flags(manifest_object(manifest, "flags"), capture);
    manifest_add(manifest, "daemon",
                 daemon_view_read(&capture->settings, keeps_identities ? NULL : &capture->aliases));
    manifest_add_records(manifest, &capture->records);
    return manifest;
}

static size_t length_of(json_object *list)
{
    return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
}

static void print_summary(const struct capture *capture, const char *path, json_object *manifest)
{
    char name[PATH_MAX];
    json_object *daemon = manifest_object(manifest, "daemon"),
                *memory = json_object_object_get(daemon, "memory");
    const char *lacking = json_object_get_string(json_object_object_get(daemon, "problems"));
    TEXT_COPY(name, path);
    printf("%s holds what one round read, and the versions of the kernel and the distribution:\n"
           "  %zu files of sysfs\n  the MAD replies of %zu ports\n  ethtool's answers for %zu netdevs\n"
           "  the output of %zu runs of nicctl\n"
           "From the daemon it has the verdicts of %zu ports, the memory of %zu, and %zu events.\n"
           "%s It holds no key.\n",
           name, manifest_count(manifest, "files"), manifest_count(manifest, "mads"),
           manifest_count(manifest, "ethtool"), manifest_count(manifest, "nicctl"),
           length_of(json_object_object_get(daemon, "ports")),
           length_of(json_object_object_get(memory, "ports")),
           length_of(json_object_object_get(daemon, "events")),
           capture->settings.keeps_identities
               ? "It has the real host names, serials, GUIDs and MAC addresses."
               : "Host names, serials, GUIDs and MAC addresses are replaced.");
    if (*capture->problems)
        printf("It is not whole: %s.\n", capture->problems);
    if (*lacking)
        printf("It lacks some of what the daemon knew: %s.\n", lacking);
    if (geteuid())
        puts("Without root, MADs, modules and nicctl may have been out of reach.");
}

/* This process's memory holds keys, as do those of the collectors and of nicctl. */
static void forbid_core_dumps(void)
{
    prctl(PR_SET_DUMPABLE, 0);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
}

/* They end the round, and stay blocked after it, so that no half of an archive is left. One that is ignored,
 * as under nohup, stays so. */
static sigset_t block_ending_signals(void)
{
    static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) || action.sa_handler != SIG_IGN)
            sigaddset(&signals, numbers[i]);
    }
    sigprocmask(SIG_BLOCK, &signals, NULL);
    return signals;
}

static bool write_capture(struct capture *capture, const char *path, char *error, size_t size)
{
    forbid_core_dumps();
    sigset_t signals = block_ending_signals();
    keep_to_reading(&capture->settings);
    int failure = records_listen() ?: round_run(&capture->settings, &signals, capture->problems, sizeof capture->problems) ?: records_collect(&capture->records);
    if (failure) {
        text_format(error, size, "nothing was written: %s",
                    failure == -EINTR ? "interrupted" : strerror(-failure));
        return false;
    }
    json_object *manifest = describe(capture);
    bool is_written = archive_write(path, manifest, &capture->records, error, size);
    if (is_written)
        print_summary(capture, path, manifest);
    json_object_put(manifest);
    return is_written;
}

int capture_run(const struct settings *settings, char *const *words, size_t count)
{
    static struct capture capture;
    struct stat facts;
    char error[2 * MESSAGE_SIZE];
    if (count != 1 || !**words || !strcmp(*words, "-")) {
        log_line("capture needs the name of one file, such as node.tar.gz");
        return 2;
    }
    /* The new file is renamed into place, which would replace a device or a link. */
    if (!lstat(*words, &facts) && !S_ISREG(facts.st_mode)) {
        log_line("%s is not a plain file; name one, such as node.tar.gz", *words);
        return 2;
    }
    capture.settings = *settings;
    bool is_written = write_capture(&capture, *words, error, sizeof error);
    records_free(&capture.records);
    aliases_free(&capture.aliases);
    if (!is_written)
        log_line("%s", error);
    return !is_written;
}
