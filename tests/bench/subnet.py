"""Watching 20,000 switch ports and 4,000 hosts on ibsim, against ibqueryerrors; and as many as the limits allow."""
import contextlib
import os
import re
import resource
import subprocess
import time
from pathlib import Path
from statistics import median

from harness import mibs
from harness.paths import BUILD, DAEMON
from harness.rig import Rig
from harness.waiting import eventually
from harness.watcher import Watcher
from sim.ibnet import Fabric, Net, fat_tree

from . import walks
from .common import cpu_seconds, show, show_ratio

DELAY = BUILD / "tests/libdelay_shim.so"


def large_fat_tree():
    return fat_tree(20, 20, 20, pods=10, cores=100, core_links=4)


def environment(fabric, is_delayed):
    found = fabric.env("host1")
    return {**found, "LD_PRELOAD": f"{DELAY} {found['LD_PRELOAD']}"} if is_delayed else found


def ibqueryerrors(fabric, is_delayed=False):
    """Its CPU and wall time."""
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    output = subprocess.run(["ibqueryerrors", "--skip-sl", "--counters"], cwd=fabric.directory,
                            env={**os.environ, **environment(fabric, is_delayed)}, capture_output=True).stdout
    wall, after = time.monotonic() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    assert f"{len(fabric.net.nodes)} nodes checked".encode() in output, output[-500:]
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, wall


ANALYSIS_RUNS = 10


@contextlib.contextmanager
def watching(fabric, is_delayed=False, interval_s=4):
    """Gives the rig, and the seconds from the daemon's start until the last context has counters."""
    with Rig() as rig:
        rig.snmpd.start()
        last = max(map(Watcher(rig, fabric.net).context, fabric.net.names("switch")))
        started = time.monotonic()
        rig.spawn([DAEMON, *rig.flags(), "--subnet", "ibsim0", "--subnet-interval", interval_s],
                  environment=environment(fabric, is_delayed), cwd=rig.folder)
        bundle = rig.run_dir / "switches.snapshot"
        eventually(lambda: bundle.stat().st_size > 100000 if bundle.exists() else None, 300, pause=0.01)
        eventually(lambda: isinstance(rig.snmpd.get("ifHCInOctets.40", context=last, options=("-t", "0.03")), int),
                   pause=0)
        seconds = time.monotonic() - started
        assert list(rig.snmpd.walk("fabSwitchHealth").values()) == [mibs.OK] * len(fabric.net.names("switch"))
        yield rig, seconds


def sweep_cpu(rig, count=5):
    """Of all the daemon's processes, over whole intervals."""
    pids = [rig.daemon.process.pid, *rig.daemon.children().values()]
    readings = []
    rig.rounds("subnet", 2, timeout=300)  # It takes three readings to believe a zero.
    for _ in range(count + 2):
        rig.rounds("subnet", 1, timeout=120)
        time.sleep(0.5)
        readings.append(cpu_seconds(*pids))
    return median(after - before for before, after in zip(readings[1:], readings[2:]))


