"""Writing files that another process may be reading."""
import os
import stat
import threading


def put(path, content, mode=0o644):
    """Replaces the file whole. Anything but bytes gets a newline, as in sysfs."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{threading.get_ident()}")
    draft.write_bytes(content if isinstance(content, bytes) else f"{content}\n".encode())
    draft.chmod(mode)
    os.replace(draft, path)


def put_all(folder, files):
    for name, content in files.items():
        put(folder / name, content)


def put_error(path, number):
    """A file that a program on the fake node fails to read, with this errno."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    os.mknod(path, stat.S_IFSOCK | 0o644)
    os.utime(path, (number, number))
