"""The problems that open and resolve as a node's hardware fails and recovers."""
import contextlib
import errno
import re
import subprocess
import time

import pytest

from harness.mibs import NO_HARDWARE, dotted, resolve
from harness.paths import MIB_PATH
from harness.rig import DETAILS
from harness.snmpd import free_port
from harness.waiting import eventually
from host import FAST, OURS, STOCK, TEMPLATE, V2C, Host, released, renamed, with_0_2_0_too
from sim.files import put_error
from sim.modules import Qsfp
from sim.nicctl import LIF_STATISTICS
from sim.pci import Slot
from sim.ports import ACTIVE, DOWN

FULL_RATE, HALF_RATE = "400 Gb/sec (4X NDR)", "200 Gb/sec (2X NDR)"
HEALTH = "Fabric port mlx5_0/1: Health"
FAR = ", to leaf1 port 7"
FORGET = "; if that is meant, run fabric-snmpd forget mlx5_0/1"
DEGRADED = "Fabric port mlx5_0/1 is degraded: running at 200 Gb/s, was 400" + FAR + FORGET
LINK_DOWN = "Fabric port mlx5_0/1 is down: link is down" + FAR + FORGET
FLAPPING = "Fabric port mlx5_0/1 is flapping: 3 link-downs in the last 10 minutes" + FAR
STALE = "Fabric port mlx5_0/1 has unknown health: no fresh data: its state cannot be read"


@pytest.fixture
def port(rig):
    return rig.node.add_hca("mlx5_0")


@pytest.fixture
def watch(zabbix, suffixes, version, rig, request):
    """Starts the daemon, and gives a host that polls it."""
    def start(*flags, template=OURS + suffixes[version], credentials=V2C):
        rig.start(*flags)
        host = Host(zabbix, rig, re.sub(r"\W", "_", request.node.name), FAST, (template, STOCK), credentials)
        request.addfinalizer(host.delete)
        return host
    return start


@pytest.fixture
def host(port, watch):
    host = watch()
    host.more_polls(HEALTH, 2)
    return host


@with_0_2_0_too
def test_a_link_degrades_and_recovers(host, port):
    port.set_link(ACTIVE, rate=HALF_RATE)
    host.expect_problems(DEGRADED)
    port.set_link(ACTIVE, rate=FULL_RATE)
    host.expect_problems()
    assert host.past_problems() == [DEGRADED]


def test_heat_and_little_light_warn_before_the_link_fails(rig, port, watch):
    port.module, slot = Qsfp(), Slot(port.device).set_temperatures(asic=60)
    port.module.rx[3] = None
    host = watch(*DETAILS, "--nvidia-registers")
    host.more_polls("Module mlx5_0/1 lane 4: Light received", 2)
    port.module.rx[1], port.module.temperature = -9, 72
    slot.set_temperatures(asic=106)
    warnings = ["Fabric adapter mlx5_0/1 is too hot: 106 °C, and its limit is 105",
                "Fabric module mlx5_0/1 has little light on lane 2: -9 dBm from leaf1, and it warns at -8",
                "Fabric module mlx5_0/1 is hot: 72 °C, and it warns at 70",
                "Fabric port mlx5_0/1 is degraded: its card is at 106 C, and its limit is 105 C"]
    host.expect_problems(*warnings)
    port.module.rx[1], port.module.temperature = -2, 50
    slot.set_temperatures(asic=60)
    host.expect_problems()
    assert sorted(host.past_problems()) == warnings


@pytest.mark.parametrize("mibs", ["", "FABRIC-SNMPD-MIB"], ids=["by number", "by name"])
def test_a_notification_is_logged(zabbix, rig, port, watch, request, mibs):
    address = f"udp:127.0.0.1:{free_port()}"
    (rig.folder / "trapd.conf").write_text("authCommunity log public\n")
    trapd = subprocess.Popen(["snmptrapd", "-f", "-X", "-n", "-C", "-c", rig.folder / "trapd.conf", "-M", MIB_PATH,
                              "-m", mibs, "-A", "-Lf", zabbix.traps, "-F", r"%#.4y%.2m%.2l ZBXTRAP 127.0.0.1\n%V\n%v\n",
                              address], env=rig.snmpd.environment)
    request.addfinalizer(lambda: (trapd.kill(), trapd.wait()))
    rig.snmpd.extra_config = f"trap2sink {address} public"
    host = watch()
    host.more_polls(HEALTH, 2)
    port.set_link(DOWN)
    entry, = eventually(lambda: host.history("Fabric: Notifications"), 60, pause=1)
    assert "link is down" + FAR in entry and ("fabPortHealthChange" in entry) == bool(mibs)


