"""What is special about watching Omni-Path switches. test_fault_subnet.py runs on them too."""
import collections
import json

import pytest

from harness import mibs
from harness.columns import OPA_VALUES
from harness.mibs import DEGRADED, DOWN, OK, UNUSED
from harness.rig import DETAILS
from harness.waiting import eventually, has
from harness.watcher import WATCH_OMNI_PATH, Watcher
from sim import opa_fabric as opa
from sim import umad
from sim.fabric import FakeFabric
from sim.ibnet import fat_tree
from sim.modules import Qsfp
from sim.ports import OPA_COUNTERS

COLUMNS = [*OPA_COUNTERS, "linkQuality"]


@pytest.fixture
def technology():
    return "omni_path"


def watching(rig, net, **options):
    return Watcher(rig, net).on_fake_fabric(technology="omni_path", **options)


def mark_counters(watcher, name):
    """Gives each counter of each port a value of its own."""
    for port in range(1, watcher.net.nodes[name].ports + 1):
        watcher.fabric.add(name, port, **{counter: value - port if value > 255 else port % 100 + 1
                                          for counter, value in OPA_VALUES.items()})


def expect_true_columns(watcher, name):
    expected = {(1, port, 1, port): dict(zip(COLUMNS, watcher.fabric.columns(name, port)))
                for port in range(1, watcher.net.nodes[name].ports + 1)}

    def check():
        assert watcher.table(name, "opaPortStatTable") == expected
        return True
    eventually(check, pause=1)


def sent_in_a_sweep(watcher, name):
    """To that switch, by attribute. On the tests' clock a sweep takes no time."""
    watcher.sweeps(5)
    sent = [request for request in watcher.own_port.requests if watcher.fabric.destination_of("host1", request) == name]
    last_whole_sweep = sorted({request.time for request in sent})[-2]
    return collections.Counter(request.attribute for request in sent if request.time == last_whole_sweep)


def reason_of(watcher, switch, port, health):
    watcher.expect_unwell((switch, port, health))
    return watcher.links()[0]["reason"]


def test_a_switch_has_all_28_columns_its_interfaces_and_its_neighbours(watcher):
    mark_counters(watcher, "leaf2")
    watcher.fabric.quality["leaf2", 3] = 4
    watcher.net.nodes["host3"].description = "host3 hfi1_0"
    expect_true_columns(watcher.start(), "leaf2")
    counters = watcher.fabric.counters["leaf2", 3]
    assert watcher.get("leaf2", "sysDescr.0").startswith("Omni-Path switch, 6 ports")
    watcher.expect("leaf2", 3, ifName="IB1/3", ifAlias="spine1 port 2", ifHighSpeed=100000, ifMtu=10240,
                   ifAdminStatus=1, ifOperStatus=1, ifHCOutOctets=8 * counters["portXmitData"], fabPortTechnology=2,
                   ifHCInOctets=8 * counters["portRcvData"], fabPortHealth=OK, mellanoxIfVPISymbolErrorCounter=None)
    watcher.expect("leaf2", 6, ifAdminStatus=2, ifOperStatus=2, ifHighSpeed=0, ifAlias="", fabPortHealth=UNUSED)
    assert {index[1]: (row["lldpRemSysName"], row["lldpRemPortId"], row["lldpRemSysDesc"].split()[0])
            for index, row in watcher.table("leaf2", "lldpRemTable").items() if index[1] != 2} == {
        1: ("host3", "hfi1_0/1", "Omni-Path"), 3: ("spine1", "IB1/2", "Omni-Path"),
        4: ("spine2", "IB1/2", "Omni-Path")}
    assert watcher.cables() == watcher.true_cables() and watcher.events() == []


def test_48_ports_take_seven_counter_mads_and_one_for_their_states(rig):
    watcher = watching(rig, fat_tree(leaves=2, spines=1, hosts=40, spine_links=8, radix=48)).start()
    sent = sent_in_a_sweep(watcher, "leaf2")
    assert [sent[each] for each in (opa.DATA_COUNTERS, opa.ERROR_COUNTERS, umad.PORT_STATUS, umad.PORT_STATE_INFO)] == [
        4, 3, 0, 1]


