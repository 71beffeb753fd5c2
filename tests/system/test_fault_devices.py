"""Untidy sysfs, and devices that misbehave."""
import errno
import os
import shutil
import signal
import struct

import pytest

from harness import mibs
from harness.daemon import children_of
from harness.unkillable import unkillable
from harness.waiting import eventually, has
from sim import clock, umad
from sim.files import put, put_all, put_error
from sim.node import Device
from sim.ports import ACTIVE, EthernetPort, IbPort

SPOILERS = {
    "missing": lambda path: path.unlink(),
    "empty": lambda path: put(path, b""),
    "unreadable": lambda path: put_error(path, errno.EACCES),
    "words": lambda path: put(path, "N/A (no PMA)"),
    "negative": lambda path: put(path, -1),
}


@pytest.mark.parametrize("spoil", SPOILERS)
def test_a_bad_counter_file_costs_only_its_own_cell(rig, spoil):
    port, roce = rig.node.add_hca(with_umad=False), rig.node.add_roce()
    port.set(PortRcvErrors=5, PortRcvPkts=6)
    roce.set_roce(np_cnp_sent=7, rp_cnp_handled=8)
    rig.start()
    SPOILERS[spoil](port.folder / "counters/port_rcv_errors")
    SPOILERS[spoil](roce.folder / "hw_counters/np_cnp_sent")
    rig.expect(port.name, portRcvErrors=None, portRcvPkts=6, fabPortHealth=mibs.OK)
    rig.expect(roce.name, fabRoceCnpsSent=None, fabRoceCnpsReceived=8)
    port.set(PortRcvErrors=6)
    roce.set_roce(np_cnp_sent=9)
    rig.expect(port.name, portRcvErrors=6)
    rig.expect(roce.name, fabRoceCnpsSent=9)
    assert len(rig.daemon.log("cannot read")) == len(rig.daemon.log("readable again")) == 2


@pytest.mark.parametrize("spoil", SPOILERS)
def test_any_other_bad_file_costs_no_counter_and_no_other_port(rig, spoil):
    files = ["node_guid", "fw_ver", "node_type", *(f"ports/1/{name}" for name in (
        "state", "phys_state", "rate", "lid", "sm_lid", "sm_sl", "link_layer", "cap_mask", "gids/0", "pkeys/0"))]
    ports = [rig.node.add_hca(f"mlx5_{number}") for number in range(len(files))]
    for port, file in zip(ports, files):
        port.set(PortRcvPkts=port.lid)
        SPOILERS[spoil](port.device.folder / file)
    roce = rig.node.add_roce("roce0")
    SPOILERS[spoil](roce.folder / "link_layer")
    rig.start()
    for port, file in zip(ports, files):
        rig.expect(port.name, portRcvPkts=port.lid, fabPortHealth=mibs.UNKNOWN if file.endswith("/state") else mibs.OK,
                   fabPortActiveRate=None if file.endswith(("/state", "/rate")) else 400000)
    rig.expect(roce.name, fabPortTechnology=3)
    assert roce.opens == 0


def test_devices_of_every_vendor_and_link_layer_sit_side_by_side(rig):
    node = rig.node
    vpi = Device(node, "mlx4_0", "mlx4_core")
    served = [node.add_hca(), node.add_hca("qib0", "ib_qib"), node.add_hfi(), node.add_roce(),
              node.add_roce("irdma0", "ice"), node.add_roce("erdma_0", "erdma", roce=[]),
              node.add_hca("a_device_with_a_name_too_long_for_libibumad", with_umad=False),
              vpi.add_port(IbPort, lid=90), vpi.add_port(EthernetPort, netdev="eth9")]
    vpi.plug()
    put(node.add_hca("other_0", "other").folder / "link_layer", "Unknown")
    Device(node, "portless0", "odd").plug()
    (node.rdma_class / "dangling0").symlink_to("nowhere")
    rig.start()
    rig.rounds()
    assert sorted(rig.indexes()) == sorted(port.name for port in served)
    assert set(rig.snmpd.walk("fabPortHealth").values()) == {mibs.OK} == {rig.snmpd.get("fabHealth.0")}


def garbage(request, reply):
    return reply[:128] + b"\0\1" + b"\x7f" * (len(reply) - 130)


def redirect(request, reply):
    if request.queue_pair == 9 and request.queue_key == 0x1234:
        return [reply]
    return [request.reply(bytes(28) + struct.pack(">HHII", request.lid, 0xFFFF, 9, 0x1234), status=2)]


def with_status(message, status):
    return message[:68] + struct.pack(">H", status) + message[70:]


def busy_every_other_time(state=[0]):
    def answer(request, reply):
        state[0] += 1
        return [with_status(garbage(request, reply), 1) if state[0] % 2 else reply]
    return answer


