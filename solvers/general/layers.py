"""The layers of the compiled search. Each inventory has a layer, which has a label for each cell.

A label is the least known cost of reaching the cell with that inventory.
"""

from typing import NamedTuple

import numpy as np

from mazefuzz.maze.system.jit import Ints, Longs, compiled, inlined
from mazefuzz.solvers.general import tables
from mazefuzz.solvers.general.tables import Costs

UNREACHED = 2**31 - 1
# These stand in place of a layer: the tile cannot be entered, there is no room, or it is not yet computed.
LOCKED, FULL, UNKNOWN = -1, -2, -3
_HASH_MULTIPLIER = 0x2545F4914F6CDD1D


class Layers(NamedTuple):
    labels: Costs
    """The labels of all layers, one layer after another. A state is an index into this array."""
    inventories: Longs
    transitions: Ints
    """For each layer and tile, the layer that entering the tile leads to."""
    origins: Longs
    """For each layer, the layer and the cell from which it was first entered."""
    used: Longs
    """The number of layers in use. It is an array of one element, so that it can be changed."""
    slots: Ints
    """A hash table from inventories to layers. Its length is a power of two, and -1 marks an empty slot."""


@inlined
def _slot(layers: Layers, held: int) -> int:
    slots = layers.slots
    mask = len(slots) - 1
    slot = ((held * _HASH_MULTIPLIER) >> 40) & mask
    while slots[slot] >= 0 and layers.inventories[slots[slot]] != held:
        slot = (slot + 1) & mask
    return slot


@inlined
def _add(layers: Layers, held: int, layer_before: int, cell: int, hazard: Costs, hazard_delay: int) -> None:
    layer = layers.used[0]
    size = len(layers.labels) // len(layers.inventories)
    layers.slots[_slot(layers, held)] = layer
    layers.inventories[layer] = held
    layers.origins[layer, 0], layers.origins[layer, 1] = layer_before, cell
    layers.transitions[layer] = UNKNOWN
    labels = layers.labels[layer * size : (layer + 1) * size]
    for index in range(size):
        labels[index] = UNREACHED
    # Starting a label at the hazard's arrival time makes the search reject any later arrival.
    for index in range(len(hazard)):
        labels[index] = hazard[index] + hazard_delay * (hazard[index] < UNREACHED)
    layers.used[0] += 1


@inlined
def new_layers(size: int, settings: Longs, tile_count: int, hazard: Costs, limit: int) -> Layers:
    """Allocates room for `limit` labels, and adds the first layer. Unused memory is never touched."""
    capacity = max(1, min(settings[tables.MAX_LAYERS], limit // size))
    slot_count = 2
    while slot_count < 2 * capacity:
        slot_count *= 2
    layers = Layers(
        labels=np.empty(capacity * size, hazard.dtype),
        inventories=np.empty(capacity, np.int64),
        transitions=np.empty((capacity, tile_count), np.int32),
        origins=np.empty((capacity, 2), np.int64),
        used=np.zeros(1, np.int64),
        slots=np.full(slot_count, -1, np.int32),
    )
    _add(layers, settings[tables.HELD], -1, -1, hazard, settings[tables.HAZARD_DELAY])
    return layers


@compiled
def layer_after(
    layers: Layers, layer: int, cell: int, tile: int, tile_rules: Longs, settings: Longs, hazard: Costs
) -> int:
    """Returns the layer that entering `cell` leads to, or LOCKED, or FULL. Adds the layer if it is new."""
    held = layers.inventories[layer]
    if not held & tile_rules[tile, tables.UNLESS]:
        held += tile_rules[tile, tables.CHANGE]
    guards = settings[tables.GUARDS]
    if (held & guards) != guards:
        layers.transitions[layer, tile] = LOCKED
        return LOCKED
    slot = _slot(layers, held)
    if layers.slots[slot] < 0:
        if layers.used[0] == len(layers.inventories):
            return FULL
        _add(layers, held, layer, cell, hazard, settings[tables.HAZARD_DELAY])
    layers.transitions[layer, tile] = layers.slots[slot]
    return int(layers.slots[slot])
