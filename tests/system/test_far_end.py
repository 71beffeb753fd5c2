"""What each port is cabled to."""
import json
import re
import subprocess

from harness import mibs
from harness.columns import diag_fields
from harness.paths import VERBS_SHIM
from harness.waiting import eventually, has
from sim.files import put
from sim.ports import ACTIVE, DOWN, INIT, Neighbour

KEY = 0x5EC2E7A11CE50000
NO_FAR_END = {"fabPortFarEnd": None, "fabPortFarGuid": None, "fabPortFarPort": None, "ifAlias": ""}


def grouped(guid):
    return ":".join(re.findall("....", f"{guid:016x}"))


def bounce(rig, port, meanwhile=lambda: None, **link):
    port.set_link(DOWN)
    rig.expect(port.name, fabPortState=DOWN)
    meanwhile()
    port.set_link(ACTIVE, **link)
    rig.expect(port.name, fabPortState=ACTIVE)


def test_it_equals_what_smpquery_reads_and_is_asked_once_a_link_up(rig):
    port, to_a_host, unmanaged, odd = (rig.node.add_hca(f"mlx5_{number}") for number in range(4))
    to_a_host.neighbour = Neighbour(0x0002C90300AA0002, 2, "gpu7 mlx5_3", is_switch=False)
    unmanaged.neighbour.description = "Quantum Mellanox Technologies"
    odd.neighbour.description = "$(reboot)\n\xff\"x" + "y" * 80
    rig.start()
    rig.rounds(count=3)
    assert len(port.sent_onward()) == 4 and len(to_a_host.sent_onward()) == 3

    def smpquery(attribute):
        return subprocess.check_output(rig.node.command("smpquery", "-C", "mlx5_0", "-D", attribute, "0,1"), text=True)
    node = diag_fields(smpquery("nodeinfo"))
    assert node["NodeType"] == "Switch" and smpquery("nodedesc").endswith(".leaf1\n")
    rig.expect(port.name, fabPortFarEnd="leaf1", fabPortFarGuid=grouped(int(node["Guid"], 16)), fabPortFarKind=2,
               fabPortFarPort=node["LocalPort"], ifAlias="leaf1 port 7")
    rig.expect(to_a_host.name, fabPortFarEnd="gpu7 mlx5_3", fabPortFarKind=1, ifAlias="gpu7 mlx5_3/2")
    rig.expect(unmanaged.name, ifAlias="sw-0002c90300fa0001 port 7")
    rig.expect(odd.name, fabPortFarEnd='$(reboot)??"x' + "y" * 51)
    rig.restart()
    assert len(to_a_host.sent_onward()) == 3
    bounce(rig, to_a_host, lambda: setattr(to_a_host, "neighbour", Neighbour(port=9)))
    rig.expect(to_a_host.name, ifAlias="leaf1 port 9")


def test_it_is_kept_while_the_link_is_down_and_across_a_reboot_under_the_maps_name(rig):
    port, names = rig.node.add_hca(), rig.tools / "names"
    names.write_text(f'{port.neighbour.guid:#x} "rack 4 leaf"\n')
    rig.start("--node-name-map", names)
    port.set_link(DOWN)
    rig.expect_health(port.name, mibs.DOWN, "link is down, to rack 4 leaf port 7;")
    remembered, = json.loads((rig.state_dir / "ports.json").read_text())["ports"]
    has(remembered, far_guid="0x0002c90300fa0001", far_port=7, far_kind="switch", far_description="leaf1")
    names.write_text(f'{port.neighbour.guid:#x} "rack 5 leaf"\n')
    rig.reboot("--node-name-map", names)
    rig.expect(port.name, fabPortFarEnd="rack 5 leaf", ifAlias="rack 5 leaf port 7", fabPortHealth=mibs.DOWN)
    # No subnet manager has reached it, perhaps because the cable now leads somewhere else.
    port.set_link(INIT)
    rig.expect_health(port.name, mibs.DOWN, "waiting for a subnet manager")
    assert "rack 5" not in rig.cells(port.name, "fabPortHealthReason")["fabPortHealthReason"]
    assert len(port.sent_onward()) == 4


