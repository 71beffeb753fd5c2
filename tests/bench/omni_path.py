"""A sweep of 200 Omni-Path switches against opareport, on a fake fabric that the real fabric manager has brought up."""
from statistics import median

from harness import mibs
from harness.opa_fm import FabricManager
from harness.rig import Rig
from harness.waiting import eventually
from harness.watcher import Watcher
from sim import umad
from sim.ibnet import fat_tree

from .common import show_ratio
from .subnet import sweep_cpu

PMA, SWEEPS = 4, 5


def opareport(manager):
    """Its CPU, without that of setting up its namespaces, and its MADs."""
    _, setup, _ = manager.run("/bin/true")
    _, cpu, sent = manager.report("-M", "-A", "-s", "-o", "none")
    assert sent[PMA, umad.PORT_STATUS] >= 200 * 48
    return cpu - setup, sent.total()


def sweep_mads(manager):
    """Of all the daemon's collectors, over whole intervals."""
    def count():
        manager.rig.rounds("subnet", 1, timeout=120)
        return sum(manager.sent_by(pid).total() for pid in manager.rig.daemon.children().values())
    counts = [count() for _ in range(SWEEPS + 1)]
    return (counts[-1] - counts[0]) / SWEEPS


def run():
    net = fat_tree(leaves=8, spines=8, hosts=24, pods=10, cores=40, spine_links=3, core_links=4, radix=48)
    with Rig() as rig:
        manager = FabricManager(rig, net)
        with manager.running(poll_s=3600, timeout=600):
            their_cpu, their_mads = map(median, zip(*(opareport(manager) for _ in range(3))))
            watcher = Watcher(rig, net).beside(manager)
            rig.snmpd.start()
            rig.launch(*watcher.flags, "--subnet-interval", "6", intervals=())
            eventually(lambda: list(rig.snmpd.walk("fabSwitchHealth").values()) == [mibs.OK] * 200, 300, pause=1)
            show_ratio("CPU of a sweep of 200 Omni-Path switches and 1,920 hosts, against opareport",
                       sweep_cpu(rig), their_cpu, "s", 0.5)
            show_ratio("Its MADs", sweep_mads(manager) / 1000, their_mads / 1000, "k", 0.25)
            assert watcher.cables() == watcher.true_cables() and rig.node.violations == []
