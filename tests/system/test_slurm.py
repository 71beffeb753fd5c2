"""The examples of docs/slurm.md."""
import getpass
import os
import socket
import subprocess

import pytest

from harness import mibs
from harness.daemon import HUNG_S, SANITIZERS
from harness.paths import DAEMON, TOP
from harness.snmpd import free_port
from harness.waiting import eventually
from sim import clock
from sim.files import put
from sim.ports import ACTIVE, DOWN

REASON = "Fabric down: mlx5_0/1: link is down, to leaf1 port 7; if that is meant, run fabric-snmpd forget mlx5_0/1"


@pytest.fixture
def run(rig):
    """Runs a command to which `fabric-snmpd` is this rig's, and Slurm is the test's own."""
    put(rig.tools / "bin/fabric-snmpd", f'#!/bin/sh\nexec {DAEMON} "$@" --run-dir {rig.run_dir}', 0o755)
    environment = {**SANITIZERS, "PATH": f"{rig.tools / 'bin'}:{os.environ['PATH']}",
                   "SLURMD_NODENAME": "node1", "SLURM_CONF": str(rig.tools / "slurm.conf")}
    return lambda *command: subprocess.run(command, env={**environment, **clock.environment()}, text=True,
                                           capture_output=True, timeout=HUNG_S)


@pytest.fixture
def slurm(rig, run):
    """A controller on loopback. Gives the node's state and reason."""
    settings = dict(
        ClusterName="test", SlurmctldHost=f"{socket.gethostname().split('.')[0]}(127.0.0.1)", AuthType="auth/none",
        CredType="cred/none", SlurmUser=getpass.getuser(), SlurmctldPort=free_port(socket.SOCK_STREAM),
        CommunicationParameters="NoCtldInAddrAny", StateSaveLocation=rig.tools, SlurmctldPidFile=rig.tools / "pid",
        SlurmdPort=free_port(socket.SOCK_STREAM), SlurmdTimeout=0, MailProg="/bin/true",
        NodeName="node1 NodeAddr=127.0.0.1 State=IDLE", PartitionName="all Nodes=node1")
    put(rig.tools / "slurm.conf", "\n".join(f"{name}={value}" for name, value in settings.items()))
    controller = subprocess.Popen(["slurmctld", "-D", "-f", rig.tools / "slurm.conf"], cwd=rig.tools)

    def state():
        result = run("sinfo", "--noheader", "--format=%T|%E")
        word, _, reason = result.stdout.strip().partition("|")
        return result.returncode == 0 and (word.startswith("drain"), reason)
    try:
        eventually(state, 30)
        yield state
    finally:
        controller.kill()
        controller.wait()


def test_slurm_drains_and_resumes_only_what_is_its_own(rig, run, slurm):
    def after_a_check():
        result = run(TOP / "packaging/slurm-health-check")
        assert (result.returncode, result.stderr) == (0, "")
        return slurm()

    def set_link(state, health):
        port.set_link(state)
        rig.expect_node(health)
    port = rig.node.add_hca()
    assert after_a_check() == (False, "none")
    rig.start()
    assert after_a_check() == (False, "none")
    set_link(DOWN, mibs.DOWN)
    assert after_a_check() == (True, f"fabric-snmpd: {REASON}")
    rig.daemon.stop()
    assert after_a_check() == (True, f"fabric-snmpd: {REASON}")
    rig.start()
    set_link(ACTIVE, mibs.OK)
    assert after_a_check() == (False, "none")
    assert run("scontrol", "update", "nodename=node1", "state=drain", "reason=new disk").returncode == 0
    assert after_a_check() == (True, "new disk")
    set_link(DOWN, mibs.DOWN)
    assert after_a_check() == (True, "new disk")


def test_slurm_does_not_resume_a_node_that_was_drained_for_errors_and_rebooted(rig, run, slurm):
    port = rig.node.add_hca()
    rig.start()
    rig.settle()
    port.add(SymbolErrorCounter=5000)
    rig.expect_node(mibs.DEGRADED)
    run(TOP / "packaging/slurm-health-check")
    rig.reboot(meanwhile=port.clear)
    rig.settle()
    run(TOP / "packaging/slurm-health-check")
    is_drained, reason = slurm()
    assert is_drained and "at least 5000 symbol errors" in reason


# What NHC does with a check. It evaluates the commands that drain and resume, and runs the second if no check died.
NHC = """
NHC_RM=$1 HOSTNAME=node1 OFFLINE_NODE="echo drain" ONLINE_NODE="echo resume"
die() { shift; eval $OFFLINE_NODE "'$HOSTNAME'" "'$*'"; exit 1; }
source "$0"
shift
check_fabric "$@" || die 1 "Check returned $?"
eval $ONLINE_NODE "'$HOSTNAME'"
"""


@pytest.fixture
def nhc(run):
    def check(*ports, manager="slurm"):
        result = run("bash", "-c", NHC, TOP / "packaging/fabric-snmpd.nhc", manager, *ports)
        return (result.stdout + result.stderr).strip()
    return check


def test_the_check_for_nhc_drains_on_a_known_fault_and_holds_its_own_drain_while_it_is_unsure(rig, run, slurm, nhc):
    def drain(reason):
        assert run("scontrol", "update", "nodename=node1", "state=drain", f"reason=NHC: {reason}").returncode == 0
    port, _ = rig.node.add_hca(), rig.node.add_hca("mlx5_1")
    port.neighbour.description = "leaf'1"
    assert nhc() == "resume node1"
    rig.start()
    port.set_link(DOWN)
    rig.expect_node(mibs.DOWN)
    assert nhc() == f"drain node1 check_fabric: {REASON}" and nhc("mlx5_1") == "resume node1"
    rig.daemon.stop()
    drain("check_fs_mount: /scratch is not mounted")
    assert nhc() == "resume node1" and nhc(manager="pbs") == ""
    drain(f"check_fabric: {REASON}")
    assert nhc() == f"drain node1 check_fabric: {REASON}"
    port.set_link(ACTIVE)
    rig.start()
    rig.expect_node(mibs.OK)
    assert nhc() == "resume node1"
