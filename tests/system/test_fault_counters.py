"""No counter falls or jumps. The harness fails any test in which a Counter64 that it reads has fallen."""
import os
import signal

import pytest

from harness import mibs
from harness.daemon import is_running
from harness.waiting import eventually, has
from sim import nicctl as amd
from sim import clock, umad
from sim.files import put
from sim.ports import ACTIVE, DOWN, INIT

SYMBOLS = "mellanoxIfVPISymbolErrorCounter"


def hold(rig, name, rounds=5, collector="ports", **cells):
    """The cells have these values after each of the next rounds."""
    for _ in range(rounds):
        rig.rounds(collector, 1)
        has(rig.cells(name, *cells), **cells)


def test_totals_go_on_after_a_clear_of_all_counters_or_of_one(rig):
    hca, hfi, roce, card = rig.node.add_hca(), rig.node.add_hfi(), rig.node.add_roce(), rig.nicctl.add_card()
    counters = [(hca, "PortRcvPkts", "portRcvPkts"), (hfi, "portRcvPkts", "portRcvPkts"),
                (roce, "rx_bytes_phy", "ifHCInOctets")]

    def count(value):
        for port, counter, _ in counters:
            port.set(**{counter: value})
        card.counters["octets_rx_ok"] = card.lifs[0].counters["rx_unicast_bytes"] = value
        rig.nicctl.publish(amd.PORT_STATISTICS, amd.LIF_STATISTICS)

    def expect(total):
        for port, _, column in counters:
            rig.expect(port.name, **{column: total})
        rig.expect(card.port_name, ifHCInOctets=total, fabAmdPortOctetsRxOk=total)
        rig.expect_row("fabAmdLifTable", card.lifs[0].name, fabAmdLifRxUnicastBytes=total)
    hca.set(PortRcvErrors=40, SymbolErrorCounter=50)
    count(1000)
    rig.nicctl.publish()
    rig.start()
    expect(1000)
    hca.clear()
    count(7)
    expect(1007)
    hca.set(PortRcvErrors=4, SymbolErrorCounter=5)
    rig.expect(hca.name, portRcvErrors=44, **{SYMBOLS: 55})
    hca.set(PortRcvErrors=1, SymbolErrorCounter=6)
    rig.expect(hca.name, portRcvErrors=45, portRcvPkts=1007, **{SYMBOLS: 56})
    assert len(rig.daemon.log("mlx5_0/1: counters were cleared")) == 1


@pytest.mark.parametrize("zeros", [1, 2])
def test_bogus_zeros_add_nothing(rig, zeros):
    port = rig.node.add_hca(capabilities2=2)
    port.set(PortRcvPkts=1000, SymbolErrorCounter=500)
    rig.start()
    lies = [True] * zeros
    port.misbehave = lambda request, reply: [request.reply(b"\0\1") if lies and lies.pop() else reply]
    hold(rig, port.name, portRcvPkts=1000, fabPortHealth=mibs.OK, **{SYMBOLS: 500})
    assert not lies and rig.daemon.log() == []
    port.add(PortRcvPkts=5)
    rig.expect(port.name, portRcvPkts=1005)


@pytest.mark.parametrize("with_umad", [True, False], ids=["mad", "sysfs"])
def test_a_full_counter_is_absent_until_it_is_cleared(rig, with_umad):
    port = rig.node.add_hca(capabilities=0x1000, with_umad=with_umad)
    full = {"LocalLinkIntegrityErrors": 15, "PortRcvConstraintErrors": 255, "PortRcvErrors": 65535,
            "PortXmitPkts": 2**32 - 1}
    columns = ["localLinkIntegrityErrors", "portRcvConstraintErrors", "portRcvErrors", "portXmitPkts"]
    port.set(**full, PortRcvRemotePhysicalErrors=1)
    rig.start()
    rig.expect(port.name, **dict.fromkeys(columns), ifInErrors=None, fabPortHealth=mibs.UNKNOWN,
               fabPortFullCounters="portXmitPkts, portRcvConstraintErrors, localLinkIntegrityErrors, portRcvErrors")
    port.add(PortRcvRemotePhysicalErrors=10)
    rig.expect(port.name, portRcvRemotePhysicalErrors=11, ifInErrors=None)
    port.set(**{**dict.fromkeys(full, 3), "LocalLinkIntegrityErrors": 0})
    rig.expect(port.name, **dict(zip(columns, [15, 258, 65538, 2**32 + 2])), ifInErrors=65549, fabPortFullCounters="",
               fabPortHealth=mibs.OK)
    assert len(rig.daemon.log("full, and absent")) == len(rig.daemon.log("no counter is full")) == 1


