"""Each verdict, through snmpd. The unit tests cover the windows in detail."""
from harness.mibs import DEGRADED, DOWN, MISSING, OK, UNKNOWN, UNUSED
from harness.waiting import eventually
from sim import nicctl as amd
from sim import ports, umad


def test_the_node_has_its_worst_ports_verdict_and_an_unused_port_is_ok(rig):
    first, second = rig.node.add_hca("mlx5_0"), rig.node.add_hca("mlx5_1")
    rig.node.add_hca("mlx5_2", state=ports.DOWN, lid=0)
    rig.start()
    rig.expect_health("mlx5_2/1", UNUSED, "no link since boot")
    rig.expect_node(OK, "no port has a problem")
    first.set_link(ports.ACTIVE, rate="100 Gb/sec (4X EDR)")
    rig.expect_node(DEGRADED, "mlx5_0/1: running at 100 Gb/s, was 400")
    second.set_link(ports.DOWN)
    rig.expect_node(DOWN, "mlx5_1/1: link is down")
    first.device.unplug()
    rig.expect_node(MISSING, "mlx5_0/1: the device has vanished")
    first.set_link(ports.ACTIVE, rate="400 Gb/sec (4X NDR)")
    first.device.plug()
    second.set_link(ports.ACTIVE)
    rig.expect_node(OK, "no port has a problem")


def test_an_expected_rate_makes_ports_degraded_down_or_missing(rig):
    rig.node.add_hca("mlx5_0", rate="100 Gb/sec (4X EDR)")
    rig.node.add_hca("mlx5_1", state=ports.DOWN, lid=0)
    rig.start("--expect-rate", "mlx5_*=400", "--expect-rate", "hfi1_0/1=100")
    rig.expect_health("mlx5_0/1", DEGRADED, "running at 100 Gb/s, expected 400")
    rig.expect_health("mlx5_1/1", DOWN, "expected 400")
    rig.expect_node(MISSING, "--expect-rate hfi1_0/1 matches no port")
    rig.node.add_hfi()
    rig.expect_node(DOWN, "mlx5_1/1")


def test_a_link_that_died_before_the_daemon_started_is_down(rig):
    rig.node.add_hca(state=ports.DOWN).set(LinkDownedCounter=1, PortRcvPkts=1000)
    rig.start()
    rig.expect_health("mlx5_0/1", DOWN, "link is down")


def test_a_port_that_no_subnet_manager_reaches_is_down_after_a_minute(rig):
    rig.node.add_hca(state=ports.INIT, lid=0)
    rig.start()
    rig.expect_health("mlx5_0/1", UNUSED, "waiting for a subnet manager")
    rig.restart(seconds_later=61)
    rig.expect_health("mlx5_0/1", DOWN, "no subnet manager has reached it")


