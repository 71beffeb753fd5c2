"""What goes wrong in a fabric yields no wrong number, and no alarm for a healthy switch, on either technology."""
import pytest

from harness import mibs
from harness.mibs import ANSWERING, DEAD, DEGRADED, DOWN, OK, OUT_OF_REACH, UNKNOWN, UNUSED
from harness.snmpd import SnmpError
from harness.waiting import eventually, has
from harness.watcher import FABRICS, WATCH, Watcher
from sim.ibnet import Net, fat_tree


@pytest.fixture(params=FABRICS)
def technology(request):
    return request.param


def mark_ports(watcher):
    """Gives each port a count that no other has. The result checks that a port shows its own, or none."""
    marks = {(name, port): 100 * place + port for place, name in enumerate(watcher.net.names("switch"), 1)
             for port in range(1, watcher.net.nodes[name].ports + 1)}
    for (name, port), mark in marks.items():
        watcher.fabric.add(name, port, PortXmitDiscards=mark)

    def check(*names):
        found = {(name, oid[-1]): value for name in names or watcher.net.names("switch")
                 for oid, value in watcher.snmpd.walk("portXmitDiscards", context=watcher.context(name)).items()}
        assert found.items() <= marks.items()
        return len(found)
    return check


def test_two_switches_swap_lids(watcher):
    check = mark_ports(watcher)
    watcher.start()
    watcher.fabric.swap_lids("leaf2", "spine2")
    for _ in range(5):
        watcher.sweeps(1)
        assert check("leaf2", "spine2") == 12
    watcher.expect_switch("leaf2", fabSwitchLid=watcher.fabric.lids["leaf2"])
    assert watcher.events() == [] and watcher.unwell() == []


def test_a_cable_is_pulled_and_the_subnet_manager_has_not_rerouted(watcher):
    check = mark_ports(watcher)
    watcher.start()
    watcher.fabric.unlink("leaf1", 3)
    watcher.sweeps(2)
    assert watcher.unwell() == [("leaf1", 3, "down")]
    assert {row["fabSwitchReach"] for row in watcher.switches().values()} == {ANSWERING}
    watcher.fabric.resweep()
    watcher.sweeps()
    assert check() == 30 and watcher.expect_subnet(OK)
    assert [event for event in watcher.events() if event[0] != "subnet 1"] == [("leaf1 port 3", DOWN)]


def test_no_subnet_manager_is_one_alarm(rig, technology):
    watcher = Watcher(rig, fat_tree(leaves=3, spines=2, hosts=2, radix=6)).on_fake_fabric(
        technology=technology, has_manager=False)
    check = mark_ports(watcher)
    watcher.start().expect_subnet(DOWN, "no subnet manager")
    watcher.sweeps()
    assert check() == 0 and watcher.cables() == watcher.true_cables() and watcher.unwell() == []
    watcher.fabric.resweep()
    eventually(lambda: check() == 30)
    watcher.expect("leaf2", 3, fabPortHealth=OK)
    assert watcher.events() == [("subnet 1", DOWN), ("subnet 1", OK)]


def test_a_switch_dies_and_returns_with_its_counters_cleared(rig, watcher):
    watcher.fabric.add("spine1", 1, PortRcvErrors=40, PortRcvPkts=1000)
    watcher.start()
    watcher.fabric.unlink("spine1")
    watcher.fabric.resweep()
    watcher.expect_switch("spine1", fabSwitchReach=DEAD, fabSwitchHealth=DOWN)
    for tool in "snmpget", "snmpgetnext", "snmpbulkget":
        with pytest.raises(SnmpError, match="genError"):
            rig.snmpd.run(tool, "sysObjectID.0", context=watcher.context("spine1"))
    assert [link["health"] for link in watcher.links("--all", "spine1")] == ["down"] * 3 and watcher.unwell() == []
    has(watcher.expect_subnet(OK), fabSubnetDeadSwitches=1)
    rig.expect_node(OK)
    witness = watcher.get("spine2", "sysUpTime.0")
    watcher.fabric.power_on("spine1")
    watcher.fabric.add("spine1", 1, PortRcvErrors=2)
    watcher.expect_unwell()
    watcher.expect("spine1", 1, portRcvErrors=42)
    assert watcher.get("spine1", "sysUpTime.0") < watcher.get("spine2", "sysUpTime.0") - witness + 1
    assert watcher.events() == [("spine1", DOWN), ("spine1", OK)]


