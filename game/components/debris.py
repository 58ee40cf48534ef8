"""What a crash throws about: bits of bodywork, the glass of windows, splinters, and clods of earth."""

import numpy as np

from game.colours import rgb
from game.components.canvas import Canvas
from game.components.component import Component, Moment, News
from game.components.growing import Dice
from game.components.shards import RIM, Heap, Throws
from game.components.shedding import BUMPERS, Shedding
from game.components.sliding import SAMPLE_TIME, sliding_tyres
from game.components.soils import CLODS
from game.components.stance import carried
from game.components.windows import PLACES, Windows
from game.simulation.record.collisions import Touches
from game.simulation.results.breaks import breaks_in
from game.simulation.results.scrapes import IS_SOFT, Scrapes, scrapes_in
from game.words import tr_later

SEED = 2
PLENTY = 350
FRICTION, _CLOD_FRICTION, _WHEEL_FRICTION = 0.7, 1.2, 0.45
_ENERGY_PER_SHARD = 900.0  # J of crush
_BREAKING_SPEED = 1.5  # m/s
_PER_WINDOW, _PER_BREAK = 22, 24
_CLODS_PER_METRE, _CLODS_FROM_A_TYRE = 30, 4  # for each m that is ploughed
GLASS, _SPLINTER, _TRIM = rgb("#d5ecf5"), rgb("#d9bb8a"), rgb("#3a3f47")
# The share of each kind, its colour and its usual size in m. Paintwork takes its vehicle's colour.
_KINDS = (
    (0.24, "#ffffff", 0.13),
    (0.2, "#24272c", 0.12),
    (0.44, "#d5ecf5", 0.06),
    (0.06, "#e03020", 0.07),
    (0.06, "#ffb020", 0.07),
)


