"""The command line, and starting on a node with nothing to serve."""
import os
import re
import socket
import signal
import subprocess

import pytest

from harness import mibs
from harness.daemon import HUNG_S, SANITIZERS
from harness.paths import DAEMON, TOP
from harness.waiting import eventually


def run(*arguments):
    return subprocess.run([DAEMON, *arguments], text=True, capture_output=True, env=SANITIZERS, timeout=HUNG_S)


def test_help_and_version_exit_with_0():
    assert run("--version").stdout.startswith("fabric-snmpd 0.")
    result = run("--help")
    assert result.returncode == 0 and "--opa-stat-root" in result.stdout


def listed_flags():
    """Each flag of --help, with its default if it has one."""
    lines = re.findall(r"^  (--[a-z-]+) .*?(?: \(([^ ]+)\))?$", run("--help").stdout, re.M)
    assert len(lines) > 15
    return dict(lines)


def test_the_manual_and_the_man_page_have_every_flag_and_its_default():
    table = {flag: default.strip("` ") for names, default in
             re.findall(r"^\| (`--.*?) \|(.*?)\|", (TOP / "docs/flags.md").read_text(), re.M)
             for flag in re.findall(r"--[a-z-]+", names)}
    page = (TOP / "packaging/fabric-snmpd.8.in").read_text().replace("\\-", "-")
    entries = {flag: body for heading, body in re.findall(r"^\.TP\n(.*)\n((?:(?!\.TP|\.SH).*\n)*)", page, re.M)
               for flag in re.findall(r"--[a-z-]+", heading)}
    assert table.keys() == entries.keys() == listed_flags().keys()
    for flag, default in listed_flags().items():
        assert not default or table[flag] == default and default in entries[flag], flag


def complete(*words):
    script = """source "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _fabric_snmpd "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
    return set(subprocess.check_output(["bash", "-c", script, TOP / "packaging/completion.bash", DAEMON, *words],
                                       text=True, env=SANITIZERS).split())


def test_the_completion_has_every_flag_and_command():
    assert complete("status", "--") | complete("--") <= listed_flags().keys()
    assert complete("status", "--") - complete("--") == {"--json"} and "--qp-rows" in complete("--")
    assert complete("d") == {"doctor"} and complete("status", "d") == set()
    assert complete("doctor", "-l", "authP") == {"authPriv"} and "-l" in complete("doctor", "-") - complete("-")
    assert complete("--qp-rows", "") == {"all"} and complete("--exclude", "") == set()


@pytest.mark.parametrize("arguments", [
    ["--bogus"], ["-z"], ["--run-dir"], ["--include-vfs=yes"], ["stray"], ["--json"], ["--run-dir", ""],
    ["--ports-interval", "0"], ["--ports-interval", "0.5"], ["--nic-interval", "-1"], ["--qp-interval", "soon"],
    ["--qp-interval", "1e99"], ["--qp-rows", "-1"], ["--qp-rows", "many"], ["--exclude", ""], ["--exclude", "a[1,"],
    ["--expect-rate", "400"], ["--expect-rate", "mlx5_0=fast"], ["--expect-rate", "mlx5_0=400000"],
    ["--nicctl", "nicctl"], ["--opa-stat-root", "opaStatMib"], ["--opa-stat-root", "1.3.6.4294967296"],
    ["--opa-stat-root", ".1.3.6.1.4.1"], ["--opa-stat-root", "1.3..6"], ["--qp-rows", "two\nlines"],
], ids=" ".join)
def test_a_mistake_exits_with_2_and_one_line_that_names_it(arguments):
    result = run(*arguments, *(["--help"] if len(arguments) == 2 else []))
    assert result.returncode == 2 and result.stdout == ""
    assert len(result.stderr.splitlines()) == 1 and arguments[0].partition("=")[0] in result.stderr


def test_values_are_taken_as_people_type_them(rig):
    rig.node.add_hca("mlx5_0")
    rig.node.add_hca("mlx5_1")
    rig.node.add_hca("mlx5_2")
    rig.start("--ports-interval=2s", "--qp-rows", "ALL", "--expect-rate", "*=100", "--expect-rate", "MLX5_0 = 400 Gb/s",
              "--expect-rate=mlx5_1/1=2.5G", "--exclude", "mlx5_[2,3]", "--nic-interval", "1m")
    rig.expect("mlx5_0/1", fabPortExpectedRate=400000)
    rig.expect("mlx5_1/1", fabPortExpectedRate=2500)
    assert sorted(rig.indexes()) == ["mlx5_0/1", "mlx5_1/1"]
    assert rig.row("fabCollectorTable", "ports")["fabCollectorInterval"] == 2


def test_a_node_without_hardware_is_quiet_and_has_empty_tables(rig):
    rig.node.rdma_class.rmdir()
    daemon = rig.start()
    rig.rounds()
    served = {mibs.names()[oid[:-1]] for oid in rig.snmpd.walk(mibs.ROOT)}
    assert {name for name in served if not name.startswith("fabCollector")} == {
        "fabHealth", "fabHealthReason", "fabPortCount", "fabVersion", "fabUnservedDevices", "fabHealthCause"}
    assert rig.snmpd.walk("mellanoxIfVPITable") == {}
    assert list(rig.snmpd.walk("fabCollectorState").values()) == [mibs.NO_HARDWARE] * 4
    assert rig.snmpd.get("fabHealth.0") == mibs.OK
    assert sorted(daemon.children()) == ["agent", "modules", "ports"]
    assert daemon.stop() == 0 and daemon.log() == []


def test_systemd_is_told_of_readiness_and_of_life(rig):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(rig.folder / "notify"))
        systemd.settimeout(HUNG_S)
        rig.launch(environment={"NOTIFY_SOCKET": str(rig.folder / "notify"), "WATCHDOG_USEC": "400000"})
        assert [systemd.recv(100) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]


def test_a_relative_run_directory_is_created_with_its_parents(rig):
    rig.launch("--run-dir", "a/b/run", cwd=rig.folder)
    eventually(lambda: os.path.exists(rig.folder / "a/b/run/ports.snapshot"))


@pytest.mark.parametrize("value", ["nonsense=1", "symbol-errors", "symbol-errors=-1", "link-quality=6", "overruns="])
def test_a_bad_limit_exits_with_2_and_lists_the_names_that_the_manual_has(value):
    result = run("--limit", value)
    names = result.stderr.strip().partition("the names are ")[2].split(", ")
    documented = re.findall(r"^\| `([a-z-]+)` \|", (TOP / "docs/health.md").read_text(), re.M)
    assert result.returncode == 2 and names == documented


def test_a_sighup_leaves_the_daemon_running(rig):
    daemon = rig.start()
    daemon.process.send_signal(signal.SIGHUP)
    eventually(lambda: daemon.log("SIGHUP"))
    rig.rounds()
    assert daemon.process.poll() is None
