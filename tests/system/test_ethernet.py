"""RoCE ports: ethtool's counters, and the RoCE table."""
import pytest

from harness import mibs
from harness.waiting import has
from sim.files import put, put_all
from sim.node import Device
from sim.ports import ACTIVE, DOWN, MLX5_ROCE, MLX5_STATISTICS, EthernetPort

ROCE_COLUMNS = """CnpsSent CnpsReceived EcnMarkedPkts OutOfBuffer OutOfSequence SequenceNaks DuplicateRequests
    AckTimeouts Retransmissions RetriesExceeded RnrNaks RequesterCqeErrors ResponderCqeErrors PktsSent
    PktsReceived""".split()
ROCE_NAMES = {
    "mlx5_core": " ".join(MLX5_ROCE) + " - -",
    "ionic": """tx_rdma_cnp_pkts rx_rdma_cnp_pkts rx_rdma_ecn_pkts resp_rx_outof_buf resp_rx_outouf_seq
        req_rx_pkt_seq_err resp_rx_dup_request tx_rdma_ack_timeout tx_rdma_retx_pkts req_tx_retry_excd_err
        req_rx_rnr_retry_err req_rx_cqe_err resp_rx_cqe_err tx_rdma_ucast_pkts rx_rdma_ucast_pkts""",
    "bnxt_en": """tx_cnp_pkts rx_cnp_pkts rx_ecn_marked_pkts rx_out_of_buffer oos_drop_count seq_err_naks_rcvd dup_req
        to_retransmits - max_retry_exceeded rnr_naks_rcvd - - tx_pkts rx_pkts""",
    "ice": "cnpSent cnpHandled RxECNMrkd - - - - - tcpRetransSegs - - - - - -",
    "rxe": """- - - send_rnr_err out_of_seq_request rcvd_seq_err duplicate_request - completer_retry_err
        retry_exceeded_err rcvd_rnr_err - - sent_pkts rcvd_pkts""",
}


def test_connectx_5_is_read_from_the_counters_of_the_wire(rig):
    port = rig.node.add_roce(speed=200000)
    value = {name: 2**34 + 2**number for number, name in enumerate(MLX5_STATISTICS)}
    value.update(rx_packets_phy=2**50, tx_packets_phy=2**51)
    port.set(**value)
    rig.start()
    sizes = {f"mellanoxIfVPI{size.replace('_', '')}bytePkts": value[f"rx_{size}_bytes_phy"]
             for size in ("64", "65_to_127", "128_to_255", "256_to_511", "512_to_1023", "1024_to_1518")}
    jumbo = sum(value[f"rx_{size}_bytes_phy"] for size in ("1519_to_2047", "2048_to_4095", "4096_to_8191",
                                                           "8192_to_10239"))
    in_errors = sum(value[f"rx_{name}_phy"] for name in ("crc_errors", "in_range_len_errors", "out_of_range_len",
                                                         "undersize_pkts", "oversize_pkts"))
    has(rig.port(port.name), **sizes, mellanoxIfVPIJumboPkts=jumbo, mellanoxIfVPIIbPortPhysicalState=100,
        mellanoxIfVPIIbPortLogicalState=100, mellanoxIfVPIIbPortGuid="", mellanoxIfVPIPortXmitWait=None,
        mellanoxIfVPISymbolErrorCounter=value["rx_symbol_err_phy"], mellanoxIfVPIPortAdminSpeed=400000,
        mellanoxIfVPISubnetName="", mellanoxIfVPISubnetPrefix="", mellanoxIfVPIIbLocalIdentifier=0,
        mellanoxIfVPIUndersizedPkts=value["rx_undersize_pkts_phy"], mellanoxIfVPIFCSErrors=value["rx_crc_errors_phy"],
        mellanoxIfVPIOversizedPkts=value["rx_oversize_pkts_phy"],
        mellanoxIfVPIUnknownControlOpcode=value["rx_unsupported_op_phy"], portXmitData=None, linkQuality=None,
        ifType=6, ifHighSpeed=200000, ifMtu=4200, ifPhysAddress="\x02\0\0\0\x01\xf4",
        ifHCInOctets=value["rx_bytes_phy"], ifHCOutOctets=value["tx_bytes_phy"], ifInErrors=in_errors % 2**32,
        ifHCInUcastPkts=2**50 - value["rx_multicast_phy"] - value["rx_broadcast_phy"],
        ifHCOutBroadcastPkts=value["tx_broadcast_phy"], ifOutErrors=value["tx_errors_phy"] % 2**32,
        ifInDiscards=value["rx_discards_phy"] % 2**32, ifOutDiscards=value["tx_discards_phy"] % 2**32,
        fabPortNetdev="en_mlx5_1", fabPortNetdevIfIndex=500, fabPortWidth=None, fabPortLid=None,
        fabPortCounterSource=mibs.FROM_ETHTOOL, fabPortHealth=mibs.OK)