def test_nothing_is_sent_under_an_m_key_or_the_flag_and_an_old_far_end_is_not_passed_off(rig):
    port, protected = rig.node.add_hca(), rig.node.add_hca("mlx5_1")
    protected.port_info[34] = 2 << 6
    rig.start()
    rig.expect(port.name, ifAlias="leaf1 port 7")
    bounce(rig, port, lambda: port.port_info.update({34: 3 << 6}))
    rig.expect(port.name, **NO_FAR_END)
    rig.expect(protected.name, **NO_FAR_END)
    assert (len(port.sent_onward()), protected.sent_onward()) == (4, [])
    port.port_info[34] = 1 << 6
    rig.reboot("--no-far-end")
    rig.rounds()
    rig.expect(port.name, **NO_FAR_END, ifMtu=4096)
    assert len(port.sent_onward()) == 4


def write_keys(rig, keys):
    put(rig.tools / "guid2mkey", "\n".join(f"{guid:#018x} {key:#018x}" for guid, key in keys.items()))
    return "--m-key-file", rig.tools / "guid2mkey"


def add_keyed_port(rig):
    port = rig.node.add_hca()
    port.m_key, port.neighbour.m_key = KEY, KEY + 5
    return port


def keys_sent(requests):
    return [request.m_key for request in requests if request.is_smp]


def test_with_a_file_of_m_keys_the_port_and_its_far_end_are_each_asked_with_their_own(rig):
    port = add_keyed_port(rig)
    put(rig.tools / "neighbors", f"{port.guid:#018x}:1 {port.neighbour.guid:#018x}:7")
    flags = write_keys(rig, {1: KEY + 1, 2: KEY + 1, port.guid: KEY, port.neighbour.guid: KEY + 5})
    rig.start(*flags)
    rig.expect(port.name, ifMtu=4096, ifAlias="leaf1 port 7")
    rig.rounds()
    assert keys_sent(port.requests) == [KEY] + [KEY + 5] * 4
    shown = b"".join(file.read_bytes() for folder in (rig.run_dir, rig.state_dir) for file in folder.iterdir()
                     if file.is_file() and not file.name.startswith("."))
    shown += (rig.daemon.log_path.read_text() + str(rig.snmpd.walk(mibs.ROOT))).encode()
    secret = KEY.to_bytes(8, "big")[:6]
    for form in secret, secret[::-1], secret.hex().encode(), str(KEY)[:14].encode():
        assert form not in shown and form not in shown.lower()


def test_without_the_list_of_neighbours_each_key_is_tried_once_and_the_last_far_ends_comes_first(rig):
    port = add_keyed_port(rig)
    rig.start(*write_keys(rig, {**{n: KEY + n for n in range(1, 5)}, port.guid: KEY, port.neighbour.guid: KEY + 5}))
    rig.expect(port.name, ifAlias="leaf1 port 7")
    assert keys_sent(port.sent_onward()) == [KEY + n for n in range(5)] + [KEY + 5] * 4
    bounce(rig, port)
    eventually(lambda: len(port.sent_onward()) == 13)
    assert keys_sent(port.sent_onward())[9:] == [KEY + 5] * 4


def test_a_port_that_was_given_up_is_asked_again_only_when_its_keys_change(rig):
    port = add_keyed_port(rig)
    rig.start()
    eventually(lambda: rig.daemon.log("PortInfo was ignored"))
    bounce(rig, port)
    eventually(lambda: len(keys_sent(port.requests)) == 6)
    rig.rounds()
    rig.restart(*write_keys(rig, {port.guid: KEY + 1}))
    eventually(lambda: rig.daemon.log("PortInfo was ignored"))
    write_keys(rig, {port.guid: KEY + 1, 1: KEY + 1})
    rig.rounds(count=3)
    assert keys_sent(port.requests) == [0] * 6 + [KEY + 1] * 3
    write_keys(rig, {port.guid: KEY})
    rig.expect(port.name, ifMtu=4096)
    eventually(lambda: rig.daemon.log("asking for its far end failed"))
    write_keys(rig, {port.guid: KEY, port.neighbour.guid: KEY + 5})
    rig.expect(port.name, ifAlias="leaf1 port 7")


def test_a_silent_neighbour_gets_three_tries_on_each_of_two_link_ups(rig):
    port = rig.node.add_hca()
    port.neighbour = None
    rig.start()
    for tries in 3, 6, 6:
        eventually(lambda: len(port.sent_onward()) == tries)
        rig.rounds(count=2)
        assert len(port.sent_onward()) == tries
        rig.expect(port.name, **NO_FAR_END, fabPortCounterSource=mibs.FROM_MAD)
        if tries < 6 or rig.cells(port.name, "fabPortRecentLinkDowns")["fabPortRecentLinkDowns"] < 2:
            bounce(rig, port)
    assert len(rig.daemon.log("far end")) == 1


