#include "fabric-snmpd/modules/eeprom.h"

#include "fabric-snmpd/device/ethtool_netlink.h"

#include <string.h>

enum standard { STANDARD_NONE, STANDARD_SFP, STANDARD_SFF, STANDARD_CMIS, STANDARD_COUNT };

/* SFF-8024's identifiers. */
static const struct form {
    uint8_t identifier;
    enum standard standard;
    const char *name;
} forms[] = {
    {0x03, STANDARD_SFP, "SFP"},
    {0x0c, STANDARD_SFF, "QSFP"},
    {0x0d, STANDARD_SFF, "QSFP+"},
    {0x11, STANDARD_SFF, "QSFP28"},
    {0x18, STANDARD_CMIS, "QSFP-DD"},
    {0x19, STANDARD_CMIS, "OSFP"},
    {0x1b, STANDARD_CMIS, "DSFP"},
    {0x1e, STANDARD_CMIS, "QSFP"},
    {0x1f, STANDARD_CMIS, "SFP-DD"},
    {0x20, STANDARD_CMIS, "SFP"},
    {0},
};

// clang-format off
static const struct layout {
    struct eeprom_range ranges[PART_COUNT];
    uint8_t flat_bit;              /* in byte 2: it has no page but 0 */
    uint8_t vendor, part, serial;
    uint8_t values[MONITOR_COUNT], limits[MONITOR_COUNT];
    uint8_t lanes;
} layouts[STANDARD_COUNT] = {
    [STANDARD_SFP] = {{[PART_IDENTITY] = {0, 0, 96}, [PART_MONITORS] = {SFP_MONITORS_PAGE, 96, 10},
                       [PART_LIMITS] = {SFP_MONITORS_PAGE, 0, 40}},
                      0, 20, 40, 68, {96, 98, 104, 102, 100}, {0, 8, 32, 24, 16}, 1},
    [STANDARD_SFF] = {{[PART_IDENTITY] = {0, 128, 96}, [PART_MONITORS] = {0, 22, 36}, [PART_LIMITS] = {3, 128, 72}},
                      0x04, 148, 168, 196, {22, 26, 34, 50, 42}, {128, 144, 176, 192, 184}, 4},
    [STANDARD_CMIS] = {{[PART_IDENTITY] = {0, 128, 96}, [PART_MEDIUM] = {0, 85, 1}, [PART_MONITORS] = {0, 14, 4},
                        [PART_OFFERS] = {1, 160, 1}, [PART_LANES] = {0x11, 154, 48}, [PART_LIMITS] = {2, 128, 72}},
                       0x80, 129, 148, 166, {14, 16, 186, 154, 170}, {128, 136, 192, 176, 184}, 8},
};
// clang-format on

static const struct form *form_of(uint8_t identifier)
{
    const struct form *form = forms;
    while (form->identifier && form->identifier != identifier)
        form++;
    return form;
}

bool eeprom_is_paged_form(uint8_t identifier)
{
    return form_of(identifier)->standard >= STANDARD_SFF;
}

unsigned eeprom_serial_offset(uint8_t identifier)
{
    return layouts[form_of(identifier)->standard].serial;
}

static bool has(const struct eeprom *eeprom, enum eeprom_part part)
{
    return eeprom->parts >> part & 1;
}

static enum standard standard_of(const struct eeprom *eeprom)
{
    return has(eeprom, PART_HEADER) ? form_of(eeprom->bytes[PART_HEADER][0])->standard : STANDARD_NONE;
}

unsigned eeprom_cage_lanes(const struct eeprom *eeprom)
{
    enum { QSFP_DD = 0x18, OSFP = 0x19, QSFP_LANES = 4 };
    uint8_t identifier = eeprom->bytes[PART_HEADER][0];
    return identifier == QSFP_DD || identifier == OSFP ? MOST_MODULE_LANES : QSFP_LANES;
}

