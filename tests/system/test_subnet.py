"""Each switch as an SNMP device, and what the daemon sends to read it."""
import re
import subprocess

import pytest

from harness import mibs
from harness.columns import NARROW_VALUES, WIDE_TRAFFIC, diag_fields, ib_cells
from harness.mibs import DEGRADED, DOWN, OK, UNUSED
from harness.waiting import eventually, has
from harness.watcher import FABRICS, WATCH, Watcher
from sim import ports, umad
from sim.fabric import FakeFabric
from sim.ibnet import fat_tree

on_both = pytest.mark.parametrize("technology", FABRICS)


def test_the_infiniband_tools_see_the_fake_fabric_as_it_is_meant(rig, watcher):
    def run(*command):
        return subprocess.run(rig.node.command(*command), text=True, capture_output=True, check=True).stdout
    fabric, lid = watcher.fabric, watcher.fabric.lids["leaf2"]
    fabric.has_wide_errors = True
    fabric.relink("leaf2", 3, rate="2xHDR")
    fabric.counters["leaf2", 3].clear()
    fabric.add("leaf2", 3, **{**NARROW_VALUES, **WIDE_TRAFFIC, "SymbolErrorCounter": 2**40})
    cables = re.findall(r"^SW +\d+ +(\d+) (\w+) (\w+ \w+) - \w+ +\d+ +(\d+) (\w+)", run("ibnetdiscover", "-p"), re.M)
    assert {frozenset([(int(near, 16), int(port)), (int(far, 16) & ~0xFF, int(far_port))])
            for port, near, _, far_port, far in cables} == watcher.true_cables()
    assert sorted(rate for _, _, rate, _, _ in cables) == ["2x HDR"] * 2 + ["4x EDR"] * 16
    has(diag_fields(run("perfquery", "-x", lid, 3)), **WIDE_TRAFFIC, SymbolErrorCounter=2**40, PortRcvErrors=50004)
    has(diag_fields(run("perfquery", lid, 3)), SymbolErrorCounter=65535, VL15Dropped=10012)
    fabric.keys["leaf2"] = 7
    assert "leaf2" in run("smpquery", "-y", 7, "nodedesc", lid)
    with pytest.raises(subprocess.CalledProcessError):
        run("smpquery", "nodedesc", lid)


def test_a_switch_is_a_device_with_ports_and_neighbours(watcher):
    watcher.fabric.add("leaf2", 3, **{**NARROW_VALUES, **WIDE_TRAFFIC})
    counters = watcher.fabric.counters["leaf2", 3]
    watcher.start()
    system = {mibs.names()[oid[:-1]]: value
              for oid, value in watcher.snmpd.walk(mibs.SYSTEM, context=watcher.context("leaf2")).items()}
    has(system, sysName="leaf2", sysObjectID=mibs.dotted(mibs.resolve("fabInfinibandSwitch")))
    assert system["sysDescr"].startswith("InfiniBand switch, 6 ports") and system["sysUpTime"] < 6000
    watcher.expect("leaf2", 3, **ib_cells(counters), ifName="IB1/3", ifAlias="spine1 port 2", ifHighSpeed=100000,
                   ifType=199, ifAdminStatus=1, ifOperStatus=1, ifMtu=4096, ifHCOutOctets=4 * (2**61 + 21),
                   fabPortHealth=OK, fabPortFarEnd="spine1", fabPortFarPort=2)
    watcher.expect("leaf2", 6, ifAdminStatus=2, ifOperStatus=2, ifHighSpeed=0, ifAlias="", fabPortHealth=UNUSED)
    assert list(watcher.table("leaf2", "ifTable")) == [1, 2, 3, 4, 5, 6]
    assert {index[1]: (row["lldpRemSysName"], row["lldpRemPortId"])
            for index, row in watcher.table("leaf2", "lldpRemTable").items()} == {
        1: ("host3", "mlx5_0/1"), 2: ("host4", "mlx5_0/1"), 3: ("spine1", "IB1/2"), 4: ("spine2", "IB1/2")}
    assert watcher.get("leaf2", "fabHealth.0") == OK and watcher.cables() == watcher.true_cables()
    has(watcher.expect_subnet(OK), fabSubnetSwitches=5, fabSubnetSwitchPorts=30, fabSubnetBadLinks=0)
    watcher.sweeps(4)  # by when every rate has its cell
    walks = [list(watcher.snmpd.walk((1,), tool, context=watcher.context("leaf2")))
             for tool in ("snmpwalk", "snmpbulkwalk")]
    assert walks[0] == walks[1] and walks[0][0][:3] == (1, 0, 8802) and walks[0][-1][6] == 33049
    assert watcher.events() == []