def test_a_link_that_loses_its_lid_and_returns_with_another_loses_no_event(rig):
    port = rig.node.add_hca(capabilities2=2)
    port.set(PortRcvPkts=10**9, LinkDownedCounter=4, SymbolErrorCounter=70000)
    # The driver's own view of the traffic differs from the firmware's.
    put(port.folder / "counters/port_rcv_packets", 5 * 10**9)
    rig.start()
    rig.settle()
    port.set_link(DOWN, lid=0xFFFF)
    port.add(LinkDownedCounter=1, SymbolErrorCounter=10)
    rig.expect(port.name, fabPortCounterSource=mibs.FROM_SYSFS, linkDowned=5, portRcvPkts=10**9, fabPortLid=None,
               fabPortHealth=mibs.DOWN, **{SYMBOLS: None})
    port.set_link(INIT)
    rig.rounds()
    port.set_link(ACTIVE, lid=77)
    rig.expect(port.name, fabPortCounterSource=mibs.FROM_MAD, fabPortLid=77)
    hold(rig, port.name, linkDowned=5, portRcvPkts=10**9, fabPortHealth=mibs.OK, fabPortRecentLinkDowns=1,
         fabPortRecentSymbolErrors=0, **{SYMBOLS: 70010})
    assert [len(rig.daemon.log(words)) for words in ("link is down", "but waiting", "is ok")] == [1, 1, 1]


def test_errors_of_link_training_are_not_new_when_sysfs_next_stands_in(rig):
    port = rig.node.add_hca(state=DOWN, lid=0)
    rig.start()
    rig.settle()
    port.add(SymbolErrorCounter=500)
    port.set_link(ACTIVE, lid=5)
    rig.expect(port.name, fabPortCounterSource=mibs.FROM_MAD)
    rig.settle()
    port.misbehave = lambda request, _: [request.timeout()]
    rig.expect(port.name, fabPortCounterSource=mibs.FROM_SYSFS)
    hold(rig, port.name, fabPortHealth=mibs.OK, fabPortRecentSymbolErrors=0, **{SYMBOLS: 500})


def test_a_link_down_before_the_pmas_zero_is_believed_explains_the_errors_of_training(rig):
    port = rig.node.add_hca(state=DOWN, lid=0)
    port.set(SymbolErrorCounter=10)
    rig.start(intervals=())
    rig.settle()
    port.set_link(ACTIVE, lid=5)
    rig.expect(port.name, fabPortCounterSource=mibs.FROM_MAD)
    rig.daemon.stop()
    port.add(SymbolErrorCounter=500, LinkDownedCounter=1)
    rig.start(intervals=())
    hold(rig, port.name, fabPortHealth=mibs.OK, fabPortRecentSymbolErrors=0)


def test_a_switch_to_sysfs_and_back_makes_no_jump(rig):
    port = rig.node.add_hca()
    port.set(PortRcvPkts=1000, PortRcvErrors=10)
    put(port.folder / "counters/port_rcv_packets", 10**12)
    rig.start()
    port.misbehave = lambda request, _: [request.timeout()]
    port.add(PortRcvErrors=1)
    rig.expect(port.name, fabPortCounterSource=mibs.FROM_SYSFS, portRcvPkts=1000, portRcvErrors=11)
    put(port.folder / "counters/port_rcv_packets", 10**12 + 5)
    rig.expect(port.name, portRcvPkts=1005)
    port.misbehave = None
    port.add(PortRcvErrors=1)
    rig.expect(port.name, fabPortCounterSource=mibs.FROM_MAD, timeout=40)
    hold(rig, port.name, portRcvPkts=1005, portRcvErrors=12)
    assert [line.split(": ")[-1] for line in rig.daemon.log()] == ["no answer; reading sysfs instead",
                                                                   "its PMA answers again"]


def test_a_driver_reload_and_a_rename_keep_the_index_and_the_totals(rig):
    port = rig.node.add_hca()
    port.set(PortRcvPkts=1000)
    rig.start()
    before = rig.port(port.name)
    port.device.unplug()
    rig.expect(port.name, fabPortHealth=mibs.MISSING, portRcvPkts=None)
    port.set(PortRcvPkts=20)
    port.device.plug()
    rig.expect(port.name, portRcvPkts=1020, fabPortHealth=mibs.OK)
    port.device.rename("ibp65s0")
    port.add(PortRcvPkts=1)
    rig.expect("ibp65s0/1", portRcvPkts=1021, ifName="ibp65s0/1",
               fabPortDiscontinuityTime=before["fabPortDiscontinuityTime"])
    assert rig.indexes() == {"ibp65s0/1": before["index"]}