def test_a_narrow_link_and_a_poor_signal_are_degraded(rig):
    narrow, by_design = (rig.node.add_hca(f"mlx5_{n}", rate="100 Gb/sec (1X NDR)") for n in range(2))
    by_design.port_info[29] = 1
    rig.node.add_hfi("hfi1_0", rate="25 Gb/sec (1X EDR)")
    rig.node.add_hfi("hfi1_1").quality = 3
    rig.node.add_roce("mlx5_2")
    rig.start()
    rig.expect_health(narrow.name, DEGRADED, "running at 1x, though both ends allow 4x")
    rig.expect_health("hfi1_0/1", DEGRADED, "not 4x")
    rig.expect_health("hfi1_1/1", DEGRADED, "link quality is 3")
    for name in by_design.name, "mlx5_2/1":
        rig.expect_health(name, OK, "active")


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
    rig.expect_node(OK, "")

    hcas[0].add(SymbolErrorCounter=1)
    hcas[1].add(ExcessiveBufferOverrunErrors=1)
    hcas[2].add(LocalLinkIntegrityErrors=2)
    hcas[3].add(LinkDownedCounter=3, SymbolErrorCounter=9000)
    hfi.add(uncorrectableErrors=1)
    card.counters["rsfec_uncorrectable_word"] += 4
    rig.nicctl.publish(amd.PORT_STATISTICS)
    rig.expect_health("mlx5_0/1", DEGRADED, "121 symbol errors in the last hour")
    rig.expect_health("mlx5_1/1", DEGRADED, "1 buffer overrun in the last hour")
    rig.expect_health("mlx5_2/1", DEGRADED, "2 link integrity errors in the last hour")
    rig.expect_health("mlx5_3/1", DEGRADED, "3 link-downs in the last 10 minutes")
    rig.expect_health(hfi.name, DEGRADED, "1 uncorrectable error in the last hour")
    rig.expect_health(card.port_name, DEGRADED, "4 uncorrectable FEC words in the last hour")
    rig.expect("mlx5_3/1", fabPortRecentLinkDowns=3, fabPortRecentSymbolErrors=0)

    rig.restart(seconds_later=11 * 60)
    rig.expect_health("mlx5_3/1", DEGRADED, "at least 3 link-downs")
    rig.expect("mlx5_3/1", fabPortRecentLinkDowns=0)
    rig.expect_health("mlx5_0/1", DEGRADED, "121 symbol errors")
    rig.restart(seconds_later=62 * 60)
    rig.expect_node(OK, "")


def test_an_amd_port_follows_nicctl_and_its_rdma_device(rig):
    card = rig.nicctl.add_card()
    rig.nicctl.publish()
    port = rig.node.add_roce("ionic_0", "ionic", card.eth_pci)
    rig.start()
    for state, speed, health, reason in [("DOWN", "-", DOWN, "link is down"), ("UP", "200G", DEGRADED, "at 200 Gb/s"),
                                         ("UP", "400G", OK, "active")]:
        card.state, card.speed = state, speed
        rig.nicctl.publish(amd.PORTS)
        rig.expect_health(port.name, health, reason)
    port.set_link(ports.DOWN)
    rig.expect_health(port.name, DOWN, "link is down")
    port.set_link(ports.ACTIVE)
    rig.expect_health(port.name, OK, "active")
    # nicctl now reports the same link-down, late.
    card.state = "DOWN"
    rig.nicctl.publish(amd.PORTS)
    rig.expect(port.name, fabAmdPortOperState=2)
    rig.rounds()
    rig.expect(port.name, fabPortHealth=OK, fabPortRecentLinkDowns=2, timeout=0)
    port.device.unplug()
    rig.expect_health(port.name, MISSING, "vanished")


def test_a_full_counter_that_a_rule_needs_makes_health_unknown(rig):
    port = rig.node.add_hca()
    port.set(PortXmitWait=2**32 - 1, PortXmitDiscards=2**16 - 1)
    rig.node.add_hca("mlx5_1").set(SymbolErrorCounter=65535)
    rig.start()
    rig.expect_health(port.name, OK, "active")
    rig.expect_health("mlx5_1/1", UNKNOWN,
                      "SymbolErrorCounter is full; clear it with perfquery -C mlx5_1 -P 1 -R 3 1 0x1")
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


