"""A Zabbix host that polls a rig's snmpd."""
import copy
import hashlib
import re
import subprocess

import pytest

from harness.paths import TOP
from harness.waiting import eventually

TEMPLATE = (TOP / "nms/zabbix/fabric-by-snmp.yaml").read_text()
SUBNET_TEMPLATE = (TOP / "nms/zabbix/fabric-subnet-by-snmp.yaml").read_text()
OURS, STOCK, SUBNET = "Fabric by SNMP", "Linux by SNMP", "Fabric subnet by SNMP"
V2C = {"version": 2, "community": "public"}
SWITCH_V2C = {"version": 2, "community": "public{$FABRIC.SWITCH.SUFFIX}"}
SWITCH_V3 = {"version": 3, "securityname": "fabric", "securitylevel": 2, "authprotocol": 3,
             "authpassphrase": "auth-phrase", "privprotocol": 1, "privpassphrase": "priv-phrase",
             "contextname": "{$FABRIC.SWITCH.CONTEXT}"}
FAST = {"DISCOVERY.INTERVAL": "10s", "STATE.INTERVAL": "2s", "PORT.INTERVAL": "10s", "LIF.INTERVAL": "10s",
        "QP.INTERVAL": "10s", "SENSOR.INTERVAL": "10s", "STATIC.INTERVAL": "10s", "NODATA.TIMEOUT": "30s"}
SNMP_IN_PKTS = (1, 3, 6, 1, 2, 1, 11, 1, 0)
FLOAT, UNSIGNED = "0", "3"
AUTOMATIC = 1

RELEASES = {"0.1.0": "7c51f99", "0.2.0": "0981d7e"}
with_0_2_0_too = pytest.mark.parametrize("version", ["present", "0.2.0"])


def released(version, name="fabric-by-snmp"):
    return subprocess.check_output(["git", "show", f"{RELEASES[version]}:nms/zabbix/{name}.yaml"], cwd=TOP, text=True)


def renamed(template, suffix):
    """With other UUIDs, and a suffix to each template's name, so that it stands beside the present one."""
    def another(match):
        digits = hashlib.sha256((match[1] + suffix).encode()).hexdigest()
        return f"uuid: {digits[:12]}4{digits[13:16]}8{digits[17:32]}"
    groups, templates, rest = template.partition("  templates:")
    rest = re.sub(r"uuid: (\w+)", another, rest).replace(OURS, OURS + suffix).replace(SUBNET, SUBNET + suffix)
    return groups + templates + rest


def open_switches(watcher, credentials):
    """Sets snmpd up as the manual says."""
    lines = watcher.command("switches", "--set-up", str(credentials["version"]).replace("2", "2c"),
                            FABRIC_COMMUNITY="public", FABRIC_MANAGERS="127.0.0.1").stdout
    watcher.snmpd.stop()
    watcher.snmpd.extra_config = "createUser fabric SHA-256 auth-phrase AES priv-phrase\n" + lines
    watcher.snmpd.start()
    watcher.wait_for_contexts()


class Host:
    def __init__(self, zabbix, rig, name, macros=FAST, templates=(OURS, STOCK), credentials=V2C):
        self.call, self.snmpd = zabbix.call, rig.snmpd
        names, templates = templates, self.call("template.get", output=["templateid"], filter={"host": templates})
        assert len(templates) == len(names)
        group, = self.call("hostgroup.create", name=name)["groupids"]
        interface = {"type": 2, "main": 1, "useip": 1, "ip": "127.0.0.1", "dns": "", "port": rig.snmpd.port,
                     "details": {"bulk": 1, **credentials}}
        self.id, = self.call("host.create", host=name, groups=[{"groupid": group}], templates=templates,
                             inventory_mode=AUTOMATIC,
                             interfaces=[interface], macros=[{"macro": f"{{$FABRIC.{macro}}}", "value": value}
                                                             for macro, value in macros.items()])["hostids"]

    def discovered_host(self, name):
        host = copy.copy(self)
        host.id = self.call("host.get", output=["hostid"], filter={"host": name})[0]["hostid"]
        return host

    def switches(self, watcher):
        """Waits until there is a host for each, and gives them by name."""
        return eventually(lambda: {name: self.discovered_host(watcher.context(name))
                                   for name in watcher.net.names("switch")}, 120, pause=1)

    def delete(self):
        """Waits until Zabbix has stopped polling: a batch for a dead snmpd would hold up its pollers for minutes."""
        self.call("host.delete", [self.id])
        counts = []

        def only_we_asked():
            counts.append(self.snmpd.get(SNMP_IN_PKTS))
            return counts[-1] - counts[-2] == 1
        eventually(only_we_asked, 60, pause=3)

    def get(self, kind, **parameters):
        return self.call(f"{kind}.get", hostids=[self.id], **parameters)

    def ours(self, kind="item"):
        """The template's items or discovery rules, by name."""
        fields = ["itemid", "name", "key_", "status", "state", "error", "lastclock"]
        found = self.get(kind, output=fields, search={"key_": "fabric."}, startSearch=True)
        return {each["name"]: each for each in found}

    def find(self, kind, name):
        return self.get(kind, output="extend", filter={"name": name})[0]

    def discovered(self, key):
        """The names of the ports, LIFs or whatever has this item."""
        return {name.rpartition(": ")[0].split()[-1] for name, item in self.ours().items()
                if item["key_"].startswith(key + "[")}

    def kinds(self):
        """For each key without its parameters, whether any such item has data."""
        found = {}
        for item in self.ours().values():
            kind = item["key_"].partition("[")[0]
            found[kind] = found.get(kind) or item["lastclock"] != "0"
        return found

    def history(self, name):
        """An item's values, oldest first."""
        item = self.find("item", name)
        rows = self.call("history.get", itemids=[item["itemid"]], history=item["value_type"], sortfield="clock")
        convert = {FLOAT: float, UNSIGNED: int}.get(item["value_type"], str)
        return [convert(row["value"]) for row in rows]

    def poll_now(self, kind, name):
        self.call("task.create", type=6, request={"itemid": self.find(kind, name)["itemid"]})

    def expect_value(self, name, value, timeout=60):
        def check():
            assert self.history(name)[-1] == value, self.history(name)
            return True
        eventually(check, timeout, pause=1)

    def more_polls(self, name, count, timeout=120):
        """Waits for this many more values of an item."""
        before = len(eventually(lambda: self.history(name), timeout, pause=1))
        eventually(lambda: len(self.history(name)) >= before + count, timeout, pause=1)

    def problems(self, prefix="Fabric"):
        return sorted(each["name"] for each in self.get("problem", search={"name": prefix}, startSearch=True))

    def past_problems(self, prefix="Fabric"):
        """Every problem that has opened, resolved or not, oldest first."""
        events = self.get("event", value=1, search={"name": prefix}, startSearch=True, sortfield="eventid")
        return [each["name"] for each in events]

    def expect_problems(self, *names, timeout=60):
        """Waits until the template's open problems are exactly these."""
        def check():
            assert self.problems() == sorted(names)
            return True
        eventually(check, timeout, pause=1)

    def faults(self):
        """What Zabbix cannot do with the template's items, discovery rules and triggers."""
        triggers = self.get("trigger", output=["description", "error"], search={"description": "Fabric"})
        found = [*self.ours().values(), *self.ours("discoveryrule").values(), *triggers]
        return {each.get("name") or each["description"]: each["error"] for each in found
                if each["error"] or each.get("state") == "1"}

    def expect_no_faults(self):
        def check():
            assert self.faults() == {}
            return True
        eventually(check, 60, pause=1)
