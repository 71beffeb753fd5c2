"""nicctl's dialects, and its failures."""
import json
import random
import re
from pathlib import Path

import pytest

from harness import mibs
from harness.daemon import children_of, is_running
from harness.unkillable import unkillable
from harness.waiting import eventually, has
from sim import nicctl as amd
from sim.files import put


def transform(value, on_object):
    if isinstance(value, dict):
        return on_object({key: transform(member, on_object) for key, member in value.items()})
    return [transform(item, on_object) for item in value] if isinstance(value, list) else value


def shuffled(members, generator=random.Random(1)):
    return dict(generator.sample(list(members.items()), len(members)))


def pretty(document):
    return json.dumps(document, indent=4)


DIALECTS = {
    "1.117": pretty,
    "1.110": pretty,
    "numbers": lambda document: re.sub(r'"(0|[1-9]\d*)"', r"\1", pretty(document)),
    "any key order": lambda document: pretty(transform(document, shuffled)),
    "unknown keys": lambda document: pretty(transform(document, lambda members: {
        "new": {"num_byte": "1", "text": 'a "{[" \\', "list": [1, None, True]}, **members, "later": "2"})),
    "upper case": lambda document: pretty(transform(document, lambda old: {k.upper(): v for k, v in old.items()})),
    "CRLF": lambda document: pretty(document).replace("\n", "\r\n") + "\r\n",
    "byte-order mark": lambda document: "\ufeff" + pretty(document),
    "minified": lambda document: json.dumps(document, separators=(",", ":")),
    "warnings": lambda document: '[WARN] card {0} is "slow\n{"level": "warn"}\n{"odd\n' + pretty(document) + "\nDone.",
    "other spellings": lambda document: pretty(document).replace("statistcs", "statistics").replace(
        "msgs_with_invalid", "msgs_X_invalid").replace("msgs_invalid", "msgs_with_invalid").replace("_X_", "_"),
}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_dialect_gives_the_same_columns(rig, dialect):
    card = rig.nicctl.add_card(lifs=2)
    lif = card.lifs[1]
    card.counters = {key: 2**64 - 2 - number for number, key in enumerate(amd.PORT_KEYS)}
    lif.counters = {key: 1000 + number for number, key in enumerate(amd.LIF_KEYS)}
    qp = lif.set_qp(9, {key: 2000 + number for number, key in enumerate(amd.QP_KEYS)})
    lif.set_qp(10)
    card.link_downs, card.rates["rx_bps"] = 3, "5000"
    rig.nicctl.old_firmware = dialect == "1.110"
    rig.nicctl.render = lambda document: DIALECTS[dialect](document).encode()
    rig.nicctl.publish()
    rig.start()
    rig.expect_row("fabAmdPortTable", card.port_name, **{amd.PORT_KEYS[k]: v for k, v in card.counters.items()},
                   fabAmdPortLinkDownEvents=3, fabAmdPortRxKbps=5, fabAmdPortOperState=1, fabAmdPortSpeed=400000)
    rig.expect_row("fabAmdLifTable", lif.name, **{amd.LIF_KEYS[k]: v for k, v in lif.counters.items()})
    rig.expect_row("fabAmdQpTable", f"{lif.name}/qp9", **{amd.QP_KEYS[k]: v for k, v in qp.items()})
    assert rig.snmpd.get("fabAmdQpCount.0") == 2 and rig.daemon.log() == []


def test_a_bad_value_costs_only_its_own_cell(rig):
    card = rig.nicctl.add_card()
    bad = ["-1", str(2**64), "N/A", "", "1.5", "12 frames", "bare -1", f"bare {2**64}", "bare null", "bare 1e400",
           str(2**64 - 1)]
    card.counters = {**dict.fromkeys(amd.PORT_KEYS, 5), **dict(zip(amd.PORT_KEYS, bad))}
    qp = card.lifs[0].set_qp(1, {**dict.fromkeys(amd.QP_KEYS, 5), **dict(zip(amd.QP_KEYS, bad))})
    card.rates["tx_bps"] = "N/A"
    rig.nicctl.render = lambda document: re.sub(r'"bare ([^"]*)"', r"\1", pretty(document)).encode()
    rig.nicctl.publish()
    rig.start()
    rig.expect_row("fabAmdPortTable", card.port_name, fabAmdPortTxKbps=None, fabAmdPortRxKbps=0,
                   **{amd.PORT_KEYS[k]: 5 if v == 5 else None for k, v in card.counters.items()})
    rig.expect_row("fabAmdQpTable", f"{card.lifs[0].name}/qp1",
                   **{amd.QP_KEYS[k]: 5 if v == 5 else None for k, v in qp.items()})


