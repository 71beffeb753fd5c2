"""GET, GETNEXT and SET, as SNMP defines them."""
import bisect
import json
import random
import subprocess

import pytest

from harness import mibs
from harness.snmpd import NO_INSTANCE, NO_OBJECT, V3
from harness.waiting import eventually
from sim import nicctl as amd

ODD_ARCS = [0, 1, 2, 2**30 - 1, 2**30, 2**31 - 1, 2**31, 2**32 - 2, 2**32 - 1]
TABLES = "fabAmdLifTable", "fabAmdLifQpTable", "fabAmdQpTable", "fabAmdPortTable", "opaPortStatTable"


def sparse(generator, keys):
    """Some columns are empty, and the rest have holes."""
    kept = [key for key in keys if generator.random() < 0.7]
    return lambda: {key: generator.getrandbits(31) for key in kept if generator.random() < 0.6}


def build_random_node(rig, generator):
    """Returns the counters that it put into the QP table, by LIF name, QP number and descriptor."""
    port_values, lif_values, qp_values = (sparse(generator, keys)
                                          for keys in (amd.PORT_KEYS, amd.LIF_KEYS, amd.QP_KEYS))
    planted = {}
    for _ in range(generator.randint(1, 3)):
        card = rig.nicctl.add_card(lifs=generator.randint(1, 3))
        card.counters = port_values()
        for lif in card.lifs:
            lif.counters = lif_values()
            lif.qps = {number: qp_values() for number in generator.sample([0, 1, 2, 77, 2**24 - 1, 2**31 - 1], 3)}
            planted.update({(lif.name, number, amd.QP_KEYS[key]): value for number, qp in lif.qps.items()
                            for key, value in qp.items()})
    rig.nicctl.publish()
    rig.node.add_hfi()
    rig.node.add_hca(capabilities=generator.choice([0, 0x1400, 0x5A00]))
    return planted


def cells_by_get(rig):
    """Every cell of the tables, found without GETNEXT on them: each column of each row in `status --json`."""
    document, cells = json.loads(rig.status("--json").stdout), {}
    for table in TABLES:
        for row in document[table]:
            cells.update({mibs.resolve(f"{name}.{row['index']}"): value for name, value in row.items()
                          if name != "index"})
    return cells


def mutate(generator, oid):
    oid = list(oid)
    kind = generator.randrange(5)
    if kind == 0:
        oid = oid[:generator.randint(len(mibs.ROOT) + 1, len(oid))]
    elif kind == 1:
        oid += generator.choices(ODD_ARCS, k=generator.choice([1, 2, 90]))
    elif kind in (2, 3):
        position = generator.randrange(len(mibs.ROOT) + 3, len(oid))
        nearby = max(0, oid[position] + generator.choice([-1, 1]))
        oid[position] = generator.choice(ODD_ARCS) if kind == 2 else nearby
        oid = oid[:generator.randint(position + 1, len(oid))]
    return tuple(oid)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_get_and_getnext_agree_with_a_brute_force_model(rig, seed):
    generator = random.Random(seed)
    planted = build_random_node(rig, generator)
    rig.start("--qp-rows", "all")
    rig.rounds("nic")
    rig.rounds("qp")
    cells = cells_by_get(rig)
    lifs = {name: oid[-1] for oid, name in rig.snmpd.walk("fabAmdLifName").items()}
    qp_entry = mibs.resolve("fabAmdQpEntry")
    assert {oid: value for oid, value in cells.items() if oid[:-3] == qp_entry and oid[-3] >= 21} == {
        (*mibs.resolve(name), lifs[lif], number): value for (lif, number, name), value in planted.items()}

    model = sorted(cells)
    first, last = mibs.resolve("fabAmdPortEntry"), model[-1]
    queries = [oid for oid in (mutate(generator, generator.choice(model)) for _ in range(1500)) if first <= oid < last]
    assert len(queries) > 1000
    for start in range(0, len(queries), 10):
        batch = queries[start:start + 10]
        found = [oid for oid, _, _ in rig.snmpd.run("snmpgetnext", *batch)]
        assert found == [model[bisect.bisect_right(model, oid)] for oid in batch]
        assert [kind != "error" for _, kind, _ in rig.snmpd.run("snmpget", *batch)] == [oid in cells for oid in batch]
    for tool in "snmpwalk", "snmpbulkwalk":
        assert [oid for oid in rig.snmpd.walk(mibs.ROOT, tool=tool) if oid >= first] == model


def test_an_absent_cell_is_told_from_an_unknown_object(rig):
    rig.node.add_hca()
    rig.start()
    index = rig.indexes()["mlx5_0/1"]
    assert rig.snmpd.get(f"mellanoxIfVPIFCSErrors.{index}") == NO_INSTANCE
    assert rig.snmpd.get("fabPortName.5") == rig.snmpd.get("fabHealth.1") == NO_INSTANCE
    assert rig.snmpd.get(f"fabPortIndex.{index}") == rig.snmpd.get(f"fabPortEntry.200.{index}") == NO_OBJECT


def test_snmpv3_and_snmpv1_work(rig):
    rig.node.add_hca().set(PortXmitData=2**40)
    rig.start()
    assert rig.snmpd.walk("opaPortStatTable", credentials=V3) == rig.snmpd.walk("opaPortStatTable") != {}
    (row,) = rig.snmpd.table("opaPortStatTable", tool="snmpwalk", credentials=("-v1", "-c", "public")).values()
    assert sorted(row) == ["linkDowned", "linkErrorRecovery", "linkQuality"]


def test_a_set_is_refused(rig):
    rig.node.add_hca()
    rig.start()
    eventually(lambda: rig.cells("mlx5_0/1", "ifAdminStatus"))
    for name in "fabPortHealth", "ifAdminStatus", "mellanoxIfVPIIbPortLogicalState":
        oid = mibs.dotted(mibs.resolve(f"{name}.{rig.indexes()['mlx5_0/1']}"))
        result = subprocess.run(rig.snmpd.command("snmpset", oid, "i", "2", credentials=("-v2c", "-c", "private")),
                                text=True, capture_output=True, env=rig.snmpd.environment)
        assert result.returncode and "notWritable" in result.stderr
    rig.expect("mlx5_0/1", ifAdminStatus=1)
