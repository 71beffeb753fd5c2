"""Each verdict, through snmpd. The unit tests cover the windows in detail."""
from harness.mibs import DEGRADED, DOWN, MISSING, OK, UNKNOWN, UNUSED
from harness.waiting import eventually
from sim import nicctl as amd
from sim import ports, umad


def expect(rig, name, health, reason, timeout=20):
    def check():
        cells = rig.cells(name, "fabPortHealth", "fabPortHealthReason")
        assert cells["fabPortHealth"] == health and reason in cells["fabPortHealthReason"], cells
        return True
    eventually(check, timeout)


def expect_node(rig, health, reason):
    eventually(lambda: rig.snmpd.get("fabHealth.0") == health and reason in rig.snmpd.get("fabHealthReason.0"))


def test_the_node_has_its_worst_ports_verdict_and_an_unused_port_is_ok(rig):
    first, second = rig.node.add_hca("mlx5_0"), rig.node.add_hca("mlx5_1")
    rig.node.add_hca("mlx5_2", state=ports.DOWN, lid=0)
    rig.start()
    expect(rig, "mlx5_2/1", UNUSED, "no link since boot")
    expect_node(rig, OK, "no port has a problem")
    first.set_link(ports.ACTIVE, rate="100 Gb/sec (4X EDR)")
    expect_node(rig, DEGRADED, "mlx5_0/1: running at 100 Gb/s, was 400")
    second.set_link(ports.DOWN)
    expect_node(rig, DOWN, "mlx5_1/1: link is down")
    first.device.unplug()
    expect_node(rig, MISSING, "mlx5_0/1: the device has vanished")
    first.set_link(ports.ACTIVE, rate="400 Gb/sec (4X NDR)")
    first.device.plug()
    second.set_link(ports.ACTIVE)
    expect_node(rig, OK, "no port has a problem")


def test_an_expected_rate_makes_ports_degraded_down_or_missing(rig):
    rig.node.add_hca("mlx5_0", rate="100 Gb/sec (4X EDR)")
    rig.node.add_hca("mlx5_1", state=ports.DOWN, lid=0)
    rig.start("--expect-rate", "mlx5_*=400", "--expect-rate", "hfi1_0/1=100")
    expect(rig, "mlx5_0/1", DEGRADED, "running at 100 Gb/s, expected 400")
    expect(rig, "mlx5_1/1", DOWN, "expected 400")
    expect_node(rig, MISSING, "--expect-rate hfi1_0/1 matches no port")
    rig.node.add_hfi()
    expect_node(rig, DOWN, "mlx5_1/1")


def test_a_link_that_died_before_the_daemon_started_is_down(rig):
    rig.node.add_hca(state=ports.DOWN).set(LinkDownedCounter=1, PortRcvPkts=1000)
    rig.start()
    expect(rig, "mlx5_0/1", DOWN, "link is down")


def test_a_port_that_no_subnet_manager_reaches_is_down_after_a_minute(rig):
    rig.node.add_hca(state=ports.INIT, lid=0)
    rig.start()
    expect(rig, "mlx5_0/1", UNUSED, "waiting for a subnet manager")
    rig.restart(seconds_later=61)
    expect(rig, "mlx5_0/1", DOWN, "no subnet manager has reached it")


def test_a_narrow_link_and_a_poor_signal_are_degraded(rig):
    narrow, by_design = (rig.node.add_hca(f"mlx5_{n}", rate="100 Gb/sec (1X NDR)") for n in range(2))
    by_design.port_info[29] = 1
    rig.node.add_hfi("hfi1_0", rate="25 Gb/sec (1X EDR)")
    rig.node.add_hfi("hfi1_1").quality = 3
    rig.node.add_roce("mlx5_2")
    rig.start()
    expect(rig, narrow.name, DEGRADED, "running at 1x, with 4x enabled")
    expect(rig, "hfi1_0/1", DEGRADED, "not 4x")
    expect(rig, "hfi1_1/1", DEGRADED, "link quality is 3")
    for name in by_design.name, "mlx5_2/1":
        expect(rig, name, OK, "active")


