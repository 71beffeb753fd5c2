/* Whether the Ethernet ports hear LLDP, and what may keep it from them. */
#include "doctor_checks.h"

#include "fabric-snmpd/device/ethtool_netlink.h"
#include "fabric-snmpd/drivers/drivers.h"

/* Returns whether the driver says that its firmware keeps the frames. */
static bool check_firmware(struct row_ref port)
{
    char name[PORT_NAME_SIZE], netdev[PORT_NAME_SIZE], driver_name[PORT_NAME_SIZE];
    TEXT_AT(name, port, FAB_PORT_NAME);
    TEXT_AT(netdev, port, FAB_PORT_NETDEV);
    TEXT_AT(driver_name, port, FAB_PORT_DRIVER);
    const struct driver *driver = driver_find(driver_name, TECHNOLOGY_ETHERNET);
    bool is_on;
    if (!driver->lldp_flag ||
        ethtool_netlink_read_private_flag((uint32_t)stored_at(port, FAB_PORT_NETDEV_IF_INDEX),
                                          driver->lldp_flag, &is_on) ||
        is_on == driver->lldp_flag_lets_frames_in)
        return false;
    doctor_say(GRADE_WARNING, "lldp", "%s: the card's firmware keeps LLDP to itself, so no far end is named",
               name);
    doctor_advise(
        "That is no fault. If the card need not take its PFC settings from the switch by DCBX, run:");
    doctor_quote("ethtool --set-priv-flags %s %s %s", netdev, driver->lldp_flag, is_on ? "off" : "on");
    return true;
}

void check_lldp(struct doctor *doctor)
{
    if (!doctor->is_running)
        return;
    size_t counts[LLDP_CANNOT_LISTEN + 1] = {0}, kept_by_firmware = 0;
    struct row_ref port = {view_rows(&doctor->view, &fab_port_table), 0, doctor->view.now_ms};
    for (; port.position < port.rows->summary.count; port.position++) {
        uint64_t hearing = MIN(stored_at(port, FAB_PORT_LLDP), (uint64_t)LLDP_CANNOT_LISTEN);
        counts[hearing]++;
        kept_by_firmware += hearing == LLDP_SILENT && check_firmware(port);
    }
    size_t listening = counts[LLDP_SILENT] + counts[LLDP_HEARD] + counts[LLDP_CROWDED];
    if (counts[LLDP_CANNOT_LISTEN]) {
        doctor_say(GRADE_WARNING, "lldp", "the daemon cannot listen, so Ethernet ports get no far end");
        doctor_advise(
            "Its unit must allow CAP_NET_RAW and AF_PACKET. Look for a drop-in that takes one away:");
        doctor_quote("systemctl cat fabric-snmpd");
    } else if (listening) {
        doctor_say(GRADE_OK, "lldp", "%zu of %zu active Ethernet ports have heard their far end",
                   counts[LLDP_HEARD], listening);
    }
    if (counts[LLDP_CROWDED])
        doctor_advise("%zu hear several neighbours, and so name none.", counts[LLDP_CROWDED]);
    if (counts[LLDP_SILENT] > kept_by_firmware) {
        doctor_advise("Silence is no fault. A switch sends LLDP about every 30 s, if that is turned on.");
        doctor_advise("If it does, the card's firmware or Open vSwitch may be keeping the frames.");
    }
}
