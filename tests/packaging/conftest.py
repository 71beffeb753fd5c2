import pytest

pytest.register_assert_rewrite("tools", "container")

from tools import package, run  # noqa: E402


@pytest.fixture(scope="session")
def deb(tmp_path_factory):
    return package(tmp_path_factory.mktemp("deb"), "DEB")


@pytest.fixture(scope="session")
def rpm(tmp_path_factory):
    return package(tmp_path_factory.mktemp("rpm"), "RPM")


@pytest.fixture(scope="session")
def unpacked(deb, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unpacked")
    run("dpkg-deb", "--extract", deb, folder)
    return folder
