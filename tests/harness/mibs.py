"""Descriptors and their OIDs, as net-snmp reads them from mibs/."""
import functools
import re
import subprocess

from .paths import MIB_PATH, MODULES

ROOT = (1, 3, 6, 1, 4, 1, 8072, 9999, 9999, 199)

# Debian has no IF-MIB, so these come from RFC 2863.
IF_ENTRY, IF_X_ENTRY = (1, 3, 6, 1, 2, 1, 2, 2, 1), (1, 3, 6, 1, 2, 1, 31, 1, 1, 1)
IF_COLUMNS = """ifIndex ifDescr ifType ifMtu ifSpeed ifPhysAddress ifAdminStatus ifOperStatus ifLastChange ifInOctets
    ifInUcastPkts ifInNUcastPkts ifInDiscards ifInErrors ifInUnknownProtos ifOutOctets ifOutUcastPkts ifOutNUcastPkts
    ifOutDiscards ifOutErrors ifOutQLen ifSpecific""".split()
IF_X_COLUMNS = """ifName ifInMulticastPkts ifInBroadcastPkts ifOutMulticastPkts ifOutBroadcastPkts ifHCInOctets
    ifHCInUcastPkts ifHCInMulticastPkts ifHCInBroadcastPkts ifHCOutOctets ifHCOutUcastPkts ifHCOutMulticastPkts
    ifHCOutBroadcastPkts ifLinkUpDownTrapEnable ifHighSpeed ifPromiscuousMode ifConnectorPresent ifAlias
    ifCounterDiscontinuityTime""".split()
# From RFC 3418, and IEEE 802.1AB.
SYSTEM, LLDP = (1, 3, 6, 1, 2, 1, 1), (1, 0, 8802, 1, 1, 2, 1)
STANDARD = {
    IF_ENTRY: IF_COLUMNS, IF_X_ENTRY: IF_X_COLUMNS, IF_ENTRY[:-2]: ["ifNumber", "ifTable"],
    SYSTEM: "sysDescr sysObjectID sysUpTime sysContact sysName sysLocation sysServices".split(),
    (*LLDP, 3): """lldpLocChassisIdSubtype lldpLocChassisId lldpLocSysName lldpLocSysDesc lldpLocSysCapSupported
        lldpLocSysCapEnabled lldpLocPortTable""".split(),
    (*LLDP, 3, 7, 1): "lldpLocPortNum lldpLocPortIdSubtype lldpLocPortId".split(),
    (*LLDP, 4): ["lldpRemTable"],
    (*LLDP, 4, 1, 1): """lldpRemTimeMark lldpRemLocalPortNum lldpRemIndex lldpRemChassisIdSubtype lldpRemChassisId
        lldpRemPortIdSubtype lldpRemPortId lldpRemPortDesc lldpRemSysName lldpRemSysDesc""".split(),
}

OK, UNUSED, UNKNOWN, DEGRADED, DOWN, MISSING = range(1, 7)
COLLECTOR_OK, NO_HARDWARE, FAILING, STARTING = range(1, 5)
ANSWERING, OUT_OF_REACH, DEAD, NOT_ASKED = range(1, 5)
FROM_NOWHERE, FROM_MAD, FROM_SYSFS, FROM_ETHTOOL, FROM_NICCTL = range(1, 6)


def arcs(text):
    return tuple(int(arc) for arc in text.strip(".").split("."))


def dotted(oid):
    return "." + ".".join(map(str, oid))


@functools.cache
def oids():
    listing = subprocess.run(["snmptranslate", "-M", MIB_PATH, "-m", MODULES, "-Tz"], check=True, text=True,
                             capture_output=True).stdout
    found = {name: arcs(oid) for name, oid in re.findall(r'"(\S+)"\s+"([\d.]+)"', listing)}
    found.update(ifXTable=IF_X_ENTRY[:-1])
    for entry, columns in STANDARD.items():
        found.update({name: (*entry, number) for number, name in enumerate(columns, 1)})
    return found


@functools.cache
def names():
    return {oid: name for name, oid in oids().items()}


def resolve(name):
    """The OID of "fabHealth.0", or of an OID."""
    if isinstance(name, tuple):
        return name
    descriptor, _, index = name.partition(".")
    return oids()[descriptor] + (arcs(index) if index else ())