def footprint_mib(rig):
    pids = [rig.daemon.process.pid, *rig.daemon.children().values()]
    private = sum(int(re.search(r"^Anonymous: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.M)[1])
                  for pid in pids)
    return private / 1024, sum(file.stat().st_size for file in rig.run_dir.iterdir()) / 2**20


def restart_peaks_mib(rig):
    """The collector's peak RSS as a successor, which reads the state and the memory, and its peak in later sweeps."""
    def peak():
        return int(re.search(r"^VmHWM:\s+(\d+)", (folder / "status").read_text(), re.M)[1]) / 1024
    rig.daemon.kill_child("subnet")
    rig.rounds("subnet", 3, timeout=300)
    folder = Path(f"/proc/{rig.daemon.children()['subnet']}")
    at_restart = peak()
    (folder / "clear_refs").write_text("5")
    rig.rounds("subnet", 2, timeout=300)
    return at_restart, peak()


def show_memory(rig, most_mib):
    readings = []
    for _ in range(3):
        rig.rounds("subnet", 1, timeout=120)
        time.sleep(1)
        readings.append(footprint_mib(rig))
    private, files = map(median, zip(*readings))
    show("Private memory of all processes, and the run directory", f"{private:.1f} + {files:.1f} MiB", "none",
         f"{private + files:.1f} MiB", f"at most {most_mib} MiB", private + files <= most_mib)
    show_ratio("The collector's peak RSS at a restart, against its steady peak", *restart_peaks_mib(rig), "MiB", 1.3)


def instructions_in_a_context(rig, contexts):
    """The agent alone, on the snapshot of a daemon that has just stopped. A walk of each context adds to a run."""
    counts, values, profile = [], 0, rig.folder / "callgrind"

    def walk(context):
        return len(rig.snmpd.run("snmpbulkget", "ifTable", context=context, options=["-Cn0", "-Cr100"]))
    for chosen in [], contexts[::10]:
        agent = subprocess.Popen(["valgrind", "--tool=callgrind", f"--callgrind-out-file={profile}",
                                  BUILD / "tests/agent_alone", rig.snmpd.agentx, rig.run_dir, "switches"],
                                 stderr=subprocess.DEVNULL)
        try:
            eventually(lambda: walk(contexts[-1]) == 100, 120, pause=1)
            values = sum(map(walk, chosen))
        finally:
            agent.terminate()
            agent.wait()
        counts.append(int(re.search(r"^(?:summary|totals): (\d+)", profile.read_text(), re.M)[1]))
    return (counts[1] - counts[0]) / values


def analysis_cpu():
    seconds, _, roots = subprocess.run([BUILD / "tests/analysis"], capture_output=True, check=True).stdout.split()
    assert int(roots) > 100
    return float(seconds)


def analysis_instructions_a_port(*arguments):
    """Its time at the limits would mostly show how much of the topology fits the processor's cache."""
    run = subprocess.run(["valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null", "--toggle-collect=analyse*",
                          BUILD / "tests/analysis", *arguments], capture_output=True, text=True, check=True)
    return int(re.search(r"Collected : (\d+)", run.stderr)[1]) / ANALYSIS_RUNS / int(run.stdout.split()[1])


def show_growth_of_analysis():
    show_ratio("Instructions a port for congestion, cabling and a plan at the limits, against 20,000 ports",
               analysis_instructions_a_port("limits"), analysis_instructions_a_port(), "", 1.2)


def run():
    with Fabric(fat_tree(30, 20, 20)) as fabric, watching(fabric) as (rig, _):
        small_cpu = sweep_cpu(rig)
    with Fabric(large_fat_tree()) as fabric:
        their_cpu, their_wall = map(median, zip(*(ibqueryerrors(fabric) for _ in range(3))))
        with watching(fabric) as (rig, seconds):
            cpu = sweep_cpu(rig)
            show_ratio("CPU of a sweep of 20,000 switch ports and 4,000 hosts, against ibqueryerrors",
                       cpu, their_cpu, "s", 0.3)
            show_ratio("The same, against a sweep of 2,000", cpu, small_cpu, "s", 11)
            show_ratio("From a cold start to every switch served, against ibqueryerrors", seconds, their_wall, "s", 1.5)
            show_memory(rig, 48)
            analysis = analysis_cpu()
            show_ratio("CPU of congestion, cabling and a plan on the model, against that sweep",
                       analysis, cpu, "s", 0.15)
            for name in fabric.net.names("switch"):
                fabric.set_counter(name, 1, "PortCounters.PortXmitDiscards", 65535)
            show_ratio("CPU of a sweep if a full counter on every switch spoils its sum, against ibqueryerrors",
                       sweep_cpu(rig), their_cpu, "s", 0.5)
            contexts = sorted(rig.snmpd.walk("fabSwitchContext").values())
            rig.daemon.stop()
            constant = [BUILD / "tests/baseline_agent", rig.snmpd.agentx, 5000, "constant"]
            show_ratio("A value in one of 500 contexts, agent instructions, against a constant",
                       instructions_in_a_context(rig, contexts) / 1000,
                       walks.instructions_a_value(rig, constant, 5000) / 1000, "k", 1.15)
        _, their_wall = ibqueryerrors(fabric, is_delayed=True)
        with watching(fabric, is_delayed=True) as (rig, _):
            rig.rounds("subnet", 2, timeout=120)
            wall = rig.row("fabCollectorTable", "subnet")["fabCollectorDuration"] / 1000
        show("Wall time of a sweep when each reply takes 1 ms, against ibqueryerrors", f"{wall:.2f} s",
             f"{their_wall:.1f} s", f"{their_wall / wall:.1f}x faster", "at least 15x", their_wall / wall >= 15)


def net_at_the_limits():
    """1,024 leaves with 2 hosts and 62 spines each. With many more hosts, opensm would route for a long time."""
    net = Net()
    spines = [net.add(f"spine{number}", "switch", 64).name for number in range(1024)]
    for number in range(1024):
        leaf = net.add(f"leaf{number}", "switch", 64).name
        for host in f"host{2 * number + 1}", f"host{2 * number + 2}":
            net.connect(leaf, net.add(host, description=f"{host} mlx5_0").name)
        for link in range(62):
            net.connect(leaf, spines[(number + link * (link + 1) // 2) % len(spines)])
    return net


def run_at_the_limits():
    """Each target is that for 20,000 ports, in proportion."""
    with Fabric(net_at_the_limits(), timeout=1200) as fabric:
        their_cpu, _ = ibqueryerrors(fabric)
        with watching(fabric, interval_s=8) as (rig, _):
            show_ratio("CPU of a sweep of 2,048 switches with 131,072 ports, against ibqueryerrors",
                       sweep_cpu(rig, 3), their_cpu, "s", 0.3)
            show_memory(rig, 315)
    show_growth_of_analysis()
