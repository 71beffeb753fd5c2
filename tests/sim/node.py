"""A fake node: a /sys/class of plain files, which programs see through a private mount namespace."""
import itertools
import os
import shutil

from .files import put, put_all
from .ports import EthernetPort, IbPort, OpaPort
from .umad import UmadServer


class Device:
    """An RDMA device. Nothing sees it until it is plugged in."""

    def __init__(self, node, name, driver, pci=None, guid=None, parent=None):
        serial = next(node.serials)
        self.node, self.name, self.ports, self.umads = node, name, [], []
        self.pci = f"0000:{serial % 256:02x}:{serial // 256:02x}.0" if pci is None else pci
        self.guid = guid or 0x0002C90300000000 + (serial << 8)
        self.folder = node.root / "devices" / f"rdma{serial}"
        self.parent = node.root / "devices" / (parent or self.pci or "virtual")
        groups = ":".join(f"{self.guid >> shift & 0xFFFF:04x}" for shift in (48, 32, 16, 0))
        put_all(self.folder, {"node_type": "1: CA", "fw_ver": "28.39.1002", "node_guid": groups,
                              "sys_image_guid": groups, "hw_rev": "0x0", "hca_type": "MT4129"})
        self.parent.mkdir(exist_ok=True)
        if self.pci:
            (self.folder / "device").symlink_to(self.parent)
            (self.parent / "driver").unlink(missing_ok=True)
            (self.parent / "driver").symlink_to(f"../../bus/pci/drivers/{driver}")

    def add_port(self, kind, **options):
        self.ports.append(kind(self, len(self.ports) + 1, **options))
        return self.ports[-1]

    def plug(self, with_umad=True):
        for port in self.ports if with_umad else []:
            taken = set(os.listdir(self.node.mad_class))
            name = next(f"umad{n}" for n in itertools.count() if f"umad{n}" not in taken)
            port.umad_path = self.node.root / "dev" / name
            self.node.umad.listen(port.umad_path, port)
            put_all(self.node.mad_class / name, {"ibdev": self.name, "port": port.number})
            self.umads.append(self.node.mad_class / name)
        put(self.parent / "infiniband" / self.folder.name, "")
        (self.node.rdma_class / self.name).symlink_to(self.folder)
        return self

    def unplug(self):
        (self.node.rdma_class / self.name).unlink()
        (self.parent / "infiniband" / self.folder.name).unlink()
        while self.umads:
            shutil.rmtree(self.umads.pop())

    def rename(self, name):
        for folder in self.umads:
            put(folder / "ibdev", name)
        (self.node.rdma_class / self.name).rename(self.node.rdma_class / name)
        self.name = name


class FakeNode:
    def __init__(self, root, shim):
        self.root, self.shim = root, shim
        self.rdma_class = root / "class/infiniband"
        self.mad_class = root / "class/infiniband_mad"
        self.serials, self.lids, self.if_indexes = itertools.count(0x10), itertools.count(2), itertools.count(500)
        for folder in self.rdma_class, root / "class/net", root / "devices":
            folder.mkdir(parents=True)
        put(self.mad_class / "abi_version", 5)
        self.umad = UmadServer()

    def _add(self, kind, name, driver, pci, guid, with_umad, options):
        device = Device(self, name, driver, pci, guid)
        port = device.add_port(kind, **options)
        device.plug(with_umad)
        return port

    def add_hca(self, name="mlx5_0", driver="mlx5_core", pci=None, guid=None, with_umad=True, **options):
        """Plugs in a device with one port, and returns the port. So do the next two."""
        return self._add(IbPort, name, driver, pci, guid, with_umad, {"lid": next(self.lids), **options})

    def add_hfi(self, name="hfi1_0", pci=None, with_umad=True, **options):
        return self._add(OpaPort, name, "hfi1", pci, None, with_umad, {"lid": next(self.lids), **options})

    def add_roce(self, name="mlx5_1", driver="mlx5_core", pci=None, **options):
        return self._add(EthernetPort, name, driver, pci, None, True, {"netdev": f"en_{name}", **options})

    def add_netdev(self, name, device=None, **files):
        folder = self.root / "class/net" / name
        index = next(self.if_indexes)
        put_all(folder, {"ifindex": index, "iflink": index, "mtu": 4200, "carrier_down_count": 1,
                         "address": f"02:00:00:00:{index >> 8:02x}:{index & 255:02x}", **files})
        if device:
            (folder / "device").symlink_to(device.parent)
            (device.parent / "net" / name).mkdir(parents=True, exist_ok=True)
        return folder

    def command(self, *argv, preload=()):
        """A command line that runs a program on this node, under the same process ID."""
        libraries = " ".join(map(str, [self.shim, *preload]))
        return ["unshare", "--map-root-user", "--mount", "sh", "-c",
                'mount --bind "$0/class" /sys/class && exec env "FAKE_NODE=$0" "$@"', str(self.root),
                f"LD_PRELOAD={libraries}", *map(str, argv)]

    def close(self):
        self.umad.close()
