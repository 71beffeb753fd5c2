"""The topologies of four real clusters, watched on the fake fabric. They hold no counters.

selene-storage.txt is from github.com/Mellanox/ufm_sdk_3.0 (BSD-3-Clause), ndr.txt from github.com/NVIDIA/topograph
(Apache-2.0), and avakas.ports.txt and plafrim.ports.txt from github.com/open-mpi/hwloc (BSD-3-Clause).
"""
import json

import pytest

from harness.paths import SHARED
from harness.watcher import Watcher
from sim import dumps

FABRICS = SHARED / "captures/fabrics"
LANE_MBPS = {"SDR": 2500, "DDR": 5000, "QDR": 10000, "EDR": 25000, "HDR": 50000, "NDR": 100000}

pytestmark = pytest.mark.skipif(not FABRICS.exists(), reason="the captures are not beside the repository")


def cable(*ends):
    return frozenset(ends)


def cable_of(link):
    return cable((int(link["guid"], 16), link["port"]), (int(link["farGuid"], 16), link["farPort"]))


def true_rates(net):
    """A SHARP node is inside its switch, and has no cable."""
    outer = {name: node for name, node in net.nodes.items() if "Aggregation Node" not in node.description}
    return {cable((node.guid, port), (net.nodes[peer].guid, peer_port)): int(rate[0]) * LANE_MBPS[rate[2:]]
            for node in outer.values() for port, (peer, peer_port, rate) in node.links.items() if peer in outer}


@pytest.mark.parametrize("file, switches, cables, thin_leaves, slow", [
    ("ndr.txt", 40, 1074, 12, []),
    # Its storage runs at EDR, on the same model of card as its HDR hosts, and some share a switch with those.
    ("selene-storage.txt", 160, 3286, 4, []),
    # node008 is at DDR, and the other 280 hosts at QDR.
    ("avakas.ports.txt", 25, 569, 0, [cable((0x00066A00EC002E04, 6), (0x001175000077F8E0, 1))]),
    # One of nine parallel cables is at SDR, and the rest at QDR. The other slow links are not faults: those of a DDR
    # switch, and hosts that are as fast as the others of their model.
    ("plafrim.ports.txt", 9, 201, 1, [cable((0x0008F10500108500, 7), (0x0008F10500108524, 7))]),
], ids=["ndr", "selene-storage", "avakas", "plafrim"])
def test_every_link_is_found_and_only_the_faulty_ones_are_unwell(rig, file, switches, cables, thin_leaves, slow):
    net, origin = dumps.read(FABRICS / file)
    assert (len(net.names("switch")), len(true_rates(net))) == (switches, cables)
    fabric = dumps.DumpedFabric(rig.node, net)
    fabric.has_wide_errors = True  # which halves the queries
    fabric.attach(origin)
    plan = rig.folder / "plan"
    leaf, port, _ = net.nodes[origin].links[1]
    plan.write_text(f"Switch,Port,Far end,Far port\n0x{leaf},{port},0x{origin},1\n")
    rig.launch("--subnet", "mlx5_0", "--plan", plan, intervals=())
    rig.skip(45)
    report = json.loads(Watcher(rig, net).command("links", "--json", "--all").stdout)
    links = report["links"]
    assert {cable_of(link): link["rateMbps"] for link in links} == true_rates(net) and len(links) == cables
    unwell = {cable_of(link): link["health"] for link in links if link["health"] != "ok"}
    assert unwell == dict.fromkeys(slow, "degraded")
    assert (report["fabHealth"], report["deadSwitches"]) == ("degraded" if slow else "ok", [])
    assert [notice["kind"] for notice in report["notices"]].count("fewerUplinks") == thin_leaves, report["notices"]

    plan.write_bytes((FABRICS / file).read_bytes())
    rig.skip(30)
    planned = json.loads(Watcher(rig, net).command("links", "--json").stdout)
    assert (planned["fabHealthReason"], len(planned["links"])) == (report["fabHealthReason"], len(slow))
    assert {notice["kind"] for notice in planned["notices"]} <= {"narrowerThanPeers"}
