"""What scripts/demo runs: a private snmpd and the daemon, on the node's hardware or on a simulated node."""
import argparse
import contextlib
import functools
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import demo_capture
import demo_subnet
from harness import mibs, walk
from harness.paths import DAEMON, MIB_PATH, MODULES
from harness.rig import DETAILS, FAST, Rig
from sim.capture import Refused
from sim.cluster_node import BusyNode
from sim.replay import replay

# A table, the prefix that its headings lose, and the columns that fit a terminal.
VIEWS = [
    ("fabPortTable", "fabPort", "Name Technology State ActiveRate CounterSource Health"),
    ("ifXTable", "if", "Name HighSpeed HCInOctets HCOutOctets Alias"),
    ("opaPortStatTable", "", "portXmitData portRcvData portXmitWait linkDowned linkQuality"),
    ("mellanoxIfVPITable", "mellanoxIfVPI", "IbPortGuid PortAdminSpeed SymbolErrorCounter"),
    ("fabRoceTable", "fabRoce", "Name CnpsSent CnpsReceived EcnMarkedPkts OutOfSequence"),
    ("fabAdapterTable", "fabAdapter", "Name Serial Firmware Temperature PcieSpeed PcieWidth"),
    ("fabBitTable", "fabBit", "Name Corrected ErrorsAfterFec RawErrorRate EffectiveErrorRate"),
    ("fabPauseTable", "fabPause", "Name InFrames OutFrames InTime InShare"),
    ("fabModuleTable", "fabModule", "Name Medium Part Serial Length Temperature"),
    ("fabLightTable", "fabLight", "Name RxPower TxPower Bias"),
    ("fabAmdCardTable", "fabAmdCard", "PciAddress Product Serial Firmware"),
    ("fabAmdPortTable", "fabAmdPort", "Name Label OperState Speed OctetsRxOk RxKbps"),
    ("fabAmdLifTable", "fabAmdLif", "Name MacAddress OperState RxUnicastBytes"),
    ("fabAmdLifQpTable", "fabAmdLifQp", "Name Count ReqTxBytes ReqTxAckTimeouts"),
    ("fabAmdQpTable", "fabAmdQp", "Name ReqTxBytes ReqTxPkts ReqTxAckTimeouts"),
    ("fabCollectorTable", "fabCollector", "Name State Interval"),
]
MOST_ROWS = 12


def walk_command(rig, name, *options):
    return ["snmpwalk", "-v2c", "-c", "public", "-M", MIB_PATH, "-m", MODULES, *options, rig.snmpd.address, name]


def read_column(rig, descriptor):
    oid = mibs.dotted(mibs.resolve(descriptor))
    is_ours = not descriptor.startswith("if")
    output = subprocess.run(walk_command(rig, descriptor if is_ours else oid, "-OnqU0"), text=True, check=True,
                            capture_output=True, env=rig.snmpd.environment).stdout
    pairs = (line.removeprefix(oid).partition(" ") for line in output.splitlines() if line.startswith(oid + "."))
    return {mibs.arcs(index): value.strip('"') for index, _, value in pairs if is_ours or int(index[1:]) >= 2**30}


