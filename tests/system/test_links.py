"""`links` and `switches`, and the set-up that the second prints."""
import http.server
import json
import re
import subprocess
import threading

import pytest

from harness.snmpd import NO_OBJECT, V3, SnmpError
from harness.waiting import eventually, has

NASTY = 'a"b\\ $(touch x) `y` <&>\nrouser z\x1b[2J\xff\\'
TAMED = re.sub("[^ -~]", "?", NASTY)


def lines(result):
    unwrapped = re.sub(r"\n {5,}", " ", result.stdout).replace("\n    ", "  ")
    return [re.split("  +", line.strip()) for line in unwrapped.splitlines()]


def test_links_lists_the_worst_first_and_exits_as_status_does(watcher):
    watcher.start()
    result = watcher.command("links")
    assert (result.returncode, result.stdout) == (0, "Links ok: 12 links: 12 ok\n")
    watcher.fabric.relink("leaf1", 4, rate="2xEDR")
    watcher.fabric.add("leaf1", 4, LinkDownedCounter=1)
    eventually(lambda: watcher.command("links").returncode == 1)
    watcher.fabric.unlink("leaf3", 3)
    watcher.fabric.unlink("host4")
    watcher.fabric.resweep()
    watcher.sweeps(3)
    result = watcher.command("links")
    assert result.returncode == 2 and [line[:4] for line in lines(result)[:5]] == [
        ["Links down: 12 links: 1 down, 1 degraded, 9 ok, 1 unused"], [""], ["HEALTH", "PORT", "FAR END", "Gb/s"],
        ["down", "leaf3 port 3", "spine1 port 3", "-"], ["degraded", "leaf1 port 4", "spine2 port 1", "50"]]
    assert result.stdout.count("forget") == 1 and "forget leaf3/3 leaf1/4" in result.stdout
    assert len(lines(watcher.command("links", "--all"))) >= 3 + 12

    guid = watcher.net.nodes["spine2"].guid
    for word in ("spine2", "SPINE2", "s*2", hex(guid), f"{guid:016X}", ":".join(re.findall("....", f"{guid:016x}")),
                 watcher.context("spine2")):
        assert watcher.command("links", word).returncode == 1 and len(watcher.links("--all", word)) == 3, word
    for word in "host3", "host3 mlx5_0":
        link, = watcher.links("--all", word)
        has(link, switch="leaf2", port=1, farKind="host", rateMbps=100000, health="ok")
    result = watcher.command("links", "spine9")
    assert result.returncode == 3 and "spine9 names no switch or host" in result.stdout


def test_busiest_has_use_and_transmit_wait(watcher):
    watcher.fabric.flow("spine2", 3, gbps=80, wait_per_second=50000)
    watcher.fabric.flow("leaf2", 1, gbps=20)
    watcher.start("--subnet-interval", "2")

    def check():
        first, second = watcher.links("--busiest")[:2]
        has(first, switch="leaf3", port=4, outKbps=0, waitPerSecond=0, inKbps=pytest.approx(80e6, rel=0.1),
            farWaitPerSecond=pytest.approx(50000, rel=0.1))
        return has(second, farEnd="host3 mlx5_0", outKbps=pytest.approx(20e6, rel=0.1))
    eventually(check)
    assert re.search(r"USE .*\nleaf3 port 4 +spine2 port 3 .* [678]\d% ", watcher.command("links", "--busiest").stdout)


