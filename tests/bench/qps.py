"""The cost of collecting QPs."""
import os
import subprocess
from statistics import median

from harness.daemon import process_status
from harness.paths import BUILD
from harness.rig import Rig
from harness.waiting import eventually

from .common import SLOW, add_qps, cpu_seconds, show, show_ratio


def baseline_seconds(files):
    process = subprocess.Popen([BUILD / "tests/whole_trees", *files])
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0
    return usage.ru_utime + usage.ru_stime


def measure(count, repeats, with_baseline):
    """The median CPU of a round after the first, the baseline's, the peak RSS in KiB, and the state's size in KiB."""
    with Rig() as rig:
        files = add_qps(rig, count)
        collector = rig.start("--qp-interval", "1", intervals=SLOW).children()["qp"]

        def settled_cpu():
            eventually(lambda: "nanosleep" in open(f"/proc/{collector}/wchan").read(), timeout=120)
            return cpu_seconds(collector)
        eventually(lambda: rig.snmpd.get("fabAmdQpCount.0") == count, timeout=120)
        ours, baseline = [], []
        for _ in range(repeats):
            before = settled_cpu()
            rig.rounds("qp", 1, timeout=300)
            ours.append(settled_cpu() - before)
            baseline.append(baseline_seconds(files) if with_baseline else 0)
        assert rig.snmpd.get("fabAmdLifQpCount." + str(next(iter(rig.snmpd.table("fabAmdLifTable"))))) == count // 8
        print(f"({count} QPs are {sum(file.stat().st_size for file in files) / 1e6:.0f} MB of JSON)")
        return (median(ours), median(baseline), int(process_status(collector)["VmHWM"].split()[0]),
                (rig.run_dir / "qp.state").stat().st_size / 1024)


def run():
    cpu, baseline, peak, state = measure(8192, 7, True)
    show_ratio("One QP collection of 8 x 1024, CPU, against json-c on whole trees", cpu, baseline, "s", 0.6)
    show("The same, peak RSS of the collector", f"{peak / 1024:.1f} MiB", "not run", f"{peak / 1024:.1f} MiB",
         "at most 24 MiB", peak <= 24 * 1024)
    more_cpu, _, more_peak, more_state = measure(81920, 3, False)
    show_ratio("Ten times the QPs, CPU, against the run above", more_cpu, cpu, "s", 11)
    resident, stored = (more_peak - peak) / (81920 - 8192), (more_state - state) / (81920 - 8192)
    show("The same, more memory a QP", f"{resident:.2f} KiB of peak RSS and {stored:.2f} KiB in the run directory",
         "the run above", f"{resident + stored:.2f} KiB", "under 1.5 KiB", resident + stored < 1.5)
