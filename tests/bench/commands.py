"""The CPU and the peak memory of each command, on small and large inputs, and against peers that do the same job."""
import contextlib
import itertools
import json
import os
import subprocess
import time
from dataclasses import dataclass, field
from statistics import median
from typing import Callable, NamedTuple

from harness.paths import BUILD, DAEMON
from harness.rig import Rig
from harness.waiting import eventually
from sim.ibnet import Fabric, fat_tree

from .common import add_qps, show, show_ratio
from .subnet import large_fat_tree, watching

SPENT_S, MOST_RUNS = 0.5, 101  # for each figure
EVENT_FILE_BYTES = 8 << 20


class Cost(NamedTuple):
    ms: float
    mib: float

    def __str__(self):
        return f"{self.ms:,.{int(self.ms < 10)}f} ms, {self.mib:.{int(self.mib < 10)}f} MiB"


@dataclass
class Input:
    """Something to run commands on. `enter` gives a command line that sees its hardware."""
    rig: Rig
    enter: Callable = lambda *argv: argv
    environment: dict = field(default_factory=dict)

    def measure(self, argv, expected, most_runs=MOST_RUNS):
        """The medians of as many runs as fit the time, and of at least 3. The output must hold `expected`."""
        def run(count):
            result = subprocess.run(list(map(str, self.enter(BUILD / "tests/measure", count, *argv))), text=True,
                                    capture_output=True, cwd=self.rig.folder, env={**os.environ, **self.environment})
            assert result.returncode == 0 and expected in result.stderr, (argv, result.stderr[:1000])
            return [tuple(map(float, line.split())) for line in result.stdout.splitlines()]
        runs = run(1)
        runs += run(min(max(int(SPENT_S / runs[0][1]), 3), most_runs) - 1)
        statuses, seconds, kib = zip(*runs)
        assert len(set(statuses)) == 1, (argv, statuses)
        return Cost(median(seconds) * 1000, median(kib) / 1024)

    def ours(self, words, expected, **how):
        flags = {"events": ["--run-dir", self.rig.run_dir, "--state-dir", self.rig.state_dir],
                 "doctor": self.rig.flags(), "forget": self.rig.flags(), "capture": self.rig.flags()}
        return self.measure([DAEMON, words[0], *flags.get(words[0], ["--run-dir", self.rig.run_dir]), *words[1:]],
                            expected, **how)


def print_table(headings, columns):
    """Each column maps the names of rows to costs."""
    print(f"\n| Command | {' | '.join(headings)} |\n{'|---' * (len(headings) + 1)}|")
    for name in dict.fromkeys(itertools.chain(*columns)):
        print(f"| {name} | {' | '.join(str(column.get(name, '')) for column in columns)} |")
    print(flush=True)


# A node.

@contextlib.contextmanager
def node(ports, qps=0):
    """With QPs, 8 of the ports are AMD's."""
    with Rig() as rig:
        for number in range(ports - (8 if qps else 0)):
            rig.node.add_hca(f"mlx5_{number}", pci=f"0001:{number:02x}:00.0")
        if qps:
            add_qps(rig, qps)
        rig.start("--qp-rows", "all", intervals=("--qp-interval", "3600"))
        eventually(lambda: len(rig.indexes()) == ports and (not qps or rig.snmpd.get("fabAmdQpCount.0") == qps), 120)
        rig.rounds()
        yield Input(rig, rig.node.command)


def measure_node(on):
    plain = Input(on.rig, lambda *argv: on.enter("env", "-u", "LD_PRELOAD", *argv))  # They only read files.
    return {
        "`/bin/true`": plain.measure(["/bin/true"], ""),
        "`--version`": plain.measure([DAEMON, "--version"], "fabric-snmpd"),
        "`--help`": plain.measure([DAEMON, "--help"], "Usage:"),
        "`status`": plain.ours(["status"], "mlx5_7/1"),
        "`ibstat`": plain.measure(["ibstat"], "Port GUID"),
        "`ibstatus`": plain.measure(["ibstatus"], "link_layer", most_runs=3),
        "`status --json`": plain.ours(["status", "--json"], "mlx5_7/1"),
        "`status PORT`": plain.ours(["status", "mlx5_7"], "mlx5_7/1"),
        "completion of a port's name": plain.ours(["status", "--names", "--", "mlx"], "mlx5_7/1"),
        "`doctor`": on.ours(["doctor"], "snmpd has granted every tree", most_runs=9),
        "`forget PORT`": on.ours(["forget", "mlx5_7"], "mlx5_7/1: accepted", most_runs=3),
        "`capture`": on.ours(["capture", on.rig.tools / "node.tar.gz"], "node.tar.gz", most_runs=9),
    }


# A fabric.

@contextlib.contextmanager
def on_ibsim(net):
    """Gives an input for our commands, and one for the peers."""
    with Fabric(net) as fabric, watching(fabric, interval_s=6) as (rig, _):
        rig.rounds("subnet", 2, timeout=120)  # for the rates
        yield Input(rig), Input(rig, environment=fabric.env("host2"))


@contextlib.contextmanager
def sick_at_the_limits():
    with Rig() as rig, subprocess.Popen([BUILD / "tests/sick_fabric", rig.run_dir, rig.state_dir],
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE) as model:
        assert model.stdout.readline() == b"ready\n"
        yield Input(rig)


