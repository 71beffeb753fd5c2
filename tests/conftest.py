import os
from unittest import mock

import pytest

pytest.register_assert_rewrite("harness")

from harness.daemon import SANITIZERS  # noqa: E402
from harness.paths import CLOCK_SHIM  # noqa: E402
from harness.rig import Rig  # noqa: E402
from harness.watcher import Watcher  # noqa: E402
from sim import clock  # noqa: E402
from sim.ibnet import fat_tree  # noqa: E402


@pytest.fixture
def lockstep(request):
    """Puts a system test on the clock of sim/clock.py, unless it measures the machine's time.

    Prometheus, and the servers of the other suites, cannot be put on that clock, so their daemon is not either.
    """
    has_real_servers = request.path.parent.name != "system" or request.path.name == "test_prometheus.py"
    if has_real_servers or request.node.get_closest_marker("deadline"):
        yield
        return
    with mock.patch.dict(os.environ, SANITIZERS), clock.lockstep(CLOCK_SHIM):
        yield


@pytest.fixture
def rig(lockstep):
    with Rig() as rig:
        yield rig
        for daemon in rig.daemons:
            print(daemon.log_path.read_text())
        assert rig.node.violations == []


@pytest.fixture
def technology():
    """That of the watcher's fabric. A test or a file of tests may set it by parametrising, or by its own fixture."""
    return "infiniband"


@pytest.fixture
def watcher(rig, technology):
    """Not yet started. Each leaf has hosts on its ports 1 and 2, and the spines on 3 and 4. The node is host1."""
    return Watcher(rig, fat_tree(leaves=3, spines=2, hosts=2, radix=6)).on_fake_fabric(technology=technology)
