"""Omni-Path on a fake node, under the real libibumad."""
import re
import subprocess

import pytest

from harness import mibs
from harness.columns import OPA_VALUES, printed_opa_columns
from harness.paths import SHARED, VERBS_SHIM
from harness.rig import DETAILS
from harness.waiting import eventually, has
from sim import umad
from sim.ports import DOWN, OPA_COUNTERS


def test_all_28_columns_equal_what_opapmaquery_reads(rig):
    port = rig.node.add_hfi()
    rig.node.add_hca()
    port.set(**OPA_VALUES)
    port.quality = 4
    rig.start()
    row = rig.port(port.name)
    has(row, **OPA_VALUES, linkQuality=4, fabPortTechnology=2, fabPortCounterSource=mibs.FROM_MAD,
        mellanoxIfVPIIndex=None)
    assert {(request.attribute, request.method) for request in port.requests} == {
        (kind, umad.GET) for kind in (umad.PORT_STATUS, umad.PORT_STATE_INFO, umad.PORT_INFO, umad.CABLE_INFO)}
    command = rig.node.command("opapmaquery", "-o", "getportstatus", "-h", "1", "-p", "1", preload=[VERBS_SHIM])
    has(row, **printed_opa_columns(subprocess.check_output(command, text=True)))


@pytest.mark.skipif(not (SHARED / "captures").exists(), reason="the captures are not beside the repository")
@pytest.mark.parametrize("name", ["ramp", "small"])
def test_the_captured_exchange_gives_what_opapmaquery_printed(rig, name):
    captured = {part: (SHARED / f"captures/opa/{name}-{part}").read_text()
                for part in ("request.hex", "response.hex", "decoded.txt")}
    request, response = bytes.fromhex(captured["request.hex"]), bytes.fromhex(captured["response.hex"])
    port = rig.node.add_hfi()
    port.misbehave = lambda asked, reply: [reply if asked.is_smp else
                                           asked.reply(b"\1" + response[25:], offset=24, size=240)]
    rig.start()
    expected = printed_opa_columns(captured["decoded.txt"])
    has(rig.port(port.name), **expected)
    sent = port.asked(umad.PORT_STATUS)[0].mad
    assert sent[:8] + sent[16:] == request[:8] + request[16:]


def test_the_lid_and_the_key_follow_the_link(rig):
    port = rig.node.add_hfi("renamed0")
    rig.start()

    def address():
        rig.rounds(count=3)
        rig.expect(port.name, fabPortCounterSource=mibs.FROM_MAD)
        return port.requests[-1].lid, port.requests[-1].pkey_index
    assert address() == (port.lid, 1)
    port.set_pkeys(0x8001, 0x7FFF, 0xFFFF)
    assert address() == (port.lid, 2)
    port.set_link(DOWN)
    port.quality = 7
    assert address() == (0xFFFF, 2)
    rig.expect(port.name, linkQuality=0)


def test_hw_counters_stand_in_for_the_pma(rig):
    port = rig.node.add_hfi(with_umad=False)
    port.set(**{**OPA_VALUES, "linkErrorRecovery": 20, "uncorrectableErrors": 300})
    (port.device.folder / "hw_counters/DcReinitPeer").write_text("5\n")
    rig.start()
    expected = {name: port.counters[name] if file else None for name, file in OPA_COUNTERS.items()}
    # TxWait is in another unit than the column.
    has(rig.port(port.name), **{**expected, "linkErrorRecovery": 25, "portXmitWait": None}, linkQuality=0,
        fabPortCounterSource=mibs.FROM_SYSFS)


def test_the_table_is_also_served_at_intels_root(rig):
    root = (1, 3, 6, 1, 4, 1, 99999, 4294967295, 2)
    rig.node.add_hfi().set(**OPA_VALUES)
    rig.start("--opa-stat-root", mibs.dotted(root))
    ours = rig.snmpd.walk("opaStatMib")
    assert len(ours) == 28 and rig.snmpd.walk(root) == {root + oid[12:]: value for oid, value in ours.items()}


def test_a_lane_that_is_dropped_after_link_up_gives_the_true_rate(rig):
    port = rig.node.add_hfi()
    rig.start()
    port.lanes = [4, 3]
    rig.expect(port.name, fabPortHealth=mibs.DEGRADED, ifHighSpeed=75000, fabPortWidth=3)
    command = rig.node.command("opasmaquery", "-o", "pstateinfo", "-h", "1", "-p", "1", preload=[VERBS_SHIM])
    assert re.search(r"Tx\w*: +4\b.*Rx\w*: +3\b", subprocess.check_output(command, text=True), re.S)
    rig.reboot()
    rig.expect_health(port.name, mibs.DEGRADED, "running at 75 Gb/s, was 100")
    port.lanes = [4, 4]
    rig.expect(port.name, fabPortHealth=mibs.OK, ifHighSpeed=100000)


def test_the_ports_own_m_key_is_sent_even_if_it_comes_late(rig):
    port, keys = rig.node.add_hfi(), rig.tools / "keys"
    port.m_key, port.lanes = 0x1234, [4, 3]
    keys.write_text(f"{port.guid:#x} 0x99\n")
    rig.start(*DETAILS, "--m-key-file", keys)
    rig.rounds(count=5)
    has(rig.port(port.name), fabPortWidth=4, fabPortFarPort=None)
    keys.write_text(f"{port.guid:#x} {port.m_key:#x}\n")
    rig.expect(port.name, fabPortWidth=3, fabPortFarPort=7)
    eventually(lambda: rig.snmpd.table("fabModuleTable"), 120)
