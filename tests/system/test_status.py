"""`fabric-snmpd status`, and the demo that ends with it."""
import contextlib
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys

from harness import mibs
from harness.daemon import HUNG_S, SANITIZERS, is_running
from harness.paths import DAEMON, TOP
from harness.rig import DETAILS
from harness.waiting import eventually, has
from sim.cluster_node import BusyNode
from sim.modules import Qsfp
from sim.netlink import Dcb
from sim.ports import ACTIVE, DOWN


def test_it_exits_as_a_nagios_check_does_and_needs_no_snmpd(rig):
    def expect(status, first_line):
        def check():
            result = rig.status()
            assert (result.returncode, result.stderr) == (status, "") and result.stdout.startswith(first_line), result
            return rig.status("--json").returncode == status
        eventually(check)
    port = rig.node.add_hca()
    expect(3, "Fabric unknown: fabric-snmpd is not running")
    rig.launch()
    expect(0, "Fabric ok")
    assert rig.status("--bogus").returncode == subprocess.run([DAEMON, "--json", "status"]).returncode == 3
    port.set_link(ACTIVE, rate="200 Gb/sec (4X HDR)")
    expect(1, "Fabric degraded: mlx5_0/1: running at 200 Gb/s, was 400, to leaf1 port 7;")
    port.set_link(DOWN)
    expect(2, "Fabric down")
    port.set(SymbolErrorCounter=65535)
    port.set_link(ACTIVE, rate="400 Gb/sec (4X NDR)")
    expect(3, "Fabric unknown: mlx5_0/1: mellanoxIfVPISymbolErrorCounter is full")
    port.device.unplug()
    expect(2, "Fabric missing")
    rig.daemon.stop(signal.SIGKILL)
    expect(3, "Fabric unknown: fabric-snmpd is not running")
    assert json.loads(rig.status("--json").stdout)["fabHealth"] == "unknown"


def test_the_table_shows_each_port_in_natural_order_with_its_throughput(rig):
    with BusyNode(rig.node, rig.nicctl) as simulation:
        simulation.start()
        rig.node.add_hca("mlx5_10")
        rig.launch()

        def check():
            rows = {line.split()[0]: line.split()[1:] for line in rig.status().stdout.splitlines()[2:] if line}
            assert list(rows) == ["PORT", "hfi1_0/1", "ionic_0/1", "mlx5_0/1", "mlx5_1/1", "mlx5_2/1", "mlx5_3/1",
                                  "mlx5_10/1", "Notice:", "If", "COLLECTOR", "ports", "nic", "qp", "modules"]
            assert rows["mlx5_1/1"][:2] + rows["mlx5_1/1"][4:] == ["active", "400", "19", "ok", "-"]
            assert re.fullmatch(r"unused \d+ (s|min) no link since boot", " ".join(rows["mlx5_2/1"][5:]))
            return all(shown != "-" and abs(float(shown) / true - 1) < 0.15
                       for name, rates in simulation.gbps.items() for shown, true in zip(rows[name][2:4], rates))
        eventually(check, timeout=40)


def test_json_has_every_table_under_its_mib_names(rig):
    rig.node.add_hca().set(PortXmitPkts=2**64 - 2)
    rig.node.add_hfi().vls[0] = [1] * 14
    roce = rig.node.add_roce()
    roce.module = Qsfp(temperature=-5)
    rig.node.netlink.dcb[roce.netdev] = Dcb()
    roce.set(rx_err_lane_0_phy=1, rx_prio0_pause=1)
    rig.nicctl.add_card().lifs[0].set_qp(4)
    rig.nicctl.publish()
    rig.start()
    eventually(lambda: len(rig.snmpd.table("ifXTable").keys() & rig.indexes().values()) == 4)
    rig.rounds("nic", 3)
    document = json.loads(rig.status("--json").stdout)
    has(document, fabHealth="ok", fabPortCount=4, fabAmdQpCount=1)
    assert -5000 in [row.get("fabModuleTemperature") for row in document["fabModuleTable"]]
    tables = [name for name in mibs.oids() if re.fullmatch(r"(fab|opa|mellanox|if).*Table", name)]
    tables.remove("fabFanTable")
    assert sorted(name for name in document if name.endswith("Table")) == sorted(tables)
    for name in "Subnet", "Switch", "BadLink", "Event", "Notice", "Congestion":
        assert document.pop(f"fab{name}Table") == []
    for table in document.keys() & tables:
        walked = {oid for oid in rig.snmpd.walk(table) if not table.startswith("if") or oid[-1] >= 2**30}
        assert walked == {mibs.resolve(f"{name}.{row['index']}") for row in document[table] for name in row
                          if name != "index"} != set()
    has(document["opaPortStatTable"][0], portXmitPkts=2**64 - 2, linkQuality="unknown")
    assert document["fabAmdLifTable"][0]["fabAmdLifMacAddress"] == "04:90:81:01:00:00"


