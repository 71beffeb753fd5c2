"""Writes a starting corpus for each fuzzer, from the simulators, into the folder that is given."""
import json
import struct
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from harness.rig import Rig  # noqa: E402
from sim import nicctl as amd  # noqa: E402
from sim import umad  # noqa: E402
from sim.fabric import FakeFabric  # noqa: E402
from sim.files import put  # noqa: E402
from sim.ibnet import fat_tree  # noqa: E402
from sim.modules import A2, Cmis, Qsfp, Sfp  # noqa: E402
from sim.pci import vpd  # noqa: E402
from sim.wires import PORT_MAC, lldp  # noqa: E402


def seed_nicctl(rig, corpus):
    card = rig.nicctl.add_card(lifs=2)
    card.counters = {"octets_rx_ok": 5, "frames_rx_ok": 2**64 - 1}
    card.rates["tx_bps"] = "1.02 Kbps"
    for lif in card.lifs:
        lif.counters = {"rx_dma_errors": 1}
        lif.qps = {4: {amd.QP_BYTES: 9, amd.QP_TIMEOUTS: 1}, 5: {amd.QP_BYTES: 0, amd.QP_PACKETS: 2}}
    qps = card.record(amd.QPS)["lif"][0]["queue_pair"]
    put(corpus / "json_template/seed", b"\0".join(json.dumps(qp, separators=(",", ":")).encode() for qp in qps[:1] * 3))
    for old in False, True:
        def outputs(*commands):
            return b"\0".join(json.dumps({"nic": [card.record(command, old)]}).encode() for command in commands)
        put(corpus / f"qps/seed{old}", b"warning\n" + outputs(amd.QPS, amd.QPS))
        for command in amd.PORTS, amd.LIFS, amd.PORT_STATISTICS, amd.LIF_STATISTICS, amd.RATES:
            put(corpus / f"nic/seed{old}{len(command)}", outputs(amd.CARDS, command, command))


def seed_mads_and_snapshot(rig, corpus):
    ports = rig.node.add_hca(), rig.node.add_hfi()
    rig.launch("--nvidia-registers")
    rig.rounds(count=3)
    for port in ports:
        for number, request in enumerate(list(port.requests)):
            for kind in range(12):
                put(corpus / f"mad/seed{port.device.name}-{number}-{kind}",
                    bytes([kind | 0xF0]) + port.answer(request)[umad.HEADER:])
                put(corpus / f"omni_path/seed{port.device.name}-{number}-{kind}",
                    bytes([kind, number]) + port.answer(request)[umad.HEADER:].ljust(2048, b"\1"))
    put(corpus / "json_list/seed", (Path(__file__).parents[1] / "samples/ports-memory-1.json").read_bytes())
    put(corpus / "snapshot/seed", (rig.run_dir / "ports.snapshot").read_bytes())


def seed_subnet(rig, corpus):
    port = FakeFabric(rig.node, fat_tree(leaves=1, spines=1, hosts=1)).attach("host1", "mlx5_7")
    for number, attribute in (7, umad.NODE_INFO), (8, umad.NODE_DESCRIPTION), (0, umad.PORT_INFO):
        mad = struct.pack(">4B3xB8xH111xB", 1, 0x81, 1, umad.GET, 1, attribute, 1).ljust(256, b"\0")
        reply, = port.misbehave(umad.Request(bytes(umad.HEADER), mad, 0), None)
        put(corpus / f"mad/switch{number}", bytes([number]) + reply[umad.HEADER:])
    put(corpus / "guid_file/seed", '\ufeff# names\r\n0x2c903 "leaf 1" # x\n0002:c903:0000:0100,\u201cb\u201d\n'
        '0x0002c90300000100 0x00000000000000ff\n\n0x0002c90300000301:1 0x0002c90300000200:1\n'.encode())


def seed_diagnostics(corpus):
    for number, module in enumerate([Qsfp(), Cmis(lanes=8), Cmis(copper=True), Sfp()]):
        pages = 0, 1, 2, 3, A2 if isinstance(module, Sfp) else 0x11
        put(corpus / f"module/seed{number}", b"".join(module.peek(page, 0, 256) for page in pages) + b"\0")
    for number, word in enumerate(["gpu[08-11,5]", "r[1-2]n[37]*,leaf1/cage 2/1", "leaf1 port [1-3] lid 5"]):
        put(corpus / f"name_list/seed{number}", word.encode())
    put(corpus / "flags_file/seed", '\ufeff# a\r\nFABRIC_SNMPD_OPTIONS="--a\\"\n b" \\\n--c\nexport A=--d\n'.encode())
    for number, line in enumerate((Path(__file__).parents[1] / "samples/events-1.jsonl").read_bytes().splitlines()):
        put(corpus / f"event/seed{number}", line)
    for number, word in enumerate(["02:45", "1h30m ago", "2027-01-01T02:45:00+01:00", "Jan 1 2:45pm", "yesterday"]):
        put(corpus / f"past_time/seed{number}", word.encode())
    for number, plan in enumerate([
            'title\r\nSwitch;Port;Far end;Far port\r\nleaf1;1/1;"gpu1";mlx5_0/1\r\nleaf1;cage 2/2;leaf2;4\r\n',
            'Switch 65 "S-01" # "leaf1"\n[1] "H-09"[1](a) # "gpu1 mlx5_0" lid 3\n[3] "S-02"[3] # "leaf2"\n',
            "SW 4 1 0x02 4x EDR - CA 5 1 0x0a ( 'leaf2' - 'gpu1 mlx5_0' )\n"]):
        put(corpus / f"plan/seed{number}", plan.encode())
    put(corpus / "lldp/two", lldp() + lldp("leaf2"))
    put(corpus / "lldp/lldpd", lldp("a" * 60 + ".example", "02:00:00:00:00:01", port_subtype=PORT_MAC, description="x"))
    put(corpus / "vpd/seed", vpd("A card", PN="part", SN="serial"))
    put(corpus / "disguise/event", "recabled: leads to leaf1 port 7 (cage 4/1), was gpu17 mlx5_0/1")
    put(corpus / "disguise/memory", '{"far_guid": "0x2c9", "cable": 1, "sn": "fd12::7 a.example 10.1.2.3"}')


if __name__ == "__main__":
    seed_diagnostics(Path(sys.argv[1]))
    with Rig() as rig:
        seed_nicctl(rig, Path(sys.argv[1]))
        seed_mads_and_snapshot(rig, Path(sys.argv[1]))
        seed_subnet(rig, Path(sys.argv[1]))
