"""snmpd going away, stalling, or giving our OIDs to someone else."""
import os
import signal
import subprocess
import time

import pytest

from harness import mibs
from harness.daemon import HUNG_S, is_running
from harness.waiting import eventually
from sim import nicctl as amd
from sim.files import put

BACK_WITHIN_S, REPLACED_WITHIN_S, ENDED_WITHIN_S = 3, 5, 2


def is_served(rig):
    return rig.snmpd.walk("fabPortName") and "mlx5_0/1" in rig.snmpd.walk("ifName").values()


def assert_back_in_time(rig):
    started = time.monotonic()
    eventually(lambda: is_served(rig), pause=0.05)
    assert time.monotonic() - started < BACK_WITHIN_S


@pytest.mark.deadline
def test_the_tables_are_there_within_3_s_of_snmpd_starting_late(rig):
    rig.node.add_hca()
    daemon = rig.launch()
    rig.rounds(count=4)
    rig.snmpd.start()
    assert_back_in_time(rig)
    assert [line.split()[1] for line in daemon.log()] == ["no", "connected"]


@pytest.mark.deadline
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_the_tables_are_back_within_3_s_of_snmpd_ending_in_mid_walk(rig, ending):
    rig.node.add_hca()
    lif = rig.nicctl.add_card().lifs[0]
    for number in range(128):
        lif.set_qp(number)
    rig.nicctl.publish()
    daemon = rig.start()
    agent = daemon.children()["agent"]
    for outages in 1, 2:
        with subprocess.Popen(rig.snmpd.command("snmpwalk", mibs.dotted(mibs.ROOT)), stdout=subprocess.PIPE,
                              env=rig.snmpd.environment) as walk:
            assert walk.stdout.readline()
            rig.snmpd.stop(ending)
            walk.kill()
        eventually(lambda: len(daemon.log("no AgentX connection")) == outages)
        rig.snmpd.start()
        assert_back_in_time(rig)
    assert daemon.children()["agent"] == agent and len(daemon.log()) == 4
    assert set(rig.snmpd.walk("fabPortDiscontinuityTime").values()) == {0}


@pytest.mark.deadline
def test_a_stopped_snmpd_is_logged_once_and_the_tables_are_back_within_3_s_of_its_resuming(rig):
    rig.node.add_hca()
    daemon = rig.start()
    rig.snmpd.process.send_signal(signal.SIGSTOP)
    rig.node.add_hca("mlx5_1")  # The agent now blocks, registering its row.
    agents = set()
    eventually(lambda: agents.add(daemon.children().get("agent")) or len(agents - {None}) == 4, timeout=30)
    rig.snmpd.process.send_signal(signal.SIGCONT)
    assert_back_in_time(rig)
    eventually(lambda: daemon.log("agent process is working again"))
    assert len(daemon.log()) == 2 and daemon.log("has stalled, or snmpd has")


def test_a_pause_of_snmpd_alone_does_not_cost_the_agent_its_life(rig):
    rig.node.add_hca()
    daemon = rig.start()
    eventually(lambda: is_served(rig))
    rig.snmpd.process.send_signal(signal.SIGSTOP)
    rig.rounds(count=20)  # longer than net-snmp's time between pings
    rig.snmpd.process.send_signal(signal.SIGCONT)
    assert is_served(rig) and daemon.log() == []


@pytest.mark.deadline
def test_a_stalled_agent_is_replaced_within_5_s(rig):
    rig.node.add_hca()
    daemon = rig.start()
    stalled = daemon.children()["agent"]
    os.kill(stalled, signal.SIGSTOP)
    started = time.monotonic()
    eventually(lambda: daemon.children()["agent"] != stalled and is_served(rig), pause=0.05)
    assert time.monotonic() - started < REPLACED_WITHIN_S and not is_running(stalled)


@pytest.mark.deadline
@pytest.mark.parametrize("state", ["absent", "running", "stopped", "children stopped"])
def test_sigterm_ends_every_process_within_2_s(rig, state):
    rig.node.add_hca()
    rig.nicctl.add_card()
    rig.nicctl.publish()
    rig.nicctl.misbehave("""trap '' TERM; sleep 1000 & echo $$ $! >"$folder/p"; mv "$folder/p" "$folder/pids"; wait""",
                         amd.RATES)
    if state != "absent":
        rig.snmpd.start()
    if state == "stopped":
        rig.snmpd.process.send_signal(signal.SIGSTOP)
    daemon = rig.launch()
    eventually((rig.nicctl.folder / "pids").exists)
    children = eventually(lambda: len(daemon.children()) == 5 and list(daemon.children().values()))
    for pid in children if state == "children stopped" else []:
        os.kill(pid, signal.SIGSTOP)
    started = time.monotonic()
    assert daemon.stop() == 0
    assert not any(map(is_running, [*children, *map(int, (rig.nicctl.folder / "pids").read_text().split())]))
    assert time.monotonic() - started < ENDED_WITHIN_S


def test_a_second_instance_with_the_same_run_directory_ends_with_an_error(rig):
    rig.node.add_hca()
    rig.start()
    second = rig.launch()
    assert second.process.wait(HUNG_S) == 1 and len(second.log("already running")) == len(second.log()) == 1
    assert is_served(rig) and rig.status().returncode == 0


def test_a_second_instance_with_its_own_directory_takes_nothing_from_the_first(rig):
    rig.node.add_hca()
    first = rig.start()
    for _ in range(2):
        second = rig.launch("--run-dir", rig.folder / "other", "--expect-rate", "*=800")
        eventually(lambda: second.log(f"refused to register {mibs.dotted(mibs.ROOT)}.1:"))
        rig.rounds(count=3)
        assert len(second.log("refused")) == 1
        if len(rig.daemons) == 2:
            second.stop()
        assert is_served(rig) and rig.snmpd.get("fabHealth.0") == mibs.OK
    first.stop()
    eventually(lambda: is_served(rig) and rig.snmpd.get("fabHealth.0") == mibs.DEGRADED)
    assert second.log("^fabric-snmpd: registered")


def test_an_oid_that_someone_else_holds_is_reported_and_left_to_them(rig):
    rig.node.add_hca()
    table = mibs.resolve("mellanoxIfVPITable")
    put(rig.tools / "theirs", '#!/bin/sh\n[ "$1" != -g ] || printf "%s\\nstring\\ntheirs\\n" "$2"', 0o755)
    rig.snmpd.extra_config = f"pass {mibs.dotted(table)} {rig.tools}/theirs"
    daemon = rig.start()
    eventually(lambda: is_served(rig))
    rig.rounds(count=3)
    assert len(daemon.log(f"refused to register {mibs.dotted(table)}:")) == len(daemon.log()) == 1
    daemon.stop()
    assert rig.snmpd.get((*table, 1)) == "theirs"
