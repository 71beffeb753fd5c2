"""What is remembered across a reboot, the file that holds it, and `forget`."""
import json
import re
import shutil
from pathlib import Path

import pytest

from harness import mibs
from harness.waiting import eventually, has
from sim import nicctl as amd
from sim.files import put
from sim.ports import ACTIVE, DOWN

FULL, HALF = "400 Gb/sec (4X NDR)", "200 Gb/sec (2X NDR)"
SAMPLES = Path(__file__).parents[1] / "samples"
UP = 1
NEW_UUID = "5c4c4544-0042-3510-8052-b4c04f4e3232"


def memory(rig):
    return rig.state_dir / "ports.json"


def remembered(rig):
    return {port["name"]: port for port in json.loads(memory(rig).read_text())["ports"]}


def verdicts(rig):
    return {row["fabPortName"]: row["fabPortHealth"] for row in rig.snmpd.table("fabPortTable").values()}


@pytest.fixture
def broken(rig):
    """A node that was seen well, and now has a dead link, a slow one and a lost card."""
    ports = _, dead, slow, lost = [rig.node.add_hca(f"mlx5_{number}") for number in range(4)]
    put(slow.device.folder / "board_id", "its own")
    rig.start()
    dead.set_link(DOWN, lid=0)
    slow.set_link(ACTIVE, rate=HALF)
    lost.device.lose()
    eventually(lambda: verdicts(rig) == BROKEN)
    return ports


BROKEN = {"mlx5_0/1": mibs.OK, "mlx5_1/1": mibs.DOWN, "mlx5_2/1": mibs.DEGRADED, "mlx5_3/1": mibs.MISSING}
ACCEPTED = {"mlx5_0/1": mibs.OK, "mlx5_1/1": mibs.UNUSED, "mlx5_2/1": mibs.OK}


def test_a_verdict_outlasts_a_reboot_and_a_day_and_ends_with_the_repair(rig, broken):
    _, dead, slow, lost = broken
    indexes = rig.indexes()
    rig.restart(seconds_later=61)
    eventually(lambda: remembered(rig)[dead.name]["condition"] == "down")
    rig.reboot(uptime=20)
    assert verdicts(rig) == BROKEN and rig.indexes() == indexes
    for port in dead, lost:
        has(rig.port(port.name), ifAdminStatus=UP, ifOperStatus=2)
    rig.restart(uptime=2 * 86400)
    assert verdicts(rig) == BROKEN
    dead.set_link(ACTIVE, lid=9)
    slow.set_link(ACTIVE, rate=FULL)
    lost.device.plug()
    rig.expect_node(mibs.OK)


def test_a_well_nodes_links_get_three_minutes_to_come_up(rig):
    late, absent = rig.node.add_hca("mlx5_0"), rig.node.add_hca("mlx5_1")
    rig.start()
    rig.reboot(uptime=100, meanwhile=lambda: (late.set_link(DOWN), absent.device.unplug()))
    rig.restart(uptime=165)
    assert verdicts(rig) == {late.name: mibs.UNKNOWN, absent.name: mibs.UNKNOWN}
    rig.restart(uptime=181)
    assert verdicts(rig) == {late.name: mibs.DOWN, absent.name: mibs.MISSING}


def test_a_lost_card_stays_missing_when_the_others_take_its_name_and_its_address(rig):
    cards = [rig.node.add_hca(f"mlx5_{n}", pci=f"0000:{n + 1}0:00.0", guid=0x100 * (n + 1)) for n in range(3)]

    def renumber():
        for card in cards:
            card.device.lose()
        for n in range(2):
            rig.node.add_hca(f"mlx5_{n}", pci=f"0000:{n + 1}0:00.0", guid=0x100 * (n + 2))
    rig.start("--expect-rate", "mlx5_[0-2]=400")
    for change in renumber, lambda: None:
        rig.reboot("--expect-rate", "mlx5_[0-2]=400", meanwhile=change)
        assert verdicts(rig) == {"mlx5_0/1": mibs.OK, "mlx5_1/1": mibs.OK, "0000:30:00.0/1": mibs.MISSING}
    assert remembered(rig)["0000:30:00.0/1"]["node_guid"] == "0000:0000:0000:0100"


