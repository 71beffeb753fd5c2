"""One host for the watcher, whose discovery makes a host for each switch."""
import collections
import re

import pytest

from harness.rig import DETAILS
from harness.waiting import eventually
from harness.watcher import Watcher
from host import (FAST, OURS, SUBNET, SUBNET_TEMPLATE, SWITCH_V2C, SWITCH_V3, TEMPLATE, Host, open_switches, released,
                  renamed)
from sim.ibnet import fat_tree
from sim.modules import Cmis

MACROS = {**FAST, "SUBNET.INTERVAL": "2s", "SUBNET.DISCOVERY.INTERVAL": "10s"}
FILES = "fabric-by-snmp", "fabric-subnet-by-snmp"
ALERT_HEALTH = "Fabric port IB1/2: Health to alert on"
PULLED = ("Fabric link leaf2 port 2 is down: link is down, to spine1 port 2; "
          "if that is meant, run fabric-snmpd forget leaf2/2")


@pytest.fixture
def watch(zabbix, rig, request):
    """Gives the watcher, its host, and each switch's host. `templates` are imported and linked with a `suffix`."""
    def start(*flags, credentials=SWITCH_V2C, suffix="", templates=(), leaf2="leaf2", master=None):
        watcher = Watcher(rig, fat_tree(leaves=2, spines=2, hosts=1, radix=4)).on_fake_fabric()
        watcher.net.nodes["leaf2"].description, watcher.fabric.master = leaf2, master
        watcher.fabric.modules["leaf2", 2] = Cmis()
        watcher.fabric.has_wide_errors, watcher.fabric.tick = True, 7
        open_switches(watcher.start(*flags), credentials)
        for text in templates:
            zabbix.import_template(renamed(text, suffix))
        host = Host(zabbix, rig, re.sub(r"\W", "_", request.node.name), MACROS, (OURS + suffix, SUBNET + suffix),
                    credentials)
        request.addfinalizer(host.delete)
        switches = host.switches(watcher)
        for switch in switches.values():
            switch.more_polls("Fabric port IB1/2: State", 2)
        return watcher, host, switches
    return start


def past_problems(host, switches):
    return [problem for each in (host, *switches.values()) for problem in each.past_problems()]


def test_a_pulled_cable_a_dead_spine_and_a_blind_watcher_are_one_problem_each(watch):
    watcher, host, switches = watch()
    assert switches["leaf2"].get("host", output=["name"])[0]["name"] == f"leaf2 ({watcher.context('leaf2')})"
    watcher.fabric.unlink("leaf2", 2)
    watcher.fabric.resweep()
    switches["leaf2"].expect_problems(PULLED)
    switches["spine1"].expect_value("Fabric port IB1/2: Causes", "linkDown")
    switches["spine1"].more_polls(ALERT_HEALTH, 4)
    watcher.fabric.relink("leaf2", 2)
    switches["leaf2"].expect_problems()
    assert past_problems(host, switches) == [PULLED]

    dead = "Fabric switch spine2 is dead"
    watcher.fabric.unlink("spine2")
    watcher.fabric.resweep()
    host.expect_problems(dead)
    switches["leaf2"].expect_value("Fabric port IB1/3: Causes", "linkDown")
    host.expect_value("Fabric switch spine2: Health cause", 80)
    host.more_polls("Fabric subnet 1: Health", 20)
    watcher.fabric.power_on("spine2")
    host.expect_problems()
    switches["spine2"].more_polls(ALERT_HEALTH, 4)
    assert past_problems(host, switches) == [dead, PULLED]

    blind = "Fabric subnet 1 is down: cannot watch through mlx5_0/1: its switch does not answer"
    watcher.fabric.is_frozen = True
    host.expect_problems(blind)
    switches["leaf1"].more_polls(ALERT_HEALTH, 4)
    watcher.fabric.is_frozen = False
    host.expect_problems()
    switches["leaf1"].more_polls(ALERT_HEALTH, 3)
    assert past_problems(host, switches) == [dead, blind, PULLED]
    for each in host, *switches.values():
        each.expect_no_faults()