class Debris(Component):
    id = "debris"
    is_aftermath = True
    title = tr_later("Debris")
    description = tr_later("Glass, bits of bodywork and clods of earth, which stay where they land.")

    def prepare(self) -> None:
        self._dice = Dice(SEED, PLENTY)
        self._glass_dice, self._wood_dice, self._earth_dice, self._tyre_dice = (
            Dice(SEED + 10 * each, PLENTY / 2) for each in range(1, 5)
        )
        self._heaps = {"shard": Heap(FRICTION), "clod": Heap(_CLOD_FRICTION)}
        self._heaps |= {"bumper": Heap(FRICTION), "wheel": Heap(_WHEEL_FRICTION)}
        self._shedding = Shedding(self.recording.scenario)
        self._windows = Windows(len(self.recording.scenario.vehicles))

    def extend(self, news: News) -> None:
        run = self.recording
        if len(run.touches):
            self._heaps["shard"].add(
                run, [self._wreckage(news.touches), self._glass(news), self._splinters(news)]
            )
        if len(news.touches):
            for step, vehicle, part in zip(*(each.tolist() for each in self._shedding.take(news.touches))):
                self._heaps["bumper" if part < BUMPERS else "wheel"].add(
                    run, [self._part(step, vehicle, part)]
                )
        by_bodywork = _clods(self._earth_dice, scrapes_in(run, news.steps), _CLODS_PER_METRE * run.dt)
        by_tyres = _clods(self._tyre_dice, sliding_tyres(run, news)[0], _CLODS_FROM_A_TYRE * SAMPLE_TIME)
        self._heaps["clod"].add(run, [by_bodywork, by_tyres])

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        for name, heap in self._heaps.items():
            if (pieces := heap.pieces_at(self.recording, moment.time)) is not None:
                canvas.pieces[name] = pieces

    def _wreckage(self, every: Touches) -> Throws | None:
        run = self.recording
        if not len(every):
            return None
        breaking = (every.closing_speed > _BREAKING_SPEED) & ~run.is_with_a_person(every)
        work = every.force * np.where(breaking, every.closing_speed, 0) * run.dt
        if not len(touches := every[self._dice.sources(work / _ENERGY_PER_SHARD)]):
            return None
        whose, across, height, rise, sort, scale, angle = self._dice.uniform(
            len(touches), (0, 1), (-1, 1), (0, 0.4), (0.5, 4), (0, 1), (0.5, 1.6), (0, 7)
        )
        stray, spin = self._dice.normal(len(touches), 0.5, 14)
        owners = np.where((whose < 0.5) & run.entities.moves[touches.second], touches.second, touches.first)
        poses = run.mover_tracks[touches.step, owners]

        # Between two bodies there is only room to fly out sideways. Over the ground, any way is that.
        on_ground = touches.second == run.entities.ground
        aside = np.where(on_ground, np.exp(1j * angle), 1j * touches.normal) * across
        origin = touches.point + aside * touches.width / 2
        shares, colours, sizes = map(np.array, zip(*_KINDS))
        kind = np.digitize(sort, shares.cumsum()[:-1])
        paints = np.array([each.paint(at) for at, each in enumerate(run.scenario.vehicles)])
        return Throws(
            step=touches.step,
            origin=origin + RIM * np.exp(1j * np.angle(poses.position - origin)),  # off a wall's face
            z=touches.z + height,
            velocity=0.7 * poses.velocity + aside * np.exp(1j * stray) * (2 + 0.3 * touches.closing_speed),
            rise=rise,
            length=sizes[kind] * scale * np.exp(1j * angle),
            spin=spin,
            colour=np.where(
                kind[:, None] == 0, paints[owners], np.array([rgb(each) for each in colours])[kind]
            ),
        )

    def _part(self, step: int, vehicle: int, part: int) -> Throws:
        """It is squeezed out sideways, with some of the car's speed."""
        run = self.recording
        pose, figures = run.pose(vehicle, step * run.dt), run.scenario.vehicles[vehicle].figures
        if part < BUMPERS:
            size, side = 0.45 * figures.design.width, 1 if (step + vehicle) % 2 else -1
            offset = figures.box_offset + (1 - 2 * part) * 0.3 * figures.design.length + 1j * side * size
        else:
            wheel = figures.wheels[part - BUMPERS]
            size, side, offset = wheel.tyre.radius, wheel.side, wheel.offset
        velocity = 0.25 * pose.velocity + 1j * side * pose.direction * (2.5 + 0.1 * pose.speed)
        row = (
            step,
            pose.to_world(offset),
            pose.z,
            velocity,
            2.2,
            size * pose.direction * (0.6 + 0.8j),
            9.0,
            _TRIM,
        )
        return Throws._make(np.array([each]) for each in row)

    def _glass(self, news: News) -> Throws | None:
        """From where each window was, at the speed that it had."""
        run, dice = self.recording, self._glass_dice
        bursts = self._windows.take(run, news)
        if not len(bursts.step) or not len(chosen := dice.sources(np.full(len(bursts.step), _PER_WINDOW))):
            return None
        steps, vehicles, cells = (each[chosen] for each in bursts)
        along, up, kept, rise, size, angle = dice.uniform(
            len(chosen), (-0.17, 0.17), (-0.8, 0.6), (0.45, 0.95), (0.3, 3.2), (0.025, 0.075), (0, 7)
        )
        east, north, spin = dice.normal(len(chosen), 1.5, 1.5, 20)
        cabins = run.entities.cabins[vehicles]
        shares = np.stack([PLACES[cells].real + along, PLACES[cells].imag, up], axis=-1)
        x, y, z = (cabins[:, 0] + shares * cabins[:, 1]).T
        poses = run.mover_tracks[steps, vehicles]
        origin, height = carried(poses, x + 1j * y, z)
        velocity, length = kept * poses.velocity + east + 1j * north, size * np.exp(1j * angle)
        return Throws(steps, origin, height, velocity, rise, length, spin, np.tile(GLASS, (len(steps), 1)))

    def _splinters(self, news: News) -> Throws | None:
        dice, breaks = self._wood_dice, breaks_in(self.recording, news.steps)
        wooden = [each for each in breaks if each.solid.sound == "wood"]
        if not wooden or not len(chosen := dice.sources(np.full(len(wooden), _PER_BREAK))):
            return None
        rows = [
            (each.step, each.entity, each.pose.z, each.pose.position, each.pose.direction) for each in wooden
        ]
        steps, entities, feet, places, ways = (np.array(column)[chosen] for column in zip(*rows))
        blows = np.array([each.striker.velocity for each in wooden])[chosen]
        along, up, kept, rise, size, angle = dice.uniform(
            len(chosen), (-1, 1), (0.3, 1), (0.15, 0.8), (0.5, 4.5), (0.06, 0.2), (0, 7)
        )
        stray, spin = dice.normal(len(chosen), 0.5, 14)
        origin = places + along * self.recording.entities.half_length[entities] * ways
        velocity, length = kept * blows * np.exp(1j * stray), size * np.exp(1j * angle)
        return Throws(
            steps, origin, feet + up, velocity, rise, length, spin, np.tile(_SPLINTER, (len(up), 1))
        )


def _clods(dice: Dice, scrapes: Scrapes, plenty: float) -> Throws | None:
    """Thrown up ahead of whatever ploughs soft ground: `plenty` from each row for each m/s."""
    if not len(scrapes.step):
        return None
    ploughing = np.abs(scrapes.velocity) + 4 * np.maximum(scrapes.closing_speed, 0)
    soft = IS_SOFT[scrapes.surface] & (ploughing > _BREAKING_SPEED)
    if not len(chosen := dice.sources(plenty * ploughing * soft)):
        return None
    scrapes, vigour = scrapes.only(chosen), np.minimum(ploughing[chosen], 12)
    kept, lift, size, angle, shade = dice.uniform(
        len(chosen), (0.3, 1.0), (0.1, 0.5), (0.2, 1), (0, 7), (0.75, 1.15)
    )
    stray, spin = dice.normal(len(chosen), 0.4, 9)
    scatter = np.exp(1j * angle)
    return Throws(
        step=scrapes.step,
        origin=scrapes.point + 0.2 * scatter,
        z=scrapes.z + 0.05,
        velocity=kept * scrapes.velocity * np.exp(1j * stray) + 0.12 * vigour * scatter,
        rise=lift * vigour,
        length=(0.035 + 0.11 * size**3) * scatter,
        spin=spin,
        colour=np.minimum(CLODS[scrapes.surface] * shade[:, None], 1),
    )
