"""Each guard of the Proof, and evidence that these tests would notice its loss."""

import ast
import copy
import inspect
from dataclasses import replace
from types import SimpleNamespace

import pytest
from support import described, laid_out, maze

from mazefuzz.fuzz import proof as proof_module
from mazefuzz.fuzz.mazes.enumeration import count_grids
from mazefuzz.fuzz.space.listing import Shard
from mazefuzz.fuzz.space_table import space_of
from mazefuzz.fuzz.tasks.task import Covered
from mazefuzz.fuzz.trial import Fault, Origin, Trial, Verdict
from mazefuzz.inputs.assumptions import Assumption
from mazefuzz.inputs.size import Shape, Size
from mazefuzz.maze.input import broken_assumptions
from mazefuzz.maze.maze_problem import Span
from mazefuzz.maze.outcome import Kind, Outcome
from mazefuzz.maze.text.reader import parse_case

KEYS = {"name": "plain", "height": [1, 3], "width": [1, 3], "start": "A", "exit": "B"}
PLAIN = described(**KEYS)
COUNTS = {Size(1, 2): 2, Size(2, 1): 2, Size(1, 3): 12, Size(3, 1): 12}
CRASH, MEMORY = Fault(Kind.CRASH), Fault(Kind.MEMORY)


def trial(rows, fault=None, fresh=True, undecided=False):
    verdict = Verdict.UNDECIDED if undecided else Verdict.FAILED if fault else Verdict.PASSED
    case = tuple(maze(each, PLAIN) for each in rows.split("+"))
    return Trial(case, Origin(""), (1,), Outcome(), fresh, verdict, fault)


def covered(size, count, path="", first=0, legal=None):
    return Covered(Shard(size, b"", first, count), count if legal is None else legal, path)


def make(kind, *trials, counts=COUNTS, path="", trusted="", problem=PLAIN):
    proof = kind(problem, SimpleNamespace(fast_path=trusted, takes_sequences=problem.cases != "one"))
    for size, count in counts.items():
        proof.cover(covered(size, count, path))
    proof.record(list(trials))
    return proof


def with_shards(kind, *ranges, legal=None):
    """Every size is done, except that 3×1 has only these ranges of its 12 grids."""
    proof = make(kind, counts={size: count for size, count in COUNTS.items() if size != (3, 1)})
    for first, end in ranges:
        proof.cover(covered(Size(3, 1), end - first, first=first, legal=legal))
    return proof


def with_numbers(kind):
    return make(kind, counts={size: count_grids(NUMBERS, size) for size in COUNTS}, problem=NUMBERS)


ONES = Assumption(("B <= 1",), "B may be {}", "B <=")
GUESSED = replace(laid_out("N; B[N]", "1 <= N <= 2", "1 <= B <= 2"), guesses=(ONES,))


def of_guess(text, fault=None):
    """Without a fault, the reference gave no answer."""
    case = parse_case(text.replace("/", "\n"), GUESSED, "")
    fault = fault and fault._replace(assumes=broken_assumptions(case))
    return Trial(case, Origin(""), (1,), Outcome(), True, Verdict.FAILED if fault else Verdict.UNKNOWN, fault)


def with_guess(kind, *trials):
    return make(kind, *trials, counts={Shape(0, 0, 1): 1}, problem=GUESSED)


