"""GET latency through snmpd while the collectors are at their worst."""
import socket
import time
from statistics import median, quantiles

from harness.rig import Rig
from harness.waiting import eventually
from sim import nicctl as amd

from .common import SLOW, add_qps, show_ratio

QPS, SECONDS, REPEATS = 8192, 12, 5


def get_request(oid):
    """An SNMPv2c GET. Starting snmpget would take a hundred times as long as the answer."""
    def item(tag, *parts):
        return bytes([tag, sum(map(len, parts))]) + b"".join(parts)

    def arc(number):
        groups = [number >> shift & 0x7F for shift in range(max(number.bit_length() - 1, 0) // 7 * 7, -1, -7)]
        return bytes([0x80 | group for group in groups[:-1]] + groups[-1:])
    name = item(6, b"\x2b", *map(arc, oid[2:]))
    pdu = item(0xA0, item(2, b"\1"), item(2, b"\0"), item(2, b"\0"), item(0x30, item(0x30, name, item(5))))
    return item(0x30, item(2, b"\1"), item(4, b"public"), pdu)


def measure(rig):
    """The 99th percentile in microseconds of a GET each millisecond, and how many QP snapshots there were."""
    request = get_request(rig.snmpd.run("snmpgetnext", "fabAmdQpReqTxBytes")[0][0])
    value = (1234567890123).to_bytes(6, "big")
    times, snapshots, end = [], set(), time.monotonic() + SECONDS
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as manager:
        manager.connect(("127.0.0.1", rig.snmpd.port))
        manager.settimeout(5)
        while time.monotonic() < end:
            started = time.perf_counter()
            manager.send(request)
            reply = manager.recv(1500)
            times.append(time.perf_counter() - started)
            assert reply.endswith(value)
            snapshots.add((rig.run_dir / "qp.snapshot").stat().st_mtime_ns)
            time.sleep(0.001)
    return quantiles(times, n=100)[98] * 1e6, len(snapshots)


def run():
    results = {"idle": [], "busy": []}
    with Rig() as rig:
        add_qps(rig, QPS)
        for _ in range(REPEATS):
            for state, flags in ("idle", ()), ("busy", ("--qp-interval", "1", "--nic-interval", "1")):
                rig.nicctl.misbehave("exec sleep 1000" if state == "busy" else None, amd.RATES)
                (rig.run_dir / "qp.snapshot").unlink(missing_ok=True)
                rig.start("--qp-rows", "all", *flags, intervals=SLOW)
                eventually(lambda: rig.snmpd.get("fabAmdQpRows.0") == QPS, timeout=60)
                p99, snapshots = measure(rig)
                assert (snapshots > 1) == (state == "busy")
                results[state].append(p99)
                rig.daemon.stop()
    show_ratio("GET latency, 99th percentile, with QP snapshots being replaced and one nicctl hanging, against idle",
               median(results["busy"]), median(results["idle"]), "us", 2)
