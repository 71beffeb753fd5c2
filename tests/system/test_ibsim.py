"""InfiniBand on ibsim with opensm, against what perfquery and smpquery say of the same port."""
import os
import re
import subprocess
from pathlib import Path

import pytest

from harness.columns import IB_COLUMNS, NARROW_VALUES, WIDE_TRAFFIC, diag_fields, ib_cells
from harness.mibs import FROM_MAD
from harness.daemon import HUNG_S
from harness.paths import DAEMON
from harness.rig import FAST
from harness.waiting import eventually, has

NET = """switchguid=0x0002c90300001000
Switch 8 "sw1"
[1] "h1"[1] # "h1" lid 0 4x{speed}

caguid=0x0002c90300000100
Hca 1 "h1"
[1] "sw1"[1] # lid 0 lmc 0 "sw1" lid 0 4x{speed}
"""


class Simulator:
    def __init__(self, folder, speed):
        self.folder = folder
        (folder / "net").write_text(NET.format(speed=speed))
        self.environment = {"IBSIM_SOCKNAME": folder.name, "SIM_HOST": "h1", "OSM_CACHE_DIR": str(folder),
                            "OSM_TMP_DIR": str(folder),
                            "LD_PRELOAD": str(next(Path("/usr/lib").glob("**/umad2sim/libumad2sim.so")))}
        with open(folder / "sim.log", "w") as log:
            self.process = subprocess.Popen(["stdbuf", "-oL", "ibsim", "-s", "net"], cwd=folder, stdin=subprocess.PIPE,
                                            stdout=log, stderr=log, env={**os.environ, "IBSIM_SOCKNAME": folder.name})

    def wait_for(self, text, count=1):
        eventually(lambda: (self.folder / "sim.log").read_text().count(text) >= count)

    def run(self, *command):
        return subprocess.run(command, cwd=self.folder, env={**os.environ, **self.environment}, text=True, check=True,
                              capture_output=True, timeout=HUNG_S).stdout

    def set_counters(self):
        lines = [f"PortCounters.{name}={value}" for name, value in NARROW_VALUES.items()]
        lines += [f"PortCountersExtended.{name.replace('Multicast', 'MultiCast')}={value}"
                  for name, value in WIDE_TRAFFIC.items()]
        self.process.stdin.write("".join(f'PerformanceSet "h1"[1] {line}\n' for line in lines).encode())
        self.process.stdin.flush()
        self.wait_for("has been set to", len(lines))


@pytest.fixture(params=["QDR", "HDR"])
def ibsim(rig, request):
    simulator = Simulator(rig.folder, request.param)
    try:
        simulator.wait_for("sim>")
        simulator.run("opensm", "-o", "-F", "/dev/null", "-f", rig.folder / "osm.log", "--dump_files_dir", rig.folder)
        yield simulator
    finally:
        simulator.process.kill()
        simulator.process.wait()


def admin_speed(info):
    lanes = max(map(int, re.findall(r"(\d+)X", info["LinkWidthEnabled"])))
    enabled = f"{info['LinkSpeedEnabled']} {info.get('LinkSpeedExtEnabled', '')}"
    fastest = max(map(float, re.findall(r"([\d.]+) Gbps", enabled)))
    return lanes * {53.125: 50000, 25.78125: 25000, 14.0625: 14000, 10.0: 10000}[fastest]


def test_every_column_equals_what_the_infiniband_tools_give(rig, ibsim):
    ibsim.set_counters()
    counters = {**diag_fields(ibsim.run("perfquery")), **diag_fields(ibsim.run("perfquery", "-x"))}
    info = diag_fields(ibsim.run("smpquery", "-D", "portinfo", "0", "1"))
    node = diag_fields(ibsim.run("smpquery", "-D", "nodeinfo", "0"))
    assert len({counters[name] for name in IB_COLUMNS}) == len(IB_COLUMNS) and counters["PortXmitData"] > 2**60
    assert (info["LinkState"], info["PhysLinkState"]) == ("Active", "LinkUp")

    rig.snmpd.start()
    # ibsim would count the SMPs to the far end as traffic.
    rig.spawn([DAEMON, *rig.flags(), *FAST, "--no-far-end"], environment=ibsim.environment, cwd=rig.folder)
    rig.wait_until_served()
    rig.rounds()

    def grouped(number):
        return ":".join(re.findall("....", number[2:]))
    row = rig.port("ibsim0/1")
    has(row, **ib_cells(counters), fabPortCounterSource=FROM_MAD, fabPortLid=info["Lid"], fabPortSmLid=info["SMLid"],
        mellanoxIfVPIIndex=row["index"], mellanoxIfVPIIbPortPhysicalState=5, mellanoxIfVPIIbPortLogicalState=4,
        mellanoxIfVPIIbPortGuid=grouped(node["PortGuid"]), mellanoxIfVPISubnetPrefix=grouped(info["GidPrefix"]),
        mellanoxIfVPIPortAdminSpeed=admin_speed(info), mellanoxIfVPISubnetName="", mellanoxIfVPIIbLocalIdentifier=0,
        ifMtu=info["NeighborMTU"])
    for table in "opaPortStatTable", "mellanoxIfVPITable":
        assert rig.snmpd.walk(table, tool="snmpwalk") == rig.snmpd.walk(table)

    ibsim.run("perfquery", "-R")
    rig.rounds(count=5)
    assert diag_fields(ibsim.run("perfquery"))["SymbolErrorCounter"] == 0
    rig.expect("ibsim0/1", **ib_cells(counters))