def test_two_devices_that_swap_names_keep_their_own_counters(rig):
    first, second = rig.node.add_hca("mlx5_0"), rig.node.add_hca("mlx5_1")
    first.set(PortRcvPkts=5)
    second.set(PortRcvPkts=10**9)
    rig.start()
    rig.rounds(count=1)
    for port, name in (first, "spare"), (second, "mlx5_0"), (first, "mlx5_1"):
        port.device.rename(name)
    rig.rounds()
    hold(rig, "mlx5_1/1", portRcvPkts=5)


def test_a_card_replaced_in_the_same_slot_makes_no_jump_and_a_discontinuity(rig):
    old, old_card = rig.node.add_hca(), rig.nicctl.add_card(bus=0x90)
    old.set(PortRcvPkts=1000)
    old_card.counters["octets_rx_ok"] = 1000
    rig.nicctl.publish()
    rig.start()
    rig.expect(old_card.port_name, ifHCInOctets=1000)
    before = {name: rig.port(name) for name in (old.name, old_card.port_name)}

    old.device.unplug()
    device = type(old.device)(rig.node, "mlx5_0", "mlx5_core", old.device.pci, board="an older model")
    new = device.add_port(type(old), lid=9, rate="200 Gb/sec (4X HDR)")
    new.set(PortRcvPkts=10**12, SymbolErrorCounter=9000)
    new.device.plug()
    rig.nicctl.cards.clear()
    rig.nicctl.add_card(bus=0x90).counters["octets_rx_ok"] = 10**12
    rig.nicctl.publish(amd.PORTS, amd.LIFS, amd.QPS, amd.CARDS, amd.PORT_STATISTICS, amd.LIF_STATISTICS, amd.RATES)
    for name, row in before.items():
        eventually(lambda: rig.port(name)["ifCounterDiscontinuityTime"] > row["ifCounterDiscontinuityTime"])
    assert rig.indexes() == {name: row["index"] for name, row in before.items()}
    hold(rig, new.name, portRcvPkts=1000, fabPortHealth=mibs.OK)
    hold(rig, old_card.port_name, ifHCInOctets=1000, fabAmdPortOctetsRxOk=1000)


@pytest.mark.parametrize("victim", ["ports", "nic", "qp", "agent", "daemon", "restart"])
def test_totals_outlive_the_end_of_any_process(rig, victim):
    port, card = rig.node.add_hca(), rig.nicctl.add_card()

    def count(value):
        port.set(PortRcvPkts=value)
        card.counters["octets_rx_ok"] = value
        card.lifs[0].set_qp(1, {amd.QP_BYTES: value})
        rig.nicctl.publish()

    def expect(total):
        rig.expect(port.name, portRcvPkts=total)
        rig.expect(card.port_name, ifHCInOctets=total, fabAmdPortOctetsRxOk=total)
        rig.expect_row("fabAmdLifQpTable", card.lifs[0].name, fabAmdLifQpReqTxBytes=total)
        return rig.snmpd.walk("fabPortDiscontinuityTime")
    count(1000)
    daemon = rig.start()
    expect(1000)
    count(10)
    discontinuities = expect(1010)

    children = daemon.children()
    if victim in children:
        daemon.kill_child(victim)
        eventually(lambda: daemon.log(f"the {victim} process is working again"))
        assert len(daemon.log(f"the {victim} process")) == 2
    else:
        daemon.stop(signal.SIGKILL if victim == "daemon" else signal.SIGTERM)
        eventually(lambda: not any(map(is_running, children.values())))
        rig.start()
    count(15)
    assert expect(1015) == discontinuities


def test_a_discontinuity_says_so_where_totals_are_lost(rig):
    port = rig.node.add_hca()
    rig.start()
    before = rig.port(port.name)["ifCounterDiscontinuityTime"]
    rig.daemon.stop()
    os.truncate(rig.run_dir / "ports.state", 200)
    rig.start()
    eventually(lambda: rig.port(port.name)["ifCounterDiscontinuityTime"] > before)
    assert len(rig.daemon.log("ports.state is damaged")) == 1


def test_a_wall_clock_that_jumps_changes_nothing(rig):
    port = rig.node.add_hca()
    rig.start()
    rig.settle()
    port.add(SymbolErrorCounter=200)
    rig.expect(port.name, fabPortHealth=mibs.DEGRADED)
    before = rig.cells(port.name, "fabPortDiscontinuityTime", "fabPortHealth", SYMBOLS)
    for seconds in 400 * 86400, -800 * 86400:
        clock.move_wall(seconds)
        sweeps, started = len(port.asked(umad.PORT_COUNTERS)), clock.now()
        hold(rig, port.name, rounds=3, **before)
        assert len(port.asked(umad.PORT_COUNTERS)) - sweeps < clock.now() - started + 3
    assert len(rig.daemon.log()) == 1
