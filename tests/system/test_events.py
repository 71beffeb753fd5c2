"""The history: that both collectors write it, and how `events` shows it. tests/model has the rules."""
import json
import re
import shutil
import socket
from pathlib import Path

from harness import mibs
from harness.waiting import eventually
from harness.watcher import Watcher
from sim.files import put
from sim.ibnet import fat_tree
from sim.ports import ACTIVE, DOWN, Neighbour

SAMPLE = Path(__file__).parents[1] / "samples/events-1.jsonl"


def events(rig, *words):
    result = rig.run("events", "--json", *words)
    assert result.returncode == 0, result
    return json.loads(result.stdout)["events"]


def expect(rig, *wanted):
    def check():
        assert [(event["subject"], event.get("health")) for event in events(rig)] == list(wanted)
        return True
    eventually(check)


def test_a_nodes_events_outlast_a_restart_and_a_reboot_and_are_read_with_no_daemon(rig):
    first, second = rig.node.add_hca("mlx5_0", pci="0000:10:00.0"), rig.node.add_hca("mlx5_1", pci="0000:11:00.0")
    rig.start()
    assert rig.run("events").stdout.startswith("No events")
    first.set_link(DOWN)
    expect(rig, (first.name, "down"))
    rig.restart()
    assert rig.daemon.log(" is ") == []

    def swap():
        first.set_link(ACTIVE, lid=7)
        second.set_link(DOWN)
    rig.reboot(meanwhile=swap)
    expect(rig, (first.name, "down"), (first.name, "ok"), (second.name, "down"))
    assert len(rig.daemon.log("mlx5_0/1 is ok: active")) == 1
    rig.daemon.stop()
    for word in "mlx5_1", "MLX5_1/1", "mlx5_[1-3]", "0000:11:00.0":
        assert re.fullmatch(r"[\d :-]{8,19}  mlx5_1/1  down: link is down, to leaf1 port 7\n",
                            rig.run("events", "--since", "1h", word).stdout), word
    assert len(events(rig, socket.gethostname().split(".")[0])) == 3


def test_a_port_that_was_recabled_during_a_reboot_names_both_far_ends(rig):
    port = rig.node.add_hca()
    rig.start()
    rig.settle()
    rig.reboot(meanwhile=lambda: setattr(port, "neighbour", Neighbour(port=9)))
    event, = eventually(lambda: events(rig, "leaf1/9"))
    assert (event["kind"], event["text"]) == ("farEnd", "recabled: leads to leaf1 port 9, was leaf1 port 7")


def test_the_node_itself_and_a_port_that_is_forgotten_have_events(rig):
    rig.node.add_hca("mlx5_0", pci="0000:10:00.0")
    gone = rig.node.add_hca("mlx5_1", pci="0000:11:00.0")
    rig.start("--expect-ports", "mlx5_*=2")
    rig.settle()
    gone.device.lose()
    rig.expect_health(gone.name, mibs.MISSING, timeout=60)
    assert rig.forget("mlx5_1").returncode == 0
    rig.restart()
    assert sorted((event["subject"], event["health"]) for event in events(rig)) == [
        ("mlx5_1/1", "missing"), ("mlx5_1/1", "unused"), ("this node", "missing"), ("this node", "ok")]


def test_a_history_that_cannot_be_written_is_logged_once_and_has_a_gap(rig):
    port = rig.node.add_hca()
    (rig.state_dir / "events.jsonl").mkdir(parents=True)
    daemon = rig.start()
    for state, health in (DOWN, mibs.DOWN), (ACTIVE, mibs.OK):
        port.set_link(state, lid=7)
        rig.expect_health(port.name, health)
    eventually(lambda: "gap: 2 events since" in rig.run("events").stdout)
    (rig.state_dir / "events.jsonl").rmdir()
    eventually(lambda: daemon.log("history again"))
    expect(rig, ("history", None))
    assert len(daemon.log("cannot add to")) == 1 and len(daemon.log(f"{port.name} is (down|ok)")) == 2


def test_a_subnets_events_are_found_by_every_name_and_hostile_names_stay_text(rig):
    net = fat_tree(leaves=2, spines=2, hosts=2, radix=4)
    net.nodes["leaf2"].description = "MF0;leaf2:MQM8700/U1"
    net.nodes["spine2"].description = '"}\n{"version":1,\\\x1b[2J%n$(id)'
    shown = '"}?{"version":1,\\?[2J%n$(id)'
    watcher = Watcher(rig, net).on_fake_fabric().start()
    watcher.fabric.unlink("leaf2", 4)
    watcher.fabric.resweep()
    event, = eventually(lambda: events(rig))
    assert sorted(node["name"] for node in event["nodes"]) == [shown, "leaf2"]
    assert (rig.state_dir / "events.jsonl").read_text().splitlines() == [json.dumps(event, separators=(",", ":"))]
    assert shown in rig.daemon.log("is down")[0] and shown in rig.run("events").stdout
    guid = net.nodes["leaf2"].guid
    for word in "leaf2", "LEAF2/4", "leaf[1-2]", hex(guid), f"lid {watcher.fabric.lids['leaf2']}", shown:
        assert events(rig, word) == [event], word
    assert events(rig, "leaf2/3") == events(rig, "leaf1") == []


def test_the_first_version_of_the_file_opens_whole(rig):
    rig.state_dir.mkdir()
    shutil.copy(SAMPLE, rig.state_dir / "events.jsonl")
    assert events(rig) == [json.loads(line) for line in SAMPLE.read_text().splitlines()]
    result = rig.run("events")
    assert result.stderr == "" and max(map(len, result.stdout.splitlines())) <= 100
    assert re.match(r"2025-06-\d\d \d\d:\d\d:12  leaf2 port 17 \(cage 9/1\) - gpu17 mlx5_1 +degraded", result.stdout)

    def kinds(*words):
        return [event["kind"] for event in events(rig, *words)]
    assert kinds("gpu17") == ["health", "hostDown", "health", "gap"]
    assert kinds("leaf2/9/1", "--since", "2025-06-01 03:04:40Z") == ["hostDown", "health", "gap"]
    assert kinds("ib0") == ["notice", "gap"]


def test_mistakes_and_damage_are_named(rig):
    put(rig.state_dir / "events.jsonl", SAMPLE.read_text()[:-20])
    result = rig.run("events", "gpu99")
    assert (result.returncode, result.stderr.splitlines()) == (
        0, ["fabric-snmpd: no event names gpu99", "fabric-snmpd: passed over 1 damaged line"])
    for words in ["--since", "soon"], ["--since", "2099-01-01"], ["gpu[3-"]:
        result = rig.run("events", *words)
        assert result.returncode == 2 and words[-1] in result.stderr and not result.stdout, result
