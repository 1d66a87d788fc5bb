"""The `shrink` command."""

from dataclasses import replace

from mazefuzz.cli.job_builder import single_job
from mazefuzz.cli.job_runner import run_jobs
from mazefuzz.cli.options import Common, Search
from mazefuzz.cli.out_folder import withdrawing_earlier_pass
from mazefuzz.fuzz.result import Run
from mazefuzz.fuzz.settings import NO_FIX, Listener
from mazefuzz.inputs.errors import InputError
from mazefuzz.jobs import Job, run_check


def shrink(arguments: list[str], common: Common, search: Search) -> int:
    with withdrawing_earlier_pass(arguments[:1], common):
        job, common = single_job(arguments, common, search)
        if len(job.saved) != 1 or job.saved[0].is_dir():
            raise InputError("shrink takes a solver and one file")
        job = replace(job, settings=replace(job.settings, only_shrink=True, fix=NO_FIX))
        return run_jobs([job], _run_shrink, common)


def _run_shrink(job: Job, listener: Listener) -> Run:
    run = run_check(job, listener)
    if run.ok and not run.findings and not run.interrupted:
        run.note(f"It gets {job.saved[0]} right, so there is nothing to shrink.")
    return run
