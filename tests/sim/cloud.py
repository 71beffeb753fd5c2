"""The clouds' adapters, as their drivers show them in sysfs. None has ethtool statistics of its RDMA traffic."""
from .files import put, put_all
from .node import Device
from .ports import EthernetPort, Port

# The first five are Linux 6.12's.
EFA_COUNTERS = """tx_bytes tx_pkts rx_bytes rx_pkts rx_drops send_bytes recv_bytes rdma_read_bytes retrans_bytes
    retrans_pkts retrans_timeout_events unresponsive_remote_events impaired_remote_conn_events""".split()
# The last five came in a later kernel.
MANA_COUNTERS = """requester_timeout requester_oos_nak requester_rnr_nak responder_rnr_nak responder_oos
    responder_dup_request requester_implicit_nak requester_rnr_nak_retries_exceeded requester_retries_exceeded
    received_cnps current_rate dup_rx_requests tx_bytes rx_bytes tx_packets rx_packets""".split()
ERDMA_COUNTERS = """tx_reqs_cnt tx_packets_cnt tx_bytes_cnt tx_disable_drop_cnt tx_bps_limit_drop_cnt
    rx_packets_cnt rx_bytes_cnt rx_disable_drop_cnt rx_bps_limit_drop_cnt""".split()


def new_device(node, name, driver, vendor, device_id, pci=None):
    device = Device(node, name, driver, pci)
    for file in "hw_rev", "hca_type", "board_id":
        (device.folder / file).unlink()
    put_all(device.parent, {"vendor": f"{vendor:#06x}", "device": f"{device_id:#06x}"})
    return device


class EfaPort(Port):
    link_layer = "Unknown"
    pci_class = 0x020000


def add_efa(node, name, counters):
    """It is always active, at a rate that the driver makes up. The device's own counters are of its commands."""
    device = new_device(node, name, "efa", 0x1D0F, 0xEFA1)
    port = device.add_port(EfaPort, rate="100 Gb/sec (4X EDR)", cap_mask=0)
    put_all(device.folder, {"node_type": "7: unspecified", "node_guid": "0000:0000:0000:0000",
                            "hw_counters/submitted_cmds": 9})
    put_all(port.folder / "hw_counters", counters)
    device.plug(with_umad=False)
    return port


def add_ethernet_port(device, netdev, counters):
    """With no counters it has no hw_counters, as in an older kernel."""
    port = device.add_port(EthernetPort, netdev=netdev, speed=-1, statistics=["rx_bytes"], roce=[])
    port.module = None
    port.set_roce(**counters)
    if not counters:
        (port.folder / "hw_counters/lifespan").unlink()
        (port.folder / "hw_counters").rmdir()
    return port


def add_mana(node, name, counters, ports=1, pci=None):
    """The driver asks for the adapter's counters, whichever port is read."""
    device = new_device(node, name, "mana", 0x1414, 0x00BA, pci)
    for number in range(ports):
        add_ethernet_port(device, f"en_{name}_{number}", counters)
    return device.plug().ports


def add_erdma(node, name, counters):
    """Its netdev is a virtio function's, and its GID is that netdev's MAC address."""
    device = new_device(node, name, "erdma", 0x1DED, 0x107F)
    port = add_ethernet_port(device, f"en_{name}", counters)
    (port.netdev_folder / "device").unlink()
    (device.parent / "net" / port.netdev).rmdir()
    mac = (port.netdev_folder / "address").read_text().strip().replace(":", "")
    put(port.folder / "gids/0", ":".join([mac[:4], mac[4:8], mac[8:], *["0000"] * 5]))
    device.plug(with_umad=False)
    return port
