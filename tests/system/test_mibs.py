"""The MIB files: valid, equal to the C tables, and true to the vendors' own."""
import functools
import os
import re
import subprocess

import pytest

from harness import mibs
from harness.paths import BUILD, MIB_PATH, MODULES, SHARED, TOP

FILES = sorted((TOP / "mibs").iterdir())
STANDARD = ("if", "sys", "lldp")
SMI = {**os.environ, "SMIPATH": MIB_PATH}


@functools.cache
def c_columns():
    columns = {}
    for line in subprocess.check_output([BUILD / "tests/dump_tables"], text=True).splitlines():
        name, oid, index_length, kind, key, *labels = line.split()
        columns[name] = {"oid": mibs.arcs(oid), "index": int(index_length), "type": kind, "key": key,
                         "labels": {label: int(number) for label, number in (pair.split("=") for pair in labels)}}
    return columns


# smidump names a convention of another module, and does not give its values.
TRUTH_VALUE = {"basetype": "Enumeration", "true": {"nodetype": "namednumber", "number": "1"},
               "false": {"nodetype": "namednumber", "number": "2"}}


def mib_columns(module):
    namespace = {}
    exec(subprocess.run(["smidump", "-k", "-f", "python", module], env=SMI, capture_output=True).stdout, namespace)
    # smidump leaves these out.
    references = dict(re.findall(r'^(\w+) OBJECT-TYPE\n(?:(?!::=).)*?REFERENCE\s+"(\S+)"',
                                 (TOP / "mibs" / f"{module}.txt").read_text(), re.M | re.S))
    nodes, types = namespace["MIB"]["nodes"], namespace["MIB"].get("typedefs", {})
    types["TruthValue"] = TRUTH_VALUE
    index_lengths = {node["oid"]: len(node["linkage"]) for node in nodes.values() if node["nodetype"] == "row"}
    for name, node in nodes.items():
        if node.get("access") not in (None, "noaccess"):
            assert node["access"] == "readonly"
            syntax = types.get(node["syntax"]["type"].get("name"), node["syntax"]["type"])
            labels = {label: int(item["number"]) for label, item in syntax.items()
                      if isinstance(item, dict) and "number" in item}
            kind = syntax.get("name") or syntax["basetype"]
            yield name, {"oid": mibs.arcs(node["oid"]), "index": index_lengths.get(node["oid"].rpartition(".")[0], 1),
                         "type": "Integer32" if kind in ("Enumeration", "FabIndex") else kind,
                         "key": references.get(name, "-"), "labels": labels}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_smilint_finds_no_error(path):
    result = subprocess.run(["smilint", "-l", "3", path], env=SMI, text=True, capture_output=True)
    assert (result.returncode, result.stdout + result.stderr) == (0, "")
    imported = set(re.findall(r"FROM ([\w-]+)", path.read_text()))
    assert imported <= {"SNMPv2-SMI", "SNMPv2-TC", "SNMPv2-CONF", *(file.stem for file in FILES)}


def test_the_mibs_and_the_c_tables_are_equal():
    documented = {name: column for module in MODULES.split(":") for name, column in mib_columns(module)}
    served = {name: column for name, column in c_columns().items() if not name.startswith(STANDARD)}
    assert documented.keys() == served.keys()
    for name, column in served.items():
        # The keys of what is not a counter are in the decoder, not the table.
        is_counter = column["type"] == "Counter64"
        assert documented[name] == {**column, "key": column["key"] if is_counter or column["key"] != "-"
                                    else documented[name]["key"]}, name
        assert column["key"] != "-" or not (is_counter and name.startswith("fabAmd")), name


def test_the_columns_of_standard_mibs_have_their_numbers():
    served = {name: column["oid"] for name, column in c_columns().items() if name.startswith(STANDARD)}
    assert len(served) == 57 and served == {name: mibs.resolve(name) for name in served}


def test_the_released_roots_stay_where_they_are():
    assert mibs.resolve("fabSnmpdMib") == (*mibs.ROOT, 1) and mibs.resolve("fabAmdNicMib") == (*mibs.ROOT, 2)
    assert mibs.resolve("opaPortStatEntry") == (*mibs.ROOT, 3, 2, 1, 1, 1, 1)
    assert mibs.resolve("mellanoxIfVPIEntry") == (1, 3, 6, 1, 4, 1, 33049, 3, 1, 1, 1)


@pytest.mark.skipif(not (SHARED / "spec").exists(), reason="the vendors' MIB texts are not beside the repository")
@pytest.mark.parametrize("module, entry, count", [("OPA-STAT-MIB", "opaPortStatEntry", 28),
                                                  ("MELLANOX-IF-VPI-MIB", "mellanoxIfVPIEntry", 21)])
def test_the_vendor_modules_keep_the_vendors_names_numbers_and_types(module, entry, count):
    text = " ".join((SHARED / "spec" / f"{module}.txt").read_text().replace("|", " ").split())
    theirs = re.findall(r"(\w+) OBJECT-TYPE SYNTAX (\w+)((?:(?!::=).)*)::= { %s (\d+) }" % entry, text)
    assert len(theirs) == count
    for name, kind, body, number in theirs:
        column = c_columns()[name]
        labels = re.findall(r"(\w+) ?\((\d+)\)", body.partition("MAX-ACCESS")[0].replace("very_good", "veryGood"))
        assert (column["oid"][-1], column["type"]) == (int(number), kind.replace("INTEGER", "Integer32"))
        assert column["labels"] == {label: int(value) for label, value in labels}
