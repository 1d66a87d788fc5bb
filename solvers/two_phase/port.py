"""The two-phase heuristic: a faithful port of a published Go solution to NC15136.

It searches once without the key and once with it, and prints the smaller result. Every quirk
is kept. Where the original never ends or surely breaks the problem's limits, the port stops and says why.
"""

from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from mazefuzz.maze.grid import Maze
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.outcome import Kind, Outcome

ARRAY_SIDE = 510
"""The size of the original's array of visited cells."""
FAR = 999_999_999
NESTED_WORK = 160
"""The cost of starting a nested search, in queue entries. The original clears a new array each time."""
_ENTRIES_PER_SECOND = 250_000_000
"""Four times the original's speed on a fast machine, so that a timeout holds on a far faster one too."""
_BYTES_PER_ENTRY = 100
"""This is well below the least measured value, because the peak depends on the garbage collector."""
MOVES = ((0, 1), (1, 0), (0, -1), (-1, 0))

HANG = Outcome(failure=Kind.HANG, detail="the queue holds only copies of a door, which requeue each other")
PANIC = Outcome(failure=Kind.CRASH, cause="panic: index out of range", detail="it looks past the maze's edge")
BLOW_UP = Outcome(failure=Kind.MEMORY, detail="its queue holds an entry for each shortest path")
TOO_SLOW = Outcome(failure=Kind.TIMEOUT, detail="it handles an entry for each shortest path")


class Allowance(NamedTuple):
    """The most that the real binary could do within a problem's limits. docs/heuristic.md has the figures."""

    work: int
    """The total number of entries queued."""
    queue: int
    """The number of entries in one queue at a time."""

    @classmethod
    def of(cls, problem: MazeProblem) -> "Allowance":
        in_go = problem.allowance("go")
        seconds = problem.time_limit * in_go.get("time_factor", 1) + in_go.get("time_extra", 0)
        megabytes = problem.memory_limit * in_go.get("memory_factor", 1) + in_go.get("memory_bonus", 0)
        return cls(work=int(seconds * _ENTRIES_PER_SECOND), queue=int(megabytes * 2**20 / _BYTES_PER_ENTRY))


class Entry(NamedTuple):
    row: int
    column: int
    steps: int


class Phase(Enum):
    WITHOUT_DOOR = auto()
    WITH_DOOR = auto()
    KEY_TO_DOOR = auto()


class Event(Enum):
    """What a search has done with the entry that it took."""

    EXPANDED = auto()
    ARRIVED = auto()
    PUT_BACK = auto()
    GAVE_UP = auto()
    MEASURING = auto()
    """The entry is on a door. A nested search and then OPENED follow."""
    OPENED = auto()
    PANICKED = auto()


Observer = Callable[[Phase, Event, Entry, deque[Entry]], None]
"""It gets the queue as it is after the event."""


class _NestedSearch(NamedTuple):
    key: Entry
    steps: int
    work: int


class _StoppedError(Exception):
    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


def run(maze: Maze, observer: Observer | None = None) -> Outcome:
    program = _Program(maze.rows, Allowance.of(maze.problem), observer)
    try:
        outcome = Outcome((program.main(),))
    except _StoppedError as stopped:
        outcome = stopped.outcome
    return outcome._replace(cost=program.work)


class _Search:
    """A queue and its marks. Cells are marked on leaving the queue, so they enter it many times."""

    def __init__(self, program: "_Program", phase: Phase, first: Entry) -> None:
        self.program = program
        self.phase = phase
        self.queue = deque([first])
        self.visited: set[tuple[int, int]] = set()

    def take(self) -> tuple[Entry, str]:
        self.check_limits()
        top = self.queue.popleft()
        self.visited.add((top.row, top.column))
        return top, self.program.rows[top.row][top.column]

    def report(self, event: Event, top: Entry) -> None:
        if self.program.observer:
            self.program.observer(self.phase, event, top, self.queue)

    def put(self, entry: Entry) -> None:
        self.program.work += 1
        self.queue.append(entry)

    def check_limits(self) -> None:
        if len(self.queue) > self.program.allowance.queue:
            raise _StoppedError(BLOW_UP)
        if self.program.work > self.program.allowance.work:
            raise _StoppedError(TOO_SLOW)

    def expand(self, top: Entry, blocked: str, event: Event = Event.EXPANDED) -> None:
        for down, right in MOVES:
            row, column = top.row + down, top.column + right
            # The bounds are those of the original's array of marks, not those of the maze.
            if 0 <= row < ARRAY_SIDE and 0 <= column < ARRAY_SIDE and (row, column) not in self.visited:
                try:
                    cell = self.program.rows[row][column]
                except IndexError:
                    self.report(Event.PANICKED, top)
                    raise _StoppedError(PANIC) from None
                if cell not in blocked:
                    self.put(Entry(row, column, top.steps + 1))
        self.report(event, top)


class _Program:
    def __init__(self, rows: list[str], allowance: Allowance, observer: Observer | None) -> None:
        self.rows = rows
        self.allowance = allowance
        self.observer = observer
        self.work = 0
        self.last_nested: _NestedSearch | None = None

    def main(self) -> int:
        start = next(Entry(row, text.index("S"), 0) for row, text in enumerate(self.rows) if "S" in text)
        keyless = self.walk(Phase.WITHOUT_DOOR, start, goal="E", blocked="WD", otherwise=-1)
        keyed = self.with_key(start)
        # A -1 from the second search beats a real path from the first.
        return keyed if keyless == -1 else min(keyless, keyed)

    def walk(self, phase: Phase, first: Entry, goal: str, blocked: str, otherwise: int) -> int:
        search = _Search(self, phase, first)
        while search.queue:
            top, cell = search.take()
            if cell == goal:
                search.report(Event.ARRIVED, top)
                return top.steps
            search.expand(top, blocked)
        return otherwise

    def key_to_door(self, key: Entry) -> int:
        """The original searches again each time. A repeat has the same result, so it only adds work."""
        self.work += NESTED_WORK
        if self.last_nested and self.last_nested.key == key:
            self.work += self.last_nested.work
            return self.last_nested.steps
        before = self.work
        steps = self.walk(Phase.KEY_TO_DOOR, key, goal="D", blocked="W", otherwise=FAR)
        self.last_nested = _NestedSearch(key, steps, work=self.work - before)
        return steps

    def with_key(self, start: Entry) -> int:
        search = _Search(self, Phase.WITH_DOOR, start)
        key: Entry | None = None
        requeued_in_a_row = 0
        while search.queue:
            top, cell = search.take()
            if cell == "D" and key is None:
                if not search.queue:
                    search.report(Event.GAVE_UP, top)
                    break
                search.put(top)
                search.report(Event.PUT_BACK, top)
                requeued_in_a_row += 1
                # The whole queue has been requeued and nothing has changed, so this repeats for ever.
                if requeued_in_a_row > len(search.queue):
                    raise _StoppedError(HANG)
                continue
            requeued_in_a_row = 0
            if cell == "D" and key is not None:
                search.report(Event.MEASURING, top)
                onward = self.key_to_door(key._replace(steps=0))
                top = top._replace(steps=min(key.steps + onward, 2 * key.steps + top.steps))
            elif cell == "K":
                key = top
            elif cell == "E":
                search.report(Event.ARRIVED, top)
                return top.steps
            search.expand(top, blocked="W", event=Event.OPENED if cell == "D" else Event.EXPANDED)
        return -1
