"""The kernel's netlink: the family "ethtool", after net/ethtool in Linux 6.12, and DCB, after net/dcb in 6.1."""
import errno
import re
import socket
import struct
from dataclasses import dataclass
from pathlib import Path

from .modules import A2

CONTROL, FAMILY, GET_DCB = 16, 21, 78
STRSET_GET, GET_POLICY, PRIVFLAGS_GET, FEC_GET, MODULE_EEPROM_GET = 1, 10, 13, 29, 31
DCB_IEEE_GET, DCB_GET_DCBX = 21, 22
ERROR, DONE, NESTED, CAP_NET_ADMIN = 2, 3, 0x8000, 12


def attribute(kind, value):
    """A dict is a nest, and so is a list of them, numbered from 1."""
    if isinstance(value, list):
        value = dict(enumerate(value, 1))
    if isinstance(value, dict):
        kind, value = kind | NESTED, b"".join(attribute(*item) for item in value.items())
    data = struct.pack("=I", value) if isinstance(value, int) else value
    return struct.pack("=HH", 4 + len(data), kind) + data + bytes(-len(data) % 4)


def attributes(data):
    found = {}
    while len(data) >= 4:
        size, kind = struct.unpack_from("=HH", data)
        found[kind & ~NESTED], data = data[4:size], data[size + -size % 4:]
    return found


def number(data):
    return int.from_bytes(data, "little")


