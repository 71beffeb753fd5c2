"""The verdict on a node that has no memory."""
import struct

import pytest

from harness import mibs
from harness.rig import DETAILS
from harness.waiting import eventually
from sim import ports
from sim.files import put
from sim.modules import Qsfp
from sim.node import Device

HALF = "200 Gb/sec (2X NDR)"
HDR = "200 Gb/sec (4X HDR)"
INFINIBAND_CLASS, ETHERNET_CLASS = 0x020700, 0x020000


def test_one_port_at_200_among_seven_like_it_at_400_is_degraded(rig):
    for number in range(8):
        rig.node.add_hca(f"mlx5_{number}", **({"rate": HALF} if number == 5 else {}))
    rig.start()
    rig.expect_node(mibs.DEGRADED, "mlx5_5/1: running at 200 Gb/s, while most ports like it run at 400")
    for flags in ("--expect-rate", "mlx5_5=200"), ("--limit", "like-ports=off"):
        rig.restart(*flags)
        rig.expect_node(mibs.OK)
    rig.restart()
    assert rig.forget("mlx5_5").returncode == 0
    rig.reboot()
    rig.expect_node(mibs.OK)


def test_ports_that_differ_by_design_are_ok(rig):
    node = rig.node
    for number in range(6):
        node.add_hca(f"mlx5_{number}")
    put(node.add_hca("storage", rate=HALF).device.folder / "board_id", "MT_0000000223")
    put(node.add_hca("other_subnet", rate=HALF).folder / "sm_lid", "0x9")
    put(node.add_hca("other_prefix", rate=HALF).folder / "gids/0", "fe80:0000:0000:0001:0002:c903:0000:0001")
    node.add_hca("forced", rate=HDR).port_info[63] = 0x07
    node.add_hca("slower_switch", rate=HDR).neighbour.supported_speeds = 0x07
    node.add_hca("split_port", rate=HALF).neighbour.widths = 0x11
    for number in range(3):
        node.add_roce(f"rail{number}")
    node.add_roce("front_end", speed=100000).set_modes({"100000baseCR4/Full": 1, "400000baseCR4/Full": 0, "Autoneg": 1})
    node.add_hca("second_function", pci="0000:10:00.1", rate=HALF)
    node.add_hca("spare", pci="0000:11:00.1", state=ports.DOWN, lid=0)
    for number in range(4):
        put(node.add_hca(f"splitter{number}", rate=HALF).device.folder / "board_id", "MT_0000000844")
    node.add_roce("lan", state=ports.DOWN)
    put(node.add_hca("guests_vf", rate=HALF).device.parent / "device", "0x101e")
    rig.start()
    rig.rounds()
    assert len(rig.indexes()) == 24
    rig.expect_node(mibs.OK, timeout=0)


def test_a_port_stays_slower_than_its_peers_while_they_are_still_coming_up(rig):
    peers = [rig.node.add_hca(f"mlx5_{number}") for number in range(3)]
    slow = rig.node.add_hca("mlx5_3", rate=HDR)
    rig.start()
    rig.expect_health(slow.name, mibs.DEGRADED, "while most ports like it run at 400")
    rig.rounds()
    rig.reboot(uptime=20, meanwhile=lambda: [port.set_link(ports.DOWN) for port in peers])
    rig.rounds()
    rig.expect_health(slow.name, mibs.DEGRADED, "it was slower than its peers when last read", timeout=0)
    slow.set_link(ports.ACTIVE, rate="400 Gb/sec (4X NDR)")
    rig.expect_health(slow.name, mibs.OK)


