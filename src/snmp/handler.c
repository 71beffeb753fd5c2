#include "handler.h"

#include "varbind.h"

#include "fabric-snmpd/util/clock.h"

/* Above all our trees. LLDP-MIB lies under the second. */
static const oid roots[][2] = {{1, 3}, {1, 0}};

static void answer(struct served *served, int mode, netsnmp_request_info *request)
{
    netsnmp_variable_list *varbind = request->requestvb;
    const struct snapshot *context = served->view.context;
    const struct oid_tree *tree = context ? &served->switch_tree : &served->tree;
    int64_t epoch_ms = context ? context->report.epoch_ms : served->epoch_ms;
    struct object_id name;
    struct value value;
    varbind_get_name(varbind, &name);
    if (mode == MODE_GET) {
        enum lookup result = tree_get(tree, &served->view, &name, &value);
        if (result == LOOKUP_FOUND)
            varbind_set_value(varbind, &value, epoch_ms);
        else
            netsnmp_request_set_error(request,
                                      result == LOOKUP_NO_OBJECT ? SNMP_NOSUCHOBJECT : SNMP_NOSUCHINSTANCE);
    } else if (tree_next(tree, &served->view, &name, request->inclusive, &value)) {
        /* The library drops an answer that lies past the range that snmpd asked about. */
        varbind_set_name(varbind, &name);
        varbind_set_value(varbind, &value, epoch_ms);
    }
}

/* The library searches its list of contexts several times for each value, and a walk asks for many in a row.
 */
static void move_to_front(const char *context)
{
    subtree_context_cache *first = get_top_context_cache(), *before = first;
    if (!strcmp(first->context_name, context))
        return;
    while (before->next && strcmp(before->next->context_name, context) != 0)
        before = before->next;
    subtree_context_cache *found = before->next;
    if (!found)
        return;
    before->next = found->next;
    found->next = first->next;
    first->next = found;
}

static int handle(netsnmp_mib_handler *handler, netsnmp_handler_registration *registration,
                  netsnmp_agent_request_info *info, netsnmp_request_info *requests)
{
    struct served *served = handler->myvoid;
    const char *context = registration->contextName;
    uint64_t guid;
    move_to_front(context ?: "");
    view_begin(&served->view, clock_now_ms());
    /* A dead switch must fail: an empty answer would make LibreNMS delete its ports. */
    bool is_dead = context && !(context_name_parse(context, strlen(context), &guid) &&
                                view_enter_switch(&served->view, guid));
    for (netsnmp_request_info *request = requests; request; request = request->next) {
        if (is_dead)
            netsnmp_request_set_error(request, SNMP_ERR_GENERR);
        else if (!request->processed)
            answer(served, info->mode, request);
    }
    view_leave_switch(&served->view);
    return SNMP_ERR_NOERROR;
}

static void install(struct served *served, const char *context, const oid root[2])
{
    /* Read-only, so it is never called for a SET. */
    netsnmp_handler_registration *registration =
        allocated(netsnmp_create_handler_registration("fabric", handle, root, 2, HANDLER_CAN_RONLY));
    registration->handler->myvoid = served;
    registration->contextName = context ? allocated(strdup(context)) : NULL;
    if (netsnmp_register_handler(registration) != MIB_REGISTERED_OK)
        log_fatal("net-snmp refused the request handler");
}

void handler_add_context(struct served *served, const char *context)
{
    for (size_t i = 0; i < COUNT_OF(roots); i++)
        install(served, context, roots[i]);
}

/* The handlers are registered only in this process: registry.c and contexts.c decide which requests snmpd
 * sends. */
static int keep_local(UNUSED int major, UNUSED int minor, void *master, UNUSED void *context)
{
    agentx_unregister_callbacks(master);
    return SNMPERR_SUCCESS;
}

void handler_install(struct served *served)
{
    install(served, NULL, roots[0]);
    snmp_register_callback(SNMP_CALLBACK_APPLICATION, SNMPD_CALLBACK_INDEX_START, keep_local, NULL);
}