@pytest.mark.parametrize("script", ["echo 'No AMD NICs detected'; exit 0",
                                    "printf 'lspci: a warning\\nno AMD NICs detected.' >&2; exit 1",
                                    """echo '{"nic": ""}'; exit 0"""])
def test_no_card_is_no_fault_and_a_later_card_is_found(rig, script):
    card = rig.nicctl.add_card()
    rig.nicctl.publish()
    rig.nicctl.misbehave(script)
    rig.start()
    assert list(rig.snmpd.walk("fabCollectorState").values()) == [mibs.NO_HARDWARE] * 4
    assert set(rig.nicctl.calls()) == {"show card -j"}
    rig.nicctl.misbehave(None)
    rig.expect(card.port_name, fabPortHealth=mibs.OK)
    assert rig.daemon.log() == []


def test_nicctl_is_used_once_it_is_installed_and_let_go_once_it_is_removed(rig):
    card = rig.nicctl.add_card()
    daemon = rig.start()
    rig.nicctl.publish()
    rig.expect_row("fabAmdLifQpTable", card.lifs[0].name, fabAmdLifQpCount=0)
    rig.nicctl.path.unlink()
    rig.expect_collector("nic", mibs.FAILING, "No such file")
    rig.expect_collector("nic", mibs.NO_HARDWARE, timeout=30)
    eventually(lambda: sorted(daemon.children()) == ["agent", "modules", "ports"])


@pytest.mark.parametrize("script", [
    'cat "$output"; exit 1',
    'head -c 20000000 /dev/zero >&2',
    'sleep 1000 & echo $! >>"$folder/left"',
], ids=["a non-zero exit", "a flood on stderr", "a grandchild that holds the pipe"])
def test_a_whole_document_counts_whatever_else_happens(rig, script):
    card = rig.nicctl.add_card()
    card.counters["octets_rx_ok"] = 5
    rig.nicctl.publish()
    rig.nicctl.misbehave(script)
    rig.start()
    rig.expect(card.port_name, fabAmdPortOctetsRxOk=5, fabPortHealth=mibs.OK)
    rig.expect_collector("qp", mibs.COLLECTOR_OK)
    assert rig.daemon.log() == []
    if "left" in script:
        left = list(map(int, (rig.nicctl.folder / "left").read_text().split()))
        assert left and eventually(lambda: not any(map(is_running, left)))


FAILURES = {
    "cut off": ('head -c 300 "$output"; exit 0', "JSON that is cut off"),
    "empty": ("exit 0", "exited with status 0 with no JSON"),
    "an error text": ("echo 'Failed to get NIC'; exit 3", "status 3 with no JSON: Failed to get NIC"),
    "broken": ("""sed 's/"octets_rx_ok":/"octets_rx_ok"/' "$output"; exit 0""", "not valid JSON"),
    "a crash": ("kill -SEGV $$", "killed by signal 11"),
    "endless": ("exec yes", "more than 32 MiB"),
    "a hang": ("trap '' TERM; echo $$ >>\"$folder/left\"; sleep 1000", "killed after 10 s"),
    "an endless flood on stderr": ("exec yes >&2", "killed after 10 s"),
}


@pytest.mark.parametrize("kind", FAILURES)
def test_a_failing_command_costs_only_itself_and_recovers(rig, kind):
    script, cause = FAILURES[kind]
    card = rig.nicctl.add_card()
    card.counters["octets_rx_ok"] = 5
    rig.nicctl.publish()
    daemon = rig.start()
    rig.nicctl.misbehave(script, amd.PORT_STATISTICS)
    card.counters["octets_rx_ok"] = card.lifs[0].counters["rx_unicast_bytes"] = 6
    rig.expect_collector("nic", mibs.FAILING, cause)
    rig.nicctl.publish(amd.PORT_STATISTICS, amd.LIF_STATISTICS)
    assert rig.snmpd.get("fabHealth.0") == mibs.UNKNOWN
    rig.expect_row("fabAmdLifTable", card.lifs[0].name, fabAmdLifRxUnicastBytes=6)
    assert rig.cells(card.port_name, "fabAmdPortOctetsRxOk").get("fabAmdPortOctetsRxOk") in (5, None)
    assert len(children_of(daemon.children()["nic"])) <= 1
    rig.nicctl.misbehave(None, amd.PORT_STATISTICS)
    rig.expect(card.port_name, fabAmdPortOctetsRxOk=6, fabPortHealth=mibs.OK, timeout=40)
    rig.expect_collector("nic", mibs.COLLECTOR_OK, cause)
    assert len(daemon.log("nicctl show port statistics")) == len(daemon.log("nicctl works again")) == 1
    if "left" in script:
        assert not any(is_running(int(pid)) for pid in (rig.nicctl.folder / "left").read_text().split())


