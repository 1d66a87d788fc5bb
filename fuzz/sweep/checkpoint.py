"""A sweep's progress on disk. The tally and the shards that it covers are one atomic write."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from mazefuzz.fuzz.result import Census
from mazefuzz.fuzz.sweep.shards import Tally
from mazefuzz.fuzz.verdict import Signature
from mazefuzz.maze.errors import InputError
from mazefuzz.maze.files import read_text, write_atomically
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.outcome import Kind
from mazefuzz.maze.problem import Problem, Size

FORMAT = 1


@dataclass
class Checkpoint:
    identity: dict[str, str]
    """What must not have changed, by the name under which a change is reported."""
    shard_length: int
    tally: Tally = field(default_factory=Tally)
    frontier: int = 0
    """Every shard with a lower number is done."""
    beyond: set[int] = field(default_factory=set)

    def has(self, number: int) -> bool:
        return number < self.frontier or number in self.beyond

    def add(self, number: int, tally: Tally) -> None:
        self.tally.add(tally)
        self.beyond.add(number)
        while self.frontier in self.beyond:
            self.beyond.remove(self.frontier)
            self.frontier += 1

    def save(self, path: Path) -> None:
        tally = self.tally
        document = {
            "format": FORMAT,
            "identity": self.identity,
            "shard_length": self.shard_length,
            "frontier": self.frontier,
            "beyond": sorted(self.beyond),
            "census": [[*size, asdict(census)] for size, census in tally.census.items()],
            "smallest": [
                [*signature[:2], maze.rows, maze.step_limit] for signature, maze in tally.smallest.items()
            ],
            "grids": tally.grids,
            "cut_short": tally.cut_short,
            "notes": tally.notes,
        }
        write_atomically(path, json.dumps(document) + "\n")

    @classmethod
    def load(cls, path: Path, identity: dict[str, str], problem: Problem) -> "Checkpoint":
        text = read_text(path)
        try:
            saved = json.loads(text)
            if saved["format"] != FORMAT:
                raise InputError(f"it has format {saved['format']}, and this release reads format {FORMAT}")
            for what, value in identity.items():
                if saved["identity"][what] != value:
                    raise InputError(f"the {what} has changed since it was written")
            census = {Size(height, width): Census(**part) for height, width, part in saved["census"]}
            smallest = {
                Signature(Kind(kind), variant): Maze(rows, problem, limit)
                for kind, variant, rows, limit in saved["smallest"]
            }
            tally = Tally(
                census, smallest, int(saved["grids"]), int(saved["cut_short"]), list(saved["notes"])
            )
            return cls(
                identity, int(saved["shard_length"]), tally, int(saved["frontier"]), set(saved["beyond"])
            )
        except (ValueError, KeyError, TypeError) as error:
            cause = error if isinstance(error, InputError) else "it is not a checkpoint"
            raise InputError(f"cannot resume from {path}: {cause}. Delete it to start again.") from None
