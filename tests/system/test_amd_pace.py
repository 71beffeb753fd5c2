"""A quiet AMD card is asked for its states less often, and no change is seen later for it. All at default intervals."""
from harness import mibs
from sim import nicctl as amd
from sim.files import put, put_all

INTERVAL_S = 15
PROMPT_S = INTERVAL_S + 4  # The ports collector has to take it up too.


def add_card(rig):
    card = rig.nicctl.add_card(lifs=2)
    card.transceiver = {"state": "SPROM-READ", "temperature": 50, "warning_temperature": 70, "alarm_temperature": 75}
    number = len(rig.nicctl.cards)
    return card, rig.node.add_roce(f"ionic_{number}", "ionic", card.eth_pci, netdev=card.lifs[0].name)


def start(rig):
    """Returns just after the first run of `show port` that has followed a pause."""
    rig.nicctl.publish()
    rig.start("--qp-interval", "3600", intervals=())
    rig.skip(7 * INTERVAL_S + 2)


def runs_in(rig, seconds, command, *cards):
    before = [len(rig.nicctl.calls(command, card)) for card in cards]
    rig.skip(seconds)
    return [len(rig.nicctl.calls(command, card)) - count for card, count in zip(cards, before)]


def test_only_a_card_whose_netdev_vouches_for_it_is_asked_less_often(rig):
    (quiet, port), (down, down_port), (warm, _), (lent, lent_port) = [add_card(rig) for _ in range(4)]
    unseen = rig.nicctl.add_card()
    down.state, warm.transceiver["temperature"] = "DOWN", 65
    put(down_port.netdev_folder / "carrier", 0)
    lent_port.lend_netdev()
    start(rig)
    assert runs_in(rig, 4 * INTERVAL_S, amd.PORTS, quiet, down, warm, lent, unseen) == [1, 4, 4, 4, 4]
    assert [len(rig.nicctl.calls(amd.LIFS, card)) for card in (quiet, lent, unseen)] == [2, 3, 3]
    # By now the last run's output would have gone stale, had the netdev not confirmed it.
    rig.skip(3 * INTERVAL_S + 12)
    assert rig.cells(port.name, "fabAmdPortOperState", "fabAmdPortSpeed") == {
        "fabAmdPortOperState": 1, "fabAmdPortSpeed": 400000}


def test_each_kind_of_change_shows_within_an_interval(rig):
    (flapped, flapped_port), (failed, failed_port), (noisy, noisy_port) = [add_card(rig) for _ in range(3)]
    start(rig)
    flapped.link_downs, flapped.speed = 1, "200G"
    put(flapped_port.netdev_folder / "carrier_down_count", 2)
    failed.state, failed.link_downs = "DOWN", 1
    put_all(failed_port.netdev_folder, {"carrier": 0, "carrier_down_count": 2})
    noisy.counters["rsfec_uncorrectable_word"] = 5
    rig.nicctl.publish()
    rig.skip(PROMPT_S)
    rig.expect(flapped_port.name, timeout=0, fabAmdPortLinkDownEvents=1, fabPortActiveRate=200000)
    rig.expect(failed_port.name, timeout=0, fabAmdPortOperState=2, fabPortHealth=mibs.DOWN)
    rig.expect_health(noisy_port.name, mibs.DEGRADED, "uncorrectable FEC", timeout=0)


def test_a_lif_is_asked_for_when_its_netdev_changes_or_it_has_traffic_and_no_netdev(rig):
    (turned_off, port), (in_guest, _), (idle, _) = [add_card(rig) for _ in range(3)]
    start(rig)
    put(port.netdev_folder / "carrier", 0)
    in_guest.lifs[1].counters["rx_unicast_bytes"] = 100
    rig.nicctl.publish()
    assert runs_in(rig, INTERVAL_S, amd.LIFS, turned_off, in_guest, idle) == [1, 1, 0]


def test_a_netdev_keeps_no_state_fresh_once_nicctl_fails(rig):
    _, port = add_card(rig)
    start(rig)
    rig.nicctl.misbehave("exit 1")
    rig.skip(3 * INTERVAL_S + 10)
    rig.expect(port.name, timeout=0, fabAmdPortOperState=3, fabAmdPortSpeed=None)