def test_a_link_narrower_than_both_ends_allow_is_degraded_and_a_slower_one_only_named(rig):
    narrow = rig.node.add_hca("mlx5_0", rate="100 Gb/sec (1X NDR)")
    split = rig.node.add_hca("mlx5_1", rate="200 Gb/sec (2X NDR)")
    slow, matched = (rig.node.add_hca(f"mlx5_{number}", rate="200 Gb/sec (4X HDR)") for number in (2, 3))
    split.neighbour.widths, matched.neighbour.speeds = 0x11, 0x07
    rig.start()
    rig.expect_health(narrow.name, mibs.DEGRADED, "running at 1x, though both ends allow 4x, to leaf1 port 7")
    rig.expect(slow.name, fabPortHealth=mibs.OK, fabPortHealthReason="active at 200 Gb/s; both ends allow 400 Gb/s")
    for port in split, matched:
        rig.expect(port.name, fabPortHealth=mibs.OK, fabPortHealthReason="active at 200 Gb/s")


def test_a_link_at_its_rated_2x_is_ok_and_one_that_drops_to_2x_is_not(rig):
    hdr100, dropped = rig.node.add_hca("mlx5_0", rate="100 Gb/sec (2X HDR)"), rig.node.add_hca("mlx5_1")
    hdr100.port_info.update({62: 0x47, 63: 0x07})
    rig.start()
    rig.expect(hdr100.name, fabPortHealth=mibs.OK, mellanoxIfVPIPortAdminSpeed=100000, fabPortFarEnd="leaf1",
               fabPortHealthReason="active at 100 Gb/s; at 2x, which is the full width of HDR100 and NDR200")
    rig.reboot(meanwhile=lambda: dropped.set_link(ACTIVE, rate="200 Gb/sec (2X NDR)"))
    rig.expect(dropped.name, fabPortHealth=mibs.DEGRADED, fabPortCauses="slow", mellanoxIfVPIPortAdminSpeed=400000)


def test_a_link_between_switches_is_judged_by_both_ends_too_and_a_hosts_may_be_2x(watcher):
    fabric = watcher.fabric
    fabric.widths["leaf3", 3] = 0x11
    for leaf in "leaf2", "leaf3":
        fabric.relink(leaf, 3, "2xHDR")
    fabric.relink("leaf2", 1, "2xHDR")
    watcher.start()
    watcher.expect_unwell(("leaf2", 3, "degraded"))
    assert "running at 2x, though both ends allow 4x" in watcher.links()[0]["reason"]


def test_omni_path_equals_what_opasmaquery_reads_and_sends_nothing_outward(rig):
    port = rig.node.add_hfi()
    port.neighbour, port.down_reasons = Neighbour(0x00117501027AB123, 31), (39, 35)
    rig.start("--no-far-end")
    printed = subprocess.check_output(rig.node.command("opasmaquery", "-o", "portinfo", "-h", "1", "-p", "1",
                                                       preload=[VERBS_SHIM]), text=True)
    guid, far_port = (re.search(rf"{field}:? +(\w+)", printed)[1] for field in ("NeighborNodeGuid", "NeighborPortNum"))
    assert re.search(r"NeighborNodeType:? +Switch", printed), printed
    assert re.search(r"(?<!Neighbor)LinkDownReason:? +FM Bounce", printed, re.I), printed
    assert re.search(r"NeighborLinkDownReason:? +Reboot", printed, re.I), printed
    far_end = {"fabPortFarGuid": grouped(int(guid, 16)), "fabPortFarPort": int(far_port), "fabPortFarKind": 2,
               "ifAlias": "0x00117501027ab123 port 31"}
    rig.expect(port.name, **far_end, fabPortDownReason="bounced by the fabric manager (39)",
               fabPortFarDownReason="reboot (35)")
    port.down_reasons = 2, 0
    port.set_link(DOWN)
    rig.expect(port.name, **far_end, fabPortDownReason="a receive error (2)", fabPortFarDownReason=None)
    rig.expect_health(port.name, mibs.DOWN, "to 0x00117501027ab123 port 31")


def test_a_remembered_far_end_is_dropped_where_it_cannot_be_asked(rig):
    port = rig.node.add_hca()
    rig.start()
    rig.expect(port.name, fabPortFarEnd="leaf1")
    rig.rounds()
    rig.reboot(meanwhile=port.umad_path.unlink)
    rig.expect(port.name, fabPortFarEnd=None, fabPortState=ACTIVE)
