#include "contexts.h"

#include "session.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/heartbeat.h"

#include <stdlib.h>

/* snmpd logs each refusal, so the attempts thin out. Giving up a context takes a new connection. */
enum { FIRST_RETRY_MS = 250, LONGEST_RETRY_MS = 15000, MOST_UNUSED = 64 };

/* snmpd accepts a registration at .1, and never serves it. */
static const struct object_id subtrees[] = {OBJECT_ID(1, 3), OBJECT_ID(1, 0, 8802)};

/* Merges the switches into the list. Returns how many contexts are held and no longer wanted. */
static size_t follow_switches(struct contexts *contexts, struct served *served, const struct bundle *switches)
{
    struct context *merged = array_new(contexts->count + switches->count, sizeof *merged);
    size_t count = 0, unused = 0;
    for (size_t old = 0, new = 0; old < contexts->count || new < switches->count; count++) {
        int order = old == contexts->count ? 1
                    : new == switches->count
                        ? -1
                        : compare_numbers(contexts->items[old].guid, switches->entries[new].key);
        if (order > 0)
            handler_add_context(served, context_name_of(switches->entries[new].key).text);
        merged[count] =
            order > 0 ? (struct context){.guid = switches->entries[new].key} : contexts->items[old++];
        merged[count].is_wanted = order >= 0;
        new += order >= 0;
        unused += order < 0 && merged[count].held;
    }
    free(contexts->items);
    contexts->items = merged;
    contexts->count = count;
    contexts->keys_hash = switches->keys_hash;
    return unused;
}

static bool acquire(struct contexts *contexts, struct context *context, int64_t answer_ms)
{
    struct context_name name = context_name_of(context->guid);
    for (; context->is_wanted && context->held < COUNT_OF(subtrees); context->held++) {
        heartbeat_promise(answer_ms);
        if (session_register(&subtrees[context->held], false, name.text))
            continue;
        if (session_connection())
            fault_raise(
                &contexts->fault,
                "snmpd refused to register the context %s: another subagent holds it; this is retried",
                name.text);
        return false;
    }
    return true;
}

void contexts_update(struct contexts *contexts, struct served *served, int64_t answer_ms)
{
    if (contexts->connection != session_connection()) {
        contexts->connection = session_connection();
        contexts->is_complete = false;
        backoff_reset(&contexts->backoff);
        for (size_t i = 0; i < contexts->count; i++)
            contexts->items[i].held = 0;
    }
    const struct bundle *switches = view_switches(&served->view);
    if (switches->keys_hash != contexts->keys_hash) {
        contexts->is_complete = false;
        if (follow_switches(contexts, served, switches) > MOST_UNUSED)
            session_hang_up();
    }
    if (contexts->is_complete || !backoff_due(&contexts->backoff, served->view.now_ms))
        return;
    bool is_complete = true;
    for (size_t i = 0; i < contexts->count && contexts->connection == session_connection(); i++)
        is_complete &= acquire(contexts, &contexts->items[i], answer_ms);
    contexts->is_complete = is_complete;
    if (is_complete)
        fault_clear(&contexts->fault, "every switch's context is registered");
    else
        backoff_fail(&contexts->backoff, served->view.now_ms, FIRST_RETRY_MS, LONGEST_RETRY_MS);
}
