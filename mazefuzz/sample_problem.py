"""Works out the problem from samples. It runs the reference to settle what the samples leave open."""

from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import permutations, product
from pathlib import Path
from typing import NamedTuple

from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.fuzz.mazes.exact_oracle import ExactOracle
from mazefuzz.fuzz.mazes.generators.shapes import build
from mazefuzz.fuzz.mazes.probe_samples import typical_samples
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.fuzz.programs.judges import JudgeSpecs, trusted_options
from mazefuzz.fuzz.programs.preparation import prepare
from mazefuzz.fuzz.programs.spec import SolverSpec
from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.grid import Case, Maze, parse_case, trusted_maze
from mazefuzz.maze.inference.guess import Guess, guess_from
from mazefuzz.maze.inference.paths import path_formats
from mazefuzz.maze.outcome import Answers
from mazefuzz.maze.problem import NO_PATH, Problem
from mazefuzz.maze.system.files import as_text, read_text
from mazefuzz.maze.text.answer_readers import FormatReader
from mazefuzz.maze.text.writer import answer_text, input_text
from mazefuzz.runner.drivers.leetcode import likely_methods
from mazefuzz.runner.options import RunOptions

_SECONDS = 1.0
_OBLONG_SIZES = ((2, 3), (2, 4), (3, 4), (2, 5), (3, 5))
_TRIES_OF_A_SIZE = 6
_PROBED_SIDES = [4] * 12 + [5] * 12 + [7] * 12


def from_samples(
    paths: Sequence[Path], judge_specs: JudgeSpecs, options: RunOptions, solver: SolverSpec | None = None
) -> Guess:
    inputs = {str(path): read_text(path).replace("\r\n", "\n") for path in paths}
    answer_files = {
        str(path): path.with_suffix(suffix)
        for path in paths
        for suffix in (".out", ".ans")
        if path.suffix == ".in" and path.with_suffix(suffix).is_file()
    }
    guess = guess_from(inputs, {name: read_text(path) for name, path in answer_files.items()})
    if guess.problem.format.is_json:
        methods = _methods([judge_specs.reference, solver], options, len(guess.problem.format.argument_types))
        if len(methods) > 1 and solver:
            raise InputError(
                f"the method may be {' or '.join(methods)}. Take the others out, or state it as `method`"
                " in the file that `mazefuzz init` prints"
            )
        if len(methods) == 1:
            guess = guess.changed(method=methods[0])
    for name, text in inputs.items():
        parse_case(text, guess.problem, name)
    if judge_specs.reference is None:
        return guess
    probe = _ReferenceProbe(judge_specs.reference, options)
    guess = probe.with_count(guess)
    guess = probe.with_order(guess)
    guess = probe.with_place_order(guess)
    return guess if judge_specs.checker else probe.with_paths(guess)


def _methods(specs: Sequence[SolverSpec | None], options: RunOptions, arguments: int) -> list[str]:
    """The LeetCode methods that could be meant in all the sources. If there is none, those of the last."""
    found = []
    for spec in specs:
        if spec and spec.form == "file" and (language := spec.language(options)):
            source = as_text((spec.folder / spec.target).read_bytes())
            found.append(likely_methods(language.driver, source, arguments))
    found = [names for names in found if names]
    if not found:
        return []
    shared = [name for name in found[-1] if all(name in others for others in found)]
    return shared or found[-1]


class _OblongResults(NamedTuple):
    """How the reference behaved on grids that are not square."""

    failures: int
    is_asymmetric: bool
    """It gave different answers for a grid and its transpose."""

    def fails_far_more(self, other: "_OblongResults") -> bool:
        return self.failures > 2 * other.failures + _TRIES_OF_A_SIZE

    def is_worse_than(self, other: "_OblongResults") -> bool:
        is_alone_asymmetric = self.is_asymmetric and not other.is_asymmetric
        return self.fails_far_more(other) or (is_alone_asymmetric and self.failures >= other.failures)


