"""A subnet behind a fake node's ports, for what ibsim cannot show: M_Keys, 64-bit errors, restarts and real loss."""
import collections
import random
import struct

from . import clock, umad
from .nvidia import Firmware
from .ports import ACTIVE, DOWN, IB_COUNTERS, INIT, extended_counters, narrow_counters

KINDS = {"host": 1, "switch": 2, "router": 3}
WIDTHS, SPEEDS = {"1x": 1, "2x": 16, "4x": 2}, {"QDR": 0, "FDR": 1, "EDR": 2, "HDR": 4, "NDR": 8}

SM_INFO, SM_IS_MASTER, ALL_PORTS = 0x20, 3, 255


class FakeFabric:
    """It runs an ibnet.Net. The subnet manager acts only in resweep(), so LID routes go stale as real ones do."""

    def __init__(self, node, net, has_manager=True, first_lid=1):
        self.node, self.net, self.lock = node, net, node.umad.lock
        self.states = {(name, port): INIT for name, each in net.nodes.items() for port in each.links}
        self.counters = collections.defaultdict(collections.Counter)  # by a node's name and its port
        self.flows = {}  # bytes a second that a port sends, and since when
        self.lids, self.first_lid, self.routes, self.entrances = {}, first_lid, {}, {}
        self.keys = {}  # the M_Key of a node, at protection level 2
        self.modules = {}  # by a switch's name and its port
        self.firmware = {name: Firmware(node.violations, lambda port, name=name: self.modules.get((name, port)))
                         for name in net.nodes}
        self.key_violations = collections.Counter()
        self.widths = {}  # that a port enables, as PortInfo has them, where that is not all
        self.silent = set()  # nodes that pass traffic on, but whose agents hang
        self.master = None  # the node with LID 1, if a subnet manager that answers SMInfo runs there
        self.is_frozen = self.has_wide_errors = False
        self.loss, self.random = 0, random.Random(11)
        self.delay = self.timeout = 0  # seconds until a reply, and until the kernel says that none will come
        if has_manager:
            self.resweep()

    def attach(self, host, device="mlx5_0"):
        """Makes one of the hosts a device of the fake node, and returns its port."""
        state = self.states[host, 1]
        port = self.node.add_hca(device, guid=self.net.nodes[host].guid, lid=self.lids.get(host, 0), state=state)
        port.misbehave = lambda request, own: [self._carry(host, request, own)]
        with self.lock:
            self.entrances[host] = port
            self.routes[host] = self._route(host)
        return port

    def resweep(self):
        with self.lock:
            self.states.update({end: ACTIVE for end, state in self.states.items() if state == INIT})
            for name in self.net.nodes:
                self.lids.setdefault(name, self.first_lid + len(self.lids))
            self.routes = {host: self._route(host) for host in self.entrances}
            self._show_links()

    def swap_lids(self, one, other):
        with self.lock:
            self.lids[one], self.lids[other] = self.lids[other], self.lids[one]
            self.resweep()

    def _ends(self, name, port):
        links = self.net.nodes[name].links
        return [end for number in ([port] if port else links) for end in ((name, number), links[number][:2])]

    def unlink(self, name, port=None):
        """Pulls one cable, or all of a node's."""
        with self.lock:
            for end in self._ends(name, port):
                self.counters[end]["LinkDownedCounter"] += self.states[end] != DOWN
                self.states[end] = DOWN
            self._show_links()

    def relink(self, name, port=None, rate=None, resweep=True):
        with self.lock:
            for end in self._ends(name, port):
                links = self.net.nodes[end[0]].links
                links[end[1]] = (*links[end[1]][:2], rate or links[end[1]][2])
                self.states[end] = INIT
                self.counters[end]["PortRcvPkts"] += 1  # the subnet manager's own
            self.resweep() if resweep else self._show_links()

    def remove_cable(self, name, port):
        with self.lock:
            self.unlink(name, port)
            for node, number in self._ends(name, port):
                del self.net.nodes[node].links[number]

    def connect(self, one, other, rate="4xEDR"):
        with self.lock:
            port, _ = self.net.connect(one, other, rate)
            self.relink(one, port)
            return port

    def power_on(self, name):
        with self.lock:
            for port in range(1, self.net.nodes[name].ports + 1):
                self.counters[name, port].clear()
            self.relink(name)

    def add(self, name, port, **increments):
        with self.lock:
            self.counters[name, port].update(increments)

    def flow(self, name, port, gbps, wait_per_second=0):
        self.flows[name, port] = gbps * 1e9 / 8, wait_per_second, clock.now()

    def _show_links(self):
        for host, port in self.entrances.items():
            port.set_link(self.states[host, 1], self.lids.get(host, 0))

    def _route(self, host):
        """For each LID, its node and the ports that lead there."""
        paths, queue = {host: ()}, collections.deque([host])
        while queue:
            name = queue.popleft()
            for port, (peer, _, _) in self.net.nodes[name].links.items():
                if peer not in paths and self.states[name, port] == ACTIVE:
                    paths[peer] = (*paths[name], port)
                    if self.net.nodes[peer].kind == "switch":
                        queue.append(peer)
        return {self.lids[name]: path for name, path in paths.items() if name in self.lids}

    def _follow(self, name, path, least_state):
        entry = 1
        for hop, port in enumerate(path):
            node = self.net.nodes[name]
            if self.states.get((name, port), DOWN) < least_state or (hop and node.kind != "switch"):
                return None, 0
            name, entry, _ = node.links[port]
        return self.net.nodes[name], entry

    def _carry(self, host, request, own_reply):
        if request.mad_class == 0x81:
            path = request.mad[129:129 + request.mad[7]]
        else:
            path = self.routes[host].get(request.lid)
        if not request.is_smp and path == ():
            return own_reply
        node, entry = (None, 0) if path is None else self._follow(host, path, INIT if request.is_smp else ACTIVE)
        if path and (self.is_frozen or self.random.random() < self.loss):
            node = None
        key = int.from_bytes(request.mad[24:32], "big")
        if node and request.is_smp and self.keys.get(node.name, 0) not in (0, key):
            self.key_violations[node.name] += 1
            node = None
        if not node or node.name in self.silent:
            return (self.timeout, request.timeout()) if self.timeout else request.timeout()
        if request.mad_class == umad.VENDOR_CLASS:
            reply = self.firmware[node.name].answer(request)
        elif request.method != umad.GET:
            reply = request.reply(status=0x0C)
        else:
            reply = self._answer_smp(node, entry, request) if request.is_smp else self._answer_pma(node, request)
        return (self.delay, reply) if self.delay else reply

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

    def _flowed(self, name, port):
        speed, wait, since = self.flows.get((name, port), (0, 0, 0))
        return int(speed * (clock.now() - since)), int(wait * (clock.now() - since))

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
