"""The folder for reports, and what the last run left in it."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from mazefuzz.cli.options import Common
from mazefuzz.config import config_for
from mazefuzz.fuzz.result import Result, Run
from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.input import input_text
from mazefuzz.maze.system.files import read_text
from mazefuzz.report_files import RESULT, write_reports

DEFAULT_OUT = Path("mazefuzz-out")


class _Failure(NamedTuple):
    solver: str
    problem: str
    input: str


class LastResult:
    """The Result that an earlier run wrote. If it is missing or damaged, it counts as empty."""

    def __init__(self, out: Path | None) -> None:
        self.passed = False
        self._saved_as: dict[_Failure, str] = {}
        if out:
            with suppress(InputError, ValueError, LookupError, TypeError, RecursionError):
                self._read(json.loads(read_text(RESULT.path_in(out))))

    def _read(self, document: dict[str, Any]) -> None:
        self.passed = document["ok"] is True
        for run in document["runs"]:
            for finding in run["findings"]:
                if finding["files"] and finding["status"] != "mended":
                    failure = _Failure(run["solver"], run["problem"], finding["input"])
                    self._saved_as[failure] = str(finding["files"][0])

    def fixed_in(self, run: Run) -> list[str]:
        """The files of the inputs on which this solver failed then, and passes now."""
        if not self._saved_as:
            return []
        passes = (_Failure(run.solver, run.problem.name, input_text(case)) for case in run.passed_saved)
        return [self._saved_as[each] for each in passes if each in self._saved_as]


@contextmanager
def withdrawing_earlier_pass(
    solvers: Sequence[str], common: Common, default_out: Path | None = DEFAULT_OUT
) -> Iterator[None]:
    """If the command ends in an error, reports that show a pass are replaced. CI may read them."""
    try:
        yield
    except Exception as error:
        out = common.out or _configured_out() or default_out
        if out and LastResult(out).passed:
            names = [*solvers, *(common.cmd or [])] or ["mazefuzz"]
            with suppress(InputError):  # The first error is the one to show.
                write_reports(Result(seed=0, not_run=dict.fromkeys(names, str(error))), out)
        raise


def _configured_out() -> Path | None:
    try:
        out: Path | None = config_for().options.get("out")
    except InputError:
        return None
    return out
