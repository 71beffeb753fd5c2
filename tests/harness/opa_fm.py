"""Debian's real fabric manager and opareport, on a fake Omni-Path fabric.

Each runs with its own network, /dev and /var/lib, so it can reach nothing but the fake.
"""
import collections
import contextlib
import os
import subprocess

from sim.opa_managed import ManagedFabric

from .paths import LONG_MAD_SHIM, TOP, VERBS_SHIM
from .waiting import eventually

ROOT = TOP / "build/opa-fm"  # as scripts/lib.sh unpacks it
ISOLATE = """set -e
mkdir -p "$0/dev" && mount -t tmpfs none "$0/dev" && mkdir "$0/dev/infiniband" && touch "$0/dev/infiniband/issm0"
for name in null zero urandom; do touch "$0/dev/$name" && mount --bind /dev/$name "$0/dev/$name"; done
mkdir "$0/dev/shm" && mount --bind /dev/shm "$0/dev/shm" && mount --rbind "$0/dev" /dev
mount -t tmpfs none /var/lib && mkdir /var/lib/opa-fm
cd "$0" && exec "$@"
"""


class FabricManager:
    def __init__(self, rig, net, host="host1"):
        self.rig, self.folder, self.process = rig, rig.tools, None
        self.fabric = ManagedFabric(rig.node, net)
        self.fabric.attach(host)

    def command(self, program, *words, preload=(VERBS_SHIM,)):
        return ["unshare", "--map-root-user", "--mount", "--net", "sh", "-c", ISOLATE, str(self.folder),
                *self.rig.node.command(ROOT / program, *words, preload=preload)]

    def _configuration(self, poll_s):
        text = (ROOT / "etc/opa-fm/opafm.xml").read_text()
        for old, new in {"/var/crash/opafm": str(self.folder), ">10G<": ">0<",  # no core dumps
                         "<Name>fm0</Name>": f"<Name>fm0</Name><LogFile>{self.folder}/fm.log</LogFile>",
                         "<SweepInterval>10<": f"<SweepInterval>{poll_s}<",
                         "<ImageUpdateInterval>5<": "<ImageUpdateInterval>0<",
                         # opareport fails while a multicast group has no members.
                         "<Create>1<": "<Create>0<"}.items():
            assert old in text, old
            text = text.replace(old, new)
        (self.folder / "opafm.xml").write_text(text)
        return self.folder / "opafm.xml"

    @property
    def log(self):
        return "".join(path.read_text(errors="replace") for path in sorted(self.folder.glob("fm.*")))

    @contextlib.contextmanager
    def running(self, poll_s=2, timeout=60):
        """Waits until it has swept the fabric. `poll_s` is how often it reads the counters."""
        command = self.command("usr/lib/opa-fm/runtime/sm", "-n", "-e", "sm_0", "-X", self._configuration(poll_s))
        with self.fabric.lock, open(self.folder / "fm.out", "w") as output:
            self.process = subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT)
            self.fabric.manager_pid = self.process.pid
        try:
            eventually(lambda: self.process.poll() is not None or "DISCOVERY CYCLE END" in self.log, timeout, pause=0.5)
            assert self.process.poll() is None and self.fabric.is_up
            yield self
        except BaseException:
            print(self.log[-6000:])
            raise
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()
        with self.fabric.lock:
            self.fabric.manager_connection = None

    def run(self, program, *words):
        """Gives what a client of the manager prints, its CPU time in seconds, and the MADs that it sent by kind."""
        with subprocess.Popen(self.command(program, *words, preload=(VERBS_SHIM, LONG_MAD_SHIM)), text=True,
                              stdout=subprocess.PIPE, errors="replace") as process:
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        assert process.returncode == 0, output[-2000:]
        return output, usage.ru_utime + usage.ru_stime, self.sent_by(process.pid)

    def report(self, *words):
        return self.run("usr/sbin/opareport", "-q", *words)

    def sent_by(self, pid):
        """MADs so far, by class and attribute."""
        with self.fabric.lock:
            return collections.Counter({key[1:]: count for key, count in self.fabric.sent.items() if key[0] == pid})
