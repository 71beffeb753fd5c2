"""A fake nicctl: a shell script that prints files, which this module writes from a model of the cards."""
import copy
import json
import re
from pathlib import Path

from . import clock
from .files import put

CARDS, PORT_STATISTICS, LIF_STATISTICS = "show card", "show port statistics", "show lif statistics"
RATES, PORTS, LIFS, QPS = "show port statistics --rate", "show port", "show lif", "show rdma queue-pair statistics"
DEVICES = "show card device"

SCRIPT = """#!/bin/sh
folder='{folder}'
alias sleep='env {clock} sleep'
printf '%s\\n' "$*" >>"$folder/calls"
output="$folder/$*"
[ ! -e "$output.sh" ] || . "$output.sh"
[ ! -e "$folder/all.sh" ] || . "$folder/all.sh"
[ -e "$output" ] || {{ echo 'Invalid card handle' >&2; exit 1; }}
exec cat "$output"
"""


def _keys(entry):
    """nicctl's key and the descriptor of each counter of a table, from the MIB."""
    text = (Path(__file__).parents[2] / "mibs/FABRIC-AMD-NIC-MIB.txt").read_text()
    pattern = r'^(\w+) OBJECT-TYPE\n(?:(?!::=).)*?REFERENCE\s+"(\S+)"\s+::= { (\w+) (\d+) }'
    found = re.findall(pattern, text, re.M | re.S)
    return {key: name for name, key, parent, number in found if parent == entry and int(number) >= 21}


PORT_KEYS, LIF_KEYS = _keys("fabAmdPortEntry"), _keys("fabAmdLifEntry")
QP_KEYS, TOTAL_KEYS = _keys("fabAmdQpEntry"), _keys("fabAmdLifQpEntry")
QP_BYTES = "send_queue.requester_tx_statistics.num_byte"
QP_PACKETS = "send_queue.requester_tx_statistics.num_packet"
QP_TIMEOUTS = "send_queue.requester_tx_statistics.num_local_ack_timeouts"


def nest(values):
    """Turns dotted paths into objects."""
    tree = {}
    for path, value in values.items():
        *groups, key = path.split(".")
        branch = tree
        for group in groups:
            branch = branch.setdefault(group, {})
        branch[key] = str(value)
    return tree


class Lif:
    def __init__(self, card, number):
        self.id = f"{0x43 + number:08x}-0100-0000-4242-{card.serial:012x}"
        self.name = f"enp{card.bus + 3}s0" + (f"v{number - 1}" if number else "")
        self.mac = f"04:90:81:{card.serial % 256:02x}:{number >> 8:02x}:{number & 255:02x}"
        self.state = "up"
        self.pci = f"0000:{card.bus + 3:02x}:{number // 8:02x}.{number % 8}"
        self.counters = dict.fromkeys(LIF_KEYS, 0)
        self.qps = {}

    def set_qp(self, number, values=None):
        self.qps[number] = {**dict.fromkeys(QP_KEYS, 0), **(values or {})}
        return self.qps[number]


