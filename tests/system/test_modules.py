"""Cables and optics, by each route."""
import errno
import re
import subprocess

import pytest

from harness import mibs
from harness.daemon import process_status
from harness.paths import DAEMON, VERBS_SHIM
from harness.rig import DETAILS, FAST
from harness.waiting import eventually, has
from harness.watcher import WATCH
from sim import nvidia, umad
from sim.modules import Cmis, Qsfp, Sfp
from sim.pci import Slot
from sim.ports import ACTIVE, DOWN

OPTICAL, PASSIVE_COPPER = 1, 2
LIMITS = {"HighAlarm": "high alarm", "LowAlarm": "low alarm", "HighWarning": "high warning",
          "LowWarning": "low warning"}


def module_of(rig, port):
    return {name.removeprefix("fabModule"): value for name, value in rig.row("fabModuleTable", port.name).items()}


def expect(rig, port, **expected):
    eventually(lambda: has(module_of(rig, port), **expected))


def light(rig, port, column):
    return [row.get(f"fabLight{column}") for row in rig.subrows("fabLightTable", port.name).values()]


def hundredths(values):
    return pytest.approx([100 * value for value in values], abs=1)


def bounce(rig, port):
    port.set_link(DOWN)
    rig.expect(port.name, fabPortState=DOWN)
    port.set_link(ACTIVE)
    rig.expect(port.name, fabPortState=ACTIVE)


def test_every_value_equals_what_ethtool_reads(rig):
    modules = [Qsfp(temperature=-3.5), Cmis(lanes=8, metres=30, serial="MT23"), Cmis(identifier=0x18, metres=2.5),
               Sfp(rx=[-3.25])]
    ports = [rig.node.add_roce(f"mlx5_{number}") for number in range(len(modules))]
    for port, module in zip(ports, modules):
        port.module = module
    rig.start()
    assert rig.node.violations == []
    for port in ports:
        printed = subprocess.check_output(rig.node.command("ethtool", "-m", port.netdev), text=True)

        def field(name):
            return re.search(rf"^\t{name} *: (.*?) *$", printed, re.M | re.I)[1]

        def number(name, unit=""):
            return float(re.search(rf"(-?[\d.]+) ?{unit}", field(name))[1])
        ours, is_sfp = module_of(rig, port), isinstance(port.module, Sfp)
        has(ours, Vendor=field("Vendor name"), Part=field("Vendor PN"), Serial=field("Vendor SN"), Medium=OPTICAL,
            Alarm="",
            Length=None if is_sfp else 100 * number(r"(?:Length \(Copper or Active cable\)|Cable assembly length)"),
            Temperature=1000 * number("Module temperature"), Voltage=round(1000 * number("Module voltage")))
        assert ours["Form"] in field("Identifier")
        for column, name, unit, scale in [("Temperature", "Module temperature", "degrees C", 1000),
                                          ("Voltage", "Module voltage", "V", 1000),
                                          ("Bias", "Laser bias current", "mA", 1000),
                                          ("TxPower", "Laser output power", "dBm", 100),
                                          ("RxPower", "Laser rx power", "dBm", 100)]:
            for limit, words in LIMITS.items():
                assert ours[column + limit] == pytest.approx(scale * number(f"{name} {words} threshold", unit), abs=1)
        if is_sfp:
            assert light(rig, port, "RxPower") == hundredths([number("Receiver signal average optical power", "dBm")])
            assert light(rig, port, "TxPower") == hundredths([number("Laser output power", "dBm")])
            assert light(rig, port, "Bias") == [1000 * number("Laser bias current", "mA")]
            continue
        lanes = range(1, len(port.module.rx) + 1)
        for column, name, unit, scale in [("RxPower", r"(?:Rcvr signal avg optical power|Receiver signal OMA) ?", "dBm",
                                           100),
                                          ("TxPower", "Transmit avg optical power ", "dBm", 100),
                                          ("Bias", "Laser tx bias current ", "mA", 1000)]:
            assert light(rig, port, column) == pytest.approx(
                [scale * number(rf"{name}\(Channel {lane}\)", unit) for lane in lanes], abs=1)
    rig.node.violations.clear()  # ethtool reads the flags