class _ReferenceProbe:
    def __init__(self, reference: SolverSpec, options: RunOptions) -> None:
        self._reference = reference
        self._options = options

    def _answers(self, problem: Problem, cases: Sequence[Case]) -> list[Answers]:
        """An entry is empty if the reference gave no answer. After one timeout, no more cases are run."""
        solver, _ = prepare(self._reference, problem, trusted_options(self._options, problem), None)
        with closing(solver):
            return [
                outcome.answers if outcome else ()
                for outcome in solver.run(cases, fresh=False, seconds=_SECONDS)
            ]

    def with_count(self, guess: Guess) -> Guess:
        """A first line of 1 may count the cases. It does if the reference answers twice for a 2."""
        first, _, rest = guess.keys["header"].partition("\n")
        if not guess.problem.numbers or not rest or guess.problem.cases != "one":
            return guess
        count_name = guess.problem.numbers[0].name
        is_alone_on_its_line = first == "{" + count_name + "}"
        is_always_one = all(sample.input.split()[0] == "1" for sample in guess.problem.samples)
        if not (is_alone_on_its_line and is_always_one):
            return guess
        others = {name: ends for name, ends in guess.keys["numbers"].items() if name != count_name}
        counted = guess.changed(header=rest, cases="counted", numbers=others)
        case = typical_samples(counted.problem)[0]
        once, twice = (
            answer_text(counted.problem, each).split()
            for each in self._answers(counted.problem, [case, case * 2])
        )
        return counted if once and len(twice) == 2 * len(once) else guess

    def with_order(self, guess: Guess) -> Guess:
        """Decides whether the height or the width comes first. The wrong order upsets the reference."""
        if not guess.is_order_open:
            return guess
        other = guess.swapped()
        ours, theirs = self._try_oblong_grids(guess.problem), self._try_oblong_grids(other.problem)
        if theirs.is_worse_than(ours):
            return replace(guess, is_order_open=False)
        return replace(other, is_order_open=False) if ours.is_worse_than(theirs) else guess

    def _try_oblong_grids(self, problem: Problem) -> _OblongResults:
        sizes, choices, border = Sizes(problem), SeededChoices(0), 2 * problem.border
        oblong = [sizes.clamp(height + border, width + border) for height, width in _OBLONG_SIZES]
        mazes = [build("scatter", problem, size, choices) for size in oblong * _TRIES_OF_A_SIZE]
        answers = self._answers(problem, [(each,) for maze in mazes for each in (maze, _transposed(maze))])
        pairs = zip(answers[::2], answers[1::2], strict=True)
        is_asymmetric = any(first and second and first != second for first, second in pairs)
        return _OblongResults(failures=answers.count(()), is_asymmetric=is_asymmetric)

    def with_place_order(self, guess: Guess) -> Guess:
        """A cell is given row first, unless the reference works only with the column first."""
        if not guess.problem.format.has_places or guess.problem.square:
            return guess
        other = guess.with_columns_first()
        try:
            typical_samples(other.problem)
        except InputError:
            return guess
        ours, theirs = self._try_oblong_grids(guess.problem), self._try_oblong_grids(other.problem)
        return other if ours.fails_far_more(theirs) else guess

    def with_paths(self, guess: Guess) -> Guess:
        """Two right paths may differ, so printed ones must be judged by rules or by a checker."""
        problem = guess.problem
        sizes, choices = Sizes(problem), SeededChoices(0)
        made = [(build("scatter", problem, sizes.clamp(side, side), choices),) for side in _PROBED_SIDES]
        cases = typical_samples(problem) + made
        answers = zip(cases, self._answers(problem, cases), strict=True)
        printed = {input_text(case): answer_text(problem, each) for case, each in answers if each}
        formats_of_each = (list(path_formats(text)) for text in printed.values())
        formats = next(filter(None, formats_of_each), [])
        if not formats:
            return guess
        for keys, (start, end) in product(formats, permutations((problem.start, problem.exit))):
            with suppress(InputError):
                if ruled := _fitting(guess.changed(goal="exit", start=start, exit=end, **keys), printed):
                    return ruled
        raise InputError(
            "the reference prints a path, and another may be as good: judge it with --checker. If only one"
            " is right, give --problem with the file that `mazefuzz init` prints without a reference"
        )


def _fitting(ruled: Guess, printed: Mapping[str, str]) -> Guess | None:
    """If the plain rules explain all that the reference printed, adds its words for "no path" to them."""
    problem, no_path_outputs = ruled.problem, set()
    for given, output in printed.items():
        case = parse_case(given, problem, problem.name)
        expected = ExactOracle().expected(case)
        answers = FormatReader(problem).read(output.encode(), len(case))
        if expected == (NO_PATH,):
            no_path_outputs.add(output)
        elif not answers or ExactOracle().mismatch(case, expected, answers):
            return None
    if len(no_path_outputs) > 1:
        return None
    return (
        ruled.changed(no_path=no_path_outputs.pop())
        if no_path_outputs
        else ruled.changed(promises=["solvable"])
    )


def _transposed(maze: Maze) -> Maze:
    tiles = b"".join(maze.tiles[column :: maze.width] for column in range(maze.width))
    return trusted_maze(maze.problem, maze.width, maze.height, tiles, None, maze.numbers)
