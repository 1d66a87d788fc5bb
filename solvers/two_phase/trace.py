"""The first steps of the two-phase heuristic on a maze, each with a sentence, for a report to play back."""

from collections import Counter, deque
from itertools import islice

from mazefuzz.inputs.plurals import counted
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.outcome import Kind, Outcome, TraceStep
from mazefuzz.solvers.two_phase import port
from mazefuzz.solvers.two_phase.port import Entry, Event, Phase

ABOUT = (
    "The two-phase heuristic is a published solution to Nowcoder NC15136: walk from S to E, where the"
    " door D opens only with the key K. Phase 1 is a breadth-first search that treats the door as a wall."
    " Phase 2 searches again, and lets the door wait in its queue until the key is found."
    " It prints the shorter result."
)
_TITLES = {
    Phase.WITHOUT_DOOR: "Phase 1: the door is a wall",
    Phase.WITH_DOOR: "Phase 2: the door waits for the key",
    Phase.KEY_TO_DOOR: "Inside phase 2: how far is the door from the key?",
}
_MOST_STEPS, _QUEUE_SHOWN, _LARGEST_AREA = 300, 12, 900
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class _EnoughError(Exception):
    pass


class _Names:
    """The names of the entries in one search's queue. Equal entries get different names."""

    def __init__(self, rows: list[str], first: Entry) -> None:
        self._rows = rows
        self._made: Counter[str] = Counter()
        self.queue = deque([self.new(first)])
        self.taken = ""

    def new(self, entry: Entry) -> str:
        symbol = self._rows[entry.row][entry.column]
        name = f"({entry.row + 1},{entry.column + 1})" if symbol == "." else symbol
        self._made[name] += 1
        is_numbered = symbol == "D" or self._made[name] > 1
        return name + str(self._made[name]).translate(_SUBSCRIPTS) if is_numbered else name


class _Tracer:
    def __init__(self, rows: list[str]) -> None:
        self.steps: list[TraceStep] = []
        self._rows = rows
        self._names: dict[Phase, _Names] = {}
        self._last_event = dict.fromkeys(Phase, Event.EXPANDED)

    def observe(self, phase: Phase, event: Event, entry: Entry, queue: deque[Entry]) -> None:
        if len(self.steps) == _MOST_STEPS:
            raise _EnoughError
        if entry.steps == 0:  # A search begins.
            self._names[phase] = _Names(self._rows, entry)
        names = self._names[phase]
        if self._last_event[phase] != Event.MEASURING:
            names.taken = names.queue.popleft()
        self._last_event[phase] = event
        added = list(islice(queue, len(names.queue), None))
        new_names = [names.taken] if event == Event.PUT_BACK else list(map(names.new, added))
        names.queue += new_names

        waiting = Counter((each.row, each.column) for each in queue)
        sentences = [self._action(phase, event, entry, names.taken, new_names)]
        if event != Event.PUT_BACK and any(waiting[each.row, each.column] > 1 for each in added):
            sentences.append("A cell counts as visited only once it is taken, so the queue now has copies.")
        if not queue and event in (Event.EXPANDED, Event.OPENED):
            sentences.append("The queue is empty, so this search has found no way.")
        step = TraceStep(
            search=_TITLES[phase],
            taken=entry,
            queue=tuple(islice(queue, _QUEUE_SHOWN)),
            queue_length=len(queue),
            names=tuple(islice(names.queue, _QUEUE_SHOWN)),
            waiting=tuple((*cell, count) for cell, count in waiting.items()),
            sentence=" ".join(sentences),
        )
        self.steps.append(step)

    def _action(self, phase: Phase, event: Event, entry: Entry, name: str, new_names: list[str]) -> str:
        steps = counted(entry.steps, "step")
        queues = f"queues {' and '.join(new_names)}" if new_names else "has no neighbour to queue"
        is_key = phase == Phase.WITH_DOOR and self._rows[entry.row][entry.column] == "K"
        match event:
            case Event.EXPANDED if entry.steps == 0:
                return f"It starts at {name}, and {queues}."
            case Event.EXPANDED if is_key:
                return f"It takes {name} from the queue, and now has the key. It {queues}."
            case Event.EXPANDED:
                return f"It takes {name} from the queue, and {queues}."
            case Event.ARRIVED:
                return f"It takes {name} from the queue, and this search ends with {steps}."
            case Event.PUT_BACK:
                return f"It takes the door {name}. With no key, it puts {name} back at the end of the queue."
            case Event.GAVE_UP:
                return f"It takes the door {name}. It has no key and nothing else waits, so it gives up."
            case Event.MEASURING:
                return f"It takes the door {name}, and has a key. It now searches from the key to a door."
            case Event.OPENED:
                return f"It counts {steps} to the door {name}, opens it, and {queues}."
            case Event.PANICKED:
                return f"It takes {name} from the queue, and looks past the edge of the maze."

    def ending(self, outcome: Outcome) -> str:
        if outcome.failure == Kind.HANG:
            same_step = len(self.steps) - self.steps[-1].queue_length
            return (
                "It gives up only when nothing else waits, but another copy of a door always does."
                f" This is the same as step {same_step}, for ever."
            )
        return "The program crashes." if outcome.failure else f"The program prints {outcome.answers[0]}."


def trace(maze: Maze) -> tuple[TraceStep, ...]:
    if maze.area > _LARGEST_AREA:
        return ()
    tracer = _Tracer(maze.rows)
    try:
        outcome = port.run(maze, tracer.observe)
    except _EnoughError:
        outcome = None
    if outcome is None or outcome.failure in (Kind.MEMORY, Kind.TIMEOUT):
        ending = f"The trace is cut short here, after {len(tracer.steps)} steps. The program goes on."
    else:
        ending = tracer.ending(outcome)
    *earlier, last = tracer.steps
    return (*earlier, last._replace(sentence=f"{last.sentence} {ending}"))
