"""Omni-Path behind a fake node's hfi1 ports: what the agents of its switches and hosts answer.

    fabric = OpaFabric(node, fat_tree(leaves=2, spines=1, hosts=2, radix=48))
    fabric.attach("host1")
    fabric.lanes["leaf2", 3] = 4, 3

The layouts are those of Linux's opa_port_info.h and of opa-fm's headers. No real switch has been read.
"""
import collections
import struct

from . import umad
from .base_fabric import SM_INFO, SM_IS_MASTER, BaseFabric
from .files import put
from .modules import Qsfp
from .ports import ACTIVE, DOWN, INIT, OPA_COUNTERS, opa_cable_part

DATA_COUNTERS, ERROR_COUNTERS = 0x42, 0x43
DATA_OFFSETS, LARGEST_MAD = {0x81: 176, 0x01: 32, 0x04: 24}, 2048  # the first by class
BAD_VERSION, UNSUPPORTED, BAD_FIELD, TOO_LARGE, WRONG_COUNT = 0x04, 0x0C, 0x1C, 0x100, 0x200
FULL_KEY, LIMITED_KEY, PERMISSIVE_LID, LAST_UNICAST_LID = 0xFFFF, 0x7FFF, 0xFFFF, 0xBFFF

UNWIRED, BACKPLANE, QSFP = 1, 2, 4  # types of port
POLLING, LINK_UP, OFFLINE = 2, 5, 9  # physical states
OFFLINE_BY_DESIGN, NO_MODULE, NO_NEIGHBOURING_CARD, DISABLED = 1, 2, 3, 13  # why a port is offline
LINKED_UP, FLAPPING, OUTSIDE_POLICY, QUARANTINED = 1, 2, 8, 9  # why it is in Initialize
NEIGHBOUR_UNKNOWN, BOUNCED, WIDTH_POLICY = 36, 39, 41  # why it went down
SPEEDS = {"QDR": 1, "FDR": 1, "EDR": 2, "HDR": 4, "NDR": 8}  # a Net's rates, as 12.5, 25, 50 and 100 Gb/s a lane

CEILINGS = [{"linkErrorRecovery": 2**32, "linkDowned": 2**32, "uncorrectableErrors": 2**8}.get(name, 2**64) - 1
            for name in OPA_COUNTERS]
CLEARED_AT_LINK_UP = "portRcvErrors", "linkErrorRecovery", "localLinkIntegrityErrors", "excessiveBufferOverruns"
# By perfquery's name.
COUNTERPARTS = {**{"P" + name[1:]: name for name in OPA_COUNTERS if name.startswith("port")},
                "LinkErrorRecoveryCounter": "linkErrorRecovery", "LinkDownedCounter": "linkDowned",
                "LocalLinkIntegrityErrors": "localLinkIntegrityErrors",
                "ExcessiveBufferOverrunErrors": "excessiveBufferOverruns", **{name: name for name in OPA_COUNTERS}}


class Refused(Exception):
    """Its argument is the reply's status."""


def masked_ports(data):
    mask = int.from_bytes(data[:32], "big")
    return [port for port in range(mask.bit_length()) if mask >> port & 1]


