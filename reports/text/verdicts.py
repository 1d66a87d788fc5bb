"""Groups findings by fault, and sums up a run or a whole Result in a few words."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple

from mazefuzz.fuzz.result import Finding, Result, Run
from mazefuzz.inputs.plurals import counted
from mazefuzz.maze.outcome import Kind
from mazefuzz.reports.escaping import as_line
from mazefuzz.reports.text.wording import BRIEF_LENGTH

_LONGEST_REASON = 200


class FindingGroup(NamedTuple):
    """Findings that probably come from one fault, and are shown as one."""

    smallest: Finding
    others: list[Finding]


class NotRun(NamedTuple):
    """The table cells for a solver that could not be run."""

    verdict: str
    reason: str


def finding_groups(run: Run) -> list[FindingGroup]:
    groups: dict[Hashable, list[Finding]] = {}
    for finding in run.findings:
        groups.setdefault((_group_key(finding), finding.status), []).append(finding)
    return [FindingGroup(smallest, others) for smallest, *others in groups.values()]


def _group_key(finding: Finding) -> Hashable:
    if finding.questions and finding.phase != "replay":
        return "questions"
    if finding.cause:
        return finding.cause.name
    if finding.kind == Kind.CRASH and finding.line:
        return finding.line
    # The user asked about each replayed file, so those are not merged.
    if finding.kind == Kind.WRONG_ANSWER and finding.phase != "replay":
        return finding.kind
    return id(finding)


def verdict(run: Run) -> str:
    if run.errors and not run.fails:
        return "not fully checked"
    if not run.findings:
        passed = "no fault found" if run.judges_answers else "no crash or timeout found"
        return "interrupted" if run.interrupted else passed
    shown = [group.smallest for group in finding_groups(run) if not group.smallest.questions]
    if not run.fails and (
        questions := sum(bool(each.questions) and each.is_unexpected for each in run.findings)
    ):
        return f"{counted(questions, 'question')} about the statement"
    shown = shown or run.findings[:1]
    kinds = Counter(str(finding.kind) for finding in shown if finding.status != "mended")
    if not kinds:
        return "fixed"
    listed = ", ".join(kind if count == 1 else f"{kind} ×{count}" for kind, count in kinds.items())
    return f"{listed} (known)" if run.ok else listed


def conclusion(result: Result) -> str:
    unexpected = sum(group.smallest.fails for run in result.runs for group in finding_groups(run))
    incomplete = sum(bool(run.errors) for run in result.runs)
    sentences = []
    if result.interrupted:
        sentences.append("Interrupted.")
    if result.not_run:
        sentences.append(f"{counted(len(result.not_run), 'solver')} could not be run.")
    if incomplete:
        sentences.append(f"{counted(incomplete, 'check')} could not be completed.")
    if unexpected:
        sentences.append(f"{counted(unexpected, 'finding')}.")
    elif questions := sum(bool(each.questions) and each.is_unexpected for each in result.findings):
        sentences.append(f"{counted(questions, 'question')} about the statement.")
    elif result.ok:
        sentences.append("Nothing unexpected.")
    if result.runs:
        sentences.append(f"Seed {result.seed}.")
    return " ".join(sentences)


def tone(run: Run) -> Literal["good", "bad", "known"]:
    """A run with only questions has neither passed nor failed."""
    if run.ok:
        return "good"
    return "bad" if run.fails or run.errors else "known"


def fixed_line(run: Run) -> str:
    return f"Fixed since the last run: {', '.join(map(as_line, run.mended))}."


def cause_in_brief(finding: Finding) -> str:
    if finding.questions:
        return as_line(f"only if {' and '.join(finding.assumes)}")
    line = (
        f"fix line {finding.fix.line}"
        if finding.fix
        else f"line {finding.line.number}"
        if finding.line
        else ""
    )
    if finding.cause:
        return f"{finding.cause.name}, {line}" if finding.fix else finding.cause.name
    return line


def by_shared_cause(runs: Sequence[Run]) -> list[Run]:
    """Sorts the runs with the most common cause first, then other failing runs, then passing runs."""
    counts = Counter(filter(None, map(_first_cause, runs)))

    def order(run: Run) -> tuple[bool, int, str]:
        cause = _first_cause(run)
        return run.ok, -counts[cause], cause

    return sorted(runs, key=order)


def _first_cause(run: Run) -> str:
    return next((finding.cause.name for finding in run.findings if finding.cause), "")


def not_run_in_brief(solver: str, message: str) -> NotRun:
    """Picks the most useful line of the error message."""
    first_line, *compiler_output = message.splitlines()
    if " does not compile" not in first_line:
        reason = first_line.removeprefix(solver).lstrip(": ")
        return NotRun("not run", as_line(reason)[:_LONGEST_REASON])
    errors = [line for line in compiler_output if "error" in line.lower()]
    error = next(iter(errors or compiler_output), "")
    reason = error.strip().replace(f"{solver}:", "line ")
    return NotRun("does not compile", as_line(reason)[:BRIEF_LENGTH])