def test_a_change_in_the_drivers_list_of_statistics_misplaces_none(rig):
    port = rig.node.add_roce()
    port.set(rx_bytes_phy=1000)
    rig.start()
    port.counters = {"ch0_events": 10**15, **port.counters}
    port.set(rx_bytes_phy=1500)
    rig.expect(port.name, ifHCInOctets=1500, ifHCOutOctets=0)


def test_connectx_3_has_only_the_counters_that_cover_the_wire(rig):
    port = rig.node.add_roce("mlx4_0", "mlx4_core", statistics=["rx_bytes", "rx_crc_errors"], roce=[])
    port.set(rx_bytes=5, rx_crc_errors=21)
    port.set_modes({"10000baseKR/Full": 2, "40000baseCR4/Full": 0})
    rig.start()
    has(rig.port(port.name), mellanoxIfVPIFCSErrors=21, mellanoxIfVPIPortAdminSpeed=10000, ifHCInOctets=None,
        mellanoxIfVPI64bytePkts=None, mellanoxIfVPISymbolErrorCounter=None, fabPortHealth=mibs.OK)


def test_a_guests_own_vf_is_a_port_and_is_read_from_its_vport(rig):
    kinds = "unicast", "multicast", "broadcast", "rdma_unicast", "rdma_multicast"
    device = Device(rig.node, "mlx5_0", "mlx5_core")
    put(device.parent / "device", "0x101e")
    port = device.add_port(EthernetPort, netdev="eth1")
    port.set(**{f"rx_vport_{kind}_bytes": 10**power for power, kind in enumerate(kinds)})
    device.plug()
    rig.start()
    has(rig.port(port.name), ifHCInOctets=11111, ifHCOutOctets=None, mellanoxIfVPIFCSErrors=None, ifConnectorPresent=2)


def test_a_software_device_is_read_from_its_netdev(rig):
    device = Device(rig.node, "rxe0", None, pci="")
    port = device.add_port(EthernetPort, netdev="eth7", roce=["sent_pkts"])
    put(device.folder / "parent", "eth7")
    put_all(port.netdev_folder / "statistics", {"rx_bytes": 700, "tx_bytes": 800, "rx_packets": 7, "multicast": 2})
    device.plug()
    rig.start()
    has(rig.port(port.name), ifHCInOctets=700, ifHCOutOctets=800, ifHCInUcastPkts=5, fabPortDriver="rxe",
        fabPortPciAddress=None, mellanoxIfVPIIndex=None)


@pytest.mark.parametrize("driver, received, sent", [
    ("ionic", "octets_rx_ok", "octets_tx_ok"), ("bnxt_en", "rx_bytes", "tx_bytes"),
    ("ice", "rx_bytes.nic", "tx_bytes.nic"), ("i40e", "port.rx_bytes", "port.tx_bytes")])
def test_other_vendors_octets_come_from_their_port_counters(rig, driver, received, sent):
    port = rig.node.add_roce("roce0", driver, statistics=["rx_bytes", "tx_bytes"])
    port.set(**{received: 123, sent: 456})
    rig.start()
    rig.expect(port.name, ifHCInOctets=123, ifHCOutOctets=456, mellanoxIfVPIIndex=None)


