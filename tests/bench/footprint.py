"""What a node pays all day."""
import re
import socket
import subprocess
import time
import urllib.request
from pathlib import Path

from harness.columns import NARROW_VALUES, WIDE_TRAFFIC
from harness.daemon import process_status
from harness.mibs import FROM_MAD
from harness.rig import Rig
from harness.snmpd import free_port
from harness.waiting import eventually
from sim.files import put

from .common import cpu_seconds, show, show_ratio

PORTS, SCRAPES, INTERVAL_S = 8, 42, 3  # long enough to hold a search for devices


def pss_mib(*pids):
    return sum(int(re.search(r"^Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.M)[1])
               for pid in pids) / 1024


def processes(daemon):
    return [daemon.process.pid, *daemon.children().values()]


def scrape(port):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(f"http://127.0.0.1:{port}/metrics") as page:
            return page.read().count(b"\nnode_infiniband_port_data_received_bytes_total{") == PORTS
    except OSError:
        return False


def against_node_exporter():
    with Rig() as rig:
        for number in range(PORTS):
            hca = rig.node.add_hca(f"mlx5_{number}")
            hca.set(**{**NARROW_VALUES, **WIDE_TRAFFIC})
            put(hca.device.folder / "board_id", "MT_0000000838")
        port = free_port(socket.SOCK_STREAM)
        exporter = subprocess.Popen(
            ["prometheus-node-exporter", "--collector.disable-defaults", "--collector.infiniband",
             f"--path.sysfs={rig.node.root}", f"--web.listen-address=127.0.0.1:{port}"], stderr=subprocess.DEVNULL)
        try:
            daemon = rig.start(intervals=())
            eventually(lambda: scrape(port))
            rig.rounds()
            ours = processes(daemon)
            before = cpu_seconds(*ours), cpu_seconds(exporter.pid)
            started = time.monotonic()
            for number in range(1, SCRAPES + 1):
                assert scrape(port)
                time.sleep(started + number * INTERVAL_S - time.monotonic())
            show_ratio("8 IB ports at default settings, CPU for 126 s, against node_exporter",
                       (cpu_seconds(*ours) - before[0]) * 1000, (cpu_seconds(exporter.pid) - before[1]) * 1000,
                       "ms", 0.35)
            show_ratio("The same, summed PSS", pss_mib(*ours), pss_mib(exporter.pid), "MiB", 0.5)
            assert list(rig.snmpd.walk("fabPortCounterSource").values()) == [FROM_MAD] * PORTS
        finally:
            exporter.kill()
            exporter.wait()


def wake_ups():
    """All five processes run, and no reply to a MAD wakes any."""
    def count():
        return sum(int(process_status(pid)["voluntary_ctxt_switches"]) for pid in ours)
    with Rig() as rig:
        rig.node.add_roce()
        rig.nicctl.add_card()
        rig.nicctl.publish()
        ours = processes(rig.start(intervals=()))
        before = count()
        time.sleep(60)
        rate = (count() - before) / 60
        show(f"Wake-ups of {len(ours)} processes at default settings, those for nicctl's output too",
             f"{rate:.1f} a second", "none", f"{rate:.1f} a second", "under 5", rate < 5)


def run():
    against_node_exporter()
    wake_ups()
