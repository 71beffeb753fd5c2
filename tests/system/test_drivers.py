"""A driver is one file of src/drivers and one line of the list there."""
import re

import pytest

from harness.paths import TOP

FOLDER = TOP / "src/drivers"
LIST = FOLDER / "drivers.c"
DRIVERS = sorted(path.stem for path in FOLDER.glob("*.c") if path != LIST)
# nicctl is one vendor's tool, and a capture must know the text that each driver prints.
EXEMPT = "nicctl", "capture"


def code_of(path):
    """Without comments, which may cite a driver, and without names of devices, such as mlx5_0, in examples."""
    code = re.sub(r'"(?:\\.|[^"\\\n])*"|/\*.*?\*/|//[^\n]*', lambda found: found[0] if found[0][0] == '"' else " ",
                  path.read_text(), flags=re.S)
    return re.sub(r"\b[a-z]+\d_[\d*]", " ", code)


def test_the_list_has_one_line_for_each_file():
    assert len(DRIVERS) > 5 and sorted(re.findall(r"^ +X\((\w+)\)", LIST.read_text(), re.M)) == DRIVERS


@pytest.mark.parametrize("driver", DRIVERS)
def test_a_driver_is_named_only_in_its_own_file_and_in_the_list(driver):
    # "mlx" and "hfi" name a driver too, and so does a part of an identifier.
    name = re.compile(rf"(?<![a-z0-9]){driver}(?![a-z])|\"{driver.rstrip('0123456789')}\"", re.I)
    paths = [path for path in [*TOP.glob("src/**/*.[ch]"), *TOP.glob("include/**/*.h")]
             if path.parent.name not in EXEMPT]
    assert {path for path in paths if name.search(code_of(path))} == {FOLDER / f"{driver}.c", LIST}


def test_a_driver_is_only_data():
    assert [driver for driver in DRIVERS if re.search(r"\)\s*\{", code_of(FOLDER / f"{driver}.c"))] == []
