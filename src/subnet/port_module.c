#include "fabric-snmpd/subnet/port_module.h"

#include "fabric-snmpd/util/array.h"

#include <stdlib.h>
#include <string.h>

/* While a link is down, the cable that was last seen stays. */
void port_module_take(struct switch_port *port, struct module *module)
{
    bool is_up = port->link.status.state == LINK_ACTIVE;
    if (!module) {
        if (port->module)
            port->module->when.expires_ms = 0;
        if (is_up) {
            free(port->module);
            port->module = NULL;
            link_take_alarms(&port->link, 0, 0);
        }
        return;
    }
    struct module *last = port->module = port->module ?: array_new(1, sizeof *port->module);
    if (*last->serial && *module->serial && strcmp(last->serial, module->serial) != 0)
        link_end_cable_findings(&port->link);
    if (strcmp(last->serial, module->serial) != 0 || module->when.read_ms >= last->when.expires_ms)
        memset(last->excesses, 0, sizeof last->excesses);
    module_judge(module, last->excesses, is_up);
    *last = *module;
    /* An alarm takes two readings, so a first one that is past a limit ends none. */
    if (is_up && (module_kinds(module->alarms) || !module_kinds(module->excesses)))
        link_take_alarms(&port->link, module_kinds(module->excesses), module_kinds(module->alarms));
}
