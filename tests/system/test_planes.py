"""A multi-plane ConnectX-8, whose SMPs go through a second device."""
import pytest

from harness.mibs import DEAD, DEGRADED, DOWN, FAILING, OK
from harness.rig import Rig
from harness.waiting import eventually
from harness.watcher import WATCH, Watcher
from sim import umad
from sim.ibnet import fat_tree
from sim.planes import MultiPlaneFabric
from sim.replay import replay

CURE = "rdma dev add smi-mlx5_0 type SMI parent mlx5_0"


@pytest.fixture
def watcher(rig):
    """The node is host1, on leaf1's port 1. It has no SMI device yet."""
    watcher = Watcher(rig, fat_tree(leaves=3, spines=2, hosts=2, radix=6))
    watcher.fabric = MultiPlaneFabric(rig.node, watcher.net)
    watcher.own_port = watcher.fabric.attach("host1")
    return watcher


def doctor(rig, *flags):
    return rig.run("doctor", *flags).stdout


def test_smps_go_through_the_smi_device_and_counter_queries_through_the_ports_own(rig, watcher):
    first, *others = watcher.fabric.add_smi("host1").ports
    watcher.start().expect_subnet(OK, "watched through mlx5_0/1")
    assert watcher.cables() == watcher.true_cables() and list(rig.indexes()) == ["mlx5_0/1"]
    rig.settle("subnet")
    watcher.fabric.add("leaf2", 3, SymbolErrorCounter=4321)
    watcher.expect("leaf2", 3, mellanoxIfVPISymbolErrorCounter=4321, fabPortHealth=DEGRADED)
    assert {request.is_smp for request in first.requests} == {True}
    assert {request.is_smp for request in watcher.own_port.requests} == {False}
    assert not any(plane.opens for plane in others)
    eventually(lambda: first.open_now == watcher.own_port.open_now == 0)


def test_no_switch_is_given_anothers_counters_when_their_lids_are_swapped(rig, watcher):
    watcher.fabric.add_smi("host1")
    watcher.fabric.add("leaf2", 3, SymbolErrorCounter=4321)
    watcher.start().expect("leaf2", 3, mellanoxIfVPISymbolErrorCounter=4321)
    rig.settle("subnet")
    watcher.fabric.swap_lids("leaf2", "leaf3")
    watcher.sweeps(5)
    watcher.expect("leaf2", 3, mellanoxIfVPISymbolErrorCounter=4321)
    watcher.expect("leaf3", 3, mellanoxIfVPISymbolErrorCounter=0)
    assert watcher.unwell() == watcher.events() == []


def test_a_pulled_cable_and_a_dead_switch_are_found(watcher):
    watcher.fabric.add_smi("host1")
    watcher.start().expect_subnet(OK)
    watcher.fabric.unlink("leaf2", 3)
    watcher.fabric.resweep()
    watcher.expect_unwell(("leaf2", 3, "down"))
    watcher.fabric.unlink("leaf3")
    watcher.expect_switch("leaf3", fabSwitchReach=DEAD)
    watcher.fabric.power_on("leaf3")
    watcher.expect_switch("leaf3", fabSwitchHealth=OK)
    assert [name for name, _ in watcher.events() if "spine2" in name] == []


def test_each_card_uses_its_own_smi_device_whatever_its_name(rig, watcher):
    watcher.fabric.attach("host3", "mlx5_1")
    watcher.fabric.add_smi("host3", "a")
    watcher.fabric.add_smi("host1", "z")
    watcher.start()
    rig.expect("mlx5_0/1", fabPortFarEnd="leaf1", fabPortFarPort=1, ifMtu=4096, fabPortHealth=OK)
    rig.expect("mlx5_1/1", fabPortFarEnd="leaf2", fabPortFarPort=1, ifMtu=4096, fabPortHealth=OK)
    watcher.fabric.unlink("host1")
    watcher.expect_subnet(OK, "watched through mlx5_1/1")


