"""The `fix` command. Standard output gets only the patch, so that it can go to `git apply`."""

import sys
from contextlib import redirect_stdout
from dataclasses import replace

from mazefuzz.cli.job_builder import single_job
from mazefuzz.cli.job_runner import run_jobs
from mazefuzz.cli.options import Common, Search
from mazefuzz.cli.out_folder import withdrawing_earlier_pass
from mazefuzz.fuzz.causes.diagnosis import ORIGIN
from mazefuzz.fuzz.result import Run
from mazefuzz.fuzz.settings import FIX_REQUIRED, Listener
from mazefuzz.jobs import Job, run_check


def fix(solver: str, common: Common, search: Search) -> int:
    patches: list[bytes] = []

    def run_fix(job: Job, listener: Listener) -> Run:
        run = run_check(job, listener)
        patches.extend({finding.fix.patch for finding in run.findings if finding.fix})
        return run

    with withdrawing_earlier_pass([solver], common):
        job, common = single_job([solver], common, search)
        settings = replace(
            job.settings, fail_fast=True, fix=FIX_REQUIRED, without={*job.settings.without, ORIGIN.source}
        )
        job = replace(job, settings=settings, expect=()).with_corpus(common.corpus)
        with redirect_stdout(sys.stdout if common.json else sys.stderr):
            status = run_jobs([job], run_fix, common)
    if not common.json:
        sys.stdout.flush()
        sys.stdout.buffer.write(b"".join(patches))
    return status
