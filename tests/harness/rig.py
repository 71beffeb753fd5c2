"""A fake node with its nicctl, a real snmpd and the daemon, in one scratch folder."""
import contextlib
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from sim import clock
from sim.nicctl import FakeNicctl
from sim.node import FakeNode

from . import mibs
from .daemon import HUNG_S, SANITIZERS, Daemon
from .paths import CLOCK_SHIM, DAEMON, SHIM
from .snmpd import Snmpd
from .waiting import eventually, has

FAST = ("--ports-interval", "1", "--nic-interval", "1", "--qp-interval", "1")
DETAILS = ("--modules-interval", "1")
RESTART_S = 0.05  # No real daemon starts in the millisecond in which the last one wrote its files.


class Rig:
    def __init__(self):
        # Short, since sockets live here; and in memory, as sysfs and /run are.
        self.folder = Path(tempfile.mkdtemp(prefix="fab", dir="/dev/shm"))
        self.run_dir = self.folder / "run"
        self.node = FakeNode(self.folder / "node", SHIM)
        # /dev/shm may be mounted noexec.
        self.tools = Path(tempfile.mkdtemp(prefix="fab"))
        self.state_dir = self.tools / "state"
        self.nicctl = FakeNicctl(self.tools)
        self.snmpd = Snmpd(self.folder / "snmpd")
        self.daemons = []
        self.clock_shift = None
        self.seconds_later = 0  # how far the last daemon's boot clock is ahead of the test's

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        try:
            for daemon in self.daemons:
                daemon.stop()
        finally:
            for daemon in self.daemons:
                daemon.process.kill()
            self.snmpd.stop()
            self.node.close()
            shutil.rmtree(self.folder)
            shutil.rmtree(self.tools)

    @property
    def daemon(self):
        return self.daemons[-1]

    def flags(self):
        return ["--agentx-socket", self.snmpd.agentx, "--run-dir", self.run_dir, "--state-dir", self.state_dir,
                "--nicctl", self.nicctl.path]

    def spawn(self, command, **how):
        if self.daemons and clock.is_in_lockstep():
            clock.sleep(RESTART_S)
        self.daemons.append(Daemon(command, self.folder / f"daemon{len(self.daemons)}.log", **how))
        return self.daemon

    def launch(self, *flags, intervals=FAST, seconds_later=0, uptime=None, **how):
        """Starts the daemon on the fake node. `seconds_later` moves its boot clock on; `uptime` sets it, for good."""
        if uptime is not None:
            self.clock_shift = round(uptime - clock.now())
        # The machine that runs the tests may itself have just booted.
        wait = ["--limit", "boot-wait=off"] if self.clock_shift is None else []
        self.seconds_later = (self.clock_shift or 0) + seconds_later
        clock.move_boot(self.seconds_later)
        return self.spawn(self._command(*self.flags(), *intervals, *wait, *flags), **how)

    def _command(self, *words):
        if not self.seconds_later:
            return self.node.command(DAEMON, *words)
        return self.node.command(f"FAKE_LATER={self.seconds_later}", DAEMON, *words, preload=[CLOCK_SHIM])

    def start(self, *flags, **how):
        """Starts snmpd if need be, then the daemon, and waits until every collector has a result."""
        if not self.snmpd.process:
            self.snmpd.start()
        daemon = self.launch(*flags, **how)
        self.wait_until_served()
        # The agent registers IF-MIB's rows at its next tick. A test may keep it from getting them all.
        with contextlib.suppress(AssertionError):
            eventually(lambda: "--no-if-mib" in flags or set(self.indexes().values()) <= {
                oid[-1] for oid in self.snmpd.walk("ifCounterDiscontinuityTime")}, timeout=3, pause=0.05)
        return daemon

    def wait_until_served(self, timeout=20):
        def is_served():
            states = list(self.snmpd.walk("fabCollectorState").values())
            return (len(states) >= 4 and mibs.STARTING not in states and
                    "collector: starting" not in self.snmpd.get("fabHealthReason.0"))
        eventually(is_served, timeout, pause=0.05)

    def restart(self, *flags, **how):
        self.daemon.stop()
        self.start(*flags, **how)
        self.rounds("ports", 1)

    def reboot(self, *flags, uptime=1000, meanwhile=lambda: None, **how):
        """Only the state directory is kept. The daemon starts `uptime` seconds after the boot."""
        self.daemon.stop()
        shutil.rmtree(self.run_dir)
        meanwhile()
        self.start(*flags, uptime=uptime, **how)

    def skip(self, seconds):
        """Lets this much time pass, with all the work that falls in it. Start with intervals=() for the defaults."""
        clock.sleep(seconds)

    def rounds(self, collector="ports", count=2, timeout=30):
        """Waits for this many more snapshots. The second is sure to have started after the call."""
        def stamp():
            path = self.run_dir / f"{collector}.snapshot"
            with contextlib.suppress(FileNotFoundError):
                facts = path.stat()
                return facts.st_ino, facts.st_mtime_ns
        for _ in range(count):
            before = stamp()
            eventually(lambda: stamp() != before, timeout, pause=0.02)

    def settle(self, collector="ports"):
        """Waits until the zeros that the counters started with are believed, so that what follows counts as new."""
        self.rounds(collector, 4)
        if collector != "ports":
            self.rounds(count=2)

    def indexes(self):
        return {name: oid[-1] for oid, name in self.snmpd.walk("fabPortName").items()}

    def port(self, name):
        """The port's cells in every table that has its index, and "index"."""
        index = self.indexes()[name]
        row = {"index": index}
        for table in "fabPortTable", "fabRoceTable", "mellanoxIfVPITable", "fabAmdPortTable", "ifTable", "ifXTable":
            row.update(self.snmpd.table(table).get(index, {}))
        return {**row, **self.snmpd.table("opaPortStatTable").get((1, index, 1, int(name.split("/")[-1])), {})}

    def cells(self, name, *descriptors):
        """Some of a port's cells, in one request."""
        index = self.indexes()[name]
        opa = mibs.resolve("opaPortStatEntry")
        oids = [oid + ((1, index, 1, int(name.split("/")[-1])) if oid[:-1] == opa else (index,))
                for oid in map(mibs.resolve, descriptors)]
        varbinds = self.snmpd.run("snmpget", *oids)
        return {descriptor: value for descriptor, (_, kind, value) in zip(descriptors, varbinds) if kind != "error"}

    def expect(self, name, timeout=20, **expected):
        """Waits until the port has these cells. None stands for an absent cell."""
        eventually(lambda: has(self.cells(name, *expected), **expected), timeout)

    def subrows(self, table, name):
        """A port's rows in a table that has a second index, by that."""
        index = self.indexes()[name]
        return {number: row for (port, number), row in self.snmpd.table(table).items() if port == index}

    def row(self, table, name):
        """The row whose name column, which is the second, has this value."""
        column = mibs.names()[mibs.resolve(table) + (1, 2)]
        return {row[column]: {"index": index, **row} for index, row in self.snmpd.table(table).items()}[name]

    def expect_row(self, table, name, timeout=20, **expected):
        eventually(lambda: has(self.row(table, name), **expected), timeout)

    def expect_health(self, name, health, reason="", timeout=20):
        def check():
            cells = self.cells(name, "fabPortHealth", "fabPortHealthReason")
            assert cells["fabPortHealth"] == health and reason in cells["fabPortHealthReason"], cells
            return True
        eventually(check, timeout)

    def expect_node(self, health, reason="", timeout=20):
        def check():
            found = [value for _, _, value in self.snmpd.run("snmpget", "fabHealth.0", "fabHealthReason.0")]
            assert found[0] == health and reason in found[1], found
            return True
        eventually(check, timeout)

    def expect_collector(self, name, state, error="", timeout=20):
        def check():
            row = self.row("fabCollectorTable", name)
            assert row["fabCollectorState"] == state and error in row["fabCollectorLastError"], row
            return row
        return eventually(check, timeout)

    def run(self, command, *words):
        """Runs a command of the program on the fake node."""
        return subprocess.run(self._command(command, *self.flags(), *words), text=True, capture_output=True,
                              env={**os.environ, **SANITIZERS}, timeout=HUNG_S)

    def forget(self, *words):
        return self.run("forget", *words)

    def status(self, *flags):
        return subprocess.run([DAEMON, "status", "--run-dir", self.run_dir, *flags], text=True, capture_output=True,
                              env={**SANITIZERS, **clock.environment()})
