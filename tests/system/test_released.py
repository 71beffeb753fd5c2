"""What version 0.2.0 served of a simulated node and subnet is still served, with the same OIDs, types and keys."""
import json
from pathlib import Path

import pytest

from harness import mibs
from harness.waiting import eventually
from sim.cluster_node import BusyNode


def walk(rig, trees, context=None):
    """For each row: its cells, each as a column and its type. snmpd's own interfaces are left out."""
    rows = {}
    for tree in trees:
        for oid, kind, _ in rig.snmpd.run("snmpbulkwalk", tree, options=["-Cr50"], context=context):
            column = next(oid[:length] for length in range(len(oid), 0, -1) if oid[:length] in mibs.names())
            if kind != "error" and (context or oid[-1] >= 2**30 or not mibs.names()[column].startswith("if")):
                row = f"{context or ''}{mibs.dotted(column[:-1])}.*{mibs.dotted(oid[len(column):])}"
                rows.setdefault(row, set()).add(f"{column[-1]}:{kind}")
    return rows


def keys(command, text):
    """The same for the JSON that a command printed. Rows without an index count as one."""
    rows = {}
    for key, value in json.loads(text).items():
        for row in value if isinstance(value, list) else [{key: value}]:
            name = f"{command}:{key}[{row.get('index', '')}]" if isinstance(value, list) else command
            rows.setdefault(name, set()).update(f"{column}:{type(cell).__name__}" for column, cell in row.items())
    return rows


def served_of_node(rig):
    return walk(rig, [mibs.ROOT, "mellanoxIfVPITable", "ifTable", "ifXTable"]) | keys(
        "status", rig.status("--json").stdout)


def served_of_subnet(watcher):
    rows = walk(watcher.rig, [mibs.ROOT]) | walk(watcher.rig, [(1, 0), (1, 3)], watcher.context("leaf2"))
    for command in ["status"], ["switches"], ["links", "--all"], ["links", "--busiest"]:
        rows |= keys("".join(command), watcher.command(*command, "--json").stdout)
    return rows


@pytest.fixture
def busy_node(rig):
    with BusyNode(rig.node, rig.nicctl) as simulation:
        simulation.start()
        rig.start()
        yield rig


@pytest.fixture
def troubled_subnet(rig, watcher):
    watcher.start()
    rig.settle("subnet")
    watcher.fabric.unlink("leaf3")
    watcher.fabric.relink("leaf2", 3, rate="2xEDR")
    watcher.fabric.add("leaf1", 2, SymbolErrorCounter=5000)
    watcher.fabric.add("leaf1", 4, SymbolErrorCounter=5000)
    watcher.sweeps(5)
    return watcher


def expect_all_that_was_released(name, served):
    lines = Path(__file__).with_name(f"served-by-0.2.0-{name}.txt").read_text().splitlines()
    released = {row: set(cells) for row, *cells in map(str.split, lines)}
    assert len(released) > 50

    def check():
        rows = served()
        assert {row: cells - rows.get(row, set()) for row, cells in released.items()} == dict.fromkeys(released, set())
        return True
    eventually(check, timeout=40, pause=1)


def test_every_released_cell_of_a_node_is_served_with_its_type(busy_node):
    expect_all_that_was_released("node", lambda: served_of_node(busy_node))


def test_every_released_cell_of_a_subnet_is_served_with_its_type(troubled_subnet):
    expect_all_that_was_released("subnet", lambda: served_of_subnet(troubled_subnet))
