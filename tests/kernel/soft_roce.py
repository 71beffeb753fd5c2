"""Two soft-RoCE devices at the ends of a veth pair, and what the kernel says of them."""
import contextlib
import ipaddress
import subprocess
from pathlib import Path

from harness.waiting import eventually

PINGPONG_PORT = 18515


def run(*command):
    subprocess.run(command, check=True, timeout=60)


def is_listening(port):
    sockets = [line.split() for table in ("tcp", "tcp6") for line in Path("/proc/net", table).read_text().splitlines()]
    return any(fields[1].endswith(f":{port:04X}") and fields[3] == "0A" for fields in sockets)


class End:
    """One RDMA device and the netdev under it."""

    def __init__(self, device, netdev, address):
        self.device, self.netdev, self.address = device, netdev, address

    @property
    def name(self):
        return f"{self.device}/1"

    @property
    def folder(self):
        return Path("/sys/class/infiniband", self.device, "ports/1")

    def configure(self):
        # Both addresses are this host's own. Without IPv6 the link is silent but for ARP and what a test sends.
        Path(f"/proc/sys/net/ipv4/conf/{self.netdev}/accept_local").write_text("1")
        Path(f"/proc/sys/net/ipv6/conf/{self.netdev}/disable_ipv6").write_text("1")
        run("ip", "address", "add", f"{self.address}/24", "dev", self.netdev)
        self.set_link("up")

    def set_link(self, state):
        run("ip", "link", "set", self.netdev, state)

    def add(self):
        run("rdma", "link", "add", self.device, "type", "rxe", "netdev", self.netdev)

    def delete(self):
        run("rdma", "link", "delete", self.device)

    def rename(self, device):
        run("rdma", "dev", "set", self.device, "name", device)
        self.device = device

    def hw_counter(self, name):
        return int((self.folder / "hw_counters" / name).read_text())

    def netdev_file(self, name):
        return Path("/sys/class/net", self.netdev, name).read_text().strip()

    def gid_index(self):
        """Where the GID table has the IPv4 address, which the kernel enters a moment after the link comes up."""
        wanted = ipaddress.IPv6Address(f"::ffff:{self.address}")

        def find():
            gids = {str(index): (self.folder / f"gids/{index}").read_text().strip() for index in range(8)}
            return [index for index, gid in gids.items() if ipaddress.IPv6Address(gid) == wanted]
        return eventually(find)[0]


class Cable:
    """A device that talks to itself bypasses its netdev, so it takes two to move the octet counters."""

    def __init__(self):
        self.near = End("rxe0", "near0", "192.0.2.1")
        self.far = End("rxe1", "far0", "192.0.2.2")
        self.ends = self.near, self.far

    def plug(self):
        run("ip", "link", "add", self.near.netdev, "type", "veth", "peer", "name", self.far.netdev)
        for end in self.ends:
            end.configure()
        for end in self.ends:
            end.add()

    def unplug(self):
        """The RDMA devices go with their netdevs."""
        run("ip", "link", "delete", self.near.netdev)
        eventually(lambda: not any(end.folder.exists() for end in self.ends))

    @contextlib.contextmanager
    def exchange(self, *flags):
        """Runs ibv_rc_pingpong at both ends, and yields the near and the far process. They meet over loopback."""
        def launch(end, *peer):
            command = ["ibv_rc_pingpong", "-d", end.device, "-g", end.gid_index(), "-p", PINGPONG_PORT, "--events",
                       *flags, *peer]
            process = stack.enter_context(subprocess.Popen(list(map(str, command))))
            stack.callback(process.kill)
            return process

        with contextlib.ExitStack() as stack:
            server = launch(self.far)
            eventually(lambda: is_listening(PINGPONG_PORT))
            yield launch(self.near, "127.0.0.1"), server

    def pingpong(self, messages, size):
        """Sends this many messages each way on a reliable connection."""
        with self.exchange("-n", messages, "-s", size) as processes:
            assert [process.wait(60) for process in processes] == [0, 0]

    def send_unanswered(self):
        """Sends a message to a MAC address that the far end ignores, until the near end has repeated it."""
        run("ip", "neighbour", "replace", self.far.address, "lladdr", "02:00:00:00:00:01", "dev", self.near.netdev)
        with self.exchange():
            eventually(lambda: self.near.hw_counter("completer_retry_err") >= 3, timeout=60)