def test_omni_paths_cable_equals_what_opasmaquery_reads(rig):
    port = rig.node.add_hfi()
    port.module = Qsfp(vendor="FINISAR CORP", serial="WXY0123")
    rig.start()
    ours, reads = module_of(rig, port), list(port.module.reads)
    printed = subprocess.check_output(rig.node.command("opasmaquery", "-o", "cableinfo", "-d", "3", "-h", "1", "-p",
                                                       "1",
                                                       preload=[VERBS_SHIM]), text=True)
    degrees, volts, metres, vendor, part, serial = re.search(
        r"([\d.]+) C +([\d.]+) V.* (\d+)m (.*?) +P/N (\S+).*S/N (\S+)", printed, re.S).groups()
    has(ours, Temperature=1000 * float(degrees), Voltage=pytest.approx(1000 * float(volts), abs=5), Vendor=vendor,
        Length=100 * int(metres), Part=part, Serial=serial, RxPowerLowAlarm=-1000)
    assert light(rig, port, "RxPower") == hundredths(port.module.rx)
    assert not any(page == 0 and offset < 22 and offset + size > 3 for page, offset, size in reads)


def test_copper_has_no_light_and_is_read_once_and_a_driver_that_logs_is_skipped(rig):
    node = rig.node
    qsfp, cmis, sfp, empty = (node.add_roce(f"mlx5_{n}", state=DOWN if n == 3 else ACTIVE) for n in range(4))
    ice, ice_sfp = node.add_roce("irdma0", "ice"), node.add_roce("irdma1", "ice")
    ionic = node.add_roce("ionic_0", "ionic")
    cmis.module, ice.module = Cmis(copper=True, metres=1.5), Qsfp()
    sfp.module, ice_sfp.module = Sfp(copper=True, metres=3), Sfp()
    rig.start(*DETAILS)
    rig.rounds("modules", 3)
    for port, length in (qsfp, 200), (cmis, 150), (sfp, 300):
        expect(rig, port, Medium=PASSIVE_COPPER, Length=length, Serial="MT2245FT01234", Temperature=None, Alarm=None,
               RxPowerLowAlarm=None)
        assert light(rig, port, "RxPower") == [] and len(set(port.module.reads)) == len(port.module.reads)
    expect(rig, ice_sfp, Form="SFP", Medium=OPTICAL, Vendor="NVIDIA", Length=None, RxPowerLowAlarm=-1000)
    expect(rig, ice, RxPowerLowAlarm=-1000, BiasHighAlarm=12000)
    assert light(rig, ice, "RxPower") == hundredths(ice.module.rx)
    assert ice.module.reads.count((3, 128, 8)) == 1 and ice.module.reads.count((0, 22, 40)) > 1
    assert (ionic.module_reads, len(rig.snmpd.table("fabModuleTable"))) == (0, 5) and 0 < empty.module_reads < 5
    assert rig.daemon.log("module") == []
    ice_sfp.module.rx = [-12]
    rig.expect_health(ice_sfp.name, mibs.DEGRADED, "received light on lane 1 is -12.00 dBm")


def test_a_value_past_its_limit_twice_degrades_the_port_until_it_is_mended_or_forgotten(rig):
    port, breakout = rig.node.add_roce("mlx5_0"), rig.node.add_roce("mlx5_1")
    port.module, breakout.module = Cmis(), Qsfp(rx=[-1, -2, None, -39])
    rig.start(*DETAILS)
    port.module.rx[1] = -14.2
    rig.expect_health(port.name, mibs.DEGRADED,
                      "its module's received light on lane 2 is -14.20 dBm, below its limit of -10.00")
    rig.expect_health(breakout.name, mibs.OK, timeout=0)
    assert light(rig, breakout, "RxPower")[2:] == [-4000, -4000]
    assert rig.forget("mlx5_0").returncode == 0
    rig.reboot(*DETAILS)
    eventually(lambda: module_of(rig, port)["Alarm"])
    rig.rounds()
    rig.expect_health(port.name, mibs.OK, timeout=0)
    port.module.temperature = 85
    rig.expect_health(port.name, mibs.DEGRADED, "temperature is 85.00 C, above its limit of 80.00, and its received")
    port.module.temperature, port.module.rx[1] = 60, -2
    rig.expect_health(port.name, mibs.OK)


def test_an_alarm_outlasts_a_module_that_then_fails(rig):
    port = rig.node.add_roce()
    port.module = Qsfp(temperature=85)
    rig.start(*DETAILS)
    rig.expect_health(port.name, mibs.DEGRADED, "temperature is 85.00 C")
    port.module.error = errno.EIO
    eventually(lambda: rig.daemon.log("half as often"))
    rig.restart(*DETAILS, seconds_later=3600)
    rig.rounds()
    expect(rig, port, Temperature=None)
    rig.expect_health(port.name, mibs.DEGRADED, "temperature is 85.00 C", timeout=0)
    port.module = Qsfp()
    bounce(rig, port)
    rig.expect_health(port.name, mibs.OK)


