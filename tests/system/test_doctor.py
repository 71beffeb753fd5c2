"""`fabric-snmpd doctor` against a real snmpd: each fault is named, and each printed cure works."""
import os
import re
import shutil
import signal
import socket
import subprocess
from pathlib import Path

import pytest

from harness import mibs
from harness.daemon import HUNG_S, SANITIZERS
from harness.paths import DAEMON, TOP
from harness.snmpd import V2C, V3, free_port
from harness.waiting import eventually
from sim.node import Device
from sim.ports import DOWN, EthernetPort

NARROW = ("-v2c", "-c", "narrow")
STOCK_VIEW = """
    view {0} included .1.3.6.1.2.1.1
    rocommunity narrow 127.0.0.1 -V {0}
"""
OPA_ROOT = ".1.3.6.1.4.1.8072.9999.9999.7"


class Report:
    def __init__(self, result):
        self.status, self.text, self.errors = result.returncode, result.stdout, result.stderr
        self.findings = re.findall(r"^(ok|skip|warn|FAIL) +([a-z ]+): (.*)$", self.text, re.M)
        self.quoted = re.findall(r"^ {10}(.*)$", self.text, re.M)
        print(self.text, self.errors)

    def marked(self, mark):
        """The text of each check's finding of this kind."""
        return {check: text for found, check, text in self.findings if found == mark}


def command(rig, *words):
    return rig.node.command(DAEMON, "doctor", *rig.flags(), *words)


def environment(rig, **more):
    return {**rig.snmpd.environment, **SANITIZERS, **more}


def doctor(rig, *words, **variables):
    report = Report(subprocess.run(command(rig, *words), text=True, capture_output=True, timeout=HUNG_S,
                                   env=environment(rig, **variables)))
    if report.status != 2:
        assert (report.status, report.errors) == (1 if report.marked("FAIL") else 0, "")
    return report


def ask(rig, credentials, *words, **variables):
    return doctor(rig, *words, *credentials, rig.snmpd.address, **variables)


def v3_with(flag, value):
    return [value if before == flag else word for before, word in zip(("", *V3), V3)]


def restart_snmpd(rig, more_config):
    rig.snmpd.stop()
    rig.snmpd.extra_config += "\n" + more_config
    rig.snmpd.start()


@pytest.mark.parametrize("credentials", [V2C, V3, ("-c", "public")], ids=["v2c", "v3", "community alone"])
def test_a_healthy_node_passes_every_check(rig, credentials):
    rig.node.add_hca()
    rig.node.add_hfi()
    rig.nicctl.add_card()
    rig.nicctl.publish()
    rig.start()
    rig.expect("mlx5_0/1", fabPortCounterSource=mibs.FROM_MAD)
    passed = ask(rig, credentials).marked("ok")
    assert set(passed) - {"names"} == {"daemon", "ports collector", "nic collector", "qp collector",
                                       "modules collector",
                                       "devices", "umad", "nicctl", "health", "memory", "subnet", "agentx",
                                       "registration", "snmp", "view"}
    assert "own tree, MELLANOX-IF-VPI-MIB, ifTable, ifXTable" in passed["view"]


def test_it_sends_no_mad_runs_no_nicctl_and_writes_nothing(rig):
    port = rig.node.add_hca()
    rig.nicctl.publish()
    rig.snmpd.start()
    persistent = rig.folder / "persistent"
    report = ask(rig, V3, SNMP_PERSISTENT_DIR=str(persistent))
    eventually(lambda: port.opens == 1 and port.open_now == 0)
    assert (port.requests, rig.nicctl.calls()) == ([], [])
    assert not persistent.exists() and not rig.run_dir.exists()
    assert list(report.marked("FAIL")) == ["daemon"] and "systemctl enable --now fabric-snmpd" in report.quoted


