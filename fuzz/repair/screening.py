"""Runs edits on the suite, most of them in shared builds, and yields those that pass it."""

from collections.abc import Callable, Generator, Iterator, Sequence

from mazefuzz.fuzz.repair.copies import Copies
from mazefuzz.fuzz.repair.reach import find_reach
from mazefuzz.fuzz.repair.schemas import SchemaBuilder, Variants
from mazefuzz.fuzz.repair.suite import Suite
from mazefuzz.inputs.errors import InputError
from mazefuzz.runner.edits.edit import Edit, SourceFile
from mazefuzz.runner.edits.schema import Host, host_of
from mazefuzz.runner.edits.table import edits_of

_FEWEST_EDITS_TO_SPLIT = 7
_EDITS_IN_FIRST_SCHEMA = 500
_COST_OF_OWN_BUILD = 0.9
"""A build takes as long as hundreds of edits in a schema do."""

_Hosted = tuple[Edit, Host]


class Screening:
    def __init__(self, source: SourceFile, copies: Copies, suite: Suite, is_late: Callable[[], bool]) -> None:
        self.edits_run = 0
        self._source, self._copies, self._suite, self._is_late = source, copies, suite, is_late
        self._builder = SchemaBuilder(source, copies, is_late)
        self._hosts = {edit: host_of(source, edit) for edit in edits_of(source)}
        self._reach = find_reach(set(filter(None, self._hosts.values())), self._builder, suite, is_late)

    def survivors(self, is_about_size: bool) -> Generator[Edit, None, None]:
        """Yields the cheapest first, except that edits which need their own build come later.

        Those are mostly sizes and types, so they do not come later if the failure `is_about_size`.
        """
        hosts, reach = self._hosts, self._reach
        shared = [(edit, host) for edit, host in hosts.items() if host and host in reach.possible]
        alone = [edit for edit, host in hosts.items() if host not in reach.usable]
        extra_cost = 0 if is_about_size else _COST_OF_OWN_BUILD
        most_edits = _EDITS_IN_FIRST_SCHEMA
        while (shared or alone) and not self._is_late():
            taken = self._first_that_fit(shared[:most_edits])
            del shared[: len(taken)]
            most_edits *= 2
            yield from self._survivors_in_a_schema(taken)
            while alone and not self._is_late():
                if shared and alone[0].cost + extra_cost >= shared[0][0].cost:
                    break
                if self._passes_alone(edit := alone.pop(0)):
                    yield edit

    def _first_that_fit(self, edits: Sequence[_Hosted]) -> Sequence[_Hosted]:
        grammar, size = self._source.grammar, 0
        for count, (_, host) in enumerate(edits, 1):
            size += host.end - host.start + len(grammar.selector)
            if size > grammar.most_bytes:
                return edits[:count]
        return edits

    def _survivors_in_a_schema(self, edits: Sequence[_Hosted]) -> Iterator[Edit]:
        if not edits or self._is_late():
            return
        # Every host that the failure runs is included, so that each of its loops uses up fuel.
        variants: Variants = {host: [] for host in self._reach.certain}
        for edit, host in edits:
            variants.setdefault(host, []).append(edit)
        with self._builder.built(variants) as schema:
            left = [(edit, host) for edit, host in edits if edit in variants.get(host, ())]
            if schema is None:
                for half in _halves(left):
                    yield from self._survivors_in_a_schema(half)
                return
            for edit, host in sorted(left):
                if self._is_late():
                    return
                variant = variants[host].index(edit) + 1
                schema.select(host, variant, self._reach.fuel)
                self.edits_run += 1
                if self._suite.passes_first(schema.program):
                    schema.select(host, variant)
                    if self._suite.passes_others(schema.program):
                        yield edit

    def _passes_alone(self, edit: Edit) -> bool:
        try:
            with self._copies.built(edit.applied_to(self._source.content), fast=False) as program:
                self.edits_run += 1
                return self._suite.passes_first(program) and self._suite.passes_others(program)
        except InputError:
            return False


def _halves(edits: Sequence[_Hosted]) -> list[Sequence[_Hosted]]:
    """For an error that is reported far from its cause, such as a statement that became unreachable."""
    if len(edits) < _FEWEST_EDITS_TO_SPLIT:
        return []
    of_expressions = [(edit, host) for edit, host in edits if not host.is_statement]
    of_statements = [(edit, host) for edit, host in edits if host.is_statement]
    if of_expressions and of_statements:
        return [of_expressions, of_statements]
    return [edits[: len(edits) // 2], edits[len(edits) // 2 :]]
