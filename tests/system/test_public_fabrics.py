"""The topologies of four real clusters, watched on the fake fabric. They hold no counters.

selene-storage.txt is from github.com/Mellanox/ufm_sdk_3.0 (BSD-3-Clause), ndr.txt from github.com/NVIDIA/topograph
(Apache-2.0), and avakas.ports.txt and plafrim.ports.txt from github.com/open-mpi/hwloc (BSD-3-Clause).
"""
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


@pytest.mark.parametrize("file, switches, cables", [
    ("ndr.txt", 40, 1074),
    ("selene-storage.txt", 160, 3286),
    ("avakas.ports.txt", 25, 569),
    ("plafrim.ports.txt", 9, 201),
])
def test_every_link_is_found_at_its_rate(rig, file, switches, cables):
    net, origin = dumps.read(FABRICS / file)
    assert (len(net.names("switch")), len(true_rates(net))) == (switches, cables)
    fabric = dumps.DumpedFabric(rig.node, net)
    fabric.has_wide_errors = True  # which halves the queries
    fabric.attach(origin)
    rig.launch("--subnet", "mlx5_0", intervals=())
    rig.skip(45)
    links = Watcher(rig, net).links("--all")
    assert {cable_of(link): link["rateMbps"] for link in links} == true_rates(net) and len(links) == cables
