"""A node's whole walk as lines of text, without what depends on the time or the version."""
import re

from . import mibs
from .waiting import eventually

TIMES = re.compile(r"fabVersion|fabPortSince|fabBitWindow|fabCollector(?!Name|State)|"
                   r".*(Age|LastChange|DiscontinuityTime)$")


def lines(rig):
    found = []
    for tree in mibs.ROOT, "mellanoxIfVPITable", "ifTable", "ifXTable":
        for oid, kind, value in rig.snmpd.run("snmpbulkwalk", tree, options=["-Cr50"]):
            column = next(oid[:length] for length in range(len(oid), 0, -1) if oid[:length] in mibs.names())
            name = mibs.names()[column]
            is_the_hosts = name.startswith("if") and oid[-1] < 2**30
            if kind not in ("error", "TimeTicks") and not is_the_hosts and not TIMES.match(name):
                found.append(f"{name}{mibs.dotted(oid[len(column):])} = {ascii(value)}")
    return found


def settled(rig):
    """For hardware whose counters stand still, and a daemon with intervals of a second."""
    rig.rounds(count=8)
    walks = []
    return eventually(lambda: walks.append(lines(rig)) or walks[-1:] == walks[-2:-1] and walks[-1], 60, pause=1.5)
