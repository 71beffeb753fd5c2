"""A fake node that answers as a captured one did. Every name from the capture is checked before it is a file's."""
import errno
import re
import struct
import types

from . import capture
from .capture import Refused
from .files import put, put_error
from .netlink import Dcb

MOST_PATHS, MOST_PARTS, MOST_PORTS, MOST_STATISTICS, MOST_MODES = 100000, 32, 512, 65536, 96
SWITCHES = ("include-vfs", "no-far-end", "no-if-mib", "nvidia-registers")
MOST_NETDEVS = 4096
SETTING = r"--(expect-rate|expect-ports|limit|qp-rows)=[ -~]{1,250}"
# It prints files, and runs none.
NICCTL = """#!/bin/sh
run="$(dirname "$0")/runs/$*"
[ -e "$run" ] || { echo 'The capture has no such run' >&2; exit 1; }
cat "$run/output"
cat "$run/stderr" >&2
exit "$(cat "$run/status")"
"""


def checked(name, pattern=r"[^/\0]+"):
    if name in (".", "..") or not re.fullmatch(pattern, name):
        raise Refused(f"it has the name {ascii(name)[:80]}")
    return name


def parts_of(path):
    parts = tuple(checked(part) for part in path.split("/") if part not in ("", "."))
    if parts[:2] not in (("sys", "class"), ("sys", "bus")) or len(parts) > MOST_PARTS:
        raise Refused(f"it has the path {ascii(path)[:80]}")
    return parts[1:]


def as_bytes(text):
    return text.encode("utf-8", "surrogateescape")


def lay_out_sysfs(root, manifest):
    """A link leads to a new folder of ours, whose path ends as the true target's did."""
    files, links, entries = ({parts_of(path): value for path, value in manifest[section].items()}
                             for section in ("files", "links", "entries"))
    paths, in_targets = set(), sum(min(target.count("/"), MOST_PARTS) + 2 for target in links.values())
    for parts in *files, *links, *entries:
        paths.update(parts[:length + 1] for length in range(len(parts)))
        if len(paths) + in_targets > MOST_PATHS:
            raise Refused(f"it has more than {MOST_PATHS} files and folders")
    for number, parts in enumerate(sorted(links, key=len)):
        steps = [checked(step) for step in links[parts].split("/") if step not in ("", ".", "..")]
        target = root.joinpath("devices", str(number), *steps[-MOST_PARTS:])
        target.mkdir(parents=True)
        root.joinpath(*parts).parent.mkdir(parents=True, exist_ok=True)
        root.joinpath(*parts).symlink_to(target)
    for parts, content in files.items():
        if isinstance(content, int):
            put_error(root.joinpath(*parts), content % 256)
        else:
            put(root.joinpath(*parts), as_bytes(content) if isinstance(content, str) else bytes.fromhex(content["hex"]))
    for parts in entries.keys() - files.keys():
        root.joinpath(*parts).mkdir(parents=True, exist_ok=True)


class ReplayedPort:
    opens = open_now = 0
    misbehave = None

    def __init__(self, exchanges):
        self.replies = {key: bytes.fromhex(reply)[:2048] for key, reply in exchanges.items() if isinstance(reply, str)}

    @property
    def requests(self):
        """None is kept, since a replay may run for days."""
        return []

    def answer(self, request):
        asked = (request.mad[:8] + bytes(8) + request.mad[16:]).rstrip(b"\0").hex()
        reply = self.replies.get(f"0 0 {asked}" if request.is_smp else f"{request.lid} {request.queue_pair} {asked}")
        return request.header + reply[:8] + request.mad[8:16] + reply[16:] if reply else request.timeout()


def serve_mads(node, manifest):
    files = manifest["files"]
    umads = [found for path in files if (found := re.fullmatch(r"(/sys/class/infiniband_mad/(umad\d+))/port", path))]
    for umad in umads[:MOST_PORTS]:
        name = "/".join(str(files.get(f"{umad[1]}/{file}")).strip() for file in ("ibdev", "port"))
        if name in manifest["mads"]:
            node.umad.listen(node.root / "dev" / umad[2], ReplayedPort(manifest["mads"][name]))


def lines_of(names, values):
    return "".join(f"{re.sub(r'[^!-~]', '_', name)[:32] or '_'} {int(value) % 2**64}\n"
                   for name, value in zip(names, values)).encode()


