"""Grouping cells by how close they come to one another over time."""

import numpy as np

from lifesearch.analysis.kernel_arrays import REACH, kernels
from lifesearch.core.arrays import Ints, distinct
from lifesearch.core.topology import Topology
from lifesearch.simulate.keys import coordinates, key_of


def clusters(keys: Ints, envelope: Ints, topology: Topology, reach: int = REACH) -> tuple[list[bytes], Ints]:
    """Group the cells by the clusters of their envelope, and return the groups and their anchors.

    A group is the bytes of its keys minus its anchor, so equal shapes give equal bytes. Along a bounded axis
    all cells count as near, so a torus is one cluster and a cylinder falls into bands.
    """
    places = keys
    if not topology.is_plane:
        places, envelope = (
            _along_unbounded_axes(keys, topology),
            distinct(_along_unbounded_axes(envelope, topology)),
        )
    labels = np.empty_like(envelope)
    kernels.label(envelope, reach, labels)
    shapes, ends, anchors = np.zeros((3, len(keys)), np.int64)
    count = kernels.gather(keys, places, labels[envelope.searchsorted(places)], shapes, ends, anchors)
    cells, cuts = shapes.tobytes(), (ends[:count] * shapes.itemsize).tolist()
    return [cells[start:end] for start, end in zip([0, *cuts], cuts, strict=False)], anchors[:count]


def _along_unbounded_axes(keys: Ints, topology: Topology) -> Ints:
    x, y = coordinates(keys)
    return key_of(x * (not topology.width), y * (not topology.height))
