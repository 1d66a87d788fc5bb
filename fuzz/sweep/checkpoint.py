"""A sweep's progress on disk. The tally and the shards that it covers are one atomic write."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from mazefuzz.fuzz.result import Census
from mazefuzz.fuzz.sweep.identity import Identity, first_change
from mazefuzz.fuzz.tally import Tally
from mazefuzz.fuzz.trial import Fault
from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.size import Shape, Size
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.input import Input, input_text
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.outcome import Kind
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.system.files import read_text, write_atomically
from mazefuzz.maze.text.reader import parse_case

FORMAT = 3


def _parts_of(given: Input) -> list[object]:
    return (
        [given.rows, given.step_limit, given.numbers] if isinstance(given, Maze) else [input_text((given,))]
    )


def _input(
    problem: Problem, rows: list[str] | str, limit: int | None = None, numbers: Sequence[int] = ()
) -> Input:
    if not isinstance(problem, MazeProblem):
        return parse_case(str(rows), problem, "an input in it")[0]
    named = {number.name: value for number, value in zip(problem.numbers, numbers, strict=True)}
    return Maze(rows, problem, limit, **named)


def _smallest_entry(fault: Fault, given: Input) -> list[object]:
    """A question is stored with the positions of its assumptions."""
    assumed = (
        [{"assumes": [given.problem.guesses.index(each) for each in fault.assumes]}] if fault.assumes else []
    )
    return [fault.kind, fault.variant, *_parts_of(given), *assumed]


def _smallest(problem: Problem, kind: str, variant: str, *parts: Any) -> tuple[Fault, Input]:
    assumed = parts[-1]["assumes"] if isinstance(parts[-1], dict) else []
    fault = Fault(Kind(kind), variant, assumes=tuple(problem.guesses[index] for index in assumed))
    return fault, _input(problem, *parts[: -1 if assumed else None])


@dataclass
class Checkpoint:
    identity: Identity
    shard_length: int
    tally: Tally = field(default_factory=Tally)
    is_fresh: bool = False
    """Every maze has a process of its own."""
    frontier: int = 0
    """Every shard with a lower number is done."""
    beyond: set[int] = field(default_factory=set)
    """The shards above the frontier that are done."""
    trusted: list[str] = field(default_factory=list)
    """For each time that it was resumed with --trust-checkpoint: why it could not be verified."""

    def has(self, number: int) -> bool:
        return number < self.frontier or number in self.beyond

    def with_shard(self, number: int, tally: Tally) -> "Checkpoint":
        """Returns a new Checkpoint, so that Ctrl-C cannot leave a shard counted but not marked done."""
        frontier, done = self.frontier, self.beyond | {number}
        while frontier in done:
            frontier += 1
        beyond = {number for number in done if number > frontier}
        return replace(self, tally=self.tally + tally, frontier=frontier, beyond=beyond)

    def save(self, path: Path) -> None:
        tally = self.tally
        document = {
            "format": FORMAT,
            "identity": self.identity,
            "shard_length": self.shard_length,
            "frontier": self.frontier,
            "beyond": sorted(self.beyond),
            "census": [[*size, asdict(census)] for size, census in tally.census.items()],
            "smallest": [_smallest_entry(*each) for each in tally.smallest.items()],
            "sequences": [[_parts_of(maze) for maze in case] for case in tally.sequences],
            "grids": tally.grids,
            "cut_short": tally.cut_short,
            "notes": tally.fell_back,
            "audited": tally.audited,
            "unknown": tally.unknown,
            "undecided": tally.undecided,
            "fresh": self.is_fresh,
            "trusted": self.trusted,
        }
        write_atomically(path, json.dumps(document) + "\n")

    @classmethod
    def load(
        cls, path: Path, identity: Identity, problem: Problem, trust: bool, is_fresh: bool
    ) -> "Checkpoint":
        """`identity` and `is_fresh` are those of the sweep that is to resume it."""
        text = read_text(path)
        try:
            saved = json.loads(text)
            doubt = _doubt(saved, identity, is_fresh)
            if trust or not doubt:
                tally = _tally(saved, problem)
                return cls(
                    identity,
                    int(saved["shard_length"]),
                    tally,
                    is_fresh=is_fresh or bool(saved.get("fresh", tally.fell_back)),
                    frontier=int(saved["frontier"]),
                    beyond=set(saved["beyond"]),
                    trusted=[*saved.get("trusted", []), *filter(None, [doubt])],
                )
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            cause = str(error) if isinstance(error, InputError) else "it is not a checkpoint"
            raise refusal(path, cause) from None
        advice = "If its counts still hold, add --trust-checkpoint. Or delete it to start again."
        raise InputError(f"cannot resume from {path}: {doubt}. {advice}")


def refusal(path: Path, cause: str) -> InputError:
    return InputError(f"cannot resume from {path}: {cause}. Name another file, or delete it to start again.")


def _doubt(saved: dict[str, Any], identity: Identity, is_fresh: bool) -> str:
    """Returns why the checkpoint may belong to another sweep, or an empty string if it does not."""
    version = saved["format"]
    if version not in range(1, FORMAT + 1):
        raise InputError(f"it has format {version}, and this release reads up to {FORMAT}")
    if saved["identity"]["size"] != identity["size"]:
        raise InputError("the size has changed since it was written")
    if version < FORMAT:
        return f"it has format {version}, in which the solver and the problem cannot be verified as unchanged"
    if change := first_change(saved["identity"], identity):
        return change
    return "it was written on a fast path, and this run has none" if is_fresh and not saved["fresh"] else ""


def _tally(saved: dict[str, Any], problem: Problem) -> Tally:
    return Tally(
        census={
            (Size if len(size) == 2 else Shape)(*size): Census(**part) for *size, part in saved["census"]
        },
        smallest=dict(_smallest(problem, *entry) for entry in saved["smallest"]),
        grids=int(saved["grids"]),
        cut_short=int(saved["cut_short"]),
        fell_back=list(saved["notes"]),
        audited=int(saved.get("audited", 0)),
        unknown=int(saved.get("unknown", 0)),
        undecided=int(saved.get("undecided", 0)),
        sequences=[tuple(_input(problem, *parts) for parts in case) for case in saved.get("sequences", [])],
    )