def test_somebody_clearing_a_switch_is_no_restart(watcher):
    watcher.fabric.add("spine1", 1, PortRcvData=4000, PortRcvPkts=40, PortRcvErrors=5)
    watcher.start()
    before = watcher.get("spine1", "sysUpTime.0")
    watcher.fabric.counters["spine1", 1].clear()
    watcher.sweeps(3)
    watcher.expect("spine1", 1, ifHCInOctets=16000, portRcvErrors=5)
    assert watcher.get("spine1", "sysUpTime.0") > before + 190 and watcher.events() == []


def test_one_mad_in_twenty_is_lost(watcher):
    check = mark_ports(watcher)
    watcher.fabric.loss = 0.05
    watcher.start()
    for _ in range(8):
        watcher.sweeps(1)
        check("leaf3")
        assert not [link for link in watcher.links() if link["health"] != "unknown"]
    assert watcher.cables() == watcher.true_cables() and check() == 30 and watcher.events() == []


def test_a_switch_goes_silent_and_passes_traffic_on(watcher):
    watcher.start()
    watcher.fabric.silent.add("spine1")
    watcher.expect_switch("spine1", fabSwitchReach=DEAD)
    assert watcher.unwell() == []
    watcher.fabric.silent.clear()
    watcher.expect_switch("spine1", fabSwitchHealth=OK)
    assert watcher.events() == [("spine1", DOWN), ("spine1", OK)]


def test_the_switches_behind_a_dead_one_are_only_out_of_reach(rig, technology):
    watcher = Watcher(rig, fat_tree(leaves=3, spines=1, hosts=1, radix=4)).on_fake_fabric(technology=technology)
    watcher.start().fabric.unlink("spine1")
    watcher.expect_subnet(DEGRADED, "2 of 4 switches are out of reach")
    assert {name: row["fabSwitchReach"] for name, row in watcher.switches().items()} == {
        "leaf1": ANSWERING, "spine1": DEAD, "leaf2": OUT_OF_REACH, "leaf3": OUT_OF_REACH}
    assert watcher.unwell() == []


@pytest.mark.parametrize("cause", ["its switch does not answer", "its link is down"])
def test_losing_sight_of_the_whole_fabric_is_one_alarm(watcher, cause):
    check = mark_ports(watcher)
    watcher.start()
    watcher.fabric.is_frozen = True
    if cause == "its link is down":
        watcher.fabric.unlink("host1")
    watcher.expect_subnet(DOWN, cause)
    assert {(row["fabSwitchReach"], row["fabSwitchHealth"]) for row in watcher.switches().values()} == {
        (OUT_OF_REACH, UNKNOWN)}
    watcher.expect("leaf2", 3, ifName="IB1/3", ifOperStatus=4, ifHCInOctets=None, fabPortHealth=UNKNOWN)
    assert check() == 0 and watcher.unwell() == [] and watcher.command("links").returncode == 2
    watcher.fabric.is_frozen = False
    watcher.fabric.relink("host1")
    eventually(lambda: check() == 30)
    assert watcher.events() == [("subnet 1", DOWN), ("subnet 1", OK)]


def test_two_switches_have_one_guid(watcher):
    watcher.net.nodes["leaf3"].guid = watcher.net.nodes["leaf2"].guid
    check = mark_ports(watcher)
    watcher.start().expect_subnet(DEGRADED, f"two switches have the GUID {watcher.net.nodes['leaf2'].guid:#018x}")
    for _ in range(4):
        watcher.sweeps(1)
        assert check("leaf2") == 6 and watcher.get("leaf2", "sysName.0") == "leaf2"
    assert watcher.events() == [("subnet 1", DEGRADED)] and watcher.unwell() == []


