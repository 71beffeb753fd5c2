#include "handler.h"

#include "varbind.h"

#include "fabric-snmpd/util/clock.h"

static const oid everything[] = {1, 3};

static void answer(struct served *served, int mode, netsnmp_request_info *request)
{
    netsnmp_variable_list *varbind = request->requestvb;
    struct object_id name;
    struct value value;
    varbind_get_name(varbind, &name);
    if (mode == MODE_GET) {
        enum lookup result = tree_get(&served->tree, &served->view, &name, &value);
        if (result == LOOKUP_FOUND)
            varbind_set_value(varbind, &value, served->epoch_ms);
        else
            netsnmp_request_set_error(request,
                                      result == LOOKUP_NO_OBJECT ? SNMP_NOSUCHOBJECT : SNMP_NOSUCHINSTANCE);
    } else if (tree_next(&served->tree, &served->view, &name, request->inclusive, &value)) {
        /* The library drops an answer that lies past the range that snmpd asked about. */
        varbind_set_name(varbind, &name);
        varbind_set_value(varbind, &value, served->epoch_ms);
    }
}

static int handle(netsnmp_mib_handler *handler, UNUSED netsnmp_handler_registration *registration,
                  netsnmp_agent_request_info *info, netsnmp_request_info *requests)
{
    struct served *served = handler->myvoid;
    view_begin(&served->view, clock_now_ms());
    for (netsnmp_request_info *request = requests; request; request = request->next)
        if (!request->processed)
            answer(served, info->mode, request);
    return SNMP_ERR_NOERROR;
}

/*
 * The handler is registered above all our trees, but only in this process: registry.c alone decides which
 * requests snmpd sends. Just after announcing a connection, the library passes on whatever lacks this mark.
 */
static int keep_local(UNUSED int major, UNUSED int minor, UNUSED void *master, UNUSED void *context)
{
    netsnmp_subtree_find(everything, COUNT_OF(everything), NULL, "")->flags |= SUBTREE_ATTACHED;
    return SNMPERR_SUCCESS;
}

void handler_install(struct served *served)
{
    /* Read-only, so it is never called for a SET. */
    netsnmp_handler_registration *registration = allocated(netsnmp_create_handler_registration(
        "fabric", handle, everything, COUNT_OF(everything), HANDLER_CAN_RONLY));
    registration->handler->myvoid = served;
    if (netsnmp_register_handler(registration) != MIB_REGISTERED_OK)
        log_fatal("net-snmp refused the request handler");
    snmp_register_callback(SNMP_CALLBACK_APPLICATION, SNMPD_CALLBACK_INDEX_START, keep_local, NULL);
}
