"""Two ports that the driver merges into one RDMA device."""
import pytest

from harness import mibs
from harness.waiting import eventually
from sim.files import put

BOND = "mlx5_bond_0/1"


@pytest.fixture
def members(rig):
    return [rig.node.add_roce(f"mlx5_{number}", pci=f"0000:20:00.{number}") for number in range(2)]


def merge(members):
    """The driver removes both devices, and only the first function's returns."""
    members[0].device.name = "mlx5_bond_0"
    members[0].device.plug()


def make_bond(rig, members, speed):
    rig.node.add_bond("bond0", members, speed)
    for port in members:
        port.device.unplug()
    merge(members)


def test_a_bond_that_forms_later_is_one_healthy_port(rig, members):
    daemon = rig.start()
    rig.node.add_bond("bond0", members, 800000)
    rig.rounds()
    for port in members:
        rig.expect(port.name, fabPortNetdev=port.netdev, fabPortHealth=mibs.OK)
        port.device.unplug()
    rig.expect_node(mibs.UNKNOWN, "merging")
    merge(members)
    eventually(lambda: list(rig.indexes()) == [BOND])
    rig.expect(BOND, fabPortNetdev="bond0", ifHighSpeed=800000, fabRoceCnpsSent=0, fabPortHealth=mibs.OK)
    assert not daemon.log("is (missing|down|degraded)")
    rig.reboot()
    assert list(rig.indexes()) == [BOND]
    rig.expect_node(mibs.OK)


def test_a_bond_has_the_sum_of_its_members_though_one_is_cleared_alone(rig, members):
    make_bond(rig, members, 800000)
    members[0].set(rx_bytes_phy=1000, rx_crc_errors_phy=500)
    members[1].set(rx_bytes_phy=20000, rx_crc_errors_phy=700)
    rig.start()
    rig.expect(BOND, ifHCInOctets=21000, ifInErrors=1200, fabPortHealth=mibs.OK)
    members[0].set(rx_bytes_phy=5, rx_crc_errors_phy=1)
    rig.expect(BOND, ifHCInOctets=21005, ifInErrors=1201, fabPortHealth=mibs.OK)
    rig.daemon.stop()
    members[1].add(rx_bytes_phy=95, rx_crc_errors_phy=200)
    rig.start()
    rig.expect(BOND, ifHCInOctets=21100, ifInErrors=1401, fabPortHealth=mibs.DEGRADED)


def test_a_member_that_has_been_dead_since_boot_is_degraded_until_it_is_accepted(rig, members):
    make_bond(rig, members, 400000)
    put(members[1].netdev_folder / "carrier", 0)
    rig.start()
    rig.expect_health(BOND, mibs.DEGRADED, "member en_mlx5_1 has no carrier; if that is meant, run fabric-snmpd forget")
    assert rig.forget().returncode == 0
    rig.reboot()
    rig.expect_health(BOND, mibs.OK)
    put(members[1].netdev_folder / "carrier", 1)
    rig.rounds()
    # As when the standby of an active-backup bond dies, the bond's own state and speed do not change.
    put(members[1].netdev_folder / "carrier", 0)
    rig.expect_health(BOND, mibs.DEGRADED, "no carrier")


def test_a_bond_with_a_card_that_has_no_rdma_is_not_a_merged_one(rig):
    port, other = rig.node.add_roce("mlx5_0"), rig.node.add_roce("lan", "igb")
    other.device.unplug()
    rig.node.add_bond("bond0", [port, other], 400000)
    port.set(rx_bytes_phy=5)
    rig.start()
    rig.expect(port.name, fabPortNetdev=port.netdev, ifHCInOctets=5)
