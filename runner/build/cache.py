"""Cached folders, each named by a key. A folder appears complete or not at all."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.system.cache_root import cache_root
from mazefuzz.runner.build.cleanup import if_killed


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()[:24]


def cached_folder(key: str, fill: Callable[[Path], object]) -> Path:
    """Calls `fill` only if the folder is missing. If two runs fill it at once, the first to finish wins."""
    folder = cache_root() / "builds" / key
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(prefix="draft-", dir=folder.parent))
        try:
            # The second `rm` removes what the compiler wrote before it was killed too.
            with if_killed('rm -rf "$1"; sleep 1; rm -rf "$1"', draft):
                fill(draft)
                draft.rename(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    except OSError as error:
        if not folder.is_dir():
            cause = f"cannot write to the cache {folder.parent}: {error.strerror}"
            raise InputError(f"{cause}; MAZEFUZZ_CACHE can name another folder") from None
    return folder