class OpaFabric(BaseFabric):
    """A Set, and a MAD that leaves the node without the full management P_Key, are violations of the node."""
    driver, first_hop_at = "hfi1", 41

    def __init__(self, node, net, **options):
        # Each of these is by a node's name and its port, and holds only what is out of the ordinary.
        self.quality = {}  # 1 to 5
        self.lanes = {}  # that still work, sending and receiving
        self.port_types = {}
        self.offline_reasons = {}  # of a port that is down
        self.init_reasons = {}  # for which the manager leaves a port in Initialize
        self.down_reasons = {}  # its own, and its neighbour's
        # The switches that refuse DataPortCounters and ErrorPortCounters: always, or if a port of the mask is down.
        self.refuses_masks, self.refuses_down_ports = set(), set()
        self.manager_lid = 1
        super().__init__(node, net, **options)

    def _add_port(self, device, guid, **options):
        port = self.node.add_hfi(device, guid=guid, **options)
        port.guid, port.is_on_a_fabric = guid, True  # An hfi1's port has the GUID of its card.
        put(port.folder / "gids/0", "fe80:0000:0000:0000:" + guid.to_bytes(8, "big").hex(":", 2))
        port.set_pkeys(0x8001, LIMITED_KEY, FULL_KEY, *[0] * 13)
        return port

    def forbid_management(self, host):
        """As on a host whose switch port does not grant MgmtAllowed."""
        self.entrances[host].set_pkeys(0x8001, LIMITED_KEY, *[0] * 14)

    def add(self, name, port, **increments):
        """Takes OPA-STAT-MIB's names, or perfquery's. With perfquery's, data is in its words of 4 bytes."""
        super().add(name, port, **{COUNTERPARTS[counter]: more // 2 if counter in ("PortXmitData", "PortRcvData")
                                   else more for counter, more in increments.items()})

    def clear(self, name, port, *counters):
        """As the manager does to a counter that is nearly full."""
        with self.lock:
            for counter in counters:
                del self.counters[name, port][COUNTERPARTS[counter]]

    def unlink(self, name, port=None, reason=NEIGHBOUR_UNKNOWN):
        """The reason is that of the named end. The other end is told it, if there is one to tell."""
        with self.lock:
            for end in self._ends(name, port):
                told = 0 if reason == NEIGHBOUR_UNKNOWN else reason
                self.down_reasons[end] = (reason, 0) if end[0] == name else (0 if told else reason, told)
            super().unlink(name, port)

    def relink(self, name, port=None, rate=None, resweep=True):
        with self.lock:
            for end in self._ends(name, port):
                self.clear(*end, *CLEARED_AT_LINK_UP)
                self.lanes.pop(end, None)
            super().relink(name, port, rate, resweep)

    def _activate(self, end):
        if end not in self.init_reasons and self.net.nodes[end[0]].links[end[1]][:2] not in self.init_reasons:
            self.down_reasons.pop(end, None)
            super()._activate(end)

    # The way there and back

    def path_of(self, host, request):
        if request.mad_class != 0x81 and request.lid == PERMISSIVE_LID:
            return ()
        return super().path_of(host, request)

    def _carry(self, host, request, own_reply):
        port, path = self.entrances[host], self.path_of(host, request)
        if path == () and self._is_for_the_card(request):
            return own_reply
        fault = self._fault_of(port, request, path)
        if fault:
            self.node.violations.append(f"{fault}: class {request.mad_class:#x}, attribute {request.attribute:#x}")
            return request.timeout()
        return super()._carry(host, request, own_reply)

    @staticmethod
    def _is_for_the_card(request):
        """An SMP of InfiniBand's form is how the tools tell the two technologies apart."""
        return request.mad[0] == 1 or request.attribute == umad.CABLE_INFO

    def _may_set(self, request):
        return False

    def _fault_of(self, port, request, path):
        pkey = port.pkeys[request.pkey_index] if request.pkey_index < len(port.pkeys) else 0
        if request.method != umad.GET and not self._may_set(request):
            return "a Set"
        if pkey != FULL_KEY and (path != () or pkey != LIMITED_KEY):
            return f"a MAD with the P_Key {pkey:#06x}"
        if request.mad[0] != 0x80 or request.mad_class not in DATA_OFFSETS:
            return "a MAD that is not Omni-Path's"
        if request.mad_class == 0x81 and request.mad[32:40] != b"\xff" * 8:
            return "a directed SMP without the permissive LIDs"
        if LAST_UNICAST_LID < request.lid < PERMISSIVE_LID:
            return "a MAD to a multicast LID"
        return None

    def _answer(self, node, entry, request):
        start = DATA_OFFSETS[request.mad_class]
        agent = self._answer_smp if request.is_smp else self._answer_pma
        try:
            if request.mad[2] != 0x80:
                raise Refused(BAD_VERSION)
            data, status = agent(node, entry, request, request.mad[start:]), 0
            if start + len(data) > LARGEST_MAD:
                raise Refused(BAD_FIELD if request.is_smp else TOO_LARGE)
        except Refused as refusal:
            data, status = b"", refusal.args[0]
        reply = request.reply(request.mad[24:start].ljust(start - 24, b"\0") + data, status, offset=24, size=24)
        if node.kind == "switch" or node.name in self.entrances:
            return reply
        return reply[:56] + struct.pack("=H", 1) + reply[58:]  # A host that may not manage has the limited key.

    # The subnet management agent

    def _answer_smp(self, node, entry, request, data):
        return self._get(node, entry, request.attribute, request.modifier)

    def _get(self, node, entry, attribute, modifier):
        is_switch = node.kind == "switch"
        if attribute == umad.NODE_DESCRIPTION:
            return node.description.encode("latin-1")[:64].ljust(64, b"\0")
        if attribute == umad.NODE_INFO:
            return struct.pack(">4B4x3QHHII", 0x80, 0x80, 1 + is_switch, node.ports, node.system_guid or node.guid,
                               node.guid, node.guid, 32 if is_switch else 16, 0x2718 if is_switch else 0x24F0, 0x11,
                               entry << 24 | 0x001175)
        if attribute == SM_INFO and node.name == self.master:
            return struct.pack(">QQIIH", node.guid, 0, 1, 1, SM_IS_MASTER)
        if attribute == umad.PORT_STATE_INFO:
            return b"".join(self._port_state(node, port) for port in self._ports_of(node, entry, modifier))
        if attribute == umad.PORT_INFO:
            return bytes(6).join(self._port_info(node, port, entry) for port in self._ports_of(node, entry, modifier))
        if attribute == umad.CABLE_INFO:
            return self._cable_info(node, modifier & 255 if is_switch else entry, modifier)
        raise Refused(UNSUPPORTED)

    @staticmethod
    def _ports_of(node, entry, modifier):
        count, first = modifier >> 24, modifier & 255 or (0 if node.kind == "switch" else entry)
        if not count or first + count - 1 > node.ports:
            raise Refused(BAD_FIELD)
        return range(first, first + count)

    def _state(self, node, port):
        return self.states.get((node.name, port), DOWN) if port else ACTIVE if node.name in self.lids else INIT

    def _rate(self, node, port):
        """The lanes that the link came up with, and the bit of their speed."""
        if self._state(node, port) == DOWN:
            return 0, 0
        rate = node.links[port][2] if port else "4xEDR"
        return int(rate[0]), SPEEDS[rate[2:]]

    def _port_state(self, node, port):
        end, state, (width, _) = (node.name, port), self._state(node, port), self._rate(node, port)
        if state != DOWN:
            sending, receiving = self.lanes.get(end, (width, width))
            return struct.pack(">xBxBHH", 0x30 * (state == ACTIVE), LINK_UP << 4 | state, 1 << sending - 1,
                               1 << receiving - 1)
        usual = {UNWIRED: OFFLINE_BY_DESIGN, QSFP: NO_MODULE}.get(self.port_types.get(end, QSFP), NO_NEIGHBOURING_CARD)
        reason = self.offline_reasons.get(end, 0 if port in node.links or end in self.modules else usual)
        return struct.pack(">xBxB4x", reason, (OFFLINE if reason else POLLING) << 4 | DOWN)

    def _port_info(self, node, port, entry):
        end, state, data = (node.name, port), self._state(node, port), bytearray(242)
        (width, speed), port_state = self._rate(node, port), self._port_state(node, port)
        data[8:16] = 0, 8, 0, 0, 0, 0, 16, 16  # the virtual lanes, and their arbitration
        data[16:20], data[64:68] = port_state[:4], port_state[4:]
        data[20] = self.port_types.get(end, QSFP) if port else BACKPLANE
        data[24] = self.init_reasons.get(end, LINKED_UP) << 4 if state == INIT else 0
        data[45:47] = self.down_reasons.get(end, (0, 0))
        struct.pack_into(">8H", data, 48, speed | 2, speed | 2, speed, 15, 15, width and 1 << width - 1, 15, 15)
        struct.pack_into(">6H", data, 68, 4 << 10 | 4 << 5 | 4, 0x331, 0, 2, 2, 0x1400)  # modes, formats, interleaving
        struct.pack_into(">I", data, 100, 0x110 << 11 | 3)  # buffer units
        data[128], data[135] = 0x70 * (state == ACTIVE), 4  # the MTUs of VL0 and VL15
        struct.pack_into(">H", data, 222, 8)  # capabilities
        struct.pack_into(">H", data, 228, 0x880)  # buffer space
        data[234:240] = 0x80, 0x0C, 8 * (not port), 7, 18, entry
        if port and state != DOWN:
            far = self.net.nodes[node.links[port][0]]
            may_manage = node.kind == far.kind or any(
                FULL_KEY in self.entrances[name].pkeys for name in (node.name, far.name) if name in self.entrances)
            data[44], data[236] = node.links[port][1], 8 * may_manage | (far.kind == "switch")
            struct.pack_into(">Q", data, 208, far.guid)
            struct.pack_into(">I", data, 0, self.lids.get(far.name, 0) if state == ACTIVE else 0)
        if node.kind != "switch" or not port:
            lid, key = self.lids.get(node.name, 0), self.keys.get(node.name, 0)
            struct.pack_into(">I", data, 0, lid)
            struct.pack_into(">IQQ", data, 108, lid and self.manager_lid, key, 0xFE80 << 48)
            struct.pack_into(">I", data, 216, 0x00410020 | 2 * (node.name == self.master))
            data[22] = 0x80 * bool(key)
        return data

    def _cable_info(self, node, port, modifier):
        """A cabled port has a copper cable, unless `modules` has another for it."""
        end = node.name, port
        if self.port_types.get(end, QSFP) != QSFP or not 0 < port <= node.ports:
            raise Refused(BAD_FIELD)
        module = self.modules.get(end)
        if not module and port in node.links:
            guid, number = min((node.guid, port), (self.net.nodes[node.links[port][0]].guid, node.links[port][1]))
            module = Qsfp(copper=True, vendor="Fake Cables", part="FC-100-2M", metres=2,
                          serial=f"SN{guid & 0xFFFFFFFF:08X}{number:03}")
        part = opa_cable_part(modifier)
        if not module:
            raise Refused(UNSUPPORTED)
        if not part or module.error:
            raise Refused(BAD_FIELD)
        return module.read(*part, self.node.violations).ljust(64, b"\0")

    # The performance management agent

    def columns(self, name, port):
        """The 28 columns of opaPortStatTable, as the port has them now."""
        node, values = self.net.nodes[name], self.counters[name, port]
        if self.flows and port in node.links:
            (sent, wait), (received, _) = self._flowed(name, port), self._flowed(*node.links[port][:2])
            values = values + collections.Counter(
                portXmitData=sent // 8, portXmitPkts=sent // 4096, portXmitWait=wait, portRcvData=received // 8,
                portRcvPkts=received // 4096)
        quality = self.quality.get((name, port), 5) if self._state(node, port) != DOWN else 0
        return [min(values.get(counter, 0), most) for counter, most in zip(OPA_COUNTERS, CEILINGS)] + [quality]

    def _answer_pma(self, node, entry, request, data):
        data = data.ljust(40, b"\0")
        if request.attribute == umad.CLASS_PORT_INFO:
            return struct.pack(">BBHI72x", 0x80, 0x80, 0, 18)
        if request.attribute == umad.PORT_STATUS:
            port, lanes = struct.unpack_from(">B3xI", data)
            port = port if node.kind == "switch" else port or entry
            if request.modifier >> 24 != 1 or port > node.ports:
                raise Refused(BAD_FIELD)
            return (struct.pack(">B3xI24QIIBB6x", port, lanes, *self.columns(node.name, port)) +
                    bytes(112 * lanes.bit_count()))
        if request.attribute not in (DATA_COUNTERS, ERROR_COUNTERS) or node.name in self.refuses_masks:
            raise Refused(UNSUPPORTED)
        ports, lanes = masked_ports(data), int.from_bytes(data[32:36], "big").bit_count()
        if not ports or request.modifier >> 24 != len(ports):
            raise Refused(WRONG_COUNT)
        if ports[-1] > node.ports or (node.name in self.refuses_down_ports and
                                      any(self._state(node, port) == DOWN for port in ports)):
            raise Refused(BAD_FIELD)
        rows = [(port, self.columns(node.name, port)) for port in ports]
        if request.attribute == ERROR_COUNTERS:
            blocks = (struct.pack(">B7x9QIIB7x", port, *row[15:27]) + bytes(8 * lanes) for port, row in rows)
        else:
            blocks = (struct.pack(">B3xI16Q", port, row[27], *row[:15], min(sum(row[15:27]), 2**64 - 1)) +
                      bytes(104 * lanes) for port, row in rows)
        return data[:40] + b"".join(blocks)
