"""The packages and the unit under real systemd, beside Debian's own snmpd unit and stock configuration."""
import json
import re
import shutil
import time

import pytest

from container import UNIT, Container, ServiceWatcher
from harness import mibs
from harness.paths import TOP
from harness.rig import FAST
from harness.snmpd import V2C
from harness.waiting import eventually
from sim import nicctl as amd
from sim.fabric import FakeFabric
from sim.files import put
from sim.ibnet import fat_tree
from sim.ports import ACTIVE, DOWN
from tools import package, run

FLAGS_FILE = "/etc/default/fabric-snmpd"
TREES = "fabric-snmpd's own tree, MELLANOX-IF-VPI-MIB, ifTable, ifXTable"
VIEW_FILE = "/etc/snmp/snmpd.conf.d/fabric-snmpd.conf"
AS_NOBODY = "setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", "/usr/sbin/fabric-snmpd"


@pytest.fixture(scope="module")
def booted(tmp_path_factory):
    with Container(tmp_path_factory.mktemp("container")) as box:
        box.hca, box.hfi, box.roce = box.node.add_hca(), box.node.add_hfi(), box.node.add_roce()
        box.card = box.nicctl.add_card()
        box.card.lifs[0].set_qp(4, {amd.QP_BYTES: 4096})
        box.nicctl.publish()
        yield box.boot()


@pytest.fixture
def box(booted):
    """The container with no fabric-snmpd in it, and a stock snmpd."""
    booted.since = time.time()
    booted.simulate()
    shutil.copy(booted.nicctl.path, booted.path("/usr/sbin/nicctl"))
    yield booted
    print(booted.journal())
    booted.run("dpkg", "--purge", "fabric-snmpd")
    booted.run("rm", "-rf", f"/etc/systemd/system/{UNIT}.d", VIEW_FILE)
    restart_snmpd(booted)
    booted.nicctl.misbehave(None)
    booted.snmpd.highest.clear()


@pytest.fixture
def serving(box, deb):
    box.run("dpkg", "--install", box.share(deb))
    return serve(box)


def restart_snmpd(box):
    # Tests come faster than systemd's limit on starts.
    box.run("systemctl", "reset-failed")
    box.run("systemctl", "restart", "snmpd")


def set_flags(box, *flags):
    put(box.path(FLAGS_FILE), f'FABRIC_SNMPD_OPTIONS="{" ".join(flags)}"')


def serve(box, collectors=4):
    set_flags(box, *FAST)
    put(box.path(VIEW_FILE), "view systemonly included .1")
    restart_snmpd(box)
    box.run("systemctl", "enable", "--now", "fabric-snmpd")
    eventually(lambda: list(box.snmpd.walk("fabCollectorState").values()) == [mibs.COLLECTOR_OK] * collectors)
    return box


def open_switches_to_the_harness(box):
    """Gives snmpd the lines that `switches --set-up v3` prints, with the harness's user in them."""
    lines = box.command("switches", "--set-up", "v3")
    for printed, own in (("#createUser fabric", "createUser monitor"), ("rouser fabric", "rouser monitor"),
                         ("AUTH_PASS_PHRASE", "auth-phrase"), ("PRIV_PASS_PHRASE", "priv-phrase")):
        lines = lines.replace(printed, own)
    put(box.path(VIEW_FILE), lines + "view systemonly included .1", 0o600)
    restart_snmpd(box)


def port_cell(box, name, descriptor):
    index = {found: oid[-1] for oid, found in box.snmpd.walk("fabPortName").items()}[name]
    return box.snmpd.get(f"{descriptor}.{index}")


def expect_sent(box, words):
    """Waits for the HCA's total. The harness fails at once if it reads one that has fallen."""
    eventually(lambda: port_cell(box, "mlx5_0/1", "ifHCOutOctets") == 4 * words)


def outgrow_hardware(box):
    """Clears the HCA under the daemon, so that only the run directory knows the total. Returns that."""
    before = box.hca.counters["PortXmitData"] + 10**6
    box.hca.set(PortXmitData=before)
    expect_sent(box, before)
    box.hca.set(PortXmitData=5)
    expect_sent(box, before + 5)
    return before + 5


