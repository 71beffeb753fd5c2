"""Ports that a container or a guest has taken."""
from harness import mibs
from harness.waiting import has
from sim.files import put
from sim.ports import ACTIVE, DOWN

IF_UNKNOWN = 4


def test_a_netdev_in_a_container_raises_no_alarm_and_its_namesake_is_not_read(rig):
    port, other = rig.node.add_roce("mlx5_0", speed=25000), rig.node.add_roce("mlx5_1")
    port.set(rx_bytes_phy=100)
    other.set(rx_bytes_phy=10**9)
    daemon = rig.start()
    port.lend_netdev()
    port.set_link(DOWN)
    put(port.folder / "gid_attrs/ndevs/0", other.netdev)
    rig.expect(port.name, fabPortHealth=mibs.UNUSED, ifOperStatus=IF_UNKNOWN)
    port.set_link(ACTIVE)
    rig.expect(port.name, fabPortHealth=mibs.OK, fabPortNetdev=None, ifHCInOctets=None, ifHighSpeed=None,
               fabRoceCnpsSent=0)
    # It comes back turned off.
    port.set_link(DOWN)
    rig.rounds()
    put(port.folder / "gid_attrs/ndevs/0", port.netdev)
    port.return_netdev()
    put(port.netdev_folder / "flags", "0x1002")
    rig.expect_health(port.name, mibs.UNUSED, "since a container gave it back")
    port.set_link(ACTIVE)
    port.add(rx_bytes_phy=50)
    rig.expect(port.name, fabPortHealth=mibs.OK, ifHCInOctets=150, ifHighSpeed=25000, fabPortDailyLinkDowns=0)
    assert not daemon.log("is (missing|down|degraded|unknown)")


def test_a_link_that_stays_down_in_a_container_is_down(rig):
    port = rig.node.add_roce()
    rig.start()
    port.lend_netdev()
    port.set_link(DOWN)
    rig.expect_health(port.name, mibs.UNUSED)
    rig.restart(seconds_later=61)
    rig.expect_health(port.name, mibs.DOWN)


def test_a_device_in_a_container_or_bound_to_vfio_raises_no_alarm_even_after_a_reboot(rig):
    contained, passed, _ = (rig.node.add_hca(f"mlx5_{number}") for number in range(3))
    rig.start("--expect-ports", "mlx5_*=3")
    contained.device.move_to_container()
    passed.device.bind("vfio-pci")
    passed.device.unplug()
    for _ in range(2):
        rig.expect_health(contained.name, mibs.UNUSED, "in a container")
        rig.expect_health(passed.name, mibs.UNUSED, "bound to vfio")
        has(rig.port(passed.name), ifHCInOctets=None, ifOperStatus=IF_UNKNOWN)
        rig.expect_node(mibs.OK)
        rig.reboot("--expect-ports", "mlx5_*=3")
    passed.device.bind("mlx5_core")
    rig.expect_health(passed.name, mibs.MISSING)


def test_a_netdev_that_takes_a_lent_ones_name_is_read_in_its_place(rig):
    port = rig.node.add_roce()
    rig.start()
    rig.expect(port.name, fabPortActiveRate=400000)
    port.lend_netdev()
    rig.node.add_netdev(port.netdev, port.device, dev_port=0, speed=200000, flags="0x1003")
    rig.expect(port.name, fabPortActiveRate=200000)
