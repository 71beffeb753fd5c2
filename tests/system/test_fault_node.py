"""The run directory, privileges, and text from devices."""
import fcntl
import json
import os
import random
import shutil
import signal
import subprocess

import pytest

from harness import mibs
from harness.daemon import HUNG_S, process_status
from harness.paths import DAEMON
from harness.rig import FAST
from harness.waiting import eventually, has
from sim import nicctl as amd
from sim.files import put


def launch_on_own_filesystem(rig, options):
    """Starts the daemon with a small tmpfs for a run directory. Returns a function that runs shell code beside it."""
    rig.run_dir.mkdir()
    rig.snmpd.start()
    daemon = rig.spawn(rig.node.command("sh", "-c", f'mount -t tmpfs -o size=1m,{options} run "$0" && exec "$@"',
                                        rig.run_dir, DAEMON, *rig.flags(), *FAST))
    return lambda script: subprocess.run(["nsenter", "-t", str(daemon.process.pid), "-U", "-m",
                                          "--preserve-credentials", "sh", "-c", script, rig.run_dir], check=True)


@pytest.mark.parametrize("spoil, mend, cause", [
    ('cat /dev/zero >"$0/filler" 2>/dev/null; true', 'rm "$0/filler"', "No space left"),
    ('mount --bind -o ro "$0" "$0"', 'umount -l "$0"', "Read-only"),
], ids=["full", "read-only"])
def test_a_run_directory_that_cannot_be_written_makes_data_stale_not_wrong(rig, spoil, mend, cause):
    port = rig.node.add_hca()
    port.set(PortRcvPkts=100)
    beside = launch_on_own_filesystem(rig, "rw")
    rig.expect(port.name, portRcvPkts=100)
    # The daemon holds replaced snapshots for a few seconds. With a name, they free no space when it lets go.
    for _ in range(10):
        rig.skip(1)
        beside('cd "$0" && for file in *.snapshot; do ln -f $file kept$(stat -c %i $file); done')
    beside(spoil)
    eventually(lambda: rig.daemon.log(cause))
    port.set(PortRcvPkts=7)
    rig.expect(port.name, portRcvPkts=None, fabPortHealth=mibs.UNKNOWN, ifName=port.name)
    rig.expect_collector("ports", mibs.FAILING, "No space left" if "space" in cause else "no new data")
    beside(mend)
    rig.expect(port.name, portRcvPkts=107, fabPortHealth=mibs.OK)
    assert len(rig.daemon.log("ports: cannot write")) == len(rig.daemon.log("ports: writing to .* again")) == 1


def test_a_run_directory_that_is_read_only_at_the_start_is_waited_for(rig):
    port = rig.node.add_hca()
    beside = launch_on_own_filesystem(rig, "ro")
    rig.expect_collector("ports", mibs.FAILING, "no snapshot")
    assert rig.snmpd.get("fabHealth.0") == mibs.UNKNOWN
    beside('mount -o remount,rw -t tmpfs run "$0"')
    rig.expect(port.name, fabPortHealth=mibs.OK)
    assert len(rig.daemon.log("Read-only file system; waiting")) == len(rig.daemon.log("is usable again")) == 1


def empty(folder):
    for path in list(folder.iterdir()):
        path.unlink(missing_ok=True)


@pytest.mark.parametrize("remove", [lambda folder: shutil.rmtree(folder.rename(folder.with_name("gone"))), empty],
                         ids=["removed", "emptied"])
def test_a_run_directory_that_is_lost_is_made_again_with_its_lock(rig, remove):
    port = rig.node.add_hca()
    port.set(PortRcvPkts=100)
    daemon = rig.start()
    port.set(PortRcvPkts=7)
    rig.expect(port.name, portRcvPkts=107)
    remove(rig.run_dir)
    eventually(lambda: rig.status().returncode == 0 and (rig.run_dir / "agent.snapshot").exists())
    assert rig.launch().process.wait(HUNG_S) == 1 and rig.daemon.log("already running")
    daemon.stop()
    port.set(PortRcvPkts=8)
    rig.start()
    rig.expect(port.name, portRcvPkts=108)


@pytest.mark.parametrize("leave", [lambda path: put(path, "half", 0o400), os.mkfifo, os.mkdir,
                                   lambda path: path.symlink_to("elsewhere")],
                         ids=["read-only", "a pipe", "a folder", "a link"])
def test_a_leftover_draft_blocks_nothing(rig, leave):
    port = rig.node.add_hca()
    rig.run_dir.mkdir()
    for name in "ports.snapshot", "ports.state":
        leave(rig.run_dir / f"{name}.new")
    rig.start()
    rig.expect(port.name, fabPortHealth=mibs.OK)
    assert rig.daemon.log() == [] and not (rig.run_dir / "elsewhere").exists()


