"""An mlx5 card in switchdev mode, as Linux 6.12 shows it.

Each vport of a function's e-switch is a port of the RDMA device: the function's own, one for each possible VF, and
last the uplink. No port has a GID table, so nothing in sysfs leads from a port to its netdev.
"""
import shutil

from .files import put, put_all, put_error
from .node import Device
from .ports import ACTIVE, DOWN, MLX5_ROCE, STATE_NAMES, EthernetPort

EINVAL = 22
# A vport has no counters of congestion.
VPORT_ROCE = [f"vport_{name}" for name in MLX5_ROCE if not name.startswith(("np_", "rp_"))]


class SwitchdevCard:
    """`wires` has each function's port. Until `enter` is called they are ordinary ones."""

    def __init__(self, node, wires=1, slot="0000:20:00", first_name=0):
        self.node, self.devices, self.uplinks, self.bond = node, [], {}, None
        self.wires = [node.add_roce(f"mlx5_{first_name + n}", pci=f"{slot}.{n}") for n in range(wires)]
        for number, wire in enumerate(self.wires):
            put_all(wire.netdev_folder, {"phys_port_name": f"p{number}", "phys_switch_id": "00770000" + slot[5:7],
                                         "carrier_up_count": 1})
            self.devices.append(wire.device)

    def enter(self, vf_limit=2, vfs=0, lag=None):
        """Replaces the RDMA devices. With a `lag` of "multiport" or "bond", the first function's has every vport."""
        self._unplug()
        if lag == "bond":
            self.bond = self.node.add_bond("bond0", self.wires, 400000 * len(self.wires))
        for group in [self.wires] if lag else [[wire] for wire in self.wires]:
            old = group[0].device
            device = Device(self.node, "mlx5_bond_0" if lag == "bond" else old.name, old.driver, old.pci, old.guid)
            put_all(device.folder / "hw_counters", dict.fromkeys(MLX5_ROCE, 0))
            for wire in group:
                put(wire.device.parent / "sriov_totalvfs", vf_limit)
                self._add_port(device, DOWN)
                for vf in range(vf_limit):
                    self._add_port(device, ACTIVE if vf < vfs else DOWN)
                    if vf < vfs:
                        self._add_representor(wire, vf)
                if lag != "bond" or wire is group[0]:
                    self.uplinks[wire] = self._add_port(device, wire.state)
            self.devices.append(device.plug(with_umad=False))
        return self

    def leave(self):
        self._unplug()
        self.devices = [wire.device.plug() for wire in self.wires]

    def set_carrier(self, wire: EthernetPort, has_carrier, is_on=True):
        """A netdev that is turned off refuses to tell its carrier and its speed."""
        put_all(wire.netdev_folder, {"flags": "0x1003" if is_on else "0x1002", "carrier": int(has_carrier),
                                     "speed": 400000 if has_carrier else -1})
        for file in [] if is_on else ["carrier", "speed"]:
            put_error(wire.netdev_folder / file, EINVAL)
        wire.set_link(ACTIVE if has_carrier else DOWN)
        if self.bond:
            working = sum(member.state == ACTIVE for member in self.wires)
            put_all(self.bond, {"carrier": int(bool(working)), "speed": 400000 * working or -1})
            self._set_state(self.uplinks[self.wires[0]], ACTIVE if working else DOWN)
        else:
            self._set_state(self.uplinks[wire], wire.state)

    def _unplug(self):
        while self.devices:
            self.devices.pop().unplug()
        for wire in self.wires:
            for representor in (wire.device.parent / "net").glob("rep*"):
                representor.rmdir()
                shutil.rmtree(self.node.root / "class/net" / representor.name)

    def _add_port(self, device, state):
        (device.folder / "ports").mkdir(exist_ok=True)
        folder = device.folder / "ports" / str(len(list((device.folder / "ports").iterdir())) + 1)
        put_all(folder, {"link_layer": "Ethernet", "rate": "400 Gb/sec (4X NDR)", "lid": "0x0", "sm_lid": "0x0"})
        put_all(folder / "hw_counters", dict.fromkeys(VPORT_ROCE, 0))
        self._set_state(folder, state)
        return folder

    def _add_representor(self, wire, vf):
        function = self.wires.index(wire)
        self.node.add_netdev(f"rep{wire.device.pci[5:7]}f{function}v{vf}", wire.device, dev_port=0,
                             phys_port_name=f"pf{function}vf{vf}", flags="0x1003", speed=400000)

    @staticmethod
    def _set_state(folder, state):
        put_all(folder, {"state": f"{state}: {STATE_NAMES[state]}",
                         "phys_state": "5: LinkUp" if state == ACTIVE else "3: Disabled"})
