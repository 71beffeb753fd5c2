"""InfiniBand behind a fake node's ports, for what ibsim cannot show: M_Keys, 64-bit errors, restarts and real loss."""
import collections
import struct

from . import umad
from .base_fabric import SM_INFO, SM_IS_MASTER, BaseFabric
from .nvidia import Firmware
from .ports import ACTIVE, DOWN, IB_COUNTERS, INIT, extended_counters, narrow_counters

KINDS = {"host": 1, "switch": 2, "router": 3}
WIDTHS, SPEEDS = {"1x": 1, "2x": 16, "4x": 2}, {"QDR": 0, "FDR": 1, "EDR": 2, "HDR": 4, "NDR": 8}

ALL_PORTS, SAMPLES_CONTROL, DISCARD_DETAILS = 255, 0x10, 0x16
DISCARD_REASONS = ("PortInactiveDiscards", "PortNeighborMTUDiscards", "PortSwLifetimeLimitDiscards",
                   "PortSwHOQLifetimeLimitDiscards")


class FakeFabric(BaseFabric):
    driver, first_hop_at = "mlx5", 129

    def __init__(self, node, net, **options):
        self.firmware = {name: Firmware(node.violations, lambda port, name=name: self.modules.get((name, port)))
                         for name in net.nodes}
        self.widths = {}  # that a port enables, as PortInfo has them, where that is not all
        self.has_wide_errors = False
        self.tick = 0  # of the switches, as PortSamplesControl has it; 7 is 8 bytes, and 0 refuses to say
        super().__init__(node, net, **options)

    def _add_port(self, device, **options):
        return self.node.add_hca(device, **options)

    def _answer(self, node, entry, request):
        if request.mad_class == umad.VENDOR_CLASS:
            return self.firmware[node.name].answer(request)
        if request.method != umad.GET:
            return request.reply(status=0x0C)
        return self._answer_smp(node, entry, request) if request.is_smp else self._answer_pma(node, request)

    def _answer_smp(self, node, entry, request):
        is_switch = node.kind == "switch"
        if request.attribute == umad.NODE_DESCRIPTION:
            return request.reply(node.description.encode("latin-1")[:64])
        if request.attribute == umad.NODE_INFO:
            return request.reply(struct.pack(
                ">4BQQQHHII", 1, 1, KINDS[node.kind], node.ports, node.system_guid or node.guid, node.guid,
                node.guid + (0 if is_switch else entry), 8, 0xD2F0, 0xA0, entry << 24 | 0x0002C9))
        if request.attribute == SM_INFO and node.name == self.master:
            return request.reply(struct.pack(">QQIB", node.guid + (0 if is_switch else entry), 0, 1, SM_IS_MASTER))
        if request.attribute == umad.SWITCH_INFO and is_switch:
            return request.reply(struct.pack(">H", 0xC000))
        port = request.mad[23] or (0 if is_switch else entry)
        if request.attribute != umad.PORT_INFO or port > node.ports:
            return request.reply(status=0x1C if request.attribute == umad.PORT_INFO else 0x0C)
        return request.reply(self._port_info(node, port, entry))

    def _port_info(self, node, port, entry):
        data = bytearray(64)
        state = self.states.get((node.name, port), DOWN) if port else ACTIVE if self.lids else INIT
        # A switch's own fields are in its port 0 alone.
        if node.kind != "switch" or not port:
            lid = self.lids.get(node.name, 0)
            struct.pack_into(">QQHHI", data, 0, self.keys.get(node.name, 0), 0xFE80 << 48, lid, bool(lid), 0x4848)
        rate = node.links[port][2] if port and state != DOWN else "4xQDR"
        data[28:34] = entry, 0x13, 0x13, WIDTHS[rate[:2]], 0x70 | state, 0x22 if state == DOWN else 0x52
        data[29] = self.widths.get((node.name, port), 0x13)
        data[34] = 0x80 if self.keys.get(node.name) else 0
        data[35:37] = 0x17 if state == DOWN else 0x47, 0x50 if state == ACTIVE else 0x10
        data[62:64] = SPEEDS[rate[2:]] << 4 | 0x0F, 0x0F
        return data

    def _values(self, node, port):
        values = self.counters[node.name, port]
        if not self.flows or port not in node.links:
            return values
        (sent, wait), (received, _) = self._flowed(node.name, port), self._flowed(*node.links[port][:2])
        return values + collections.Counter(PortXmitData=sent // 4, PortXmitPkts=sent // 4096, PortXmitWait=wait,
                                            PortRcvData=received // 4, PortRcvPkts=received // 4096)

    def _answer_pma(self, node, request):
        if request.attribute == umad.CLASS_PORT_INFO:
            return request.reply(struct.pack(">BBHI", 1, 1, 0x1300, self.has_wide_errors << 6))
        port = request.mad[65]
        if request.attribute == SAMPLES_CONTROL and self.tick and node.kind == "switch":
            return request.reply(bytes([0xFF, port, self.tick]))
        if request.attribute == DISCARD_DETAILS:
            return request.reply(struct.pack(">xBxx4H", port, *(
                min(self.counters[node.name, port][name], 0xFFFF) for name in DISCARD_REASONS)))
        if port == ALL_PORTS and node.kind == "switch":
            values = sum((self._values(node, each) for each in range(1, node.ports + 1)), collections.Counter())
        elif 0 < port <= node.ports:
            values = self._values(node, port)
        else:
            return request.reply(status=0x1C)
        if request.attribute == umad.PORT_COUNTERS:
            return request.reply(narrow_counters(port, values.__getitem__))
        if request.attribute != umad.EXTENDED:
            return request.reply(status=0x0C)
        return request.reply(extended_counters(
            port, lambda name: values[name] if IB_COUNTERS[name][2] <= 64 or self.has_wide_errors else None))
