#include "fabric-snmpd/util/settings.h"

#include "fabric-snmpd/util/clock.h"
#include "fabric-snmpd/util/name_list.h"
#include "fabric-snmpd/util/text.h"

#include <string.h>
#include <unistd.h>

bool settings_has_nicctl(const struct settings *settings)
{
    return access(settings->nicctl, F_OK) == 0;
}

int64_t settings_booted_ms(const struct settings *settings)
{
    uint32_t wait_s;
    return thresholds_get(&settings->thresholds, THRESHOLD_BOOT_WAIT, &wait_s) ? wait_s * SECOND_MS : 0;
}

bool settings_is_booting(const struct settings *settings, int64_t now_ms)
{
    return now_ms < settings_booted_ms(settings);
}

static bool matches(const struct port_rule *rule, const char *text)
{
    return name_list_matches(rule->glob, text);
}

bool port_rule_matches(const struct port_rule *rule, const char *port_name, const char *pci_address)
{
    static const char usual_domain[] = "0000:"; /* which lspci leaves out */
    char device[PORT_NAME_SIZE];
    TEXT_FORMAT(device, "%.*s", (int)strcspn(port_name, "/"), port_name);
    if (matches(rule, port_name) || matches(rule, device))
        return true;
    return strchr(rule->glob, ':') &&
           (matches(rule, pci_address) || (text_starts_with(pci_address, usual_domain) &&
                                           matches(rule, pci_address + strlen(usual_domain))));
}

const struct port_rule *port_rules_find(const struct port_rules *rules, const char *port_name,
                                        const char *pci_address)
{
    for (size_t i = rules->count; i-- > 0;)
        if (port_rule_matches(&rules->items[i], port_name, pci_address))
            return &rules->items[i];
    return NULL;
}
