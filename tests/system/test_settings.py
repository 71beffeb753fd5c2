"""A RoCE port's MTU, PFC priorities and trust. unit/test_settings.c has the rule that compares them."""
import errno
import json
import subprocess

import pytest

from harness import mibs
from harness.rig import DETAILS, FAST
from harness.waiting import eventually
from sim.files import put
from sim.netlink import Dcb
from sim.ports import ACTIVE, DOWN
from sim.replay import replay

PCP, DSCP = 1, 2
PORT = "mlx5_0/1"


def add_port(rig, number=0, driver="mlx5_core", **dcb):
    port = rig.node.add_roce(f"mlx5_{number}", driver)
    port.dcb = rig.node.netlink.dcb[port.netdev] = Dcb(**{"pfc": 8, **dcb})
    return port


def run_tool(rig, *command):
    return subprocess.run(rig.node.command(*command), check=True, capture_output=True, text=True).stdout


def test_the_fake_answers_iproute2_and_ethtool_as_the_kernel_would(rig):
    port = add_port(rig, pfc=0x28, applications=[(5, 3, 26), (1, 4, 0x8915)])
    rig.node.netlink.private_flags[port.netdev] = {"link-down-on-close": False, "fw-lldp-agent": True}
    pfc = json.loads(run_tool(rig, "dcb", "-j", "pfc", "show", "dev", port.netdev))
    assert [priority for priority, is_on in enumerate(pfc["prio_pfc"]) if is_on] == [3, 5]
    assert json.loads(run_tool(rig, "dcb", "-j", "-N", "app", "show", "dev", port.netdev)) == {
        "ethtype_prio": [[0x8915, 4]], "dscp_prio": [[26, 3]]}
    assert run_tool(rig, "dcb", "dcbx", "show", "dev", port.netdev).split() == ["host", "ieee"]
    assert run_tool(rig, "ethtool", "--show-priv-flags", port.netdev).split()[-5:] == [
        "link-down-on-close:", "off", "fw-lldp-agent", ":", "on"]


def test_they_are_served_and_shown_where_the_driver_tells_them(rig):
    add_port(rig, 0, pfc=0x28).dcb.trust_dscp()
    add_port(rig, 1, pfc=0, applications=[(1, 3, 0x8915)])
    add_port(rig, 2, "ice").dcb.trust_dscp()
    add_port(rig, 3, "bnxt_en", pfc=0)
    add_port(rig, 4, pfc=None)
    rig.node.add_roce("mlx5_5")
    rig.node.add_hca("mlx5_6")
    run_by_firmware = add_port(rig, 7, "bnxt_en", is_firmwares=True)
    rig.start()
    assert {row["fabQosName"]: (row.get("fabQosPfcPriorities"), row.get("fabQosTrust"))
            for row in rig.snmpd.table("fabQosTable").values()} == {
        "mlx5_0/1": (0x28, DSCP), "mlx5_1/1": (0, PCP), "mlx5_2/1": (8, None), "mlx5_3/1": (None, None),
        "mlx5_4/1": (None, PCP)}
    assert list(rig.snmpd.walk("fabPortMtu").values()) == [4200] * 7
    assert "Settings    MTU 4200, PFC on priorities 3,5 and trust dscp, read " in rig.status(PORT).stdout
    assert "Settings    MTU 4200\n" in rig.status("mlx5_5/1").stdout
    assert json.loads(rig.status("--json", PORT).stdout)["fabQosTable"][0]["fabQosTrust"] == "dscp"
    assert rig.daemon.log("PFC") == [] and run_by_firmware.dcb.reads == 0


def test_they_are_read_at_link_up_a_minute_later_and_then_every_five_minutes(rig):
    port = add_port(rig)
    rig.start(intervals=("--ports-interval", "10"))
    rig.skip(350)
    assert port.dcb.reads == 2
    rig.skip(20)
    assert port.dcb.reads == 3
    port.set_link(DOWN)
    rig.skip(400)
    port.dcb.pfc = 16
    port.set_link(ACTIVE)
    rig.expect(PORT, timeout=30, fabQosPfcPriorities=16)
    assert port.dcb.reads == 4


@pytest.mark.parametrize("change, words", [
    (lambda port: put(port.netdev_folder / "mtu", 1500), "MTU 1500, while most ports like it have MTU 4200"),
    (lambda port: setattr(port.dcb, "pfc", 0), "no PFC priority set, while most ports like it have PFC on priority 3"),
    (lambda port: port.dcb.trust_dscp(), "trust dscp, while most ports like it have trust pcp")])
