"""Ordinary events that must not make a total wrong. The unit tests cover the rule and the pacing in detail."""
import subprocess

import pytest

from harness import mibs
from harness.waiting import eventually, has
from sim import nicctl as amd
from sim import umad

SYMBOLS = "mellanoxIfVPISymbolErrorCounter"


def tell_lies(port, *lies):
    """Each lie takes a request for the wide counters and its reply, and gives what is sent instead, once."""
    left = list(lies)
    port.misbehave = lambda request, reply: [left.pop(0)(request, reply) if left and request.attribute == umad.EXTENDED
                                             else reply]
    return left


def lose(request, reply):
    return request.timeout()


def test_a_clear_of_the_narrow_counters_and_a_silent_pma_count_nothing_twice(rig):
    port = rig.node.add_hca(capabilities2=2)
    port.set(SymbolErrorCounter=50000)
    rig.start()
    rig.settle()
    subprocess.run(rig.node.command("perfquery", "-R"), check=True)
    assert (port.narrow("SymbolErrorCounter"), port.wide("SymbolErrorCounter")) == (0, 50000)
    port.misbehave = lambda request, _: [request.timeout()]
    rig.expect(port.name, fabPortCounterSource=mibs.FROM_SYSFS, **{SYMBOLS: 50000})
    rig.rounds(count=4)
    port.misbehave = None
    port.add(SymbolErrorCounter=1)
    rig.expect(port.name, fabPortCounterSource=mibs.FROM_MAD, timeout=40)
    rig.rounds(count=4)
    has(rig.port(port.name), fabPortHealth=mibs.OK, fabPortRecentSymbolErrors=1, **{SYMBOLS: 50001})


@pytest.mark.parametrize("losses", [1, 2])
def test_clearing_full_counters_and_a_lost_mad_count_nothing_twice(rig, losses):
    port = rig.node.add_hca(capabilities2=2)
    port.set(SymbolErrorCounter=50000)
    rig.start("--clear-full-counters")
    rig.settle()
    left = tell_lies(port, *[lose] * losses)
    eventually(lambda: not left)
    rig.rounds(count=6)
    has(rig.port(port.name), fabPortHealth=mibs.OK, fabPortCounterSource=mibs.FROM_MAD, **{SYMBOLS: 50000})


@pytest.mark.parametrize("losses", [1, 2], ids=["one reply", "its retry too"])
def test_a_lost_reply_loses_no_traffic(rig, losses):
    port = rig.node.add_hca()
    port.set(PortRcvPkts=1000)
    rig.start()
    rig.rounds()

    def lose_under_load(request, reply):
        port.add(PortRcvPkts=100)
        return request.timeout()
    tell_lies(port, *[lose_under_load] * losses)
    rig.expect(port.name, portRcvPkts=1000 + 100 * losses, fabPortCounterSource=mibs.FROM_MAD)
    assert bool(rig.daemon.log()) == (losses > 1)


def test_one_reading_of_all_ones_changes_nothing(rig):
    port, card = rig.node.add_hca(capabilities2=2), rig.nicctl.add_card()
    port.set(PortRcvPkts=1000, SymbolErrorCounter=7)
    card.counters["octets_rx_ok"] = 10**12
    rig.nicctl.publish()
    rig.start()
    rig.rounds("nic")
    left = tell_lies(port, lambda request, reply: reply[:136] + b"\xff" * (len(reply) - 136))
    once = f"""[ -e "$folder/lied" ] || {{ : >"$folder/lied"; exec sed 's/"{10**12}"/"{2**64 - 1}"/' "$output"; }}"""
    rig.nicctl.misbehave(once, amd.PORT_STATISTICS)
    for _ in range(8):
        rig.rounds("nic", 1)
        has(rig.port(port.name), portRcvPkts=1000, fabPortHealth=mibs.OK, **{SYMBOLS: 7})
        has(rig.port(card.port_name), ifHCInOctets=10**12, fabAmdPortOctetsRxOk=10**12)
    assert not left and (rig.nicctl.folder / "lied").exists()


def test_errors_that_overtake_their_old_count_after_a_clear_are_all_counted(rig):
    port = rig.node.add_hca(capabilities2=2)
    port.set(SymbolErrorCounter=1000)
    rig.start()
    rig.rounds()

    def then_count(count):
        return lambda request, reply: port.set(SymbolErrorCounter=count) or reply
    tell_lies(port, *map(then_count, [40, 600, 1100]))
    rig.expect(port.name, fabPortHealth=mibs.DEGRADED, **{SYMBOLS: 2100})


def test_one_lower_reading_is_checked_by_a_second_before_it_counts_as_a_clear(rig):
    port = rig.node.add_hca(capabilities2=2)
    port.set(SymbolErrorCounter=5000)
    rig.start()
    left = tell_lies(port, lambda request, reply: reply.replace((5000).to_bytes(8, "big"), (17).to_bytes(8, "big")))
    eventually(lambda: not left)
    rig.rounds(count=3)
    has(rig.port(port.name), fabPortHealth=mibs.OK, **{SYMBOLS: 5000})


