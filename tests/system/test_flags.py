"""The command line, and starting on a node with nothing to serve."""
import os
import re
import socket
import shlex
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


def commands():
    names = re.findall(r"^  ([a-z]+) ", run("--help").stdout, re.M)
    assert {"status", "capture"} <= set(names)
    return names


def flags_of(*command):
    """Each flag of its --help, with its default if it has one."""
    entries = re.sub(r"\n {4,}", " ", run(*command, "--help").stdout)
    return dict(re.findall(r"^  (--[a-z-]+) .*?(?: \(([^ ]+)\))?$", entries, re.M))


def listed_flags():
    return {flag: default for command in [[], *zip(commands())] for flag, default in flags_of(*command).items()}


def test_each_command_has_its_own_help_with_examples_that_parse_within_80_columns():
    for command in [[], *zip(commands())]:
        result = run(*command, "--help")
        assert result.returncode == 0 and result.stdout.startswith(" ".join(["Usage: fabric-snmpd", *command, "["]))
        assert max(map(len, result.stdout.splitlines())) <= 80, command
        examples = re.findall(r"^  fabric-snmpd ([^|>\n]*)", result.stdout, re.M)
        assert examples, command
        for example in examples:
            assert run(*shlex.split(example), "--help").stdout == result.stdout, example
    assert "--json" in flags_of("status") and not {"--dot", "--qp-rows"} & flags_of("status").keys()


def test_the_manual_and_the_man_page_have_every_flag_and_its_default():
    table = {flag: default.strip("` ") for names, default in
             re.findall(r"^\| (`--.*?) \|(.*?)\|", (TOP / "docs/flags.md").read_text(), re.M)
             for flag in re.findall(r"--[a-z-]+", names)}
    page = (TOP / "packaging/fabric-snmpd.8.in").read_text().replace("\\-", "-")
    entries = {flag: body for heading, body in re.findall(r"^\.TP\n(.*)\n((?:(?!\.TP|\.SH).*\n)*)", page, re.M)
               for flag in re.findall(r"--[a-z-]+", heading)}
    listed = listed_flags()
    assert table.keys() == entries.keys() == listed.keys()
    for flag, default in listed.items():
        assert not default or table[flag] == default and default in entries[flag], flag


def complete(*words, cwd=None):
    script = """source "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _fabric_snmpd "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; printf '%s\\n' "${COMPREPLY[@]}" """
    return set(subprocess.check_output(["bash", "-c", script, TOP / "packaging/completion.bash", DAEMON, *words],
                                       text=True, env=SANITIZERS, cwd=cwd).splitlines()) - {""}


def test_the_completion_offers_each_command_its_own_flags():
    for command in [[], *zip(commands())]:
        assert complete(*command, "--") == flags_of(*command).keys()
    assert complete("") - complete("--") == set(commands())
    assert complete("d") == {"doctor"} and complete("doctor", "d") == set()
    assert complete("doctor", "-l", "authP") == {"authPriv"} and "-l" in complete("doctor", "-") - complete("-")
    assert complete("--qp-rows", "") == {"all"} and complete("--exclude", "") == set()


def test_the_completion_offers_names_and_the_shell_runs_none_of_them(watcher, tmp_path):
    nasty = "x$(touch a) `touch b`;'\"* {c,d} ~ e:f"
    watcher.net.nodes["leaf2"].description = nasty
    watcher.net.nodes["host5"].description = "--subnet mlx5_0"
    watcher.start()

    def offered(command, typed):
        return complete(command, "--run-dir", str(watcher.rig.run_dir), typed, cwd=tmp_path)
    assert offered("links", "LE") == {"leaf1", "leaf3"} and "leaf1/6" in offered("status", "leaf1/")
    assert offered("status", "m") == offered("forget", "m") == {"mlx5_0/1"} and offered("links", "m") == set()
    assert "host3" in offered("links", "") - offered("forget", "") and "--subnet" not in offered("links", "")
    word, = offered("links", "x")
    assert offered("links", word[:7]) == {word} and offered("links", "'x") == set()
    assert subprocess.check_output(["bash", "-c", f"printf %s {word}"], text=True, cwd=tmp_path) == nasty
    assert not list(tmp_path.iterdir())
    assert complete("status", "--run-dir", str(tmp_path), "") == set()


@pytest.mark.parametrize("arguments", [
    ["--bogus"], ["-z"], ["--run-dir"], ["--include-vfs=yes"], ["stray"], ["--json"], ["--run-dir", ""], ["--names"],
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


def test_after_two_hyphens_every_word_is_a_name(rig):
    rig.node.add_hca()
    rig.start()
    assert rig.status("--", "mlx5_0").returncode == 0
    assert "--json" in rig.status("--", "mlx5_0", "--json").stdout.splitlines()[0]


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


@pytest.mark.parametrize("value", ["nonsense=1", "symbol-errors", "symbol-errors=-1", "link-quality=6", "overruns=",
                                   "link-downs=5m", "boot-wait=25h"])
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
