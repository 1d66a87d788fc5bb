"""Which failing cases become counterexamples, on a scripted solver."""

from itertools import cycle

from scripted import Scripted
from support import open_room

from mazefuzz.fuzz.budget import Budget
from mazefuzz.fuzz.evaluation.evaluator import Evaluator
from mazefuzz.fuzz.failures import Failures
from mazefuzz.fuzz.mazes.exact_oracle import ExactOracle
from mazefuzz.fuzz.trial import Origin, Proposal


class Recorder:
    def __init__(self, script, **options):
        self.solver = Scripted(script, **options)
        self.evaluator = Evaluator(self.solver, ExactOracle(), Budget(clock=self.solver.clock))
        self.announced = []
        self.failures = Failures(self.evaluator, lambda trial: self.announced.append(trial.case[0].width))

    def run(self, *sides, source="first"):
        cases = [(open_room(side),) for side in sides]
        self.failures.record(self.evaluator.run(Proposal(cases, Origin(source))))

    def kept(self):
        return {trial.kind: trial.case[0].width for trial in self.failures.counterexamples}


def test_each_fault_keeps_its_smallest_case():
    recorder = Recorder(lambda maze: {4: "right", 5: "wrong", 7: "wrong"}.get(maze.width, "crash"))
    recorder.run(8, 7, 6, 5, 4)
    assert recorder.kept() == {"crash": 6, "wrong-answer": 5}


def test_a_new_fault_is_announced_at_once_and_a_smaller_case_waits():
    recorder = Recorder(lambda _: "crash")
    recorder.run(8)
    recorder.run(7, source="second")
    recorder.run(9, 5, source="third")
    assert recorder.announced == [8]
    recorder.failures.confirm_pending()
    assert recorder.announced == [8, 5]
    (failure,) = recorder.failures.by_fault.values()
    assert (failure.origin.source, failure.origin.original[0].width) == ("first", 8)


def test_the_expected_answer_is_confirmed_by_a_second_oracle():
    recorder = Recorder(lambda _: "wrong")
    recorder.run(5)
    (failure,) = recorder.failures.by_fault.values()
    assert failure.judges == ("exact", "dijkstra") and len(failure.paths[0]) == 5


def test_when_it_takes_no_new_faults_it_still_shrinks_the_known_ones():
    recorder = Recorder(lambda maze: "wrong" if maze.width == 4 else "crash")
    recorder.run(8)
    recorder.failures.accepts_new_faults = False
    recorder.run(4, 5)
    recorder.failures.confirm_pending()
    assert recorder.kept() == {"crash": 5}


def test_a_failure_that_only_the_fast_path_shows_is_no_counterexample():
    recorder = Recorder(lambda _: "right", fast_path="server")
    outcome = recorder.solver.outcome
    crashing = Scripted(lambda _: "crash").outcome
    recorder.solver.outcome = lambda case, fresh, seconds: (outcome if fresh else crashing)(
        case, fresh, seconds
    )
    recorder.run(5)
    assert (recorder.kept(), recorder.solver.fast_path) == ({}, "")


def test_a_case_that_fails_only_sometimes_ends_as_flaky():
    behaviours = cycle(["crash"] * 6 + ["right"])
    recorder = Recorder(lambda _: next(behaviours))
    recorder.run(5)
    assert recorder.kept() == {"crash": 5}
    recorder.failures.finish()
    assert recorder.kept() == {"flaky": 5}
