"""Shows what a captured node's daemon said, beside what its replay says. The capture may come from anyone."""
import json
import re
import time

MOST_LINES = 1000


def plain(value):
    return re.sub(r"[^ -~]", "?", str(value)[:1000])


def when(seconds):
    return time.strftime("%F %T UTC", time.gmtime(seconds))


def verdict(row):
    since = f" (since {when(row['since'])})" if row.get("since") else ""
    return f"{row.get('health', 'unknown')}: {row.get('reason', '')}{since}"


def verdict_lines(daemon, status):
    captured = {"this node": daemon["node"], **{port.get("name", "a port"): port for port in daemon["ports"]}}
    replayed = {"this node": {"health": status["fabHealth"], "reason": status["fabHealthReason"]},
                **{port["fabPortName"]: {"health": port["fabPortHealth"], "reason": port["fabPortHealthReason"]}
                   for port in status.get("fabPortTable", [])}}
    yield ""
    yield f"Verdicts at {when(daemon['time'])}, when the daemon had run for {daemon['running_seconds']} s:"
    for name in list({**captured, **replayed})[:MOST_LINES]:
        then, now = captured.get(name, {}), replayed.get(name, {})
        yield f"  {name}{'' if then.get('health') == now.get('health') else '  (differs)'}"
        yield f"    captured  {verdict(then) if then else 'no such port'}"
        if then.get("causes", "none") != "none":
            yield f"              causes: {then['causes']}"
        yield f"    replayed  {verdict(now) if now else 'no such port'}"
    for notice in daemon["notices"][:MOST_LINES]:
        yield f"  Captured notice: {notice.get('name', 'this node')}: {notice['reason']}"
    for collector in daemon["collectors"][:MOST_LINES]:
        if collector.get("error") or collector["state"] == "failing":
            yield f"  Captured {collector['name']} collector: {collector['state']}: {collector.get('error', '')}"


def memory_lines(ports):
    yield from ["", "Captured memory:"]
    for port in ports[:MOST_LINES]:
        facts = (f"{key} {value}" for key, value in port.items()
                 if re.fullmatch(r"condition|spare|(best|rate|accepted)_.*|far_description|lldp_name|lldp_port", key))
        yield f"  {port.get('name')}: {', '.join(facts)}"
        for finding in port.get("findings", [])[:MOST_LINES]:
            yield f"    finding {json.dumps(finding)}"


def event_lines(events):
    yield from ["", "Captured events:"]
    for event in events[-MOST_LINES:]:
        health = f"{event['health']}: " if event["health"] else ""
        yield f"  {when(event['time'])}  {event['subject']}  {health}{event['text']}"


def lines(manifest, status):
    if manifest.get("problems"):
        yield f"The capture is not whole: {manifest['problems']}."
    daemon = manifest.get("daemon")
    if daemon is None:
        yield "This capture has nothing from the node's daemon, so a fault that takes time to see does not show."
        return
    if daemon["problems"]:
        yield f"The capture lacks some of what the daemon knew: {daemon['problems']}."
    if "node" in daemon:
        yield from verdict_lines(daemon, status)
    if "memory" in daemon:
        yield from memory_lines(daemon["memory"].get("ports", []))
    if daemon["events"]:
        yield from event_lines(daemon["events"])


def compare(manifest, status):
    """Returns text that is safe for a terminal. `status` is what the replay's `status --json` has printed."""
    shown = []
    try:
        for line in lines(manifest, json.loads(status)):
            shown.append(plain(line))
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, OSError, RecursionError) as error:
        shown.append(f"The rest of what the daemon said is damaged in capture.json: {ascii(error)[:200]}")
    return "\n".join(shown)
