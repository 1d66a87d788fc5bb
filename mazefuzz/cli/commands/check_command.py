"""The `check` command."""

from dataclasses import replace
from pathlib import Path

from mazefuzz.cli.commands.tour import tour
from mazefuzz.cli.job_builder import (
    configured_jobs,
    is_folder,
    named_solvers,
    with_defaults,
)
from mazefuzz.cli.job_runner import run_jobs
from mazefuzz.cli.options import Common, Search
from mazefuzz.cli.out_folder import DEFAULT_OUT, withdrawing_earlier_pass
from mazefuzz.config import find_config
from mazefuzz.inputs.errors import InputError
from mazefuzz.jobs import run_check

_MOST_SHOWN_IN_FULL = 2
"""More solvers than this are shown as a class, in one table."""


def check(solvers: list[str], common: Common, search: Search, against: str | None) -> int:
    with withdrawing_earlier_pass(solvers, common):
        config = find_config(Path.cwd())
        common, search = with_defaults(common, config), with_defaults(search, config)
        jobs = configured_jobs(common, search, config, named_solvers(solvers, common, config))
        if not jobs and against:
            raise InputError("--against needs a solver to compare")
        if not jobs and any(
            (common.sample, common.layout, common.where, common.generator, common.reference, common.checker)
        ):
            raise InputError("name the solver to check")
        if not jobs:
            return tour(common, search, config)

        # The findings of the last run come first, unless this run has its own corpus or must be repeatable.
        must_repeat = search.cases or search.seed is not None
        reruns_last_findings = not (common.corpus or common.out or must_repeat) and DEFAULT_OUT.is_dir()
        recent = DEFAULT_OUT if reruns_last_findings else None
        jobs = [replace(job, against=against, recent=recent) for job in jobs]
        is_class = len(jobs) > _MOST_SHOWN_IN_FULL or any(map(is_folder, solvers))
        return run_jobs(jobs, run_check, common, layout="class" if is_class else "single")
