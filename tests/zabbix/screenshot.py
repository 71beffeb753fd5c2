"""Saves a picture of the template's dashboard, as Zabbix draws it for a simulated node."""
import signal
import subprocess
import sys
import urllib.parse

from harness.rig import Rig
from harness.waiting import eventually
from host import FAST, TEMPLATE, Host
from server import Zabbix
from sim.cluster_node import BusyNode
from sim.ports import ACTIVE

MINUTES, POLLS_A_MINUTE = 5, 2
READ = 2


def admit_guests(zabbix):
    """So that the browser needs no login."""
    guests, = zabbix.call("usergroup.get", filter={"name": "Guests"})
    kinds = {"rights": "hostgroup"} if zabbix.version < "7" else {"hostgroup_rights": "hostgroup",
                                                                  "templategroup_rights": "templategroup"}
    zabbix.call("usergroup.update", usrgrpid=guests["usrgrpid"], **{
        key: [{"id": group["groupid"], "permission": READ} for group in zabbix.call(f"{kind}.get", output=["groupid"])]
        for key, kind in kinds.items()})
    guest, = zabbix.call("user.get", filter={"username": "guest"})
    zabbix.call("user.update", userid=guest["userid"], usrgrps=[{"usrgrpid": guests["usrgrpid"]}])
    # Folds away the panel that picks the period.
    zabbix.sql(f"""INSERT INTO profiles (profileid, userid, idx, value_int, type)
                   VALUES (1000000, {guest["userid"]}, 'web.dashboard.filter.active', 0, 2)""".encode())


def capture(zabbix, host, path):
    page = f"zabbix.php?action=host.dashboard.view&hostid={host.id}&from=now-{MINUTES}m&to=now"
    login = "index.php?" + urllib.parse.urlencode({"enter": "guest", "request": page})
    url = f"{zabbix.url}/{page if zabbix.version < '7' else login}"
    raw = zabbix.folder / "raw.png"
    subprocess.run(["chromium", "--headless", "--no-sandbox", "--disable-gpu", "--hide-scrollbars", "--no-proxy-server",
                    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--window-size=1920,1740",
                    f"--user-data-dir={zabbix.folder / 'chromium'}", "--virtual-time-budget=20000",
                    f"--screenshot={raw}", url], check=True, capture_output=True, timeout=180)
    subprocess.run(["pngquant", "--force", "--strip", "--nofs", "--output", path, "64", raw], check=True)


def main(path):
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with Rig() as rig, BusyNode(rig.node, rig.nicctl) as busy, Zabbix() as zabbix:
        zabbix.start().import_template(TEMPLATE)
        busy.start()
        for number in range(4, 8):
            busy.add_hca(f"mlx5_{number}", 380 - 9 * number)
        rig.start()
        host = Host(zabbix, rig, "Simulated hardware", {**FAST, "PORT.INTERVAL": f"{60 // POLLS_A_MINUTE}s"})
        admit_guests(zabbix)
        host.more_polls("Fabric port mlx5_0/1: Bits received", MINUTES * POLLS_A_MINUTE, timeout=120 * MINUTES)
        busy.hcas[1].set_link(ACTIVE, rate="200 Gb/sec (2X NDR)")
        eventually(host.problems, 60, pause=1)
        capture(zabbix, host, path)


if __name__ == "__main__":
    main(*sys.argv[1:])
