"""What the two networks' training has in common: their first weights, and a step of gradient descent."""

import numpy as np
from numpy.typing import NDArray

from nolipan.tusks.engine.compiled import vectors
from nolipan.tusks.engine.compiled.jit import Word, inlined
from nolipan.tusks.engine.compiled.network import OUTPUT, SECOND_BIAS, SECOND_LAYER
from nolipan.tusks.engine.compiled.patterns import PHASES
from nolipan.tusks.engine.compiled.vectors import WIDTH, Vector
from nolipan.tusks.engine.compiled.workspace import Workspace


def untrained_layers(rows: int, outputs: int, source: np.random.Generator) -> NDArray[np.float64]:
    """Most patterns' rows begin as zeros, so those that training never meets take no room in a file."""
    network = np.zeros((rows, WIDTH))
    network[PHASES] = source.uniform(0, 0.3, network[PHASES].shape)  # every position has one of these
    layers = slice(SECOND_LAYER, OUTPUT + outputs)
    network[layers] = source.normal(0, 0.25, network[layers].shape)
    return network


@inlined
def _add(network: Word, row: int, vector: Vector, times: float) -> None:
    vectors.store(
        network, row, vectors.add(vectors.load(network, row), vectors.times(vector, vectors.splat(times)))
    )


@inlined
def descend(
    space: Workspace,
    network: Word,
    inputs: Vector,
    hidden: Vector,
    steps: tuple[float, ...],
    dense_share: float,
    kept: float,
) -> None:
    """Moves each output by its step, for the workspace's patterns, whose layers are `inputs` and `hidden`.

    The upper layers take only `dense_share` of the step. A pattern's row first shrinks to `kept` of itself.
    """
    step = vectors.splat(0)
    for number in range(len(steps)):
        step = vectors.add(
            step, vectors.times(vectors.splat(steps[number]), vectors.load(network, OUTPUT + number))
        )
        _add(network, OUTPUT + number, hidden, steps[number] * dense_share)
    step = vectors.gated(step, hidden)
    _add(network, SECOND_BIAS, step, 1.0)
    back = vectors.splat(0)
    for unit in range(WIDTH):
        activity = vectors.lane(inputs, unit)
        if activity > 0:
            row = vectors.load(network, SECOND_LAYER + unit)
            back = vectors.with_lane(back, unit, vectors.total(vectors.times(row, step)))
            _add(network, SECOND_LAYER + unit, step, activity * dense_share)
    for index in range(space.pattern_count):
        row = vectors.times(vectors.load(network, space.patterns[index]), vectors.splat(kept))
        vectors.store(network, space.patterns[index], vectors.add(row, back))
