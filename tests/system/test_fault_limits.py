"""Input past each stated limit is refused, with the collectors' memory and CPU time capped."""
import json
import resource

import pytest

from harness import mibs
from harness.daemon import SANITIZERS
from harness.paths import DAEMON
from harness.waiting import eventually
from sim import nicctl as amd

# A sanitizer reserves terabytes of address space, so it gets its own cap on what is resident.
IS_SANITIZED = b"__asan_init" in DAEMON.read_bytes()
MEMORY_CAP_MIB, CPU_CAP_S = (2000, 120) if IS_SANITIZED else (500, 30)


def cap():
    if not IS_SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP_MIB << 20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_CAP_S,) * 2)


def start_capped(rig, *flags):
    options = f"{SANITIZERS['ASAN_OPTIONS']}:hard_rss_limit_mb={MEMORY_CAP_MIB}"
    rig.snmpd.start()
    rig.launch("--nic-interval", "30", "--qp-interval", "600", *flags, preexec_fn=cap,
               environment={"ASAN_OPTIONS": options})


def qp_list(card):
    return f"""printf '%s' '{{"nic": [{{"id": "{card.id}", "lif": [{{"id": "a", "queue_pair": ['; """


def document(card, key, count):
    return "echo '%s'; exit" % json.dumps({"nic": [{"id": card.id, key: [{"id": f"x{n}"} for n in range(count)]}]})


LIMITS = {
    "more than 64 cards": (amd.CARDS, lambda _: "echo '%s'; exit" % json.dumps(
        {"nic": [{"id": f"c{n}", "pcie_bdf": f"0000:{n:02x}:00.0"} for n in range(65)]})),
    "more than 256 ports": (amd.PORTS, lambda card: document(card, "port", 257)),
    "more than 4,096 LIFs": (amd.LIF_STATISTICS, lambda card: document(card, "lif", 4097)),
    "more than 32 MiB": (amd.RATES, lambda _: """printf '{"nic": "'; exec tr '\\0' x </dev/zero"""),
    "nested more than 32 deep": (amd.RATES, lambda _: """echo '{"nic": '; exec yes ["""),
    "more than 150,000 objects": (amd.RATES, lambda _: """echo '{"nic": ['; exec yes {},"""),
    "more than 1,000,000 values": (amd.RATES, lambda _: """echo '{"nic": ['; exec yes 1,"""),
    "a QP of more than 64 KiB": (amd.QPS, lambda card: qp_list(card) + "echo {; exec yes '\"a\": 1,'"),
    "more than 262,144 QPs": (amd.QPS, lambda card: qp_list(card) + """seq -f '{"id": %.0f},' 300000; exit"""),
    "more than 2 GiB": (amd.QPS, lambda card: qp_list(card) + """exec yes "{}$(printf '%60000s' ,)" """),
}


@pytest.mark.parametrize("limit", LIMITS)
def test_input_past_a_limit_is_refused_and_the_rest_goes_on(rig, limit):
    command, script = LIMITS[limit]
    card, other, port = rig.nicctl.add_card(), rig.nicctl.add_card(), rig.node.add_hca()
    rig.nicctl.publish()
    rig.nicctl.misbehave(script(card), command, card if command in (amd.PORTS, amd.QPS) else None)
    start_capped(rig)
    rig.expect_collector("qp" if command == amd.QPS else "nic", mibs.FAILING, limit, timeout=120)
    assert len(rig.daemon.log(limit)) == 1
    rig.expect(port.name, fabPortHealth=mibs.OK)
    if command != amd.CARDS:
        rig.expect(other.port_name, fabAmdPortOctetsRxOk=0)
        rig.expect_row("fabAmdLifQpTable", other.lifs[0].name, fabAmdLifQpCount=0)


def test_as_many_qps_as_the_limit_allows_are_all_counted(rig):
    card = rig.nicctl.add_card()
    rig.nicctl.publish()
    element = '{"id": %.0f, "send_queue": {"requester_tx_statistics": {"num_byte": 2}}}'
    rig.nicctl.misbehave(qp_list(card) + f"seq -s , -f '{element}' 262144; echo ']}}]}}]}}'; exit", amd.QPS, card)
    start_capped(rig)
    rig.expect_row("fabAmdLifQpTable", "a", fabAmdLifQpCount=262144, fabAmdLifQpReqTxBytes=524288, timeout=120)


def test_as_many_cards_and_lifs_as_the_limits_allow_are_all_served(rig):
    for number in range(64):
        rig.nicctl.add_card(lifs=64, bus=1 + 3 * number)
    rig.nicctl.render = lambda document: json.dumps(document).encode()
    rig.nicctl.publish()
    start_capped(rig, "--no-if-mib")
    rig.expect_collector("qp", mibs.COLLECTOR_OK, timeout=120)
    rig.expect_collector("nic", mibs.COLLECTOR_OK)
    for column in "fabAmdLifRxDmaErrors", "fabAmdLifQpCount":
        eventually(lambda: len(rig.snmpd.walk(column)) == 4096, timeout=120, pause=1)