@pytest.mark.parametrize("refusal", ["refuses_masks", "refuses_down_ports"])
def test_a_switch_that_refuses_a_mask_is_read_port_by_port(watcher, refusal):
    getattr(watcher.fabric, refusal).add("leaf2")
    mark_counters(watcher, "leaf2")
    expect_true_columns(watcher.start(), "leaf2")
    assert sent_in_a_sweep(watcher, "leaf2")[umad.PORT_STATUS]
    assert not sent_in_a_sweep(watcher, "leaf3")[umad.PORT_STATUS]
    assert watcher.events() == [] and watcher.expect_subnet(OK)


def test_a_switch_of_254_ports_is_read_to_its_last(rig):
    net = fat_tree(leaves=1, spines=1, hosts=1, radix=4)
    net.nodes["spine1"].ports = 254
    net.nodes["spine1"].links[254] = net.add("last").name, 1, "4xEDR"
    net.nodes["last"].links[1] = "spine1", 254, "4xEDR"
    watcher = watching(rig, net)
    mark_counters(watcher, "spine1")
    expect_true_columns(watcher.start(), "spine1")
    watcher.expect("spine1", 254, ifOperStatus=1, fabPortFarEnd="last")
    watcher.fabric.lanes["spine1", 254] = 3, 4
    watcher.expect_unwell(("spine1", 254, "degraded"))


def test_poor_link_quality_and_a_lost_lane_degrade_a_link(watcher):
    fabric = watcher.start().fabric
    fabric.quality["spine1", 2] = 2
    assert "link quality" in reason_of(watcher, "spine1", 2, "degraded")
    fabric.quality.clear()
    watcher.expect_unwell(timeout=120)
    fabric.lanes.update({("leaf3", 4): (4, 3), ("spine2", 3): (3, 4)})
    assert "75 Gb/s" in reason_of(watcher, "leaf3", 4, "degraded")
    watcher.expect("leaf3", 4, ifHighSpeed=75000, fabPortWidth=3)


def test_a_link_says_why_it_went_down(watcher):
    watcher.start().fabric.unlink("leaf2", 3, reason=opa.WIDTH_POLICY)
    watcher.fabric.resweep()
    assert "width policy" in reason_of(watcher, "leaf2", 3, "down")
    assert watcher.events() == [("leaf2 port 3", DOWN)]


@pytest.mark.parametrize("reason, words", [(opa.FLAPPING, "flapping"), (opa.QUARANTINED, "quarantined"),
                                           (opa.OUTSIDE_POLICY, "policy")])
def test_a_link_says_why_it_stays_in_initialize(watcher, reason, words):
    fabric = watcher.start().fabric
    with fabric.lock:
        fabric.init_reasons["leaf2", 3] = fabric.init_reasons["spine1", 2] = reason
        fabric.unlink("leaf2", 3)
        fabric.relink("leaf2", 3)
    eventually(lambda: words in watcher.links()[0]["reason"], 120, pause=2)
    assert watcher.unwell() == [("leaf2", 3, "down")]


def test_a_port_that_is_unwired_by_design_is_unused_and_only_a_socket_is_asked_for_its_cable(watcher):
    fabric = watcher.fabric
    fabric.port_types.update({("leaf2", 6): opa.UNWIRED, ("leaf2", 3): opa.BACKPLANE, ("leaf2", 5): opa.BACKPLANE})
    watcher.start(*DETAILS)
    eventually(lambda: watcher.table("leaf2", "fabModuleTable").keys() == {1, 2, 4}, 120, pause=2)
    for port, health in (3, OK), (5, UNUSED), (6, UNUSED):
        watcher.expect("leaf2", port, fabPortHealth=health)
    assert {request.modifier & 255 for request in watcher.own_port.requests if request.attribute == umad.CABLE_INFO and
            fabric.destination_of("host1", request) == "leaf2"} == {1, 2, 4}
    assert watcher.events() == []


