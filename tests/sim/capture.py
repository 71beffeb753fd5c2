"""Opening a capture, which may come from anyone. No member is ever written under its own name."""
import gzip
import io
import json
import tarfile
import zlib

VERSION = 1
MOST_BYTES, MOST_MANIFEST_BYTES, MOST_MEMBERS = 128 << 20, 32 << 20, 1000
TOO_LARGE = f"it unpacks to more than {MOST_BYTES >> 20} MiB"


class Refused(Exception):
    """Its text says why."""


def read_members(path):
    """The plain files by their last names."""
    try:
        with open(path, "rb") as file:
            is_packed = file.read(2) == b"\x1f\x8b"
        # A browser may have unpacked it.
        with (gzip.open if is_packed else open)(path, "rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise Refused(TOO_LARGE)
        members, size = {}, 0
        with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
            for number, member in enumerate(archive):
                if number == MOST_MEMBERS:
                    raise Refused(f"it has more than {MOST_MEMBERS} members")
                # Members can be made to overlap.
                size += abs(member.size)
                if size > MOST_BYTES:
                    raise Refused(TOO_LARGE)
                if member.isreg() and not member.issparse():
                    members[member.name.rpartition("/")[2]] = archive.extractfile(member).read()
        return members
    except (OSError, EOFError, ValueError, RecursionError, zlib.error, tarfile.TarError) as error:
        raise Refused(getattr(error, "strerror", None) or f"it is not a whole .tar.gz: {error}") from error


def read(path):
    """The manifest, and the members."""
    members = read_members(path)
    if "capture.json" not in members:
        raise Refused("it has no capture.json")
    if len(members["capture.json"]) > MOST_MANIFEST_BYTES:
        raise Refused(f"its capture.json is over {MOST_MANIFEST_BYTES >> 20} MiB")
    try:
        manifest = json.loads(members["capture.json"].decode("utf-8-sig", "surrogateescape"))
    except (ValueError, RecursionError) as error:
        raise Refused(f"its capture.json is damaged: {error}") from error
    version = manifest.get("version") if isinstance(manifest, dict) else None
    if version != VERSION:
        raise Refused(f"it is of version {ascii(version)[:20]}, and this replay knows version {VERSION}")
    return manifest, members