def test_old_errors_behind_a_first_bogus_zero_are_not_recent(rig):
    port, card = rig.node.add_hca(capabilities2=2), rig.nicctl.add_card()
    port.set(SymbolErrorCounter=5000)
    port.clear_narrow()
    tell_lies(port, lambda request, reply: request.reply(b"\0\1"))
    card.counters["rsfec_uncorrectable_word"] = 4321
    rig.nicctl.publish()
    rig.nicctl.misbehave("""[ -e "$folder/lied" ] || { : >"$folder/lied"; exec sed s/4321/0/ "$output"; }""",
                         amd.PORT_STATISTICS)
    rig.start()
    rig.settle("nic")
    has(rig.port(port.name), fabPortHealth=mibs.OK, fabPortRecentSymbolErrors=0, **{SYMBOLS: 5000})
    has(rig.port(card.port_name), fabPortHealth=mibs.OK, fabPortRecentFecUncorrectable=0, fabPortErrors=4321)


def test_traffic_rises_evenly_between_samples(rig):
    port, card = rig.node.add_hca(), rig.nicctl.add_card()

    def count(value):
        port.set(PortRcvData=value // 4)
        card.counters["octets_rx_ok"] = value
        rig.nicctl.publish()
    count(10**9)
    rig.start("--ports-interval", "3", "--nic-interval", "5")
    oids = [f"{column}.{eventually(lambda: rig.indexes()[name])}" for column, name in (
        ("ifHCInOctets", port.name), ("ifHCInOctets", card.port_name), ("fabAmdPortOctetsRxOk", card.port_name))]
    eventually(lambda: [value for _, _, value in rig.snmpd.run("snmpget", *oids)] == [10**9] * 3)
    count(2 * 10**9)
    seen = []
    eventually(lambda: seen.append([value for _, _, value in rig.snmpd.run("snmpget", *oids)]) or
               seen[-1] == [2 * 10**9] * 3, timeout=40)
    assert all(any(10**9 < value < 2 * 10**9 for value in values) for values in zip(*seen))


def test_a_sum_is_absent_while_a_wide_part_is_full_and_goes_on_without_a_small_one(rig):
    port = rig.node.add_hca()
    port.set(PortRcvErrors=65000, PortRcvConstraintErrors=255, VL15Dropped=1)
    rig.start()
    rig.expect(port.name, ifInErrors=65000, fabPortErrors=65000)
    port.add(PortRcvErrors=9000, VL15Dropped=1)
    rig.expect(port.name, ifInErrors=None, fabPortErrors=None, ifOutErrors=0, ifInDiscards=257)
    port.clear_narrow(["PortRcvErrors"])
    rig.expect(port.name, ifInErrors=65535, fabPortErrors=65535)


def test_a_32_bit_driver_counter_wraps_but_one_of_a_reloaded_driver_does_not(rig):
    port = rig.node.add_roce()
    port.set_roce(out_of_buffer=2**32 - 10, np_cnp_sent=2**32 - 10)
    rig.start()
    port.set_roce(out_of_buffer=5, np_cnp_sent=5)
    rig.expect(port.name, fabRoceOutOfBuffer=2**32 + 5, fabRoceCnpsSent=2**32 - 5)
    port.set_roce(out_of_buffer=2**32 - 10)
    rig.expect(port.name, fabRoceOutOfBuffer=2**33 - 10)
    port.device.unplug()
    port.set_roce(out_of_buffer=5)
    port.device.plug()
    rig.expect(port.name, fabRoceOutOfBuffer=2**33 - 5)


def test_the_number_of_qps_is_absent_while_one_cards_is_unknown(rig):
    failing, idle = rig.nicctl.add_card(), rig.nicctl.add_card()
    failing.lifs[0].set_qp(1)
    rig.nicctl.publish()
    rig.nicctl.misbehave("exit 1", amd.QPS, failing)
    rig.start()
    rig.expect_row("fabAmdLifQpTable", idle.lifs[0].name, fabAmdLifQpCount=0)
    assert rig.snmpd.walk("fabAmdQpCount") == {}
    rig.nicctl.misbehave(None, amd.QPS, failing)
    eventually(lambda: rig.snmpd.get("fabAmdQpCount.0") == 1, timeout=40)


def test_a_qp_that_one_listing_leaves_out_is_not_counted_twice(rig):
    card = rig.nicctl.add_card()
    lif = card.lifs[0]
    rig.nicctl.publish()
    empty = rig.nicctl.file(amd.QPS, card.id).rename(rig.nicctl.folder / "empty")
    lif.set_qp(1, {amd.QP_BYTES: 10**12})
    rig.nicctl.publish()
    rig.start()
    rig.expect_row("fabAmdLifQpTable", lif.name, fabAmdLifQpReqTxBytes=10**12)
    rig.nicctl.misbehave(f'[ ! -e "{empty}" ] || {{ cat "{empty}"; exec rm "{empty}"; }}', amd.QPS, card)
    eventually(lambda: not empty.exists())
    rig.rounds("qp", 3)
    has(rig.row("fabAmdLifQpTable", lif.name), fabAmdLifQpReqTxBytes=10**12, fabAmdLifQpCount=1)
