"""Where things are. FABRIC_BUILD names the build under test."""
import os
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("FABRIC_BUILD", TOP / "build")).resolve()
DAEMON = BUILD / "fabric-snmpd"
SHIM = BUILD / "tests/libshim.so"
CLOCK_SHIM = BUILD / "tests/libclock_shim.so"
VERBS_SHIM = BUILD / "tests/libverbs_shim.so"
LONG_MAD_SHIM = BUILD / "tests/liblong_mad_shim.so"
MIB_PATH = f"{TOP / 'mibs'}:{TOP / 'build/base-mibs'}"
MODULES = "FABRIC-SNMPD-MIB:FABRIC-AMD-NIC-MIB:OPA-STAT-MIB:MELLANOX-IF-VPI-MIB"
SHARED = TOP.parent / "shared"

os.environ["PATH"] += ":/usr/sbin:/sbin"
