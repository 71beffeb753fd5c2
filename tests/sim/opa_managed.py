"""A fake Omni-Path fabric that takes Sets, so that a real fabric manager can bring it up from cold.

It also does the kernel's work between the manager and its clients, such as opareport.
"""
import collections
import socket
import struct

from . import clock, umad
from .base_fabric import SM_INFO
from .files import put
from .opa_fabric import DATA_OFFSETS, PERMISSIVE_LID, OpaFabric, masked_ports
from .ports import ACTIVE, ARMED, DOWN, INIT, OPA_COUNTERS

P_KEY_TABLE, AGGREGATE, CLEAR_PORT_STATUS, ERROR_INFO = 0x16, 0x80, 0x41, 0x44
SA_CLASS, RESPONSE = 0x03, 0x80
# The bytes of PortInfo and of SwitchInfo that a Set changes, but for the port's state.
PORT_SETTINGS = (0, 8), (10, 14), (21, 24), (25, 30), (36, 44), (47, 48), (72, 74), (76, 86), (87, 104), (108, 176)
SWITCH_SETTINGS = (12, 20), (73, 74), (77, 80)
CONFIGURATION_STARTED, NEIGHBOUR_NORMAL, PORTS_CHANGED = 0x20, 0x10, 0x04
# Tables of routes, lanes, buffers and congestion are kept, and have no effect. Bytes for each one asked, by attribute.
TABLE_BYTES = {0x17: 32, 0x18: 256, 0x19: 64, 0x31: 8, 0x81: 32, 0x82: 32, 0x83: 32, 0x84: 32, 0x85: 32, 0x8A: 136,
               0x8B: 8}
READ_ONLY = umad.NODE_DESCRIPTION, umad.NODE_INFO, umad.CABLE_INFO, SM_INFO
FIRST_CLIENT = 0x7700  # The kernel marks each program's MADs in the upper half of the transaction ID.


def overlay(data, settings, ranges):
    for start, end in ranges if settings else ():
        data[start:end] = settings[start:end]
    return data