def test_without_an_smi_device_the_cure_is_named_and_needs_no_restart(rig, watcher):
    rig.start(*WATCH)
    rig.expect_collector("subnet", FAILING, "cannot watch through mlx5_0/1: it may send no SMP")
    assert "rdma dev add" in rig.row("fabCollectorTable", "subnet")["fabCollectorLastError"]
    rig.expect("mlx5_0/1", fabPortHealth=OK, ifHighSpeed=800000)
    watcher.fabric.add_smi("host1")
    watcher.expect_subnet(OK)
    rig.expect("mlx5_0/1", timeout=90, fabPortFarEnd="leaf1")


def test_no_switch_is_blamed_when_the_smi_device_is_deleted(rig, watcher):
    smi = watcher.fabric.add_smi("host1")
    watcher.start().expect_subnet(OK)
    smi.unplug()
    watcher.expect_subnet(DOWN, "it may send no SMP")
    watcher.fabric.add_smi("host1", "smi1")
    watcher.expect_subnet(OK)
    assert [health for _, health in watcher.events()] == [DOWN, OK]


def test_a_node_that_watches_nothing_opens_the_smi_device_once_for_a_link_up(rig, watcher):
    first = watcher.fabric.add_smi("host1").ports[0]
    rig.start()
    rig.expect("mlx5_0/1", fabPortFarEnd="leaf1")
    rig.rounds(count=5)
    assert first.opens == len(first.asked(umad.PORT_INFO)) == 1


def test_a_planes_admin_speed_is_not_served_as_the_ports(rig, watcher):
    watcher.fabric.widths["host1", 1] = 0x01
    watcher.fabric.add_smi("host1")
    rig.start()
    rig.expect("mlx5_0/1", fabPortFarEnd="leaf1", ifHighSpeed=800000, mellanoxIfVPIPortAdminSpeed=None)


def test_the_far_end_is_dropped_when_it_can_no_longer_be_asked(rig, watcher):
    smi = watcher.fabric.add_smi("host1")
    rig.start()
    rig.expect("mlx5_0/1", fabPortFarEnd="leaf1")
    smi.unplug()
    watcher.fabric.unlink("host1")
    rig.expect_health("mlx5_0/1", DOWN)
    watcher.fabric.relink("host1")
    rig.expect("mlx5_0/1", ifOperStatus=1, fabPortFarEnd=None)


def test_doctor_knows_whether_the_card_can_watch(rig, watcher):
    report = doctor(rig, "--subnet", "mlx5_0")
    assert "FAIL  subnet: mlx5_0/1 cannot watch its subnet: it may send no SMP" in report and CURE in report
    report = doctor(rig)
    assert "ok    subnet: mlx5_0/1 cannot watch" in report and CURE not in report
    smi = watcher.fabric.add_smi("host1", with_umad=False)
    assert "FAIL  subnet: mlx5_0/1 cannot watch its subnet: smi0: cannot open" in doctor(rig, "--subnet", "mlx5_0")
    smi.unplug()
    smi = watcher.fabric.add_smi("host1")
    assert "ok    subnet: mlx5_0/1 can watch its subnet, with SMPs through smi0" in doctor(rig, "--subnet", "mlx5_0")
    assert not smi.ports[0].requests


def test_a_capture_replays_the_smi_device(rig, watcher):
    watcher.fabric.add_smi("host1")
    path = rig.tools / "node.tar.gz"
    assert rig.run("capture", path).returncode == 0
    with Rig() as other:
        other.start(*replay(path, other.node, other.nicctl)[1])
        other.expect("mlx5_0/1", fabPortFarPort=1, ifMtu=4096)


def test_the_master_and_the_hosts_ends_are_read_with_no_smp_by_lid(rig, watcher):
    watcher.fabric.add_smi("host1")
    watcher.fabric.master = "spine1"
    assert watcher.start().expect_subnet(OK)["fabSubnetMaster"] == "spine1"
    rig.settle("subnet")
    watcher.fabric.add("host3", 1, SymbolErrorCounter=5000)
    watcher.expect_unwell(("leaf2", 1, "degraded"))
    watcher.fabric.master = None
    watcher.expect_subnet(DEGRADED, "no master")