def test_every_drivers_roce_counters_land_in_the_same_columns(rig):
    expected = {}
    for number, (driver, names) in enumerate(ROCE_NAMES.items()):
        port = rig.node.add_roce(f"roce{number}", driver, roce=[])
        values = {name: 100 * number + position for position, name in enumerate(names.split()) if name != "-"}
        port.set_roce(**values)
        expected[port.name] = {f"fabRoce{column}": values.get(name)
                               for column, name in zip(ROCE_COLUMNS, names.split(), strict=True)}
    rig.node.add_hca()
    rig.start()
    assert len(rig.snmpd.table("fabRoceTable")) == len(expected)
    for name, cells in expected.items():
        has(rig.row("fabRoceTable", name), **cells)


def test_a_lost_carrier_is_told_from_a_disabled_port_and_from_a_spare_one(rig):
    port, died, spare = (rig.node.add_roce(f"mlx5_{n}") for n in range(3))
    spare.module = None
    for other, ups in (died, 1), (spare, 0):
        other.set_link(DOWN)
        put(other.netdev_folder / "carrier_up_count", ups)
    rig.start()
    rig.expect(died.name, fabPortHealth=mibs.DOWN)
    rig.expect(spare.name, fabPortHealth=mibs.UNUSED, ifAdminStatus=2)
    port.set_link(DOWN)
    rig.expect(port.name, ifAdminStatus=1, ifOperStatus=2, fabPortPhysicalState=2)
    put(port.netdev_folder / "flags", "0x1002")
    rig.expect_health(port.name, mibs.DOWN, "link is down: the port is disabled")


def test_the_carrier_counts_link_downs_only_where_the_hardware_does_not(rig):
    tuned, other = rig.node.add_roce("mlx5_0"), rig.node.add_roce("irdma0", "ice")
    rig.start()
    for port in tuned, other:
        put(port.netdev_folder / "carrier_down_count", 4)
    rig.expect(other.name, fabPortRecentLinkDowns=3, fabPortHealth=mibs.DEGRADED)
    rig.rounds()
    has(rig.port(tuned.name), fabPortRecentLinkDowns=0, fabPortHealth=mibs.OK)


@pytest.mark.parametrize("driver, statistic, cell", [
    ("i40e", "port.rx_dropped", "ifInDiscards"), ("ice", "port.rx_bytes", "ifHCInOctets"),
    ("mlx5_core", "rx_symbol_errors_phy", "fabPortErrors")])
def test_an_older_drivers_spelling_is_read_too(rig, driver, statistic, cell):
    port = rig.node.add_roce("roce0", driver, statistics=[], roce=[])
    port.set(**{statistic: 77})
    port.set_roce(res_oos_drop_count=5)
    rig.start()
    rig.expect(port.name, fabRoceOutOfSequence=5, **{cell: 77})


def test_a_function_that_may_not_read_its_ports_counters_is_read_from_its_vport(rig):
    kinds = "unicast", "multicast", "broadcast", "rdma_unicast", "rdma_multicast"
    restricted, free = (rig.node.add_roce(f"mlx5_{number}") for number in range(2))
    for port in restricted, free:
        port.set(**{f"rx_vport_{kind}_bytes": 100 for kind in kinds})
    free.set(rx_bytes_phy=9000)
    rig.start()
    rig.expect(restricted.name, ifHCInOctets=500, ifInErrors=None, mellanoxIfVPIFCSErrors=None, fabPortHealth=mibs.OK)
    free.set(rx_bytes_phy=0)
    rig.restart()
    restricted.add(rx_vport_rdma_unicast_bytes=50)
    rig.expect(restricted.name, ifHCInOctets=550)
    has(rig.port(free.name), ifHCInOctets=9000, ifInErrors=0)


