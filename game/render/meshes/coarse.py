"""A vehicle's mesh with a fraction of its triangles, for a crowd."""

import numpy as np

from game.render.meshes.mesh import STEERED_WHEEL, WHEEL

_BODY_CELLS, _WHEEL_CELLS = np.array([8, 3, 5]), np.array([3, 1, 3])


def coarse(vertices: np.ndarray) -> np.ndarray:
    """All the corners in a cell of a grid move to the outermost of them, and flattened triangles go."""
    merged, goal = vertices.copy(), np.zeros(len(vertices), int)
    _, part_of = np.unique(vertices[:, 7:], axis=0, return_inverse=True)
    for part in np.unique(part_of):
        own = np.flatnonzero(part_of.ravel() == part)
        cells = _WHEEL_CELLS if vertices[own[0], -1] in (WHEEL, STEERED_WHEEL) else _BODY_CELLS
        shares = (vertices[own, :3] - vertices[own, :3].min(axis=0)) / (
            np.ptp(vertices[own, :3], axis=0) + 1e-4
        )
        order = np.argsort(-np.linalg.norm(shares - 0.5, axis=1), kind="stable")
        places = np.ravel_multi_index(tuple((shares[order] * cells).astype(int).T), cells)
        _, first, cell_of = np.unique(places, return_index=True, return_inverse=True)
        goal[own[order]] = own[order][first][cell_of]
    merged[:, :3] = vertices[goal, :3]
    corners = np.sort(goal.reshape(-1, 3), axis=1)
    _, kept = np.unique(corners, axis=0, return_index=True)
    kept = np.sort(kept[(np.diff(corners[kept], axis=1) > 0).all(axis=1)])
    return merged.reshape(-1, 3, vertices.shape[1])[kept].reshape(-1, vertices.shape[1])
