import pytest

pytest.register_assert_rewrite("harness")

from harness.rig import Rig  # noqa: E402


@pytest.fixture
def rig():
    with Rig() as rig:
        yield rig
        for daemon in rig.daemons:
            print(daemon.log_path.read_text())
