"""Is it the fabric? A job's links, the roots of congestion, and cabling against a plan."""
import itertools
import json
import re
import subprocess

import pytest

from harness import mibs
from harness.columns import diag_fields
from harness.waiting import eventually, has
from harness.watcher import Watcher
from sim.ibnet import Fabric, fat_tree

SLOW_RECEIVER = 1


def first_line(watcher, *words):
    result = watcher.command("links", *words)
    return result.returncode, result.stdout.split("\n")[0]


def test_a_job_has_the_paths_between_its_hosts_and_is_down_only_if_they_are_cut(rig):
    """Each leaf has three hosts, and then two cables to each spine. gpu7 has a second card on leaf2."""
    net = fat_tree(leaves=4, spines=2, hosts=3, spine_links=2, radix=9, names={"host": "gpu{}"})
    net.connect("leaf2", net.add("second", description="gpu7 mlx5_1").name)
    watcher = Watcher(rig, net).on_fake_fabric("gpu1")
    fabric = watcher.fabric
    fabric.has_wide_errors = True
    watcher.start()
    rig.settle("subnet")
    assert first_line(watcher, "gpu[4-5]") == (0, "Links ok: 2 links: 2 ok")
    assert first_line(watcher, "gpu[5-9]") == (0, "Links ok: 14 links: 14 ok")

    for name, port in ("leaf3", 4), ("leaf3", 5), ("leaf3", 6), ("leaf4", 4):
        fabric.unlink(name, port)
    fabric.add("leaf2", 2, SymbolErrorCounter=5000)
    fabric.resweep()
    eventually(lambda: len(watcher.links()) == 5)
    assert first_line(watcher, "gpu[5-9]") == (
        1, "Links degraded: leaf3 has 1 of its 4 uplinks, which gpu[7-9] may use; gpu5 has a degraded link")
    assert first_line(watcher, "gpu[1,4]")[0] == first_line(watcher, "gpu[8-9]")[0] == 0
    assert first_line(watcher, "gpu[5-9]", "leaf3")[0] == 2

    fabric.unlink("leaf3", 7)
    fabric.resweep()
    watcher.expect_switch("leaf3", fabSwitchReach=mibs.DEAD)
    assert first_line(watcher, "gpu[6-9]") == (
        2, "Links down: gpu[8-9] have no link; leaf3 is dead, and gpu[7-9] may use it; gpu7 has 1 of its 2 links")
    assert first_line(watcher, "gpu[6-7]")[0] == 1


def test_the_root_of_congestion_is_named_on_a_jobs_paths_and_served(rig, watcher):
    fabric, ticks = watcher.fabric, 100e9 / 64
    fabric.has_wide_errors, fabric.tick = True, 7
    for name, port in ("leaf2", 1), ("spine1", 2), ("leaf3", 3), ("host5", 1):
        fabric.flow(name, port, gbps=24, wait_per_second=0.72 * ticks)
    fabric.add("leaf1", 4, PortSwHOQLifetimeLimitDiscards=3, PortNeighborMTUDiscards=1)

    def perfquery(flag):
        return diag_fields(subprocess.run(rig.node.command("perfquery", flag, fabric.lids["leaf1"], 4), text=True,
                                          capture_output=True, check=True).stdout)
    assert int(str(perfquery("-c")["Tick"]), 0) == 7
    has(perfquery("-D"), PortSwHOQLifetimeLimitDiscards=3, PortNeighborMTUDiscards=1, PortInactiveDiscards=0)

    watcher.start("--subnet-interval", "5")
    rig.skip(20)
    report = json.loads(watcher.command("links", "--congested", "--json").stdout)
    root, = report["roots"]
    has(root, kind="slowReceiver", switch="leaf2", ports=[1], heldLinks=3, waitPercent=pytest.approx(72, abs=2))
    assert (report["fabHealth"], report["switchesWithoutWait"]) == ("ok", 0)
    line = r"^slow receiver  leaf2 port 1 - host3 mlx5_0  waits 7\d%, carries 2\d%; holds up 3 links$"
    for words in ["--congested"], ["--congested", "host[3,5]"], ["host[3,5]"]:
        assert re.search(line, watcher.command("links", *words).stdout, re.M), words
    assert "Nothing held traffic up" in watcher.command("links", "--congested", "host[1,2]").stdout
    assert re.search(r"^No root is here, but 1 link waits for one elsewhere, up to 7\d%",
                     watcher.command("links", "--congested", "host[2,6]").stdout, re.M)
    has(watcher.snmpd.table("fabCongestionTable")[1], fabCongestionKind=SLOW_RECEIVER, fabCongestionSwitch="leaf2",
        fabCongestionPorts="port 1", fabCongestionWaitShare=pytest.approx(7200, abs=200))
    watcher.expect("spine1", 2, fabPortXmitWaitShare=pytest.approx(7200, abs=200))
    assert watcher.get("leaf1", "fabPortXmitWaitShare.1") == 0
    assert "fabPortXmitWaitShare" not in rig.snmpd.table("fabPortTable").popitem()[1]
    rig.skip(125)
    assert "slow receiver: waits 7" in rig.run("events", "host3").stdout