def flip_bits(content):
    generator = random.Random(5)
    content = bytearray(content)
    for _ in range(20):
        content[generator.randrange(len(content) // 3, len(content))] ^= 1 << generator.randrange(8)
    return bytes(content)


DAMAGE = {
    "cut off": lambda content: content[:len(content) // 2],
    "empty": lambda content: b"",
    "another layout": lambda content: bytes([content[0] ^ 1]) + content[1:],
    "flipped bits": flip_bits,
}


@pytest.mark.parametrize("in_place", [True, False], ids=["in place", "replaced"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_snapshot_gives_no_wrong_value(rig, damage, in_place):
    def cells():
        walked = {**rig.snmpd.walk("fabPortTable"), **rig.snmpd.walk("opaPortStatTable"),
                  **rig.snmpd.walk("mellanoxIfVPITable")}
        return {oid: value for oid, value in walked.items() if oid[:-1] != mibs.resolve("fabPortSampleAge")}
    for number in range(4):
        rig.node.add_hca(f"mlx5_{number}").set(PortRcvPkts=1000 + number)
    daemon = rig.start("--ports-interval", "2")
    rig.rounds()
    right = cells()
    collector, path = daemon.children()["ports"], rig.run_dir / "ports.snapshot"
    rig.rounds(count=1)
    os.kill(collector, signal.SIGSTOP)
    damaged = DAMAGE[damage](path.read_bytes())
    if in_place:
        with open(path, "r+b") as file:
            file.write(damaged)
            file.truncate()
    else:
        put(path, damaged)
    assert cells().items() <= right.items()
    eventually(lambda: daemon.log("ports.snapshot: damaged"))
    json.loads(rig.status("--json").stdout)
    os.kill(collector, signal.SIGCONT)
    eventually(lambda: cells() == right and daemon.log("readable again"))
    assert len(daemon.log("damaged")) == len(daemon.log("readable again")) == 1


def test_a_reader_of_the_run_directory_cannot_keep_the_daemon_from_starting(rig):
    rig.start().stop()
    readable = [open(path) for path in rig.run_dir.iterdir() if path.stat().st_mode & 0o044]
    for file in readable:
        fcntl.lockf(file, fcntl.LOCK_SH)
    assert readable and rig.status().returncode == 3
    rig.start()
    assert rig.status().returncode == 0
    assert not any(path.stat().st_mode & 0o022 for path in [rig.run_dir, *rig.run_dir.iterdir()])


def test_the_agent_and_the_ports_collector_have_no_privileges(rig):
    rig.nicctl.add_card()
    rig.nicctl.publish()
    children = rig.start().children()
    for role in "agent", "ports":
        has(process_status(children[role]), NoNewPrivs="1",
            **dict.fromkeys(["CapInh", "CapPrm", "CapEff", "CapBnd", "CapAmb"], "0" * 16))
    assert int(process_status(children["nic"])["CapEff"], 16)
    assert os.getpriority(os.PRIO_PROCESS, children["agent"]) == os.getpriority(os.PRIO_PROCESS, 0)


def test_text_from_devices_stays_one_line_of_printable_text(rig):
    odd = 'a\nfabric-snmpd: forged\r\x1b[2J"\\%s%n\u00e9'
    port = rig.node.add_hca(odd, with_umad=False)
    put(port.device.folder / "fw_ver", (odd * 200).encode() + b"\xff\0")
    card = rig.nicctl.add_card()
    card.product = card.lifs[0].name = odd * 100
    card.lifs[0].set_qp(1)
    rig.nicctl.publish()
    put(rig.nicctl.folder / "noise", (odd * 100).replace("\n", "\v"))
    rig.nicctl.misbehave('cat "$folder/noise" >&2; exit 1', amd.RATES)
    daemon = rig.start()
    rig.expect_collector("nic", mibs.FAILING, "forged")
    texts = [value for oid, value in rig.snmpd.walk(mibs.ROOT).items()
             if isinstance(value, str) and "MacAddress" not in mibs.names().get(oid[:-1], "")]
    assert sum("forged" in text for text in texts) >= 8
    assert all(text.isascii() and text.isprintable() and len(text) <= 255 for text in texts)
    assert daemon.log("forged") and not daemon.log("^fabric-snmpd: forged")
    document = json.loads(rig.status("--json").stdout)
    assert 'a?fabric-snmpd: forged??[2J"\\%s%n??/1' in [row["fabPortName"] for row in document["fabPortTable"]]
    assert rig.status().stdout.replace("\n", "").isprintable()
