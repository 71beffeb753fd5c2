"""A rig whose daemon watches a subnet, and the switches' contexts by the switches' names in an ibnet.Net."""
import contextlib
import json
import os
import subprocess

from sim.fabric import FakeFabric
from sim.opa_fabric import OpaFabric

from . import mibs
from .daemon import SANITIZERS
from .paths import DAEMON
from .waiting import eventually, has

WATCH = ("--subnet", "mlx5_*", "--subnet-interval", "1")
WATCH_OMNI_PATH = ("--subnet", "hfi1_*", "--subnet-interval", "1")
FABRICS = {"infiniband": FakeFabric, "omni_path": OpaFabric}


class Watcher:
    def __init__(self, rig, net):
        self.rig, self.net, self.snmpd = rig, net, rig.snmpd
        self.is_omni_path = False

    @property
    def flags(self):
        return WATCH_OMNI_PATH if self.is_omni_path else WATCH

    @property
    def bit_errors(self):
        """The counter that a bad cable raises."""
        return "PortRcvErrors" if self.is_omni_path else "SymbolErrorCounter"

    def on_fake_fabric(self, host="host1", technology="infiniband", **options):
        self.is_omni_path = technology == "omni_path"
        self.fabric = FABRICS[technology](self.rig.node, self.net, **options)
        self.own_port = self.fabric.attach(host)
        return self

    def beside(self, manager):
        """On the fabric of a harness.opa_fm.FabricManager."""
        self.is_omni_path, self.fabric = True, manager.fabric
        return self

    @contextlib.contextmanager
    def on_ibsim(self, fabric, *flags, host="host1"):
        """The daemon is stopped on the way out, since it would block without the simulator."""
        self.fabric = fabric
        if not self.snmpd.process:
            self.snmpd.start()
        daemon = self.rig.spawn([DAEMON, *self.rig.flags(), "--limit", "boot-wait=off", "--subnet", "ibsim0",
                                 "--subnet-interval", "1", *flags], environment=fabric.env(host), cwd=self.rig.folder)
        try:
            self.expect_subnet(mibs.OK)
            yield self.wait_for_contexts()
        finally:
            daemon.stop()

    def start(self, *flags, **how):
        self.rig.start(*self.flags, *flags, **how)
        return self.wait_for_contexts()

    def wait_for_contexts(self):
        self.sweeps(1)
        for row in eventually(lambda: self.snmpd.table("fabSwitchTable")).values():
            if row["fabSwitchReach"] != mibs.DEAD:
                eventually(lambda: self.snmpd.get("ifNumber.0", context=row["fabSwitchContext"],
                                                  options=("-t", "0.3")) == row["fabSwitchPorts"])
        return self

    def sweeps(self, count=2):
        self.rig.rounds("subnet", count)

    def context(self, name):
        return f"sw-{self.net.nodes[name].guid:016x}"

    def get(self, name, descriptor):
        return self.snmpd.get(descriptor, context=self.context(name))

    def table(self, name, table):
        return self.snmpd.table(table, context=self.context(name))

    def cells(self, name, port, *descriptors):
        opa = mibs.resolve("opaPortStatEntry")
        oids = [oid + ((1, port, 1, port) if oid[:-1] == opa else (port,)) for oid in map(mibs.resolve, descriptors)]
        varbinds = self.snmpd.run("snmpget", *oids, context=self.context(name))
        return {descriptor: value for descriptor, (_, kind, value) in zip(descriptors, varbinds) if kind != "error"}

    def expect(self, name, port, timeout=20, **expected):
        eventually(lambda: has(self.cells(name, port, *expected), **expected), timeout)

    def switches(self):
        names = {self.context(name): name for name in reversed(self.net.names("switch"))}
        return {names[row["fabSwitchContext"]]: row for row in self.snmpd.table("fabSwitchTable").values()}

    def expect_switch(self, name, timeout=20, **expected):
        eventually(lambda: has(self.switches()[name], **expected), timeout)

    def expect_subnet(self, health, reason="", number=1, timeout=20):
        def check():
            row = self.snmpd.table("fabSubnetTable")[number]
            assert row["fabSubnetHealth"] == health and reason in row["fabSubnetHealthReason"], row
            return row
        return eventually(check, timeout)

    def events(self):
        """Every alarm and all-clear so far."""
        return [(row["fabEventSubject"], row["fabEventHealth"]) for row in self.snmpd.table("fabEventTable").values()]

    def command(self, *words, **environment):
        return subprocess.run([DAEMON, *words, "--run-dir", self.rig.run_dir], text=True, capture_output=True,
                              env={**os.environ, **SANITIZERS, **environment})

    def links(self, *words):
        return json.loads(self.command("links", "--json", *words).stdout)["links"]

    def unwell(self):
        return sorted((link["switch"], link["port"], link["health"]) for link in self.links())

    def expect_unwell(self, *links, timeout=20):
        def check():
            assert self.unwell() == sorted(links), self.links()
            return True
        eventually(check, timeout)

    def cables(self):
        return {frozenset([(int(link["guid"], 16), link["port"]), (int(link["farGuid"], 16), link["farPort"])])
                for link in self.links("--all")}

    def true_cables(self):
        nodes = self.net.nodes
        return {frozenset([(node.guid, port), (nodes[peer].guid, peer_port)])
                for node in nodes.values() for port, (peer, peer_port, _) in node.links.items()}
