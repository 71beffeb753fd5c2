"""The real fabric manager configures and polls the fake fabric, and the daemon agrees with opareport."""
import random
from xml.etree import ElementTree

import pytest

from harness.mibs import DEGRADED, OK
from harness.opa_fm import FabricManager
from harness.waiting import eventually
from harness.watcher import Watcher
from sim.ibnet import fat_tree
from sim.opa_fabric import CEILINGS, DATA_COUNTERS
from sim.ports import OPA_COUNTERS

PMA = 4
# The names in opareport's XML, by the column.
TAGS = dict(zip([*OPA_COUNTERS, "linkQuality"], """XmitData RcvData XmitPkts RcvPkts MulticastXmitPkts MulticastRcvPkts
    XmitWait CongDiscards RcvFECN RcvBECN XmitTimeCong XmitWastedBW XmitWaitData RcvBubble MarkFECN RcvConstraintErrors
    RcvSwitchRelayErrors XmitDiscards XmitConstraintErrors RcvRemotePhysicalErrors LocalLinkIntegrityErrors RcvErrors
    ExcessiveBufferOverruns FMConfigErrors LinkErrorRecovery LinkDowned UncorrectableErrors
    LinkQualityIndicator""".split(), strict=True))


@pytest.fixture
def manager(rig):
    return FabricManager(rig, fat_tree(leaves=3, spines=2, hosts=20, spine_links=4, radix=48))


def wait_for_polls(manager):
    def polls():
        return manager.sent_by(manager.process.pid)[PMA, DATA_COUNTERS]
    before = polls()
    eventually(lambda: polls() > before + 20, 60)


def test_every_column_and_every_link_equals_opareports(rig, manager):
    fabric, net, numbers = manager.fabric, manager.fabric.net, random.Random(1)
    ports = [(name, port) for name in net.names("switch") for port in range(1, 49)]
    for end in ports:
        # The manager would clear a counter that is nearly full.
        fabric.add(*end, **{name: numbers.randint(1, most // 16) for name, most in zip(OPA_COUNTERS, CEILINGS)})
        fabric.quality[end] = numbers.randint(1, 5)
    with manager.running():
        watcher = Watcher(rig, net).beside(manager).start()
        wait_for_polls(manager)
        snapshot = ElementTree.fromstring(manager.report("-m", "-M", "-A", "-s", "-o", "snapshot")[0].encode())
        ours = {(net.nodes[name].guid, index[-1]): row for name in net.names("switch")
                for index, row in watcher.table(name, "opaPortStatTable").items()}
        cables = watcher.cables()
    theirs = {(int(node.findtext("NodeGUID"), 16), int(port.findtext("PortNum"))):
              {column: int(port.findtext(f"PortStatus/{tag}")) for column, tag in TAGS.items()}
              for node in snapshot.iter("Node") if node.findtext("NodeType_Int") == "2"
              for port in node.iter("PortInfo") if port.findtext("PortNum") != "0"}
    assert len(theirs) == len(ports) and ours == theirs
    assert len(cables) == 84 and cables == {
        frozenset((int(end.findtext("NodeGUID"), 16), int(end.findtext("PortNum"))) for end in link)
        for link in snapshot.iter("Link")}


def test_totals_go_on_when_the_manager_clears_a_counter(rig, manager):
    fabric = manager.fabric
    fabric.add("leaf2", 21, uncorrectableErrors=200, portXmitData=10**12)
    with manager.running(poll_s=8):
        watcher = Watcher(rig, fabric.net).beside(manager).start()
        watcher.expect("leaf2", 21, uncorrectableErrors=200)
        uptime, polls = watcher.get("leaf2", "sysUpTime.0"), manager.sent_by(manager.process.pid)[PMA, DATA_COUNTERS]
        # Right after a poll, so that the daemon reads the new errors before the manager clears them.
        eventually(lambda: manager.sent_by(manager.process.pid)[PMA, DATA_COUNTERS] > polls)
        watcher.sweeps()
        fabric.add("leaf2", 21, uncorrectableErrors=30)
        eventually(lambda: fabric.counters["leaf2", 21]["uncorrectableErrors"] == 0, 30)
        watcher.sweeps()
        fabric.add("leaf2", 21, uncorrectableErrors=4)
        watcher.expect("leaf2", 21, uncorrectableErrors=234, portXmitData=10**12)
        assert watcher.get("leaf2", "sysUpTime.0") > uptime + 400


@pytest.mark.parametrize("host, device", [("host1", "hfi1_0"), ("host45", "hfi1_1")])
def test_the_manager_is_found_and_so_is_its_death(rig, manager, host, device):
    """From its own host, and from another."""
    if host != manager.fabric.manager_host:
        manager.fabric.attach(host, device)
    with manager.running():
        watcher = Watcher(rig, manager.fabric.net).beside(manager)
        rig.start("--subnet", device, "--subnet-interval", "1")
        assert "host1" in eventually(lambda: watcher.expect_subnet(OK)["fabSubnetMaster"])
        watcher.sweeps(3)
        assert watcher.events() == [] and "WARN" not in manager.log and "ERROR" not in manager.log
        manager.kill()
        watcher.expect_subnet(DEGRADED, "no master")
