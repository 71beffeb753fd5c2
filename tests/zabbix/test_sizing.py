"""The figures in the manual's table of sizes."""
import re

import pytest

from harness.paths import TOP
from harness.rig import DETAILS
from harness.waiting import eventually
from host import TEMPLATE, Host
from sim.modules import Cmis
from sim.pci import Slot

NODES, PORTS = 500, 8
SECONDS = {f"{{${macro}}}": int(count) * {"m": 60, "h": 3600}[unit]
           for macro, count, unit in re.findall(r"\{\$([\w.]+INTERVAL)}'\n +value: (\d+)([mh])", TEMPLATE)}


def add_infiniband(rig, number):
    port = rig.node.add_hca(f"mlx5_{number}")
    port.add_ipoib(f"ib{number}")
    Slot(port.device).set_vpd().set_temperatures(asic=50, Module0=40)


def add_roce(rig, number):
    """With flow control on one priority, and an optic of four lanes."""
    port = rig.node.add_roce(f"mlx5_{number}")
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
