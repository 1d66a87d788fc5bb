import doctest
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from support import ROOT

from mazefuzz import api
from mazefuzz.maze import grid

FOLDERS = ["inputs", "maze", "solvers", "oracles", "runner", "fuzz", "reports"]


def test_the_wheel_holds_every_source_file_under_one_name():
    def links_and_caches(folder, names):
        return [name for name in names if name == "__pycache__" or Path(folder, name).is_symlink()]

    for folder in (*FOLDERS, "mazefuzz"):
        shutil.copytree(ROOT / folder, Path("copy", folder), ignore=links_and_caches)
    sources = {
        str(path.relative_to("copy")).removeprefix("mazefuzz/")
        for path in Path("copy").rglob("*")
        if path.is_file()
    }
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, "copy")
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd="copy", check=True, capture_output=True)
    names = zipfile.ZipFile(next(Path().glob("*.whl"))).namelist()
    assert {name for name in names if ".dist-info/" not in name} == {f"mazefuzz/{name}" for name in sources}


def test_doctests():
    results = [doctest.testmod(module) for module in (api, grid)]
    assert all(result.attempted and not result.failed for result in results)