@dataclass
class Dcb:
    """What a driver that has DCB answers."""
    pfc: int = 0  # a bit for each priority; None where the driver's read of it fails
    applications: tuple = ()  # each is a selector, a priority and a protocol; selector 5 is a DSCP
    is_firmwares: bool = False  # to negotiate with the switch, in place of the host
    error: int = 0
    delay: float = 0
    reads: int = 0

    def trust_dscp(self):
        """As mlx5 lists it."""
        self.applications = [(5, dscp // 8, dscp) for dscp in range(64)]
        return self

    def mode(self):
        return {14: b"\x0a" if self.is_firmwares else b"\x09"}

    def describe(self, netdev):
        """The kernel does not flag these nests."""
        pfc = b"" if self.pfc is None else attribute(2, struct.pack("=BBBxH2x16Q", 8, self.pfc, 0, 7, *[0] * 16))
        table = b"".join(attribute(1, struct.pack("=BBH", *entry)) for entry in self.applications)
        return {1: netdev.encode() + b"\0", 13: attribute(1, bytes(59)) + pfc + attribute(3, table), **self.mode()}


class Netlink:
    def __init__(self, node):
        self.node, self.ports = node, []
        self.opens = self.open_now = 0
        self.has_family = True  # as Linux has since 5.6
        self.dcb = {}  # a Dcb for each netdev whose driver has that
        self.private_flags = {}  # for each netdev that has any, whether each is on
        self.fec_error = None  # the errno that each request for FEC ends with
        node.umad.listen(node.root / "dev/netlink", self, Netlink.answer)

    def answer(self, connection, message):
        _, family, flags, sequence, _, command = struct.unpack_from("=IHHIIB", message)
        asked = attributes(message[20:])
        pid, = struct.unpack_from("=i", connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))

        def wrap(kind, body, multiple=0):
            return struct.pack("=IHHII", 16 + len(body), kind, multiple, sequence, pid) + body

        def reply(its_command, values, multiple=0):
            body = b"".join(attribute(*item) for item in values.items())
            return wrap(family, bytes([its_command, 1, 0, 0]) + body, multiple)

        def end(error):
            return wrap(ERROR, struct.pack("=i", -error) + message[:16])
        if family == GET_DCB:
            delay, result = self._dcb(message[17], asked)
            messages = [end(result)] if isinstance(result, int) else [
                wrap(family, message[16:20] + b"".join(attribute(*item) for item in result.items())),
                *[end(0)] * bool(flags & 4)]
            return [(delay, item) for item in messages] if delay else messages
        if family == CONTROL and command == GET_POLICY:
            # The header's flags, by which ethtool learns that it may ask for statistics.
            policies = [{9: {FEC_GET: {1: 0}}}, {8: {0: {1: {1: 13, 8: 1}}}},
                        {8: {1: {3: {1: 4, 12: struct.pack("=Q", 7)}}}}]
            return [b"".join(reply(GET_POLICY, policy, 2) for policy in policies) + wrap(DONE, bytes(4), 2)]
        delay, result = (0, self._family()) if family == CONTROL else self._ethtool(command, asked, pid)
        answer = 1 if family == CONTROL or command == STRSET_GET else command + 1
        messages = [end(result)] if isinstance(result, int) else [reply(answer, result), *[end(0)] * bool(flags & 4)]
        return [(delay, item) for item in messages] if delay else messages

    def _family(self):
        return errno.ENOENT if not self.has_family else {
            1: struct.pack("=H", FAMILY), 2: b"ethtool\0", 7: [{2: 6, 1: b"monitor\0"}],
            6: [{1: command, 2: 0x0E} for command in (PRIVFLAGS_GET, FEC_GET, MODULE_EEPROM_GET)]}

    def _dcb(self, command, asked):
        netdev = asked.get(1, b"").rstrip(b"\0").decode()
        if netdev not in self.dcb or command not in (DCB_IEEE_GET, DCB_GET_DCBX):
            return 0, errno.EOPNOTSUPP if (self.node.root / "class/net" / netdev).exists() else errno.ENODEV
        dcb = self.dcb[netdev]
        if command == DCB_GET_DCBX:
            return 0, dcb.mode()
        dcb.reads += 1
        return dcb.delay, dcb.error or dcb.describe(netdev)

    def _ethtool(self, command, asked, pid):
        if command == STRSET_GET:
            return 0, {2: {1: {1: number(attributes(attributes(asked[2])[1])[1]), 2: 0, 3: {}}}}
        header = attributes(asked.get(1, b""))
        port = next((port for port in self.ports if port.netdev_folder.exists() and (
            header.get(2) == port.netdev.encode() + b"\0" or number(header.get(1, b"")) == port.netdev_index)), None)
        if not port:
            return 0, errno.ENODEV
        own_header = {1: {1: port.netdev_index, 2: port.netdev.encode() + b"\0"}}
        if command == PRIVFLAGS_GET and port.netdev in self.private_flags:
            flags = self.private_flags[port.netdev]
            bits = b"".join(attribute(1, {1: index, 2: name.encode() + b"\0", **({3: b""} if is_on else {})})
                            for index, (name, is_on) in enumerate(flags.items()))
            return 0, {**own_header, 2: {2: len(flags), 3 | NESTED: bits}}
        if command == FEC_GET:
            port.fec_reads += 1
            if self.fec_error:
                return 0, self.fec_error
            totals = [struct.pack("=Q", total) for total in port.fec_blocks or ()] or [b"", b""]
            statistics = {5: {2: totals[0], 3: totals[1], 4: b""}} if number(header.get(3, b"")) & 4 else {}
            return 0, {**own_header, 2: {1: b"", 2: 0, 3: {}}, 3: b"\0", **statistics}
        if command != MODULE_EEPROM_GET:
            return 0, errno.EOPNOTSUPP
        try:
            capabilities = int(re.search(r"CapEff:\s*(\w+)", Path(f"/proc/{pid}/status").read_text())[1], 16)
        except OSError:
            capabilities = 0
        if not capabilities >> CAP_NET_ADMIN & 1:
            return 0, errno.EPERM
        offset, size, page, address = (number(asked[kind]) for kind in (2, 3, 4, 6))
        if (page and offset < 128) or not size or offset // 128 != (offset + size - 1) // 128:
            return 0, errno.EINVAL
        if address != 0x50 and (address, page) != (0x51, 0):
            return 0, errno.EINVAL
        port.module_reads += 1
        if not port.module:
            return 0, errno.EIO
        # ice reads whole blocks of 8 bytes.
        read_size = size + -size % 8 if port.device.driver == "ice" else size
        data = port.module.read(page if address == 0x50 else A2, offset, read_size, self.node.violations)[:size]
        # It looks for a flat module's flag in its own output, and then leaves the later blocks as zeros.
        if port.device.driver == "ice" and page and size > 8 and data[2] & 4:
            data = data[:8].ljust(size, b"\0")
        return port.module.delay, port.module.error or {**own_header, 7: data}