def test_the_demo_shows_each_table_and_can_be_kept_running():
    output = subprocess.run([sys.executable, TOP / "tests/demo.py", "--keep"], text=True, check=True,
                            capture_output=True, timeout=HUNG_S).stdout
    pid = int(re.search(r"kill (\d+)", output)[1])
    try:
        shown = output.partition("Still running")[0]
        assert "fabCollectorTable" in shown and "Fabric " in shown
        if "simulating" in shown:
            tables, _, story = shown.partition("$ fabric-snmpd status ")
            assert "no rows" not in tables and max(map(len, tables.splitlines())) <= 80 and "Rx light" in story
        walk = shlex.split(re.search(r"snmpwalk .*", output)[0])
        assert "fabCollectorName.1 = STRING: ports" in subprocess.check_output([*walk[:-1], "fabSnmpdMib"], text=True)
        pasted = re.search(r"fabric-snmpd\(\) .*", output)[0]
        result = subprocess.run(["bash", "-ec", f"{pasted}\nfabric-snmpd forget; fabric-snmpd events"], text=True,
                                capture_output=True)
        assert result.returncode == 0 and "/var/lib" not in result.stdout, result
        assert "simulating" not in shown or "mlx5_2/1: accepted as unused" in result.stdout
    finally:
        os.kill(pid, signal.SIGTERM)
    eventually(lambda: not is_running(pid))
    assert not os.path.exists(re.search(r"--run-dir (\S+)", output)[1])


def test_the_demo_gives_its_help_without_building(tmp_path):
    shutil.copytree(TOP / "scripts", tmp_path / "scripts")
    (tmp_path / "tests").symlink_to(TOP / "tests")
    (tmp_path / "scripts/lib.sh").write_text(f"PYTHON={sys.executable}\n")  # Nothing can be installed or built.
    assert "--keep" in subprocess.check_output([tmp_path / "scripts/demo", "--subnet", "--help"], text=True)


def test_a_named_port_gets_its_whole_story(rig):
    with BusyNode(rig.node, rig.nicctl) as simulation:
        simulation.start()
        rig.start(*DETAILS, "--nvidia-registers")
        simulation.hcas[0].slot.train((32, 4))

        def story():
            result = rig.status("MLX5_0")
            assert result.returncode == 1 and "Error rate  raw 1.2e-08, effective 0, over the last" in result.stdout
            return result.stdout
        first, blank, *lines = eventually(story).splitlines()
        assert first.startswith(f"{os.uname().nodename} mlx5_0/1 is degraded: the PCIe link of") and not blank
        has({line[:12].strip(): line[12:] for line in lines}, **{
            "Far end": "leaf1 port 12, a switch, GUID 0002:c903:00fa:0001",
            "Rx light": "-1.50, -1.75, -2.00, -2.25 dBm (limits -10 to 5)",
            "Module": "51 C (limits -10 to 80), 3.281 V",
            "Adapter": "NVIDIA ConnectX-7 HHHL Adapter card, part MCX75310AAS-NEAT, serial MT2310X01230, 58 C",
            "Firmware": "28.39.1002, board MT_0000000838, driver mlx5_core",
            "PCIe": "0000:10:00.0, NUMA node 1, 32 GT/s x4, at best 32 GT/s x16",
            "Recently": "no link-down and no error"})
        assert re.search(r"^Traffic     \d+\.\d\d Gb/s in, \d+\.\d\d Gb/s out$", "\n".join(lines), re.M)
        assert "Cable       NVIDIA, part MMA4Z00-NS400, serial MT2318FT00071, OSFP, optical, read" in "\n".join(lines)

        by_netdev, several, unknown = rig.status("en_mlx5_3"), rig.status("hfi*", "mlx5_[12]/1"), rig.status("mlx5_9")
        assert by_netdev.returncode == 0 and re.search(r"^Pauses +priority 3, paused 0.\d+% of", by_netdev.stdout, re.M)
        assert several.returncode == 0 and re.findall(r" (\S+/1) is ", several.stdout) == ["hfi1_0/1", "mlx5_1/1",
                                                                                           "mlx5_2/1"]
        assert (unknown.returncode, unknown.stdout.split(";")[0]) == (3, "Fabric unknown: mlx5_9 names no port")
        document = json.loads(rig.status("mlx5_3/1", "--json").stdout)
        assert [row["fabPortName"] for row in document["fabPortTable"]] == ["mlx5_3/1"]
        assert [row["fabLightRxPower"] for row in document["fabLightTable"]] == [-150, -175, -200, -225]


