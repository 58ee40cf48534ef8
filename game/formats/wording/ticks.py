"""Round figures along a graph's axis."""

import math

from game.words import local_numbers


def ticks(low: float, high: float, most: int = 7, by_ratio: bool = False) -> dict[float, str]:
    """Those from `low` to `high`, each as the language writes it."""
    if by_ratio:
        decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        places = [each * 10.0**decade for decade in decades for each in (1, 3)]
    else:
        least = (high - low) / most or 1.0
        decade = 10.0 ** math.floor(math.log10(least))
        step = decade * next(each for each in (1, 2, 5, 10) if each * decade >= least)
        places = [step * each for each in range(math.floor(low / step), math.ceil(high / step) + 1)]
    return {each: local_numbers(f"{each:.7g}") for each in places if low <= each <= high}
