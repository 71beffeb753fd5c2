"""The names that every command takes and prints, and one line for one fault."""
import json
import os
import re
import subprocess

import pytest

from harness import mibs
from harness.waiting import eventually
from harness.watcher import Watcher
from sim.ibnet import fat_tree
from sim.ports import DOWN

TRUE, FALSE = 1, 2


@pytest.fixture
def cluster(rig):
    """Split-ready switches that are described as managed ones are. Ports 4 and 5 of a leaf lead to the spines."""
    net = fat_tree(leaves=3, spines=2, hosts=3, radix=5)
    net.nodes["spine1"].ports = 81
    for name in net.names("switch"):
        net.nodes[name].description = f"MF0;{name}:MQM8700/U1"
    net.nodes["host5"].description = "host5 HCA-1"
    net.nodes["host6"].description = "MT4123 ConnectX6   Mellanox Technologies"
    watcher = Watcher(rig, net).on_fake_fabric()
    watcher.fabric.has_wide_errors = True
    return watcher.start()


def test_people_are_told_the_panels_label_and_may_type_it(cluster):
    cluster.fabric.unlink("spine1", 3)
    cluster.fabric.resweep()
    cluster.expect_unwell(("leaf3", 4, "down"))
    cluster.expect("leaf3", 4, ifName="IB1/4", ifAlias="spine1 port 3 (cage 2/1)", fabPortLabel="port 4",
                   fabPortAlerts=TRUE, fabPortAlertHealth=mibs.DOWN)
    cluster.expect("spine1", 3, fabPortLabel="port 3 (cage 2/1)", fabPortHealth=mibs.DOWN, fabPortAlerts=FALSE,
                   fabPortAlertHealth=mibs.OK)
    assert re.search(r"^down +leaf3 port 4 +spine1 port 3 \(cage 2/1\) +- +\d+ s +link is down$",
                     cluster.command("links").stdout, re.M)
    lid = cluster.fabric.lids["spine1"]
    for word in "spine1/3", "spine1 cage 2/1", "spine1/2/1", f"{lid}/3", "MF0;spine1:MQM8700/U1/3":
        assert [link["switch"] for link in cluster.links("--all", word)] == ["leaf3"], word
        assert cluster.command("status", word).stdout.startswith("spine1 port 3 (cage 2/1) is down"), word
        assert re.findall(r"^(\w+) +sw-", cluster.command("switches", word).stdout, re.M) == ["spine1"], word
    result = cluster.command("forget", "spine1/cage2/1", "--state-dir", cluster.rig.state_dir)
    assert result.stdout.startswith("spine1 port 3 (cage 2/1): forgot that it was down"), result
    cluster.expect_unwell()


def test_a_cage_that_is_not_known_is_refused_with_the_cause(cluster):
    for command in "status", "links", "forget":
        result = cluster.command(command, "leaf2 cage 5", "--state-dir", cluster.rig.state_dir)
        assert result.returncode and re.fullmatch(".*leaf2 cage 5: the cages of that switch are not known.*\n",
                                                  result.stdout + result.stderr), result


def test_a_switchs_port_tells_of_errors_at_the_other_end_of_its_cable(cluster):
    cluster.rig.settle("subnet")
    assert "Other end" not in cluster.command("status", "spine2/2").stdout
    cluster.fabric.add("leaf2", 5, SymbolErrorCounter=4321)
    cluster.expect_unwell(("leaf2", 5, "degraded"))
    result = cluster.command("status", "spine2/2")
    assert result.returncode == 0 and result.stdout.startswith("spine2 port 2 is ok")
    assert "no error" not in result.stdout
    assert re.search(r"\nOther end   leaf2 port 5 is degraded: 4321 symbol errors in the last hour\n"
                     r" +4321 errors in the last \d+ s; 0 before\n$", result.stdout), result.stdout
    cluster.command("forget", "leaf2/5", "--state-dir", cluster.rig.state_dir)
    cluster.expect_unwell()
    assert "\nOther end   4321 errors in the last" in cluster.command("status", "spine2/2").stdout


def test_a_host_is_named_by_its_name_a_guid_or_its_lid(cluster):
    guid = cluster.net.nodes["host6"].guid
    for word, port in ("host5", 2), (hex(guid), 3), (hex(guid + 1), 3), (str(cluster.fabric.lids["host6"]), 3):
        assert [(link["switch"], link["port"]) for link in cluster.links("--all", word)] == [("leaf2", port)], word
        assert cluster.command("status", word).stdout.startswith(f"leaf2 port {port} is ok"), word
    assert cluster.links("--all", "leaf2/3")[0]["farEnd"] == f"0x{guid:016x}"
    listed = json.loads(cluster.command("switches", "--json", "host5").stdout)["fabSwitchTable"]
    assert [row["fabSwitchName"] for row in listed] == ["leaf2"]


