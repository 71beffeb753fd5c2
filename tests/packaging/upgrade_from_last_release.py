"""From 0.2.0's own package to this one, under real systemd. scripts/test-upgrade runs it: it needs the git history.

The old daemon watches a node and a subnet that are full of faults. Then the package is upgraded, and later the node
reboots. Each stage is read once, by SNMP and by the commands, and the tests compare the readings.
"""
import contextlib
import json
import os
import shutil
import time
from types import SimpleNamespace

import pytest

from container import Container, ServiceWatcher
from harness import mibs
from harness.paths import DAEMON, TOP
from harness.rig import DETAILS, FAST
from harness.waiting import eventually
from sim import nicctl as amd
from sim.fabric import FakeFabric
from sim.files import put, put_all
from sim.ibnet import fat_tree
from sim.modules import Qsfp
from sim.pci import Slot
from sim.ports import DOWN
from test_service import FLAGS_FILE, open_switches_to_the_harness, set_flags
from tools import package, run

RELEASE, RELEASED_VERSION = "0981d7e", "0.2.0"
STATE_DIR = "/var/lib/fabric-snmpd"
FLAGS = (*FAST, *DETAILS, "--subnet", "mlx5_0", "--subnet-interval", "1", "--node-name-map", "/etc/names",
         "--nvidia-registers", "--exclude", "excluded", "--expect-rate", "expected=800", "--limit", "receive-errors=10")
HEALTHS = dict(enumerate(["ok", "unused", "unknown", "degraded", "down", "missing"], 1))
REACHES = dict(enumerate(["answering", "out of reach", "dead", "unknown"], 1))
SENT, SENT_SINCE_THE_CLEAR, SENT_SINCE_THE_BOOT = 10**6, 5, 3

# Each card is named for what happens to it. With its verdict is the cause that this version must give.
CARDS = {
    "cleared": ("ok", "none"),
    "pulled": ("down", "linkDown"),
    "pulled_accepted": ("unused", "spare"),
    "slow": ("degraded", "slow"),
    "slow_accepted": ("ok", "none"),
    "lost": ("missing", "vanished"),
    "noisy": ("degraded", "symbolErrors"),
    "filled": ("degraded", "counterFilled"),
    "flapping": ("degraded", "flapping"),
    "expected": ("degraded", "slow"),
    "over_its_limit": ("degraded", "receiveErrors"),
    "slow_pcie": ("degraded", "slowPcie"),
    "slow_pcie_accepted": ("ok", "none"),
    "hot_module": ("degraded", "moduleAlarm"),
    "hot_module_accepted": ("ok", "none"),
    "poor": ("degraded", "poorQuality"),
    "poor_accepted": ("ok", "none"),
}
# A leaf has hosts on its ports 1 and 2, spine1 on 3 and 4, and spine2 on 5 and 6. The node is on leaf1's port 1.
CABLES = {
    "cleared": (("leaf1", 3), "ok", "none"),
    "pulled": (("leaf1", 4), "down", "linkDown"),
    "pulled_accepted": (("leaf1", 6), "unused", "spare"),
    "slow": (("leaf2", 3), "degraded", "slow"),
    "slow_accepted": (("leaf2", 5), "ok", "none"),
    "noisy": (("leaf3", 3), "degraded", "symbolErrors"),
    "filled": (("leaf3", 4), "degraded", "counterFilled"),
    "flapping": (("leaf3", 5), "degraded", "flapping"),
    "hot_module": (("leaf3", 6), "degraded", "moduleAlarm"),
    "slow_host": (("leaf2", 1), "degraded", "slow"),
    "noisy_host": (("leaf2", 2), "degraded", "symbolErrors"),
    "host_is_off": (("leaf3", 1), "unused", "hostOff"),
}
CABLE = {name: end for name, (end, _, _) in CABLES.items()}
DEAD_SWITCH, SWITCH_BEHIND_IT = "leaf4", "edge"


