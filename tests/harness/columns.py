"""Which column should hold which of the hardware's counters, written apart from the daemon's own tables."""
import re

from sim.ports import OPA_COUNTERS

# perfquery's names. The two data counters are halved on the way.
IB_COLUMNS = {
    "PortXmitData": "portXmitData", "PortRcvData": "portRcvData", "PortXmitPkts": "portXmitPkts",
    "PortRcvPkts": "portRcvPkts", "PortMulticastXmitPkts": "portMulticastXmitPkts",
    "PortMulticastRcvPkts": "portMulticastRcvPkts", "PortXmitWait": "portXmitWait",
    "PortRcvConstraintErrors": "portRcvConstraintErrors", "PortRcvSwitchRelayErrors": "portRcvSwitchRelayErrors",
    "PortXmitDiscards": "portXmitDiscards", "PortXmitConstraintErrors": "portXmitConstraintErrors",
    "PortRcvRemotePhysicalErrors": "portRcvRemotePhysicalErrors", "PortRcvErrors": "portRcvErrors",
    "LocalLinkIntegrityErrors": "localLinkIntegrityErrors", "ExcessiveBufferOverrunErrors": "excessiveBufferOverruns",
    "LinkErrorRecoveryCounter": "linkErrorRecovery", "LinkDownedCounter": "linkDowned",
    "SymbolErrorCounter": "mellanoxIfVPISymbolErrorCounter", "VL15Dropped": "fabPortVl15Dropped",
    "PortUnicastXmitPkts": "fabPortUnicastXmitPkts", "PortUnicastRcvPkts": "fabPortUnicastRcvPkts",
}
OMNI_PATH_ONLY = """swPortCongestion portRcvFECN portRcvBECN portXmitTimeCong portXmitWastedBW portXmitWaitData
    portRcvBubble portMarkFECN fmConfigErrors uncorrectableErrors""".split()

# Each different, and each within the width of PortCounters.
NARROW_VALUES = {
    "SymbolErrorCounter": 60001, "LinkErrorRecoveryCounter": 202, "LinkDownedCounter": 103, "PortRcvErrors": 50004,
    "PortRcvRemotePhysicalErrors": 40005, "PortRcvSwitchRelayErrors": 30006, "PortXmitDiscards": 20007,
    "PortXmitConstraintErrors": 208, "PortRcvConstraintErrors": 109, "LocalLinkIntegrityErrors": 10,
    "ExcessiveBufferOverrunErrors": 11, "VL15Dropped": 10012, "PortXmitData": 4000000013, "PortRcvData": 3000000014,
    "PortXmitPkts": 2000000015, "PortRcvPkts": 1000000016, "PortXmitWait": 3500000017,
}
WIDE_TRAFFIC = {
    "PortXmitData": 2**61 + 21, "PortRcvData": 2**60 + 22, "PortXmitPkts": 2**50 + 23, "PortRcvPkts": 2**49 + 24,
    "PortUnicastXmitPkts": 2**48 + 25, "PortUnicastRcvPkts": 2**47 + 26, "PortMulticastXmitPkts": 2**40 + 27,
    "PortMulticastRcvPkts": 2**39 + 28,
}


def ib_cells(counters):
    """What SNMP should show for these counters of an InfiniBand port. None stands for an absent cell."""
    cells = {**dict.fromkeys([*IB_COLUMNS.values(), *OMNI_PATH_ONLY]), "linkQuality": 0}
    for name, column in IB_COLUMNS.items():
        if name in counters:
            cells[column] = counters[name] // (2 if name.endswith("Data") else 1)
    for column in "linkErrorRecovery", "linkDowned":
        cells[column] %= 2**32
    return {**cells, "mellanoxIfVPIPortXmitWait": counters.get("PortXmitWait")}


def diag_fields(output):
    """The fields that perfquery or smpquery printed."""
    fields = re.findall(r"^(\w+):\.*(.*)$", output, re.M)
    return {name: int(value) if value.isdigit() else value for name, value in fields}


OPA_VALUES = {**{name: 2**40 * number + number for number, name in enumerate(OPA_COUNTERS, 1)},
              "linkErrorRecovery": 2**32 - 25, "linkDowned": 26026, "uncorrectableErrors": 27}
# opapmaquery's headings, in the order of the columns.
OPA_HEADINGS = """Xmit Data, Rcv Data, Xmit Pkts, Rcv Pkts, MC Xmt Pkts, MC Rcv Pkts, Xmit Wait, Congestion Discards,
    Rcv FECN, Rcv BECN, Xmit Time Congestion, Xmit Wasted BW, Xmit Wait Data, Rcv Bubble, Mark FECN, Rcv Constraint,
    Rcv Sw Relay Err, Xmit Discards, Xmit Constraint, Rcv Rmt Phys Err, Local Link Integ Err, Rcv Errors,
    Exc. Buffer Overrun, FM Config Errors, Link Error Recovery, Link Downed, Uncorrectable Errors,
    Link Qual Indicator"""


def printed_opa_columns(output):
    return {column: int(re.search(rf"^ +{heading.strip()} +(?:\d+ MB \()?(\d+)", output, re.M)[1])
            for column, heading in zip([*OPA_COUNTERS, "linkQuality"], OPA_HEADINGS.split(","), strict=True)}
