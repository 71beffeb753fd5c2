"""nms/prometheus, through Debian's snmp_exporter and its generator."""
import contextlib
import os
import re
import shutil
import socket
import subprocess
import urllib.request

import yaml

from harness.mibs import DEAD
from harness.paths import DAEMON, MIB_PATH, TOP
from harness.waiting import eventually
from sim import nicctl as amd
from sim.ports import ACTIVE, DOWN

FOLDER = TOP / "nms/prometheus"
HTTP = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def generate(folder):
    """Runs the generator on the folder's generator.yml."""
    result = subprocess.run(["prometheus-snmp-generator", "--fail-on-parse-errors", "generate"], cwd=folder, text=True,
                            capture_output=True, env={**os.environ, "MIBDIRS": f"{FOLDER / 'mibs'}:{MIB_PATH}"})
    assert result.returncode == 0 and "level=warn" not in result.stderr, result.stderr
    return folder / "snmp.yml"


class Scrape:
    def __init__(self, text):
        self.types = dict(re.findall(r"^# TYPE (\w+) (\w+)$", text, re.M))
        self.samples = [(name, dict(re.findall(r'(\w+)="((?:[^"\\]|\\.)*)"', labels)), float(value))
                        for name, labels, value in re.findall(r"^(\w+)(\{.*\})? (\S+)$", text, re.M)
                        if not name.startswith("snmp_")]

    def values(self, metric, by="fabPortName"):
        return {labels[by]: value for name, labels, value in self.samples if name == metric and labels[by]}

    def states(self, metric, by="fabPortName"):
        """The state that is set, in each state set."""
        return {labels.get(by): labels[metric] for name, labels, value in self.samples if name == metric and value}


@contextlib.contextmanager
def exporter(rig, config=FOLDER / "snmp.yml"):
    """Gives a function that scrapes a module."""
    # It inherits a socket that is listening already, so no other test can take the port.
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        process = subprocess.Popen(
            ["sh", "-c", 'LISTEN_PID=$$ LISTEN_FDS=1 exec "$@" 3<&0 </dev/null', "sh", "prometheus-snmp-exporter",
             "--web.systemd-socket", f"--config.file={config}"], stdin=listener)

    def scrape(module="fabric"):
        url = f"http://127.0.0.1:{port}/snmp?module={module}&target=127.0.0.1:{rig.snmpd.port}"
        with HTTP.open(url, timeout=60) as response:
            return Scrape(response.read().decode())
    try:
        yield scrape
    finally:
        process.kill()
        process.wait()


def test_the_module_is_what_the_generator_gives(tmp_path):
    shutil.copy(FOLDER / "generator.yml", tmp_path)
    is_current = generate(tmp_path).read_text() == (FOLDER / "snmp.yml").read_text()
    assert is_current, "nms/prometheus/snmp.yml is out of date: docs/prometheus.md shows how to generate it"


def test_ports_have_their_values_and_names(rig):
    hca, hfi, roce = rig.node.add_hca("mlx5_0"), rig.node.add_hfi(), rig.node.add_roce("mlx5_1", speed=200000)
    rig.node.add_hca("mlx5_2", state=DOWN, lid=0)
    hca.set(PortRcvData=10**12, PortXmitWait=77, SymbolErrorCounter=17, PortRcvErrors=2)
    hfi.set(portRcvData=3 * 10**12, portXmitWait=88, portRcvFECN=5)
    roce.set(rx_bytes_phy=5 * 10**12, rx_crc_errors_phy=4)
    roce.set_roce(np_cnp_sent=9)
    rig.start()
    with exporter(rig) as scrape:
        found = scrape()
        assert scrape("fabric_amd_qp").samples == []

    assert found.values("ifHCInOctets") == {"mlx5_0/1": 4e12, "hfi1_0/1": 24e12, "mlx5_1/1": 5e12, "mlx5_2/1": 0}
    assert found.values("ifInErrors") == {"mlx5_0/1": 2, "hfi1_0/1": 0, "mlx5_1/1": 4, "mlx5_2/1": 0}
    assert found.values("fabPortActiveRate") == {"mlx5_0/1": 4e5, "hfi1_0/1": 1e5, "mlx5_1/1": 2e5, "mlx5_2/1": 0}
    assert found.values("portXmitWait") == {"mlx5_0/1": 77, "hfi1_0/1": 88, "mlx5_2/1": 0}
    assert found.values("mellanoxIfVPISymbolErrorCounter") == {"mlx5_0/1": 17, "mlx5_1/1": 0, "mlx5_2/1": 0}
    assert found.values("portRcvFECN") == {"hfi1_0/1": 5}
    assert found.values("fabRoceCnpsSent") == {"mlx5_1/1": 9}
    assert found.states("fabPortHealth") == {"mlx5_0/1": "ok", "hfi1_0/1": "ok", "mlx5_1/1": "ok", "mlx5_2/1": "unused"}
    assert found.states("fabCollectorState", "fabCollectorName") == {"ports": "ok", "nic": "noHardware",
                                                                     "qp": "noHardware", "modules": "ok"}
    assert [found.types[name] for name in ("ifHCInOctets", "linkDowned", "fabPortActiveRate")] == [
        "counter", "counter", "gauge"]
    for name, labels, _ in found.samples:
        is_of_the_host = int(labels.get("ifIndex", 2**30)) < 2**30
        is_named = labels.get("ifName") if is_of_the_host else labels.get("fabPortName", labels.get("fabCollectorName"))
        assert is_named or name in ("fabHealth", "fabHealthReason", "fabPortCount", "fabVersion",
                                    "fabUnservedDevices"), (name, labels)


