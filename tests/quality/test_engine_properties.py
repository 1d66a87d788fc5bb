"""Compares what the whole search claims with brute force, on scripted solvers."""

import math

from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st
from scripted import KINDS, PLAIN, Scripted, ScriptedPool, every_maze, script_of, search
from support import maze

from mazefuzz import solve
from mazefuzz.inputs.size import Size

SMALL = [each for h in range(1, 5) for w in range(1, 4 // h + 1) for each in every_maze(PLAIN, h, w)]
ODD = sorted(set(KINDS) - {"right"})
MISHAPS = ["none", "dies", "repeats a shard", "runs it twice", "drops its fast path"]
scripts = st.dictionaries(st.sampled_from(SMALL), st.sampled_from(ODD), max_size=6)


def shows(finding, script, each):
    same_variant = finding.kind != "wrong-answer" or (solve(each) < 0) == (finding.expected == "-1")
    return KINDS[script(each)] == finding.kind and same_variant


@settings(max_examples=80)
@given(
    odd=scripts,
    from_five=st.sampled_from(sorted(KINDS)),
    bound=st.builds(Size, st.integers(1, 4), st.integers(2, 6)),
    spend=st.fixed_dictionaries({"budget": st.floats(0.5, 10)})
    | st.fixed_dictionaries({"cases": st.integers(1, 300)}),
    fast_path=st.sampled_from(["", "server"]),
    fail_fast=st.booleans(),
    mishaps=st.lists(st.sampled_from(MISHAPS), max_size=5),
)
@example({maze("A/./#/B", PLAIN): "crash"}, "crash", Size(2, 6), {"budget": 12}, "", False, [])
@example({maze("AB.", PLAIN): "slow and wrong"}, "wrong", Size(4, 6), {"budget": 4}, "", False, [])
@example({maze("AB.", PLAIN): "brief peak"}, "brief peak", Size(4, 6), {"budget": 8}, "server", False, [])
def test_no_claim_is_false(odd, from_five, bound, spend, fast_path, fail_fast, mishaps):
    script = script_of(odd, from_five)
    solver = Scripted(script, 0.02, fast_path=fast_path)
    pool = ScriptedPool(lambda: Scripted(script, 0.02, fast_path=fast_path), mishaps)
    run = search(solver, PLAIN, pool=pool if mishaps else None, max_size=bound, fail_fast=fail_fast, **spend)
    for finding in run.findings:
        assert shows(finding, script, finding.maze)
        if finding.minimal == "proven":
            assert not [
                each for each in SMALL if each.area < finding.maze.area and shows(finding, script, each)
            ]
    within = [each for each in SMALL if each.height <= bound.height and each.width <= bound.width]
    covered = {(each,) for each in within if each.area <= run.coverage.exhaustive_area}
    assert covered <= {case for case, _, _ in solver.log} | set(pool.delivered)
    assert solver.now <= 1.1 * spend.get("budget", math.inf) + solver.time_limit + 0.2


def can_all_be_decided(odd):
    """Once a loop is known, a maze that is as slow and no smaller stays undecided."""
    slow = [each for each in odd.values() if each in ("endless", "slow", "slow and wrong")]
    return "endless" not in slow or len(slow) == 1


@settings(max_examples=6, phases=[Phase.generate])
@given(
    odd=scripts.filter(can_all_be_decided),
    mishaps=st.lists(st.sampled_from(MISHAPS), max_size=3),
)
def test_with_time_enough_each_fault_is_proven_at_its_true_smallest(odd, mishaps):
    script = script_of(odd, "right")
    pool = ScriptedPool(lambda: Scripted(script, each=0.008), ["none", *mishaps]) if mishaps else None
    run = search(Scripted(script, each=0.008), PLAIN, pool=pool, max_size=Size(4, 4), budget=40)
    least = {}
    for each in sorted(odd, key=lambda each: -each.area):
        if kind := KINDS[odd[each]]:
            least[kind, kind == "wrong-answer" and solve(each) < 0] = each.area
    assert sorted((each.kind, each.maze.area, each.minimal) for each in run.findings) == sorted(
        (kind, area, "proven") for (kind, _), area in least.items()
    )
