"""The figures in the manual's table of sizes."""
import os
import re
import time

import pytest

from bench.common import cpu_seconds
from harness.paths import TOP
from harness.rig import DETAILS
from harness.waiting import eventually
from harness.watcher import Watcher
from host import OURS, SUBNET, SUBNET_TEMPLATE, SWITCH_V3, TEMPLATE, Host, open_switches
from server import Zabbix
from sim.ibnet import fat_tree
from sim.modules import Cmis
from sim.netlink import Dcb
from sim.pci import Slot

NODES, PORTS = 500, 8
INTERNAL = 5
LARGE = {"CacheSize": "1G", "TrendCacheSize": "32M", "HistoryIndexCacheSize": "64M", "ValueCacheSize": "256M"}
SECONDS = {f"{{${macro}}}": int(count) * {"m": 60, "h": 3600}[unit]
           for macro, count, unit in re.findall(r"\{\$([\w.]+INTERVAL)}'\n +value: (\d+)([mh])", TEMPLATE)}


def add_infiniband(rig, number):
    port = rig.node.add_hca(f"mlx5_{number}")
    port.add_ipoib(f"ib{number}")
    Slot(port.device).set_vpd().set_temperatures(asic=50, Module0=40)


def add_roce(rig, number):
    """With flow control on one priority, and an optic of four lanes."""
    port = rig.node.add_roce(f"mlx5_{number}")
    rig.node.netlink.dcb[port.netdev] = Dcb()
    port.module = Cmis()
    port.set(rx_corrected_bits_phy=0, rx_prio3_pause=0, **{f"rx_err_lane_{lane}_phy": 0 for lane in range(4)})
    Slot(port.device).set_vpd().set_temperatures(asic=50)


def add_amd(rig, number):
    card = rig.nicctl.add_card()
    rig.node.add_roce(f"ionic_{number}", "ionic", card.eth_pci, netdev=card.lifs[0].name)
    rig.nicctl.publish()


@pytest.mark.parametrize("kind, add", [("InfiniBand", add_infiniband), ("RoCE", add_roce), ("AMD", add_amd)])
def test_the_manual_has_the_items_and_values_of_a_cluster(zabbix, rig, request, kind, add):
    for number in range(PORTS):
        add(rig, number)
    rig.start(*DETAILS)
    rig.rounds(count=4)
    host = Host(zabbix, rig, f"sizing {kind}")
    request.addfinalizer(host.delete)
    row = re.search(rf"^\| 8 {kind}.*?\| (.*) \|$", (TOP / "docs/zabbix.md").read_text(), re.M)[1]

    def check():
        items = host.get("item", output=["delay"], search={"key_": "fabric."}, startSearch=True)
        polls = NODES * sum(1 / SECONDS[item["delay"]] for item in items)
        assert row == f"{len(items)} | {NODES * len(items):,} | {round(polls, -1):,.0f}"
        return True
    eventually(check, 45, pause=2)


def cache_mib(host):
    """What the server uses of its configuration cache, once that has stopped growing."""
    def has_settled():
        last = host.history("Cache")[-5:]
        return len(last) == 5 and max(last) < 1.005 * min(last) and last[-1] / 2**20
    host.more_polls("Cache", 5, timeout=600)
    return eventually(has_settled, 600, pause=2)


def discover_now(hosts):
    """And waits for the items of every port."""
    def count(host, key):
        return int(host.get("item", countOutput=True, search={"key_": key}, startSearch=True))

    def is_done(host):
        if count(host, "fabric.port.") + count(host, "fabric.ib.") == 8 * 64:
            return True
        for name in "Fabric ports", "InfiniBand ports":
            host.poll_now("discoveryrule", name)
        return False
    for start in range(0, len(hosts), 25):
        eventually(lambda: all([is_done(host) for host in hosts[start:start + 25]]), 600, pause=15)


def test_a_stock_server_holds_twelve_switches_of_64_cabled_ports(rig):
    """With FABRIC_SWITCHES="50 500" it has larger caches, and goes on to that many hosts, which read one switch."""
    wanted = [int(count) for count in os.environ.get("FABRIC_SWITCHES", "").split()]
    watcher = Watcher(rig, fat_tree(leaves=8, spines=4, hosts=32, spine_links=8, radix=64)).on_fake_fabric()
    open_switches(watcher.start("--subnet-interval", "15"), SWITCH_V3)
    with Zabbix(CacheUpdateFrequency=10, **(LARGE if wanted else {})) as zabbix:
        zabbix.start().import_template(TEMPLATE)
        zabbix.import_template(SUBNET_TEMPLATE)
        host = Host(zabbix, rig, "watcher", {"SUBNET.DISCOVERY.INTERVAL": "1m"}, (OURS, SUBNET), SWITCH_V3)
        zabbix.call("item.create", hostid=host.id, name="Cache", key_="zabbix[rcache,buffer,used]", type=INTERNAL,
                    value_type=3, delay="5s")
        switches = list(host.switches(watcher).values())
        discover_now(switches)
        used = cache_mib(host)
        print(f"12 switches: {len(switches[0].ours())} items each, and {used:.1f} MiB of cache in all")
        assert used < 0.85 * 32
        for switch in switches:
            switch.expect_value("Fabric port IB1/64: Health to alert on", 1, timeout=120)
            assert switch.past_problems() == []

        pids = rig.snmpd.process.pid, rig.daemon.process.pid
        if wanted:
            before = cpu_seconds(*pids)
            time.sleep(180)
            print(f"snmpd and the agent: {(cpu_seconds(*pids) - before) / 3 / 12 * 1000:.1f} ms a switch a minute")
        rarely = {"STATE.INTERVAL": "1d", "PORT.INTERVAL": "1d", "DISCOVERY.INTERVAL": "1d", "NODATA.TIMEOUT": "1d"}
        details = {**SWITCH_V3, "contextname": watcher.context("leaf1")}
        for count in wanted:
            copies = [Host(zabbix, rig, f"copy{number}", rarely, (OURS,), details)
                      for number in range(len(switches), count)]
            discover_now(copies)
            switches += copies
            print(f"{count} switches: {cache_mib(host):.1f} MiB of cache in all")
