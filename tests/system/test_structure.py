"""The shape of the source."""
import graphlib
import os
import re
from pathlib import Path

from harness.paths import TOP


def module_of(path):
    """A header and the source file of the same name are one module, wherever the header is."""
    path = Path(os.path.normpath(path))
    return f"{path.parent.name}/{path.stem}"


def test_no_two_modules_depend_on_each_other():
    uses = {}
    for path in [*TOP.glob("src/*/**/*.[ch]"), *TOP.glob("include/*/*/*.h")]:
        included = {module_of(path.parent / name) for name in re.findall(r'^#include "(.*)"', path.read_text(), re.M)}
        uses.setdefault(module_of(path), set()).update(included - {module_of(path)})
    assert len(uses) > 50 and set().union(*uses.values()) <= uses.keys()
    graphlib.TopologicalSorter(uses).prepare()


def test_the_links_the_subnet_and_the_codecs_do_no_input_or_output():
    pure = [path for path in TOP.glob("src/*/*.c") if path.parent.name in ("link", "subnet", "mad")
            and path.stem not in ("transport", "umad_device", "memory", "state", "names")]
    impure = r"\b(clock_now_ms|log_line|fault_raise|sysfs_\w+|umad_\w+|state_write|state_read|f?open|f?printf)\("
    assert pure and [path.name for path in pure if re.search(impure, path.read_text())] == []
