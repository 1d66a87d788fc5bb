"""Cells with the same letter lead to one another. Forced portals come in pairs, and must be taken."""

from collections.abc import Iterable

from mazefuzz.maze.code_spans import code
from mazefuzz.maze.key_types import Flag, Letters, Whole, letters_of
from mazefuzz.maze.maze_problem import UNLIMITED, Mark, MazeProblem, Span
from mazefuzz.maze.rules.board import Board, Link
from mazefuzz.maze.rules.mechanic import MAX_COST, KeyErrors, Mechanic, PathTiles
from mazefuzz.maze.tiles import MAX_COLOURS, PORTAL, PORTALS


class Portals(Mechanic, frozen=True, kw_only=True):
    portals: Letters
    portals_forced: Flag = False
    portal_cost: Whole = 0

    @property
    def letters(self) -> str:
        return letters_of(self.portals)

    def marks(self, problem: MazeProblem) -> Iterable[Mark]:
        count = Span(0, 2 if self.portals_forced else UNLIMITED)
        for index, letter in enumerate(self.letters[:MAX_COLOURS]):
            yield Mark("portals", PORTAL + index, letter, count, in_pairs=self.portals_forced)

    def key_errors(self, problem: MazeProblem) -> KeyErrors:
        if not 0 < len(self.letters) <= MAX_COLOURS:
            yield "portals", f"must be 1 to {MAX_COLOURS} letters"
        if not 0 <= self.portal_cost <= MAX_COST:
            yield "portal_cost", f"must be from 0 to {MAX_COST}"
        if "{moves}" in problem.output:
            yield "portals", "have no letter in {moves}: print {cells}"

    def apply_to(self, board: Board) -> None:
        board.link_cost = self.portal_cost
        for tile in board.tile_rules.keys() & PORTALS:
            board.tile_rules[tile].link = Link.FORCED if self.portals_forced else Link.OPTIONAL

    def counts(self, tiles: bytes, path_tiles: PathTiles) -> dict[str, int]:
        on_route = {"portals on the route": sum(map(path_tiles().count, PORTALS))}
        if self.portals_forced:
            return on_route
        return on_route | {"cells with one portal letter": max(map(tiles.count, PORTALS))}

    def label(self, problem: MazeProblem) -> str:
        return "forced portals" if self.portals_forced else "portals"

    def sentence(self, problem: MazeProblem) -> str:
        if self.portals_forced:
            how = f"The letters {code(self.portals)} come in pairs. A move onto one carries you to its twin"
        else:
            how = f"From one of {code(self.portals)} you may jump to any cell with the same letter"
        return f"{how}, at a cost of {self.portal_cost}."
