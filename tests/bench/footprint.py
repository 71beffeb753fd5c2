"""What a node pays all day: three kinds of node and node_exporter, side by side."""
import contextlib
import re
import socket
import subprocess
import sys
import time
import urllib.request
from collections import Counter
from pathlib import Path

from harness.columns import NARROW_VALUES, WIDE_TRAFFIC
from harness.daemon import process_status
from harness.mibs import FROM_ETHTOOL, FROM_MAD, FROM_NICCTL, OK
from harness.paths import BUILD
from harness.rig import Rig
from harness.snmpd import free_port
from harness.waiting import eventually
from sim import nicctl as amd
from sim.files import put
from sim.ports import MLX5_BIT_ERRORS, MLX5_STATISTICS

from .common import cpu_seconds, show, show_ratio

PORTS, QPS, STATISTICS = 8, 64, 4000
# Whole minutes, so that each of nicctl's commands is counted at its true rate. They hold a search for devices too.
MINUTES, SCRAPE_INTERVAL_S = 3, 3
SETTLING_S = 50  # A daemon that has just started describes the devices twice, and asks every AMD card at full pace.
IONIC_ROCE = """tx_rdma_cnp_pkts rx_rdma_cnp_pkts rx_rdma_ecn_pkts resp_rx_outof_buf resp_rx_outouf_seq
    req_rx_pkt_seq_err resp_rx_dup_request tx_rdma_ack_timeout tx_rdma_retx_pkts req_tx_retry_excd_err
    req_rx_rnr_retry_err req_rx_cqe_err resp_rx_cqe_err tx_rdma_ucast_pkts rx_rdma_ucast_pkts""".split()


def add_infiniband(rig):
    for number in range(PORTS):
        hca = rig.node.add_hca(f"mlx5_{number}")
        hca.set(**{**NARROW_VALUES, **WIDE_TRAFFIC})
        put(hca.device.folder / "board_id", "MT_0000000838")


def traffic(names):
    """Counters of traffic have run for a while. Those of errors are 0."""
    return {name: 1234567890123 if re.search("byte|octet", name) else 163840123 for name in names
            if re.search("byte|octet|packet|cast|_ok|_all", name) and not re.search("bad|drop|err", name)}