@pytest.fixture(scope="module")
def released_deb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    run("git", "clone", "--quiet", "--no-checkout", TOP, folder)
    run("git", "checkout", "--quiet", RELEASE, cwd=folder)
    run("cmake", "-S", folder, "-B", folder / "build")
    run("cmake", "--build", folder / "build", "--parallel", os.cpu_count(), timeout=900)
    run("cpack", "-G", "DEB", cwd=folder / "build")
    path, = folder.glob("build/*.deb")
    return path


class Site:
    """The container, its cards and its subnet."""

    def __init__(self, box):
        self.box, self.snmpd = box, box.snmpd
        net = fat_tree(leaves=4, spines=2, hosts=2, spine_links=2, radix=8)
        self.live_switches = set(net.names("switch")) - {DEAD_SWITCH}
        net.connect(DEAD_SWITCH, net.add(SWITCH_BEHIND_IT, "switch", 8).name)
        self.watcher = ServiceWatcher(box, net)
        self.fabric = self.watcher.fabric = FakeFabric(box.node, net)
        self.fabric.attach("host1")
        self.fabric.modules[CABLE["hot_module"]] = Qsfp()
        adders = {"hot": box.node.add_roce, "poor": box.node.add_hfi}
        self.cards = {name: adders.get(name.split("_")[0], box.node.add_hca)(name) for name in [*CARDS, "excluded"]}
        self.slots = [Slot(self.cards[name].device) for name in ("slow_pcie", "slow_pcie_accepted")]
        # No card has peers, so only the memory can tell that one is slow or should be up.
        for name, port in self.cards.items():
            put(port.device.folder / "board_id", name)
        for name in "hot_module", "hot_module_accepted":
            self.cards[name].module = Qsfp()
        self.hfi, self.roce, self.amd = box.node.add_hfi(), box.node.add_roce(), box.nicctl.add_card()
        self.pulled_amd = box.nicctl.add_card()
        self.amd.lifs[0].set_qp(4, {amd.QP_BYTES: 4096})
        box.nicctl.publish()

    def wait(self, rounds=4):
        """Three readings confirm a clear, or a counter that starts at zero."""
        for collector in "subnet", "ports", "nic":
            self.box.rounds(collector, rounds)

    def skip_to(self, uptime):
        self.box.simulate(uptime=uptime)
        self.box.run("systemctl", "restart", "fabric-snmpd")
        self.wait()

    def set_traffic(self, count):
        """On one port of each kind. A lower count is a clear."""
        self.cards["cleared"].set(PortXmitData=count)
        self.hfi.set(portXmitData=count)
        self.roce.set(tx_bytes_phy=count)
        self.amd.counters["octets_tx_ok"] = count
        self.box.nicctl.publish()
        with self.fabric.lock:
            self.fabric.counters[CABLE["cleared"]]["PortXmitData"] = count

    def traffic(self):
        """The totals of those ports, in their hardware's units."""
        ports = {row["fabPortName"]: index for index, row in self.snmpd.table("fabPortTable").items()}
        units = {"cleared/1": 4, "hfi1_0/1": 8, "mlx5_1/1": 1, self.amd.port_name: 1}
        octets = self.watcher.cells(*CABLE["cleared"], "ifHCOutOctets")["ifHCOutOctets"]
        return [octets / 4, *(self.snmpd.get(f"ifHCOutOctets.{ports[name]}") / unit for name, unit in units.items())]

    def expect_traffic(self, count):
        def check():
            assert self.traffic() == [count] * 5
            return True
        eventually(check)

    def break_things(self):
        cards, fabric = self.cards, self.fabric
        for name in "pulled", "pulled_accepted":
            cards[name].set_link(DOWN)
            fabric.unlink(*CABLE[name])
        for name in "slow", "slow_accepted":
            cards[name].set_link(cards[name].state, rate="200 Gb/sec (4X HDR)")
        for name in "slow", "slow_accepted", "slow_host":
            fabric.unlink(*CABLE[name])
            fabric.relink(*CABLE[name], rate="4xFDR")
        for name, errors in ("noisy", 5000), ("filled", 70000):
            cards[name].add(SymbolErrorCounter=errors)
            fabric.add(*CABLE[name], SymbolErrorCounter=errors)
        fabric.add(*CABLE["noisy_host"], SymbolErrorCounter=5000)
        cards["over_its_limit"].add(PortRcvErrors=50)
        cards["flapping"].add(LinkDownedCounter=6)
        for _ in range(6):
            fabric.unlink(*CABLE["flapping"])
            fabric.relink(*CABLE["flapping"])
        for slot in self.slots:
            slot.train((8, 16))
        for name in "hot_module", "hot_module_accepted":
            cards[name].module.temperature = 85
        fabric.modules[CABLE["hot_module"]].temperature = 85
        cards["poor"].quality = cards["poor_accepted"].quality = 2
        self.pulled_amd.state = "DOWN"
        self.box.nicctl.publish()
        cards["lost"].device.lose()
        fabric.unlink(*CABLE["host_is_off"])
        fabric.unlink(DEAD_SWITCH)

    def verdicts(self):
        """By SNMP: of the node and its ports, of the subnet, of each live switch's ports, and each switch's reach."""
        found = {row["fabPortName"]: row["fabPortHealth"] for row in self.snmpd.table("fabPortTable").values()}
        found.update(node=self.snmpd.get("fabHealth.0"), subnet=self.snmpd.get("fabSubnetHealth.1"))
        for switch in self.live_switches:
            cells = self.snmpd.walk("fabPortHealth", context=self.watcher.context(switch))
            found.update({(switch, oid[-1]): value for oid, value in cells.items()})
        return ({subject: HEALTHS[health] for subject, health in found.items() if health in HEALTHS} |
                {name: REACHES[row["fabSwitchReach"]] for name, row in self.watcher.switches().items()})

    def cells(self):
        """Each cell's type and value, by its context and OID."""
        trees = mibs.ROOT, "mellanoxIfVPITable", "ifTable", "ifXTable"
        contexts = "", *map(self.watcher.context, self.live_switches)
        return {(context, oid): (kind, value) for context in contexts for tree in trees
                for oid, kind, value in self.snmpd.run("snmpbulkwalk", tree, options=["-Cr50"], context=context)
                if kind != "error" and (context or oid[:6] != mibs.SYSTEM[:6] or oid[-1] >= 2**30)}

    def read(self):
        box = self.box
        return SimpleNamespace(
            version=self.snmpd.get("fabVersion.0"), cells=self.cells(), switches=self.watcher.switches(),
            verdicts=self.verdicts(),
            indexes=self.snmpd.walk("fabPortName"), notifications=self.watcher.events(),
            status=json.loads(box.command("status", "--json", status=2)),
            links=json.loads(box.command("links", "--all", "--json", status=2)),
            flags=box.path(FLAGS_FILE).read_text(), pid=box.show("MainPID"),
            arguments=box.path(f"/proc/{box.show('MainPID')}/cmdline").read_text().split("\0")[1:-1],
            unit=(box.show("ActiveState"), box.show("UnitFileState"), box.show("NRestarts")),
            files={path.name: path.read_bytes() for path in box.path(STATE_DIR).glob("[!.]*")})

    def read_after_a_start(self, seconds):
        """Also notes each verdict that is served on the way, since a poll may come at any moment."""
        glimpses, deadline = set(), time.monotonic() + seconds
        while time.monotonic() < deadline:
            with contextlib.suppress(AssertionError, LookupError):
                glimpses |= self.verdicts().items()
        self.wait()
        reading = self.read()
        reading.glimpses = glimpses
        return reading

    def reboot(self, uptime, files=None):
        """The run directory and the cards' counters are lost. `files` replace those of the state directory."""
        box = self.box
        box.run("systemctl", "stop", "fabric-snmpd")
        box.run("rm", "-r", "/run/fabric-snmpd")
        if files:
            box.run("rm", "-r", STATE_DIR)
            put_all(box.path(STATE_DIR), files)
        for port in *self.cards.values(), self.hfi, self.roce:
            port.clear()
        self.set_traffic(SENT_SINCE_THE_BOOT)
        self.snmpd.highest.clear()
        box.simulate(uptime=uptime)
        box.run("systemctl", "start", "fabric-snmpd")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Container(tmp_path_factory.mktemp("container")) as box:
        site = Site(box)
        box.boot()
        yield site
        print(box.journal())
        assert box.node.violations == []