def test_a_card_in_another_slot_has_moved_and_a_new_one_of_its_model_must_be_as_fast(rig):
    moved, replaced = rig.node.add_hca("mlx5_0", guid=0x100), rig.node.add_hca("mlx5_1")

    def service():
        moved.device.lose()
        replaced.device.lose()
        rig.node.add_hca("mlx5_7", guid=0x100)
        rig.node.add_hca("mlx5_1", pci=replaced.device.pci, rate=HALF)
    rig.start()
    rig.reboot(meanwhile=service)
    assert verdicts(rig) == {"mlx5_7/1": mibs.OK, "mlx5_1/1": mibs.DEGRADED}
    eventually(lambda: sorted(remembered(rig)) == ["mlx5_1/1", "mlx5_7/1"])


def test_an_amd_card_that_has_no_rdma_device_is_remembered_too(rig):
    dead, lost = rig.nicctl.add_card(), rig.nicctl.add_card()
    rig.nicctl.publish()
    rig.start()
    eventually(lambda: memory(rig).exists() and len(remembered(rig)) == 2)
    dead.state = "DOWN"
    rig.nicctl.cards.remove(lost)
    rig.reboot(meanwhile=lambda: rig.nicctl.publish(amd.PORTS, amd.CARDS, amd.PORT_STATISTICS))
    eventually(lambda: verdicts(rig) == {dead.port_name: mibs.DOWN, lost.port_name: mibs.MISSING})


def test_vfs_and_spare_ports_are_not_remembered_and_an_excluded_port_still_is(rig):
    kept, vf = rig.node.add_hca("mlx5_0"), rig.node.add_hca("mlx5_1")
    put(vf.device.parent / "device", "0x101e")
    rig.node.add_hca("mlx5_2", state=DOWN, lid=0)
    rig.start()
    rig.reboot("--exclude", "mlx5_0", meanwhile=kept.device.lose)
    assert list(remembered(rig)) == [kept.name] and kept.name not in rig.indexes()


def test_it_is_written_only_when_a_fact_changes(rig):
    port = rig.node.add_hca()
    rig.start()
    written = eventually(lambda: memory(rig).exists() and memory(rig).stat())
    port.add(PortRcvPkts=5, SymbolErrorCounter=500)
    port.set_link(DOWN)
    rig.rounds()
    port.set_link(ACTIVE, lid=77)
    rig.reboot()
    rig.rounds()
    assert memory(rig).stat().st_mtime_ns == written.st_mtime_ns


@pytest.mark.parametrize("is_running", [True, False], ids=["running", "stopped"])
def test_forget_accepts_the_matching_ports_as_they_are(rig, broken, is_running):
    for port in broken[1:]:
        rig.expect_health(port.name, BROKEN[port.name], f"run fabric-snmpd forget {port.name}")

    def forget(*globs):
        if not is_running:
            rig.daemon.stop()
        result = rig.forget(*globs)
        if not is_running:
            rig.start()
            rig.rounds(count=1)
        return result.returncode, sorted(result.stdout.splitlines())
    assert forget("MLX5_1") == (0, ["mlx5_1/1: forgot that it was down: link is down, to leaf1 port 7"])
    assert verdicts(rig) == {**BROKEN, "mlx5_1/1": mibs.UNUSED}
    assert forget("mlx5_[23]/1", "ib0") == (1, [
        "mlx5_2/1: forgot that it was degraded: running at 200 Gb/s, was 400, to leaf1 port 7",
        "mlx5_3/1: forgot that it was missing: the device has vanished"])
    assert verdicts(rig) == ACCEPTED and rig.port("mlx5_1/1")["ifAdminStatus"] != UP
    rig.reboot()
    assert verdicts(rig) == ACCEPTED


def test_forget_takes_a_netdev(rig):
    ports = rig.node.add_hca("mlx5_0"), rig.node.add_hca("mlx5_1")
    ports[0].add_ipoib("ib0")
    rig.start()
    for port in ports:
        port.set_link(DOWN)
        rig.expect_health(port.name, mibs.DOWN)
    result = rig.forget("ib0")
    assert result.returncode == 0 and result.stdout.startswith("mlx5_0/1: forgot that it was down"), result
    assert verdicts(rig) == {"mlx5_0/1": mibs.UNUSED, "mlx5_1/1": mibs.DOWN}


