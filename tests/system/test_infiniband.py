"""InfiniBand on a fake node, under the real libibumad."""
import os
import subprocess

import pytest

from harness.columns import NARROW_VALUES, WIDE_TRAFFIC, diag_fields, ib_cells
from harness.mibs import FROM_MAD, FROM_SYSFS, OK
from harness.waiting import eventually, has
from sim import umad
from sim.node import Device
from sim.ports import ACTIVE, DOWN, IB_COUNTERS, INIT, IbPort

WIDE_ERRORS = {name: 2**33 + value for name, value in NARROW_VALUES.items() if name not in WIDE_TRAFFIC}


def without(counters, *words):
    return {name: value for name, value in counters.items() if not any(word in name for word in words)}


def test_each_hca_is_read_with_the_widest_counters_that_it_offers(rig):
    node = rig.node
    dual = Device(node, "mlx4_0", "mlx4_core")
    offers = {
        node.add_hca("mlx5_0", capabilities=0x5A00, capabilities2=2): {**WIDE_ERRORS, **WIDE_TRAFFIC},
        node.add_hca("mlx5_1", capabilities=0x5A00): {**NARROW_VALUES, **WIDE_TRAFFIC},
        node.add_hca("mlx5_2", capabilities=0x1400): without({**NARROW_VALUES, **WIDE_TRAFFIC}, "cast"),
        node.add_hca("qib0", "ib_qib", capabilities=0): without(NARROW_VALUES, "Wait"),
        dual.add_port(IbPort, lid=40, capabilities=0x1600): {**NARROW_VALUES, **WIDE_TRAFFIC, "PortRcvErrors": 41},
        dual.add_port(IbPort, lid=41, capabilities=0x1600): {**NARROW_VALUES, **WIDE_TRAFFIC, "PortRcvErrors": 42},
    }
    dual.plug()
    hfi, roce = node.add_hfi(), node.add_roce("mlx5_3")
    for port, counters in offers.items():
        port.set(**{**dict.fromkeys(port.counters, 7), **counters})
    rig.start()

    for port, counters in offers.items():
        row = rig.port(port.name)
        guid = f"0002:c903:0000:{port.guid & 0xFFFF:04x}"
        has(row, **ib_cells(counters), fabPortCounterSource=FROM_MAD, fabPortLid=port.lid, fabPortSmLid=1,
            fabPortGuid=guid, fabPortPciAddress=port.device.pci, fabPortFirmware="28.39.1002", fabPortTechnology=1,
            fabPortWidth=4, fabPortActiveRate=400000, fabPortFullCounters="", mellanoxIfVPIIndex=row["index"],
            mellanoxIfVPIIbPortPhysicalState=5, mellanoxIfVPIIbPortLogicalState=4, mellanoxIfVPIIbPortGuid=guid,
            mellanoxIfVPIPortAdminSpeed=400000, mellanoxIfVPISubnetName="", mellanoxIfVPIIbLocalIdentifier=0,
            mellanoxIfVPISubnetPrefix="fe80:0000:0000:0000", mellanoxIfVPI64bytePkts=None, mellanoxIfVPIFCSErrors=None)
        assert not [request for request in port.requests if request.method != umad.GET]

        printed = {}
        for extended in [[], ["-x"]] if port.capabilities else [[]]:
            command = node.command("perfquery", "-C", port.device.name, "-P", port.number, *extended)
            printed.update(diag_fields(subprocess.check_output(command, text=True)))
        has(printed, **counters)

    assert roce.opens == 0
    assert len(rig.snmpd.table("opaPortStatTable")) == len(offers) + 1
    assert rig.indexes()[hfi.name] not in rig.snmpd.table("mellanoxIfVPITable")
    assert rig.daemon.log() == []


