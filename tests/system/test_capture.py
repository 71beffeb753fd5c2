"""`fabric-snmpd capture`, and replaying what it wrote."""
import contextlib
import errno
import gzip
import io
import json
import os
import re
import signal
import socket
import subprocess
import tarfile

import pytest

import demo_capture
from harness import mibs, walk
from harness.daemon import HUNG_S, SANITIZERS, children_of, is_running
from harness.paths import DAEMON, SHARED, TOP
from harness.rig import DETAILS, Rig
from harness.waiting import eventually
from sim import capture, umad
from sim import nicctl as amd
from sim.cluster_node import BusyNode
from sim.files import put, put_error
from sim.modules import Qsfp
from sim.pci import vpd
from sim.ports import ACTIVE, DOWN
from sim.replay import replay

CAPTURES = sorted((TOP / "tests/captures").glob("*.tar.gz"))
KEY = bytes.fromhex("5ec2e75ec2e75ec2")
IDENTITIES = """fabPortGuid fabPortFarEnd fabPortFarGuid fabAdapterSerial fabModuleSerial ifAlias
    ifPhysAddress mellanoxIfVPIIbPortGuid fabAmdCardId fabAmdCardSerial fabAmdPortMacAddress fabAmdLifId
    fabAmdLifMacAddress""".split()


def run_capture(rig, *words, **environment):
    return subprocess.run(rig.node.command(DAEMON, "capture", *rig.flags(), *words), text=True, capture_output=True,
                          env={**os.environ, **SANITIZERS, **environment}, timeout=HUNG_S)


def captured(rig, *flags):
    path = rig.tools / f"node{len(flags)}.tar.gz"
    result = run_capture(rig, *flags, path)
    assert result.returncode == 0 and "It holds no key." in result.stdout and "not whole" not in result.stdout, result
    return path


def replayed(path):
    with Rig() as rig:
        _, flags = replay(path, rig.node, rig.nicctl)
        rig.start(*DETAILS, *flags)
        return walk.settled(rig)


def still_node(rig):
    with BusyNode(rig.node, rig.nicctl) as busy:
        busy.start()
    rig.nicctl.publish()
    put_error(busy.roce.folder / "hw_counters/out_of_buffer", errno.EIO)
    return busy


def content(path):
    """All of it as text, with each hex string also as the bytes that it stands for."""
    manifest, members = capture.read(path)
    binary = (bytes.fromhex(digits) for digits in re.findall(r'"((?:[0-9a-f]{2})+)"', json.dumps(manifest)))
    return b"\n".join([*members.values(), *binary]).lower()


def test_a_capture_replays_to_the_same_walk(rig):
    busy = still_node(rig)
    flags = ["--nvidia-registers", "--expect-rate", "mlx5_[01]=800", "--expect-ports", "hfi*=2", "--qp-rows", "2",
             "--limit", "like-ports=off", "--limit", "link-quality=5"]
    path = captured(rig, *flags, "--keep-identities")
    assert not rig.run_dir.exists() and not rig.state_dir.exists()
    assert all(request.method == umad.GET for port in (*busy.hcas, busy.hfi) for request in port.requests)
    assert capture.read(path)[0]["files"]["/sys/class/infiniband/mlx5_3/ports/1/hw_counters/out_of_buffer"] == errno.EIO
    rig.start(*DETAILS, *flags)
    original = walk.settled(rig)
    assert len(original) > 1000 and replayed(path) == original


def test_by_default_only_the_identities_differ(rig):
    still_node(rig)
    path = captured(rig, "--nvidia-registers")
    rig.start(*DETAILS, "--nvidia-registers")

    def by_descriptor(lines):
        """A LIF's index is a hash of its UUID."""
        found = {}
        for line in lines:
            name, rest = line.split(".", 1)
            is_of_a_lif = name.startswith(("fabAmdLif", "fabAmdQp"))
            found.setdefault(name, []).append(rest.partition(" = ")[2] if is_of_a_lif else rest)
        return {name: sorted(values) for name, values in found.items() if name != "fabAmdLifIndex"}
    original, copy = by_descriptor(walk.settled(rig)), by_descriptor(replayed(path))
    assert {name for name in original.keys() | copy.keys() if original.get(name) != copy.get(name)} == set(IDENTITIES)
    for name in IDENTITIES:
        values = [{value.rpartition(" = ")[2] for value in side[name]} - {"''", "0"} for side in (original, copy)]
        assert len(values[0]) == len(values[1]) and not values[0] & values[1], name


