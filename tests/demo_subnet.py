"""What scripts/demo --subnet runs: a slow job on the fake fabric, and then a small fat tree on ibsim.

With --omni-path it runs a fake Omni-Path fabric instead.
"""
import contextlib
import subprocess

from harness import mibs
from harness.paths import BUILD
from harness.rig import Rig
from harness.snmpd import V3
from harness.waiting import eventually
from harness.watcher import Watcher
from sim.ibnet import Fabric, fat_tree
from sim.opa_fabric import WIDTH_POLICY


def show(watcher, *words):
    typed = " ".join(f"'{word}'" if "[" in word else word for word in words)
    print(f"\n$ fabric-snmpd {typed}\n{watcher.command(*words).stdout}", end="")


def explain_a_slow_job():
    """ibsim carries no traffic, so this part runs on the tests' own fabric."""
    print("Simulating a job on gpu[5-12]. One of its leaves has lost an uplink, and gpu11 receives slowly.")
    net = fat_tree(leaves=3, spines=2, hosts=4, radix=6, rate="4xHDR", names={"host": "gpu{}"})
    with Rig() as rig:
        watcher = Watcher(rig, net).on_fake_fabric("gpu1")
        fabric, ticks_a_second = watcher.fabric, 200e9 / 64
        fabric.has_wide_errors, fabric.tick = True, 7
        for name, port in ("leaf3", 3), ("spine2", 3), ("leaf2", 6), ("gpu5", 1):
            fabric.flow(name, port, gbps=48, wait_per_second=0.72 * ticks_a_second)
        watcher.start()
        rig.settle("subnet")
        fabric.unlink("leaf3", 5)
        fabric.resweep()
        watcher.expect_unwell(("leaf3", 5, "down"))
        eventually(lambda: "holds up 3 links" in watcher.command("links", "--congested").stdout)
        show(watcher, "links", "gpu[5-12]")


def show_fabric(watcher, *columns):
    """Gives the rig, and commands to try."""
    watcher.sweeps()
    for command in "switches", "links":
        show(watcher, command)
    print(f"\nleaf2 by SNMP, in the context {watcher.context('leaf2')}:")
    for port in range(1, 7):
        cells = watcher.cells("leaf2", port, "ifName", "ifAlias", "ifHighSpeed", *columns)
        print("  " + "  ".join(f"{name}={value!r}" for name, value in cells.items()))
    picture = BUILD / "fabric.svg"
    subprocess.run(["dot", "-Tsvg", "-o", picture], input=watcher.command("links", "--dot").stdout, text=True,
                   check=True)
    print(f"\nfabric-snmpd links --dot | dot -Tsvg has drawn {picture}")
    walk = watcher.snmpd.command("snmpwalk", mibs.dotted(mibs.resolve("ifXTable")),
                                 credentials=(*V3, "-n", watcher.context("leaf2")))
    return watcher.rig, ["fabric-snmpd links --all", "fabric-snmpd status leaf2/5", "fabric-snmpd events",
                         " ".join(word for word in walk if word != "-Onetx")]


@contextlib.contextmanager
def running():
    """Shows it, and gives commands to try while it lasts."""
    explain_a_slow_job()
    print("\nThat fabric has ended. Simulating a second one on ibsim, with opensm, which is the one that --keep keeps."
          "\nIt uses the same names, but has other cables and faults, and carries no traffic.")
    net = fat_tree(leaves=4, spines=2, hosts=3, radix=8, rate="4xHDR", names={"host": "gpu{}"})
    with Rig() as rig, Fabric(net) as fabric, Watcher(rig, net).on_ibsim(fabric, host="gpu1") as watcher:
        rig.settle("subnet")
        fabric.set_counter("leaf2", 5, "PortCounters.SymbolErrorCounter", 4321)
        fabric.unlink("leaf4", 4)
        fabric.resweep()
        watcher.expect_unwell(("leaf2", 5, "degraded"), ("leaf4", 4, "down"))
        yield show_fabric(watcher, "mellanoxIfVPISymbolErrorCounter")


@contextlib.contextmanager
def running_omni_path():
    print("Simulating an Omni-Path fat tree. One link is down, one has lost a lane, and one has a poor signal.")
    net = fat_tree(leaves=4, spines=2, hosts=3, radix=48, names={"host": "node{}"}, device="hfi1_0")
    with Rig() as rig:
        watcher = Watcher(rig, net).on_fake_fabric("node1", technology="omni_path")
        fabric = watcher.fabric
        fabric.master = "node1"
        fabric.flow("leaf2", 4, gbps=40)
        watcher.start()
        rig.settle("subnet")
        fabric.quality["leaf2", 5] = 2
        fabric.lanes["leaf3", 1] = 4, 3
        fabric.unlink("leaf4", 4, reason=WIDTH_POLICY)
        fabric.resweep()
        watcher.expect_unwell(("leaf2", 5, "degraded"), ("leaf3", 1, "degraded"), ("leaf4", 4, "down"))
        yield show_fabric(watcher, "linkQuality", "portXmitData")
