"""The text that says what a run covered, both in brief and in full."""

from collections.abc import Mapping

from mazefuzz.fuzz.result import Census, Coverage, Run
from mazefuzz.inputs.plurals import counted
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.reports.escaping import as_line
from mazefuzz.reports.text.wording import legal_inputs

_RECORDS_IN_BRIEF = 2


def scope(run: Run, seed: int) -> str:
    """Returns a phrase such as "950 cases, up to 7×7 (2.0 s, seed 1)"."""
    with_seed = f", seed {seed}" if _is_search(run) else ""
    return f"{counted(run.cases, 'case')}{_up_to(run.coverage)} ({run.seconds:.1f} s{with_seed})"


def brief_lines(run: Run) -> list[str]:
    """Returns at most two lines, for a run with no findings."""
    coverage = run.coverage
    exhaustive = _exhaustive_sentence(run)
    if not exhaustive and _is_search(run):
        exhaustive = "No size was tested exhaustively."
    lines = [f"{exhaustive} {' '.join(omissions(run))}".strip()]
    records = {record.measure: record.reached for record in coverage.records[:_RECORDS_IN_BRIEF]}
    if largest := coverage.reached or records:
        lines.append(_largest_values(largest))
    return [line for line in lines if line]


def full_lines(run: Run) -> list[str]:
    coverage = run.coverage
    lines = [_cases_sentence(run), _exhaustive_sentence(run)]
    if run.census:
        if not run.interrupted:
            lines.append(f"The number of {run.problem.noun}s matches the number computed by formula.")
        for claim, count in run.census.claims.items():
            lines.append(f"The claim {claim} has {counted(count, 'counterexample')}.")
    if coverage.records:
        records = (
            f"{record.measure} {record.reached:,} (upper bound {record.bound:,})"
            for record in coverage.records
        )
        lines.append(f"Largest values reached: {'; '.join(records)}.")
    if coverage.reached:
        lines.append(_largest_values(coverage.reached))
    if run.growth and run.growth[0].degree:
        lines.append(run.growth[0].sentence)
    lines += [_fast_path_sentence(run), *omissions(run)]
    return [line for line in lines if line]


def full_lines_and_notes(run: Run) -> list[str]:
    return full_lines(run) + [as_line(message) for message in (*run.notes, *run.errors)]


def omissions(run: Run) -> list[str]:
    """Returns a sentence for each way in which the run left something out."""
    coverage = run.coverage
    sentences = []
    if coverage.undecided:
        sentences.append(f"{counted(coverage.undecided, 'case')} got no verdict.")
    if coverage.not_tried:
        sentences.append(f"Not tried: {'; '.join(coverage.not_tried)}.")
    if run.interrupted:
        sentences.append("Interrupted before the end.")
    return sentences


def area_bands(run: Run) -> list[tuple[str, int]]:
    """Returns each range of maze areas, with the number of cases in it."""
    return [(f"{top // 2:,} to {top - 1:,}", count) for top, count in run.coverage.by_area.items()]


def census_rows(run: Run) -> list[list[str]]:
    """Returns the table of a sweep: a header, a row for each size, and a total. Other runs have none."""
    if run.census is None:
        return []
    kinds = list(run.census.failures)

    def row(name: str, census: Census) -> list[str]:
        failures = [census.failures.get(kind, 0) for kind in kinds] or [0]
        counts = [census.mazes, census.unsolvable, census.answer_sum, *failures]
        return [name, *(f"{count:,}" for count in counts)]

    rows = [row(str(size), census) for size, census in run.census_by_size.items()]
    if len(rows) > 1:
        rows.append(row("all", run.census))
    header = ["size", f"{run.problem.noun}s", "unsolvable", "sum of answers", *(kinds or ["failures"])]
    return [header, *rows]


def _is_search(run: Run) -> bool:
    """A replay or a sweep does not count its cases by area."""
    return bool(run.coverage.by_area)


def _up_to(coverage: Coverage) -> str:
    return f", up to {coverage.largest}" if coverage.largest else ""


def _cases_sentence(run: Run) -> str:
    total = f"{counted(run.cases, 'case')} in {run.seconds:.1f} s{_up_to(run.coverage)}"
    phases = ", ".join(f"{phase} {count:,}" for phase, count in run.coverage.by_phase.items())
    return f"{total}: {phases}." if phases else f"{total}."


def _exhaustive_sentence(run: Run) -> str:
    coverage, problem = run.coverage, run.problem
    if not coverage.exhaustive_area:
        return ""
    if coverage.complete:
        sizes = "within the size bounds"
    else:
        within = f" within {coverage.bound}" if coverage.bound else ""
        sizes = f"of up to {coverage.exhaustive_area} cells{within}"
    if isinstance(problem, MazeProblem) and problem.habits:
        sizes += " that follows the problem's habits"
    if isinstance(problem, MazeProblem) and problem.step_limit:
        return f"Every legal grid {sizes} was run, with step limits just below and just above its answer."
    every = "Complete: every" if coverage.complete else "Every"
    allows_several_mazes = problem.cases != "one" or problem.method
    alone = f", one {problem.noun.replace('input', 'case')} per input" if allows_several_mazes else ""
    return f"{every} {legal_inputs(problem)} {sizes} was run{alone} ({coverage.exhaustive_mazes:,})."


def _largest_values(values: Mapping[str, int]) -> str:
    listed = "; ".join(f"{measure} {value:,}" for measure, value in values.items())
    return f"Largest values reached: {listed}."


def _fast_path_sentence(run: Run) -> str:
    if not run.fast_path:
        return "No fast path was used." if run.census else ""
    mazes = f"{'The' if run.census else 'Small'} {run.problem.noun}s"
    return (
        f"{mazes} ran in a {run.fast_path},"
        f" and {run.coverage.audited:,} of the passes were checked again in fresh processes."
    )
