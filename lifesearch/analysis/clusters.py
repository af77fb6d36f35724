"""Grouping cells by how close they come to one another over time."""

import numpy as np

from lifesearch.analysis.motions import REACH, kernels
from lifesearch.core.arrays import Ints
from lifesearch.core.topology import Topology
from lifesearch.simulate.keys import coordinates, key_of


def clusters(keys: Ints, trail: Ints, topology: Topology, reach: int = REACH) -> tuple[list[bytes], Ints]:
    """The cells in each cluster of their trail, less its anchor, and the anchors.

    Along a bounded axis everything counts as near, so a torus is one cluster and a cylinder is bands.
    """
    places = keys
    if not topology.is_plane:
        places, trail = _along_free_axes(keys, topology), np.unique(_along_free_axes(trail, topology))
    labels = np.empty_like(trail)
    kernels.label(trail, reach, labels)
    shapes, ends, anchors = np.zeros((3, len(keys)), np.int64)
    count = kernels.gather(keys, places, labels[trail.searchsorted(places)], shapes, ends, anchors)
    cells, cuts = shapes.tobytes(), (ends[:count] * shapes.itemsize).tolist()
    return [cells[start:end] for start, end in zip([0, *cuts], cuts, strict=False)], anchors[:count]


def _along_free_axes(keys: Ints, topology: Topology) -> Ints:
    x, y = coordinates(keys)
    return key_of(x * (not topology.width), y * (not topology.height))