def test_a_switchs_cable_is_read_with_its_light(watcher):
    optic = watcher.fabric.modules["leaf2", 3] = Qsfp(serial="OPTIC123", metres=30)
    watcher.start(*DETAILS)
    eventually(lambda: has(watcher.table("leaf2", "fabModuleTable")[3], fabModuleSerial="OPTIC123",
                           fabModuleLength=3000, fabModuleVoltage=3281), 120, pause=2)
    has(watcher.table("leaf2", "fabLightTable")[3, 2], fabLightBias=7250)
    assert watcher.table("leaf2", "fabLightTable")[3, 2]["fabLightRxPower"]
    optic.temperature = 90
    watcher.expect_unwell(("leaf2", 3, "degraded"), timeout=120)


def test_totals_go_on_when_the_manager_or_a_link_up_clears_single_counters(rig, watcher):
    """The rig fails any test in which the daemon sends a Set."""
    fabric = watcher.fabric
    before = {"uncorrectableErrors": 220, "linkErrorRecovery": 2**32 - 2**28, "portRcvErrors": 7, "portRcvData": 900}
    for port in range(1, 7):
        fabric.add("leaf2", port, **before)
    watcher.start("--clear-full-counters").expect("leaf2", 3, **before)
    uptime = watcher.get("leaf2", "sysUpTime.0")
    discontinuity = watcher.cells("leaf2", 3, "ifCounterDiscontinuityTime")
    for port in range(1, 7):
        fabric.clear("leaf2", port, "uncorrectableErrors", "linkErrorRecovery")
    watcher.sweeps(4)
    assert watcher.events() == []
    fabric.unlink("leaf2", 3)
    watcher.sweeps()
    fabric.relink("leaf2", 3)
    watcher.sweeps(4)
    fabric.add("leaf2", 3, uncorrectableErrors=2, portRcvErrors=1)
    watcher.expect("leaf2", 3, **{**before, "uncorrectableErrors": 222, "portRcvErrors": 8}, **discontinuity)
    assert watcher.get("leaf2", "sysUpTime.0") > uptime + 900


def test_a_full_counter_is_cleared_with_omni_paths_own_tool(rig, watcher):
    watcher.start()
    rig.settle("subnet")
    watcher.fabric.add("leaf2", 3, uncorrectableErrors=300)
    watcher.expect_unwell(("leaf2", 3, "degraded"))
    text = watcher.command("links").stdout + watcher.command("status", "leaf2/3").stdout
    assert "opapmaquery" in text and "perfquery" not in text


def test_without_the_management_key_nothing_is_sent_and_doctor_says_how_to_get_it(rig, watcher):
    watcher.fabric.forbid_management("host1")
    rig.start(*WATCH_OMNI_PATH)
    rig.expect_collector("subnet", mibs.FAILING, "P_Key")
    assert "Set FM Enabled on its port" in rig.run("doctor", *WATCH_OMNI_PATH).stdout
    assert {watcher.fabric.destination_of("host1", request) for request in watcher.own_port.requests} == {"host1"}
    watcher.own_port.set_pkeys(0x8001, opa.LIMITED_KEY, 0, 0, opa.FULL_KEY)
    watcher.expect_subnet(OK, timeout=120)


@pytest.mark.parametrize("lid", [0xC000, 0x10001])
def test_a_lid_above_0xbfff_is_unsupported_and_never_cut_short(watcher, lid):
    """Cut to 16 bits, the second is spine1's."""
    fabric = watcher.fabric
    fabric.lids["leaf2"] = lid
    fabric.resweep()
    fabric.add("spine1", 1, portRcvErrors=7)
    watcher.start().expect("spine1", 1, portRcvErrors=7)
    watcher.expect_subnet(DEGRADED, "LID")
    assert "bfff" in (watcher.command("switches").stdout + watcher.command("links").stdout).lower()
    watcher.expect("leaf2", 1, portRcvErrors=None, ifOperStatus=1)
    assert watcher.switches()["leaf2"].get("fabSwitchLid", 0) in (0, lid)


