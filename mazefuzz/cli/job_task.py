"""One whole Job as a task, which runs in this process or in a worker."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from rich.console import Console

from mazefuzz.cli.progress import live_progress
from mazefuzz.fuzz.result import Run
from mazefuzz.fuzz.settings import Listener
from mazefuzz.inputs.errors import HarnessError, InputError
from mazefuzz.jobs import Job
from mazefuzz.saver import Saver

Work = Callable[[Job, Listener], Run]


class JobEnding(NamedTuple):
    run_or_error: Run | Exception
    write_error: str = ""
    """Why its findings could not be saved."""

    @classmethod
    def interrupted(cls, job: Job) -> "JobEnding":
        return cls(Run(solver=job.spec.name, problem=job.problem, interrupted=True))


class JobTask(NamedTuple):
    job: Job
    work: Work
    out: Path | None

    def run(self, console: Console | None) -> JobEnding:
        """It shows its progress on `console`, if there is one."""
        saver = Saver(self.out, self.job.corpus)
        try:
            with live_progress(console, self.job.spec.name, saver.keep) as listener:
                run = self.work(self.job, listener)
        except KeyboardInterrupt:
            return JobEnding.interrupted(self.job)
        except (InputError, HarnessError, OSError) as error:
            return JobEnding(error)
        return JobEnding(run, write_error=saver.finish(run) if run.findings else "")
