"""What the fake fabrics of InfiniBand and Omni-Path share: cables, LIDs, routes, traffic, and MADs that are lost."""
import collections
import random

from . import clock
from .ports import ACTIVE, DOWN, INIT

SM_INFO, SM_IS_MASTER = 0x20, 3


class BaseFabric:
    """It runs an ibnet.Net. The subnet manager acts only in resweep(), so LID routes go stale as real ones do.

    A subclass has `driver`, `first_hop_at` (where a directed route starts in an SMP), _add_port() and _answer().
    """

    def __init__(self, node, net, has_manager=True, first_lid=1):
        self.node, self.net, self.lock = node, net, node.umad.lock
        self.states = {(name, port): INIT for name, each in net.nodes.items() for port in each.links}
        self.counters = collections.defaultdict(collections.Counter)  # by a node's name and its port
        self.flows = {}  # bytes a second that a port sends, and since when
        self.lids, self.first_lid, self.routes, self.entrances = {}, first_lid, {}, {}
        self.keys = {}  # the M_Key of a node, at protection level 2
        self.modules = {}  # by a switch's name and its port
        self.key_violations = collections.Counter()
        self.silent = set()  # nodes that pass traffic on, but whose agents hang
        self.master = None  # the node with LID 1, if a subnet manager that answers SMInfo runs there
        self.is_frozen = False
        self.loss, self.random = 0, random.Random(11)
        self.delay = self.timeout = 0  # seconds until a reply, and until the kernel says that none will come
        if has_manager:
            self.resweep()

    def attach(self, host, device=None):
        """Makes one of the hosts a device of the fake node, and returns its port."""
        port = self._add_port(device or f"{self.driver}_0", guid=self.net.nodes[host].guid, lid=self.lids.get(host, 0),
                              state=self.states[host, 1])
        port.misbehave = lambda request, own: [self._carry(host, request, own)]
        with self.lock:
            self.entrances[host] = port
            self.routes[host] = self._route(host)
        return port

    def resweep(self):
        with self.lock:
            for end, state in self.states.items():
                if state == INIT:
                    self._activate(end)
            for name in self.net.nodes:
                self.lids.setdefault(name, self.first_lid + len(self.lids))
            self.routes = {host: self._route(host) for host in self.entrances}
            self._show_links()

    def _activate(self, end):
        self.states[end] = ACTIVE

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
                self.add(*end, LinkDownedCounter=int(self.states[end] != DOWN))
                self.states[end] = DOWN
            self._show_links()

    def relink(self, name, port=None, rate=None, resweep=True):
        with self.lock:
            for end in self._ends(name, port):
                links = self.net.nodes[end[0]].links
                links[end[1]] = (*links[end[1]][:2], rate or links[end[1]][2])
                self.states[end] = INIT
                self.add(*end, PortRcvPkts=1)  # the subnet manager's own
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

    def _route(self, host, least_state=ACTIVE):
        """For each LID, its node and the ports that lead there."""
        paths, queue = {host: ()}, collections.deque([host])
        while queue:
            name = queue.popleft()
            for port, (peer, _, _) in self.net.nodes[name].links.items():
                if peer not in paths and self.states[name, port] >= least_state:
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

    def path_of(self, host, request):
        """The ports by which a MAD leaves each node. None if its LID has no route."""
        if request.mad_class == 0x81:
            return tuple(request.mad[self.first_hop_at:self.first_hop_at + request.hops])
        return self.routes[host].get(request.lid)

    def destination_of(self, host, request):
        """The name of the node that a MAD leads to now, if any."""
        path = self.path_of(host, request)
        node = None if path is None else self._follow(host, path, INIT)[0]
        return node and node.name

    def _carry(self, host, request, own_reply):
        path = self.path_of(host, request)
        if not request.is_smp and path == ():
            return own_reply
        node, entry = (None, 0) if path is None else self._follow(host, path, INIT if request.is_smp else ACTIVE)
        if path and (self.is_frozen or self.random.random() < self.loss):
            node = None
        if node and request.is_smp and self.keys.get(node.name, 0) not in (0, request.m_key):
            self.key_violations[node.name] += 1
            node = None
        if not node or node.name in self.silent:
            return (self.timeout, request.timeout()) if self.timeout else request.timeout()
        reply = self._answer(node, entry, request)
        return (self.delay, reply) if self.delay else reply

    def _flowed(self, name, port):
        speed, wait, since = self.flows.get((name, port), (0, 0, 0))
        return int(speed * (clock.now() - since)), int(wait * (clock.now() - since))
