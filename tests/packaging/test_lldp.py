"""The real lldpd as the switch, across a veth pair, and the daemon under its unit's sandbox."""
import pwd
import shutil

import pytest

from container import UNIT, Container
from harness import mibs
from harness.rig import FAST
from harness.waiting import eventually
from sim.files import put
from sim.wires import add_veth

EXAMPLE = "/usr/share/fabric-snmpd/examples/without-nicctl.conf"


def start_lldpd(box, name, netdev, *settings):
    put(box.path(f"/etc/lldpd-{name}.conf"), "\n".join(["configure lldp tx-interval 1", *settings]))
    box.run("systemd-run", f"--unit={name}", "lldpd", "-d", "-I", netdev, "-C", netdev, "-u", f"/run/{name}.socket",
            "-O", f"/etc/lldpd-{name}.conf")


def lldpcli(box, name, *words):
    return box.run("lldpcli", "-u", f"/run/{name}.socket", "-f", "keyvalue", *words)


@pytest.fixture(scope="module")
def box(tmp_path_factory, deb):
    with Container(tmp_path_factory.mktemp("container")) as box:
        port = box.node.add_roce("mlx5_0")
        box.boot()
        # lldpcli runs as the host's user of this name.
        box.run("useradd", "--non-unique", f"--uid={pwd.getpwnam('_lldpd').pw_uid}", "--user-group", "_lldpd")
        box.far = add_veth(box.run, port)
        start_lldpd(box, "switch", box.far, "configure system hostname leaf1.example.org")
        start_lldpd(box, "host", port.netdev, "configure system hostname gpu1")
        box.run("dpkg", "--install", box.share(deb))
        put(box.path("/etc/default/fabric-snmpd"), f'FABRIC_SNMPD_OPTIONS="{" ".join(FAST)}"')
        put(box.path("/etc/snmp/snmpd.conf.d/view.conf"), "view systemonly included .1")
        box.run("systemctl", "restart", "snmpd")
        yield box


def start_afresh(box, drop_in):
    box.run("systemctl", "stop", UNIT)
    for folder in "/run/fabric-snmpd", "/var/lib/fabric-snmpd":
        shutil.rmtree(box.path(folder), ignore_errors=True)
    box.drop_in("test", f"{drop_in}\n[Service]\nTimeoutStopSec=2\nEnvironment=" + " ".join(box.simulation()))
    box.run("systemctl", "start", UNIT)


def cell(box, descriptor):
    return list(box.snmpd.walk(descriptor).values())[-1:]


@pytest.mark.parametrize("is_narrowed", [False, True])
def test_lldpd_is_heard_while_the_nodes_own_lldpd_goes_on_working(box, is_narrowed):
    start_afresh(box, box.path(EXAMPLE).read_text() if is_narrowed else "")
    # lldpd gives its MAC address as the port's ID, and the port's name as the description.
    eventually(lambda: cell(box, "ifAlias") == [f"leaf1.example.org port {box.far}"])
    assert "chassis.name=leaf1.example.org" in lldpcli(box, "host", "show", "neighbors")
    assert lldpcli(box, "switch", "show", "neighbors").count("chassis.name=") == 1
    assert {int(box.processes()[role]["CapPrm"], 16) for role in ("agent", "ports")} == {0}
    sockets = box.run("ss", "--packet", "--processes")
    assert "fabric-ports" in sockets and sockets.count('"fabric-') == 1
    assert "ok    lldp: 1 of 1" in box.doctor()


def test_a_drop_in_without_the_capability_costs_only_the_far_end_and_doctor_says_so(box):
    start_afresh(box, "[Service]\nCapabilityBoundingSet=\nCapabilityBoundingSet=CAP_SETPCAP CAP_NET_ADMIN")
    eventually(lambda: cell(box, "fabPortHealth") == [mibs.OK] and "cannot listen for LLDP" in box.journal())
    assert cell(box, "fabPortFarEnd") == [] and "CAP_NET_RAW" in box.doctor()