def test_forget_empties_the_windows_of_events(rig):
    port = rig.node.add_hca()
    port.set(SymbolErrorCounter=1)
    rig.start()
    port.add(SymbolErrorCounter=500)
    rig.expect_health(port.name, mibs.DEGRADED)
    assert rig.forget().returncode == 0
    has(rig.port(port.name), fabPortHealth=mibs.OK, fabPortRecentSymbolErrors=0, mellanoxIfVPISymbolErrorCounter=501)


def test_a_directory_that_cannot_be_written_is_logged_once_and_all_else_works(rig):
    port = rig.node.add_hca()
    put(rig.state_dir, "a file is in the way")
    daemon = rig.start()
    port.set_link(DOWN)
    rig.expect_node(mibs.DOWN)
    result = rig.forget()
    assert result.returncode == 1 and "holds only until" in result.stderr
    rig.expect_node(mibs.OK, timeout=0)
    assert len(daemon.log("cannot write to")) == 1


def test_the_first_version_of_the_file_opens(rig):
    rig.state_dir.mkdir()
    shutil.copy(SAMPLES / "ports-memory-1.json", memory(rig))
    rig.node.add_hca("mlx5_0", pci="0000:10:00.0", rate=HALF)
    rig.node.add_hca("mlx5_1", pci="0000:11:00.0", state=DOWN, lid=0)
    rig.node.add_hca("mlx5_2", pci="0000:12:00.0", state=DOWN, lid=0)
    rig.node.add_hfi(pci="0000:13:00.0", rate="25 Gb/sec (1X EDR)").quality = 3
    rig.start(uptime=20)
    assert verdicts(rig) == {"mlx5_0/1": mibs.DEGRADED, "mlx5_1/1": mibs.DOWN, "mlx5_2/1": mibs.UNUSED,
                             "hfi1_0/1": mibs.OK, "mlx5_bond_0/1": mibs.UNKNOWN, "ionic_0/1": mibs.MISSING}
    assert rig.indexes()["ionic_0/1"] == 1234567890
    rig.node.add_hca("mlx5_9")
    eventually(lambda: "mlx5_9/1" in remembered(rig))
    sample = json.loads((SAMPLES / "ports-memory-1.json").read_text())["ports"]
    assert [{key: value for key, value in remembered(rig)[port["name"]].items()
             if not key.startswith(("far_", "findings", "cable"))}
            for port in sample] == sample


def set_uuid(rig, uuid):
    put(rig.node.root / "class/dmi/id/product_uuid", uuid)


@pytest.mark.parametrize("drivers_are_late", [False, True])
def test_the_same_cards_on_a_new_mainboard_keep_their_memory(rig, drivers_are_late):
    ports = _, left_out = rig.node.add_hca("mlx5_0"), rig.node.add_hca("mlx5_1")

    def service():
        set_uuid(rig, NEW_UUID)
        left_out.set_link(DOWN, lid=0)
        for port in ports if drivers_are_late else ():
            port.device.unplug()
    rig.start()
    rig.reboot(uptime=20, meanwhile=service)
    rig.expect_node(mibs.UNKNOWN, "just booted", timeout=0)
    for port in ports if drivers_are_late else ():
        port.device.plug()
    rig.rounds()
    rig.restart(uptime=200)
    rig.expect_node(mibs.DOWN, "mlx5_1/1: link is down", timeout=0)
    assert json.loads(memory(rig).read_text())["machine"] == NEW_UUID and not list(rig.state_dir.glob("*.aside*"))


def test_with_no_uuid_a_clone_raises_nothing_and_a_node_that_lost_its_only_card_does(rig):
    set_uuid(rig, "00000000-0000-0000-0000-000000000000")
    ports = [rig.node.add_hca(f"mlx5_{number}") for number in range(2)]

    def clone():
        for port in ports:
            port.device.lose()
        ports[:] = [rig.node.add_hca()]
    rig.start()
    rig.reboot(meanwhile=clone)
    assert verdicts(rig) == {"mlx5_0/1": mibs.OK}
    rig.reboot(meanwhile=ports[0].device.lose)
    assert verdicts(rig) == {"mlx5_0/1": mibs.MISSING}