def test_64_bit_errors_take_one_query_a_port(watcher):
    watcher.fabric.has_wide_errors = True
    watcher.fabric.add("leaf2", 3, SymbolErrorCounter=2**40)
    watcher.start().expect("leaf2", 3, mellanoxIfVPISymbolErrorCounter=2**40, fabPortHealth=OK)
    narrow = [request for request in watcher.own_port.asked(umad.PORT_COUNTERS) if request.lid != watcher.own_port.lid]
    assert narrow == []


@on_both
def test_it_sends_only_gets_within_the_windows(rig, technology):
    watcher = Watcher(rig, fat_tree(leaves=18, spines=2, hosts=1, radix=18)).on_fake_fabric(technology=technology)
    watcher.fabric.delay = 0.02
    watcher.fabric.add("leaf2", 2, **{watcher.bit_errors: 2**64})
    flights, carry = [], watcher.own_port.misbehave

    def note(request, own_reply):
        replies = carry(request, own_reply)
        if isinstance(replies[0], tuple) and (request.mad[7] or request.lid not in (0xFFFF, watcher.own_port.lid)):
            flights.append(request)
        return replies
    watcher.own_port.misbehave = note
    rig.start(*watcher.flags, "--clear-full-counters", "--no-far-end")
    watcher.expect_subnet(OK, timeout=60)

    def most_in_flight(requests):
        """A reply takes at least the delay, so those sent within it of each other were in flight together."""
        times = [request.time for request in requests]
        return max(sum(start <= time < start + 0.0199 for time in times[i:i + 80]) for i, start in enumerate(times))
    queries = [request for request in flights if not request.is_smp]
    assert {request.method for request in flights} == {umad.GET}
    assert most_in_flight([request for request in flights if request.is_smp]) == 2
    assert 8 < most_in_flight(queries) <= 32
    at_a_switch = max(most_in_flight([each for each in queries if each.lid == lid]) for lid in {q.lid for q in queries})
    assert at_a_switch == (1 if watcher.is_omni_path else 2)


@on_both
def test_a_pulled_cable_shows_within_two_sweeps_and_leaves_the_node_well(rig, watcher):
    watcher.start()
    watcher.fabric.unlink("leaf2", 3)
    watcher.fabric.resweep()
    watcher.sweeps(2)
    assert watcher.unwell() == [("leaf2", 3, "down")]
    for name, port in ("leaf2", 3), ("spine1", 2):
        has(watcher.cells(name, port, "ifAdminStatus", "ifOperStatus"), ifAdminStatus=1, ifOperStatus=2)
    assert (0, 3, 1) not in watcher.table("leaf2", "lldpRemTable")
    row, = watcher.snmpd.table("fabBadLinkTable").values()
    assert (row["fabBadLinkSwitch"], row["fabBadLinkFarEnd"]) == ("leaf2", "spine1")
    assert watcher.get("leaf2", "fabHealth.0") == DEGRADED
    rig.expect_node(OK)
    watcher.fabric.relink("leaf2", 3, rate="2xEDR")
    watcher.sweeps(2)
    link, = watcher.links()
    assert "running at 50 Gb/s, was 100" in link["reason"]
    assert watcher.events() == [("leaf2 port 3", DOWN), ("leaf2 port 3", DEGRADED)]


