"""What scripts/soak runs: the models that know the truth, and then the daemon under constant walks and random faults,
with memory and descriptors watched."""
import argparse
import os
import random
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from harness import mibs
from harness.daemon import process_status
from harness.paths import BUILD
from harness.rig import DETAILS, Rig
from harness.snmpd import SnmpError
from harness.waiting import eventually
from sim import nicctl as amd
from sim.cluster_node import BusyNode
from sim.files import put
from sim.ports import ACTIVE, DOWN

ALLOWED_GROWTH_KIB = 64
MODELS = {"a node": ("node_truth", {}), "InfiniBand": ("subnet_truth", {}),
          "Omni-Path": ("subnet_truth", {"MODEL_OMNI_PATH": "1"})}


class Faults:
    """Each method is a generator: it makes a fault, yields while it lasts, and mends it. None ends a process."""

    def __init__(self, rig, generator):
        self.rig, self.random = rig, generator
        self.port = rig.node.add_hca("mlx5_9")
        self.card = rig.nicctl.add_card(lifs=2)

    def link_down(self):
        self.port.set_link(DOWN, lid=0)
        self.port.add(LinkDownedCounter=1, SymbolErrorCounter=50)
        yield
        self.port.set_link(ACTIVE, lid=self.random.randrange(100, 200))

    def clear(self):
        self.port.add(PortRcvPkts=1000)
        yield
        self.port.clear()

    def bad_replies(self):
        self.port.misbehave = self.random.choice([lambda request, reply: [], lambda request, reply: [reply[:90]],
                                                  lambda request, reply: [reply, reply, (0.7, reply)]])
        yield
        self.port.misbehave = None

    def driver_reload(self):
        self.port.device.unplug()
        yield
        self.port.device.plug()

    def rename(self):
        self.port.device.rename("renamed0")
        yield
        self.port.device.rename("mlx5_9")

    def words_in_sysfs(self):
        put(self.port.folder / "state", "N/A")
        yield
        self.port.set_link(ACTIVE)

    def failing_nicctl(self):
        command = self.random.choice([amd.PORT_STATISTICS, amd.RATES, amd.PORTS, amd.QPS])
        card = self.card if command in (amd.PORTS, amd.QPS) else None
        scripts = ['head -c 900 "$output"; exit', "exit 1", "sleep 1000 &", "exec yes"]
        self.rig.nicctl.misbehave(self.random.choice(scripts + ["sleep 1000"] * (command != amd.QPS)), command, card)
        yield
        self.rig.nicctl.misbehave(None, command, card)

    def qp_churn(self):
        self.card.lifs[0].qps = {number: {amd.QP_BYTES: self.random.getrandbits(30)}
                                 for number in self.random.sample(range(1000), 100)}
        yield

    def snmpd_restart(self):
        self.rig.snmpd.stop()
        yield
        self.rig.snmpd.start()

    def damaged_snapshot(self):
        put(self.rig.run_dir / f"{self.random.choice(['ports', 'nic', 'qp'])}.snapshot", self.random.randbytes(5000))
        yield


def walk_until(rig, end):
    """Returns the number of whole walks. A counter that falls ends the soak."""
    walks = 0
    while time.monotonic() < end:
        try:
            for tree in mibs.ROOT, "ifXTable", "mellanoxIfVPITable":
                rig.snmpd.walk(tree)
            walks += 1
        except SnmpError:
            time.sleep(0.1)
    return walks


def report(samples):
    """Compares the second fifth of the run, when all has warmed up, with the last."""
    is_flat = True
    print(f"{'process':12}{'heap KiB, early':>17}{'late':>8}{'descriptors, early':>21}{'late':>6}")
    for role, series in samples.items():
        fifth = len(series) // 5
        (memory, descriptors), (late_memory, late_descriptors) = (
            (statistics.median(kib for kib, _ in part), min(count for _, count in part))
            for part in (series[fifth:2 * fifth], series[-fifth:]))
        print(f"{role:12}{memory:17.0f}{late_memory:8.0f}{descriptors:21}{late_descriptors:6}")
        is_flat &= late_memory <= memory + ALLOWED_GROWTH_KIB and late_descriptors <= descriptors
    return is_flat


def soak(seconds, seed):
    generator = random.Random(seed)
    with Rig() as rig, BusyNode(rig.node, rig.nicctl, step=0.5) as simulation, ThreadPoolExecutor(1) as pool:
        faults = Faults(rig, generator)
        next(faults.qp_churn())
        simulation.start()
        daemon = rig.start(*DETAILS, "--nvidia-registers")
        processes = {"supervisor": daemon.process.pid, **daemon.children()}
        samples, count, end = {role: [] for role in processes}, 0, time.monotonic() + seconds
        walker = pool.submit(walk_until, rig, end)
        kinds = [getattr(faults, name) for name in vars(Faults) if not name.startswith("_")]
        while not walker.done():
            for _ in generator.choice(kinds)():
                time.sleep(generator.uniform(0.5, 3))
            count += 1
            for role, pid in processes.items():
                heap_kib = int(process_status(pid)["RssAnon"].split()[0])
                samples[role].append((heap_kib, len(os.listdir(f"/proc/{pid}/fd"))))
        print(f"{seconds} s, {count} faults, {walker.result()} walks, no counter fell, no process was replaced")
        eventually(lambda: rig.cells("mlx5_0/1", "fabPortHealth") == {"fabPortHealth": mibs.OK})
        return report(samples)


def play_models(days, seed):
    """Returns the names of those that missed a fault or raised a false alarm."""
    def play(name):
        program, more = MODELS[name]
        return subprocess.run([BUILD / "tests" / program, str(seed), str(days)], stdout=subprocess.PIPE, text=True,
                              env={**os.environ, **more})
    with ThreadPoolExecutor() as pool:
        runs = dict(zip(MODELS, pool.map(play, MODELS)))
    for name, run in runs.items():
        print(f"== {name} {seed} {days}\n{run.stdout}", flush=True)
    return [name for name, run in runs.items() if run.returncode]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/soak")
    parser.add_argument("--days", type=int, default=30, choices=range(366), metavar="0..365",
                        help="simulated, on the models; 0 leaves them out")
    parser.add_argument("--minutes", type=int, default=10, choices=range(61), metavar="0..60",
                        help="of walks and faults; 0 leaves them out")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    failed = play_models(arguments.days, arguments.seed) if arguments.days else []
    failures = [f"the model of {name} failed" for name in failed]
    if arguments.minutes and not soak(60 * arguments.minutes, arguments.seed):
        failures.append("memory or descriptors grew")
    sys.exit("; ".join(failures) or 0)
