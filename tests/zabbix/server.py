"""Debian's Zabbix server, its front end and PostgreSQL, run privately in one scratch folder.

FABRIC_ZABBIX names a folder where another version's packages are unpacked.
"""
import contextlib
import gzip
import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import urllib.request
from pathlib import Path

from harness.snmpd import free_port
from harness.waiting import eventually

ROOT = Path(os.environ.get("FABRIC_ZABBIX", "/")).resolve()
FRONT_END, SQL = ROOT / "usr/share/zabbix", ROOT / "usr/share/zabbix-server-pgsql"
# No proxy from the environment may see requests for loopback.
HTTP = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class ApiError(Exception):
    pass


class Zabbix:
    """Use it in a `with`, and call start(). `settings` are for zabbix_server.conf."""

    def __init__(self, **settings):
        self.settings = settings
        self.cleanup = contextlib.ExitStack()
        self.folder = Path(self.cleanup.enter_context(tempfile.TemporaryDirectory(prefix="fab-zabbix")))
        self.database = self.folder / "database"
        self.port, self.web_port = free_port(socket.SOCK_STREAM), free_port(socket.SOCK_STREAM)
        self.url = f"http://127.0.0.1:{self.web_port}"
        self.token, self.traps = None, self.folder / "traps"

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.cleanup.close()

    def start(self):
        self._start_database()
        self._start_server()
        self._start_front_end()
        return self

    def call(self, method, parameters=None, **named):
        body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters or named, "auth": self.token}
        request = urllib.request.Request(f"{self.url}/api_jsonrpc.php", json.dumps(body).encode(),
                                         {"Content-Type": "application/json-rpc"})
        with HTTP.open(request, timeout=120) as response:
            reply = json.load(response)
        if "error" in reply:
            raise ApiError(f"{method}: {reply['error']}")
        return reply["result"]

    def import_template(self, text):
        both = {"createMissing": True, "updateExisting": True}
        parts = "templates items discoveryRules triggers graphs templateDashboards valueMaps".split()
        parts += ["groups"] if self.version < "6.2" else ["host_groups", "template_groups"]
        self.call("configuration.import", format="yaml", source=text, rules=dict.fromkeys(parts, both))

    def sql(self, script):
        subprocess.run(["psql", "-qX", "-v", "ON_ERROR_STOP=1", "-h", self.database, "-U", "zabbix",
                        "postgres"], input=script, check=True, stdout=subprocess.DEVNULL)

    def _spawn(self, name, command, is_ready, stop=signal.SIGTERM, **how):
        log = self.folder / f"{name}.log"
        with open(log, "w") as output:
            # In a session of its own, so that Ctrl-C leaves the order of stopping to us.
            process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output,
                                       start_new_session=True, cwd="/", **how)
        self.cleanup.callback(self._stop, process, stop)
        eventually(lambda: process.poll() is not None or is_ready(log.read_text()), 120)
        assert process.poll() is None, log.read_text()

    @staticmethod
    def _stop(process, number):
        process.send_signal(number)
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def _start_database(self):
        programs = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3])).parent
        owner = {"user": "postgres"} if os.getuid() == 0 else {}  # PostgreSQL will not run as root
        self.database.mkdir()
        if owner:
            self.folder.chmod(0o711)
            shutil.chown(self.database, **owner)
        subprocess.run([programs / "initdb", "-D", self.database, "-U", "zabbix", "-A", "trust", "-E", "UTF8",
                        "--no-locale", "--no-sync"], check=True, stdout=subprocess.DEVNULL, cwd="/", **owner)
        self._spawn("postgres", [programs / "postgres", "-D", self.database, "-k", self.database, "-h", "", "-F"],
                    lambda log: "ready to accept connections" in log, stop=signal.SIGINT, **owner)
        sql = b"".join(gzip.decompress((SQL / f"{part}.sql.gz").read_bytes()) for part in ("schema", "images", "data"))
        # The built-in host would poll whatever listens on this node's port 10050.
        sql += b"UPDATE hosts SET status = 1 WHERE status = 0;"
        sql += b"UPDATE config SET default_lang = 'en_GB'; ANALYZE;"
        self.sql(sql)

    def _start_server(self):
        settings = dict(ListenIP="127.0.0.1", ListenPort=self.port, DBHost=self.database, DBName="postgres",
                        DBUser="zabbix", LogType="console", PidFile=self.folder / "pid", SocketDir=self.folder,
                        TmpDir=self.folder, AllowRoot=1, CacheUpdateFrequency=2, Timeout=5, StartPollers=4,
                        StartTrappers=1, StartPingers=0, StartDiscoverers=0, StartHTTPPollers=0, StartProxyPollers=0,
                        StartSNMPTrapper=1, SNMPTrapperFile=self.traps)
        settings.update(self.settings)
        self.traps.touch()
        path = self.folder / "server.conf"
        path.write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
        self._spawn("server", [ROOT / "usr/sbin/zabbix_server", "--foreground", "-c", path],
                    lambda log: "[poller #1]" in log,
                    env={**os.environ, "MIBS": "", "SNMPCONFPATH": "/dev/null",
                         "SNMP_PERSISTENT_DIR": str(self.folder / "snmp")})

    def _start_front_end(self):
        # Debian fixes the path of the front end's settings, so this serves a copy that has another.
        web, settings = self.folder / "web", self.folder / "zabbix.conf.php"

        def copy(source, target):
            if os.path.exists(source):
                shutil.copy(source, target)
        shutil.copytree(FRONT_END, web, ignore=shutil.ignore_patterns("locale"), copy_function=copy)
        source = web / "include/classes/core/CConfigFile.php"
        source.write_text(source.read_text().replace("/etc/zabbix/zabbix.conf.php", str(settings)))
        settings.write_text(f"""<?php
            $DB = ['TYPE' => 'POSTGRESQL', 'SERVER' => '{self.database}', 'PORT' => '0', 'DATABASE' => 'postgres',
                   'USER' => 'zabbix', 'PASSWORD' => '', 'SCHEMA' => '', 'DOUBLE_IEEE754' => true];
            $ZBX_SERVER = '127.0.0.1';
            $ZBX_SERVER_PORT = '{self.port}';
        """)
        # The front end insists on its language's locale, and any will pass for it.
        (self.folder / "en_GB").symlink_to("/usr/lib/locale/C.utf8")
        self._spawn("php", ["php", "-d", "opcache.enable_cli=1", "-d", "date.timezone=UTC", "-d",
                            "max_execution_time=300", "-S", f"127.0.0.1:{self.web_port}", "-t", web],
                    lambda log: "started" in log, env={**os.environ, "LOCPATH": str(self.folder)})
        self.version = self.call("apiinfo.version")
        self.token = self.call("user.login", username="Admin", password="zabbix")
