"""The daemon on a real kernel's RDMA sysfs. scripts/test-kernel runs these in its guest."""
import socket

from harness import mibs
from harness.waiting import eventually, has

UP, DOWN = 1, 2
STATE_UNKNOWN, STATE_DOWN, STATE_ACTIVE = 0, 1, 4
POLLING, DISABLED, LINK_UP = 2, 3, 5
ETHERNET, ETHERNET_CSMACD = 3, 6
MESSAGES, SIZE = 50, 4096

NETDEV_COUNTERS = {
    "ifHCInOctets": "rx_bytes",
    "ifHCOutOctets": "tx_bytes",
    "ifInOctets": "rx_bytes",
    "ifOutOctets": "tx_bytes",
    "ifHCInUcastPkts": "rx_packets",
    "ifHCOutUcastPkts": "tx_packets",
}
RDMA_COUNTERS = {
    "fabRocePktsSent": "sent_pkts",
    "fabRocePktsReceived": "rcvd_pkts",
    "fabRoceOutOfBuffer": "send_rnr_err",
    "fabRoceOutOfSequence": "out_of_seq_request",
    "fabRoceSequenceNaks": "rcvd_seq_err",
    "fabRoceDuplicateRequests": "duplicate_request",
    "fabRoceRetransmissions": "completer_retry_err",
    "fabRoceRetriesExceeded": "retry_exceeded_err",
    "fabRoceRnrNaks": "rcvd_rnr_err",
}
COUNTERS = {**NETDEV_COUNTERS, **RDMA_COUNTERS}


def rdma_counters(end):
    return {column: end.hw_counter(file) for column, file in RDMA_COUNTERS.items()}


def netdev_counters(end):
    return {column: int(end.netdev_file(f"statistics/{file}")) for column, file in NETDEV_COUNTERS.items()}


def expect(rig, end, **cells):
    """Waits for these cells. Each look reads the counters too, so that the harness sees any fall on the way."""
    eventually(lambda: has(rig.cells(end.name, *{**COUNTERS, **cells}), **cells), timeout=60)


def expect_kernels_counters(rig, end, carried=None):
    """Waits until each counter is the kernel's, plus what was carried over from a deleted device."""
    def check():
        kernels = {**netdev_counters(end), **rdma_counters(end)}
        totals = {column: value + (carried or {}).get(column, 0) for column, value in kernels.items()}
        return has(rig.cells(end.name, *COUNTERS), **totals) and totals
    return eventually(check, timeout=60)


def send_and_see(rig, cable, carried=None):
    """Sends traffic, and checks that the near port's counters rise by at least that much, to the kernel's."""
    before = expect_kernels_counters(rig, cable.near, carried)
    cable.pingpong(MESSAGES, SIZE)
    after = expect_kernels_counters(rig, cable.near, carried)
    for column in "ifHCInOctets", "ifHCOutOctets":
        assert after[column] - before[column] > MESSAGES * SIZE
    for column in "fabRocePktsSent", "fabRocePktsReceived":
        assert after[column] - before[column] >= MESSAGES
    return after


def watch_sweeps(rig, end, count):
    for _ in range(count):
        rig.rounds(count=1)
        rig.cells(end.name, *COUNTERS)


def test_a_soft_roce_device_is_a_port_and_an_interface(rig, cable, start):
    start()
    assert set(rig.indexes()) == {end.name for end in cable.ends}
    for end in cable.ends:
        expect(rig, end, fabPortHealth=mibs.OK)
        row, speed = rig.port(end.name), int(end.netdev_file("speed"))
        assert 2**30 <= row["index"] < 2**31
        has(row, fabPortTechnology=ETHERNET, fabPortDriver="rxe", fabPortPciAddress=None, fabPortNetdev=end.netdev,
            fabPortNetdevIfIndex=socket.if_nametoindex(end.netdev), fabPortState=STATE_ACTIVE,
            fabPortPhysicalState=LINK_UP, fabPortActiveRate=speed, fabPortCounterSource=mibs.FROM_SYSFS)
        has(row, ifIndex=row["index"], ifDescr=end.name, ifName=end.name, ifType=ETHERNET_CSMACD, ifAdminStatus=UP,
            ifOperStatus=UP, ifHighSpeed=speed, ifMtu=int(end.netdev_file("mtu")),
            ifPhysAddress=bytes.fromhex(end.netdev_file("address").replace(":", "")).decode("latin-1"))
        # rxe has no congestion control, and a counter that the driver lacks is absent.
        has(row, fabRoceName=end.name, fabRoceCnpsSent=None, fabRoceEcnMarkedPkts=None, **rdma_counters(end))
    assert rig.snmpd.get("fabHealth.0") == mibs.OK
    rig.expect_collector("ports", mibs.COLLECTOR_OK)


