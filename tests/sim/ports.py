"""The ports of a fake node. Each keeps its sysfs files, and what its PMA answers, in step with its counters."""
import struct
from dataclasses import dataclass

from . import umad
from .files import put, put_all
from .modules import Qsfp
from .nvidia import Firmware

DOWN, INIT, ARMED, ACTIVE = 1, 2, 3, 4
STATE_NAMES = {DOWN: "DOWN", INIT: "INIT", ARMED: "ARMED", ACTIVE: "ACTIVE", 5: "ACTIVE_DEFER"}
WIDTH_BITS = {"1X": 1, "4X": 2, "8X": 4, "12X": 8, "2X": 16}

# perfquery's name: the bit offset and width in PortCounters, the byte offset in PortCountersExtended, the sysfs file.
# They are in the order of the select bits.
IB_COUNTERS = {
    "SymbolErrorCounter": (32, 16, 72, "symbol_error"),
    "LinkErrorRecoveryCounter": (48, 8, 80, "link_error_recovery"),
    "LinkDownedCounter": (56, 8, 88, "link_downed"),
    "PortRcvErrors": (64, 16, 96, "port_rcv_errors"),
    "PortRcvRemotePhysicalErrors": (80, 16, 104, "port_rcv_remote_physical_errors"),
    "PortRcvSwitchRelayErrors": (96, 16, 112, "port_rcv_switch_relay_errors"),
    "PortXmitDiscards": (112, 16, 120, "port_xmit_discards"),
    "PortXmitConstraintErrors": (128, 8, 128, "port_xmit_constraint_errors"),
    "PortRcvConstraintErrors": (136, 8, 136, "port_rcv_constraint_errors"),
    "LocalLinkIntegrityErrors": (152, 4, 144, "local_link_integrity_errors"),
    "ExcessiveBufferOverrunErrors": (156, 4, 152, "excessive_buffer_overrun_errors"),
    "VL15Dropped": (176, 16, 160, "VL15_dropped"),
    "PortXmitData": (192, 32, 8, "port_xmit_data"),
    "PortRcvData": (224, 32, 16, "port_rcv_data"),
    "PortXmitPkts": (256, 32, 24, "port_xmit_packets"),
    "PortRcvPkts": (288, 32, 32, "port_rcv_packets"),
    "PortXmitWait": (320, 32, 168, "port_xmit_wait"),
    "PortUnicastXmitPkts": (0, 0, 40, "unicast_xmit_packets"),
    "PortUnicastRcvPkts": (0, 0, 48, "unicast_rcv_packets"),
    "PortMulticastXmitPkts": (0, 0, 56, "multicast_xmit_packets"),
    "PortMulticastRcvPkts": (0, 0, 64, "multicast_rcv_packets"),
}

# In the order of PortStatus, with the file of each under the device.
OPA_COUNTERS = {
    "portXmitData": "DcXmitFlits", "portRcvData": "DcRcvFlits", "portXmitPkts": "DcXmitPkts",
    "portRcvPkts": "DcRcvPkts", "portMulticastXmitPkts": "DcMcXmitPkts", "portMulticastRcvPkts": "DcMcRcvPkts",
    "portXmitWait": "/TxWait", "swPortCongestion": None, "portRcvFECN": "DcRcvFcn", "portRcvBECN": "DcRcvBcn",
    "portXmitTimeCong": None, "portXmitWastedBW": None, "portXmitWaitData": None, "portRcvBubble": "DcRcvBbl",
    "portMarkFECN": "DcMarkFcn", "portRcvConstraintErrors": "/RcvCstrErr", "portRcvSwitchRelayErrors": None,
    "portXmitDiscards": "/XmitDscd,32", "portXmitConstraintErrors": "/XmitCstrErr",
    "portRcvRemotePhysicalErrors": "DcRmtPhyErr", "localLinkIntegrityErrors": "DcRxReplay",
    "portRcvErrors": "DcRecvErr", "excessiveBufferOverruns": "RcvOverflow,32", "fmConfigErrors": "DcFmCfgErr",
    "linkErrorRecovery": "DcLinkSeqCrc", "linkDowned": "/SwLinkDown,32", "uncorrectableErrors": "DcUnctblErr",
}


def narrow_counters(port_number, value_of):
    number = port_number << 336
    for name, (offset, bits, _, _) in IB_COUNTERS.items():
        if bits:
            number |= min(value_of(name), 2**bits - 1) << 352 - offset - bits
    return number.to_bytes(44, "big")