def expect_totals_carried_on(box, total, old_pid):
    eventually(lambda: box.show("MainPID") not in (old_pid, "0") and box.show("ActiveState") == "active")
    box.hca.add(PortXmitData=7)
    expect_sent(box, total + 7)


def snmp_configuration(box):
    return {path: path.read_bytes() for path in box.path("/etc/snmp").rglob("*") if path.is_file()}


def test_from_the_package_to_a_walk_by_following_doctor(box, deb):
    stock = snmp_configuration(box)
    box.run("dpkg", "--install", box.share(deb))
    assert snmp_configuration(box) == stock
    assert (box.show("ActiveState"), box.show("UnitFileState")) == ("inactive", "disabled")
    assert "systemctl enable --now fabric-snmpd" in box.doctor(status=1)

    box.run("systemctl", "enable", "--now", "fabric-snmpd")
    report = box.doctor(*V2C, status=1)
    assert re.findall(r"^FAIL +(.*)", report, re.M) == [
        "view: snmpd's view for these credentials hides " + TREES]
    assert box.snmpd.walk(mibs.ROOT) == {} and box.snmpd.walk("ifXTable") == {}

    path, lines = re.search(r"On Debian, put this in (\S+):\n((?: {10}.*\n)+)", report).groups()
    put(box.path(path), lines)
    box.run(*re.search(r"Then:\n +(.*)", report)[1].split())
    report = box.doctor(*V2C)
    assert {"mlx5_0/1", "mlx5_1/1", "hfi1_0/1"} <= set(box.snmpd.walk("ifName").values())
    assert box.snmpd.walk("opaPortStatTable") and box.snmpd.walk("mellanoxIfVPITable")

    # The three modules stand in for snmp-mibs-downloader, which is not in Debian's main archive.
    shutil.copytree(TOP / "build/base-mibs", box.path("/root/.snmp/mibs"))
    walk = re.search(r"snmpwalk .*", report)[0].replace("CREDENTIALS", " ".join(V2C))
    assert re.search(r"FABRIC-SNMPD-MIB::fabPortName\.\d+ = STRING: mlx5_0/1", box.run(*walk.split()))


def test_the_example_gives_an_snmpv3_user_the_trees_and_public_nothing(serving):
    example = serving.path("/usr/share/fabric-snmpd/examples/snmpd.conf").read_text()
    put(serving.path(VIEW_FILE), re.sub(r"^#(createUser|rouser)", r"\1", example, flags=re.M), 0o600)
    restart_snmpd(serving)
    user = "-v3 -l authPriv -u fabric -a SHA-256 -A AUTH_PASS_PHRASE -x AES -X PRIV_PASS_PHRASE".split()
    assert f"can read {TREES}" in serving.doctor(*user)
    assert serving.snmpd.walk(mibs.ROOT) == {}


def expect_ports_read(box):
    box.roce.add(rx_bytes_phy=1234)
    eventually(lambda: port_cell(box, "mlx5_1/1", "ifHCInOctets") == box.roce.counters["rx_bytes_phy"])
    for name in "mlx5_0/1", "hfi1_0/1":
        eventually(lambda: port_cell(box, name, "fabPortCounterSource") == mibs.FROM_MAD)
    box.hca.add(PortXmitData=1000)
    expect_sent(box, box.hca.counters["PortXmitData"])


def test_every_collector_works_inside_the_sandbox(serving):
    expect_ports_read(serving)
    serving.card.counters["octets_rx_ok"] = 777
    serving.nicctl.publish()
    eventually(lambda: list(serving.snmpd.walk("fabAmdPortOctetsRxOk").values()) == [777])
    assert list(serving.snmpd.walk("fabAmdQpReqTxBytes").values()) == [4096]
    processes = serving.processes()
    for role in "agent", "ports":
        assert [int(processes[role][kind], 16) for kind in ("CapEff", "CapBnd")] == [0, 0]
    assert int(processes["modules"]["CapEff"], 16) == 1 << 12
    assert "MT2245FT01234" in serving.run("/usr/bin/fabric-snmpd", "status", "mlx5_1")
    assert "7 runs of nicctl" in serving.run("env", *serving.simulation(), "fabric-snmpd", "capture", "/root/n.tar.gz")
    nice = {role: int(serving.run("ps", "-o", "nice=", processes[role]["Pid"])) for role in processes}
    assert nice["agent"] == nice["ports"] < nice["nic"] == nice["qp"] == 10


