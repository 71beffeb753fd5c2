"""Reads what `ibnetdiscover` printed on a real fabric, with or without -p, and runs it behind a fake node.

A dump has the cables and their rates. It does not say what a port enables, so each enables every width and speed,
which excuses no slow link.
"""
import dataclasses
import re
import struct

from . import umad
from .fabric import FakeFabric
from .files import put
from .ibnet import Net, Node

KINDS = {"Switch": "switch", "SW": "switch", "Ca": "host", "CA": "host", "Rt": "router", "RT": "router"}
SLOW_SPEEDS = {"SDR": 1, "DDR": 2}  # as LinkSpeedActive has them


@dataclasses.dataclass
class DumpedNode(Node):
    """Its name is its GUID in 16 hex digits, since descriptions repeat."""
    vendor_id: int = 0
    device_id: int = 0
    port_guids: dict = dataclasses.field(default_factory=dict)  # a switch has none


def name_of(guid):
    return f"{guid:016x}"


def read(path):
    """Returns the Net, and the name of the host that made the dump."""
    text = path.read_text(encoding="latin-1")
    nodes, origin = _read_records(text) if "# Topology file" in text else _read_ports(text)
    net = Net()
    net.nodes = {node.name: node for node in nodes}
    for node in net.nodes.values():
        for port, (peer, peer_port, rate) in node.links.items():
            if peer not in net.nodes or net.nodes[peer].links.get(peer_port) != (node.name, port, rate):
                raise ValueError(f"{path}: the far end of port {port} of {node.name} disagrees with it")
    return net, origin


def _read_records(text):
    nodes = []
    for record in text.split("\n\n"):
        head = re.search(r'^(Switch|Ca|Rt)\s+(\d+) "\w-(\w+)"\s+# "(.*)"(.*)$', record, re.M)
        if not head:
            continue
        facts = {key: int(value, 16) for key, value in re.findall(r"^(\w+)=(\w+)", record, re.M)}
        node = DumpedNode(head[3], KINDS[head[1]], int(head[2]), int(head[3], 16), head[4],
                          system_guid=facts["sysimgguid"], enhanced_port0="enhanced" in head[5],
                          vendor_id=facts["vendid"], device_id=facts["devid"])
        for port, guid, peer, peer_port, rate in re.findall(
                r'^\[(\d+)\](?:\((\w+)\))?\s+"\w-(\w+)"\[(\d+)\].* (\d+x\w+)$', record, re.M):
            node.links[int(port)] = (peer, int(peer_port), rate)
            if guid:
                node.port_guids[int(port)] = int(guid, 16)
        nodes.append(node)
    return nodes, re.search(r"^# Initiated from node (\w+)", text, re.M)[1]


def _read_ports(text):
    """This form names ports. The nodes' GUIDs are in the lines of progress above them, which -s prints.

    It has no device IDs either. Nodes count as one model if their GUIDs begin with the same four bytes.
    """
    found = re.findall(r"^DR path .* new .* {(\w+)}", text, re.M)
    guids, nodes, models = {int(name, 16) for name in found}, {}, {}

    def node_guid(port_guid, port):
        return port_guid if port_guid in guids else port_guid - port

    for kind, port, guid, width, speed, far_port, far_guid, description in re.findall(
            r"^(SW|CA|RT) +\d+ +(\d+) (\w+) (\d+x) (\S+) +(?:- \w+ +\d+ +(\d+) (\w+) \( )?'(.*?)'(?: - '.*)?$",
            text, re.M):
        port, port_guid = int(port), int(guid, 16)
        guid = node_guid(port_guid, port)
        node = nodes.setdefault(guid, DumpedNode(name_of(guid), KINDS[kind], 0, guid, description, vendor_id=guid >> 40,
                                                 device_id=models.setdefault((kind, guid >> 32), len(models) + 1)))
        node.ports = max(node.ports, port)
        if kind != "SW":
            node.port_guids[port] = port_guid
        if far_guid:
            node.links[port] = (name_of(node_guid(int(far_guid, 16), int(far_port))), int(far_port), width + speed)
    if nodes.keys() != guids:
        raise ValueError(f"nodes with no port, or ports with no node: {sorted(map(name_of, nodes.keys() ^ guids))}")
    return nodes.values(), found[0]


class DumpedFabric(FakeFabric):
    """Answers with the dump's port GUIDs and models, and with rates below QDR."""

    def attach(self, host, device="mlx5_0"):
        port = super().attach(host, device)
        port.guid = self.net.nodes[host].port_guids[1]
        put(port.folder / "gids/0", "fe80:0000:0000:0000:" + port.guid.to_bytes(8, "big").hex(":", 2))
        return port

    def _answer_smp(self, node, entry, request):
        if request.attribute != umad.NODE_INFO:
            return super()._answer_smp(node, entry, request)
        reply, data = bytearray(super()._answer_smp(node, entry, request)), umad.HEADER + 64
        struct.pack_into(">Q", reply, data + 20, node.port_guids.get(entry, node.guid))
        struct.pack_into(">H", reply, data + 30, node.device_id)
        struct.pack_into(">I", reply, data + 36, entry << 24 | node.vendor_id)
        return bytes(reply)

    def _port_info(self, node, port, entry):
        peer, peer_port, rate = node.links.get(port, (None, 0, ""))
        speed = SLOW_SPEEDS.get(rate[2:])
        if not speed:
            return super()._port_info(node, port, entry)
        data = super()._port_info(dataclasses.replace(node, links={port: (peer, peer_port, rate[:2] + "QDR")}),
                                  port, entry)
        data[35] = speed << 4 | data[35] & 0x0F
        return data
