"""A multi-plane ConnectX-8, as Linux 6.11 shows it.

Its one port stands for all planes. That port has no queue pair 0, so it sends no SMP, and its cap_mask has
IsSMDisabled. `rdma dev add NAME type SMI parent DEVICE` adds a device on the same PCI function, with a port for each
plane. Those have only queue pair 0. In sysfs they repeat the port's GUID, LID and state.
"""
from .fabric import FakeFabric
from .files import put
from .node import Device
from .ports import IbPort

CAPABILITIES, SM_DISABLED, CONNECTION_MANAGER = 0xA751E848, 0x400, 0x10000
PLANES = 4


class MultiPlaneFabric(FakeFabric):
    """The net is the first plane. Nothing answers on the others."""

    def __init__(self, *arguments, **options):
        self.planes = {}  # by the host's name: the ports of its SMI device
        super().__init__(*arguments, **options)

    def attach(self, host, device="mlx5_0"):
        """The card has no SMI device yet, as after a boot."""
        port = super().attach(host, device)
        port.cap_mask = CAPABILITIES | SM_DISABLED
        put(port.folder / "cap_mask", f"{port.cap_mask:#010x}")
        port.set_link(port.state, rate="800 Gb/sec (4X XDR)")
        self._restrict(port, port.misbehave, takes_smps=False)
        return port

    def add_smi(self, host, name="smi0", with_umad=True):
        port = self.entrances[host]
        device = Device(self.node, name, port.device.driver, port.device.pci, port.device.guid)
        for _ in range(PLANES):
            plane = device.add_port(IbPort, lid=port.lid, state=port.state, rate="200 Gb/sec (1X XDR)",
                                    cap_mask=CAPABILITIES & ~CONNECTION_MANAGER)
            put(plane.folder / "gids/0", (port.folder / "gids/0").read_text().strip())
            self._restrict(plane, lambda request, _: [request.timeout()], takes_smps=True)
        self._restrict(device.ports[0], lambda request, own: [self._carry(host, request, own)], takes_smps=True)
        with self.lock:
            self.planes[host] = device.ports
        return device.plug(with_umad)

    def _carry(self, host, request, own_reply):
        """NVIDIA says that an SMP by LID need not arrive in an XDR fabric. Here none does."""
        return request.timeout() if request.mad_class == 0x01 else super()._carry(host, request, own_reply)

    def _restrict(self, port, answer, takes_smps):
        """The kernel refuses an agent for a queue pair that the port lacks. Here its MADs are lost, and noted."""
        def check(request, own_reply):
            if request.is_smp == takes_smps:
                return answer(request, own_reply)
            self.node.violations.append(f"{port.name} has no queue pair for class {request.mad_class:#x}")
            return [request.timeout()]
        port.misbehave = check

    def _show_links(self):
        super()._show_links()
        for host, planes in self.planes.items():
            for plane in planes:
                plane.set_link(self.entrances[host].state, self.entrances[host].lid)
