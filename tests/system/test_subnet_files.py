"""The name map, the file of M_Keys, and the memory of the subnet."""
import json
import shutil
from pathlib import Path

import pytest

from harness import mibs
from harness.mibs import DEAD, DOWN, OK, UNKNOWN
from harness.snmpd import SnmpError
from harness.waiting import eventually
from harness.watcher import WATCH
from sim.ibnet import Fabric

KEY = 0x5EC2E75EC2E70000


def test_the_name_map_is_read_again_and_a_bad_line_costs_only_itself(rig, watcher):
    nodes, path = watcher.net.nodes, rig.tools / "names"
    path.write_text(f'\ufeff# names\r\n{nodes["leaf2"].guid:#X} "rack 2"\r\nleaf3 0x5\r\n'
                    f'{nodes["host3"].guid:#018x}\t"gpu3 mlx5_4" # a comment')
    watcher.start("--node-name-map", path)
    assert watcher.get("leaf2", "sysName.0") == "rack 2" and watcher.get("leaf3", "sysName.0") == "leaf3"
    watcher.expect("leaf2", 1, ifAlias="gpu3 mlx5_4/1")
    watcher.expect("spine1", 2, ifAlias="rack 2 port 3")
    assert len(rig.daemon.log("passing over line 3:")) == 1
    path.unlink()
    rig.expect_collector("subnet", mibs.FAILING, "No such file")
    assert watcher.get("leaf2", "sysName.0") == "rack 2"
    path.write_text(f'{nodes["leaf2"].guid:#x} "rack 3"\n')
    watcher.expect_switch("leaf2", fabSwitchName="rack 3", fabSwitchHealth=OK)


@pytest.mark.parametrize("keys, has_neighbors", [(1, False), (3, False), (11, True)])
def test_m_keys_are_used_and_never_shown(rig, watcher, keys, has_neighbors):
    path, fabric = rig.tools / "guid2mkey", watcher.fabric
    fabric.keys = {name: KEY + place % keys for place, name in enumerate(watcher.net.nodes)}
    if has_neighbors:
        with Fabric(watcher.net) as real_opensm:
            shutil.copy(real_opensm.directory / "neighbors", rig.tools)
    # opensm lists ports, whose GUID is a switch's own.
    path.write_text("".join(f"{node.guid + (node.kind == 'host'):#018x} {fabric.keys[node.name]:#018x}\n\n"
                            for node in watcher.net.nodes.values()) + f"{KEY:#x}\n")
    watcher.start("--m-key-file", path)
    eventually(lambda: watcher.cables() == watcher.true_cables())
    watcher.sweeps()
    assert "host1" not in fabric.key_violations
    assert bool(fabric.key_violations) == (keys == 3)
    fabric.key_violations.clear()
    watcher.sweeps(3)
    assert not fabric.key_violations and watcher.unwell() == []
    shown = b"".join(file.read_bytes() for folder in (rig.run_dir, rig.state_dir) for file in folder.iterdir()
                     if file.is_file())
    shown += (rig.daemon.log_path.read_text() + str(rig.snmpd.walk((1,), context=watcher.context("leaf2")))).encode()
    secret = KEY.to_bytes(8, "big")[:6]
    for form in secret, secret[::-1], secret.hex().encode(), str(KEY)[:14].encode():
        assert form not in shown.lower() and form not in shown
    assert rig.daemon.log("passing over line 23")


def test_without_its_key_a_subnet_is_asked_ever_more_seldom(rig, watcher):
    watcher.fabric.keys = {"leaf1": KEY}
    rig.start(*WATCH)
    rig.expect_collector("subnet", mibs.FAILING, "check --m-key-file")
    watcher.sweeps(7)
    assert 0 < watcher.fabric.key_violations["leaf1"] <= 4 * 3


