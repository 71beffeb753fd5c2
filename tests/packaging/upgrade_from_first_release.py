"""From 0.1.0's own package to this one, under real systemd. scripts/test-upgrade runs it: it needs the git history."""
import os

import pytest

from harness import mibs
from harness.paths import DAEMON, TOP
from harness.waiting import eventually
from test_service import FLAGS_FILE, booted, box, expect_sent, serve, set_flags  # noqa: F401
from tools import run

RELEASE = "7c51f99"


@pytest.fixture(scope="module")
def released_deb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    run("git", "clone", "--quiet", "--no-checkout", TOP, folder)
    run("git", "checkout", "--quiet", RELEASE, cwd=folder)
    run("cmake", "-S", folder, "-B", folder / "build")
    run("cmake", "--build", folder / "build", "--parallel", os.cpu_count())
    run("cpack", "-G", "DEB", cwd=folder / "build")
    path, = folder.glob("build/*.deb")
    return path


def test_it_upgrades_while_running_and_keeps_its_flags_and_its_cells(box, released_deb, deb):  # noqa: F811
    box.run("dpkg", "--install", box.share(released_deb))
    serve(box, collectors=3)
    set_flags(box, "--ports-interval", "1", "--exclude", "hfi1_*", "--expect-rate", "mlx5_0=800")
    box.run("systemctl", "restart", "fabric-snmpd")
    box.hca.set(PortXmitData=1000)
    expect_sent(box, 1000)
    eventually(lambda: box.snmpd.get("fabHealth.0") == mibs.DEGRADED and box.snmpd.walk("fabAmdQpTable"))
    assert box.snmpd.get("fabVersion.0") == "0.1.0"
    box.snmpd.highest.clear()
    hfi = {oid[-1] for oid, name in box.snmpd.walk("fabPortName").items() if name.startswith("hfi")}
    cells = {oid for oid in box.snmpd.walk(mibs.ROOT) if not hfi & set(oid)}
    flags, pid = box.path(FLAGS_FILE).read_text(), box.show("MainPID")

    box.run("dpkg", "--install", box.share(deb))
    eventually(lambda: box.snmpd.get("fabVersion.0") == run(DAEMON, "--version").split()[-1] != "0.1.0")
    assert box.path(FLAGS_FILE).read_text() == flags and box.show("MainPID") != pid
    assert (box.show("ActiveState"), box.show("UnitFileState")) == ("active", "enabled")
    expect_sent(box, 1000)
    eventually(lambda: "800" in box.snmpd.get("fabHealthReason.0") and box.snmpd.get("fabHealth.0") == mibs.DEGRADED)
    assert "hfi1_0/1" not in box.snmpd.walk("fabPortName").values()

    def has_every_cell():
        assert len(cells) > 400 and cells - box.snmpd.walk(mibs.ROOT).keys() == set()
        return True
    eventually(has_every_cell, 40, pause=1)
    assert "mlx5_0/1" in box.path("/var/lib/fabric-snmpd/ports.json").read_text()