/* The part's bytes from an offset that the standard gives. */
static const uint8_t *at(const struct eeprom *eeprom, enum eeprom_part part, unsigned offset)
{
    return eeprom->bytes[part] + (offset - layouts[standard_of(eeprom)].ranges[part].offset);
}

/* Both standards number their technologies alike. CMIS goes on, with tunable lasers and then more copper. */
static enum medium medium_of_technology(unsigned technology)
{
    if (technology < 0x0a || technology == 0x10 || technology == 0x11)
        return MEDIUM_OPTICAL;
    return technology < 0x0c    ? MEDIUM_PASSIVE_COPPER
           : technology <= 0x14 ? MEDIUM_ACTIVE_COPPER
                                : MEDIUM_UNKNOWN;
}

/* In byte 8 of an SFP. It has neither bit unless it is part of its cable. */
enum { SFP_PASSIVE_CABLE = 4, SFP_ACTIVE_CABLE = 8 };

/* The connectors and the extended codes are SFF-8024's. */
static enum medium medium_of_sfp(const uint8_t *identity)
{
    enum { OPTICAL_PIGTAIL = 0x0b, RJ45 = 0x22, GIGABIT_BASE_T = 8 };
    static const uint8_t base_t_codes[] = {0x16, 0x1c, 0x1d, 0x1e}, optical_cable_codes[] = {0x01, 0x18};
    uint8_t connector = identity[2], ethernet = identity[6], cable = identity[8], code = identity[36];
    if (cable & SFP_PASSIVE_CABLE)
        return MEDIUM_PASSIVE_COPPER;
    if (connector == RJ45 || ethernet & GIGABIT_BASE_T || memchr(base_t_codes, code, sizeof base_t_codes))
        return MEDIUM_ACTIVE_COPPER;
    /* An active cable may be either, and need not say which. */
    bool says_optical =
        connector == OPTICAL_PIGTAIL || memchr(optical_cable_codes, code, sizeof optical_cable_codes);
    return says_optical || !(cable & SFP_ACTIVE_CABLE) ? MEDIUM_OPTICAL : MEDIUM_UNKNOWN;
}

/* Values that the host must calibrate, or that need a change of address, are not read. */
static bool sfp_has_monitors(const struct eeprom *eeprom)
{
    enum { MONITORS = 0x40, CALIBRATED = 0x20, UNCALIBRATED = 0x10, CHANGES_ADDRESS = 0x04 };
    const uint8_t *identity = eeprom->bytes[PART_IDENTITY];
    uint8_t kind = identity[92] & (MONITORS | CALIBRATED | UNCALIBRATED | CHANGES_ADDRESS),
            revision = identity[94];
    /* Some kernels ignore the address, and give the identity again. */
    bool is_repeated = has(eeprom, PART_LIMITS) && !memcmp(eeprom->bytes[PART_LIMITS], identity,
                                                           layouts[STANDARD_SFP].ranges[PART_LIMITS].size);
    return eeprom->reaches_sfp_monitors && kind == (MONITORS | CALIBRATED) && revision && !is_repeated;
}

static enum medium medium_of(const struct eeprom *eeprom)
{
    enum { CMIS_PASSIVE = 3, CMIS_BASE_T = 5 };
    enum standard standard = standard_of(eeprom);
    if (standard == STANDARD_SFP)
        return medium_of_sfp(eeprom->bytes[PART_IDENTITY]);
    if (standard == STANDARD_SFF)
        return medium_of_technology(*at(eeprom, PART_IDENTITY, 147) >> 4);
    unsigned type = has(eeprom, PART_MEDIUM) ? *eeprom->bytes[PART_MEDIUM] : 0;
    return type == CMIS_PASSIVE  ? MEDIUM_PASSIVE_COPPER
           : type == CMIS_BASE_T ? MEDIUM_ACTIVE_COPPER
                                 : medium_of_technology(*at(eeprom, PART_IDENTITY, 212));
}

