"""What the benchmarks share: a node with many QPs, reading a process's costs, and printing a result."""
import json
from pathlib import Path

from sim import nicctl as amd
from sim.files import put

CARDS = 8
SLOW = ("--ports-interval", "3", "--nic-interval", "15", "--qp-interval", "3600")


def add_qps(rig, count):
    """Spreads the QPs over 8 cards, printed as firmware 1.117 does. Returns the files of output."""
    cards = [rig.nicctl.add_card() for _ in range(CARDS)]
    rig.nicctl.publish()
    values = {key: 1234567890123 if "num_byte" in key else 163840 if "num_packet" in key else 0 for key in amd.QP_KEYS}
    element = json.dumps({"spec": {"id": "NUMBER"}, "statistics": amd.nest(values)}, indent=4)
    element = element.replace("\n", "\n" + " " * 24)
    for card in cards:
        qps = (",\n" + " " * 24).join(element.replace("NUMBER", str(n)) for n in range(count // CARDS))
        document = json.dumps({"nic": [card.record(amd.QPS)]}, indent=4)
        put(rig.nicctl.file(amd.QPS, card.id), document.replace('"queue_pair": ""', f'"queue_pair": [{qps}]'))
    return [rig.nicctl.file(amd.QPS, card.id) for card in cards]


def cpu_seconds(*pids):
    """User and system time of all their threads, without their children's."""
    return sum(int(file.read_text().split()[0]) for pid in pids
               for file in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9


def show(work, ours, baseline, figure, target, is_met):
    print(f"{work}\n    ours {ours}; baseline {baseline}\n    {figure} (target: {target}): "
          f"{'met' if is_met else 'NOT MET'}", flush=True)


def show_ratio(work, ours, baseline, unit, most):
    show(work, f"{ours:.4g} {unit}", f"{baseline:.4g} {unit}", f"{ours / baseline:.3f}x", f"at most {most}x",
         ours / baseline <= most)