def show_table(rig, table, prefix, headings):
    columns = {heading: read_column(rig, prefix + heading) for heading in headings.split()}
    indexes = sorted({index for column in columns.values() for index in column})
    if any(len(index) == 2 for index in indexes) and not table.startswith("fabAmd"):
        columns = {"Name": columns["Name"], "#": {index: str(index[1]) for index in indexes}, **columns}
    if "Name" not in columns and not table.startswith("fab"):
        names = {index: name for name, index in rig.indexes().items()}
        columns = {"(port)": {index: names.get(index[len(index) // 4], "") for index in indexes}, **columns}
    print(f"\n{table}" + ("" if indexes else ": no rows"))
    rows = sorted([column.get(index, "-") for column in columns.values()] for index in indexes)
    lines = [list(columns), *rows[:MOST_ROWS]] if rows else []
    for line in lines:
        cells = (cell.ljust(max(len(other[i]) for other in lines)) for i, cell in enumerate(line))
        print("  " + " ".join(cells).rstrip())
    if len(rows) > MOST_ROWS:
        print(f"  ... and {len(rows) - MOST_ROWS} more rows")


def has_hardware():
    return any(Path("/sys/class/infiniband").glob("*")) or Path("/usr/sbin/nicctl").exists()


def show(rig):
    rig.rounds(count=3)
    for view in VIEWS:
        show_table(rig, *view)
    richest = max(rig.indexes(), key=lambda name: rig.status(name).stdout.count("\n"), default=None)
    if richest:
        print(f"\n$ fabric-snmpd status {richest}\n{rig.status(richest).stdout}", end="")
    print("\n$ fabric-snmpd status")
    print(rig.status().stdout, end="")


def detach(ready):
    """Lets the first process return to the shell, while this one goes on simulating."""
    sys.stdout.flush()
    null = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(null, stream)
    os.write(ready, b"ready")
    signal.pause()


def commands_to_try(rig):
    return ["fabric-snmpd status", "fabric-snmpd events", " ".join(walk_command(rig, "fabPortTable"))]


def print_hint(rig, commands):
    """A command's name must come before its flags, so an alias would not do."""
    flags = shlex.join(map(str, ["--run-dir", rig.run_dir, "--state-dir", rig.state_dir,
                                 "--agentx-socket", rig.snmpd.agentx]))
    print("\nStill running. To point fabric-snmpd at it, paste this into bash or zsh:",
          f'fabric-snmpd() {{ {shlex.quote(str(DAEMON))} "$@" {flags}; }}', sep="\n  ")
    print("Then try these. Use no sudo, even for forget.", *commands, sep="\n  ")
    print("doctor and capture still look at this machine's own hardware.")
    print(f"End it with:\n  kill {os.getpid()}; unset -f fabric-snmpd")


@contextlib.contextmanager
def running():
    """Shows the node, and gives commands to try while it lasts."""
    with Rig() as rig, BusyNode(rig.node, rig.nicctl) as simulation:
        rig.snmpd.start()
        if has_hardware():
            print("Reading this node's own fabric hardware.")
            rig.spawn([DAEMON, "--agentx-socket", rig.snmpd.agentx, "--run-dir", rig.run_dir,
                       "--state-dir", rig.state_dir, *FAST[:2]])
            rig.wait_until_served(timeout=300)
        else:
            print("This node has no fabric hardware, so the demo is simulating some.")
            simulation.start()
            rig.start(*DETAILS)
        show(rig)
        yield rig, commands_to_try(rig)


@contextlib.contextmanager
def replaying(path, prints_walk):
    with Rig() as rig:
        try:
            manifest, flags = replay(path, rig.node, rig.nicctl)
        except Refused as cause:
            sys.exit(f"scripts/demo: cannot replay {path}: {cause}")
        if subprocess.run([DAEMON, *flags, "--version"], stdout=subprocess.DEVNULL).returncode:
            sys.exit(f"scripts/demo: cannot replay {path}: the daemon refuses its flags")
        rig.start(*DETAILS, *flags)
        if prints_walk:
            print(*walk.settled(rig), sep="\n")
        else:
            print(f"A capture's counters stand still. This one is from {manifest.get('versions')!a:.300}.")
            show(rig)
            print("\n" + demo_capture.compare(manifest, rig.status("--json").stdout).lstrip())
        yield rig, commands_to_try(rig)


def run(demo, ready):
    for number in signal.SIGTERM, signal.SIGINT, signal.SIGHUP:
        signal.signal(number, lambda *_: sys.exit())
    with demo() as (rig, commands):
        if ready:
            print_hint(rig, commands)
            detach(ready)


def main():
    parser = argparse.ArgumentParser(prog="scripts/demo", description="Shows fabric-snmpd through a private snmpd.")
    parser.add_argument("--keep", action="store_true", help="leave it running, and print commands to try")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--subnet", action="store_true",
                        help="watch the switches of two simulated fat trees in turn; --keep keeps the second")
    parser.add_argument("--omni-path", action="store_true", help="with --subnet: the switches are Omni-Path's")
    source.add_argument("--replay", metavar="FILE", help="serve the node that `fabric-snmpd capture` has recorded")
    parser.add_argument("--walk", action="store_true", help="with --replay: print only the walk, as a test expects it")
    flags = parser.parse_args()
    if flags.walk and not flags.replay:
        parser.error("--walk needs --replay")
    if flags.omni_path and not flags.subnet:
        parser.error("--omni-path needs --subnet")
    demo = demo_subnet.running_omni_path if flags.omni_path else demo_subnet.running if flags.subnet else running
    if flags.replay:
        demo = functools.partial(replaying, flags.replay, flags.walk)
    if not flags.keep:
        return run(demo, None)
    wait, ready = os.pipe()
    if os.fork() == 0:
        os.setsid()
        return run(demo, ready)
    os.close(ready)
    return 0 if os.read(wait, 5) else 1


if __name__ == "__main__":
    sys.exit(main())
