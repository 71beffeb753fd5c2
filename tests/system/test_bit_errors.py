"""Bit errors and congestion, in the same tables for every driver."""
import re
import shutil
import subprocess
import threading

import pytest

from harness import mibs
from harness.paths import VERBS_SHIM
from harness.rig import DETAILS
from harness.waiting import eventually, has
from sim import clock, umad
from sim.files import put
from sim.ports import MLX5_BIT_ERRORS, MLX5_STATISTICS

WHOLE_LINK = 8


def expect_bits(rig, name, **expected):
    rig.expect_row("fabBitTable", name, **{f"fabBit{column}": value for column, value in expected.items()})


def pauses(rig, name):
    """By priority: frames in and out, then time in and out."""
    return {priority: [row.get(f"fabPause{column}") for column in ("InFrames", "OutFrames", "InTime", "OutTime")]
            for priority, row in rig.subrows("fabPauseTable", name).items()}


def expect_pauses(rig, name, expected):
    def check():
        assert pauses(rig, name) == expected
        return True
    eventually(check)


def lanes(rig, name):
    return {lane: row["fabLaneBitErrors"] for lane, row in rig.subrows("fabLaneTable", name).items()}


def test_each_driver_fills_the_same_columns_and_fec_blocks_equal_what_ethtool_reads(rig):
    node = rig.node
    mlx5 = node.add_roce("mlx5_0", statistics=[*MLX5_STATISTICS, "rx7_packets"])
    mlx5.set(**{name: 100 + number for number, name in enumerate(MLX5_BIT_ERRORS)}, rx_prio3_pause=1, tx_prio3_pause=2,
             rx_prio3_pause_duration=3, tx_prio3_pause_duration=4, rx_prio3_pause_transition=5, rx_prio3_bytes=6,
             tx_pause_storm_warning_events=7, tx_pause_storm_error_events=8)
    bnxt = node.add_roce("bnxt_re0", "bnxt_en", statistics=["rx_bytes"])
    bnxt.set(rx_corrected_bits=11, rx_pcs_symbol_err=12, rx_fec_corrected_blocks=13, rx_fec_uncorrectable_blocks=14,
             rx_pfc_ena_frames_pri7=15, tx_pfc_ena_frames_pri7=16, pfc_pri7_rx_duration_us=17,
             pfc_pri7_tx_duration_us=18,
             rx_pause_frames=19, tx_pause_frames=20, continuous_pause_events=21)
    ice = node.add_roce("irdma0", "ice", statistics=["rx_bytes.nic"])
    ice.set(**{"rx_priority_0_xoff.nic": 31, "tx_priority_0_xoff.nic": 32, "rx_priority_0_xon.nic": 33,
               "link_xoff_rx.nic": 34, "link_xoff_tx.nic": 35})
    mlx5.fec_blocks, ice.fec_blocks = (2**40 + 1, 9), (36, 37)
    ipoib = node.add_hca("mlx5_1", rate="200 Gb/sec (2X NDR)")
    ipoib.add_ipoib()
    ipoib.set_statistics(**{name: 200 + number for number, name in enumerate(MLX5_BIT_ERRORS)})
    card = rig.nicctl.add_card()
    card.counters.update(rsfec_correctable_word=41, rsfec_uncorrectable_word=42, rx_pripause_5_1us_count=43,
                         tx_pripause_5_1us_count=44, frames_rx_pause=45, frames_tx_pause=46, rx_pause_1us_count=47)
    rig.nicctl.publish()
    rig.start(*DETAILS)

    for port in mlx5, ice:
        printed = subprocess.check_output(node.command("ethtool", "-I", "--show-fec", port.netdev), text=True)
        corrected, uncorrectable = (int(re.search(rf" {kind}_blocks: (\d+)", printed)[1])
                                    for kind in ("corrected", "uncorrectable"))
        assert (corrected, uncorrectable) == port.fec_blocks
        expect_bits(rig, port.name, CorrectedBlocks=corrected, UncorrectableBlocks=uncorrectable)
    expect_bits(rig, mlx5.name, ErrorsAfterFec=100, Corrected=101, RateBasis=1, RawErrorRate=0, EffectiveErrorRate=0)
    expect_bits(rig, ice.name, Corrected=None, ErrorsAfterFec=None, RateBasis=2, RawErrorRate=0)
    expect_bits(rig, bnxt.name, Corrected=11, ErrorsAfterFec=12, CorrectedBlocks=13, UncorrectableBlocks=14)
    expect_bits(rig, ipoib.name, ErrorsAfterFec=200, Corrected=201, CorrectedBlocks=None)
    expect_bits(rig, card.port_name, Corrected=None, CorrectedBlocks=41, UncorrectableBlocks=42, RateBasis=2)
    assert (lanes(rig, mlx5.name), lanes(rig, ipoib.name)) == ({1: 102, 2: 103, 3: 104, 4: 105}, {1: 202, 2: 203})
    expect_pauses(rig, mlx5.name, {3: [1, 2, 3, 4]})
    expect_pauses(rig, bnxt.name, {7: [15, 16, 17, 18], WHOLE_LINK: [19, 20, None, None]})
    expect_pauses(rig, ice.name, {0: [31, 32, None, None], WHOLE_LINK: [34, 35, None, None]})
    expect_pauses(rig, card.port_name, {**dict.fromkeys(range(8), [None, None, 0, 0]), 5: [None, None, 43, 44],
                                        WHOLE_LINK: [45, 46, 47, None]})
    assert pauses(rig, ipoib.name) == {} and bnxt.fec_reads == 0
    rig.expect(mlx5.name, fabPortPauseStormWarnings=7, fabPortPauseStormErrors=8, fabPortContinuousPauses=None)
    rig.expect(bnxt.name, fabPortContinuousPauses=21, fabPortPauseStormErrors=None)


