"""The verdict on a node that has no memory."""
import struct

import pytest

from harness import mibs
from harness.waiting import eventually
from sim import ports
from sim.files import put
from sim.node import Device

HALF = "200 Gb/sec (2X NDR)"
INFINIBAND_CLASS = 0x020700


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
    for number in range(3):
        node.add_hca(f"mlx5_{number}")
    put(node.add_hca("storage", rate=HALF).device.folder / "board_id", "MT_0000000223")
    put(node.add_hca("other_subnet", rate=HALF).folder / "sm_lid", "0x9")
    node.add_hca("second_function", pci="0000:10:00.1", rate=HALF)
    node.add_hca("spare", pci="0000:11:00.1", state=ports.DOWN, lid=0)
    for number in range(4):
        put(node.add_hca(f"splitter{number}", rate=HALF).device.folder / "board_id", "MT_0000000844")
    node.add_roce("lan", state=ports.DOWN)
    put(node.add_hca("guests_vf", rate=HALF).device.parent / "device", "0x101e")
    rig.start()
    rig.rounds()
    assert len(rig.indexes()) == 13
    rig.expect_node(mibs.OK, timeout=0)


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
    put(node.add_hca("efa_0", "efa").folder / "link_layer", "Unknown")
    Device(node, "portless0", "odd").plug()
    (node.add_hca("mlx5_9").device.parent / "physfn").symlink_to("..")
    daemon = rig.start()
    named = ("efa_0 (neither InfiniBand nor Ethernet), mlx5_1, mlx5_2 (manages an NVSwitch), "
             "portless0 (its ports cannot be read)")
    assert f"Not served: {named}, 1 VF (see --include-vfs)\n" in rig.status().stdout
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
