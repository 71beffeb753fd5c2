#include "memory_machine.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/sysfs.h"

#include <string.h>

/* Clones may share the GUIDs of their VFs and software devices. No file that is read here asks the firmware.
 */
static json_object *list_cards(void)
{
    json_object *cards = allocated(json_object_new_array());
    struct listing devices;
    sysfs_list(SYSFS_RDMA, ".", &devices);
    for (size_t i = 0; i < devices.count; i++) {
        char folder[SYSFS_PATH_SIZE], guid[24];
        TEXT_FORMAT(folder, SYSFS_RDMA "/%s", devices.entries[i]->d_name);
        sysfs_read(folder, "node_guid", guid, sizeof guid);
        if (guid[strspn(guid, "0:")] && sysfs_exists(folder, "device") &&
            !sysfs_exists(folder, "device/physfn"))
            json_object_array_add(cards, allocated(json_object_new_string(guid)));
    }
    sysfs_list_free(&devices);
    return cards;
}

/* A board's maker may have left a placeholder for the UUID. */
struct machine machine_read(void)
{
    struct machine machine = {.cards = list_cards()};
    sysfs_read("/sys/class/dmi/id", "product_uuid", machine.id, sizeof machine.id);
    machine.has_uuid = machine.id[strspn(machine.id, "0fF-")] &&
                       strcmp(machine.id, "03000200-0400-0500-0006-000700080009") != 0;
    if (!machine.has_uuid)
        sysfs_read("/etc", "machine-id", machine.id, sizeof machine.id);
    return machine;
}

void machine_compare_card(const struct machine *machine, json_object *guid, struct kinship *kinship)
{
    if (!json_object_is_type(guid, json_type_string))
        return;
    kinship->has_card = true;
    for (size_t i = 0; i < json_object_array_length(machine->cards); i++)
        kinship->has_card_here |=
            !strcasecmp(json_object_get_string(json_object_array_get_idx(machine->cards, i)),
                        json_object_get_string(guid));
}

/* An image may carry one machine-id to every node, so that counts only where no cards can be compared. */
bool machine_owns(const struct machine *machine, struct kinship kinship)
{
    bool has_other_cards = kinship.has_card && json_object_array_length(machine->cards);
    return kinship.has_card_here || (kinship.has_same_id && (machine->has_uuid || !has_other_cards));
}

bool machine_awaits_a_card(const struct machine *machine, struct kinship kinship)
{
    return kinship.has_card && !kinship.has_card_here && !(machine->has_uuid && kinship.has_same_id);
}
