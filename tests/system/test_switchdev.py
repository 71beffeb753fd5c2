"""An mlx5 card in switchdev mode has one row for each wire, wherever the kernel puts its uplinks."""
import json
import os
import shutil
import subprocess

import pytest

from harness import mibs
from harness.daemon import SANITIZERS
from harness.paths import DAEMON
from harness.rig import Rig
from harness.waiting import eventually, has
from sim.files import put
from sim.ports import ACTIVE, DOWN
from sim.replay import replay
from sim.switchdev import SwitchdevCard

POLLING, DISABLED = 2, 3


@pytest.mark.parametrize("vf_limit", [0, 8, 300])
def test_a_wire_has_its_netdevs_state_and_the_devices_roce_counters(rig, vf_limit):
    card = SwitchdevCard(rig.node).enter(vf_limit, vfs=min(vf_limit, 4))
    wire, = card.wires
    wire.set(rx_bytes_phy=700)
    put(card.devices[0].folder / "hw_counters/np_cnp_sent", 31)
    rig.start()
    assert list(rig.indexes()) == ["mlx5_0/1"]
    has(rig.port("mlx5_0/1"), fabPortState=ACTIVE, fabPortNetdev=wire.netdev, ifHighSpeed=400000, ifHCInOctets=700,
        fabRoceCnpsSent=31, fabPortHealth=mibs.OK)
    card.set_carrier(wire, False)
    rig.expect("mlx5_0/1", fabPortState=DOWN, fabPortPhysicalState=POLLING, fabPortHealth=mibs.DOWN)
    card.set_carrier(wire, False, is_on=False)
    rig.expect("mlx5_0/1", fabPortState=DOWN, fabPortPhysicalState=DISABLED)
    card.set_carrier(wire, True)
    rig.expect("mlx5_0/1", fabPortState=ACTIVE, ifHighSpeed=400000)


def test_each_representor_is_read_only_a_few_times(rig):
    SwitchdevCard(rig.node).enter(127, vfs=127)
    rig.start(intervals=(), environment={"FAKE_OPENS": "/net/rep20f0v100/"})
    has(rig.port("mlx5_0/1"), fabPortState=ACTIVE)
    assert len((rig.node.root / "opens").read_text().splitlines()) < 20


def test_four_planes_are_four_rows_and_one_that_fails_is_named(rig):
    card = SwitchdevCard(rig.node, wires=4).enter(vf_limit=1, vfs=1, lag="multiport")
    assert [int(folder.name) for folder in card.uplinks.values()] == [3, 6, 9, 12]
    for number, wire in enumerate(card.wires, 1):
        wire.set(rx_bytes_phy=1000 * number)
    put(card.devices[0].folder / "hw_counters/out_of_buffer", 31)
    # Older firmware gives each vport the device's counters, under the same names.
    put(card.devices[0].folder / "ports/2/hw_counters/out_of_buffer", 31)
    rig.start("--expect-ports", "mlx5_0=4")
    assert sorted(rig.indexes()) == [f"mlx5_0/{number}" for number in (1, 2, 3, 4)]
    for number, wire in enumerate(card.wires, 1):
        rig.expect(f"mlx5_0/{number}", fabPortNetdev=wire.netdev, fabPortPciAddress=wire.device.pci,
                   ifHCInOctets=1000 * number, fabRoceOutOfBuffer=31 if number == 1 else None, fabPortHealth=mibs.OK)
    rig.expect_node(mibs.OK)
    card.set_carrier(card.wires[2], False)
    rig.expect_node(mibs.DOWN, "mlx5_0/3")
    has(rig.port("mlx5_0/4"), fabPortHealth=mibs.OK)
    rig.restart("--exclude", card.wires[0].device.pci, "--exclude", "mlx5_0/3")
    assert sorted(rig.indexes()) == ["mlx5_0/2", "mlx5_0/4"]
    rig.expect_node(mibs.OK)