def test_admin_speed_is_the_most_lanes_times_the_fastest_speed_that_are_enabled_and_supported(rig):
    basic, extended, xdr = 0xA6510848, 0xA6514848, 0xA651C848
    cases = [  # capability mask, bytes of PortInfo, Mb/s
        (basic, {29: 0x01, 35: 0x11}, 2500), (basic, {29: 0x03, 35: 0x23}, 20000),
        (basic, {29: 0xFF, 30: 0x0F, 35: 0x4F}, 120000), (basic, {29: 0x07, 30: 0x1F}, 80000),
        (extended, {29: 0x11, 63: 0x01}, 28000), (extended, {63: 0x03}, 100000),
        (extended, {62: 0x47, 63: 0x1F}, 200000), (extended, {63: 30}, 40000), (extended, {56: 0x29}, 400000),
        (xdr, {56: 0x29, 60: 0x08}, 800000), (xdr, {56: 0x28, 60: 0x08}, 400000),
    ]
    for number, (mask, info, _) in enumerate(cases):
        rig.node.add_hca(f"mlx5_{number}", cap_mask=mask).port_info.update(info)
    rig.start()
    for number, (_, _, speed) in enumerate(cases):
        rig.expect(f"mlx5_{number}/1", mellanoxIfVPIPortAdminSpeed=speed)


def test_port_info_is_read_once_for_each_link_up_and_never_after_a_refusal_or_two_silent_ones(rig):
    ports = willing, locked, silent = [rig.node.add_hca(f"mlx5_{number}") for number in range(3)]
    locked.misbehave = lambda request, reply: [request.reply(status=0x1C) if request.is_smp else reply]
    silent.misbehave = lambda request, reply: [request.timeout() if request.is_smp else reply]

    def asked():
        rig.rounds(count=4)
        return [len(port.asked(umad.PORT_INFO)) for port in ports]
    rig.start()
    assert asked() == [1, 1, 3]
    rig.restart()
    willing.port_info[63] = 0x07
    for expected in [2, 1, 6], [3, 1, 6]:
        for state in DOWN, INIT, ACTIVE:
            for port in ports:
                port.set_link(state)
            rig.expect(silent.name, fabPortState=state)
        assert asked() == expected
    rig.expect(willing.name, mellanoxIfVPIPortAdminSpeed=200000)
    for port in locked, silent:
        rig.expect(port.name, mellanoxIfVPIPortAdminSpeed=None, fabPortCounterSource=FROM_MAD)
        assert len([line for daemon in rig.daemons for line in daemon.log(f"{port.name}: PortInfo")]) == 1


@pytest.mark.parametrize("obstacle", ["no LID", "no umad node", "no ib_umad", "no permission", "no answer"])
def test_sysfs_is_read_where_no_mad_gets_through(rig, obstacle):
    port = rig.node.add_hca(with_umad=obstacle != "no umad node")
    port.set(**{**NARROW_VALUES, **WIDE_TRAFFIC})
    if obstacle == "no LID":
        port.set_link(INIT, lid=0xFFFF)
    elif obstacle == "no ib_umad":
        os.unlink(rig.node.mad_class / "abi_version")
    elif obstacle == "no permission":
        port.umad_path.chmod(0)
    elif obstacle == "no answer":
        port.misbehave = lambda request, reply: [reply] if request.is_smp else []
    rig.start()
    rig.rounds(count=3)
    has(rig.port(port.name), **ib_cells(port.counters), fabPortCounterSource=FROM_SYSFS)
    (line,) = rig.daemon.log()
    assert line.endswith("waiting for a subnet manager" if obstacle == "no LID" else "; reading sysfs instead")
    assert obstacle != "no permission" or rig.daemon.log("Permission denied")
    assert obstacle != "no LID" or all(request.is_smp for request in port.requests)


def test_the_full_partition_key_is_used_wherever_it_is(rig):
    port = rig.node.add_hca()
    port.set_pkeys(0x7FFF, 0x8001, 0, 0xFFFF)
    rig.start()
    rig.expect(port.name, fabPortCounterSource=FROM_MAD)
    assert {(r.pkey_index, r.queue_pair, r.queue_key) for r in port.requests if not r.is_smp} == {(3, 1, 0x80010000)}


def test_the_umad_device_is_closed_between_sweeps(rig):
    port = rig.node.add_hca()
    rig.start()
    rig.rounds(count=3)
    eventually(lambda: port.open_now == 0)
    assert port.opens >= 3 and len(port.asked(umad.CLASS_PORT_INFO)) == 1


