"""What the kernel shows when a device is in another network namespace. The fake node copies this."""
import os
import subprocess
from pathlib import Path

import pytest

from harness import mibs
from harness.waiting import eventually
from soft_roce import run


@pytest.fixture
def container():
    run("ip", "netns", "add", "container")
    yield ("ip", "netns", "exec", "container")
    run("ip", "netns", "delete", "container")


def test_a_pci_function_keeps_an_empty_folder_for_a_hidden_device_and_none_without_its_driver(cable, container):
    """Soft-RoCE has no PCI parent and cannot move, so a netdev stands in. The driver core makes both folders."""
    driver = Path("/sys/bus/pci/drivers/e1000")
    function, = (path.resolve() for path in driver.glob("0000:*"))
    netdev, = os.listdir(function / "net")
    run("ip", "link", "set", netdev, "up")
    run("ip", "link", "set", netdev, "netns", "container")
    assert os.listdir(function / "net") == [] and (function / "driver").exists()
    run(*container, "ip", "link", "set", netdev, "netns", "1")
    assert not int((function / "net" / netdev / "flags").read_text(), 16) & 1, "a netdev comes back turned off"
    (driver / "unbind").write_text(function.name)
    assert not (function / "net").exists()


def test_the_gid_table_names_a_containers_netdev_and_the_hosts_namesake_is_not_read(rig, cable, container, start):
    name = cable.near.netdev
    run(*container, "ip", "link", "add", name, "type", "veth", "peer", "name", "peer0")
    for netdev in name, "peer0":
        run(*container, "ip", "link", "set", netdev, "up")
    run(*container, "rdma", "link", "add", "rxe9", "type", "rxe", "netdev", name)
    try:
        folder = Path("/sys/class/infiniband/rxe9")
        eventually(lambda: "ACTIVE" in (folder / "ports/1/state").read_text())
        assert (folder / "ports/1/gid_attrs/ndevs/0").read_text().strip() == name
        start()
        rig.expect("rxe9/1", fabPortHealth=mibs.OK, fabPortNetdev=None, ifHCInOctets=None, ifHighSpeed=None, timeout=60)
        rig.expect(cable.near.name, fabPortNetdev=name)
    finally:
        subprocess.run(["rdma", "link", "delete", "rxe9"], timeout=60)