def lay_out_ethtool(node, netdev, answers):
    """In the files that the shim reads."""
    names, values, settings, modes = map(answers.get, ("names", "values", "link_settings", "link_modes"))
    if isinstance(names, list) and isinstance(values, list):
        put(node.root / "ethtool" / checked(netdev), lines_of(names[:MOST_STATISTICS], values))
    if isinstance(settings, str):
        settings = bytes.fromhex(settings)
        speed, is_negotiated, words = struct.unpack_from("<4xI3xB3xb", settings)
        advertised, partner = (int.from_bytes(settings[48 + 4 * words * mask:][:4 * words], "little")
                               for mask in (1, 2))
        uses = {name: use for bit, name in enumerate(modes if isinstance(modes, list) else [])
                if (use := (advertised >> bit & 1) + 4 * (partner >> bit & 1))}
        put(node.root / "ethtool" / f"{checked(netdev)}.modes",
            lines_of(list(uses)[:MOST_MODES], uses.values()) if is_negotiated else
            lines_of([f"{speed}base/Full"], [2]))


class ReplayedModule:
    delay = 0

    def __init__(self, answers):
        self.reads = {key: bytes.fromhex(value) if isinstance(value, str) else int(value) % 256
                      for key, value in answers.items() if key.startswith("module")}

    def read(self, page, offset, size, violations):
        answer = self.reads.get(f"module {page} {offset}", errno.EOPNOTSUPP)
        self.error = answer if isinstance(answer, int) else None
        return b"" if self.error else answer


def serve_netlink(node, index, answers):
    blocks = answers.get("fec")
    node.netlink.ports.append(types.SimpleNamespace(
        netdev_folder=node.root, netdev="replayed", netdev_index=int(index) % 2**32, fec_reads=0, module_reads=0,
        fec_blocks=[int(blocks[n]) % 2**64 for n in range(2)] if isinstance(blocks, list) else None,
        module=ReplayedModule(answers), device=types.SimpleNamespace(driver="")))


def serve_dcb(node, netdev, answer):
    pfc = answer.get("pfc_priorities")
    dcb = Dcb(None if pfc is None else int(pfc) % 256, error=int(answer.get("error", 0)) % 256)
    node.netlink.dcb[netdev] = dcb
    if answer.get("maps_dscp"):
        dcb.trust_dscp()


def install_nicctl(path, runs, members):
    members = dict(members)
    if len(runs) > capture.MOST_MEMBERS:
        raise Refused(f"it has more than {capture.MOST_MEMBERS} runs of nicctl")
    for arguments, run in runs.items():
        folder = path.parent / "runs" / checked(arguments, r"show [\w. :-]+")
        if "output" in run and run["output"] not in members:
            raise Refused(f"the archive lacks its member {ascii(run['output'])[1:-1][:80]}; ask for the whole file")
        if run.get("error") == errno.EFBIG:
            run = {"stderr": "The capture left out this output, for its size"}
        put(folder / "output", members.pop(run.get("output"), b""))
        put(folder / "stderr", as_bytes(run.get("stderr", "")))
        put(folder / "status", int(run.get("status", 1)) % 256)
    if runs:
        put(path, NICCTL, 0o755)


def replay(path, node, nicctl):
    """Makes an empty fake node the captured one. Returns the manifest, and the daemon's flags."""
    manifest, members = capture.read(path)
    try:
        if max(len(manifest["ethtool"]), len(manifest["netlink"])) > MOST_NETDEVS:
            raise Refused(f"it has more than {MOST_NETDEVS} netdevs")
        lay_out_sysfs(node.root, manifest)
        serve_mads(node, manifest)
        for netdev, answers in manifest["ethtool"].items():
            lay_out_ethtool(node, netdev, answers)
        for index, answers in manifest["netlink"].items():
            serve_netlink(node, index, answers)
        for netdev, answer in manifest.get("dcb", {}).items():
            serve_dcb(node, netdev, answer)
        install_nicctl(nicctl.path, manifest["nicctl"], members)
        flags = manifest["flags"]
        return manifest, [*(f"--{name}" for name in SWITCHES if flags.get(name)),
                          *(checked(word, SETTING) for word in flags.get("settings", [])[:MOST_PORTS]),
                          *(f"--exclude={checked(glob, '[ -~]{1,200}')}" for glob in flags["exclude"][:MOST_PORTS])]
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, OSError, struct.error) as error:
        raise Refused(f"its capture.json is damaged: {ascii(error)[:200]}") from error
