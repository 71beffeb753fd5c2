"""Makes Zabbix's templates from their sources and the MIBs. Run it through scripts/generate-zabbix.

Each fabric-*.yml in the source folder becomes a template. The README there describes the format.
"""
import argparse
import hashlib
import re
import subprocess
import sys
import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import yaml

Fields = dict[str, Any]

ROOT_NODE = "fabRoot"
ROOT_MACRO = "{$FABRIC.OID}"
TEMPLATE_GROUP = "Templates/Network devices"
COLORS = "199C0D", "2774A4", "F63100", "A54F10", "FC6EA3", "6C59DC"
DASHBOARD_WIDTH = 24
SYS_NAME = "1.3.6.1.2.1.1.5"

# Any device may choose these texts, and Zabbix would expand a macro that it found in one.
FROM_THE_FABRIC = {"sysName", "fabSwitchName", "fabAdapterName", "fabPortFarEnd"}
AS_TEXT = """\
// A name from the fabric must not become a macro.
return JSON.stringify(JSON.parse(value), function (key, text) {
    return typeof text === 'string' ? text.replace(/[{]/g, '(').replace(/[}]/g, ')') : text;
});
"""


class SourceError(Exception):
    """A mistake in a source or a MIB."""


@dataclass(frozen=True)
class MibObject:
    oid: str
    is_scalar: bool
    kind: str  # counter, gauge, enumeration or text
    units: str
    labels: dict[str, int]
    description: str


@dataclass(frozen=True)
class Conversion:
    """How the value of an object becomes that of an item."""
    units: str = ""
    multiplier: str = ""
    is_float: bool = False
    step: str = ""
    phrase: str = ""


# By the object's UNITS. A leading "!" keeps Zabbix from adding a prefix such as K.
GAUGES = {
    "": Conversion(),
    "lanes": Conversion(),
    "octets": Conversion("!B"),
    "seconds": Conversion("s"),
    "milliseconds": Conversion("s", "0.001", is_float=True),
    "Mb/s": Conversion("bps", "1000000"),
    "MT/s": Conversion("!GT/s", "0.001", is_float=True),
    "rpm": Conversion("!rpm"),
    "0.001 degrees Celsius": Conversion("°C", "0.001", is_float=True),
    "millivolts": Conversion("V", "0.001", is_float=True),
    "microamperes": Conversion("!mA", "0.001", is_float=True),
    "0.01 dBm": Conversion("!dBm", "0.01", is_float=True),
    "errors in 10^12 bits": Conversion("", "1e-12", is_float=True),
    "errors in 10^15 bits": Conversion("", "1e-15", is_float=True),
}

# By the item's `as` and the object's UNITS. An unsigned item would cut a rate under 1/s to 0, so a rate is a float.
# A float would lose a huge counter's small steps, so a rise is not.
PER_SECOND = "CHANGE_PER_SECOND"
COUNTERS = {
    ("rise", ""): Conversion(step="SIMPLE_CHANGE", phrase=": its rise since the previous poll"),
    ("rate", ""): Conversion("/s", "", True, PER_SECOND, ", per second"),
    ("rate", "flit times"): Conversion("flits/s", "", True, PER_SECOND, ", per second"),
    ("rate", "microseconds"): Conversion("%", "0.0001", True, PER_SECOND, ", as a share of the time between polls"),
    ("bits", ""): Conversion("bps", "8", False, PER_SECOND, ", as bits a second"),
    ("bits", "flits of 8 octets"): Conversion("bps", "64", False, PER_SECOND, ", as bits a second"),
}


