"""The notifications, as a real snmptrapd receives them."""
import re
import subprocess

import pytest

from harness import mibs
from harness.snmpd import free_port
from harness.waiting import eventually
from harness.watcher import Watcher
from sim import clock
from sim.ibnet import fat_tree
from sim.ports import ACTIVE, DOWN

LINK_DOWN = "link is down, to leaf1 port 7; if that is meant, run fabric-snmpd forget mlx5_0/1"


@pytest.fixture
def received(rig):
    """Gives the notifications so far, each as its port's name, verdict and reason."""
    address, log = f"udp:127.0.0.1:{free_port()}", rig.folder / "traps"
    (rig.folder / "trapd.conf").write_text("authCommunity log public\n")
    rig.snmpd.extra_config = f"trap2sink {address} public"
    trapd = subprocess.Popen(["snmptrapd", "-f", "-X", "-n", "-C", "-c", rig.folder / "trapd.conf", "-Lf", log, "-On",
                              "-F", r"%v\n", address], env=rig.snmpd.environment)
    name, health, reason = (re.escape(mibs.dotted(mibs.resolve(f"fabPort{column}")))
                            for column in ("Name", "Health", "HealthReason"))
    pattern = (rf'OID: {mibs.dotted(mibs.resolve("fabPortHealthChange"))}\t{name}\.(\d+) = STRING: "(.*)"\t'
               rf'{health}\.\1 = INTEGER: (\d)\t{reason}\.\1 = STRING: "([^"]*)"')
    try:
        eventually(lambda: log.exists() and "NET-SNMP version" in log.read_text())
        yield lambda: [(port, int(verdict), why) for _, port, verdict, why in re.findall(pattern, log.read_text())]
    finally:
        trapd.kill()
        trapd.wait()


def test_each_change_of_health_is_sent_once(rig, received):
    port = rig.node.add_hca()
    rig.node.add_hca("mlx5_1", state=DOWN, lid=0)
    rig.start()
    port.set_link(DOWN)
    eventually(received)
    rig.restart()
    rig.daemon.kill_child("agent")
    rig.rounds()
    port.set_link(ACTIVE)
    eventually(lambda: len(received()) > 1)
    assert received() == [("mlx5_0/1", mibs.DOWN, LINK_DOWN), ("mlx5_0/1", mibs.OK, "active at 400 Gb/s")]
    far_end, far_port = (mibs.dotted(mibs.resolve(f"fabPortFar{column}.{rig.indexes()[port.name]}"))
                         for column in ("End", "Port"))
    assert (rig.folder / "traps").read_text().count(f'{far_end} = STRING: "leaf1"\t{far_port} = Gauge32: 7') == 2


def test_a_change_while_snmpd_is_away_is_sent_when_it_is_back(rig, received):
    port = rig.node.add_hca()
    rig.start()
    rig.snmpd.stop()
    port.set_link(DOWN)
    rig.rounds(count=3)
    rig.snmpd.start()
    eventually(lambda: received() == [("mlx5_0/1", mibs.DOWN, LINK_DOWN)])


def test_many_ports_changing_at_once_are_all_sent(rig, received):
    ports = [rig.node.add_hca(f"mlx5_{n}", with_umad=False) for n in range(80)]
    rig.start("--no-if-mib")
    for port in ports:
        port.set_link(DOWN)
    eventually(lambda: sorted(name for name, _, _ in received()) == sorted(port.name for port in ports))


def test_a_lost_spine_is_one_notification_and_many_lost_links_are_held_back(rig, received):
    def told():
        pattern = mibs.dotted(mibs.resolve("fabSubnetHealthChange")) + r'\t.*?"(.*?)"\t.*?"(.*?)"\t.*?INTEGER: (\d)'
        return re.findall(pattern, (rig.folder / "traps").read_text())
    watcher = Watcher(rig, fat_tree(leaves=14, spines=3, hosts=1, radix=14)).on_fake_fabric().start()
    started = clock.now()
    watcher.fabric.unlink("spine3")
    watcher.fabric.resweep()
    eventually(told)
    watcher.sweeps()
    assert told() == [("spine3", watcher.context("spine3"), "5")]
    with watcher.fabric.lock:
        for port in range(2, 15):
            watcher.fabric.unlink("spine2", port)
        watcher.fabric.resweep()
    eventually(lambda: len(told()) >= 10)
    watcher.sweeps(1)
    assert len(told()) <= 10 + (clock.now() - started) / 10 < 14
    eventually(lambda: len(told()) > 10)
    assert len(set(told())) == len(told()) and received() == []
