"""The solver that `--against` names: another file, or the same one at a git revision."""

import io
import subprocess
import tarfile
from dataclasses import replace
from pathlib import Path

from mazefuzz.fuzz.subjects.solver import BUILTINS
from mazefuzz.fuzz.subjects.spec import SolverSpec
from mazefuzz.maze.errors import InputError
from mazefuzz.runner.cache import cached_folder, digest
from mazefuzz.runner.functions import module_file
from mazefuzz.runner.sources import write_layout


def earlier_solver(spec: SolverSpec, against: str) -> SolverSpec:
    if Path(against).is_file():
        other = SolverSpec.parse(against)
        same_function = spec.form == "function" and against.endswith(".py")
        return replace(other, form="function", function=spec.function) if same_function else other
    if against in BUILTINS or ".py:" in against:
        return SolverSpec.parse(against)
    path = {"file": spec.folder / spec.target, "function": module_file(spec.target, spec.folder)}.get(
        spec.form
    )
    if path is None:
        raise InputError(f"--against {against}: no such file, and {spec.name} has no file to look up in git")
    path = path.resolve()
    root = Path(_git(path.parent, against, "rev-parse", "--show-toplevel").decode().rstrip("\n")).resolve()
    commit = (
        _git(root, against, "rev-parse", "--verify", "--end-of-options", f"{against}^{{commit}}")
        .decode()
        .strip()
    )

    def extract(folder: Path) -> None:
        with tarfile.open(fileobj=io.BytesIO(_git(root, against, "archive", commit))) as archive:
            for member in archive:
                if (
                    member.isfile()
                    and ".." not in Path(member.name).parts
                    and (stream := archive.extractfile(member))
                ):
                    write_layout(folder, {member.name: stream.read()})
                    (folder / member.name).chmod(member.mode & 0o755)

    tree = cached_folder(digest("revision", commit), extract)
    old = tree / path.relative_to(root)
    if not old.is_file():
        raise InputError(f"--against {against}: {spec.name} is not in that revision")
    name = f"{spec.name} at {against}"
    if spec.form == "function" and not spec.target.endswith(".py"):
        depth = spec.target.count(".") + (path.name == "__init__.py")
        return replace(spec, name=name, folder=old.parents[depth])
    return replace(spec, name=name, target=str(old.relative_to(tree)), folder=tree)


def _git(folder: Path, against: str, *arguments: str) -> bytes:
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True)
    except OSError:
        raise InputError(f"--against {against}: no such file, and git is not installed") from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip()
        raise InputError(f"--against {against}: neither a file nor a git revision ({cause})")
    return done.stdout
