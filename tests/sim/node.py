"""A fake node: a /sys/class and a /sys/bus of plain files, which programs see through a private mount namespace."""
import itertools
import os
import shutil

from .files import put, put_all
from .netlink import Netlink
from .ports import EthernetPort, IbPort, OpaPort
from .umad import UmadServer


# Their RDMA devices have no board ID. These are the vendor and the device of a physical function.
WITHOUT_BOARD_ID = {"ionic": (0x1DD8, 0x1002), "bnxt_en": (0x14E4, 0x1760), "ice": (0x8086, 0x1592),
                    "i40e": (0x8086, 0x37D2)}


class Device:
    """An RDMA device. Nothing sees it until it is plugged in."""

    def __init__(self, node, name, driver, pci=None, guid=None, parent=None, board="MT_0000000838"):
        serial = next(node.serials)
        self.node, self.name, self.ports, self.umads, self.driver = node, name, [], [], driver
        self.pci = f"0000:{serial % 256:02x}:{serial // 256:02x}.0" if pci is None else pci
        self.guid = guid or 0x0002C90300000000 + (serial << 8)
        self.folder = node.root / "devices" / f"rdma{serial}"
        self.parent = node.root / "devices" / (parent or self.pci or "virtual")
        groups = ":".join(f"{self.guid >> shift & 0xFFFF:04x}" for shift in (48, 32, 16, 0))
        put_all(self.folder, {"node_type": "1: CA", "fw_ver": "28.39.1002", "node_guid": groups,
                              "sys_image_guid": groups, "hw_rev": "0x0", "hca_type": "MT4129", "board_id": board})
        self.parent.mkdir(exist_ok=True)
        if driver in WITHOUT_BOARD_ID:
            (self.folder / "board_id").unlink()
            vendor, device = (f"{number:#06x}" for number in WITHOUT_BOARD_ID[driver])
            put_all(self.parent, {"vendor": vendor, "device": device, "subsystem_vendor": vendor,
                                  "subsystem_device": "0x0001"})
        if self.pci:
            (self.folder / "device").symlink_to(self.parent)
            self.bind(driver)

    def bind(self, driver):
        self.driver = driver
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
        if self.pci:
            self.node.add_function(self.pci, self.ports[0].pci_class if self.ports else 0x020000, self.parent)
        put(self.parent / "infiniband" / self.folder.name, "")
        (self.node.rdma_class / self.name).symlink_to(self.folder)
        return self

    def move_to_container(self):
        """sysfs hides a device of another namespace, but not the folder that holds it."""
        (self.parent / "infiniband" / self.folder.name).unlink()
        (self.node.rdma_class / self.name).unlink()
        while self.umads:
            shutil.rmtree(self.umads.pop())

    def unplug(self):
        """What unloading the RDMA driver leaves: the PCI function and its netdevs."""
        (self.parent / "infiniband" / self.folder.name).unlink()
        if not any((self.parent / "infiniband").iterdir()):
            (self.parent / "infiniband").rmdir()
        (self.node.rdma_class / self.name).unlink()
        while self.umads:
            shutil.rmtree(self.umads.pop())

    def lose(self):
        """The card falls off the bus."""
        self.unplug()
        (self.node.pci_bus / self.pci).unlink()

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
        self.pci_bus = root / "bus/pci/devices"
        self.serials, self.lids, self.if_indexes = itertools.count(0x10), itertools.count(2), itertools.count(500)
        for folder in self.rdma_class, root / "class/net", root / "devices", self.pci_bus:
            folder.mkdir(parents=True)
        put(self.mad_class / "abi_version", 5)
        put(root / "class/dmi/id/product_uuid", "4c4c4544-0042-3510-8052-b4c04f4e3232")
        self.slots = []
        self.wires = None  # as sim/wires.py has them; without them no frame ever comes
        self.violations = []  # whatever a program has done that would change real hardware
        self.umad = UmadServer()
        self.netlink = Netlink(self)

    def add_function(self, address, pci_class, folder=None, **files):
        """A function on the PCI bus, with or without a driver."""
        folder = folder or self.root / "devices" / address
        put_all(folder, {"class": f"{pci_class:#08x}", **files})
        if not (self.pci_bus / address).exists():
            (self.pci_bus / address).symlink_to(folder)
        return folder

    def add_slingshot(self, name, pci):
        """A Cassini card, which is of the Ethernet class and has no RDMA device. With no name it has no driver."""
        function = self.add_function(pci, 0x020000, vendor="0x17db", device="0x0501")
        if name:
            (function / "driver").symlink_to("../../bus/pci/drivers/cxi_ss1")
            (self.root / "class/cxi" / name).mkdir(parents=True)
            (self.root / "class/cxi" / name / "device").symlink_to(function)

    def _add(self, kind, name, driver, pci, guid, with_umad, options):
        device = Device(self, name, driver, pci, guid)
        port = device.add_port(kind, **options)
        device.plug(with_umad)
        return port

    def add_hca(self, name="mlx5_0", driver="mlx5_core", pci=None, guid=None, with_umad=True, **options):
        """Plugs in a device with one port, and returns the port. So do the next two."""
        return self._add(IbPort, name, driver, pci, guid, with_umad, {"lid": next(self.lids), **options})

    def add_hfi(self, name="hfi1_0", pci=None, guid=None, with_umad=True, **options):
        return self._add(OpaPort, name, "hfi1", pci, guid, with_umad, {"lid": next(self.lids), **options})

    def add_roce(self, name="mlx5_1", driver="mlx5_core", pci=None, **options):
        return self._add(EthernetPort, name, driver, pci, None, True, {"netdev": f"en_{name}", **options})

    def add_netdev(self, name, device=None, **files):
        folder = self.root / "class/net" / name
        index = next(self.if_indexes)
        put_all(folder, {"ifindex": index, "iflink": index, "mtu": 4200, "carrier_down_count": 1, "carrier": 1,
                         "address": f"02:00:00:00:{index >> 8:02x}:{index & 255:02x}", **files})
        if device:
            (folder / "device").symlink_to(device.parent)
            (device.parent / "net" / name).mkdir(parents=True, exist_ok=True)
        return folder

    def add_bond(self, name, ports, speed):
        """Enslaves the ports' netdevs. Their RDMA devices stay as they are."""
        bond = self.add_netdev(name, speed=speed, flags="0x1403",
                               **{"bonding/slaves": " ".join(port.netdev for port in ports)})
        for port in ports:
            (port.netdev_folder / "master").symlink_to(bond)
            put(port.folder / "gid_attrs/ndevs/0", name)
        return bond

    def command(self, *argv, preload=()):
        """A command line that runs a program on this node, under the same process ID."""
        libraries = " ".join(map(str, [self.shim, *preload, *os.environ.get("LD_PRELOAD", "").split()]))
        return [*(self.wires.enter if self.wires else ["unshare", "--map-root-user"]), "unshare", "--mount", "sh", "-c",
                'mount --bind "$0/class" /sys/class && mount --bind "$0/bus" /sys/bus && exec env "FAKE_NODE=$0" "$@"',
                str(self.root), *([] if self.wires else ["FAKE_SILENT_WIRES=1"]),
                f"LD_PRELOAD={libraries}", *map(str, argv)]

    def close(self):
        if self.wires:
            self.wires.close()
        self.umad.close()