def test_new_errors_degrade_a_port_for_an_hour_and_old_ones_never_do(rig):
    hcas = [rig.node.add_hca(f"mlx5_{n}") for n in range(4)]
    hfi, card = rig.node.add_hfi(), rig.nicctl.add_card()
    for port in hcas:
        port.set(SymbolErrorCounter=5000, LinkDownedCounter=50, ExcessiveBufferOverrunErrors=3,
                 LocalLinkIntegrityErrors=3)
    card.counters["rsfec_uncorrectable_word"] = card.link_downs = 9
    rig.nicctl.publish()
    rig.start()
    rig.settle("nic")
    rig.expect(card.port_name, fabPortRecentFecUncorrectable=0)
    hcas[0].add(SymbolErrorCounter=120)
    hfi.add(localLinkIntegrityErrors=500, excessiveBufferOverruns=1)
    rig.expect("mlx5_0/1", fabPortRecentSymbolErrors=120)
    rig.rounds("nic", 3)
    expect_node(rig, OK, "")

    hcas[0].add(SymbolErrorCounter=1)
    hcas[1].add(ExcessiveBufferOverrunErrors=1)
    hcas[2].add(LocalLinkIntegrityErrors=2)
    hcas[3].add(LinkDownedCounter=3, SymbolErrorCounter=9000)
    hfi.add(uncorrectableErrors=1)
    card.counters["rsfec_uncorrectable_word"] += 4
    rig.nicctl.publish(amd.PORT_STATISTICS)
    expect(rig, "mlx5_0/1", DEGRADED, "121 symbol errors in the last hour")
    expect(rig, "mlx5_1/1", DEGRADED, "1 buffer overrun in the last hour")
    expect(rig, "mlx5_2/1", DEGRADED, "2 link integrity errors in the last hour")
    expect(rig, "mlx5_3/1", DEGRADED, "3 link-downs in the last 10 minutes")
    expect(rig, hfi.name, DEGRADED, "1 uncorrectable error in the last hour")
    expect(rig, card.port_name, DEGRADED, "4 uncorrectable FEC words in the last hour")
    rig.expect("mlx5_3/1", fabPortRecentLinkDowns=3, fabPortRecentSymbolErrors=0)

    rig.restart(seconds_later=11 * 60)
    expect(rig, "mlx5_3/1", OK, "active at 400 Gb/s")
    expect(rig, "mlx5_0/1", DEGRADED, "121 symbol errors")
    rig.restart(seconds_later=62 * 60)
    expect_node(rig, OK, "")


def test_an_amd_port_follows_nicctl_and_its_rdma_device(rig):
    card = rig.nicctl.add_card()
    rig.nicctl.publish()
    port = rig.node.add_roce("ionic_0", "ionic", card.eth_pci)
    rig.start()
    for state, speed, health, reason in [("DOWN", "-", DOWN, "link is down"), ("UP", "200G", DEGRADED, "at 200 Gb/s"),
                                         ("UP", "400G", OK, "active")]:
        card.state, card.speed = state, speed
        rig.nicctl.publish(amd.PORTS)
        expect(rig, port.name, health, reason)
    port.set_link(ports.DOWN)
    expect(rig, port.name, DOWN, "link is down")
    port.set_link(ports.ACTIVE)
    expect(rig, port.name, OK, "active")
    # nicctl now reports the same link-down, late.
    card.state = "DOWN"
    rig.nicctl.publish(amd.PORTS)
    rig.expect(port.name, fabAmdPortOperState=2)
    rig.rounds()
    rig.expect(port.name, fabPortHealth=OK, fabPortRecentLinkDowns=2, timeout=0)
    port.device.unplug()
    expect(rig, port.name, MISSING, "vanished")


def test_a_full_counter_that_a_rule_needs_makes_health_unknown(rig):
    port = rig.node.add_hca()
    port.set(PortXmitWait=2**32 - 1, PortXmitDiscards=2**16 - 1)
    rig.node.add_hca("mlx5_1").set(SymbolErrorCounter=65535)
    rig.start()
    expect(rig, port.name, OK, "active")
    expect(rig, "mlx5_1/1", UNKNOWN, "SymbolErrorCounter is full; clear it with perfquery -C mlx5_1 -P 1 -R 3 1 0x1")
    assert not port.asked(umad.PORT_COUNTERS, umad.SET)


def test_the_flag_clears_only_the_counter_that_is_nearly_full_and_loses_nothing(rig):
    port = rig.node.add_hca()
    port.set(SymbolErrorCounter=65535, PortRcvErrors=40000, PortXmitWait=2**32 - 10, PortXmitData=2**40)
    rig.start("--clear-full-counters")
    eventually(lambda: port.narrow("SymbolErrorCounter") == port.narrow("PortXmitWait") == 0)
    port.add(SymbolErrorCounter=5, PortXmitWait=2**32 - 5)
    rig.expect(port.name, mellanoxIfVPISymbolErrorCounter=65540, portXmitWait=2**33 - 15, fabPortHealth=OK)
    rig.rounds()
    assert (port.narrow("PortRcvErrors"), port.wide("PortXmitData")) == (40000, 2**40)
    assert len(port.asked(umad.PORT_COUNTERS, umad.SET)) == 2
