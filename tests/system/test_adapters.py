"""The card behind each port, and its PCIe links."""
import re
import subprocess

from harness import mibs
from harness.rig import DETAILS
from harness.waiting import eventually, has
from sim.files import put, put_all
from sim.pci import Slot
from sim.ports import ACTIVE, DOWN


def expect(rig, port, **expected):
    rig.expect_row("fabAdapterTable", port.name, **{f"fabAdapter{name}": value for name, value in expected.items()})


def test_the_card_and_its_link_equal_what_lspci_reads(rig):
    port = rig.node.add_hca(pci="0000:3b:00.0")
    model = ("NVIDIA ConnectX-7 HHHL Adapter card, 400GbE / NDR IB (default mode), Single-port OSFP, PCIe 5.0 x16, "
             "Crypto Disabled, Secure Boot Enabled")
    slot = Slot(port.device, slot=(16, 16)).set_vpd(model).set_temperatures(asic=58.5, Module0=41)
    slot.train((8, 4))
    slot.set_errors(correctable=12, nonfatal=2, fatal=1)
    rig.start(*DETAILS, environment={"FAKE_OPENS": "/vpd"})
    card, root = (subprocess.check_output(rig.node.command("lspci", "-vv", "-s", address), text=True)
                  for address in ("3b:00.0", "00:01.0"))

    def mode(printed, register):
        speed, width = re.search(rf"{register}:.*Speed (\d+)GT/s.*Width x(\d+)", printed).groups()
        return int(speed) * 1000, int(width)
    assert "Root Port" in root and "secondary=3b" in root and "checksum good" in card
    modes = {"": mode(card, "LnkSta"), "Card": mode(card, "LnkCap"),
             "Best": tuple(map(min, mode(card, "LnkCap"), mode(root, "LnkCap")))}
    assert len(set(modes.values())) == 3
    expect(rig, port, **{f"Pcie{which}{what}": value for which, pair in modes.items()
                         for what, value in zip(("Speed", "Width"), pair)},
           Model=re.search(r"Product Name: (.*)", card)[1], Part=re.search(r"Part number: (\S+)", card)[1],
           Serial=re.search(r"Serial number: (\S+)", card)[1], NumaNode=int(re.search(r"NUMA node: (\d)", card)[1]),
           PcieAddress="0000:3b:00.0", Firmware="28.39.1002", BoardId="MT_0000000838", Temperature=58500,
           TemperatureLimit=105000, AerCorrectable=12, AerNonFatal=2, AerFatal=1)
    rig.expect_row("fabModuleTable", port.name, fabModuleTemperature=41000, fabModuleSerial=None, fabModuleAlarm="")
    slot.set_temperatures(asic=-5)
    slot.set_errors(correctable=3)
    expect(rig, port, Temperature=-5000, AerCorrectable=15)
    assert (rig.node.root / "opens").read_text().count("3b:00.0/vpd") == 1


