"""Chooses the marks of a random maze. If they are not legal together, `finish` repairs them later."""

from mazefuzz.inputs.generate.choices import Choices
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.tiles import DOOR, EXIT, HAZARD, KEY, MAX_OTHERS, OTHERS, PORTALS, START

_MOST_OTHERS = 20_000
# A count is picked from one of these, so a repeated value is more likely.
_FEW = (0, 1, 1, 1, 2, 2, 3, 5)
_EXITS = (0, 1, 1, 1, 1, 1, 1, 2, 3)
_MOST_COLOURS = (2, 3, 4, 6, 10)
_KEYS_OF_A_COLOUR = (0, 1, 1, 1, 1, 1, 2, 3)
_DOORS_OF_A_COLOUR = (0, 1, 1, 1, 2, 2, 3)
_PORTALS_OF_A_LETTER = (1, 2, 2, 2, 2, 3, 4)


def choose_colours(problem: MazeProblem, count: int, choices: Choices) -> list[int]:
    count = min(count, problem.colours)
    if "first-letters" in problem.assumed:
        return choices.sample(range(count), count)
    return choices.sample(range(problem.colours), count)


def choose_marks(problem: MazeProblem, room: int, choices: Choices) -> list[int]:
    """Returns marks that fit in `room` cells."""
    if problem.has_fixed_marks:
        return list(problem.required_marks)
    marks = _a_few(problem, START, choices)
    if problem.exit:
        marks += [EXIT] * problem.exits.clamp(choices.pick(_EXITS))
    marks += _a_few(problem, HAZARD, choices)
    marks += _choose_keys_and_doors(problem, room, choices)
    marks += _choose_portals(problem, choices)
    if problem.others:
        marks += _choose_others(problem, room - len(marks), choices)
    return marks[:room]


def _choose_keys_and_doors(problem: MazeProblem, room: int, choices: Choices) -> list[int]:
    colours = choices.between(0, min(problem.colours, room // 2, choices.pick(_MOST_COLOURS)))
    needs_every_colour = problem.each_key.low or problem.each_door.low
    if problem.colours == 1 or needs_every_colour:
        colours = problem.colours
    marks = []
    for colour in choose_colours(problem, colours, choices):
        marks += [KEY + colour] * problem.each_key.clamp(choices.pick(_KEYS_OF_A_COLOUR))
        if problem.doors:
            marks += [DOOR + colour] * problem.each_door.clamp(choices.pick(_DOORS_OF_A_COLOUR))
    return marks


def _choose_portals(problem: MazeProblem, choices: Choices) -> list[int]:
    letters = [tile for tile in problem.marks if tile in PORTALS]
    if not letters:
        return []
    # The last letters are included because a solver's table may be too short for them.
    candidates = letters[-2:] + letters[:4]
    marks = []
    for tile in choices.sample(candidates, min(len(letters), choices.pick(_FEW))):
        legal_counts = problem.marks[tile].counts(choices.pick(_PORTALS_OF_A_LETTER))
        marks += [tile] * legal_counts[-1]
    return marks


def _a_few(problem: MazeProblem, tile: int, choices: Choices) -> list[int]:
    if tile not in problem.marks:
        return []
    allowed = problem.marks[tile].allowed
    count = allowed.low if allowed.low == allowed.high else allowed.clamp(choices.pick(_FEW))
    return [tile] * count


def _choose_others(problem: MazeProblem, room: int, choices: Choices) -> list[int]:
    """Chooses among symbols with no known role: a few or enough to fill the grid, of few kinds or of all."""
    spans = {tile: span for tile, span in problem.mark_counts.items() if tile in OTHERS}
    marks = [tile for tile, span in spans.items() for _ in range(span.low)]
    kinds = [tile for tile, span in spans.items() if span.high > span.low and tile not in problem.terrain]
    kinds = choices.sample(kinds, min(len(kinds), choices.pick((1, 2, 3, MAX_OTHERS))))
    as_common_as_wall_or_floor = room * len(kinds) // (len(kinds) + 2)
    most = choices.pick((1, 2, 3, room // 4, room // 2, as_common_as_wall_or_floor))
    count = min(most, room - len(marks), _MOST_OTHERS) if kinds else 0
    return marks + [choices.pick(kinds) for _ in range(count)]