def test_the_sandbox_leaves_nicctl_the_devices_and_little_else(serving):
    # The fake node's umad devices are sockets, so a node with /dev/null's numbers shows that real ones are in reach.
    serving.run("mkdir", "-p", "/dev/infiniband")
    serving.run("mknod", "/dev/infiniband/probe", "c", "1", "3")
    serving.run("touch", "/root/private")
    attempts = {"device": "test -c /dev/infiniband/probe && : >/dev/infiniband/probe", "log": "touch /var/log/probe",
                "etc": "touch /etc/probe", "usr": "touch /usr/probe", "opt": "touch /opt/probe",
                "home": "cat /root/private", "mount": "mount -t tmpfs none /var/tmp && umount /var/tmp",
                "namespace": "unshare --uts true"}
    results = serving.nicctl.folder / "results"
    lines = [f"({command}) >/dev/null 2>&1 && echo {name}" for name, command in attempts.items()]
    serving.nicctl.misbehave("{\n" + "\n".join(lines) + f"\n}} >{results}.$$; mv {results}.$$ {results}")
    eventually(results.exists)
    assert results.read_text().split() == ["device", "log"]

    # The manual's way out of the sandbox, which also shows that each attempt can succeed.
    serving.drop_in("lifted", re.search(r"```ini\n(.*?)```", (TOP / "docs/troubleshooting.md").read_text(), re.S)[1])
    serving.run("systemctl", "restart", "fabric-snmpd")
    eventually(lambda: results.read_text().split() == list(attempts))


def test_the_tighter_drop_in_and_pinning_work_without_nicctl(serving):
    serving.run("rm", "/usr/sbin/nicctl", "/run/fabric-snmpd/nic.snapshot")
    serving.drop_in("tight", serving.path("/usr/share/fabric-snmpd/examples/without-nicctl.conf").read_text())
    cpu = re.match(r"\d+", serving.processes()["agent"]["Cpus_allowed_list"])[0]
    serving.drop_in("cpus", f"[Service]\nCPUAffinity={cpu}")
    serving.run("systemctl", "restart", "fabric-snmpd")
    expect_ports_read(serving)
    assert serving.show("CapabilityBoundingSet") == "cap_setpcap cap_net_admin cap_net_raw"
    assert {serving.processes()[role]["Cpus_allowed_list"] for role in ("agent", "ports")} == {cpu}


@pytest.fixture
def service_watcher(box):
    """The node gains mlx5_2, on leaf1. Each leaf has a host on its port 1, and the spines on 2 and 3."""
    watcher = ServiceWatcher(box, fat_tree(leaves=2, spines=2, hosts=1, radix=4))
    watcher.fabric = FakeFabric(box.node, watcher.net)
    port = watcher.fabric.attach("host1", "mlx5_2")
    yield watcher
    port.device.lose()


@pytest.mark.parametrize("is_tight", [False, True], ids=["unit", "without-nicctl"])
def test_a_subnet_is_watched_from_inside_the_sandbox(box, deb, service_watcher, is_tight):
    watcher, state_dir = service_watcher, box.path("/var/lib/fabric-snmpd")
    box.run("dpkg", "--install", box.share(deb))
    if is_tight:
        box.run("rm", "/usr/sbin/nicctl")
        box.drop_in("tight", box.path("/usr/share/fabric-snmpd/examples/without-nicctl.conf").read_text())
    watcher.fabric.add("leaf2", 1, PortXmitData=1000)
    set_flags(box, *FAST, "--subnet", "mlx5_2", "--subnet-interval", "1", "--limit", "boot-wait=off")
    box.run("systemctl", "enable", "--now", "fabric-snmpd")
    eventually(lambda: len(watcher.links("--all")) == 6)
    assert box.show("MemoryDenyWriteExecute") == ("yes" if is_tight else "no")
    process = box.processes()["subnet"]
    assert (int(process["CapEff"], 16), int(process["CapBnd"], 16), process["Seccomp"]) == (0, 0, "2")

    open_switches_to_the_harness(box)
    watcher.fabric.unlink("leaf2", 3)
    watcher.wait_for_contexts()
    assert {watcher.get(name, "sysName.0") for name in watcher.switches()} == {"leaf1", "leaf2", "spine1", "spine2"}
    watcher.expect("leaf2", 1, ifHCOutOctets=4000)
    watcher.expect("leaf2", 3, fabPortHealth=mibs.DOWN)

    assert re.search(r"^down +leaf2 port 3 +spine2 port 2 ", box.run(*AS_NOBODY, "links", status=2), re.M)
    eventually(lambda: "down: link is down" in box.run(*AS_NOBODY, "events", "leaf2/3"))
    assert "leaf2" in (state_dir / "events.jsonl").read_text()
    remembered = json.loads((state_dir / "subnet.json").read_text())["switches"]
    assert {switch["name"] for switch in remembered} == set(watcher.net.names("switch"))
    assert box.show("NRestarts") == "0" and box.node.violations == []


