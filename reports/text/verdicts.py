"""Groups findings by fault, and sums up a run or a whole Result in a few words."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple

from mazefuzz.fuzz.result import Finding, Result, Run
from mazefuzz.fuzz.trial import EXHAUSTION, is_tiny
from mazefuzz.inputs.plurals import counted
from mazefuzz.maze.outcome import Kind
from mazefuzz.reports.escaping import as_line
from mazefuzz.reports.text.wording import BRIEF_LENGTH, sizes_of

_LONGEST_REASON = 200
_IN_WORDS = {
    Kind.HANG: "never ends",
    Kind.MEMORY: "runs out of memory",
    Kind.TIMEOUT: "runs out of time",
    Kind.CRASH: "crashes",
    "too-short": "answers too few steps",
    "too-long": "answers too many steps",
}


class FindingGroup(NamedTuple):
    """Findings that probably come from one fault, and are shown as one."""

    smallest: Finding
    others: list[Finding]


class FindingInRun(NamedTuple):
    run: Run
    finding: Finding


class NotRun(NamedTuple):
    """The table cells for a solver that could not be run."""

    verdict: str
    reason: str


def finding_groups(run: Run) -> list[FindingGroup]:
    groups: dict[Hashable, list[Finding]] = {}
    for finding in run.findings:
        groups.setdefault((_group_key(finding), finding.status), []).append(finding)
    return [FindingGroup(smallest, others) for smallest, *others in groups.values()]


def groups_in_a_table(run: Run) -> list[FindingGroup]:
    """A solver that fails anyway gets no row for its questions."""
    return [group for group in finding_groups(run) if not (group.smallest.questions and run.fails)]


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
    if not run.fails and (questions := _open_questions(run.findings)):
        return questions
    plain = [group.smallest for group in finding_groups(run) if not group.smallest.questions]
    kinds = Counter(str(finding.kind) for finding in plain or run.findings[:1] if finding.status != "mended")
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
    elif questions := _open_questions(result.findings):
        sentences.append(f"{questions}.")
    elif known := sum(each.finding.status != "mended" for each in distinct_faults(result)):
        sentences.append(counted(known, "known fault") + (", and no new one." if result.ok else "."))
    elif result.ok:
        sentences.append("Nothing unexpected.")
    if result.runs:
        sentences.append(f"Seed {result.seed}.")
    return " ".join(sentences)


def _open_questions(findings: Sequence[Finding]) -> str:
    count = sum(bool(finding.questions) and finding.is_unexpected for finding in findings)
    return f"{counted(count, 'question')} about the statement" if count else ""


def fault_identity(run: Run, finding: Finding) -> Hashable:
    """It is the same for one fault of one solver, under whichever problem it shows."""
    # A timeout on one big maze and running out of memory on another have the same cause.
    is_blow_up = finding.kind in EXHAUSTION and not is_tiny(finding.mazes)
    return run.solver, "cost" if is_blow_up else finding.label, finding.status


def distinct_faults(result: Result) -> list[FindingInRun]:
    first: dict[Hashable, FindingInRun] = {}
    for run in result.runs:
        for finding in run.findings:
            first.setdefault(fault_identity(run, finding), FindingInRun(run, finding))
    return list(first.values())


def introduction(result: Result) -> list[str]:
    """Says what a built-in solver is, and then what was found in it under each problem."""
    found: dict[tuple[str, str], list[str]] = {}
    for run, finding in distinct_faults(result):
        if run.about:
            does = _IN_WORDS.get(finding.variant) or _IN_WORDS.get(finding.kind, "answers wrongly")
            faults = found.setdefault((run.solver, run.problem.name), [])
            faults.append(f"{does} on a {sizes_of(finding.mazes)} maze")
    titles = {run.problem.name: run.problem.title or run.problem.name for run in result.runs}
    sentences = [
        f"On “{titles[problem]}”, {solver} {', and '.join(faults)}."
        for (solver, problem), faults in found.items()
    ]
    return [*dict.fromkeys(run.about for run in result.runs if run.about), *sentences]


def tone(run: Run) -> Literal["good", "bad", "known"]:
    """A run with only questions or known faults has neither passed nor failed."""
    if run.fails or run.errors:
        return "bad"
    return "known" if run.interrupted or any(each.status != "mended" for each in run.findings) else "good"


def finding_tone(finding: Finding) -> Literal["good", "bad", "known"]:
    if finding.fails:
        return "bad"
    return "good" if finding.status == "mended" else "known"


def fixed_line(run: Run) -> str:
    return f"Fixed since the last run: {', '.join(map(as_line, run.mended))}."


def cause_in_brief(finding: Finding) -> str:
    if finding.questions:
        return as_line(f"only if {' and '.join(finding.assumes)}")
    parts = [finding.cause.name] if finding.cause else []
    if finding.fix:
        parts.append(f"fix line {finding.fix.line}")
    elif finding.line and not finding.cause:
        parts.append(f"line {finding.line.number}")
    return ", ".join(parts)


def shared_causes(runs: Sequence[Run]) -> dict[str, list[str]]:
    """The causes that several solvers have, each with those solvers. The most common comes first."""
    solvers: dict[str, dict[str, None]] = {}
    for run in runs:
        for cause in (finding.cause for finding in run.findings if finding.cause):
            solvers.setdefault(cause.name, {})[run.solver] = None
    by_count = sorted(solvers.items(), key=lambda item: -len(item[1]))
    return {name: list(each) for name, each in by_count if len(each) > 1}


def by_shared_cause(runs: Sequence[Run]) -> list[Run]:
    """Sorts the runs with the most common cause first, then other failing runs, then passing runs."""
    shared = list(shared_causes(runs).values())

    def order(run: Run) -> tuple[bool, bool, int]:
        rank = next((rank for rank, solvers in enumerate(shared) if run.solver in solvers), len(shared))
        return run.ok, not run.findings, rank

    return sorted(runs, key=order)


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
