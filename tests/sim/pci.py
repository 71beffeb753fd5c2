"""A card's place on the PCI bus: its bridges, links, sensors and VPD. Each sysfs file agrees with `config`."""
import struct

from .files import put, put_all

GENERATIONS = {2.5: 1, 5: 2, 8: 3, 16: 4, 32: 5, 64: 6}
ENDPOINT, ROOT_PORT, UPSTREAM, DOWNSTREAM = 0, 4, 5, 6
AER_FILES = {"correctable": ("RxErr", "COR"), "nonfatal": ("DLP", "NONFATAL"), "fatal": ("DLP", "FATAL")}


def vpd(model, **fields):
    data = b"".join(key.encode() + bytes([len(text)]) + text.encode("latin-1") for key, text in fields.items())
    start = struct.pack("<BH", 0x82, len(model)) + model.encode("latin-1") + struct.pack("<BH", 0x90, len(data) + 4)
    start += data + b"RV\1"
    return start + bytes([-sum(start) % 256, 0x78])


class Function:
    """A link's mode is its GT/s and its lanes."""

    def __init__(self, folder, address, kind, most, vendor, below=None):
        self.folder, self.address, self.kind = folder, address, kind
        self.most, self.vendor, self.below = most, vendor, below
        pci_class = 0x060400 if below else int((folder / "class").read_text(), 16)
        self.header = struct.pack("<HHHHI2xB", vendor, 0x1021, 6, 0x10, pci_class << 8, bool(below))
        put_all(folder, {"vendor": f"{vendor:#06x}", "device": "0x1021", "class": f"{pci_class:#08x}", "irq": 0,
                         "resource": "\n".join([" ".join([f"{0:#018x}"] * 3)] * 7)})

    def set_link(self, now):
        config = bytearray(self.header.ljust(256, b"\0"))
        if self.below:
            config[0x18:0x1B] = int(self.address[5:7], 16), *self.below
        config[0x34] = 0x40
        struct.pack_into("<BBH8xI2xH", config, 0x40, 0x10, 0 if self.below else 0x80, 2 | self.kind << 4,
                         *(GENERATIONS[speed] | lanes << 4 for speed, lanes in (self.most, now)))
        config[0x80] = 3
        put(self.folder / "config", bytes(config))
        for name, (speed, lanes) in ("max", self.most), ("current", now):
            put_all(self.folder, {f"{name}_link_speed": f"{speed:.1f} GT/s PCIe", f"{name}_link_width": lanes})


class Slot:
    """Puts a device that is plugged in behind a root port, and behind a PCIe switch too if `switch` is its mode.

    `beside` is another slot, whose switch it shares.
    """

    def __init__(self, device, card=(32, 16), slot=(32, 16), switch=None, bridge_vendor=0x8086, beside=None):
        node, bus = device.node, int(device.pci[5:7], 16)
        self.folder, self.functions = device.parent, []
        bridges = [(f"0000:00:{len(node.slots) + 1:02x}.0", ROOT_PORT, slot, (bus - 2 if switch else bus, bus))]
        if switch:
            bridges += [(f"0000:{bus - 2:02x}:00.0", UPSTREAM, switch, (bus - 1, bus)),
                        (f"0000:{bus - 1:02x}:00.0", DOWNSTREAM, card, (bus, bus))]
        place = node.root / "devices/pci0000:00"
        if beside:
            self.functions, place = beside.functions[:2], beside.functions[1].folder
            bridges = [(f"{beside.functions[2].address[:8]}{len(node.slots):02x}.0", DOWNSTREAM, card, (bus, bus))]
        for address, kind, most, below in bridges:
            place /= address
            self.functions.append(Function(place, address, kind, most, bridge_vendor, below))
            (node.pci_bus / address).symlink_to(place)
        self.functions.append(Function(device.parent, device.pci, ENDPOINT, card, 0x15B3))
        (place / device.pci).symlink_to(device.parent)
        (node.pci_bus / device.pci).unlink()
        (node.pci_bus / device.pci).symlink_to(place / device.pci)
        node.slots.append(self)
        for link in range(len(self.functions) // 2):
            self.train(None, link)
        put(self.folder / "numa_node", 1)
        self.set_errors(correctable=0, nonfatal=0, fatal=0)

    def train(self, mode, link=0):
        """Link 0 is the root port's. With no mode it runs at its best."""
        ends = self.functions[2 * link:2 * link + 2]
        for end in ends:
            end.set_link(mode or tuple(map(min, ends[0].most, ends[1].most)))

    def set_errors(self, **counts):
        for kind, count in counts.items():
            first, total = AER_FILES[kind]
            put(self.folder / f"aer_dev_{kind}", f"{first} {count}\nTimeout 0\nTOTAL_ERR_{total} {count}")

    def set_vpd(self, model="NVIDIA ConnectX-7 HHHL Adapter card", part="MCX75310AAS-NEAT", serial="MT2310X01234"):
        put(self.folder / "vpd", vpd(model, PN=part.ljust(21), EC="A6", SN=serial.ljust(24), V0="PCIeGen5 x16"), 0o600)
        return self

    def set_temperatures(self, **degrees):
        """By label, as mlx5 has them: asic, then Module0, whose critical limit is the module's own warning limit."""
        for number, (label, value) in enumerate(degrees.items(), 1):
            put_all(self.folder / "hwmon/hwmon3", {f"temp{number}_label": label,
                                                   f"temp{number}_crit": 105000 if number == 1 else 70000,
                                                   f"temp{number}_input": round(value * 1000)})
        return self
