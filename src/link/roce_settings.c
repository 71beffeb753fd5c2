#include "fabric-snmpd/link/roce_settings.h"

#include "fabric-snmpd/mib/diagnostics_mib.h"
#include "fabric-snmpd/util/text.h"

uint64_t roce_settings_pack(struct roce_settings settings)
{
    return (uint64_t)settings.of[SETTING_MTU] << 32 | settings.of[SETTING_PFC] << 16 |
           settings.of[SETTING_TRUST];
}

struct roce_settings roce_settings_unpack(uint64_t number)
{
    return (struct roce_settings){{[SETTING_MTU] = (uint32_t)(number >> 32),
                                   [SETTING_PFC] = (uint16_t)(number >> 16),
                                   [SETTING_TRUST] = (uint16_t)number}};
}

static void describe_pfc(uint8_t priorities, char *text, size_t size)
{
    const char *before = priorities & (priorities - 1) ? "PFC on priorities " : "PFC on priority ";
    if (!priorities)
        text_append(text, size, "no PFC priority set");
    for (unsigned priority = 0; priorities >> priority; priority++) {
        if (priorities >> priority & 1) {
            text_append(text, size, "%s%u", before, priority);
            before = ",";
        }
    }
}

void roce_settings_describe(struct roce_settings settings, char *text, size_t size)
{
    unsigned left = !!settings.of[SETTING_MTU] + !!settings.of[SETTING_PFC] + !!settings.of[SETTING_TRUST];
    for (enum roce_setting setting = 0; setting < SETTING_COUNT; setting++) {
        uint32_t value = settings.of[setting];
        if (!value)
            continue;
        if (setting == SETTING_MTU)
            text_append(text, size, "MTU %u", value);
        else if (setting == SETTING_PFC)
            describe_pfc((uint8_t)value, text, size);
        else
            text_append(text, size, "trust %s", value == TRUST_DSCP ? "dscp" : "pcp");
        if (--left)
            text_append(text, size, left == 1 ? " and " : ", ");
    }
}

bool roce_setting_is_default(enum roce_setting setting, uint32_t value)
{
    static const uint32_t defaults[] = {
        [SETTING_MTU] = 1500, [SETTING_PFC] = PFC_IS_KNOWN, [SETTING_TRUST] = TRUST_PCP};
    return value == defaults[setting];
}
