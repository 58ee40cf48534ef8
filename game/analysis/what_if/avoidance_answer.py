"""What would have avoided one driver's crash, in figures and in words."""

from typing import NamedTuple

from game.formats.wording.units import Units


class Avoidance(NamedTuple):
    id: str
    speed: float
    reaction_time: float
    highest_speed: float | None  # None if no lower speed does it
    latest_reaction: float | None
    assumed_driver: bool  # it had none, so it was given the usual one
    watching_is_enough: bool
    caveats: list[str]
    crashes: bool  # in the scene as it stands
    other: str  # what it hits, or stops for
    lowest_speed: float | None  # below which the crash comes back
    causes: list[str]  # of "phone", "looks" and "headlights": putting any one right avoids the crash
    causes_together: bool  # it takes all of them
    look: str | None  # the narrowest that does, where "looks" alone is a cause
    speed_without_phone: float | None  # the highest, where the phone is only part of the cause
    only_timing: list[str]  # the changes after which it doesn't stop short, but the other has passed by
    hit_from_behind: str | None  # by this third vehicle, once it has avoided the crash
    hit_standing: bool  # it can stop, and is hit all the same
    approach_unknown: bool = False  # so nothing was tried

    def sentences(self, units: Units) -> list[str]:
        if self.approach_unknown:
            said = (
                f"The evidence does not show how {self.id} approached, so no speed or reaction time can be "
                "given that would have avoided the crash."
            )
            return [said, *self.caveats]
        return [
            *self._opening(units),
            *self._of_causes(),
            *self._of_speed(units),
            *self._of_reaction(units),
            *self._of_phone_and_speed(units),
            *self._of_another_crash(),
            *self.caveats,
        ]

    def _opening(self, units: Units) -> list[str]:
        name, reaction = self.id, self.reaction_time
        if not self.crashes:
            return [f"No crash for {name}: it reacts to {self.other} in time."]
        if self.watching_is_enough:
            said = (
                f"Yes: had the driver of {name} watched the road and reacted in {reaction:g} s, "
                f"there would have been no crash, even at {units.speed(self.speed)}."
            )
            return [said, *self._of_timing("watching")]
        if self.assumed_driver:
            return [f"Suppose that the driver of {name} watched the road and reacted in {reaction:g} s."]
        return []

    def _of_causes(self) -> list[str]:
        name = self.id
        if self.causes_together:
            parts = {
                "phone": f"The driver of {name} looks away from the road, as at a phone.",
                "looks": f"The driver of {name} does not look all round.",
                "headlights": f"The headlights of {name} don't reach far enough.",
            }
            closing = "With all of that put right there is no crash, though no one change is enough."
            return [*(parts[each] for each in self.causes), closing, *self._of_timing("attention")]
        looks = {
            "both_ways": f"Had the driver of {name} looked both ways, there would have been no crash.",
            "all_round": f"Had the driver of {name} looked all round, there would have been no crash.",
        }
        alone = {
            "phone": f"The phone is the cause: had the driver of {name} not looked away, there would have "
            "been no crash.",
            "looks": looks[self.look or "all_round"],
            "headlights": f"With the main beam of {name} on, there would have been no crash.",
        }
        return [each for cause in self.causes for each in (alone[cause], *self._of_timing(cause))]

    def _of_speed(self, units: Units) -> list[str]:
        name, speed = self.id, units.speed(self.speed)
        if self.highest_speed is None:
            if self.watching_is_enough or not self.crashes:
                return []
            said = [f"Going slower than its {speed} would not have saved {name}."]
            if self.hit_standing:
                said.append(f"It can stop, but {self.other} then hits it all the same.")
            return said
        if self.watching_is_enough:
            return []
        highest = units.speed(self.highest_speed)
        if self.lowest_speed is None and not self.crashes and self.highest_speed < self.speed:
            words = (
                f"{name} avoids it at up to {highest}. Here it is doing {speed} and escapes by luck, "
                "since some speeds in between end in a crash."
            )
        elif self.lowest_speed is None:
            words = f"{name} avoids it at up to {highest}, and here it is doing {speed}."
        else:
            lowest = units.speed(self.lowest_speed)
            words = (
                f"{name} happens to avoid it between {lowest} and {highest}, and here it is doing {speed}. "
                "That is luck, and no speed to aim for."
            )
        return [words, *self._of_timing("speed")]

    def _of_reaction(self, units: Units) -> list[str]:
        speed = units.speed(self.speed)
        if self.latest_reaction is not None:
            words = f"At {speed}, the latest reaction that avoids it is {self.latest_reaction:.2f} s."
            return [words, *self._of_timing("reaction")]
        if self.watching_is_enough or not self.crashes:
            return []
        if self.causes or self.speed_without_phone is not None:
            return ["A quicker reaction alone is no help, since the danger is seen too late."]
        return [f"At {speed}, not even an instant reaction avoids it."]

    def _of_phone_and_speed(self, units: Units) -> list[str]:
        if self.speed_without_phone is None:
            return []
        return [
            f"The phone is part of the cause: had the driver not looked away, {self.id} would avoid it "
            f"at up to {units.speed(self.speed_without_phone)}."
        ]

    def _of_another_crash(self) -> list[str]:
        if self.hit_from_behind is None:
            return []
        return [
            f"But another crash can follow, in which {self.hit_from_behind} runs into {self.id} from behind."
        ]

    def _of_timing(self, change: str) -> list[str]:
        if change not in self.only_timing:
            return []
        spoken = [each for each in self.only_timing if each != "speed" or not self.watching_is_enough]
        if change == spoken[0]:
            return [f"That is only timing: {self.id} does not stop short, but {self.other} has passed by."]
        return ["That too is only timing."]
