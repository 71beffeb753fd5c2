"""What scripts/demo --subnet runs: the daemon watches a small fat tree on ibsim, with two bad links."""
import contextlib
import subprocess

from harness import mibs
from harness.paths import BUILD, DAEMON
from harness.rig import Rig
from harness.snmpd import V3
from harness.watcher import Watcher
from sim.ibnet import Fabric, fat_tree


@contextlib.contextmanager
def running():
    """Shows it, and gives commands to try while it lasts."""
    print("Simulating a fat tree on ibsim, with opensm.")
    net = fat_tree(leaves=4, spines=2, hosts=3, radix=8, rate="4xHDR", names={"host": "gpu{}"})
    with Rig() as rig, Fabric(net) as fabric, Watcher(rig, net).on_ibsim(fabric, host="gpu1") as watcher:
        rig.settle("subnet")
        fabric.set_counter("leaf2", 5, "PortCounters.SymbolErrorCounter", 4321)
        fabric.unlink("leaf4", 4)
        fabric.resweep()
        watcher.expect_unwell(("leaf2", 5, "degraded"), ("leaf4", 4, "down"))
        watcher.sweeps()
        for command in "switches", "links":
            print(f"\n$ fabric-snmpd {command}\n{watcher.command(command).stdout}", end="")
        print(f"\nleaf2 by SNMP, in the context {watcher.context('leaf2')}:")
        for port in range(1, 7):
            cells = watcher.cells("leaf2", port, "ifName", "ifAlias", "ifHighSpeed", "mellanoxIfVPISymbolErrorCounter")
            print("  " + "  ".join(f"{name}={value!r}" for name, value in cells.items()))
        picture = BUILD / "fabric.svg"
        subprocess.run(["dot", "-Tsvg", "-o", picture], input=watcher.command("links", "--dot").stdout, text=True,
                       check=True)
        print(f"\nfabric-snmpd links --dot | dot -Tsvg has drawn {picture}")
        walk = rig.snmpd.command("snmpwalk", mibs.dotted(mibs.resolve("ifXTable")),
                                 credentials=(*V3, "-n", watcher.context("leaf2")))
        yield [" ".join(word for word in walk if word != "-Onetx"), f"{DAEMON} links --all --run-dir {rig.run_dir}"]
