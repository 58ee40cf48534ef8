"""A person's drive. It is a scenario with their controls in it, so it replays through the one simulation."""

import math

from game.analysis.gaps import closest
from game.scenario.edits.parts import Ref, changed, made, with_fields
from game.scenario.lesson import Lesson
from game.scenario.scenario import Scenario
from game.scenario.vehicles.driver import MOST_INPUTS, Driver, Input
from game.simulation.recording import Recording
from game.simulation.results.reactions import reaction_of

Controls = tuple[float, float, float]  # brake, throttle, and steering to the left

_EMERGENCY_STOP = 7.5  # m/s2 at full pedal, just short of locking on a dry road
_QUICKEST = 0.15  # s; nobody reacts sooner, so they had guessed
_SWERVE = 0.15  # of full steering


def at_the_wheel(scenario: Scenario, vehicle: int) -> Scenario:
    """Until a control moves, the vehicle keeps to its keys."""
    own = scenario.vehicles[vehicle]
    driver = changed(
        own.driver or made(Driver),
        looks="all_round",
        looks_away=None,
        braking=_EMERGENCY_STOP,
        inputs=(made(Input, t=0.0),),
    )
    title = f"{scenario.title[:180] or 'Untitled'}: my drive"
    scenario = changed(
        scenario, title=title, description="", defensive=None, lesson=made(Lesson, driver=own.id)
    )
    return with_fields(scenario, Ref("vehicles", vehicle), driver=driver)


def with_controls(scenario: Scenario, vehicle: int, time: float, controls: Controls) -> Scenario:
    """The same scenario if they are where they were."""
    driver = scenario.vehicles[vehicle].driver
    assert driver is not None
    last = driver.inputs[-1]
    if controls == (last.brake, last.throttle, last.steer) or len(driver.inputs) == MOST_INPUTS:
        return scenario
    new = made(Input, t=math.ceil(time * 1000) / 1000, **dict(zip(("brake", "throttle", "steer"), controls)))
    return with_fields(
        scenario, Ref("vehicles", vehicle), driver=changed(driver, inputs=(*driver.inputs, new))
    )


def own_reaction(run: Recording, vehicle: int, on_screen_at: float = 0.0) -> tuple[float | None, str]:
    """Their reaction time if they had one, and a sentence about it.

    It runs from when the hazard was both in the driver's sight and on their screen.
    """
    reaction, driver = reaction_of(run, vehicle), run.scenario.vehicles[vehicle].driver
    if reaction is None or driver is None or reaction.visible == math.inf:
        return None, "No hazard came into sight, so there was no reaction to time."
    shown = max(reaction.visible, on_screen_at)
    if shown >= reaction.impact:
        return None, "The hazard never came onto your screen, so there was no reaction to time."
    held = next((each for each in reversed(driver.inputs) if each.t < shown + _QUICKEST), made(Input, t=0.0))
    if held.brake:
        return None, "You were already braking when the hazard showed, so there was no reaction to time."
    later = (each for each in driver.inputs if shown + _QUICKEST <= each.t < reaction.impact)
    act = next((each for each in later if _is_evasive(each, held)), None)
    if act is None:
        return None, "You did not brake or swerve after the hazard showed, so there was no reaction to time."
    return (
        act.t - shown,
        "Surprised drivers take about 1.1 s (Olson and Sivak, 1986). You knew that something was coming.",
    )


def _is_evasive(new: Input, held: Input) -> bool:
    """Letting go of the wheel is no swerve."""
    return new.brake > 0 or min(abs(new.steer), abs(new.steer - held.steer)) > _SWERVE


def nearest_miss(run: Recording, vehicle: int) -> float:
    """The least gap to anyone who moves, or to a vehicle that was the hazard. Infinite if there is none."""
    reaction = reaction_of(run, vehicle)
    others = [
        at
        for at, moved in enumerate(run.moved_at)
        if at != vehicle and (moved >= 0 or (reaction and at == reaction.hazard))
    ]
    return closest(run, vehicle, others)