def test_a_link_that_goes_down_is_one_problem_until_it_is_silenced(host, port):
    port.set_link(DOWN)
    host.expect_problems(LINK_DOWN)
    host.call("usermacro.create", hostid=host.id, macro='{$FABRIC.PORT.ALERTS:"mlx5_0/1"}', value="0")
    host.expect_problems()
    assert host.past_problems() == [LINK_DOWN]


def test_a_link_that_returns_slow_is_degraded_for_its_new_reason(host, port):
    port.set_link(DOWN)
    host.expect_problems(LINK_DOWN)
    port.set_link(ACTIVE, rate=HALF_RATE)
    host.expect_problems(DEGRADED)


@with_0_2_0_too
def test_a_problem_stays_open_across_a_reboot_and_closes_on_the_repair(host, rig, port):
    port.set_link(DOWN)
    host.expect_problems(LINK_DOWN)
    rig.restart(seconds_later=61)
    rig.rounds()
    rig.reboot(uptime=20)
    host.more_polls(HEALTH, 8)
    assert host.problems() == [LINK_DOWN]
    port.set_link(ACTIVE)
    host.expect_problems()
    assert host.past_problems() == [LINK_DOWN]


@with_0_2_0_too
def test_a_flapping_link_is_one_problem_with_that_name(host, rig, port):
    rig.settle()
    port.add(LinkDownedCounter=3)
    host.expect_problems(FLAPPING)
    for state in [DOWN, ACTIVE] * 3:
        port.set_link(state)
        host.more_polls(HEALTH, 3)
    assert host.past_problems() == [FLAPPING]
    port.set_link(DOWN)
    eventually(lambda: len(host.problems()) == 2, 60, pause=1)
    port.set_link(ACTIVE)
    host.expect_problems(FLAPPING)
    assert rig.forget().returncode == 0
    host.expect_problems()


@contextlib.contextmanager
def stale(host, port):
    """The port's state cannot be read, and Zabbix has said so."""
    put_error(port.folder / "state", errno.EIO)
    eventually(lambda: STALE in host.problems(), 90, pause=1)
    yield
    port.set_link(port.state)


@with_0_2_0_too
def test_stale_data_is_a_problem(host, port):
    with stale(host, port):
        assert host.problems() == [STALE]
    host.expect_problems()


def test_stale_data_does_not_end_flapping(host, rig, port):
    rig.settle()
    port.add(LinkDownedCounter=3)
    host.expect_problems(FLAPPING)
    put_error(port.folder / "state", errno.EIO)
    rig.expect(port.name, fabPortCauses="flapping,noFreshData")
    host.more_polls(HEALTH, 4)
    assert host.problems() == [FLAPPING]
    port.set_link(port.state)
    rig.expect(port.name, fabPortCauses="flapping")
    host.more_polls(HEALTH, 4)
    assert host.problems() == host.past_problems() == [FLAPPING]


def test_a_node_that_serves_no_causes_still_has_its_degraded_and_down_ports(rig, port, watch):
    """snmpd hides the objects that 0.2.0 lacks."""
    hidden = "fabHealthCause", "fabPortCause", "fabPortSince", "fabPortCauses"
    rig.snmpd.extra_config = "\n".join([
        "view old included .1", *(f"view old excluded {dotted(resolve(name))}" for name in hidden),
        "rocommunity old 127.0.0.1 -V old"])
    host = watch(credentials={"version": 2, "community": "old"})
    host.more_polls(HEALTH, 2)
    for state, rate, problem in (ACTIVE, HALF_RATE, DEGRADED), (DOWN, FULL_RATE, LINK_DOWN):
        port.set_link(state, rate=rate)
        host.expect_problems(problem)
        port.set_link(ACTIVE, rate=FULL_RATE)
        host.expect_problems()
    assert host.past_problems() == [DEGRADED, LINK_DOWN]
    assert host.history("Fabric port mlx5_0/1: Causes") == host.history("Fabric: Health cause") == []
    assert host.faults() == {}


def test_an_import_over_0_2_0_keeps_the_items_the_triggers_and_an_open_problem(zabbix, port, watch):
    def ids():
        return {*(item["itemid"] for item in host.ours().values()),
                *(trigger["triggerid"] for trigger in host.get("trigger", search={"description": "Fabric"}))}

    def has_new_trigger():
        trigger, = host.get("trigger", expandExpression=True, filter={"description": "Fabric port mlx5_0/1 is down"})
        return "fabric.port.causes" in trigger["expression"]
    zabbix.import_template(renamed(released("0.2.0"), " upgraded"))
    host = watch(template=OURS + " upgraded")
    host.more_polls(HEALTH, 2)
    port.set_link(DOWN)
    host.expect_problems(LINK_DOWN)
    before = ids()
    zabbix.import_template(renamed(TEMPLATE, " upgraded"))
    eventually(has_new_trigger, 60, pause=1)
    host.expect_value("Fabric port mlx5_0/1: Causes", "linkDown")
    host.more_polls(HEALTH, 2)
    assert before < ids() and host.problems() == [LINK_DOWN]
    port.set_link(ACTIVE)
    host.expect_problems()
    assert host.past_problems() == [LINK_DOWN]


