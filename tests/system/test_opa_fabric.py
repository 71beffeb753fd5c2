"""Cornelis's own tools see the fake Omni-Path fabric as it is meant."""
import re
import subprocess

import pytest

from harness.columns import OPA_VALUES, printed_opa_columns
from harness.paths import VERBS_SHIM
from sim import opa_fabric as opa
from sim.ibnet import fat_tree
from sim.modules import Qsfp


@pytest.fixture
def fabric(rig):
    fabric = opa.OpaFabric(rig.node, fat_tree(leaves=2, spines=2, hosts=2, radix=48))
    fabric.attach("host1")
    return fabric


def ask(fabric, tool, what, name, *words):
    """What the tool prints, with single spaces. A name of None leaves the address to the words."""
    address = ["-l", fabric.lids[name]] if name else []
    command = fabric.node.command(tool, "-h", 1, "-p", 1, "-o", what, *address, *words, preload=[VERBS_SHIM])
    return re.sub(" +", " ", subprocess.run(command, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                            timeout=60).stdout)


def assert_says(output, *phrases):
    assert [phrase for phrase in phrases if phrase not in output] == [], output


def test_opasmaquery_reads_nodes_and_the_manager(fabric):
    fabric.master = "spine1"
    guids = {name: f"{node.guid:#018x}" for name, node in fabric.net.nodes.items()}
    assert_says(ask(fabric, "opasmaquery", "nodeinfo", None, 1, 3, 2), "Type: SW", "Ports: 48", "PortNum: 3",
                f"NodeGuid: {guids['leaf2']}")
    assert_says(ask(fabric, "opasmaquery", "nodedesc", "host4"), "host4")
    assert_says(ask(fabric, "opasmaquery", "sminfo", "spine1"), guids["spine1"], "Master")


def test_opasmaquery_reads_ports_and_cables(fabric):
    def port_info(port):
        return ask(fabric, "opasmaquery", "portinfo", "leaf2", "-m", port)
    fabric.lanes["leaf2", 3] = 4, 3
    fabric.port_types["leaf2", 48] = opa.UNWIRED
    fabric.unlink("leaf2", 4, reason=opa.BOUNCED)
    fabric.init_reasons["leaf2", 2] = opa.QUARANTINED
    fabric.relink("leaf2", 2)
    fabric.modules["leaf2", 3] = Qsfp(serial="OPTIC123")
    assert_says(port_info(3), "PortState: Active", "LinkWidth Act: 4", "ActTx: 4 Rx: 3", "LinkSpeed Act: 25Gb",
                "NeighborNodeType: Switch", f"{fabric.net.nodes['spine1'].guid:#018x} NeighborPortNum: 2", "00:10240")
    assert_says(port_info(4), "PortState: Down", "Polling", "LinkDownReason: FM Bounce")
    assert_says(port_info(2), "PortState: Init", "Quarantined", "NeighborNodeType: HFI")
    assert_says(port_info(48), "PortType: Disconnected", "OfflineDisabledReason: Disconnected")
    states = ask(fabric, "opasmaquery", "pstateinfo", "leaf2", "-m", "0,48")
    assert re.findall(r"PortState: (\w+)", states) == ["Active", "Active", "Init", "Active"] + ["Down"] * 45
    assert states.count("No Loc Media") == 43
    assert_says(ask(fabric, "opasmaquery", "cableinfo", "leaf2", "-m", 3), "OPTIC123")
    assert fabric.node.violations.pop() == "a read of page 0 at 0 has cleared latched flags"  # as the daemon must not
    fabric.lids["spine1"] = 0x12345
    assert_says(ask(fabric, "opasmaquery", "portinfo", None, "-m", 0, 1, 3), "LID: 0x00012345")


def test_opapmaquery_reads_counters_within_the_size_of_a_mad(fabric):
    def by_mask(what, ports):
        return ask(fabric, "opapmaquery", what, "leaf2", "-n", hex(2**ports - 1 << 1))
    fabric.counters["leaf2", 3].update(OPA_VALUES)
    fabric.quality["leaf2", 3] = 2
    expected = {**OPA_VALUES, "linkQuality": 2}
    assert printed_opa_columns(ask(fabric, "opapmaquery", "getportstatus", "leaf2", "-m", 3)) == expected
    third = "".join(by_mask(*asked).split("Port Number")[3] for asked in [("getdatacounters", 14),
                                                                          ("geterrorcounters", 20)])
    assert set(expected.values()) <= set(map(int, re.findall(r"\d+", third)))
    assert "Port Number" not in by_mask("getdatacounters", 15) + by_mask("geterrorcounters", 21)
    fabric.refuses_down_ports.add("leaf2")
    assert [by_mask("getdatacounters", ports).count("Port Number") for ports in (4, 5)] == [4, 0]


def test_a_set_and_a_mad_with_the_limited_key_are_violations(fabric):
    ask(fabric, "opapmaquery", "clearportstatus", "leaf2", "-n", "0x2")
    assert {text.split(":")[0] for text in fabric.node.violations} == {"a Set"}
    fabric.node.violations.clear()
    fabric.entrances["host1"].pkeys = 0x8001, opa.FULL_KEY, opa.LIMITED_KEY  # which sysfs does not show
    assert "leaf2" not in ask(fabric, "opasmaquery", "nodedesc", "leaf2")
    assert {text.split(":")[0] for text in fabric.node.violations} == {"a MAD with the P_Key 0x7fff"}
    fabric.node.violations.clear()