def test_no_identity_and_no_key_is_anywhere_in_the_file(rig):
    busy = still_node(rig)
    hca, host = busy.hcas[0], socket.gethostname()
    hca.port_info.update(dict(enumerate(KEY)))
    hca.set_pkeys(0xFFFF, 0x8ABC)
    busy.hfi.set_pkeys(0x8ABC, 0x7FFF)
    busy.hfi.misbehave = lambda request, reply: [
        reply[:352] + KEY + reply[360:] if request.attribute == umad.PORT_INFO else reply]
    busy.hcas[1].neighbour.description, busy.hcas[1].neighbour.is_switch = "gpu-secret mlx5_7", False
    busy.hfi.module = Qsfp(serial=hca.module.serial)
    put(hca.device.parent / "vpd", vpd("ConnectX", PN="MCX", SN="MT2310X01230", VU="MT2310X01230MLNXS0D0F0"))
    put(rig.node.add_roce("bnxt_re0", "bnxt_en").device.folder / "hca_type", "gpu-secret bnxt_re0")
    rig.node.add_roce("mlx5_8").module = Qsfp(serial="1")
    named = rig.node.add_roce("rocex0490810300c0ffee", netdev="enx049081c0ffee")
    put(named.netdev_folder / "address", "04:90:81:c0:ff:ee")
    rig.nicctl.misbehave(f"echo 'card FPL00000001 of {host}, at 04-90-81-C0-FF-EE' >&2", amd.CARDS)
    guids = [guid.to_bytes(8, "big") for port in (*busy.hcas, busy.hfi) for guid in (port.guid, port.neighbour.guid)]
    identities = [b"mt2310x0123", b"mt2318", b"mt2245ft", b"fpl0000", b"gpu-secret", b"leaf1", b"c0ffee", b"c0:ff:ee",
                  b"c0-ff-ee", f"of {host},".lower().encode(), busy.card.id.encode(),
                  busy.card.lifs[0].mac.encode(), b"0002:c903:0000:1001", guids[1].lower(), guids[5].lower()]
    paths = [captured(rig, "--nvidia-registers", *flags) for flags in (["--keep-identities"], [])]
    kept, replaced = map(content, paths)
    assert [each for each in identities if each not in kept] == []
    assert [each for each in identities if each in replaced] == []
    for text in kept, replaced:
        assert KEY.lower() not in text and b"0x8abc" not in text and b"4c4c4544-0042" not in text

    lines = dict(line.split(" = ") for line in replayed(paths[1]))
    index = {value.strip("'"): name.split(".")[1] for name, value in lines.items() if name.startswith("fabPortName.")}
    assert lines[f"fabModuleSerial.{index['mlx5_0/1']}"] == lines[f"fabModuleSerial.{index['hfi1_0/1']}"] != "''"
    assert re.fullmatch(r"'name\d+ mlx5_7.*'", lines[f"ifAlias.{index['mlx5_1/1']}"])
    assert "fabAmdPortOctetsRxOk" in str(lines) and b'"physical_port": "1"' in replaced
    [end] = [name[-8:-2] for name in index if name.startswith("rocex0490810300")]
    assert lines[f"fabPortNetdev.{index[f'rocex0490810300{end}/1']}"] == f"'enx049081{end}'"


def leaks(rig, *identities):
    """Those that are left in a capture. Each must be in one that keeps identities."""
    kept, replaced = (content(captured(rig, *flags)) for flags in (["--keep-identities"], []))
    assert [each for each in identities if each.lower() not in kept] == []
    return [each for each in identities if each.lower() in replaced]


