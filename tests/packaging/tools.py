"""Running the build and packaging tools."""
import subprocess
from pathlib import Path

from harness.paths import BUILD


def run(*command, status=0, timeout=300, **how):
    """Returns the standard output, having checked the exit status unless `status` is None."""
    result = subprocess.run(list(map(str, command)), stdin=subprocess.DEVNULL, text=True, capture_output=True,
                            timeout=timeout, **how)
    assert status in (None, result.returncode), f"{command}: {result.returncode}\n{result.stdout}{result.stderr}"
    return result.stdout


def package(folder, generator, *options):
    """Packages the build under test."""
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator, "-B", folder, *options)
    path, = folder.glob(f"*.{generator.lower()}")
    return path


def files_in(folder):
    return {"/" + str(path.relative_to(folder)) for path in Path(folder).rglob("*") if not path.is_dir()}
