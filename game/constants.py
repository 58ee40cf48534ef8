"""Constants that more than one layer needs."""

GRAVITY = 9.81  # m/s2
STEPS_PER_SECOND = 240