def test_a_port_that_never_came_up_among_active_ones_is_down_if_it_holds_a_cable(rig):
    for number in range(5):
        rig.node.add_roce(f"rail{number}")
    cabled, empty, off, probed = (rig.node.add_roce(name, state=ports.DOWN)
                                  for name in ("cabled", "empty", "off", "probed"))
    second = rig.node.add_roce("second", pci="0000:10:00.1", state=ports.DOWN)
    cabled.module = probed.module = second.module = Qsfp()
    for port in off, probed:
        put(port.netdev_folder / "flags", "0x1002")
    put(probed.netdev_folder / "carrier_up_count", 1)
    rig.start(*DETAILS, uptime=30)
    rig.expect_health(cabled.name, mibs.UNKNOWN, "just booted")
    assert "Notice" not in rig.status().stdout
    rig.restart(*DETAILS, uptime=200)
    rig.expect_node(mibs.DOWN, "cabled/1: link has never come up, though it holds a cable")
    rig.expect(cabled.name, ifAdminStatus=1, ifOperStatus=2)
    for port in empty, off, probed, second:
        rig.expect_health(port.name, mibs.UNUSED, timeout=0)
    assert list(rig.snmpd.walk("fabNoticePort").values()) == [empty.name]
    assert rig.forget(cabled.name, empty.name).returncode == 0
    result = rig.status()
    assert result.returncode == 0 and "Notice" not in result.stdout


def test_an_ethernet_port_that_had_a_carrier_before_the_start_is_down_unless_it_is_turned_off(rig):
    off, lost = (rig.node.add_roce(name, state=ports.DOWN) for name in ("off", "lost"))
    put(off.netdev_folder / "flags", "0x1002")
    for port in off, lost:
        put(port.netdev_folder / "carrier_up_count", 1)
    rig.start()
    rig.expect_health(lost.name, mibs.DOWN, "link is down")
    rig.expect_health(off.name, mibs.UNUSED, "turned off", timeout=0)


@pytest.mark.parametrize("dead_cards, has_live_lan, health", [(2, True, mibs.DOWN), (1, False, mibs.DOWN),
                                                              (1, True, mibs.OK), (0, False, mibs.OK)])
def test_a_node_whose_links_are_all_dead_is_down(rig, dead_cards, has_live_lan, health):
    for card in range(dead_cards):
        for function in range(2):
            rig.node.add_hca(f"mlx5_{card}{function}", pci=f"0000:{card:02x}:00.{function}", state=ports.DOWN, lid=0)
    rig.node.add_roce("lan", state=ports.ACTIVE if has_live_lan else ports.DOWN)
    rig.start(uptime=30)
    rig.expect_node(mibs.OK if health == mibs.OK else mibs.UNKNOWN, timeout=0)
    rig.restart(uptime=181)
    rig.expect_node(health, timeout=0)
    assert rig.forget().returncode == 0
    rig.reboot()
    rig.expect_node(mibs.OK, timeout=0)


def vpd(text):
    field = b"VA" + bytes([len(text)]) + text
    return b"\x82\x04\x00CX-7\x90" + struct.pack("<H", len(field)) + field + b"\x78"


def test_a_card_with_no_rdma_driver_is_missing_unless_it_is_a_vf_a_bridge_or_excluded(rig):
    node = rig.node
    node.add_function("0000:3b:00.0", INFINIBAND_CLASS)
    node.add_function("0000:3b:00.1", INFINIBAND_CLASS)
    node.add_function("0000:4b:00.0", INFINIBAND_CLASS, vendor="0x15b3", device="0x101e")
    node.add_function("0000:5b:00.0", INFINIBAND_CLASS)
    node.add_function("0000:5b:00.2", INFINIBAND_CLASS, vpd=vpd(b"MLX:MN=MLNX:SMDL=SW_MNG:MODL=C7010Z"))
    node.add_function("0000:6b:00.0", 0x020000)
    rig.start()
    rig.expect_node(mibs.MISSING, "the card at 0000:3b:00.0 has no RDMA device")
    rig.restart("--exclude", "3B:00.0")
    rig.expect_node(mibs.OK)
    rig.restart()
    rig.expect_node(mibs.MISSING)
    node.add_hca(pci="0000:3b:00.1")
    rig.expect_node(mibs.OK)