def test_loops_a_router_sharp_and_one_description_for_all(rig):
    net = fat_tree(leaves=2, spines=2, hosts=1, radix=9, switch_description="Quantum Mellanox Technologies")
    net.connect("leaf1", "leaf2")
    net.nodes["spine1"].links.update({7: ("spine1", 8, "4xEDR"), 8: ("spine1", 7, "4xEDR")})
    net.add("router", "router", 2)
    net.add("beyond", "switch", 2)
    net.connect("spine2", "router")
    net.connect("router", "beyond")
    net.add("sharp", description="Mellanox Technologies Aggregation Node")
    sharp_port, _ = net.connect("leaf2", "sharp")
    watcher = Watcher(rig, net).on_fake_fabric().start()
    watcher.sweeps()
    assert {name: row["fabSwitchName"] for name, row in watcher.switches().items()} == {
        name: watcher.context(name) for name in ("leaf1", "leaf2", "spine1", "spine2")}
    hidden = {net.nodes["sharp"].guid, net.nodes["beyond"].guid}
    assert watcher.cables() == {cable for cable in watcher.true_cables() if not hidden & {guid for guid, _ in cable}}
    watcher.expect("leaf2", sharp_port, ifAlias="SHARP aggregation node", ifConnectorPresent=2, fabPortHealth=OK)
    assert (0, sharp_port, 1) not in watcher.table("leaf2", "lldpRemTable")
    assert watcher.table("spine2", "lldpRemTable")[0, 3, 1]["lldpRemSysDesc"] == "InfiniBand router"
    assert watcher.events() == [] and watcher.command("links").returncode == 0


def test_a_host_reboots(rig, watcher):
    watcher.start("--subnet-interval", "10")
    for rate in "1xQDR", "4xQDR", "4xEDR", "4xEDR":
        watcher.fabric.unlink("host3")
        watcher.expect("leaf2", 1, fabPortHealth=UNUSED, ifAdminStatus=2,
                       fabPortHealthReason="host3 mlx5_0/1 is off or unplugged")
        rig.skip(60 if rate == "1xQDR" else 0)
        watcher.fabric.add("leaf2", 1, LinkErrorRecoveryCounter=20, **{watcher.bit_errors: 9000})
        watcher.fabric.relink("host3", rate=rate)
        watcher.expect("leaf2", 1, fabPortHealth=OK, ifOperStatus=1)
    rig.skip(300)
    assert watcher.events() == [] and watcher.get("leaf2", "fabHealth.0") == OK


def test_a_fabric_past_the_limits(rig):
    net = Net()
    net.add("host1")
    for number in range(2060):
        net.add(f"s{number}", "switch", 3)
        net.connect(f"s{(number - 1) // 2}" if number else "host1", f"s{number}")
    watcher = Watcher(rig, net).on_fake_fabric()
    watcher.fabric.has_wide_errors = True
    watcher.own_port.requests = type("Sink", (), {"append": lambda self, request: None})()
    rig.snmpd.start()
    rig.launch(*WATCH, "--subnet-interval", "60")
    row = watcher.expect_subnet(DEGRADED, "more than 2048 switches", timeout=120)
    has(row, fabSubnetSwitches=2048, fabSubnetBadLinks=0, fabSubnetDeadSwitches=0)
    eventually(lambda: rig.snmpd.get("fabHealth.0", context=watcher.context("s2000"), options=("-t", "1")) == OK, 60)
    rig.expect_collector("subnet", mibs.COLLECTOR_OK)


def test_waiting_for_hung_switches_starves_no_other(rig, technology):
    watcher = Watcher(rig, fat_tree(leaves=6, spines=3, hosts=1, radix=8)).on_fake_fabric(technology=technology)
    watcher.start()
    hung = {"leaf2", "leaf3", "leaf4", "leaf5"}
    with watcher.fabric.lock:
        watcher.fabric.timeout = 0.4
        watcher.fabric.silent |= hung
        watcher.fabric.unlink("leaf6", 2)
        watcher.fabric.resweep()
    eventually(lambda: DEAD in {row["fabSwitchReach"] for row in watcher.switches().values()}, 90, pause=1)
    assert {name for name, row in watcher.switches().items() if row["fabSwitchReach"] != ANSWERING} == hung
    assert [link for link in watcher.unwell() if link[2] == "down"] == [("leaf6", 2, "down")]
    watcher.expect("leaf6", 1, fabPortHealth=OK)