def test_an_index_belongs_to_the_pci_address_whatever_else_the_node_has(rig):
    port = rig.node.add_hca("mlx5_0", pci="0000:41:00.0")
    rig.start()
    assert rig.indexes() == {"mlx5_0/1": 2018071867}
    rig.daemon.stop()
    for file in rig.run_dir.iterdir():
        file.unlink()
    port.device.rename("mlx5_7")
    rig.node.add_hca("mlx5_0", pci="0000:21:00.0")
    rig.start()
    assert rig.indexes()["mlx5_7/1"] == 2018071867


def test_on_a_collision_the_higher_address_is_hashed_again(rig):
    rig.node.add_hca("mlx5_0", pci="0006:c0:10.0")
    rig.node.add_hca("mlx5_1", pci="0001:ef:1e.0")
    rig.start()
    rig.rounds()
    assert rig.indexes()["mlx5_1/1"] == 1794208218 != rig.indexes()["mlx5_0/1"]
    assert len(rig.daemon.log("0006:c0:10.0/1: index 1794208218 collides")) == 1


def test_an_amd_port_keeps_its_index_in_a_collision(rig):
    rig.node.add_hca("mlx5_0", pci="0001:ef:1e.0")
    card = rig.nicctl.add_card()
    card.eth_pci = "0006:c0:10.0"
    card.counters["octets_rx_ok"] = 5
    rig.nicctl.publish()
    rig.start()
    rig.expect("0006:c0:10.0/1", ifHCInOctets=5, fabAmdPortOctetsRxOk=5)
    assert rig.indexes()["0006:c0:10.0/1"] == 1794208218 != rig.indexes()["mlx5_0/1"]


def test_a_busy_port_info_is_asked_again_and_the_mtu_waits_for_the_subnet_manager(rig):
    port = rig.node.add_hca(state=INIT)
    port.misbehave = lambda request, reply: [request.reply(status=1)]
    rig.start()
    port.misbehave = None
    rig.expect(port.name, mellanoxIfVPIPortAdminSpeed=400000, ifMtu=None)
    port.port_info[36] = 0x40
    port.set_link(ACTIVE)
    rig.expect(port.name, ifMtu=2048)


def test_a_port_that_holds_only_the_limited_p_key_is_read_from_sysfs_until_it_gets_the_full_one(rig):
    port = rig.node.add_hca()
    port.set_pkeys(0x7FFF, 0x8001)
    port.set(PortRcvErrors=4)
    rig.start()
    rig.rounds()
    rig.expect(port.name, portRcvErrors=4, fabPortCounterSource=FROM_SYSFS, fabPortHealth=OK)
    assert all(request.is_smp for request in port.requests) and len(rig.daemon.log("limited P_Key")) == 1
    port.set_pkeys(0xFFFF, 0x8001)
    rig.expect(port.name, fabPortCounterSource=FROM_MAD, timeout=40)


def test_a_restricted_function_is_soon_left_alone(rig):
    port = rig.node.add_hca()
    port.set(PortRcvPkts=8)
    port.misbehave = lambda request, reply: [request.timeout() if request.attribute == umad.PORT_COUNTERS else reply]
    errors = [file for _, bits, offset, file in IB_COUNTERS.values() if bits and offset > 64]
    for file in errors:
        # Reading this gives EINVAL, as the kernel's files do when the firmware refuses.
        (port.folder / "counters" / file).unlink()
        (port.folder / "counters" / file).symlink_to("/proc/self/ns/mnt")
    rig.start(environment={"FAKE_OPENS": "/counters/"})
    rig.rounds(count=10)
    rig.expect(port.name, portRcvPkts=8, portRcvErrors=None, ifInErrors=None, fabPortHealth=OK)
    opened = [path for path in (rig.node.root / "opens").read_text().split() if path.rpartition("/")[2] in errors]
    assert len(errors) == 13 <= len(opened) < 2 * 13


def test_a_port_is_read_though_its_umad_device_is_past_those_that_libibumad_searches(rig):
    """Each VF has a umad device too, so a card whose driver is bound again can get a high number."""
    for number in range(64):
        rig.node.add_hca(f"mlx4_{number}", "mlx4_core")
    hca = rig.node.add_hca("mlx5_0")
    hca.set(SymbolErrorCounter=7)
    assert hca.umad_path.name == "umad64"
    rig.start("--exclude", "mlx4_*")
    assert has(rig.port(hca.name), fabPortCounterSource=FROM_MAD, fabPortErrors=7)