@on_both
def test_errors_at_one_end_name_that_end(rig, watcher):
    watcher.start()
    rig.settle("subnet")
    watcher.fabric.add("spine2", 3, **{watcher.bit_errors: 5000})
    watcher.expect_unwell(("spine2", 3, "degraded"))
    assert watcher.get("leaf3", "fabHealth.0") == OK


@on_both
def test_a_host_that_was_up_when_first_seen_is_judged_at_once(rig, watcher):
    watcher.start()
    rig.settle("subnet")
    watcher.fabric.add("leaf2", 1, **{watcher.bit_errors: 5000})
    watcher.expect_unwell(("leaf2", 1, "degraded"))
    assert watcher.events() == [("leaf2 port 1", DEGRADED)]


def test_a_full_counter_is_an_alarm_only_if_it_was_seen_to_fill(rig, watcher):
    watcher.fabric.add("leaf2", 3, SymbolErrorCounter=70000)
    watcher.start().expect("leaf2", 3, mellanoxIfVPISymbolErrorCounter=None, portRcvErrors=0, fabPortHealth=OK,
                           fabPortFullCounters="mellanoxIfVPISymbolErrorCounter")
    rig.settle("subnet")
    watcher.fabric.add("leaf2", 4, SymbolErrorCounter=70000)
    watcher.expect_unwell(("leaf2", 4, "degraded"))
    assert f"perfquery -R {watcher.fabric.lids['leaf2']} 4 0x1" in watcher.links()[0]["reason"]


@on_both
def test_new_switches_and_moved_cables_need_no_restart(watcher):
    watcher.start()
    fabric = watcher.fabric
    watcher.net.add("leaf4", "switch", 4)
    fabric.connect("leaf4", "spine1")
    eventually(lambda: watcher.snmpd.get("sysName.0", context=watcher.context("leaf4"), options=("-t", "1")) == "leaf4")
    # Two cables change places between two sweeps, and one comes back slower.
    with fabric.lock:
        fabric.remove_cable("leaf2", 3)
        fabric.remove_cable("leaf3", 3)
        fabric.connect("leaf3", "spine1", "4xFDR")
        fabric.connect("leaf2", "spine1")
    eventually(lambda: watcher.cables() == watcher.true_cables())
    watcher.sweeps()
    assert watcher.unwell() == [] and watcher.expect_subnet(OK)


@on_both
def test_two_ports_on_one_subnet_are_one_watcher_which_moves(watcher):
    driver = watcher.fabric.driver
    second = watcher.fabric.attach("host3", f"{driver}_1")
    watcher.start()
    has(watcher.expect_subnet(OK), fabSubnetPort=f"{driver}_0/1", fabSubnetSwitches=5)
    assert {request.lid for request in second.requests if not request.is_smp} == {second.lid}
    watcher.fabric.unlink("host1")
    watcher.expect_subnet(OK, f"{driver}_1/1")
    watcher.fabric.add("leaf1", 3, PortRcvErrors=3)
    watcher.expect("leaf1", 3, portRcvErrors=3)
    assert len(watcher.snmpd.table("fabSubnetTable")) == 1 and watcher.events() == []


def test_two_rails_with_the_same_lids_work_side_by_side(rig, watcher):
    rail = fat_tree(leaves=1, spines=1, hosts=2, radix=4, names={"leaf": "rail{}", "spine": "top{}"})
    for node in rail.nodes.values():
        node.guid += 0x100000
    fabric = FakeFabric(rig.node, rail)
    fabric.attach("host1", "mlx5_1")
    assert fabric.lids["top1"] == watcher.fabric.lids["spine1"]
    fabric.add("top1", 1, PortRcvErrors=7)
    rig.start(*WATCH)
    other = Watcher(rig, rail).wait_for_contexts()
    other.expect("top1", 1, portRcvErrors=7)
    watcher.expect("spine1", 1, portRcvErrors=0)
    fabric.unlink("host1")
    has(watcher.expect_subnet(DOWN, "mlx5_1/1: its link is down", number=2), fabSubnetSwitches=2)
    has(watcher.expect_subnet(OK), fabSubnetSwitches=5, fabSubnetSwitchesOutOfReach=0)


