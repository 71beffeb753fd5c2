import signal

import pytest

pytest.register_assert_rewrite("host")

from host import SUBNET_TEMPLATE, TEMPLATE, released, renamed  # noqa: E402
from server import Zabbix  # noqa: E402


@pytest.fixture(scope="session", autouse=True)
def clean_up_on_signals():
    for number in signal.SIGTERM, signal.SIGHUP:
        signal.signal(number, signal.default_int_handler)


@pytest.fixture(scope="session")
def zabbix():
    with Zabbix() as zabbix:
        zabbix.start().import_template(TEMPLATE)
        zabbix.import_template(SUBNET_TEMPLATE)
        print(f"Zabbix {zabbix.version}")
        yield zabbix


@pytest.fixture(scope="session")
def suffixes(zabbix):
    """What ends the names of each version's template."""
    zabbix.import_template(renamed(released("0.2.0"), " 0.2.0"))
    return {"present": "", "0.2.0": " 0.2.0"}


@pytest.fixture
def version():
    """Of the templates that a test links. A test overrides it with a parameter."""
    return "present"