REPLIES = {  # what the PMA does, and whether its counters can still be had
    "late": (lambda request, reply: [(0.8, garbage(request, reply))], False),
    "repeated": (lambda request, reply: [reply, garbage(request, reply)], True),
    "after a stray": (lambda request, reply: [garbage(request, reply[:76] + b"\xff" * 4 + reply[80:]), reply], True),
    "short": (lambda request, reply: [garbage(request, reply)[:150]], False),
    "only a header": (lambda request, reply: [reply[:64]], False),
    "redirected": (redirect, True),
    "redirected for ever": (lambda request, _: [request.reply(bytes(28) + b"\0\2", status=2)], False),
    "busy at first": (busy_every_other_time(), True),
    "always busy": (lambda request, reply: [with_status(garbage(request, reply), 1)], False),
    "in error": (lambda request, reply: [with_status(garbage(request, reply), 0x1C)], False),
    "another attribute": (lambda request, reply: [garbage(request, reply[:81] + b"\x16" + reply[82:])], False),
    "another port": (lambda request, reply: [garbage(request, reply).replace(b"\0\1\x7f", b"\0\2\x7f")], False),
}


@pytest.mark.parametrize("kind", REPLIES)
def test_a_bad_reply_gives_no_wrong_value(rig, kind):
    port = rig.node.add_hca(capabilities2=2)
    port.set(PortRcvErrors=5, PortRcvPkts=1000)
    rig.start()
    port.misbehave, still_answers = REPLIES[kind]
    port.add(PortRcvErrors=1)
    rig.rounds(count=4)
    has(rig.port(port.name), portRcvErrors=6, portRcvPkts=1000, fabPortHealth=mibs.OK,
        fabPortCounterSource=mibs.FROM_MAD if still_answers else mibs.FROM_SYSFS)
    port.misbehave = None
    rig.expect(port.name, portRcvErrors=6, portRcvPkts=1000, fabPortCounterSource=mibs.FROM_MAD)
    assert len(rig.daemon.log()) == (0 if still_answers else 2)


def test_a_refused_attribute_costs_only_its_own_counters(rig):
    port = rig.node.add_hca(capabilities2=2)
    port.set(PortRcvErrors=5, PortRcvPkts=2**40)
    shutil.rmtree(port.folder / "counters")
    port.misbehave = lambda request, reply: [with_status(reply, 0x0C) if request.attribute == umad.EXTENDED else reply]
    rig.start()
    rig.expect(port.name, portRcvErrors=5, portRcvPkts=None)


@pytest.mark.deadline
def test_silent_pmas_make_no_other_ports_sample_late(rig):
    ports = [rig.node.add_hca(f"mlx5_{number}") for number in range(7)]
    rig.start()
    healthy = ports.pop(3)
    for port in ports:
        port.misbehave = lambda request, reply: []
    eventually(lambda: len(healthy.asked(umad.EXTENDED)) >= 9)
    times = [request.time for request in healthy.asked(umad.EXTENDED)[1:]]
    assert all(abs(later - earlier - 1) < 0.4 for earlier, later in zip(times, times[1:])), times
    assert all(len(port.asked(umad.EXTENDED)) >= 3 for port in ports)


def test_a_failing_source_is_left_alone_until_the_link_changes(rig):
    def sweeps_between(earlier, later):
        return sum(earlier < request.time < later for request in healthy.asked(umad.EXTENDED))
    failing, healthy = rig.node.add_hca("mlx5_0"), rig.node.add_hca("mlx5_1")
    failing.misbehave = lambda request, reply: [reply if request.is_smp else request.timeout()]
    rig.start()
    # Each of three attempts is sent twice, and the fourth is eight intervals away.
    first, *_, last = eventually(lambda: len(failing.asked(umad.CLASS_PORT_INFO)) >= 6 and
                                 failing.asked(umad.CLASS_PORT_INFO)[:6], timeout=40)
    assert last.time - first.time > 4
    failing.misbehave = None
    failing.set_link(ACTIVE, lid=50)
    changed = clock.now()
    rig.expect(failing.name, fabPortCounterSource=mibs.FROM_MAD)
    assert sweeps_between(changed, next(request.time for request in failing.requests if request.lid == 50)) < 3


def test_a_port_that_gives_nothing_goes_stale_and_keeps_its_row(rig):
    port = rig.node.add_hca()
    port.set(PortRcvPkts=9)
    rig.node.add_hca("mlx5_1")
    rig.start()
    port.misbehave = lambda request, reply: [request.timeout()]
    put_error(port.folder / "state", errno.EIO)  # It is open, so the folder's mode alone would not stop it.
    port.folder.chmod(0)
    rig.expect(port.name, portRcvPkts=None, ifHCInOctets=None, fabPortHealth=mibs.UNKNOWN, fabPortState=0,
               ifOperStatus=4, ifName=port.name, linkQuality=0, mellanoxIfVPIIbPortLogicalState=100)
    rig.skip(0.002)  # The 13 s count from the request, and the age from the reply, which is read 1 ms later.
    assert rig.cells(port.name, "fabPortSampleAge")["fabPortSampleAge"] >= 13
    rig.expect("mlx5_1/1", fabPortHealth=mibs.OK)
    port.folder.chmod(0o755)
    port.set_link(ACTIVE)
    port.misbehave = None
    rig.expect(port.name, portRcvPkts=9, fabPortHealth=mibs.OK, timeout=45)


def hang(path):
    os.mkfifo(path.with_name("pipe"))
    os.replace(path.with_name("pipe"), path)


