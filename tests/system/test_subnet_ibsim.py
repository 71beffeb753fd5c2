"""Seeded random fabrics on ibsim with opensm, against perfquery and ibnetdiscover."""
import random
import re

import pytest

from harness.columns import IB_COLUMNS, NARROW_VALUES, diag_fields, ib_cells
from harness.mibs import ANSWERING, DEAD, OK
from harness.watcher import Watcher
from sim.ibnet import Fabric, Net, fat_tree

MBPS = {"SDR": 2500, "QDR": 10000, "FDR": 14000, "EDR": 25000, "HDR": 50000}
ERRORS = [name for name in NARROW_VALUES if not name.endswith(("Data", "Pkts"))]
TRAFFIC = {"PortXmitData": "portXmitData", "PortRcvPkts": "portRcvPkts"}


def random_net(chance):
    """A tree, with further cables that make loops and run side by side."""
    net = Net()
    switches = [net.add(f"s{n}", "switch", chance.choice([12, 36, 41, 80])).name for n in range(chance.randint(4, 9))]
    pairs = [(name, chance.choice(switches[:place])) for place, name in enumerate(switches) if place]
    pairs += [chance.sample(switches, 2) for _ in switches]
    pairs += [(net.add(f"host{n}", description=f"host{n} mlx5_0").name, chance.choice(switches)) for n in range(1, 9)]
    chance.shuffle(pairs)
    rates = {frozenset(pair): chance.choice(["1x", "4x"]) + chance.choice(list(MBPS)) for pair in pairs}
    for pair in pairs:
        net.connect(*pair, rate=rates[frozenset(pair)])
    return net


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_random_fabric_is_what_the_infiniband_tools_see(rig, seed):
    chance = random.Random(seed)
    net = random_net(chance)
    ends = chance.sample([(name, port) for name in net.names("switch") for port in net.nodes[name].links], 10)
    with Fabric(net) as fabric:
        for end in ends:
            for name in ERRORS:
                fabric.set_counter(*end, f"PortCounters.{name}", chance.randint(1, NARROW_VALUES[name]))
            fabric.set_counter(*end, "PortCountersExtended.PortXmitData", chance.getrandbits(60))

        def perfquery(name, port, *flags):
            return diag_fields(fabric.run("host2", "perfquery", *flags, fabric.lid(name), port).stdout)
        before = {end: perfquery(*end, "-x") for end in ends}
        with Watcher(rig, net).on_ibsim(fabric) as watcher:
            for end in ends:
                narrow = perfquery(*end)
                columns = [IB_COLUMNS[name] for name in ERRORS]
                assert watcher.cells(*end, *columns) == {column: ib_cells(narrow)[column] for column in columns}
                cells, after = watcher.cells(*end, *TRAFFIC.values()), perfquery(*end, "-x")
                for name, column in TRAFFIC.items():
                    halved = 2 if name.endswith("Data") else 1
                    assert before[end][name] // halved <= cells[column] <= after[name] // halved, (end, name)
            found = re.findall(r"^SW +\d+ +(\d+) (\w+) (\d+)x (\w+) - \w+ +\d+ +(\d+) (\w+)",
                               fabric.run("host2", "ibnetdiscover", "-p").stdout, re.M)
            # For a host, ibnetdiscover gives its port's GUID.
            theirs = {frozenset([(int(near, 16), int(port)), (int(far, 16) & ~0xFF, int(far_port))]):
                      int(lanes) * MBPS[speed] for port, near, lanes, speed, far_port, far in found}
            assert theirs.keys() == watcher.true_cables() and theirs == {
                frozenset([(int(link["guid"], 16), link["port"]), (int(link["farGuid"], 16), link["farPort"])]):
                link["rateMbps"] for link in watcher.links("--all")}
            assert watcher.events() == []


def test_a_cable_and_a_switch_are_lost_and_return(rig):
    net = fat_tree(leaves=3, spines=2, hosts=2, radix=6)
    with Fabric(net) as fabric, Watcher(rig, net).on_ibsim(fabric) as watcher:
        fabric.unlink("leaf1", 3)
        watcher.expect_unwell(("leaf1", 3, "down"))
        assert {row["fabSwitchReach"] for row in watcher.switches().values()} == {ANSWERING}
        fabric.unlink("leaf3")
        fabric.resweep()
        watcher.expect_switch("leaf3", fabSwitchReach=DEAD)
        fabric.relink("leaf1", 3)
        fabric.relink("leaf3")
        fabric.resweep()
        watcher.expect_unwell()
        watcher.expect_switch("leaf3", fabSwitchHealth=OK)


def test_forty_sweeps_leave_every_switch_in_sight(rig):
    """libumad2sim has room for few agents, so it shows one that is never unregistered."""
    net = fat_tree(leaves=3, spines=2, hosts=2, radix=6)
    with Fabric(net) as fabric, Watcher(rig, net).on_ibsim(fabric) as watcher:
        watcher.sweeps(40)
        fabric.set_counter("leaf3", 4, "PortCounters.PortXmitDiscards", 3)
        watcher.expect("leaf3", 4, portXmitDiscards=3)
        assert watcher.expect_subnet(OK, timeout=0) and watcher.events() == []
        assert {row["fabSwitchReach"] for row in watcher.switches().values()} == {ANSWERING}
