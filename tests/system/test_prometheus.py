"""nms/prometheus, through Debian 13's snmp_exporter and its generator, and Prometheus."""
import contextlib
import json
import os
import re
import socket
import subprocess
import time
import urllib.parse
import urllib.request

import yaml

from harness.paths import TOP
from harness.rig import DETAILS
from harness.snmpd import free_port
from harness.waiting import eventually
from sim import nicctl as amd
from sim.cluster_node import BusyNode
from sim.ports import ACTIVE, DOWN

FOLDER = TOP / "nms/prometheus"
EXPORTER = TOP / "build/exporter/usr/bin/prometheus-snmp-exporter"
HTTP = urllib.request.build_opener(urllib.request.ProxyHandler({}))
SECONDS_A_MINUTE = int(os.environ.get("FABRIC_SECONDS_A_MINUTE", 2))
HOSTILE = r'''a"}}, \n {{ .X }} $(x) ${1} 'b\ #c'''
OF_A_WATCHER = ("Switches with a fault of their own", "Subnets and their managers", "Notices", "Roots of congestion",
                "Most time spent waiting")


def from_the_manual(page, key, **replacements):
    [block] = [block for block in re.findall(r"```yaml\n(.*?)```", (TOP / "docs" / page).read_text(), re.S)
               if f"{key}:" in block]
    for placeholder, value in replacements.items():
        block = block.replace(placeholder, value)
    return yaml.safe_load(block)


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
def exporter(rig):
    """Gives a function that scrapes a module by SNMPv3, and has the exporter's `address`."""
    auths = from_the_manual("prometheus.md", "auths")
    auths["auths"]["fabric"].update(username="monitor", password="auth-phrase", priv_password="priv-phrase")
    (rig.folder / "auths.yml").write_text(yaml.dump(auths))
    # It inherits a socket that is listening already, so no other test can take the port.
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        process = subprocess.Popen(
            ["sh", "-c", 'LISTEN_PID=$$ LISTEN_FDS=1 exec "$@" 3<&0 </dev/null', "sh", EXPORTER, "--web.systemd-socket",
             f"--config.file={FOLDER / 'snmp.yml'}", f"--config.file={rig.folder / 'auths.yml'}"], stdin=listener)

    def scrape(module="fabric", context=""):
        target = f"target=127.0.0.1:{rig.snmpd.port}&snmp_context={context}"
        with HTTP.open(f"http://{address}/snmp?module={module}&auth=fabric&{target}", timeout=60) as response:
            return Scrape(response.read().decode())
    scrape.address = address
    try:
        yield scrape
    finally:
        process.kill()
        process.wait()


@contextlib.contextmanager
def prometheus(rig, page, rule_files=(), scrape_s=3, **replacements):
    """Set up as the page says. Gives a function that runs a query, and returns each result's labels and value.

    Its `alerts` gives those that are pending or firing.
    """
    with exporter(rig) as scrape:
        where = {"/usr/share/fabric-snmpd": str(TOP), ", node2": "", "node1": f'"127.0.0.1:{rig.snmpd.port}"',
                 "localhost:9116": scrape.address}
        config = from_the_manual(page, "scrape_configs", **replacements, **where)
        if page != "prometheus.md":
            config["scrape_configs"] += from_the_manual("prometheus.md", "scrape_configs", **where)["scrape_configs"]
        config["rule_files"] = [*config.get("rule_files", ()), *map(str, rule_files)]
        config["global"] = {"scrape_interval": f"{scrape_s}s", "evaluation_interval": "1s"}
        (rig.folder / "prometheus.yml").write_text(yaml.dump(config))
        address = f"127.0.0.1:{free_port(socket.SOCK_STREAM)}"
        process = subprocess.Popen(["prometheus", f"--config.file={rig.folder / 'prometheus.yml'}", "--log.level=warn",
                                    f"--web.listen-address={address}", f"--storage.tsdb.path={rig.folder / 'tsdb'}"])

        def get(path):
            try:
                with HTTP.open(f"http://{address}/api/v1/{path}", timeout=60) as response:
                    return json.load(response)["data"]
            except OSError as error:
                raise AssertionError(f"{path}: {error}") from error

        def query(text):
            return [(each["metric"], float(each["value"][1]))
                    for each in get(f"query?{urllib.parse.urlencode({'query': text})}")["result"]]
        query.alerts = lambda: get("alerts")["alerts"]
        try:
            yield query
        finally:
            process.kill()
            process.wait()


def dashboard():
    """Each query with its panel's title, and with Grafana's variables filled in."""
    return [(panel["title"], target["expr"].replace("$instance", ".*").replace("$__rate_interval", "1m"))
            for panel in json.loads((FOLDER / "grafana-dashboard.json").read_text())["panels"]
            for target in panel["targets"]]