@pytest.fixture(scope="module")
def released(site, released_deb):
    box = site.box
    box.run("dpkg", "--install", box.share(released_deb))
    shutil.copy(box.nicctl.path, box.path("/usr/sbin/nicctl"))
    put(box.path("/etc/names"), f'{site.watcher.net.nodes["spine2"].guid:#018x} "mapped"')
    set_flags(box, *FLAGS)
    box.simulate(uptime=3600)
    box.run("systemctl", "enable", "--now", "fabric-snmpd")
    eventually(lambda: site.watcher.links("--all"))
    open_switches_to_the_harness(box)
    site.watcher.wait_for_contexts()
    site.set_traffic(SENT)
    site.expect_traffic(SENT)
    site.wait()

    site.set_traffic(SENT_SINCE_THE_CLEAR)
    site.break_things()
    site.expect_traffic(SENT + SENT_SINCE_THE_CLEAR)
    site.wait()
    # A port is remembered as down after a minute, and a host's link is judged after three.
    site.skip_to(uptime=3900)
    box.command("forget", *(name for name in CARDS if name.endswith("_accepted")),
                *("{}/{}".format(*end) for name, end in CABLE.items() if name.endswith("_accepted")))
    site.wait()
    return site.read()


@pytest.fixture(scope="module")
def upgraded(site, released, tmp_path_factory):
    """The package gets a higher number, in case this tree still has the released one."""
    site.box.run("dpkg", "--install", site.box.share(package(tmp_path_factory.mktemp("deb"), "DEB", "-R", "99.0")))
    # Rates of bit errors and pauses need two readings, which are 30 s apart.
    reading = site.read_after_a_start(seconds=60)
    site.set_traffic(SENT_SINCE_THE_CLEAR + 7)
    with contextlib.suppress(AssertionError):
        site.expect_traffic(SENT + SENT_SINCE_THE_CLEAR + 7)
    reading.traffic = site.traffic()
    return reading


