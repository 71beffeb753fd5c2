"""Which QPs get rows, the per-LIF totals, and the pace of the QP collector."""
import pytest

from harness import mibs
from harness.waiting import eventually, has
from sim.nicctl import QP_BYTES, QP_PACKETS, QP_TIMEOUTS, QPS


def numbers(rig):
    return sorted(oid[-1] for oid in rig.snmpd.walk("fabAmdQpName"))


def test_the_rows_go_to_new_errors_then_new_traffic_and_the_totals_cover_all(rig):
    lif = rig.nicctl.add_card().lifs[0]
    for number in range(1, 11):
        lif.set_qp(number, {QP_BYTES: 1000 * number, QP_TIMEOUTS: 50 * (number == 2)})
    rig.nicctl.publish()
    rig.start("--qp-rows", "3", "--qp-interval", "4")
    assert numbers(rig) == [2, 9, 10]

    lif.qps[3][QP_TIMEOUTS] += 1
    for number, more in (4, 500), (5, 400), (6, 300):
        lif.qps[number][QP_BYTES] += more
    rig.nicctl.publish(QPS)
    eventually(lambda: numbers(rig) == [3, 4, 5])
    assert (rig.snmpd.get("fabAmdQpCount.0"), rig.snmpd.get("fabAmdQpRows.0")) == (10, 3)
    rig.expect_row("fabAmdLifQpTable", lif.name, fabAmdLifQpCount=10, fabAmdLifQpReqTxBytes=56200,
                   fabAmdLifQpReqTxAckTimeouts=51)


@pytest.mark.parametrize("flags, rows", [((), 128), (("--qp-rows", "0"), 0), (("--qp-rows", "all"), 150)])
def test_the_flag_sets_the_number_of_rows(rig, flags, rows):
    lif = rig.nicctl.add_card().lifs[0]
    for number in range(150):
        lif.set_qp(number, {QP_BYTES: 1})
    rig.nicctl.publish()
    rig.start(*flags)
    assert len(numbers(rig)) == rows and rig.snmpd.get("fabAmdQpCount.0") == 150
    rig.expect_row("fabAmdLifQpTable", lif.name, fabAmdLifQpReqTxBytes=150)


def test_totals_go_on_when_qps_close_and_numbers_are_used_again(rig):
    lif = rig.nicctl.add_card().lifs[0]
    lif.set_qp(1, {QP_BYTES: 1000, QP_PACKETS: 10})
    lif.set_qp(2, {QP_BYTES: 500, QP_PACKETS: 5})
    rig.nicctl.publish()
    rig.start()
    rig.expect_row("fabAmdLifQpTable", lif.name, fabAmdLifQpReqTxBytes=1500)
    first = rig.row("fabAmdQpTable", f"{lif.name}/qp1")

    del lif.qps[2]
    lif.set_qp(1, {QP_BYTES: 30, QP_PACKETS: 20})
    rig.nicctl.publish(QPS)
    rig.expect_row("fabAmdLifQpTable", lif.name, fabAmdLifQpReqTxBytes=1530, fabAmdLifQpReqTxPkts=35,
                   fabAmdLifQpCount=1)
    second = rig.row("fabAmdQpTable", f"{lif.name}/qp1")
    assert second["fabAmdQpReqTxBytes"] == 30
    assert second["fabAmdQpDiscontinuityTime"] > first["fabAmdQpDiscontinuityTime"]

    rig.rounds("qp", 4)  # Until then it may only have been left out.
    lif.set_qp(2, {QP_BYTES: 700})
    rig.nicctl.publish(QPS)
    rig.expect_row("fabAmdLifQpTable", lif.name, fabAmdLifQpReqTxBytes=2230)
    rig.restart()
    rig.rounds("qp")
    has(rig.row("fabAmdLifQpTable", lif.name), fabAmdLifQpReqTxBytes=2230, fabAmdLifQpCount=2)


def test_slow_qp_commands_stretch_their_interval_and_no_other(rig):
    card = rig.nicctl.add_card()
    rig.nicctl.publish()
    rig.nicctl.misbehave("sleep 1.25", QPS, card)
    rig.start()
    row = rig.expect_collector("qp", mibs.COLLECTOR_OK)
    assert row["fabCollectorInterval"] == 13 and row["fabCollectorConfiguredInterval"] == 1
    assert rig.row("fabCollectorTable", "nic")["fabCollectorInterval"] == 1


def test_a_slow_first_run_is_starting_not_failing(rig):
    card = rig.nicctl.add_card()
    rig.nicctl.publish()
    rig.nicctl.misbehave("sleep 7", QPS, card)
    rig.start()
    has(rig.row("fabCollectorTable", "qp"), fabCollectorState=mibs.COLLECTOR_OK, fabCollectorLastError="")


def test_a_failing_qp_collector_does_not_affect_health(rig):
    card = rig.nicctl.add_card()
    rig.nicctl.publish()
    rig.nicctl.misbehave("echo 'Failed to get NIC' >&2; exit 1", QPS, card)
    rig.start()
    rig.expect_collector("qp", mibs.FAILING, "Failed to get NIC")
    assert rig.snmpd.get("fabHealth.0") == mibs.OK
