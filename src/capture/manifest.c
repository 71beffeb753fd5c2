#include "manifest.h"

#include "fabric-snmpd/device/dcb.h"
#include "fabric-snmpd/device/ethtool_netlink.h"
#include "fabric-snmpd/mad/request.h"
#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/text.h"

#include <inttypes.h>
#include <linux/ethtool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void manifest_add(json_object *object, const char *key, json_object *value)
{
    json_object_object_add(object, key, allocated(value));
}

void manifest_add_text(json_object *object, const char *key, const char *text)
{
    manifest_add(object, key, json_object_new_string(text));
}

json_object *manifest_object(json_object *object, const char *key)
{
    json_object *member;
    if (!json_object_object_get_ex(object, key, &member))
        manifest_add(object, key, member = json_object_new_object());
    return member;
}

size_t manifest_count(json_object *manifest, const char *section)
{
    return (size_t)json_object_object_length(manifest_object(manifest, section));
}

struct output_name manifest_output_name(const struct records *records, const struct record *record)
{
    struct output_name name;
    TEXT_FORMAT(name.text, "nicctl-%td.txt", record - records->items);
    return name;
}

static char *hex_of(const uint8_t *bytes, size_t size)
{
    char *hex = array_new(2 * size + 1, 1);
    for (size_t i = 0; i < size; i++)
        snprintf(hex + 2 * i, 3, "%02x", bytes[i]);
    return hex;
}

static json_object *new_hex(const uint8_t *bytes, size_t size)
{
    char *hex = hex_of(bytes, size);
    json_object *string = json_object_new_string(hex);
    free(hex);
    return string;
}

/* As text, since many readers of JSON round a number past 2^53. */
static json_object *new_counter(uint64_t value)
{
    char digits[24];
    TEXT_FORMAT(digits, "%" PRIu64, value);
    return allocated(json_object_new_string(digits));
}

static bool is_text(const struct record *record)
{
    for (size_t i = 0; i < record->size; i++)
        if ((record->bytes[i] < ' ' || record->bytes[i] > '~') && record->bytes[i] != '\n')
            return false;
    return true;
}

/* A file may be read twice, into buffers of two sizes. */
static void add_file(json_object *files, const struct record *record)
{
    json_object *earlier;
    if (json_object_object_get_ex(files, record->name, &earlier) &&
        (size_t)json_object_get_string_len(earlier) > record->size)
        return;
    json_object_object_del(files, record->name);
    if (record->error)
        manifest_add(files, record->name, json_object_new_int(record->error));
    else if (is_text(record))
        manifest_add(files, record->name,
                     json_object_new_string_len((char *)record->bytes, (int)record->size));
    else
        manifest_add(manifest_object(files, record->name), "hex", new_hex(record->bytes, record->size));
}

static void add_mad(json_object *mads, const struct record *record)
{
    size_t size = IB_MAD_BYTES;
    while (size && !record->bytes[size - 1])
        size--;
    char port[UINT8_MAX], key[2 * IB_MAD_BYTES + 32], *request = hex_of(record->bytes, size);
    TEXT_FORMAT(port, "%s/%u", record->name, record->numbers[0]);
    TEXT_FORMAT(key, "%u %u %s", record->numbers[1], record->numbers[2], request);
    free(request);
    manifest_add(manifest_object(mads, port), key,
                 record->error ? json_object_new_int(record->error)
                               : new_hex(record->bytes + IB_MAD_BYTES, record->size - IB_MAD_BYTES));
}

static json_object *new_ethtool_answer(const struct record *record)
{
    const struct ethtool_gstrings *names = (const void *)record->bytes;
    const struct ethtool_stats *statistics = (const void *)record->bytes;
    if (record->numbers[0] == ETHTOOL_GLINKSETTINGS)
        return new_hex(record->bytes, record->size);
    json_object *list = allocated(json_object_new_array());
    for (size_t i = 0; record->numbers[0] == ETHTOOL_GSTATS && i < statistics->n_stats; i++)
        json_object_array_add(list, new_counter(statistics->data[i]));
    for (size_t i = 0; record->numbers[0] == ETHTOOL_GSTRINGS && i < names->len; i++) {
        char name[ETH_GSTRING_LEN + 1];
        text_copy_field(name, sizeof name, names->data + i * ETH_GSTRING_LEN, ETH_GSTRING_LEN);
        json_object_array_add(list, allocated(json_object_new_string(name)));
    }
    return list;
}

