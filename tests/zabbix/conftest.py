import signal

import pytest

pytest.register_assert_rewrite("host")

from host import SUBNET_TEMPLATE, TEMPLATE  # noqa: E402
from server import Zabbix  # noqa: E402


@pytest.fixture(scope="session")
def zabbix():
    for number in signal.SIGTERM, signal.SIGHUP:
        signal.signal(number, signal.default_int_handler)  # so that these clean up too
    with Zabbix() as zabbix:
        zabbix.start().import_template(TEMPLATE)
        zabbix.import_template(SUBNET_TEMPLATE)
        print(f"Zabbix {zabbix.version}")
        yield zabbix