@on_both
def test_totals_and_uptime_outlast_the_collector_and_snmpd(rig, watcher):
    watcher.fabric.add("leaf2", 3, PortRcvErrors=9)
    watcher.start().expect("leaf2", 3, portRcvErrors=9)
    watcher.fabric.add("leaf2", 3, PortRcvErrors=-8)
    watcher.expect("leaf2", 3, portRcvErrors=10)
    before = watcher.get("leaf2", "sysUpTime.0")
    rig.daemon.kill_child("subnet")
    rig.snmpd.stop()
    rig.snmpd.start()
    watcher.wait_for_contexts().sweeps()
    watcher.expect("leaf2", 3, portRcvErrors=10)
    assert watcher.get("leaf2", "sysUpTime.0") > before


@on_both
def test_without_the_flag_nothing_is_sent_or_kept(rig, watcher):
    rig.start("--no-far-end")
    rig.rounds()
    assert "subnet" not in rig.daemon.children() and not list(rig.run_dir.glob("s*"))
    assert not any(request.mad[7] for request in watcher.own_port.requests if request.is_smp)
    result = watcher.command("links")
    assert result.returncode == 3 and "start the daemon with --subnet" in result.stdout


@pytest.mark.parametrize("glob, error", [
    ("hfi1_0", "cannot watch through hfi1_0/1: it lacks the management P_Key, 0xffff"),
    ("mlx5_1", "cannot watch through mlx5_1/1: it is neither InfiniBand nor Omni-Path"),
    ("mlx5_2", "cannot watch through mlx5_2/1: its link is down"),
    ("ib0", "--subnet ib0 matches no port")])
def test_a_port_that_cannot_watch_says_why(rig, watcher, glob, error):
    rig.node.add_hfi()
    rig.node.add_roce("mlx5_1")
    rig.node.add_hca("mlx5_2", state=ports.DOWN, lid=0)
    rig.start("--subnet", glob)
    rig.expect_collector("subnet", mibs.FAILING, error)
    rig.expect_node(OK)
    assert error in watcher.command("switches").stdout


def add_rail(rig, number, **options):
    rail = fat_tree(leaves=1, spines=1, hosts=1, radix=4, names={"leaf": f"rail{number}-{{}}"})
    for node in rail.nodes.values():
        node.guid += 0x100000 * number
    fabric = FakeFabric(rig.node, rail, **options)
    fabric.attach("host1", f"mlx5_{number}")
    return fabric


def expect_named_everywhere(rig, watcher, port, cause):
    def check():
        for text in (rig.daemon.log_path.read_text(), watcher.command("links").stdout,
                     rig.run("doctor", *WATCH).stdout):
            assert [line for line in text.splitlines() if port in line and cause in line], text
        return True
    eventually(check)


def test_a_rail_that_can_never_be_watched_is_named(rig, watcher):
    add_rail(rig, 1).silent.add("rail1-1")
    rig.start(*WATCH)
    expect_named_everywhere(rig, watcher, "mlx5_1/1", "its switch does not answer")
    assert watcher.command("links").returncode == 3 and watcher.expect_subnet(OK)


def test_a_ninth_subnet_is_named(rig, watcher):
    for number in range(1, 9):
        add_rail(rig, number)
    rig.start(*WATCH)
    expect_named_everywhere(rig, watcher, "mlx5_8/1", "it leads to more than 8 subnets")
    assert watcher.command("links").returncode == 3 and len(rig.snmpd.table("fabSubnetTable")) == 8


def test_a_port_with_no_cable_is_named_and_is_no_alarm(rig, watcher):
    rig.node.add_hca("mlx5_1", state=ports.DOWN, lid=0)
    watcher.start()
    expect_named_everywhere(rig, watcher, "mlx5_1/1", "its link is down")
    assert watcher.command("links").returncode == 0