def test_a_name_that_only_ends_like_a_factory_name_is_replaced(rig):
    names = ["acme-leaf7 Mellanox Technologies", "Quantum-acme Mellanox Technologies", "Quantum Mellanox Technologies",
             "MT4123 ConnectX6   Mellanox Technologies"]
    for number, name in enumerate(names):
        rig.node.add_hca(f"mlx5_{number}").neighbour.description = name
    assert leaks(rig, b"acme", *map(str.encode, names)) == [name.encode() for name in names[2:]]


def test_a_subnet_prefix_is_replaced_in_sysfs_and_in_mads(rig):
    prefix = bytes.fromhex("20010db8acce5517")
    hca, hfi = rig.node.add_hca(), rig.node.add_hfi()
    put(hca.folder / "gids/0", "2001:0db8:acce:5517:0002:c903:0000:1001")
    hca.port_info.update(dict(enumerate(prefix, 8)))
    hfi.misbehave = lambda request, reply: [
        reply[:360] + prefix[::-1] + reply[368:] if request.attribute == umad.PORT_INFO else reply]
    assert leaks(rig, b"acce:5517", prefix, prefix[::-1]) == []


def test_an_address_or_a_serial_in_a_product_name_is_replaced(rig):
    hca = rig.node.add_hca()
    put(hca.device.parent / "vpd", vpd("ConnectX-7 - 04:90:81:C0:FF:EE 049081DECADE MT2310X09876 adapter",
                                       PN="MCX 04-90-81-FA-CA-DE", SN="MT2310X09876"))
    assert leaks(rig, b"c0:ff:ee", b"decade", b"fa-ca-de", b"MT2310X09876", b"ConnectX-7 - ", b" adapter") == [
        b"ConnectX-7 - ", b" adapter"]


@pytest.mark.parametrize("stream", [1, 2])
def test_hosts_and_addresses_in_a_message_of_nicctl_are_replaced(rig, stream):
    words = [f"on {socket.gethostname().swapcase()},", "acme.example", "10.77.3.201", "2001:db8:ace::1", "049081decade"]
    rig.nicctl.install()
    rig.nicctl.misbehave("echo '{} license.{} ({}:443, [{}]) refused {}' >&{}; exit 3".format(*words, stream))
    assert leaks(rig, *map(str.encode, words), b"refused") == [b"refused"]


def test_a_replay_shows_the_verdicts_memory_and_events_of_the_daemon_beside_its_own(rig):
    slow, moved, gone = (rig.node.add_hca(f"mlx5_{number}") for number in range(3))
    slow.neighbour.description, moved.neighbour.description = "MF0;acme-leaf:MQM8700/U1", "acme-old, was; acme"
    gone.neighbour.description, gone.neighbour.is_switch = "acme-gpu mlx5_7", False
    slow.module = Qsfp()
    rig.start(*DETAILS, "--nvidia-registers", "--limit", "like-ports=off")
    rig.rounds("modules")
    rig.settle()
    old_guid = moved.neighbour.guid
    moved.set_link(DOWN)
    rig.expect_health("mlx5_1/1", mibs.DOWN)
    moved.neighbour.description, moved.neighbour.guid = "Quantum Mellanox Technologies", 0x0002C90300C0FFEE
    moved.set_link(ACTIVE)
    slow.set_link(ACTIVE, rate="100 Gb/sec (4X EDR)")
    gone.device.unplug()
    rig.expect_health("mlx5_0/1", mibs.DEGRADED, "running at 100")
    rig.expect_health("mlx5_2/1", mibs.MISSING)
    eventually(lambda: "recabled" in rig.run("events").stdout)
    with open(rig.state_dir / "events.jsonl", "a") as history:
        print(json.dumps({"version": 1, "time": 2**32 - 1, "kind": "health", "subject": "spine9", "text": "dead",
                          "nodes": [{"type": "switch"}]}), file=history)
    flags = ["--limit", "like-ports=off"]
    paths = [captured(rig, *flags, *more) for more in (["--keep-identities"], [])]
    remembered = json.loads((rig.state_dir / "ports.json").read_text())
    kept, replaced = map(content, paths)
    cables = [str(port["cable"]) for port in remembered["ports"] if "cable" in port]
    identities = ["acme", "c0ffee", f"{gone.neighbour.guid:016x}", *remembered["cards"], cables[0]]
    assert [each for each in identities if each.encode() not in kept or each.encode() in replaced] == []
    assert f"{old_guid:016x}".encode() not in replaced
    assert all(word.lower().encode() not in kept + replaced for word in (remembered["machine"], "spine9"))
    rig.daemon.stop()

    with Rig() as copy:
        manifest, flags = replay(paths[1], copy.node, copy.nicctl)
        copy.start(*flags)
        copy.rounds()
        far_end = copy.port("mlx5_0/1")["fabPortFarEnd"].split()[0]
        shown = demo_capture.compare(manifest, copy.status("--json").stdout)
    for pattern in [rf"mlx5_0/1  \(differs\)\n +captured  degraded: running at 100 Gb/s, was \d+, to {far_end} port \d",
                    r"causes: slow\n +replayed  ok: active at 100",
                    r"mlx5_2/1  \(differs\)\n +captured  missing: .*\n.*\n +replayed  no such port",
                    r"mlx5_2/1: .*far_description name\d+ mlx5_7", r'finding {"cause": "slow"',
                    r"UTC  mlx5_1/1  down: link is down, to name\d+ port \d",
                    r"recabled: leads to sw-0002c9\w{10} port \d.*, was name\d+"]:
        assert re.search(pattern, shown), (pattern, shown)


