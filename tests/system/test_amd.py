"""AMD cards, ports and LIFs, through a fake nicctl."""
import json
import re

import pytest

from harness import mibs
from harness.paths import SHARED
from harness.waiting import eventually, has
from sim import nicctl as amd
from sim.files import put

needs_captures = pytest.mark.skipif(not (SHARED / "captures").exists(),
                                    reason="the captures are not beside the repository")


def capture(name):
    return (SHARED / "captures/nicctl" / name).read_bytes()


def flatten(tree, prefix=""):
    for key, value in tree.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def test_every_key_arrives_in_its_own_column(rig):
    assert (len(amd.PORT_KEYS), len(amd.LIF_KEYS), len(amd.QP_KEYS), len(amd.TOTAL_KEYS)) == (92, 26, 76, 71)
    rig.nicctl.add_card()
    card = rig.nicctl.add_card(lifs=2)
    lif = card.lifs[0]
    card.counters = {key: 2**64 - 2 - number for number, key in enumerate(amd.PORT_KEYS)}
    lif.counters = {key: 2**64 - 2 - 2**33 * number for number, key in enumerate(amd.LIF_KEYS)}
    qp = lif.set_qp(7, {key: (2**64 if key in amd.TOTAL_KEYS else 2**32) - 2 - number
                        for number, key in enumerate(amd.QP_KEYS)})
    card.link_downs = 11
    card.rates = {"tx_pps": "3.83 Mpps", "tx_bps": "399.16 Gbps", "rx_pps": "2 pps", "rx_bps": "1.52 Kbps"}
    rig.node.add_netdev(lif.name)
    rig.nicctl.publish()
    rig.start()

    card_row = rig.row("fabAmdCardTable", f"POLLARA 1x400G QSFP112 at {card.pci}")
    has(card_row, fabAmdCardId=card.id, fabAmdCardProduct=card.product, fabAmdCardSerial="FPL00000002",
        fabAmdCardFirmware="1.117.1-a-7", fabAmdCardPciAddress=card.pci, fabAmdCardState=1)
    mac = bytes.fromhex(lif.mac.replace(":", "")).decode("latin-1")
    rig.expect_row("fabAmdPortTable", card.port_name, **{amd.PORT_KEYS[k]: v for k, v in card.counters.items()},
                   fabAmdPortLabel="eth1/1", fabAmdPortMacAddress=mac, fabAmdPortAdminState=1, fabAmdPortOperState=1,
                   fabAmdPortSpeed=400000, fabAmdPortLinkDownEvents=11, fabAmdPortCardIndex=card_row["index"],
                   fabAmdPortTxPps=3830000, fabAmdPortTxKbps=399160000, fabAmdPortRxPps=2, fabAmdPortRxKbps=2)
    rig.expect_row("fabAmdLifTable", lif.name, **{amd.LIF_KEYS[k]: v for k, v in lif.counters.items()},
                   fabAmdLifMacAddress=mac, fabAmdLifAdminState=1, fabAmdLifOperState=1, fabAmdLifIfIndex=500)
    rig.expect_row("fabAmdLifTable", card.lifs[1].name, fabAmdLifIfIndex=None, fabAmdLifRxUnicastBytes=0)
    lif_index = rig.row("fabAmdLifTable", lif.name)["index"]
    rig.expect_row("fabAmdQpTable", f"{lif.name}/qp7", index=(lif_index, 7), **{amd.QP_KEYS[k]: qp[k] for k in qp})
    rig.expect_row("fabAmdLifQpTable", lif.name, index=lif_index, fabAmdLifQpCount=1,
                   **{name: qp[key] for key, name in amd.TOTAL_KEYS.items()})
    assert rig.daemon.log() == []


def test_an_amd_port_and_its_rdma_device_are_one_port(rig):
    card = rig.nicctl.add_card()
    card.counters.update(octets_rx_ok=10**12, octets_tx_ok=2 * 10**12, frames_rx_bad_all=3, frames_tx_bad=4,
                         frames_rx_dropped=5, frames_rx_unicast=6, frames_tx_broadcast=7)
    rig.nicctl.publish()
    rig.start()
    cells = dict(ifHCInOctets=10**12, ifHCOutOctets=2 * 10**12, ifInErrors=3, ifOutErrors=4, ifInDiscards=5,
                 ifHCInUcastPkts=6, ifHCOutBroadcastPkts=7, ifHighSpeed=400000, ifType=6, ifOperStatus=1,
                 fabPortHealth=mibs.OK, fabPortCounterSource=mibs.FROM_NICCTL)
    rig.expect(card.port_name, **cells, fabAmdPortName=card.port_name, fabPortFirmware="1.117.1-a-7", ifMtu=9216)
    index = rig.indexes()[card.port_name]

    port = rig.node.add_roce("ionic_0", "ionic", card.eth_pci, roce=["tx_rdma_cnp_pkts"])
    port.set_roce(tx_rdma_cnp_pkts=9)
    rig.expect("ionic_0/1", **cells, fabAmdPortName="ionic_0/1", fabRoceCnpsSent=9)
    assert rig.indexes() == {"ionic_0/1": index} and port.opens == 0

    rig.restart("--exclude", "ionic_*")
    eventually(lambda: rig.indexes() == {} and rig.snmpd.table("fabAmdPortTable") == {})


