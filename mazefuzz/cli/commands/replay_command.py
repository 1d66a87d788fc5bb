"""The `replay` command."""

from dataclasses import replace

from mazefuzz.cli.job_builder import single_job
from mazefuzz.cli.job_runner import run_jobs
from mazefuzz.cli.options import Common, Search
from mazefuzz.cli.out_folder import DEFAULT_OUT, withdrawing_earlier_pass
from mazefuzz.jobs import run_replay


def replay(arguments: list[str], common: Common, by_stored_answers: bool) -> int:
    with withdrawing_earlier_pass(arguments[:1], common, default_out=None):
        job, common = single_job(arguments, common, Search())
        if not job.saved and common.corpus:
            job = replace(job, saved=[common.corpus])
        elif not job.saved:
            job = replace(job, recent=common.out or DEFAULT_OUT)
        # The inputs are saved already, so it adds nothing to the corpus, and writes reports only on request.
        job = replace(job, corpus=None, by_stored_answers=by_stored_answers)
        return run_jobs([job], lambda job, _: run_replay(job), common, default_out=None)
