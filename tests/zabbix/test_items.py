"""What Zabbix discovers and stores, on a busy node that has one of everything."""
import re
import statistics

import pytest

from harness.rig import DETAILS, Rig
from harness.waiting import eventually
from host import FAST, OURS, STOCK, TEMPLATE, Host, released, renamed
from sim.cluster_node import BusyNode
from sim.wires import Wires, lldp


@pytest.fixture(scope="module")
def busy():
    with Rig() as rig, BusyNode(rig.node, rig.nicctl) as busy:
        busy.start()
        busy.rig = rig
        wires = Wires(rig.node, [busy.roce])
        rig.start(*DETAILS, "--nvidia-registers")
        wires.send(busy.roce, lldp())
        rig.rounds()
        yield busy


@pytest.fixture(scope="module")
def host(zabbix, busy):
    host = Host(zabbix, busy.rig, "busy")
    yield host
    host.delete()


def mean_rate(host, name):
    """Of the first six values. The daemon samples each second, so a minute of them is right to a sixtieth."""
    eventually(lambda: len(host.history(name)) >= 6, 180, pause=1)
    return statistics.mean(host.history(name)[:6])


def expect_data(host, kinds):
    def check():
        found = host.kinds()
        assert {kind for kind in {*kinds, *found} if not found.get(kind)} == set()
        return True
    eventually(check, 90, pause=2)
    assert host.faults() == {}


def test_discovers_ports_lifs_and_collectors(host, busy):
    expected = {
        "fabric.port.health": {*busy.gbps, busy.spare.name},
        "fabric.ib.xmit_wait": {"mlx5_0/1", "mlx5_1/1", "mlx5_2/1"},
        "fabric.opa.xmit_wait": {"hfi1_0/1"},
        "fabric.roce.in.cnps": {"mlx5_3/1", "ionic_0/1"},
        "fabric.amd.port.in.pfc": {"ionic_0/1"},
        "fabric.amd.lif.state": {lif.name for lif in busy.card.lifs},
        "fabric.collector.state": {"ports", "nic", "qp", "modules"},
        "fabric.amd.qp.requester.out.bits": set(),
    }

    def check():
        assert {key: host.discovered(key) for key in expected} == expected
        return True
    eventually(check, 60, pause=1)


def test_queue_pairs_are_discovered_once_enabled(host, busy):
    rule = host.find("discoveryrule", "AMD queue pairs")
    assert rule["status"] == "1"
    host.call("discoveryrule.update", itemid=rule["itemid"], status=0)
    names = {f"{busy.card.lifs[0].name}/qp{number}" for number in busy.card.lifs[0].qps}
    eventually(lambda: host.discovered("fabric.amd.qp.requester.out.bits") == names, 60, pause=1)


def test_rates_are_within_five_percent(host, busy):
    lif, (received, sent) = busy.card.lifs[0].name, busy.gbps["ionic_0/1"]
    expected = {
        **{f"Fabric port {port}: Bits received": rates[0] * 1e9 for port, rates in busy.gbps.items()},
        **{f"Fabric port {port}: Bits sent": rates[1] * 1e9 for port, rates in busy.gbps.items()},
        f"AMD LIF {lif}: Unicast bits received": received * 1e9,
        f"AMD LIF {lif}: Unicast bits sent": sent * 1e9,
        f"AMD LIF {lif}: RDMA bits sent as requester": sent * 1e9,
        f"AMD QP {lif}/qp4: RDMA bits sent as requester": sent * 1e9 / 2,
        # The simulation derives these from the octets.
        "InfiniBand port mlx5_0/1: Transmit wait": busy.gbps["mlx5_0/1"][1] * 1e9 / 8 / 1e7,
        "Omni-Path port hfi1_0/1: Transmit wait": busy.gbps["hfi1_0/1"][1] * 1e9 / 8 / 1e7,
        "RoCE port mlx5_3/1: CNPs sent": busy.gbps["mlx5_3/1"][0] / 8,
        "RoCE port mlx5_3/1: ECN-marked packets received": busy.gbps["mlx5_3/1"][0] / 8 * 10,
    }
    measured = {name: mean_rate(host, name) for name in expected}
    print(f"largest error of {len(expected)} rates: {max(abs(measured[n] / expected[n] - 1) for n in expected):.2%}")
    assert measured == pytest.approx(expected, rel=0.05)


def test_a_rate_under_one_a_second_is_not_lost(host):
    assert 0.1 < mean_rate(host, "AMD port ionic_0/1: Corrected FEC words") < 0.4


def test_gauges_have_their_units(host):
    host.expect_value("Fabric port mlx5_3/1: Speed", 200 * 10**9)
    host.expect_value("Fabric port hfi1_0/1: Expected speed", 100 * 10**9)
    host.expect_value("Fabric: Ports", 6)
    assert host.find("item", "Fabric port mlx5_3/1: Speed")["units"] == "bps"
    for name, value in {"Adapter mlx5_1/1: Temperature": 59, "Adapter mlx5_1/1: PCIe speed": 32,
                        "Module mlx5_3/1: Temperature": 47.5, "Module mlx5_3/1: Voltage": 3.281,
                        "Module mlx5_3/1 lane 2: Light received": -1.75, "Module mlx5_3/1 lane 2: Laser bias": 7.25,
                        "Fabric port mlx5_3/1: Raw bit error rate": 4800 / 200e9}.items():
        host.expect_value(name, pytest.approx(value, rel=0.1 if "rate" in name else 1e-6), timeout=120)
    assert mean_rate(host, "Fabric port mlx5_3/1 priority 3: Paused by the far end") == pytest.approx(0.48, rel=0.1)