def test_a_capture_says_what_it_lacks_of_the_daemon_and_keeps_the_latest_events(rig):
    put(rig.state_dir / "ports.json", '{"ports": [')
    events = ({"version": 1, "time": time, "subject": "this node", "text": f"e{number}", "nodes": [{"type": "node"}]}
              for number, time in enumerate([2**32 - 1] * 1001 + [1]))
    put(rig.state_dir / "events.jsonl", "\n".join(map(json.dumps, events)))
    lack = "no verdicts: the daemon is not running; no memory: ports.json is damaged."
    assert lack in run_capture(rig, rig.tools / "node.tar.gz").stdout
    shown = demo_capture.compare(capture.read(rig.tools / "node.tar.gz")[0], "{}")
    assert lack in shown and re.findall(r" e(\d+)", shown) == [str(number) for number in range(1, 1001)]


@pytest.mark.parametrize("daemon, expected", [
    (None, "nothing from the node's daemon"), ([], "is damaged"), ({"problems": "", "node": 1}, "is damaged"),
    ({"problems": "", "events": [{"time": 1e99, "health": ""}]}, "is damaged"),
    ({"problems": "\x1b[2J\n", "events": []}, ": ?[2J?."),
])
def test_what_a_capture_has_of_the_daemon_is_only_text(daemon, expected):
    assert expected in demo_capture.compare({"daemon": daemon}, "{}")


@pytest.mark.skipif(not (SHARED / "captures/nicctl").exists(), reason="needs the public output of nicctl")
def test_real_output_of_nicctl_loses_its_identities_and_nothing_else(rig):
    rig.nicctl.install()
    text = (SHARED / "captures/nicctl/1.117/card.json").read_bytes()
    put(rig.nicctl.file(amd.CARDS), text)
    manifest, members = capture.read(captured(rig))
    changed = {line.split(b'"')[1] for line in
               set(text.splitlines()) - set(members[manifest["nicctl"]["show card -j"]["output"]].splitlines())}
    assert changed == {b"id", b"serial_number", b"generation_id", b"fru_mac_address"}


@pytest.mark.parametrize("path", CAPTURES, ids=[path.name for path in CAPTURES])
def test_each_committed_capture_gives_its_expected_walk(lockstep, path):
    """A column that was added since is passed over."""
    expected = path.with_name(path.name.replace(".tar.gz", ".walk")).read_text().splitlines()
    columns = {line.partition(".")[0] for line in expected}
    assert expected and [line for line in replayed(path) if line.partition(".")[0] in columns] == expected


