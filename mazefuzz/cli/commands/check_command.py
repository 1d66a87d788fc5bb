"""The `check` command."""

from dataclasses import replace

from mazefuzz.cli.commands.tour import tour
from mazefuzz.cli.job_builder import configured_jobs, is_folder, named_solvers, with_defaults
from mazefuzz.cli.job_runner import run_jobs
from mazefuzz.cli.options import Common, Search
from mazefuzz.cli.out_folder import DEFAULT_OUT, withdrawing_earlier_pass
from mazefuzz.config import Config, configs_for
from mazefuzz.inputs.errors import InputError
from mazefuzz.jobs import Job, choose_seed, run_check

_MOST_SHOWN_IN_FULL = 2
"""More solvers than this are shown as a class, in one table."""


def check(solvers: list[str], given: Common, search: Search, against: str | None, is_watched: bool) -> int:
    with withdrawing_earlier_pass(solvers, given):
        configs, seed = configs_for([*solvers, *(given.cmd or [])], given.problem), choose_seed(None)
        listed = {solver for solver in solvers for config in configs if config.lists(solver)}
        jobs = []
        for config in configs:
            # A solver that no table lists goes with the first.
            is_first = config is configs[0]
            own = [each for each in solvers if config.lists(each) or (is_first and each not in listed)]
            jobs += _jobs(
                own, given if is_first else replace(given, cmd=None), search, config, seed, is_watched
            )

        common = with_defaults(given, configs[0])
        if jobs:
            is_class = len(configs) == 1 and (len(jobs) > _MOST_SHOWN_IN_FULL or any(map(is_folder, solvers)))
            jobs = [replace(job, against=against) for job in jobs]
            return run_jobs(jobs, run_check, common, layout="class" if is_class else "single")
        if against:
            raise InputError("--against needs a solver to compare")
        described = (
            common.sample,
            common.layout,
            common.where,
            common.generator,
            common.reference,
            common.checker,
        )
        if any(described) or is_watched:
            raise InputError("name the solver to check")
        return tour(common, with_defaults(search, configs[0]), configs[0])


def _jobs(
    solvers: list[str], common: Common, search: Search, config: Config, seed: int, is_watched: bool
) -> list[Job]:
    common, search = with_defaults(common, config), with_defaults(search, config)
    # The findings of the last run come first, unless this run has its own corpus or must be repeatable.
    must_repeat = search.cases or search.seed is not None
    reruns_last_findings = not common.corpus and (is_watched or not (common.out or must_repeat))
    out = common.out or DEFAULT_OUT
    recent = out if reruns_last_findings and out.is_dir() else None
    search = replace(search, seed=seed if search.seed is None else search.seed)
    jobs = configured_jobs(common, search, config, named_solvers(solvers, common, config))
    return [replace(job, recent=recent) for job in jobs]