def test_the_templates_of_0_2_0_work_and_an_import_keeps_one_problem_and_the_history(zabbix, watch):
    watcher, host, switches = watch(suffix=" for switches", templates=[released("0.2.0", name) for name in FILES])
    watcher.fabric.unlink("leaf2", 2)
    watcher.fabric.resweep()
    problem, = eventually(switches["leaf2"].problems, 60, pause=1)
    assert problem == PULLED.replace("link leaf2 port 2", "port IB1/2")
    eventually(switches["spine1"].problems, 60, pause=1)
    before = switches["spine1"].find("item", "Fabric port IB1/2: Health")["itemid"]
    for text in TEMPLATE, SUBNET_TEMPLATE:
        zabbix.import_template(renamed(text, " for switches"))
    switches["spine1"].expect_problems(timeout=120)
    assert switches["spine1"].find("item", ALERT_HEALTH)["itemid"] == before
    assert switches["leaf2"].problems() == [problem]
    watcher.fabric.relink("leaf2", 2)
    switches["leaf2"].expect_problems()


def test_a_macro_leaves_hosts_links_to_their_nodes_and_names_stay_text(watch):
    watcher, host, switches = watch(leaf2="{$FABRIC.OID} {?1+1} {HOST.IP}")
    name = "Fabric link ($FABRIC.OID) (?1+1) (HOST.IP) port {} is degraded: "
    watcher.fabric.add("leaf2", 1, SymbolErrorCounter=5000)
    problem, = eventually(switches["leaf2"].problems, 60, pause=1)
    assert problem.startswith(name.format(1)) and "host2 mlx5_0" in problem
    host.call("usermacro.create", hostid=host.id, macro='{$FABRIC.LINK.ALERTS:"host"}', value="0")
    switches["leaf2"].expect_problems()
    watcher.fabric.add("leaf2", 2, SymbolErrorCounter=5000)
    problem, = eventually(switches["leaf2"].problems, 60, pause=1)
    assert problem.startswith(name.format(2))
    assert len(past_problems(host, switches)) == 2


def test_the_root_of_congestion_is_shown_and_opens_no_problem(watch):
    watcher, host, switches = watch("--subnet-interval", "2")
    host.expect_value("Fabric subnet: Congestion", "none")
    watcher.fabric.flow("leaf2", 1, gbps=24, wait_per_second=0.72 * 100e9 / 64)
    line = r"slow receiver: leaf2 port 1 - host2 mlx5_0/1: waits [67]\d%, carries 2\d%; links held up: \d"
    eventually(lambda: re.fullmatch(line, host.history("Fabric subnet: Congestion")[-1]), 60, pause=1)
    assert past_problems(host, switches) == []


def test_the_notices_and_the_master_are_shown(watch):
    watcher, host, switches = watch(master="spine1")
    host.expect_value("Fabric subnet 1: Master subnet manager", "spine1")
    host.expect_value("Fabric: Notices", "none")
    watcher.fabric.add("leaf2", 2, PortXmitDiscards=5)
    eventually(lambda: re.fullmatch("leaf2 .*2: 5 .*discard.*", host.history("Fabric: Notices")[-1]), 60, pause=1)
    assert past_problems(host, switches) == []
    watcher.fabric.master = "spine2"
    watcher.fabric.swap_lids("spine1", "spine2")
    host.expect_problems("Fabric subnet 1 has a new master subnet manager: spine2")


def test_a_switch_has_eight_items_for_each_cabled_port_until_more_are_asked_for(watch):
    """It is read in its own context by SNMPv3."""
    watcher, host, switches = watch(*DETAILS, "--nvidia-registers", credentials=SWITCH_V3)
    leaf = switches["leaf2"]

    def ports(switch):
        return collections.Counter(re.findall(r"IB1/\d+", " ".join(switch.ours())))
    eventually(lambda: ports(leaf) == {"IB1/1": 8, "IB1/2": 8, "IB1/3": 8}, 60, pause=1)
    eventually(lambda: ports(switches["spine1"]) == {"IB1/1": 8, "IB1/2": 8}, 60, pause=1)
    leaf.expect_no_faults()
    host.call("usermacro.create", hostid=host.id, macro="{$FABRIC.SWITCH.DETAILS}", value="1")
    leaf.expect_value("Fabric port IB1/2: Far end", "spine1", timeout=90)
    leaf.expect_value("InfiniBand port IB1/2: Symbol errors", 0)
    leaf.expect_value("Module IB1/2 lane 2: Laser bias", pytest.approx(7.25, abs=0.01))
    assert ports(leaf).keys() == {"IB1/1", "IB1/2", "IB1/3"}

    watcher.fabric.firmware["leaf2"].slow_fans = {2}
    leaf.expect_problems("Fabric fan 3 of leaf2 is failing: tooSlow (2)", timeout=90)
    leaf.expect_value("Fan 3: Speed", 5800)
    watcher.fabric.firmware["spine1"].fans[2] = 0
    switches["spine1"].expect_problems("Fabric fan 3 of spine1 stands still", timeout=90)
    assert len(past_problems(host, switches)) == 2
