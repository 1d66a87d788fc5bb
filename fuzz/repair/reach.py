"""Finds the parts of a source that the first failure runs. An edit anywhere else cannot fix it."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from mazefuzz.fuzz.repair.schemas import BuiltSchema, SchemaBuilder, Variants
from mazefuzz.fuzz.repair.suite import Suite
from mazefuzz.runner.edits.schema import OUT_OF_FUEL, REACHED, Host

_FUELS, _SPARE_FUEL = (2_000, 20_000, 200_000, 2_000_000), 20
_LONGEST_PROBED = 200
"""In bytes. A probe holds each host twice, so long hosts would make it slow to build."""


class Reach(NamedTuple):
    usable: Collection[Host] = ()
    """The hosts that a schema can hold."""
    possible: Collection[Host] = ()
    """Those of them that the failure may run."""
    certain: Collection[Host] = ()
    """Those that the failure was seen to run."""
    fuel: int = 0
    """The limit for an edit: many times what the unedited source uses on the failure."""


def find_reach(hosts: set[Host], builder: SchemaBuilder, suite: Suite, is_late: Callable[[], bool]) -> Reach:
    probed: Variants = {host: [] for host in hosts if host.end - host.start <= _LONGEST_PROBED}
    if not probed:
        return Reach()
    long_hosts = hosts - probed.keys()
    with builder.built(probed) as schema:
        if schema is None:
            return Reach()
        fuel = _SPARE_FUEL * _fuel_needed(schema, suite)
        certain = [host for host in probed if not is_late() and _is_reached(host, schema, suite, fuel)]
    # A long host is judged by the short ones inside it. If it has none, it may be reached.
    possible = [host for host in long_hosts if host.contains_any(certain) or not host.contains_any(probed)]
    return Reach({*probed, *long_hosts}, {*certain, *possible}, certain, fuel)


def _fuel_needed(schema: BuiltSchema, suite: Suite) -> int:
    for fuel in _FUELS:
        schema.select(fuel=fuel)
        if not _exits_with(OUT_OF_FUEL, schema, suite):
            return fuel
    return _FUELS[1]  # The failure is probably an endless loop.


def _is_reached(host: Host, schema: BuiltSchema, suite: Suite, fuel: int) -> bool:
    schema.select(host, -1, fuel)
    return _exits_with(REACHED, schema, suite)


def _exits_with(status: int, schema: BuiltSchema, suite: Suite) -> bool:
    return suite.outcome_of_first(schema.program).cause == f"exit status {status}"