def test_the_modules_are_what_the_script_generates(tmp_path):
    result = subprocess.run([TOP / "scripts/generate-prometheus", tmp_path / "snmp.yml"], text=True,
                            capture_output=True)
    assert (result.returncode, result.stderr) == (0, "")
    is_current = (tmp_path / "snmp.yml").read_text() == (FOLDER / "snmp.yml").read_text()
    assert is_current, "nms/prometheus/snmp.yml is out of date: run scripts/generate-prometheus"


def test_the_alert_rules():
    result = subprocess.run(["promtool", "test", "rules", *TOP.glob("tests/system/prometheus-rules*.yml")],
                            text=True, capture_output=True)
    assert result.returncode == 0 and "WARNING" not in result.stderr, result.stdout + result.stderr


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
    assert {labels["fabPortFarEnd"] for name, labels, _ in found.samples
            if labels.get("fabPortName") == "mlx5_0/1"} == {"leaf1"}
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
                                    "fabUnservedDevices", "fabHealthCause_info"), (name, labels)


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


def test_the_dashboard_has_the_worst_ports_first_and_each_query_has_an_answer(rig):
    with BusyNode(rig.node, rig.nicctl, step=0.5) as busy:
        busy.start()
        rig.start(*DETAILS)
        with prometheus(rig, "prometheus.md") as query:
            eventually(lambda: query("fabPortErrors"), 40, pause=0.5)
            before = time.time()
            busy.hcas[0].set_link(ACTIVE, rate="200 Gb/sec (2X NDR)")
            busy.hcas[1].set_link(DOWN)
            busy.roce.set(rx_crc_errors_phy=4)
            manual = re.findall(r"^\| [^`|]+ \| `(.*)` \|$", (TOP / "docs/prometheus.md").read_text(), re.M)
            assert len(manual) == 6
            for text in [*manual, *(text for title, text in dashboard() if title not in OF_A_WATCHER)]:
                eventually(lambda: query(text), 40, pause=0.5)
            panels = dict(dashboard())
            eventually(lambda: [(labels["fabPortName"], labels["fabPortHealthReason"][:7], health)
                                for labels, health in query(panels["Worst ports first"])] == [
                ("mlx5_1/1", "link is", 5), ("mlx5_0/1", "running", 4)], pause=0.5)
            faults = query(panels["Newest faults first"])
            causes = {labels["fabPortName"]: labels["fabPortCause"] for labels, _ in faults}
            assert causes == {"mlx5_0/1": "slow", "mlx5_1/1": "linkDown"}
            assert all(before - 5 <= since_ms / 1000 <= time.time() for _, since_ms in faults)
            assert {labels["fabPortCause"]: count for labels, count in query(panels["Unwell ports by cause"])} == {
                "slow": 1, "linkDown": 1}
            assert [value for _, value in query(panels["Least light to spare"])] == [7.75]
            eventually(lambda: [labels["fabPortName"] for labels, _ in query('ALERTS{alertname="FabricPortDown"}')] == [
                "mlx5_1/1"])


@contextlib.contextmanager
def watching(watcher, *rule_files):
    """Prometheus with every switch, and the rules with SECONDS_A_MINUTE for each of their minutes."""
    folder = watcher.rig.folder
    (folder / "switches.json").write_text(watcher.command("switches", "--set-up", "prometheus").stdout)
    (folder / "rules.yml").write_text(re.sub(r"(?<=for: )(\d+)m", lambda match: f"{int(match[1]) * SECONDS_A_MINUTE}s",
                                             (FOLDER / "rules.yml").read_text()))
    with prometheus(watcher.rig, "switches-nms.md", [folder / "rules.yml", *rule_files], scrape_s=2,
                    **{"/etc/prometheus/fabric-switches.json": str(folder / "switches.json")}) as query:
        count = len(watcher.net.names("switch"))
        eventually(lambda: len(query("count by (instance) (fabPortAlerts)")) == count, 60, pause=0.5)
        yield query


def expect_alerts(query, *summaries):
    def check():
        firing = [alert["annotations"]["summary"] for alert in query.alerts() if alert["state"] == "firing"]
        assert sorted(firing) == sorted(summaries)
        return True
    eventually(check, 40 + 6 * SECONDS_A_MINUTE, pause=0.5)


def past_alerts(query):
    return [labels["alertname"] for labels, _ in query('count_over_time(ALERTS{alertstate="firing"}[1h])')]