@pytest.fixture(scope="module")
def rebooted(site, upgraded):
    """The first 3 minutes' excuses still hold."""
    site.reboot(uptime=20)
    reading = site.read_after_a_start(seconds=10)
    reading.traffic = site.traffic()
    return reading


@pytest.fixture(scope="module")
def rebooted_on_the_old_memory(site, released, rebooted):
    """As if the package had been replaced while the node was off. It is read once the first 3 minutes are over."""
    site.reboot(uptime=20, files=released.files)
    site.wait()
    site.skip_to(uptime=300)
    return site.read()


@pytest.fixture(params=["upgraded", "rebooted"])
def later(request):
    return request.getfixturevalue(request.param)


def named(cells):
    """With descriptors in place of OIDs, so that a failure can be read."""
    def name(oid):
        length = next(length for length in range(len(oid), 0, -1) if oid[:length] in mibs.names())
        return mibs.names()[oid[:length]] + mibs.dotted(oid[length:])
    return {f"{context} {name(oid)}": cell for (context, oid), cell in cells.items()}


def test_the_released_daemon_has_something_to_lose(site, released):
    assert released.version == RELEASED_VERSION and {"ports.json", "subnet.json"} == released.files.keys()
    assert {name: released.verdicts[f"{name}/1"] for name in CARDS} == {name: CARDS[name][0] for name in CARDS}
    assert {name: released.verdicts[CABLE[name]] for name in CABLES} == {name: CABLES[name][1] for name in CABLES}
    assert [released.verdicts[subject] for subject in (DEAD_SWITCH, SWITCH_BEHIND_IT, "subnet")] == [
        "dead", "out of reach", "degraded"]
    assert released.verdicts[site.pulled_amd.port_name] == "down"


def test_the_upgrade_restarts_the_service_as_this_version(released, upgraded):
    assert upgraded.pid != released.pid and upgraded.version == run(DAEMON, "--version").split()[-1]
    # 0.2.0 has no causes.
    assert "fabHealthCause" in upgraded.status.keys() - released.status.keys()


