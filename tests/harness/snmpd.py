"""A private snmpd on loopback, and the SNMP tools pointed at it."""
import functools
import hashlib
import os
import re
import signal
import socket
import subprocess

from . import mibs
from .waiting import eventually

V2C = ("-v2c", "-c", "public")
V3 = ("-v3", "-l", "authPriv", "-u", "monitor", "-a", "SHA-256", "-A", "auth-phrase", "-x", "AES", "-X", "priv-phrase")
NO_OBJECT, NO_INSTANCE, END_OF_VIEW = "No Such Object", "No Such Instance", "No more variables"


class SnmpError(AssertionError):
    pass


class CounterFell(Exception):
    """Not an AssertionError, so that no wait retries it away."""


@functools.cache
def quick_v3():
    """V3 with keys in place of its phrases. Each run of a tool would hash a megabyte for each (RFC 3414, A.2)."""
    def key(phrase):
        return "0x" + hashlib.sha256((phrase.encode() * 2**20)[:2**20]).hexdigest()
    return (*V3[:V3.index("-A")], "-3m", key("auth-phrase"), "-x", "AES", "-3M", key("priv-phrase"))


def free_port(kind=socket.SOCK_DGRAM, reservations=[]):
    """Below the ports that the kernel gives to clients, and reserved against other tests until this process ends."""
    for port in range(20000, 32000):
        reservation = socket.socket(socket.AF_UNIX)
        try:
            reservation.bind(f"\0fabric-snmpd-test-port-{port}")
            with socket.socket(socket.AF_INET, kind) as probe:
                probe.bind(("127.0.0.1", port))
        except OSError:
            reservation.close()
            continue
        reservations.append(reservation)
        return port
    raise OSError("no free port")


def parse(output):
    """Yields the OID, type and value of each varbind that a tool printed with -Onetx."""
    for oid, text in re.findall(r"^(\.[\d.]+) = (.*?)(?=^\.[\d.]+ = |\Z)", output, re.M | re.S):
        kind, _, value = text.strip().partition(": ")
        if kind == "Hex-STRING" or kind == '""':
            yield mibs.arcs(oid), "STRING", bytes.fromhex(value).decode("latin-1")
        elif kind.isdigit():
            yield mibs.arcs(oid), "TimeTicks", int(kind)
        elif kind.startswith("No "):
            yield mibs.arcs(oid), "error", next(e for e in (NO_OBJECT, NO_INSTANCE, END_OF_VIEW) if kind.startswith(e))
        else:
            yield mibs.arcs(oid), kind, int(value) if value.lstrip("-").isdigit() else value


class Snmpd:
    """Every Counter64 of the daemon's that it reads is checked never to fall, but for the QP table's."""

    def __init__(self, folder):
        self.folder = folder
        self.agentx = folder / "agentx"
        self.port = free_port()
        self.extra_config = ""
        self.launcher = []  # a command that snmpd and the tools run under
        self.process = None
        self.highest = {}
        folder.mkdir(parents=True, exist_ok=True)
        self.environment = {**os.environ, "MIBS": "", "SNMPCONFPATH": "/dev/null", "SNMP_PERSISTENT_DIR": str(folder)}

    @property
    def address(self):
        return f"udp:127.0.0.1:{self.port}"

    def start(self):
        (self.folder / "private.conf").write_text(f"""
            agentaddress {self.address}
            master agentx
            agentXSocket {self.agentx}
            rocommunity public 127.0.0.1
            rwcommunity private 127.0.0.1
            createUser monitor SHA-256 auth-phrase AES priv-phrase
            rouser monitor priv
            dontLogTCPWrappersConnects yes
            {self.extra_config}
        """)
        with open(self.folder / "log", "a") as log:
            self.process = subprocess.Popen(
                [*self.launcher, "snmpd", "-f", "-Lo", "-C", "-c", self.folder / "private.conf", "-I", "-smux", "-r"],
                stdout=log, stderr=log, stdin=subprocess.DEVNULL, env=self.environment)
        eventually(lambda: self.run("snmpget", "sysUpTime.0", options=("-t", "0.2")), pause=0.02)
        return self

    def stop(self, number=signal.SIGKILL):
        if self.process:
            self.process.send_signal(number)
            self.process.wait()
            self.process = None

    def command(self, tool, *arguments, credentials=V2C, options=()):
        return [*self.launcher, tool, *credentials, "-Onetx", "-t", "8", "-r", "0", *options, self.address, *arguments]

    def run(self, tool, *names, context="", **how):
        if context:
            how["credentials"] = (*quick_v3(), "-n", context)
        result = subprocess.run(self.command(tool, *(mibs.dotted(mibs.resolve(name)) for name in names), **how),
                                text=True, capture_output=True, env=self.environment)
        if result.returncode:
            raise SnmpError(f"{tool} {names}: {result.stderr}")
        varbinds = list(parse(result.stdout))
        qp_table = mibs.resolve("fabAmdQpTable")
        for oid, kind, value in varbinds:
            is_hosts_own = not context and oid[:-2] == mibs.IF_X_ENTRY and oid[-1] < 2**30
            if kind == "Counter64" and oid[:len(qp_table)] != qp_table and not is_hosts_own:
                if value < self.highest.get(key := (context, oid), 0):
                    raise CounterFell(f"{context} {mibs.dotted(oid)} fell from {self.highest[key]} to {value}")
                self.highest[context, oid] = value
        return varbinds

    def get(self, name, **how):
        return self.run("snmpget", name, **how)[0][2]

    def walk(self, name, tool="snmpbulkwalk", **how):
        options = ("-Cr50",) if tool == "snmpbulkwalk" else ()
        return {oid: value for oid, kind, value in self.run(tool, name, options=options, **how) if kind != "error"}

    def table(self, name, **how):
        """The rows by index, which is a number where it has one part. A row maps descriptors to values."""
        rows, length = {}, len(mibs.resolve(name)) + 2
        for oid, value in self.walk(name, **how).items():
            index = oid[length:]
            rows.setdefault(index[0] if len(index) == 1 else index, {})[mibs.names()[oid[:length]]] = value
        return rows
