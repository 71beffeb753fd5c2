"""One host for the watcher, whose discovery makes a host for each switch."""
import re

import pytest

from harness.rig import DETAILS
from harness.waiting import eventually
from harness.watcher import Watcher
from host import FAST, OURS, SUBNET, Host, with_0_2_0_too
from sim.ibnet import fat_tree

MACROS = {**FAST, "SUBNET.INTERVAL": "2s", "SUBNET.DISCOVERY.INTERVAL": "10s"}
V2C = {"version": 2, "community": "public{$FABRIC.SWITCH.SUFFIX}"}
V3 = {"version": 3, "securityname": "fabric", "securitylevel": 2, "authprotocol": 3, "authpassphrase": "auth-phrase",
      "privprotocol": 1, "privpassphrase": "priv-phrase", "contextname": "{$FABRIC.SWITCH.CONTEXT}"}


@pytest.fixture
def watch(zabbix, suffixes, version, rig, request):
    """Sets snmpd up as the manual says, and gives the watcher, its host, and each switch's host."""
    def start(credentials, *flags):
        watcher = Watcher(rig, fat_tree(leaves=2, spines=2, hosts=1, radix=4)).on_fake_fabric().start(*flags)
        lines = watcher.command("switches", "--set-up", "v3" if credentials is V3 else "v2c", FABRIC_COMMUNITY="public",
                                FABRIC_MANAGERS="127.0.0.1").stdout
        rig.snmpd.stop()
        rig.snmpd.extra_config = "createUser fabric SHA-256 auth-phrase AES priv-phrase\n" + lines
        rig.snmpd.start()
        watcher.wait_for_contexts()
        templates = OURS + suffixes[version], SUBNET + suffixes[version]
        host = Host(zabbix, rig, re.sub(r"\W", "_", request.node.name), MACROS, templates, credentials)
        request.addfinalizer(host.delete)
        switches = eventually(lambda: {name: host.discovered_host(watcher.context(name))
                                       for name in watcher.net.names("switch")}, 90, pause=1)
        for switch in switches.values():
            switch.more_polls("Fabric port IB1/2: Health", 2)
        return watcher, host, switches
    return start


@with_0_2_0_too
def test_a_pulled_cable_a_dead_switch_and_a_blind_watcher(watch):
    watcher, host, switches = watch(V2C)
    assert switches["leaf2"].get("host", output=["name"])[0]["name"] == f"leaf2 ({watcher.context('leaf2')})"
    assert switches["leaf2"].discovered("fabric.port.health") == {"IB1/1", "IB1/2", "IB1/3", "IB1/4"}
    watcher.fabric.unlink("leaf2", 2)
    watcher.fabric.resweep()
    pulled = "Fabric port IB1/2 is down: link is down, to {} IB1/2; if that is meant, run fabric-snmpd forget {}/2"
    switches["leaf2"].expect_problems(pulled.format("spine1", "leaf2"))
    switches["spine1"].expect_problems(pulled.format("leaf2", "spine1"))
    watcher.fabric.relink("leaf2", 2)
    for switch in switches.values():
        switch.expect_problems()

    watcher.fabric.silent.add("spine2")
    host.expect_problems("Fabric switch spine2 is dead")
    host.more_polls("Fabric subnet 1: Health", 20)
    watcher.fabric.silent.clear()
    host.expect_problems()

    watcher.fabric.is_frozen = True
    host.expect_problems("Fabric subnet 1 is down: cannot watch through mlx5_0/1: its switch does not answer")
    switches["leaf1"].more_polls("Fabric port IB1/2: Health", 4)
    watcher.fabric.is_frozen = False
    host.expect_problems()
    switches["leaf1"].more_polls("Fabric port IB1/2: Health", 3)
    assert [problem for switch in switches.values() for problem in switch.past_problems()] == [
        pulled.format("leaf2", "spine1"), pulled.format("spine1", "leaf2")]
    assert len(host.past_problems()) == 2
    for each in host, *switches.values():
        each.expect_no_faults()


def test_each_switch_is_read_in_its_own_context_by_snmpv3(watch):
    watcher, _, switches = watch(V3, *DETAILS, "--nvidia-registers")
    for name, health in ("leaf1", 1), ("spine1", 2):
        switches[name].expect_value("Fabric port IB1/3: Health", health)
    watcher.fabric.firmware["leaf2"].slow_fans = {2}
    switches["leaf2"].expect_problems("Fabric fan 3 is failing: tooSlow (2)", timeout=90)
    switches["leaf2"].expect_value("Fan 3: Speed", 5800)