@pytest.mark.parametrize("view", ["systemonly", "systemview"])
def test_the_lines_printed_for_a_stock_view_cure_it(rig, view):
    rig.node.add_hca()
    rig.snmpd.extra_config = STOCK_VIEW.format(view)
    rig.start("--opa-stat-root", OPA_ROOT)
    rig.expect("mlx5_0/1", ifType=199)
    report = ask(rig, NARROW, "--opa-stat-root", OPA_ROOT)
    assert report.marked("FAIL") == {"view": "snmpd's view for these credentials hides fabric-snmpd's own tree, "
                                             "MELLANOX-IF-VPI-MIB, OPA-STAT-MIB, ifTable, ifXTable"}

    restart_snmpd(rig, "\n".join(line for line in report.quoted if line.startswith(f"view {view} ")))
    assert ask(rig, NARROW, "--opa-stat-root", OPA_ROOT).status == 0
    for table in "fabPortTable", "mellanoxIfVPITable", "opaPortStatTable", "ifXTable", mibs.arcs(OPA_ROOT):
        assert rig.snmpd.walk(table, credentials=NARROW).keys() >= {next(iter(rig.snmpd.walk(table)))}


def test_only_what_is_hidden_is_named(rig):
    rig.node.add_hca()
    rig.snmpd.extra_config = STOCK_VIEW.format("v") + "view v included .1.3.6.1.4.1\nview v included .1.3.6.1.2.1.2"
    rig.start()
    rig.expect("mlx5_0/1", ifType=199)
    report = ask(rig, NARROW)
    assert report.marked("FAIL")["view"].endswith("hides ifXTable")
    assert [line for line in report.quoted if "systemonly" in line] == ["view systemonly included .1.3.6.1.2.1.31"]
    assert ask(rig, NARROW, "--no-if-mib").status == 0


def test_the_example_configuration_grants_nobody_until_it_is_edited(rig):
    rig.node.add_hca()
    example = (TOP / "packaging/snmpd.conf").read_text()
    user = "-v3 -l authPriv -u fabric -a SHA-256 -A AUTH_PASS_PHRASE -x AES -X PRIV_PASS_PHRASE".split()
    rig.snmpd.extra_config = example
    rig.start()
    assert "Unknown user name" in ask(rig, user).marked("FAIL")["snmp"]
    restart_snmpd(rig, "\n".join(re.findall(r"^#((?:createUser|rouser) .*)", example, re.M)))
    assert "ifXTable" in ask(rig, user).marked("ok")["view"]


@pytest.mark.parametrize("credentials, cause", [
    (("-v2c", "-c", "s3cret-community", "-t", "0.3"), "no answer from udp:127.0.0.1"),
    (v3_with("-A", "s3cret-phrase"), "Authentication failure"),
    ((*v3_with("-X", "s3cret-phrase"), "-t", "0.3"), "no answer|Decryption error"),
    (v3_with("-l", "authNoPriv"), "authorizationError"),
    (("-v1", "-c", "public"), "SNMPv1 cannot carry Counter64"),
])
def test_credentials_that_cannot_work_are_named_but_not_printed(rig, credentials, cause):
    rig.start()
    report = ask(rig, credentials)
    assert list(report.marked("FAIL")) == ["snmp"] and re.search(cause, report.marked("FAIL")["snmp"])
    assert not re.search("s3cret|auth-phrase|priv-phrase", report.text)


@pytest.mark.parametrize("words", [
    ("--community=s3cret",), ("-Zs3cret",), ("s3cret",), ("-v3", "-u", "x", "-l", "authNoPriv", "-A", "s3cret"),
    ("-c", "my", "s3cret", "127.0.0.1"), ("-c", "my", "unix:/no/s3cret"), ("-v9", "-c", "s3cret"), ("-c",), ("--json",),
    ("-c", "s3cret") * 40,
])
def test_a_mistake_in_the_flags_is_refused_without_quoting_a_secret(rig, words):
    report = doctor(rig, *words)
    assert (report.status, report.text) == (2, "") and report.errors and "s3cret" not in report.errors


def test_snmp_flags_are_for_doctor_alone():
    for words, status in ([], 2), (["status"], 3):
        assert subprocess.run([DAEMON, *words, "-c", "public"], env=SANITIZERS, timeout=HUNG_S).returncode == status


