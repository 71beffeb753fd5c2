"""A container that boots the host's systemd, with Debian's stock snmpd, on a fake node. It needs root.

It has its own /etc, /var and network. It sees the host's /usr and package database through overlays, so what it
installs stays inside it.
"""
import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
import uuid
from pathlib import Path

from harness.daemon import children_of
from harness.paths import CLOCK_SHIM, SHIM, TOP
from harness.snmpd import Snmpd
from harness.waiting import eventually
from harness.watcher import Watcher
from sim.files import put, put_all
from sim.nicctl import FakeNicctl
from sim.node import FakeNode
from tools import run

UNIT = "fabric-snmpd.service"
ENVIRONMENT = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "HOME": "/root", "LC_ALL": "C"}
ETC = {
    "passwd": "root:x:0:0::/root:/bin/sh\nDebian-snmp:x:102:106::/var/lib/snmp:/bin/false",
    "group": "root:x:0:\nDebian-snmp:x:106:",
    # Without one it would be a first boot, which enables every unit that the host has installed.
    "machine-id": uuid.uuid4().hex,
    "hosts": "127.0.0.1 localhost\n::1 localhost",
    "systemd/system/test.target": "[Unit]\nRequires=basic.target\nWants=snmpd.service\nAfter=snmpd.service",
}


def unpack_stock_snmpd(folder):
    """From the archive, since the host's own snmpd.conf may have been edited."""
    folder.mkdir()
    run("bash", "-c", 'source "$0" && download_package snmpd', TOP / "scripts/lib.sh", cwd=folder)
    run("dpkg-deb", "--extract", *folder.glob("*.deb"), folder)
    return folder