def test_bad_frames_on_any_vendors_link_are_degraded_and_counted_once(rig):
    statistics = [("mlx5_core", "rx_crc_errors_phy"), ("bnxt_en", "rx_fcs_err_frames"), ("ice", "rx_crc_errors.nic"),
                  ("i40e", "port.rx_crc_errors"), ("ionic", "frames_rx_bad_fcs"),
                  ("mlx5_core", "rx_pcs_symbol_err_phy"), ("bnxt_en", "rx_pcs_symbol_err"),
                  ("mlx5_core", "tx_pause_storm_error_events")]
    noisy = {rig.node.add_roce(f"roce{n}", driver, statistics=[name]): name
             for n, (driver, name) in enumerate(statistics)}
    receiving, recovering = rig.node.add_hca("mlx5_0", capabilities2=2), rig.node.add_hca("mlx5_1")
    card = rig.nicctl.add_card()
    rig.nicctl.publish()
    rig.start()
    rig.settle("nic")
    rig.expect_node(OK)
    for port, name in noisy.items():
        port.add(**{name: 80000})
    receiving.add(PortRcvErrors=8000)
    recovering.add(LinkErrorRecoveryCounter=40)
    card.counters.update(frames_rx_bad_fcs=80000, frames_rx_bad_all=80000)
    rig.nicctl.publish(amd.PORT_STATISTICS)
    rig.expect_health(recovering.name, DEGRADED, "40 link recoveries in the last minute")
    rig.expect_health(receiving.name, DEGRADED, "8000 receive errors in the last hour")
    for port, events in zip(noisy, ["CRC errors"] * 5 + ["errors left after FEC"] * 2 + ["pause storm errors"]):
        rig.expect_health(port.name, DEGRADED, f"80000 {events} in the last hour")
    rig.expect(card.port_name, fabPortHealth=DEGRADED, fabPortRecentCrcErrors=80000, ifInErrors=80000)
    rig.restart("--limit", "CRC_errors = 80000", "--limit", "receive-errors=OFF")
    for name in card.port_name, receiving.name, "roce0/1":
        rig.expect_health(name, OK)


def test_a_counter_that_filled_up_stays_degraded_across_a_restart_until_an_hour_after_it_is_cleared(rig):
    port = rig.node.add_hca()
    port.set(PortRcvErrors=1)
    rig.start()
    port.add(PortRcvErrors=70000)
    rig.expect_health(port.name, DEGRADED, "portRcvErrors filled up")
    rig.restart(seconds_later=2 * 3600)
    rig.expect_health(port.name, DEGRADED, "portRcvErrors filled up", timeout=0)
    port.clear_narrow()
    rig.expect_health(port.name, DEGRADED, "portRcvErrors had filled up")
    rig.restart(seconds_later=3 * 3600 + 60)
    rig.expect_health(port.name, OK)


def test_an_overrun_counter_that_filled_long_ago_is_ok_and_shown_by_status(rig):
    rig.node.add_hca().set(ExcessiveBufferOverrunErrors=15)
    rig.start()
    result = rig.status()
    assert result.returncode == 0 and "ok          -  full: excessiveBufferOverruns" in result.stdout


def test_one_lost_port_info_reply_does_not_hide_a_narrow_link(rig):
    port = rig.node.add_hca(rate="100 Gb/sec (1X NDR)")
    port.misbehave = lambda request, reply: [request.timeout() if len(port.asked(umad.PORT_INFO)) == 1 and
                                             request.is_smp else reply]
    rig.start()
    rig.expect_health(port.name, DEGRADED, "running at 1x")


def test_stock_alerts_see_a_pulled_cable_and_an_expected_port_as_meant_to_be_up(rig):
    pulled, expected = rig.node.add_hca("mlx5_0"), rig.node.add_hca("mlx5_1", state=ports.DOWN, lid=0)
    rig.start("--expect-rate", "mlx5_1=400")
    pulled.physical_down = "3: Disabled"
    pulled.set_link(ports.DOWN)
    for port in pulled, expected:
        rig.expect(port.name, ifAdminStatus=1, ifOperStatus=2, fabPortHealth=DOWN)


def test_a_port_that_is_down_stays_down_while_it_cannot_be_read(rig):
    port = rig.node.add_hca()
    rig.start()
    port.set_link(ports.DOWN)
    rig.expect_health(port.name, DOWN)
    (port.folder / "state").unlink()
    rig.restart(seconds_later=30)
    rig.expect(port.name, fabPortHealth=DOWN, fabPortState=0, timeout=0)
