"""Any number of starts. The search begins at all of them at once."""

from collections.abc import Iterable

from mazefuzz.maze.key_types import Counts, counts_of
from mazefuzz.maze.maze_problem import Mark, MazeProblem
from mazefuzz.maze.rules.mechanic import KeyErrors, Mechanic, PathTiles
from mazefuzz.maze.tiles import START


class Starts(Mechanic, frozen=True, kw_only=True):
    starts: Counts

    def marks(self, problem: MazeProblem) -> Iterable[Mark]:
        if not problem.start:
            return []
        return [Mark("start", START, problem.start, counts_of("starts", self.starts))]

    def key_errors(self, problem: MazeProblem) -> KeyErrors:
        if not problem.start or "start_row" in problem.spec.layout.fields:
            yield "starts", "needs a `start` that is written in the grid"
        if "{moves}" in problem.output:
            yield "starts", "cannot be combined with {moves}, which would not say where the path begins"

    def counts(self, tiles: bytes, path_tiles: PathTiles) -> dict[str, int]:
        return {"sources": tiles.count(START)}

    def label(self, problem: MazeProblem) -> str:
        return "several sources"

    def sentence(self, problem: MazeProblem) -> str:
        return "" if problem.goal == "every-cell" else "Of several starts, you may take any."
