/* The module decoders. The input is a register; and a module's memory, as pages of 256 bytes that may end
 * early. */
#include "fuzz.h"

#include "fabric-snmpd/mad/request.h"
#include "fabric-snmpd/modules/eeprom.h"

static void check(struct module *module, bool is_up)
{
    static struct snapshot snapshot;
    if (!snapshot.schema)
        snapshot_init(&snapshot, tables_schema(COLLECTOR_MODULES), "");
    uint8_t every_lane[ALARM_KINDS];
    char text[MESSAGE_SIZE];
    module_judge(module, memset(every_lane, UINT8_MAX, sizeof every_lane), is_up);
    module_describe_alarms(module, text, sizeof text);
    require(!*text == !module_kinds(module->alarms) && (is_up || !*text));
    require(module->lanes <= (module->medium == MEDIUM_OPTICAL ? MOST_MODULE_LANES : 0));
    require_printable(module->vendor, 16);
    require_printable(module->serial, 16);
    module->when.expires_ms = 2;
    module_add_rows(module, 1, "port", &snapshot);
    check_built(snapshot_rows(&snapshot, &module_table));
    check_built(snapshot_rows(&snapshot, &light_table));
}

static bool overlaps(struct eeprom_range range, unsigned page, unsigned first, unsigned last)
{
    return range.page == page && range.offset <= last && range.offset + range.size > first;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct module module;
    struct eeprom eeprom = {.reaches_sfp_monitors = true};
    bool is_up = size % 2;
    for (enum eeprom_part part = 0; part < PART_COUNT; part++) {
        struct eeprom_range range;
        if (!eeprom_locate(&eeprom, part, &range))
            continue;
        size_t start = (size_t)MIN(range.page, 4) * 256 + range.offset;
        if (start + range.size > size)
            break;
        require(range.offset / HALF_PAGE == (range.offset + range.size - 1) / HALF_PAGE);
        require(!eeprom_is_paged_form(*data) ||
                !(overlaps(range, 0, 3, 11) || overlaps(range, 0x11, 134, 153)));
        memcpy(eeprom.bytes[part], data + start, range.size);
        eeprom.parts |= 1U << part;
    }
    if (eeprom_decode(&eeprom, is_up, &module))
        check(&module, is_up);
    if (size >= IB_MAD_BYTES - REGISTER_OFFSET && eeprom_decode_register(data, is_up, &module))
        check(&module, is_up);
    return 0;
}
