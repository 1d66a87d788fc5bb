"""Prepares an installed mazefuzz for a restored cache, and prints the cache's key. action.yml runs it."""

import hashlib
import os
import platform
from importlib.metadata import version
from pathlib import Path

import mazefuzz.maze

digest = hashlib.sha256(f"{platform.python_version()} {platform.machine()} {version('numba')}".encode())
for source in sorted(Path(mazefuzz.maze.__path__[0]).parent.rglob("*.py")):
    digest.update(source.read_bytes())
    # Numba ignores cached code if its source has another time, as it has after each installation.
    os.utime(source, (0, 1e9))
print(f"key=mazefuzz-{platform.system()}-{digest.hexdigest()[:24]}")