class Container:
    def __init__(self, folder):
        self.folder, self.root = folder, folder / "root"
        # The fake node's links are absolute, so both sides see it at one path, which the sandbox does not hide.
        self.shared = Path(tempfile.mkdtemp(prefix="fab", dir="/dev/shm"))
        self.node = FakeNode(self.shared / "node", SHIM)
        self.nicctl = FakeNicctl(self.shared / "nicctl")
        self.snmpd = Snmpd(self.shared / "snmp")
        self.snmpd.port = 161
        self.process = self.leader = None
        self.since = time.time()  # where journal() starts
        self.seconds_later = 0  # how far the daemon's boot clock is ahead of the machine's

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        if self.leader:
            os.kill(self.leader, signal.SIGKILL)
        elif self.process:
            self.process.kill()
        if self.process:
            self.process.wait(30)
        self.node.close()
        shutil.rmtree(self.shared)

    def _lay_out(self):
        for name in "usr", "var/lib/dpkg", "var/lib/snmp", "var/log", "var/tmp", "root", "opt":
            (self.root / name).mkdir(parents=True)
        for name in "bin", "sbin", "lib", "lib64":
            (self.root / name).symlink_to(f"usr/{name}")
        put_all(self.root / "etc", {**ETC, "os-release": Path("/etc/os-release").read_bytes()})
        shutil.copytree("/etc/alternatives", self.root / "etc/alternatives", symlinks=True)
        shutil.copytree(unpack_stock_snmpd(self.folder / "snmpd") / "etc/snmp", self.root / "etc/snmp")
        (self.root / "etc/snmp/snmpd.conf.d").mkdir(exist_ok=True)
        shutil.copy(SHIM, self.root / "opt/shim.so")
        shutil.copy(CLOCK_SHIM, self.root / "opt/clock_shim.so")

    def _overlay(self, path):
        upper = self.folder / f"upper-{Path(path).name}"
        upper.mkdir()
        return f"--overlay={path}:{upper}:{path}"

    def boot(self):
        assert os.geteuid() == 0, "systemd-nspawn needs root; scripts/test packaging asks for it"
        self._lay_out()
        log = self.folder / "console"
        with open(log, "w") as console:
            self.process = subprocess.Popen(
                ["systemd-nspawn", "--boot", "--directory", self.root, f"--machine=fabric-test-{os.getpid()}",
                 self._overlay("/usr"), self._overlay("/var/lib/dpkg"), f"--bind={self.shared}", "--private-network",
                 "--register=no", "--keep-unit", "--link-journal=no", "--resolv-conf=off", "--timezone=off",
                 "--", "systemd.unit=test.target"],
                stdin=subprocess.DEVNULL, stdout=console, stderr=console)
        try:
            self.leader = eventually(lambda: [pid for pid, name in children_of(self.process.pid).items()
                                              if name == "systemd"])[0]
            eventually(lambda: self.show("ActiveState", "test.target") == "active", 60)
        except (AssertionError, LookupError) as error:
            raise AssertionError(f"the container did not boot:\n{log.read_text()}") from error
        self.snmpd.launcher = ["nsenter", f"--target={self.leader}", "--net"]
        # A host that is itself a container forbids packages to restart services; a node does not.
        self.run("rm", "-f", "/usr/sbin/policy-rc.d", "/usr/sbin/nicctl")
        # These name users and caches of the host's other packages, which this /etc and /var lack.
        self.run("rm", "-f", "/var/lib/dpkg/statoverride", "/var/lib/dpkg/triggers/File")
        # nspawn's made-up boot ID does not reach into a service's mounts. On a node there is only the kernel's.
        self.run("umount", "/proc/sys/kernel/random/boot_id")
        self.run("mount", "--bind", self.node.root / "class", "/sys/class")
        self.run("mount", "--bind", self.node.root / "bus", "/sys/bus")
        return self

    def run(self, *command, **how):
        return run("nsenter", f"--target={self.leader}", "--all", "--root", "--wd", *command, env=ENVIRONMENT,
                   **{"timeout": 60, **how})

    def path(self, path):
        """The host's way to a file of the container's."""
        return Path(f"/proc/{self.leader}/root{path}")

    def share(self, path):
        return shutil.copy(path, self.shared)

    def show(self, name, unit=UNIT):
        return self.run("systemctl", "show", "--value", f"--property={name}", unit).strip()

    def journal(self):
        return self.run("journalctl", "--output=cat", f"--unit={UNIT}", f"--since=@{self.since:.6f}")

    def drop_in(self, name, text):
        put(self.path(f"/etc/systemd/system/{UNIT}.d/{name}.conf"), text)
        self.run("systemctl", "daemon-reload")

    def simulation(self):
        """The variables that put a program's umad and ethtool calls on the fake node."""
        preload = "/opt/shim.so:/opt/clock_shim.so" if self.seconds_later else "/opt/shim.so"
        return [f"LD_PRELOAD={preload}", f"FAKE_NODE={self.node.root}", f"FAKE_LATER={self.seconds_later}"]

    def simulate(self, uptime=None):
        """Puts the service on the fake node from its next start. It will think that it booted `uptime` seconds ago."""
        self.seconds_later = 0 if uptime is None else round(uptime - time.clock_gettime(time.CLOCK_BOOTTIME))
        # Under cgroup v1, systemd in a container never hears that a killed service is empty, and waits out the timeout.
        self.drop_in("simulation", "[Service]\nTimeoutStopSec=2\nEnvironment=" + " ".join(self.simulation()))

    def command(self, *words, status=0):
        """Runs a command of the installed program on the fake node."""
        return self.run("env", *self.simulation(), "fabric-snmpd", *words, status=status)

    def doctor(self, *words, status=0):
        return self.command("doctor", *words, status=status)

    def rounds(self, collector="ports", count=2):
        """Waits for this many more snapshots. The second is sure to have started after the call."""
        path = self.path(f"/run/fabric-snmpd/{collector}.snapshot")

        def stamp():
            return path.exists() and path.stat().st_mtime_ns
        for _ in range(count):
            before = stamp()
            eventually(lambda: stamp() != before)

    def processes(self):
        """The status files of the service's children, by role."""
        main = self.show("MainPID")
        pids = self.run("pgrep", "--parent", main).split()
        texts = [self.path(f"/proc/{pid}/status").read_text() for pid in pids]
        tables = [dict(line.split(":\t", 1) for line in text.splitlines() if ":\t" in line) for text in texts]
        return {table["Name"].removeprefix("fabric-"): table for table in tables}


class ServiceWatcher(Watcher):
    """A Watcher whose daemon is the container's service."""

    def links(self, *words):
        return json.loads(self.rig.command("links", "--json", *words, status=None))["links"]
