"""Real wires for a fake node: a network namespace, in which each Ethernet port's netdev is one end of a veth pair."""
import json
import struct
import subprocess
import sys

NEAREST_BRIDGE = bytes.fromhex("0180c200000e")
CHASSIS_MAC, PORT_MAC, PORT_NAME, LOCAL = 4, 3, 5, 7
BRIDGE, ROUTER, STATION = 0x04, 0x10, 0x80
# It holds the namespace, and sends each line's frame from a netdev.
SENDER = """
import socket, sys
wire = socket.socket(socket.AF_PACKET, socket.SOCK_RAW)
print(flush=True)
for line in sys.stdin:
    netdev, frame, count = line.split()
    for _ in range(int(count)):
        wire.sendto(bytes.fromhex(frame), (netdev, 0))
    print(flush=True)
"""


def field(kind, value):
    return struct.pack(">H", kind << 9 | len(value)) + value


def lldp(name="leaf1", port="Ethernet1/7", chassis="b8:ce:f6:00:00:01", lifetime=120, description=None,
         capabilities=BRIDGE | ROUTER, source="b8:ce:f6:00:01:07", port_subtype=PORT_NAME, vlan=None):
    """A frame of IEEE 802.1AB."""
    def mac(text):
        return bytes.fromhex(text.replace(":", ""))
    return b"".join([
        NEAREST_BRIDGE, mac(source), struct.pack(">HH", 0x8100, vlan) if vlan else b"", b"\x88\xcc",
        field(1, bytes([CHASSIS_MAC]) + mac(chassis)),
        field(2, bytes([port_subtype]) + (mac(port) if port_subtype == PORT_MAC else port.encode())),
        field(3, struct.pack(">H", lifetime)), field(4, description.encode()) if description else b"",
        field(5, name.encode()) if name else b"", field(7, struct.pack(">HH", capabilities, capabilities)),
        field(0, b"")]).ljust(60, b"\0")


def add_veth(run, port):
    """Gives the port's netdev the index and the address that sysfs shows. Returns the name of the far end's."""
    far = f"swp{port.netdev_index}"
    run("ip", "link", "add", port.netdev, "index", str(port.netdev_index), "address",
        (port.netdev_folder / "address").read_text().strip(), "type", "veth", "peer", "name", far)
    for netdev in port.netdev, far:
        run("ip", "link", "set", netdev, "addrgenmode", "none")
        run("ip", "link", "set", netdev, "up")
    return far


class Wires:
    """The node's programs run in the namespace from now on."""

    def __init__(self, node, ports):
        self.sender = subprocess.Popen(["unshare", "--map-root-user", "--net", sys.executable, "-c", SENDER],
                                       stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        assert self.sender.stdout.readline()
        self.enter = ["nsenter", f"--target={self.sender.pid}", "--user", "--net", "--preserve-credentials"]
        node.wires = self
        self.far = {port: add_veth(self.run, port) for port in ports}

    def run(self, *command):
        return subprocess.run([*self.enter, *command], check=True, stdout=subprocess.PIPE, text=True).stdout

    def send(self, port, frame, count=1):
        """From the port's far end."""
        print(self.far[port], frame.hex(), count, file=self.sender.stdin, flush=True)
        assert self.sender.stdout.readline()

    def frames_sent_by(self, port):
        return json.loads(self.run("ip", "-j", "-s", "link", "show", port.netdev))[0]["stats64"]["tx"]["packets"]

    def lets_lldp_in(self, port):
        """A veth lets everything in, but a card only the groups that are listed."""
        return NEAREST_BRIDGE.hex(":") in self.run("ip", "maddr", "show", port.netdev)

    def close(self):
        self.sender.communicate()
