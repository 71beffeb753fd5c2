"""What the packages hold and need, and that the man page keeps up with --help."""
import os
import re
import shutil

import pytest

from harness.paths import DAEMON, TOP
from tools import files_in, run

DATA = "/usr/share/fabric-snmpd"
ESSENTIALS = {"/usr/sbin/fabric-snmpd", "/usr/lib/systemd/system/fabric-snmpd.service", "/etc/default/fabric-snmpd",
              "/usr/share/bash-completion/completions/fabric-snmpd", f"{DATA}/examples/snmpd.conf",
              "/usr/share/snmp/mibs/FABRIC-SNMPD-MIB.txt", "/usr/share/doc/fabric-snmpd/docs/install.md"}


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]+", text))


@pytest.fixture(params=["deb", "rpm"])
def contents(request, unpacked, rpm):
    return files_in(unpacked) if request.param == "deb" else set(run("rpm", "--query", "--list", rpm).split("\n"))


def test_lintian_finds_no_error_or_warning(deb):
    run("lintian", "--fail-on", "error,warning", deb)


def test_a_package_holds_everything(contents):
    nms = {f"{DATA}/{path}" for path in run("git", "ls-files", "nms", cwd=TOP).splitlines()}
    assert ESSENTIALS | nms <= contents
    assert {path.name for path in (TOP / "mibs").iterdir()} <= {os.path.basename(path) for path in contents}
    assert any(path.startswith("/usr/share/man/man8/fabric-snmpd.8") for path in contents)


def test_a_package_puts_only_our_own_modules_where_net_snmp_looks(contents):
    assert [path for path in contents if "/snmp/" in path and "/usr/share/snmp/mibs/FABRIC-" not in path] == []
    assert {os.path.dirname(path) for path in contents if "/ICS-" in path} == {f"{DATA}/mibs/stand-ins"}


def test_the_documented_search_path_lets_a_vendors_module_win(unpacked, tmp_path):
    option = re.search(r"-M (-/usr/share/fabric-snmpd\S+)", (TOP / "docs/snmpd.md").read_text())[1]
    own_mibs = shutil.copytree(TOP / "build/base-mibs", tmp_path / ".snmp/mibs")

    def opa_root():
        return run("snmptranslate", "-M", option.replace("/usr", f"{unpacked}/usr"), "-m", "OPA-STAT-MIB", "-On",
                   "OPA-STAT-MIB::opaStatMib", env={"HOME": str(tmp_path), "PATH": os.environ["PATH"]}).strip()
    assert opa_root() == ".1.3.6.1.4.1.8072.9999.9999.199.3.2"
    (own_mibs / "ICS-MASTER-MIB").write_text(
        "ICS-MASTER-MIB DEFINITIONS ::= BEGIN\nicsSwitch OBJECT IDENTIFIER ::= { iso 3 99 }\nEND\n")
    assert opa_root() == ".1.3.99.2"


def test_the_deb_depends_on_snmpd_and_its_libraries(deb):
    names = {item.split()[0] for item in run("dpkg-deb", "--field", deb, "Depends").split(",")}
    for stem in "snmpd", "libsnmp", "libjson-c", "libibumad", "libibmad", "libsystemd", "libcap", "libmnl":
        assert any(name.startswith(stem) for name in names), names


def test_the_rpm_requires_snmpd_and_every_library_that_is_linked_or_loaded(rpm):
    linked = set(re.findall(r"NEEDED +(\S+)", run("objdump", "--private-headers", DAEMON)))
    required = {line.split("(")[0] for line in run("rpm", "--query", "--requires", rpm).splitlines()}
    loaded = set(re.findall(r"^lib(?:netsnmp|systemd)\w*\.so\.\d+$", run("strings", DAEMON), re.M))
    assert len(linked) > 1 and len(loaded) == 3 and linked | loaded | {"net-snmp"} <= required
    assert not linked & loaded  # They would make each command start several times slower.
    assert {name for name in required if name.startswith("/")} == {"/bin/sh"}


def test_the_rpm_keeps_the_flags_and_owns_no_shared_folder(rpm):
    listing = run("rpm", "--query", "--queryformat", "[%{FILEMODES:perms} %{FILEFLAGS:fflags} %{FILENAMES}\n]", rpm)
    assert "-rw-r--r-- cn /etc/default/fabric-snmpd\n" in listing
    assert [line for line in listing.splitlines() if line.startswith("d") and "/fabric-snmpd" not in line] == []


def test_the_man_page_renders_with_every_flag(unpacked):
    overview = run(DAEMON, "--help")
    commands = re.findall(r"^  ([a-z]+) ", overview, re.M)
    flags = flags_in(overview + "".join(run(DAEMON, command, "--help") for command in commands))
    page = run("man", "--local-file", unpacked / "usr/share/man/man8/fabric-snmpd.8.gz",
               env={**os.environ, "LC_ALL": "C"})
    assert flags_in(page) - {"--now"} == flags and "@" not in page