def test_a_hang_costs_only_what_it_holds_up_and_is_named(rig):
    port = rig.node.add_roce()
    port.module.delay = 60
    result = run_capture(rig, rig.tools / "node.tar.gz", TMPDIR=str(rig.tools))
    assert "It is not whole: the modules collector did not finish with mlx5_1." in result.stdout
    assert port.netdev in capture.read(rig.tools / "node.tar.gz")[0]["ethtool"]
    assert [path.name for path in rig.tools.iterdir()] == ["node.tar.gz"]


@contextlib.contextmanager
def held_up_capture(rig, folder, *launcher):
    """One whose last collector waits for a module for 5 s. It works in the folder, and may dump core there."""
    rig.node.add_hca().port_info.update(dict(enumerate(KEY)))
    rig.nicctl.add_card()
    rig.nicctl.publish()
    rig.nicctl.misbehave('ls -l /proc/$$/fd >>"$folder/descriptors"')
    port = rig.node.add_roce()
    port.module.delay = 5
    command = rig.node.command(*launcher, DAEMON, "capture", *rig.flags(), "node.tar.gz")
    with subprocess.Popen(["sh", "-c", 'ulimit -c "$(ulimit -H -c)"; exec env --default-signal "$@"', "sh", *command],
                          cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          text=True, env={**os.environ, "TMPDIR": str(folder)}) as process:
        try:
            eventually(lambda: port.module_reads)
            port.module.delay = 0
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGKILL", "SIGTRAP"])
def test_however_a_capture_ends_nothing_that_it_read_has_had_a_name(rig, tmp_path, name):
    """SIGTRAP stands for a crash, and SIGKILL for the kernel's want of memory."""
    with held_up_capture(rig, tmp_path) as process:
        while_it_ran, [collector] = list(tmp_path.rglob("*")), children_of(process.pid)
        process.send_signal(signal.Signals[name])
        assert os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT).si_code != os.CLD_DUMPED
        errors = process.communicate()[1]
    assert list(tmp_path.rglob("*")) == [] == while_it_ran
    if name not in ("SIGKILL", "SIGTRAP"):
        assert (process.returncode, errors) == (1, "fabric-snmpd: nothing was written: interrupted\n")
    eventually(lambda: not is_running(collector))
    descriptors = (rig.nicctl.folder / "descriptors").read_text()
    assert "pipe:" in descriptors and "memfd:" not in descriptors


def test_a_capture_under_nohup_outlasts_its_terminal(rig, tmp_path):
    with held_up_capture(rig, tmp_path, "nohup") as process:
        process.send_signal(signal.SIGHUP)
        rig.skip(6)
        assert "It holds no key." in process.communicate()[0] and process.returncode == 0
    assert [path.name for path in tmp_path.iterdir()] == ["node.tar.gz"]


def test_a_bad_file_name_gets_one_line(rig):
    (rig.tools / "link").symlink_to("elsewhere")
    for words, status, cause in [([], 2, "the name of one file"), ([rig.tools / "link"], 2, "not a plain file"),
                                 ([rig.tools / "no/node.tar.gz"], 1, "No such file or directory")]:
        result = run_capture(rig, *words)
        assert (result.returncode, result.stdout, result.stderr.count("\n")) == (status, "", 1)
        assert cause in result.stderr


def pack(path, changes=None, **members):
    manifest = {"version": 1, "flags": {"exclude": []},
                **dict.fromkeys(["files", "links", "entries", "mads", "ethtool", "netlink", "nicctl"], {})}
    with tarfile.open(path, "w:gz") as archive:
        for name, data in {"capture.json": json.dumps(manifest | (changes or {})).encode(), **members}.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return path


@pytest.mark.parametrize("changes, cause", [
    ({"version": 2}, "version 2"),
    ({"files": {"/sys/class/../../../outside": "x"}}, "has the name"),
    ({"files": {"/outside": "x"}}, "has the path"),
    ({"ethtool": {"../../outside": {"names": [], "values": []}}}, "has the name"),
    ({"nicctl": {"../nicctl": {}}}, "has the name"),
    ({"mads": None, "files": {"/sys/class/infiniband_mad/umad0/port": "1"}}, "damaged"),
    ({"flags": {"exclude": ["a\0"]}}, "has the name"),
    ({"flags": {"exclude": [], "settings": ["--nicctl=/bin/sh"]}}, "has the name"),
    ({"links": {f"/sys/class/{n}" + "/a" * 20: "b/" * 30 for n in range(3000)}}, "more than 100000"),
    ({"netlink": dict.fromkeys(map(str, range(5000)), {})}, "more than 4096"),
])
def test_a_replay_refuses_what_no_capture_has(rig, changes, cause):
    with pytest.raises(capture.Refused, match=cause):
        replay(pack(rig.tools / "odd.tar.gz", changes), rig.node, rig.nicctl)