def test_rdma_traffic_is_counted_as_the_kernel_counts_it(rig, cable, start):
    cable.pingpong(MESSAGES, SIZE)
    start()
    send_and_see(rig, cable)
    expect_kernels_counters(rig, cable.far)


def test_a_silent_peer_shows_as_retries_and_as_more_sent_than_received(rig, cable, start):
    start()
    cable.send_unanswered()
    totals = expect_kernels_counters(rig, cable.near)
    assert totals["fabRoceRetransmissions"] > 0
    assert totals["fabRocePktsSent"] > totals["fabRocePktsReceived"]
    assert totals["ifHCOutOctets"] > totals["ifHCInOctets"]


def test_a_link_that_goes_down_is_down_until_it_comes_back(rig, cable, start):
    start()
    send_and_see(rig, cable)

    cable.far.set_link("down")
    down = {"fabPortHealth": mibs.DOWN, "fabPortState": STATE_DOWN, "ifOperStatus": DOWN, "fabPortRecentLinkDowns": 1}
    expect(rig, cable.near, **down, fabPortPhysicalState=POLLING, ifAdminStatus=UP, fabPortNetdev=cable.near.netdev)
    expect(rig, cable.far, **down, fabPortPhysicalState=DISABLED, ifAdminStatus=UP, fabPortNetdev=cable.far.netdev)
    assert rig.snmpd.get("fabHealth.0") == mibs.DOWN
    expect_kernels_counters(rig, cable.near)

    cable.far.set_link("up")
    for end in cable.ends:
        expect(rig, end, fabPortHealth=mibs.OK, fabPortState=STATE_ACTIVE, ifOperStatus=UP, ifAdminStatus=UP,
               fabPortRecentLinkDowns=1)
    assert rig.snmpd.get("fabHealth.0") == mibs.OK
    send_and_see(rig, cable)


def test_a_renamed_device_keeps_its_index_and_its_totals(rig, cable, start):
    start()
    send_and_see(rig, cable)
    indexes, old_name = rig.indexes(), cable.near.name

    cable.near.rename("storage0")
    name = cable.near.name
    expect(rig, cable.near, fabPortHealth=mibs.OK, ifName=name, ifDescr=name, fabRoceName=name)
    assert rig.indexes() == {name: indexes[old_name], cable.far.name: indexes[cable.far.name]}
    send_and_see(rig, cable)


def test_a_deleted_device_is_missing_and_comes_back_with_its_index_and_its_totals(rig, cable, start):
    start()
    send_and_see(rig, cable)
    indexes, carried = rig.indexes(), rdma_counters(cable.near)

    cable.near.delete()
    expect(rig, cable.near, fabPortHealth=mibs.MISSING, fabPortState=STATE_UNKNOWN, ifOperStatus=DOWN,
           **dict.fromkeys(COUNTERS))
    expect(rig, cable.far, fabPortHealth=mibs.OK)
    assert rig.snmpd.get("fabHealth.0") == mibs.MISSING
    assert rig.indexes() == indexes

    cable.near.add()
    assert cable.near.hw_counter("sent_pkts") == 0
    expect(rig, cable.near, fabPortHealth=mibs.OK, ifOperStatus=UP)
    assert rig.indexes() == indexes
    # The new device counts from zero, which is taken for a clear at the third lower reading.
    watch_sweeps(rig, cable.near, 3)
    send_and_see(rig, cable, carried)
    assert rig.snmpd.get("fabHealth.0") == mibs.OK


def test_the_hosts_own_interfaces_stay_whole_while_ports_come_and_go(rig, cable, start):
    netdevs = dict(socket.if_nameindex())

    def own_rows():
        """For each table and netdev, its columns, with the values of those that cannot change."""
        steady = "ifIndex", "ifDescr", "ifName", "ifType", "ifMtu", "ifPhysAddress", "ifOperStatus"
        return {(table, index): {column: value if column in steady else "present" for column, value in row.items()}
                for table in ("ifTable", "ifXTable") for index, row in rig.snmpd.table(table).items()
                if index in netdevs}

    before = own_rows()
    assert {index: before["ifXTable", index]["ifName"] for index in netdevs} == netdevs
    start()
    expect(rig, cable.near, ifOperStatus=UP)
    assert set(rig.snmpd.table("ifTable")) == {*netdevs, *rig.indexes().values()}
    assert own_rows() == before

    cable.near.delete()
    expect(rig, cable.near, ifOperStatus=DOWN)
    assert own_rows() == before
    cable.near.add()
    expect(rig, cable.near, ifOperStatus=UP)
    assert own_rows() == before

    assert rig.daemon.stop() == 0
    eventually(lambda: set(rig.snmpd.table("ifTable")) == set(netdevs))
    assert own_rows() == before
