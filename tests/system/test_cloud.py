"""The clouds' adapters: EFA, MANA and erdma."""
from harness import mibs
from harness.waiting import eventually, has
from sim.cloud import EFA_COUNTERS, ERDMA_COUNTERS, MANA_COUNTERS, add_efa, add_erdma, add_mana
from sim.files import put, put_all
from sim.pci import Slot


def distinct(names):
    return {name: 2**33 + 1000 * number for number, name in enumerate(names)}


def roce_of(rig, port):
    return {column.removeprefix("fabRoce"): value for column, value in rig.row("fabRoceTable", port.name).items()
            if column not in ("index", "fabRoceName")}


def test_efa_serves_its_traffic_and_no_rate_and_is_judged_only_by_its_presence(rig):
    value = distinct(EFA_COUNTERS)
    new, old = add_efa(rig.node, "rdmap16s27", value), add_efa(rig.node, "efa_1", distinct(EFA_COUNTERS[:5]))
    slot = Slot(new.device)
    rig.start("--expect-rate", "*=400")
    has(rig.port(new.name), ifHCInOctets=value["rx_bytes"], ifHCOutOctets=value["tx_bytes"], ifType=6, ifOperStatus=1,
        ifHCInUcastPkts=value["rx_pkts"], ifHCOutUcastPkts=value["tx_pkts"], ifInDiscards=value["rx_drops"] % 2**32,
        ifInErrors=None, ifHighSpeed=None, fabPortActiveRate=None, fabPortWidth=None, fabPortNetdev=None,
        fabPortDriver="efa", fabPortHealth=mibs.OK, fabPortHealthReason="active")
    packets = {"PktsSent": value["tx_pkts"], "PktsReceived": value["rx_pkts"]}
    assert roce_of(rig, old) == packets and roce_of(rig, new) == {**packets, "Retransmissions": value["retrans_pkts"]}
    rig.settle()
    assert rig.daemon.log() == []

    slot.set_errors(fatal=1)
    put_all(old.folder / "hw_counters", dict.fromkeys(EFA_COUNTERS[:5], "unreadable"))
    put(new.folder / "hw_counters/rx_bytes", value["rx_bytes"] + 5000)
    rig.expect(new.name, ifHCInOctets=value["rx_bytes"] + 5000)
    rig.expect(old.name, ifHCInOctets=None, timeout=60)
    assert set(rig.snmpd.walk("fabPortHealth").values()) == {mibs.OK}

    rig.reboot(meanwhile=old.device.lose)
    rig.expect_health(old.name, mibs.MISSING)


def test_mana_and_erdma_serve_the_counters_that_their_kernel_has(rig):
    node, mana, erdma = rig.node, distinct(MANA_COUNTERS), distinct(ERDMA_COUNTERS)
    first, second = add_mana(node, "rocep1", mana, ports=2)
    add_mana(node, "manae_0", {}, pci=first.device.pci)[0].lend_netdev()
    older, = add_mana(node, "mana_1", distinct(MANA_COUNTERS[:-5]))
    upstream = add_erdma(node, "erdma_0", erdma)
    vendors = add_erdma(node, "erdma_1", {f"hw_{name}": value for name, value in erdma.items()})
    without = [second, older, *add_mana(node, "mana_2", {}), add_erdma(node, "erdma_2", {})]
    node.add_function("0000:7f:00.0", 0x020000, vendor="0x1ded", device="0x107f")
    rig.start()
    has(rig.port(first.name), ifHCInOctets=mana["rx_bytes"], ifHCOutOctets=mana["tx_bytes"],
        ifHCInUcastPkts=mana["rx_packets"], ifHCOutUcastPkts=mana["tx_packets"], fabPortActiveRate=None)
    names = {"CnpsReceived": "received_cnps", "OutOfBuffer": "responder_rnr_nak", "OutOfSequence": "responder_oos",
             "SequenceNaks": "requester_oos_nak", "DuplicateRequests": "responder_dup_request",
             "AckTimeouts": "requester_timeout", "RetriesExceeded": "requester_retries_exceeded",
             "RnrNaks": "requester_rnr_nak"}
    events = {column: mana[name] for column, name in names.items()}
    assert roce_of(rig, older) == events
    assert roce_of(rig, first) == {**events, "PktsSent": mana["tx_packets"], "PktsReceived": mana["rx_packets"]}
    assert second.name not in rig.snmpd.walk("fabRoceName").values()
    for port in upstream, vendors:
        has(rig.port(port.name), ifHCInOctets=erdma["rx_bytes_cnt"], ifHCOutOctets=erdma["tx_bytes_cnt"],
            ifHCInUcastPkts=erdma["rx_packets_cnt"], ifHCOutUcastPkts=erdma["tx_packets_cnt"],
            fabPortNetdev=port.netdev)
        assert roce_of(rig, port) == {"PktsSent": erdma["tx_packets_cnt"], "PktsReceived": erdma["rx_packets_cnt"]}
    for port in without:
        has(rig.port(port.name), ifHCInOctets=None)
    assert set(rig.snmpd.walk("fabPortHealth").values()) == {mibs.OK} == {rig.snmpd.get("fabHealth.0")}
    assert eventually(rig.daemon.log) == ["fabric-snmpd: not served: manae_0 (repeats another device's port)"]