def test_a_killed_daemon_is_restarted_with_its_totals(serving):
    total, pid = outgrow_hardware(serving), serving.show("MainPID")
    serving.run("kill", "-KILL", pid)
    expect_totals_carried_on(serving, total, pid)


def test_the_watchdog_replaces_a_hung_daemon_and_spares_a_sound_one(serving):
    assert serving.show("WatchdogUSec") == "30s"
    serving.drop_in("impatient", "[Service]\nWatchdogSec=3")
    serving.run("systemctl", "restart", "fabric-snmpd")
    pid, started_us = serving.show("MainPID"), int(serving.show("ExecMainStartTimestampMonotonic"))
    total = outgrow_hardware(serving)
    eventually(lambda: int(serving.show("WatchdogTimestampMonotonic")) > started_us + 4 * 10**6)
    assert serving.show("MainPID") == pid

    serving.run("kill", "-STOP", pid)
    expect_totals_carried_on(serving, total, pid)
    assert "Watchdog timeout" in serving.journal()


def test_an_upgrade_restarts_it_with_its_totals_and_flags(serving, tmp_path):
    newer = package(tmp_path, "DEB", "-R", "99.0")
    total, pid, flags = outgrow_hardware(serving), serving.show("MainPID"), serving.path(FLAGS_FILE).read_text()
    serving.run("dpkg", "--install", serving.share(newer))
    expect_totals_carried_on(serving, total, pid)
    assert serving.path(FLAGS_FILE).read_text() == flags and serving.show("UnitFileState") == "enabled"


def test_anyone_reads_the_history_a_removal_keeps_it_and_the_memory_and_a_purge_leaves_nothing(serving):
    memory = serving.path("/var/lib/fabric-snmpd/ports.json")
    eventually(memory.exists)
    assert "mlx5_0/1: accepted as ok" in serving.run("fabric-snmpd", "forget", "mlx5_0")
    serving.hca.set_link(DOWN)
    try:
        eventually(lambda: "mlx5_0/1  down: link is down" in serving.run(*AS_NOBODY, "events"))
    finally:
        serving.hca.set_link(ACTIVE)
    serving.run("dpkg", "--remove", "fabric-snmpd")
    assert memory.exists() and memory.with_name("events.jsonl").exists()
    serving.run("dpkg", "--purge", "fabric-snmpd")
    assert serving.run("pgrep", "fabric", status=1) == ""
    left = serving.run("find", "/etc", "/run", "/usr/share", "/usr/sbin", "/var/lib", "-maxdepth", "4",
                       "-name", "fabric-snmpd*")
    assert set(left.split()) == {VIEW_FILE, f"/etc/systemd/system/{UNIT}.d"}


def test_doctor_notices_an_snmpd_conf_that_includes_no_folder(serving):
    stock = serving.path("/etc/snmp/snmpd.conf").read_text()
    assert "includeDir" in stock
    put(serving.path(VIEW_FILE), "")
    restart_snmpd(serving)
    assert "includeDir" not in serving.doctor(*V2C, status=1)
    put(serving.path("/etc/snmp/snmpd.conf"), stock.replace("includeDir", "#includeDir"))
    try:
        assert "includeDir /etc/snmp/snmpd.conf.d" in serving.doctor(*V2C, status=1)
    finally:
        put(serving.path("/etc/snmp/snmpd.conf"), stock)