bool eeprom_locate(const struct eeprom *eeprom, enum eeprom_part part, struct eeprom_range *range)
{
    const struct layout *layout = &layouts[standard_of(eeprom)];
    *range = part == PART_HEADER ? (struct eeprom_range){0, 0, 3} : layout->ranges[part];
    if (!range->size || part <= PART_MEDIUM)
        return range->size;
    if (!has(eeprom, PART_IDENTITY) || (range->page && eeprom->bytes[PART_HEADER][2] & layout->flat_bit))
        return false;
    if (standard_of(eeprom) == STANDARD_SFP && !sfp_has_monitors(eeprom))
        return false;
    enum medium medium = medium_of(eeprom);
    return part == PART_OFFERS || part == PART_LANES ? medium == MEDIUM_OPTICAL
                                                     : medium != MEDIUM_PASSIVE_COPPER;
}

static uint32_t length_cm(uint8_t code, bool is_cmis)
{
    static const uint32_t units_cm[] = {10, 100, 1000, 10000};
    return code == UINT8_MAX ? 0 : is_cmis ? (code & 0x3fU) * units_cm[code >> 6] : code * 100U;
}

/* On a module that is no cable, SFF's byte is its reach: over OM4, or over twisted pair. */
static uint32_t cable_length_cm(const struct eeprom *eeprom, enum medium medium)
{
    enum { NO_CONNECTOR = 0x23 };
    if (standard_of(eeprom) == STANDARD_SFP)
        return *at(eeprom, PART_IDENTITY, 8) & (SFP_PASSIVE_CABLE | SFP_ACTIVE_CABLE)
                   ? length_cm(*at(eeprom, PART_IDENTITY, 18), false)
                   : 0;
    if (standard_of(eeprom) == STANDARD_CMIS)
        return length_cm(*at(eeprom, PART_IDENTITY, 202), true);
    bool is_cable = medium != MEDIUM_OPTICAL || *at(eeprom, PART_IDENTITY, 130) == NO_CONNECTOR;
    return is_cable ? length_cm(*at(eeprom, PART_IDENTITY, 146), false) : 0;
}

/* 0 for a code that is reserved. */
static unsigned bias_factor(unsigned code)
{
    return (code & 3) == 3 ? 0 : 1U << (code & 3);
}

/* An SFP's limits are optional. */
static bool has_limits(const struct eeprom *eeprom)
{
    enum { SFP_ALARMS = 0x80 };
    return has(eeprom, PART_LIMITS) &&
           (standard_of(eeprom) != STANDARD_SFP || *at(eeprom, PART_IDENTITY, 93) & SFP_ALARMS);
}

static void decode_monitors(const struct eeprom *eeprom, struct module *module)
{
    static const uint8_t offered_by[MONITOR_COUNT] = {
        [MONITOR_RX_POWER] = 4, [MONITOR_TX_POWER] = 2, [MONITOR_BIAS] = 1};
    const struct layout *layout = &layouts[standard_of(eeprom)];
    bool is_cmis = standard_of(eeprom) == STANDARD_CMIS;
    unsigned offers = !is_cmis ? 7 : has(eeprom, PART_OFFERS) ? *eeprom->bytes[PART_OFFERS] : 0;
    for (enum monitor monitor = 0; monitor < MONITOR_COUNT; monitor++) {
        bool is_of_lanes = offered_by[monitor];
        enum eeprom_part part = is_of_lanes && is_cmis ? PART_LANES : PART_MONITORS;
        unsigned factor = monitor == MONITOR_BIAS ? bias_factor(offers >> 3) : 1;
        if (is_of_lanes && !(offers & offered_by[monitor]))
            continue;
        if (has(eeprom, part))
            module_take_values(module, monitor, at(eeprom, part, layout->values[monitor]),
                               is_of_lanes ? layout->lanes : 1, factor);
        if (has_limits(eeprom))
            module_take_limits(module, monitor, at(eeprom, PART_LIMITS, layout->limits[monitor]), LIMIT_COUNT,
                               factor);
    }
}