def extended_counters(port_number, value_of):
    """Fields that the PMA does not offer hold rubbish, as reserved bytes may."""
    data = bytearray(b"\0" + bytes([port_number]) + b"\0" * 6 + b"\xA5" * 184)
    for name, (_, _, offset, _) in IB_COUNTERS.items():
        if value_of(name) is not None:
            struct.pack_into(">Q", data, offset, value_of(name))
    return data


def opa_cable_part(modifier):
    """The page, the offset and the size that a CableInfo asks for. None if it runs over the end of a half page."""
    address, size = modifier >> 19 & 0xFFF, (modifier >> 13 & 0x3F) + 1
    page = max(0, address // 128 - 1)
    return (page, address - 128 * page, size) if address // 128 == (address + size - 1) // 128 else None


@dataclass
class Neighbour:
    """What a port is cabled to. Its widths are PortInfo's bits: 1x, 4x, 8x, 12x, 2x."""
    guid: int = 0x0002C90300FA0001
    port: int = 7
    description: str = "leaf1"
    is_switch: bool = True
    widths: int = 0x13
    speeds: int = 0x0F  # those that it enables: FDR, EDR, HDR, NDR
    supported_speeds: int = 0x0F
    m_key: int = 0  # at protection level 2

    def answer(self, request):
        if self.m_key not in (0, request.m_key):
            return request.timeout()
        if request.attribute == umad.NODE_DESCRIPTION:
            return request.reply(self.description.encode("latin-1")[:64])
        if request.attribute == umad.NODE_INFO:
            return request.reply(struct.pack(">4BQQQHHII", 1, 1, 1 + self.is_switch, 40, self.guid, self.guid,
                                             self.guid, 8,
                                             0xD2F0, 0xA0, self.port << 24 | 0x0002C9))
        data = bytearray(64)
        # A switch's capabilities are in its port 0 alone.
        struct.pack_into(">I", data, 20, 0 if self.is_switch and request.modifier else 0x4848)
        data[28:36] = self.port, self.widths, 0x13, 2, 0x74, 0x52, 0, 0x47
        data[62:64] = self.supported_speeds, self.speeds & self.supported_speeds
        return request.reply(data)


class Port:
    link_layer = "InfiniBand"
    pci_class = 0x020700
    pkeys = (0xFFFF, 0)
    physical_down = "2: Polling"

    def __init__(self, device, number, lid=0, rate="400 Gb/sec (4X NDR)", state=ACTIVE, cap_mask=0xA651E848):
        self.device, self.number, self.cap_mask = device, number, cap_mask
        self.guid = device.guid + number
        self.folder = device.folder / "ports" / str(number)
        self.counters = {}
        self.requests = []
        self.neighbour = Neighbour()
        # A link that starts up has a cable.
        self.module = None if state == DOWN else Qsfp(copper=True, part="MCP1650-H002E26", metres=2)
        self.opens = self.open_now = 0
        self.misbehave = None  # takes a request and its right reply; gives messages, or (delay, message) pairs
        groups = ":".join(f"{self.guid >> shift & 0xFFFF:04x}" for shift in (48, 32, 16, 0))
        put_all(self.folder, {"link_layer": self.link_layer, "gids/0": f"fe80:0000:0000:0000:{groups}", "sm_sl": 0,
                              "lid_mask_count": 0, "cap_mask": f"{cap_mask:#010x}"})
        self.set_pkeys(*self.pkeys)
        self.set_link(state, lid, rate)

    @property
    def name(self):
        return f"{self.device.name}/{self.number}"

    def set_pkeys(self, *pkeys):
        self.pkeys = pkeys
        put_all(self.folder / "pkeys", {str(index): f"{pkey:#06x}" for index, pkey in enumerate(pkeys)})

    def set_link(self, state, lid=None, rate=None):
        self.state = state
        self.lid = self.lid if lid is None else lid
        self.rate = rate or self.rate
        put_all(self.folder, {"lid": hex(self.lid), "sm_lid": hex(1 if self.lid else 0), "rate": self.rate,
                              "phys_state": self.physical_down if state == DOWN else "5: LinkUp",
                              "state": f"{state}: {STATE_NAMES[state]}"})

    def set(self, **counters):
        with self.device.node.umad.lock:
            self.counters.update(counters)
            self.write_counters(counters)

    def add(self, **increments):
        with self.device.node.umad.lock:
            self.set(**{name: self.counters[name] + more for name, more in increments.items()})

    def clear(self):
        self.set(**dict.fromkeys(self.counters, 0))

    def asked(self, attribute, method=umad.GET):
        """Those for the port itself."""
        return [request for request in self.requests
                if (request.attribute, request.method, request.hops) == (attribute, method, 0)]

    def sent_onward(self):
        return [request for request in self.requests if request.hops]

    def answer(self, request):
        return request.timeout()


class IbPort(Port):
    def __init__(self, device, number, capabilities=0x5A00, capabilities2=0, **link):
        super().__init__(device, number, **link)
        self.capabilities, self.capabilities2 = capabilities, capabilities2
        self.m_key = 0  # at protection level 2
        # The byte offsets are PortInfo's: widths enabled and supported, then basic, extended and XDR speeds.
        self.port_info = {29: 0x13, 30: 0x13, 32: 0x70, 35: 0x47, 36: 0x50, 62: 0x8F, 63: 0x0F}
        # What each counter had when PortCounters, and when PortCountersExtended, was last cleared.
        self.narrow_cleared, self.wide_cleared = {}, {}
        self.firmware = Firmware(device.node.violations, lambda _: self.module)
        self.set(**dict.fromkeys(IB_COUNTERS, 0))

    def add_ipoib(self, netdev="ib0"):
        """mlx5's own, whose statistics are those of the port's physical layer."""
        self.netdev = netdev
        self.device.node.add_netdev(netdev, self.device, dev_port=self.number - 1)
        self.statistics = {}
        self.set_statistics(**dict.fromkeys(["rx_packets", *MLX5_BIT_ERRORS, "rx_global_pause"], 0))

    def set_statistics(self, **values):
        self.statistics.update(values)
        write_statistics(self, self.statistics)

    def narrow(self, name):
        return min(max(0, self.counters[name] - self.narrow_cleared.get(name, 0)), 2**IB_COUNTERS[name][1] - 1)

    def wide(self, name):
        """None if the PMA has no 64-bit copy of the counter."""
        offset = IB_COUNTERS[name][2]
        if self.capabilities & (0x200 if 32 < offset <= 64 else 0x600) and (offset <= 64 or self.capabilities2 & 2):
            return max(0, self.counters[name] - self.wide_cleared.get(name, 0))

    def _clear(self, cleared, names):
        with self.device.node.umad.lock:
            cleared.update({name: self.counters[name] for name in names})
            self.write_counters(names)

    def clear_narrow(self, names=tuple(IB_COUNTERS)):
        """What `perfquery -R` does on a card that keeps the two copies apart."""
        self._clear(self.narrow_cleared, names)

    def clear_wide(self):
        self._clear(self.wide_cleared, IB_COUNTERS)

    def write_counters(self, names):
        for name in names:
            _, bits, extended_offset, file = IB_COUNTERS[name]
            # The kernel shows 64 bits of traffic, but only ever the narrow error counters.
            if extended_offset <= 64 and self.wide(name) is not None:
                put(self.folder / "counters" / file, self.wide(name))
            elif bits:
                put(self.folder / "counters" / file, self.narrow(name))

    def answer(self, request):
        if request.is_smp:
            return self._answer_smp(request)
        if request.lid != self.lid or self.state != ACTIVE or self.pkeys[request.pkey_index] != max(self.pkeys):
            return request.timeout()
        if request.mad_class == umad.VENDOR_CLASS:
            return self.firmware.answer(request)
        if request.attribute == umad.CLASS_PORT_INFO:
            return request.reply(struct.pack(">BBHI", 1, 1, self.capabilities, self.capabilities2 << 5))
        if request.mad[65] != self.number:
            return request.reply(status=0x1C)
        if request.attribute == umad.PORT_COUNTERS:
            if request.method == umad.SET:
                select = int.from_bytes(request.mad[66:68], "big") | request.mad[82] << 16
                self.clear_narrow([name for bit, name in enumerate(IB_COUNTERS) if select >> bit & 1])
            return request.reply(narrow_counters(self.number, self.narrow))
        if request.attribute == umad.EXTENDED and self.capabilities & 0x600:
            if request.method == umad.SET:
                self.clear_wide()
            return request.reply(extended_counters(self.number, self.wide))
        return request.reply(status=0x0C)

    def _answer_smp(self, request):
        if request.hops:
            leaves_here = request.mad[129:130] * request.hops == bytes([self.number])
            is_reached = self.neighbour and self.state != DOWN and leaves_here
            return self.neighbour.answer(request) if is_reached else request.timeout()
        if self.m_key not in (0, request.m_key):
            return request.timeout()
        data = bytearray(64)
        if request.attribute == umad.NODE_INFO:
            data[:4] = bytes([1, 1, 1, len(self.device.ports)])
            return request.reply(data)
        struct.pack_into(">QHHI", data, 8, 0xFE80 << 48, self.lid, 1, self.cap_mask)
        data[31] = next((bit for width, bit in WIDTH_BITS.items() if f"({width} " in self.rate), WIDTH_BITS["4X"])
        for offset, value in self.port_info.items():
            data[offset] = value
        data[32] |= self.state
        if self.m_key:
            data[:8], data[34] = self.m_key.to_bytes(8, "big"), 2 << 6
        return request.reply(data)


class OpaPort(Port):
    pci_class = 0x020800
    pkeys = (0x8001, 0x7FFF, 0)
    is_on_a_fabric = False  # If it is, the fabric judges the MADs that leave it.

    def __init__(self, device, number, rate="100 Gb/sec (4X EDR)", **link):
        super().__init__(device, number, rate=rate, **link)
        self.quality = 5
        self.m_key = 0  # at protection level 2
        self.down_reasons = 0, 0  # its own, and its neighbour's
        self.vls = {}  # for each VL, the first 14 words of its counters
        self.lanes = [1 if "1X" in rate else 4] * 2  # that still work, sending and receiving
        put(device.folder / "hw_counters/DcReinitPeer", 0)
        self.set(**dict.fromkeys(OPA_COUNTERS, 0))

    def write_counters(self, names):
        for name in names:
            file = OPA_COUNTERS[name]
            if file:
                folder = self.folder if file.startswith("/") else self.device.folder
                put(folder / "hw_counters" / file.lstrip("/"), self.counters[name])

    def answer(self, request):
        if request.is_smp:
            return self._answer_smp(request)
        # hfi1 drops the limited key without a word when it has the full one.
        if self.pkeys[request.pkey_index] != (0xFFFF if 0xFFFF in self.pkeys else 0x7FFF):
            return None
        if request.lid != (self.lid if self.state == ACTIVE else 0xFFFF):
            return request.timeout()
        if request.mad[:3] != b"\x80\x04\x80":
            return request.reply(status=0x04)
        if request.attribute != umad.PORT_STATUS or request.mad[20:25] != bytes([1, 0, 0, 0, self.number]):
            return request.reply(status=0x1C)
        mask = int.from_bytes(request.mad[28:32], "big")
        if mask & ~0x80FF:
            return request.reply(status=0x1C)
        values = [self.counters[name] for name in OPA_COUNTERS]
        data = struct.pack(">B3xI24QIIBB6x", self.number, mask, *values[:26], min(values[26], 255), self.quality)
        data += b"".join(struct.pack(">14Q", *self.vls.get(vl, [0] * 14)) for vl in range(16) if mask >> vl & 1)
        return request.reply(data, offset=24, size=24 + len(data))

    def _port_info(self):
        """As struct opa_port_info."""
        data, far = bytearray(242), self.neighbour if self.state != DOWN else None
        struct.pack_into(">I15xB", data, 0, self.lid, 0x50 | self.state)
        data[44:47] = far.port if far else 0, *self.down_reasons
        struct.pack_into(">Q", data, 208, far.guid if far else 0)
        data[236], data[239] = bool(far and far.is_switch), self.number
        return data

    def _cable_info(self, request):
        """hfi1 answers from its own copy, but for the monitors."""
        part = opa_cable_part(request.modifier)
        if not part or (self.module and self.module.error):
            return request.reply(status=0x1C)
        if not self.module:
            return request.reply(status=0x0C)
        return request.reply(self.module.read(*part, []), offset=176, size=176 + part[2])

    def _answer_smp(self, request):
        if request.mad[0] == 1:
            return request.reply(bytes([0x80, 0x80, 1, 1]))
        if self.pkeys[request.pkey_index] & 0x7FFF != 0x7FFF or request.mad[32:40] != b"\xff" * 8:
            return None
        if self.m_key not in (0, request.m_key):
            return request.timeout()
        if request.attribute == umad.NODE_INFO:
            return request.reply(bytes([0x80, 0x80, 1, 1]), offset=176, size=220)
        if request.hops and not self.is_on_a_fabric:
            self.device.node.violations.append("an SMP to an Omni-Path neighbour, which counts it as an error")
        if request.attribute == umad.CABLE_INFO and not request.hops:
            return self._cable_info(request)
        if request.attribute == umad.PORT_INFO and request.mad[20] == 1:
            return request.reply(self._port_info(), offset=176, size=418)
        if request.attribute != umad.PORT_STATE_INFO or request.mad[20] != 1:
            return request.reply(status=0x1C)
        widths = [1 << lanes - 1 if self.state != DOWN else 0 for lanes in self.lanes]
        return request.reply(struct.pack(">3xBHH", 0x50 | self.state, *widths), offset=176, size=184)


MLX5_STATISTICS = """rx_packets rx_bytes tx_packets tx_bytes tx_packets_phy rx_packets_phy rx_crc_errors_phy
    tx_bytes_phy rx_bytes_phy tx_multicast_phy tx_broadcast_phy rx_multicast_phy rx_broadcast_phy
    rx_in_range_len_errors_phy rx_out_of_range_len_phy rx_oversize_pkts_phy rx_symbol_err_phy rx_unsupported_op_phy
    rx_discards_phy tx_discards_phy tx_errors_phy rx_undersize_pkts_phy rx_64_bytes_phy rx_65_to_127_bytes_phy
    rx_128_to_255_bytes_phy rx_256_to_511_bytes_phy rx_512_to_1023_bytes_phy rx_1024_to_1518_bytes_phy
    rx_1519_to_2047_bytes_phy rx_2048_to_4095_bytes_phy rx_4096_to_8191_bytes_phy rx_8192_to_10239_bytes_phy
    link_down_events_phy rx_pcs_symbol_err_phy tx_pause_storm_error_events""".split()
MLX5_BIT_ERRORS = ["rx_pcs_symbol_err_phy", "rx_corrected_bits_phy", *(f"rx_err_lane_{lane}_phy" for lane in range(4))]
MLX5_ROCE = """np_cnp_sent rp_cnp_handled np_ecn_marked_roce_packets out_of_buffer out_of_sequence packet_seq_err
    duplicate_request local_ack_timeout_err roce_adp_retrans req_transport_retries_exceeded rnr_nak_retry_err
    req_cqe_error resp_cqe_error""".split()


def write_statistics(port, values):
    put(port.device.node.root / "ethtool" / port.netdev, "\n".join(f"{name} {value}" for name, value in values.items()))


class EthernetPort(Port):
    """Its counters are ethtool's statistics. Those of RoCE are set apart."""
    link_layer = "Ethernet"
    pci_class = 0x020000
    physical_down = "3: Disabled"
    modes = None

    def __init__(self, device, number, netdev, speed=400000, statistics=MLX5_STATISTICS, roce=MLX5_ROCE, partner=(),
                 **link):
        """`partner` has the link modes that the switch advertises. A link that does not negotiate has none."""
        self.partner = partner
        super().__init__(device, number, rate="100 Gb/sec (1X NDR)", **link)
        self.netdev = netdev
        self.netdev_folder = device.node.add_netdev(netdev, device, dev_port=number - 1, speed=speed, flags="0x1003")
        self.netdev_index = int((self.netdev_folder / "ifindex").read_text())
        self.fec_blocks = None  # corrected and uncorrectable, where netlink has them
        self.fec_reads = self.module_reads = 0
        device.node.netlink.ports.append(self)
        put(self.folder / "gid_attrs/ndevs/0", netdev)
        self.set_modes({"10000baseR_FEC": 1, "100000baseCR4/Full": 1, "400000baseCR4/Full": 1, "Autoneg": 1,
                        "800000baseCR8/Full": 0})
        self.set(**dict.fromkeys(statistics, 0))
        self.set_roce(lifespan=10, **dict.fromkeys(roce, 0))

    def write_counters(self, names):
        write_statistics(self, self.counters)

    def lend_netdev(self):
        """A container takes it. The GID table goes on printing its name."""
        self.netdev_folder.rename(self.device.node.root / f"lent-{self.netdev}")
        (self.device.parent / "net" / self.netdev).rmdir()

    def return_netdev(self):
        (self.device.node.root / f"lent-{self.netdev}").rename(self.netdev_folder)
        (self.device.parent / "net" / self.netdev).mkdir()

    def set_roce(self, **counters):
        put_all(self.folder / "hw_counters", counters)

    def set_modes(self, modes):
        """0: supported, 1: advertised, 2: forced."""
        self.modes = modes
        self._write_modes(self.state)

    def set_link(self, state, lid=None, rate=None):
        if self.modes:
            self._write_modes(state)
        super().set_link(state, lid, rate)

    def _write_modes(self, state):
        """As bnxt does, it shows the partner's modes only while a negotiated link is up."""
        partner = self.partner if state != DOWN and 2 not in self.modes.values() else ()
        put(self.device.node.root / "ethtool" / f"{self.netdev}.modes",
            "\n".join(f"{name} {self.modes.get(name, 0) + 4 * (name in partner)}"
                      for name in dict.fromkeys([*self.modes, *partner])))