def test_a_pulled_cable_raises_and_closes_one_alert_that_names_it(watcher):
    with watching(watcher.start()) as query:
        watcher.fabric.unlink("leaf2", 3)
        watcher.fabric.resweep()
        expect_alerts(query, "leaf2 port 3 to spine1 is down")
        alert, = [alert for alert in query.alerts() if alert["state"] == "firing"]
        assert "spine1 port 2" in alert["annotations"]["description"] and "sw-" not in json.dumps(alert)
        panels = dict(dashboard())
        assert [(labels["instance"], labels["fabPortLabel"], health)
                for labels, health in query(panels["Worst ports first"])] == [("leaf2", "port 3", 5)]
        assert [labels["fabPortCause"] for labels, _ in query(panels["Newest faults first"])] == ["linkDown"]
        assert query(panels["Unwell ports by cause"]) == [({"fabPortCause": "linkDown"}, 1)]
        watcher.fabric.relink("leaf2", 3)
        expect_alerts(query)
        assert past_alerts(query) == ["FabricPortDown"]


def test_a_dead_spine_raises_and_closes_one_alert_that_names_it(watcher):
    with watching(watcher.start()) as query:
        watcher.fabric.unlink("spine2")
        watcher.fabric.resweep()
        expect_alerts(query, "The switch spine2 is dead")
        assert [labels for labels, _ in query(dict(dashboard())["Switches with a fault of their own"])] == [
            {"fabSwitchName": "spine2", "fabSwitchCause": "deadSwitch"}]
        # Its links stay down for longer than any rule about a port waits.
        down_s = 'time() - max(fabPortSince and on (instance, fabPortName) fabPortHealth{fabPortHealth="down"} == 1)'
        eventually(lambda: query(down_s)[0][1] > 3 * SECONDS_A_MINUTE + 4, 40 + 3 * SECONDS_A_MINUTE, pause=0.5)
        watcher.fabric.power_on("spine2")
        expect_alerts(query)
        assert past_alerts(query) == ["FabricSwitchDead"]


def test_the_switches_have_their_names_far_ends_notices_and_manager(watcher):
    watcher.net.nodes["leaf2"].description = HOSTILE
    watcher.fabric.master = "spine1"
    watcher.fabric.add("leaf2", 3, PortRcvData=1000, PortXmitWait=7)
    with watching(watcher.start(), FOLDER / "rules-without-host-links.yml") as query:
        watcher.fabric.add("leaf3", 4, PortXmitDiscards=5)
        for metric, value in ("ifHCInOctets", 4000), ("portXmitWait", 7):
            eventually(lambda: [(labels["instance"], labels["fabSwitchName"], labels["fabPortLabel"],
                                 labels["fabPortFarEnd"]) for labels, _ in query(f"{metric} == {value}")] == [
                (HOSTILE, HOSTILE, "port 3", "spine1")], pause=0.5)
        eventually(lambda: sorted(labels["fabPortName"] for labels, _ in query("fabric:port_left_to_its_node")) == [
            "IB1/1"] * 3 + ["IB1/2"] * 3, pause=0.5)
        panels = dict(dashboard())
        (subnet, _), = eventually(lambda: query(panels["Subnets and their managers"]), pause=0.5)
        assert subnet["fabSubnetMaster"] == "spine1"
        (notice, _), = eventually(lambda: query(panels["Notices"]), pause=0.5)
        assert (notice["fabNoticeSwitch"], notice["fabNoticeKind"]) == ("leaf3", "discards")
        assert "5 " in notice["fabNoticeText"]


def test_the_dashboard_names_the_root_of_congestion(watcher):
    watcher.fabric.has_wide_errors, watcher.fabric.tick = True, 7
    watcher.fabric.flow("leaf2", 1, gbps=24, wait_per_second=0.72 * 100e9 / 64)
    with watching(watcher.start("--subnet-interval", "2")) as query:
        panels = dict(dashboard())
        (root, _), = eventually(lambda: query(panels["Roots of congestion"]), 40, pause=0.5)
        assert [root["fabCongestion" + label] for label in ("Kind", "Switch", "Ports", "FarEnd")] == [
            "slowReceiver", "leaf2", "port 1", "host3 mlx5_0/1"]
        eventually(lambda: [(labels["instance"], labels["fabPortName"]) for labels, share in
                            query(panels["Most time spent waiting"]) if 0.6 < share < 0.8] == [("leaf2", "IB1/1")],
                   pause=0.5)


def test_switches_with_one_name_are_different_targets(rig, watcher):
    twins = watcher.context("leaf2"), watcher.context("leaf3")
    (rig.folder / "names").write_text("".join(f'0x{context[3:]} "twin"\n' for context in twins))
    watcher.start("--node-name-map", rig.folder / "names")
    groups = json.loads(watcher.command("switches", "--set-up", "Prometheus").stdout)
    assert {group["labels"]["instance"]: group["targets"] for group in groups} == {
        **{name: [watcher.context(name)] for name in ("leaf1", "spine1", "spine2")},
        **{f"twin ({context})": [context] for context in twins}}
