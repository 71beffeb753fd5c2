#include "command.h"

#include "fields.h"

#include "fabric-snmpd/util/heartbeat.h"
#include "fabric-snmpd/util/subprocess.h"
#include "fabric-snmpd/util/tap.h"

#include <errno.h>
#include <string.h>
#include <sys/wait.h>

enum { MOST_WORDS = 4 };

static const char *const commands[] = {
    [SHOW_CARDS] = "show card",
    [SHOW_PORT_STATISTICS] = "show port statistics",
    [SHOW_LIF_STATISTICS] = "show lif statistics",
    [SHOW_PORT_RATES] = "show port statistics --rate",
    [SHOW_DEVICES] = "show card device",
    [SHOW_PORTS] = "show port",
    [SHOW_LIFS] = "show lif",
    [SHOW_QPS] = "show rdma queue-pair statistics",
};

const char *command_name(enum command command)
{
    return commands[command];
}

bool command_is_gone(const struct settings *settings, struct publisher *publisher, struct presence *presence)
{
    int64_t now_ms = clock_now_ms();
    presence->absent_since_ms = settings_has_nicctl(settings) ? 0 : presence->absent_since_ms ?: now_ms;
    presence->was_seen |= !presence->absent_since_ms;
    if (!presence->absent_since_ms ||
        (presence->was_seen &&
         now_ms < clock_expiry(presence->absent_since_ms, settings->nic_interval_ms, NICCTL_DEADLINE_MS)))
        return false;
    publisher->snapshot.report = (struct report){.state = REPORT_NO_HARDWARE, .expires_ms = NEVER_MS};
    publisher_publish(publisher, NULL, NULL);
    /* Without that snapshot the agent would call this collector failing, so it stays to try again. */
    return !fault_active(&publisher->fault);
}

struct feeding {
    struct splitter *splitter;
    char arguments[MESSAGE_SIZE];
};

static bool feed(void *context, const char *bytes, size_t size)
{
    struct feeding *feeding = context;
    TAP(TAP_OUTPUT, feeding->arguments, .bytes = bytes, size);
    return splitter_feed(feeding->splitter, bytes, size);
}

static struct subprocess_result run(const char *nicctl, enum command command, const char *card_id,
                                    int64_t timeout_ms, struct splitter *splitter)
{
    char words[64], *rest = words;
    const char *argv[1 + MOST_WORDS + 4] = {nicctl};
    size_t count = 1;
    TEXT_COPY(words, commands[command]);
    while (rest)
        argv[count++] = strsep(&rest, " ");
    if (card_id) {
        argv[count++] = "--card";
        argv[count++] = card_id;
    }
    argv[count] = "-j";
    heartbeat_promise(timeout_ms + NICCTL_DEADLINE_MS);
    struct feeding feeding = {splitter, ""};
    for (size_t i = 1; i <= count; i++)
        TEXT_APPEND(feeding.arguments, "%s%s", i > 1 ? " " : "", argv[i]);
    struct subprocess_result result = subprocess_run(argv, timeout_ms, feed, &feeding);
    bool has_exited = result.end == SUBPROCESS_EXITED && WIFEXITED(result.status);
    TAP(TAP_EXIT, feeding.arguments, {has_exited ? (uint32_t)WEXITSTATUS(result.status) : 1},
        has_exited ? 0 : ECANCELED, result.diagnostic, strlen(result.diagnostic));
    return result;
}

static void explain(const struct subprocess_result *result, const struct splitter *splitter,
                    const char *problem, char *cause, size_t size)
{
    char ending[64];
    subprocess_describe(result->status, ending, sizeof ending);
    const char *said = *result->diagnostic ? result->diagnostic : splitter->chatter;
    text_format(cause, size, "%s with %s%s%.*s", ending, problem, *said ? ": " : "",
                (int)strcspn(said, "\r\n"), said);
}

bool command_run(const struct settings *settings, enum command command, const char *card_id,
                 struct output *output)
{
    static const char no_cards[] = "No AMD NICs detected";
    struct splitter *splitter = &output->splitter;
    int64_t timeout_ms = command == SHOW_QPS ? QP_DEADLINE_MS : NICCTL_DEADLINE_MS;
    struct subprocess_result result = run(settings->nicctl, command, card_id, timeout_ms, splitter);
    splitter_end(splitter);
    output->cards = fields_member(splitter->document, "nic");
    output->card = card_id ? fields_find(output->cards, card_id) : NULL;
    output->is_clean = result.end == SUBPROCESS_EXITED && result.status == 0;
    /* A whole document counts even if nicctl then failed to exit. */
    if (card_id ? output->card != NULL : splitter->document != NULL)
        return true;
    if (!card_id && result.end == SUBPROCESS_EXITED &&
        (strcasestr(splitter->chatter, no_cards) || strcasestr(result.diagnostic, no_cards))) {
        output->is_clean = true;
        return true;
    }

    char cause[MESSAGE_SIZE];
    if (result.end == SUBPROCESS_NOT_STARTED)
        TEXT_FORMAT(cause, "not started: %s", result.diagnostic);
    else if (result.end == SUBPROCESS_TIMED_OUT)
        TEXT_FORMAT(cause, "killed after %d s without finishing", (int)(timeout_ms / SECOND_MS));
    else if (splitter->is_refused)
        TEXT_FORMAT(cause, "output refused: %s", splitter->error);
    else
        explain(&result, splitter, splitter->document ? "nothing on that card" : splitter->error, cause,
                sizeof cause);
    TEXT_FORMAT(output->error, "nicctl %s%s%s: %s", commands[command], card_id ? " --card " : "",
                card_id ?: "", cause);
    return false;
}
