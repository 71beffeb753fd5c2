"""The ports' rows in ifTable and ifXTable."""
import contextlib
import signal
import subprocess

import pytest

from harness import agentx_tap, mibs
from harness.columns import NARROW_VALUES, WIDE_TRAFFIC
from harness.paths import DAEMON
from harness.waiting import eventually, has
from sim.ports import ACTIVE, DOWN


def host_cells(rig):
    return {oid for table in ("ifTable", "ifXTable") for oid in rig.snmpd.walk(table) if oid[-1] < 2**30}


def fabric_names(rig):
    return sorted(name for oid, name in rig.snmpd.walk("ifName").items() if oid[-1] >= 2**30)


def test_infiniband_and_omni_path_ports_are_interfaces(rig):
    hca, hfi = rig.node.add_hca(), rig.node.add_hfi()
    count = {**NARROW_VALUES, **WIDE_TRAFFIC}
    hca.set(**count)
    hfi.set(portRcvData=10**12, portXmitData=3, portRcvPkts=100, portMulticastRcvPkts=30, portRcvErrors=5,
            portRcvRemotePhysicalErrors=6, portXmitDiscards=7, localLinkIntegrityErrors=1000)
    rig.start()
    rig.expect(hca.name, ifIndex=rig.indexes()[hca.name], ifDescr=hca.name, ifName=hca.name, ifType=199,
               ifAlias="leaf1 port 7",
               ifMtu=4096, ifSpeed=2**32 - 1, ifHighSpeed=400000, ifAdminStatus=1, ifOperStatus=1, ifLastChange=0,
               ifPhysAddress=hca.guid.to_bytes(8, "big").decode("latin-1"), ifConnectorPresent=1,
               ifHCInOctets=count["PortRcvData"] * 4, ifHCOutOctets=count["PortXmitData"] * 4,
               ifInOctets=count["PortRcvData"] * 4 % 2**32, ifHCInUcastPkts=count["PortUnicastRcvPkts"],
               ifOutUcastPkts=count["PortUnicastXmitPkts"] % 2**32, ifHCInBroadcastPkts=None,
               ifHCOutMulticastPkts=count["PortMulticastXmitPkts"], ifInErrors=50004 + 40005, ifOutErrors=208,
               ifInDiscards=109 + 30006 + 10012, ifOutDiscards=20007, fabPortErrors=50004 + 40005 + 208 + 60001)
    rig.expect(hfi.name, ifType=199, ifHighSpeed=100000, ifHCInOctets=8 * 10**12, ifHCOutOctets=24,
               ifHCInUcastPkts=70, ifHCInMulticastPkts=30, ifInErrors=11, ifOutDiscards=7)


def test_a_port_that_was_never_up_is_not_meant_to_be_up(rig):
    port = rig.node.add_hca(state=DOWN, lid=0, rate="10 Gb/sec (4X SDR)")
    rig.start()
    rig.expect(port.name, ifAdminStatus=2, ifOperStatus=2, ifHighSpeed=0, ifLastChange=0)
    before = rig.snmpd.get("sysUpTime.0")
    port.set_link(ACTIVE, lid=9, rate="200 Gb/sec (4X HDR)")
    rig.expect(port.name, ifAdminStatus=1, ifOperStatus=1, ifHighSpeed=200000)
    came_up = rig.cells(port.name, "ifLastChange")["ifLastChange"]
    assert before - 50 <= came_up <= rig.snmpd.get("sysUpTime.0") + 50
    port.set_link(DOWN)
    rig.expect(port.name, ifAdminStatus=1, ifOperStatus=2)
    assert rig.cells(port.name, "ifLastChange")["ifLastChange"] > came_up


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_the_hosts_own_rows_are_whole_before_during_and_after(rig, ending):
    rig.node.add_hca()
    rig.node.add_roce()
    rig.snmpd.start()
    before = host_cells(rig)
    assert before
    rig.start()
    eventually(lambda: fabric_names(rig) == ["mlx5_0/1", "mlx5_1/1"])
    assert host_cells(rig) == before
    rig.daemon.stop(ending)
    eventually(lambda: fabric_names(rig) == [])
    assert host_cells(rig) == before


