"""mstreg, which we did not write, decodes the fake firmware's registers to the values that the daemon serves."""
import re
import struct
import subprocess

from harness.paths import TOP
from harness.rig import DETAILS
from harness.waiting import eventually, has
from sim import nvidia, umad
from sim.modules import Cmis

ROOT = TOP / "build/mstflint"
CONFIG_SPACE, QUANTUM, CONNECTX_7 = 0x50, 0x24D, 0x218


def humour_mstreg(firmware, chip):
    """Before any register it looks at the chip's memory, and tries the Set form. The daemon does neither."""
    answer = firmware.answer

    def word(address):
        return {0xF0014: chip, 0x100000 if chip == QUANTUM else 0: 0x01200000}.get(
            address, 0xFFFFFFFF if 0x200000 <= address < 0x200300 else 0)

    def humour(request):
        if request.attribute == CONFIG_SPACE:
            start = request.modifier >> 24 << 16 | request.modifier & 0xFFFF
            return request.reply(struct.pack(">56I", *(word(start + 4 * i) for i in range(56))), offset=32)
        return request.reply(status=0x0C) if request.method == umad.SET else answer(request)
    firmware.answer = humour


def mstreg(rig, lid, register, **indexes):
    libraries, = ROOT.glob("usr/lib/*-linux-gnu")
    loader, = libraries.glob("ld-linux*")
    shim, *command = rig.node.command(loader, "--library-path", f"{libraries}:{libraries}/mstflint",
                                      ROOT / "usr/bin/mstreg",
                                      "-d", f"lid-{lid}", "--reg_name", register, "--get",
                                      *["--indexes",
                                        ",".join(f"{name}={value}" for name, value in indexes.items())] * bool(indexes))
    overlay = f'mount -t overlay none -o "lowerdir={ROOT}/usr/share:/usr/share" /usr/share && exec "$@"'
    result = subprocess.run(["unshare", "--map-root-user", "--mount", "sh", "-c", overlay, "sh", shim, *command],
                            text=True, capture_output=True)
    assert result.returncode == 0, result.stdout + result.stderr
    fields = {}
    for name, value in re.findall(r"^(\S+) +\| (0x\w+)", result.stdout, re.M):
        fields.setdefault(name, int(value, 16))
    return fields


def text(fields, name):
    words = [value for key, value in fields.items() if re.fullmatch(rf"{name}\[\d+\]", key)]
    return struct.pack(f">{len(words)}I", *words).rstrip(b"\0 ").decode()


def test_a_switch(rig, watcher):
    fabric = watcher.fabric
    fabric.modules["leaf2", 3] = Cmis(bias_factor=2, metres=30)
    fabric.firmware["leaf2"].slow_fans = {2}
    watcher.start(*DETAILS, "--nvidia-registers")
    chassis, fans, module, lanes = (eventually(lambda: watcher.table("leaf2", f"fab{name}Table"))
                                    for name in ("Adapter", "Fan", "Module", "Light"))
    rig.daemon.stop()
    assert rig.node.violations == []
    humour_mstreg(fabric.firmware["leaf2"], QUANTUM)

    def read(register, **indexes):
        return mstreg(rig, fabric.lids["leaf2"], register, **indexes)
    product, sensor = read("MSGI"), read("MTMP", sensor_index=0, slot_index=0, asic_index=0, ig=0, i=0)
    has(chassis[1], fabAdapterSerial=text(product, "serial_number"), fabAdapterPart=text(product, "part_number"),
        fabAdapterModel=text(product, "product_name"), fabAdapterTemperature=125 * sensor["temperature"],
        fabAdapterTemperatureLimit=125 * sensor["temperature_threshold_hi"])
    present, slow = read("MFCR")["tacho_active"], read("FORE")["fan_under_limit"]
    assert fans == {fan + 1: {"fabFanSpeed": read("MFSM", tacho=fan)["rpm"], "fabFanState": 1 + (slow >> fan & 1)}
                    for fan in range(16) if present >> fan & 1}
    cable = read("PDDR", local_port=3, pnat=1, lp_msb=0, port_type=0, plane_ind=0, page_select=3, group_opcode=0)
    factor = 2 << cable["tx_bias_scaling_factor"]
    assert (cable["cable_type"], cable["cable_identifier"], cable["cable_length"], factor) == (1, 8, 0x40 | 30, 4)
    has(module[3], fabModuleVendor=text(cable, "vendor_name"), fabModulePart=text(cable, "vendor_pn"),
        fabModuleSerial=text(cable, "vendor_sn"), fabModuleTemperature=cable["temperature"] * 1000 / 256,
        fabModuleVoltage=cable["voltage"] / 10, fabModuleForm="OSFP", fabModuleLength=3000,
        fabModuleTemperatureHighAlarm=cable["temperature_high_th"] * 1000 / 256,
        fabModuleVoltageLowAlarm=cable["voltage_low_th"] / 10, fabModuleBiasHighAlarm=factor * cable["tx_bias_high_th"])
    assert [row["fabLightBias"] for row in lanes.values()] == [factor * cable[f"tx_bias_lane{n}"] for n in range(4)]
    rig.node.violations.clear()


def test_a_card(rig):
    port = rig.node.add_hca()
    port.module = Cmis()
    rig.start("--nvidia-registers")
    ours, sent = rig.row("fabModuleTable", port.name), [request.mad[36:48]
                                                        for request in port.firmware.asked(nvidia.MCIA)]
    rig.daemon.stop()
    assert rig.node.violations == []
    humour_mstreg(port.firmware, CONNECTX_7)
    mapping = mstreg(rig, port.lid, "PMLP", local_port=1, lp_msb=0, plane_ind=0)
    assert (mapping["width"], mapping["module_0"]) == (4, nvidia.MODULE_NUMBER)
    page = mstreg(rig, port.lid, "MCIA", module=mapping["module_0"], slot_index=0, i2c_device_address=0x50,
                  page_number=0,
                  device_address=128, bank_number=0, size=48)
    assert port.firmware.asked(nvidia.MCIA)[-1].mad[36:48] in sent and page["status"] == 0
    assert text(page, "dword")[1:].split()[0] == ours["fabModuleVendor"]
    rig.node.violations.clear()