def test_nicctl_is_run_only_to_show(rig):
    card = rig.nicctl.add_card()
    rig.nicctl.publish()
    rig.start()
    eventually(lambda: len(rig.nicctl.calls(amd.PORT_STATISTICS)) >= 3)
    assert {re.sub(card.id, "UUID", call) for call in rig.nicctl.calls()} == {
        "show card -j", "show port --card UUID -j", "show lif --card UUID -j", "show port statistics -j",
        "show port statistics --rate -j", "show lif statistics -j", "show rdma queue-pair statistics --card UUID -j"}


def test_cards_and_lifs_that_come_and_go_are_followed(rig):
    first = rig.nicctl.add_card(lifs=2)
    rig.nicctl.publish()
    rig.start()
    second, closed = rig.nicctl.add_card(), first.lifs.pop()
    rig.nicctl.publish(amd.CARDS, amd.PORTS, amd.LIFS, amd.QPS, amd.PORT_STATISTICS, amd.LIF_STATISTICS)
    known = len(rig.nicctl.calls())
    rig.expect(second.port_name, fabPortHealth=mibs.OK)
    # The statistics show the new card, so the list of cards does not wait for its own turn.
    runs = [call for call in rig.nicctl.calls()[known:] if call in ("show card -j", "show port statistics -j")]
    assert "show card -j" in rig.nicctl.calls()[1:known] + runs[:4]
    eventually(lambda: closed.name not in rig.snmpd.walk("fabAmdLifName").values())
    rig.nicctl.cards.remove(first)
    rig.nicctl.publish(amd.CARDS, amd.PORT_STATISTICS, amd.LIF_STATISTICS)
    rig.expect(first.port_name, fabPortHealth=mibs.MISSING, fabAmdPortOperState=3, fabAmdPortOctetsRxOk=None)
    rig.expect_collector("nic", mibs.COLLECTOR_OK)


@needs_captures
@pytest.mark.parametrize("statistics", ["port-statistics.json", "port-statistics-edited.json"])
def test_the_captures_of_firmware_1_117_give_their_values(rig, statistics):
    def load(name):
        return json.loads(capture(f"1.117/{name}"))["nic"]
    nicctl, cards = rig.nicctl, load("card.json")
    put(nicctl.file(amd.CARDS), capture("1.117/card.json"))
    put(nicctl.file(amd.PORT_STATISTICS), capture(f"1.117/{statistics}"))
    put(nicctl.file(amd.LIF_STATISTICS), capture("1.117/lif-statistics.json"))
    # The rates and the QP were captured on other cards, so they get these cards' IDs.
    rates = capture("1.117/port-rate.json")
    for number, (card, rated) in enumerate(zip(cards, load("port-rate.json")), 1):
        put(nicctl.file(amd.PORTS, card["id"]), capture(f"1.117/port-card{number}.json"))
        put(nicctl.file(amd.LIFS, card["id"]), capture(f"1.117/lif-card{number}.json"))
        port_id = load(f"port-card{number}.json")[0]["port"][0]["spec"]["id"]
        rates = rates.replace(rated["id"].encode(), card["id"].encode())
        rates = rates.replace(rated["port"][0]["spec"]["id"].encode(), port_id.encode())
    put(nicctl.file(amd.RATES), rates)
    qp_card = load("qp.json")[0]
    put(nicctl.file(amd.QPS, cards[0]["id"]), capture("1.117/qp.json").replace(
        qp_card["id"].encode(), cards[0]["id"].encode()).replace(b"0490812a2e08", b"0490812c4f90"))
    put(nicctl.file(amd.QPS, cards[1]["id"]), capture("1.117/qp-empty.json"))
    nicctl.install()
    rig.start()

    rig.expect_row("fabAmdCardTable", "POLLARA 1x400G QSFP112 at 0000:81:00.0", fabAmdCardSerial="FPL244500D0")
    for card, counted in zip(cards, load(statistics), strict=True):
        values = counted["port"][0]["statistics"]
        assert values.keys() <= amd.PORT_KEYS.keys() and len(values) == 91 + ("edited" in statistics)
        rig.expect_row("fabAmdPortTable", card["eth_bdf"] + "/1", fabAmdPortSpeed=100000,
                       **{name: values.get(key) and int(values[key]) for key, name in amd.PORT_KEYS.items()})
    rig.expect_row("fabAmdPortTable", "0000:44:00.0/1", fabAmdPortLinkDownEvents=11, fabAmdPortTxPps=3830000,
                   fabAmdPortTxKbps=33160000, fabAmdPortRxKbps=33180000,
                   fabAmdPortMacAddress="\x04\x90\x81\x2c\x4f\x90")
    rig.expect_row("fabAmdPortTable", "0000:84:00.0/1", fabAmdPortRxPps=2, fabAmdPortRxKbps=1, fabAmdPortTxKbps=0)
    lifs = [lif for card in load("lif-statistics.json") for lif in card["lif"]]
    for name, lif in zip(["enp68s0", "enp68s0v0", "enp132s0", "enp132s0v0"], lifs, strict=True):
        rig.expect_row("fabAmdLifTable", name, **{amd.LIF_KEYS[k]: int(v) for k, v in lif["statistics"].items()})
    qp = dict(flatten(qp_card["lif"][0]["queue_pair"][0]["statistics"]))
    assert qp.keys() == amd.QP_KEYS.keys()
    rig.expect_row("fabAmdQpTable", "enp68s0/qp4", **{amd.QP_KEYS[key]: int(value) for key, value in qp.items()})
    for name in "enp132s0", "enp132s0v0":
        rig.expect_row("fabAmdLifQpTable", name, fabAmdLifQpCount=0, fabAmdLifQpReqTxBytes=0)
    assert rig.daemon.log() == []