def test_an_ethernet_card_with_no_rdma_device_is_compared_with_the_others_of_its_pci_id(rig):
    def add_card(address, driver=None, device="0x1021"):
        folder = rig.node.add_function(address, ETHERNET_CLASS, vendor="0x15b3", device=device)
        if driver:
            (folder / "driver").symlink_to(f"../../bus/pci/drivers/{driver}")
        return folder
    rig.node.add_roce(pci="0000:10:00.0")
    add_card("0000:10:00.0")
    failed = add_card("0000:20:00.0")
    add_card("0000:30:00.0", "vfio-pci")
    (add_card("0000:40:00.0", "mlx5_core") / "infiniband").mkdir()
    add_card("0000:50:00.0", device="0x1015")
    rig.start()
    rig.expect_node(mibs.MISSING, "the card at 0000:20:00.0 has no RDMA device")
    (failed / "driver").symlink_to("../../bus/pci/drivers/mlx5_core")
    rig.expect_node(mibs.OK)
    assert list(rig.snmpd.walk("fabNoticePort").values()) == ["0000:20:00.0"]
    result = rig.forget("20:00.0")
    assert (result.returncode, result.stdout) == (0, "0000:20:00.0: accepted its notice\n")
    rig.reboot()
    assert "Notice" not in rig.status().stdout


@pytest.mark.parametrize("name", ["cxi0", None], ids=["with its driver", "without"])
def test_a_slingshot_card_is_named_as_not_served(rig, name):
    rig.node.add_slingshot(name, "0000:41:00.0")
    rig.start()
    named = f"{name or '0000:41:00.0'} (Slingshot)"
    assert rig.status().stdout.startswith(f"Fabric ok: no port is judged; not served: {named}\n\nNot served: {named}\n")


def test_expect_ports_finds_a_card_that_was_gone_at_boot(rig):
    for number in range(7):
        rig.node.add_hca(f"mlx5_{number}")
    rig.start("--expect-rate", "mlx5_[0-7]=400", "--expect-ports", "mlx5_[0-7]=8")
    rig.expect_node(mibs.MISSING, "--expect-ports mlx5_[0-7] matches 7, not 8")
    rig.node.add_hca("mlx5_7")
    rig.expect_node(mibs.OK)


def test_each_device_that_gets_no_row_is_named_in_status_and_in_the_log(rig):
    node = rig.node
    node.add_hca()
    bridges = [node.add_hca(f"mlx5_{number + 1}", pci=f"0000:5b:00.{number}") for number in range(2)]
    put(bridges[1].device.parent / "vpd", vpd(b"MLX:SMDL=SW_MNG"))
    put(node.add_hca("any_0", "other").folder / "link_layer", "Unknown")
    Device(node, "portless0", "odd").plug()
    (node.add_hca("mlx5_9").device.parent / "physfn").symlink_to("..")
    daemon = rig.start()
    named = ("any_0 (neither InfiniBand nor Ethernet), mlx5_1, mlx5_2 (manages an NVSwitch), "
             "portless0 (its ports cannot be read)")
    assert f"Not served: {named}, 1 VF (see --include-vfs) COLLECTOR" in " ".join(rig.status().stdout.split())
    assert eventually(daemon.log) == [f"fabric-snmpd: not served: {named}"]
    assert list(rig.indexes()) == ["mlx5_0/1"] and not any(port.opens for port in bridges)


def test_devices_whose_guids_are_blank_or_equal_are_each_a_port(rig):
    names = [rig.node.add_hca(f"mlx5_{number}", guid=0x1234).name for number in range(2)]
    for number, guid in enumerate(["0000:0000:0000:0000"] * 2 + ["0200:00ff:fe00:0001"] * 2):
        port = rig.node.add_roce(f"rxe{number}", None, pci="")
        put(port.device.folder / "node_guid", guid)
        names.append(port.name)
    rig.start()
    rig.reboot()
    assert sorted(rig.indexes()) == names
    rig.expect_node(mibs.OK)