@pytest.fixture
def noisy(rig):
    """A 400 Gb/s port with a raw rate of 1e-6 and an effective one of 1e-9, paused for a quarter of the time."""
    port = rig.node.add_roce(statistics=[*MLX5_STATISTICS, *MLX5_BIT_ERRORS])
    started, stopped = clock.now() - 1e5, threading.Event()

    def advance():
        seconds = clock.now() - started
        port.set(rx_corrected_bits_phy=int(seconds * 4e5), rx_pcs_symbol_err_phy=int(seconds * 400),
                 rx_prio3_pause_duration=int(seconds * 25e4), tx_prio3_pause_duration=0)

    def run():
        while not clock.wait(stopped, 0.02):
            advance()
    advance()
    thread = threading.Thread(target=run)
    thread.start()
    yield port
    stopped.set()
    thread.join()


def test_rates_are_of_the_recent_window_and_only_errors_left_after_fec_are_judged(rig, noisy):
    rig.start(*DETAILS, "--limit", "post-fec-errors=off")

    def check():
        row = rig.row("fabBitTable", noisy.name)
        assert row["fabBitRawErrorRate"] == pytest.approx(1e6, rel=0.1)
        assert row["fabBitEffectiveErrorRate"] == pytest.approx(1e6, rel=0.1)
        return row["fabBitWindow"] >= 3
    eventually(check)
    eventually(lambda: has(rig.subrows("fabPauseTable", noisy.name)[3], fabPauseInShare=pytest.approx(2500, rel=0.1),
                           fabPauseOutShare=0))
    rig.expect_node(mibs.OK, timeout=0)


def test_a_priority_that_moves_keeps_its_own_total_across_a_restart(rig):
    port = rig.node.add_roce()
    port.set(rx_prio3_pause=1000)
    rig.start(*DETAILS)
    expect_pauses(rig, port.name, {3: [1000, None, None, None]})
    del port.counters["rx_prio3_pause"]
    port.set(rx_prio4_pause=5000)
    eventually(lambda: pauses(rig, port.name)[4][0] == 5000)
    assert pauses(rig, port.name).get(3, [1000])[0] == 1000
    rig.daemon.stop()
    port.set(rx_prio4_pause=7)
    rig.start(*DETAILS)
    eventually(lambda: pauses(rig, port.name)[4][0] == 5007)


def test_what_a_function_lacks_is_absent_and_is_not_asked_for_again(rig):
    without_fec, vf = (rig.node.add_roce(f"mlx5_{n}", statistics=[*MLX5_STATISTICS, *MLX5_BIT_ERRORS])
                       for n in range(2))
    put(vf.device.parent / "device", "0x101e")
    hfi, without_ipoib = rig.node.add_hfi(), rig.node.add_hca("mlx5_2")
    hfi.misbehave = lambda request, reply: [request.reply(status=0x1C) if any(request.mad[28:32]) else reply]
    rig.start(*DETAILS)
    rig.rounds(count=7)
    assert [row["fabBitName"] for row in rig.snmpd.table("fabBitTable").values()] == [without_fec.name]
    assert (without_fec.fec_reads, vf.fec_reads, vf.module_reads) == (1, 0, 0)
    assert 1 < sum(any(request.mad[28:32]) for request in hfi.asked(umad.PORT_STATUS)) <= 4
    for port in hfi, without_ipoib:
        rig.expect(port.name, fabPortCounterSource=mibs.FROM_MAD, fabPortHealth=mibs.OK)


def test_the_counters_of_each_vl_equal_what_opapmaquery_reads(rig):
    port = rig.node.add_hfi()
    port.vls = {vl: [1000 * (vl + 1) + word for word in range(14)] for vl in (0, 2, 15)}
    rig.start(*DETAILS)
    printed = subprocess.check_output(rig.node.command("opapmaquery", "-o", "getportstatus", "-h", "1", "-p", "1", "-w",
                                                       "0x80ff", preload=[VERBS_SHIM]), text=True)
    headings = {"XmitData": "Xmit Data", "RcvData": "Rcv Data", "XmitPkts": "Xmit Pkts", "RcvPkts": "Rcv Pkts",
                "XmitWait": "Xmit Wait", "RcvFecn": "Rcv FECN", "RcvBecn": "Rcv BECN", "XmitDiscards": "Xmit Discards"}
    sections = re.split(r"VL Number +(\d+)", printed)[1:]
    theirs = {int(vl): {f"fabVl{column}": int(re.search(rf"^ +{heading} +(?:\d+ MB \()?(\d+)", text, re.M)[1])
                        for column, heading in headings.items()} for vl, text in zip(sections[::2], sections[1::2])}
    assert len(theirs) == 9
    assert rig.subrows("fabVlTable", port.name) == {vl: {"fabVlName": port.name, **theirs[vl]} for vl in port.vls}


def test_ipoib_netdevs_that_swap_their_names_keep_their_own_errors(rig):
    ports = [rig.node.add_hca(f"mlx5_{number}") for number in range(2)]
    for number, port in enumerate(ports):
        port.add_ipoib(f"ib{number}")
        port.set_statistics(rx_corrected_bits_phy=10 + 1000 * number)
    rig.start(*DETAILS)
    rig.settle()
    for port in ports:
        shutil.rmtree(rig.node.root / "class/net" / port.netdev)
        (port.device.parent / "net" / port.netdev).rmdir()
    for number, port in enumerate(ports):
        port.add_ipoib(f"ib{1 - number}")
        port.set_statistics(rx_corrected_bits_phy=11 + 1000 * number)
    expect_bits(rig, ports[0].name, Corrected=11)
