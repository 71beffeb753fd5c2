import pytest

pytest.register_assert_rewrite("harness")

from harness.rig import Rig  # noqa: E402
from harness.watcher import Watcher  # noqa: E402
from sim.ibnet import fat_tree  # noqa: E402


@pytest.fixture
def rig():
    with Rig() as rig:
        yield rig
        for daemon in rig.daemons:
            print(daemon.log_path.read_text())
        assert rig.node.violations == []


@pytest.fixture
def watcher(rig):
    """Not yet started. Each leaf has hosts on its ports 1 and 2, and the spines on 3 and 4. The node is host1."""
    return Watcher(rig, fat_tree(leaves=3, spines=2, hosts=2, radix=6)).on_fake_fabric()
