/* A plan in either format, read and then looked up among two switches. */
#include "fuzz.h"

#include "fabric-snmpd/subnet/plan_check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct plan_check check = {.file.path = "plan"};
    struct topology topology = {.subnets = {{.number = 1}}};
    log_mute();
    plan_parse(&check.file.plan, memcpy(array_new(size + 1, 1), data, size), size);
    require_printable(check.file.plan.complaints.text, sizeof check.file.plan.complaints.text - 1);
    for (size_t i = 0; i < check.file.plan.count; i++)
        for (size_t side = 0; side < 2; side++)
            require_printable(plan_text(&check.file.plan, check.file.plan.cables[i].ends[side].name), 127);
    for (uint64_t guid = 1; guid <= 2; guid++) {
        struct fabric_switch *sw =
            topology_add(&topology, guid, guid == 1 ? 65 : 4, 1, (struct moment){1, 0});
        sw->device_id = 0xd2f2;
        TEXT_FORMAT(sw->name, "leaf%u", (unsigned)guid);
        FOR_EACH_PORT (port, sw)
            link_take_status(&port->link,
                             &(struct link_status){.state = port->number < 3 ? LINK_ACTIVE : LINK_DOWN}, 0,
                             (struct sampling){1, NEVER_MS});
        switch_port_set_far(&topology, sw->ports,
                            &(struct far_end){guid + 8, 0, NODE_HOST, 1, "gpu1 mlx5_0", 0, 0}, 1);
    }
    plan_check_review(&check, &topology, &(struct guid_file){0}, 2);
    FOR_EACH_PORT (port, topology.switches[0]) {
        char text[MESSAGE_SIZE];
        if (port->now.oddity)
            plan_check_describe(&check, &topology, &(struct guid_file){0}, port, text, sizeof text);
        require(!port->is_only_planned || switch_port_peer(port));
    }
    topology_free(&topology);
    plan_check_free(&check);
    return 0;
}
