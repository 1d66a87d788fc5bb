"""Runs edits on the suite, most of them in shared builds, and yields those that pass it."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, suppress

from mazefuzz.fuzz.repair.copies import Copies
from mazefuzz.fuzz.repair.suite import Suite
from mazefuzz.inputs.errors import InputError
from mazefuzz.runner.build.compilation import CompileError
from mazefuzz.runner.edits.edit import Edit, SourceFile
from mazefuzz.runner.edits.schema import OUT_OF_FUEL, REACHED, Host, Schema, host_of
from mazefuzz.runner.program import Program

_FUELS, _SPARE_FUEL, _ENDLESS_FUEL = (2_000, 20_000, 200_000, 2_000_000), 20, 10**15
_MOST_BUILDS_OF_A_SCHEMA = 6
_FEWEST_EDITS_TO_SPLIT = 7
_SHORT_HOST = 200
_EDITS_IN_FIRST_SCHEMA = 500
_COST_OF_OWN_BUILD = 0.9
"""A build takes as long as hundreds of edits in a schema do."""

Variants = dict[Host, list[Edit]]


class Screening:
    def __init__(
        self, source: SourceFile, copies: Copies, suite: Suite, is_module: bool, is_late: Callable[[], bool]
    ) -> None:
        self._source, self._copies, self._suite, self._is_late = source, copies, suite, is_late
        self._is_module = is_module
        self._selection = copies.scratch / "selection"
        self._fuel = _FUELS[1] * _SPARE_FUEL
        self._reached: list[Host] = []
        """The hosts that the first failure runs. They are in every schema, so that each loop uses up fuel."""
        self.edits_run = 0

    def survivors(self, edits: Sequence[Edit], is_about_size: bool) -> Generator[Edit, None, None]:
        """Yields the cheapest first, except that edits which need their own build come later.

        Those are mostly sizes and types, so they do not come later if the failure `is_about_size`.
        """
        hosts = {edit: host_of(self._source, edit) for edit in edits}
        reached, usable = self._probe({host for host in hosts.values() if host})
        shared = [(edit, host) for edit, host in hosts.items() if host in reached and host]
        alone = [edit for edit, host in hosts.items() if host not in usable]
        extra_cost = 0 if is_about_size else _COST_OF_OWN_BUILD
        most_edits = _EDITS_IN_FIRST_SCHEMA
        while shared and not self._is_late():
            variants = self._next_schema(shared, most_edits)
            yield from self._survivors_in(variants)
            most_edits *= 2
            highest_cost = shared[0][0].cost - extra_cost if shared else 0
            while alone and alone[0].cost < highest_cost and not self._is_late():
                yield from self._survivors_alone([alone.pop(0)])
        yield from self._survivors_alone(alone)

    def _next_schema(self, waiting: list[tuple[Edit, Host]], most_edits: int) -> Variants:
        """Takes its edits off the front of `waiting`."""
        variants: Variants = defaultdict(list)
        size = count = 0
        for edit, host in waiting[:most_edits]:
            variants[host].append(edit)
            size, count = size + host.end - host.start + len(self._source.grammar.selector), count + 1
            if size > self._source.grammar.most_bytes:
                break
        del waiting[:count]
        return {host: [] for host in self._reached} | variants

    def _probe(self, hosts: set[Host]) -> tuple[set[Host], set[Host]]:
        """Returns the hosts that the first failure reaches, and all that compile. It sets the fuel too."""
        variants: Variants = {host: [] for host in hosts if host.end - host.start <= _SHORT_HOST}
        long_hosts = hosts - variants.keys()
        with ExitStack() as stack:
            built = self._build(stack, variants) if variants else None
            if built is None:
                return set(), set()
            schema, program = built

            def exits_with(status: int, host: int, variant: int, fuel: int) -> bool:
                self._select(host, variant, fuel)
                return self._suite.outcome_of_first(program).cause == f"exit status {status}"

            enough = next((fuel for fuel in _FUELS if not exits_with(OUT_OF_FUEL, 0, 0, fuel)), _FUELS[1])
            self._fuel = enough * _SPARE_FUEL
            self._reached = [
                host
                for host in variants
                if not self._is_late() and exits_with(REACHED, schema.numbers[host], -1, self._fuel)
            ]
        # A long host is judged by the short ones inside it. If it has none, it may be reached.
        long_reached = {
            each for each in long_hosts if each.contains_any(self._reached) or not each.contains_any(variants)
        }
        return {*self._reached, *long_reached}, {*variants, *long_hosts}

    def _survivors_in(self, variants: Variants) -> Iterator[Edit]:
        with ExitStack() as stack:
            built = self._build(stack, variants)
            if built is None:
                yield from self._survivors_in_halves(variants)
                return
            schema, program = built
            numbered = [
                (edit, schema.numbers[host], variant)
                for host, edits in variants.items()
                for variant, edit in enumerate(edits, 1)
            ]
            for edit, host, variant in sorted(numbered):
                if self._is_late():
                    return
                self._select(host, variant, self._fuel)
                self.edits_run += 1
                if self._suite.passes_first(program):
                    self._select(host, variant)
                    if self._suite.passes_others(program):
                        yield edit

    def _survivors_in_halves(self, variants: Variants) -> Iterator[Edit]:
        """For an error that is reported far from its cause, such as a statement that became unreachable."""
        edits = sorted((host.is_statement, edit, host) for host, each in variants.items() for edit in each)
        expressions = sum(not is_statement for is_statement, _, _ in edits)
        middle = expressions if 0 < expressions < len(edits) else len(edits) // 2
        for half in (edits[:middle], edits[middle:]) if len(edits) >= _FEWEST_EDITS_TO_SPLIT else ():
            part: Variants = {host: [] for host in self._reached}
            for _, edit, host in half:
                part.setdefault(host, []).append(edit)
            if not self._is_late():
                yield from self._survivors_in(part)

    def _survivors_alone(self, edits: Sequence[Edit]) -> Iterator[Edit]:
        for edit in edits:
            if self._is_late():
                return
            passes = False
            with (
                suppress(InputError),
                self._copies.built(edit.applied_to(self._source.content), fast=False) as program,
            ):
                self.edits_run += 1
                passes = self._suite.passes_first(program) and self._suite.passes_others(program)
            if passes:
                yield edit

    def _build(self, stack: ExitStack, variants: Variants) -> tuple[Schema, Program] | None:
        """Takes what does not compile out of `variants`. Returns None if that does not help."""
        for _ in range(_MOST_BUILDS_OF_A_SCHEMA):
            schema = Schema(self._source, variants, self._selection, self._is_module)
            try:
                self._select(0, 0)
                return schema, stack.enter_context(
                    self._copies.built(
                        schema.content, fast=not self._copies.keeps_state, flags=self._source.grammar.flags
                    )
                )
            except InputError as error:
                blamed = schema.blamed_for(error.printed) if isinstance(error, CompileError) else set()
            if not blamed or self._is_late():
                break
            with_bad_edits = {host for host, edit in blamed if edit}
            for host, edit in blamed:
                if edit and host in variants:
                    variants[host].remove(edit)
                elif not with_bad_edits:  # Otherwise its error may only follow from an edit's.
                    variants.pop(host, None)
        return None

    def _select(self, host: int, variant: int, fuel: int = _ENDLESS_FUEL) -> None:
        self._selection.write_text(f"{host} {variant} {fuel}")
