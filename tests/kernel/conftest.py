from pathlib import Path

import pytest

from harness.paths import DAEMON
from soft_roce import Cable


@pytest.fixture
def cable():
    if "fabric_snmpd_guest=1" not in Path("/proc/cmdline").read_text().split():
        pytest.fail("these tests add and delete devices, so they run only under scripts/test-kernel", pytrace=False)
    cable = Cable()
    cable.plug()
    yield cable
    cable.unplug()


@pytest.fixture
def start(cable, rig):
    """Starts the daemon on the kernel's own /sys, with no fake node and no nicctl."""
    def start():
        rig.spawn([DAEMON, "--agentx-socket", rig.snmpd.agentx, "--run-dir", rig.run_dir,
                   "--state-dir", rig.state_dir, "--limit", "boot-wait=off",
                   "--nicctl", rig.folder / "absent", "--ports-interval", "1"])
        rig.wait_until_served(timeout=60)

    rig.snmpd.start()
    return start