def test_a_secret_is_wiped_from_the_process_list(rig):
    words = command(rig, "-c", "s3cret", "-t", "60", f"127.0.0.1:{free_port()}")
    with subprocess.Popen(words, stdout=subprocess.PIPE, env=environment(rig)) as process:
        process.stdout.readline()
        listed = Path(f"/proc/{process.pid}/cmdline").read_text()
        process.kill()
    assert "doctor" in listed and "s3cret" not in listed


def test_credentials_can_come_from_snmp_conf(rig):
    rig.start()
    (rig.folder / "snmp.conf").write_text("defCommunity public\n")
    assert "view" in ask(rig, ["-v2c"], SNMPCONFPATH=str(rig.folder)).marked("ok")


def test_without_credentials_the_view_is_skipped_and_not_passed(rig):
    rig.start()
    report = doctor(rig)
    assert report.status == 0 and list(report.marked("skip")) == ["view"]


def test_a_missing_agentx_master_gets_the_lines_that_make_one(rig):
    rig.launch()
    eventually(lambda: rig.daemon.log("no AgentX connection"))
    report = doctor(rig)
    assert list(report.marked("FAIL")) == ["agentx"] and "registration" in report.marked("skip")
    assert {"master agentx", f"agentXSocket {rig.snmpd.agentx}"} <= set(report.quoted)


def test_agentx_over_tcp_is_probed(rig):
    rig.snmpd.agentx = f"tcp:127.0.0.1:{free_port(socket.SOCK_STREAM)}"
    assert "Connection refused" in doctor(rig).marked("FAIL")["agentx"]
    rig.start()
    assert {"agentx", "registration"} <= set(doctor(rig).marked("ok"))


def test_a_stopped_snmpd_is_found_though_its_socket_accepts(rig):
    rig.start()
    rig.snmpd.process.send_signal(signal.SIGSTOP)
    assert "stopped or stuck" in doctor(rig).marked("FAIL")["agentx"]


def test_a_daemon_on_another_socket_is_found(rig):
    rig.snmpd.start()
    rig.launch("--agentx-socket", rig.folder / "elsewhere")
    eventually(lambda: rig.daemon.log("no AgentX connection"))
    report = doctor(rig)
    assert "elsewhere" in report.marked("FAIL")["registration"] and "same --agentx-socket" in report.text


def test_a_refused_registration_is_not_blamed_on_the_view(rig):
    rig.start()
    second = ("--run-dir", rig.folder / "second")
    rig.launch(*second)
    eventually(lambda: rig.daemon.log("refused to register"))
    report = ask(rig, V2C, *second)
    assert list(report.marked("FAIL")) == ["registration"] and "view" in report.marked("skip")
    assert "refused to register .1.3.6.1.4.1.8072.9999.9999.199.1" in report.marked("FAIL")["registration"]


def test_empty_port_tables_are_explained(rig):
    assert "no port in /sys/class/infiniband" in doctor(rig).marked("warn")["devices"]
    port = rig.node.add_hca()
    assert "every RDMA port is left out" in doctor(rig, "--exclude", "mlx5_*").marked("warn")["devices"]
    assert port.opens == 0


def test_it_counts_the_ports_that_the_daemon_would_serve(rig):
    rig.node.add_roce()
    subfunction = Device(rig.node, "mlx5_2", "mlx5_core.sf", parent="mlx5_core.sf.2")
    subfunction.add_port(EthernetPort, netdev="sf0")
    subfunction.plug()
    assert doctor(rig).marked("ok")["devices"].startswith("RDMA ports: 1;")


def test_a_flag_that_does_nothing_is_logged_and_shown(rig):
    rig.node.add_hca()
    flags = "--exclude", "ib0", "--exclude", "10:00.0"
    daemon = rig.start(*flags)
    assert eventually(lambda: daemon.log("--exclude")) == ["fabric-snmpd: --exclude ib0 matches nothing on this node"]
    assert len(daemon.log(f"--nicctl {rig.nicctl.path} is not there")) == 1
    assert [text for _, check, text in doctor(rig, *flags).findings if check == "flags"] == [
        "--exclude ib0 matches no device that is here"]


