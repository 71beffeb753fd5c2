"""A finding ends by evidence, and a notice changes no verdict. The unit tests cover the times in detail."""
import json

from harness.mibs import DEGRADED, OK
from harness.waiting import eventually, has
from sim.ports import ACTIVE, DOWN, Neighbour

SPEED_LIMITED = 104


def causes(rig):
    return {row["fabPortName"]: row["fabPortCauses"] for row in json.loads(rig.status("--json").stdout)["fabPortTable"]}


def power_cycle(*ports):
    for port in ports:
        port.clear()
        port.set_link(DOWN)


def test_flaps_errors_and_a_filled_counter_outlast_a_reboot_and_end_after_an_hour_of_clean_running(rig):
    ports = flapping, noisy, filled, recovering = [rig.node.add_hca(f"mlx5_{number}") for number in range(4)]
    rig.start()
    rig.settle()
    flapping.add(LinkDownedCounter=3)
    noisy.add(SymbolErrorCounter=5000)
    filled.add(LocalLinkIntegrityErrors=99)
    recovering.add(LinkErrorRecoveryCounter=200)
    found = {flapping.name: "flapping", noisy.name: "symbolErrors", filled.name: "counterFilled,integrityErrors",
             recovering.name: "linkRecoveries"}
    rig.rounds(count=3)
    rig.restart(seconds_later=120)
    assert causes(rig) == found
    rig.reboot(uptime=20, meanwhile=lambda: power_cycle(*ports))
    assert rig.status().returncode == 1
    for port in ports:
        port.set_link(ACTIVE)
    rig.settle()
    rig.restart(uptime=50 * 60)
    assert causes(rig) == found
    rig.restart(uptime=70 * 60)
    rig.expect_node(OK, timeout=0)


def test_a_reboot_in_which_the_driver_loads_late_is_no_repair(rig):
    port = rig.node.add_hca()
    rig.start()
    rig.settle()
    port.add(SymbolErrorCounter=5000)
    rig.expect_node(DEGRADED)
    rig.rounds()
    rig.reboot(uptime=70, meanwhile=lambda: (port.clear(), port.device.unplug()))
    rig.restart(uptime=150)
    port.device.plug()
    rig.settle()
    rig.restart(uptime=20 * 60)
    rig.expect_node(DEGRADED, "symbol errors", timeout=0)


def test_five_link_downs_while_boot_scripts_set_fec_and_speed_raise_nothing(rig):
    port = rig.node.add_roce()
    rig.start(uptime=20)
    rig.settle()
    for _ in range(5):
        port.add(link_down_events_phy=1)
        for state in DOWN, ACTIVE:
            port.set_link(state)
            rig.rounds(count=1)
    rig.restart(uptime=200)
    rig.expect(port.name, fabPortHealth=OK, fabPortDailyLinkDowns=0, timeout=0)


def test_another_far_end_or_card_ends_the_findings_and_the_same_ones_do_not(rig):
    ports = [rig.node.add_hca(f"mlx5_{number}") for number in range(4)] + [rig.node.add_hfi()]
    kept, other_port, other_switch, replaced, omni_path = ports
    rig.start()
    rig.settle()
    for port in ports:
        port.add(**{"portRcvErrors" if port is omni_path else "PortRcvErrors": 5000})
    rig.rounds(count=3)
    other_port.set_link(DOWN)
    rig.rounds()
    other_port.neighbour.port = 9
    other_port.set_link(ACTIVE)
    rig.expect_health(other_port.name, OK)

    def service():
        other_switch.neighbour = omni_path.neighbour = Neighbour(guid=0x0002C90300FA0002)
        replaced.device.lose()
        rig.node.add_hca(replaced.device.name, pci=replaced.device.pci)
    rig.reboot(meanwhile=service)
    rig.rounds()
    assert causes(rig) == {**{port.name: "" for port in ports}, kept.name: "receiveErrors"}


def test_a_notice_is_listed_and_served_and_changes_no_verdict_until_forget_accepts_it(rig):
    own = rig.node.add_hca("mlx5_0", rate="200 Gb/sec (4X HDR)")
    far = rig.node.add_hca("mlx5_1", rate="100 Gb/sec (4X EDR)")
    own.port_info[63], far.neighbour.speeds = 0x07, 0x03
    rig.node.add_hca("mlx5_2", rate="200 Gb/sec (4X HDR)").neighbour.supported_speeds = 0x07
    rig.start()
    text = ("the port enables only 50 Gb/s a lane, though both ends support 100, to leaf1 port 7; "
            "if that is meant, run fabric-snmpd forget mlx5_0/1")
    eventually(lambda: f"Notice: mlx5_0/1: {text.split(';')[0]} Notice" in " ".join(rig.status().stdout.split()))
    result = rig.status()
    assert "\n\nIf that is meant, run: fabric-snmpd forget mlx5_0/1 mlx5_1/1\n" in result.stdout
    assert result.returncode == 0 and result.stdout.startswith("Fabric ok: no port has a problem\n")
    assert "Notice: mlx5_1/1: its far end enables only 25 Gb/s a lane" in result.stdout
    first, _ = rig.snmpd.table("fabNoticeTable").values()
    has(first, fabNoticeKind=SPEED_LIMITED, fabNoticePort=own.name, fabNoticeText=text)
    assert rig.forget(own.name).returncode == 0
    rig.reboot()
    rig.rounds()
    assert list(rig.snmpd.walk("fabNoticePort").values()) == [far.name]
