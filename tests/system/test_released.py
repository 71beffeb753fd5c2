"""What version 0.1.0 served of the simulated node is still served, with the same OIDs, types and keys."""
import json
from pathlib import Path

from harness import mibs
from harness.waiting import eventually
from sim.cluster_node import BusyNode

RELEASED = Path(__file__).with_name("served-by-0.1.0.txt")


def served(rig):
    """For each row, of the walk and of `status --json`: its cells, each as a column and its type."""
    rows = {}
    for tree in mibs.ROOT, "mellanoxIfVPITable", "ifTable", "ifXTable":
        for oid, kind, _ in rig.snmpd.run("snmpbulkwalk", tree, options=["-Cr50"]):
            column = next(oid[:length] for length in range(len(oid), 0, -1) if oid[:length] in mibs.names())
            if kind != "error" and (oid[-1] >= 2**30 or not mibs.names()[column].startswith("if")):
                row = f"{mibs.dotted(column[:-1])}.*{mibs.dotted(oid[len(column):])}"
                rows.setdefault(row, set()).add(f"{column[-1]}:{kind}")
    for key, value in json.loads(rig.status("--json").stdout).items():
        for row in value if isinstance(value, list) else [{key: value}]:
            name = f"{key}[{row['index']}]" if "index" in row else "scalars"
            rows.setdefault(name, set()).update(f"{column}:{type(cell).__name__}" for column, cell in row.items())
    return rows


def test_every_released_cell_is_served_with_its_type(rig):
    released = {row: set(cells) for row, *cells in map(str.split, RELEASED.read_text().splitlines())}
    assert len(released) > 50

    def check():
        rows = served(rig)
        assert {row: cells - rows.get(row, set()) for row, cells in released.items()} == dict.fromkeys(released, set())
        return True
    with BusyNode(rig.node, rig.nicctl) as simulation:
        simulation.start()
        rig.start()
        eventually(check, timeout=40, pause=1)