def test_a_replay_names_the_member_that_an_archive_lacks(rig):
    runs = {"show card -j": {"output": "nicctl-7.txt", "status": 0}}
    with pytest.raises(capture.Refused, match="the archive lacks its member nicctl-7.txt"):
        replay(pack(rig.tools / "odd.tar.gz", {"nicctl": runs}), rig.node, rig.nicctl)


def test_output_that_a_capture_left_out_is_not_replayed_as_empty(rig):
    runs = {"show card -j": {"error": errno.EFBIG, "status": 0, "stderr": ""}}
    replay(pack(rig.tools / "odd.tar.gz", {"nicctl": runs}), rig.node, rig.nicctl)
    result = subprocess.run([rig.nicctl.path, "show", "card", "-j"], text=True, capture_output=True)
    assert (result.returncode, result.stderr) == (1, "The capture left out this output, for its size")


def test_members_that_overlap_count_each_time(tmp_path):
    with tarfile.open(tmp_path / "odd.tar", "w", pax_headers={"size": str(1 << 20)}) as archive:
        for number in range(200):
            archive.addfile(tarfile.TarInfo(str(number)))
        archive.fileobj.write(bytes(2 << 20))
    with pytest.raises(capture.Refused, match="more than 128 MiB"):
        capture.read(tmp_path / "odd.tar")


def test_an_error_of_nicctl_keeps_its_lines(rig):
    rig.nicctl.install()
    rig.nicctl.misbehave("printf 'no\\nfirmware' >&2; exit 3")
    assert capture.read(captured(rig))[0]["nicctl"]["show card -j"] == {"status": 3, "stderr": "no\nfirmware"}


def test_a_replay_writes_only_in_its_folder_and_runs_nothing(rig, tmp_path):
    script = f"touch {tmp_path}/ran\n"
    changes = {"links": {"/sys/class/net/out": str(tmp_path)}, "files": {"/sys/class/net/out/written": "x"},
               "nicctl": {"show card -j": {"output": "all.sh", "stderr": f"$({script})", "status": 0}},
               "flags": {"exclude": [], "nicctl": "/bin/sh", "clear-full-counters": True}}
    members = {"all.sh": script.encode(), f"{tmp_path}/member": b"x"}
    _, flags = replay(pack(rig.tools / "odd.tar.gz", changes, **members), rig.node, rig.nicctl)
    assert subprocess.run([rig.nicctl.path, "show", "card", "-j"], text=True, capture_output=True).stdout == script
    assert flags == [] and list(tmp_path.iterdir()) == []


def test_the_demo_replays_the_sample_and_refuses_a_capture_that_is_too_large_or_cut_off(tmp_path):
    def demo(path):
        return subprocess.run(["/usr/bin/python3", "-B", TOP / "tests/demo.py", "--replay", path], text=True,
                              capture_output=True)
    shown = demo(TOP / "tests/captures/simulated-1.tar.gz").stdout
    assert re.search(r"^mlx5_3/1 +active +200 ", shown, re.M) and "nothing from the node's daemon" in shown
    (tmp_path / "large").write_bytes(gzip.compress(bytes(1 << 20)) * 4000)
    (tmp_path / "cut").write_bytes(CAPTURES[0].read_bytes()[:2000])
    for name, cause in ("large", "more than 128 MiB"), ("cut", "not a whole .tar.gz"), ("absent", "No such file"):
        result = demo(tmp_path / name)
        assert (result.returncode, result.stderr.count("\n")) == (1, 1) and cause in result.stderr