def test_an_unwell_port_leads_to_status_and_a_node_without_a_disk_to_the_flags(rig):
    port = rig.node.add_hca()
    rig.state_dir = rig.folder / "in memory"
    rig.start()
    port.set_link(DOWN)
    rig.expect_node(mibs.DOWN)
    report = doctor(rig)
    assert "mlx5_0/1: link is down" in report.marked("warn")["health"] and "fabric-snmpd status" in report.quoted
    assert "is on no disk" in report.marked("warn")["memory"] and "--expect-ports" in report.text
    assert "memory" in doctor(rig, "--expect-rate", "*=400", "--expect-ports", "*=1").marked("ok")


def test_the_socket_is_tried_with_the_agents_own_privileges(rig):
    rig.snmpd.start()
    os.chmod(rig.snmpd.agentx, 0o060)
    report = doctor(rig)
    assert "no capability" in report.marked("FAIL")["agentx"] and "agentXPerms" in report.text


def test_a_missing_umad_module_is_named(rig):
    rig.node.add_roce()
    shutil.rmtree(rig.node.mad_class)
    assert doctor(rig).marked("ok")["umad"] == "no port needs it"
    rig.node.add_hca(with_umad=False)
    assert doctor(rig).marked("warn")["umad"] == "mlx5_0/1: no umad devices (modprobe ib_umad) (1 of 1 ports)"


def test_a_port_that_opens_but_gives_the_daemon_no_mad_is_named(rig):
    rig.node.add_hca()
    rig.node.add_hca("mlx5_1").misbehave = lambda request, reply: [request.timeout()]
    rig.start()
    rig.expect("mlx5_0/1", fabPortCounterSource=mibs.FROM_MAD)
    rig.expect("mlx5_1/1", fabPortCounterSource=mibs.FROM_SYSFS)
    assert re.match(r"mlx5_1/1: .* no MAD .*\(1 of 2 ports\)", doctor(rig).marked("warn")["umad"])


def test_nicctl_is_missed_only_beside_an_amd_nic(rig):
    assert "nicctl" in doctor(rig, "--nicctl", "/usr/sbin/nicctl").marked("ok")
    assert doctor(rig).marked("warn")["nicctl"] == f"--nicctl {rig.nicctl.path}: No such file or directory"
    rig.node.add_roce("ionic_0", "ionic")
    assert "has an AMD NIC" in doctor(rig).marked("warn")["nicctl"]
    rig.nicctl.install()
    os.chmod(rig.nicctl.path, 0o644)
    assert "not an executable" in doctor(rig).marked("FAIL")["nicctl"]


def test_a_failing_nicctl_is_quoted_as_printable_text(rig):
    rig.nicctl.publish()
    rig.nicctl.misbehave(r"printf 'driver \033[2Jmismatch\n' >&2; exit 1")
    rig.start()
    rig.expect_collector("nic", mibs.FAILING)
    assert "driver ?[2Jmismatch" in doctor(rig).marked("FAIL")["nic collector"]


def test_it_says_how_to_get_names_only_where_the_base_mibs_are_missing(rig):
    assert "apt install snmp-mibs-downloader" in doctor(rig, MIBDIRS=str(TOP / "mibs")).quoted
    assert "names" in doctor(rig, MIBDIRS=str(TOP / "build/base-mibs")).marked("ok")


def test_it_says_whether_the_node_can_watch_a_subnet(rig, watcher):
    rig.node.add_hfi()
    names = rig.tools / "names"
    names.write_text('0x1 "one"\nnonsense\n')
    watcher.start()
    report = doctor(rig, "--subnet", "mlx5_0", "--node-name-map", names)
    assert [text for mark, check, text in report.findings if (mark, check) == ("ok", "subnet")] == [
        "mlx5_0/1 can watch its subnet", "subnet 1, of 5 switches: watched through mlx5_0/1"]
    assert report.marked("warn")["name map"].endswith("passing over line 2") and report.status == 0
    assert "management P_Key" in doctor(rig, "--subnet", "hfi1_0").marked("FAIL")["subnet"]
    assert "matches a port" in doctor(rig, "--subnet", "ib0").marked("FAIL")["subnet"]
    watcher.own_port.set_pkeys(0x7FFF, 0)
    assert "limited member" in doctor(rig, "--subnet", "mlx5_0").marked("warn")["subnet"]