def test_amd_rows_have_their_values_and_names(rig):
    card = rig.nicctl.add_card(lifs=2)
    lif, other = card.lifs
    rig.node.add_roce("ionic_0", "ionic", card.eth_pci, netdev=lif.name)
    card.counters.update(octets_rx_ok=7 * 10**12)
    lif.counters.update(rx_unicast_bytes=1234)
    lif.set_qp(4, {amd.QP_BYTES: 100})
    lif.set_qp(5, {amd.QP_BYTES: 20})
    rig.nicctl.publish()
    rig.start()
    with exporter(rig) as scrape:
        sent = {"4": 100, "5": 20}
        eventually(lambda: scrape("fabric_amd_qp").values("fabAmdQpReqTxBytes", "fabAmdQpNumber") == sent)
        assert {labels["fabAmdLifName"] for _, labels, _ in scrape("fabric_amd_qp").samples} == {lif.name}
        found = scrape("fabric_amd")
    assert found.values("fabAmdPortOctetsRxOk") == {"ionic_0/1": 7e12}
    assert found.values("fabAmdLifRxUnicastBytes", "fabAmdLifName") == {lif.name: 1234, other.name: 0}
    assert found.values("fabAmdLifQpReqTxBytes", "fabAmdLifName")[lif.name] == 120
    assert found.values("fabAmdCardFirmware", "fabAmdCardName").keys() == {
        row["fabAmdCardName"] for row in rig.snmpd.table("fabAmdCardTable").values()}


def test_health_follows_the_link_and_what_is_unknown_has_no_series(rig):
    port = rig.node.add_hca("mlx5_0")
    rig.start()
    with exporter(rig) as scrape:
        assert scrape().values("portXmitWait") == {"mlx5_0/1": 0}
        port.set_link(ACTIVE, rate="200 Gb/sec (2X NDR)")
        eventually(lambda: scrape().states("fabPortHealth") == {"mlx5_0/1": "degraded"})
        port.set(PortXmitWait=2**32 - 1)
        eventually(lambda: scrape().values("portXmitWait") == {})
        port.set_link(DOWN)
        eventually(lambda: scrape().states("fabHealth") == {None: "down"})
        rig.daemon.stop()
        eventually(lambda: all(name.startswith("if") for name, _, _ in scrape().samples))


def test_snmpv3_as_the_manual_sets_it_up(rig, tmp_path):
    blocks = re.findall(r"```yaml\n(.*?)```", (TOP / "docs/prometheus.md").read_text(), re.S)
    [credentials] = [yaml.safe_load(block)["fabric"] for block in blocks if "priv_password" in block]
    credentials["auth"].update(username="monitor", password="auth-phrase", priv_password="priv-phrase")
    config = yaml.load((FOLDER / "snmp.yml").read_text(), yaml.CSafeLoader)
    # With a wrong community, only SNMPv3 can succeed.
    credentials["auth"]["community"] = "wrong"
    (tmp_path / "snmp.yml").write_text(yaml.dump({"fabric": config["fabric"] | credentials}, Dumper=yaml.CSafeDumper))
    rig.node.add_hca("mlx5_0")
    rig.start()
    with exporter(rig, tmp_path / "snmp.yml") as scrape:
        assert scrape().states("fabPortHealth") == {"mlx5_0/1": "ok"}


def test_each_switch_is_scraped_as_the_manual_says(rig, watcher, tmp_path):
    watcher.fabric.add("leaf2", 3, PortRcvData=1000, PortXmitWait=7)
    watcher.start()
    [script] = [block for block in re.findall(r"```sh\n(.*?)```", (TOP / "docs/switches-nms.md").read_text(), re.S)
                if "fabric_switch" in block]
    script = script.replace("/usr/share/fabric-snmpd", str(TOP)).replace(
        "fabric-snmpd switches", f"{DAEMON} switches --run-dir {rig.run_dir}")
    subprocess.run(["sh", "-e"], input=script.replace("USER", "monitor").replace("AUTH-PHRASE", "auth-phrase").replace(
        "PRIV-PHRASE", "priv-phrase"), text=True, cwd=tmp_path, check=True)
    watcher.fabric.unlink("leaf3")
    watcher.expect_switch("leaf3", fabSwitchReach=DEAD)
    with exporter(rig, tmp_path / "snmp.yml") as scrape:
        subnet, switch = scrape("fabric_subnet"), scrape(watcher.context("leaf2"))
    assert subnet.states("fabSwitchReach", "fabSwitchName") == {
        name: "dead" if name == "leaf3" else "answering" for name in watcher.net.names("switch")}
    assert (switch.values("ifHCInOctets")["IB1/3"], switch.values("portXmitWait")["IB1/3"]) == (4000, 7)
    assert switch.states("fabPortHealth") == {f"IB1/{n}": "ok" if n < 5 else "unused" for n in range(1, 7)}
