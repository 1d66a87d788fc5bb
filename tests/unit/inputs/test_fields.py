"""Every kind of field is written, read, drawn, listed and shrunk by the same code."""

from itertools import chain, islice, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from layouts import LARGE_SPECS, SPECS, random_spec
from support import laid_out

from mazefuzz.fuzz.shrinker import Shrinker
from mazefuzz.fuzz.space.swarm import Swarm
from mazefuzz.fuzz.space_table import space_of
from mazefuzz.fuzz.strategies import inputs
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.inputs.layout import Line
from mazefuzz.inputs.syntax.layout_parser import parse_layout
from mazefuzz.maze.input import case_order, input_text
from mazefuzz.maze.text.reader import parse_case

SMALL = SPECS | {f"random {seed}": random_spec(seed) for seed in range(20)}
EVERY = SMALL | LARGE_SPECS


def drawn(problem, count):
    swarm = Swarm(space_of(problem), SeededChoices(0), lambda area: area < 300)
    return swarm.draw_cases(count, 4, allows_sequences=problem.cases != "one")


def assert_reads_back(case):
    """The parser checks every constraint, so this also shows that the case is legal."""
    again = parse_case(input_text(case), case[0].problem, "text")
    assert [each.values for each in again] == [each.values for each in case]


@pytest.mark.parametrize("name", EVERY)
def test_a_layout_reads_back_from_its_text(name):
    layout = parse_layout(EVERY[name][0])
    assert parse_layout(str(layout)) == layout


@pytest.mark.parametrize("name", EVERY)
def test_random_and_extreme_inputs_are_legal_and_read_back(name):
    problem = laid_out(*EVERY[name])
    extremes = space_of(problem).extremes
    made = [extremes.recipe(kind, 0).make(size) for kind, size in extremes.plan()]
    cases = drawn(problem, 40)
    assert len(set(cases)) > 3 and any(made)
    for case in [*cases, *((each,) for each in made if each)]:
        assert_reads_back(case)


@settings(max_examples=150)
@given(st.sampled_from(sorted(EVERY)).flatmap(lambda name: inputs(laid_out(*EVERY[name]))))
def test_what_hypothesis_draws_is_legal(made):
    assert_reads_back((made,))


@pytest.mark.parametrize("name", EVERY)
def test_every_shrink_is_legal_and_smaller(name):
    for case in drawn(laid_out(*EVERY[name]), 3):
        shrinker, tried = Shrinker(case), []

        def fails_every_third(smaller, shrinker=shrinker, tried=tried):
            assert_reads_back(smaller)
            assert case_order(smaller) < case_order(shrinker.case)
            tried.append(smaller)
            return len(tried) % 3 == 0

        shrinker.run(fails_every_third, stop=lambda tried=tried: len(tried) > 30)


def every_record(spec, block, scope):
    """Fills each field with all that its widest domain allows. It shares nothing with the enumeration."""
    if not block:
        yield {}
        return
    node, rest = block[0], block[1:]
    if isinstance(node, Line) and not node.fields:
        choices = [{}]
    elif isinstance(node, Line):
        field, rest = node.fields[0], (Line(node.fields[1:]), *rest)
        values = [] if field.is_fixed else spec.domains[field.name].values()
        for depth, size in enumerate(reversed(field.sizes)):
            values = list(product(values, repeat=size.value(scope)))
            values = values if depth else list(map(spec.kinds[field.name].row, values))
        choices = [{}] if field.is_fixed else [{field.name: value} for value in values]
    else:
        records = list(every_record(spec, node.body, scope))
        choices = [{node.key: each} for each in product(records, repeat=node.count.value(scope))]
    for choice in choices:
        yield from (choice | later for later in every_record(spec, rest, scope | choice))


@pytest.mark.parametrize("name", SMALL)
def test_the_listing_is_every_legal_input_once(name):
    problem = laid_out(*SMALL[name])
    spec, listing = problem.spec, space_of(problem).listing
    candidates = list(islice(every_record(spec, spec.layout.body, {}), 4001))
    shards = list(listing.shards_by_area())
    if len(candidates) > 4000:
        shards = shards[:3]
    listed = list(chain.from_iterable(map(listing.inputs, shards)))
    assert listed and len(set(listed)) == len(listed)
    assert all(each.size == shard.size for shard in shards for each in listing.inputs(shard.split(2)[0]))
    if len(candidates) <= 4000:
        legal = {problem.writer.case(each) for each in candidates if not spec.violation((each,))}
        assert {each.text for each in listed} == legal
        assert sum(map(listing.count, listing.up_to(10**6))) == sum(shard.length for shard in shards)


@pytest.mark.parametrize(
    "name", ["letters", "marks", "counted marks", "a border", "a cell before its grid", "rectangles"]
)
def test_counts_and_fixed_cells_are_counted_without_waste(name):
    listing = space_of(laid_out(*SPECS[name])).listing
    for size in listing.up_to(6):
        assert listing.count(size) == sum(len(listing.inputs(shard)) for shard in listing.shards(size))


def test_a_wide_range_is_not_listed():
    listing = space_of(laid_out(*LARGE_SPECS["queries"])).listing
    assert not list(listing.shards_by_area())
    assert "too many values" in listing.why_not_listable(next(listing.up_to(9)))


def test_extremes_reach_the_limits():
    space = space_of(laid_out(*LARGE_SPECS["queries"]))
    values = space.extremes.recipe("highest", 0).make(space.largest).values
    assert (values["H"], values["W"], values["Q"], values["A"][49][49]) == (50, 50, 50, 10**9)


def shrunk(spec, text, fails):
    problem = laid_out(*spec)
    shrinker = Shrinker(parse_case(text.replace("/", "\n"), problem, "text"))
    shrinker.run(lambda case: fails(case[0].values))
    return input_text(shrinker.case).strip().replace("\n", "/")


def test_deleting_a_row_renumbers_the_coordinates():
    def asks_for_a_seven(values):
        return any(values["A"][each["r"] - 1][each["c"] - 1] == 7 for each in values["list 1"])

    text = "3 3 2/1 2 3/4 5 6/9 8 7/1 1 2 2/3 3 3 3"
    assert shrunk(LARGE_SPECS["queries"], text, asks_for_a_seven) == "1 1 1/7/1 1 1 1"


def test_numbers_shrink_to_their_order_and_by_bisection():
    spec = ("N; B[N]", "3 <= N <= 9", "1 <= B <= 10^18")
    assert (
        shrunk(
            spec, "3/500 90000000000 70000", lambda values: values["B"][0] < values["B"][2] < values["B"][1]
        )
        == "3/1 3 2"
    )
    assert shrunk(spec, "3/5 90000000000 7", lambda values: max(values["B"]) >= 2**31) == "3/1 2147483648 1"


def test_a_row_is_deleted_from_every_grid():
    def differ(values):
        return values["S"] != values["T"]

    assert shrunk(SPECS["two grids"], "3 2/##/.#/../##/##/..", differ) == "1 1/./#"
