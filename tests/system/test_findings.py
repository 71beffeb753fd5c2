"""A verdict's cause and its start are served, so that nobody need read its words."""
import json

from harness.mibs import DOWN, OK
from harness.waiting import has
from sim import clock, ports

NONE, LINK_DOWN, NO_ACTIVE_PORT = 1, 3, 60


def test_a_fault_has_its_cause_and_keeps_its_start_through_a_restart(rig):
    port = rig.node.add_hca()
    rig.start()
    rig.expect(port.name, fabPortHealth=OK, fabPortCause=NONE, fabPortCauses="", fabPortSince=None)
    before = int(clock.wall()) - 1
    port.set_link(ports.DOWN)
    rig.expect(port.name, fabPortHealth=DOWN, fabPortCause=LINK_DOWN, fabPortCauses="linkDown")
    since = rig.cells(port.name, "fabPortSince")["fabPortSince"]
    assert before <= since <= clock.wall() + 1 and rig.snmpd.get("fabHealthCause.0") == LINK_DOWN
    rig.rounds(count=4)
    rig.restart()
    assert abs(rig.cells(port.name, "fabPortSince")["fabPortSince"] - since) <= 1
    has(json.loads(rig.status("--json").stdout)["fabPortTable"][0], fabPortCause="linkDown")


def test_a_fault_that_no_port_shows_has_a_cause_too(rig):
    rig.node.add_hca(state=ports.DOWN, lid=0)
    rig.start()
    rig.expect_node(DOWN)
    assert rig.snmpd.get("fabHealthCause.0") == NO_ACTIVE_PORT


def test_a_semicolon_in_a_name_cuts_no_command_short(rig, watcher):
    watcher.net.nodes["spine2"].description = "MF0;spine2:MQM8700/U1"
    watcher.start()
    watcher.fabric.unlink("leaf2", 4)
    watcher.fabric.resweep()
    watcher.expect("leaf2", 4, fabPortCause=LINK_DOWN)
    assert watcher.get("leaf2", "fabHealthCause.0") == LINK_DOWN
    assert rig.forget("leaf2/4").stdout == (
        "leaf2 port 4: forgot that it was down: link is down, to spine2 port 2\n")