def facts(result):
    assert max(map(len, result.stdout.splitlines()[1:])) <= 100
    return {line[:12].strip(): line[12:] for line in re.sub(r"\n {12}", " ", result.stdout).splitlines()[2:]}


def expect_errors(tell, pattern, heading="Wire"):
    def check():
        told = facts(tell())
        assert re.fullmatch(pattern, told.get(heading, "")), told
        return True
    eventually(check)


def test_a_port_that_loses_packets_is_not_said_to_have_no_error(rig):
    discarding, full, roce = rig.node.add_hca("mlx5_0"), rig.node.add_hca("mlx5_1"), rig.node.add_roce("mlx5_2")
    discarding.set(PortXmitDiscards=15000, PortXmitWait=77)
    full.set(SymbolErrorCounter=65535)
    roce.set(rx_discards_phy=2**32 + 1)
    roce.set_roce(roce_adp_retrans=2000000, np_cnp_sent=1)
    rig.start()
    rig.rounds()
    has(facts(rig.status("mlx5_0")), Discarded="15000 packets out", Recently="no link-down",
        **{"Send wait": "77 ticks in all"})
    has(facts(rig.status("mlx5_1")), Recently="no link-down", Wire="not known, while a counter is full")
    has(facts(rig.status("mlx5_2")), Discarded="4294967297 packets in", RoCE="2000000 retransmissions",
        Congestion="1 CNP sent", Recently="no link-down")


def test_errors_since_the_link_came_up_outlast_a_restart(rig):
    port = rig.node.add_hca()
    port.set(SymbolErrorCounter=5000)
    rig.start()

    def tell():
        return rig.status("mlx5_0")
    expect_errors(tell, r"0 errors in the last \d+ s; 5000 before")
    port.set_link(DOWN)
    expect_errors(tell, "5000 errors in all")
    port.set_link(ACTIVE)
    expect_errors(tell, r"0 errors since the link came up \d+ s ago; 5000 before")
    rig.rounds()
    port.add(SymbolErrorCounter=3)
    expect_errors(tell, r"3 errors since the link came up \d+ s ago; 5000 before")
    rig.daemon.stop()
    port.add(SymbolErrorCounter=1)
    rig.start()
    expect_errors(tell, r"4 errors since the link came up \d+ s ago; 5000 before")


def test_a_terminal_gets_colour_unless_it_is_declined_and_the_first_line_never_does(rig):
    rig.node.add_hca()
    rig.start()
    rig.rounds()

    def on_terminal(**environment):
        ours, theirs = os.openpty()
        subprocess.run([DAEMON, "status", "--run-dir", rig.run_dir], stdout=theirs, env={**SANITIZERS, **environment},
                       timeout=HUNG_S)
        os.close(theirs)
        text = b""
        with open(ours, "rb", buffering=0) as terminal, contextlib.suppress(OSError):
            while part := terminal.read(4096):
                text += part
        return text.decode().splitlines()
    first, _, headings, row, *_ = on_terminal(TERM="xterm", NO_COLOR="")
    assert "\x1b" not in first and row.index("\x1b[32mok\x1b[0m") == headings.index("HEALTH")
    for declined in on_terminal(TERM="xterm", NO_COLOR="1"), on_terminal(TERM="dumb"):
        assert " ok " in declined[3] and "\x1b" not in "".join(declined)


def test_a_switchs_port_tells_the_errors_of_both_ends_since_a_bounce_that_only_its_counters_show(rig, watcher):
    watcher.start()
    rig.settle("subnet")

    def tell():
        return watcher.command("status", "leaf2/1")
    watcher.fabric.add("leaf2", 1, SymbolErrorCounter=5000, PortXmitWait=9)
    watcher.fabric.add("host3", 1, SymbolErrorCounter=70)
    expect_errors(tell, r"5000 errors in the last \d+ s; 0 before")
    expect_errors(tell, r"70 errors in the last \d+ s; 0 before", "Host's end")
    assert facts(tell())["Send wait"].endswith("ticks a second, 9 ticks in all")
    for end in "leaf2", "host3":
        watcher.fabric.add(end, 1, LinkDownedCounter=1)
    expect_errors(tell, r"0 errors since the link came up \d+ s ago; 5000 before")
    expect_errors(tell, r"0 errors since the link came up \d+ s ago; 70 before", "Host's end")