def test_the_two_functions_of_a_socket_direct_card_count_their_wire_once(rig):
    ports = [rig.node.add_roce(f"mlx5_{n}", pci=pci) for n, pci in enumerate(["0000:20:00.0", "0000:20:00.1",
                                                                              "0000:a0:00.0"])]
    for port, wire in zip(ports, ["p0", "p1", "p0"]):
        put(port.device.folder / "sys_image_guid", "0002:c903:0000:7700")
        put(port.netdev_folder / "phys_port_name", wire)
        port.set(rx_bytes_phy=700)
    rig.start()
    assert [rig.port(port.name).get("ifHCInOctets") for port in ports] == [700, 700, None]
    rig.expect_health("mlx5_2/1", mibs.OK, "its wire is counted at mlx5_0/1")


def test_a_second_port_whose_netdev_is_on_another_function_is_a_wire(rig):
    device = Device(rig.node, "mlx5_0", "mlx5_core", "0000:20:00.0")
    sibling = Device(rig.node, "unused", "mlx5_core", "0000:20:00.1")
    device.add_port(EthernetPort, netdev="p0")
    second = device.add_port(EthernetPort, netdev="p1")
    (device.parent / "net/p1").rmdir()
    (second.netdev_folder / "device").unlink()
    (second.netdev_folder / "device").symlink_to(sibling.parent)
    second.set(rx_bytes_phy=44)
    device.plug()
    rig.start()
    rig.expect("mlx5_0/2", fabPortNetdev="p1", ifHCInOctets=44)


def switch_modes(*speeds_gbps):
    return ["Autoneg", *(f"{speed}000baseCR4/Full" for speed in speeds_gbps)]


def add_rails(rig, *speeds_gbps):
    for number in range(3):
        rig.node.add_roce(f"rail{number}", partner=switch_modes(*speeds_gbps))


@pytest.mark.parametrize("rails_partner, partner, speed, health", [
    pytest.param((100, 400), (100,), 100, mibs.OK, id="slower switch"),
    pytest.param((), (100,), 100, mibs.OK, id="slower switch, and only it is known"),
    pytest.param((100, 400), (100, 400), 100, mibs.DEGRADED, id="same switch"),
    pytest.param((), (100, 400), 100, mibs.DEGRADED, id="fast switch, and only it is known"),
    pytest.param((100, 400), (100, 400, 800), 100, mibs.DEGRADED, id="switch faster than the card"),
    pytest.param((100, 400), (), 100, mibs.DEGRADED, id="unknown switch"),
    pytest.param((100, 400), (25,), 100, mibs.DEGRADED, id="modes slower than the link"),
    pytest.param((100, 200), (100, 200), 200, mibs.DEGRADED, id="driver that cannot show 400"),
])
def test_only_a_switch_that_is_known_to_be_slower_excuses_a_slow_port(rig, rails_partner, partner, speed, health):
    add_rails(rig, *rails_partner)
    port = rig.node.add_roce("front_end", speed=speed * 1000, partner=switch_modes(*partner))
    rig.start()
    rig.rounds()
    rig.expect_health(port.name, health, "most ports like it run at 400" if health != mibs.OK else "", timeout=0)
    if health == mibs.OK:
        assert rig.snmpd.table("fabEventTable") == {}


def test_the_partners_modes_are_read_again_at_each_link_up(rig):
    add_rails(rig, 100, 400)
    port = rig.node.add_roce("front_end", speed=100000, partner=switch_modes(100), state=DOWN)
    rig.start()
    port.set_link(ACTIVE)
    rig.expect(port.name, fabPortState=ACTIVE)
    rig.rounds()
    rig.restart()
    rig.expect_node(mibs.OK, timeout=0)
    assert mibs.DEGRADED not in rig.snmpd.walk("fabEventHealth").values()
    # Each of these links goes down and comes up between two sweeps.
    for speeds, health in ((100, 400), mibs.DEGRADED), ((100,), mibs.OK):
        port.partner = switch_modes(*speeds)
        port.set_link(ACTIVE)
        port.add(link_down_events_phy=1)
        rig.rounds(count=3)
        rig.expect_health(port.name, health, timeout=0)
