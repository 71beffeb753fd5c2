#include "fabric-snmpd/util/settings.h"

#include "fabric-snmpd/util/text.h"

#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

bool settings_has_nicctl(const struct settings *settings)
{
    return access(settings->nicctl, F_OK) == 0;
}

bool port_rule_matches(const struct port_rule *rule, const char *port_name)
{
    char device[PORT_NAME_SIZE];
    TEXT_FORMAT(device, "%.*s", (int)strcspn(port_name, "/"), port_name);
    return !fnmatch(rule->glob, port_name, FNM_CASEFOLD) || !fnmatch(rule->glob, device, FNM_CASEFOLD);
}

const struct port_rule *port_rules_find(const struct port_rules *rules, const char *port_name)
{
    for (size_t i = rules->count; i-- > 0;)
        if (port_rule_matches(&rules->items[i], port_name))
            return &rules->items[i];
    return NULL;
}