def test_names_from_the_fabric_stay_text(watcher):
    watcher.net.nodes["leaf2"].description = watcher.net.nodes["host5"].description = NASTY
    watcher.start()
    watcher.fabric.unlink("leaf2", 3)
    watcher.fabric.resweep()
    link, = eventually(watcher.links)
    assert link["switch"] == TAMED == watcher.get("leaf2", "sysName.0")
    assert link["reason"].endswith(f"forget {watcher.context('leaf2')}/3")
    listed = json.loads(watcher.command("switches", "--json").stdout)["fabSwitchTable"]
    assert TAMED in [row["fabSwitchName"] for row in listed]
    assert ["1", "6", "6", "3", "1/2", "degraded"] == lines(watcher.command("switches", TAMED))[1][2:8]
    hosts = watcher.command("links", "--hosts", "leaf[1,3]")
    assert hosts.stdout == "host[1-2,6]\n" and f"left out {TAMED} at leaf3 port 1" in hosts.stderr
    watcher.fabric.add("leaf3", 1, SymbolErrorCounter=5000)
    eventually(lambda: len(watcher.links()) == 2)
    drawn = json.loads(subprocess.run(["dot", "-Tjson"], input=watcher.command("links", "--dot").stdout, text=True,
                                      capture_output=True, check=True).stdout)
    texts = [" ".join(step["text"] for step in node["_ldraw_"] if "text" in step)
             for node in drawn["objects"] if "nodes" not in node]
    assert len(texts) == 6 and TAMED in texts and f"{TAMED} 2 hosts" in texts
    assert sorted(edge["color"] for edge in drawn["edges"] if edge.get("style") != "invis") == [
        "darkorange"] + ["gray70"] * 5 + ["red"]


def test_the_lines_for_snmpd_open_the_switches_and_no_more(rig, watcher):
    watcher.net.nodes["leaf2"].description = NASTY
    watcher.start()
    secret = 'it\'s "a\\ #secret'
    assert watcher.command("switches", "--set-up", "v2c").stdout == ""
    v2c = watcher.command("switches", "--set-up", "v2c", FABRIC_COMMUNITY=secret, FABRIC_MANAGERS="127.0.0.1, ::1")
    rig.snmpd.stop()
    rig.snmpd.extra_config = ("createUser fabric SHA-256 auth-phrase AES priv-phrase\n" + v2c.stdout +
                              watcher.command("switches", "--set-up", "V3").stdout)
    rig.snmpd.start()
    watcher.wait_for_contexts()
    user = tuple(word.replace("monitor", "fabric") for word in V3)
    for name in "leaf1", "leaf2":
        for credentials in ("-v2c", "-c", f"{secret}@{watcher.context(name)}"), (*user, "-n", watcher.context(name)):
            assert rig.snmpd.get("lldpLocSysName.0", credentials=credentials) == name.replace("leaf2", TAMED)
    assert len(rig.snmpd.walk("fabSwitchName", credentials=user)) == 5
    assert rig.snmpd.get((1, 3, 6, 1, 2, 1, 25, 1, 6, 0), credentials=user) == NO_OBJECT  # hrSystemProcesses
    with pytest.raises(SnmpError, match="Timeout"):
        rig.snmpd.get("sysName.0", credentials=("-v2c", "-c", secret), options=("-t", "0.3"))
    assert not re.search("Error|Warning: Unknown", (rig.snmpd.folder / "log").read_text())


def test_the_script_for_librenms_keeps_secrets_off_command_lines(rig, watcher):
    watcher.net.nodes["leaf2"].description = NASTY
    script = watcher.start().command("switches", "--set-up", "librenms").stdout
    posts = []

    class Api(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            posts.append((self.path, self.headers["X-Auth-Token"],
                          json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b'{"message": "Could not ping"}' if len(posts) == 2 else b'"Device has been added"')
    with http.server.HTTPServer(("127.0.0.1", 0), Api) as server:
        threading.Thread(target=server.serve_forever).start()
        environment = {"LIBRENMS_URL": f"http://127.0.0.1:{server.server_port}/", "LIBRENMS_TOKEN": "hush-token",
                       "FABRIC_COMMUNITY": 'hush"\\$x', "FABRIC_NODE": "node1", "PATH": "/usr/bin:/bin"}
        result = subprocess.run(["strace", "-fe", "execve", "-s", "999", "-o", "calls", "sh"], input=script, text=True,
                                capture_output=True, env=environment, cwd=rig.tools)
        server.shutdown()
    assert (result.returncode, result.stdout.count(": added")) == (1, 4)
    assert "not added: Could not ping" in result.stderr
    assert sorted((path, token, body["hostname"], body["community"]) for path, token, body in posts) == sorted(
        ("/api/v0/devices", "hush-token", context, f'hush"\\$x@{context}')
        for context in map(watcher.context, watcher.net.names("switch")))
    calls = (rig.tools / "calls").read_text()
    assert "curl" in calls and "hush" not in calls and not (rig.tools / "x").exists()
    subprocess.run(["shellcheck", "-"], input=script, text=True, check=True)
