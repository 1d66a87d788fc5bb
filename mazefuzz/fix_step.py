"""The last step of a check: decides whether to look for a fix, and adds it to the findings."""

import shlex
import time
from dataclasses import replace
from pathlib import Path

from mazefuzz.fuzz.repair.fix import patch_folder
from mazefuzz.fuzz.repair.search import Attempt, Repair, why_not_repairable
from mazefuzz.fuzz.result import Finding, Run
from mazefuzz.fuzz.settings import NO_FIX, FixPolicy, Listener, Settings
from mazefuzz.fuzz.solver import Solver
from mazefuzz.fuzz.trial import may_be_fixed
from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.plurals import counted
from mazefuzz.open_run import OpenRun
from mazefuzz.runner.program import Program

_LEAST_SECONDS = 1.5


def usable_policy(policy: FixPolicy, solver: Solver) -> FixPolicy:
    """A solver that cannot be edited gets no fix. For `fix`, that is an error."""
    reason = why_not_repairable(solver) if policy.share else ""
    if reason and policy.is_required:
        raise InputError(f"{solver.name} cannot be edited: {reason}")
    return NO_FIX if reason else policy


def add_fix(run: Run, opened: OpenRun, settings: Settings, listener: Listener) -> None:
    findings = _to_fix(run, settings)
    if not findings:
        return
    left = settings.budget if settings.cases else settings.budget - run.seconds
    seconds = min(left, settings.fix.share * settings.budget)
    attempt, started = Attempt(None, edits_run=0, is_complete=False), time.monotonic()
    if seconds >= _LEAST_SECONDS:
        assert isinstance(opened.solver, Program)
        repair = Repair(
            opened.solver, opened.run_spec, opened.judges, run.problem, settings, findings, seconds
        )
        try:
            attempt = repair.run(listener)
        except KeyboardInterrupt:
            run.interrupted = True
    run.seconds += time.monotonic() - started
    run.findings = [replace(each, fix=attempt.fix) if each in findings else each for each in run.findings]
    if settings.fix.is_required and not run.interrupted:
        run.note(_note(attempt))


def _to_fix(run: Run, settings: Settings) -> list[Finding]:
    """`check` spends no time on a fix for a question, or under --cases. `fix` does."""
    failing = [each for each in run.findings if each.fails]
    if settings.fix.is_required:
        return failing or [each for each in run.findings if each.is_unexpected][:1]
    is_quick = failing and may_be_fixed(failing[0].mazes, failing[0].kind)
    return failing if is_quick and not settings.cases else []


def _note(attempt: Attempt) -> str:
    if attempt.fix is None:
        advice = "" if attempt.is_complete else " Time ran out, so a larger --budget would try more."
        return f"No fix was found among {counted(attempt.edits_run, 'small edit')}.{advice}"
    folder = patch_folder(Path(attempt.fix.file))
    if folder == Path.cwd().resolve():
        return ""
    return f"The file is outside this folder, so give the patch to: git -C {shlex.quote(str(folder))} apply"
