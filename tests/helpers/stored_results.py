"""Results that are written out here, so that tests of the reports need no search."""

from dataclasses import replace

from mazefuzz import Maze
from mazefuzz.fuzz.growth import Growth, Point
from mazefuzz.fuzz.result import Cause, Census, Coverage, Finding, Result, Run
from mazefuzz.fuzz.space.extremes import Record
from mazefuzz.inputs.size import Size
from mazefuzz.maze.outcome import Kind
from mazefuzz.solvers.two_phase.trace import trace

THERE_AND_BACK = Maze(["WWWWW", "WDSKW", "WEWWW", "WWWWW"])
ROUTE = ((1, 2), (1, 3), (1, 2), (1, 1), (2, 1))
NEIGHBOUR = Maze(["WWWWW", "WDSKW", "WE.WW", "WWWWW"])
FORGETS = Cause("forgets-state", 9, "It forgets the key.", "Look at what is marked as seen.")
HOSTILE = "</script>'\"><img src=x onerror=document.title='owned'>\x1b[31m\0 ``` ]]> [bold]"


def wrong_answer(**fields):
    finding = Finding(
        kind=Kind.WRONG_ANSWER,
        variant="",
        mazes=(THERE_AND_BACK,),
        paths=(ROUTE,),
        true_answers=(4,),
        given_answers=(-1,),
        summary="It is wrong.",
        minimal="local",
        judges=("exact", "dijkstra"),
    )
    return replace(finding, **fields)


def run_with(*findings, solver="sol.py", **fields):
    """Returns the Run of a search, which is clean if there are no findings."""
    coverage = Coverage(
        by_phase={"exhaustive": 100, "hypothesis": 200},
        by_area={32: 250, 512: 50},
        largest=Size(20, 20),
        exhaustive_area=16,
        exhaustive_mazes=24,
        records=[Record("answer", 24, 50), Record("states", 45, 50), Record("frontier", 10, 26)],
    )
    problem = (findings[0].maze if findings else THERE_AND_BACK).problem
    run = Run(solver=solver, problem=problem, cases=300, seconds=0.2, findings=[*findings], coverage=coverage)
    return replace(run, **fields)


def result_of(*runs, not_run=None):
    return Result(seed=1, runs=list(runs), not_run=not_run or {})


def two_phase_run():
    """Returns a Run with the heuristic's hang, its trace and a cost curve."""
    maze = Maze(["WWWWWW", "W.DEKW", "WS.WWW", "WWWWWW"])
    hang = wrong_answer(
        kind=Kind.HANG,
        mazes=(maze,),
        paths=((),),
        true_answers=(-1,),
        given_answers=(),
        summary="It never ends.",
        minimal="proven",
        trace=trace(maze),
    )
    points = tuple(Point(Size(side, side), 2.0**side) for side in (6, 8, 10, 12))
    curve = Growth("room", "work", points, states=(16, 36, 64, 100), keys=(1, 1, 1, 1))
    return run_with(hang, solver="two-phase", growth=[curve])


def sweep_run():
    clean = Census(mazes=24, unsolvable=4, answer_sum=30)
    hangs = Census(mazes=1000, unsolvable=600, answer_sum=900, failures={"hang": 8})
    total = Census(mazes=1024, unsolvable=604, answer_sum=930, failures={"hang": 8}, claims={"a-claim": 0})
    by_size = {Size(4, 4): clean, Size(4, 6): hangs}
    return replace(two_phase_run(), growth=[], coverage=Coverage(), census=total, census_by_size=by_size)
