"""What Python calls: many look-ups at once, and the making of the map that keeps each one quick."""

from game.physics.core.compiler import entry_point
from game.physics.core.records import Rows
from game.physics.core.vectors import Vector
from game.physics.ground.land import NEARBY, Cell, Feature, Grid, Land, in_box
from game.physics.ground.look_up import ground_at
from game.physics.ground.sight import clear_of_ground


class Sample:
    """A `Spot`, as a record."""

    height: float
    slope: Vector
    area: int
    plane_for: float


@entry_point
def survey(land: Land, points: Rows[Vector], near: Rows[float], above: float, out: Rows[Sample]) -> None:
    """If `above` is not negative, each point after the first is asked from that far above the one before."""
    for index in range(len(points)):
        height = out[index - 1].height + above if above >= 0 and index > 0 else near[index]
        spot = ground_at(land, points[index], height)
        sample = out[index]
        sample.height, sample.slope = spot.height, spot.slope
        sample.area, sample.plane_for = spot.area, spot.plane_for


@entry_point
def clear_share(land: Land, eye: Vector, eye_z: float, target: Vector, target_z: float) -> float:
    return clear_of_ground(land, eye, eye_z, target, target_z)


@entry_point
def fill_map(grid: Grid, features: Rows[Feature], cells: Rows[Cell], listed: Rows[int]) -> None:
    """`cells` starts as zeros, and `listed` has room for every cell round every feature."""
    half = grid.cell / 2
    for listing in range(2):  # first they are counted
        for index in range(len(features)):
            feature = features[index]
            cosine, sine = abs(feature.direction.real), abs(feature.direction.imag)
            wide = cosine * feature.half_length + sine * feature.half_width + NEARBY
            tall = sine * feature.half_length + cosine * feature.half_width + NEARBY
            margin = NEARBY + half * (cosine + sine)
            centre = feature.centre - grid.origin
            for row in range(
                int((centre.imag - tall) / grid.cell), int((centre.imag + tall) / grid.cell) + 1
            ):
                for column in range(
                    int((centre.real - wide) / grid.cell), int((centre.real + wide) / grid.cell) + 1
                ):
                    middle = grid.origin + complex(column * grid.cell + half, row * grid.cell + half)
                    if in_box(feature, middle)[1] <= margin:
                        cell = cells[row * grid.columns + column]
                        if listing:
                            listed[cell.end] = index
                        cell.end += 1
        if not listing:
            total = 0
            for index in range(len(cells)):
                cell = cells[index]
                count = cell.end
                cell.first, cell.end, cell.gap = total, total, 0 if count else len(cells)
                total += count

    # Each cell learns its gap from the four neighbours behind it, in one sweep each way.
    for backwards in range(2):
        step = 1 - 2 * backwards
        for row in range(backwards * (grid.rows - 1), grid.rows if step > 0 else -1, step):
            for column in range(backwards * (grid.columns - 1), grid.columns if step > 0 else -1, step):
                cell = cells[row * grid.columns + column]
                for neighbour in range(4):
                    y = row - step if neighbour < 3 else row
                    x = column + neighbour - 1 if neighbour < 3 else column - step
                    if 0 <= y < grid.rows and 0 <= x < grid.columns:
                        cell.gap = min(cell.gap, cells[y * grid.columns + x].gap + 1)
