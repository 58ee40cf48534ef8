"""Where the ground gets in the way of a straight line."""

from game.physics.core.compiler import compiled
from game.physics.core.vectors import Vector, clamp, length, times
from game.physics.ground.land import DECK_DEPTH, Land
from game.physics.ground.look_up import ground_at

_SHORTEST_STRIDE, _LONGEST_STRIDE = 0.5, 4.0  # m
_STRIDE = 2.0  # times the line's height over the ground; few slopes are steep enough to rise through that
_GRAZES = 1e-6  # m
_HALVINGS = 20


@compiled
def clear_of_ground(land: Land, eye: Vector, eye_z: float, target: Vector, target_z: float) -> float:
    """The share of the line from the eye to the target before the ground blocks it, or 1."""
    if land.site[0].is_flat:
        return 1.0 if target_z >= 0 else max(eye_z, 0.0) / (max(eye_z, 0.0) - target_z)
    way, climb = target - eye, target_z - eye_z
    run = max(length(way), 1e-9)
    most = DECK_DEPTH / 2 / max(abs(climb), 1e-9)  # so as not to stride through a deck
    clear, blocked, share, halvings = 0.0, 1.0, 0.0, 0
    while halvings < _HALVINGS:
        z = eye_z + share * climb
        spot = ground_at(land, eye + times(share, way), z)
        if spot.height > z + _GRAZES:
            blocked = share
        elif halvings > 0:
            clear = share
        elif not share < 1:
            return 1.0
        else:
            stride = max(
                spot.plane_for, clamp(_STRIDE * (z - spot.height), _SHORTEST_STRIDE, _LONGEST_STRIDE)
            )
            clear, share = share, min(share + min(stride / run, most), 1.0)
            continue
        share, halvings = (clear + blocked) / 2, halvings + 1
    return clear