def test_a_bad_flag_is_not_retried_and_doctor_says_where_it_is(serving):
    set_flags(serving, "--qp-rows", "many")
    serving.run("systemctl", "restart", "fabric-snmpd", status=1)
    assert (serving.show("ActiveState"), serving.show("NRestarts")) == ("failed", "0")
    assert f"Correct it in {FLAGS_FILE}" in serving.doctor(status=1)
    eventually(lambda: "--qp-rows 'many'" in serving.journal())


def test_doctor_finds_the_flags_that_systemd_passes_over_and_no_others(serving):
    line = 'FABRIC_SNMPD_OPTIONS="--include-vfs"\n'
    lost = ["export " + line, "\ufeff" + line, line.replace("FABRIC_SNMPD_", ""), "--include-vfs\n",
            line + 'FABRIC_SNMPD_OPTIONS=""\n']
    taken = ["\ufeff# flags\r\nMIBS=\r\n " + line.replace("=", " = ").replace("\n", "\r\n"),
             line.replace('="', '="--no-far-end\n  ')]
    for data in [*map(str.encode, lost + taken), line.encode("utf-16")]:
        serving.path(FLAGS_FILE).write_bytes(data)
        serving.run("systemctl", "reset-failed")
        serving.run("systemctl", "restart", "fabric-snmpd")
        is_taken = b"--include-vfs" in serving.path(f"/proc/{serving.show('MainPID')}/cmdline").read_bytes()
        assert is_taken == (data in map(str.encode, taken)), data
        assert (f"line 1 of {FLAGS_FILE} sets nothing" in serving.doctor()) != is_taken, data


def test_doctor_finds_a_key_file_that_the_service_cannot_read(serving):
    for path, owner, problem in (("/root/keys", 0, "the service cannot read"), ("/etc/keys", 0, None),
                                 ("/etc/others-keys", 102, "the daemon cannot read")):
        put(serving.path(path), "0x0002c90300000100 0x00000000000000ff")
        serving.run("chown", str(owner), path)
        serving.run("chmod", "600", path)
        serving.since = time.time()
        set_flags(serving, *FAST, "--m-key-file", path)
        serving.run("systemctl", "restart", "fabric-snmpd")
        assert f"{problem or 'GUIDs in'} {path}" in serving.doctor(status=int(bool(problem)))
        eventually(lambda: (f"cannot read {path}" in serving.journal()) == bool(problem))


def test_doctor_judges_the_service_by_its_own_flags(serving):
    put(serving.path(VIEW_FILE), "agentXSocket tcp:127.0.0.1:705\nview systemonly included .1.3.6.1.4.1")
    restart_snmpd(serving)
    set_flags(serving, "--agentx-socket", "tcp:127.0.0.1:705", "--no-if-mib", "--exclude", "hfi1_*")
    assert f"{FLAGS_FILE} has changed since the service started" in serving.doctor(status=1)

    serving.run("systemctl", "restart", "fabric-snmpd")
    report = serving.doctor(*V2C)
    assert "snmpd answers at tcp:127.0.0.1:705" in report and "has changed" not in report
    assert "left out by flags or as VFs: 1" in report
    assert "left out by flags or as VFs: 2" in serving.doctor("--exclude", "mlx5_0")
    assert "tcp:" not in serving.doctor("--run-dir", "/run/another", status=1)


def test_the_rpm_scripts_restart_on_upgrade_and_stop_on_removal(box, rpm, tmp_path):
    """On Debian, so with its dependencies unchecked."""
    command = ("rpm", "--dbpath", "/var/tmp/rpm", "--nodeps")
    newer = package(tmp_path, "RPM", "-R", "99.0")
    assert run("rpm", "--query", "--queryformat", "%{VERSION}", newer) == "99.0"
    box.run(*command, "--install", box.share(rpm))
    assert box.show("ActiveState") == "inactive"
    total, pid = outgrow_hardware(serve(box)), box.show("MainPID")
    box.run(*command, "--upgrade", box.share(newer))
    expect_totals_carried_on(box, total, pid)
    assert " ".join(FAST) in box.path(FLAGS_FILE).read_text()
    box.run(*command, "--erase", "fabric-snmpd")
    assert box.run("pgrep", "fabric", status=1) == "" and box.show("LoadState") == "not-found"
