"""The `sweep` command."""

import re
import sys
from contextlib import closing
from pathlib import Path

from mazefuzz.cli.checking import single_job
from mazefuzz.cli.options import Common, Search
from mazefuzz.cli.session import DEFAULT_OUT, carry_out
from mazefuzz.fuzz.result import Run
from mazefuzz.fuzz.search import Listener
from mazefuzz.fuzz.sweep.pools import Threads
from mazefuzz.fuzz.sweep.station import Station
from mazefuzz.fuzz.sweep.sweeping import Sweep, choose_sizes
from mazefuzz.fuzz.sweep.workers import is_compiled
from mazefuzz.fuzz.warm_up import check_samples
from mazefuzz.jobs import Job, connect, mark_expected, parse_size
from mazefuzz.maze.errors import InputError
from mazefuzz.runner.cache import digest


def sweep(
    arguments: list[str],
    common: Common,
    size: str | None,
    up_to: int | None,
    checkpoint: Path | None,
    scheduler: str | None,
) -> int:
    job, common = single_job(arguments, common, Search(seed=0, scheduler=scheduler))
    spec = job.spec
    if job.saved or (size is None) == (up_to is None):
        raise InputError("sweep takes one solver, and either --size HxW or --up-to AREA")
    sizes = choose_sizes(job.problem, parse_size(size) if size else None, up_to)
    label = re.sub(r"\W+", "-", spec.name)[-40:]
    name = f"sweep-{label}-{digest(spec.name, job.problem.name, sizes)[:8]}.checkpoint"
    path = checkpoint or (common.out or DEFAULT_OUT) / name

    def work(job: Job, listener: Listener) -> Run:
        check_samples(job.problem)
        with closing(spec.open(job.problem, job.options)) as solver:
            pool = (
                connect(job)
                if job.scheduler
                else Threads(Station(spec, job.problem, job.options), job.workers)
            )
            with closing(pool):
                census = Sweep(solver, job.problem, sizes, pool, is_compiled(spec, job.problem, sizes))
                run = census.run(
                    path, job.options, lambda text: print(text, file=sys.stderr, flush=True), listener
                )
        if not checkpoint and not run.interrupted:
            path.unlink(missing_ok=True)
        return mark_expected(run, job.expect)

    return carry_out([job], work, common)