COUNTEREXAMPLE, PEAK = trial("AB/..", CRASH), trial("AB/..", MEMORY)
SLOW = trial("A.B", undecided=True)
ROW = space_of(PLAIN, Size(1, 3))
HABITS = replace(PLAIN, keys="x", doors="X", each_key=Span(1, 1), habits=("keys-have-doors",))
STEPS = replace(PLAIN, step_limit="below")
UNANSWERED = trial("A.B")._replace(verdict=Verdict.UNKNOWN)
NUMBERS = described(**KEYS, goal="none", numbers={"k": [1, 10**6]}, header="{height} {width} {k}")
CLAIMS = {
    "all smaller mazes passed": (lambda kind: make(kind, COUNTEREXAMPLE).why_not_proven(COUNTEREXAMPLE), ""),
    "there is no smaller maze": (lambda kind: make(kind, counts={}).why_not_proven(trial("AB", CRASH)), ""),
    "a size is missing": (lambda kind: make(kind, counts={Size(1, 2): 2}).why_not_proven(COUNTEREXAMPLE), "not every 2×1 maze was run"),
    "a maze is missing": (lambda kind: make(kind, counts=COUNTS | {Size(3, 1): 11}).why_not_proven(COUNTEREXAMPLE), "not every 3×1 maze was run"),
    "a maze came twice": (lambda kind: make(kind, counts=COUNTS | {Size(3, 1): 13}).why_not_proven(COUNTEREXAMPLE), "not every 3×1 maze was run"),
    "shards came in any order": (lambda kind: with_shards(kind, (8, 12), (0, 4), (4, 8)).why_not_proven(COUNTEREXAMPLE), ""),
    "a shard came twice": (lambda kind: with_shards(kind, (0, 4), (4, 8), (8, 12), (4, 8)).why_not_proven(COUNTEREXAMPLE), ""),
    "a repeated shard hides no lost one": (lambda kind: with_shards(kind, (0, 4), (4, 8), (4, 8)).why_not_proven(COUNTEREXAMPLE), "not every 3×1 maze was run"),
    "nor does one that starts inside another": (lambda kind: with_shards(kind, (0, 2), (2, 8), (6, 10)).why_not_proven(COUNTEREXAMPLE), "not every 3×1 maze was run"),
    "nor one that ends inside another": (lambda kind: with_shards(kind, (4, 12), (2, 6)).why_not_proven(COUNTEREXAMPLE), "not every 3×1 maze was run"),
    "a size has no legal maze": (lambda kind: with_shards(kind, (0, 12), legal=0).why_not_proven(COUNTEREXAMPLE), ""),
    "a smaller one is undecided": (lambda kind: make(kind, SLOW).why_not_proven(COUNTEREXAMPLE), "a smaller maze got no verdict"),
    "it was decided later": (lambda kind: make(kind, SLOW, trial("A.B")).why_not_proven(COUNTEREXAMPLE), ""),
    "an equal one is undecided": (lambda kind: make(kind, trial("A./.B", undecided=True)).why_not_proven(COUNTEREXAMPLE), ""),
    "the reference failed on a smaller one": (lambda kind: make(kind, UNANSWERED).why_not_proven(COUNTEREXAMPLE), "the reference gave no answer on a smaller input"),
    "it failed on an equal one": (lambda kind: make(kind, UNANSWERED).why_not_proven(trial("A.B", CRASH)), ""),
    "the extent ends where it failed": (lambda kind: make(kind, UNANSWERED).extent(space_of(PLAIN)), (2, 4)),
    "the extent leaves out what is illegal": (lambda kind: with_shards(kind, (0, 12), legal=11).extent(space_of(PLAIN)), (3, 27)),
    "too many numbers": (lambda kind: with_numbers(kind).why_not_proven(COUNTEREXAMPLE), "a 1×2 grid comes with too many numbers to try them all"),
    "not exhausted with too many numbers": (lambda kind: with_numbers(kind).is_exhausted(space_of(NUMBERS, Size(1, 3))), False),
    "a sequence is undecided": (lambda kind: make(kind, trial("AB+AB", undecided=True)).why_not_proven(COUNTEREXAMPLE), ""),
    "a smaller one failed alike": (lambda kind: make(kind, trial("A.B", CRASH), COUNTEREXAMPLE).why_not_proven(COUNTEREXAMPLE), "a smaller maze failed alike, but was not confirmed"),
    "a smaller one failed otherwise": (lambda kind: make(kind, trial("A.B", MEMORY)).why_not_proven(COUNTEREXAMPLE), ""),
    "it failed on a trusted fast path": (lambda kind: make(kind, trial("A.B", CRASH, False), trusted="jvm").why_not_proven(COUNTEREXAMPLE), "a smaller maze failed alike, but was not confirmed"),
    "it failed on a dropped fast path": (lambda kind: make(kind, trial("A.B", CRASH, False)).why_not_proven(COUNTEREXAMPLE), ""),
    "they passed on a trusted fast path": (lambda kind: make(kind, path="jvm", trusted="jvm").why_not_proven(COUNTEREXAMPLE), ""),
    "they passed on a dropped fast path": (lambda kind: make(kind, path="jvm").why_not_proven(COUNTEREXAMPLE), "not every 1×2 maze was run"),
    "memory, on a fast path": (lambda kind: make(kind, path="jvm", trusted="jvm").why_not_proven(PEAK), "not every 1×2 maze was run"),
    "memory, in fresh processes": (lambda kind: make(kind, trusted="jvm").why_not_proven(PEAK), ""),
    "a timeout, on a fast path": (lambda kind: make(kind, path="jvm", trusted="jvm").why_not_proven(trial("AB/..", Fault(Kind.TIMEOUT))), ""),
    "flaky": (lambda kind: make(kind).why_not_proven(trial("AB", Fault(Kind.FLAKY))), "one run of an input says nothing of a flaky solver"),
    "a sequence": (lambda kind: make(kind).why_not_proven(trial("AB+AB", CRASH)), "sequences of mazes are too many to run"),
    "a step limit": (lambda kind: make(kind, problem=STEPS).why_not_proven(COUNTEREXAMPLE), "a smaller grid has countless step limits, and two were tried"),
    "a step limit, at the least size": (lambda kind: make(kind, problem=STEPS).why_not_proven(trial("AB", CRASH)), ""),
    "habits": (lambda kind: make(kind, problem=replace(PLAIN, habits=("first-letters",))).why_not_proven(COUNTEREXAMPLE), "smaller mazes that break the problem's habits were not run"),
    "habits rule out a whole size": (lambda kind: make(kind, counts={}, problem=HABITS).why_not_proven(COUNTEREXAMPLE), "not every 1×3 maze was run"),
    "habits, at the least size": (lambda kind: make(kind, problem=HABITS).why_not_proven(trial("A.B", CRASH)), ""),
    "the extent": (lambda kind: make(kind).extent(space_of(PLAIN)), (3, 28)),
    "the extent on a fast path": (lambda kind: make(kind, path="jvm", trusted="jvm").extent(ROW), (3, 14)),
    "the extent ends before a doubt": (lambda kind: make(kind, SLOW, trial("A../..B", undecided=True)).extent(space_of(PLAIN)), (2, 4)),
    "the extent ends at a gap": (lambda kind: make(kind, counts=COUNTS | {Size(2, 1): 1}).extent(space_of(PLAIN)), (0, 0)),
    "the extent is an area that exists": (lambda kind: make(kind, counts=COUNTS | {Size(2, 2): 48}).extent(space_of(PLAIN)), (4, 76)),
    "exhausted": (lambda kind: make(kind).is_exhausted(ROW), True),
    "a question": (lambda kind: with_guess(kind).why_not_proven(of_guess("2/2 1", CRASH)), "the statement may forbid this input"),
    "a smaller question": (lambda kind: with_guess(kind, of_guess("1/2", CRASH), of_guess("2/2 2", CRASH)).why_not_proven(of_guess("2/1 1", CRASH)), "a smaller input fails too, if the statement allows it"),
    "a question of the same area": (lambda kind: with_guess(kind, of_guess("2/2 1", CRASH)).why_not_proven(of_guess("2/1 1", CRASH)), ""),
    "no verdict beyond the assumptions": (lambda kind: with_guess(kind, of_guess("1/2")).why_not_proven(of_guess("2/1 1", CRASH)), ""),
    "a suspected question": (lambda kind: with_guess(kind, of_guess("1/2", CRASH).undecided(CRASH._replace(assumes=(ONES,)))).why_not_proven(of_guess("2/1 1", CRASH)), ""),
    "a question about an answer": (lambda kind: with_guess(kind, of_guess("1/1").undecided(CRASH._replace(assumes=(ONES,)))).why_not_proven(of_guess("2/1 1", CRASH)), ""),
    "a generator": (lambda kind: make(kind, counts={}, problem=replace(GUESSED, has_generator=True)).why_not_proven(of_guess("1/1", CRASH)), "only the generator knows which smaller inputs are legal"),
    "a wide range": (lambda kind: make(kind, counts={}, problem=laid_out("N; B[N]", "1 <= N <= 2", "1 <= B <= 999")).why_not_proven(of_guess("2/1 1", CRASH)), "B has too many values to try them all"),
    "not with mazes left": (lambda kind: make(kind).is_exhausted(space_of(PLAIN)), False),
    "not with a doubt": (lambda kind: make(kind, SLOW).is_exhausted(ROW), False),
    "not with a step limit": (lambda kind: make(kind, problem=STEPS).is_exhausted(ROW), False),
    "not with sequences": (lambda kind: make(kind, problem=described(**KEYS, cases="until-eof")).is_exhausted(ROW), False),
}  # fmt: skip