def measure_fabric(on, hosts):
    """A job is every second host of the first `hosts`."""
    job = ",".join(f"host{number}" for number in range(1, hosts, 2))
    commands = {
        "`links`": (["links"], "Links "),
        "`links --json`": (["links", "--json"], '"links": ['),
        "`links --all`": (["links", "--all"], "host7"),
        "`links --all --json`": (["links", "--all", "--json"], "host7"),
        "`links --busiest`": (["links", "--busiest"], "FAR WAIT"),
        "`links --dot`": (["links", "--dot"], "leaf2"),
        "`links --hosts SWITCH`": (["links", "--hosts", "leaf2"], "host["),
        "`links --congested`": (["links", "--congested"], "Links "),
        "`links JOB`": (["links", job], "Links "),
        "`links --congested JOB`": (["links", "--congested", job], "Links "),
        "`links 'host[1-N]'`": (["links", f"host[1-{hosts - 1}]"], "Links "),
        "`status SWITCH/PORT`": (["status", "leaf2/3"], "leaf2 port 3"),
        "`switches`": (["switches"], "leaf2"),
        "`switches --json`": (["switches", "--json"], "leaf2"),
        "`switches --set-up v3`": (["switches", "--set-up", "v3"], "fabric"),
        "`switches --set-up prometheus`": (["switches", "--set-up", "prometheus"], "leaf2"),
        "completion of a host's name": (["links", "--names", "--", "host"], "host7"),
    }
    return {name: on.ours(*command) for name, command in commands.items()}


def measure_on_ibsim(net, hosts):
    with on_ibsim(net) as (ours, theirs):
        return {**measure_fabric(ours, hosts),
                "`status`, on the watcher": ours.ours(["status"], "subnet"),
                "`forget SWITCH/PORT`": ours.ours(["forget", "leaf2/3"], "leaf2 port 3: accepted", most_runs=3),
                "`iblinkinfo`": theirs.measure(["iblinkinfo"], "host7"),
                "`ibswitches`": theirs.measure(["ibswitches"], "leaf2")}


# The history.

def write_history(state_dir, events, most_bytes):
    """Repeats the events over the last 30 days, in the older file and the newer."""
    lines = list(itertools.islice(itertools.cycle(events), most_bytes * len(events) // sum(map(len, events))))
    now = int(time.time())
    for number, line in enumerate(lines):
        event = {**json.loads(line), "time": now - 30 * 86400 * (len(lines) - 1 - number) // len(lines)}
        lines[number] = json.dumps(event, separators=(",", ":")) + "\n"
    state_dir.mkdir(exist_ok=True)
    (state_dir / "events.jsonl.1").write_text("".join(lines[:len(lines) // 2]))
    (state_dir / "events.jsonl").write_text("".join(lines[len(lines) // 2:]))
    return len(lines)


def measure_history(events, most_bytes):
    """Gives the number of events, and the costs."""
    switch = next(node["name"] for node in json.loads(events[0])["nodes"] if node["type"] == "switch")
    with Rig() as rig:
        rig.node.add_hca()
        count, on = write_history(rig.state_dir, events, most_bytes), Input(rig)
        return count, {
            "`events`": on.ours(["events"], switch),
            "`events --json`": on.ours(["events", "--json"], switch),
            "`events SWITCH`": on.ours(["events", switch], switch),
            "`events 'host[1-1000]'`": on.ours(["events", "host[1-1000]", switch], switch),
            "`events --since 2h`": on.ours(["events", "--since", "2h"], " port "),
            "`capture`": Input(rig, rig.node.command).ours(["capture", rig.tools / "node.tar.gz"], "node.tar.gz",
                                                           most_runs=9),
        }


def read_events(state_dir):
    return [line for line in (state_dir / "events.jsonl").read_text().splitlines(keepends=True) if " port " in line]


def against(what, costs, ours, theirs):
    show_ratio(f"CPU of {ours} {what}, against {theirs}".replace("`", ""), costs[ours].ms, costs[theirs].ms, "ms", 0.5)


def run():
    with node(8) as on:
        small_node = measure_node(on)
    with node(256, qps=8192) as on:
        large_node = measure_node(on)
    print_table(["8 ports", "256 ports and 8,192 QPs"], [small_node, large_node])

    small, large = measure_on_ibsim(fat_tree(4, 2, 8), 32), measure_on_ibsim(large_fat_tree(), 2000)
    with sick_at_the_limits() as on:
        largest, events = measure_fabric(on, 2000), read_events(on.rig.state_dir)
    print_table(["240 ports", "20,000 ports", "131,072 ports, unwell"], [small, large, largest])

    counts, histories = zip(*(measure_history(events, size) for size in (50000, 2 * EVENT_FILE_BYTES)))
    print_table([f"{count:,} events" for count in counts], histories)

    for what, costs in ("with 8 ports", small_node), ("with 256 ports", large_node):
        against(what, costs, "`status`", "`ibstat`")
        against(what, costs, "`status`", "`ibstatus`")
    for what, costs in ("with 240 ports", small), ("with 20,000 ports", large):
        against(what, costs, "`links --all`", "`iblinkinfo`")
        against(what, costs, "`switches`", "`ibswitches`")
    for what, costs, most_ms in ("20,000 ports", large, 200), ("131,072 ports", largest, 1000):
        name = max(largest, key=lambda name: costs[name].ms)
        show(f"CPU of the slowest command with {what}, {name}".replace("`", ""), f"{costs[name].ms:.0f} ms", "none",
             f"{costs[name].ms:.0f} ms", f"under {most_ms} ms", costs[name].ms < most_ms)