def test_a_read_that_hangs_gets_its_collector_replaced_and_starves_no_other_port(rig):
    hung, healthy = rig.node.add_hca("mlx5_0"), rig.node.add_hca("mlx5_1")
    daemon = rig.start()
    first = daemon.children()["ports"]
    hang(hung.folder / "state")
    eventually(lambda: daemon.children()["ports"] != first)
    second = daemon.children()["ports"]
    rig.expect(hung.name, fabPortHealth=mibs.UNKNOWN)
    rig.expect_collector("ports", mibs.FAILING, "mlx5_0: reads of this device hang")
    for count in range(1, 14):
        healthy.set(PortRcvPkts=count)
        rig.expect(healthy.name, portRcvPkts=count, fabPortHealth=mibs.OK)
        assert len(children_of(second)) <= 1
    hung.set_link(ACTIVE)
    rig.expect(hung.name, fabPortHealth=mibs.OK, timeout=40)
    assert daemon.children()["ports"] == second
    for words in "has stalled", "did not return", "working again", "the device answers again":
        assert len(daemon.log(words)) == 1


def test_a_collector_that_cannot_be_killed_is_not_started_a_second_time(rig):
    port = rig.node.add_hca()
    daemon = rig.start()
    stuck = daemon.children()["ports"]
    os.kill(stuck, signal.SIGSTOP)
    with unkillable(stuck):
        eventually(lambda: daemon.log("stuck in the kernel"))
        rig.expect(port.name, fabPortHealth=mibs.UNKNOWN, portRcvPkts=None, fabPortState=0)
        rig.expect_collector("ports", mibs.FAILING, "no new data")
        assert [pid for pid, name in children_of(daemon.process.pid).items() if name == "fabric-ports"] == [stuck]
    rig.expect(port.name, fabPortHealth=mibs.OK)


def test_xdr_devices_that_share_a_guid_are_one_port(rig):
    main = Device(rig.node, "mlx5_0", "mlx5_core")
    port = main.add_port(IbPort, lid=5, cap_mask=0xA651EC48, rate="800 Gb/sec (4X XDR)")
    planes = Device(rig.node, "a_smi0", "mlx5_core", main.pci, main.guid)
    for _ in range(4):
        put(planes.add_port(IbPort, lid=5, cap_mask=0xA650E848).folder / "gids/0",
            (port.folder / "gids/0").read_text().strip())
    planes.plug()
    main.plug()
    rig.start()
    assert list(rig.indexes()) == ["mlx5_0/1"]
    rig.expect("mlx5_0/1", ifHighSpeed=800000)
    opens = [plane.opens for plane in planes.ports]
    rig.restart("--exclude", "mlx5_0/1")
    assert rig.indexes() == {} and [plane.opens for plane in planes.ports] == opens


def test_representors_and_subfunctions_are_no_ports(rig):
    switchdev = Device(rig.node, "mlx5_0", "mlx5_core")
    for netdev, role in ("uplink", "p0"), ("rep0", "pf0vf0"), ("rep1", "c1pf0sf1"), ("gone", ""):
        put(switchdev.add_port(EthernetPort, netdev=netdev).netdev_folder / "phys_port_name", role)
    shutil.rmtree(switchdev.ports[-1].netdev_folder)
    switchdev.plug()
    subfunction = Device(rig.node, "mlx5_1", "mlx5_core.sf", parent="mlx5_core.sf.2")
    subfunction.add_port(EthernetPort, netdev="sf0")
    subfunction.plug()
    rig.start()
    assert list(rig.indexes()) == ["mlx5_0/1"]


def test_a_host_with_127_vfs_stays_as_small_as_one_without(rig):
    def size():
        rig.settle()
        return len(rig.snmpd.walk(mibs.ROOT)), sum(path.stat().st_size for path in rig.run_dir.glob("ports.s*[et]"))
    function = rig.node.add_hca()
    rig.start()
    cells, stored = size()
    # A number takes only the bytes that it needs, so the files vary a little.
    without, vfs = (cells, pytest.approx(stored, abs=200)), []
    for number in range(1, 128):
        device = Device(rig.node, f"mlx5_{number}", "mlx5_core")
        (device.parent / "physfn").symlink_to(function.device.parent)
        vfs.append(device.add_port(IbPort, lid=100 + number))
        device.plug()
    assert size() == without and not any(vf.opens for vf in vfs)
    rig.restart("--include-vfs", "--no-if-mib")
    assert len(rig.indexes()) == 128
    rig.restart()
    assert size() == without


def test_ports_past_the_limit_are_refused_and_the_rest_served(rig):
    for number in range(258):
        folder = rig.node.rdma_class / f"hca{number}"
        put_all(folder, {"node_guid": number, "ports/1/state": "1: DOWN", "ports/1/counters/link_downed": 0})
    rig.start("--no-if-mib")
    rig.expect_collector("ports", mibs.FAILING, "more than 256 ports: 2 are not served")
    assert len(rig.indexes()) == 256
    assert len(rig.daemon.log("more than 256")) == 1 and not rig.daemon.log("stalled")
