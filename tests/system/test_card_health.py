"""The verdicts on a node's modules and cards, and on errors left after FEC."""
import errno

from harness.mibs import DEGRADED, OK
from sim.files import put
from sim.modules import Qsfp
from sim.pci import Slot
from sim.ports import ACTIVE, DOWN, MLX5_BIT_ERRORS, MLX5_STATISTICS

# Few sweeps, so that minutes are cheap.
SLOW = {"intervals": ("--ports-interval", "10", "--nic-interval", "10", "--modules-interval", "10")}
AMD_OPTIC = {"state": "SPROM-READ", "warning_temperature": 70, "alarm_temperature": 75}


def notices(rig):
    return sorted((row["fabNoticePort"], row["fabNoticeText"]) for row in rig.snmpd.table("fabNoticeTable").values())


def expect(rig, port, health, reason=""):
    rig.expect_health(getattr(port, "port_name", None) or port.name, health, reason, timeout=0)


def add_optics(rig, count, **facts):
    ports = [rig.node.add_roce(f"mlx5_{number}") for number in range(count)]
    for port in ports:
        port.module = Qsfp(serial=port.name, **facts)
    return ports


def test_a_module_whose_read_failed_or_was_slow_is_read_again(rig):
    failed, slow, cooled = add_optics(rig, 3)
    cooled.module.temperature = 85
    rig.start(**SLOW)
    rig.skip(30)
    failed.module.error = cooled.module.error = errno.EIO
    slow.module.delay = 1.2
    rig.skip(20)
    expect(rig, cooled, DEGRADED, "85.00 C")
    failed.module.error = cooled.module.error = None
    failed.module.temperature = slow.module.temperature = 85
    cooled.module.temperature = 50
    rig.skip(90)
    expect(rig, failed, DEGRADED, "85.00 C")
    expect(rig, slow, DEGRADED, "85.00 C")
    expect(rig, cooled, OK)
    assert len(rig.daemon.log("mlx5_0/1: .*Input/output error")) == len(rig.daemon.log("mlx5_0/1: .*read again")) == 1


def test_a_warm_module_is_a_notice_and_a_hot_one_is_degraded_by_every_route(rig):
    roce, = add_optics(rig, 1, temperature=72)
    hca, amd, copper = rig.node.add_hca("mlx5_1"), rig.nicctl.add_card(), rig.nicctl.add_card()
    slot = Slot(hca.device).set_temperatures(asic=50, Module0=79)
    amd.transceiver = {**AMD_OPTIC, "temperature": 72}
    copper.transceiver = {**AMD_OPTIC, "temperature": 0, "warning_temperature": 0, "alarm_temperature": 0}
    rig.nicctl.publish()
    rig.start(**SLOW)
    rig.skip(40)
    rig.expect_node(OK, timeout=0)
    assert [(name, "above its warning limit of 70.00" in text) for name, text in notices(rig)] == [
        (name, True) for name in (amd.port_name, roce.name, hca.name)]
    roce.module.temperature = amd.transceiver["temperature"] = 95
    slot.set_temperatures(asic=50, Module0=95)
    rig.nicctl.publish()
    rig.skip(50)
    expect(rig, roce, DEGRADED, "temperature is 95.00 C, above its limit of 80.00")
    expect(rig, amd, DEGRADED, "temperature is 95.00 C, above its limit of 75.00")
    expect(rig, hca, DEGRADED, "temperature is 95.00 C, far above its warning limit of 70.00")
    expect(rig, copper, OK)
    assert notices(rig) == []
    rig.expect_row("fabModuleTable", hca.name, fabModuleTemperatureHighWarning=70000,
                   fabModuleTemperatureHighAlarm=None)
    put(slot.folder / "hwmon/hwmon3/temp2_input", "")
    amd.transceiver = {}
    rig.nicctl.publish()
    rig.skip(70)
    expect(rig, hca, DEGRADED)
    expect(rig, amd, DEGRADED)


def test_ports_that_share_a_cage_are_judged_on_their_own_lanes(rig):
    first, second = (rig.node.add_roce(f"mlx5_{number}", pci=f"0000:74:00.{number}") for number in range(2))
    first.module = second.module = Qsfp(rx=[-1, -1, -14, -1])
    rig.start(**SLOW)
    rig.skip(30)
    expect(rig, second, DEGRADED, "lane 3")
    expect(rig, first, OK)
    assert notices(rig) == []


def test_a_dim_optic_is_degraded_across_a_reboot_until_a_reading_or_another_cable_says_otherwise(rig):
    dim, silent, mended, copper = add_optics(rig, 4, rx=[-14, -1, -1, -1])
    hca = rig.node.add_hca("mlx5_4")
    slot = Slot(hca.device).set_temperatures(asic=50, Module0=95)
    rig.start(**SLOW)
    rig.skip(30)
    rig.expect_health(hca.name, DEGRADED)
    silent.module.error, mended.module.rx, copper.module = errno.EIO, [-1] * 4, Qsfp(copper=True, serial="copper")
    for file in (slot.folder / "hwmon/hwmon3").glob("temp2_*"):
        file.unlink()
    rig.reboot(**SLOW)
    rig.skip(50)
    expect(rig, dim, DEGRADED, "lane 1")
    expect(rig, silent, DEGRADED, "its module was in alarm when last read")
    assert rig.daemon.log("mlx5_[01]/1 is ok") == []
    for port in mended, copper, hca:
        expect(rig, port, OK)
    assert len(rig.snmpd.table("fabModuleTable")) == 3
    rig.restart("--modules-interval", "0")
    rig.expect_health(silent.name, OK)