def test_rows_follow_hot_plug_and_those_of_a_port_that_was_never_active_go_a_day_later(rig):
    rig.start()
    before = host_cells(rig)
    port = rig.node.add_hca(state=DOWN, lid=0)
    rig.expect(port.name, ifOperStatus=2, ifHCInOctets=0)
    port.device.lose()
    rig.expect(port.name, ifOperStatus=2, ifName=port.name, ifHCInOctets=None, fabPortHealth=mibs.MISSING)
    rig.restart(seconds_later=23 * 3600)
    rig.expect(port.name, ifOperStatus=2, fabPortHealth=mibs.MISSING)
    rig.restart(seconds_later=24 * 3600 + 60)
    eventually(lambda: rig.indexes() == {} and fabric_names(rig) == [])
    assert host_cells(rig) == before and rig.snmpd.get("fabHealth.0") == mibs.OK


def test_only_64_ports_get_rows_and_physical_ones_come_first(rig):
    for number in range(66):
        port = rig.node.add_hca(f"mlx5_{number}", with_umad=False)
        if number < 64:
            (port.device.parent / "physfn").symlink_to("..")
    daemon = rig.start("--include-vfs")
    expected = sorted(f"mlx5_{number}/1" for number in [*range(62), 64, 65])
    eventually(lambda: fabric_names(rig) == expected, timeout=60, pause=1)
    assert len(rig.indexes()) == 66 and len(daemon.log("only 64 of the 66 ports get IF-MIB rows")) == 1


def test_the_flag_turns_the_rows_off(rig):
    rig.node.add_hca()
    rig.start("--no-if-mib")
    rig.rounds()
    assert fabric_names(rig) == [] and list(rig.indexes()) == ["mlx5_0/1"]


def test_a_port_that_goes_is_not_unregistered_since_that_can_crash_snmpd(rig):
    port = rig.node.add_hca()
    with agentx_tap.AgentxTap(rig.snmpd) as tap:
        rig.start("--agentx-socket", tap.path, "--exclude", "gone*")
        eventually(lambda: fabric_names(rig) == ["mlx5_0/1"])
        port.device.rename("gone0")
        eventually(lambda: rig.indexes() == {})
        rig.node.add_hca("mlx5_1")
        eventually(lambda: fabric_names(rig) == ["mlx5_1/1"])
        assert agentx_tap.UNREGISTER not in tap.sent and tap.sent.count(agentx_tap.OPEN) == 1


@contextlib.contextmanager
def own_network(rig):
    """Puts snmpd in a network namespace. Gives a function that adds an interface there, with a chosen index."""
    command = ["unshare", "-rn", "sh", "-c", "ip link set lo up && echo ready && exec cat"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
        assert host.stdout.readline() == b"ready\n"
        rig.snmpd.launcher = ["nsenter", "-t", str(host.pid), "-U", "-n", "--preserve-credentials"]
        yield lambda index: subprocess.check_call([*rig.snmpd.launcher, "ip", "link", "add", "own0", "index",
                                                   str(index), "type", "bridge"])


@pytest.mark.parametrize("is_first", [True, False], ids=["there first", "added later"])
def test_a_host_interface_with_the_same_index_keeps_its_row(rig, is_first):
    index = 2018071867
    rig.node.add_hca(pci="0000:41:00.0")
    with own_network(rig) as add_interface, agentx_tap.AgentxTap(rig.snmpd) as tap:
        if is_first:
            add_interface(index)
        rig.snmpd.start()
        rig.spawn([*rig.snmpd.launcher, *rig.node.command(DAEMON, *rig.flags(), "--agentx-socket", tap.path)])
        if not is_first:
            rig.expect("mlx5_0/1", ifName="mlx5_0/1")
            add_interface(index)
        eventually(lambda: rig.daemon.log(f"ifIndex {index} belongs to the host's own own0"), 30)
        rig.expect("mlx5_0/1", ifName="own0", fabPortState=4)
        if is_first:
            has(rig.port("mlx5_0/1"), ifName="own0")
        assert agentx_tap.UNREGISTER not in tap.sent
        rig.daemon.stop()
        assert rig.snmpd.get(f"ifName.{index}") == "own0"
