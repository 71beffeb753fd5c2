"""The watcher's findings, from the fabric to the commands and SNMP. tests/model has each rule by itself."""
import json

from harness import mibs
from harness.mibs import DEAD, DEGRADED, DOWN, OK
from harness.rig import DETAILS
from harness.waiting import eventually, has
from harness.watcher import WATCH

SLOWLY = ("--subnet-interval", "30", "--ports-interval", "30", "--nic-interval", "3600", "--qp-interval", "3600")


def notices(watcher, *words):
    return [(each["switch"], each["port"], each["kind"])
            for each in json.loads(watcher.command("links", "--json", *words).stdout)["notices"]]


def host_queries(watcher):
    lids = {watcher.fabric.lids[name] for name in watcher.net.names("host")} - {watcher.own_port.lid}
    return [request for request in watcher.own_port.requests if request.lid in lids]


def test_errors_at_a_hosts_end_degrade_its_link(rig, watcher):
    watcher.start()
    rig.settle("subnet")
    watcher.fabric.add("host3", 1, SymbolErrorCounter=70000)
    watcher.expect_unwell(("leaf2", 1, "degraded"))
    assert watcher.links()[0]["reason"] == (
        "mellanoxIfVPISymbolErrorCounter filled up while the link was up at the host's end, to host3 mlx5_0/1; "
        f"clear it with perfquery -R {watcher.fabric.lids['host3']} 1 0x1")
    watcher.expect("leaf2", 1, mellanoxIfVPISymbolErrorCounter=0)
    assert host_queries(watcher)
    story = watcher.command("status", "leaf2/1").stdout
    assert "\nFull        mellanoxIfVPISymbolErrorCounter at the host's end\n" in story and "no error" not in story


def test_no_host_is_asked_with_no_far_end(watcher):
    watcher.start("--no-far-end").sweeps(3)
    assert host_queries(watcher) == []


def test_a_rail_that_is_down_while_its_host_sends_is_down_and_admin_up(rig, watcher):
    watcher.net.nodes["host5"].description = "host3 mlx5_1"
    watcher.fabric.flow("host3", 1, 1)
    watcher.start(*SLOWLY)
    watcher.fabric.unlink("host5")
    rig.skip(240)
    watcher.expect("leaf3", 1, fabPortHealth=DOWN, ifAdminStatus=1, ifOperStatus=2)
    assert watcher.command("links", "host3").returncode == 2


def test_notices_are_listed_and_served_change_no_exit_status_and_can_be_accepted(rig, watcher):
    watcher.fabric.add("leaf3", 4, LinkErrorRecoveryCounter=255)
    watcher.start()
    rig.settle("subnet")
    watcher.fabric.add("spine1", 2, PortXmitDiscards=60000)
    eventually(lambda: notices(watcher) == [("leaf3", 4, "fullCounter"), ("spine1", 2, "discards")])
    assert notices(watcher, "leaf2") == [("spine1", 2, "discards")]
    result = watcher.command("links")
    assert result.returncode == 0
    assert "Notice: spine1 port 2: 60000 packets discarded while the link was up, to leaf2 port 3\n" in result.stdout
    assert {(row["fabNoticeSwitch"], row["fabNoticePort"]) for row in rig.snmpd.table("fabNoticeTable").values()} == {
        ("leaf3", "IB1/4"), ("spine1", "IB1/2")}
    assert rig.forget("leaf3/4", "leaf2/3").returncode == 0
    watcher.sweeps()
    assert notices(watcher) == []


def test_the_master_is_shown_and_its_death_degrades_the_subnet(rig, watcher):
    watcher.fabric.master = "spine1"
    watcher.start()
    assert watcher.expect_subnet(OK)["fabSubnetMaster"] == "spine1"
    assert "Subnet 1: its master subnet manager is spine1\n" in watcher.command("switches").stdout
    watcher.fabric.master = None
    assert "fabSubnetMaster" not in watcher.expect_subnet(DEGRADED, "no master subnet manager answers")
    assert watcher.command("links").returncode == 1


def test_a_hot_switch_and_a_failed_fan_are_degraded_until_they_are_read_well(rig, watcher):
    firmware = watcher.fabric.firmware
    firmware["leaf2"].temperature = 110
    firmware["leaf3"].fans[2] = 0
    watcher.start(*DETAILS, "--nvidia-registers")
    watcher.expect_switch("leaf2", fabSwitchHealth=DEGRADED,
                          fabSwitchHealthReason="the switch is at 110 C, and its limit is 105 C")
    watcher.expect_switch("leaf3", fabSwitchHealth=DEGRADED)
    result = watcher.command("links", "--json")
    assert result.returncode == 1 and [(each["switch"], each["cause"]) for each in json.loads(result.stdout)[
        "degradedSwitches"]] == [("leaf2", "overheating"), ("leaf3", "failedFan")]
    firmware["leaf2"].is_silent = True
    rig.reboot(*WATCH, *DETAILS, "--nvidia-registers")
    assert rig.forget("leaf3").returncode == 0
    watcher.expect_switch("leaf3", fabSwitchHealth=OK)
    has(watcher.switches()["leaf2"], fabSwitchHealth=DEGRADED)
    firmware["leaf2"].is_silent, firmware["leaf2"].temperature = False, 60
    watcher.expect_switch("leaf2", timeout=120, fabSwitchHealth=OK)


def test_a_forgotten_switch_that_returns_without_a_cable_has_that_link_down(rig, watcher):
    watcher.start(*SLOWLY)
    watcher.fabric.unlink("leaf3")
    watcher.expect_switch("leaf3", timeout=120, fabSwitchReach=DEAD)
    assert rig.forget("leaf3").returncode == 0
    assert "leaf3" not in watcher.switches() and watcher.command("links").returncode == 0
    watcher.fabric.power_on("leaf3")
    watcher.fabric.unlink("leaf3", 4)
    watcher.fabric.resweep()
    watcher.expect_switch("leaf3", timeout=60, fabSwitchReach=mibs.ANSWERING)
    watcher.expect_unwell(("leaf3", 4, "down"), timeout=240)