def test_a_sensor_that_comes_late_is_found_and_a_cable_that_cannot_be_seen_is_not_the_old_one(rig):
    hca, roce = rig.node.add_hca(), rig.node.add_roce()
    rig.start(*DETAILS)
    expect(rig, roce, Serial="MT2245FT01234")
    Slot(hca.device).set_temperatures(asic=50, Module0=41)
    expect(rig, hca, Temperature=41000)
    roce.lend_netdev()
    bounce(rig, roce)
    eventually(lambda: len(rig.snmpd.table("fabModuleTable")) == 1)


def test_the_last_cable_stays_while_the_link_is_down_and_never_passes_for_a_new_one(rig):
    port = rig.node.add_roce()
    port.module = Qsfp()
    rig.start(*DETAILS)
    port.set_link(DOWN)
    port.module.rx = [None] * 4
    eventually(lambda: light(rig, port, "RxPower") == [-4000] * 4)
    port.module = None
    expect(rig, port, Serial="MT2245FT01234", Temperature=None)
    rig.restart(*DETAILS)
    expect(rig, port, Serial="MT2245FT01234", Temperature=None)
    port.module = Qsfp(error=errno.EIO)
    port.set_link(ACTIVE)
    eventually(lambda: rig.snmpd.table("fabModuleTable") == {})
    assert rig.daemon.log("degraded") == []


@pytest.mark.parametrize("fault, cause", [({"error": errno.EIO}, "Input/output error"), ({"delay": 1.2}, "over 1 s"),
                                          ({"delay": 60}, "did not return")], ids=["error", "slow", "hang"])
def test_a_module_that_fails_is_asked_seldom_and_at_once_on_the_next_link(rig, fault, cause):
    port, other = rig.node.add_roce("mlx5_0"), rig.node.add_roce("mlx5_1")
    port.module, other.module = Qsfp(), Qsfp()
    rig.start(*DETAILS)
    vars(port.module).update(fault)
    eventually(lambda: rig.daemon.log(f"mlx5_0/1: .*{cause}.*half as often"))
    rig.skip(8)
    reads = port.module_reads
    other.module.temperature = 50
    expect(rig, other, Temperature=50000)
    rig.restart(*DETAILS)
    rig.rounds("modules")
    assert port.module_reads <= reads + 1
    rig.expect_collector("modules", mibs.COLLECTOR_OK)
    rig.expect_node(mibs.OK)
    port.module = Qsfp(serial="another", temperature=33)
    bounce(rig, port)
    expect(rig, port, Serial="another", Temperature=33000)


def test_only_this_collector_keeps_cap_net_admin_and_without_it_there_are_no_modules(rig):
    port = rig.node.add_roce()
    port.module = Qsfp(temperature=99)
    children = rig.start().children()
    assert {role: int(process_status(pid)["CapEff"], 16) for role, pid in children.items()
            if role in ("ports", "agent", "modules")} == {"ports": 0, "agent": 0, "modules": 1 << 12}
    rig.restart("--modules-interval", "0")
    rig.expect_collector("modules", mibs.NO_HARDWARE)
    eventually(lambda: "modules" not in rig.daemon.children())
    assert rig.snmpd.table("fabModuleTable") == {}

    rig.daemon.stop()
    (rig.run_dir / "modules.state").unlink()
    reads = port.module_reads
    rig.spawn(rig.node.command("setpriv", "--bounding-set=-net_admin", DAEMON, *rig.flags(), *FAST, *DETAILS))
    rig.wait_until_served()
    rig.rounds("modules", 3)
    rig.expect_collector("modules", mibs.NO_HARDWARE)
    rig.expect_node(mibs.OK)
    assert (rig.snmpd.table("fabModuleTable"), port.module_reads, rig.daemon.log("module")) == ({}, reads, [])
    rig.restart(*DETAILS)
    expect(rig, port, Temperature=99000)


def test_registers_give_an_infiniband_cable_only_with_the_flag_and_only_where_they_answer(rig):
    port, old, silent = (rig.node.add_hca(f"mlx5_{number}") for number in range(3))
    other_vendor = rig.node.add_hca("qib0", "ib_qib")
    port.module = Cmis(bias_factor=4, bias=[200, 210, 220, 230])
    port.module.limits["bias"] = 400, 50, 380, 60
    old.firmware.has_registers, silent.firmware.is_silent = False, True
    rig.start(*DETAILS)
    assert port.firmware.requests == []
    rig.restart(*DETAILS, "--nvidia-registers")
    expect(rig, port, Serial="MT2245FT01234", Form="OSFP", Length=1000, Temperature=47500, BiasHighAlarm=400000)
    assert light(rig, port, "TxPower") == hundredths(port.module.tx)
    assert light(rig, port, "Bias") == [200000, 210000, 220000, 230000]
    eventually(lambda: len(old.firmware.requests) == len(silent.firmware.requests) == 2)
    rig.rounds("modules")
    for _ in range(2):
        bounce(rig, silent)
        rig.rounds("modules")
    assert [len(each.firmware.requests) for each in (old, silent, other_vendor)] == [2, 2, 0]
    port.set_link(DOWN, lid=0)
    rig.rounds(count=3)
    expect(rig, port, Serial="MT2245FT01234")
    eventually(lambda: port.open_now == 0)