def test_a_dead_switch_is_one_line_and_its_hosts_are_the_drain_list(cluster):
    cluster.rig.settle("subnet")
    assert cluster.command("links", "--hosts").stdout == ""
    for name in "spine2", "leaf3":
        cluster.fabric.unlink(name)
    cluster.fabric.add("leaf1", 2, SymbolErrorCounter=5000)
    cluster.fabric.resweep()
    for name in "spine2", "leaf3":
        cluster.expect_switch(name, fabSwitchReach=mibs.DEAD)
    result = cluster.command("links")
    assert result.returncode == 2 and result.stdout.startswith(
        "Links down: 2 dead switches (leaf3, spine2); 11 links: 3 to a dead switch, 1 degraded, 7 ok\n")
    assert re.findall(r"^(dead|down|degraded) +(\w+) .* \d+ s ", result.stdout, re.M) == [
        ("dead", "leaf3"), ("dead", "spine2"), ("degraded", "leaf1")]
    assert sorted(cluster.events()) == [("leaf1 port 2", mibs.DEGRADED), ("leaf3", mibs.DOWN), ("spine2", mibs.DOWN)]
    cluster.expect("leaf2", 5, fabPortHealth=mibs.DOWN, fabPortAlerts=FALSE, fabPortAlertHealth=mibs.OK)
    assert len(cluster.snmpd.table("fabBadLinkTable")) == 1
    assert re.search(r"^leaf2 .* 1/2 +ok$", cluster.command("switches").stdout, re.M)
    assert cluster.command("links", "--hosts").stdout == "host[2,7-9]\n"
    assert cluster.command("links", "--hosts", "leaf3").stdout == "host[7-9]\n"
    for names, hosts in ("host[1-5,7]", "host[2,7]\n"), ("host[3-5]", ""), ("leaf1/1,host[1-4]", "host[1-2]\n"):
        result = cluster.command("links", "--hosts", names)
        assert (result.returncode, result.stdout) == (0, hosts), names
    result = cluster.command("status", "leaf3/2")
    assert (result.returncode, result.stdout) == (
        2, "leaf3 port 2 is down: its switch does not answer; its cable leads to host8 mlx5_0\n")
    assert json.loads(cluster.command("status", "--json", "host8").stdout)["fabPortTable"][0]["fabPortHealth"] == "down"
    result = cluster.command("status", "leaf3")
    assert result.returncode == 2 and result.stdout.startswith("leaf3 is down: the switch does not answer")
    assert cluster.command("status", "leaf2").returncode == 0


def test_host_lists_mean_what_they_mean_to_slurm(rig):
    names = [f"gpu{number}" for number in (1, 2, 4, 9, 10, 11, 41)] + [f"n{number:02}" for number in range(7, 12)]
    names += ["n8", "r1n1", "r1n2", "r2n1", "r2n2"]
    net = fat_tree(leaves=1, spines=1, hosts=len(names), radix=len(names) + 1)
    for host, name in zip(net.names("host"), names):
        net.nodes[host].description = f"{name} mlx5_0"
    watcher = Watcher(rig, net).on_fake_fabric().start()
    rig.settle("subnet")
    for port in range(1, len(names) + 1):
        watcher.fabric.add("leaf1", port, SymbolErrorCounter=5000)
    eventually(lambda: len(watcher.links()) == len(names))
    (rig.tools / "slurm.conf").write_text("ClusterName=test\nSlurmctldHost=localhost\n")

    def expand(hosts):
        return set(subprocess.run(["scontrol", "show", "hostnames", hosts], text=True, capture_output=True, check=True,
                                  env={**os.environ, "SLURM_CONF": rig.tools / "slurm.conf"}).stdout.split())
    for hosts in "gpu[10-41]", "gpu[9-11,2]", "n[08-11]", "n[8-10]", "r[1-2]n[1-2]", "gpu1,n07", "gpu[1-2] n[07,09]":
        result = watcher.command("links", "--hosts", hosts)
        assert expand(result.stdout.strip()) == expand(hosts) & set(names) != set(), hosts
        missing = re.search("no switch or host is named ([^;\n]*)", watcher.command("links", hosts).stdout)
        assert (expand(missing[1]) if missing else set()) == expand(hosts) - set(names), hosts
    result = watcher.command("links", "gpu[41-10]")
    assert result.returncode == 3 and "rising ranges" in result.stdout


def test_flags_take_host_lists(rig):
    for number in 0, 1, 10, 11:
        rig.node.add_hca(f"mlx5_{number}", with_umad=False)
    rig.node.add_hca("mlx5_2", state=DOWN, lid=0, with_umad=False)
    rig.start("--exclude", "mlx5_[10-11],mlx5_2", "--expect-ports", "mlx5_[0-11]=2")
    assert sorted(rig.indexes()) == ["mlx5_0/1", "mlx5_1/1"] and rig.snmpd.get("fabHealth.0") == mibs.OK