def test_only_a_link_below_both_its_ends_and_the_ports_rate_is_degraded(rig):
    node = rig.node
    narrow, lesser_slot, behind_a_switch, emulated = (node.add_hca(f"mlx5_{n}", pci=f"0000:{n + 2}4:00.0")
                                                      for n in range(4))
    roomy = node.add_hca("mlx5_4", pci="0000:64:00.0", rate="100 Gb/sec (4X EDR)")
    one, other = (node.add_roce(f"mlx5_{n}", pci=f"0000:74:00.{n - 5}", speed=200000) for n in (5, 6))
    guests_vf = node.add_hca("mlx5_7", pci="0000:84:00.0")
    slots = {port: Slot(port.device) for port in (narrow, roomy, one, guests_vf)}
    slots[emulated] = Slot(emulated.device, bridge_vendor=0x1B36)
    for port, slot in slots.items():
        slot.train((32, 8) if port is one else (32, 4))
    put(guests_vf.device.parent / "device", "0x101e")
    Slot(lesser_slot.device, slot=(16, 8))
    Slot(behind_a_switch.device, switch=(32, 16)).train((2.5, 16))
    put(roomy.device.folder / "board_id", "MT_0000000223")
    rig.start(*DETAILS)
    rig.expect_health(narrow.name, mibs.DEGRADED,
                      "the PCIe link of 0000:24:00.0 runs at 32 GT/s x4, though both ends allow 32 GT/s x16; if")
    rig.expect_health(behind_a_switch.name, mibs.DEGRADED, "link of 0000:42:00.0 runs at 2.5 GT/s x16")
    rig.expect_health(one.name, mibs.DEGRADED, "32 GT/s x8")
    for port in lesser_slot, roomy, emulated, guests_vf:
        rig.expect_health(port.name, mibs.OK, timeout=0)
    expect(rig, lesser_slot, PcieWidth=8, PcieBestWidth=8, PcieCardWidth=16, PcieCardSpeed=32000)
    expect(rig, guests_vf, PcieWidth=None)
    other.set_link(DOWN)
    rig.expect_health(one.name, mibs.OK)

    assert rig.forget("mlx5_0").returncode == 0
    rig.reboot(*DETAILS)
    rig.expect_health(narrow.name, mibs.OK, timeout=0)
    slots[narrow].train((32, 2))
    rig.expect_health(narrow.name, mibs.DEGRADED, "x2")
    rig.restart("--limit", "pcie-percent=off")
    rig.expect_health(narrow.name, mibs.OK)
    put(node.root / "class/dmi/id/sys_vendor", "Microsoft Corporation")
    put(node.root / "class/dmi/id/product_name", "Virtual Machine")
    rig.restart()
    rig.expect_health(behind_a_switch.name, mibs.OK)


def test_a_speed_that_was_lowered_while_the_port_was_down_raises_no_alarm(rig):
    port = rig.node.add_hca(state=DOWN)
    slot = Slot(port.device)
    slot.train((2.5, 16))
    rig.start()
    expect(rig, port, PcieSpeed=2500)
    slot.train(None)
    port.set_link(ACTIVE)
    rig.expect_health(port.name, mibs.OK)
    assert rig.daemon.log("degraded") == []


def test_other_drivers_and_odd_files_give_what_they_have(rig):
    hfi, old, card = rig.node.add_hfi(), rig.node.add_hca(), rig.nicctl.add_card()
    put_all(hfi.device.folder, {"tempsense": "49.25 0.00 105.00 115.00 0 0 0", "serial": "0x0076a3b1",
                                "board_id": "Cornelis Omni-Path Host Fabric Interface Adapter 100 Series"})
    slot = Slot(old.device)
    put_all(slot.folder, {"numa_node": -1, "current_link_speed": "8 GT/s", "vpd": b"\xff" * 64,
                          "hwmon/hwmon0/temp1_input": "N/A", "aer_dev_fatal": ""})
    put_all(slot.functions[0].folder, {"max_link_speed": "Unknown", "max_link_width": 0})
    rig.nicctl.publish()
    rig.start(*DETAILS, environment={"FAKE_OPENS": "temp1_input"})
    expect(rig, hfi, Temperature=49250, TemperatureLimit=115000, Serial="0x0076a3b1", BoardId=None, PcieSpeed=None,
           Model="Cornelis Omni-Path Host Fabric Interface Adapter 100 Series", AerCorrectable=None)
    expect(rig, old, Model="MT4129", Serial=None, NumaNode=None, Temperature=None, PcieSpeed=8000, PcieBestSpeed=None,
           AerCorrectable=0, AerFatal=None)
    eventually(lambda: has(rig.row("fabAdapterTable", card.port_name), fabAdapterModel=card.product,
                           fabAdapterSerial=f"FPL{card.serial:08}", fabAdapterFirmware="1.117.1-a-7"))
    rig.rounds(count=7)
    assert len((rig.node.root / "opens").read_text().splitlines()) <= 5
    rig.expect_node(mibs.OK)


def test_a_slow_reply_does_not_let_an_idle_cards_pcie_speed_be_judged(rig):
    port = rig.node.add_hca(state=DOWN)
    slot = Slot(port.device)
    slot.train((2.5, 16))
    rig.start()
    rig.settle()
    port.misbehave = lambda request, reply: [(0.3, reply)]
    slot.train(None)
    port.set_link(ACTIVE)
    rig.expect_health(port.name, mibs.OK)
    assert rig.daemon.log("degraded") == []