def test_a_spine_dies_while_routes_through_it_are_in_use(rig):
    """The fabric is too large for every switch to be asked in each sweep, so the spine has not been."""
    watcher = Watcher(rig, fat_tree(leaves=14, spines=2, hosts=1, radix=250)).on_fake_fabric()
    watcher.fabric.has_wide_errors = True
    watcher.start()
    carry, routes = watcher.own_port.misbehave, set()

    def kill_the_spine(request, own_reply):
        if not request.is_smp:
            routes.clear()
        elif request.mad_class == 0x81:
            routes.add(request.mad[129:129 + request.mad[7]])
            if b"\1\2" not in routes and sum(len(route) == 3 and route[1] == 2 for route in routes) == 2:
                watcher.fabric.unlink("spine1")
                watcher.fabric.resweep()
                watcher.own_port.misbehave = carry
        return carry(request, own_reply)
    watcher.own_port.misbehave = kill_the_spine
    watcher.expect_switch("spine1", fabSwitchReach=DEAD, timeout=90)
    assert watcher.events() == [("spine1", DOWN)] and rig.daemon.log("stalled") == []


@pytest.fixture
def rails(rig, technology):
    """The node and the host "gpu" are on both: the node at a1 and b1, and that host at a2 and b2."""
    net = Net()
    for rail, device in ("a", "mlx5_0"), ("b", "mlx5_1"):
        for switch, host in (rail + "1", "node"), (rail + "2", "gpu"):
            net.add(switch, "switch", 4)
            net.connect(net.add(f"{host}-{rail}", description=f"{host} {device}").name, switch)
        net.connect(rail + "1", rail + "2")
    watcher = Watcher(rig, net).on_fake_fabric("node-a", technology)
    watcher.fabric.attach("node-b", f"{watcher.fabric.driver}_1")
    return watcher.start()


def subnets_of(watcher):
    return {name: row["fabSwitchSubnet"] for name, row in watcher.switches().items()}


def test_two_rails_are_joined_by_mistake_and_parted_again(rails):
    port = rails.fabric.connect("a2", "b2")
    eventually(lambda: set(subnets_of(rails).values()) == {1})
    rails.fabric.unlink("a2", port)
    rails.fabric.resweep()
    rails.sweeps(4)
    assert subnets_of(rails) == {"a1": 1, "a2": 1, "b1": 2, "b2": 2}
    assert rails.events() == [(f"a2 port {port}", DOWN)]


def test_a_switch_is_moved_to_another_rail(rails):
    rails.fabric.remove_cable("b2", 2)
    rails.expect_switch("b2", fabSwitchReach=DEAD)
    rails.fabric.connect("b2", "a1")
    rails.expect_switch("b2", fabSwitchReach=ANSWERING)
    rails.sweeps()
    assert subnets_of(rails) == {"a1": 1, "a2": 1, "b1": 2, "b2": 1}
    assert rails.expect_subnet(OK) and rails.expect_subnet(OK, number=2)


def test_a_hosts_verdict_has_its_dead_switch_and_no_other_trouble(rails):
    rails.fabric.unlink("b2")
    rails.expect_switch("b2", fabSwitchReach=DEAD)
    for word in "gpu", hex(rails.net.nodes["gpu-b"].guid):
        result = rails.command("links", word)
        assert result.returncode == 2 and "dead    b2" in result.stdout
    rails.fabric.unlink("node-b")
    rails.expect_subnet(DOWN, number=2)
    assert [rails.command("links", *words).returncode for words in ([], ["a2"], ["node mlx5_1"])] == [2, 0, 3]
