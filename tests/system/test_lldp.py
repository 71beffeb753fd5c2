"""An Ethernet port's far end, from frames that cross a veth pair of the real kernel. unit/test_lldp.c has the rules."""
import json

import pytest

import demo_capture
from harness import mibs
from harness.daemon import process_status
from harness.waiting import eventually
from sim import capture
from sim.node import Device
from sim.ports import ACTIVE, DOWN, EthernetPort
from sim.wires import Wires, lldp

PORT, OTHER = "mlx5_0/1", "mlx5_1/1"
NOBODY = {"fabPortFarEnd": None, "fabPortFarPortName": None, "fabPortFarKind": None, "ifAlias": ""}
LEAF1 = {"fabPortFarEnd": "leaf1", "fabPortFarPortName": "Ethernet1/7", "ifAlias": "leaf1 port Ethernet1/7"}
LEAF2 = {"name": "leaf2", "port": "swp3", "chassis": "b8:ce:f6:00:00:02"}


@pytest.fixture
def ports(rig):
    ports = [rig.node.add_roce(f"mlx5_{number}") for number in range(2)]
    Wires(rig.node, ports)
    return ports


@pytest.fixture
def port(rig, ports):
    """It has heard leaf1."""
    rig.start()
    rig.node.wires.send(ports[0], lldp())
    rig.expect(PORT, **LEAF1)
    return ports[0]


def set_link(rig, port, state):
    port.set_link(state)
    rig.expect(PORT, fabPortState=state)


def recable(rig, port):
    set_link(rig, port, DOWN)
    rig.skip(15)
    set_link(rig, port, ACTIVE)


def hear_for_a_minute(rig, port, frame):
    for wait in 0, 60:
        rig.skip(wait)
        rig.node.wires.send(port, frame)
        rig.rounds()


def spoil(rig, port):
    rig.settle()
    port.add(rx_crc_errors_phy=1000)
    rig.expect_health(PORT, mibs.DEGRADED, "CRC")


def events(rig, *names):
    return [event["text"] for event in json.loads(rig.run("events", "--json", *names).stdout)["events"]]


def test_the_switch_is_named_wherever_an_infiniband_one_is_and_nothing_is_sent(rig, port):
    rig.expect(PORT, fabPortFarKind=2, fabPortFarPort=None, fabPortFarGuid=None)
    rig.expect(OTHER, fabPortHealth=mibs.OK, **NOBODY)
    assert "Far end     leaf1 port Ethernet1/7, a switch\n" in rig.status(PORT).stdout
    assert "Far end     not known, since no LLDP has come\n" in rig.status(OTHER).stdout
    set_link(rig, port, DOWN)
    rig.expect_health(PORT, mibs.DOWN, "link is down, to leaf1 port Ethernet1/7; if that is meant")
    eventually(lambda: ["link is down, to leaf1 port Ethernet1/7" in text for text in events(rig, "leaf1")] == [True])
    assert rig.node.wires.lets_lldp_in(port) and rig.node.wires.frames_sent_by(port) == 0
    assert {int(process_status(rig.daemon.children()[role])["CapPrm"], 16) for role in ("ports", "agent")} == {0}


def test_it_is_kept_while_the_link_is_down_across_a_restart_and_a_reboot(rig, port):
    set_link(rig, port, DOWN)
    rig.skip(600)
    rig.restart()
    rig.expect(PORT, **LEAF1)
    rig.reboot()
    rig.expect(PORT, **LEAF1)
    rig.expect_health(PORT, mibs.DOWN, ", to leaf1 port Ethernet1/7")


@pytest.mark.parametrize("reboots", [False, True])
def test_a_moved_cable_is_an_event_and_ends_the_old_ones_findings(rig, port, reboots):
    spoil(rig, port)
    if reboots:
        rig.reboot()
    else:
        recable(rig, port)
    rig.rounds()
    assert "leaf1" not in rig.cells(PORT, "fabPortHealthReason")["fabPortHealthReason"]
    assert "not heard again since the link came up" in rig.status(PORT).stdout
    hear_for_a_minute(rig, port, lldp(**LEAF2))
    rig.expect(PORT, ifAlias="leaf2 port swp3", fabPortHealth=mibs.OK)
    eventually(lambda: "recabled: leads to leaf2 port swp3, was leaf1 port Ethernet1/7" in events(rig))


def test_errors_on_the_new_cable_outlast_its_first_frames(rig, port):
    recable(rig, port)
    spoil(rig, port)
    hear_for_a_minute(rig, port, lldp(**LEAF2))
    rig.expect(PORT, timeout=0, ifAlias="leaf2 port swp3", fabPortHealth=mibs.DEGRADED)


def test_a_name_that_silence_has_dropped_still_shows_a_recabling_after_a_reboot(rig, port):
    recable(rig, port)
    rig.expect(PORT, timeout=200, **NOBODY)
    rig.reboot()
    rig.expect(PORT, timeout=0, **NOBODY)
    hear_for_a_minute(rig, port, lldp(**LEAF2))
    assert "recabled: leads to leaf2 port swp3, was leaf1 port Ethernet1/7" in events(rig)


def test_it_is_kept_while_a_container_has_the_netdev(rig, port):
    port.set_link(DOWN)
    port.lend_netdev()
    rig.rounds()
    port.set_link(ACTIVE)
    rig.skip(200)
    rig.expect(PORT, timeout=0, **LEAF1)