def test_one_failing_card_among_eight_costs_only_itself(rig):
    cards = [rig.nicctl.add_card() for _ in range(8)]
    rig.nicctl.publish()
    daemon = rig.start()
    bad = cards[2]
    rig.expect(bad.port_name, fabAmdPortOctetsRxOk=0)
    for command in amd.PORTS, amd.LIFS, amd.QPS:
        rig.nicctl.misbehave("echo 'Failed to get NIC' >&2; exit 1", command, bad)
    for command in amd.CARDS, amd.PORT_STATISTICS, amd.LIF_STATISTICS, amd.RATES:
        rig.nicctl.misbehave('cat "$output"; exit 1', command)
    rig.nicctl.cards.remove(bad)
    for card in cards:
        card.counters["octets_rx_ok"] = 8
    rig.nicctl.publish()
    rig.expect(bad.port_name, fabAmdPortOctetsRxOk=None, fabAmdPortOperState=3, fabPortHealth=mibs.UNKNOWN,
               ifHCInOctets=None, timeout=30)
    rig.expect_collector("nic", mibs.FAILING, f"AMD card {bad.pci}")
    for card in rig.nicctl.cards:
        rig.expect(card.port_name, fabAmdPortOctetsRxOk=8, fabPortHealth=mibs.OK)

    rig.nicctl.cards.append(bad)
    rig.nicctl.publish()
    for command in amd.PORTS, amd.LIFS, amd.QPS:
        rig.nicctl.misbehave(None, command, bad)
    rig.expect(bad.port_name, fabAmdPortOctetsRxOk=8, fabPortHealth=mibs.OK, timeout=45)
    eventually(lambda: daemon.log("answers again"))
    assert len(daemon.log(f"AMD card {bad.pci}: (?!.*(queue-pair|QPs))")) == 2


def test_a_failing_run_that_lists_no_qps_does_not_count_them_twice(rig):
    card = rig.nicctl.add_card()
    lif = card.lifs[0]
    qp = lif.set_qp(1, {amd.QP_BYTES: 1000})
    rig.nicctl.publish()
    rig.start()
    partial, failures = json.dumps({"nic": [{"id": card.id, "lif": [{"id": lif.id}]}]}), rig.nicctl.folder / "failures"
    put(failures, b"")
    rig.nicctl.misbehave(f"[ $(wc -l <{failures}) = 6 ] || {{ echo >>{failures}; echo '{partial}'; exit 1; }}",
                         amd.QPS, card)
    eventually(lambda: failures.read_text() == "\n" * 6, timeout=60)
    qp[amd.QP_BYTES] += 1
    rig.nicctl.publish(amd.QPS)
    rig.expect_row("fabAmdLifQpTable", lif.name, fabAmdLifQpCount=1, fabAmdLifQpReqTxBytes=1001)


def test_a_slow_nicctl_on_eight_cards_misses_no_port_at_the_start(rig):
    cards = [rig.nicctl.add_card() for _ in range(8)]
    rig.nicctl.publish()
    rig.nicctl.misbehave("sleep 0.4")
    rig.nicctl.misbehave("sleep 2", amd.CARDS)
    rig.snmpd.start()
    daemon = rig.launch("--expect-rate", "*=400", "--qp-interval", "600")
    eventually(lambda: rig.snmpd.get("fabHealth.0") == mibs.OK, timeout=60)
    assert len(rig.indexes()) == len(cards) and not daemon.log("matches no port")


def test_a_port_that_its_card_no_longer_lists_is_missing(rig):
    card = rig.nicctl.add_card()
    rig.nicctl.publish()
    for command in amd.PORTS, amd.PORT_STATISTICS:
        record = card.record(command)
        record["port"].append({**record["port"][0], "spec": {"id": "second"}})
        put(rig.nicctl.file(command, card.id if command == amd.PORTS else None), pretty({"nic": [record]}))
    rig.start()
    rig.expect(f"{card.eth_pci}/2", fabPortHealth=mibs.OK)
    rig.nicctl.publish()
    rig.expect(f"{card.eth_pci}/2", fabPortHealth=mibs.MISSING, fabAmdPortName=None)
    rig.expect(card.port_name, fabPortHealth=mibs.OK)