def test_a_port_that_comes_back_from_a_reboot_unlike_its_peers_is_degraded_until_forget(rig, change, words):
    ports = [add_port(rig, number) for number in range(3)]
    flags = "--ports-interval", "5", "--modules-interval", "20"
    rig.start(intervals=flags)
    rig.skip(30)
    rig.reboot(intervals=flags, meanwhile=lambda: change(ports[0]))
    rig.skip(50)
    rig.expect_node(mibs.OK)
    rig.expect_health(PORT, mibs.DEGRADED, f"it has {words}; if that is meant", timeout=90)
    rig.expect(PORT, fabPortCauses="settingsChanged")
    assert rig.forget(PORT).returncode == 0
    rig.skip(90)
    rig.expect_node(mibs.OK)
    assert rig.snmpd.walk("fabNoticeText") == {}


@pytest.mark.parametrize("error", [errno.EIO, errno.EOPNOTSUPP])
def test_a_failed_read_is_logged_once_makes_the_values_absent_and_ends_no_finding(rig, error):
    ports = [add_port(rig, number) for number in range(3)]
    rig.start("--modules-interval", "5", intervals=("--ports-interval", "5"))
    rig.skip(15)
    ports[0].dcb.pfc = 0
    rig.expect_health(PORT, mibs.DEGRADED, timeout=90)
    ports[0].dcb.error = error
    rig.expect(PORT, timeout=60, fabQosPfcPriorities=None)
    rig.expect_health(PORT, mibs.DEGRADED, "its MTU, PFC or trust differed from its peers' when last read")
    assert len(rig.daemon.log("mlx5_0/1: cannot read the PFC settings of en_mlx5_0: ")) == 1


def test_a_read_that_hangs_is_not_tried_again_for_an_hour_and_costs_no_module(rig):
    port = add_port(rig, delay=10**6)
    rig.launch(intervals=FAST + DETAILS)
    rig.snmpd.start()
    eventually(lambda: rig.daemon.log("reading none for an hour"), 30)
    rig.skip(60)
    rig.expect_collector("modules", mibs.COLLECTOR_OK)
    assert port.dcb.reads == 1 and rig.row("fabModuleTable", PORT) and not rig.daemon.log("its module did not")


@pytest.mark.parametrize("driver", ["ionic", "bnxt_en", "ice"])
def test_cards_with_no_board_id_are_compared_by_their_pci_ids(rig, driver):
    ports = [rig.node.add_roce(f"mlx5_{number}", driver) for number in range(4)]
    put(ports[3].device.parent / "subsystem_device", "0x0002")
    rig.start(intervals=("--ports-interval", "5"))
    rig.rounds()
    for port in ports[0], ports[3]:
        put(port.netdev_folder / "mtu", 1500)
    rig.expect_health(PORT, mibs.DEGRADED, "it has MTU 1500", timeout=200)
    rig.expect_health("mlx5_3/1", mibs.OK, timeout=0)


def test_an_amd_port_is_slower_than_its_peers_unless_it_is_forced_to_that(rig):
    cards = [rig.nicctl.add_card() for _ in range(5)]
    ports = [rig.node.add_roce(f"mlx5_{number}", "ionic", card.eth_pci) for number, card in enumerate(cards)]
    for card, port in zip(cards[:2], ports):
        card.speed = "100G"
        put(port.netdev_folder / "speed", 100000)
    ports[1].set_modes({"100000baseCR4/Full": 2})
    rig.nicctl.publish()
    rig.start()
    rig.expect_health(PORT, mibs.DEGRADED, "running at 100 Gb/s, while most ports like it run at 400")
    rig.expect_health("mlx5_1/1", mibs.OK, "active at 100 Gb/s", timeout=0)


def test_an_amd_port_with_no_netdev_has_no_mtu_to_compare(rig):
    cards = [rig.nicctl.add_card() for _ in range(3)]
    rig.nicctl.publish()
    ports = [rig.node.add_roce(f"mlx5_{number}", "ionic", card.eth_pci) for number, card in enumerate(cards)]
    rig.start(intervals=("--ports-interval", "5", "--nic-interval", "30", "--qp-interval", "300"))
    rig.skip(60)
    ports[0].lend_netdev()
    rig.skip(180)
    rig.expect(PORT, timeout=0, fabPortMtu=None, fabPortHealth=mibs.OK)


def test_a_capture_replays_them(rig, tmp_path):
    add_port(rig, pfc=0x28).dcb.trust_dscp()
    assert rig.run("capture", tmp_path / "node.tar.gz").returncode == 0
    with type(rig)() as other:
        replay(tmp_path / "node.tar.gz", other.node, other.nicctl)
        other.start()
        other.expect(PORT, fabQosPfcPriorities=0x28, fabQosTrust=DSCP, fabPortMtu=4200)