def test_a_job_knows_of_planned_uplinks_waiting_hosts_domains_and_unknown_names(rig):
    net = fat_tree(leaves=3, spines=1, hosts=2, radix=4)
    net.nodes["host3"].description = "host3.example.org mlx5_0"
    watcher = Watcher(rig, net).on_fake_fabric()
    (rig.folder / "plan").write_text("Switch,Port,Far end,Far port\nleaf2,3,spine1,2\nleaf2,4,spine2,2\n")
    watcher.start("--plan", rig.folder / "plan")
    rig.settle("subnet")
    lost = "Links degraded: leaf2 has 1 of its 2 uplinks, which host4 may use"
    assert first_line(watcher, "host[4,5]") == (1, lost)
    assert first_line(watcher, "host3", "host4.example.org") == (0, "Links ok: 2 links: 2 ok")
    status, line = first_line(watcher, "host4", "nosuch", "host5")
    assert status == 1 and line.startswith(lost) and "nosuch" in line
    watcher.fabric.unlink("host6")
    watcher.fabric.relink("host6", resweep=False)
    eventually(lambda: first_line(watcher, "host[5,6]") == (2, "Links down: host6 has no active link"))


def test_congestion_is_not_called_absent_at_a_switch_that_gives_no_counters(watcher):
    watcher.fabric.has_wide_errors, watcher.fabric.tick = True, 7
    watcher.start()
    eventually(lambda: "Nothing held traffic up" in watcher.command("links", "--congested").stdout)
    watcher.fabric.silent.add("leaf1")
    eventually(lambda: re.search("cannot be seen at . switch", watcher.command("links", "--congested").stdout))


def test_congestion_is_not_called_absent_where_it_cannot_be_seen(watcher):
    assert "cannot be seen at 5 switches" in watcher.start().command("links", "--congested").stdout


def test_a_cable_that_joins_two_rails_is_a_notice(rig):
    net = fat_tree(leaves=1, spines=1, hosts=1, radix=4)
    net.connect(net.add("rail2", "switch", 4).name, net.add("second", description="host1 mlx5_1").name)
    watcher = Watcher(rig, net).on_fake_fabric()
    watcher.fabric.attach("second", "mlx5_1")
    watcher.start()
    rig.settle("subnet")
    watcher.fabric.connect("leaf1", "rail2")
    notice, = eventually(lambda: json.loads(watcher.command("links", "--json").stdout)["notices"])
    assert notice["kind"] == "joinedRails" and watcher.command("links").returncode == 0


def test_every_route_that_ibtracert_shows_lies_within_the_jobs_links(rig):
    net = fat_tree(leaves=2, spines=2, hosts=3, pods=3, cores=4, radix=8)
    with Fabric(net) as fabric, Watcher(rig, net).on_ibsim(fabric) as watcher:
        guids = {name: net.nodes[name].guid for name in net.names("switch")}
        for hosts, count in (("host2", "host5"), 6), (("host3", "host4", "host8"), 17):
            links = watcher.links("--all", *hosts)
            ends = {(int(link[guid], 16), link[port]) for link in links
                    for guid, port in (("guid", "port"), ("farGuid", "farPort"))}
            assert len(links) == count
            for engine in "minhop", "ftree":
                fabric.resweep("-R", engine)
                for pair in itertools.permutations(hosts, 2):
                    hops = re.findall(r'^\[\d+\] -> switch port \{\w+\}\[(\d+)\] .*"(\w+)"$',
                                      fabric.run("host1", "ibtracert", *map(fabric.lid, pair)).stdout, re.M)
                    assert len(hops) >= 3 and {(guids[name], int(port)) for port, name in hops} <= ends


def test_a_swap_that_ibnetdiscover_shows_goes_against_its_saved_output(rig):
    net, plan = fat_tree(leaves=3, spines=2, hosts=2, radix=6), rig.folder / "plan"
    with Fabric(net) as fabric:
        plan.write_text(fabric.run("host2", "ibnetdiscover").stdout)
        fabric.run("host2", "ibnetdiscover", "--cache", "cache")
        for name, port in ("leaf2", 1), ("leaf3", 3):
            fabric.unlink(name, port)
        for name, port, far, far_port in ("leaf2", 1, "spine1", 3), ("leaf3", 3, "host3", 1):
            fabric.command(f'Link "{name}"[{port}] "{far}"[{far_port}]')
        fabric.resweep()
        with Watcher(rig, net).on_ibsim(fabric, "--plan", plan) as watcher:
            differences = fabric.run("host2", "ibnetdiscover", "--diff", "cache").stdout
            theirs = {(name, int(port)) for record in differences.split("\n\n")
                      for name in re.findall(r'^Switch.*# "(\w+)"', record, re.M)
                      for port in re.findall(r"^> \[(\d+)\]", record, re.M)}
            links = eventually(watcher.links)
            assert theirs == {("leaf2", 1), ("spine1", 3), ("leaf3", 3)} == {
                end for link in links for end in ((link["switch"], link["port"]), (link["farEnd"], link["farPort"]))
                if end[0] in net.names("switch")}
            assert {link["cause"] for link in links} == {"miscabled"}
            assert "host3 mlx5_0 belongs at leaf2 port 1; the plan has spine1 port 3 here" in links[1]["reason"]

            plan.write_text(fabric.run("host2", "ibnetdiscover", "-p").stdout)
            watcher.expect_unwell()
            plan.write_text("Switch,Port,Far end,Far port\nleaf1,1,host1,mlx5_0\nleaf1,9,host2,mlx5_0\n")
            eventually(lambda: "line 3 has '9', which is no port of leaf1" in watcher.command("links").stdout)
            plan.write_text("Switch,Port,Far end,Far port\nib1,1,node1,mlx5_0\n")
            eventually(lambda: first_line(watcher)[0] == 3)
            assert "matches no cable" in first_line(watcher)[1] and watcher.links() == []
