"""Every numeric OID under nms/ is one that the MIBs define, and is the one that a descriptor beside it names."""
import functools
import re

import pytest
import yaml

from harness import mibs
from harness.paths import TOP

# The second group is a placeholder for an index, such as Zabbix's .{#SNMPINDEX}.
OID = re.compile(r"(?<![\w.])\.?(1\.3(?:\.\d+){3,})(\.[{$])?")
NAME = r"(?:[A-Z][\w-]*::)?([a-z]\w*)"
NAME_BEFORE = re.compile(rf"""\b{NAME}(?:\.0)?['"`]?\s*(?:=>|[=:,(|])?\s*['"`\[]*$""")
NAME_AFTER = re.compile(rf"""['"`,;\]]*\s*(?:#|//|\()\s*{NAME}\b""")
# The keys that name the object of a YAML mapping: snmp_exporter's, and the first word of Zabbix's description.
NAMING_KEYS, OID_KEYS = ("name", "labelname", "description"), ("oid", "snmp_oid")


def read_text_files():
    contents = {str(path.relative_to(TOP)): path.read_bytes() for path in (TOP / "nms").rglob("*") if path.is_file()}
    return {name: data.decode() for name, data in sorted(contents.items()) if b"\0" not in data}


def with_root(text):
    """Writes the root out, wherever a file refers to its one definition."""
    root = re.search(r"(?:FABRIC.OID}'\n +value: |const ROOT = '\.)([\d.]+)", text)
    return re.sub(r"\{\$FABRIC.OID}(?=\.)|\{#OID}(?=\.)", root[1], text).replace(
        "self::ROOT . '", f"'.{root[1]}") if root else text


SOURCES = read_text_files()
FILES = {name: with_root(text) for name, text in SOURCES.items()}


@functools.cache
def unreadable():
    """The descriptors of tables, entries and the indexes that have no instances."""
    text = "".join(path.read_text() for path in (TOP / "mibs").glob("*.txt"))
    objects = re.findall(r"^(\w+) OBJECT-TYPE$.*?MAX-ACCESS\s+(\S+)", text, re.M | re.S)
    return {name for name, access in objects if access == "not-accessible"}


@functools.cache
def branches():
    return {oid[:length] for oid in mibs.names() for length in range(len(oid))}


def is_column(oid):
    return oid[:-1] in (mibs.IF_ENTRY, mibs.IF_X_ENTRY) or mibs.names().get(oid[:-1], "").endswith("Entry")


def looks_like_descriptor(word):
    """A misspelt one counts too."""
    return bool(re.match(r"(fab|if|mellanox|opa)[A-Z]", word) or word in mibs.oids() and word != word.lower())


def identify(match):
    """The descriptor of a match of OID, and what is wrong with it, if anything."""
    oid = mibs.arcs(match[1])
    known = next(oid[:length] for length in range(len(oid), 0, -1) if oid[:length] in mibs.names())
    name, instance, has_placeholder = mibs.names()[known], oid[len(known):], bool(match[2])
    if known in branches():
        return name, "is not in the MIBs" if instance or has_placeholder else None
    if name in unreadable():
        return name, "cannot be read"
    if is_column(known):
        return name, "is a column with a scalar's instance" if instance == (0,) else None
    return name, "is a scalar with an index" if instance not in ((), (0,)) or has_placeholder else None


def mappings(node):
    if isinstance(node, dict):
        yield node
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from mappings(child)


def mentions(text, is_yaml):
    """Yields each match of OID with the words that stand beside it. In YAML it may come twice."""
    for line in text.splitlines():
        for match in OID.finditer(line):
            beside = NAME_BEFORE.search(line[:match.start()]), NAME_AFTER.match(line[match.end():])
            yield match, [found[1] for found in beside if found]
    for mapping in mappings(yaml.load(text, yaml.CSafeLoader) if is_yaml else None):
        matches = [match for key in OID_KEYS for match in OID.finditer(str(mapping.get(key, "")))]
        if len(matches) == 1:
            beside = (re.match(NAME, str(mapping.get(key, ""))) for key in NAMING_KEYS)
            yield matches[0], [found[1] for found in beside if found]


def faults(text, is_yaml):
    found = set()
    for match, words in mentions(text, is_yaml):
        name, fault = identify(match)
        if fault:
            found.add(f"{match[1]} {fault}")
        else:
            found.update(f"{match[1]} is {name}, not {word}" for word in words
                         if looks_like_descriptor(word) and word != name)
    return sorted(found)


def is_yaml(path):
    return path.endswith((".yml", ".yaml"))


@pytest.mark.parametrize("path", [path for path, text in FILES.items() if OID.search(text)])
def test_oids_agree_with_the_mibs(path):
    assert faults(FILES[path], is_yaml(path)) == []


@pytest.mark.parametrize("system", ["librenms", "prometheus", "zabbix"])
def test_each_system_has_oids_with_descriptors_to_check(system):
    named = {word for path, text in FILES.items() if path.startswith(f"nms/{system}/")
             for _, words in mentions(text, is_yaml(path)) for word in words}
    assert {"fabHealth", "fabPortErrors", "fabRoceCnpsSent", "portXmitWait"} <= named


def test_the_root_stands_once_in_each_template_and_once_for_librenms():
    counts = {path: text.count(str(mibs.ROOT[6])) for path, text in SOURCES.items() if "prometheus" not in path}
    assert {path: count for path, count in counts.items() if count} == {
        "nms/librenms/includes/fabric-snmpd/Discovery.php": 1,
        "nms/zabbix/fabric-by-snmp.yaml": 1, "nms/zabbix/fabric-subnet-by-snmp.yaml": 1}


@pytest.mark.parametrize("text, fault", [
    ("snmp_oid: ROOT.1.3.1.99.{#SNMPINDEX}", "is not in the MIBs"),
    ("snmp_oid: ROOT.1.3.1.{#SNMPINDEX}", "is not in the MIBs"),
    ("snmp_oid: discovery[{#A},ROOT.1.3.1.2,{#B},ROOT.7.3.1.2]", "is not in the MIBs"),
    ("oid: 1.3.6.1.2.1.31.1.1.1.20", "is not in the MIBs"),
    ("oid: 1.3.6.1.4.1.10222.2", "is not in the MIBs"),
    ("oid: 1.3.7.1.4.1.8072", "is not in the MIBs"),
    ("snmp_oid: discovery[{#A},ROOT.1.3.1.1]", "cannot be read"),
    ("snmp_oid: ROOT.1.3.1.3.0", "is a column with a scalar's instance"),
    ("snmp_oid: ROOT.1.1.1.{#SNMPINDEX}", "is a scalar with an index"),
    ("snmp_oid: ROOT.1.1.1.1", "is a scalar with an index"),
    ("php: |\n  'fabPortHealth' => '.ROOT.1.3.1.4',", "is fabPortHealthReason, not fabPortHealth"),
    ("oid: 1.3.6.1.2.1.31.1.1.1.6  # IF-MIB::ifHCOutOctets", "is ifHCInOctets, not ifHCOutOctets"),
    ("- name: fabPortHelth\n  oid: ROOT.1.3.1.3", "is fabPortHealth, not fabPortHelth"),
    ("snmp_oid: ROOT.3.2.1.1.1.1.2.{#I}\ndescription: portXmitData. Flits.", "is portRcvData, not portXmitData"),
])
def test_a_wrong_oid_is_caught(text, fault):
    [found] = faults(text.replace("ROOT", mibs.dotted(mibs.ROOT)[1:]), is_yaml=True)
    assert found.endswith(fault)