def test_a_node_that_is_off_raises_none_of_our_problems(host, rig):
    rig.snmpd.stop()
    rig.daemon.stop()
    # Only time can show that a trigger on silence does not fire: its timeout, and two of Zabbix's 30 s rounds.
    time.sleep(95)
    rig.start()
    host.more_polls(HEALTH, 3)
    assert host.past_problems() == []


@with_0_2_0_too
def test_a_node_whose_ports_have_never_had_a_link(rig, watch):
    port = rig.node.add_hca(state=DOWN, lid=0)
    host = watch()
    host.expect_problems("Fabric: No port is active")
    port.set_link(ACTIVE, lid=5)
    host.expect_problems()


def test_a_device_vanishes_and_returns(host, port):
    port.device.unplug()
    host.expect_problems("Fabric port mlx5_0/1 is down: the device has vanished" + FORGET,
                         "Fabric: Hardware is missing: mlx5_0/1: the device has vanished" + FORGET)
    port.device.plug()
    host.expect_problems()


def test_an_expected_port_that_never_appeared(watch):
    host = watch("--expect-rate", "mlx5_*=400")
    host.expect_problems("Fabric: Hardware is missing: expected port: --expect-rate mlx5_* matches no port")


@with_0_2_0_too
def test_a_full_counter_is_a_problem_and_does_not_clear_another(host, rig, port):
    port.set_link(ACTIVE, rate=HALF_RATE)
    host.expect_problems(DEGRADED)
    rig.daemon.stop()
    port.set(SymbolErrorCounter=0xFFFF)
    port.set_link(ACTIVE, rate=FULL_RATE)
    # With no state from before, the daemon cannot tell when those errors came.
    rig.run_dir = rig.folder / "fresh"
    rig.start()
    reason = eventually(lambda: rig.port("mlx5_0/1")["fabPortHealthReason"])
    assert "is full" in reason
    host.expect_problems(DEGRADED, f"Fabric port mlx5_0/1 has unknown health: {reason}")
    port.clear()
    host.expect_problems()


def test_a_collector_fails_and_recovers(rig, watch):
    rig.nicctl.add_card()
    rig.nicctl.publish()
    host = watch()
    host.more_polls("Fabric collector nic: State", 2)
    rig.nicctl.misbehave("echo 'firmware is not responding' >&2; exit 1", LIF_STATISTICS)
    problem, = eventually(host.problems, 60, pause=1)
    assert problem.startswith("Fabric collector nic is failing: ") and "firmware is not responding" in problem
    rig.nicctl.misbehave(None, LIF_STATISTICS)
    host.expect_problems(timeout=120)


def test_a_stopped_daemon_is_a_problem_and_does_not_clear_another(host, rig, port):
    port.set_link(DOWN)
    host.expect_problems(LINK_DOWN)
    rig.daemon.stop()
    host.expect_problems(LINK_DOWN, "Fabric: No data from fabric-snmpd", timeout=120)
    assert host.faults() == {}
    port.set_link(ACTIVE)
    rig.start()
    host.expect_problems()


def test_a_node_without_fabric_hardware_is_quiet(watch):
    host = watch()
    # The trigger on silence is the last to be evaluated, after 30 s.
    host.more_polls("Fabric collector ports: State", 20)
    host.expect_no_faults()
    assert set(host.history("Fabric collector ports: State")) == {NO_HARDWARE}
    assert set(host.history("Fabric: Ports")) == {0}
    assert host.discovered("fabric.port.health") == set()
    assert host.past_problems() == []


def test_the_stock_template_reports_a_lost_link_but_not_an_unused_port(zabbix, rig, port, watch):
    rig.node.add_hca("mlx5_2", state=DOWN, lid=0)
    host = watch()

    def poll(kind, name, is_done):
        """The stock template's own intervals are minutes."""
        def check():
            host.poll_now(kind, name)
            return is_done()
        eventually(check, 60, pause=2)
    prefix = "Interface mlx5" if zabbix.version < "7" else "Linux: Interface mlx5"
    used = "Interface mlx5_0/1(leaf1 port 7): Operational status"
    poll("discoveryrule", "Network interfaces discovery", lambda: host.find("item", used))
    poll("item", used, lambda: host.history(used))
    port.set_link(DOWN)
    poll("item", used, lambda: host.problems(prefix))
    assert host.past_problems(prefix) == [f"{prefix}_0/1(leaf1 port 7): Link down"]
    # An unused port is administratively down, so only our template discovers it.
    eventually(lambda: "mlx5_2/1" in host.discovered("fabric.port.health"), 60, pause=1)
    assert host.get("item", search={"name": "Interface mlx5_2/1"}) == []