static void decode_texts(struct module *module, const uint8_t *vendor, const uint8_t *part,
                         const uint8_t *serial)
{
    text_copy_field(module->vendor, sizeof module->vendor, vendor, sizeof module->vendor - 1);
    text_copy_field(module->part, sizeof module->part, part, sizeof module->part - 1);
    text_copy_field(module->serial, sizeof module->serial, serial, sizeof module->serial - 1);
}

bool eeprom_decode(const struct eeprom *eeprom, bool link_is_up, struct module *module)
{
    const struct layout *layout = &layouts[standard_of(eeprom)];
    *module = (struct module){0};
    if (!standard_of(eeprom) || !has(eeprom, PART_IDENTITY))
        return false;
    module->form = form_of(eeprom->bytes[PART_HEADER][0])->name;
    /* The identity repeats the identifier, unless it is blank or another page. */
    if (form_of(*eeprom->bytes[PART_IDENTITY])->standard != standard_of(eeprom))
        return true;
    module->medium = medium_of(eeprom);
    module->length_cm = cable_length_cm(eeprom, module->medium);
    decode_texts(module, at(eeprom, PART_IDENTITY, layout->vendor), at(eeprom, PART_IDENTITY, layout->part),
                 at(eeprom, PART_IDENTITY, layout->serial));
    /* Only an SFP's limits show that its second address was reached. */
    if (standard_of(eeprom) != STANDARD_SFP || (has(eeprom, PART_LIMITS) && sfp_has_monitors(eeprom)))
        decode_monitors(eeprom, module);
    module_keep_plausible(module, link_is_up);
    return true;
}

bool eeprom_decode_register(const uint8_t *pddr, bool link_is_up, struct module *module)
{
    enum { AT_TECHNOLOGY = 8, AT_TYPE = 12, AT_LENGTH = 13, AT_FORM = 14, AT_BIAS_FACTOR = 162 };
    enum { TYPE_ACTIVE_CABLE = 1, TYPE_OPTIC = 2, TYPE_PASSIVE = 3 };
    static const uint8_t identifiers[] = {0x11, 0x0d, 0x03, 0, 0, 0x1f, 0x18, 0x1e, 0x19, 0, 0x1b};
    static const struct {
        enum monitor monitor;
        uint8_t values, count, limits;
    } places[] = {{MONITOR_TEMPERATURE, 84, 1, 136},
                  {MONITOR_VOLTAGE, 86, 1, 140},
                  {MONITOR_BIAS, 120, MOST_MODULE_LANES, 152}};
    const struct form *form = form_of(pddr[AT_FORM] < COUNT_OF(identifiers) ? identifiers[pddr[AT_FORM]] : 0);
    bool is_cmis = form->standard == STANDARD_CMIS;
    unsigned type = pddr[AT_TYPE] >> 4;
    *module = (struct module){0};
    if (type < TYPE_ACTIVE_CABLE || type > TYPE_PASSIVE)
        return false;
    module->form = form->name;
    module->medium = type == TYPE_PASSIVE ? MEDIUM_PASSIVE_COPPER
                     : type == TYPE_OPTIC ? MEDIUM_OPTICAL
                                          : medium_of_technology(pddr[AT_TECHNOLOGY] >> (is_cmis ? 0 : 4));
    module->length_cm = form->standard && type != TYPE_OPTIC ? length_cm(pddr[AT_LENGTH], is_cmis) : 0;
    decode_texts(module, pddr + 28, pddr + 44, pddr + 68);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        unsigned factor =
            places[i].monitor == MONITOR_BIAS && is_cmis ? bias_factor(pddr[AT_BIAS_FACTOR] >> 2) : 1;
        module_take_values(module, places[i].monitor, pddr + places[i].values, places[i].count, factor);
        module_take_limits(module, places[i].monitor, pddr + places[i].limits, LIMIT_HIGH_WARNING, factor);
    }
    module_keep_plausible(module, link_is_up);
    return true;
}
