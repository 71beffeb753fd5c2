"""The cost of a bulk walk through snmpd."""
import contextlib
import os
import re
import subprocess
import time
from statistics import median

from harness import mibs
from harness.paths import BUILD
from harness.rig import Rig
from harness.waiting import eventually

from .common import SLOW, add_qps, cpu_seconds, show, show_ratio

COLUMN = "fabAmdQpReqTxBytes"


@contextlib.contextmanager
def subagent(rig, command):
    def has_column():
        return rig.snmpd.run("snmpgetnext", COLUMN)[0][0][:-2] == mibs.resolve(COLUMN)
    process = subprocess.Popen(list(map(str, command)), stderr=subprocess.DEVNULL)
    try:
        eventually(has_column, timeout=60)
        yield process
    finally:
        process.terminate()
        process.wait()


def walk_seconds(rig, rows):
    started = time.perf_counter()
    output = subprocess.check_output(rig.snmpd.command("snmpbulkwalk", mibs.dotted(mibs.resolve(COLUMN)),
                                                       options=["-Cr50"]), env=rig.snmpd.environment)
    elapsed = time.perf_counter() - started
    assert output.count(b"Counter64") == rows
    return elapsed


def instructions_a_value(rig, command, rows):
    """What a walk adds to a run without one."""
    counts, profile = [], rig.folder / "callgrind"
    for walks in False, True:
        with subagent(rig, ["valgrind", "--tool=callgrind", f"--callgrind-out-file={profile}", *command]):
            # By the end of this, the start-up is over in both runs.
            rig.snmpd.run("snmpbulkget", COLUMN, options=["-Cn0", "-Cr500"])
            if walks:
                walk_seconds(rig, rows)
        counts.append(int(re.search(r"^(?:summary|totals): (\d+)", profile.read_text(), re.M)[1]))
    return (counts[1] - counts[0]) / rows


def compare_wall_time(rig, commands, rows):
    """On one core and on all: across cores, each of a value's two hand-overs also pays for waking a core."""
    everywhere = os.sched_getaffinity(0)
    for where, cores in ("one core", {min(everywhere)}), ("all cores", everywhere):
        for pid in 0, rig.snmpd.process.pid:
            os.sched_setaffinity(pid, cores)
        times = {name: [] for name in commands}
        for _ in range(5):
            for name, command in commands.items():
                with subagent(rig, command):
                    times[name].append(walk_seconds(rig, rows))
        ours, iterator, constant = (median(times[name]) for name in ("ours", "iterator", "constant"))
        show(f"Bulk walk of {rows} rows on {where}, wall time, against table_iterator", f"{ours:.3f} s",
             f"{iterator:.3f} s; a constant {constant:.3f} s", f"{iterator / ours:.1f}x faster", "at least 8x",
             iterator / ours >= 8)


def compare_request_shapes(rig, ours):
    """The same 1,000 values, as one column and as ten, in one request each."""
    entry = mibs.resolve("fabAmdQpEntry")

    def seconds(columns):
        oids = [mibs.dotted((*entry, 21 + column)) for column in range(columns)]
        command = rig.snmpd.command("snmpbulkget", *oids, options=["-Cn0", f"-Cr{1000 // columns}"])
        before = agent_and_master_cpu()
        for _ in range(20):
            assert subprocess.check_output(command, env=rig.snmpd.environment).count(b"Counter64") == 1000
        return (agent_and_master_cpu() - before) / 20000 * 1e6

    with subagent(rig, ours) as process:
        def agent_and_master_cpu():
            return cpu_seconds(process.pid, rig.snmpd.process.pid)
        one, ten = (median(seconds(columns) for _ in range(5)) for columns in (1, 10))
    print(f"CPU of snmpd and the agent a value\n    one column a request {one:.1f} us; ten columns {ten:.1f} us\n"
          f"    {ten / one:.2f}x", flush=True)


def run():
    for rows in 1024, 8192, 65536:
        with Rig() as rig:
            add_qps(rig, rows)
            rig.snmpd.extra_config = "maxGetbulkResponses 1000"
            rig.start("--qp-rows", "all", intervals=SLOW)
            eventually(lambda: rig.snmpd.get("fabAmdQpRows.0") == rows, timeout=120)
            rig.daemon.stop()
            ours = [BUILD / "tests/agent_alone", rig.snmpd.agentx, rig.run_dir]
            baseline = [BUILD / "tests/baseline_agent", rig.snmpd.agentx, rows]
            show_ratio(f"Bulk walk of {rows} rows, agent instructions a value, against a constant",
                       instructions_a_value(rig, ours, rows) / 1000,
                       instructions_a_value(rig, [*baseline, "constant"], rows) / 1000, "k", 1.10)
            if rows == 8192:
                compare_wall_time(rig, {"ours": ours, "iterator": [*baseline, "iterator"],
                                        "constant": [*baseline, "constant"]}, rows)
                compare_request_shapes(rig, ours)