def test_the_watchers_own_card_keeps_its_memory_and_a_damaged_entry_costs_only_itself(rig, watcher):
    path = rig.state_dir / "subnet.json"
    watcher.start()
    eventually(lambda: path.exists() and len(json.loads(path.read_text())["switches"]) == 5)
    rig.daemon.stop()
    shutil.rmtree(rig.run_dir)
    set_uuid(rig, NEW_UUID)
    damaged = path.read_text().replace('"switches": [', '"switches": [null,')
    path.write_text(damaged)
    watcher.fabric.unlink("leaf2", 4)
    watcher.fabric.resweep()
    watcher.start()
    watcher.expect("leaf2", 4, fabPortHealth=mibs.DOWN)
    assert [copy.read_text() for copy in rig.state_dir.glob("*.aside*")] == [damaged]
    eventually(lambda: "Notice: subnet.json: " in rig.status().stdout)


def test_a_damaged_entry_costs_only_itself_and_is_a_notice_until_forget(rig):
    _, dead = rig.node.add_hca("mlx5_0"), rig.node.add_hca("mlx5_1")
    rig.start()
    eventually(lambda: memory(rig).exists() and len(remembered(rig)) == 2)
    damaged = memory(rig).read_text().replace('"ports": [', '"ports": [null, {"key": nonsense},')
    damaged = damaged.replace(":400000", ":null")
    rig.reboot(meanwhile=lambda: (memory(rig).write_text(damaged), dead.set_link(DOWN, lid=0)))
    assert verdicts(rig) == {"mlx5_0/1": mibs.OK, "mlx5_1/1": mibs.DOWN}
    rig.reboot()
    assert "Notice: ports.json: some or all of this memory could not be used" in rig.status().stdout
    assert rig.forget("ports.json").stdout == "ports.json: accepted its notice\n"
    result = rig.status()
    assert result.returncode == 2 and "Notice" not in result.stdout
    assert [copy.read_text() for copy in rig.state_dir.glob("*.aside*")] == [damaged]


SPOILERS = {
    "is damaged": [lambda text: text[:len(text) // 2], lambda text: ""],
    "is from a later version": [lambda text: text.replace('"version": 1', '"version": 2')],
    "is another machine's": [lambda text: text.replace("4c4c4544", "5c4c4544").replace("0002:c903", "0002:c904")],
}


def test_a_file_that_cannot_be_used_is_set_aside_and_never_overwritten(rig):
    port, texts = rig.node.add_hca(), []
    rig.start()
    for message, spoil in ((message, spoil) for message, spoilers in SPOILERS.items() for spoil in spoilers):
        texts.append(spoil((SAMPLES / "ports-memory-1.json").read_text()).encode())
        rig.reboot(meanwhile=lambda: put(memory(rig), texts[-1]))
        assert verdicts(rig) == {port.name: mibs.OK} and len(rig.daemon.log(f"{message}; it is set aside")) == 1
        eventually(lambda: memory(rig).exists() and list(remembered(rig)) == [port.name])
    assert f"it is kept as ports.json.aside{len(texts)} If that" in " ".join(rig.status().stdout.split())
    assert [path.read_bytes() for path in sorted(rig.state_dir.glob("ports.json.aside*"))] == texts


def as_saved_on_windows(text):
    document = json.loads(text, object_pairs_hook=lambda members: dict(reversed(members)))
    return "\ufeff" + json.dumps(document, indent="\t").replace("\n", "\r\n")


def with_capital_guids(text):
    return re.sub(r"(?<=0x)[0-9a-f]{16}|([0-9a-f]{4}:){3}[0-9a-f]{4}", lambda guid: guid[0].upper(), text)


@pytest.mark.parametrize("edit", [
    pytest.param(with_capital_guids, id="capital GUIDs"),
    pytest.param(lambda text: with_capital_guids(text).replace(json.loads(text)["machine"], NEW_UUID),
                 id="capital GUIDs, and another mainboard"),
    pytest.param(as_saved_on_windows, id="byte order mark, CRLF, tabs and reversed keys"),
])
def test_an_open_finding_outlasts_another_spelling_of_the_file(rig, edit):
    port = rig.node.add_hca()
    rig.start()
    rig.settle()
    port.add(SymbolErrorCounter=5000)
    eventually(lambda: remembered(rig)[port.name]["findings"], timeout=90)

    def rewrite():
        text = memory(rig).read_text()
        assert edit(text) != text
        memory(rig).write_bytes(edit(text).encode())
        port.clear()
    rig.reboot(meanwhile=rewrite)
    rig.expect_health(port.name, mibs.DEGRADED, "symbol errors", timeout=0)
    assert list(rig.state_dir.glob("ports.json*")) == [memory(rig)]