static void add_ethtool(json_object *netdevs, const struct record *record)
{
    const char *key = record->numbers[0] == ETHTOOL_GSTATS          ? "values"
                      : record->numbers[0] == ETHTOOL_GLINKSETTINGS ? "link_settings"
                      : record->numbers[1] == ETH_SS_STATS          ? "names"
                                                                    : "link_modes";
    manifest_add(manifest_object(netdevs, record->name), key,
                 record->error ? json_object_new_int(record->error) : new_ethtool_answer(record));
}

static void add_netlink(json_object *netdevs, const struct record *record)
{
    char index[16], key[32] = "fec";
    TEXT_FORMAT(index, "%u", record->numbers[0]);
    if (record->kind == TAP_MODULE)
        TEXT_FORMAT(key, "module %u %u", record->numbers[1], record->numbers[2]);
    json_object *netdev = manifest_object(netdevs, index);
    if (record->error || record->kind == TAP_MODULE) {
        manifest_add(netdev, key,
                     record->error ? json_object_new_int(record->error)
                                   : new_hex(record->bytes, record->size));
        return;
    }
    const struct fec_blocks *blocks = (const void *)record->bytes;
    json_object *both = allocated(json_object_new_array());
    json_object_array_add(both, new_counter(blocks->corrected));
    json_object_array_add(both, new_counter(blocks->uncorrectable));
    manifest_add(netdev, key, both);
}

static void add_dcb(json_object *netdevs, const struct record *record)
{
    const struct dcb_settings *settings = (const void *)record->bytes;
    json_object *netdev = manifest_object(netdevs, record->name);
    if (record->error) {
        manifest_add(netdev, "error", json_object_new_int(record->error));
        return;
    }
    if (settings->has_pfc)
        manifest_add(netdev, "pfc_priorities", json_object_new_int(settings->pfc_priorities));
    manifest_add(netdev, "maps_dscp", json_object_new_boolean(settings->has_dscp_map));
}

static void add_run(json_object *runs, const struct records *records, const struct record *record)
{
    json_object *run = manifest_object(runs, record->name);
    if (record->error)
        manifest_add(run, "error", json_object_new_int(record->error));
    if (record->kind == TAP_OUTPUT && !record->error)
        manifest_add_text(run, "output", manifest_output_name(records, record).text);
    if (record->kind == TAP_EXIT) {
        manifest_add(run, "status", json_object_new_int((int)record->numbers[0]));
        manifest_add_text(run, "stderr", (char *)record->bytes);
    }
}

void manifest_add_records(json_object *manifest, const struct records *records)
{
    static const char *const sections[] = {
        [TAP_FILE] = "files", [TAP_LINK] = "links",      [TAP_ENTRY] = "entries", [TAP_FOLDER] = "entries",
        [TAP_MAD] = "mads",   [TAP_ETHTOOL] = "ethtool", [TAP_FEC] = "netlink",   [TAP_MODULE] = "netlink",
        [TAP_DCB] = "dcb",    [TAP_OUTPUT] = "nicctl",   [TAP_EXIT] = "nicctl"};
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        manifest_object(manifest, sections[i]);
    for (size_t i = 0; i < records->count; i++) {
        const struct record *record = &records->items[i];
        json_object *section = manifest_object(manifest, sections[record->kind]);
        if (record->kind == TAP_FILE)
            add_file(section, record);
        else if (record->kind == TAP_LINK)
            manifest_add_text(section, record->name, (char *)record->bytes);
        else if (record->kind <= TAP_FOLDER)
            manifest_add(section, record->name, json_object_new_boolean(true));
        else if (record->kind == TAP_MAD)
            add_mad(section, record);
        else if (record->kind == TAP_ETHTOOL)
            add_ethtool(section, record);
        else if (record->kind <= TAP_MODULE)
            add_netlink(section, record);
        else if (record->kind == TAP_DCB)
            add_dcb(section, record);
        else
            add_run(section, records, record);
    }
}
