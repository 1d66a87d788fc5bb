"""Builds changed copies of a solver in a scratch folder. The user's own files are never written."""

import secrets
import shlex
import shutil
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from mazefuzz.fuzz.programs.run_spec import RunSpec
from mazefuzz.runner.build.source_files import relative_layout, write_layout
from mazefuzz.runner.program import Plan, Program

_OF_A_NODE_PROJECT = ("node_modules", "package.json")


class Copies:
    def __init__(self, run_spec: RunSpec, plan: Plan, scratch: Path) -> None:
        main, language = plan.main_source, plan.debugging.language
        assert main and language
        self.scratch, self._run_spec, self._standard = scratch, run_spec, plan.standard
        self.keeps_state = plan.keeps_state
        """If so, a warm server would keep the first edit that it read."""
        layout = relative_layout(dict(plan.sources))
        write_layout(scratch / "source", layout)
        self.file = scratch / "source" / next(iter(layout))
        for name in _OF_A_NODE_PROJECT:
            if nearest := next((folder / name for folder in main.parents if (folder / name).exists()), None):
                (scratch / name).symlink_to(nearest)
        self._language = language

    @contextmanager
    def built(self, content: bytes, fast: bool = True, flags: Sequence[str] = ()) -> Iterator[Program]:
        """Raises InputError if it does not compile."""
        spec, options, name = self._run_spec.spec, self._run_spec.options, self._language.name
        # The comment gives the build a folder that no other run uses, so that it can be deleted.
        comment = "#" if self.file.suffix == ".py" else "//"
        self.file.write_bytes(content + f"\n{comment} {secrets.token_hex(8)}\n".encode())
        options = replace(
            options,
            fast=options.fast and fast,
            flags=" ".join([options.flags or "", self._standard, shlex.join(flags)]),
            python_path=(*options.python_path, str(spec.folder)),
        )
        if not self._standard and "-std=" not in (options.flags or ""):
            own = {**options.languages.get(name, {}), "standards": []}
            options = replace(options, languages={**options.languages, name: own})
        plan = replace(spec, target=str(self.file)).plan(self._run_spec.problem, options)
        try:
            with closing(Program(spec.name, plan)) as program:
                yield program
        finally:
            for folder in plan.builds:
                shutil.rmtree(folder, ignore_errors=True)
