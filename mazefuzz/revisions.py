"""The solver that `--against` names: another file, or the same one at a git revision."""

import io
import subprocess
import sys
import tarfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mazefuzz.fuzz.mazes.builtin_solvers import BUILTINS
from mazefuzz.fuzz.programs.preparation import files_of, prepare
from mazefuzz.fuzz.programs.probe_samples import distinctive_samples
from mazefuzz.fuzz.programs.spec import SolverSpec
from mazefuzz.fuzz.solver import Solver
from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.outcome import Kind
from mazefuzz.maze.problem import Problem
from mazefuzz.open_run import OpenRun
from mazefuzz.runner.build.cache import cached_folder, digest
from mazefuzz.runner.build.source_files import write_layout
from mazefuzz.runner.options import RunOptions
from mazefuzz.runner.plans.from_function import module_file


class _Revision(NamedTuple):
    root: Path
    """The root of the current checkout."""
    tree: Path
    """A copy of that folder as it was at the revision."""

    def earlier(self, path: Path) -> Path:
        return self.tree / path.resolve().relative_to(self.root)

    def is_current(self, path: Path) -> bool:
        """Whether the path is in the current checkout, and not in a cached copy of a revision."""
        return path.resolve().is_relative_to(self.root) and not path.is_relative_to(self.tree.parent)

    def has_changed(self, path: Path) -> bool:
        if not self.is_current(path):
            return False
        earlier = self.earlier(path)
        return not earlier.is_file() or earlier.read_bytes() != path.read_bytes()

    def search_path(self, loaded: set[Path]) -> tuple[str, ...]:
        """The folders with the revision's Python packages. They must come before an installed newer copy."""
        current = [Path(entry) for entry in sys.path if entry]
        current += map(_import_root, sorted(loaded))
        folders = [self.earlier(path) for path in current if self.is_current(path)]
        for project in sorted(self.tree.glob("**/pyproject.toml")) + sorted(self.tree.glob("**/setup.py")):
            folders += [project.with_name("src"), project.parent]
        imported = set(map(_top_level_name, loaded))
        for file in sorted(self.tree.glob("**/*.py")):
            if _top_level_name(file) in imported:
                folders.append(_import_root(file))
        return tuple(dict.fromkeys(str(folder) for folder in folders if folder.is_dir()))


def _import_root(file: Path) -> Path:
    return next(folder for folder in file.parents if not (folder / "__init__.py").is_file())


def _top_level_name(file: Path) -> str:
    return file.relative_to(_import_root(file)).parts[0]


def open_earlier(stack: ExitStack, new: OpenRun, against: str, options: RunOptions) -> Solver | None:
    """Returns None if the solver did not exist at that revision. `options` are those that the user gave."""
    spec, problem = new.run_spec.spec, new.run_spec.problem

    def open_old(old_spec: SolverSpec, python_path: tuple[str, ...] = ()) -> Solver:
        old_options = replace(new.run_spec.judge_specs.for_solver(options), python_path=python_path)
        old, _ = prepare(old_spec, problem, old_options, new.judges.answers)
        stack.callback(old.close)
        _require_working(old, problem, against)
        return old

    if other := _other_file(spec, against):
        return open_old(other)
    path = module_file(spec.target, spec.folder) if spec.form == "function" else spec.folder / spec.target
    if path is None or spec.form not in ("file", "function"):
        raise InputError(f"--against {against}: no such file, and {spec.name} has no file to look up in git")
    revision = _check_out(path.resolve().parent, against)
    if not revision.earlier(path).is_file():
        return None

    modules = {file for file in files_of(new.solver, problem, installed=True) if file.suffix == ".py"}
    old_spec = _moved(replace(spec, name=f"{spec.name} at {against}"), path, revision)
    old = open_old(old_spec, revision.search_path(modules))
    for file in sorted(files_of(old, problem)):
        if revision.has_changed(file):
            raise InputError(f"--against {against}: the old version would load today's {file}")
    is_executable = spec.form == "file" and not spec.language(options)
    if is_executable and bytes(revision.root) in revision.earlier(path).read_bytes():
        raise InputError(
            f"--against {against}: the old {spec.name} names {revision.root}, so it would run today's files"
        )
    return old


def _require_working(old: Solver, problem: Problem, against: str) -> None:
    """If the old version crashed on every maze, each fault of the new one would count as an old fault."""
    cases = [sample.case for sample in distinctive_samples(problem, None)]
    first, *others = old.run(cases, fresh=True, seconds=old.time_limit)
    if first and all(outcome and outcome.failure == Kind.CRASH for outcome in (first, *others)):
        error_lines = first.stderr.strip().splitlines()
        cause = error_lines[-1] if error_lines else first.cause
        raise InputError(f"--against {against}: the old version crashes on every sample: {cause[:200]}")


def _other_file(spec: SolverSpec, against: str) -> SolverSpec | None:
    if Path(against).is_file():
        other = SolverSpec.parse(against)
        same_function = spec.form == "function" and against.endswith(".py")
        return replace(other, form="function", function=spec.function) if same_function else other
    return SolverSpec.parse(against) if against in BUILTINS or ".py:" in against else None


def _moved(spec: SolverSpec, path: Path, revision: _Revision) -> SolverSpec:
    """The same solver, in the revision's copy of the checkout."""
    old = revision.earlier(path)
    if spec.form == "function" and not spec.target.endswith(".py"):
        packages_deep = spec.target.count(".") + (path.name == "__init__.py")
        return replace(spec, folder=old.parents[packages_deep])
    # Relative flags such as -Iinclude start from the folder.
    folder = revision.earlier(spec.folder) if revision.is_current(spec.folder) else revision.tree
    return replace(spec, target=str(old), folder=folder)


def _check_out(inside: Path, against: str) -> _Revision:
    root = Path(_git(inside, against, "rev-parse", "--show-toplevel").decode().rstrip("\n")).resolve()
    name = _git(root, against, "rev-parse", "--verify", "--end-of-options", f"{against}^{{tree}}")
    tree = name.decode().strip()

    def extract(folder: Path) -> None:
        with tarfile.open(fileobj=io.BytesIO(_git(root, against, "archive", tree))) as archive:
            for member in archive:
                is_plain = member.isfile() and ".." not in Path(member.name).parts
                if is_plain and (stream := archive.extractfile(member)):
                    write_layout(folder, {member.name: stream.read()})
                    (folder / member.name).chmod(member.mode & 0o755)

    return _Revision(root, cached_folder(digest("revision", tree), extract))


def _git(folder: Path, against: str, *arguments: str) -> bytes:
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True)
    except OSError:
        raise InputError(f"--against {against}: no such file, and git is not installed") from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip()
        raise InputError(f"--against {against}: neither a file nor a git revision ({cause})")
    return done.stdout