def test_another_cable_ends_the_findings_about_the_old_one_at_once(rig):
    swapped, replugged = ports = add_optics(rig, 2)
    rig.start(**SLOW)
    rig.skip(40)
    for port in ports:
        port.set(rx_crc_errors_phy=5000)
    rig.skip(20)
    for state in DOWN, ACTIVE:
        for port in ports:
            port.set_link(state)
        swapped.module = Qsfp(serial="another")
        rig.skip(20)
    expect(rig, replugged, DEGRADED, "CRC errors")
    expect(rig, swapped, OK)
    replugged.module = Qsfp(serial="a third")
    rig.reboot(**SLOW)
    rig.expect_health(replugged.name, OK)


def test_a_card_at_its_own_limit_is_degraded_until_it_is_read_cooler(rig):
    port = rig.node.add_hca()
    slot = Slot(port.device).set_temperatures(asic=118)
    rig.start(**SLOW)
    expect(rig, port, OK)
    rig.skip(20)
    expect(rig, port, DEGRADED, "its card is at 118 C, and its limit is 105 C")
    rig.reboot(**SLOW)
    expect(rig, port, DEGRADED)
    put(slot.folder / "hwmon/hwmon3/temp1_input", "")
    rig.skip(30)
    expect(rig, port, DEGRADED, "too hot when last read")
    slot.set_temperatures(asic=100)
    rig.skip(70)
    expect(rig, port, OK)
    rig.restart("--limit", "heat-margin=5", "--modules-interval", "1")
    rig.expect_health(port.name, DEGRADED, "100 C")
    rig.restart("--limit", "heat-margin=off")
    rig.expect_health(port.name, OK)


def test_only_new_pcie_errors_count(rig):
    fatal, nonfatal, old = ports = [rig.node.add_hca(f"mlx5_{number}") for number in range(3)]
    slots = [Slot(port.device) for port in ports]
    slots[2].set_errors(fatal=3, nonfatal=3)
    rig.start(**SLOW)
    slots[0].set_errors(fatal=1)
    slots[1].set_errors(nonfatal=2, correctable=900)
    rig.skip(20)
    expect(rig, fatal, DEGRADED, "its card has had 1 fatal PCIe error")
    expect(rig, nonfatal, OK)
    expect(rig, old, OK)
    assert notices(rig) == [(nonfatal.name, "its card has had 2 non-fatal PCIe errors")]
    slots[0].set_errors(fatal=0)
    rig.reboot(**SLOW)
    expect(rig, fatal, DEGRADED, "1 fatal PCIe error")
    slots[2].set_errors(fatal=4)
    rig.restart("--limit", "fatal-pcie-errors=off")
    rig.expect_node(OK)


def test_cards_that_share_a_halved_uplink_are_degraded_until_it_is_read_whole(rig):
    one, other = (rig.node.add_hca(f"mlx5_{n}", pci=f"0000:4{4 + n}:00.0", rate="200 Gb/sec (4X HDR)")
                  for n in range(2))
    slot = Slot(one.device, switch=(32, 16))
    Slot(other.device, beside=slot)
    slot.train((32, 8))
    rig.start(**SLOW)
    for port in one, other:
        expect(rig, port, DEGRADED, "the PCIe link of 0000:42:00.0 runs at 32 GT/s x8")
    put(slot.functions[1].folder / "current_link_speed", "Unknown")
    rig.skip(20)
    expect(rig, one, DEGRADED, "PCIe link")
    slot.train((32, 8))
    other.set_link(DOWN)
    rig.reboot(**SLOW)
    expect(rig, one, DEGRADED, "PCIe link")
    other.set_link(ACTIVE)
    (slot.functions[0].folder / "max_link_width").unlink()
    rig.restart(**SLOW)
    expect(rig, one, DEGRADED, "PCIe link")
    slot.train(None)
    rig.skip(20)
    rig.expect_node(OK, timeout=0)


def test_errors_left_after_fec_are_judged_and_counted_once_on_all_that_counts_them(rig):
    node = rig.node
    hca, ice = node.add_hca("mlx5_0"), node.add_roce("irdma0", "ice", statistics=["rx_crc_errors.nic"])
    mlx5 = node.add_roce("mlx5_1", statistics=[*MLX5_STATISTICS, *MLX5_BIT_ERRORS])
    bnxt = node.add_roce("bnxt_re0", "bnxt_en")
    hca.add_ipoib()

    def set_errors(count):
        hca.set_statistics(rx_pcs_symbol_err_phy=count)
        ice.fec_blocks = mlx5.fec_blocks = (5, count)
        mlx5.set(rx_pcs_symbol_err_phy=count)
        bnxt.set(rx_pcs_symbol_err=count, rx_fec_uncorrectable_blocks=count)
    set_errors(1000)
    rig.start(**SLOW)
    rig.skip(30)
    rig.expect_node(OK, timeout=0)
    set_errors(801000)
    rig.skip(30)
    rig.restart(**SLOW)
    for port in hca, ice, mlx5, bnxt:
        expect(rig, port, DEGRADED, "800000 " + ("uncorrectable FEC words" if port is ice else "errors left after FEC"))
        rig.expect(port.name, timeout=0, fabPortErrors=801000)
    rig.expect(hca.name, timeout=0, fabPortRecentPostFecErrors=800000)


def test_fec_is_asked_for_again_after_an_error(rig):
    port = rig.node.add_roce("irdma0", "ice")
    port.fec_blocks, rig.node.netlink.fec_error = (36, 37), errno.EBUSY
    rig.start(**SLOW)
    rig.node.netlink.fec_error = None
    rig.expect_row("fabBitTable", port.name, fabBitUncorrectableBlocks=37)