def test_one_node_watches_both_kinds(rig, watcher):
    net = fat_tree(leaves=1, spines=1, hosts=2, radix=4, names={"leaf": "ib{}", "spine": "top{}"})
    for node in net.nodes.values():
        node.guid += 0x100000
    infiniband = FakeFabric(rig.node, net)
    infiniband.attach("host1")
    infiniband.add("top1", 1, SymbolErrorCounter=7)
    watcher.fabric.add("spine1", 1, fmConfigErrors=9)
    rig.start(*WATCH_OMNI_PATH, "--subnet", "*")
    watcher.wait_for_contexts().expect("spine1", 1, fmConfigErrors=9, mellanoxIfVPISymbolErrorCounter=None)
    Watcher(rig, net).expect("top1", 1, mellanoxIfVPISymbolErrorCounter=7, ifName="IB1/1")
    assert {row["fabSubnetPort"]: (row["fabSubnetSwitches"], row["fabSubnetHealth"])
            for row in rig.snmpd.table("fabSubnetTable").values()} == {"hfi1_0/1": (5, OK), "mlx5_0/1": (2, OK)}
    assert watcher.events() == []


def test_every_smp_has_the_m_key_and_the_key_is_kept_nowhere(rig, watcher):
    key, keys = 0x1234567890ABCDEF, rig.folder / "keys"
    keys.write_text("".join(f"{node.guid:#018x} {key:#018x}\n" for node in watcher.net.nodes.values()))
    watcher.fabric.keys = dict.fromkeys(watcher.net.nodes, key)
    watcher.fabric.master = "spine1"
    watcher.start("--m-key-file", keys, *DETAILS)
    eventually(lambda: watcher.table("leaf2", "fabModuleTable") and watcher.expect_subnet(OK)["fabSubnetMaster"])
    assert watcher.cables() == watcher.true_cables() and not watcher.fabric.key_violations
    rig.daemon.stop()
    kept = b"".join(path.read_bytes() for folder in (rig.run_dir, rig.state_dir) for path in folder.rglob("*")
                    if path.is_file())
    assert kept and not any(form in kept for form in (key.to_bytes(8, "big"), key.to_bytes(8, "little"),
                                                      b"%x" % key, b"%d" % key))


def test_a_dead_fabric_manager_degrades_the_subnet(watcher):
    watcher.fabric.master = "spine1"
    assert watcher.start().expect_subnet(OK)["fabSubnetMaster"] == "spine1"
    watcher.fabric.master = None
    watcher.expect_subnet(DEGRADED, "no master")


def test_errors_at_a_hosts_end_degrade_its_link(rig, watcher):
    watcher.start()
    rig.settle("subnet")
    watcher.fabric.add("host3", 1, uncorrectableErrors=3)
    assert "at the host's end" in reason_of(watcher, "leaf2", 1, "degraded")


def test_the_root_of_congestion_is_named(rig, watcher):
    for name, port in ("leaf2", 1), ("spine1", 2), ("leaf3", 3), ("host5", 1):
        watcher.fabric.flow(name, port, gbps=24, wait_per_second=0.72 * 100e9 / 64)
    watcher.start("--subnet-interval", "5")
    rig.skip(20)
    root, = json.loads(watcher.command("links", "--congested", "--json").stdout)["roots"]
    has(root, kind="slowReceiver", switch="leaf2", ports=[1], heldLinks=3, waitPercent=pytest.approx(72, abs=2),
        usePercent=pytest.approx(24, abs=2))


def test_a_cable_that_goes_against_the_plan_is_miscabled(rig, watcher):
    plan = rig.folder / "plan"
    plan.write_text("Switch,Port,Far end,Far port\nleaf1,3,spine1,1\nleaf2,3,spine1,2\nleaf2,4,spine2,2\n")
    watcher.start("--plan", plan).sweeps()
    assert watcher.unwell() == []
    plan.write_text("Switch,Port,Far end,Far port\nleaf1,3,spine1,1\nleaf2,4,spine1,2\nleaf2,3,spine2,2\n")
    eventually(lambda: [link["cause"] for link in watcher.links()] == ["miscabled"] * 2)