class Card:
    def __init__(self, serial, bus, lif_count):
        self.serial, self.bus = serial, bus
        self.id = f"42424650-4c32-3530-3330-{serial:012x}"
        self.pci, self.eth_pci = f"0000:{bus:02x}:00.0", f"0000:{bus + 3:02x}:00.0"
        self.port_id = f"{serial:08x}-4f90-4242-4242-000011010000"
        self.port_name = f"{self.eth_pci}/1"
        self.product, self.state, self.speed, self.link_downs = "POLLARA 1x400G QSFP112", "UP", "400G", 0
        self.counters = dict.fromkeys(PORT_KEYS, 0)
        self.rates = {"tx_pps": "0 pps", "tx_bps": "0 bps", "rx_pps": "0 pps", "rx_bps": "0 bps"}
        self.lifs = [Lif(self, number) for number in range(lif_count)]
        self.transceiver = {}  # the end of each key, such as "temperature"; copper has "0" for its temperatures
        self.second_port = None  # its counters, on a card whose second LIF is that port's function

    def record(self, command, old=False):
        """The card's part of a command's output: as firmware 1.117 prints it, or as 1.110 does."""
        def item(id, values, id_key="id"):
            return {id_key: id, **values} if old else {"spec": {"id": id}, "statistics": values}

        def lif_statistics(lif):
            if not old:
                return item(lif.id, nest(lif.counters))
            names = {key: key.replace("_", " ").capitalize().replace("dma errors", "DMA error") for key in LIF_KEYS}
            return item(lif.id, {"statistics": [{"name": names[k], "value": str(v)} for k, v in lif.counters.items()]})

        def qp_list(lif):
            qps = [item(str(number), nest(values), "queue_pair_id") for number, values in lif.qps.items()]
            return {**({"id": lif.id} if old else {"spec": {"id": lif.id}}), "queue_pair": qps or ""}

        body = {
            CARDS: lambda: {"pcie_bdf": self.pci, "eth_bdf": self.eth_pci, "product_name": self.product,
                            "serial_number": f"FPL{self.serial:08}", "firmware_version": "1.117.1-a-7"},
            PORTS: lambda: {"port": [{
                "spec": {"id": self.port_id, "name": "eth1/1", "port_speed": "800G", "admin_state": "UP",
                         "mtu": "9216"},
                "status": {"physical_port": "1", "operational_status": self.state, "port_speed": self.speed,
                           "number_of_link_down_events": str(self.link_downs), "mac_address": self.lifs[0].mac,
                           **{f"transceiver_{key}": str(value) for key, value in self.transceiver.items()}}}]},
            LIFS: lambda: {"lif": [{"spec": {"id": lif.id, "mac_address": lif.mac, "admin_state": "up"},
                                    "status": {"name": lif.name, "oper_state": lif.state}} for lif in self.lifs]},
            PORT_STATISTICS: lambda: {"port": [item(self.port_id, {key.upper() if old else key: str(value)
                                                                   for key, value in self.counters.items()})]},
            RATES: lambda: {"port": [item(self.port_id, self.rates)]},
            LIF_STATISTICS: lambda: {"lif": [lif_statistics(lif) for lif in self.lifs]},
            DEVICES: lambda: {"lif": [{"id": lif.id, "ethernet_interface": lif.name, "ethernet_controller_bdf": lif.pci}
                                      for lif in reversed(self.lifs)]},
            QPS: lambda: {"lif": [qp_list(lif) for lif in self.lifs]},
        }
        record = {"id": self.id, **body[command]()}
        if self.second_port is not None and command in (PORTS, PORT_STATISTICS):
            second = copy.deepcopy(record["port"][0])
            second["spec"]["id"] = self.port_id[:-5] + "20000"
            second.get("status", {}).update(physical_port="2", mac_address=self.lifs[1].mac)
            second.get("statistics", {}).update({key: str(value) for key, value in self.second_port.items()})
            record["port"].append(second)
        return record


class FakeNicctl:
    def __init__(self, folder):
        self.folder, self.path = folder, folder / "nicctl"
        self.cards = []
        self.serial = 0
        self.old_firmware = False
        self.render = lambda document: ("\n" + json.dumps(document, indent=4) + "\n").encode()
        folder.mkdir(parents=True, exist_ok=True)

    def add_card(self, lifs=1, bus=None):
        self.serial += 1
        self.cards.append(Card(self.serial, bus or 0x80 + 4 * self.serial, lifs))
        return self.cards[-1]

    def file(self, command, card_id=None, suffix=""):
        return self.folder / (f"{command} --card {card_id} -j{suffix}" if card_id else f"{command} -j{suffix}")

    def install(self):
        """The daemon gives nicctl no environment, so the script itself puts `sleep` on the test's clock."""
        variables = " ".join(f"{name}={value}" for name, value in clock.environment().items())
        put(self.path, SCRIPT.format(folder=self.folder, clock=variables), 0o755)

    def publish(self, *commands):
        """Writes the output of these commands, or of all, from the model."""
        for command in commands or (PORTS, LIFS, QPS, PORT_STATISTICS, LIF_STATISTICS, RATES, DEVICES, CARDS):
            for cards in [[card] for card in self.cards] if command in (PORTS, LIFS, QPS) else [self.cards]:
                document = {"nic": [card.record(command, self.old_firmware) for card in cards]}
                put(self.file(command, cards[0].id if command in (PORTS, LIFS, QPS) else None),
                    self.render(document) if cards else b"No AMD NICs detected\n")
        if not self.path.exists():
            self.install()

    def misbehave(self, script, command=None, card=None):
        """Runs shell code first, for one command or for all. "$output" is the right output's file. None mends it."""
        path = self.file(command, card and card.id, ".sh") if command else self.folder / "all.sh"
        put(path, script or ":")

    def calls(self, command=None, card=None):
        log = self.folder / "calls"
        lines = log.read_text().splitlines() if log.exists() else []
        return [line for line in lines if not command or line == self.file(command, card and card.id).name]
