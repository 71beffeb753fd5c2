"""The generator of Zabbix's templates. tests/zabbix runs the templates themselves."""
import os
import re
import shutil
import subprocess
import sys

import pytest
import yaml

from harness.paths import MIB_PATH, TOP

FOLDER = TOP / "nms/zabbix"
NODE = "fabric-by-snmp"
FAN_SPEED = "speed: {object: fabFanSpeed, name: Speed}"
ROCE_ITEM = "out_of_buffer: {"


def generate_with(folder, old, new):
    """Runs the generator on a copy of the sources, with one edit."""
    sources = shutil.copytree(FOLDER / "source", folder / "source")
    text = (sources / f"{NODE}.yml").read_text()
    assert old in text
    (sources / f"{NODE}.yml").write_text(text.replace(old, new, 1))
    return subprocess.run([sys.executable, "-B", TOP / "scripts/generate_zabbix.py", sources, folder,
                           *TOP.glob("mibs/*.txt"), *TOP.glob("nms/prometheus/mibs/*.txt")],
                          env={**os.environ, "SMIPATH": MIB_PATH}, text=True, capture_output=True)


def load(path):
    return yaml.load(path.read_text(), yaml.CSafeLoader)["zabbix_export"]


def prototypes(path, kind):
    template, = load(path)["templates"]
    return [each for rule in template["discovery_rules"] for each in rule.get(f"{kind}_prototypes", ())]


def expressions(path):
    return [trigger.get(field, "") for trigger in [*load(path).get("triggers", ()), *prototypes(path, "trigger")]
            for field in ("expression", "recovery_expression")]


def test_the_templates_are_what_the_script_generates(tmp_path):
    result = subprocess.run([TOP / "scripts/generate-zabbix", tmp_path], text=True, capture_output=True)
    assert (result.returncode, result.stderr) == (0, "")
    generated, committed = ({path.name: path.read_text() for path in folder.glob("*.yaml")}
                            for folder in (tmp_path, FOLDER))
    is_current = generated == committed
    assert is_current, "the templates in nms/zabbix are out of date: run scripts/generate-zabbix"


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.yaml")), ids=lambda path: path.stem)
def test_a_reason_is_shown_and_never_parsed(path):
    functions = {name for text in expressions(path) for name in re.findall(r"([\w(]+)\(/[\w ]+/[\w.]+\.reason\b", text)}
    assert functions == {"length(last"}
    assert set(re.findall(r'regsub\("(.*?)",', path.read_text())) == {"(.*)"}


def test_each_cause_that_a_trigger_names_is_in_the_mib():
    template, = load(FOLDER / f"{NODE}.yaml")["templates"]
    causes, = [each["mappings"] for each in template["valuemaps"] if each["name"] == "Fabric cause"]
    text = " ".join(expressions(FOLDER / f"{NODE}.yaml"))
    for macro in template["macros"]:
        text = text.replace(macro["macro"], macro["value"])
    patterns = " ".join(re.findall(r'causes\[.*?],,"regexp","(.*?)"', text)).replace(r"\b", "")
    assert {"flapping", "counterFull"} <= set(re.findall(r"\w+", patterns)) <= {each["newvalue"] for each in causes}


def test_one_line_adds_an_item_and_changes_no_other(tmp_path):
    line = "rate: {object: fabPortActiveRate, name: Rate}"
    assert generate_with(tmp_path, ROCE_ITEM, f"{line}\n      {ROCE_ITEM}").returncode == 0
    before, after = (prototypes(folder / f"{NODE}.yaml", "item") for folder in (FOLDER, tmp_path))
    added, = [item for item in after if item not in before]
    assert len({item["uuid"] for item in after}) == len(before) + 1
    assert (added["name"], added["key"], added["snmp_oid"], added["units"]) == (
        "RoCE port {#PORT}: Rate", "fabric.roce.rate[{#SNMPINDEX}]", "{#OID}.1.3.1.16.{#SNMPINDEX}", "bps")
    assert added["preprocessing"][-1] == {"type": "MULTIPLIER", "parameters": ["1000000"]}
    assert added["description"].startswith("fabPortActiveRate. The nominal rate")


@pytest.mark.parametrize("old, new, message", [
    ("fabFanSpeed, name", "fabFanSped, name", "no readable object named fabFanSped"),
    ("fabFanSpeed, name", "fabPortCount, name", "fabPortCount is misplaced"),
    ("fabFanSpeed, name", "fabPortTechnology, name", "fabPortTechnology is an enumeration, so it needs a line"),
    (FAN_SPEED, FAN_SPEED.replace("}", ", as: rate}"), "fabFanSpeed is a gauge with the units 'rpm'"),
    (FAN_SPEED, FAN_SPEED.replace("}", ", unit: Hz}"), "fabric.fan.speed has the unknown field unit"),
    ("@health:missing", "@health:gone", "fabHealth has no label gone"),
    ("min(@temperature,", "min(@heat,", "fabric.adapter has no item heat"),
    ("      Paused time: [", "      Pauses: [", "Paused time', and there is no such graph"),
    ("      voltage: {", "      volts: {", "these are released, and must stay: fabric.module.voltage"),
])
def test_a_mistake_in_a_source_is_named_and_nothing_is_written(tmp_path, old, new, message):
    result = generate_with(tmp_path, old, new)
    assert result.returncode == 1 and message in result.stderr, result.stderr
    assert list(tmp_path.glob("*.yaml")) == []