def test_a_dead_switch_and_link_still_alert_after_a_reboot_until_forgotten(rig, watcher):
    watcher.start().sweeps()
    uptime = watcher.get("leaf1", "sysUpTime.0")

    def damage():
        watcher.fabric.unlink("leaf3")
        watcher.fabric.unlink("leaf2", 4)
        watcher.fabric.relink("leaf2", 3, rate="4xFDR")
    rig.reboot(*WATCH, meanwhile=damage)
    watcher.expect_switch("leaf3", fabSwitchReach=DEAD)
    rig.reboot(*WATCH)
    watcher.expect_switch("leaf3", fabSwitchReach=DEAD)
    assert watcher.wait_for_contexts().get("leaf1", "sysUpTime.0") >= uptime
    result = rig.forget("leaf3", "leaf2/4")
    assert (result.returncode, result.stdout.splitlines()[0]) == (0, "leaf3: forgot the switch"), result
    assert "leaf2 port 4: forgot that it was down" in result.stdout
    eventually(lambda: "leaf3" not in watcher.switches())
    with pytest.raises(SnmpError, match="genError"):
        watcher.get("leaf3", "sysName.0")
    rig.reboot(*WATCH)
    watcher.sweeps(3)
    assert [(row["fabBadLinkPort"] + row["fabBadLinkFarPort"], row["fabBadLinkHealth"])
            for row in rig.snmpd.table("fabBadLinkTable").values()] == [(5, mibs.DEGRADED)]


def test_forget_works_with_no_daemon_and_leaves_the_switches_alone_unless_named(rig, watcher):
    watcher.start()
    watcher.fabric.unlink("spine2")
    watcher.expect_switch("spine2", fabSwitchReach=DEAD)
    assert rig.forget().returncode == 0 and rig.forget("spine9").returncode == 1
    rig.daemon.stop()
    shutil.rmtree(rig.run_dir)
    assert rig.forget(watcher.context("spine2")).stdout == "spine2: forgot the switch\n"
    watcher.start()
    assert "spine2" not in watcher.switches() and watcher.unwell() == []


def test_contexts_are_served_before_any_discovery(rig, watcher):
    watcher.start().sweeps()
    rig.snmpd.stop()
    watcher.fabric.is_frozen = True
    rig.reboot(*WATCH, uptime=20)
    watcher.wait_for_contexts().expect("leaf2", 3, ifName="IB1/3", ifAlias="spine1 port 2", fabPortHealth=UNKNOWN)
    watcher.sweeps(3)
    assert watcher.expect_subnet(UNKNOWN) and watcher.events() == []


def test_the_first_version_of_the_memory_opens_whole(rig, watcher):
    sample = Path(__file__).with_name("subnet-1.json")
    rig.state_dir.mkdir()
    shutil.copy(sample, rig.state_dir / "subnet.json")
    watcher.fabric.unlink("leaf3")
    watcher.fabric.relink("leaf2", 3, rate="4xFDR")
    watcher.start().expect_switch("leaf3", fabSwitchName="leaf3", fabSwitchHealth=DOWN)
    watcher.expect_unwell(("leaf2", 3, "degraded"))
    assert [link["switch"] for link in watcher.links("--all", "leaf3")] == ["spine1", "spine2"]
    assert sorted(each["guid"] for each in json.loads((rig.state_dir / "subnet.json").read_text())["switches"]) == (
        sorted(each["guid"] for each in json.loads(sample.read_text())["switches"]))


def test_every_field_of_the_first_version_is_written_back(rig):
    sample = Path(__file__).with_name("subnet-1.json")
    rig.state_dir.mkdir()
    shutil.copy(sample, rig.state_dir / "subnet.json")
    assert rig.forget("leaf3").returncode == 0
    before, after = ({each["description"]: each for each in json.loads(path.read_text())["switches"]}
                     for path in (sample, rig.state_dir / "subnet.json"))
    assert after.keys() == before.keys() and after["leaf3"] != before["leaf3"]
    assert after["leaf1"] == before["leaf1"] and after["leaf2"] == before["leaf2"]
