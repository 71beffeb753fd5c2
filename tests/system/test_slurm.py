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

REASON = "Fabric down: mlx5_0/1: link is down, to leaf1 IB1/7; if that is meant, run fabric-snmpd forget mlx5_0/1"


@pytest.fixture
def run(rig):
    """Runs a command to which `fabric-snmpd` is this rig's, and Slurm is the test's own."""
    put(rig.tools / "bin/fabric-snmpd", f'#!/bin/sh\nexec {DAEMON} "$@" --run-dir {rig.run_dir}', 0o755)
    environment = {**SANITIZERS, **clock.environment(), "PATH": f"{rig.tools / 'bin'}:{os.environ['PATH']}",
                   "SLURMD_NODENAME": "node1", "SLURM_CONF": str(rig.tools / "slurm.conf")}
    return lambda *command: subprocess.run(command, env=environment, text=True, capture_output=True, timeout=HUNG_S)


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


def test_the_check_for_nhc_fails_only_on_a_known_fault(rig, run):
    def check(*ports):
        result = run("bash", "-c", 'die() { echo "$2"; }; source "$0"; check_fabric "$@"',
                     TOP / "packaging/fabric-snmpd.nhc", *ports)
        return result.returncode, result.stdout.strip()
    port, _ = rig.node.add_hca(), rig.node.add_hca("mlx5_1")
    assert check() == (0, "")
    rig.start()
    assert check() == (0, "")
    port.set_link(DOWN)
    rig.expect_node(mibs.DOWN)
    assert check() == (1, f"check_fabric: {REASON}") and check("mlx5_1") == (0, "")