@needs_captures
def test_the_captures_of_older_firmware_give_their_values(rig):
    card = rig.nicctl.add_card()
    card.id, card.port_id = "42424650-4c32-3530-3330-304131000000", "0490812c-77b0-4242-4242-000011010000"
    rig.nicctl.publish()
    put(rig.nicctl.file(amd.LIFS, card.id), capture("older/lif.json"))
    put(rig.nicctl.file(amd.QPS, card.id), capture("older/qp.json"))
    put(rig.nicctl.file(amd.RATES), capture("older/port-rate.json"))
    put(rig.nicctl.file(amd.PORT_STATISTICS), capture("older/port-statistics.json").replace(
        b"NIC1", card.id.encode()).replace(b"port1", card.port_id.encode()))
    put(rig.nicctl.file(amd.LIF_STATISTICS), capture("older/lif-statistics.json").replace(
        b"3434-3530-304430", b"3530-3330-304131").replace(b"44000070", b"43000070").replace(b"2a2c28", b"2c77b0"))
    rig.start()
    rig.expect_row("fabAmdPortTable", card.port_name, fabAmdPortFramesTxOk=1000, fabAmdPortFramesRxOk=1500,
                   fabAmdPortOctetsRxOk=None, fabAmdPortTxKbps=0)
    rig.expect_row("fabAmdLifTable", "enp229s0", fabAmdLifOperState=2, fabAmdLifRxUnicastBytes=18409,
                   fabAmdLifRxUnicastPkts=193, fabAmdLifRxMulticastBytes=1215846, fabAmdLifRxBroadcastBytes=None)
    rig.expect_row("fabAmdQpTable", "enp229s0/qp1", **{name: None if "dcqcn_stats" in key else 0
                                                       for key, name in amd.QP_KEYS.items()})
    rig.expect_row("fabAmdLifQpTable", "enp229s0", fabAmdLifQpReqTxBytes=0, fabAmdLifQpSqDcqcnCnpsReceived=None)


@pytest.mark.parametrize("with_macs", [True, False], ids=["by MAC address", "by order"])
def test_a_card_with_a_function_for_each_port_shows_each_wire_once(rig, with_macs):
    card = rig.nicctl.add_card(lifs=3)
    card.counters["octets_rx_ok"], card.second_port = 100, {"octets_rx_ok": 200}
    rig.nicctl.publish()
    if not with_macs:
        for lif in card.lifs:
            lif.mac = "02:00:00:00:00:09"
        rig.nicctl.publish(amd.LIFS)
    for number in range(2):
        rig.node.add_roce(f"ionic_{number}", "ionic", card.lifs[number].pci)
    rig.start()
    for _ in range(2):
        eventually(lambda: sorted(rig.indexes()) == ["ionic_0/1", "ionic_1/1"])
        for name, octets in ("ionic_0/1", 100), ("ionic_1/1", 200):
            rig.expect(name, ifHCInOctets=octets, fabAmdPortOctetsRxOk=octets, fabAmdPortName=name, fabRoceCnpsSent=0)
        rig.expect_node(mibs.OK)
        rig.reboot()
    assert not [line for daemon in rig.daemons for line in daemon.log("is missing")]
