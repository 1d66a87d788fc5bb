"""Looks for the single known mistake that predicts every answer that the solver gives."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from mazefuzz.fuzz.causes.evidence import Observation, Observe
from mazefuzz.fuzz.mazes.causes.mistake import LARGEST_SEARCHED, claimed_cost
from mazefuzz.fuzz.mazes.causes.suspects import Suspect, catalogue
from mazefuzz.fuzz.mazes.exact_oracle import true_answer
from mazefuzz.fuzz.mazes.generators.mutations import mutate
from mazefuzz.fuzz.mazes.generators.shapes import draw_small_maze
from mazefuzz.fuzz.mazes.sizes import Sizes
from mazefuzz.fuzz.result import Cause
from mazefuzz.inputs.generate.choices import Choices
from mazefuzz.maze.costs import is_close
from mazefuzz.maze.grid import Maze

_SMALL_AREA = 150
_SMALL_PER_ROUND, _MEDIUM_PER_ROUND = 200, 2
_CANDIDATES_PER_ROUND = 120
_BEST_PER_ROUND, _CONTROLS_PER_ROUND = 23, 7
_LEAST_ROUNDS = 4
_DECIMALS = 6
_LARGEST_PARENT = 400
_RANDOM_PERCENT = 15
_RANDOM_SPREADS = (4, 8, 12)


class Explanation(NamedTuple):
    cause: Cause
    counterexamples: list[Observation]
    """Those that the cause explains."""


class _Rank(NamedTuple):
    """How useful a new maze is. The lowest rank is the best."""

    suspects_agree: bool
    repeats_known_error: bool
    predicts_no_error: bool


class AnswerDiagnosis:
    """Rules out suspects in rounds, with answers from the search and with new mazes made to test them."""

    def __init__(
        self,
        sizes: Sizes,
        counterexamples: Sequence[Observation],
        known: Sequence[Observation],
        choices: Choices,
    ) -> None:
        self._sizes = sizes
        self._choices = choices
        self._counterexamples = counterexamples
        self._known = _in_rounds([each for each in known if each.given is not None])
        self._seen = {each.maze for each in (*counterexamples, *known)}
        self._parents: dict[Hashable, Maze] = {each: each.maze for each in counterexamples}
        """The mazes to mutate: the counterexamples, and one maze for each kind of predicted error."""
        self._suspects = [Suspect(mistake) for mistake in catalogue(sizes.problem)]

    def conclude(self, observe: Observe, is_late: Callable[[], bool], most_rounds: int) -> Explanation | None:
        """Returns None unless exactly one suspect is left after enough rounds."""
        self._rule_out(self._counterexamples)
        rounds = 0
        while self._suspects and rounds < most_rounds and not is_late():
            self._rule_out([each for each in next(self._known) if each not in self._counterexamples])
            if self._suspects:
                self._rule_out([each for each in observe(self._new_mazes()) if each.given is not None])
            rounds += 1
        left = _without_refinements(self._suspects)
        if len(left) != 1 or rounds < _LEAST_ROUNDS:
            return None
        (suspect,) = left
        return Explanation(_cause_of(suspect), self._explained(suspect))

    def _explained(self, suspect: Suspect) -> list[Observation]:
        matched = [each for each in self._counterexamples if suspect.matches(each)]
        # If a path is illegal but has the right length, predicting that length explains nothing.
        explains_an_error = any(
            not is_close(claimed_cost(each.maze, each.given or 0), float(each.true)) for each in matched
        )
        return matched if explains_an_error or suspect.mistake.affects_path_only else []

    def _rule_out(self, observations: Sequence[Observation]) -> None:
        for suspect in self._suspects:
            suspect.record(observations)
        self._suspects = [each for each in self._suspects if not each.is_ruled_out and self._explained(each)]

    def _new_mazes(self) -> list[Maze]:
        """Prefers mazes on which the suspects disagree, or predict an error that has not been tested."""
        ranks: dict[Maze, _Rank] = {}
        for _ in range(_CANDIDATES_PER_ROUND):
            maze = self._candidate()
            if maze is not None and maze not in self._seen:
                self._seen.add(maze)
                ranks[maze] = self._rank_and_keep(maze)
        ranked = sorted(ranks, key=ranks.__getitem__)
        # The last mazes are controls: no suspect predicts an error there, so an error rules them all out.
        return list(dict.fromkeys(ranked[:_BEST_PER_ROUND] + ranked[-_CONTROLS_PER_ROUND:]))

    def _rank_and_keep(self, maze: Maze) -> _Rank:
        """It keeps the maze as a parent if a suspect predicts an error on it."""
        true = true_answer(maze)
        predictions = [_rounded(suspect.predict(maze, true)) for suspect in self._suspects]
        true = round(true, _DECIMALS)
        errors = tuple(_error(predicted, true) for predicted in predictions)
        kind_of_error = errors, true < 0, maze.area.bit_length()
        rank = _Rank(
            suspects_agree=len(set(predictions)) == 1,
            repeats_known_error=kind_of_error in self._parents,
            predicts_no_error=all(predicted == true for predicted in predictions),
        )
        if not rank.predicts_no_error:
            self._parents[kind_of_error] = maze
        return rank

    def _candidate(self) -> Maze | None:
        parent = self._choices.pick(list(self._parents.values()))
        if parent.area > _LARGEST_PARENT or self._choices.percent(_RANDOM_PERCENT):
            return draw_small_maze(self._choices, self._sizes, self._choices.pick(_RANDOM_SPREADS))
        return mutate(parent, self._sizes, self._choices)


def _in_rounds(known: Sequence[Observation]) -> Iterator[list[Observation]]:
    """Yields some failures and some passes for each round.

    The newest come first, since a search reaches its rarer mazes late. Mazes that are too large for the
    models to search cost almost nothing, so they all come in the first round.
    """
    quotas = []
    for passed in (False, True):
        newest_first = [each for each in reversed(known) if each.passed == passed]
        small = [each for each in newest_first if each.maze.area <= _SMALL_AREA]
        medium = [each for each in newest_first if _SMALL_AREA < each.maze.area <= LARGEST_SEARCHED]
        quotas += [(iter(small), _SMALL_PER_ROUND), (iter(medium), _MEDIUM_PER_ROUND)]
    large = [each for each in known if each.maze.area > LARGEST_SEARCHED]
    quotas.append((iter(large), len(large)))
    while True:
        yield [each for remaining, count in quotas for each in islice(remaining, count)]


def _rounded(predicted: float | None) -> float | None:
    return None if predicted is None else round(predicted, _DECIMALS)


def _error(predicted: float | None, true: float) -> float | None:
    """Returns None unless both are distances."""
    if predicted is None or min(predicted, true) < 0:
        return None
    return round(predicted - true, _DECIMALS)


def _without_refinements(suspects: list[Suspect]) -> list[Suspect]:
    """Leaves out a refinement if a more basic suspect with the same cause is left."""
    basic = {each.mistake.cause for each in suspects if not each.mistake.is_refinement}
    return [each for each in suspects if not (each.mistake.is_refinement and each.mistake.cause in basic)]


def _cause_of(suspect: Suspect) -> Cause:
    mistake, agreed = suspect.mistake, suspect.agreed
    sentence = (
        f"It behaves like a search that {mistake.behaviour}. That matches all {agreed:,} mazes checked."
    )
    return Cause(name=mistake.cause, agreed=agreed, sentence=sentence, advice=f"Look for {mistake.look_for}.")