def test_a_card_that_takes_a_lost_cards_address_keeps_its_own_far_end(rig):
    def add(name, pci, guid):
        device = Device(rig.node, name, "mlx5_core", pci, guid)
        port = device.add_port(EthernetPort, netdev=f"en{guid:x}{pci[5]}")
        device.plug()
        return port
    lost, kept = add("mlx5_0", "0000:10:00.0", 0x100), add("mlx5_1", "0000:20:00.0", 0x200)
    wires = Wires(rig.node, [lost, kept])
    rig.start()
    wires.send(lost, lldp())
    wires.send(kept, lldp(**LEAF2))
    rig.rounds()

    def renumber():
        for port in lost, kept:
            port.lend_netdev()
            port.device.lose()
        add("mlx5_0", "0000:10:00.0", 0x200).set_link(DOWN)
    rig.reboot(meanwhile=renumber)
    rig.expect(PORT, ifAlias="leaf2 port swp3")
    rig.expect("0000:20:00.0/1", **LEAF1)


def test_a_frame_from_before_a_bounce_does_not_confirm_the_far_end(rig, port):
    rig.node.wires.send(port, lldp())
    (port.netdev_folder / "carrier_down_count").write_text("2\n")
    rig.rounds()
    assert "not heard again" in rig.status(PORT).stdout


def test_nobody_is_named_while_two_neighbours_speak(rig, port):
    rig.node.wires.send(port, lldp(**LEAF2))
    rig.expect(PORT, fabPortHealth=mibs.OK, **NOBODY)
    assert "several neighbours send LLDP" in rig.status(PORT).stdout


def test_this_nodes_own_frames_are_ignored(rig, ports, port):
    own = (ports[1].netdev_folder / "address").read_text().strip()
    for frame in lldp("gpu1", source=own, chassis="02:00:00:00:00:99"), lldp("gpu1", chassis=own):
        rig.node.wires.send(port, frame)
    rig.rounds()
    rig.expect(PORT, timeout=0, **LEAF1)


@pytest.mark.parametrize("place", ["bridge", "tagged"])
def test_it_is_heard_on_a_bridges_port_and_with_a_vlan_tag(rig, ports, place):
    wires = rig.node.wires
    if place == "bridge":
        wires.run("ip", "link", "add", "br0", "up", "type", "bridge")
        wires.run("ip", "link", "set", ports[0].netdev, "master", "br0")
    rig.start()
    wires.send(ports[0], lldp(vlan=100 if place == "tagged" else None))
    rig.expect(PORT, **LEAF1)


def test_a_flood_and_hostile_text_harm_nothing(rig, ports, port):
    rig.node.wires.send(ports[1], lldp()[:20], count=5000)
    rig.rounds()
    rig.node.wires.send(ports[1], lldp("a\x1b[2J\n$(id)\"é", port="%s%n"))
    rig.expect(OTHER, ifAlias='a?[2J?$(id)"?? port %s%n', fabPortHealth=mibs.OK)
    assert json.loads(rig.status("--json", OTHER).stdout)["fabPortTable"][0]["fabPortFarEnd"] == 'a?[2J?$(id)"??'


def test_no_far_end_stops_the_listening_and_drops_the_name(rig, port):
    rig.restart("--no-far-end")
    rig.node.wires.send(port, lldp())
    rig.rounds()
    rig.expect(PORT, **NOBODY)
    assert not rig.node.wires.lets_lldp_in(port)


@pytest.mark.parametrize("port_id", ["to-secrethost", "44:38:39:00:12:07", "443839001207"])
def test_a_capture_has_the_far_end_and_none_of_its_names(rig, ports, port, tmp_path, port_id):
    rig.node.wires.send(ports[1], lldp("secretleaf.corp.example", port=port_id, chassis="b8:ce:f6:12:34:56"))
    rig.expect(OTHER, fabPortFarPortName=port_id)
    for each in ports:
        each.set_link(DOWN)
    eventually(lambda: len(events(rig)) >= 2)
    assert rig.run("capture", tmp_path / "node.tar.gz").returncode == 0
    manifest, _ = capture.read(tmp_path / "node.tar.gz")
    text = json.dumps(manifest["daemon"])
    assert not [word for word in ("leaf1", "secret", "corp", "_hash", port_id) if word in text]
    far_end = manifest["daemon"]["ports"][[row["name"] for row in manifest["daemon"]["ports"]].index(PORT)]["far_end"]
    assert f"link is down, to {far_end} port Ethernet1/7" in text and f'"lldp_name": "{far_end}"' in text
    assert f"lldp_name {far_end}, lldp_port Ethernet1/7" in demo_capture.compare(manifest, rig.status("--json").stdout)


@pytest.mark.parametrize("driver, flag, keeps", [("ice", "fw-lldp-agent", True), ("i40e", "disable-fw-lldp", False)])
def test_doctor_names_the_flag_by_which_firmware_keeps_the_frames(rig, driver, flag, keeps):
    port = rig.node.add_roce("irdma0", driver)
    flags = rig.node.netlink.private_flags[port.netdev] = {"legacy-rx": keeps, flag: keeps}
    rig.start()
    assert f"ethtool --set-priv-flags en_irdma0 {flag} {'off' if keeps else 'on'}\n" in rig.run("doctor").stdout
    flags[flag] = not keeps
    report = rig.run("doctor").stdout
    assert "priv-flags" not in report and "ok    lldp: 0 of 1" in report and "Silence is no fault" in report