class Mibs:
    """The objects that can be read, as smidump describes them."""

    def __init__(self, paths: Iterable[Path]) -> None:
        modules = [self._dump(path) for path in paths]
        self._types = {each.attrib["name"]: each for module in modules for each in module.iterfind("typedefs/typedef")}
        nodes = [each for module in modules for each in module.iterfind("nodes//*[@oid]")]
        self.root = next(each.attrib["oid"] for each in nodes if each.get("name") == ROOT_NODE)
        self._objects = {each.attrib["name"]: each for each in nodes if each.findtext("access") == "readonly"}

    @staticmethod
    def _dump(path: Path) -> ElementTree.Element:
        result = subprocess.run(["smidump", "-f", "xml", path], capture_output=True, text=True)
        if result.returncode or not result.stdout:
            raise SourceError(f"smidump cannot read {path}: {result.stderr}")
        return ElementTree.fromstring(result.stdout)

    def __getitem__(self, descriptor: str) -> MibObject:
        if descriptor not in self._objects:
            raise SourceError(f"the MIBs have no readable object named {descriptor}")
        node = self._objects[descriptor]
        syntax, = node.iterfind("syntax/*")
        type_name = next(syntax.iter("parent"), syntax).get("name", "")
        syntax = self._types.get(type_name, syntax)
        labels = {each.attrib["name"]: int(each.attrib["number"]) for each in syntax.iter("namednumber")}
        if labels:
            kind = "enumeration"
        elif type_name.startswith("Counter"):
            kind = "counter"
        elif type_name == "DisplayString" or syntax.get("basetype") == "OctetString":
            kind = "text"
        else:
            kind = "gauge"
        return MibObject(node.attrib["oid"], node.tag == "scalar", kind, node.findtext("units", ""), labels,
                         " ".join(node.findtext("description", "").split()))

    def oid(self, descriptor: str, root: str = ROOT_MACRO) -> str:
        """An object's OID, with a macro in place of our root."""
        if descriptor == "sysName":
            return SYS_NAME
        return re.sub(rf"^{re.escape(self.root)}(?=\.)", root, self[descriptor].oid)

    def number(self, descriptor: str, label: str) -> str:
        if label not in self[descriptor].labels:
            raise SourceError(f"{descriptor} has no label {label}")
        return str(self[descriptor].labels[label])


def check_fields(what: str, source: Fields, required: str, optional: str = "") -> None:
    for name in required.split():
        if name not in source:
            raise SourceError(f"{what} lacks the field {name}")
    for name in source:
        if name not in f"{required} {optional}".split():
            raise SourceError(f"{what} has the unknown field {name}")


def present(**fields: Any) -> Fields:
    """Leaves out the empty fields, for which Zabbix has defaults."""
    return {name: value for name, value in fields.items() if value}


class Line(dict[str, Any]):
    """A mapping that is written on one line."""


def step(kind: str, *parameters: str) -> Line:
    return Line(type=kind, parameters=list(parameters or [""]))


def script_step(script: str) -> Fields:
    return {"type": "JAVASCRIPT", "parameters": [script]}


def tags(values: Fields) -> list[Line]:
    return [Line(tag=tag, value=value) for tag, value in values.items()]


def interval(name: str) -> str:
    return f"{{$FABRIC.{name}.INTERVAL}}"


def find_conversion(source: Fields, mib_object: MibObject) -> Conversion:
    if mib_object.kind == "counter":
        conversion = COUNTERS.get((source.get("as", "rise"), mib_object.units))
    else:
        conversion = None if "as" in source else GAUGES.get(mib_object.units)
    if not conversion:
        raise SourceError(f"{source['object']} is a {mib_object.kind} with the units '{mib_object.units}', and "
                          f"{Path(__file__).name} cannot convert it to '{source.get('as', 'its default')}'")
    return conversion


class Group:
    """The items of one discovery rule, or the template's own."""

    def __init__(self, source: Fields, is_discovered: bool) -> None:
        self.source, self.is_discovered = source, is_discovered
        self.items: dict[str, Fields] = source["items"]

    def item(self, short_key: str) -> Fields:
        if short_key not in self.items:
            raise SourceError(f"{self.source['key']} has no item {short_key}")
        return self.items[short_key]

    def key(self, short_key: str) -> str:
        parameter = f"[{self.source.get('key_parameter', '{#SNMPINDEX}')}]" if self.is_discovered else ""
        return str(self.item(short_key).get("zabbix", {}).get("key", f"{self.source['key']}.{short_key}{parameter}"))

    def name(self, short_name: str) -> str:
        return f"{self.source['subject']}: {short_name}"