def test_the_totals_carry_on(released, upgraded):
    before, after = named(released.cells), named(upgraded.cells)
    totals = {name: cell for name, cell in before.items()
              if cell[0] == "Counter64" or "DiscontinuityTime" in name}
    assert len(totals) > 1000 and {name: after.get(name) for name in totals} == totals
    assert upgraded.traffic == [SENT + SENT_SINCE_THE_CLEAR + 7] * 5


def test_every_cell_is_still_served_with_its_type(released, upgraded):
    before, after = named(released.cells), named(upgraded.cells)
    lost = {name for name, (kind, _) in before.items() if after.get(name, [None])[0] != kind}
    # A dead switch now stands for its links, and a card that is gone cannot be asked for its model again.
    gone, = (oid[-1] for oid, name in released.indexes.items() if name == "lost/1")
    assert {name for name in lost if "fabBadLink" not in name} <= {f" fabAdapterModel.{gone}"}


def test_the_upgrade_sends_no_all_clear_and_repeats_no_alarm(released, upgraded):
    """0.2.0 did not notify of hosts' links."""
    assert released.notifications and upgraded.notifications == [
        *released.notifications, ("leaf2 port 1", mibs.DEGRADED), ("leaf2 port 2", mibs.DEGRADED)]


def test_the_flags_are_kept_and_obeyed(released, later):
    assert (later.flags, later.arguments) == (released.flags, list(FLAGS))
    assert later.unit == ("active", "enabled", "0")
    assert "excluded/1" not in later.verdicts and later.switches["spine2"]["fabSwitchName"] == "mapped"


def test_ports_and_switches_keep_their_indexes(released, later):
    assert later.indexes == released.indexes
    assert later.switches.keys() == released.switches.keys()


def test_snmp_gives_the_same_verdicts_after_the_upgrade(released, upgraded):
    assert upgraded.verdicts == released.verdicts


def test_snmp_gives_the_same_verdicts_after_a_reboot(released, rebooted):
    """But a switch that is out of reach may still be coming up."""
    assert rebooted.verdicts == {**released.verdicts, "subnet": "unknown"}


def test_the_old_memory_alone_gives_all_verdicts_but_those_about_events(site, released, rebooted_on_the_old_memory):
    """0.2.0 remembered no events."""
    expected = released.verdicts | {f"{name}/1": "ok" for name in ("noisy", "filled", "flapping", "over_its_limit")}
    expected |= {CABLE[name]: "ok" for name in ("noisy", "noisy_host", "filled", "flapping")}
    switch, port = CABLE["flapping"]
    expected[site.watcher.net.nodes[switch].links[port][:2]] = "ok"
    assert rebooted_on_the_old_memory.verdicts == expected
    assert [name for name in rebooted_on_the_old_memory.files if "aside" in name] == []


def test_no_other_verdict_is_served_on_the_way(released, later):
    assert later.glimpses >= later.verdicts.items()
    assert {(subject, verdict) for subject, verdict in later.glimpses - released.verdicts.items()
            if verdict != "unknown"} == set()


def test_status_gives_the_same_verdicts_with_their_causes(released, later):
    ports = {row["fabPortName"]: (row["fabPortHealth"], row["fabPortCause"]) for row in later.status["fabPortTable"]}
    assert {name: ports[f"{name}/1"] for name in CARDS} == CARDS
    assert later.status["fabHealth"] == released.status["fabHealth"] == "missing"


def test_links_gives_the_same_verdicts_with_their_causes(later):
    links = {end: (link["health"], link["cause"]) for link in later.links["links"]
             for end in ((link["switch"], link["port"]), (link["farEnd"], link["farPort"]))}
    # A cable that was forgotten while it was down is no link any more.
    assert {name: (end, *links.get(end, ())) for name, end in CABLE.items()} == {
        **CABLES, "pulled_accepted": (CABLE["pulled_accepted"],)}
    assert [switch["switch"] for switch in later.links["deadSwitches"]] == [DEAD_SWITCH]


def test_the_memory_is_opened_whole_and_the_history_begins(later):
    assert {"ports.json", "subnet.json", "events.jsonl"} <= later.files.keys()
    assert [name for name in later.files if "aside" in name] == []


def test_a_reboot_starts_the_totals_from_the_hardwares(rebooted):
    assert rebooted.traffic == [SENT_SINCE_THE_BOOT] * 5