@pytest.mark.parametrize("name", CLAIMS)
def test_what_the_proof_says(name):
    ask, answer = CLAIMS[name]
    assert ask(proof_module.Proof) == answer


SWAPS = {
    ast.Lt: ast.LtE,
    ast.Gt: ast.GtE,
    ast.Eq: ast.GtE,
    ast.NotEq: ast.Eq,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
}


def changes(node):
    """Each condition made always and never true, each part of one dropped, and each operator bent."""
    if isinstance(node, ast.If | ast.IfExp):
        yield from (("test", ast.Constant(value)) for value in (False, True))
    if isinstance(node, ast.BoolOp):
        yield from (("values", [kept]) for kept in node.values)
    if isinstance(node, ast.Compare) and type(node.ops[0]) in SWAPS:
        yield "ops", [SWAPS[type(node.ops[0])]()]
    if isinstance(node, ast.BinOp | ast.AugAssign) and type(node.op) in SWAPS:
        yield "op", SWAPS[type(node.op)]()
    if isinstance(node, ast.Call) and ast.unparse(node.func) in ("min", "any"):
        yield "func", ast.Name({"min": "max", "any": "all"}[node.func.id], ast.Load())


def mutants():
    tree = ast.parse(inspect.getsource(proof_module))
    for index, node in enumerate(ast.walk(tree)):
        for field, value in changes(node):
            mutant = copy.deepcopy(tree)
            changed = list(ast.walk(mutant))[index]
            setattr(changed, field, value)
            names = {}
            exec(ast.unparse(mutant), names)
            yield (
                ast.unparse(node).splitlines()[0] + " -> " + ast.unparse(changed).splitlines()[0],
                names["Proof"],
            )


EQUIVALENT = {
    "if trial.fault: -> if True:": "nobody asks for the least area of no fault",
    "trial.verdict != Verdict.PASSED and self._is_outside(trial) -> self._is_outside(trial)": "it only spares a check",
    "if self._undecided: -> if True:": "it only spares hashing each case",
    "self.extent(space)[0] == space.listing.areas.stop - 1 -> self.extent(space)[0] >= space.listing.areas.stop - 1": "nor here",
}


def is_noticed(kind):
    try:
        return any(ask(kind) != answer for ask, answer in CLAIMS.values())
    except Exception:
        return True


def test_every_mutant_of_the_proof_is_noticed():
    noticed = {change: is_noticed(kind) for change, kind in mutants()}
    assert len(noticed) > 50 and {change for change in noticed if not noticed[change]} == set(EQUIVALENT)
