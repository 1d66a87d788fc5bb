"""Opens the programs of a run again in a worker, which may be on another machine."""

from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mazefuzz.fuzz.programs.judges import open_judges
from mazefuzz.fuzz.programs.run_spec import RunSpec
from mazefuzz.fuzz.programs.spec import SolverSpec
from mazefuzz.fuzz.settings import Settings
from mazefuzz.fuzz.tasks.worker import Worker
from mazefuzz.runner.build.cache import cached_folder, digest
from mazefuzz.runner.build.source_files import write_layout

Parcels = dict[SolverSpec, tuple[SolverSpec, dict[str, bytes]]]
"""For each program of a run: its spec with a path relative to its files, and those files."""


class WorkerSpec(NamedTuple):
    run_spec: RunSpec
    settings: Settings
    parcels: Parcels | None = None
    """They are needed only on another machine."""

    def open(self, stack: ExitStack) -> Worker:
        spec, judge_specs, problem, options = self.run_spec
        solver = stack.enter_context(closing(self._unpacked(spec).open(problem, options)))
        solver.start()
        judges = open_judges(stack, judge_specs.with_each(self._unpacked), problem, options)
        return Worker(solver, judges.oracle, problem, self.settings)

    def _unpacked(self, original: SolverSpec) -> SolverSpec:
        if self.parcels is None:
            return original
        spec, files = self.parcels[original]

        def unpack(folder: Path) -> None:
            write_layout(folder, files)
            for name in files:
                (folder / name).chmod(0o755)

        return replace(spec, folder=cached_folder(digest("sent", files), unpack)) if files else spec