def test_a_wire_keeps_its_index_in_every_mode_and_at_every_vf_limit(rig):
    def wires():
        return {row.get("fabPortNetdev"): (index, row["fabPortHealth"])
                for index, row in rig.snmpd.table("fabPortTable").items()}
    card = SwitchdevCard(rig.node, wires=2)
    rig.start()
    ordinary = wires()
    assert [health for _, health in ordinary.values()] == [mibs.OK] * 2
    for change in (lambda: card.enter(8), lambda: card.enter(8, lag="multiport"),
                   lambda: card.enter(16, lag="multiport"), card.leave):
        rig.reboot(meanwhile=change)
        assert wires() == ordinary
        rig.expect_node(mibs.OK)


def test_a_bond_is_one_row_though_its_uplink_is_not_the_last_port(rig):
    card = SwitchdevCard(rig.node, wires=2).enter(vf_limit=4, vfs=2, lag="bond")
    for wire in card.wires:
        wire.set(rx_bytes_phy=500)
    rig.start()
    assert list(rig.indexes()) == ["mlx5_bond_0/1"]
    has(rig.port("mlx5_bond_0/1"), fabPortNetdev="bond0", ifHighSpeed=800000, ifHCInOctets=1000, fabPortHealth=mibs.OK)
    card.set_carrier(card.wires[0], False)
    rig.expect_health("mlx5_bond_0/1", mibs.DEGRADED)
    card.set_carrier(card.wires[1], False)
    rig.expect_health("mlx5_bond_0/1", mibs.DOWN)


def test_a_function_that_only_lost_its_rdma_device_is_missing_and_not_a_wire_of_the_other(rig):
    card = SwitchdevCard(rig.node, wires=2).enter(vf_limit=8)
    rig.start()
    card.devices.pop().unplug()
    rig.expect_health("mlx5_1/1", mibs.MISSING)
    assert sorted(rig.indexes()) == ["mlx5_0/1", "mlx5_1/1"]


def test_a_plane_whose_netdev_has_gone_is_missing(rig):
    card = SwitchdevCard(rig.node, wires=4).enter(vf_limit=1, lag="multiport")
    rig.start()
    before = rig.indexes()
    shutil.rmtree(card.wires[1].netdev_folder)
    (card.wires[1].device.parent / "net" / card.wires[1].netdev).rmdir()
    rig.expect_health("mlx5_0/2", mibs.MISSING)
    rig.expect("mlx5_0/3", fabPortNetdev=card.wires[2].netdev, fabPortHealth=mibs.OK)
    assert rig.indexes() == before


def test_what_0_2_0_remembered_of_the_card_raises_no_alarm(rig):
    """It had port 1 as down. Where the driver gives uplinks a GID table, it had later ones by their port numbers."""
    card = SwitchdevCard(rig.node, wires=2).enter(vf_limit=1, lag="multiport")
    rig.start()
    path = rig.state_dir / "ports.json"
    eventually(path.exists)

    def age_the_memory():
        memory = json.loads(path.read_text())
        first = {**next(port for port in memory["ports"] if port["number"] == 1), "condition": "down",
                 "best_rate_mbps": 0}
        memory["ports"] = [first, {**first, "key": f"{card.devices[0].pci}/6", "name": "mlx5_0/6", "number": 6,
                                   "condition": "up"}]
        path.write_text(json.dumps(memory))
    rig.reboot(meanwhile=age_the_memory)
    assert sorted(rig.indexes()) == ["mlx5_0/1", "mlx5_0/2"]
    rig.expect_node(mibs.OK)
    assert not rig.daemon.log("is (missing|down|degraded)")


def test_a_capture_replays_with_every_wire(rig):
    card = SwitchdevCard(rig.node, wires=4).enter(vf_limit=1, vfs=1, lag="multiport")
    card.set_carrier(card.wires[3], False, is_on=False)
    path = rig.tools / "node.tar.gz"
    subprocess.run(rig.node.command(DAEMON, "capture", *rig.flags(), path), check=True, capture_output=True,
                   env={**os.environ, **SANITIZERS})
    with Rig() as second:
        second.start(*replay(path, second.node, second.nicctl)[1])
        states = {row["fabPortName"]: row["fabPortState"] for row in second.snmpd.table("fabPortTable").values()}
    assert states == {"mlx5_0/1": ACTIVE, "mlx5_0/2": ACTIVE, "mlx5_0/3": ACTIVE, "mlx5_0/4": DOWN}