def test_a_request_that_is_lost_with_the_link_does_not_count_against_the_registers(rig):
    port = rig.node.add_hca()
    port.module = Cmis()
    answer = port.firmware.answer

    def lose_link(request):
        port.set_link(DOWN)
        return request.timeout()
    port.firmware.answer = lose_link
    rig.start(*DETAILS, "--nvidia-registers")
    for next_answer in lose_link, answer:
        rig.expect(port.name, fabPortState=DOWN)
        rig.rounds("modules")
        port.firmware.answer = next_answer
        port.set_link(ACTIVE)
        eventually(lambda: port.state == DOWN or port.firmware.requests)
    expect(rig, port, Serial="MT2245FT01234")


def test_a_switch_serves_its_cables_and_sensors_in_its_own_context(rig, watcher):
    fabric, firmware = watcher.fabric, watcher.fabric.firmware
    optic = fabric.modules["leaf2", 3] = Cmis(bias_factor=2, metres=30)
    fabric.modules["leaf2", 1] = Qsfp(copper=True, metres=2)
    firmware["leaf2"].slow_fans = {2}
    firmware["leaf3"].is_silent, firmware["spine1"].has_registers, firmware["spine2"].lacks = True, False, {nvidia.MFCR}
    firmware["leaf1"].ignores = {nvidia.MSGI}
    fabric.delay = 0.005
    watcher.start(*DETAILS, "--nvidia-registers")
    eventually(lambda: has(
        watcher.table("leaf2", "fabAdapterTable")[1], fabAdapterName="leaf2", fabAdapterSerial="MT2140X09876",
        fabAdapterModel="Jaguar Unmng IB 200", fabAdapterPart="MQM8790-HS2F", fabAdapterFirmware="27.2010.6102",
        fabAdapterBoardId="MT_0000000063", fabAdapterTemperature=61250, fabAdapterUptime=864000))
    assert watcher.table("leaf2", "fabFanTable") == {
        number: {"fabFanSpeed": rpm, "fabFanState": state}
        for number, rpm, state in [(2, 6500, 1), (3, 5800, 2), (5, 6450, 1)]}
    modules = watcher.table("leaf2", "fabModuleTable")
    assert modules.keys() == {1, 3}
    has(modules[1], fabModuleName="IB1/1", fabModuleMedium=PASSIVE_COPPER, fabModuleLength=200, fabModuleVoltage=None)
    has(modules[3], fabModuleForm="OSFP", fabModuleSerial=optic.serial, fabModuleLength=3000, fabModuleVoltage=3281,
        fabModuleTemperatureHighAlarm=80000, fabModuleBiasLowAlarm=2000, fabModuleRxPowerLowAlarm=None)
    has(watcher.table("leaf2", "fabLightTable")[3, 2], fabLightBias=pytest.approx(7250, abs=2), fabLightRxPower=None)

    optic.temperature = 90
    watcher.expect_unwell(("leaf2", 3, "degraded"))
    story = watcher.command("status", "leaf2/3")
    assert story.returncode == 1 and story.stdout.startswith("leaf2 port 3 is degraded: its module's temperature is 90")
    assert "Switch      Jaguar Unmng IB 200, part MQM8790-HS2F, serial MT2140X09876, 61.25 C" in story.stdout
    rig.expect_node(mibs.OK)
    events = watcher.events()
    rig.restart(*WATCH, *DETAILS, "--nvidia-registers")
    watcher.sweeps(4)
    assert watcher.events() == events
    eventually(lambda: watcher.table("leaf1", "fabAdapterTable")[1]["fabAdapterTemperature"])
    assert len(firmware["leaf1"].asked(nvidia.MSGI)) == 3
    eventually(lambda: len(firmware["spine2"].asked(nvidia.MTMP)) > 4)
    assert len(firmware["leaf3"].requests) == 3 and len(firmware["spine2"].asked(nvidia.MFCR)) == 1
    assert {request.attribute for request in firmware["spine1"].requests} == {umad.GENERAL_INFO}
    times = sorted(request.time for name, each in firmware.items() if name != "leaf3" for request in each.requests)
    assert min(later - sooner for sooner, later in zip(times, times[1:])) > 0.004