def add_amd(rig):
    """As in AMD's own output, a card has a second LIF, for a VF that does not exist."""
    for number in range(PORTS):
        card = rig.nicctl.add_card(lifs=2)
        lif = card.lifs[0]
        card.counters.update(traffic(card.counters))
        lif.counters.update(traffic(lif.counters))
        for qp in range(QPS // PORTS):
            lif.set_qp(qp, traffic(amd.QP_KEYS))
        rig.node.add_roce(f"ionic_{number}", "ionic", card.eth_pci, netdev=lif.name, roce=IONIC_ROCE)
    rig.nicctl.publish()


def add_roce(rig):
    """mlx5 lists its port's statistics first, and then some dozens for each queue."""
    pauses = [f"{way}_prio3_pause{unit}" for way in ("rx", "tx") for unit in ("", "_duration")]
    names = list(dict.fromkeys([*MLX5_STATISTICS, *MLX5_BIT_ERRORS, *pauses]))
    values = traffic(names)
    names += [f"{'rt'[n % 2]}x{n // 64}_statistic_{n % 64}" for n in range(STATISTICS - len(names))]
    for number in range(PORTS):
        rig.node.add_roce(f"mlx5_{number}", statistics=names).set(**values)


KINDS = {"InfiniBand": (add_infiniband, FROM_MAD), "AMD": (add_amd, FROM_NICCTL), "RoCE": (add_roce, FROM_ETHTOOL)}


class Node:
    """A fake node of one kind, with the daemon at its default settings."""

    def __init__(self, rig, kind):
        self.rig, self.meter = rig, rig.folder / "meter"
        add_ports, self.source = KINDS[kind]
        add_ports(rig)
        put(self.meter, bytes(8))
        rig.node.shim = f"{BUILD / 'tests/libmeter_shim.so'} {rig.node.shim}"
        rig.start(intervals=(), environment={"METER": str(self.meter)})

    def processes(self):
        return [self.rig.daemon.process.pid, *self.rig.daemon.children().values()]

    def costs(self):
        """So far, as a share of each minute of the run."""
        pids = self.processes()
        return Counter({name: total / MINUTES for name, total in {
            "cpu_ms": cpu_seconds(*pids) * 1000,
            "ethtool_ms": int.from_bytes(self.meter.read_bytes(), sys.byteorder) / 1e6,
            "wake_ups": sum(int(process_status(pid)["voluntary_ctxt_switches"]) for pid in pids),
            "runs": len(self.rig.nicctl.calls())}.items()})

    def check(self):
        """A daemon that had stopped working would be cheap."""
        assert list(self.rig.snmpd.walk("fabPortCounterSource").values()) == [self.source] * PORTS
        assert self.rig.snmpd.get("fabHealth.0") == OK
        assert self.source != FROM_NICCTL or self.rig.snmpd.get("fabAmdQpCount.0") == QPS


def pss_mib(*pids):
    return sum(int(re.search(r"^Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.M)[1])
               for pid in pids) / 1024


def scrape(port):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(f"http://127.0.0.1:{port}/metrics") as page:
            return page.read().count(b"\nnode_infiniband_port_data_received_bytes_total{") == PORTS
    except OSError:
        return False


@contextlib.contextmanager
def node_exporter(rig):
    """Gives its process ID and its TCP port."""
    port = free_port(socket.SOCK_STREAM)
    exporter = subprocess.Popen(
        ["prometheus-node-exporter", "--collector.disable-defaults", "--collector.infiniband",
         f"--path.sysfs={rig.node.root}", f"--web.listen-address=127.0.0.1:{port}"], stderr=subprocess.DEVNULL)
    try:
        eventually(lambda: scrape(port))
        yield exporter.pid, port
    finally:
        exporter.kill()
        exporter.wait()


def show_costs(costs, exporter_ms):
    infiniband_ms, roce, runs = costs["InfiniBand"]["cpu_ms"], costs["RoCE"], costs["AMD"]["runs"]
    show_ratio("8 InfiniBand ports, CPU a minute, against node_exporter", infiniband_ms, exporter_ms, "ms", 0.25)
    show_ratio("8 AMD ports with 64 QPs, CPU a minute without nicctl's own, against InfiniBand",
               costs["AMD"]["cpu_ms"], infiniband_ms, "ms", 2)
    show("The same node's runs of nicctl", f"{runs:.1f} a minute", "none", f"{runs:.1f} a minute", "at most 32",
         runs <= 32)
    show_ratio("8 RoCE ports with 4,000 statistics each, CPU a minute, against InfiniBand", roce["cpu_ms"],
               infiniband_ms, "ms", 1.4)
    show_ratio("The same without the time inside ethtool's ioctl, which here is the simulator's",
               roce["cpu_ms"] - roce["ethtool_ms"], infiniband_ms, "ms", 1.4)
    for kind, cost in costs.items():
        rate = f"{cost['wake_ups'] / 60:.1f} a second"
        show(f"Wake-ups of all processes on the {kind} node", rate, "none", rate, "under 5", cost["wake_ups"] < 5 * 60)


def run():
    with contextlib.ExitStack() as stack:
        nodes = {kind: Node(stack.enter_context(Rig()), kind) for kind in KINDS}
        exporter, port = stack.enter_context(node_exporter(nodes["InfiniBand"].rig))
        time.sleep(SETTLING_S)

        before, exporter_s = {kind: node.costs() for kind, node in nodes.items()}, cpu_seconds(exporter)
        started = time.monotonic()
        for number in range(1, MINUTES * 60 // SCRAPE_INTERVAL_S + 1):
            assert scrape(port)
            time.sleep(max(0, started + number * SCRAPE_INTERVAL_S - time.monotonic()))
        costs = {kind: node.costs() - before[kind] for kind, node in nodes.items()}
        exporter_ms = (cpu_seconds(exporter) - exporter_s) * 1000 / MINUTES
        for node in nodes.values():
            node.check()
        show_costs(costs, exporter_ms)
        # The other daemons would share the program's pages.
        for kind in "AMD", "RoCE":
            nodes[kind].rig.daemon.stop()
            nodes[kind].rig.snmpd.stop()
        show_ratio("8 InfiniBand ports, summed PSS, against node_exporter", pss_mib(*nodes["InfiniBand"].processes()),
                   pss_mib(exporter), "MiB", 0.5)
