"""The test clock itself: see sim/clock.py."""
import json
import os
import signal
import subprocess
import time

from harness import mibs
from harness.waiting import has
from sim import clock, umad
from sim import nicctl as amd
from sim.ports import DOWN

DEFAULT_PORTS_INTERVAL_S, DEFAULT_SUBNET_INTERVAL_S = 3, 30


def test_work_takes_no_time_however_long_it_lasts(rig):
    card = rig.nicctl.add_card()
    rig.nicctl.publish()
    rig.start()
    rig.nicctl.misbehave("""timeout 1.5 sh -c 'while :; do :; done'; echo : >"$output.sh" """, amd.PORT_STATISTICS)
    runs, started = len(rig.nicctl.calls(amd.PORT_STATISTICS)), time.monotonic()
    rig.skip(1)
    assert time.monotonic() - started > 1.5 and len(rig.nicctl.calls(amd.PORT_STATISTICS)) == runs + 1
    rig.expect_row("fabAmdPortTable", card.port_name, fabAmdPortSampleAge=0, timeout=0)


def test_the_work_of_an_orphan_takes_no_time_either(lockstep, tmp_path):
    subprocess.run(["sh", "-c", "(timeout 1 sh -c 'while :; do :; done'; touch done) &"], cwd=tmp_path, check=True)
    clock.sleep(0.1)
    assert (tmp_path / "done").exists()


def test_a_node_at_default_intervals_has_every_round_of_ten_skipped_minutes(rig):
    port = rig.node.add_hca()
    daemon = rig.start(intervals=())
    started, uptime = clock.now(), rig.snmpd.get("sysUpTime.0")
    rig.skip(600)
    assert sum(request.time > started for request in port.asked(umad.EXTENDED)) == 600 / DEFAULT_PORTS_INTERVAL_S
    assert rig.snmpd.get("sysUpTime.0") - uptime == 60000
    assert rig.status().returncode == 0 and daemon.log() == []
    port.set_link(DOWN)
    rig.skip(DEFAULT_PORTS_INTERVAL_S)
    assert rig.status().returncode == 2
    assert rig.forget(port.name).returncode == 0 and rig.status().returncode == 0


def test_a_subnet_at_default_intervals_shows_a_pulled_cable_after_skipped_sweeps(rig, watcher):
    rig.start("--subnet", "mlx5_*", intervals=())
    rig.skip(10 * DEFAULT_SUBNET_INTERVAL_S)
    assert watcher.command("links").returncode == 0
    watcher.fabric.unlink("leaf2", 3)
    watcher.fabric.resweep()
    assert watcher.unwell() == []
    rig.skip(3 * DEFAULT_SUBNET_INTERVAL_S)
    assert [health for _, _, health in watcher.unwell()] == ["down"] and not rig.daemon.log("stalled")


def test_time_passes_for_a_process_that_is_stopped(rig):
    rig.node.add_hca()
    daemon = rig.start()
    os.kill(daemon.children()["ports"], signal.SIGSTOP)
    rig.skip(9)
    assert daemon.log() == []
    rig.skip(3)
    assert daemon.log("the ports process has stalled")


def test_commands_see_the_boot_clock_of_the_daemon_after_a_reboot(rig, watcher):
    watcher.start()
    rig.reboot("--subnet", "mlx5_*", "--subnet-interval", "1", uptime=500)
    watcher.expect_subnet(mibs.OK)
    assert watcher.command("links").returncode == rig.status().returncode == 0
    has(json.loads(rig.status("--json").stdout)["fabPortTable"][0], fabPortSampleAge=0)