def test_firmware_and_serials_are_in_the_inventory(host):
    line = ("mlx5_0/1: NVIDIA ConnectX-7 HHHL Adapter card, firmware 28.39.1002, serial MT2310X01230, "
            "module MMA4Z00-NS400, module serial MT2318FT00071")
    eventually(lambda: line in host.get("host", selectInventory=["hardware_full"])[0]["inventory"][
        "hardware_full"].splitlines(), 60, pause=1)


def test_one_request_fetches_many_items(host):
    """A user macro in a prototype's OID would make it one request each."""
    polled = host.get("item", output=["snmp_oid"], filter={"flags": 4}, search={"key_": "fabric."})
    assert len(polled) > 300 and not [item for item in polled if "{" in item["snmp_oid"]]


def test_every_kind_of_item_has_data_and_none_is_unsupported(host):
    """The items discard "no such instance", which would also hide a wrong OID."""
    prototypes = host.get("itemprototype", output=["key_"], search={"key_": "fabric."})
    kinds = {each["key_"].partition("[")[0] for each in prototypes} - {"fabric.fan.speed", "fabric.fan.state"}
    expect_data(host, kinds)
    print(f"{len(host.ours())} items of {len(host.kinds())} kinds")


def test_a_counter_that_the_hardware_lacks_has_no_data(host):
    assert host.history("RoCE port mlx5_3/1: Out of buffer")
    assert host.history("RoCE port ionic_0/1: Out of buffer") == []


def test_a_healthy_node_has_had_no_problem(host):
    host.expect_value("Fabric port mlx5_2/1: Health reason", "no link since boot")
    assert host.past_problems() == []


def test_each_error_is_counted_once_in_its_own_item(host, busy):
    ib, opa, roce = "InfiniBand port mlx5_1/1", "Omni-Path port hfi1_0/1", "RoCE port mlx5_3/1"
    amd, lif = "AMD port ionic_0/1", f"AMD LIF {busy.card.lifs[0].name}"
    sources = [
        (busy.hcas[1].add, {
            "SymbolErrorCounter": f"{ib}: Symbol errors", "PortRcvErrors": f"{ib}: Receive errors",
            "LinkDownedCounter": f"{ib}: Link-downs", "LinkErrorRecoveryCounter": f"{ib}: Link error recoveries",
            "ExcessiveBufferOverrunErrors": f"{ib}: Buffer overruns",
            "LocalLinkIntegrityErrors": f"{ib}: Link integrity errors",
            "PortXmitDiscards": "Fabric port mlx5_1/1: Outbound discards"}),
        (busy.hfi.add, {
            "uncorrectableErrors": f"{opa}: Uncorrectable errors", "portRcvErrors": f"{opa}: Receive errors",
            "linkDowned": f"{opa}: Link-downs", "linkErrorRecovery": f"{opa}: Link error recoveries",
            "excessiveBufferOverruns": f"{opa}: Buffer overruns",
            "localLinkIntegrityErrors": f"{opa}: Link integrity errors"}),
        (busy.roce.set_roce, {
            "out_of_buffer": f"{roce}: Out of buffer", "out_of_sequence": f"{roce}: Out of sequence",
            "local_ack_timeout_err": f"{roce}: ACK timeouts", "roce_adp_retrans": f"{roce}: Retransmissions",
            "req_transport_retries_exceeded": f"{roce}: Retries exceeded"}),
        (busy.card.counters.update, {
            "frames_rx_bad_fcs": f"{amd}: FCS errors", "rsfec_uncorrectable_word": f"{amd}: Uncorrectable FEC words"}),
        (busy.card.lifs[0].counters.update, {
            "rx_unicast_drop_packets": f"{lif}: Inbound unicast drops", "rx_dma_errors": f"{lif}: Inbound DMA errors",
            "tx_unicast_drop_packets": f"{lif}: Outbound unicast drops",
            "tx_dma_errors": f"{lif}: Outbound DMA errors"}),
    ]
    expected = {}
    for count, items in sources:
        eventually(lambda: all(map(host.history, items.values())), 60, pause=1)
        count(**{counter: number for number, counter in enumerate(items, 1)})
        expected.update({name: number for number, name in enumerate(items.values(), 1)})

    def check():
        histories = {name: host.history(name) for name in expected}
        assert {name: sum(values) for name, values in histories.items()} == expected
        return all(values[-1] == 0 for values in histories.values())
    eventually(check, 60, pause=1)


def test_importing_again_keeps_the_items(zabbix, host):
    before = {name: item["itemid"] for name, item in host.ours().items()}
    zabbix.import_template(TEMPLATE)
    assert before and {name: item["itemid"] for name, item in host.ours().items()} == before


def test_the_template_of_0_1_0_gets_every_item_and_then_upgrades(zabbix, busy, request):
    first = released("0.1.0")
    zabbix.import_template(renamed(first, " as it was"))
    host = Host(zabbix, busy.rig, "released", FAST, (OURS + " as it was", STOCK))
    request.addfinalizer(lambda: zabbix.call("host.delete", [host.id]))
    host.call("discoveryrule.update", itemid=host.find("discoveryrule", "AMD queue pairs")["itemid"], status=0)
    kinds = {key for key in re.findall(r"^ +key: (fabric[\w.]+)", first, re.M) if not key.endswith(".discovery")}
    assert len(kinds) > 60
    expect_data(host, kinds)

    before = {item["key_"]: item["itemid"] for item in host.ours().values()}
    zabbix.import_template(renamed(TEMPLATE, " as it was"))
    expect_data(host, {"fabric.module.serial"})
    assert before.items() <= {item["key_"]: item["itemid"] for item in host.ours().values()}.items()