class Template:
    def __init__(self, source: Fields, mibs: Mibs, released_uuids: dict[str, dict[str, str]]) -> None:
        check_fields("the template", source, "name description own discovery macros value_maps",
                     "shared host_groups dashboards")
        self.source, self.name, self.mibs = source, source["name"], mibs
        self.unused_uuids = {(kind, name): value for kind, uuids in released_uuids.items()
                             for name, value in uuids.items()}
        self.own = Group(source["own"], is_discovered=False)
        self.graph_names: set[str] = set()

    def export(self) -> Fields:
        """The whole file, as Zabbix 6.0 would export it."""
        source, own = self.source, self.own
        check_fields("own", own.source, "key subject items", "every triggers")
        template = present(
            uuid=self.uuid("templates", self.name), template=self.name, name=self.name,
            description=source["description"], groups=[{"name": TEMPLATE_GROUP}], items=self.items(own),
            discovery_rules=[self.discovery_rule(each) for each in source["discovery"]],
            tags=tags({"class": "network", "target": "fabric-snmpd"}), macros=self.macros(),
            dashboards=[self.dashboard(*each) for each in source.get("dashboards", {}).items()],
            valuemaps=[self.value_map(*each) for each in source["value_maps"].items()])
        groups = [{"uuid": self.uuid("groups", name), "name": name}
                  for name in (TEMPLATE_GROUP, *source.get("host_groups", ()))]
        export = present(version="6.0", groups=groups, templates=[template], triggers=self.triggers(own))
        if self.unused_uuids:
            raise SourceError("these are released, and must stay: " + ", ".join(name for _, name in self.unused_uuids))
        return {"zabbix_export": export}

    def uuid(self, kind: str, name: str) -> str:
        """An import finds what it updates by this, so it never changes. Zabbix wants it to look like version 4."""
        digest = hashlib.sha256(f"{self.name}/{kind}/{name}".encode()).digest()
        return self.unused_uuids.pop((kind, name), uuid.UUID(bytes=digest[:16], version=4).hex)

    def macros(self) -> list[Fields]:
        root = [self.mibs.root, "The root of fabric-snmpd's MIBs. Discovery hands it on as {#OID}, since Zabbix polls "
                "an item alone if its OID has a user macro."]
        return [present(macro=f"{{$FABRIC.{name}}}", value=str(value), description=description)
                for name, (value, description) in {"OID": root, **self.source["macros"]}.items()]

    def value_map(self, name: str, descriptor: str) -> Fields:
        return {"uuid": self.uuid("value_maps", name), "name": name, "mappings": [
            Line(value=str(number), newvalue=label) for label, number in self.mibs[descriptor].labels.items()]}

    def find_value_map(self, descriptor: str) -> Fields:
        for name, example in self.source["value_maps"].items():
            if self.mibs[example].labels == self.mibs[descriptor].labels:
                return {"name": name}
        raise SourceError(f"{descriptor} is an enumeration, so it needs a line in value_maps")

    def walk(self, columns: dict[str, str]) -> str:
        return "discovery[" + ",".join(f"{{#{macro}}},{self.mibs.oid(each)}" for macro, each in columns.items()) + "]"

    def script_steps(self, source: Fields) -> list[Fields]:
        """Writes out @OBJECT as its OID, and @OBJECT:LABEL as the number of that label."""
        def replace(match: re.Match[str]) -> str:
            return self.mibs.number(match[1], match[2]) if match[2] else self.mibs.oid(match[1])
        scripts = source.get("script", [])
        return [script_step(re.sub(r"@(\w+)(?::(\w+))?", replace, script))
                for script in ([scripts] if isinstance(scripts, str) else scripts)]

    def items(self, group: Group) -> list[Fields]:
        return [self.item(group, short_key, source) for short_key, source in group.items.items()]

    def item(self, group: Group, short_key: str, source: Fields) -> Fields:
        full_key = f"{group.source['key']}.{short_key}"
        check_fields(full_key, source, "name",
                     "object as units every index walk script multiplier description note zabbix")
        every = source.get("every", group.source.get("every"))
        if not every and "delay" not in source.get("zabbix", {}):
            raise SourceError(f"{full_key} lacks the field every")
        item: Fields = {
            "uuid": self.uuid("items", full_key), "name": group.name(source["name"]), "type": "SNMP_AGENT",
            "snmp_oid": self.walk(source["walk"]) if "walk" in source else "", "key": group.key(short_key),
            "delay": interval(every), "history": "7d", "trends": "", "value_type": "", "units": "",
            "description": source.get("description"), "valuemap": {}, "preprocessing": self.script_steps(source)}
        if "multiplier" in source:
            item["preprocessing"].append(step("MULTIPLIER", str(source["multiplier"])))
        if "object" in source:
            from_mib = self.describe_object(group, source)
            item.update(from_mib, preprocessing=from_mib["preprocessing"] + item["preprocessing"])
        item.update(present(units=source.get("units")), **source.get("zabbix", {}))
        if item["value_type"] in ("CHAR", "TEXT"):
            # A text is stored when it changes. One that seldom does, such as a serial number, is kept for longer.
            is_static = every == "STATIC"
            item.update(trends="0", history="90d" if is_static else item["history"])
            item["preprocessing"].append(step("DISCARD_UNCHANGED_HEARTBEAT", "1d" if is_static else "1h"))
        if item["type"] == "SNMP_AGENT":
            # An unknown value has no instance, which would make the item unsupported.
            item["preprocessing"].insert(0, Line(step("CHECK_NOT_SUPPORTED"), error_handler="DISCARD_VALUE"))
        return present(**item, tags=tags({"component": "fabric", **group.source.get("tags", {})}))

    def describe_object(self, group: Group, source: Fields) -> Fields:
        """The fields of an item that follow from its object."""
        descriptor = source["object"]
        mib_object = self.mibs[descriptor]
        if mib_object.is_scalar == group.is_discovered:
            raise SourceError(f"{descriptor} is misplaced: a scalar belongs in own, and a column in a discovery rule")
        if group.is_discovered:
            index = source.get("index", group.source.get("index", "{#SNMPINDEX}"))
            oid = f"{self.mibs.oid(descriptor, '{#OID}')}.{index}"
        else:
            oid = f"{self.mibs.oid(descriptor)}.0"
        conversion = find_conversion(source, mib_object)
        steps = [step(conversion.step)] if conversion.step else []
        if conversion.multiplier:
            steps.append(step("MULTIPLIER", conversion.multiplier))
        sentences = f"{descriptor}{conversion.phrase}.", source.get("description", mib_object.description)
        fields: Fields = {"snmp_oid": oid, "units": conversion.units, "preprocessing": steps,
                          "description": " ".join([*sentences, source.get("note", "")]).strip()}
        if mib_object.kind == "enumeration":
            fields.update(trends="0", valuemap=self.find_value_map(descriptor))
        elif mib_object.kind == "text":
            fields.update(value_type="CHAR")
        elif conversion.is_float:
            fields.update(value_type="FLOAT")
        return fields

    def discovery_rule(self, source: Fields) -> Fields:
        check_fields(source.get("name", "a discovery rule"), source, "name key description walk subject items",
                     "filter script every discover_every key_parameter index tags on_switches triggers graphs hosts "
                     "zabbix")
        group, key = Group(source, is_discovered=True), f"{source['key']}.discovery"
        conditions = [present(macro=f"{{#{macro.lstrip('!')}}}", value=pattern,
                              operator=macro.startswith("!") and "NOT_MATCHES_REGEX", formulaid=chr(ord("A") + number))
                      for number, (macro, pattern) in enumerate(source.get("filter", {}).items())]
        hand_on_root = step("STR_REPLACE", '"{#SNMPINDEX}"', f'"{{#OID}}":"{ROOT_MACRO}","{{#SNMPINDEX}}"')
        as_text = [script_step(AS_TEXT)] if FROM_THE_FABRIC & set(source["walk"].values()) else []
        return present(
            uuid=self.uuid("discovery", key), name=source["name"], type="SNMP_AGENT",
            snmp_oid=self.walk(source["walk"]), key=key, delay=interval(source.get("discover_every", "DISCOVERY")),
            filter=conditions and {"evaltype": "AND", "conditions": conditions},
            **{"lifetime": "7d", **source.get("zabbix", {})}, description=source["description"],
            item_prototypes=self.items(group), trigger_prototypes=self.triggers(group),
            graph_prototypes=[self.graph(group, *each) for each in source.get("graphs", {}).items()],
            host_prototypes=[{"uuid": self.uuid("hosts", each["host"]), **each} for each in source.get("hosts", ())],
            preprocessing=[hand_on_root, *as_text, *self.script_steps(source)],
            overrides="on_switches" in source and [self.switch_override(group)])

    @staticmethod
    def switch_override(group: Group) -> Fields:
        """Where {#DETAILS} is not 1, it leaves out the items that are not `on_switches`, and their graphs."""
        kept = group.source["on_switches"]
        for short_key in kept:
            group.item(short_key)
        names = {"ITEM": [item["name"] for short_key, item in group.items.items() if short_key not in kept],
                 "GRAPH": [name for name, keys in group.source.get("graphs", {}).items() if set(keys) - set(kept)]}
        return {"name": "Few items for a switch's port", "step": "1",
                "filter": {"conditions": [
                    Line(macro="{#DETAILS}", value="^1$", operator="NOT_MATCHES_REGEX", formulaid="A")]},
                "operations": [Line(operationobject=f"{kind}_PROTOTYPE", operator="REGEXP",
                                    value=f": ({'|'.join(each)})$", discover="NO_DISCOVER")
                               for kind, each in names.items() if each]}

    def expression(self, group: Group, text: str) -> str:
        """Writes out @ITEM as a reference to that item, and @ITEM:LABEL as the number of that label."""
        def replace(match: re.Match[str]) -> str:
            short_key, label = match.groups()
            owner = self.own if short_key.startswith("own.") else group
            short_key = short_key.removeprefix("own.")
            if label:
                return self.mibs.number(owner.item(short_key)["object"], label)
            return f"/{self.name}/{owner.key(short_key)}"
        return re.sub(r"@([\w.]+)(?::(\w+))?", replace, " ".join(text.split()))

    def triggers(self, group: Group) -> list[Fields]:
        triggers: dict[str, Fields] = {}
        for name, source in group.source.get("triggers", {}).items():
            check_fields(name, source, "opens priority scope description", "closes shows detail depends_on")
            opens, closes = (self.expression(group, source.get(field, "")) for field in ("opens", "closes"))
            detail, now = source.get("detail"), ""
            if "shows" in source:
                # Zabbix numbers an expression's items by where they stand. regsub keeps it from cutting a long text.
                references = re.findall(r"@([\w.]+)(?![\w.:])", source["opens"])
                if source["shows"] not in references:
                    raise SourceError(f"'{name}' shows {source['shows']}, which is not in its expression")
                number = references.index(source["shows"]) + 1
                detail, now = f"{{ITEM.VALUE{number}}}", rf'Now: {{{{ITEM.LASTVALUE{number}}}.regsub("(.*)", \1)}}'
            if not triggers.keys() >= set(source.get("depends_on", ())):
                raise SourceError(f"'{name}' depends on a trigger that does not come before it")
            triggers[name] = present(
                uuid=self.uuid("triggers", name), expression=opens, recovery_mode=closes and "RECOVERY_EXPRESSION",
                recovery_expression=closes, name=name, event_name=detail and f"{name}: {detail}", opdata=now,
                priority=source["priority"], description=source["description"], manual_close="YES",
                dependencies=[present(name=other, expression=triggers[other]["expression"],
                                      recovery_expression=triggers[other].get("recovery_expression"))
                              for other in source.get("depends_on", ())],
                tags=tags({"scope": source["scope"]}))
        return list(triggers.values())

    def graph(self, group: Group, short_name: str, short_keys: list[str]) -> Fields:
        name = group.name(short_name)
        if len(short_keys) > len(COLORS):
            raise SourceError(f"'{name}' has more lines than the {len(COLORS)} colors")
        self.graph_names.add(name)
        sources = [group.item(short_key) for short_key in short_keys]
        # Traffic is an area for what is received, and a line for what is sent. Only light, in dBm, goes below 0.
        is_traffic = [source.get("as") for source in sources] == ["bits", "bits"]
        is_signed = any(self.mibs[source["object"]].units.endswith("dBm") for source in sources)
        return present(uuid=self.uuid("graphs", name), name=name, ymin_type_1=not is_signed and "FIXED", graph_items=[
            Line(present(sortorder=number and str(number), color=COLORS[number],
                         drawtype=is_traffic and ("GRADIENT_LINE", "BOLD_LINE")[number],
                         item={"host": self.name, "key": group.key(short_key)}))
            for number, short_key in enumerate(short_keys)])

    def dashboard(self, name: str, pages: dict[str, list[Fields]]) -> Fields:
        return {"uuid": self.uuid("dashboards", name), "name": name, "auto_start": "NO",
                "pages": [{"name": page, "widgets": self.widgets(sources)} for page, sources in pages.items()]}

    def widgets(self, sources: list[Fields]) -> list[Fields]:
        """Lays them out from left to right, and then downwards."""
        widgets, x, y, bottom = [], 0, 0, 0
        for source in sources:
            width = source.get("width", DASHBOARD_WIDTH)
            if x + width > DASHBOARD_WIDTH:
                x, y = 0, bottom
            kind, name, height, target, settings = (
                self.graph_widget(source, width) if "graph" in source else self.item_widget(source))
            fields = [Line(type="ITEM" if "item" in source else kind, **target)] + [
                Line(type="INTEGER", name=setting, value=str(value)) for setting, values in settings.items()
                for value in (values if isinstance(values, list) else [values])]
            widgets.append(present(type=kind, name=name, x=x and str(x), y=y and str(y), width=str(width),
                                   height=str(height), fields=fields))
            x, bottom = x + width, max(bottom, y + height)
        return widgets

    def graph_widget(self, source: Fields, width: int) -> tuple[str, str, int, Fields, Fields]:
        name = source["graph"]
        check_fields(name, source, "graph", "width tall")
        if name not in self.graph_names:
            raise SourceError(f"the dashboard shows '{name}', and there is no such graph")
        rows, row_height = (5, 6) if source.get("tall") else (8, 4)
        target = {"name": "graphid", "value": {"name": name, "host": self.name}}
        return ("GRAPH_PROTOTYPE", name.partition(": ")[2], rows * row_height, target,
                {"columns": 2 * width // DASHBOARD_WIDTH, "rows": rows})

    def item_widget(self, source: Fields) -> tuple[str, str, int, Fields, Fields]:
        check_fields("a widget", source, "item name settings", "width")
        item = {"key": self.own.key(source["item"]), "host": self.name}
        if self.own.item(source["item"]).get("zabbix", {}).get("value_type") == "TEXT":
            return "PLAIN_TEXT", source["name"], 12, {"name": "itemids", "value": item}, source["settings"]
        return "ITEM", source["name"], 2, {"name": "itemid", "value": item}, source["settings"]


class Dumper(yaml.SafeDumper):
    """Writes YAML that Zabbix's parser reads as this one does."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)  # type: ignore[no-untyped-call]

    def represent_text(self, text: str) -> yaml.Node:
        # Zabbix would take 1e-12 for a number.
        style = "|" if "\n" in text else "'" if re.fullmatch(r"[\d.]+e-?\d+", text) else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)

    def represent_line(self, line: Line) -> yaml.Node:
        return self.represent_mapping("tag:yaml.org,2002:map", line, flow_style=True)


Dumper.add_representer(str, Dumper.represent_text)
Dumper.add_representer(Line, Dumper.represent_line)


def generate(path: Path, mibs: Mibs) -> str:
    source = yaml.safe_load(path.read_text("utf-8"))
    released_uuids = yaml.safe_load((path.parent / "released-uuids.yml").read_text("utf-8"))
    try:
        export = Template(source, mibs, released_uuids.get(path.stem, {})).export()
    except SourceError as error:
        raise SourceError(f"{path}: {error}") from error
    text: str = yaml.dump(export, Dumper=Dumper, sort_keys=False, allow_unicode=True, width=sys.maxsize)
    return f"# Made by scripts/generate-zabbix from source/{path.name} and the MIBs. Edit those, not this.\n{text}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, help="the folder of sources")
    parser.add_argument("output", type=Path, help="the folder for the templates")
    parser.add_argument("mibs", type=Path, nargs="+", help="MIB files; SMIPATH says where their imports are")
    arguments = parser.parse_args()
    try:
        mibs = Mibs(arguments.mibs)
        templates = {path.stem: generate(path, mibs) for path in sorted(arguments.sources.glob("fabric-*.yml"))}
    except SourceError as error:
        sys.exit(f"generate-zabbix: {error}")
    for name, text in templates.items():
        (arguments.output / f"{name}.yaml").write_text(text, "utf-8")


if __name__ == "__main__":
    main()
