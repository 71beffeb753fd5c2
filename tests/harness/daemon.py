"""The daemon under test, and its processes."""
import os
import re
import signal
import subprocess
from pathlib import Path

from sim import clock

from .waiting import eventually

SANITIZERS = {
    # The preloaded libraries come before the sanitizer's, and ibsim's reads past a buffer of its own.
    "ASAN_OPTIONS": f"verify_asan_link_order=0:suppressions={Path(__file__).with_name('asan.supp')}",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}

# Of the machine's time. Only a command that hangs takes this long, however busy the machine is.
HUNG_S = 600


def children_of(pid):
    """Each child's ID and name, zombies too."""
    found = {}
    for entry in Path("/proc").glob("[0-9]*/stat"):
        try:
            head, _, tail = entry.read_text().rpartition(") ")
        except OSError:
            continue
        if tail and int(tail.split()[1]) == pid:
            found[int(entry.parent.name)] = head.partition("(")[2]
    return found


def process_status(pid):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return {key: value.strip() for key, _, value in (line.partition(":") for line in lines)}


def is_running(pid):
    try:
        return not process_status(pid)["State"].startswith("Z")
    except OSError:
        return False


class Daemon:
    def __init__(self, command, log_path, environment=None, **popen):
        self.log_path = log_path
        self.killed_children = 0
        variables = {**os.environ, **SANITIZERS, **(environment or {})}
        if clock.is_in_lockstep() and "LD_PRELOAD" in (environment or {}):
            variables["LD_PRELOAD"] += " " + os.environ["LD_PRELOAD"]
        with open(log_path, "w") as log:
            self.process = subprocess.Popen(list(map(str, command)), stdin=subprocess.DEVNULL, stdout=log, stderr=log,
                                            env=variables, **popen)

    def log(self, pattern=""):
        """The lines that match. A rig names its nicctl even where it has none, and that line must be asked for."""
        return [line for line in self.log_path.read_text().splitlines()
                if re.search(pattern, line) and ("--nicctl" in pattern or ": --nicctl " not in line)]

    def children(self):
        """The IDs of the running children by role: ports, nic, qp, agent."""
        return {name.removeprefix("fabric-"): pid for pid, name in children_of(self.process.pid).items()
                if is_running(pid)}

    def kill_child(self, role):
        pid = eventually(lambda: self.children()[role])
        self.killed_children += 1
        os.kill(pid, signal.SIGKILL)
        return pid

    def stop(self, number=signal.SIGTERM):
        """Returns the exit status, having checked that nothing crashed and that only log lines were written."""
        if self.process.poll() is None:
            self.process.send_signal(number)
        status = self.process.wait(HUNG_S)
        assert self.log(r"^(?!fabric-snmpd: [ -~]+$|ibwarn.*sim_connect)") == [], self.log_path.read_text()
        crashes = self.log("process (exited|was killed)")
        assert len(crashes) <= self.killed_children and all("signal 9" in line for line in crashes), crashes
        return status