class ManagedFabric(OpaFabric):
    """Only the process `manager_pid` may send Sets. It runs on the host that is attached first."""

    def __init__(self, node, net):
        self.manager_pid = self.manager_connection = self.sender = None
        self.sent = collections.Counter()  # MADs, by process ID, class and attribute
        self.settings, self.tables, self.started, self.settled = {}, {}, set(), set()
        self.clients, self.segments, self.are_routes_stale = [], {}, True
        super().__init__(node, net, has_manager=False)

    def attach(self, host, device=None):
        port = super().attach(host, device)
        self.node.umad.listen(port.umad_path, port, lambda _, *arguments: self._take(host, *arguments))
        return port

    @property
    def manager_host(self):
        return next(iter(self.entrances))

    @property
    def is_up(self):
        with self.lock:
            return all(state in (DOWN, ACTIVE) for state in self.states.values())

    # The kernel

    def _take(self, host, connection, message):
        request, port = umad.Request(message[:umad.HEADER], message[umad.HEADER:], clock.now()), self.entrances[host]
        self.sender, = struct.unpack("i8x", connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
        self.sent[self.sender, request.mad_class, request.attribute] += 1
        if self.sender == self.manager_pid:
            self.manager_connection = connection
        if request.mad_class not in DATA_OFFSETS or request.method & RESPONSE or self._asks_manager(host, request):
            return self._pass_on(connection, request)
        if not request.is_smp and self.path_of(host, request) == ():
            return [self._answer(self.net.nodes[host], 1, request)]
        return [self._carry(host, request, port.answer(request))]

    def _asks_manager(self, host, request):
        return (request.attribute == SM_INFO and self.manager_connection and
                self.destination_of(host, request) == self.manager_host)

    def _pass_on(self, connection, request):
        mad, header = bytearray(request.mad), request.header[:16] + bytes(4) + request.header[20:]
        client = int.from_bytes(mad[8:12], "big") - FIRST_CLIENT
        if connection is self.manager_connection and 0 <= client < len(self.clients):
            return self._deliver(self.clients[client], header, mad)
        if not self.manager_connection:
            return [request.timeout()]
        if connection is not self.manager_connection:
            if connection not in self.clients:
                self.clients.append(connection)
            struct.pack_into(">I", mad, 8, FIRST_CLIENT + self.clients.index(connection))
        self.node.umad.send(self.manager_connection, header + mad)
        return []

    def _deliver(self, client, header, mad):
        """Joins the segments of a long answer (RMPP), and gives the acknowledgement of each."""
        if mad[1] in DATA_OFFSETS or mad[25] != 1 or not mad[26] & 1:
            self.node.umad.send(client, header + mad)
            return []
        start, is_last = 56 if mad[1] == SA_CLASS else 40, mad[26] & 4
        number, length = struct.unpack_from(">II", mad, 28)
        parts = self.segments.setdefault(bytes(mad[8:16]), {})
        parts[number] = mad[:36 + length] if is_last else mad.ljust(2048 if mad[0] == 0x80 else 256, b"\0")
        if is_last:
            del self.segments[bytes(mad[8:16])]
            client.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2**22)
            self.node.umad.send(client, header + parts[1][:start] + b"".join(parts[n][start:] for n in sorted(parts)))
        answer = mad[:start].ljust(56, b"\0")
        answer[3] ^= RESPONSE
        answer[25:36] = struct.pack(">BBxII", 2, mad[26] & 0xF8 | 1, number, number + 32)
        return [header + answer]

    # The way there

    def path_of(self, host, request):
        """The manager may send a directed SMP by LID for the first part of its way."""
        if self.are_routes_stale and request.lid != PERMISSIVE_LID:
            self.routes = {each: self._route(each, INIT) for each in self.entrances}
            self.are_routes_stale = False
        path = super().path_of(host, request)
        if request.mad_class != 0x81 or request.lid == PERMISSIVE_LID:
            return path
        start = self.routes[host].get(request.lid)
        return None if start is None else start + path

    def _fault_of(self, port, request, path):
        return None if self.sender == self.manager_pid else super()._fault_of(port, request, path)

    def _show_links(self):
        super()._show_links()
        for port in self.entrances.values():
            put(port.folder / "sm_lid", hex(self.manager_lid if port.lid else 0))

    def unlink(self, *arguments, **options):
        with self.lock:
            super().unlink(*arguments, **options)
            self.settled.clear()
            self.are_routes_stale = True

    # The agents

    def _answer_smp(self, node, entry, request, data):
        if request.attribute != AGGREGATE:
            return self._exchange(node, entry, request.attribute, request.modifier, request.method, data)
        answers = b""
        for _ in range(request.modifier & 255):
            attribute, words, modifier = struct.unpack_from(">HHI", data, len(answers))
            size = (words & 127) * 8
            part = data[len(answers):len(answers) + 8 + size]
            answer = self._exchange(node, entry, attribute, modifier, request.method, part[8:])
            answers += part[:8] + answer[:size].ljust(size, b"\0")
        return answers

    def _exchange(self, node, entry, attribute, modifier, method, data):
        is_set = method == umad.SET
        if attribute == umad.SWITCH_INFO and node.kind == "switch":
            return self._switch_info(node, data if is_set else None)
        if attribute == P_KEY_TABLE:
            return self._pkeys(node, modifier, data[:64].ljust(64, b"\0") if is_set else None)
        if attribute in (umad.PORT_INFO, umad.PORT_STATE_INFO):
            for place, port in enumerate(self._ports_of(node, entry, modifier) if is_set else ()):
                if attribute == umad.PORT_INFO:
                    self._configure(node, port, data[248 * place:][:248])
                self._move(node, port, data[248 * place + 19 if attribute == umad.PORT_INFO else 8 * place + 3] & 15)
                if modifier & 0x200:
                    self.started.add((node.name, port))
        elif attribute not in READ_ONLY:
            if is_set:
                self.tables[node.name, attribute, modifier] = data
            size = TABLE_BYTES.get(attribute, 64) * max(1, modifier >> 24)
            return self.tables.get((node.name, attribute, modifier), bytes(size))
        return self._get(node, entry, attribute, modifier)

    def _configure(self, node, port, data):
        self.settings[node.name, port] = data
        if node.kind != "switch" or not port:
            lid, manager_lid = int.from_bytes(data[:4], "big"), int.from_bytes(data[108:112], "big")
            self.are_routes_stale |= self.lids.get(node.name) != lid
            self.lids[node.name], self.manager_lid = lid, manager_lid or self.manager_lid

    def _move(self, node, port, state):
        if state in (ARMED, ACTIVE) and self._state(node, port) != DOWN:
            self.states[node.name, port] = state
            self.down_reasons.pop((node.name, port), None)
        if node.name in self.entrances:
            self._show_links()

    def _state(self, node, port):
        return self.states.get((node.name, port), DOWN if port else INIT)

    def _port_state(self, node, port):
        data = bytearray(super()._port_state(node, port))
        is_far_end_ready = port in node.links and self.states[node.links[port][:2]] >= ARMED
        data[1] = (data[1] & 0x0F | CONFIGURATION_STARTED * ((node.name, port) in self.started) |
                   NEIGHBOUR_NORMAL * (is_far_end_ready or not port))
        return bytes(data)

    def _port_info(self, node, port, entry):
        data = overlay(super()._port_info(node, port, entry), self.settings.get((node.name, port)), PORT_SETTINGS)
        data[219] |= 2 * (node.name == self.manager_host and bool(self.manager_connection))
        return data

    def _switch_info(self, node, new):
        if new:
            self.settings[node.name] = new
            if new[67] & PORTS_CHANGED:
                self.settled.add(node.name)
        data = bytearray(struct.pack(">3I72x", 49152, 49152, 8192))
        data[67] = PORTS_CHANGED * (node.name not in self.settled) | self.settings.get(node.name, data)[67] & 0xF8
        data[70:78], data[81] = (0, 32, 255, 0, 1, 1, 0, 0x0C), 0x05
        return overlay(data, self.settings.get(node.name), SWITCH_SETTINGS)

    def _pkeys(self, node, modifier, new):
        key = node.name, P_KEY_TABLE, modifier >> 16 & 255 if node.kind == "switch" else 1
        if new:
            self.tables[key] = new
            if node.name in self.entrances:
                self.entrances[node.name].set_pkeys(*struct.unpack_from(">16H", new))
        return self.tables.get(key, struct.pack(">3H58x", 0x8001, 0x7FFF, 0xFFFF))

    def _answer_pma(self, node, entry, request, data):
        if request.attribute == ERROR_INFO:
            return data[:40] + b"".join(struct.pack(">B71x", port) for port in masked_ports(data))
        if request.attribute != CLEAR_PORT_STATUS:
            return super()._answer_pma(node, entry, request, data)
        select = int.from_bytes(data[32:36], "big")
        for port in masked_ports(data):
            self.clear(node.name, port, *(name for bit, name in enumerate(OPA_COUNTERS) if select >> 31 - bit & 1))
        return data[:40]