def test_a_card_has_no_port_until_its_ethernet_address_is_known(rig):
    card = rig.nicctl.add_card()
    address, card.eth_pci = card.eth_pci, "N/A"
    rig.nicctl.publish()
    rig.start()
    rig.expect_collector("nic", mibs.FAILING, "eth_bdf")
    card.eth_pci = f" {address.upper()} "
    rig.nicctl.publish()
    eventually(lambda: rig.snmpd.get("fabHealth.0") == mibs.OK and list(rig.indexes()) == [card.port_name])


def test_a_short_absence_of_nicctl_is_only_a_failure(rig):
    lif = rig.nicctl.add_card().lifs[0]
    rig.nicctl.publish()
    rig.start("--qp-interval", "14")
    rig.nicctl.path.unlink()
    rig.expect_collector("qp", mibs.FAILING, "No such file", timeout=30)
    rig.expect_row("fabAmdLifQpTable", lif.name, fabAmdLifQpCount=0)


def running_nicctl(rig):
    eventually((rig.nicctl.folder / "pid").exists)
    return int((rig.nicctl.folder / "pid").read_text())


def test_a_run_that_cannot_be_killed_is_not_started_a_second_time(rig):
    card = rig.nicctl.add_card()
    rig.nicctl.publish()
    daemon = rig.start()
    rig.nicctl.misbehave('echo $$ >"$folder/p"; mv "$folder/p" "$folder/pid"; exec sleep 1000', amd.RATES)
    with unkillable(running_nicctl(rig)):
        rig.nicctl.misbehave(None, amd.RATES)
        rig.expect_collector("nic", mibs.FAILING, "cannot be killed")
        runs = len(rig.nicctl.calls(amd.PORT_STATISTICS))
        daemon.kill_child("nic")
        eventually(lambda: daemon.log("nic process is working again"))
        assert len(rig.nicctl.calls(amd.PORT_STATISTICS)) == runs
    rig.expect_collector("nic", mibs.COLLECTOR_OK, timeout=40)
    rig.expect(card.port_name, fabPortHealth=mibs.OK)


def test_a_killed_collector_leaves_no_run_behind(rig):
    rig.nicctl.add_card()
    rig.nicctl.publish()
    daemon = rig.start()
    rig.nicctl.misbehave('sleep 1000 & echo $! >"$folder/p"; mv "$folder/p" "$folder/pid"; wait', amd.RATES)
    grandchild = running_nicctl(rig)
    daemon.kill_child("nic")
    eventually(lambda: not is_running(grandchild))


def test_nicctl_gets_a_clean_environment_no_descriptors_and_a_low_priority(rig):
    rig.nicctl.add_card()
    rig.nicctl.publish()
    rig.nicctl.misbehave('echo $$ >"$folder/p"; mv "$folder/p" "$folder/pid"; exec sleep 1000', amd.CARDS)
    with open(rig.folder / "secret", "w") as inherited:
        rig.launch("--nicctl", "./nicctl", cwd=rig.nicctl.folder, environment={"SECRET": "1"},
                   pass_fds=[inherited.fileno()])
    process = Path(f"/proc/{running_nicctl(rig)}")
    eventually(lambda: (process / "comm").read_text() == "sleep\n" and
               sorted(fd.name for fd in (process / "fd").iterdir()) == ["0", "1", "2"])
    variables = dict(item.split("=", 1) for item in (process / "environ").read_text().split("\0") if item)
    assert variables.keys() - {"PWD", "SHLVL", "_"} == {"PATH", "LC_ALL"}
    assert int((process / "stat").read_text().split()[18]) >= 10


@pytest.mark.parametrize("id", ["--clear", "a b", "x;touch y", "$(id)", "../x", "x" * 100, "a\0b"])
def test_an_odd_id_never_becomes_an_argument(rig, id):
    good = rig.nicctl.add_card()
    rig.nicctl.publish()
    odd = {"id": id, "pcie_bdf": "0000:01:00.0"}
    put(rig.nicctl.file(amd.CARDS), pretty({"nic": [odd, good.record(amd.CARDS)]}))
    rig.start()
    rig.expect_collector("nic", mibs.FAILING, "a card without a valid ID")
    has(rig.row("fabAmdPortTable", good.port_name), fabAmdPortOctetsRxOk=0)
    assert {call.partition("--card ")[2] for call in rig.nicctl.calls()} == {"", f"{good.id} -j"}
